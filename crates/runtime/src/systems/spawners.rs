//! Spawners.

use belfry_scene::{
    NodeId,
    components::{Aim, ComponentKind, Patrol, Projectile, Spawner},
};
use belfry_script::Original;
use glam::DVec2;
use imbl::OrdMap;

use super::{System, steps_in};
use crate::{
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Spawners {
    /// Less those that have failed, until they are edited.
    active: NodeSet,
    /// For how many more steps each one's action does nothing.
    cooling: OrdMap<NodeId, u32>,
    /// The copies of those that have a Most Alive.
    copies: OrdMap<NodeId, Vec<NodeId>>,
}

impl System for Spawners {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Spawner>());
        if !change.has::<Spawner>() {
            self.cooling.remove(&change.id);
            self.copies.remove(&change.id);
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.active) {
            let Some(it) = context.scene.get::<Spawner>(id) else { continue };
            let (interval, cooldown) = (steps_in(it.interval).max(1), steps_in(it.cooldown));
            let counts =
                it.running && it.interval > 0.0 && is_in_range(context.scene, id, it.range);
            let cooling =
                self.cooling.remove(&id).map(|steps| steps - 1).filter(|steps| *steps > 0);
            let is_pressed = cooling.is_none() && context.is_pressed_by(id, &it.action);
            self.cooling.extend(
                cooling
                    .or(Some(cooldown).filter(|it| is_pressed && *it > 0))
                    .map(|steps| (id, steps)),
            );

            let mut is_due = false;
            if counts && let Some(it) = context.scene.get_mut::<Spawner>(id) {
                is_due = it.counted.saturating_add(1) >= interval;
                it.counted = if is_due { 0 } else { it.counted + 1 };
            }
            if is_due || is_pressed {
                self.spawn(context, id);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Spawner>(id) else { return };
        let [spawn, start, stop] =
            [&it.spawn_word, &it.start_word, &it.stop_word].map(|word| context.hears(id, word));
        if (start || stop)
            && let Some(it) = context.scene.get_mut::<Spawner>(id)
        {
            (it.counted, it.running) = (0, !stop);
        }
        if spawn && self.active.has(id) {
            self.spawn(context, id);
        }
    }
}

impl Spawners {
    fn spawn(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Spawner>(id).cloned() else { return };
        let Some(prefab) = &it.prefab else { return };
        if let Some(copies) = self.copies.get_mut(&id) {
            copies.retain(|copy| context.scene.contains(*copy));
            if it.most_alive > 0 && copies.len() >= it.most_alive as usize {
                return;
            }
        }
        let (at, direction) = muzzle(context.scene, id, it.aim);
        match context.scene.spawn(Original::Scene(prefab.as_str()), at, &context.level.library) {
            Ok(copy) => {
                send_off(context.scene, id, copy, direction);
                if it.most_alive > 0 {
                    self.copies.entry(id).or_default().push(copy);
                }
                context.emit(id, &it.spawned_word);
            }
            Err(cause) => {
                // Told once, as a script's error is.
                self.active.set(id, false);
                context.report_fault(id, format!("the Spawner has stopped: {cause}"));
            }
        }
    }
}

fn is_in_range(scene: &LiveScene, id: NodeId, range: f64) -> bool {
    range == 0.0 || {
        let at = scene.world_position(id);
        scene.players().iter().any(|player| scene.middle_of(*player).distance(at) <= range)
    }
}

/// Where a copy appears, and the way that it is sent.
fn muzzle(scene: &LiveScene, id: NodeId, aim: Aim) -> (DVec2, Option<DVec2>) {
    let pose = scene.world_from_node(id);
    let (mut at, mut ahead) = (pose.translation, pose.matrix2.x_axis);
    if let Some((own, body)) = scene.body_above(id) {
        // A body's own place is its feet, and a shot from there would end on the floor.
        at = if own == id && aim != Aim::AsInPrefab { scene.middle_of(id) } else { at };
        // An Attack above it, or a script, may have mirrored it already.
        if body.facing.sign() < 0.0 && pose.matrix2.determinant() > 0.0 {
            (at.x, ahead.x) = (2.0 * body.position.x - at.x, -ahead.x);
        }
    }
    let direction = match aim {
        Aim::Ahead => Some(ahead),
        Aim::AtPlayer => {
            let is_other = |player| scene.tree().lineage(id).all(|above| above != player);
            Some(
                scene
                    .nearest_player(at, is_other)
                    .map_or(ahead, |player| scene.middle_of(player) - at),
            )
        }
        Aim::AsInPrefab => None,
    };
    (at, direction.and_then(DVec2::try_normalize))
}

fn send_off(scene: &mut LiveScene, spawner: NodeId, copy: NodeId, direction: Option<DVec2>) {
    let shooter = scene.body_above(spawner).map_or(spawner, |(body, _)| body);
    if let Some(projectile) = scene.get_mut::<Projectile>(copy) {
        (projectile.shooter, projectile.direction) =
            (Some(shooter), direction.unwrap_or(projectile.direction) + 0.0);
        scene.announce(copy, ComponentKind::Projectile);
    }
    if let Some((patrol, direction)) = scene.get_mut::<Patrol>(copy).zip(direction) {
        patrol.going_left = direction.x < 0.0;
    }
}
