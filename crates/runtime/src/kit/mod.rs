//! The components that act with no script.
//!
//! What they count and remember is in their own fields wherever it can be, so that it is hashed,
//! copied, edited and shown as any field is.

mod animation;
mod goals;
mod logic;
mod platforms;
mod sounds;

use std::sync::Arc;

use belfry_scene::{
    Node, NodeId, Scene,
    components::{
        BodySounds, Checkpoint, Exit, Hazard, IsComponent, MovingPlatform, Rope, Sound,
        StateMachine, Timer, Trigger,
    },
};
use belfry_script::Host;
use glam::DVec2;
use imbl::OrdMap;
pub use sounds::SoundLoop;

use crate::{STEPS_PER_SECOND, game::Game};

#[derive(Clone, Debug, Default)]
pub(crate) struct Kit {
    lists: Arc<Lists>,
    /// Where each body first was.
    starts: OrdMap<NodeId, DVec2>,
    /// The last Checkpoint of each body that has one.
    pub checkpoints: OrdMap<NodeId, NodeId>,
    pub loops: OrdMap<NodeId, SoundLoop>,
    pub won: bool,
    /// Each belt's speed and each Animation's clip as last seen, to tell when they change.
    belt_speeds: OrdMap<NodeId, f64>,
    clips: OrdMap<NodeId, String>,
    /// Since when each inactive Animation has been paused, in seconds.
    clips_paused: OrdMap<NodeId, f64>,
}

/// Who has what, by id, so that a step never walks the scene.
#[derive(Clone, Debug, Default)]
struct Lists([Vec<NodeId>; List::PlayingSounds as usize + 1]);

#[derive(Clone, Copy)]
enum List {
    Platforms,
    Ropes,
    Triggers,
    Timers,
    Hazards,
    Checkpoints,
    Exits,
    StateMachines,
    BodySounds,
    PlayingSounds,
}

impl std::ops::Index<List> for Lists {
    type Output = [NodeId];

    fn index(&self, list: List) -> &[NodeId] {
        &self.0[list as usize]
    }
}

impl Game {
    /// Takes note of a node whose components, or whose being active, may have changed.
    pub fn enlist(&mut self, id: NodeId, is_active: bool) {
        let node = self.document.scene.node(id);
        let active = node.filter(|_| is_active);
        for (list, belongs) in [
            (List::Platforms, has::<MovingPlatform>(active)),
            (List::Ropes, has::<Rope>(active)),
            // An Area that is made inactive empties, and its Trigger must say so.
            (List::Triggers, has::<Trigger>(node)),
            (List::Timers, has::<Timer>(active)),
            (List::Hazards, has::<Hazard>(active)),
            (List::Checkpoints, has::<Checkpoint>(active)),
            (List::Exits, has::<Exit>(active)),
            (List::StateMachines, has::<StateMachine>(active)),
            (List::BodySounds, has::<BodySounds>(node)),
            (List::PlayingSounds, active.and_then(Node::get::<Sound>).is_some_and(|it| it.playing)),
        ] {
            let found = self.kit.lists[list].binary_search(&id);
            if found.is_ok() != belongs {
                let ids = &mut Arc::make_mut(&mut self.kit.lists).0[list as usize];
                match found {
                    Ok(place) => _ = ids.remove(place),
                    Err(place) => ids.insert(place, id),
                }
            }
        }
        self.note_start(id);
        self.note_belt(id);
        self.note_clip(id, is_active);
    }

    /// What follows the bodies' moves, before any script hears of them.
    pub fn run_kit_before_scripts(&mut self) {
        let lists = self.kit.lists.clone();
        let crossings = self.crossings(&lists);
        self.work_triggers(&lists[List::Triggers], &crossings);
        self.reach_checkpoints(&lists[List::Checkpoints], &crossings);
        self.take_exits(&lists[List::Exits], &crossings);
        self.hurt_bodies(&lists[List::Hazards], &crossings);
    }

    /// Words act here, so they take as long as they do through a script.
    pub fn run_kit_after_scripts(&mut self) {
        self.tick_timers(&self.kit.lists.clone()[List::Timers]);
        let mut listeners: Vec<NodeId> = self.inbox.iter().map(|(to, _)| *to).collect();
        listeners.dedup();
        listeners.iter().for_each(|id| self.switch_hears(*id));
        for id in listeners {
            if self.is_active(id) {
                self.platform_hears(id);
                self.timer_hears(id);
                self.trigger_hears(id);
                self.exit_hears(id);
                self.animation_hears(id);
                self.sound_hears(id);
            }
        }
        let lists = self.kit.lists.clone();
        self.pick_clips(&lists[List::StateMachines]);
        self.play_sounds(&lists[List::PlayingSounds]);
    }

    /// Hangs a view's ropes as they swing now.
    pub fn write_ropes(&self, scene: &mut Scene) {
        for &id in &self.kit.lists[List::Ropes] {
            let [anchor, end] = self.space.rope_points(id.0)[..] else { continue };
            let direction = (end - anchor).normalize_or(DVec2::Y);
            if self.part::<Rope>(id).is_some_and(|rope| rope.direction != direction)
                && let Some(rope) = scene.node_mut(id).and_then(Node::get_mut::<Rope>)
            {
                rope.direction = direction;
            }
        }
    }

    pub fn platforms(&self) -> &[NodeId] {
        &self.kit.lists[List::Platforms]
    }

    pub fn seconds(&self) -> f64 {
        self.steps as f64 * belfry_physics::STEP_SECONDS
    }

    fn part<T: IsComponent>(&self, id: NodeId) -> Option<&T> {
        self.document.scene.node(id)?.get()
    }

    /// Only for fields that the physics doesn't read.
    fn part_mut<T: IsComponent>(&mut self, id: NodeId) -> Option<&mut T> {
        self.document.scene.node_mut(id)?.get_mut()
    }

    fn hears(&self, id: NodeId, word: &str) -> bool {
        !word.is_empty() && self.heard(id, word)
    }

    /// Emits along the node's Signal rows, and to the node itself.
    fn say(&mut self, id: NodeId, word: &str) {
        if !word.is_empty() && self.emit(id, word).is_ok() {
            self.post(id, word);
        }
    }
}

fn has<T: IsComponent>(node: Option<&Node>) -> bool {
    node.is_some_and(|node| node.get::<T>().is_some())
}

fn steps_in(seconds: f64) -> u32 {
    (seconds * f64::from(STEPS_PER_SECOND)).round() as u32
}
