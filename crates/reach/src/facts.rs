//! How a run has changed its scene: what is switched, taken, broken and shoved.
//!
//! The facts are read from the scene itself, so they cover whatever scripts do too.

use belfry_reflect::Value;
use belfry_runtime::Activity;
use belfry_scene::{
    Document, Node, NodeId, Variable,
    components::{
        Breakable, Collider, Effector, Health, Lock, Menu, MovingPlatform, Soundness, Timer,
        Trigger,
    },
};
use glam::DVec2;
use smallvec::SmallVec;

use crate::{
    digest,
    goal::Rules,
    run::Run,
    stage::{has_listeners, has_script},
};

const MOST_CARRIED: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Facts {
    /// Those that aren't as they were when the scene started.
    pub switches: SmallVec<[Switch; 4]>,
    /// The crates and other players that have left their places.
    pub shoved: SmallVec<[Mover; 4]>,
    /// Those near the player.
    pub platforms: SmallVec<[Mover; 2]>,
}

/// Anything that is in one of a few states.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switch {
    /// A digest of which it is.
    pub thing: u64,
    pub state: u64,
    pub kind: SwitchKind,
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SwitchKind {
    Variable,
    /// A lever, a key, a countdown, or tiles that a script has changed. It may open a way anywhere.
    Control,
    /// A script's field. Many only count steps.
    Field,
    /// A door or a block, which matters only round this place.
    Local(DVec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mover {
    pub id: NodeId,
    pub at: DVec2,
    /// Where a crate started.
    pub home: DVec2,
    /// A crate that isn't at rest or being pushed, or a platform on its way back.
    pub is_under_way: bool,
    /// A crate that is being shoved against something.
    pub is_blocked: bool,
}

impl Facts {
    pub fn of(run: &Run, rules: &Rules) -> Self {
        let (stage, now) = (&run.stage, run.world.document());
        let mut facts = Self::default();
        for name in &rules.variables.0 {
            let is_tested_here = stage.variables.0.contains(name);
            let state = match now.variable(name) {
                // A later scene may need a key or two from this one, but a count of coins would bury those.
                _ if !is_tested_here && !rules.goal.spans_scenes() => continue,
                Some(value) if !is_tested_here => digest(value.amount().min(MOST_CARRIED) as i64),
                Some(Variable::Float(number)) => digest(number.round() as i64),
                other => digest(other),
            };
            facts.switches.push(Switch {
                thing: digest(name),
                state,
                kind: SwitchKind::Variable,
                node: None,
            });
        }
        for id in now.scene.changed_since(&stage.document.scene) {
            if let Some(first_state) = stage.first_states.get(&id) {
                facts.note_node(id, *first_state, now.scene.node(id), &stage.document);
            }
        }
        facts.note_tiles(&stage.document, now);

        let (player, body) = (run.player(), run.body());
        let is_pushing = body.is_some_and(|it| it.activity == Activity::Push);
        for &(id, home) in stage.loose.iter().filter(|(id, _)| Some(*id) != player) {
            if let Some(it) = run.world.body(id).filter(|it| !it.position.abs_diff_eq(home, 0.5)) {
                let is_at_rest = it.moved.abs().max_element() < 0.25;
                let is_under_way = !(is_at_rest || (is_pushing && it.grounded));
                facts.shoved.push(Mover {
                    id,
                    at: it.position,
                    home,
                    is_under_way,
                    is_blocked: it.met_wall,
                });
            }
        }
        let is_near = |it: &Mover| {
            body.is_some_and(|body| (body.position - it.at).abs().max_element() < stage.near())
        };
        facts.platforms.extend(
            stage.platforms.iter().filter_map(|id| Mover::platform(run, *id)).filter(is_near),
        );
        facts
    }

    pub fn is_much_like(&self, other: &Self) -> bool {
        let is_in_place = |it: &Mover| {
            other.shoved(it.id).is_some_and(|theirs| theirs.at.abs_diff_eq(it.at, 0.5))
        };
        self.switches == other.switches
            && self.shoved.len() == other.shoved.len()
            && self.shoved.iter().all(is_in_place)
    }

    pub fn switch(&self, thing: u64) -> Option<u64> {
        self.switches.iter().find(|it| it.thing == thing).map(|it| it.state)
    }

    pub fn shoved(&self, id: NodeId) -> Option<&Mover> {
        self.shoved.iter().find(|it| it.id == id)
    }

    pub fn platform(&self, id: NodeId) -> Option<&Mover> {
        self.platforms.iter().find(|it| it.id == id)
    }

    fn note_node(&mut self, id: NodeId, first_state: u64, now: Option<&Node>, start: &Document) {
        let state = now.map_or(0, state_of);
        if let Some(first) = start.scene.node(id).filter(|_| state != first_state) {
            let is_control =
                has_listeners(first) || has_script(first) || first.get::<Menu>().is_some();
            let kind = if is_control {
                SwitchKind::Control
            } else {
                SwitchKind::Local(start.scene.world_position(id))
            };
            self.switches.push(Switch { thing: id.0, state, kind, node: Some(id) });
        }
        let scripts =
            now.into_iter().flat_map(|it| &it.components).filter(|it| it.script().is_some());
        for (name, value) in scripts.flat_map(|it| &it.extra_fields) {
            let state = match value {
                Value::Bool(false) | Value::Int(0) => continue,
                Value::Bool(true) => 1,
                Value::Int(number) => number.cast_unsigned(),
                Value::Text(text) => digest(text),
                Value::List(items) => items.len() as u64,
                _ => continue,
            };
            self.switches.push(Switch {
                thing: digest((id, name)),
                state,
                kind: SwitchKind::Field,
                node: Some(id),
            });
        }
    }

    fn note_tiles(&mut self, start: &Document, now: &Document) {
        if now.tilemaps.ptr_eq(&start.tilemaps) {
            return;
        }
        for (path, first) in &start.tilemaps {
            let layers = now.tilemaps.get(path).into_iter().flat_map(|map| &map.layers);
            for (index, (layer, first)) in layers.zip(&first.layers).enumerate() {
                for place in layer.cells.changed_chunks(&first.cells) {
                    let state = digest(layer.cells.chunk(place).map(|chunk| chunk.cells()));
                    let thing = digest((path.as_str(), index, place));
                    self.switches.push(Switch {
                        thing,
                        state,
                        kind: SwitchKind::Control,
                        node: None,
                    });
                }
            }
        }
    }
}

impl Mover {
    pub fn platform(run: &Run, id: NodeId) -> Option<Self> {
        let (at, node) = (run.world.position(id)?, run.world.document().scene.node(id)?);
        let walks_left = || run.world.body(id).is_some_and(|it| it.moved.x < 0.0);
        let is_under_way = node.get::<MovingPlatform>().map_or_else(walks_left, |it| it.backward);
        Some(Self { id, at, home: at, is_under_way, is_blocked: false })
    }
}

/// A digest of the fields that can open or close a way.
pub(crate) fn state_of(node: &Node) -> u64 {
    let is_heard = has_listeners(node);
    let effector = node.get::<Effector>().map(|it| {
        let forces = [it.acceleration.x, it.acceleration.y, it.strength, it.surface_speed];
        (it.enabled, forces.map(|force| force > 0.0))
    });
    let countdown = node.get::<Timer>().filter(|it| !it.repeats);
    digest((
        node.active,
        effector,
        node.get::<Collider>().map(|it| it.solid),
        node.get::<MovingPlatform>().map(|it| it.running),
        node.get::<Lock>().map(|it| it.open),
        node.get::<Breakable>().map(|it| it.state == Soundness::Broken),
        node.get::<Trigger>().filter(|_| is_heard).map(|it| it.on),
        node.get::<Health>().filter(|_| is_heard).map(|it| it.points),
        node.get::<Menu>().map(|it| (node.visible, it.focus)),
        countdown.map(|it| (it.running, it.counted / belfry_runtime::STEPS_PER_SECOND)),
    ))
}
