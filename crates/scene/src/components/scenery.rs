use belfry_reflect::{AssetKind, AssetPath, Color, NodeId, Reflect};
use glam::DVec2;

use super::{About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Draws text, in the world or on the screen. A Switch shows and hides it.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Label {
    /// What it says; `{coins}` shows that variable's value. A text that is in the project's Translations is shown in the player's language.
    #[field(multiline)]
    pub text: String,
    /// How tall a letter is. The built-in font is crisp at multiples of 8.
    #[field(min = 1.0, max = 4096.0, step = 0.2)]
    pub size: f64,
    /// The letters' colour.
    pub color: Color,
    /// The colour of a line round each letter. A clear one draws none.
    pub outline: Color,
    /// Untick it and the dark leaves it bright.
    pub lit: bool,

    /// Which part of each line is at the node.
    pub align: Align,
    /// Which part of the whole text is at the node.
    pub vertical: Vertical,
    /// Lines that are wider than this are broken. At 0 none is.
    #[field(min = 0.0)]
    pub width: f64,
    /// A TTF or OTF file. With none, it has the project's Font.
    #[field(asset = AssetKind::Font)]
    pub font: Option<AssetPath>,
    /// Tick it to take the letters from a picture instead.
    pub picture_font: Option<PictureFont>,
    /// Above 0, the letters appear one by one whenever its node becomes active or its Text changes.
    #[field(min = 0.0, max = 10000.0, step = 0.5)]
    pub letters_per_second: f64,

    /// Higher numbers are drawn in front.
    #[field(step = 0.1)]
    pub sort_layer: i32,
    /// Tick it and it stays put as the camera moves. Its own Position then counts from the Screen Anchor.
    pub on_screen: bool,
    /// A point of the screen: 0, 0 is its top left and 1, 1 its bottom right.
    #[field(min = 0.0, max = 1.0, step = 0.01, dim_unless = self.on_screen)]
    pub screen_anchor: DVec2,
    /// The share of its letters that have appeared.
    #[field(readonly)]
    pub appeared: f64,
}

impl Declared for Label {
    const ABOUT: About = About {
        label: "Label",
        icon: Icon::Type,
        family: Family::Picture,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        let is_clear = self.color.0[3] == 0 && self.outline.0[3] == 0;
        first_of([(is_clear, "its Label's colours are clear, so it can't be seen")])
    }
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: "Label".into(),
            size: 8.0,
            color: Color::WHITE,
            outline: Color([20, 19, 31, 255]),
            lit: true,
            align: Align::Center,
            vertical: Vertical::Top,
            width: 0.0,
            font: None,
            picture_font: None,
            letters_per_second: 0.0,
            sort_layer: 10,
            on_screen: false,
            screen_anchor: DVec2::new(0.5, 0.0),
            appeared: 1.0,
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

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vertical {
    /// The top of the first line.
    Top,
    /// The middle.
    Middle,
    /// The foot of the last line.
    Bottom,
}

/// Letters of one size, drawn side by side in a picture.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct PictureFont {
    /// White letters take the Label's Color.
    #[field(asset = AssetKind::Picture)]
    pub picture: Option<AssetPath>,
    /// The letters that it has, left to right and then down.
    pub letters: String,
    /// The size of one letter's cell.
    #[field(min = 1.0, max = 1024.0, step = 0.2, unit = "pixels")]
    pub letter_size: DVec2,
}

impl Default for PictureFont {
    fn default() -> Self {
        Self { picture: None, letters: (' '..='~').collect(), letter_size: DVec2::new(8.0, 8.0) }
    }
}

/// Makes this node and its children look far away or near. When the view is centred on this node, they are drawn at their
/// true positions.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Parallax {
    /// How fast it goes by, across and up: 1 is with the world, 0 stays on the screen, and over 1 is in front.
    #[field(min = -100.0, max = 100.0, step = 0.01)]
    pub factor: DVec2,
    /// What is below it is drawn again every so far, without end. At 0 it isn't.
    #[field(min = 0.0)]
    pub repeat: DVec2,
}

impl Declared for Parallax {
    const ABOUT: About = About {
        label: "Parallax",
        icon: Icon::Mountain,
        family: Family::View,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        // Hills.
        sign: Some(&[&[(-1.0, 0.8), (-0.3, -0.8), (0.2, 0.3), (0.5, -0.2), (1.0, 0.8)]]),
    };
}

impl Default for Parallax {
    fn default() -> Self {
        Self { factor: DVec2::splat(0.5), repeat: DVec2::ZERO }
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

impl Declared for Spin {
    const ABOUT: About = About {
        label: "Spin",
        icon: Icon::RotateCw,
        family: Family::Picture,
        prominence: Prominence::Picture,
        needs: Some(ComponentKind::Sprite),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let effector = |id| on.scene.node(id)?.get::<super::Effector>();
        let is_belt = |id| effector(id).is_some_and(|it| it.kind == super::EffectorKind::Surface);
        let is_lost = self.belt.is_some_and(|belt| !is_belt(belt));
        first_of([(
            is_lost,
            "its Spin's Belt is missing or has no Surface Effector, so it stays still",
        )])
    }
}

impl Default for Spin {
    fn default() -> Self {
        Self { speed: 1.0, belt: None }
    }
}
