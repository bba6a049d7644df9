//! Plays the selected nodes' Particles while no game runs.

use std::sync::Arc;

use belfry_render::Frame;
use belfry_scene::{
    Document, Emission, Output,
    components::{Emitting, Particles},
};

use crate::{
    session::{Canvas, Session},
    traits::{Claim, Tool, ToolView},
};

/// Between the end of one burst and the next.
const REST_SECONDS: f64 = 0.4;

#[derive(Default)]
pub struct ParticlePreview {
    now: f64,
    is_playing: bool,
}

impl Tool for ParticlePreview {
    fn claim(&self) -> Claim {
        Claim::None
    }

    fn update(&mut self, view: &ToolView<'_>, _: &mut Session) {
        self.now = view.ui.input(|input| input.time);
    }

    fn adjust_frame(&mut self, frame: &mut Frame, session: &Session, _: Canvas) {
        let scene = &frame.document.scene;
        let emission = |&node| {
            let particles = scene.node(node)?.get::<Particles>()?;
            let (began, output) = match particles.when {
                Emitting::Steadily => (self.now - particles.life, Output::Steady(f64::INFINITY)),
                _ => {
                    let period = particles.life + REST_SECONDS;
                    ((self.now / period).floor() * period, Output::Burst)
                }
            };
            Some(Emission {
                node,
                particles: Arc::new(particles.clone()),
                origin: scene.world_position(node),
                began,
                output,
            })
        };
        let emissions = Vec::from_iter(
            frame.selected.iter().filter(|_| !session.is_playing()).filter_map(emission),
        );
        self.is_playing = !emissions.is_empty();
        if self.is_playing {
            (frame.document.show.emissions, frame.document.show.seconds) =
                (emissions.into(), self.now);
        }
    }

    fn draw(&mut self, view: &ToolView<'_>, _: &mut Session, _: &Document) {
        if self.is_playing {
            view.ui.ctx().request_repaint_after_secs(1.0 / 60.0);
        }
    }
}
