//! What the player sees.

use std::collections::BTreeSet;

use belfry_scene::{
    NodeId,
    components::{Camera, Confiner, Sprite},
};
use glam::{BVec2, DVec2};

use crate::{World, game::Game};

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

impl World {
    pub fn camera_subject(&self) -> Option<CameraSubject> {
        let game = self.game();
        let (id, camera) = game.camera_in_use()?;
        let node = camera.follow.unwrap_or(id);
        let goal = self.position(node)? + camera.follow.map_or(DVec2::ZERO, |_| camera.offset);
        Some(CameraSubject { node, followed_on: game.confined(goal, camera.view_size).cmpeq(goal) })
    }

    /// The active Character Bodies and Moving Platforms, each with the node that it rides on.
    pub fn movers(&self) -> impl Iterator<Item = (NodeId, Option<NodeId>)> {
        let game = self.game();
        let ids = game.roster.bodies.iter().chain(game.platforms());
        ids.map(|id| (*id, game.space.carrier(id.0).map(NodeId)))
    }
}

impl Game {
    /// The first Camera, or with none a default one that follows the player's body.
    fn camera_in_use(&self) -> Option<(NodeId, Camera)> {
        let chosen = self.first_in_hierarchy(&self.roster.cameras);
        let own = chosen
            .and_then(|id| Some((id, self.document.scene.node(id)?.get::<Camera>()?.clone())));
        own.or_else(|| {
            let player = self.roster.first_player?;
            Some((player, Camera { follow: Some(player), ..Camera::default() }))
        })
    }

    /// Moves the view on by `seconds`.
    pub fn aim_camera(&mut self, seconds: f64) {
        if self.roster.cameras.is_empty() && self.roster.first_player.is_none() {
            self.roster.first_player =
                self.roster.players.iter().copied().min_by_key(|id| self.name_of(*id));
        }
        let Some((id, camera)) = self.camera_in_use() else { return };
        let scene = &self.document.scene;
        let (goal, lag) = match camera.follow {
            Some(followed) if scene.node(followed).is_some() => {
                (self.whereabouts(followed) + camera.offset, camera.smoothing)
            }
            // Stay where it was last seen.
            Some(_) if seconds.is_finite() => (self.camera.center, 0.0),
            _ => (self.pose(id).translation, 0.0),
        };
        let goal = self.confined(goal, camera.view_size);
        let left = if lag > 0.0 { libm::exp(-seconds / lag) } else { 0.0 };
        let center = goal + (self.camera.center - goal) * left;
        if center.is_finite() {
            self.camera = CameraView { center, size: camera.view_size };
        }
    }

    /// Inside the Confiner that holds `center`, or else the nearest.
    fn confined(&self, center: DVec2, size: DVec2) -> DVec2 {
        let scene = &self.document.scene;
        let inside = |id: &NodeId| {
            let half = scene.node(*id)?.get::<Confiner>()?.bounds / 2.0;
            let middle = self.pose(*id).translation;
            let within = |reach: DVec2| center.max(middle - reach).min(middle + reach);
            let held = within((half - size / 2.0).max(DVec2::ZERO));
            Some(((within(half).distance(center), held.distance(center)), held))
        };
        let choices = self.roster.confiners.iter().filter_map(inside);
        let best = choices.reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map_or(center, |(_, held)| held)
    }

    fn first_in_hierarchy(&self, nodes: &BTreeSet<NodeId>) -> Option<NodeId> {
        if nodes.len() < 2 {
            return nodes.first().copied();
        }
        let scene = &self.document.scene;
        nodes.iter().copied().min_by_key(|id| {
            let mut place: Vec<_> = scene.lineage(*id).map(|id| (scene.order(id), id)).collect();
            place.reverse();
            place
        })
    }

    /// For a scene with no Camera and no player: all its sprites and tiles, at no more than the usual zoom.
    pub fn opening_view(&self) -> CameraView {
        let usual = Camera::default().view_size;
        if !self.roster.cameras.is_empty() || !self.roster.players.is_empty() {
            return CameraView { center: DVec2::ZERO, size: usual };
        }
        let boxes = self.document.scene.nodes().flat_map(|(id, node)| {
            let sprite = node.get::<Sprite>().map(|it| [it.corner(), it.corner() + it.size]);
            let layers = self.document.tilemap_of(id).into_iter().flat_map(|(_, map)| {
                map.layers.iter().filter_map(|layer| {
                    let cells = layer.cells.bounds()?;
                    Some([cells.min, cells.max + 1].map(|cell| map.corner_of(layer, cell)))
                })
            });
            let corners = sprite.into_iter().chain(layers).flatten();
            corners.map(move |corner| self.pose(id).transform_point2(corner))
        });
        let corners = boxes.filter(|corner| corner.is_finite()).map(|corner| (corner, corner));
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let zoom_out = ((max - min) / usual).max_element().max(1.0);
        CameraView { center: min.midpoint(max), size: usual * zoom_out }
    }
}
