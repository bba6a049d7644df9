//! The state that belongs to no one system, and what one step has to tell.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{NodeId, ScreenBox, Variable, components::Music};

use crate::{
    Event,
    hash::Unhashed,
    hold::Hold,
    input::Buttons,
    live::LiveScene,
    mail::Mail,
    node_set::NodeSet,
    progress::{Progress, Requests},
    times::Stopwatch,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Common {
    pub steps: u64,
    pub buttons: Buttons,
    pub random_state: u64,
    pub mail: Mail,
    pub won: bool,
    pub has_quit: bool,
    pub is_paused: bool,
    /// How many of the steps were taken in a pause.
    pub paused_steps: u64,
    pub progress: Progress,
    /// Nodes that were [retired](Context::retire) on this step, and on the last.
    pub retired: [NodeSet; 2],
    pub hold: Hold,
    pub attention: Attention,
    /// The Camera that is in use.
    pub camera: Unhashed<Option<NodeId>>,
    /// Where the last step left the view, and where the one before did.
    pub screens: Unhashed<[ScreenBox; 2]>,
    pub music: Unhashed<Option<Music>>,
    /// Whether the pointer has worked a menu or a dialogue.
    pub used_pointer: Unhashed<bool>,
}

/// What the player's keys are working, besides the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Attention {
    #[default]
    Nothing,
    Menu,
    Dialogue,
}

/// What one step has to tell. The next one starts it afresh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub events: Vec<Event>,
    pub prints: usize,
    pub requests: Requests,
    pub stopwatch: Stopwatch,
    /// Bodies that are to be sent back.
    pub hurt: Vec<NodeId>,
    /// Pairs of a Stompable and a player whom its Hazards leave alone.
    pub spared: Vec<(NodeId, NodeId)>,
}

impl Common {
    pub fn seconds(&self) -> f64 {
        (self.steps - self.paused_steps) as f64 * STEP_SECONDS
    }

    /// Whether a node takes part in this step.
    #[inline]
    pub fn runs(&self, id: NodeId, scene: &LiveScene) -> bool {
        !self.is_paused || scene.tree().upward(id).any(|(_, node)| node.runs_in_pause)
    }

    pub fn for_next_scene(self) -> Self {
        Self {
            mail: Mail::default(),
            won: false,
            is_paused: false,
            attention: Attention::Nothing,
            hold: Hold::default(),
            retired: Default::default(),
            ..self
        }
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
            Event::Print { text, .. } | Event::Signal { word: text, .. } | Event::Warning(text) => {
                text.len()
            }
            Event::VariableChanged { value: Variable::Text(text), .. } => text.len(),
            Event::Error(error) => error.error.cause.len(),
            _ => 0,
        };
        self.events.iter().map(|event| EVENT_BYTES + text(event)).sum()
    }
}
