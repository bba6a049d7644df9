use belfry_reflect::{Color, NodeId, Reflect};
use glam::DVec2;

/// Draws text in a pixel font, in the world or on the screen. A Switch shows and hides it.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Label {
    /// What it says. The node is at the top of its first line.
    #[field(multiline)]
    pub text: String,
    /// How tall a letter is. Multiples of 8 are crisp.
    #[field(min = 1.0, max = 4096.0, step = 0.2)]
    pub size: f64,
    /// The letters' colour.
    pub color: Color,
    /// The colour of a line round each letter. A clear one draws none.
    pub outline: Color,
    /// Which part of each line is at the node.
    pub align: Align,
    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// Tick it and it stays put as the camera moves. Its own Position then counts from the Screen Anchor.
    pub on_screen: bool,
    /// A point of the screen: 0, 0 is its top left and 1, 1 its bottom right.
    #[field(min = 0.0, max = 1.0, step = 0.01, dim_unless = self.on_screen)]
    pub screen_anchor: DVec2,
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: "Label".into(),
            size: 8.0,
            color: Color::WHITE,
            outline: Color([20, 19, 31, 255]),
            align: Align::Center,
            sort_layer: 10,
            on_screen: false,
            screen_anchor: DVec2::new(0.5, 0.0),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Lines start at the node.
    Left,
    /// Lines are centred on the node.
    Center,
    /// Lines end at the node.
    Right,
}

/// Makes this node and its children look far away or near. They are drawn where they stand when the view is centred on
/// this node. Nothing that collides moves.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Parallax {
    /// How fast it goes by, across and up: 1 is with the world, 0 stays on the screen, and over 1 is in front.
    #[field(min = -100.0, max = 100.0, step = 0.01)]
    pub factor: DVec2,
}

impl Default for Parallax {
    fn default() -> Self {
        Self { factor: DVec2::splat(0.5) }
    }
}

/// Turns this node's Sprite about its middle: a gear, or a belt's roller. Only the picture turns.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Spin {
    /// How fast it turns clockwise.
    #[field(step = 0.02, unit = "radians/s", dim_unless = self.belt.is_none())]
    pub speed: f64,
    /// A node with a Surface Effector. The Sprite's rim then keeps pace with that belt.
    pub belt: Option<NodeId>,
}

impl Default for Spin {
    fn default() -> Self {
        Self { speed: 1.0, belt: None }
    }
}
