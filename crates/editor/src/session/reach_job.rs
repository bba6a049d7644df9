//! The work behind Reach, on threads of its own.

use std::{
    sync::{Arc, mpsc::Sender},
    time::{Duration, Instant},
};

use belfry_reach::{Goal, Jump, Landmark, Progress, Question, Route, Search, Traps};
use belfry_runtime::{Claim, Take, World};
use belfry_scene::{Document, NodeId, Project};
use belfry_script::Scripts;

/// The level has been covered once no new place has turned up for so many steps.
const STEPS_WITH_NO_NEWS: u64 = 400_000;
const BETWEEN_REPORTS: Duration = Duration::from_millis(80);

/// What Reach is asked.
#[derive(Clone, PartialEq)]
pub struct Ask {
    pub aim: Aim,
    pub avoid: Vec<NodeId>,
    /// How the run starts. For mending, the whole take.
    pub take: Take,
}

#[derive(Clone, PartialEq)]
pub enum Aim {
    At(Goal),
    /// Where the take was going. It last passed in this scene.
    Mend(Option<Box<Document>>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Searching,
    Tidying,
    Surveying,
    LookingForTraps,
    Done,
    Cancelled,
    Failed(String),
}

/// All that is known so far.
#[derive(Clone, Default)]
pub struct Findings {
    pub phase: Phase,
    pub progress: Progress,
    pub found: Option<Found>,
    pub jumps: Vec<Jump>,
    pub unreached: Vec<Landmark>,
    pub traps: Traps,
}

#[derive(Clone)]
pub struct Found {
    pub route: Route,
    pub take: Arc<Take>,
    pub is_tidy: bool,
    /// What a mended take can't expect any more.
    pub dropped: Vec<Claim>,
}

pub struct Job {
    pub project: Project,
    pub document: Document,
    pub scripts: Scripts,
    pub ask: Ask,
    pub last: Option<Found>,
    pub reporter: Reporter,
}

pub struct Reporter {
    pub ctx: egui::Context,
    pub sender: Sender<Findings>,
    pub is_wanted: Box<dyn Fn() -> bool + Send>,
    pub findings: Findings,
    pub last_report: Instant,
}

impl Phase {
    pub fn is_over(&self) -> bool {
        match self {
            Self::Searching | Self::Tidying | Self::Surveying | Self::LookingForTraps => false,
            Self::Done | Self::Cancelled | Self::Failed(_) => true,
        }
    }
}

impl Reporter {
    /// `None` once nobody wants the answer, when what was last worked out may be only a part.
    fn begin(&mut self, phase: Phase, progress: &Progress) -> Option<()> {
        (self.is_wanted)().then_some(())?;
        (self.findings.phase, self.findings.progress) = (phase, progress.clone());
        self.last_report = Instant::now();
        self.sender.send(self.findings.clone()).ok()?;
        self.ctx.request_repaint();
        Some(())
    }

    fn watch(&mut self, progress: &Progress) -> bool {
        let is_due = self.last_report.elapsed() >= BETWEEN_REPORTS;
        (self.is_wanted)()
            && (!is_due || self.begin(self.findings.phase.clone(), progress).is_some())
    }
}

impl Job {
    pub fn run(mut self) {
        if let Err(cause) = self.start().map(|(search, world)| self.search(search, world)) {
            self.reporter.begin(Phase::Failed(cause), &Progress::default());
        }
    }

    fn start(&mut self) -> Result<(Search, World), String> {
        let take = &self.ask.take;
        let start =
            |document: &Document| take.start(&self.project, document.clone(), self.scripts.clone());
        let (world, tape) = start(&self.document).map_err(|error| error.to_string())?;
        if world.players().is_empty() && !world.has_open_menu() {
            return Err(
                "This scene has no player: a body that is driven by keys, or has Player ticked."
                    .into(),
            );
        }
        let goal = match &self.ask.aim {
            Aim::At(goal) => goal.clone(),
            Aim::Mend(sound) => {
                let sound = sound.as_deref().and_then(|it| start(it).ok()).map(|(world, _)| world);
                let goal = belfry_reach::goal_of(take, sound.clone().map(|it| (it, &tape)));
                let goal = goal.ok_or("This take expects no win, scene or position, so there is no telling where it was going.")?;
                let route =
                    Route::recorded(sound.unwrap_or_else(|| world.clone()), &tape, goal.clone());
                self.last.get_or_insert(Found {
                    route,
                    take: take.clone().into(),
                    is_tidy: true,
                    dropped: Vec::new(),
                });
                goal
            }
        };
        let question = Question { avoid: self.ask.avoid.clone(), ..Question::new(goal) };
        Ok((Search::new(world.clone(), question).map_err(|error| error.to_string())?, world))
    }

    fn search(&mut self, mut search: Search, start: World) -> Option<()> {
        let Self { ask, last, reporter, .. } = self;
        let found = |route: Route, is_tidy| {
            let (take, dropped) = match ask.aim {
                Aim::At(_) => (route.take(ask.take.clone()), Vec::new()),
                Aim::Mend(_) => {
                    let mended = belfry_reach::mended(&ask.take, &route, start.clone());
                    (mended.take, mended.dropped)
                }
            };
            Some(Found { route, take: take.into(), is_tidy, dropped })
        };
        let mut route =
            search.find(last.as_ref().map(|it| &it.route), &mut |it| reporter.watch(it));
        if let Some(first) = &mut route {
            // A route that still works stays just as it is, and a take keeps its maker's ways.
            let is_tidy = matches!(ask.aim, Aim::Mend(_))
                || last.as_ref().is_some_and(|it| it.is_tidy && it.route.tape() == first.tape());
            reporter.findings.found = found(first.clone(), is_tidy);
            reporter.begin(Phase::Tidying, search.progress())?;
            if !is_tidy {
                *first = search.tidy(first, &mut |it| reporter.watch(it));
            }
            reporter.findings.jumps = search.jumps(first, &mut |it| reporter.watch(it));
            if !is_tidy {
                reporter.findings.found = found(first.clone(), true);
            }
        }
        if matches!(ask.aim, Aim::At(Goal::Exit | Goal::Win)) {
            reporter.begin(Phase::Surveying, search.progress())?;
            let began = search.progress().searched;
            let is_covered =
                |it: &Progress, _| it.searched > it.last_news.max(began) + STEPS_WITH_NO_NEWS;
            search.survey(route.as_ref(), is_covered, &mut |it| reporter.watch(it));
            reporter.findings.unreached = search.unreached();
            if let Some(route) = &route {
                reporter.begin(Phase::LookingForTraps, search.progress())?;
                reporter.findings.traps = search.traps(route, &mut |it| reporter.watch(it));
            }
        }
        reporter.begin(Phase::Done, search.progress())
    }
}
