//! A run of the game inside the editor.

use belfry_runtime::{Event, Input, STEPS_PER_SECOND, World};
use belfry_scene::Document;
use glam::DVec2;

use crate::{
    console::{Console, Message, Severity},
    game_keys::GameKeys,
};

/// After a stall, the game catches up by at most this many seconds, and lets the rest go.
const MAX_CATCH_UP: f64 = 0.5;

pub struct Play {
    world: World,
    /// The world as a document, for the panels.
    view: Document,
    pub keys: GameKeys,
    /// Where the pointer is in the world, and whether its button is down.
    pub pointer: (DVec2, bool),
    /// The time up to which steps have been taken; `None` while paused.
    clock: Option<f64>,
}

impl Play {
    pub fn start(world: World, now: f64) -> Self {
        Self {
            view: world.view(),
            world,
            keys: GameKeys::default(),
            pointer: (DVec2::ZERO, false),
            clock: Some(now),
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn view(&self) -> &Document {
        &self.view
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_none()
    }

    pub fn toggle_pause(&mut self, now: f64) {
        self.clock = self.is_paused().then_some(now);
    }

    /// Takes the steps that are due. However long a frame took, each step is the same sixtieth of a second.
    pub fn advance(&mut self, now: f64, console: &mut Console) {
        let Some(clock) = self.clock.map(|clock| clock.max(now - MAX_CATCH_UP)) else { return };
        let rate = STEPS_PER_SECOND as f64;
        // The hair keeps frames of exactly one step from giving none and then two.
        let due = ((now - clock) * rate + 1e-3).floor();
        self.clock = Some(clock + due / rate);
        for _ in 0..due as u32 {
            if !self.is_paused() {
                self.take_step(console);
            }
        }
        self.view = self.world.view();
    }

    /// Pauses, and takes exactly one step.
    pub fn step_once(&mut self, console: &mut Console) {
        self.clock = None;
        self.take_step(console);
        self.view = self.world.view();
    }

    /// Changes the running world by hand.
    pub fn change(&mut self, change: impl FnOnce(&mut World)) {
        change(&mut self.world);
        self.view = self.world.view();
    }

    fn take_step(&mut self, console: &mut Console) {
        let (held, pressed) = self.keys.take(&self.view.settings);
        self.world.step(Input {
            held,
            pressed,
            pointer: self.pointer.0,
            pointer_down: self.pointer.1,
        });
        for event in self.world.events() {
            match event {
                Event::Print { node, text } => {
                    // A terminal that has gone away is no reason to stop the game.
                    std::io::Write::write_all(
                        &mut std::io::stdout(),
                        format!("{text}\n").as_bytes(),
                    )
                    .ok();
                    let name = self.view.scene.node(*node).map_or("", |node| &node.name);
                    let detail = format!("{name}, step {}", self.world.steps());
                    console.push(Message {
                        detail,
                        node: Some(*node),
                        ..Message::new(Severity::Info, text)
                    });
                }
                Event::Error(error) => {
                    self.clock = None;
                    console.push(Message {
                        file: Some(error.error.clone()),
                        node: Some(error.node),
                        ..Message::new(Severity::Error, error)
                    });
                }
                _ => {}
            }
        }
    }
}
