//! What the player sees.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{
    NodeId, ScreenBox,
    components::{Camera, CharacterBody, Confiner, Easing, Sprite},
};
use glam::{BVec2, DVec2};

use super::System;
use crate::{
    Event, Phase,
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
    /// The middle of the Dead Zone.
    focus: Bits<DVec2>,
    /// Which way the Look Ahead leads: −1, 0 or 1.
    lead: i8,
    room: Option<NodeId>,
    /// Where a slide to that room began, and how many seconds ago.
    slide: Option<(Bits<DVec2>, Bits<f64>)>,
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
        self.aim(context, f64::INFINITY);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        context.common.screens[1] = context.common.screens[0];
        // Behind a fade, the view cuts to a player who was sent back.
        let fades = context
            .common
            .camera
            .and_then(|id| context.scene.get::<Camera>(id))
            .is_some_and(|it| it.fade_time > 0.0);
        let is_back =
            |event: &Event| matches!(event, Event::Hurt { body } if context.scene.is_player(*body));
        let cuts = fades && context.events().iter().any(is_back);
        self.aim(context, if cuts { f64::INFINITY } else { STEP_SECONDS });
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
        let is_loose = camera.dead_zone.cmpgt(DVec2::ZERO) | BVec2::splat(self.slide.is_some());
        let followed_on = self.confined(scene, [goal; 2], self.size.0).1.cmpeq(goal) & !is_loose;
        Some(CameraSubject { node, followed_on })
    }

    /// Moves the view on by `seconds`.
    pub fn aim(&mut self, context: &mut Context<'_>, seconds: f64) {
        let used = self.follow(context.scene, seconds);
        let zoom = used.map_or(1.0, |(_, zoom)| zoom);
        *context.common.camera = used.map(|(id, _)| id);
        context.common.screens[0] =
            ScreenBox { center: self.center.0, size: self.size.0 * zoom, zoom };
    }

    /// Gives the Camera's node and its Zoom.
    fn follow(&mut self, scene: &LiveScene, seconds: f64) -> Option<(NodeId, f64)> {
        if self.cameras.is_empty() && self.first_player.is_none() {
            *self.first_player = self.players.iter().copied().min_by_key(|id| scene.name_of(*id));
        }
        let (id, camera) = self.camera_in_use(scene)?;
        let (goal, lag) = match camera.follow {
            Some(followed) if scene.body(followed).is_some() || scene.contains(followed) => (
                self.led(scene.world_position(followed), &camera, seconds) + camera.offset,
                camera.smoothing,
            ),
            // Stay where it was last seen.
            Some(_) if seconds.is_finite() => (self.center.0, 0.0),
            _ => (scene.world_from_node(id).translation, 0.0),
        };
        let size = camera.view_size / camera.zoom;
        // Looking ahead must not change the room.
        let lead = DVec2::X * f64::from(self.lead) * camera.look_ahead;
        let (room, goal) = self.confined(scene, [goal - lead, goal], size);
        if std::mem::replace(&mut self.room, room) != room {
            self.slide = Some((self.center, Bits(0.0)));
        }
        self.slide = self
            .slide
            .map(|(from, time)| (from, Bits(time.0 + seconds)))
            .filter(|(_, time)| time.0 < camera.slide_time);
        let (from, left) = match self.slide {
            Some((from, time)) => (from.0, 1.0 - Easing::InOut.apply(time.0 / camera.slide_time)),
            None => (self.center.0, if lag > 0.0 { libm::exp(-seconds / lag) } else { 0.0 }),
        };
        let center = goal + (from - goal) * left;
        if center.is_finite() {
            self.set_view(CameraView { center, size });
        }
        Some((id, camera.zoom))
    }

    /// Drags the Dead Zone along after `subject`, and gives the point to look at.
    fn led(&mut self, subject: DVec2, camera: &Camera, seconds: f64) -> DVec2 {
        let (before, reach) =
            (if seconds.is_finite() { self.focus.0 } else { subject }, camera.dead_zone / 2.0);
        self.focus = Bits(before.max(subject - reach).min(subject + reach));
        if (self.focus.0.x - before.x).abs() > 0.01 {
            self.lead = if self.focus.0.x > before.x { 1 } else { -1 };
        }
        self.focus.0 + DVec2::X * f64::from(self.lead) * camera.look_ahead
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

    /// The Confiner that holds `subject`, or else the nearest, and `center` kept inside that.
    fn confined(
        &self,
        scene: &LiveScene,
        [subject, center]: [DVec2; 2],
        size: DVec2,
    ) -> (Option<NodeId>, DVec2) {
        let inside = |id: &NodeId| {
            let half = scene.get::<Confiner>(*id)?.bounds / 2.0;
            let middle = scene.world_from_node(*id).translation;
            let within = |point: DVec2, reach: DVec2| point.max(middle - reach).min(middle + reach);
            let held = within(center, (half - size / 2.0).max(DVec2::ZERO));
            Some((
                (within(subject, half).distance(subject), held.distance(center)),
                (Some(*id), held),
            ))
        };
        let choices = self.confiners.iter().filter_map(inside);
        let best = choices.reduce(|best, other| if other.0 < best.0 { other } else { best });
        best.map_or((None, center), |(_, held)| held)
    }
}

pub(super) fn first_in_hierarchy(scene: &LiveScene, nodes: &[NodeId]) -> Option<NodeId> {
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
        let tiles = scene.document().tilemap_of(id).map(|(_, map)| map.painted_corners());
        let corners = sprite.into_iter().flatten().chain(tiles.into_iter().flatten());
        corners.map(move |corner| scene.world_from_node(id).transform_point2(corner))
    });
    let corners = boxes.filter(|corner| corner.is_finite()).map(|corner| (corner, corner));
    let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let zoom_out = ((max - min) / usual).max_element().max(1.0);
    CameraView { center: min.midpoint(max), size: usual * zoom_out }
}
