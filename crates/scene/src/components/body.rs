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
    /// Makes a Script-driven body a player too, for hazard tiles, Exits, Pickups and Play from here.
    #[field(fold = "Player", dim_unless = self.driven_by == DrivenBy::Script)]
    pub player: bool,
    /// What its actions' names start with. With `p2_`, it walks by `p2_left` and `p2_right`.
    #[field(fold = "Player", dim_unless = self.is_player())]
    pub action_prefix: String,
    /// How quickly it gets up to Speed while a key is held. 0 is at once.
    #[field(fold = "Running", min = 0.0, step = 10.0, unit = "units/s²")]
    pub acceleration: f64,
    /// How quickly it stops when no key is held. 0 is at once.
    #[field(fold = "Running", min = 0.0, step = 10.0, unit = "units/s²")]
    pub deceleration: f64,
    /// Multiplies Acceleration and Deceleration in the air. At 0, keys do nothing there.
    #[field(fold = "Running", min = 0.0, step = 0.01)]
    pub air_control: f64,
    /// Tick it and it keeps a moving platform's speed when it leaves that.
    #[field(fold = "Running")]
    pub keeps_momentum: bool,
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
    /// Multiplies Gravity while it falls. Over 1, a jump comes down faster than it went up.
    #[field(fold = "Jumping", min = 0.0, step = 0.01)]
    pub fall_gravity: f64,
    /// A jump that would catch a ceiling's corner by at most this much is moved round it.
    #[field(fold = "Jumping", min = 0.0, step = 0.1)]
    pub corner_correction: f64,
    /// The fastest that it falls while it presses into a wall. 0 is off.
    #[field(fold = "Walls", min = 0.0, unit = "units/s")]
    pub wall_slide: f64,
    /// How fast a jump from a wall sends it away (x) and up (y). At 0, 0 it can't.
    #[field(fold = "Walls", step = 2.0, unit = "units/s")]
    pub wall_jump: DVec2,
    /// How long after a wall jump the keys can't turn it.
    #[field(fold = "Walls", min = 0.0, step = 0.005, unit = "seconds", dim_unless = self.wall_jump != DVec2::ZERO)]
    pub wall_jump_time: f64,
    /// How fast the action `dash` sends it. At 0 it can't dash.
    #[field(fold = "Dash", min = 0.0, step = 2.0, unit = "units/s")]
    pub dash_speed: f64,
    /// How long a dash lasts. Gravity waits meanwhile.
    #[field(fold = "Dash", min = 0.0, step = 0.005, unit = "seconds", dim_unless = self.dash_speed > 0.0)]
    pub dash_time: f64,
    /// Which ways it can dash.
    #[field(fold = "Dash", dim_unless = self.dash_speed > 0.0)]
    pub dash_directions: DashDirections,
    /// How many times it can dash before it must land again.
    #[field(fold = "Dash", min = 0.0, step = 0.05, dim_unless = self.dash_speed > 0.0)]
    pub air_dashes: u32,
    /// A variable that must be ticked, or above 0, for its Air Jumps to work.
    #[field(fold = "Moves to gain", variable, dim_unless = self.air_jumps > 0)]
    pub air_jump_needs: String,
    /// A variable that must be ticked, or above 0, for it to slide down walls.
    #[field(fold = "Moves to gain", variable, dim_unless = self.wall_slide > 0.0)]
    pub wall_slide_needs: String,
    /// A variable that must be ticked, or above 0, for it to jump from walls.
    #[field(fold = "Moves to gain", variable, dim_unless = self.wall_jump != DVec2::ZERO)]
    pub wall_jump_needs: String,
    /// A variable that must be ticked, or above 0, for it to dash.
    #[field(fold = "Moves to gain", variable, dim_unless = self.dash_speed > 0.0)]
    pub dash_needs: String,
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
        let moves = body.moves;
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
            player: false,
            action_prefix: String::new(),
            acceleration: moves.acceleration,
            deceleration: moves.deceleration,
            air_control: moves.air_control,
            keeps_momentum: moves.keeps_momentum,
            fall_gravity: moves.fall_gravity,
            corner_correction: moves.corner_correction,
            wall_slide: moves.wall_slide,
            wall_jump: moves.wall_jump,
            wall_jump_time: moves.wall_jump_time,
            dash_speed: moves.dash_speed,
            dash_time: moves.dash_time,
            air_dashes: moves.air_dashes,
            dash_directions: DashDirections::Sideways,
            air_jump_needs: String::new(),
            wall_slide_needs: String::new(),
            wall_jump_needs: String::new(),
            dash_needs: String::new(),
            velocity: DVec2::ZERO,
            drift: DVec2::ZERO,
            grounded: false,
        }
    }
}

impl CharacterBody {
    pub fn is_player(&self) -> bool {
        self.player || self.driven_by == DrivenBy::Keys
    }

    /// The project's action that is `plain` to this body.
    pub fn action(&self, plain: &str) -> String {
        format!("{}{plain}", self.action_prefix)
    }

    pub fn has_moves_to_gain(&self) -> bool {
        [&self.air_jump_needs, &self.wall_slide_needs, &self.wall_jump_needs, &self.dash_needs]
            .iter()
            .any(|name| !name.is_empty())
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum DashDirections {
    /// The way that it last steered; at first, right.
    Sideways,
    /// The way that the keys point, diagonals too.
    Eight,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrivenBy {
    /// The player's left, right, up, down, jump and dash actions.
    Keys,
    /// Only a script. With none, it just falls and is pushed about.
    Script,
}
