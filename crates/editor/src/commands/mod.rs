//! Every command once, for the menus, the keys and the palette.

mod list;
mod nodes;
mod run;

use egui::{
    Button, Event, Key, KeyboardShortcut, Modifiers, Ui, text_selection::LabelSelectionState,
};
pub use list::{Command, Gizmo, MENUS};

use crate::{tuning::Tune, widgets::Described};

/// What the menus and the palette say about a command.
pub struct About {
    pub label: &'static str,
    pub help: &'static str,
    /// The first is the one shown.
    pub keys: Vec<KeyboardShortcut>,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        let listed = MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten().copied());
        listed.chain(crate::layout::Tab::ALL.iter().map(|tab| Self::Show(*tab)))
    }

    pub fn keys_text(self, ctx: &egui::Context) -> String {
        let names = egui::ModifierNames::NAMES;
        let text = |keys: &KeyboardShortcut| {
            keys.format(&names, ctx.os().is_mac()).replace("Equals", "=").replace("Minus", "-")
        };
        self.about().keys.first().map(text).unwrap_or_default()
    }

    /// What it does, and its key.
    pub fn tip(self, ctx: &egui::Context) -> String {
        match self.keys_text(ctx) {
            keys if keys.is_empty() => self.about().help.into(),
            keys => format!("{} ({keys})", self.about().help),
        }
    }

    /// Its row in a menu. `ticked` is for commands that switch something on and off.
    pub fn menu_item(self, ui: &mut Ui, enabled: bool, ticked: Option<bool>) -> bool {
        let label = self.about().label;
        let tick = crate::widgets::icon_text(lucide_icons::Icon::Check);
        let tick = if ticked == Some(true) { tick } else { tick.color(egui::Color32::TRANSPARENT) };
        let button = Button::new((tick, label)).shortcut_text(self.keys_text(ui.ctx()));
        ui.add_enabled(enabled, button).described(label, &self.tip(ui.ctx())).clicked()
    }

    /// Whether its key works while someone is typing, dragging or choosing from a list.
    fn interrupts(self) -> bool {
        matches!(
            self,
            Self::Play
                | Self::Pause
                | Self::Step
                | Self::Tune(Tune::StepBack | Tune::PlayFromHere)
                | Self::Save
                | Self::SaveAll
                | Self::SaveAs
                | Self::Palette
                | Self::Quit
        )
    }

    /// Whether holding its key does it again and again.
    fn repeats(self) -> bool {
        matches!(
            self,
            Self::Undo | Self::Redo | Self::ZoomIn | Self::ZoomOut | Self::Tune(Tune::StepBack)
        )
    }
}

/// Takes this frame's shortcuts out of its events.
///
/// They go by character, so Ctrl+Z is the key with a Z on it in any Latin layout. For any other
/// character egui gives the key's position instead.
pub fn take_shortcuts(ctx: &egui::Context, busy: bool) -> Vec<Command> {
    let mut commands = Vec::new();
    let command_for = |key: Key, modifiers: Modifiers| {
        let fits = |keys: &KeyboardShortcut| {
            keys.logical_key == key && modifiers.matches_exact(keys.modifiers)
        };
        Command::all().find(|command| command.about().keys.iter().any(fits))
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
            let Some(command) = command.filter(|command| !busy || command.interrupts()) else {
                return true;
            };
            commands.extend((!repeat || command.repeats()).then_some(command));
            false
        });
    });
    commands
}

pub fn take_paste(ctx: &egui::Context) -> Option<String> {
    ctx.input(|input| {
        input.events.iter().find_map(|event| {
            if let Event::Paste(text) = event { Some(text.clone()) } else { None }
        })
    })
}
