use belfry_reflect::{Color, Reflect};

use super::{About, Declared, Family, Icon, Prominence};

/// The light that is everywhere in this scene. A dark one makes a cave, where Lights show.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct AmbientLight {
    /// Multiplies the world's colours. White is day, and black shows nothing.
    pub color: Color,
}

impl Declared for AmbientLight {
    const ABOUT: About = About {
        label: "Ambient Light",
        icon: Icon::Moon,
        family: Family::View,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for AmbientLight {
    fn default() -> Self {
        Self { color: Color([70, 74, 110, 255]) }
    }
}

/// Lights the world round this node, on top of the Ambient Light.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Light {
    /// Its colour.
    pub color: Color,
    /// How bright it is in the middle.
    #[field(min = 0.0, max = 2.0, step = 0.01, slider)]
    pub strength: f64,
    /// How far it reaches.
    #[field(min = 1.0, max = 2048.0)]
    pub radius: f64,
    /// How wide it shines, about the node's x axis. Turn the node to aim it.
    #[field(min = 1.0, max = 360.0, unit = "degrees")]
    pub cone: f64,
    /// How much it wavers, as a flame does.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub flicker: f64,
    /// Solid tiles and Colliders stop it.
    pub shadows: bool,
}

impl Declared for Light {
    const ABOUT: About = About {
        label: "Light",
        icon: Icon::Lightbulb,
        family: Family::View,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        // A star.
        sign: Some(&[
            &[(-1.0, 0.0), (1.0, 0.0)],
            &[(0.0, -1.0), (0.0, 1.0)],
            &[(-0.6, -0.6), (0.6, 0.6)],
            &[(-0.6, 0.6), (0.6, -0.6)],
        ]),
    };
}

impl Default for Light {
    fn default() -> Self {
        Self {
            color: Color([255, 214, 160, 255]),
            strength: 1.0,
            radius: 112.0,
            cone: 360.0,
            flicker: 0.0,
            shadows: true,
        }
    }
}
