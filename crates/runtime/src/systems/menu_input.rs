//! What the keys and the pointer ask of a menu or a dialogue on this step.

use belfry_script::Button;
use glam::DVec2;

use crate::context::Context;

/// A held direction repeats after this many steps, and then every so many.
const REPEAT: (u32, u32) = (24, 6);

pub(super) struct MenuInput {
    /// −1, 0 or 1.
    pub across: i32,
    pub down: i32,
    pub jumps: bool,
    pub confirms: bool,
    /// Where the pointer is in the world, if it has moved on the screen or is down.
    pub pointer: Option<DVec2>,
    pub click: Button,
}

/// How many steps a direction has been held for.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Repeater(u32);

pub(super) fn action(context: &Context<'_>, name: &str) -> Button {
    context.common.buttons.prefixed("", name, &context.scene.document().settings)
}

impl Repeater {
    pub fn read(&mut self, context: &Context<'_>) -> MenuInput {
        let arrows = ["left", "right", "up", "down"].map(|name| action(context, name));
        let goes_on = arrows.iter().any(|it| it.held) && !arrows.iter().any(|it| it.pressed);
        self.0 = if goes_on { self.0.saturating_add(1) } else { 0 };
        let repeats = self.0 >= REPEAT.0 && self.0.is_multiple_of(REPEAT.1);
        let [left, right, up, down] =
            arrows.map(|it| i32::from(it.pressed || (it.held && repeats)));
        let ((at, click), [now, before]) =
            (context.common.buttons.pointer(), *context.common.screens);
        // A still mouse moves in the world with the camera, and a take's absent one doesn't.
        let moved = context.common.buttons.pointer_move();
        let has_moved = moved != DVec2::ZERO && moved.distance(now.center - before.center) > 0.1;
        MenuInput {
            across: right - left,
            down: down - up,
            jumps: action(context, "jump").pressed,
            confirms: ["action", "confirm"].iter().any(|name| action(context, name).pressed),
            pointer: (has_moved || click.held).then_some(at),
            click,
        }
    }
}
