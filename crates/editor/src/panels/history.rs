//! The list of edits.

use egui::{ScrollArea, Ui};

use crate::{
    session::{PanelId, Session},
    theme,
    traits::{Panel, PanelInfo, Region},
    widgets::{self, Row},
};

pub struct HistoryPanel;

impl Panel for HistoryPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("History"),
            title: "History",
            help: "Every edit, to go back or forward to.",
            region: Region::Left,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.is_playing() {
            return widgets::empty_note(ui, "The history waits until the game stops.");
        }
        let history = &mut session.tab_mut().open.history;
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            theme::ROW_HEIGHT,
            history.names().len() + 1,
            |ui, visible| {
                for (done, name) in ["Start"]
                    .into_iter()
                    .chain(history.names())
                    .enumerate()
                    .take(visible.end)
                    .skip(visible.start)
                {
                    let color =
                        if done <= history.done() { theme::TEXT } else { theme::TEXT_FAINT };
                    let row = Row { color, selected: done == history.done(), ..Row::new(name) };
                    if row
                        .show(ui)
                        .on_hover_text("Undoes or redoes until this is the last edit.")
                        .clicked()
                    {
                        chosen = Some(done);
                    }
                }
            },
        );
        chosen.into_iter().for_each(|done| history.go_to(done));
    }
}
