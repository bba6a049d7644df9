//! All that a system can reach, besides its own state.

use belfry_physics::{Controls, STEP_SECONDS};
use belfry_scene::{Document, FileError, NodeId, components::Signal};
use belfry_script::CallError;

use crate::{
    Event, Phase, ScriptError,
    input::Buttons,
    level::Level,
    live::{LiveScene, NODE_WORK},
    mail::Mail,
    node_set::NodeSet,
    times::Stopwatch,
};

pub(crate) struct Context<'a> {
    pub level: &'a Level,
    pub scene: &'a mut LiveScene,
    common: &'a mut Common,
    report: &'a mut Report,
}

/// The state that belongs to no one system.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Common {
    pub steps: u64,
    pub buttons: Buttons,
    pub random_state: u64,
    pub mail: Mail,
    pub won: bool,
}

/// What one step has to tell. The next one starts it afresh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub events: Vec<Event>,
    pub prints: usize,
    pub next_scene: Option<Box<Document>>,
    pub stopwatch: Stopwatch,
    /// Bodies that are to be sent back.
    hurt: Vec<NodeId>,
}

impl Common {
    pub fn seconds(&self) -> f64 {
        self.steps as f64 * STEP_SECONDS
    }
}

impl Report {
    pub fn begin_step(&mut self) {
        self.events.clear();
        self.prints = 0;
    }

    pub fn bytes(&self) -> usize {
        const EVENT_BYTES: usize = 256;
        let text = |event: &Event| match event {
            Event::Print { text, .. } | Event::Signal { word: text, .. } => text.len(),
            Event::Error(error) => error.error.cause.len(),
            _ => 0,
        };
        self.events.iter().map(|event| EVENT_BYTES + text(event)).sum()
    }
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        level: &'a Level,
        scene: &'a mut LiveScene,
        common: &'a mut Common,
        report: &'a mut Report,
    ) -> Self {
        Self { level, scene, common, report }
    }

    /// The game's own time.
    pub fn seconds(&self) -> f64 {
        self.common.seconds()
    }

    pub fn is_pressed(&self, action: &str) -> bool {
        self.common.buttons.named(action, &self.scene.document().settings).pressed
    }

    /// What the keys ask of the bodies that they drive.
    pub fn controls(&self) -> Controls {
        self.common.buttons.controls(&self.scene.document().settings)
    }

    /// Moves the bodies, and finds who entered and left each Area.
    pub fn step_physics(&mut self, keys: Controls) {
        self.scene.step_physics(keys, || self.report.stopwatch.lap(Phase::Bodies));
        let events = self.scene.physics().events();
        self.report.events.extend(events.iter().copied().map(Event::of_physics));
    }

    #[inline]
    pub fn lap(&mut self, phase: Phase) {
        self.report.stopwatch.lap(phase);
    }

    /// What these Areas hold, and what was too fast for them to hold: pairs of Area and visitor, in
    /// order of Area. Areas that hold nothing cost nothing.
    pub fn touches(&self, areas: &NodeSet) -> Vec<(NodeId, NodeId)> {
        if areas.is_empty() {
            return Vec::new();
        }
        let space = self.scene.physics();
        let ids = |&(area, visitor): &(u64, u64)| (NodeId(area), NodeId(visitor));
        let is_wanted = |(area, _): &(NodeId, NodeId)| areas.has(*area);
        let mut touches: Vec<_> = if space.overlaps().len() < 4 * areas.len() {
            space.overlaps().iter().map(ids).filter(is_wanted).collect()
        } else {
            let held =
                |area: &NodeId| space.held_by(area.0).map(NodeId).zip(std::iter::repeat(*area));
            areas.iter().flat_map(held).map(|(visitor, area)| (area, visitor)).collect()
        };
        let crossings = space.crossings();
        if !crossings.is_empty() {
            touches.extend(crossings.iter().map(ids).filter(is_wanted));
            touches.sort_by_key(|(area, _)| *area);
        }
        touches
    }

    /// Whether a word arrived on this step. Nobody hears an empty one.
    pub fn hears(&self, id: NodeId, word: &str) -> bool {
        !word.is_empty() && self.common.mail.has_arrived(id, word)
    }

    /// The nodes that hear anything on this step, active or not.
    pub fn listeners(&self) -> Vec<NodeId> {
        self.common.mail.listeners()
    }

    /// Emits a word along the node's Signal rows, and to the node itself.
    pub fn emit(&mut self, id: NodeId, word: &str) {
        if !word.is_empty() && self.emit_along_rows(id, word).is_ok() {
            self.common.mail.send(id, word);
        }
    }

    pub fn emit_along_rows(&mut self, from: NodeId, word: &str) -> Result<(), CallError> {
        let signal = self.scene.recent_node(from)?.get::<Signal>();
        let rows = signal.into_iter().flat_map(|signal| &signal.connections);
        let targets = rows.filter(|row| row.signal == word).filter_map(|row| row.to);
        for to in targets.filter(|to| self.scene.contains(*to)).collect::<Vec<_>>() {
            self.scene.spend(NODE_WORK + word.len());
            self.common.mail.send(to, word);
            self.report(Event::Signal { from, to, word: word.into() });
        }
        Ok(())
    }

    /// What has happened so far on this step.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    pub fn report(&mut self, event: Event) {
        self.report.events.push(event);
    }

    pub fn report_error(&mut self, node: NodeId, error: FileError) {
        let (node_name, step) = (self.scene.name_of(node).into(), self.common.steps);
        self.report(Event::Error(ScriptError { error, node, node_name, step }));
    }

    /// Reports an error of a node's own, for which no script is to blame.
    pub fn report_fault(&mut self, node: NodeId, cause: String) {
        self.report_error(node, FileError::new(self.scene.document().path.as_str(), cause));
    }

    /// Has a body sent back to its Checkpoint later in this step.
    pub fn hurt(&mut self, body: NodeId) {
        self.report.hurt.push(body);
    }

    /// The bodies that have been [hurt](Self::hurt), each once, in order of id.
    pub fn take_hurt(&mut self) -> Vec<NodeId> {
        let mut hurt = std::mem::take(&mut self.report.hurt);
        hurt.sort_unstable();
        hurt.dedup();
        hurt
    }

    /// Starts a scene afresh when this step ends.
    pub fn change_scene(&mut self, name: &str) -> Result<(), CallError> {
        self.report.next_scene = Some(Box::new(self.level.library.scene(name)?.clone()));
        Ok(())
    }

    /// False if the game was won already.
    pub fn win(&mut self, node: NodeId) -> bool {
        let is_first = !std::mem::replace(&mut self.common.won, true);
        self.report.events.extend(is_first.then_some(Event::Won { node }));
        is_first
    }
}
