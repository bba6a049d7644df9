use belfry_reflect::{AssetKind, AssetPath, Color, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, Prominence};

/// Gives off specks, steadily or in bursts. They only show: nothing touches them.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Particles {
    /// What makes them. A jump, landing, dash or hurt is that of the nearest body at or above the node.
    pub when: Emitting,
    /// How many it gives off.
    #[field(min = 0.0, max = 100000.0, step = 0.5, unit = "per second", dim_unless = self.when == Emitting::Steadily)]
    pub rate: f64,
    /// How many are in a burst.
    #[field(min = 0.0, max = 10000.0, step = 0.2)]
    pub count: u32,
    /// Untick it and the steady ones stop.
    #[field(dim_unless = self.when == Emitting::Steadily)]
    pub emitting: bool,
    /// The longest that one lasts.
    #[field(min = 0.01, max = 60.0, step = 0.01, unit = "seconds")]
    pub life: f64,
    /// The box that they start in, centred on the node.
    #[field(min = 0.0)]
    pub area: DVec2,
    /// The fastest that one starts.
    #[field(min = 0.0, max = 1e5, unit = "units/s")]
    pub speed: f64,
    /// Which way they go: 0 is right, and -90 up.
    #[field(min = -360.0, max = 360.0, unit = "degrees")]
    pub direction: f64,
    /// How wide they fan out.
    #[field(min = 0.0, max = 360.0, unit = "degrees")]
    pub spread: f64,
    /// How much slower and shorter-lived one may be than the most.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub variety: f64,
    /// What pulls them.
    #[field(min = -1e5, max = 1e5, unit = "units/s²", fold = "Over its life")]
    pub gravity: DVec2,
    /// How fast they lose their first speed.
    #[field(min = 0.0, max = 100.0, step = 0.05, fold = "Over its life")]
    pub drag: f64,
    /// How large one starts.
    #[field(min = 0.0, max = 4096.0, step = 0.1, fold = "Over its life")]
    pub size: DVec2,
    /// How many times that it ends.
    #[field(min = 0.0, max = 100.0, step = 0.01, fold = "Over its life")]
    pub growth: f64,
    /// The colour that one starts with.
    #[field(fold = "Over its life")]
    pub color: Color,
    /// The colour that it ends with.
    #[field(fold = "Over its life")]
    pub end_color: Color,
    /// With none, each is a plain box.
    #[field(asset = AssetKind::Picture)]
    pub texture: Option<AssetPath>,
    /// They add their light to what is behind, and the dark leaves them bright.
    pub additive: bool,
    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// Hearing this makes a burst.
    #[field(hears, fold = "Words")]
    pub burst_word: String,
    /// Hearing this ticks Emitting.
    #[field(hears, fold = "Words")]
    pub on_word: String,
    /// Hearing this unticks it.
    #[field(hears, fold = "Words")]
    pub off_word: String,
}

impl Declared for Particles {
    const ABOUT: About = About {
        label: "Particles",
        icon: Icon::Sparkles,
        family: Family::Picture,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        // Three sparks.
        sign: Some(&[
            &[(0.0, 0.3), (0.0, -1.0)],
            &[(-0.4, 0.6), (-1.0, -0.3)],
            &[(0.4, 0.6), (1.0, -0.3)],
        ]),
    };
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            when: Emitting::Steadily,
            rate: 20.0,
            count: 12,
            emitting: true,
            life: 0.8,
            area: DVec2::new(0.0, 0.0),
            speed: 50.0,
            direction: -90.0,
            spread: 60.0,
            variety: 0.4,
            gravity: DVec2::new(0.0, 0.0),
            drag: 0.0,
            size: DVec2::new(2.0, 2.0),
            growth: 1.0,
            color: Color([255, 255, 255, 255]),
            end_color: Color([255, 255, 255, 0]),
            texture: None,
            additive: false,
            sort_layer: 4,
            burst_word: "burst".into(),
            on_word: "on".into(),
            off_word: "off".into(),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emitting {
    /// All the time.
    Steadily,
    /// Only the Burst Word.
    OnWord,
    /// A burst for each jump.
    OnJump,
    /// A burst for each landing.
    OnLanding,
    /// A burst for each dash.
    OnDash,
    /// A burst when it loses points.
    OnHurt,
    /// A burst where a body enters this node's Area.
    OnEnter,
}
