//! Who gets a key: the game, then the panels, then the shortcuts.

use egui::{
    Context, Event, Key, KeyboardShortcut, Modifiers, Popup, text_selection::LabelSelectionState,
};

use super::{editor::Editor, menus};
use crate::session::{Command, Request};

impl Editor {
    pub(super) fn handle_keys(&mut self, ctx: &Context) {
        let session = &mut self.session;
        session.read_game_input(ctx);
        if self.dialogs.is_open() {
            return;
        }
        self.panels.iter().for_each(|panel| panel.borrow_mut().take_keys(ctx, session));
        // Esc has already taken the keyboard from a text box, so the last frame says whether one had it.
        let busy = ctx.text_edit_focused()
            || Popup::is_any_open(ctx)
            || ctx.input(|input| input.pointer.any_down());
        if ctx.input(|input| input.key_pressed(Key::Escape))
            && !session.tab_mut().open.history.cancel()
            && !busy
            && self.focused.is_none()
        {
            session.request(Request::Run(Command::SelectNone));
        }
        for command in take_shortcuts(ctx, busy) {
            if !self.panels.iter().any(|panel| panel.borrow_mut().take_command(command, session)) {
                session.request(Request::Run(command));
            }
        }
        if let Some(text) = take_paste(ctx).filter(|_| !busy) {
            session.paste(&text);
        }
    }
}

/// Takes this frame's shortcuts out of its events.
///
/// They go by character, so Ctrl+Z is the key with a Z on it in any Latin layout. For any other
/// character egui gives the key's position instead.
fn take_shortcuts(ctx: &egui::Context, busy: bool) -> Vec<Command> {
    let mut commands = Vec::new();
    let command_for = |key: Key, modifiers: Modifiers| {
        let fits = |keys: &KeyboardShortcut| {
            keys.logical_key == key && modifiers.matches_exact(keys.modifiers)
        };
        menus::all_commands().find(|command| command.about().keys.iter().any(fits))
    };
    let copies_text = ctx.with_plugin(|text: &mut LabelSelectionState| text.has_selection());
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let (command, repeat) = match *event {
                Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                    (command_for(key, modifiers), repeat)
                }
                Event::Copy if copies_text != Some(true) => (Some(Command::Copy), false),
                Event::Cut => (Some(Command::Cut), false),
                _ => (None, false),
            };
            let Some(command) = command.filter(|command| !busy || command.about().works_while_busy)
            else {
                return true;
            };
            commands.extend((!repeat || command.about().repeats).then_some(command));
            false
        });
    });
    commands
}

fn take_paste(ctx: &egui::Context) -> Option<String> {
    ctx.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Paste(text) = event { Some(text.clone()) } else { None }
        })
    })
}
