//! Putting what moves on whole pixels, so that nothing twitches.
//!
//! The renderer rounds each edge to its nearest pixel. Still things then keep their distance, but two
//! things that move together cross pixels on different frames, and the gap between them flickers.
//! So before a frame is drawn, each mover is shifted by under a pixel, with all that is below it:
//!
//! 1. It takes the shift of what it moves with: whatever it rides on or hangs from, or else a mover
//!    that went exactly as far since the last frame.
//! 2. It is then rounded, which leaves a whole number of pixels between the two.
//!
//! The camera is rounded in the same way, by its distance from the node that it follows.

use belfry_render::snap;
use belfry_runtime::{CameraSubject, CameraView, World};
use belfry_scene::{Document, NodeId, Scene, components::Sprite};
use glam::DVec2;
use rustc_hash::FxHashMap;

/// Two moves count as the same if they agree to this many parts of a unit.
const MOVE_PRECISION: f64 = 1e6;

/// How many of a mover's nodes are searched for its Sprite.
const MAX_SEARCHED: usize = 16;

/// It only ever changes the copy of the game that is drawn.
#[derive(Default)]
pub struct PixelAligner {
    latest: Option<Moment>,
    /// The last that differed from `latest`.
    earlier: Option<Moment>,
}

#[derive(PartialEq)]
struct Moment {
    view: Document,
    center: DVec2,
}

impl PixelAligner {
    /// Notes a frame that isn't drawn, for the next to be compared with.
    pub fn observe(&mut self, view: &Document, camera: CameraView) {
        let now = Some(Moment { view: view.clone(), center: camera.center });
        if now != self.latest {
            self.earlier =
                std::mem::replace(&mut self.latest, now).filter(|it| it.view.path == view.path);
        }
    }

    /// Shifts the nodes in `view`, and the camera, for drawing at `zoom` pixels to a unit.
    pub fn align(
        &mut self,
        world: &World,
        view: &mut Document,
        camera: &mut CameraView,
        zoom: f64,
    ) {
        self.observe(view, *camera);
        let (Some(latest), true) = (&self.latest, zoom > 0.0) else { return };
        let earlier = self.earlier.as_ref().unwrap_or(latest);
        let mut movers = Movers::new(world, &latest.view.scene, &earlier.view.scene, zoom);
        if let Some(subject) = world.camera_subject() {
            let center = movers.camera_center(subject, camera.center, earlier.center);
            camera.center = if center.is_finite() { center } else { camera.center };
        }
        movers.apply(&mut view.scene);
    }
}

struct Movers<'a> {
    now: &'a Scene,
    before: &'a Scene,
    zoom: f64,
    /// Each mover, and the node that it rides on.
    all: FxHashMap<NodeId, Option<NodeId>>,
    shifts: FxHashMap<NodeId, DVec2>,
    /// The shift of the first mover found to make each move: by its carrier, the axis and the distance.
    leaders: FxHashMap<(Option<NodeId>, usize, i64), f64>,
}

impl<'a> Movers<'a> {
    fn new(world: &World, now: &'a Scene, before: &'a Scene, zoom: f64) -> Self {
        let has_moved = |id: &NodeId| {
            now.node(*id)
                .zip(before.node(*id))
                .is_some_and(|(now, was)| now.position != was.position)
        };
        let moved = now.changed_since(before).filter(has_moved).map(|id| (id, None));
        let all = moved.chain(world.movers()).collect();
        Self { now, before, zoom, all, shifts: FxHashMap::default(), leaders: FxHashMap::default() }
    }

    /// Call it before any other shift is worked out, so that others go by the subject and it goes by none.
    fn camera_center(
        &mut self,
        subject: CameraSubject,
        center: DVec2,
        center_before: DVec2,
    ) -> DVec2 {
        let (at, zoom) = (self.now.world_position(subject.node), self.zoom);
        let mover = self.at_or_above(subject.node);
        let (corner, shift) =
            mover.map_or((at, DVec2::ZERO), |id| (self.corner(id), self.shift(id)));
        // The two agree while the camera rests on its subject.
        let by_subject = snap((corner + shift) * zoom) - snap((corner - center) * zoom);
        let by_world = snap((center + corner - at) * zoom) - snap((corner - at) * zoom);
        // Of the world and the subject, the one that crosses the screen more slowly would show a
        // twitch. That is the world while the camera is gathering speed.
        let pan = center - center_before;
        let world_is_slower = pan.abs().cmplt((self.travel(subject.node) - pan).abs() * 0.9);
        let pixels = DVec2::select(world_is_slower, by_world, by_subject);
        DVec2::select(subject.followed_on, pixels / zoom, center)
    }

    fn at_or_above(&self, id: NodeId) -> Option<NodeId> {
        self.now.lineage(id).find(|above| self.all.contains_key(above))
    }

    fn carrier(&self, id: NodeId) -> Option<NodeId> {
        let ridden = self.all.get(&id).copied().flatten().and_then(|it| self.at_or_above(it));
        ridden.or_else(|| self.at_or_above(self.now.parent(id)?))
    }

    fn travel(&self, id: NodeId) -> DVec2 {
        let moved = |_| self.now.world_position(id) - self.before.world_position(id);
        self.before.node(id).map_or(DVec2::ZERO, moved)
    }

    fn shift(&mut self, id: NodeId) -> DVec2 {
        // A stack of crates may be too tall to recurse down. Marking each on the way ends a ring.
        let (mut stack, mut next) = (Vec::new(), Some(id));
        while let Some(mover) = next.filter(|it| !self.shifts.contains_key(it)) {
            self.shifts.insert(mover, DVec2::ZERO);
            next = self.carrier(mover);
            stack.push((mover, next));
        }
        for (mover, carrier) in stack.into_iter().rev() {
            let shift = self.shift_on(mover, carrier);
            self.shifts.insert(mover, if shift.is_finite() { shift } else { DVec2::ZERO });
        }
        self.shifts[&id]
    }

    fn shift_on(&mut self, id: NodeId, carrier: Option<NodeId>) -> DVec2 {
        let (corner, zoom) = (self.corner(id), self.zoom);
        let rounded = |shift: DVec2| snap((corner + shift) * zoom) / zoom - corner;
        let mut inherited = carrier.map_or(DVec2::ZERO, |it| self.shifts[&it]);
        let alone = rounded(inherited);
        let own_travel = self.travel(id) - carrier.map_or(DVec2::ZERO, |it| self.travel(it));
        for axis in 0..2 {
            let distance = (own_travel[axis] * MOVE_PRECISION).round() as i64;
            if distance != 0 {
                inherited[axis] =
                    *self.leaders.entry((carrier, axis, distance)).or_insert(alone[axis]);
            }
        }
        rounded(inherited)
    }

    /// The point that is put on a pixel's corner: the bottom left of its Sprite, so that at rest
    /// that is drawn where a still one would be, and feet meet the floor.
    fn corner(&self, id: NodeId) -> DVec2 {
        let of_sprite = |part: NodeId| {
            let sprite = self.now.node(part)?.get::<Sprite>()?;
            let world = self.now.world_from_node(part);
            (world.x_axis.y == 0.0 && self.at_or_above(part) == Some(id))
                .then(|| world.transform_point2(sprite.corner() + sprite.size * DVec2::Y))
        };
        let below = || self.now.subtree(id).take(MAX_SEARCHED).find_map(of_sprite);
        of_sprite(id).or_else(below).unwrap_or_else(|| self.now.world_position(id))
    }

    fn apply(mut self, scene: &mut Scene) {
        // Parents go first, since they take their children along.
        let mut ids =
            Vec::from_iter(self.all.keys().map(|id| (self.now.lineage(*id).count(), *id)));
        ids.sort_unstable();
        for (_, id) in ids {
            let place = self.now.world_position(id) + self.shift(id);
            if place != scene.world_position(id) {
                scene.set_world_position(id, place);
            }
        }
    }
}
