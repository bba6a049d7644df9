//! The editor of the open text files.

mod completion;
mod find;
mod hover;
mod indent;
mod page;

use belfry_scene::AssetKind;
use egui::{Ui, WidgetText};
use lucide_icons::Icon;

use crate::{
    session::{Buffer, Command, PanelId, Request, Session, Texts},
    traits::{Panel, PanelInfo, Region},
    widgets,
};

#[derive(Default)]
pub struct Code {
    find: find::Find,
    completion: completion::Completion,
}

impl Panel for Code {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::CODE,
            title: "Code",
            help: "The scripts that are open.",
            region: Region::Middle,
            opens_from: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        // Taken out for a moment, so that a text can be edited while the session is read.
        let mut texts = std::mem::take(&mut session.texts);
        self.show_texts(ui, session, &mut texts);
        session.texts = texts;
    }

    fn tab_text(&self, session: &Session) -> WidgetText {
        let dot = if session.texts.unsaved().next().is_some() { " •" } else { "" };
        format!("{}{dot}", self.info().title).into()
    }
}

impl Code {
    fn show_texts(&mut self, ui: &mut Ui, session: &mut Session, texts: &mut Texts) {
        texts.buffers.retain(|buffer| {
            buffer.is_unsaved()
                || session.has_file(&buffer.path)
                || session.project.file(&buffer.path).exists()
        });
        texts.current = texts.current.min(texts.buffers.len().saturating_sub(1));
        if texts.buffers.is_empty() {
            widgets::empty_note(ui, "No script is open. Double-click one in Assets, or make one.");
            ui.add_space(8.0);
            let make = ui.vertical_centered(|ui| {
                widgets::button(ui, "Make a script", &Command::NewScript.tip(ui.ctx())).clicked()
            });
            return session.requests.extend(make.inner.then_some(Request::Run(Command::NewScript)));
        }
        egui::Sides::new().shrink_left().show(
            ui,
            |ui| tabs(ui, session, &mut texts.buffers, &mut texts.current),
            |ui| self.find.button(ui),
        );
        let Some(buffer) = texts.buffers.get_mut(texts.current) else { return };
        self.find.show(ui, buffer);
        if buffer.checked.0 != buffer.text && buffer.path.kind() == Some(AssetKind::Script) {
            buffer.checked = (
                buffer.text.clone(),
                session.scripts.check(&buffer.path, &buffer.text, &session.document().settings),
            );
        }
        page::show(ui, session, buffer, self.find.query(), &mut self.completion);
    }
}

fn tabs(ui: &mut Ui, session: &Session, buffers: &mut Vec<Buffer>, current: &mut usize) {
    let mut closed = None;
    egui::ScrollArea::horizontal().id_salt("open files").show(ui, |ui| {
        for (index, buffer) in buffers.iter().enumerate() {
            let state = widgets::FileState {
                unsaved: buffer.is_unsaved(),
                deleted: session.is_deleted(&buffer.path),
            };
            if widgets::file_tab(ui, &buffer.path, state, index == *current).clicked() {
                *current = index;
            }
            if index == *current {
                let tip = if buffer.is_unsaved() {
                    "It has unsaved edits: save it or undo them first."
                } else {
                    "Closes this file."
                };
                let close = ui.add_enabled_ui(!buffer.is_unsaved(), |ui| {
                    widgets::icon_button(ui, Icon::X, "Close this file", tip)
                });
                closed = close.inner.clicked().then_some(index);
            }
        }
    });
    closed.into_iter().for_each(|index| drop(buffers.remove(index)));
}

/// Where the character with that number starts.
fn byte_at(text: &str, characters: usize) -> usize {
    text.char_indices().nth(characters).map_or(text.len(), |(byte, _)| byte)
}
