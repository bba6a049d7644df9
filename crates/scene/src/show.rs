//! What a run shows besides its nodes. No step's result depends on any of it.

use std::sync::Arc;

use glam::DVec2;

use crate::{
    Color, NodeId, Options,
    components::{Dialogue, Particles},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Show {
    /// The Camera's Zoom.
    pub zoom: f64,
    /// How far a shake has thrown the view.
    pub shake: DVec2,
    /// Covers everything.
    pub fade: Color,
    /// The time that `emissions` are seen at.
    pub seconds: f64,
    /// Covers the world, behind what is on the screen.
    pub shade: Color,
    pub emissions: Arc<Vec<Emission>>,
    pub page: Option<Arc<Page>>,
    /// Whoever runs the game puts them here, for menus and texts to show.
    pub options: Arc<Options>,
}

impl Default for Show {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            shake: DVec2::ZERO,
            fade: Color::CLEAR,
            seconds: 0.0,
            shade: Color::CLEAR,
            emissions: Arc::default(),
            page: None,
            options: Arc::default(),
        }
    }
}

/// Particles from one place. Where each is follows from this and the time.
#[derive(Clone, Debug, PartialEq)]
pub struct Emission {
    /// It may have been removed since.
    pub node: NodeId,
    pub particles: Arc<Particles>,
    pub origin: DVec2,
    pub began: f64,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Burst,
    /// Until this time, which is infinite while it goes on.
    Steady(f64),
}

impl Emission {
    /// When its last particle has gone.
    pub fn over_at(&self) -> f64 {
        self.particles.life
            + match self.output {
                Output::Burst => self.began,
                Output::Steady(until) => until,
            }
    }
}

/// The page of a Dialogue that is being read, in the language that it was written in.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub dialogue: Arc<Dialogue>,
    pub speaker: String,
    pub text: String,
    /// The share of its letters that have appeared.
    pub appeared: f64,
    pub choices: Vec<String>,
    pub chosen: usize,
}
