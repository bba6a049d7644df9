use belfry_reflect::{NodeId, Reflect};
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
