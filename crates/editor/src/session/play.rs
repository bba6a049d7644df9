//! A run of the game inside the editor.

use belfry_player::{Cue, StepClock};
use belfry_runtime::{Event, Expectation, Input, Recording, StepTimes, World};
use belfry_scene::{Document, Project};
use belfry_script::Scripts;

use super::{Console, Message, Run, Severity, game_input::GameInput, play_edits::PlayEdits};
use crate::{background::frame_budget, log::Logged};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Quarter,
    Half,
    Full,
    Double,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Quarter, Self::Half, Self::Full, Self::Double];

    fn factor(self) -> f64 {
        match self {
            Self::Quarter => 0.25,
            Self::Half => 0.5,
            Self::Full => 1.0,
            Self::Double => 2.0,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Quarter => "¼×",
            Self::Half => "½×",
            Self::Full => "1×",
            Self::Double => "2×",
        }
    }
}

pub struct Play {
    recording: Recording,
    /// The world as a document, for the panels.
    view: Document,
    pub input: GameInput,
    /// `None` while paused.
    pub clock: Option<StepClock>,
    /// The sounds of live steps that are yet to be played. Seeking and trails add none.
    pub cues: Vec<Cue>,
    /// The saves of live steps that are yet to be written.
    pub saved: Vec<Event>,
    /// What their menus asked for. The options last until Play stops.
    pub option_changes: Vec<Event>,
    /// Whether a live step has just ended the game.
    pub has_quit: bool,
    pub speed: Speed,
    /// How it was started, and what it expects. Its input is in the recording.
    pub run: Run,
    pub edits: PlayEdits,
    /// The step that a slow seek has yet to reach.
    seeking: Option<u64>,
    /// Whether the window has been hidden since the last frame.
    suspended: bool,
    /// Whether it pauses where the recorded keys end, so that a run that is watched stays on its last step.
    pub pauses_at_end: bool,
}

impl Play {
    pub fn start(recording: Recording, run: Run, scene: Document, now: f64) -> Self {
        Self {
            view: recording.world().view(),
            recording,
            input: GameInput::default(),
            clock: Some(StepClock::starting(now)),
            cues: Vec::new(),
            saved: Vec::new(),
            option_changes: Vec::new(),
            has_quit: false,
            speed: Speed::Full,
            run,
            edits: PlayEdits::new(scene),
            seeking: None,
            suspended: false,
            pauses_at_end: false,
        }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn times_mut(&mut self) -> &mut Option<StepTimes> {
        self.recording.times_mut()
    }

    pub fn world(&self) -> &World {
        self.recording.world()
    }

    pub fn view(&self) -> &Document {
        &self.view
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_none()
    }

    pub fn toggle_pause(&mut self, now: f64) {
        self.seeking = None;
        self.clock = self.is_paused().then_some(StepClock::starting(now));
    }

    /// Until the next [`Play::advance`], no time passes for the game.
    pub fn suspend(&mut self) {
        self.suspended = true;
    }

    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    pub fn is_seeking(&self) -> bool {
        self.seeking.is_some()
    }

    /// The step that it is on, or is on its way to.
    pub fn wanted_step(&self) -> u64 {
        self.seeking.unwrap_or(self.world().steps())
    }

    /// Takes the steps that are due. However long a frame took, each step is the same sixtieth of a second.
    pub fn advance(&mut self, now: f64, console: &mut Console) {
        if std::mem::take(&mut self.suspended) && !self.is_paused() {
            self.clock = Some(StepClock::starting(now));
        }
        if let Some(step) = self.seeking {
            self.seek(step);
        }
        let Some(clock) = &mut self.clock else { return };
        clock.set_speed(self.speed.factor());
        let has_time = frame_budget();
        for _ in 0..clock.take_due(now) {
            self.take_step(console);
            // Slow steps slow the game down: the rest of those that are due are let go.
            if self.is_paused() || !has_time() {
                break;
            }
        }
        self.view = self.world().view();
    }

    /// Pauses, and takes exactly one step.
    pub fn step_once(&mut self, console: &mut Console) {
        (self.clock, self.seeking) = (None, None);
        self.take_step(console);
        self.view = self.world().view();
    }

    /// Pauses on any step of the run. If that takes long, later frames carry on with it.
    pub fn seek(&mut self, step: u64) {
        self.clock = None;
        // A key that was tapped before now was not meant for that step.
        self.input.driver.take(self.recording.world(), &self.view.settings);
        self.seeking = (!self.recording.seek_while(step, frame_budget())).then_some(step);
        self.view = self.world().view();
    }

    /// Applies an edit of the [view](Self::view) to the game, and notes it for when the game stops.
    pub fn edit_by_hand(&mut self, edited: Document, project: &Project) {
        self.seeking = None;
        self.edits.note(&self.view, &edited, project);
        self.adopt(edited);
    }

    /// Applies a change that isn't the user's, such as a reloaded file. It isn't offered for keeping.
    pub fn adopt(&mut self, changed: Document) {
        self.recording.adopt(changed);
        self.view = self.world().view();
    }

    pub fn set_scripts(&mut self, scripts: Scripts) {
        self.recording.set_scripts(scripts);
        self.view = self.world().view();
    }

    pub fn replace_scenes(&mut self, scenes: Vec<Document>) {
        self.recording.replace_scenes(scenes);
    }

    /// Adds to what the run expects, in place of the same claim about the same field and step.
    pub fn expect(&mut self, expected: Expectation) {
        self.run.take.expect.retain(|other| !other.is_about_the_same_as(&expected));
        self.run.take.expect.push(expected);
        self.run.take.expect.sort_by_key(|expected| expected.step);
    }

    /// A rewound run goes on as it was recorded, until the player does anything.
    fn feed(&mut self, input: Input) {
        let clicks = input.pointer_down && self.recording.log().reads_pointer();
        if !self.recording.is_rewound() {
            self.recording.step(input);
        } else if (input.held.0 | input.pressed.0) != 0 || clicks {
            let now = self.world().steps();
            self.run.take.expect.retain(|expected| expected.until <= now);
            self.pauses_at_end = false;
            self.recording.step(input);
        } else {
            self.recording.replay_step();
            self.clock.take_if(|_| self.pauses_at_end && !self.recording.is_rewound());
        }
    }

    fn take_step(&mut self, console: &mut Console) {
        let input = self.input.driver.take(self.recording.world(), &self.view.settings);
        self.feed(input);
        let world = self.recording.world();
        self.cues.extend(Cue::of_step(world));
        for event in world.events() {
            match event {
                Event::Option(_) => self.option_changes.push(event.clone()),
                Event::Print { node, text } => {
                    // A terminal that has gone away is no reason to stop the game.
                    std::io::Write::write_all(
                        &mut std::io::stdout(),
                        format!("{text}\n").as_bytes(),
                    )
                    .log_error("can't print");
                    let name = self.view.scene.node(*node).map_or("", |node| &node.name);
                    let detail = format!("{name}, step {}", world.steps());
                    console.push(Message {
                        detail,
                        node: Some(*node),
                        ..Message::new(Severity::Info, text)
                    });
                }
                Event::Warning(text) => console.push(Message::new(Severity::Warning, text)),
                Event::Saved { .. } => self.saved.push(event.clone()),
                Event::Quit => (self.clock, self.has_quit) = (None, true),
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
