//! The questions that saving and closing raise.

use belfry_scene::AssetPath;
use egui::Ui;

use super::{Answer, CANCEL, answers, heading};
use crate::session::{Command, Keep, Leave, Request, Scenes, Session};

pub fn ask_about_unsaved(
    ui: &mut Ui,
    session: &mut Session,
    files: &[AssetPath],
    leave: &mut Option<Leave>,
) -> bool {
    let names: Vec<&str> = files.iter().map(AssetPath::as_str).collect();
    heading(ui, "Save your changes?", &format!("There are unsaved edits in {}.", names.join(", ")));
    let buttons = [
        (Answer::Main, "Save and close", "Saves them first."),
        CANCEL,
        (Answer::Other, "Don't save", "Closes, and loses those edits."),
    ];
    let Some(answer) = answers(ui, &buttons) else { return false };
    let closes = match answer {
        Answer::Main => session.save(if leave.is_some() { Scenes::All } else { Scenes::Current }),
        Answer::Cancel => false,
        Answer::Other => true,
    };
    match leave.take() {
        _ if !closes => {}
        Some(leave) => session.request(Request::Leave(leave)),
        None => session.close_scene(),
    }
    true
}

pub fn ask_to_save_again(ui: &mut Ui, session: &mut Session, cause: &str, save: Command) -> bool {
    heading(
        ui,
        "Not saved",
        &format!("{cause}\n\nThe file is as it was, and your edits are still here."),
    );
    let answer = answers(ui, &[(Answer::Main, "Try again", "Saves once more."), CANCEL]);
    if answer == Some(Answer::Main) {
        session.request(Request::Run(save));
    }
    answer.is_some()
}

pub fn ask_about_conflict(
    ui: &mut Ui,
    session: &mut Session,
    path: &AssetPath,
    save: Option<Command>,
) -> bool {
    let says = format!("{path} has changed on the disk, and it has unsaved edits here too.");
    heading(ui, "Changed outside the editor", &says);
    let (label, tip) = match save {
        Some(_) => ("Overwrite", "Saves your version over the one on the disk."),
        None => ("Keep mine", "Keeps your edits. The next save replaces the version on the disk."),
    };
    let reload =
        (Answer::Other, "Reload", "Takes the version on the disk. Undo brings yours back.");
    let Some(answer) = answers(ui, &[(Answer::Main, label, tip), reload]) else { return false };
    session.settle_conflict(path, if answer == Answer::Main { Keep::Mine } else { Keep::Theirs });
    session.requests.extend(save.map(Request::Run));
    true
}
