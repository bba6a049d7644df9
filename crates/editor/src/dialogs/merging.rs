//! Choosing between the two sides of a git merge, and the offer of the merge driver.

use belfry_merge::Side;
use belfry_scene::Project;
use egui::{Button, Context, Label, RichText, ScrollArea, Ui, vec2};

use super::{Answer, CANCEL, Style, answers, heading, modal, parts::answers_with};
use crate::{
    session::{Message, PendingMerge, Session},
    theme,
    widgets::{self, Described},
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
    ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
    let width = (ui.available_width() - SCROLL_BAR - GAP) / 2.0;
    column_headings(ui, merge, width);
    ui.separator();
    conflicts(ui, merge, width);
    if let Some(error) = &merge.error {
        widgets::note(ui, error.to_string(), theme::ERROR);
    }

    let unanswered = merge.outcome.conflicts.iter().filter(|it| merge.picked(&it.id).is_none());
    let (left, not_now) =
        (unanswered.count(), (Answer::Cancel, "Not now", "Leaves the marks in the file. (Esc)"));
    let save = (
        Answer::Main,
        "Merge",
        "Saves the file with these choices. The version with the marks becomes a backup.",
    );
    ui.add_space(4.0);
    let state =
        if left == 0 { "All are chosen.".into() } else { format!("{left} left to choose.") };
    widgets::note(ui, state, theme::TEXT_SOFT);
    match answers_with(ui, &[save, not_now], left == 0)? {
        Answer::Main => {
            let saved = merge.save(project).map_err(|error| merge.error = Some(error));
            saved.ok().map(MergeAnswer::Saved)
        }
        Answer::Cancel | Answer::Other => Some(MergeAnswer::NotNow),
    }
}

const GAP: f32 = 8.0;
const SCROLL_BAR: f32 = 12.0;

fn word_for(side: Side) -> &'static str {
    match side {
        Side::Ours => "ours",
        Side::Theirs => "theirs",
    }
}

fn column_headings(ui: &mut Ui, merge: &mut PendingMerge, width: f32) {
    ui.horizontal(|ui| {
        for (side, label) in Side::BOTH.into_iter().zip(merge.file.labels.clone()) {
            let (name, whose) = match side {
                Side::Ours => ("Ours", "the branch that was checked out"),
                Side::Theirs => ("Theirs", "the branch that was merged into it"),
            };
            let title = if label.is_empty() { name.into() } else { format!("{name}: {label}") };
            let layout = egui::Layout::right_to_left(egui::Align::Center);
            ui.allocate_ui_with_layout(vec2(width, theme::ROW_HEIGHT), layout, |ui| {
                let tip = format!("Takes every value from {whose}.");
                if widgets::button(ui, &format!("Take all {}", word_for(side)), &tip).clicked() {
                    merge.pick_all(side);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    let title = RichText::new(title).font(theme::strong(12.5)).color(theme::TEXT);
                    ui.add(Label::new(title).truncate());
                });
            });
        }
    });
}

fn conflicts(ui: &mut Ui, merge: &mut PendingMerge, width: f32) {
    const ROW: f32 = 50.0;
    let (mut picked, conflicts) = (None, &merge.outcome.conflicts);
    let room = (ui.ctx().content_rect().height() * 0.8 - 230.0).max(ROW);
    let list = ScrollArea::vertical().id_salt(merge.path.as_str()).auto_shrink([false, true]);
    list.max_height(room).min_scrolled_height(room).show_rows(
        ui,
        ROW,
        conflicts.len(),
        |ui, rows| {
            for conflict in &conflicts[rows] {
                let subject = &conflict.id.subject;
                ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
                    ui.set_min_height(ROW);
                    ui.add(Label::new(RichText::new(subject).color(theme::TEXT)).truncate());
                    ui.horizontal(|ui| {
                        ui.set_max_width(2.0 * width + GAP);
                        for (side, value) in
                            Side::BOTH.into_iter().zip([&conflict.ours, &conflict.theirs])
                        {
                            let on = merge.picked(&conflict.id) == Some(side);
                            let button = Button::new(value.as_str()).selected(on).truncate();
                            let name = format!("{subject}: {}", word_for(side));
                            let response = ui.add_sized([width, theme::ROW_HEIGHT], button);
                            if response
                                .described(name, &format!("Takes {}: {value}", word_for(side)))
                                .clicked()
                            {
                                picked = Some((conflict.id.clone(), side));
                            }
                        }
                    });
                });
            }
        },
    );
    if let Some((conflict, side)) = picked {
        merge.pick(conflict, side);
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
