//! A run of the game inside the editor.

use belfry_player::{Cue, GameKeys, StepClock};
use belfry_runtime::{Event, Input, World};
use belfry_scene::Document;
use glam::DVec2;

use crate::console::{Console, Message, Severity};

pub struct Play {
    world: World,
    /// The world as a document, for the panels.
    view: Document,
    pub keys: GameKeys,
    /// Where the pointer is in the world, and whether its button is down.
    pub pointer: (DVec2, bool),
    /// `None` while paused.
    pub clock: Option<StepClock>,
    /// The sounds of live steps that are yet to be played. Seeking and trails add none.
    pub cues: Vec<Cue>,
}

impl Play {
    pub fn start(world: World, now: f64) -> Self {
        Self {
            view: world.view(),
            world,
            keys: GameKeys::default(),
            pointer: (DVec2::ZERO, false),
            clock: Some(StepClock::starting(now)),
            cues: Vec::new(),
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
        self.clock = self.is_paused().then_some(StepClock::starting(now));
    }

    /// Takes the steps that are due. However long a frame took, each step is the same sixtieth of a second.
    pub fn advance(&mut self, now: f64, console: &mut Console) {
        let Some(clock) = &mut self.clock else { return };
        for _ in 0..clock.take_due(now) {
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
        self.cues.extend(Cue::of_step(&self.world));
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
