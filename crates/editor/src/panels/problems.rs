//! What in the scene will do nothing, and why.

use std::{
    borrow::Cow,
    sync::mpsc::{Receiver, TryRecvError},
};

use belfry_edit::problems;
use belfry_scene::{AssetPath, Document};
use egui::{Context, Ui, WidgetText};

use crate::{
    background, forms,
    session::{Message, PanelId, Session, Severity},
    theme,
    traits::{Panel, PanelInfo, Region},
    widgets,
};

/// A scene with more nodes is searched on another thread, so that no edit waits for it.
const MAX_SEARCHED_AT_ONCE: usize = 500;

#[derive(Default)]
pub struct Problems {
    messages: Vec<Message>,
    /// The document and the version of the files that they were worked out for.
    found_for: Option<(Document, u64)>,
    under_way: Option<Receiver<Vec<Message>>>,
}

impl Panel for Problems {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("Problems"),
            title: "Problems",
            help: "What in this scene will do nothing, and why.",
            region: Region::Below,
            opens_from: None,
        }
    }

    fn tab_text(&self, session: &Session) -> WidgetText {
        let count = self.messages.len() + session.reach_problems().len();
        widgets::counted_title(self.info().title, count, theme::WARNING)
    }

    /// Looks again if anything has changed, but not in the middle of a drag.
    fn before_frame(&mut self, ctx: &Context, session: &mut Session) {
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

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let messages = match session.reach_problems() {
            none if none.is_empty() => Cow::Borrowed(&self.messages[..]),
            of_reach => Cow::Owned([&self.messages[..], &of_reach].concat()),
        };
        if messages.is_empty() {
            return widgets::empty_note(
                ui,
                "No problems. Whatever in this scene would do nothing shows here, with the reason.",
            );
        }
        forms::message_list(ui, &messages, false)
            .into_iter()
            .for_each(|message| forms::go_to_message(session, &message));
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
