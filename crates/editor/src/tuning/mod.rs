//! Tuning by seeing: the timeline, trails, plots, jump arcs, and takes.

mod arcs;
mod changes;
mod commands;
pub mod expecting;
mod keeping;
pub mod overlay;
pub mod plots;
mod run;
pub mod takes;
pub mod timeline;
mod track;
mod trails;

use belfry_runtime::{Failure, Recording, Take};
use belfry_scene::{AssetPath, Document, NodeId};
use belfry_script::Scripts;
pub use commands::{Speed, Tune};
use glam::DVec2;
pub use run::Run;

use crate::{editor::Editor, layout::Tab, preferences::Preferences, session::Session};

#[derive(Default)]
pub struct Tuning {
    trails: trails::Trails,
    arcs: arcs::Arcs,
    takes: takes::Takes,
    /// What was changed by hand in the last Play, until it is kept or the next one starts.
    offer: keeping::Offer,
    /// Where the pointer is in the world, while it is over the scene.
    pointer: Option<DVec2>,
}

/// All that a run's outcome depends on, but for its input.
#[derive(Clone, PartialEq)]
struct Stage {
    document: Document,
    files_version: u64,
    unsaved_scripts: Vec<(AssetPath, String)>,
}

/// The run that the timeline and the plots show: the one being played, or the trails'.
struct Shown<'a> {
    recording: &'a Recording,
    take: &'a Take,
    failures: &'a [Failure],
    step: Option<u64>,
    /// The same run before the last edit.
    before: Option<&'a Recording>,
    stale: bool,
}

impl Tuning {
    pub fn shows_arcs(&self) -> bool {
        self.arcs.on
    }
}

impl Stage {
    fn scripts(&self, saved: &Scripts) -> Scripts {
        let with = |scripts: Scripts, (path, text): &(_, String)| scripts.with_source(path, text);
        self.unsaved_scripts.iter().fold(saved.clone(), with)
    }
}

impl Editor {
    /// Takes in what other threads have worked out, and sets them to whatever is now out of date.
    pub fn tend_tuning(&mut self, ctx: &egui::Context, preferences: &Preferences) {
        let scripts = (self.panels.code.unsaved())
            .filter(|(path, _)| path.kind() == Some(belfry_scene::AssetKind::Script));
        let stage = Stage {
            document: self.session.tab().open.document().clone(),
            files_version: self.session.files_version,
            unsaved_scripts: scripts.map(|(path, text)| (path.clone(), text.to_owned())).collect(),
        };
        let mid_gesture = ctx.text_edit_focused() || ctx.input(|input| input.pointer.any_down());
        trails::tend(&mut self.session, ctx, &stage, mid_gesture);
        if let Some((min, max)) = self.session.tuning.trails.take_box_to_frame() {
            self.panels.viewport.frame_box(&mut self.session, min, max);
            ctx.request_repaint();
        }
        arcs::tend(&mut self.session, ctx, &stage);
        if preferences.dock.find_tab(&Tab::Takes).is_some() {
            takes::tend(&mut self.session, ctx, &stage);
        }
    }
}

impl Session {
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

    fn shown_run(&self) -> Option<Shown<'_>> {
        match &self.play {
            Some(play) => Some(Shown {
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
    fn go_to_step(&mut self, step: u64) {
        match &mut self.play {
            Some(play) => play.seek(step),
            None => self.tuning.trails.cursor = Some(step),
        }
    }
}

/// To one decimal, which is as much as a glance can use.
fn short(number: f64) -> String {
    ((number * 10.0).round() / 10.0 + 0.0).to_string()
}

fn short_pair(pair: DVec2) -> String {
    format!("{}, {}", short(pair.x), short(pair.y))
}
