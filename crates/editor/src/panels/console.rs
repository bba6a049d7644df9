//! What scripts print, and what went wrong.

use egui::Ui;
use lucide_icons::Icon;

use crate::{
    forms,
    session::{PanelId, Session},
    theme::{self, Look},
    traits::{Panel, PanelInfo, Region},
    widgets,
};

pub struct ConsolePanel;

impl Panel for ConsolePanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::CONSOLE,
            title: "Console",
            help: "What scripts print, and what went wrong.",
            region: Region::Below,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.console.rows.is_empty() {
            return widgets::empty_note(
                ui,
                "What scripts print shows here, and so does whatever goes wrong.",
            );
        }
        let corner = egui::Rect::from_min_size(
            ui.max_rect().right_top() - egui::vec2(36.0, 0.0),
            egui::vec2(24.0, 22.0),
        );
        let clicked = forms::message_list(ui, session.console.rows.make_contiguous(), true);
        if widgets::icon_button_at(
            ui,
            corner,
            Look::new(Icon::Trash2, theme::TEXT_SOFT),
            "Clear the Console",
            "Removes every row.",
        )
        .clicked()
        {
            session.console.rows.clear();
        }
        clicked.into_iter().for_each(|message| forms::go_to_message(session, &message));
    }
}
