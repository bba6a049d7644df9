//! The running game, as its users see it.

use std::sync::Arc;

use belfry_scene::{
    AssetPath, Document, FindError, NodeId, Project, ScreenBox, ScriptTables, Variable,
    components::Music,
};
use belfry_script::Scripts;
use glam::DVec2;

use crate::{
    BodyState, CameraSubject, CameraView, Event, Influence, Input, Opening, SoundLoop, StepTimes,
    common::Common,
    game::Game,
    level::{Level, Library},
    live::LiveScene,
    times::Stopwatch,
};

/// A game at one step. A clone shares all that steps don't change.
#[derive(Clone, Debug)]
pub struct World(Box<Game>);

impl World {
    /// Step 0 of a scene whose scripts may spawn, or change to, the project's other scenes. Those
    /// that they name are loaded now; a broken one is an error only for the script that uses it.
    pub fn start(project: &Project, document: Document, scripts: Scripts) -> Self {
        Self::open(Some(project), document, scripts, &Opening::default())
    }

    /// Step 0 of a scene that stands alone: scripts can use only it and its prefabs.
    pub fn new(document: Document, scripts: Scripts) -> Self {
        Self::open(None, document, scripts, &Opening::default())
    }

    /// Step 0 of a run that has saved games from the start.
    pub fn open(
        project: Option<&Project>,
        mut document: Document,
        scripts: Scripts,
        opening: &Opening,
    ) -> Self {
        document.start_variables_from(&document.variables.clone());
        let level = Level {
            library: Library::new(project.cloned(), &document, &scripts, opening),
            scripts,
        };
        let mut common = Common::default();
        common.progress.slots = opening.slots.clone().into_iter().collect();
        let mut game = Game::start(Arc::new(level), document, common, Default::default(), &[]);
        if let Some((slot, save)) =
            opening.loads.and_then(|slot| opening.slots.get_key_value(&slot))
        {
            game.load(*slot, save);
        }
        Self(Box::new(game))
    }

    pub(crate) fn game(&self) -> &Game {
        &self.0
    }

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.0
    }

    pub(crate) fn scene(&self) -> &LiveScene {
        &self.0.state.scene
    }

    pub(crate) fn script_tables(&self) -> &ScriptTables {
        self.0.level.scripts.tables()
    }

    /// Whether any script that has been in this scene asks about the pointer, or a menu was worked by it.
    pub(crate) fn reads_pointer(&self) -> bool {
        self.0.state.scripts.reads_pointer() || *self.0.state.common.used_pointer
    }

    pub fn step(&mut self, input: Input) {
        self.0.step(input);
    }

    /// The same step, with the time that it takes added to `times`.
    pub fn step_timed(&mut self, input: Input, times: &mut StepTimes) {
        self.0.report.stopwatch = Stopwatch::start(std::mem::take(times));
        self.0.step(input);
        *times = self.0.report.stopwatch.stop();
    }

    /// How many steps have run. A change of scene doesn't restart the count.
    pub fn steps(&self) -> u64 {
        self.0.state.common.steps
    }

    /// How long it has run, in the game's own time, which stands still in a pause.
    pub fn seconds(&self) -> f64 {
        self.0.state.common.seconds()
    }

    /// Whether an Exit or a script has won the game in this scene. The World goes on stepping.
    pub fn is_won(&self) -> bool {
        self.0.state.common.won
    }

    /// Whether a script has called `quit`. Whoever runs it then stops.
    pub fn has_quit(&self) -> bool {
        self.0.state.common.has_quit
    }

    /// The scene that is running.
    pub fn scene_path(&self) -> &AssetPath {
        &self.scene().document().path
    }

    /// Every declared variable, with its value now.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.scene().document().all_variables()
    }

    /// The sounds that are looping, by node: what should be heard after a jump in time.
    pub fn sound_loops(&self) -> impl Iterator<Item = (NodeId, &SoundLoop)> {
        self.0.state.systems.sounds.loops()
    }

    /// That of the last scene that had any.
    pub fn music(&self) -> Option<&Music> {
        self.0.state.common.music.as_ref()
    }

    pub fn screen(&self) -> ScreenBox {
        self.0.state.common.screens[0]
    }

    /// What happened on the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.0.report.events
    }

    /// A hash of the whole state, the same on every platform and in every build.
    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    /// An upper estimate of the memory that it holds, and an earlier clone doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        self.0.bytes_beyond(&earlier.0)
    }

    /// The scene as it is now. It shares with the last one all that hasn't changed, but for moving bodies.
    pub fn view(&self) -> Document {
        self.0.view()
    }

    /// Takes a [`view`](Self::view) of this step that has been edited. The differences act at once,
    /// and all else keeps its motion.
    pub fn adopt(&mut self, edited: Document) {
        self.0.adopt(edited);
    }

    /// Runs new versions of the scripts from the next step on. Fields keep their values, `start`
    /// doesn't run again, and a stopped script that has changed goes on.
    pub fn set_scripts(&mut self, scripts: Scripts) {
        self.0.set_scripts(scripts);
    }

    /// Has these scenes start as they are now, when the game next comes to them.
    pub fn replace_scenes(&mut self, scenes: &[Document]) {
        self.0.replace_scenes(scenes);
    }

    pub fn camera(&self) -> CameraView {
        self.0.state.systems.camera.view()
    }

    pub fn camera_subject(&self) -> Option<CameraSubject> {
        self.0.state.systems.camera.subject(self.scene())
    }

    /// The active Character Bodies and Moving Platforms, each with the node that it rides on.
    pub fn movers(&self) -> impl Iterator<Item = (NodeId, Option<NodeId>)> {
        let ids = self.scene().bodies().iter().chain(self.0.state.systems.platforms.active());
        ids.map(|id| (*id, self.scene().physics().carrier(id.0).map(NodeId)))
    }

    /// The node that a name or `/` path means now.
    pub fn find(&self, path: &str) -> Result<NodeId, FindError> {
        self.scene().find(path)
    }

    /// Where a node is in the world, without the cost of a whole view.
    pub fn position(&self, id: NodeId) -> Option<DVec2> {
        self.scene().contains(id).then(|| self.scene().world_position(id))
    }

    /// `None` unless the node is an active Character Body.
    pub fn body(&self, id: NodeId) -> Option<BodyState> {
        self.scene().body(id)
    }

    /// How many active Character Bodies there are.
    pub fn body_count(&self) -> usize {
        self.scene().bodies().len()
    }

    /// Chooses the body for which later steps keep [`influences`](Self::influences). It changes no result.
    pub fn watch(&mut self, body: Option<NodeId>) {
        self.0.state.scene.watch(body);
    }

    /// What acted on the watched body on the last step.
    pub fn influences(&self) -> &[Influence] {
        self.scene().physics().influences()
    }
}
