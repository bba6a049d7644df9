//! Reach in the editor: asking, following edits, and keeping each answer with the scene that it is about.

use std::{
    sync::mpsc::{self, Receiver, TryRecvError},
    time::{Duration, Instant},
};

pub use super::reach_job::{Aim, Findings, Phase};
use super::reach_job::{Ask, Found, Job, Reporter};
pub use super::reach_words::{jump_words, trap_words};
use belfry_reach::{Goal, Trap};
use belfry_runtime::Take;
use belfry_scene::{AssetPath, Document, NodeId};
use glam::DVec2;

use super::{PanelId, Request, Run, RunInputs, Session};
use crate::background::{self, CancelOnDrop};

/// A search that an edit has outdated gets this long to find its route, so that answers keep coming during a drag.
const GRACE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Reach {
    /// `None` while Reach is off.
    ask: Option<Ask>,
    /// The take that is being mended.
    file: Option<AssetPath>,
    running: Option<Running>,
    answer: Option<(Subject, Findings)>,
    is_current: bool,
    /// The latest route, which the next search tries first.
    last: Option<Found>,
    /// Whether the next route is to take the trails' place, whatever run they show.
    takes_trails: bool,
    /// Where in the world the Viewport's menu was opened.
    pub pointed: DVec2,
}

/// What an answer is about.
type Subject = (Ask, RunInputs);

struct Running {
    subject: Subject,
    findings: Receiver<Findings>,
    _guard: CancelOnDrop,
    began: Instant,
    is_searching: bool,
}

impl Reach {
    pub fn is_on(&self) -> bool {
        self.ask.is_some()
    }

    pub fn aim(&self) -> Option<&Aim> {
        self.ask.as_ref().map(|it| &it.aim)
    }

    pub fn avoided(&self) -> &[NodeId] {
        self.ask.as_ref().map_or(&[], |it| &it.avoid)
    }

    pub fn mended_file(&self) -> Option<&AssetPath> {
        self.file.as_ref()
    }

    /// Stops the search, and keeps what it has found. The next edit starts another.
    pub fn cancel(&mut self) {
        if let Some(running) = self.running.take() {
            let own = self.answer.take().filter(|(subject, _)| *subject == running.subject);
            let findings = own.map(|(_, findings)| findings).unwrap_or_default();
            self.answer = Some((running.subject, Findings { phase: Phase::Cancelled, ..findings }));
        }
    }

    pub fn search_again(&mut self) {
        (self.running, self.answer, self.takes_trails) = (None, None, true);
    }

    /// Gives the newest findings, if any have come.
    fn poll(&mut self) -> Option<&Findings> {
        let running = self.running.as_mut()?;
        let mut newest = None;
        let is_over = loop {
            match running.findings.try_recv() {
                Ok(findings) => newest = Some(findings),
                Err(error) => break error == TryRecvError::Disconnected,
            }
        };
        let is_answered =
            |(subject, it): &(Subject, Findings)| *subject == running.subject && it.phase.is_over();
        if is_over && newest.is_none() && !self.answer.as_ref().is_some_and(is_answered) {
            let phase = Phase::Failed("The search has stopped; Help ▸ Log says why.".into());
            newest = Some(Findings { phase, ..Findings::default() });
        }
        let answer = newest.map(|findings| (running.subject.clone(), findings));
        running.is_searching &= answer.as_ref().is_none_or(|(_, it)| it.phase == Phase::Searching);
        self.running.take_if(|_| is_over);
        Some(&self.answer.insert(answer?).1)
    }
}

impl Session {
    /// Reach's latest findings, and whether they are about the scene as it is now, which a panel may just have edited.
    pub(crate) fn latest_reach_findings(&self) -> Option<(&Findings, bool)> {
        let Reach { answer, ask, is_current, .. } = &self.tuning.reach;
        let ((asked, inputs), findings) = answer.as_ref()?;
        Some((
            findings,
            *is_current
                && ask.as_ref() == Some(asked)
                && inputs.document == *self.tab().open.document(),
        ))
    }

    /// What Reach has found about the scene as it is now.
    pub fn reach_findings(&self) -> Option<&Findings> {
        self.latest_reach_findings()
            .filter(|(_, is_current)| *is_current)
            .map(|(findings, _)| findings)
    }

    pub(crate) fn toggle_reach(&mut self) {
        if self.tuning.reach.is_on() {
            self.tuning.reach = Reach::default();
        } else {
            self.ask_reach(Goal::Exit);
        }
    }

    pub(crate) fn ask_reach(&mut self, goal: Goal) {
        let avoid = self.tuning.reach.avoided().to_vec();
        let take = self.reach_start();
        self.begin_reach(Ask { aim: Aim::At(goal), avoid, take }, None);
    }

    /// Rules out the routes that use a node, or allows them again.
    pub(crate) fn toggle_avoided(&mut self, id: NodeId) {
        if !matches!(self.tuning.reach.aim(), Some(Aim::At(_))) {
            self.ask_reach(Goal::Exit);
        }
        if let Some(Ask { avoid, .. }) = &mut self.tuning.reach.ask
            && avoid.extract_if(.., |other| *other == id).count() == 0
        {
            avoid.push(id);
        }
        self.request(Request::Show(PanelId::REACH));
    }

    /// `sound` is the scene as it was when the take last passed.
    pub(crate) fn mend_take(&mut self, file: AssetPath, take: Take, sound: Option<Document>) {
        self.begin_reach(
            Ask { aim: Aim::Mend(sound.map(Box::new)), avoid: Vec::new(), take },
            Some(file),
        );
    }

    fn begin_reach(&mut self, ask: Ask, file: Option<AssetPath>) {
        let pointed = self.tuning.reach.pointed;
        self.tuning.reach =
            Reach { ask: Some(ask), file, takes_trails: true, pointed, ..Reach::default() };
        self.request(Request::Show(PanelId::REACH));
    }

    /// It starts as Play would.
    fn reach_start(&mut self) -> Take {
        let mut take = Take::new(self.tab().open.document().path.clone(), Vec::new());
        self.give_play_start(&mut take);
        take
    }

    pub(crate) fn show_route(&mut self, step: Option<u64>) {
        if let Some(found) = self.tuning.reach.last.clone() {
            let run = Run {
                file: self.tuning.reach.file.clone(),
                ..Run::named(Run::ROUTE, Take::clone(&found.take))
            };
            if self.tuning.trails.run(self.tab().open.document()) != Some(&run) {
                self.tuning.trails.choose(run);
            }
            (self.tuning.trails.cursor, self.tuning.trails.hidden) = (step, false);
        }
    }

    pub(crate) fn show_trap(&mut self, trap: &Trap) {
        let mut take = self.reach_start();
        take.set_input(&trap.tape, &self.document().settings);
        let trails = &mut self.tuning.trails;
        trails.choose(Run::named("Into the trap", take));
        (trails.cursor, trails.hidden) = (Some(trap.tape.steps()), false);
    }

    /// Takes in what has been found, and starts again if the scene has changed.
    pub(super) fn update_reach(&mut self, ctx: &egui::Context, inputs: &RunInputs) {
        let Some(mut ask) = self.tuning.reach.ask.take() else { return };
        if ask.take.scene != inputs.document.path {
            ask = Ask { aim: Aim::At(Goal::Exit), avoid: Vec::new(), take: self.reach_start() };
            self.tuning.reach = Reach::default();
        } else if matches!(ask.aim, Aim::At(_)) {
            ask.take = self.reach_start();
        }
        ask.avoid.retain(|id| inputs.document.scene.node(*id).is_some());
        self.tuning.reach.ask = Some(ask.clone());
        self.take_in_route();

        let (reach, subject) = (&mut self.tuning.reach, (ask, inputs.clone()));
        let answer = reach.answer.as_ref().filter(|(asked, _)| *asked == subject);
        if std::mem::replace(&mut reach.is_current, answer.is_some()) != answer.is_some() {
            ctx.request_repaint();
        }
        let is_settled = answer.is_some_and(|(_, findings)| findings.phase.is_over());
        let may_go_on =
            |it: &Running| it.subject == subject || (it.is_searching && it.began.elapsed() < GRACE);
        // A game that is being played needs the cores.
        if is_settled || self.play.is_some() {
            reach.running = None;
        } else if !reach.running.as_ref().is_some_and(may_go_on) {
            let ((sender, findings), (guard, is_wanted)) = (mpsc::channel(), CancelOnDrop::new());
            let reporter = Reporter {
                ctx: ctx.clone(),
                sender,
                is_wanted: Box::new(is_wanted),
                findings: Findings::default(),
                last_report: Instant::now(),
            };
            let (project, scripts, inputs) =
                (self.project.clone(), self.scripts.clone(), inputs.clone());
            let (ask, last) = (subject.0.clone(), reach.last.clone());
            background::spawn(ctx, move || {
                let scripts = inputs.scripts(&scripts);
                Job { project, document: inputs.document, scripts, ask, last, reporter }.run();
                Some(())
            });
            reach.running = Some(Running {
                subject,
                findings,
                _guard: guard,
                began: Instant::now(),
                is_searching: true,
            });
        }
        if reach.running.is_some() {
            ctx.request_repaint_after(GRACE);
        }
    }

    /// A new route replaces the last in the trails, but never a run that the user has made or chosen since.
    fn take_in_route(&mut self) {
        let reach = &mut self.tuning.reach;
        let Some(found) = reach.poll().and_then(|findings| findings.found.clone()) else { return };
        let is_new = reach.last.replace(found.clone()).is_none_or(|last| last.take != found.take);
        let shown = self.tuning.trails.run(self.tab().open.document());
        let is_free = shown.is_none_or(|run| run.name() == Run::ROUTE);
        if std::mem::take(&mut self.tuning.reach.takes_trails) || (is_new && is_free) {
            self.show_route(None);
        }
    }
}
