//! States that the player can get into, and from which no way on was found.
//!
//! A place is tried by exploring from it until a run dies or gets to a place that is known to be safe. A crate or a
//! switch that the route never had so is tried by mending the route from there, since dying doesn't put those back.

use belfry_runtime::{Actions, Tape};
use belfry_scene::NodeId;
use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::{
    effort::Effort,
    explorer::Explorer,
    guide::Guide,
    mending::mend,
    pilot::Pilot,
    route::tape_of,
    run::{Outcome, Run, Stance},
    sighting::{Region, Spot},
    suspects::suspects,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    pub kind: TrapKind,
    /// Where the player or the crate is.
    pub at: DVec2,
    /// A run that gets into it.
    pub tape: Tape,
    /// How many steps were searched for a way on.
    pub searched: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrapKind {
    /// He can't get out.
    Place,
    /// He falls out of the level, and nothing brings him back.
    Fall,
    /// This crate is where it is no use.
    Crate(NodeId),
    /// This node has been switched, broken or used up. With none, it is a variable or a tile.
    Switch(Option<NodeId>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traps {
    pub found: Vec<Trap>,
    /// Whether the budget or the most that are listed ran out before every state had been tried.
    pub is_cut_short: bool,
}

impl TrapKind {
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Place | Self::Fall => None,
            Self::Crate(id) => Some(id),
            Self::Switch(id) => id,
        }
    }
}

const MOST_TRAPS: usize = 12;
/// A place is a trap once no new spot has turned up from it for so many steps.
const STEPS_WITH_NO_NEWS: u64 = 40_000;
const STEPS_FOR_A_STATE: u64 = 400_000;
const STEPS_OF_FALLING: u32 = 600;

struct Hunt<'a> {
    explorer: &'a Explorer,
    guide: &'a Guide,
    traps: Vec<Trap>,
    trapped: FxHashSet<Region>,
}

/// `explorer` has been through the level.
pub(crate) fn find(start: &Run, explorer: &Explorer, guide: &Guide, effort: &mut Effort) -> Traps {
    let mut hunt = Hunt { explorer, guide, traps: Vec::new(), trapped: FxHashSet::default() };
    hunt.try_fall(effort);
    hunt.try_places(start, effort);
    hunt.try_changes(start, effort);
    Traps { is_cut_short: !hunt.goes_on(effort), found: hunt.traps }
}

impl Hunt<'_> {
    fn goes_on(&self, effort: &Effort) -> bool {
        self.traps.len() < MOST_TRAPS && !effort.is_spent()
    }

    fn add(&mut self, kind: TrapKind, at: DVec2, mut run: Run, searched: u64) {
        self.traps.push(Trap { kind, at, tape: tape_of(&run.keys().to_vec()), searched });
    }

    fn run_of(&self, id: usize, effort: &mut Effort) -> Option<Run> {
        let kept = self.explorer.archive.states[id].run.clone();
        kept.or_else(|| {
            effort.round(vec![id], |id, share| self.explorer.run_of(id, share)).pop()?
        })
    }

    /// A script may bring him back from further down.
    fn try_fall(&mut self, effort: &mut Effort) {
        let Some(fall) = self.explorer.fall.clone().filter(|it| it.is_in_first_scene(effort.rules))
        else {
            return;
        };
        let is_lost = effort.round(vec![fall.clone()], |mut run, share| {
            (0..STEPS_OF_FALLING)
                .all(|_| run.step(Actions::default(), share.rules) == Outcome::FellOut)
        });
        if let Some(body) = fall.body().filter(|_| is_lost == [true]) {
            self.add(
                TrapKind::Fall,
                body.position.with_y(fall.stage.floor),
                fall,
                STEPS_OF_FALLING.into(),
            );
        }
    }

    fn try_places(&mut self, start: &Run, effort: &mut Effort) {
        let mut safe = FxHashSet::from_iter([Spot::of(start).key]);
        let mut run = start.clone();
        for held in &self.guide.keys {
            run.step(*held, effort.rules);
            safe.extend(
                Some(Spot::of(&run)).filter(|it| it.stance != Stance::InAir).map(|it| it.key),
            );
        }
        for id in self.explorer.archive.first_in_each_region() {
            let spot = self.explorer.archive.states[id].spot;
            if !self.goes_on(effort)
                || safe.contains(&spot.key)
                || self.trapped.contains(&spot.region)
                || spot.region.0 != start.stage.key
            {
                continue;
            }
            let Some(run) = self.run_of(id, effort).filter(|_| spot.stance == Stance::Standing)
            else {
                continue;
            };
            let (mut way_out, began) =
                (Explorer::aside(&run, effort.rules), effort.progress.searched);
            effort.progress.last_news = began;
            let is_trap = loop {
                let known = way_out.archive.states.len();
                let is_out = way_out.round(effort).is_some() || way_out.has_seen_death;
                if is_out
                    || effort.is_spent()
                    || way_out.archive.states[known..].iter().any(|it| safe.contains(&it.spot.key))
                {
                    break false;
                }
                if effort.progress.searched > effort.progress.last_news + STEPS_WITH_NO_NEWS {
                    break true;
                }
            };
            let regions = || {
                way_out
                    .archive
                    .states
                    .iter()
                    .filter(|it| it.spot.stance != Stance::InAir)
                    .map(|it| it.spot.region)
            };
            if !is_trap {
                safe.insert(spot.key);
                continue;
            }
            if let Some(body) =
                run.body().filter(|_| !regions().any(|it| self.trapped.contains(&it)))
            {
                self.add(TrapKind::Place, body.position, run, effort.progress.searched - began);
            }
            self.trapped.extend(regions());
        }
    }

    fn try_changes(&mut self, start: &Run, effort: &mut Effort) {
        let mut fatal = Vec::new();
        for suspect in suspects(&start.stage, self.explorer, self.guide, effort.rules) {
            let state = &self.explorer.archive.states[suspect.state];
            let is_told = |it: &Trap| {
                it.kind == suspect.kind && it.at.distance(suspect.at) < start.stage.near()
            };
            let is_known = suspect.others.iter().any(|it| fatal.contains(it))
                || self.traps.iter().any(is_told);
            if !self.goes_on(effort) || is_known || self.trapped.contains(&state.spot.region) {
                continue;
            }
            let Some(run) = state.run.clone().and_then(|run| settled(run, effort)) else {
                continue;
            };
            if self.has_way_on(&run, effort) || effort.is_spent() {
                continue;
            }
            // Something else that the run has done may be what stops him.
            let is_to_blame = match suspect.kind {
                TrapKind::Crate(id) if !suspect.others.is_empty() => {
                    self.has_way_on(&with_crate_put_back(&run, id), effort)
                }
                _ => true,
            };
            if is_to_blame {
                fatal.push(suspect.change);
                self.add(suspect.kind, suspect.at, run, STEPS_FOR_A_STATE);
            }
        }
    }

    fn has_way_on(&self, run: &Run, effort: &mut Effort) -> bool {
        let mut explorer = Explorer::aside(run, effort.rules);
        effort
            .within(STEPS_FOR_A_STATE, |effort| mend(self.guide, run, &mut explorer, effort))
            .is_some()
    }
}

fn with_crate_put_back(run: &Run, id: NodeId) -> Run {
    let (mut run, mut view) = (run.clone(), run.world.view());
    view.scene.set_world_position(id, run.stage.document.scene.world_position(id));
    run.world.adopt(view);
    run
}

/// The run once its crates have come to rest.
fn settled(run: Run, effort: &mut Effort) -> Option<Run> {
    const STEPS: u32 = 45;
    let wait = |mut run: Run, share: &mut crate::effort::Share| {
        Pilot::new(&mut run, share, &mut |_, outcome| outcome == Outcome::GoesOn)
            .hold(Actions::default(), STEPS)?;
        Some(run)
    };
    effort.round(vec![run], wait).pop()?
}
