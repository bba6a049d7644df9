//! The run that the timeline, the trails and the plots show.

use belfry_runtime::{Failure, Recording, Take};
use belfry_scene::{AssetKind, AssetPath, Document, NodeId};
use belfry_script::Scripts;
use glam::DVec2;

use super::{Session, keeping, trails};

#[derive(Default)]
pub struct Tuning {
    pub trails: trails::Trails,
    pub reach: super::reach::Reach,
    pub shows_arcs: bool,
    /// What was changed by hand in the last Play, until it is kept or the next one starts.
    pub offer: keeping::Offer,
}

/// All that a run's outcome depends on, but for the keys.
#[derive(Clone, PartialEq)]
pub struct RunInputs {
    pub document: Document,
    pub files_version: u64,
    unsaved_scripts: Vec<(AssetPath, String)>,
}

/// The run that the timeline and the plots show: the one being played, or the trails'.
pub struct ShownRun<'a> {
    pub recording: &'a Recording,
    pub take: &'a Take,
    pub failures: &'a [Failure],
    pub step: Option<u64>,
    /// The same run before the last edit.
    pub before: Option<&'a Recording>,
    pub stale: bool,
}

impl RunInputs {
    pub(crate) fn scripts(&self, saved: &Scripts) -> Scripts {
        let with = |scripts: Scripts, (path, text): &(_, String)| scripts.with_source(path, text);
        self.unsaved_scripts.iter().fold(saved.clone(), with)
    }
}

impl Session {
    pub(crate) fn run_inputs(&self) -> RunInputs {
        let scripts =
            self.texts.unsaved().filter(|(path, _)| path.kind() == Some(AssetKind::Script));
        RunInputs {
            document: self.tab().open.document().clone(),
            files_version: self.files_version,
            unsaved_scripts: scripts.map(|(path, text)| (path.clone(), text.to_owned())).collect(),
        }
    }

    /// Takes what other threads have worked out for the trails and Reach, and starts them again if that is out of date.
    pub(crate) fn update_trails(&mut self, ctx: &egui::Context) {
        let mid_gesture = ctx.text_edit_focused() || ctx.input(|input| input.pointer.any_down());
        let inputs = self.run_inputs();
        self.update_reach(ctx, &inputs);
        trails::update(self, ctx, &inputs, mid_gesture);
        if let Some(corners) = self.tuning.trails.take_box_to_frame() {
            self.tab_mut().box_to_frame = Some(corners);
            ctx.request_repaint();
        }
    }

    /// A body's place on each step of the run whose trails are shown. `None` while they are out of date.
    pub fn trail(&self, body: NodeId) -> Option<Vec<DVec2>> {
        let shown = self.shown_run().filter(|shown| !shown.stale && !self.is_playing())?;
        let track = shown.recording.log().track(body)?;
        let steps = 0..=shown.recording.log().steps();
        Some(steps.filter_map(|step| Some(track.at(step)?.position)).collect())
    }

    /// Ends Play. Its run stays as trails, and what was changed by hand waits to be kept.
    pub(crate) fn stop(&mut self) {
        let Some(play) = self.play.take() else { return };
        let run = play.run.recorded(play.recording(), &play.view().settings);
        if play.recording().log().moving().next().is_some() {
            self.tuning.trails.choose(run);
        }
        self.tuning.offer = keeping::Offer::new(play.edits, self.scripts.tables());
    }

    /// Changes made in Play stay with their scene when a file is renamed.
    pub(crate) fn follow_move_in_play(&mut self, from: &AssetPath, to: &AssetPath) {
        self.play.iter_mut().for_each(|play| play.edits.follow_move(from, to));
        self.tuning.offer.follow_move(from, to);
    }

    pub(crate) fn shown_run(&self) -> Option<ShownRun<'_>> {
        match &self.play {
            Some(play) => Some(ShownRun {
                recording: play.recording(),
                take: &play.run.take,
                failures: &[],
                step: Some(play.world().steps()),
                before: None,
                stale: false,
            }),
            None => self.tuning.trails.shown(self.document()),
        }
    }

    /// Rewinds the game, or moves the trails' cursor.
    pub(crate) fn go_to_step(&mut self, step: u64) {
        match &mut self.play {
            Some(play) => play.seek(step),
            None => self.tuning.trails.cursor = Some(step),
        }
    }
}
