//! What the player sees.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{
    NodeId,
    components::{Camera, CharacterBody, Confiner, Sprite},
};
use glam::{BVec2, DVec2};

use super::System;
use crate::{
    Phase,
    context::Context,
    hash::{Bits, Unhashed},
    live::{LiveScene, NodeChange},
    node_set::NodeSet,
};

/// An upright box of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraView {
    pub center: DVec2,
    pub size: DVec2,
}

/// The node that the view goes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CameraSubject {
    pub node: NodeId,
    /// The axes on which no Confiner holds the view back.
    pub followed_on: BVec2,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Cameras {
    center: Bits<DVec2>,
    size: Bits<DVec2>,
    cameras: NodeSet,
    confiners: NodeSet,
    players: NodeSet,
    /// The first of those by name, if it has been looked for since one of them changed.
    first_player: Unhashed<Option<NodeId>>,
}

impl System for Cameras {
    const PHASE: Phase = Phase::Other;

    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let id = change.id;
        self.cameras.set(id, change.has_active::<Camera>());
        self.confiners.set(id, change.has_active::<Confiner>());
        let is_player = change.has_active::<CharacterBody>() && context.scene.is_player(id);
        if is_player || self.players.has(id) {
            self.players.set(id, is_player);
            *self.first_player = None;
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        let has_subject = !self.cameras.is_empty() || !self.players.is_empty();
        let usual = CameraView { center: DVec2::ZERO, size: Camera::default().view_size };
        self.set_view(if has_subject {
            usual
        } else {
            view_of_everything(context.scene, usual.size)
        });
        self.aim(context.scene, f64::INFINITY);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        self.aim(context.scene, STEP_SECONDS);
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

impl Cameras {
    pub fn view(&self) -> CameraView {
        CameraView { center: self.center.0, size: self.size.0 }
    }

    pub fn subject(&self, scene: &LiveScene) -> Option<CameraSubject> {
        let (id, camera) = self.camera_in_use(scene)?;
        let node = Some(camera.follow.unwrap_or(id)).filter(|node| scene.contains(*node))?;
        let goal =
            scene.world_position(node) + camera.follow.map_or(DVec2::ZERO, |_| camera.offset);
        let followed_on = self.confined(scene, goal, camera.view_size).cmpeq(goal);
        Some(CameraSubject { node, followed_on })
    }

    /// Moves the view on by `seconds`.
    pub fn aim(&mut self, scene: &LiveScene, seconds: f64) {
        if self.cameras.is_empty() && self.first_player.is_none() {
            *self.first_player = self.players.iter().copied().min_by_key(|id| scene.name_of(*id));
        }
        let Some((id, camera)) = self.camera_in_use(scene) else { return };
        let (goal, lag) = match camera.follow {
            Some(followed) if scene.body(followed).is_some() || scene.contains(followed) => {
                (scene.world_position(followed) + camera.offset, camera.smoothing)
            }
            // Stay where it was last seen.
            Some(_) if seconds.is_finite() => (self.center.0, 0.0),
            _ => (scene.world_from_node(id).translation, 0.0),
        };
        let goal = self.confined(scene, goal, camera.view_size);
        let left = if lag > 0.0 { libm::exp(-seconds / lag) } else { 0.0 };
        let center = goal + (self.center.0 - goal) * left;
        if center.is_finite() {
            self.set_view(CameraView { center, size: camera.view_size });
        }
    }

    fn set_view(&mut self, view: CameraView) {
        (self.center, self.size) = (Bits(view.center), Bits(view.size));
    }

    /// The first Camera, or with none a default one that follows the player's body.
    fn camera_in_use(&self, scene: &LiveScene) -> Option<(NodeId, Camera)> {
        let chosen = first_in_hierarchy(scene, &self.cameras);
        chosen.and_then(|id| Some((id, scene.get::<Camera>(id)?.clone()))).or_else(|| {
            let player = (*self.first_player)?;
            Some((player, Camera { follow: Some(player), ..Camera::default() }))
        })
    }

    /// Inside the Confiner that holds `center`, or else the nearest.
    fn confined(&self, scene: &LiveScene, center: DVec2, size: DVec2) -> DVec2 {
        let inside = |id: &NodeId| {
            let half = scene.get::<Confiner>(*id)?.bounds / 2.0;
            let middle = scene.world_from_node(*id).translation;
            let within = |reach: DVec2| center.max(middle - reach).min(middle + reach);
            let held = within((half - size / 2.0).max(DVec2::ZERO));
            Some(((within(half).distance(center), held.distance(center)), held))
        };
        let choices = self.confiners.iter().filter_map(inside);
        let best = choices.reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map_or(center, |(_, held)| held)
    }
}

fn first_in_hierarchy(scene: &LiveScene, nodes: &[NodeId]) -> Option<NodeId> {
    if nodes.len() < 2 {
        return nodes.first().copied();
    }
    let tree = scene.tree();
    nodes.iter().copied().min_by_key(|id| {
        let mut place: Vec<_> = tree.lineage(*id).map(|id| (tree.order(id), id)).collect();
        place.reverse();
        place
    })
}

/// For a scene with no Camera and no player: all its sprites and tiles, in a view no smaller than `usual`.
fn view_of_everything(scene: &LiveScene, usual: DVec2) -> CameraView {
    let boxes = scene.tree().nodes().flat_map(|(id, node)| {
        let sprite = node.get::<Sprite>().map(|it| [it.corner(), it.corner() + it.size]);
        let layers = scene.document().tilemap_of(id).into_iter().flat_map(|(_, map)| {
            map.layers.iter().filter_map(|layer| {
                let cells = layer.cells.bounds()?;
                Some([cells.min, cells.max + 1].map(|cell| map.corner_of(layer, cell)))
            })
        });
        let corners = sprite.into_iter().chain(layers).flatten();
        corners.map(move |corner| scene.world_from_node(id).transform_point2(corner))
    });
    let corners = boxes.filter(|corner| corner.is_finite()).map(|corner| (corner, corner));
    let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let zoom_out = ((max - min) / usual).max_element().max(1.0);
    CameraView { center: min.midpoint(max), size: usual * zoom_out }
}
