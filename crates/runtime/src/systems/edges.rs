//! A level's edges: walking into its neighbours, and falling out of it.

use std::sync::Arc;

use belfry_scene::{
    AssetPath, NodeId,
    components::{CharacterBody, Edges},
};
use glam::DVec2;

use super::{Blow, System, strike};
use crate::{
    context::Context,
    hash::{Bits, Unhashed},
    live::NodeChange,
    node_set::NodeSet,
    progress::Entrance,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct LevelEdges {
    /// Less those that have failed, until they are edited.
    active: NodeSet,
    neighbours: Unhashed<Arc<[Neighbour]>>,
}

/// Another level of the world, measured from this one's origin.
#[derive(Debug)]
struct Neighbour {
    scene: AssetPath,
    origin: DVec2,
    corners: [DVec2; 2],
}

impl System for LevelEdges {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Edges>());
        if self.active.first() == Some(&change.id) {
            let world = context.scene.get::<Edges>(change.id).and_then(|it| it.world.clone());
            let found = world.map(|world| neighbours(context, &world)).transpose();
            let found = found.map_err(|cause| context.report_fault(change.id, cause));
            *self.neighbours = found.ok().flatten().unwrap_or_default().into();
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let Some(&id) = self.active.first().filter(|id| context.runs(**id)) else { return };
        let Some(own) = context.scene.tree().confined_box(id) else { return };
        let scene = &*context.scene;
        if scene.players().iter().all(|player| holds(own, scene.middle_of(*player))) {
            return;
        }
        let fall_limit = scene.get::<Edges>(id).map_or(0.0, |it| it.fall_limit);
        for player in scene.players_by_name() {
            let middle = context.scene.middle_of(player);
            if holds(own, middle) {
                continue;
            }
            if let Some(next) = self.neighbours.iter().find(|it| holds(it.corners, middle)) {
                if let Err(cause) = enter(context, next, player) {
                    self.active.set(id, false);
                    context.report_fault(id, format!("{} can't be entered: {cause}", next.scene));
                }
                return;
            } else if fall_limit > 0.0 && middle.y > own[1].y + fall_limit {
                strike(context, Blow { target: player, points: 1, by: None, sends_back: true });
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn holds([min, max]: [DVec2; 2], point: DVec2) -> bool {
    point.cmpge(min).all() && point.cmplt(max).all()
}

/// There are none for a scene that stands alone, or that its world doesn't place.
fn neighbours(context: &Context<'_>, world: &AssetPath) -> Result<Vec<Neighbour>, String> {
    let (library, here) = (&context.level.library, &context.scene.document().path);
    if !library.has_project() {
        return Ok(Vec::new());
    }
    let load = |path: &AssetPath| {
        library
            .scene(path.as_str())
            .map(|it| &it.scene)
            .map_err(|cause| format!("its World can't be used: {cause}"))
    };
    let world = load(world)?;
    let Some((.., own)) = world.levels().find(|(_, path, _)| *path == here) else {
        return Ok(Vec::new());
    };
    let mut found = Vec::new();
    for (_, path, place) in world.levels().filter(|(_, path, _)| *path != here) {
        let origin = place - own;
        let corners = load(path)?.level_box().map(|corners| corners.map(|it| it + origin));
        found.extend(corners.map(|corners| Neighbour { scene: path.clone(), origin, corners }));
    }
    Ok(found)
}

fn enter(context: &mut Context<'_>, next: &Neighbour, player: NodeId) -> Result<(), String> {
    let there = context.level.library.scene(next.scene.as_str()).map_err(|it| it.to_string())?;
    if !there.scene.all::<CharacterBody>().any(|(_, body)| body.is_player()) {
        return Err("it has no player".into());
    }
    let Some(body) = context.scene.body(player) else { return Ok(()) };
    let entrance = Entrance {
        position: Bits(body.position - next.origin),
        velocity: Bits(body.velocity),
        drift: Bits(body.drift),
    };
    context.change_scene(next.scene.as_str(), String::new(), None).map_err(|it| it.to_string())?;
    context.enter_by(entrance);
    Ok(())
}
