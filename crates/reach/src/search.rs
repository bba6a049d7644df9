//! One question about one level, and the work of answering it.

use belfry_runtime::{ScriptError, World};
use belfry_scene::NodeId;
use fastrand::Rng;
use glam::IVec2;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    Goal, Jump, Landmark, Route, Traps, digest, effort::Effort, explorer::Explorer, finding,
    goal::Rules, guide::replay, jumps, mending::mend, run::Run, survey, tidying, traps,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub goal: Goal,
    /// No route touches these nodes of the first scene or, if they are Triggers, works them.
    pub avoid: Vec<NodeId>,
    /// How many steps may be searched for a route and what can be reached, and as many again for traps.
    pub budget: u64,
    pub seed: u64,
    /// 0 is one for each core. It changes no answer.
    pub threads: usize,
}

/// How far a search has got.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// How many steps it has run.
    pub searched: u64,
    /// How many it had run when a new place last turned up.
    pub last_news: u64,
    /// The cells of the first scene that the player has been in, in the order found.
    pub cells: Vec<IVec2>,
    /// Their side.
    pub cell_size: f64,
    /// The first script's error that a run met. Such runs are dropped.
    pub error: Option<ScriptError>,
}

/// Called after every round, which is a few milliseconds of work. The search stops if it gives false.
pub type Watch<'a> = &'a mut (dyn FnMut(&Progress) -> bool + Send);

#[derive(Debug, thiserror::Error)]
#[error("the search can't start its threads: {0}")]
pub struct StartError(#[from] rayon::ThreadPoolBuildError);

pub struct Search {
    start: Run,
    rules: Rules,
    budget: u64,
    rng: Rng,
    threads: ThreadPool,
    explorer: Explorer,
    progress: Progress,
}

impl Question {
    /// Ten seconds or so of two cores.
    pub const USUAL_BUDGET: u64 = 5_000_000;

    pub fn new(goal: Goal) -> Self {
        Self { goal, avoid: Vec::new(), budget: Self::USUAL_BUDGET, seed: 0, threads: 0 }
    }
}

impl Progress {
    /// Whether the last half of the search, at least, has found no new place.
    pub fn has_dried_up(&self) -> bool {
        self.searched >= 2 * self.last_news
    }

    /// What it means that no route was found, which is no proof that there is none.
    pub fn why_no_route(&self) -> String {
        let Self { searched, last_news, .. } = self;
        let outlook = if self.has_dried_up() {
            format!("No new place turned up after step {last_news}, so there is probably none.")
        } else {
            "New places were still turning up, so a longer search may find one.".into()
        };
        format!("No route was found in {searched} steps. {outlook}")
    }
}

impl Search {
    /// `world` is on step 0.
    pub fn new(world: World, question: Question) -> Result<Self, StartError> {
        /// Scripts get the room that they have on the main thread.
        const STACK_BYTES: usize = 8 << 20;
        let Question { goal, avoid, budget, seed, threads } = question;
        let rules = Rules::new(&world, goal, avoid);
        let start = Run::start(world, &rules.goal);
        Ok(Self {
            threads: ThreadPoolBuilder::new()
                .num_threads(threads)
                .stack_size(STACK_BYTES)
                .build()?,
            progress: Progress { cell_size: start.stage.cell, ..Progress::default() },
            explorer: Explorer::new(start.clone()),
            rng: Rng::with_seed(digest(seed)),
            start,
            rules,
            budget,
        })
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The first route that it finds. With `last`, it tries that first, and searches on from where it breaks.
    pub fn find(&mut self, last: Option<&Route>, watch: Watch) -> Option<Route> {
        let last = last.filter(|it| it.fits(&self.start.world.document().settings));
        let keys = self.explore(watch, |start, explorer, effort| {
            let mut arrival = match last {
                Some(Route { guide, .. }) => {
                    let as_it_is = effort
                        .round(vec![()], |(), share| replay(start.clone(), &guide.keys, share))
                        .pop()?;
                    as_it_is.or_else(|| mend(guide, start, explorer, effort))
                }
                None => finding::find(start, explorer, effort),
            }?;
            Some(arrival.keys().to_vec())
        })?;
        self.threads.install(|| Route::of(&self.start, &keys, &self.rules))
    }

    /// A route that is no worse, and mostly far shorter.
    pub fn tidy(&mut self, route: &Route, watch: Watch) -> Route {
        let keys = self
            .study(u64::MAX, watch, |start, _, effort| tidying::tidy(start, &route.guide, effort));
        let tidied = self.threads.install(|| Route::of(&self.start, &keys?, &self.rules));
        tidied.unwrap_or_else(|| route.clone())
    }

    /// The route's jumps in the first scene.
    pub fn jumps(&mut self, route: &Route, watch: Watch) -> Vec<Jump> {
        self.study(u64::MAX, watch, |start, _, effort| jumps::measure(start, &route.guide, effort))
    }

    /// Explores past the goal, until the budget is spent or `is_enough`. That is told whether every landmark has been touched.
    pub fn survey(
        &mut self,
        route: Option<&Route>,
        is_enough: impl Fn(&Progress, bool) -> bool + Sync,
        watch: Watch,
    ) {
        // What lies beyond a node or a point counts too.
        let wider =
            if self.rules.goal.spans_scenes() { self.rules.goal.clone() } else { Goal::Exit };
        let goal = std::mem::replace(&mut self.rules.goal, wider);
        self.explore(watch, |start, explorer, effort| {
            explorer.archive.forget_the_goal();
            explorer.take_in(start.clone(), route.map_or(&[], |it| &it.guide.keys), effort);
            while !effort.is_spent()
                && !is_enough(effort.progress, unreached(start, explorer).is_empty())
            {
                explorer.round(effort);
            }
        });
        self.rules.goal = goal;
    }

    /// The landmarks that no run has touched so far, in the scenes that any has been in.
    pub fn unreached(&self) -> Vec<Landmark> {
        unreached(&self.start, &self.explorer)
    }

    /// Among the states that the search has kept, so it finds most after a [`survey`](Self::survey).
    pub fn traps(&mut self, route: &Route, watch: Watch) -> Traps {
        self.study(self.budget, watch, |start, explorer, effort| {
            traps::find(start, explorer, &route.guide, effort)
        })
    }

    /// Work that counts against the budget, and shows in the progress.
    fn explore<T: Send>(
        &mut self,
        watch: Watch,
        work: impl FnOnce(&Run, &mut Explorer, &mut Effort) -> T + Send,
    ) -> T {
        let Self { start, rules, budget, rng, threads, explorer, progress } = self;
        let mut effort =
            Effort { rules, rng, progress, limit: *budget, watch, is_cancelled: false };
        threads.install(|| work(start, explorer, &mut effort))
    }

    /// Work that does neither.
    fn study<T: Send>(
        &mut self,
        limit: u64,
        watch: Watch,
        work: impl FnOnce(&Run, &Explorer, &mut Effort) -> T + Send,
    ) -> T {
        let Self { start, rules, rng, threads, explorer, progress, .. } = self;
        let (own, watch) = (&mut Progress::default(), &mut |_: &Progress| watch(progress));
        let mut effort = Effort { rules, rng, progress: own, limit, watch, is_cancelled: false };
        threads.install(|| work(start, explorer, &mut effort))
    }
}

fn unreached(start: &Run, explorer: &Explorer) -> Vec<Landmark> {
    let first = &start.stage.document;
    let is_entered = |it: &&belfry_scene::Document| {
        it.path != first.path && explorer.scenes.contains(&digest(it.path.as_str()))
    };
    let scenes = [first].into_iter().chain(start.world.scenes().filter(is_entered));
    scenes.flat_map(|it| survey::unreached(it, explorer)).collect()
}
