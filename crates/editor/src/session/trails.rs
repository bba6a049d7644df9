//! The last run, or a take, run again whenever the scene changes.

use std::sync::Arc;

use belfry_runtime::{Failure, Judge, Recording, Take};
use belfry_scene::{Document, FileError, Project};
use belfry_script::Scripts;
use glam::DVec2;

use super::{Run, RunInputs, Session, ShownRun};
use crate::background::Background;

#[derive(Default)]
pub struct Trails {
    run: Option<Arc<Run>>,
    pub hidden: bool,
    /// The step that was chosen on the timeline.
    pub cursor: Option<u64>,
    /// The step of the trail that is under the pointer.
    pub pointed: Option<u64>,
    traces: Background<RunInputs, Result<Arc<Trace>, FileError>>,
    /// Whether the latest trace was of the inputs as they last were.
    is_current: bool,
    /// The latest trace that was made between gestures, and its scene.
    settled: Option<(Document, Arc<Trace>)>,
    /// The trace from before the last edit, which is drawn dashed.
    before: Option<Arc<Trace>>,
    /// Of the project's files, when the run's own was last read.
    files_version: u64,
    pub wants_framing: bool,
}

pub struct Trace {
    recording: Recording,
    failures: Vec<Failure>,
}

impl Trails {
    pub fn choose(&mut self, run: Run) {
        *self = Self { run: Some(Arc::new(run)), hidden: self.hidden, ..Self::default() };
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Its run, if that is one of this scene.
    pub fn run(&self, document: &Document) -> Option<&Run> {
        self.run.as_deref().filter(|run| run.take.scene == document.path)
    }

    /// Why the run can't start in the scene as it is.
    pub fn error(&self) -> Option<&FileError> {
        self.traces.latest()?.1.as_ref().err()
    }

    pub fn shown<'a>(&'a self, document: &Document) -> Option<ShownRun<'a>> {
        let (run, (inputs, trace)) = (self.run(document)?, self.traces.latest()?);
        let trace = trace.as_ref().ok()?;
        Some(ShownRun {
            recording: &trace.recording,
            take: &run.take,
            failures: &trace.failures,
            step: self.pointed.or(self.cursor).map(|step| step.min(trace.recording.log().steps())),
            before: self.before.as_ref().map(|trace| &trace.recording),
            stale: !self.is_current || inputs.document != *document,
        })
    }

    /// Once, after [`Trails::wants_framing`] is set: the corners of all the trails.
    pub fn take_box_to_frame(&mut self) -> Option<(DVec2, DVec2)> {
        let trace = self.traces.latest()?.1.as_ref().ok()?;
        std::mem::take(&mut self.wants_framing).then_some(())?;
        let samples = trace.recording.log().moving().flat_map(|(_, track)| &track.samples);
        let corners = samples.map(|sample| (sample.position, sample.position));
        let (min, max) = corners.reduce(|(min, max), (at, _)| (min.min(at), max.max(at)))?;
        Some((min - DVec2::new(24.0, 48.0), max + 24.0))
    }

    /// A take's file may have been edited or removed.
    fn follow_file(&mut self, project: &Project) {
        let Some(run) = self.run.clone().filter(|run| run.saved) else { return };
        let Some(file) = &run.file else { return };
        match Take::load(project, file) {
            Ok(take) if take != run.take => {
                let cursor = self.cursor;
                self.choose(Run::of_file(file.clone(), take));
                self.cursor = cursor;
            }
            Err(_) if !project.has(file) => self.forget(),
            _ => {}
        }
    }
}

pub fn update(session: &mut Session, ctx: &egui::Context, inputs: &RunInputs, mid_gesture: bool) {
    let (project, scripts, trails) =
        (&session.project, &session.scripts, &mut session.tuning.trails);
    if trails.files_version != inputs.files_version {
        trails.follow_file(project);
        trails.files_version = inputs.files_version;
    }
    let wanted = |run: &Arc<Run>| session.play.is_none() && run.take.scene == inputs.document.path;
    let Some(run) = trails.run.clone().filter(wanted) else {
        return trails.traces.give_up_all_but(None);
    };
    if let Some((_, trace)) = trails.settled.take_if(|(seen, _)| *seen != inputs.document) {
        trails.before = Some(trace);
    }
    trails.traces.ask(ctx, inputs.clone(), |inputs| {
        let (project, scripts, inputs) = (project.clone(), scripts.clone(), inputs.clone());
        move |is_wanted| {
            let scripts = inputs.scripts(&scripts);
            trace(&project, &run.take, inputs.document, scripts, is_wanted).transpose()
        }
    });
    let answer = trails.traces.answer(inputs);
    trails.is_current = answer.is_some();
    if let Some(Ok(trace)) = answer.filter(|_| !mid_gesture || trails.before.is_none()) {
        trails.settled = Some((inputs.document.clone(), trace.clone()));
    }
}

fn trace(
    project: &Project,
    take: &Take,
    document: Document,
    scripts: Scripts,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Option<Arc<Trace>>, FileError> {
    let (world, tape) = take.start(project, document, scripts)?;
    let mut recording = Recording::new(world, tape);
    let mut judge = Judge::new(take);
    while judge.observe(recording.world()) && recording.is_rewound() {
        if !is_wanted() {
            return Ok(None);
        }
        recording.replay_step();
    }
    Ok(Some(Arc::new(Trace { recording, failures: judge.failures() })))
}
