//! A tab in the dock.

use egui::{Context, Ui, WidgetText};

use crate::session::{Command, Notice, PanelId, Session};

/// Only the first two methods are needed. A frame calls the others in the order they have here.
pub trait Panel {
    fn info(&self) -> PanelInfo;

    /// Called while its tab is in front.
    fn show(&mut self, ui: &mut Ui, session: &mut Session);

    /// May take events out of the frame's input, ahead of the shortcuts. Not called under a dialog.
    fn take_keys(&mut self, _ctx: &Context, _session: &mut Session) {}

    /// May give a shortcut a meaning of its own. Says whether it did.
    fn take_command(&mut self, _command: Command, _session: &mut Session) -> bool {
        false
    }

    /// Called while it is in the dock, in front or not, before any panel is shown.
    fn before_frame(&mut self, _ctx: &Context, _session: &mut Session) {}

    fn tab_text(&self, _session: &Session) -> WidgetText {
        self.info().title.into()
    }

    /// Whether it fills its whole tab, so that the dock needn't.
    fn paints_background(&self) -> bool {
        false
    }

    fn notice(&mut self, _notice: &Notice, _session: &mut Session) {}

    /// Called on every panel, even a closed one.
    fn after_frame(&mut self, _ctx: &Context, _session: &mut Session) {}
}

#[derive(Clone, Copy)]
pub struct PanelInfo {
    pub id: PanelId,
    pub title: &'static str,
    /// What it is for, as a sentence.
    pub help: &'static str,
    pub region: Region,
    /// With a menu, it starts closed and can be closed again. With none, it is always in the dock.
    pub opens_from: Option<Menu>,
}

/// Where in the dock a panel is first put.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Region {
    /// A column as tall as the window, which it shares with the Hierarchy.
    FarLeft,
    Left,
    Middle,
    Right,
    Below,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    Node,
    View,
    Game,
    Help,
}

impl Menu {
    pub fn title(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Edit => "Edit",
            Self::Node => "Node",
            Self::View => "View",
            Self::Game => "Game",
            Self::Help => "Help",
        }
    }
}
