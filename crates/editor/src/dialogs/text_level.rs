//! Importing a level that is drawn in letters.

use belfry_import::ImportOptions;
use egui::{DragValue, ScrollArea, TextEdit, Ui};

use super::{Answer, CANCEL, answers, heading};
use crate::{
    session::{Session, TextLevel},
    theme,
    widgets::{self, Described},
};

pub fn ask_for_text_level(ui: &mut Ui, session: &mut Session, level: &mut TextLevel) -> bool {
    heading(ui, "Import a text level", "Rows of letters, or a save code, become a new scene.");
    fields(ui, level);
    let buttons = [(Answer::Main, "Import", "Makes the scene, and opens it."), CANCEL];
    let answer = answers(ui, &buttons);
    if answer == Some(Answer::Main) {
        session.imports.queue_text(level.clone());
    }
    answer.is_some()
}

fn fields(ui: &mut Ui, level: &mut TextLevel) {
    if level.text.len() > TextLevel::MAX_SHOWN_BYTES {
        let lines = widgets::counted(level.text.lines().count(), "line");
        widgets::note(ui, format!("{lines}: too long to show here."), theme::TEXT_FAINT);
    } else {
        ScrollArea::both().max_height(200.0).show(ui, |ui| {
            let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
                ui.painter().layout_no_wrap(text.as_str().into(), theme::code(), theme::TEXT)
            };
            let edit =
                TextEdit::multiline(&mut level.text).font(theme::code()).layouter(&mut unwrapped);
            ui.add(edit.desired_rows(8).desired_width(f32::INFINITY).hint_text("Paste it here"))
                .described(
                    "Level text",
                    "Rows of letters, one a cell, or those rows joined into one line.",
                );
        });
    }
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label("Name");
        ui.add(TextEdit::singleline(&mut level.name).desired_width(150.0))
            .described("Level name", "What the new scene is called.");
        ui.label("Cell");
        ui.add(DragValue::new(&mut level.options.cell).range(1..=ImportOptions::MAX_CELL))
            .described("Cell", "The side of one cell, in units.");
        ui.label("Columns");
        ui.add(DragValue::new(&mut level.options.columns).range(1..=u32::from(u16::MAX)))
            .described(
                "Columns",
                "The length of a save code's rows. A level in rows doesn't need it.",
            );
    });
    level.error.iter().for_each(|error| drop(widgets::note(ui, error, theme::ERROR)));
}
