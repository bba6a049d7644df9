use belfry_reflect::{Layers, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// A box that walks, jumps, falls and is stopped by Colliders. The node's Position is the middle of its feet.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct CharacterBody {
    /// The box's width and height. It neither turns nor scales with the node.
    #[field(min = 0.0)]
    pub size: DVec2,
    /// What makes it walk and jump.
    pub driven_by: DrivenBy,
    /// How fast its fall speeds up.
    #[field(step = 10.0, unit = "units/s²")]
    pub gravity: f64,
    /// The fastest that it falls.
    #[field(min = 0.0, step = 5.0, unit = "units/s")]
    pub terminal_velocity: f64,
    /// How fast it walks.
    #[field(min = 0.0, unit = "units/s")]
    pub speed: f64,
    /// How fast it leaves the ground in a jump.
    #[field(min = 0.0, step = 2.0, unit = "units/s")]
    pub jump_speed: f64,
    /// Areas notice it if their Mask has this layer.
    pub layer: Layers,
    /// Colliders on these layers stop it.
    pub mask: Layers,
    /// How long after walking off an edge it can still jump.
    #[field(fold = "Jumping", min = 0.0, step = 0.005, unit = "seconds")]
    pub coyote_time: f64,
    /// How long before landing a press of jump still counts.
    #[field(fold = "Jumping", min = 0.0, step = 0.005, unit = "seconds")]
    pub jump_buffer: f64,
    /// The share of its rise that is left when jump is let go early. At 1, every jump is a full one.
    #[field(fold = "Jumping", min = 0.0, max = 1.0, step = 0.01)]
    pub jump_cut: f64,
    /// How many more times it can jump before it lands.
    #[field(fold = "Jumping", min = 0.0, step = 0.05)]
    pub air_jumps: u32,
    /// How fast a press of jump sends it up while its middle is under water. At 0 it can't swim.
    #[field(fold = "Jumping", min = 0.0, step = 2.0, unit = "units/s")]
    pub swim_stroke: f64,
    /// How fast it leaves a rope upward when jump is pressed.
    #[field(fold = "Jumping", min = 0.0, step = 2.0, unit = "units/s")]
    pub rope_jump: f64,
    /// The tallest step that it walks up without a jump.
    #[field(fold = "Slopes", min = 0.0, step = 0.2)]
    pub step_height: f64,
    /// How far down it reaches for the floor, so that it doesn't hop down slopes and steps.
    #[field(fold = "Slopes", min = 0.0, step = 0.2)]
    pub floor_snap_length: f64,
    /// The steepest slope that counts as floor. 0.7854 is 45°.
    #[field(fold = "Slopes", min = 0.0, max = 1.55, step = 0.005, unit = "radians")]
    pub floor_max_angle: f64,
    /// How many times one move may turn to follow a surface.
    #[field(fold = "Slopes", min = 0.0, max = 64.0, step = 0.05)]
    pub max_slides: u32,
    /// Whether a body that walks into it shoves it along. It needs a Collider to be walked into.
    #[field(fold = "Pushing")]
    pub pushable: bool,
    /// The share of the walker's Speed at which it is shoved.
    #[field(fold = "Pushing", min = 0.0, step = 0.01, dim_unless = self.pushable)]
    pub push_speed: f64,
    /// What its keys or script drive (x), and its fall or rise (y).
    #[field(readonly, unit = "units/s")]
    pub velocity: DVec2,
    /// Speed that isn't its own doing, such as a belt's, a wind's, a shove's or a bounce off a wall. It adds to Velocity.
    #[field(readonly, unit = "units/s")]
    pub drift: DVec2,
    /// Whether it stands on something.
    #[field(readonly)]
    pub grounded: bool,
}

impl Declared for CharacterBody {
    const ABOUT: About = About {
        label: "Character Body",
        icon: Icon::PersonStanding,
        family: Family::Body,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let is_ghost = self.pushable && on.node.get::<super::Collider>().is_none();
        first_of([(
            is_ghost,
            "it is Pushable but has no Collider, so bodies walk through it and never shove it",
        )])
    }
}

impl Default for CharacterBody {
    fn default() -> Self {
        let body = belfry_physics::Body::default();
        Self {
            size: body.size,
            driven_by: DrivenBy::Keys,
            gravity: body.gravity,
            terminal_velocity: body.terminal_velocity,
            speed: body.speed,
            jump_speed: body.jump_speed,
            layer: Layers(body.layer),
            mask: Layers(body.mask),
            coyote_time: body.coyote_time,
            jump_buffer: body.jump_buffer,
            jump_cut: body.jump_cut,
            air_jumps: body.air_jumps,
            swim_stroke: body.swim_stroke,
            rope_jump: body.rope_jump,
            step_height: body.step_height,
            floor_snap_length: body.floor_snap_length,
            floor_max_angle: body.floor_max_angle,
            max_slides: body.max_slides,
            pushable: body.pushable,
            push_speed: body.push_speed,
            velocity: DVec2::ZERO,
            drift: DVec2::ZERO,
            grounded: false,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrivenBy {
    /// The player's left, right, up, down and jump actions.
    Keys,
    /// Only a script. With none, it just falls and is pushed about.
    Script,
}
