//! Bodies that fly until they hit something.

use belfry_scene::{NodeId, components::Projectile};
use glam::DVec2;
use imbl::OrdMap;

use super::{System, patrols::is_free, steps_in};
use crate::{
    Event,
    context::Context,
    hash::Bits,
    live::{LiveScene, NodeChange},
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Projectiles {
    /// The active ones, in order of id.
    flights: Vec<Flight>,
    /// The Velocity that each was last sent off with, to tell when its fields change.
    launches: OrdMap<NodeId, Bits<DVec2>>,
}

/// With copies of the fields that every step reads.
#[derive(Clone, Copy, Debug, Hash)]
struct Flight {
    id: NodeId,
    flown: u32,
    /// 0 is no limit.
    lifetime: u32,
    ends_at_walls: bool,
}

impl System for Projectiles {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let (id, place) = (change.id, self.flights.binary_search_by_key(&change.id, |it| it.id));
        let flies = change.has_active::<Projectile>() && is_free(context, id);
        let Some(it) = flies.then(|| context.scene.get::<Projectile>(id)).flatten() else {
            if let Ok(place) = place {
                self.flights.remove(place);
                self.launches.remove(&id);
            }
            return;
        };
        let lifetime = if it.lifetime > 0.0 { steps_in(it.lifetime).max(1) } else { 0 };
        let flight = Flight { id, flown: 0, lifetime, ends_at_walls: it.ends_at_walls };
        match place {
            Ok(place) => {
                self.flights[place] = Flight { flown: self.flights[place].flown, ..flight }
            }
            Err(place) => self.flights.insert(place, flight),
        }

        let (direction, turns_node) = (it.direction.normalize_or_zero(), it.turns_node);
        let velocity = direction * it.speed + 0.0;
        if self.launches.insert(id, Bits(velocity)) != Some(Bits(velocity)) {
            context.scene.steering().set_velocity(id.0, velocity);
            if turns_node && direction != DVec2::ZERO {
                // Going left it is mirrored, and not upside down.
                let side = if direction.x < 0.0 { -1.0 } else { 1.0 };
                let rotation = libm::atan2(direction.y * side, direction.x * side) + 0.0;
                context.scene.edit_node(id, |node| {
                    (node.rotation, node.scale.x) = (rotation, node.scale.x.abs() * side)
                });
            }
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.flights.is_empty() {
            return;
        }
        let scene = &*context.scene;
        let spent = |event: &Event| match *event {
            Event::Hit { by, .. } => scene
                .body_above(by)
                .map(|(id, _)| id)
                .filter(|id| scene.get::<Projectile>(*id).is_some_and(|it| !it.pierces)),
            _ => None,
        };
        let mut ended: Vec<_> = context.events().iter().filter_map(spent).collect();
        for flight in self.flights.iter_mut().filter(|it| context.runs(it.id)) {
            flight.flown = flight.flown.saturating_add(1);
            let has_met_wall = || {
                scene.body(flight.id).is_some_and(|it| it.met_wall || it.on_ceiling || it.grounded)
            };
            if (flight.lifetime > 0 && flight.flown >= flight.lifetime)
                || (flight.ends_at_walls && has_met_wall())
            {
                ended.push(flight.id);
            }
        }
        ended.sort_unstable();
        ended.dedup();
        for id in ended {
            let word = context.scene.get::<Projectile>(id).map(|it| it.word.clone());
            context.emit(id, &word.unwrap_or_default());
            context.retire(id);
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

/// For a Projectile or a part of one, who shot it; itself, if nobody did.
pub(super) fn shooter_of(scene: &LiveScene, id: NodeId) -> Option<NodeId> {
    scene
        .tree()
        .upward(id)
        .find_map(|(id, node)| Some(node.get::<Projectile>()?.shooter.unwrap_or(id)))
}
