//! Bodies that go after a player whom they can see.

use belfry_physics::{BodyState, Ray, STEP_SECONDS};
use belfry_scene::{
    NodeId,
    components::{Chaser, ComponentKind},
};
use glam::DVec2;
use imbl::OrdMap;

use super::{System, patrols::is_free, steps_in};
use crate::{
    context::Context,
    hash::Bits,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

/// It sees past this many other bodies.
const MOST_BYSTANDERS: usize = 8;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Chasers {
    active: NodeSet,
    /// Where each last saw him, and how many steps ago.
    sightings: OrdMap<NodeId, (Bits<DVec2>, u32)>,
}

impl System for Chasers {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Chaser>());
        if !change.has_active::<Chaser>() {
            self.sightings.remove(&change.id);
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        context.running(&self.active).into_iter().for_each(|id| self.chase(context, id));
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

impl Chasers {
    fn chase(&mut self, context: &mut Context<'_>, id: NodeId) {
        let scene = &*context.scene;
        let Some((it, body)) =
            scene.get::<Chaser>(id).zip(scene.body(id)).filter(|_| is_free(context, id))
        else {
            return;
        };
        let seen = scene.nearest_player(scene.middle_of(id), |player| {
            player != id && can_see(scene, (id, body), it, player)
        });
        let remembered = || {
            self.sightings
                .get(&id)
                .map(|(at, steps)| (*at, steps + 1))
                .filter(|(_, steps)| *steps <= steps_in(it.memory))
        };
        let sighting = seen.map(|player| (Bits(scene.middle_of(player)), 0)).or_else(remembered);
        if sighting.is_none() && !it.chasing {
            return;
        }

        let (it, eye) = (it.clone(), scene.middle_of(id));
        match sighting {
            Some(sighting) => _ = self.sightings.insert(id, sighting),
            None => _ = self.sightings.remove(&id),
        }
        if sighting.is_some() != it.chasing {
            context
                .scene
                .get_mut::<Chaser>(id)
                .into_iter()
                .for_each(|it| it.chasing = sighting.is_some());
            context.scene.announce(id, ComponentKind::Chaser);
            context.emit(id, if it.chasing { &it.lost_word } else { &it.spotted_word });
        }
        if !body.is_launched || sighting.is_none() {
            steer(
                context.scene,
                (id, body),
                &it,
                sighting.map_or(DVec2::ZERO, |(at, _)| at.0 - eye),
            );
        }
    }
}

fn can_see(
    scene: &LiveScene,
    (id, body): (NodeId, BodyState),
    it: &Chaser,
    player: NodeId,
) -> bool {
    let (mut from, to) = (scene.middle_of(id), scene.middle_of(player));
    let is_behind = (to.x - from.x) * body.facing.sign() < 0.0;
    if (to - from).abs().cmpgt(it.sight).any() || (is_behind && !it.sees_behind && !it.chasing) {
        return false;
    }
    let mask = scene.physics().body_settings(id.0).map_or(0, |it| it.mask);
    let mut ignore = id.0;
    for _ in 0..=MOST_BYSTANDERS {
        match scene.physics().cast_ray(Ray { from, to, mask, ignore: Some(ignore) }) {
            Some(hit) if hit.owner == player.0 => return true,
            Some(hit) if scene.body(NodeId(hit.owner)).is_some() => {
                (from, ignore) = (hit.point, hit.owner)
            }
            hit => return hit.is_none(),
        }
    }
    false
}

/// `offset` is the way to where it is going.
fn steer(scene: &mut LiveScene, (id, body): (NodeId, BodyState), it: &Chaser, offset: DVec2) {
    let (space, stride) = (scene.steering(), it.speed * STEP_SECONDS);
    let way = if offset.x.abs() > stride { offset.x.signum() } else { 0.0 };
    if space.body_settings(id.0).is_some_and(|it| it.gravity == 0.0) {
        return space.set_velocity(id.0, offset.clamp_length_max(stride) / STEP_SECONDS);
    }
    let is_at_ledge =
        way != 0.0 && it.stops_at_ledges && body.grounded && !space.has_floor_ahead(id.0, way);
    space.walk(id.0, if is_at_ledge { 0.0 } else { way });
    if it.jumps_at_walls && way != 0.0 && body.met_wall && body.grounded {
        space.press_jump(id.0);
    }
}
