//! What is known about a command, and when it can be run.

use egui::KeyboardShortcut;

use super::{Command, Session};

pub struct About {
    pub label: &'static str,
    pub help: &'static str,
    needs: &'static [Need],
    /// The first is the one shown.
    pub keys: Vec<KeyboardShortcut>,
    /// Whether its key works while someone is typing, dragging or choosing from a list.
    pub works_while_busy: bool,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
    /// For a command that switches something.
    is_on: Option<fn(&Session) -> bool>,
}

impl About {
    pub(super) fn new(label: &'static str, needs: &'static [Need], help: &'static str) -> Self {
        Self {
            label,
            help,
            needs,
            keys: Vec::new(),
            works_while_busy: false,
            repeats: false,
            is_on: None,
        }
    }

    pub(super) fn keys(self, keys: impl Into<Vec<KeyboardShortcut>>) -> Self {
        Self { keys: keys.into(), ..self }
    }

    pub(super) fn even_while_busy(self) -> Self {
        Self { works_while_busy: true, ..self }
    }

    pub(super) fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub(super) fn on_if(self, is_on: fn(&Session) -> bool) -> Self {
        Self { is_on: Some(is_on), ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Need {
    Stopped,
    Playing,
    UndoStep,
    RedoStep,
    AnotherScene,
    Selection,
    /// At least that many selected.
    Nodes(usize),
    Instance,
    RecordedRun,
    PlayChanges,
}

impl Need {
    /// What to tell the user, if it isn't met.
    pub fn unmet(self, session: &Session) -> Option<&'static str> {
        let (history, document) = (&session.tab().open.history, session.document());
        let (is_met, reason) = match self {
            Self::Stopped => (!session.is_playing(), "Stop the game first."),
            Self::Playing => (session.is_playing(), "The game isn't running."),
            Self::UndoStep => (history.done() > 0, "There is nothing to undo."),
            Self::RedoStep => (history.done() < history.names().len(), "There is nothing to redo."),
            Self::AnotherScene => (session.scenes.len() > 1, "This is the only open scene."),
            Self::Selection => (!session.selection().is_empty(), "Select a node first."),
            Self::Nodes(least) => (session.selection().len() >= least, "Select more nodes first."),
            Self::Instance => (
                session.selection().last().is_some_and(|id| document.source_of(*id).is_some()),
                "Select an instance of a prefab first.",
            ),
            Self::RecordedRun => (
                session.is_playing() || session.tuning.trails.run(document).is_some(),
                "Play the scene first.",
            ),
            Self::PlayChanges => {
                (!session.tuning.offer.is_empty(), "Nothing was changed in the last Play.")
            }
        };
        (!is_met).then_some(reason)
    }
}

impl Command {
    pub fn disabled_reason(self, session: &Session) -> Option<&'static str> {
        self.about().needs.iter().find_map(|need| need.unmet(session))
    }

    /// Whether what it switches is on. `None` if it switches nothing.
    pub fn is_on(self, session: &Session) -> Option<bool> {
        self.about().is_on.map(|is_on| is_on(session))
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
}
