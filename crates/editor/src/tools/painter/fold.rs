//! The headings that the Tilemap tab is divided by.

use egui::{Align, Rect, Ui};

use super::right_end;
use crate::{
    theme,
    widgets::{self, Described},
};

/// A heading that opens and closes what is under it.
pub struct Fold {
    pub title: &'static str,
    pub tip: &'static str,
    /// Main folds start open, and those inside them closed.
    pub is_main: bool,
}

impl Fold {
    fn id(&self) -> egui::Id {
        egui::Id::unique(("painter fold", self.title))
    }

    pub fn is_open(&self, ctx: &egui::Context) -> bool {
        ctx.data(|data| data.get_temp(self.id())).unwrap_or(self.is_main)
    }

    pub fn set_open(&self, ctx: &egui::Context, open: bool) {
        ctx.data_mut(|data| {
            data.insert_temp(self.id(), open);
            data.insert_temp(self.id().with("just opened"), open);
        });
    }

    /// Says whether it is open, and gives a place for buttons at its right end, last first.
    pub fn show(&self, ui: &mut Ui, detail: &str) -> (bool, Ui) {
        let open = self.is_open(ui.ctx());
        if self.is_main {
            ui.add_space(2.0);
            let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
            ui.painter().rect_filled(
                Rect::from_min_size(ui.cursor().min, size),
                theme::RADIUS,
                theme::RAISED,
            );
        }
        let color = if self.is_main { theme::TEXT } else { theme::TEXT_SOFT };
        let row = widgets::Row {
            depth: Some(0),
            open: Some(open),
            color,
            detail,
            ..widgets::Row::new(self.title)
        };
        let response = row.show(ui).described(self.title, self.tip);
        // What it holds would otherwise open out of sight, below a short window.
        if ui.data_mut(|data| data.remove_temp(self.id().with("just opened"))) == Some(true)
            && !self.is_main
        {
            response.scroll_to_me(Some(Align::Center));
        }
        if response.clicked() {
            self.set_open(ui.ctx(), !open);
        }
        (open != response.clicked(), right_end(ui, response.rect, self.title))
    }
}
