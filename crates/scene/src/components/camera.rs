use belfry_reflect::{Color, NodeId, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// What the player sees. The first active Camera in the Hierarchy is the one used.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Camera {
    /// The node that it keeps in view. With none, it looks at its own Position.
    pub follow: Option<NodeId>,
    /// How far from the followed node the view's middle is.
    #[field(dim_unless = self.follow.is_some())]
    pub offset: DVec2,
    /// How much of the world it shows.
    #[field(min = 1.0)]
    pub view_size: DVec2,
    /// How long it takes to make up most of the way to the followed node. At 0 it never lags.
    #[field(min = 0.0, step = 0.005, unit = "seconds", dim_unless = self.follow.is_some())]
    pub smoothing: f64,
    /// A box in which the followed node can move without moving the view.
    #[field(min = 0.0, dim_unless = self.follow.is_some())]
    pub dead_zone: DVec2,
    /// How far the view leads the followed node, the way that it last went.
    #[field(min = 0.0, dim_unless = self.follow.is_some())]
    pub look_ahead: f64,
    /// 2 shows the world twice as large. What is on the screen keeps its size.
    #[field(min = 0.05, max = 64.0, step = 0.01)]
    pub zoom: f64,
    /// How long the view takes from one Confiner's room to the next. At 0 it goes by Smoothing.
    #[field(min = 0.0, max = 60.0, step = 0.01, unit = "seconds", fold = "Effects")]
    pub slide_time: f64,
    /// How far a shake throws the view.
    #[field(min = 0.0, max = 1000.0, step = 0.1, fold = "Effects")]
    pub shake: f64,
    /// How long one lasts.
    #[field(min = 0.0, max = 60.0, step = 0.01, unit = "seconds", fold = "Effects")]
    pub shake_time: f64,
    /// It shakes when a player is hurt.
    #[field(fold = "Effects")]
    pub shakes_on_hurt: bool,
    /// Hearing this shakes it.
    #[field(hears, fold = "Effects")]
    pub shake_word: String,
    /// How long the game stands still when anything loses points.
    #[field(min = 0.0, max = 1.0, step = 0.005, unit = "seconds", fold = "Effects")]
    pub freeze_time: f64,
    /// How long the picture takes to fade in, as the scene starts or a player is sent back, and out as it is left.
    #[field(min = 0.0, max = 10.0, step = 0.01, unit = "seconds", fold = "Effects")]
    pub fade_time: f64,
    /// What it fades from and to.
    #[field(fold = "Effects")]
    pub fade_color: Color,
}

impl Declared for Camera {
    const ABOUT: About = About {
        label: "Camera",
        icon: Icon::Video,
        family: Family::View,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let is_lost = self.follow.is_some_and(|id| on.scene.node(id).is_none());
        first_of([(is_lost, "its Camera follows a node that is missing, so it stays where it is")])
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            follow: None,
            offset: DVec2::ZERO,
            view_size: DVec2::new(640.0, 360.0),
            smoothing: 0.15,
            dead_zone: DVec2::new(0.0, 0.0),
            look_ahead: 0.0,
            zoom: 1.0,
            slide_time: 0.0,
            shake: 4.0,
            shake_time: 0.3,
            shakes_on_hurt: false,
            shake_word: "shake".into(),
            freeze_time: 0.0,
            fade_time: 0.0,
            fade_color: Color([0, 0, 0, 255]),
        }
    }
}

/// Keeps the camera's view inside a box.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Confiner {
    /// The box's width and height, centred on the node.
    #[field(min = 0.0)]
    pub bounds: DVec2,
}

impl Declared for Confiner {
    const ABOUT: About = About {
        label: "Confiner",
        icon: Icon::Frame,
        family: Family::View,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Confiner {
    fn default() -> Self {
        Self { bounds: DVec2::new(640.0, 360.0) }
    }
}
