use belfry_reflect::{Layers, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence};

/// Stops bodies: a floor, a wall, a plank or a crate's sides.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Collider {
    /// Its shape, unless the Outline has points.
    #[field(dim_unless = self.outline.is_empty())]
    pub kind: ShapeKind,
    /// Width and height. A Circle is as wide as the smaller of the two.
    #[field(min = 0.0, dim_unless = self.outline.is_empty())]
    pub size: DVec2,
    /// Corners, in order round the shape. Three or more replace the box, and may be concave.
    pub outline: Vec<DVec2>,
    /// How far the shape is from the node.
    pub offset: DVec2,
    /// Untick it and nothing is stopped.
    pub solid: bool,
    /// Stops only bodies that come from above. They can jump up through it, and drop through with down and jump.
    #[field(dim_unless = self.solid)]
    pub one_way: bool,
    /// It stops bodies whose Mask has this layer.
    pub layer: Layers,
    /// It also stops bodies on these layers, whatever their Mask says.
    pub include_layers: Layers,
    /// It never stops bodies on these layers.
    pub exclude_layers: Layers,
    /// Tick it to make the surface slippery, sticky or bouncy.
    pub material: Option<Material>,
}

impl Declared for Collider {
    const ABOUT: About = About {
        label: "Collider",
        icon: Icon::Square,
        family: Family::Collision,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        self.shape().problems("Collider")
    }
}

impl Default for Collider {
    fn default() -> Self {
        let Shape { kind, size, outline, offset } = Shape::default();
        Self {
            kind,
            size,
            outline,
            offset,
            solid: true,
            one_way: false,
            layer: Layers::WORLD,
            include_layers: Layers::NOTHING,
            exclude_layers: Layers::NOTHING,
            material: None,
        }
    }
}

impl Collider {
    pub fn shape(&self) -> Shape {
        Shape {
            kind: self.kind,
            size: self.size,
            outline: self.outline.clone(),
            offset: self.offset,
        }
    }
}

/// How a surface feels.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Under 1, bodies are slow to start and to stop, as on ice. Over 1, Drift dies sooner, as in tar.
    #[field(min = 0.0, step = 0.01)]
    pub friction: f64,
    /// The share of its speed that a body leaves with after hitting any side.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub bounce: f64,
    /// Tick it and bodies can neither slide down it nor jump from its sides.
    pub no_wall_moves: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { friction: 1.0, bounce: 0.0, no_wall_moves: false }
    }
}

/// A region that notices what enters and leaves it. Effectors and scripts act on what it holds.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Area {
    /// The region, round the node.
    pub shape: Shape,
    /// Other Areas notice this one if their Mask has this layer.
    pub layer: Layers,
    /// It notices bodies and Areas on these layers.
    pub mask: Layers,
    /// Tick it and it notices players too, whatever their Layer.
    pub notices_players: bool,
}

impl Declared for Area {
    const ABOUT: About = About {
        label: "Area",
        icon: Icon::SquareDashed,
        family: Family::Sensing,
        prominence: Prominence::Region,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        self.shape.problems("Area")
    }
}

impl Default for Area {
    fn default() -> Self {
        Self {
            shape: Shape::default(),
            layer: Layers::WORLD,
            mask: Layers::WORLD,
            notices_players: false,
        }
    }
}

/// A box, a circle or an outline.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its shape, unless the Outline has points.
    #[field(dim_unless = self.outline.is_empty())]
    pub kind: ShapeKind,
    /// Width and height. A Circle is as wide as the smaller of the two.
    #[field(min = 0.0, dim_unless = self.outline.is_empty())]
    pub size: DVec2,
    /// Corners, in order round the shape. Three or more replace the box, and may be concave.
    pub outline: Vec<DVec2>,
    /// How far the shape is from the node.
    pub offset: DVec2,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            kind: ShapeKind::Rectangle,
            size: DVec2::splat(64.0),
            outline: Vec::new(),
            offset: DVec2::ZERO,
        }
    }
}

impl Shape {
    /// `label` is its component's.
    fn problems(&self, label: &str) -> Vec<String> {
        let is_empty = self.outline.is_empty() && self.size.min_element() == 0.0;
        super::about::first_of([
            (
                matches!(self.outline.len(), 1 | 2),
                &format!("its {label}'s Outline encloses nothing: it needs three points or more"),
            ),
            (is_empty, &format!("its {label}'s Size is zero, so it encloses nothing")),
        ])
    }

    /// Its edge in the node's own space, Offset included. A Circle is given as `circle_sides` corners.
    pub fn corners(&self, circle_sides: usize) -> Vec<DVec2> {
        let half = self.size / 2.0;
        let around: Vec<DVec2> = match self.kind {
            _ if !self.outline.is_empty() => self.outline.clone(),
            ShapeKind::Rectangle => {
                vec![-half, DVec2::new(half.x, -half.y), half, DVec2::new(-half.x, half.y)]
            }
            ShapeKind::Circle => (0..circle_sides)
                .map(|side| {
                    DVec2::from_angle(std::f64::consts::TAU * side as f64 / circle_sides as f64)
                        * self.radius()
                })
                .collect(),
        };
        around.into_iter().map(|corner| corner + self.offset).collect()
    }

    /// Its radius, if it is a Circle.
    pub fn radius(&self) -> f64 {
        self.size.min_element() / 2.0
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    /// A box of Size.
    Rectangle,
    /// The largest circle that fits in Size.
    Circle,
}
