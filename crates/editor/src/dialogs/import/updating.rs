//! Whether to update from linked files, and which side to keep where both have changed one thing.

use belfry_import::{Link, Update};
use egui::Ui;

use crate::{
    dialogs::{
        Answer, answers, heading,
        parts::answers_with,
        sides::{Difference, Pick, SideName, choose_sides},
    },
    session::Session,
    theme, widgets,
};

fn file_name(link: &Link, session: &Session) -> String {
    link.source(&session.project).file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn ask_to_update(ui: &mut Ui, session: &mut Session, links: &[Link]) -> bool {
    heading(
        ui,
        "Update from the changed maps?",
        "These files, or the choices for importing them, have changed since the last import. What was changed in Belfry stays.",
    );
    for link in links.iter().take(12) {
        let file = link.source(&session.project);
        widgets::note(
            ui,
            dunce::canonicalize(&file).unwrap_or(file).display().to_string(),
            theme::TEXT_SOFT,
        );
    }
    let update = (Answer::Main, "Update", "Brings their changes in.");
    let answer = answers(
        ui,
        &[update, (Answer::Cancel, "Not now", "Saving one of them brings its changes in. (Esc)")],
    );
    links
        .iter()
        .filter(|_| answer == Some(Answer::Main))
        .for_each(|it| session.imports.queue_update(it.name()));
    answer.is_some()
}

pub fn ask_about_conflicts(ui: &mut Ui, session: &mut Session, update: &mut Update) -> bool {
    let file = file_name(update.link(), session);
    heading(
        ui,
        &format!("Update from {file}"),
        "These were changed both in Belfry and in that file. Choose a side for each. Everything else is merged.",
    );
    let names = [
        SideName { title: "In Belfry".into(), word: "mine", whose: "this project" },
        SideName { title: format!("In {file}"), word: "theirs", whose: "the file" },
    ];
    let conflicts = update.conflicts().to_vec();
    let differences = conflicts.iter().map(|it| Difference {
        subject: it.subject(),
        values: [&it.ours, &it.theirs],
        picked: update.picked(it),
    });
    let differences = Vec::from_iter(differences);
    let picked = match choose_sides(ui, &file, &names, &differences) {
        Some(Pick::One(index, side)) => update.pick(&conflicts[index], side),
        Some(Pick::All(side)) => update.pick_all(side),
        None => Ok(()),
    };
    session.checked(picked);
    let is_ready = update.conflicts().iter().all(|it| update.picked(it).is_some());
    let buttons = [
        (
            Answer::Main,
            "Update",
            "Updates the scenes with these choices. Undo brings back what was here.",
        ),
        (Answer::Cancel, "Not now", "Changes nothing. Saving the file again asks again. (Esc)"),
    ];
    let answer = answers_with(ui, &buttons, is_ready);
    if answer == Some(Answer::Main) {
        session.finish_update(update);
    }
    answer.is_some()
}
