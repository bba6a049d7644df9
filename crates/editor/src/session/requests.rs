//! What the session, a panel or a dialog asks of the window. It is all plain data, so that nothing
//! below the window needs to know who carries it out.

use std::path::PathBuf;

use belfry_scene::{Address, AssetPath, NodeId, Position};

use super::{Command, ImportQuestion, PendingMerge, Session, TextLevel};
use crate::widgets::Topic;

#[derive(Clone)]
pub enum Request {
    Run(Command),
    Ask(Question),
    /// Brings a panel to the front.
    Show(PanelId),
    /// Opens a file, or its text at a place.
    Open(AssetPath, Option<Position>),
    Move {
        from: AssetPath,
        to: AssetPath,
    },
    Notify(Notice),
    CopyText(String),
    /// Leaves the project at once: its edits have been saved or given up.
    Leave(Leave),
}

/// A panel's name in saved layouts. It must be an identifier, and never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PanelId(pub &'static str);

/// The panels that others ask for. Any other panel keeps its id to itself.
impl PanelId {
    pub const HIERARCHY: Self = Self("Hierarchy");
    pub const VIEWPORT: Self = Self("Viewport");
    pub const CODE: Self = Self("Code");
    pub const INSPECTOR: Self = Self("Inspector");
    pub const TILEMAP: Self = Self("Tilemap");
    pub const CONSOLE: Self = Self("Console");
    pub const CLIPS: Self = Self("Clips");
    pub const PLOTS: Self = Self("Plots");
    pub const REACH: Self = Self("Reach");
    pub const TAKES: Self = Self("Takes");
    pub const SETTINGS: Self = Self("Settings");
    pub const VARIABLES: Self = Self("Variables");
    pub const TUTORIAL: Self = Self("Tutorial");
}

/// What only the user can answer.
#[derive(Clone)]
pub enum Question {
    /// `save` is the command that ran into it, to be run again.
    Conflict {
        path: AssetPath,
        save: Option<Command>,
    },
    SaveFailed {
        cause: String,
        save: Command,
    },
    Merge(Box<PendingMerge>),
    RenameFile(AssetPath),
    RenameVariable(String),
    TextLevel(Box<TextLevel>),
    Import(Box<ImportQuestion>),
}

/// Told to every panel. Each picks out what is meant for it.
#[derive(Clone)]
pub enum Notice {
    ProjectOpened,
    ProjectClosing,
    RenameNode(NodeId),
    ShowField(NodeId, Address),
    /// A tilemap's or a tileset's file was opened.
    OpenTiles(AssetPath),
    CopyLevel(LevelForm),
    /// A prefab was taken as the brush.
    PaintPrefab(AssetPath),
    MoveCamera(CameraMove),
    Manual(ManualPlace),
}

/// Where to open the manual.
#[derive(Clone)]
pub enum ManualPlace {
    /// Where it was left.
    Last,
    Keys,
    About(Topic),
    /// As the page `from` has it.
    Link {
        from: String,
        link: String,
    },
}

#[derive(Clone, Copy)]
pub enum LevelForm {
    Rows,
    /// The rows, joined into one line.
    SaveCode,
}

#[derive(Clone, Copy)]
pub enum CameraMove {
    FrameSelection,
    /// By that many zoom levels.
    ZoomBy(i32),
    ZoomTo(f64),
}

/// Where to go from this project.
#[derive(Clone, Debug)]
pub enum Leave {
    Quit,
    ToStartPage,
    ToProject(PathBuf),
}

impl Session {
    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn ask(&mut self, question: Question) {
        self.request(Request::Ask(question));
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.request(Request::Notify(notice));
    }
}
