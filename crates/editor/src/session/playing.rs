//! Starting, pausing and replaying the game, and saving a run as a take.

use belfry_edit::{EditError, assets};
use belfry_runtime::{Event, Recording, Take};
use belfry_scene::{AssetKind, AssetPath, Document, NodeId, components::CharacterBody};

use super::{
    Command, Message, PanelId, Play, Request, Run, Session, Severity, conditions::Need, keeping,
};
use crate::widgets;

impl Session {
    pub(crate) fn play_or_stop(&mut self, ctx: &egui::Context) {
        if self.is_playing() {
            widgets::release_keyboard(ctx);
            self.stop();
            self.viewport.look_through = false;
        } else {
            let mut run = Run::new(self.document(), Vec::new());
            self.give_play_start(&mut run.take);
            self.start_game(run, ctx);
        }
    }

    pub(crate) fn pause(&mut self, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        if let Some(play) = &mut self.play {
            play.toggle_pause(ctx.input(|input| input.time));
        }
    }

    pub(crate) fn step(&mut self, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        if !self.is_playing() {
            self.play_or_stop(ctx);
        }
        if let Some(play) = &mut self.play {
            play.step_once(&mut self.console);
        }
    }

    /// Starts Play with a run's overrides, and with its recorded keys waiting to be replayed.
    pub(crate) fn start_game(&mut self, run: Run, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        let scripts = self.texts.with_unsaved(&self.scripts);
        self.status = None;
        scripts.errors().into_iter().for_each(|error| self.report(error.into()));
        let scene = self.document().clone();
        let start = run.take.start(&self.project, scene.clone(), scripts);
        let Some((world, tape)) = self.checked(start) else { return };
        for event in world.events() {
            if let Event::Warning(text) = event {
                self.report(Message::new(Severity::Warning, text));
            }
        }
        let recording = Recording::new(world, tape);
        let play =
            self.play.insert(Play::start(recording, run, scene, ctx.input(|input| input.time)));
        play.input = super::game_input::GameInput::starting_with(&self.devices.keyboard);
        play.pauses_at_end = play.recording().is_rewound();
        self.tuning.offer = keeping::Offer::default();
        self.request(Request::Show(PanelId::VIEWPORT));
        self.viewport.look_through = true;
    }

    pub(crate) fn play_from_here(&mut self, ctx: &egui::Context) {
        let middle = self.viewport.canvas.map(|canvas| canvas.center);
        let Some(at) = self.viewport.pointer.or(middle) else { return };
        let mut scene = self.document().scene.clone();
        let player = self.player().and_then(|id| Some((id, scene.unique_name(id)?)));
        let Some((id, name)) = player else { return self.say(Severity::Info, NO_PLAYER) };
        scene.set_world_position(id, at.round());
        let local = scene.node(id).map_or(at, |node| node.position);
        let set = vec![(format!("{name}.position"), format!("{},{}", local.x, local.y))];
        let mut run = Run::new(self.document(), set);
        self.give_play_start(&mut run.take);
        // A save would put him somewhere else, so only its variables are taken.
        if let Some((_, save)) = run.take.save.take() {
            let mut start = self.document().clone();
            start.start_variables_from(&save.variables);
            run.take.set_variables(
                start.all_variables().map(|(name, value)| (name.into(), value.typed())),
            );
        }
        self.start_game(run, ctx);
    }

    pub(crate) fn replay(&mut self, ctx: &egui::Context) {
        let trails = &self.tuning.trails;
        let Some((run, cursor)) =
            trails.run(self.document()).map(|run| (run.clone(), trails.cursor))
        else {
            return;
        };
        self.start_game(run, ctx);
        if let Some((play, step)) = self.play.as_mut().zip(cursor) {
            play.seek(step);
        }
    }

    pub(crate) fn run_to_save(&self) -> Option<Run> {
        match &self.play {
            Some(play) => Some(play.run.recorded(play.recording(), &play.view().settings)),
            None => self.tuning.trails.run(self.document()).cloned(),
        }
    }

    /// Plays a run from its start.
    pub(crate) fn replay_run(&mut self, run: Run) {
        if let Some(reason) = Need::Stopped.unmet(self) {
            return self.say(Severity::Info, reason);
        }
        self.tuning.trails.choose(run);
        self.request(Request::Run(Command::Replay));
    }

    pub(crate) fn toggle_jump_arcs(&mut self) {
        self.tuning.shows_arcs ^= true;
        if self.tuning.shows_arcs && self.player().is_none() {
            self.say(Severity::Info, NO_PLAYER);
        }
    }

    /// The selected player, or else the first.
    pub(crate) fn player(&self) -> Option<NodeId> {
        let document = self.document();
        let mut all =
            self.selection().into_iter().rev().chain(document.scene.subtree(document.scene.root()));
        all.find(|id| is_player(document, *id))
    }

    /// Only the take that the run began as can be saved over.
    pub(crate) fn save_take(&mut self, name: &str) -> Result<AssetPath, EditError> {
        let run = self.run_to_save().ok_or("There is no run to save.".to_owned())?;
        if run.take.steps() > Take::MAX_STEPS {
            return Err(format!("A take has at most {} steps.", Take::MAX_STEPS).into());
        }
        let folder = run.file.as_ref().and_then(AssetPath::folder);
        let folder = folder.map_or_else(|| AssetPath::new(assets::home(AssetKind::Take)), Ok)?;
        let path = assets::named(&folder, name, ".ron")?;
        if run.file.as_ref() != Some(&path) {
            assets::refuse_taken(&self.project, &path)?;
        }
        self.project.write(&[(path.clone(), run.take.to_text())])?;
        match &mut self.play {
            Some(play) => play.run.file = Some(path.clone()),
            None => self.tuning.trails.choose(Run::of_file(path.clone(), run.take)),
        }
        self.say(Severity::Info, format!("Saved {path}."));
        self.request(Request::Show(PanelId::TAKES));
        Ok(path)
    }
}

const NO_PLAYER: &str = "This needs a player with a name of its own: a body that is driven by keys, or has Player ticked.";

fn is_player(document: &Document, id: NodeId) -> bool {
    let body = document.scene.node(id).and_then(|node| node.get::<CharacterBody>());
    body.is_some_and(CharacterBody::is_player)
        && document.scene.holds_upward(id, |node| node.active)
}
