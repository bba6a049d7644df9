//! Choosing between the two sides of a git merge, and the offer of the merge driver.

use belfry_scene::Project;
use egui::{Context, Ui};

use super::{
    Answer, CANCEL, Style, answers, heading, modal,
    parts::answers_with,
    sides::{Difference, Pick, SideName, choose_sides},
};
use crate::{
    session::{Message, PendingMerge, Session},
    theme, widgets,
};

pub enum MergeAnswer {
    /// With what to tell the user.
    Saved(Message),
    NotNow,
}

/// For a project that isn't open yet, since its settings or its first scene may be the file in question.
pub fn ask_before_opening(
    ctx: &Context,
    project: &Project,
    merge: &mut PendingMerge,
) -> Option<MergeAnswer> {
    let id = egui::Id::unique("merge before opening");
    let (answer, dismissed) = modal(ctx, id, Style::Wide, |ui| ask(ui, project, merge));
    answer.or(dismissed.then_some(MergeAnswer::NotNow))
}

pub(super) fn ask_in_session(ui: &mut Ui, session: &mut Session, merge: &mut PendingMerge) -> bool {
    let Some(answer) = ask(ui, &session.project, merge) else { return false };
    if let MergeAnswer::Saved(message) = answer {
        session.files_changed(&[merge.path.clone()].into());
        session.report(message);
    }
    true
}

fn ask(ui: &mut Ui, project: &Project, merge: &mut PendingMerge) -> Option<MergeAnswer> {
    let says = match merge.file.lacks_base() {
        true => {
            "The two branches differ here, and git no longer has the version that both came from. Choose a side for each. Whatever only one of them has is kept."
        }
        false => "Both branches changed these. Choose a side for each. Everything else is merged.",
    };
    heading(ui, &format!("Merge {}", Project::name_from_top(&merge.path)), says);
    let sides = [
        ("Ours", "ours", "the branch that was checked out"),
        ("Theirs", "theirs", "the branch that was merged into it"),
    ];
    let names = std::array::from_fn(|at| {
        let ((name, word, whose), label) = (sides[at], &merge.file.labels[at]);
        SideName {
            title: if label.is_empty() { name.into() } else { format!("{name}: {label}") },
            word,
            whose,
        }
    });
    let differences = merge.outcome.conflicts.iter().map(|it| Difference {
        subject: it.id.subject.clone(),
        values: [&it.ours, &it.theirs],
        picked: merge.picked(&it.id),
    });
    match choose_sides(ui, merge.path.as_str(), &names, &Vec::from_iter(differences)) {
        Some(Pick::One(index, side)) => merge.pick(merge.outcome.conflicts[index].id.clone(), side),
        Some(Pick::All(side)) => merge.pick_all(side),
        None => {}
    }
    if let Some(error) = &merge.error {
        widgets::note(ui, error.to_string(), theme::ERROR);
    }

    let not_now = (Answer::Cancel, "Not now", "Leaves the marks in the file. (Esc)");
    let save = (
        Answer::Main,
        "Merge",
        "Saves the file with these choices. The version with the marks becomes a backup.",
    );
    match answers_with(ui, &[save, not_now], merge.is_answered())? {
        Answer::Main => {
            let saved = merge.save(project).map_err(|error| merge.error = Some(error));
            saved.ok().map(MergeAnswer::Saved)
        }
        Answer::Cancel | Answer::Other => Some(MergeAnswer::NotNow),
    }
}

pub(super) fn offer_driver(ui: &mut Ui, session: &mut Session) -> bool {
    let says = "Git merges lines, and stops wherever two branches changed neighbouring ones. Belfry can merge this \
                project's files for it by node, field and cell.\n\nThis names Belfry as a merge driver in the git \
                settings of this clone, and lists its files in .gitattributes.";
    heading(ui, "Let Belfry merge for git?", says);
    let buttons = [
        (Answer::Main, "Register", "Does what `belfry merge --register` does."),
        CANCEL,
        (
            Answer::Other,
            "Don't offer again",
            "Takes the offer off the status bar. It stays in the File menu.",
        ),
    ];
    let shown = if session.offers_merge_driver { &buttons[..] } else { &buttons[..2] };
    let Some(answer) = answers(ui, shown) else { return false };
    match answer {
        Answer::Main => {
            let registered = session.register_merge_driver();
            session.checked(registered);
        }
        Answer::Other => session.decline_merge_driver(),
        Answer::Cancel => {}
    }
    true
}
