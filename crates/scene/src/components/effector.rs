use belfry_reflect::Reflect;
use glam::DVec2;

use super::{About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Pushes, pulls, carries or floats the bodies that this node's Area holds.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Effector {
    /// What it does to them.
    pub kind: EffectorKind,
    /// Untick it and it does nothing, until a script switches it on.
    pub enabled: bool,
    /// Where Effectors of the same Kind overlap, a body ignores all but those with the greatest Priority.
    #[field(step = 0.1)]
    pub priority: i32,
    /// Which way and how hard it pushes; it turns with the node. Negative y is up.
    #[field(step = 10.0, unit = "units/s²", dim_unless = self.kind == EffectorKind::Directional)]
    pub acceleration: DVec2,
    /// It stops pushing a body that goes this fast its way. 0 is no limit.
    #[field(min = 0.0, step = 2.0, unit = "units/s", dim_unless = self.kind == EffectorKind::Directional)]
    pub max_speed: f64,
    /// How hard it pulls toward the node; negative repels. To lift a body, the pull must beat its Gravity.
    #[field(step = 20.0, unit = "units/s²", dim_unless = self.kind == EffectorKind::Point)]
    pub strength: f64,
    /// How the pull weakens with distance.
    #[field(dim_unless = self.kind == EffectorKind::Point)]
    pub falloff: Falloff,
    /// The distance that the Falloff goes by. The Area alone says who is pulled.
    #[field(min = 0.0, dim_unless = self.reads_radius())]
    pub radius: f64,
    /// How fast the belt runs along the node's x. Negative runs left.
    #[field(unit = "units/s", dim_unless = self.kind == EffectorKind::Surface)]
    pub surface_speed: f64,
    /// How quickly a body comes up to the belt's speed. 0 carries nothing, and 60 is at once.
    #[field(min = 0.0, step = 0.1, dim_unless = self.kind == EffectorKind::Surface)]
    pub grip: f64,
    /// How far below the node the water's surface is.
    #[field(step = 0.5, dim_unless = self.kind == EffectorKind::Buoyancy)]
    pub waterline: f64,
    /// Over 1 bodies float, and under 1 they sink. At 2, half of a body is out of the water.
    #[field(min = 0.0, step = 0.01, dim_unless = self.kind == EffectorKind::Buoyancy)]
    pub density: f64,
    /// How quickly the water slows a fall, a rise or Drift. It never slows walking.
    #[field(min = 0.0, step = 0.05, dim_unless = self.kind == EffectorKind::Buoyancy)]
    pub drag: f64,
    /// Added to how far a belt has run, so that its picture doesn't jump when its speed changes.
    #[field(skip)]
    pub belt_lead: f64,
}

impl Declared for Effector {
    const ABOUT: About = About {
        label: "Effector",
        icon: Icon::Magnet,
        family: Family::Force,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([
            (
                self.kind == EffectorKind::Surface && self.grip == 0.0,
                "its Grip is 0, so the belt carries nothing",
            ),
            (
                self.kind == EffectorKind::Point && self.strength == 0.0,
                "its Strength is 0, so it pulls nothing",
            ),
        ])
    }
}

impl Default for Effector {
    fn default() -> Self {
        Self {
            kind: EffectorKind::Directional,
            enabled: true,
            priority: 0,
            acceleration: DVec2::new(0.0, -600.0),
            max_speed: 0.0,
            strength: 800.0,
            falloff: Falloff::Linear,
            radius: 128.0,
            surface_speed: 120.0,
            grip: 10.0,
            waterline: 0.0,
            density: 1.2,
            drag: 4.0,
            belt_lead: 0.0,
        }
    }
}

impl Effector {
    /// 0 unless it is a belt that is Enabled.
    pub fn belt_speed(&self) -> f64 {
        if self.enabled && self.kind == EffectorKind::Surface { self.surface_speed } else { 0.0 }
    }

    /// How far its belt has run at that time of the game.
    pub fn belt_distance(&self, seconds: f64) -> f64 {
        self.belt_lead + self.belt_speed() * seconds
    }

    pub fn reads_radius(&self) -> bool {
        self.kind == EffectorKind::Point && self.falloff != Falloff::Constant
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectorKind {
    /// Pushes one way: an updraft or a crosswind.
    Directional,
    /// Pulls toward the node: a magnet.
    Point,
    /// Carries along: a belt.
    Surface,
    /// Floats and slows: water.
    Buoyancy,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falloff {
    /// The full Strength everywhere in the Area.
    Constant,
    /// Fades evenly, to nothing at the Radius.
    Linear,
    /// Half the Strength at the Radius, and never quite nothing.
    InverseSquare,
}
