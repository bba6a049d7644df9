//! One open project: what every panel reads, and the only way in which they change it.
//!
//! It shows nothing and knows no panel. What it wants of the window it asks for as a [`Request`].

pub mod adding;
mod arranging;
mod asset_browser;
mod canvas;
mod changes;
mod commands;
mod conditions;
mod console;
mod devices;
mod editing;
mod expecting;
mod files;
mod game_input;
mod holders;
mod import_links;
mod import_maps;
mod import_sources;
mod importing;
pub mod keeping;
pub mod local_file;
mod merging;
mod overview;
mod play;
mod play_edits;
mod playing;
mod previews;
mod progress;
pub mod reach;
mod reach_job;
mod reach_words;
mod recovering;
mod requests;
mod run;
mod saving;
mod selected;
mod texts;
mod trails;
mod tuning;
mod views;
mod watcher;

use std::{collections::BTreeMap, sync::Arc};

use asset_browser::AssetBrowser;
use belfry_edit::{EditError, OpenScene, recovery::Recovery};
use belfry_render::Pictures;
use belfry_scene::{AssetPath, Document, FileError, NodeId, Picture, Project};
use belfry_script::Scripts;
pub use canvas::Canvas;
pub use changes::Changes;
pub use commands::{Command, Gizmo};
pub use console::{Console, Message, Severity};
use devices::Devices;
pub use expecting::expect_this;
pub use game_input::PointerSpace;
use glam::DVec2;
pub use holders::Holders;
pub use importing::{ImportMatter, ImportQuestion, Imports, MapImport, MapPreview, TextLevel};
pub use merging::{Merges, PendingMerge};
pub use overview::Overview;
pub use play::{Play, Speed};
pub use requests::{CameraMove, Leave, LevelForm, ManualPlace, Notice, PanelId, Question, Request};
pub use run::Run;
pub use saving::{Keep, Scenes};
pub use selected::Direction;
pub use texts::{Buffer, Texts};
use tuning::Tuning;
pub use tuning::{RunInputs, ShownRun};
use views::{SceneView, ViewportState};
pub use views::{TransformMode, ViewCamera, ViewportOptions, is_snapping, platform_path, snapped};
use watcher::Watcher;

use crate::widgets::Thumbnails;

pub struct Session {
    pub(crate) project: Project,
    pub(crate) pictures: Pictures,
    pub(crate) thumbnails: Thumbnails,
    /// As their files have them.
    pub(crate) scripts: Scripts,
    /// Never empty.
    pub(crate) scenes: Vec<SceneTab>,
    current: usize,
    pub(crate) texts: Texts,
    pub(crate) assets: AssetBrowser,
    pub(crate) viewport: ViewportState,
    pub(crate) imports: Imports,
    recovery: Recovery,
    /// `None` until it is first polled; then an error if the system refused one.
    watcher: Option<notify::Result<Watcher>>,
    pub(crate) play: Option<Play>,
    pub(crate) play_start: progress::PlayStart,
    pub(crate) devices: Devices,
    previews: previews::Previews,
    pub(crate) tuning: Tuning,
    pub(crate) console: Console,
    /// What the status bar says about the last thing that happened.
    pub(crate) status: Option<Message>,
    pub(crate) requests: Vec<Request>,
    /// Every file and folder, and whether it is a folder.
    pub(crate) entries: BTreeMap<AssetPath, bool>,
    /// Counts changes to the project's files, for panels that keep what they have worked out.
    pub(crate) files_version: u64,
    /// Counts changes to scripts' files.
    pub(crate) scripts_version: u64,
    /// Whether the project is in git, which merges its files line by line.
    pub(crate) offers_merge_driver: bool,
}

pub(crate) struct SceneTab {
    pub open: OpenScene,
    pub view: SceneView,
    /// The corners of a box in the world, for the Viewport to fit when it is next drawn.
    pub box_to_frame: Option<(DVec2, DVec2)>,
}

/// Nodes on their way out of the Hierarchy.
pub(crate) struct DraggedNodes(pub Vec<NodeId>);

impl Session {
    pub(crate) fn open(project: Project, scene: &AssetPath) -> Result<Self, FileError> {
        let pictures = Pictures::new(project.clone());
        let mut session = Self {
            thumbnails: Thumbnails::new(project.clone(), pictures.clone()),
            pictures,
            scripts: Scripts::load(&project),
            scenes: Vec::new(),
            current: 0,
            texts: Texts::default(),
            assets: AssetBrowser::default(),
            viewport: ViewportState::default(),
            imports: Imports::default(),
            recovery: Recovery::start(&project),
            watcher: None,
            play: None,
            play_start: Default::default(),
            devices: Devices::new(&project),
            previews: Default::default(),
            tuning: Tuning::default(),
            console: Console::default(),
            status: None,
            requests: Vec::new(),
            entries: project.entries().into_iter().collect(),
            files_version: 0,
            scripts_version: 0,
            offers_merge_driver: merging::should_offer_driver(&project),
            project,
        };
        session.open_scene(scene)?;
        session.scripts.errors().into_iter().for_each(|error| session.report(error.into()));
        Ok(session)
    }

    /// What the panels show: the scene being edited or, in Play, the running world.
    pub fn document(&self) -> &Document {
        self.play.as_ref().map_or(self.tab().open.document(), Play::view)
    }

    /// The running game, in Play.
    pub fn world(&self) -> Option<&belfry_runtime::World> {
        self.play.as_ref().map(Play::world)
    }

    pub fn is_playing(&self) -> bool {
        self.play.is_some()
    }

    /// Whether it is in Play and not paused.
    pub(crate) fn is_running(&self) -> bool {
        self.play.as_ref().is_some_and(|play| !play.is_paused())
    }

    pub(crate) fn tab(&self) -> &SceneTab {
        &self.scenes[self.current]
    }

    pub(crate) fn tab_mut(&mut self) -> &mut SceneTab {
        &mut self.scenes[self.current]
    }

    pub(crate) fn current(&self) -> usize {
        self.current
    }

    /// Switches to a scene, and opens it first if need be.
    pub(crate) fn open_scene(&mut self, path: &AssetPath) -> Result<(), FileError> {
        let index = self.scenes.iter().position(|tab| tab.open.document().path == *path);
        if index.is_none() {
            let mut open = OpenScene::open(&self.project, path)?;
            let view = SceneView::load(&self.project, path);
            open.history.select(view.selection.iter().copied().map(NodeId).collect());
            open.errors().iter().for_each(|error| self.report(error.clone().into()));
            self.scenes.push(SceneTab { open, view, box_to_frame: None });
        }
        self.switch_to(index.unwrap_or(self.scenes.len() - 1));
        Ok(())
    }

    fn switch_to(&mut self, index: usize) {
        if index != self.current {
            self.stop();
            self.tab_mut().open.history.commit();
        }
        self.current = index;
    }

    /// Closes the current scene, unless it is the only one.
    pub(crate) fn close_scene(&mut self) {
        if self.scenes.len() > 1 {
            SceneView::store(&self.project, &self.scenes);
            self.stop();
            self.scenes.remove(self.current);
            self.current = self.current.saturating_sub(1);
        }
    }

    /// Reports a failure.
    pub(crate) fn checked<T>(&mut self, result: Result<T, impl Into<EditError>>) -> Option<T> {
        let report = |error: EditError| match error {
            EditError::File(error) => self.report(error.into()),
            refusal => self.say(Severity::Warning, refusal),
        };
        result.map_err(Into::into).map_err(report).ok()
    }

    /// Says something in the status bar.
    pub(crate) fn say(&mut self, severity: Severity, text: impl ToString) {
        self.status = Some(Message::new(severity, text));
    }

    /// Says something in the status bar, and keeps it in the Console.
    pub(crate) fn report(&mut self, message: Message) {
        self.status = Some(message.clone());
        self.console.push(message);
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &AssetPath> {
        self.entries.iter().filter(|(_, is_folder)| !**is_folder).map(|(path, _)| path)
    }

    pub(crate) fn is_folder(&self, path: &AssetPath) -> bool {
        self.entries.get(path) == Some(&true)
    }

    /// Whether it is on the disk, or will be once the scene is saved.
    pub(crate) fn has_file(&self, path: &AssetPath) -> bool {
        let document = self.document();
        self.entries.contains_key(path)
            || document.tilemaps.contains_key(path)
            || document.tilesets.contains_key(path)
    }

    /// Whether a file that is open here has gone from the disk.
    pub(crate) fn is_deleted(&self, path: &AssetPath) -> bool {
        !self.entries.contains_key(path) && !self.project.file(path).exists()
    }

    pub(crate) fn list_files(&mut self) {
        self.entries = self.project.entries().into_iter().collect();
        self.files_version += 1;
        self.thumbnails.forget_prefabs();
    }

    /// Reads pictures in the middle of an edit, for Sprites to take their sizes.
    pub(crate) fn picture_reader(&self) -> impl Fn(&AssetPath) -> Option<Arc<Picture>> + use<> {
        let pictures = self.pictures.clone();
        move |path| pictures.get(path).ok()
    }

    pub(crate) fn picture_size(&self, path: &AssetPath) -> Option<DVec2> {
        Some(self.pictures.get(path).ok()?.size().as_dvec2())
    }
}
