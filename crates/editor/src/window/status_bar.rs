//! The last message, or a hint, and where the pointer is.

use egui::{Align, Layout, RichText, Sense, Ui};

use crate::{
    session::{Command, PanelId, Request, Session},
    theme,
    widgets::{self, Described},
};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let small = |text: &str, color| RichText::new(text).font(theme::small()).color(color);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 18.0;
        let nodes = widgets::counted(session.document().scene.node_count(), "node");
        for fact in [nodes].iter().chain(&session.viewport.facts) {
            ui.label(small(fact, theme::TEXT_SOFT));
        }
        if session.offers_merge_driver {
            let about = Command::SetUpGitMerging.about();
            let offer = egui::Button::new(small(about.label, theme::ACCENT)).frame(false);
            if ui.add(offer).described(about.label, about.help).clicked() {
                session.request(Request::Run(Command::SetUpGitMerging));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let Some(message) = &session.status else {
                return drop(ui.add(
                    egui::Label::new(small(&session.viewport.hint, theme::TEXT_FAINT)).truncate(),
                ));
            };
            let label = egui::Label::new(small(&message.text, message.severity.look().color))
                .truncate()
                .sense(Sense::CLICK);
            if ui.add(label).on_hover_text("Click to see the Console.").clicked() {
                session.status = None;
                session.request(Request::Show(PanelId::CONSOLE));
            }
        });
    });
}
