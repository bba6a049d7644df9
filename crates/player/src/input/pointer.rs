//! Where the pointer is in the world, and its primary button.

use glam::{DAffine2, DVec2};

/// How the window's points lie over the world in this frame.
#[derive(Clone, Copy, Debug)]
pub struct PointerSpace {
    pub world_from_point: DAffine2,
    /// The middle of the view, if it goes with the game's camera. A still pointer then does too.
    pub camera: Option<DVec2>,
    /// False while presses belong to an editor's tool.
    pub takes_presses: bool,
}

#[derive(Default)]
pub(super) struct Pointer {
    /// In the world, when the camera was at `camera`.
    at: DVec2,
    camera: Option<DVec2>,
    is_down: bool,
    /// Since the last step, so that a click shorter than a step counts.
    was_pressed: bool,
}

impl Pointer {
    pub fn read(&mut self, area: &egui::Response, space: PointerSpace) {
        let (is_down, was_pressed) =
            area.ctx.input(|input| (input.pointer.primary_down(), input.pointer.primary_pressed()));
        let point = area.hover_pos().or(area.interact_pointer_pos());
        self.is_down = space.takes_presses && is_down && area.is_pointer_button_down_on();
        self.was_pressed |= space.takes_presses && was_pressed && point.is_some();
        let to_world = |at: egui::Pos2| {
            space.world_from_point.transform_point2(DVec2::new(at.x.into(), at.y.into()))
        };
        if let Some(at) = point.map(to_world).filter(|at| at.is_finite()) {
            (self.at, self.camera) = (at, space.camera);
        }
    }

    /// Its place, now that the camera is at `camera`, and whether it is down.
    pub fn take(&mut self, camera: DVec2) -> (DVec2, bool) {
        let at = self.at + self.camera.map_or(DVec2::ZERO, |then| camera - then);
        // To a hundredth of a unit, so that a take of the run reads well.
        ((at * 100.0).round() / 100.0, std::mem::take(&mut self.was_pressed) || self.is_down)
    }
}
