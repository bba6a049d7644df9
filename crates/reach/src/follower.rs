//! Playing along a guide, in a game that may differ from the guide's or at another pace.
//!
//! A *foothold* is a run that has come to a waypoint. From one, a round tries the guide's own keys, the same after a
//! wait, and making straight for later waypoints. Wherever a try meets a waypoint is a new foothold, and the best of
//! those ahead is gone on from.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::{
    effort::{Effort, Share, favouring_the_last, one_of},
    facts::Facts,
    goal::Rules,
    guide::{Guide, Place},
    needs::Needs,
    pilot::Pilot,
    run::{Outcome, Run, Stance},
    tactics::{Tactic, Wait, platform_ahead, play},
};

/// Of the waypoints in each stretch of this many steps, only the best foothold is kept.
const STRETCH: usize = 16;
/// A try ends after pressing keys for this many steps without getting on.
const MOST_STEPS_ASTRAY: u32 = 90;
const SHORTCUTS_A_ROUND: u32 = 7;
const STUCK_ROUNDS_BEFORE_BLAME: u32 = 3;
/// Rounds of trying to get past something unhurt.
const MOST_DODGES: u32 = 3;
/// How long before the step on which he died he jumps, when he tries again.
const STEPS_BEFORE_A_HOP: std::ops::Range<u32> = 4..20;
/// How far along the guide a try may aim.
const MOST_STEPS_SKIPPED: usize = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Any run to the goal, for the least search.
    Arrive,
    /// One that costs less than the guide.
    Improve,
}

/// Where following has ended.
pub(crate) enum End {
    Goal(Box<Run>),
    /// No try gets further.
    Stuck,
    /// The best run at this waypoint has cost more than the guide's own.
    Behind(usize),
}

pub(crate) struct Follower<'a> {
    guide: &'a Guide,
    aim: Aim,
    needs: Needs,
    /// By stretch.
    footholds: BTreeMap<usize, Foothold>,
    /// The step of the last foothold that was gone on from. `None` before the first.
    reached: Option<usize>,
    arrival: Option<Run>,
    /// Whether it stops where it falls behind the guide.
    is_wary: bool,
}

struct Foothold {
    step: usize,
    run: Run,
    facts: Facts,
}

impl<'a> Follower<'a> {
    pub fn new(guide: &'a Guide, aim: Aim) -> Self {
        Self {
            guide,
            aim,
            needs: Needs::of(guide),
            footholds: BTreeMap::new(),
            reached: None,
            arrival: None,
            is_wary: false,
        }
    }

    /// One that improves, and gives up a gain as soon as it has been lost again. At first it takes no crate to be needed.
    pub fn wary(guide: &'a Guide) -> Self {
        Self { needs: Needs::default(), is_wary: true, ..Self::new(guide, Aim::Improve) }
    }

    /// Goes on from a run that is known to be at this waypoint, and from no other.
    pub fn start_at(&mut self, step: usize, run: Run, rules: &Rules) {
        let facts = Facts::of(&run, rules);
        self.footholds = BTreeMap::from([(step / STRETCH, Foothold { step, run, facts })]);
        self.reached = None;
    }

    /// Takes a run from elsewhere, if it is at a waypoint beyond all that it has got to.
    pub fn offer(&mut self, run: &Run, rules: &Rules) -> bool {
        let found = self.waypoint_of(run, self.furthest().map_or(0, |step| step + STRETCH), rules);
        found.map(|(step, facts)| self.keep(Foothold { step, run: run.clone(), facts })).is_some()
    }

    pub fn furthest(&self) -> Option<usize> {
        self.footholds.last_key_value().map(|(_, it)| it.step)
    }

    /// In order of step.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.footholds.values().map(|it| &it.run)
    }

    /// By how much the furthest run is ahead of the guide.
    pub fn lead_so_far(&self) -> i64 {
        self.footholds.last_key_value().map_or(0, |(_, it)| self.lead(it.step, &it.run))
    }

    /// It is stuck after so many rounds in a row that got no further.
    pub fn go_on(&mut self, patience: u32, effort: &mut Effort) -> End {
        let (mut stuck, mut dodges) = (0, 0);
        while !effort.is_spent() && stuck <= patience {
            let next = self.best_ahead().map(|it| (it.step, self.lead(it.step, &it.run)));
            let is_best = |run: &mut Run| {
                self.aim == Aim::Arrive
                    || next.is_none_or(|(_, lead)| {
                        lead_over(self.guide, self.guide.steps(), run) >= lead
                    })
            };
            if let Some(arrival) = self.arrival.take_if(is_best) {
                return End::Goal(Box::new(arrival));
            }
            let hops = next
                .filter(|_| dodges < MOST_DODGES)
                .map_or_else(Vec::new, |(step, _)| self.hops(step, effort.rng));
            let jobs = if !hops.is_empty() {
                dodges += 1;
                hops
            } else if let Some((step, lead)) = next {
                if self.is_wary && lead < 0 && self.arrival.is_none() {
                    return End::Behind(step);
                }
                dodges = 0;
                (self.reached, stuck) = (Some(step), 0);
                self.first_tries(step, effort.rng)
            } else {
                stuck += 1;
                if stuck == STUCK_ROUNDS_BEFORE_BLAME && self.blame() {
                    continue;
                }
                self.further_tries(effort.rng)
            };
            for (footholds, arrival) in
                effort.round(jobs, |(step, tactic), share| self.attempt(step, tactic, share))
            {
                footholds.into_iter().for_each(|it| self.keep(it));
                let is_better =
                    |run: &Run| self.arrival.as_ref().is_none_or(|best| run.cost < best.cost);
                self.arrival = arrival.filter(is_better).or(self.arrival.take());
            }
        }
        self.arrival.take().map_or(End::Stuck, |it| End::Goal(Box::new(it)))
    }

    fn lead(&self, step: usize, run: &Run) -> i64 {
        lead_over(self.guide, step, run)
    }

    fn best_ahead(&self) -> Option<&Foothold> {
        let first = self.reached.map_or(0, |step| step / STRETCH + 1);
        let mut ahead = self.footholds.range(first..).map(|(_, it)| it);
        match self.aim {
            Aim::Arrive => ahead.next_back(),
            Aim::Improve => ahead.min_by_key(|it| -self.lead(it.step, &it.run)),
        }
    }

    fn is_improved_by(&self, step: usize, run: &Run) -> bool {
        let rank = |step: usize, run: &Run| (self.lead(step, run), step);
        self.footholds
            .get(&(step / STRETCH))
            .is_none_or(|old| rank(step, run) > rank(old.step, &old.run))
    }

    fn keep(&mut self, foothold: Foothold) {
        if self.is_improved_by(foothold.step, &foothold.run) {
            self.footholds.insert(foothold.step / STRETCH, foothold);
        }
    }

    /// Goes back to before the run began to differ from the guide in what has stopped it.
    fn blame(&mut self) -> bool {
        let Some((_, Foothold { step, run, facts })) = self.footholds.last_key_value() else {
            return false;
        };
        let round = (run.body().map(|it| it.position).unwrap_or_default(), run.stage.near());
        if !self.needs.blame(facts, self.guide, *step, round) {
            return false;
        }
        self.footholds.retain(|_, it| self.needs.are_met(&it.facts, self.guide, it.step));
        let last = self.furthest().map(|step| step / STRETCH);
        self.reached = last.and_then(|stretch| (stretch * STRETCH).checked_sub(1));
        true
    }

    fn first_tries(&self, step: usize, rng: &mut Rng) -> Vec<(usize, Tactic)> {
        let mut tactics = vec![Tactic::Follow { shift: 0, wait: Wait::No }];
        if platform_ahead(self.guide, step).is_some() {
            tactics.push(Tactic::Follow { shift: 0, wait: Wait::ForPlatform });
        }
        if self.aim == Aim::Improve {
            let facts = self.footholds.get(&(step / STRETCH)).map(|it| &it.facts);
            // A stretch of wandering may only have passed the time until a crate came to rest.
            if facts.is_some_and(|it| it.shoved.iter().any(|it| it.is_under_way)) {
                tactics.push(Tactic::Follow { shift: 0, wait: Wait::Steps(rng.u32(30..=180)) });
            }
            let targets = self.targets(step);
            tactics.extend(
                (0..SHORTCUTS_A_ROUND).filter_map(|_| {
                    Some(Tactic::MakeFor { step: one_of(rng, &targets)?, wait: 0 })
                }),
            );
        }
        tactics.into_iter().map(|tactic| (step, tactic)).collect()
    }

    /// Jumps over whatever hurt the player on his way to the foothold at `step`, if anything did.
    fn hops(&self, step: usize, rng: &mut Rng) -> Vec<(usize, Tactic)> {
        const HOPS: usize = 12;
        const FOOTHOLDS_BACK: usize = 3;
        let health = |step: usize| self.footholds.get(&(step / STRETCH)).map(|it| it.run.health());
        let Some(reached) =
            self.reached.filter(|it| self.aim == Aim::Improve && health(step) < health(*it))
        else {
            return Vec::new();
        };
        let sources = self.footholds.range(..=reached / STRETCH).rev().take(FOOTHOLDS_BACK);
        let sources = Vec::from_iter(sources.map(|(_, it)| it.step));
        let hop = |_| {
            let from = one_of(rng, &sources)?;
            let after = rng.u64(..=(step - from) as u64) as usize;
            Some((
                from,
                Tactic::Hop {
                    after,
                    // The guide's own jump may have come too soon.
                    walks: rng.bool(),
                    to: (step.max(from + after + 4 * STRETCH)).min(self.guide.steps()),
                },
            ))
        };
        (0..HOPS).filter_map(hop).collect()
    }

    fn further_tries(&self, rng: &mut Rng) -> Vec<(usize, Tactic)> {
        const TRIES: usize = 12;
        const FOOTHOLDS_BACK: usize = 8;
        let mut last = Vec::from_iter(
            self.footholds
                .values()
                .rev()
                .take(FOOTHOLDS_BACK)
                .map(|it| (it.step, self.targets(it.step))),
        );
        last.reverse();
        let one = |_| {
            let (step, targets) = &last[favouring_the_last(rng, last.len(), 1)];
            let steps = if rng.bool() { 0 } else { rng.u32(1..=90) };
            let tactic = match (rng.u32(..100), one_of(rng, targets)) {
                (0..15, _) if platform_ahead(self.guide, *step).is_some() => {
                    Tactic::Follow { shift: 0, wait: Wait::ForPlatform }
                }
                (0..45, _) => {
                    Tactic::Follow { shift: rng.i32(-3..=3) as isize, wait: Wait::Steps(steps) }
                }
                (45..85, Some(target)) => Tactic::MakeFor { step: target, wait: steps },
                _ => Tactic::Wander,
            };
            (*step, tactic)
        };
        (0..if last.is_empty() { 0 } else { TRIES }).map(one).collect()
    }

    /// The steps of later waypoints that aren't far off, each place once, at the last time that the guide is there.
    fn targets(&self, from: usize) -> Vec<usize> {
        let Some(foothold) = self.footholds.get(&(from / STRETCH)) else { return Vec::new() };
        let (stage, own) = (&foothold.run.stage, Place::of(&foothold.run));
        let mut by_cell = BTreeMap::new();
        for step in (from + STRETCH..=self.guide.steps().min(from + MOST_STEPS_SKIPPED)).step_by(2)
        {
            let is_fit = |it: &Place| {
                own.is_some_and(|own| own.is_near(it, stage.near()))
                    && (it.stance != Stance::InAir || step + 2 >= self.guide.steps())
            };
            if let Some(place) = self.guide.waypoints[step].place.filter(is_fit)
                && (step < from + 8 * STRETCH
                    || self.needs.are_met(&foothold.facts, self.guide, step))
            {
                by_cell.insert(stage.cell_of(place.body.position, 1.0).to_array(), step);
            }
        }
        // The later a waypoint, the more there is to gain, so the later half are drawn twice as often.
        let mut steps = Vec::from_iter(by_cell.into_values());
        steps.sort_unstable();
        steps.extend_from_within(steps.len() / 2..);
        steps
    }

    /// Improving takes the last waypoint that fits. Arriving takes the first, which leaves nothing out.
    fn waypoint_of(&self, run: &Run, after: usize, rules: &Rules) -> Option<(usize, Facts)> {
        let place = Place::of(run).filter(|it| it.stance != Stance::InAir && run.is_live())?;
        let mut steps = self.guide.steps_at(&place, after).peekable();
        steps.peek()?;
        let facts = Facts::of(run, rules);
        let fits = |step: &usize| self.needs.are_met(&facts, self.guide, *step);
        let step = if self.aim == Aim::Improve { steps.rfind(fits) } else { steps.find(fits) };
        Some((step?, facts))
    }

    fn attempt(
        &self,
        from: usize,
        tactic: Tactic,
        share: &mut Share,
    ) -> (Vec<Foothold>, Option<Run>) {
        let (mut found, mut arrival) = (Vec::<Foothold>::new(), None);
        let Some(mut run) = self.footholds.get(&(from / STRETCH)).map(|it| it.run.clone()) else {
            return (found, arrival);
        };
        run.seat = 0;
        let horizon = match (tactic, self.aim) {
            (Tactic::MakeFor { step, .. }, _)
                if self.guide.waypoints[step].place.is_some_and(|it| it.ride.is_some()) =>
            {
                step.min(self.reached.unwrap_or(from) + 3 * STRETCH).max(from + STRETCH)
            }
            (Tactic::Follow { .. }, Aim::Improve) => self.reached.unwrap_or(from) + 3 * STRETCH,
            _ => usize::MAX,
        };
        let (rules, mut step, mut astray) = (share.rules, from, 0);
        let (began, mut died_after) = (run.world.steps(), None);
        let mut watcher = |run: &mut Run, outcome: Outcome| {
            if outcome == Outcome::Died {
                died_after = Some((run.world.steps() - began) as usize);
            }
            if outcome == Outcome::Arrived {
                arrival = Some(run.fork());
            }
            let is_stray = matches!(tactic, Tactic::Wander) || !run.held.is_empty();
            astray += u32::from(run.is_live() && is_stray && !run.is_waiting);
            if let Some((at, facts)) =
                self.waypoint_of(run, step, rules).filter(|_| !outcome.is_an_end())
            {
                (step, astray) = (at, if matches!(tactic, Tactic::Wander) { astray } else { 0 });
                let last = found.last().filter(|it| it.step / STRETCH == at / STRETCH);
                let is_better =
                    last.is_none_or(|it| self.lead(at, run) > self.lead(it.step, &it.run));
                if is_better && self.is_improved_by(at, run) {
                    found.pop_if(|it| it.step / STRETCH == at / STRETCH);
                    found.push(Foothold { step: at, run: run.fork(), facts });
                }
            }
            let may_die = matches!(tactic, Tactic::Follow { .. });
            astray < MOST_STEPS_ASTRAY && step < horizon && (outcome != Outcome::Died || may_die)
        };
        play(self.guide, &mut Pilot::new(&mut run, share, &mut watcher), from, tactic);
        // An enemy is elsewhere for a quicker run than it was for the guide, and may have to be jumped.
        if let (Some(steps), Tactic::MakeFor { step: to, wait: 0 }) = (died_after, tactic) {
            let after = steps.saturating_sub(share.rng.u32(STEPS_BEFORE_A_HOP) as usize);
            let (more, arrival) = self.attempt(from, Tactic::Hop { after, walks: true, to }, share);
            found.extend(more);
            return (found, arrival);
        }
        (found, arrival)
    }
}

/// By how much a run at a waypoint is ahead of the guide.
fn lead_over(guide: &Guide, step: usize, run: &Run) -> i64 {
    guide.waypoints[step].cost.cast_signed() - run.cost.cast_signed()
}
