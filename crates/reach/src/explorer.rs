//! The search from nothing: go back to a kept state, make random moves from it, and keep what is new. The method is
//! Go-Explore's (Ecoffet and others, 2019).

use std::cmp::Reverse;

use belfry_runtime::{Event, ScriptError};
use belfry_scene::NodeId;
use fastrand::Rng;
use glam::{DVec2, IVec2};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    archive::{Archive, Novelty},
    digest,
    effort::{Effort, Share},
    facts::Facts,
    goal::Rules,
    moves::wander,
    pilot::Pilot,
    run::{Outcome, Run, Stance},
    sighting::{Latest, Sighting, Spot},
};

/// For the Worlds that are kept. The other tables are far smaller, so a search stays within 512 MiB.
const MAIN_BYTES: usize = 256 << 20;
const ASIDE_BYTES: usize = 96 << 20;
/// Small rounds build on each other's finds soonest. A long search has bigger ones, for machines with many cores.
const TRIES_A_ROUND: [u64; 2] = [24, 128];
const STEPS_FOR_EACH_TRY_A_ROUND: u64 = 20_000;
/// Facts are looked at when the player's spot changes, and this often besides.
const STEPS_A_LOOK: u32 = 8;
/// A try ends after this many steps in which no new spot turned up.
const PATIENCE: u32 = 40;
/// How much longer than its patience a try goes on for a landing, and for a crate to come to rest.
const STEPS_TO_LAND: u32 = 60;
const STEPS_TO_SETTLE: u32 = 100;
const MAX_TRY_STEPS: u32 = 2000;

pub(crate) struct Explorer {
    start: Run,
    pub archive: Archive,
    /// The cells of the first scene that the player's middle has been in.
    covered: FxHashSet<IVec2>,
    /// The Areas that runs have touched, each with its scene's key.
    pub touched: FxHashSet<(u64, NodeId)>,
    /// The keys of the scenes that runs have been in.
    pub scenes: FxHashSet<u64>,
    /// The first run that fell out of the level.
    pub fall: Option<Run>,
    pub has_seen_death: bool,
    /// No run goes on past this step.
    pub last_step: u64,
    steps: u64,
    /// The last round's runs that weren't kept. Freeing them takes long, so it is done during the next merge.
    rejected: Vec<Run>,
}

/// What one try came upon.
#[derive(Default)]
struct Finds {
    /// A dropped run, made again.
    restored: Option<Run>,
    kept: Vec<(Run, Sighting, bool)>,
    cells: Vec<IVec2>,
    touched: Vec<(u64, NodeId)>,
    ending: Option<(Outcome, Run)>,
    has_died: bool,
    error: Option<ScriptError>,
}

/// Watches one try.
struct Lookout<'a> {
    explorer: &'a Explorer,
    rules: &'a Rules,
    finds: Finds,
    /// What this try has kept already, which the archive doesn't know yet.
    own: FxHashSet<u64>,
    latest: Latest,
    spot: Option<Spot>,
    steps: u32,
    steps_since_news: u32,
    patience: u32,
    is_crate_moving: bool,
}

impl Explorer {
    /// Dropped runs are made again from `start`, so every run that it is given must have come from that.
    pub fn new(start: Run) -> Self {
        Self::with_memory(start, MAIN_BYTES)
    }

    /// One that works beside the search's own for a while, and has `start` as its first state.
    pub fn aside(start: &Run, rules: &Rules) -> Self {
        let mut new = Self::with_memory(start.clone(), ASIDE_BYTES);
        new.offer(start, rules);
        new
    }

    fn with_memory(start: Run, most_bytes: usize) -> Self {
        Self {
            start,
            archive: Archive::new(most_bytes),
            covered: FxHashSet::default(),
            touched: FxHashSet::default(),
            scenes: FxHashSet::default(),
            fall: None,
            has_seen_death: false,
            last_step: u64::MAX,
            steps: 0,
            rejected: Vec::new(),
        }
    }

    /// Keeps a state from elsewhere, if it is new.
    pub fn offer(&mut self, run: &Run, rules: &Rules) {
        let facts = Facts::of(run, rules);
        let seen = Sighting::new(run, Spot::of(run), &facts, Latest::default(), |it| {
            !self.archive.is_counter(it)
        });
        if self.archive.novelty(&seen, false).is_some() {
            self.archive.add(run.clone(), seen, None);
        }
    }

    /// Keeps what another has touched, and where it has been.
    pub fn learn_from(&mut self, other: Self) {
        self.touched.extend(other.touched);
        self.scenes.extend(other.scenes);
    }

    /// Gives the cheapest of this round's runs that got to the goal.
    pub fn round(&mut self, effort: &mut Effort) -> Option<Run> {
        let [least, most] = TRIES_A_ROUND;
        let count = (self.steps / STEPS_FOR_EACH_TRY_A_ROUND).clamp(least, most);
        let mut jobs = Vec::from_iter((0..count).map(|_| self.plan_try(effort.rng)));
        // No core should be left waiting for a long try that began last.
        jobs.sort_by_key(|&(_, patience)| Reverse(patience));
        let before = effort.progress.searched;
        let all =
            effort.round(jobs, |(id, patience), share| (id, self.try_from(id, patience, share)));
        self.steps += effort.progress.searched - before;
        let rejected = std::mem::take(&mut self.rejected);
        rayon::join(|| self.merge(all, effort), || rejected.into_par_iter().for_each(drop)).0
    }

    /// Takes in the finds of the tries from these states.
    fn merge(&mut self, all: Vec<(usize, Finds)>, effort: &mut Effort) -> Option<Run> {
        let mut arrival: Option<Run> = None;
        for (id, finds) in all {
            finds.restored.into_iter().for_each(|run| self.archive.restore(id, run));
            for (run, seen, is_last) in finds.kept {
                let Some(novelty) = self.archive.novelty(&seen, is_last) else {
                    self.rejected.push(run);
                    continue;
                };
                if novelty == Novelty::Spot && self.archive.is_new_ground(&seen.spot) {
                    self.scenes.insert(run.stage.key);
                    effort.progress.last_news = effort.progress.searched;
                }
                self.archive.add(run, seen, Some(id));
            }
            effort
                .progress
                .cells
                .extend(finds.cells.into_iter().filter(|it| self.covered.insert(*it)));
            effort.progress.error = effort.progress.error.take().or(finds.error);
            self.touched.extend(finds.touched);
            self.has_seen_death |= finds.has_died;
            match finds.ending {
                Some((Outcome::FellOut, run)) => _ = self.fall.get_or_insert(run),
                Some((_, run)) if arrival.as_ref().is_none_or(|best| run.cost < best.cost) => {
                    arrival = Some(run)
                }
                _ => {}
            }
        }
        self.archive.trim(effort.rng, &mut self.rejected);
        arrival
    }

    /// Keeps what a known route touches, and its states.
    pub fn take_in(&mut self, mut run: Run, keys: &[belfry_runtime::Actions], effort: &mut Effort) {
        self.offer(&run, effort.rules);
        for held in keys {
            let outcome = run.step(*held, effort.rules);
            self.touched.extend(touches(&run));
            if outcome.is_an_end() {
                return;
            }
            self.scenes.insert(run.stage.key);
            effort
                .progress
                .cells
                .extend(middle_cell(&run, effort.rules).filter(|it| self.covered.insert(*it)));
            if run.is_live() && !self.archive.has_spot(Spot::of(&run).key, run.health()) {
                self.offer(&run.fork(), effort.rules);
            }
        }
    }

    /// A kept state's run, made again if it was dropped. `None` if the steps run out first.
    pub fn run_of(&self, id: usize, share: &mut Share) -> Option<Run> {
        let state = &self.archive.states[id];
        state.run.clone().or_else(|| {
            let mut run = self.archive.nearest_run(id).unwrap_or(&self.start).clone();
            let (keys, done) = (state.keys.to_vec(), run.world.steps() as usize);
            let mut watcher = |_: &mut Run, _| true;
            let mut pilot = Pilot::new(&mut run, share, &mut watcher);
            keys[done..].iter().try_for_each(|held| pilot.step(*held))?;
            run.share_keys(&state.keys);
            Some(run)
        })
    }

    /// A state to go on from, and with how much patience.
    fn plan_try(&mut self, rng: &mut Rng) -> (usize, u32) {
        let (id, tries) = self.archive.choose(rng);
        // A place that is hard to get on from may need a long wait, or a long run of moves.
        let doublings = rng.u32(..).trailing_zeros().min((tries / 8).max(1).ilog2()).min(5) / 2 * 2;
        (id, PATIENCE << doublings)
    }

    fn try_from(&self, id: usize, patience: u32, share: &mut Share) -> Finds {
        let state = &self.archive.states[id];
        let Some(mut run) = self.run_of(id, share) else { return Finds::default() };
        let mut lookout = Lookout {
            explorer: self,
            rules: share.rules,
            finds: Finds { restored: state.run.is_none().then(|| run.clone()), ..Finds::default() },
            own: FxHashSet::default(),
            latest: state.latest.clone(),
            spot: None,
            steps: 0,
            steps_since_news: 0,
            patience,
            is_crate_moving: false,
        };
        run.seat = share.rng.u64(..run.world.players().len().max(1) as u64) as usize;
        wander(
            &mut Pilot::new(&mut run, share, &mut |run, outcome| lookout.watch(run, outcome)),
            patience,
        );
        lookout.finds
    }
}

impl Lookout<'_> {
    fn watch(&mut self, run: &mut Run, outcome: Outcome) -> bool {
        let Self { explorer, finds, .. } = self;
        if outcome == Outcome::RuledOut {
            finds.error = run.world.events().iter().find_map(|event| match event {
                Event::Error(error) => Some(error.clone()),
                _ => None,
            });
        }
        finds.touched.extend(touches(run).filter(|it| !explorer.touched.contains(it)));
        finds.has_died |= outcome == Outcome::Died;
        if outcome == Outcome::Arrived || (outcome == Outcome::FellOut && explorer.fall.is_none()) {
            finds.ending = Some((outcome, run.fork()));
        }
        if outcome.is_an_end() || run.world.steps() > explorer.last_step {
            return false;
        }
        let is_new =
            |cell: &IVec2| finds.cells.last() != Some(cell) && !explorer.covered.contains(cell);
        finds.cells.extend(middle_cell(run, self.rules).filter(is_new));

        self.steps += 1;
        if !run.is_live() {
            return self.steps < MAX_TRY_STEPS;
        }
        self.steps_since_news += u32::from(!run.is_waiting);
        let spot = Spot::of(run);
        let extra = match spot.stance {
            _ if self.is_crate_moving => STEPS_TO_SETTLE,
            Stance::InAir => STEPS_TO_LAND,
            Stance::Standing | Stance::Climbing | Stance::Drifting => 0,
        };
        let is_last = self.steps_since_news >= self.patience + extra
            || self.steps >= MAX_TRY_STEPS
            || outcome == Outcome::Died;
        if self.spot.replace(spot) != Some(spot)
            || self.steps.is_multiple_of(STEPS_A_LOOK)
            || is_last
        {
            self.look(run, spot, is_last);
        }
        self.steps_since_news == 0 || !is_last
    }

    fn look(&mut self, run: &mut Run, spot: Spot, is_last: bool) {
        let archive = &self.explorer.archive;
        if spot.stance == Stance::InAir && archive.has_spot(spot.key, run.health()) {
            return;
        }
        let facts = Facts::of(run, self.rules);
        let at = run.body().map(|it| it.position).unwrap_or_default();
        let is_near = |place: DVec2| (place - at).abs().max_element() < run.stage.near();
        self.is_crate_moving = facts.shoved.iter().any(|it| it.is_under_way && is_near(it.at));
        let seen = Sighting::new(run, spot, &facts, std::mem::take(&mut self.latest), |it| {
            !archive.is_counter(it)
        });
        self.latest = seen.latest.clone();
        let key = match archive.novelty(&seen, is_last) {
            None => return,
            Some(Novelty::Spot) => (Novelty::Spot, spot.key),
            Some(novelty) => (novelty, digest((spot.region, &seen.tags, seen.combination))),
        };
        if self.own.insert(key.1) && self.steps < MAX_TRY_STEPS {
            if key.0 == Novelty::Spot {
                self.steps_since_news = 0;
            }
            self.finds.kept.push((run.fork(), seen, is_last));
        }
    }
}

/// The Areas that a player entered on the last step, and those that he had anything else enter.
fn touches(run: &Run) -> impl Iterator<Item = (u64, NodeId)> {
    let (world, stage) = (&run.world, run.stepped_in());
    let counts = move |area: NodeId, visitor: NodeId| {
        let is_plate = || {
            let node = stage.document.scene.node(area);
            node.and_then(|it| it.get::<belfry_scene::components::Trigger>())
                .is_some_and(|it| it.kind == belfry_scene::components::TriggerKind::Plate)
        };
        world.players().contains(&visitor) || is_plate()
    };
    let entered = world.events().iter().filter_map(move |event| match *event {
        Event::Entered { area, visitor } if counts(area, visitor) => Some(area),
        Event::ExitTaken { node } => Some(node),
        _ => None,
    });
    let crossed = world.crossings().filter(move |(area, visitor)| counts(*area, *visitor));
    entered.chain(crossed.map(|(area, _)| area)).map(move |area| (stage.key, area))
}

fn middle_cell(run: &Run, rules: &Rules) -> Option<IVec2> {
    let hull = run.world.hull(run.player()?).filter(|_| run.is_in_first_scene(rules))?;
    Some((hull.middle() / run.stage.cell).floor().as_ivec2())
}
