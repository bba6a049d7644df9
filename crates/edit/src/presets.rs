//! Named starting points for Particles.

use belfry_scene::{
    Color,
    components::{Emitting, Particles},
};
use glam::dvec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Dust,
    Sparks,
    Rain,
    Smoke,
    Splash,
}

impl Preset {
    pub const ALL: [Self; 5] = [Self::Dust, Self::Sparks, Self::Rain, Self::Smoke, Self::Splash];

    /// Its label, and what it is.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Dust => ("Dust", "A puff at a body's feet when it lands."),
            Self::Sparks => ("Sparks", "A bright burst on the word `burst`."),
            Self::Rain => ("Rain", "Falls from a wide line. Put it above the view, or On Screen."),
            Self::Smoke => ("Smoke", "Rises, grows and thins."),
            Self::Splash => ("Splash", "Drops where a body enters this node's Area."),
        }
    }

    pub fn particles(self) -> Particles {
        let fading = |[red, green, blue, alpha]: [u8; 4]| Particles {
            color: Color([red, green, blue, alpha]),
            end_color: Color([red, green, blue, 0]),
            ..Particles::default()
        };
        match self {
            Self::Dust => Particles {
                when: Emitting::OnLanding,
                count: 8,
                life: 0.4,
                area: dvec2(8.0, 0.0),
                speed: 60.0,
                spread: 170.0,
                drag: 6.0,
                growth: 1.6,
                ..fading([226, 218, 200, 200])
            },
            Self::Sparks => Particles {
                when: Emitting::OnWord,
                count: 20,
                life: 0.5,
                speed: 150.0,
                spread: 360.0,
                variety: 0.6,
                drag: 3.0,
                gravity: dvec2(0.0, 160.0),
                growth: 0.5,
                end_color: Color([255, 90, 30, 0]),
                additive: true,
                ..fading([255, 236, 150, 255])
            },
            Self::Rain => Particles {
                rate: 220.0,
                life: 1.3,
                area: dvec2(800.0, 0.0),
                speed: 380.0,
                direction: 95.0,
                spread: 2.0,
                variety: 0.2,
                size: dvec2(1.0, 7.0),
                end_color: Color([170, 200, 240, 110]),
                ..fading([170, 200, 240, 150])
            },
            Self::Smoke => Particles {
                rate: 9.0,
                life: 2.6,
                area: dvec2(4.0, 0.0),
                speed: 22.0,
                spread: 30.0,
                gravity: dvec2(4.0, -3.0),
                size: dvec2(3.0, 3.0),
                growth: 3.5,
                ..fading([170, 170, 185, 150])
            },
            Self::Splash => Particles {
                when: Emitting::OnEnter,
                count: 18,
                life: 0.6,
                area: dvec2(10.0, 0.0),
                speed: 170.0,
                spread: 70.0,
                variety: 0.5,
                gravity: dvec2(0.0, 560.0),
                ..fading([190, 225, 255, 255])
            },
        }
    }
}
