//! The states that the search has kept, and the choice of which to go on from.
//!
//! A state is kept if the player is in a new spot, or in a region where one of its tags has not been seen: a key in
//! hand, a crate in some place. So a key makes the whole level new once, and ten coins don't make it new a thousand
//! times. States are filed by tag and then by region. A choice favours the regions nearest to the goal, or a crate
//! that may be a step up, or whatever turned up last, since any one of these can mislead. Of two draws it takes the less tried.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    digest,
    effort::{chance, favouring_the_last},
    facts::SwitchKind,
    keys::Keys,
    run::{Run, Stance},
    sighting::{Latest, Region, Sighting, Spot},
};

/// Past this many, only new spots are kept.
const MAX_STATES: usize = 250_000;
/// A switch with more states than this is a clock or a counter.
const MOST_FIELD_STATES: usize = 12;
const MOST_OTHER_STATES: usize = 256;
/// A region keeps this many states that differ only in how their tags are combined, and more as it is tried.
const COMBINATIONS_A_REGION: u32 = 12;
/// Each is of the choices that those before it leave. The rest go by region alone.
const PERCENT_NEAR_GOAL: u32 = 35;
const PERCENT_PROMISING: u32 = 35;
const PERCENT_BY_TAG: u32 = 40;
const PERCENT_IN_AIR: u32 = 10;
const PERCENT_FIRST_STATES: u32 = 60;
const MOST_TRIES_ON_A_PROMISE: u32 = 80;
/// The shelves that come before those of tags.
const ON_FOOT: usize = 0;
const IN_AIR: usize = 1;

/// When a region's scene turned up, and then how far the region is from the goal.
type Nearness = (usize, Reverse<u32>);

pub(crate) struct State {
    /// `None` once it has been dropped to save memory. Its keys make it again.
    pub run: Option<Run>,
    pub keys: Keys,
    /// The state that its try went on from.
    parent: Option<usize>,
    pub latest: Latest,
    pub spot: Spot,
    tries: u32,
}

#[derive(Default)]
struct Shelf {
    tries: u32,
    bins: Vec<Bin>,
    by_region: FxHashMap<Region, usize>,
}

#[derive(Default)]
struct Bin {
    tries: u32,
    states: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Novelty {
    /// Only another try at a place that has been hard to get on from.
    Variation,
    Tag,
    Spot,
}

pub(crate) struct Archive {
    pub states: Vec<State>,
    shelves: Vec<Shelf>,
    by_tag: FxHashMap<u64, usize>,
    /// The shelves of crates whose tops are in regions where he has yet to stand.
    promising: Vec<(usize, Region)>,
    /// The bins on foot, the nearest to the goal last. `None` once the goal no longer matters.
    by_distance: Option<Vec<(Nearness, usize)>>,
    scenes: Vec<u64>,
    /// The most health that each spot was reached with.
    spots: FxHashMap<u64, u32>,
    combinations: FxHashSet<u64>,
    switch_states: FxHashMap<u64, FxHashSet<u64>>,
    counters: FxHashSet<u64>,
    /// The states that have their runs.
    whole: Vec<usize>,
    /// The largest of the estimates for one of them.
    run_bytes: usize,
    /// For all of them together.
    most_bytes: usize,
}

impl Archive {
    pub fn new(most_bytes: usize) -> Self {
        Self {
            states: Vec::new(),
            shelves: vec![Shelf::default(), Shelf::default()],
            by_tag: FxHashMap::default(),
            promising: Vec::new(),
            by_distance: Some(Vec::new()),
            scenes: Vec::new(),
            spots: FxHashMap::default(),
            combinations: FxHashSet::default(),
            switch_states: FxHashMap::default(),
            counters: FxHashSet::default(),
            whole: Vec::new(),
            run_bytes: 1,
            most_bytes,
        }
    }

    /// The run of a state or, if that was dropped, of the last one on the way to it that wasn't.
    pub fn nearest_run(&self, id: usize) -> Option<&Run> {
        let mut lineage = std::iter::successors(Some(id), |id| self.states[*id].parent);
        lineage.find_map(|id| self.states[id].run.as_ref())
    }

    pub fn is_counter(&self, thing: u64) -> bool {
        self.counters.contains(&thing)
    }

    pub fn has_spot(&self, key: u64, health: u32) -> bool {
        self.spots.get(&key).is_some_and(|most| *most >= health)
    }

    pub fn is_new_ground(&self, spot: &Spot) -> bool {
        spot.stance != Stance::InAir && self.shelves[ON_FOOT].bin(spot.region).is_none()
    }

    pub fn first_in_each_region(&self) -> impl Iterator<Item = usize> {
        self.shelves[ON_FOOT].bins.iter().map(|bin| bin.states[0])
    }

    /// `is_last` is for the state that a try ended on.
    pub fn novelty(&self, seen: &Sighting, is_last: bool) -> Option<Novelty> {
        let region = seen.spot.region;
        if !self.has_spot(seen.spot.key, seen.health) {
            return Some(Novelty::Spot);
        }
        if seen.spot.stance == Stance::InAir || self.states.len() >= MAX_STATES {
            return None;
        }
        let is_new_here =
            |tag| self.by_tag.get(tag).is_none_or(|it| self.shelves[*it].bin(region).is_none());
        if seen.tags.iter().any(is_new_here) {
            return Some(Novelty::Tag);
        }
        let bin = self.shelves[ON_FOOT].bin(region)?;
        let is_new = !self.combinations.contains(&digest((region, seen.combination)));
        let room = if is_new {
            COMBINATIONS_A_REGION + bin.tries / 2
        } else if is_last {
            bin.tries / 8
        } else {
            0
        };
        (bin.states.len() < room as usize).then_some(Novelty::Variation)
    }

    pub fn add(&mut self, mut run: Run, seen: Sighting, parent: Option<usize>) {
        const STATES_A_SAMPLE: usize = 256;
        let (id, Sighting { spot, health, tags, crate_tops, combination, latest }) =
            (self.states.len(), seen);
        self.spots.entry(spot.key).and_modify(|most| *most = health.max(*most)).or_insert(health);
        if spot.stance == Stance::InAir {
            self.shelves[IN_AIR].add(spot.region, id);
        } else {
            self.combinations.insert(digest((spot.region, combination)));
            if self.is_new_ground(&spot) {
                self.note_new_ground(spot.region, &run);
            }
            self.shelves[ON_FOOT].add(spot.region, id);
            for tag in tags {
                let shelf = *self.by_tag.entry(tag).or_insert(self.shelves.len());
                if shelf == self.shelves.len() {
                    self.shelves.push(Shelf::default());
                    let top = crate_tops.iter().find(|it| it.0 == tag).map(|it| it.1);
                    self.promising.extend(
                        top.filter(|top| self.shelves[ON_FOOT].bin(*top).is_none())
                            .map(|top| (shelf, top)),
                    );
                }
                self.shelves[shelf].add(spot.region, id);
            }
        }
        for &(thing, state, kind) in &latest.changed {
            let states = self.switch_states.entry(thing).or_default();
            states.insert(state);
            if states.len()
                > if kind == SwitchKind::Field { MOST_FIELD_STATES } else { MOST_OTHER_STATES }
            {
                self.counters.insert(thing);
            }
        }
        // The first state of a scene shares nothing, but all that come from it share that.
        if id % STATES_A_SAMPLE == 1
            && let Some(from) = self.nearest_run(parent.unwrap_or(id - 1))
            && std::sync::Arc::ptr_eq(&run.stage, &from.stage)
        {
            self.run_bytes = self.run_bytes.max(run.world.bytes_beyond(&from.world));
        }
        let keys = run.keys().clone();
        self.states.push(State { run: Some(run), keys, parent, latest, spot, tries: 0 });
        self.whole.push(id);
    }

    /// Comes before its bin is made.
    fn note_new_ground(&mut self, region: Region, run: &Run) {
        self.promising.retain(|(_, top)| *top != region);
        let scene = self.scenes.iter().position(|it| *it == region.0).unwrap_or_else(|| {
            self.scenes.push(region.0);
            self.scenes.len() - 1
        });
        let distance = run.body().and_then(|body| run.stage.distance_to_goal(body.position));
        if let Some((bins, distance)) = self.by_distance.as_mut().zip(distance) {
            let entry = ((scene, Reverse(distance)), self.shelves[ON_FOOT].bins.len());
            bins.insert(bins.partition_point(|it| *it < entry), entry);
        }
    }

    /// From now on no region is favoured for being near it.
    pub fn forget_the_goal(&mut self) {
        self.by_distance = None;
    }

    /// Gives a state back the run that was dropped.
    pub fn restore(&mut self, id: usize, run: Run) {
        if self.states[id].run.replace(run).is_none() {
            self.whole.push(id);
        }
    }

    /// Moves the runs of old states into `dropped` until the rest fit in memory.
    pub fn trim(&mut self, rng: &mut Rng, dropped: &mut Vec<Run>) {
        let most = (self.most_bytes / self.run_bytes).max(2);
        if self.whole.len() > most {
            let (old, mut excess) = (self.whole.len() - most / 2, self.whole.len() - most * 3 / 4);
            let mut left = old;
            self.whole.retain(|id| {
                let goes = left > 0 && rng.u64(..left as u64) < excess as u64;
                (left, excess) = (left.saturating_sub(1), excess - usize::from(goes));
                dropped.extend(self.states[*id].run.take_if(|_| goes));
                !goes
            });
        }
    }

    /// A state to go on from, and how often its region has been tried.
    pub fn choose(&mut self, rng: &mut Rng) -> (usize, u32) {
        self.promising.retain(|(shelf, _)| self.shelves[*shelf].tries < MOST_TRIES_ON_A_PROMISE);
        let (shelf, bin) = self.choose_bin(rng);
        let shelf = &mut self.shelves[shelf];
        let bin = &mut shelf.bins[bin];
        // Making a dropped run again takes many steps.
        let effort = |state: &State| if state.run.is_some() { state.tries } else { u32::MAX };
        // A region's first states have disturbed the least, and its last have done the most.
        let (count, favours_first) = (bin.states.len(), chance(rng, PERCENT_FIRST_STATES));
        let state_at =
            |place: usize| bin.states[if favours_first { count - 1 - place } else { place }];
        let id = state_at(least_tried(rng, count, 2, |it| effort(&self.states[state_at(it)])));
        (shelf.tries, bin.tries) = (shelf.tries + 1, bin.tries + 1);
        self.states[id].tries += 1;
        (id, bin.tries)
    }

    /// A shelf, and a bin on it.
    fn choose_bin(&self, rng: &mut Rng) -> (usize, usize) {
        let (shelves, tagged) = (&self.shelves, &self.shelves[IN_AIR + 1..]);
        if let Some(bins) =
            self.by_distance.as_ref().filter(|it| !it.is_empty() && chance(rng, PERCENT_NEAR_GOAL))
        {
            let place =
                least_tried(rng, bins.len(), 3, |it| shelves[ON_FOOT].bins[bins[it].1].tries);
            return (ON_FOOT, bins[place].1);
        }
        let has_bins = |shelf: usize| !shelves[shelf].bins.is_empty();
        let shelf = if !self.promising.is_empty() && chance(rng, PERCENT_PROMISING) {
            self.promising[least_tried(rng, self.promising.len(), 4, |it| {
                shelves[self.promising[it].0].tries
            })]
            .0
        } else {
            match rng.u32(..100) {
                ..PERCENT_BY_TAG if !tagged.is_empty() => {
                    IN_AIR + 1 + least_tried(rng, tagged.len(), 4, |it| tagged[it].tries)
                }
                roll if !has_bins(ON_FOOT)
                    || (roll >= 100 - PERCENT_IN_AIR && has_bins(IN_AIR)) =>
                {
                    IN_AIR
                }
                _ => ON_FOOT,
            }
        };
        let bins = &shelves[shelf].bins;
        (shelf, least_tried(rng, bins.len(), 4, |it| bins[it].tries))
    }
}

impl Shelf {
    fn bin(&self, region: Region) -> Option<&Bin> {
        self.by_region.get(&region).map(|place| &self.bins[*place])
    }

    fn add(&mut self, region: Region, state: usize) {
        let place = *self.by_region.entry(region).or_insert(self.bins.len());
        self.bins.resize_with(self.bins.len().max(place + 1), Bin::default);
        self.bins[place].states.push(state);
    }
}

fn least_tried(rng: &mut Rng, count: usize, newest: usize, tries: impl Fn(usize) -> u32) -> usize {
    let draws = (0..2).map(|_| favouring_the_last(rng, count, newest));
    draws.min_by_key(|place| tries(*place)).unwrap_or(0)
}
