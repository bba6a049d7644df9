//! Every command once, as data: its label, what it needs, its help and its keys. The window runs them.

use belfry_edit::align::Arrangement;
use belfry_render::Gizmos;
use egui::{Key, KeyboardShortcut, Modifiers};

use super::{
    Speed, TransformMode,
    conditions::{About, Need},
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
    SetUpGitMerging,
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
    Arrange(Arrangement),
    ToggleVisible,
    ToggleLocked,
    MakePrefab,
    OpenPrefab,
    ApplyOverrides,
    RevertOverrides,
    Unpack,
    Use(TransformMode),
    Snap,
    Grid,
    FullyLit,
    Gizmo(Gizmo),
    Frame,
    ZoomIn,
    ZoomOut,
    ZoomToActualSize,
    FillWindow,
    LargerUi,
    SmallerUi,
    ResetUiScale,
    ResetLayout,
    Play,
    Pause,
    Step,
    LookThrough,
    PlayFromHere,
    PlayInWindow,
    PlayInBrowser,
    Replay,
    StepBack,
    Speed(Speed),
    KeepChanges,
    Trails,
    ForgetRun,
    JumpArcs,
    Reach,
    SaveTake,
    HelpHere,
    Keys,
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

const SPEED_HELP: &str = "Changes how fast steps come, and nothing that they do.";

impl Command {
    pub const ARRANGING: [Self; 8] = {
        use Arrangement::*;
        let of = Self::Arrange;
        [of(Left), of(Centres), of(Right), of(Top), of(Middles), of(Bottom), of(Across), of(Down)]
    };

    #[rustfmt::skip]
    pub fn about(self) -> About {
        use Need::*;
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        let shift = |key| KeyboardShortcut::new(Modifiers::SHIFT, key);
        let ctrl = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let ctrl_shift = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            Self::NewScene => About::new("New scene", &[], "Asks for a name, makes an empty scene and opens it.")
                .keys([ctrl(Key::N)]),
            Self::NewScript => About::new("New script", &[], "Asks for a name, makes NAME.rgs and opens it in Code."),
            Self::NewFolder => About::new("New folder", &[], "Makes a folder inside the one that Assets shows."),
            Self::OpenScene => About::new("Open scene…", &[], "Opens a scene beside those that are open.")
                .keys([ctrl(Key::O)]),
            Self::OpenProject => About::new("Open project…", &[], "Leaves this project for another.")
                .keys([ctrl_shift(Key::O)]),
            Self::Save => About::new("Save", &[], "Saves the scene with its tilemaps, and any edited scripts.")
                .keys([ctrl(Key::S)]).even_while_busy(),
            Self::SaveAs => About::new("Save scene as…", &[Stopped], "Saves the scene under another name, and goes on with that.")
                .keys([ctrl_shift(Key::S)]).even_while_busy(),
            Self::SaveAll => About::new("Save all", &[], "Saves every open scene and script.")
                .even_while_busy(),
            Self::RestoreBackup => About::new("Restore a backup…", &[Stopped], "Lists the versions of files that saves replaced, and brings one back."),
            Self::SetUpGitMerging => About::new("Set up git merging…", &[], "Has git merge this project's files by node, field and cell, instead of by line."),
            Self::AddFiles => About::new("Add files…", &[], "Copies pictures, sounds, scripts and scenes into the project, and imports maps."),
            Self::Import => About::new("Import…", &[], "Makes scenes of a Tiled map, an LDtk project, an Aseprite file or a text level."),
            Self::ImportText => About::new("Paste a text level…", &[], "Makes a scene of rows of letters, or of a save code."),
            Self::CopyLevel => About::new("Copy map as text level", &[], "Copies the map, with its player and crates, as rows of letters."),
            Self::CopySaveCode => About::new("Copy map as save code", &[], "Copies the map's rows of letters as one line."),
            Self::Export => About::new("Export game…", &[], "Writes the game for the web, Windows or Linux, to be played without Belfry."),
            Self::CloseScene => About::new("Close scene", &[AnotherScene], "Closes this scene, after asking about unsaved edits.")
                .keys([ctrl(Key::W)]),
            Self::CloseProject => About::new("Close project", &[], "Goes to the start page, where a new project can be made."),
            Self::Quit => About::new("Quit", &[], "Closes Belfry, after asking about unsaved edits.")
                .keys([ctrl(Key::Q)]).even_while_busy(),
            Self::Undo => About::new("Undo", &[Stopped, UndoStep], "Takes back the last edit.")
                .keys([ctrl(Key::Z)]).repeating(),
            Self::Redo => About::new("Redo", &[Stopped, RedoStep], "Makes the undone edit again.")
                .keys([ctrl_shift(Key::Z), ctrl(Key::Y)]).repeating(),
            Self::Cut => About::new("Cut", &[Selection], "Copies the selected nodes, and deletes them.")
                .keys([ctrl(Key::X)]),
            Self::Copy => About::new("Copy", &[Selection], "Copies the selected nodes, for this scene or another.")
                .keys([ctrl(Key::C)]),
            Self::Paste => About::new("Paste", &[], "Adds the copied nodes under the selected one.")
                .keys([ctrl(Key::V)]),
            Self::Duplicate => About::new("Duplicate", &[Selection], "Copies the selected nodes in place, and selects the copies.")
                .keys([ctrl(Key::D)]),
            Self::Delete => About::new("Delete", &[Selection], "Deletes the selected nodes and their children.")
                .keys([plain(Key::Delete), ctrl(Key::Backspace)]),
            Self::Rename => About::new("Rename", &[Selection], "Renames the selected node.")
                .keys([plain(Key::F2)]),
            Self::SelectAll => About::new("Select all", &[], "Selects every node under the root.")
                .keys([ctrl(Key::A)]),
            Self::SelectNone => About::new("Select none", &[], "Selects nothing. Esc does it too."),
            Self::Palette => About::new("Command palette", &[], "Finds any command, scene or script by typing.")
                .keys([ctrl(Key::P)]).even_while_busy(),
            Self::AddNode => About::new("Add node…", &[], "Adds a child of the selected node, at 0, 0.")
                .keys([ctrl_shift(Key::A)]),
            Self::AddComponent => About::new("Add component…", &[Selection], "Adds a built-in component or a script to the selected nodes."),
            Self::Group => About::new("Group", &[Selection], "Puts the selected nodes under a new one.")
                .keys([ctrl(Key::G)]),
            Self::MoveUp => About::new("Move up", &[Selection], "Moves the selected nodes up among their siblings.")
                .keys([ctrl(Key::ArrowUp)]),
            Self::MoveDown => About::new("Move down", &[Selection], "Moves the selected nodes down among their siblings.")
                .keys([ctrl(Key::ArrowDown)]),
            Self::Arrange(Arrangement::Left) => About::new("Align left edges", &[Nodes(2)], "Moves the selected nodes sideways, to the leftmost one's edge."),
            Self::Arrange(Arrangement::Centres) => About::new("Align in a column", &[Nodes(2)], "Moves the selected nodes sideways, until their middles are above each other."),
            Self::Arrange(Arrangement::Right) => About::new("Align right edges", &[Nodes(2)], "Moves the selected nodes sideways, to the rightmost one's edge."),
            Self::Arrange(Arrangement::Top) => About::new("Align tops", &[Nodes(2)], "Moves the selected nodes up, to the highest one's top."),
            Self::Arrange(Arrangement::Middles) => About::new("Align in a row", &[Nodes(2)], "Moves the selected nodes up or down, until their middles are level."),
            Self::Arrange(Arrangement::Bottom) => About::new("Align bottoms", &[Nodes(2)], "Moves the selected nodes down, to the lowest one's bottom."),
            Self::Arrange(Arrangement::Across) => About::new("Distribute across", &[Nodes(3)], "Makes the gaps between the selected nodes equal, from left to right."),
            Self::Arrange(Arrangement::Down) => About::new("Distribute down", &[Nodes(3)], "Makes the gaps between the selected nodes equal, from top to bottom."),
            Self::ToggleVisible => About::new("Hide or show", &[Selection], "Stops or starts drawing the selected nodes, in the game too.")
                .keys([plain(Key::H)]),
            Self::ToggleLocked => About::new("Lock or unlock", &[Selection], "Makes clicks in the Viewport pass through the selected nodes, or not.")
                .keys([ctrl(Key::L)]),
            Self::MakePrefab => About::new("Make prefab…", &[Stopped, Selection], "Saves the selected nodes as a scene that can be placed many times."),
            Self::OpenPrefab => About::new("Open prefab", &[Instance], "Opens the scene that the selected node comes from."),
            Self::ApplyOverrides => About::new("Apply overrides", &[Stopped, Instance], "Gives this instance's changes to its prefab, and so to every instance."),
            Self::RevertOverrides => About::new("Revert overrides", &[Instance], "Makes this instance like its prefab again."),
            Self::Unpack => About::new("Unpack prefab", &[Instance], "Makes this instance plain nodes that no longer follow the prefab."),
            Self::Use(TransformMode::Move) => About::new("Move tool", &[], "Dragging moves nodes. Shift keeps to one axis; arrow keys nudge.")
                .keys([plain(Key::W)]).on_if(|it| it.viewport.mode == TransformMode::Move),
            Self::Use(TransformMode::Turn) => About::new("Turn tool", &[], "Dragging turns the selected nodes.")
                .keys([plain(Key::E)]).on_if(|it| it.viewport.mode == TransformMode::Turn),
            Self::Use(TransformMode::Scale) => About::new("Scale tool", &[], "Dragging scales the selected nodes.")
                .keys([plain(Key::R)]).on_if(|it| it.viewport.mode == TransformMode::Scale),
            Self::Snap => About::new("Snap", &[], "Drags go by the grid step, by 15° and by quarters of scale. Holding Ctrl does the opposite.")
                .on_if(|it| it.viewport.options.snap),
            Self::Grid => About::new("Grid", &[], "Draws lines at the grid step.")
                .keys([plain(Key::G)]).on_if(|it| it.viewport.options.grid),
            Self::FullyLit => About::new("Keep it lit", &[], "Leaves out the dark and the Lights, so that a cave can be edited. Look through still shows them.")
                .on_if(|it| it.viewport.options.fully_lit),
            Self::Gizmo(Gizmo::Collision) => About::new("Collision", &[], "Draws Colliders and the tilemaps' merged boxes, in green.")
                .on_if(|it| it.viewport.options.gizmos.collision),
            Self::Gizmo(Gizmo::Bodies) => About::new("Bodies", &[], "Draws each body's box and Velocity in rose, and its Drift in orange.")
                .on_if(|it| it.viewport.options.gizmos.bodies),
            Self::Gizmo(Gizmo::Triggers) => About::new("Triggers", &[], "Draws Areas, in gold.")
                .on_if(|it| it.viewport.options.gizmos.triggers),
            Self::Gizmo(Gizmo::Forces) => About::new("Forces", &[], "Draws what belts, winds, magnets and waters do, in orange.")
                .on_if(|it| it.viewport.options.gizmos.forces),
            Self::Frame => About::new("Frame selection", &[], "Fits the selected nodes, with their Areas and children, in the Viewport.")
                .keys([plain(Key::F)]),
            Self::ZoomIn => About::new("Zoom in", &[], "Shows the scene larger.")
                .keys([plain(Key::Equals), plain(Key::Plus)]).repeating(),
            Self::ZoomOut => About::new("Zoom out", &[], "Shows the scene smaller.")
                .keys([plain(Key::Minus)]).repeating(),
            Self::ZoomToActualSize => About::new("Zoom to 100%", &[], "Shows one unit as one point.")
                .keys([plain(Key::Num0)]),
            Self::FillWindow => About::new("Fill the window", &[], "Hides every panel but the Viewport, or brings them back.")
                .keys([plain(Key::F11)]).even_while_busy().on_if(|it| it.viewport.fills_window),
            Self::LargerUi => About::new("Larger interface", &[], "Raises the UI scale by a quarter.")
                .keys([ctrl(Key::Equals), ctrl(Key::Plus), ctrl_shift(Key::Plus)]),
            Self::SmallerUi => About::new("Smaller interface", &[], "Lowers the UI scale by a quarter.")
                .keys([ctrl(Key::Minus)]),
            Self::ResetUiScale => About::new("Reset UI scale", &[], "Puts the UI scale back to 100%.")
                .keys([ctrl(Key::Num0)]),
            Self::ResetLayout => About::new("Reset layout", &[], "Puts every panel back where it started."),
            Self::Play => About::new("Play or stop", &[], "Runs the scene as it is here, saved or not. Stopping puts everything back.")
                .keys([plain(Key::F5)]).even_while_busy(),
            Self::Pause => About::new("Pause", &[Playing], "Freezes the game, or lets it go on.")
                .keys([plain(Key::F6)]).even_while_busy().on_if(|it| it.is_playing() && !it.is_running()),
            Self::Step => About::new("Step", &[], "Pauses, and takes one step. Keys that are held or were pressed count for it.")
                .keys([plain(Key::F7)]).even_while_busy(),
            Self::LookThrough => About::new("Look through", &[], "Shows what the game's camera sees. Panning, zooming or F leaves it.")
                .on_if(|it| it.viewport.look_through),
            Self::PlayFromHere => About::new("Play from here", &[Stopped], "Plays with the player at the pointer, or in the middle of the view. The scene doesn't change.")
                .keys([shift(Key::F5)]).even_while_busy(),
            Self::PlayInWindow => About::new("Play in window", &[Stopped], "Saves, then plays from the first scene in a window of its own, as players will see it."),
            Self::PlayInBrowser => About::new("Play in browser", &[Stopped], "Saves, then opens the game's web export in your browser. Only this computer can reach it."),
            Self::Replay => About::new("Replay", &[Stopped, RecordedRun], "Plays the run whose trails are shown, from the chosen step. Any game key takes over."),
            Self::StepBack => About::new("Step back", &[Playing], "Pauses, and goes back one step.")
                .keys([shift(Key::F7)]).even_while_busy().repeating(),
            Self::KeepChanges => About::new("Keep changes from Play", &[Stopped, PlayChanges], "Makes what was changed by hand in the last Play one undo step in each scene."),
            Self::Trails => About::new("Trails", &[], "Draws where each body went in the last run, and redraws it as the scene is edited.")
                .keys([plain(Key::T)]).on_if(|it| !it.tuning.trails.hidden),
            Self::ForgetRun => About::new("Forget the run", &[Stopped, RecordedRun], "Puts the trails and the timeline away until the next Play."),
            Self::JumpArcs => About::new("Jump arcs", &[], "Draws held and tapped jumps, air jumps, wall jumps and dashes from the pointer, or from the player if that is selected.")
                .keys([plain(Key::J)]).on_if(|it| it.tuning.shows_arcs),
            Self::Reach => About::new("Reach", &[], "Plays the level by itself, shades where the player can get to, and says whether it can be finished. It follows your edits.")
                .on_if(|it| it.tuning.reach.is_on()),
            Self::SaveTake => About::new("Save as take…", &[RecordedRun], "Saves this run's keys, and what it expects, in scenes/takes."),
            Self::HelpHere => About::new("Help on this", &[], "Opens the manual at what is under the pointer: a panel, a component or a function.")
                .keys([plain(Key::F1)]).even_while_busy(),
            Self::Keys => About::new("Keys", &[], "Lists the editor's keys."),
            Self::Speed(Speed::Quarter) => About::new("Quarter speed", &[Playing], SPEED_HELP)
                .on_if(|it| it.play.as_ref().is_some_and(|play| play.speed == Speed::Quarter)),
            Self::Speed(Speed::Half) => About::new("Half speed", &[Playing], SPEED_HELP)
                .on_if(|it| it.play.as_ref().is_some_and(|play| play.speed == Speed::Half)),
            Self::Speed(Speed::Full) => About::new("Full speed", &[Playing], SPEED_HELP)
                .on_if(|it| it.play.as_ref().is_some_and(|play| play.speed == Speed::Full)),
            Self::Speed(Speed::Double) => About::new("Double speed", &[Playing], SPEED_HELP)
                .on_if(|it| it.play.as_ref().is_some_and(|play| play.speed == Speed::Double)),
        }
    }
}
