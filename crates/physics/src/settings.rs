//! What an owner can have. Each `Default` is an ordinary one, on the first layer.

use glam::DVec2;

use crate::Moves;
use crate::filter::SensedLayers;
use crate::limits::{MAX_FACTOR, MAX_LENGTH, MAX_SPEED, positive, signed, signed_vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapeKind {
    #[default]
    Rectangle,
    /// Fills the size, so it is an ellipse where width and height differ.
    Circle,
}

/// A shape in its owner's own space: it turns and scales with the owner. With no width or no height, it is nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub kind: ShapeKind,
    pub size: DVec2,
    /// With any points, replaces kind and size. It may be concave, and run either way round.
    pub outline: Vec<DVec2>,
    /// The middle of the rectangle or circle, or what is added to the outline's points.
    pub offset: DVec2,
}

impl Shape {
    /// A rectangle centred on its owner.
    pub fn rectangle(size: DVec2) -> Self {
        Self { kind: ShapeKind::Rectangle, size, outline: Vec::new(), offset: DVec2::ZERO }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::rectangle(DVec2::splat(64.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub friction: f64,
    /// From 0 to 1.
    pub bounce: f64,
    /// Bodies can neither slide down it nor jump from it.
    pub no_wall_moves: bool,
}

impl Material {
    pub(crate) fn in_range(self) -> Self {
        Self {
            friction: positive(self.friction, MAX_FACTOR),
            bounce: positive(self.bounce, 1.0),
            ..self
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 1.0, bounce: 0.0, no_wall_moves: false }
    }
}

/// Stops bodies. A Collider that isn't Solid is simply left out of the space.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub shape: Shape,
    /// Stops only what comes from above.
    pub one_way: bool,
    pub layer: u32,
    /// Bodies on these layers are stopped whatever their mask.
    pub include_layers: u32,
    /// Bodies on these layers are never stopped.
    pub exclude_layers: u32,
    pub material: Material,
}

impl Default for Collider {
    fn default() -> Self {
        let (shape, material) = Default::default();
        Self { shape, one_way: false, layer: 1, include_layers: 0, exclude_layers: 0, material }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrivenBy {
    /// By the controls given to [`Space::step`](crate::Space::step).
    #[default]
    Keys,
    /// By keys of its own, given before each step to [`Space::set_controls`](crate::Space::set_controls).
    OwnKeys,
    /// By [`Space::walk`](crate::Space::walk), [`Space::set_controls`](crate::Space::set_controls) or [`Space::set_velocity`](crate::Space::set_velocity).
    Script,
}

/// What a body is asked to do on a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    /// Jump went down on this step.
    pub jump_pressed: bool,
    /// Jump is down. Without it, a rising jump is cut.
    pub jump_held: bool,
    /// Dash went down on this step.
    pub dash_pressed: bool,
}

impl Controls {
    /// −1, 0 or 1.
    pub(crate) fn sideways(self) -> f64 {
        f64::from(i8::from(self.right) - i8::from(self.left))
    }

    /// −1 for up, 0, or 1 for down.
    pub(crate) fn upright(self) -> f64 {
        f64::from(i8::from(self.down) - i8::from(self.up))
    }
}

/// A Character Body: an upright box whose feet have their middle at the owner's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// It neither turns nor scales with the owner.
    pub size: DVec2,
    pub driven_by: DrivenBy,
    /// Areas that notice players notice it, whatever its layer.
    pub is_player: bool,
    pub gravity: f64,
    pub terminal_velocity: f64,
    pub speed: f64,
    pub jump_speed: f64,
    pub layer: u32,
    pub mask: u32,
    /// Seconds.
    pub coyote_time: f64,
    /// Seconds.
    pub jump_buffer: f64,
    pub jump_cut: f64,
    pub air_jumps: u32,
    pub swim_stroke: f64,
    pub rope_jump: f64,
    pub step_height: f64,
    pub floor_snap_length: f64,
    /// Radians.
    pub floor_max_angle: f64,
    pub max_slides: u32,
    pub pushable: bool,
    /// The share of a walker's Speed at which this body can be shoved.
    pub push_speed: f64,
    pub moves: Moves,
}

impl Body {
    #[inline]
    pub(crate) fn sensed_layers(&self) -> SensedLayers {
        SensedLayers::new(self.layer, self.is_player)
    }

    pub(crate) fn in_range(self) -> Self {
        Self {
            gravity: signed(self.gravity, MAX_FACTOR),
            terminal_velocity: positive(self.terminal_velocity, MAX_SPEED),
            speed: signed(self.speed, MAX_SPEED),
            jump_speed: signed(self.jump_speed, MAX_SPEED),
            coyote_time: positive(self.coyote_time, MAX_FACTOR),
            jump_buffer: positive(self.jump_buffer, MAX_FACTOR),
            jump_cut: positive(self.jump_cut, 1.0),
            swim_stroke: positive(self.swim_stroke, MAX_SPEED),
            rope_jump: signed(self.rope_jump, MAX_SPEED),
            step_height: positive(self.step_height, 1e5),
            floor_snap_length: positive(self.floor_snap_length, 1e5),
            // Just short of upright: a wall is never a floor.
            floor_max_angle: positive(self.floor_max_angle, 1.55),
            max_slides: self.max_slides.min(64),
            push_speed: positive(self.push_speed, MAX_FACTOR),
            moves: self.moves.in_range(),
            ..self
        }
    }
}

/// Scene files leave these values out, so changing one needs a migration.
impl Default for Body {
    #[expect(clippy::approx_constant, reason = "a little over 45°, so that 45° slopes are floors")]
    fn default() -> Self {
        Self {
            size: DVec2::new(16.0, 32.0),
            driven_by: DrivenBy::Keys,
            is_player: false,
            gravity: 1800.0,
            terminal_velocity: 1000.0,
            speed: 160.0,
            jump_speed: 680.0,
            layer: 1,
            mask: u32::MAX,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            jump_cut: 0.5,
            air_jumps: 0,
            swim_stroke: 0.0,
            rope_jump: 0.0,
            step_height: 0.0,
            floor_snap_length: 12.0,
            floor_max_angle: 0.7854,
            max_slides: 4,
            pushable: false,
            push_speed: 0.5,
            moves: Moves::default(),
        }
    }
}

/// Notices the bodies and Areas on the layers in its mask.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub shape: Shape,
    pub layer: u32,
    pub mask: u32,
    /// It also notices players, whatever their layer.
    pub notices_players: bool,
    /// What it does to the bodies that it holds. `None` also stands for an Effector that isn't Enabled.
    pub effector: Option<Effector>,
}

impl Area {
    #[inline]
    pub(crate) fn noticed(&self) -> SensedLayers {
        SensedLayers::new(self.mask, self.notices_players)
    }

    #[inline]
    pub(crate) fn sensed_layers(&self) -> SensedLayers {
        SensedLayers::new(self.layer, false)
    }
}

impl Default for Area {
    fn default() -> Self {
        Self { shape: Shape::default(), layer: 1, mask: 1, notices_players: false, effector: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effector {
    pub effect: Effect,
    /// Where Effectors of the same kind overlap, a body ignores all but the highest.
    pub priority: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Accelerates along a vector that turns with the owner, up to `max_speed` that way (0: no cap).
    Directional { acceleration: DVec2, max_speed: f64 },
    /// Pulls toward the owner's position.
    Point { strength: f64, falloff: Falloff, radius: f64 },
    /// A belt along the owner's own x.
    Surface { speed: f64, grip: f64 },
    /// Water whose line is `waterline` below the owner's position.
    Buoyancy { waterline: f64, density: f64, drag: f64 },
}

impl Effect {
    pub(crate) fn in_range(self) -> Self {
        match self {
            Self::Directional { acceleration, max_speed } => Self::Directional {
                acceleration: signed_vector(acceleration, MAX_FACTOR),
                max_speed: positive(max_speed, MAX_SPEED),
            },
            Self::Point { strength, falloff, radius } => Self::Point {
                strength: signed(strength, MAX_FACTOR),
                falloff,
                radius: positive(radius, MAX_FACTOR),
            },
            Self::Surface { speed, grip } => {
                Self::Surface { speed: signed(speed, MAX_SPEED), grip: positive(grip, MAX_FACTOR) }
            }
            Self::Buoyancy { waterline, density, drag } => Self::Buoyancy {
                waterline: signed(waterline, MAX_LENGTH),
                density: signed(density, MAX_FACTOR),
                drag: positive(drag, MAX_FACTOR),
            },
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Falloff {
    Constant,
    #[default]
    Linear,
    InverseSquare,
}
