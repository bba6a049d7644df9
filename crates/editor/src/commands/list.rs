//! The commands, their menus, and their labels, keys and help.

use belfry_render::Gizmos;
use egui::{Key, KeyboardShortcut, Modifiers};

use super::About;
use crate::{
    layout::Tab,
    tuning::{Speed, Tune},
    viewport::Tool,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewScene,
    NewScript,
    NewFolder,
    OpenScene,
    OpenProject,
    Save,
    SaveAs,
    SaveAll,
    RestoreBackup,
    AddFiles,
    Import,
    ImportText,
    CopyLevel,
    CopySaveCode,
    Export,
    CloseScene,
    CloseProject,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Rename,
    SelectAll,
    SelectNone,
    Palette,
    AddNode,
    AddComponent,
    Group,
    MoveUp,
    MoveDown,
    ToggleVisible,
    ToggleLocked,
    MakePrefab,
    OpenPrefab,
    ApplyOverrides,
    RevertOverrides,
    Unpack,
    Use(Tool),
    Snap,
    Grid,
    Gizmo(Gizmo),
    Frame,
    ZoomIn,
    ZoomOut,
    ZoomToLife,
    LargerUi,
    SmallerUi,
    ResetUiScale,
    ResetLayout,
    Show(Tab),
    Play,
    Pause,
    Step,
    LookThrough,
    Tune(Tune),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gizmo {
    Collision,
    Bodies,
    Triggers,
    Forces,
}

impl Gizmo {
    pub const ALL: [Self; 4] = [Self::Collision, Self::Bodies, Self::Triggers, Self::Forces];

    pub fn switch(self, gizmos: &mut Gizmos) -> &mut bool {
        match self {
            Self::Collision => &mut gizmos.collision,
            Self::Bodies => &mut gizmos.bodies,
            Self::Triggers => &mut gizmos.triggers,
            Self::Forces => &mut gizmos.forces,
        }
    }
}

/// Each menu's title, and its groups of commands.
pub const MENUS: &[(&str, &[&[Command]])] = {
    use self::{Gizmo as G, Speed as S, Tune as T};
    use Command::*;
    &[
        (
            "File",
            &[
                &[NewScene, NewScript, NewFolder],
                &[OpenScene, OpenProject],
                &[Save, SaveAs, SaveAll, RestoreBackup],
                &[AddFiles, Import, ImportText, CopyLevel, CopySaveCode],
                &[Show(Tab::Settings), Export],
                &[CloseScene, CloseProject, Quit],
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, Duplicate, Rename, Delete],
                &[SelectAll, SelectNone],
                &[Palette],
            ],
        ),
        (
            "Node",
            &[
                &[AddNode, AddComponent],
                &[Group, MoveUp, MoveDown],
                &[ToggleVisible, ToggleLocked],
                &[MakePrefab, OpenPrefab, ApplyOverrides, RevertOverrides, Unpack],
            ],
        ),
        (
            "View",
            &[
                &[Frame, ZoomIn, ZoomOut, ZoomToLife],
                &[Use(Tool::Move), Use(Tool::Turn), Use(Tool::Scale), Snap, Grid],
                &[Gizmo(G::Collision), Gizmo(G::Bodies), Gizmo(G::Triggers), Gizmo(G::Forces)],
                &[LargerUi, SmallerUi, ResetUiScale, ResetLayout],
            ],
        ),
        (
            "Game",
            &[
                &[Play, Tune(T::PlayFromHere), Tune(T::Replay), Pause, Step, Tune(T::StepBack)],
                &[
                    Tune(T::Speed(S::Quarter)),
                    Tune(T::Speed(S::Half)),
                    Tune(T::Speed(S::Full)),
                    Tune(T::Speed(S::Double)),
                ],
                &[LookThrough, Tune(T::Trails), Tune(T::JumpArcs)],
                &[Tune(T::KeepChanges), Tune(T::SaveTake), Tune(T::ForgetRun)],
                &[Show(Tab::Plots), Show(Tab::Takes), Show(Tab::Profiler)],
            ],
        ),
        ("Help", &[&[Show(Tab::Tutorial)]]),
    ]
};

impl Command {
    #[rustfmt::skip]
    pub fn about(self) -> About {
        let plain = |key| vec![KeyboardShortcut::new(Modifiers::NONE, key)];
        let ctrl = |key| vec![KeyboardShortcut::new(Modifiers::COMMAND, key)];
        let ctrl_shift = |key| vec![KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key)];
        let (label, keys, help) = match self {
            Self::NewScene => ("New scene", ctrl(Key::N), "Asks for a name, makes an empty scene and opens it."),
            Self::NewScript => ("New script", vec![], "Asks for a name, makes NAME.rgs and opens it in Code."),
            Self::NewFolder => ("New folder", vec![], "Makes a folder inside the one that Assets shows."),
            Self::OpenScene => ("Open scene…", ctrl(Key::O), "Opens a scene beside those that are open."),
            Self::OpenProject => ("Open project…", ctrl_shift(Key::O), "Leaves this project for another."),
            Self::Save => ("Save", ctrl(Key::S), "Saves the scene with its tilemaps, and any edited scripts."),
            Self::SaveAs => ("Save scene as…", ctrl_shift(Key::S), "Saves the scene under another name, and goes on with that."),
            Self::SaveAll => ("Save all", vec![], "Saves every open scene and script."),
            Self::RestoreBackup => ("Restore a backup…", vec![], "Lists the versions of files that saves replaced, and brings one back."),
            Self::AddFiles => ("Add files…", vec![], "Copies pictures, sounds, scripts and scenes into the project, and imports maps."),
            Self::Import => ("Import…", vec![], "Makes scenes of a Tiled map, an LDtk project, an Aseprite file or a text level."),
            Self::ImportText => ("Paste a text level…", vec![], "Makes a scene of rows of letters, or of a save code."),
            Self::CopyLevel => ("Copy map as text level", vec![], "Copies the map, with its knight and crates, as rows of letters."),
            Self::CopySaveCode => ("Copy map as save code", vec![], "Copies the map's rows of letters as one line."),
            Self::Export => ("Export game…", vec![], "Writes the game as a folder that runs by itself, with no Belfry."),
            Self::CloseScene => ("Close scene", ctrl(Key::W), "Closes this scene, after asking about unsaved edits."),
            Self::CloseProject => ("Close project", vec![], "Goes to the start page, where a new project can be made."),
            Self::Quit => ("Quit", ctrl(Key::Q), "Closes Belfry, after asking about unsaved edits."),
            Self::Undo => ("Undo", ctrl(Key::Z), "Takes back the last edit."),
            Self::Redo => ("Redo", [ctrl_shift(Key::Z), ctrl(Key::Y)].concat(), "Makes the undone edit again."),
            Self::Cut => ("Cut", ctrl(Key::X), "Copies the selected nodes, and deletes them."),
            Self::Copy => ("Copy", ctrl(Key::C), "Copies the selected nodes, for this scene or another."),
            Self::Paste => ("Paste", ctrl(Key::V), "Adds the copied nodes under the selected one."),
            Self::Duplicate => ("Duplicate", ctrl(Key::D), "Copies the selected nodes in place, and selects the copies."),
            Self::Delete => ("Delete", [plain(Key::Delete), ctrl(Key::Backspace)].concat(), "Deletes the selected nodes and their children."),
            Self::Rename => ("Rename", plain(Key::F2), "Renames the selected node."),
            Self::SelectAll => ("Select all", ctrl(Key::A), "Selects every node under the root."),
            Self::SelectNone => ("Select none", vec![], "Selects nothing. Esc does it too."),
            Self::Palette => ("Command palette", ctrl(Key::P), "Finds any command, scene or script by typing."),
            Self::AddNode => ("Add node…", ctrl_shift(Key::A), "Adds a child of the selected node, at 0, 0."),
            Self::AddComponent => ("Add component…", vec![], "Adds a built-in component or a script to the selected nodes."),
            Self::Group => ("Group", ctrl(Key::G), "Puts the selected nodes under a new one."),
            Self::MoveUp => ("Move up", ctrl(Key::ArrowUp), "Moves the selected nodes up among their siblings."),
            Self::MoveDown => ("Move down", ctrl(Key::ArrowDown), "Moves the selected nodes down among their siblings."),
            Self::ToggleVisible => ("Hide or show", plain(Key::H), "Stops or starts drawing the selected nodes, in the game too."),
            Self::ToggleLocked => ("Lock or unlock", ctrl(Key::L), "Makes clicks in the Viewport pass through the selected nodes, or not."),
            Self::MakePrefab => ("Make prefab…", vec![], "Saves the selected nodes as a scene that can be placed many times."),
            Self::OpenPrefab => ("Open prefab", vec![], "Opens the scene that the selected node comes from."),
            Self::ApplyOverrides => ("Apply overrides", vec![], "Gives this instance's changes to its prefab, and so to every instance."),
            Self::RevertOverrides => ("Revert overrides", vec![], "Makes this instance like its prefab again."),
            Self::Unpack => ("Unpack prefab", vec![], "Makes this instance plain nodes that no longer follow the prefab."),
            Self::Use(Tool::Move) => ("Move tool", plain(Key::W), "Dragging moves nodes. Shift keeps to one axis; arrow keys nudge."),
            Self::Use(Tool::Turn) => ("Turn tool", plain(Key::E), "Dragging turns the selected nodes."),
            Self::Use(Tool::Scale) => ("Scale tool", plain(Key::R), "Dragging scales the selected nodes."),
            Self::Snap => ("Snap", vec![], "Drags go by the grid step, by 15° and by quarters of scale. Holding Ctrl does the opposite."),
            Self::Grid => ("Grid", plain(Key::G), "Draws lines at the grid step."),
            Self::Gizmo(Gizmo::Collision) => ("Collision", vec![], "Draws Colliders and the tilemaps' merged boxes, in green."),
            Self::Gizmo(Gizmo::Bodies) => ("Bodies", vec![], "Draws each body's box and Velocity in rose, and its Drift in orange."),
            Self::Gizmo(Gizmo::Triggers) => ("Triggers", vec![], "Draws Areas, in gold."),
            Self::Gizmo(Gizmo::Forces) => ("Forces", vec![], "Draws what belts, winds, magnets and waters do, in orange."),
            Self::Frame => ("Frame selection", plain(Key::F), "Fits the selected nodes, with their Areas and children, in the Viewport."),
            Self::ZoomIn => ("Zoom in", [plain(Key::Equals), plain(Key::Plus)].concat(), "Shows the scene larger."),
            Self::ZoomOut => ("Zoom out", plain(Key::Minus), "Shows the scene smaller."),
            Self::ZoomToLife => ("Zoom to 100%", plain(Key::Num0), "Shows one unit as one point."),
            Self::LargerUi => ("Larger interface", [ctrl(Key::Equals), ctrl(Key::Plus), ctrl_shift(Key::Plus)].concat(), "Raises the UI scale by a quarter."),
            Self::SmallerUi => ("Smaller interface", ctrl(Key::Minus), "Lowers the UI scale by a quarter."),
            Self::ResetUiScale => ("Reset UI scale", ctrl(Key::Num0), "Puts the UI scale back to 100%."),
            Self::ResetLayout => ("Reset layout", vec![], "Puts every panel back where it started."),
            Self::Tune(command) => return command.about(),
            Self::Show(tab) => (tab.about().0, vec![], tab.about().1),
            Self::Play => ("Play or stop", plain(Key::F5), "Runs the scene as it is here, saved or not. Stopping puts everything back."),
            Self::Pause => ("Pause", plain(Key::F6), "Freezes the game, or lets it go on."),
            Self::Step => ("Step", plain(Key::F7), "Pauses, and takes one step. Keys that are held or were pressed count for it."),
            Self::LookThrough => ("Look through", vec![], "Shows what the game's camera sees. Panning, zooming or F leaves it."),
        };
        About { label, help, keys }
    }
}
