//! Lists of messages that lead to a line or a node.

use egui::{ScrollArea, Ui};

use crate::{
    session::{Message, PanelId, Request, Session},
    theme,
    widgets::Row,
};

/// Returns the row that was clicked.
pub fn message_list(ui: &mut Ui, messages: &[Message], follow_end: bool) -> Option<Message> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(follow_end);
    let shown = area.show_rows(ui, theme::ROW_HEIGHT, messages.len(), |ui, visible| {
        let mut clicked = |message: &&Message| {
            let row = Row {
                detail: &message.detail,
                reserved: 28.0,
                ..Row::new(&message.text).look(message.severity.look())
            };
            let leads = if message.file.is_some() || message.node.is_some() {
                "\nClick to go there."
            } else {
                ""
            };
            row.show(ui).on_hover_text(format!("{}{leads}", message.text)).clicked()
        };
        messages.get(visible)?.iter().filter(|message| clicked(message)).last().cloned()
    });
    shown.inner
}

pub fn go_to_message(session: &mut Session, message: &Message) {
    if let Some(node) = message.node {
        session.select(vec![node]);
        session.request(Request::Show(PanelId::INSPECTOR));
    }
    if let Some(error) = message.file.as_ref().filter(|error| error.position.is_some()) {
        let path = session.project.asset_path(&session.project.root().join(&error.file));
        session.requests.extend(path.map(|path| Request::Open(path, error.position)));
    }
}
