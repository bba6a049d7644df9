//! The Console and Problems: lists of messages that lead to a line or a node.

use std::sync::mpsc::{Receiver, TryRecvError};

use belfry_edit::problems;
use belfry_scene::{AssetPath, Document};
use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::{
    background,
    console::{Message, Severity},
    layout::Tab,
    session::{Request, Session},
    theme::{self, Look},
    widgets::{self, Row},
};

pub fn look(severity: Severity) -> Look {
    match severity {
        Severity::Info => Look::new(Icon::Info, theme::TEXT_SOFT),
        Severity::Warning => Look::new(Icon::TriangleAlert, theme::WARNING),
        Severity::Error => Look::new(Icon::CircleX, theme::ERROR),
    }
}

pub fn console(ui: &mut Ui, session: &mut Session) {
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
    let clicked = list(ui, session.console.rows.make_contiguous(), true);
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
    clicked.into_iter().for_each(|message| go_to(session, &message));
}

/// Returns the row that was clicked.
fn list(ui: &mut Ui, messages: &[Message], follow_end: bool) -> Option<Message> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(follow_end);
    let shown = area.show_rows(ui, theme::ROW_HEIGHT, messages.len(), |ui, visible| {
        let mut clicked = |message: &&Message| {
            let row = Row {
                detail: &message.detail,
                reserved: 28.0,
                ..Row::new(&message.text).look(look(message.severity))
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

fn go_to(session: &mut Session, message: &Message) {
    if let Some(node) = message.node {
        session.select(vec![node]);
        session.request(Request::Show(Tab::Inspector));
    }
    if let Some(error) = message.file.as_ref().filter(|error| error.position.is_some()) {
        let path = session.project.asset_path(&session.project.root().join(&error.file));
        session.requests.extend(path.map(|path| Request::Open(path, error.position)));
    }
}

/// A scene with more nodes is searched on another thread, so that no edit waits for it.
const MAX_SEARCHED_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Problems {
    messages: Vec<Message>,
    /// The document and the version of the files that they were worked out for.
    found_for: Option<(Document, u64)>,
    under_way: Option<Receiver<Vec<Message>>>,
}

impl Problems {
    pub fn count(&self) -> usize {
        self.messages.len()
    }

    /// Looks again if anything has changed, but not in the middle of a drag.
    pub fn refresh(&mut self, session: &Session, ctx: &egui::Context) {
        match self.under_way.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(found) => (self.messages, self.under_way) = (found.unwrap_or_default(), None),
            None => {}
        }
        let (open, version) = (&session.tab().open, session.files_version);
        let document = open.document();
        if ctx.input(|input| input.pointer.any_down())
            || self
                .found_for
                .as_ref()
                .is_some_and(|(found, at)| *at == version && found == document)
        {
            return;
        }
        self.found_for = Some((document.clone(), version));
        let search = search(session);
        if document.scene.node_count() <= MAX_SEARCHED_AT_ONCE {
            self.messages = search();
            return;
        }
        self.under_way = Some(background::spawn(ctx, move || Some(search())));
    }

    pub fn show(&self, ui: &mut Ui, session: &mut Session) {
        if self.messages.is_empty() {
            return widgets::empty_note(
                ui,
                "No problems. Whatever in this scene would do nothing shows here, with the reason.",
            );
        }
        list(ui, &self.messages, false).into_iter().for_each(|message| go_to(session, &message));
    }
}

/// The search for the scene's problems as it is now, to be run anywhere.
fn search(session: &Session) -> impl FnOnce() -> Vec<Message> + Send + use<> {
    let (open, scripts) = (&session.tab().open, session.scripts.clone());
    let (document, entries) = (open.document().clone(), session.entries.clone());
    let (errors, project) = (open.errors().to_vec(), session.project.clone());
    move || {
        let exists = |path: &AssetPath| {
            entries.contains_key(path)
                || document.tilemaps.contains_key(path)
                || document.tilesets.contains_key(path)
        };
        let of_node = |problems::Problem { node, text }| {
            let name = document.scene.node(node).map_or("", |node| &node.name);
            Message {
                node: Some(node),
                ..Message::new(Severity::Warning, format!("{name}: {text}."))
            }
        };
        let clips = problems::unknown_clips(&document, |file| project.picture_tags(file).ok());
        let in_scene = problems::find(&document, scripts.tables(), &exists)
            .into_iter()
            .chain(clips)
            .map(of_node);
        let keys = document.settings.unknown_keys();
        let keys =
            keys.map(|key| Message::new(Severity::Warning, format!("Project settings: {key}")));
        errors
            .into_iter()
            .chain(scripts.errors())
            .map(Message::from)
            .chain(keys)
            .chain(in_scene)
            .collect()
    }
}
