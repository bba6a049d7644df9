//! The questions that imports ask.

mod map;
mod rows;
mod updating;

use egui::Ui;
use map::MapDialog;

use super::Style;
use crate::session::{ImportMatter, ImportQuestion, Session};

pub struct ImportDialog {
    question: ImportQuestion,
    map: MapDialog,
}

impl ImportDialog {
    pub fn new(question: ImportQuestion) -> Self {
        Self { question, map: MapDialog::default() }
    }

    pub(super) fn style(&self) -> Style {
        match self.question.matter {
            ImportMatter::Map(..) => Style::Large,
            ImportMatter::Changed(_) | ImportMatter::Conflicts(_) => Style::Wide,
        }
    }

    /// Returns true once it is answered.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        match &mut self.question.matter {
            ImportMatter::Map(map, preview) => self.map.show(ui, session, map, preview),
            ImportMatter::Changed(links) => updating::ask_to_update(ui, session, links),
            ImportMatter::Conflicts(update) => updating::ask_about_conflicts(ui, session, update),
        }
    }
}
