//! Bodies that walk to and fro.

use belfry_physics::{DrivenBy, Facing};
use belfry_scene::{
    Node, NodeId,
    components::{Chaser, Patrol},
};

use super::{System, steps_in};
use crate::{context::Context, live::NodeChange, node_set::NotedSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Patrols {
    /// Each with its walk, if it is only walking.
    active: NotedSet<Walk>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Walk {
    facing: Facing,
    turns_at_walls: bool,
    turns_at_ledges: bool,
}

impl System for Patrols {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Patrol>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for place in self.active.places() {
            if let Some(batch) = self.active.batch_from(place) {
                context.scene.physics().preload(batch.map(|id| id.0));
            }
            let (id, known) = self.active.get(place);
            if context.runs(id) && !known.is_some_and(|it| it.goes_on(context, id)) {
                walk(context, id);
                self.active.note(place, context.scene.tree().node(id).and_then(Walk::of));
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Patrol>(id).is_some_and(|it| context.hears(id, &it.turn_word)) {
            turn(context, id);
            self.active.set(id, true);
        }
    }
}

impl Walk {
    fn of(node: &Node) -> Option<Self> {
        let it =
            node.get::<Patrol>().filter(|it| it.resting == 0 && node.get::<Chaser>().is_none())?;
        let facing = if it.going_left { Facing::Left } else { Facing::Right };
        Some(Self {
            facing,
            turns_at_walls: it.turns_at_walls,
            turns_at_ledges: it.turns_at_ledges,
        })
    }

    /// Takes a step on, unless there is anything in the way or unusual.
    fn goes_on(self, context: &mut Context<'_>, id: NodeId) -> bool {
        let way = self.facing.sign();
        let is_clear = context.scene.body(id).is_some_and(|body| {
            !(body.is_launched || (self.turns_at_walls && body.met_wall))
                && is_free(context, id)
                && (!(self.turns_at_ledges && body.grounded)
                    || context.scene.steering().has_floor_ahead(id.0, way))
        });
        if is_clear {
            context.scene.steering().walk(id.0, way);
        }
        is_clear
    }
}

/// Whether a component may steer it.
pub(super) fn is_free(context: &Context<'_>, id: NodeId) -> bool {
    context.scene.physics().body_settings(id.0).is_some_and(|it| it.driven_by == DrivenBy::Script)
}

fn walk(context: &mut Context<'_>, id: NodeId) {
    let Some((node, body)) = context.scene.tree().node(id).zip(context.scene.body(id)) else {
        return;
    };
    let is_busy = body.is_launched || node.get::<Chaser>().is_some_and(|it| it.chasing);
    let Some(it) = node.get::<Patrol>().filter(|_| !is_busy && is_free(context, id)) else {
        return;
    };
    let facing = if it.going_left { Facing::Left } else { Facing::Right };
    let (mut way, mut resting, minds_ledges) = (facing.sign(), it.resting, it.turns_at_ledges);
    // A wall that it met going the other way is behind it now.
    let is_stopped = it.turns_at_walls && body.met_wall && body.facing == facing;
    let mut is_at_ledge =
        |way| minds_ledges && body.grounded && !context.scene.steering().has_floor_ahead(id.0, way);

    if resting == 0 && (is_stopped || is_at_ledge(way)) {
        // With no way on in either direction, turning on every step would only make it flicker.
        if is_at_ledge(-way) {
            way = 0.0;
        } else {
            (way, resting) = (-way, turn(context, id));
        }
    }
    if resting > 0 {
        context.scene.get_mut::<Patrol>(id).into_iter().for_each(|it| it.resting -= 1);
        way = 0.0;
    }
    context.scene.steering().walk(id.0, way);
}

/// Returns how many steps it rests for.
fn turn(context: &mut Context<'_>, id: NodeId) -> u32 {
    let Some(it) = context.scene.get_mut::<Patrol>(id) else { return 0 };
    (it.going_left, it.resting) = (!it.going_left, steps_in(it.wait));
    let (word, resting) = (it.turned_word.clone(), it.resting);
    context.emit(id, &word);
    resting
}
