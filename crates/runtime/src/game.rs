//! All that a running game is, and the order of a step.

use std::sync::Arc;

use belfry_physics::Space;
use belfry_scene::{Document, FileError, Node, NodeId};
use belfry_script::Scripts;
use imbl::OrdMap;

use crate::{
    CameraView, Event, Input, ScriptError,
    cast::Cast,
    digest::Baseline,
    input::Buttons,
    kit::Kit,
    library::Library,
    placing::{Roster, bring_followers},
    tiles::LaidMap,
    times::{Phase, Stopwatch},
};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    /// The truth about every field, scripts' too, but for the place and motion of active bodies.
    /// Those are in `space`, so that a step need write no node.
    pub document: Document,
    pub space: Space,
    pub scripts: Scripts,
    pub library: Arc<Library>,
    pub baseline: Arc<Baseline>,

    pub roster: Roster,
    pub maps: OrdMap<NodeId, Arc<LaidMap>>,
    /// The sum over `maps`, which would be slow to add up for each one that is laid.
    pub chunks_laid: usize,
    pub cast: Cast,
    pub kit: Kit,
    pub camera: CameraView,

    pub steps: u64,
    pub buttons: Buttons,
    pub random_state: u64,
    /// How many spawns there have been, which makes their ids.
    pub spawns: u64,
    /// How many chunks of tiles scripts have added.
    pub chunks_added: isize,
    /// Who hears which word on this step, and on the next; both sorted.
    pub inbox: Vec<(NodeId, String)>,
    pub outbox: Vec<(NodeId, String)>,
    /// Nodes removed on this step or the last, with that step, so that `on_exit` can ask about them.
    pub departed: OrdMap<NodeId, (u64, Arc<Node>)>,

    // The rest lasts for one step.
    pub events: Vec<Event>,
    pub work: usize,
    pub prints: usize,
    pub next_scene: Option<Document>,
    pub stopwatch: Stopwatch,
}

impl Game {
    pub fn new(document: Document, scripts: Scripts, library: Arc<Library>) -> Self {
        Self::after(0, document, scripts, library)
    }

    /// A scene that starts when that many steps have run.
    fn after(steps: u64, document: Document, scripts: Scripts, library: Arc<Library>) -> Self {
        let mut game = Self {
            baseline: Arc::new(Baseline::new(document.clone())),
            document,
            space: Space::default(),
            scripts,
            library,
            roster: Roster::default(),
            maps: OrdMap::new(),
            chunks_laid: 0,
            cast: Cast::default(),
            camera: CameraView::default(),
            kit: Kit::default(),
            steps,
            buttons: Buttons::default(),
            random_state: 0,
            spawns: 0,
            chunks_added: 0,
            inbox: Vec::new(),
            outbox: Vec::new(),
            departed: OrdMap::new(),
            events: Vec::new(),
            work: 0,
            prints: 0,
            next_scene: None,
            stopwatch: Stopwatch::default(),
        };
        game.rebuild_subtree(game.document.scene.root());
        game.space.settle();
        bring_followers(&mut game.space, &game.roster);
        game.pick_first_clips();
        game.camera = game.opening_view();
        game.aim_camera(f64::INFINITY);
        game
    }

    pub fn step(&mut self, input: Input) {
        self.begin_step(input);
        self.start_scripts();
        self.stopwatch.lap(Phase::Scripts);

        self.move_platforms();
        let keys = self.buttons.controls(&self.document.settings);
        self.space.step_and_follow(keys, |space| {
            bring_followers(space, &self.roster);
            self.stopwatch.lap(Phase::Bodies);
        });
        self.events.extend(self.space.events().iter().copied().map(Event::of_physics));
        self.stopwatch.lap(Phase::Areas);

        self.run_kit_before_scripts();
        self.stopwatch.lap(Phase::Components);
        self.run_scripts();
        self.stopwatch.lap(Phase::Scripts);
        self.run_kit_after_scripts();
        self.stopwatch.lap(Phase::Components);
        self.aim_camera(belfry_physics::STEP_SECONDS);
        if let Some(document) = self.next_scene.take() {
            self.change_to(document);
        }
    }

    fn begin_step(&mut self, input: Input) {
        if !self.departed.is_empty() {
            let recent = self.departed.iter().filter(|(_, (step, _))| *step == self.steps);
            self.departed = recent.map(|(id, entry)| (*id, entry.clone())).collect();
        }
        self.steps += 1;
        self.buttons.advance(input);
        self.events.clear();
        (self.work, self.prints) = (0, 0);
        self.inbox.clear();
        std::mem::swap(&mut self.inbox, &mut self.outbox);
    }

    /// Time, the keys and chance go on; all else starts afresh.
    fn change_to(&mut self, mut document: Document) {
        document.settings = self.document.settings.clone();
        self.events.extend(self.kit.loops.keys().map(|&node| Event::SoundStopped { node }));
        self.events.push(Event::SceneChanged { scene: document.path.clone() });
        *self = Self {
            buttons: self.buttons,
            random_state: self.random_state,
            events: std::mem::take(&mut self.events),
            stopwatch: std::mem::take(&mut self.stopwatch),
            ..Self::after(self.steps, document, self.scripts.clone(), self.library.clone())
        };
    }

    /// Reports a fault of a node's own, as a script's error is.
    pub fn complain(&mut self, node: NodeId, cause: String) {
        let error = FileError::new(self.document.path.as_str(), cause);
        let node_name = self.name_of(node).into();
        self.events.push(Event::Error(ScriptError { error, node, node_name, step: self.steps }));
    }

    pub fn is_active(&self, id: NodeId) -> bool {
        let scene = &self.document.scene;
        scene.node(id).is_some() && scene.holds_upward(id, |node| node.active)
    }

    /// A node that is in the scene or has just left it.
    pub fn recent_node(&self, id: NodeId) -> Option<&Node> {
        self.document.scene.node(id).or_else(|| self.departed.get(&id).map(|(_, node)| &**node))
    }

    pub fn name_of(&self, id: NodeId) -> &str {
        self.recent_node(id).map_or("", |node| &node.name)
    }
}
