//! The commands of the timeline, the trails and takes.

use belfry_edit::{EditError, assets};
use belfry_runtime::{Recording, Take, World};
use belfry_scene::{AssetKind, AssetPath};
use egui::{Key, KeyboardShortcut, Modifiers};

use super::{Run, arcs, keeping, run::name_in_take};
use crate::{
    commands::About,
    console::Severity,
    dialogs::{Dialog, Naming},
    editor::Editor,
    layout::Tab,
    play::Play,
    session::Request,
    widgets,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    PlayFromHere,
    Replay,
    StepBack,
    Speed(Speed),
    KeepChanges,
    Trails,
    ForgetRun,
    JumpArcs,
    SaveTake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Quarter,
    Half,
    Full,
    Double,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Quarter, Self::Half, Self::Full, Self::Double];

    pub fn factor(self) -> f64 {
        self.facts().0
    }

    pub fn sign(self) -> &'static str {
        self.facts().1
    }

    fn facts(self) -> (f64, &'static str, &'static str) {
        match self {
            Self::Quarter => (0.25, "¼×", "Quarter speed"),
            Self::Half => (0.5, "½×", "Half speed"),
            Self::Full => (1.0, "1×", "Full speed"),
            Self::Double => (2.0, "2×", "Double speed"),
        }
    }
}

impl Tune {
    #[rustfmt::skip]
    pub fn about(self) -> About {
        let with = |modifiers, key| vec![KeyboardShortcut::new(modifiers, key)];
        let (label, keys, help) = match self {
            Self::PlayFromHere => ("Play from here", with(Modifiers::SHIFT, Key::F5), "Plays with the knight at the pointer, or in the middle of the view. The scene doesn't change."),
            Self::Replay => ("Replay", vec![], "Plays the run whose trails are shown, from the chosen step. Any game key takes over."),
            Self::StepBack => ("Step back", with(Modifiers::SHIFT, Key::F7), "Pauses, and goes back one step."),
            Self::Speed(speed) => (speed.facts().2, vec![], "Changes how fast steps come, and nothing that they do."),
            Self::KeepChanges => ("Keep changes from Play", vec![], "Makes what was changed by hand in the last Play one undo step in each scene."),
            Self::Trails => ("Trails", with(Modifiers::NONE, Key::T), "Draws where each body went in the last run, and redraws it as the scene is edited."),
            Self::ForgetRun => ("Forget the run", vec![], "Puts the trails and the timeline away until the next Play."),
            Self::JumpArcs => ("Jump arcs", with(Modifiers::NONE, Key::J), "Draws held and tapped jumps from the pointer, or from the knight while he is selected."),
            Self::SaveTake => ("Save as take…", vec![], "Saves this run's keys, and what it expects, in scenes/takes."),
        };
        About { label, help, keys }
    }
}

impl Editor {
    pub fn tune_obstacle(&self, command: Tune) -> Option<&'static str> {
        let (session, tuning) = (&self.session, &self.session.tuning);
        let has_run = tuning.trails.run(session.document()).is_some();
        let has_changes = !tuning.offer.is_empty();
        match (command, session.is_playing()) {
            (Tune::StepBack | Tune::Speed(_), false) => Some("The game isn't running."),
            (Tune::PlayFromHere | Tune::Replay | Tune::ForgetRun | Tune::KeepChanges, true) => {
                Some("Stop the game first.")
            }
            (Tune::Replay | Tune::ForgetRun | Tune::SaveTake, false) if !has_run => {
                Some("Play the scene first.")
            }
            (Tune::KeepChanges, _) if !has_changes => Some("Nothing was changed in the last Play."),
            _ => None,
        }
    }

    pub fn is_tune_on(&self, command: Tune) -> Option<bool> {
        let session = &self.session;
        match command {
            Tune::Speed(speed) => Some(session.play.as_ref().is_some_and(|it| it.speed == speed)),
            Tune::Trails => Some(!session.tuning.trails.hidden),
            Tune::JumpArcs => Some(session.tuning.arcs.on),
            _ => None,
        }
    }

    pub fn tune(&mut self, command: Tune, ctx: &egui::Context) {
        let session = &mut self.session;
        match (command, &mut session.play) {
            (Tune::PlayFromHere, _) => self.play_from_here(ctx),
            (Tune::Replay, _) => self.replay(ctx),
            (Tune::StepBack, Some(play)) => play.seek(play.wanted_step().saturating_sub(1)),
            (Tune::Speed(speed), Some(play)) => play.speed = speed,
            (Tune::StepBack | Tune::Speed(_), None) => {}
            (Tune::KeepChanges, _) => keeping::keep(session),
            (Tune::Trails, _) => session.tuning.trails.hidden ^= true,
            (Tune::ForgetRun, _) => session.tuning.trails.forget(),
            (Tune::JumpArcs, _) => {
                session.tuning.arcs.on ^= true;
                if session.tuning.arcs.on && arcs::player(session).is_none() {
                    session.say(Severity::Info, NO_PLAYER);
                }
            }
            (Tune::SaveTake, play) => {
                play.iter_mut().for_each(|play| play.seek(play.world().steps()));
                let file = self.run_to_save().and_then(|run| run.file);
                let name = file.as_ref().map_or("", AssetPath::stem);
                self.dialogs.push(Dialog::name(Naming::Take, name));
            }
        }
    }

    /// Starts Play with a run's starting changes, and its input ahead.
    pub fn start_game(&mut self, run: Run, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        let session = &mut self.session;
        let scripts = self.panels.code.with_unsaved(&session.scripts);
        session.status = None;
        scripts.errors().into_iter().for_each(|error| session.report(error.into()));
        let (scene, mut document) = (session.document().clone(), session.document().clone());
        let tape = run.take.prepare(&session.project, &mut document, &scripts);
        let Some(tape) = session.checked(tape) else { return };
        let recording = Recording::new(World::start(&session.project, document, scripts), tape);
        let play =
            session.play.insert(Play::start(recording, run, scene, ctx.input(|input| input.time)));
        play.input = belfry_player::InputDriver::starting_with(&session.devices.keyboard);
        session.tuning.offer = keeping::Offer::default();
        session.request(Request::Show(Tab::Viewport));
        self.panels.viewport.look_through = true;
    }

    fn play_from_here(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        let middle = self.panels.viewport.canvas().map(|canvas| canvas.center);
        let Some(at) = session.tuning.pointer.or(middle) else { return };
        let mut scene = session.document().scene.clone();
        let player = arcs::player(session).and_then(|id| Some((id, name_in_take(&scene, id)?)));
        let Some((id, name)) = player else { return session.say(Severity::Info, NO_PLAYER) };
        scene.set_world_position(id, at.round());
        let local = scene.node(id).map_or(at, |node| node.position);
        let set = vec![(format!("{name}.position"), format!("{},{}", local.x, local.y))];
        let run = Run::new(session.document(), set);
        self.start_game(run, ctx);
    }

    fn replay(&mut self, ctx: &egui::Context) {
        let trails = &self.session.tuning.trails;
        let Some((run, cursor)) =
            trails.run(self.session.document()).map(|run| (run.clone(), trails.cursor))
        else {
            return;
        };
        self.start_game(run, ctx);
        if let Some((play, step)) = self.session.play.as_mut().zip(cursor) {
            play.seek(step);
        }
    }

    fn run_to_save(&self) -> Option<Run> {
        match &self.session.play {
            Some(play) => Some(play.run.recorded(play.recording(), &play.view().settings)),
            None => self.session.tuning.trails.run(self.session.document()).cloned(),
        }
    }

    /// Only the take that the run began as can be saved over.
    pub fn save_take(&mut self, name: &str) -> Result<AssetPath, EditError> {
        let run = self.run_to_save().ok_or("There is no run to save.".to_owned())?;
        if run.take.steps() > Take::MAX_STEPS {
            return Err(format!("A take has at most {} steps.", Take::MAX_STEPS).into());
        }
        let session = &mut self.session;
        let folder = run.file.as_ref().and_then(AssetPath::folder);
        let folder = folder.map_or_else(|| AssetPath::new(assets::home(AssetKind::Take)), Ok)?;
        let path = assets::named(&folder, name, ".ron")?;
        if run.file.as_ref() != Some(&path) {
            assets::refuse_taken(&session.project, &path)?;
        }
        session.project.write(&[(path.clone(), run.take.to_text())])?;
        match &mut session.play {
            Some(play) => play.run.file = Some(path.clone()),
            None => session.tuning.trails.choose(Run::of_file(path.clone(), run.take)),
        }
        session.say(Severity::Info, format!("Saved {path}."));
        session.request(Request::Show(Tab::Takes));
        Ok(path)
    }
}

const NO_PLAYER: &str = "This needs a body that is driven by keys, with a name of its own.";
