//! Drawing between steps, for displays that show more frames than the game takes steps.
//!
//! After each step, the diff of the last two views gives how far each node moved. A frame moves those
//! nodes, and the camera, back by the part of a step that is still to pass. Teleports aren't blended.

use belfry_runtime::{CameraView, STEPS_PER_SECOND, World};
use belfry_scene::{Document, Node, NodeId, components::CharacterBody};
use glam::DVec2;

use crate::StepClock;

const STEP_SECONDS: f64 = 1.0 / STEPS_PER_SECOND as f64;

/// What goes further than this in a step, beyond its own speed, has been teleported. It is less
/// than a usual cell, so that pieces on a grid still snap.
const TELEPORT_DISTANCE: f64 = 12.0;

/// Blending shows things up to a step late, which is worth it only for frames shorter than this.
const FAST_FRAME_SECONDS: f64 = 0.9 * STEP_SECONDS;

/// After more steps than this in a frame, the path between two views is unknown, so nothing is blended.
const MAX_STEPS: u64 = 3;

/// Blends the last two steps' positions and camera. It only ever changes a copy.
#[derive(Default)]
pub struct Smoother {
    latest: Option<Snapshot>,
    /// How far back each thing was, one step before `latest`.
    nodes_back: Vec<(NodeId, DVec2)>,
    camera_back: DVec2,
    last_frame: f64,
    /// A running mean, so that one odd frame doesn't turn blending on or off.
    frame_seconds: f64,
}

struct Snapshot {
    steps: u64,
    view: Document,
    camera: CameraView,
}

impl Smoother {
    /// What to draw at `now`; call it once a frame. `view` is the world's own, and `clock` is `None`
    /// while the game is paused, when the step itself is drawn.
    pub fn frame(
        &mut self,
        world: &World,
        view: &Document,
        clock: Option<StepClock>,
        now: f64,
    ) -> (Document, CameraView) {
        let seconds = (now - self.last_frame).clamp(0.0, 2.0 * STEP_SECONDS);
        self.frame_seconds += (seconds - self.frame_seconds) / 16.0;
        self.last_frame = now;

        let (mut view, mut camera) = (view.clone(), world.camera());
        let is_fast = self.frame_seconds < FAST_FRAME_SECONDS;
        let Some(clock) = clock.filter(|_| is_fast) else {
            self.latest = None;
            return (view, camera);
        };
        if self.latest.as_ref().is_none_or(|latest| latest.steps != world.steps()) {
            self.record_step(Snapshot { steps: world.steps(), view: view.clone(), camera });
        }
        let behind = 1.0 - clock.step_fraction(now);
        for (id, back) in &self.nodes_back {
            if let Some(node) = view.scene.node_mut(*id) {
                node.position += *back * behind;
            }
        }
        camera.center += self.camera_back * behind;
        (view, camera)
    }

    fn record_step(&mut self, now: Snapshot) {
        self.nodes_back.clear();
        self.camera_back = DVec2::ZERO;
        let is_just_before = |before: &Snapshot| {
            before.view.path == now.view.path
                && (1..=MAX_STEPS).contains(&now.steps.saturating_sub(before.steps))
        };
        if let Some(before) = self.latest.take().filter(is_just_before) {
            let steps = (now.steps - before.steps) as f64;
            let (was, is) = (&before.view.scene, &now.view.scene);
            let move_back = |id| {
                let (old, new) = (was.node(id)?, is.node(id)?);
                let back = (old.position - new.position) / steps;
                let reach = TELEPORT_DISTANCE + speed(old).max(speed(new)) * STEP_SECONDS;
                let moved_smoothly = back != DVec2::ZERO && back.length() <= reach;
                (moved_smoothly && was.parent(id) == is.parent(id)).then_some((id, back))
            };
            self.nodes_back.extend(is.changed_since(was).filter_map(move_back));

            // The camera may go as fast as whatever it follows.
            let fastest = self.nodes_back.iter().map(|(_, back)| back.length()).fold(0.0, f64::max);
            let back = (before.camera.center - now.camera.center) / steps;
            if back.length() <= TELEPORT_DISTANCE + fastest {
                self.camera_back = back;
            }
        }
        self.latest = Some(now);
    }
}

fn speed(node: &Node) -> f64 {
    node.get::<CharacterBody>().map_or(0.0, |body| body.velocity.length() + body.drift.length())
}
