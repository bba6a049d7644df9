//! The painter's keys, which come before the editor's own.

use belfry_edit::tiles::{Block, Tool, Transform};
use egui::{Event, Key, Modifiers};

use super::{Painter, Target, tools};
use crate::session::Session;

impl Painter {
    /// Takes its keys out of the frame's events while the tab shows and the pointer is over that or
    /// the Viewport.
    pub(super) fn take_key_events(&mut self, ctx: &egui::Context, session: &mut Session) {
        let viewport = session.viewport.canvas.map(|canvas| canvas.rect);
        let Some(tab) = self.last_rect else { return };
        let is_over = |at| tab.contains(at) || viewport.is_some_and(|rect| rect.contains(at));
        let listens = ctx.pointer_latest_pos().is_some_and(is_over) || self.drag.is_some();
        if !listens || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
            return;
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| {
            let is_key = matches!(
                event,
                Event::Key { pressed: true, .. } | Event::Copy | Event::Cut | Event::Paste(_)
            );
            let target = if is_key { self.target(session) } else { None };
            !target.is_some_and(|target| self.take(ctx, session, &target, event))
        });
        ctx.input_mut(|input| input.events = events);
    }

    /// Says whether the event was the painter's.
    fn take(
        &mut self,
        ctx: &egui::Context,
        session: &mut Session,
        target: &Target,
        event: &Event,
    ) -> bool {
        match *event {
            Event::Key { key: Key::Escape, .. } => {
                return self.cancel(session, target)
                    || self.selection.take().is_some()
                    || std::mem::take(&mut self.paint_mode);
            }
            Event::Paste(ref text) => match Block::from_text(text) {
                Some((block, tilesets)) => self.paste(session, target, &block, &tilesets),
                None => return false,
            },
            Event::Copy if self.paint_mode => self.copy(ctx, session, target),
            Event::Cut if self.paint_mode => self.cut(ctx, session, target),
            Event::Key { key, modifiers, .. } => {
                return self.take_key(session, target, key, modifiers);
            }
            _ => return false,
        }
        true
    }

    fn take_key(
        &mut self,
        session: &mut Session,
        target: &Target,
        key: Key,
        modifiers: Modifiers,
    ) -> bool {
        let tool = tools::ALL.into_iter().find(|tool| tools::about(*tool).key == key);
        match key {
            Key::Delete | Key::Backspace if self.paint_mode => self.delete(session, target),
            Key::A if self.paint_mode && modifiers.command_only() => {
                self.use_tool(Tool::Select);
                self.selection = target.cells().bounds();
            }
            _ if modifiers.command || modifiers.alt => return false,
            _ if let Some(tool) = tool => self.use_tool(tool),
            Key::X => self.transform(session, target, Transform::FlipX),
            Key::Y => self.transform(session, target, Transform::FlipY),
            Key::Z if modifiers.shift => self.transform(session, target, Transform::TurnBack),
            Key::Z => self.transform(session, target, Transform::Turn),
            Key::V => self.brush.random ^= true,
            Key::OpenBracket => self.brush.size = (self.brush.size - 1).max(1),
            Key::CloseBracket => self.brush.size = (self.brush.size + 1).min(tools::MAX_SIZE),
            _ => return false,
        }
        true
    }
}
