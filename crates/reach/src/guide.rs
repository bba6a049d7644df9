//! A known route as waypoints, and telling when another run has come to one of them.

use std::sync::Arc;

use belfry_runtime::{Actions, BodyState, Event};
use belfry_scene::{NodeId, components::MovingPlatform};
use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::{
    effort::Share,
    facts::Facts,
    goal::Rules,
    pilot::Pilot,
    run::{Outcome, Run, Stance},
};

pub(crate) struct Guide {
    pub keys: Vec<Actions>,
    /// One for each step, from step 0.
    pub waypoints: Vec<Waypoint>,
    /// The steps of the waypoints that a run in this cell may be at, in order.
    by_cell: FxHashMap<(u64, IVec2), Vec<usize>>,
    /// The last step on which the player stands on each crate.
    pub crates_stood_on: FxHashMap<NodeId, usize>,
}

pub(crate) struct Waypoint {
    pub place: Option<Place>,
    pub facts: Arc<Facts>,
    pub cost: u64,
    pub health: u32,
    pub is_live: bool,
    /// Whether the player jumped on the step that led here.
    pub has_jumped: bool,
    pub has_wall_jumped: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub scene: u64,
    pub body: BodyState,
    pub stance: Stance,
    pub ride: Option<Ride>,
    /// Half of what he walks in a step, which is as near as walking can get him to anywhere.
    leeway: f64,
}

/// The moving platform that carries him.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ride {
    pub platform: NodeId,
    pub at: DVec2,
    backward: bool,
}

const CELL: f64 = 32.0;
/// No waypoint is matched from further off.
const MOST_LEEWAY: f64 = 8.0;

impl Place {
    pub fn of(run: &Run) -> Option<Self> {
        let (player, body, world) = (run.player()?, run.body()?, &run.world);
        if run.has_left_its_stage() {
            return None;
        }
        let moving = |(platform, node): (NodeId, &belfry_scene::Node)| {
            let it = node.get::<MovingPlatform>().filter(|it| it.running)?;
            Some(Ride { platform, at: world.position(platform)?, backward: it.backward })
        };
        let carrier = world.carrier(player).filter(|_| !run.stage.platforms.is_empty());
        let ride = carrier.and_then(|it| world.document().scene.upward(it).find_map(moving));
        Some(Self {
            scene: run.stage.key,
            stance: run.stance(&body),
            body,
            ride,
            leeway: run.stage.stride / 2.0 + 0.1,
        })
    }

    /// On a platform, it is the platform's place that counts.
    fn anchor(&self) -> DVec2 {
        self.ride.map_or(self.body.position, |it| it.at)
    }

    /// Whether it is within `near` sideways, and half that up or down.
    pub fn is_near(&self, other: &Self, near: f64) -> bool {
        let gap = (self.body.position - other.body.position).abs();
        self.scene == other.scene && gap.x < near && gap.y < near / 2.0
    }

    fn is_at(&self, other: &Self) -> bool {
        let leeway = match (self.stance, self.ride) {
            (Stance::InAir, _) => return false,
            (Stance::Standing, None) => DVec2::new(self.leeway, self.leeway.max(1.5)),
            (Stance::Standing, Some(_)) | (Stance::Climbing | Stance::Drifting, _) => {
                DVec2::splat(2.0 * self.leeway)
            }
        };
        let (own, theirs) = (self.body, other.body);
        let goes_alike = match self.stance {
            Stance::Standing => own.drift.abs_diff_eq(theirs.drift, 30.0),
            // On a ladder he can stop at once, and on a rope he can't.
            Stance::Climbing => (own.moved.x - theirs.moved.x).abs() < 0.75,
            Stance::Drifting | Stance::InAir => (own.moved.y - theirs.moved.y).abs() < 1.5,
        };
        let ride = |it: &Self| it.ride.map(|it| (it.platform, it.backward));
        (self.stance, ride(self)) == (other.stance, ride(other))
            && goes_alike
            && (self.anchor() - other.anchor())
                .abs()
                .cmple(leeway.min(DVec2::splat(MOST_LEEWAY)))
                .all()
    }
}

impl Waypoint {
    fn of(run: &Run, rules: &Rules, before: Option<&Self>) -> Self {
        let facts = Facts::of(run, rules);
        let same = before.map(|it| it.facts.clone()).filter(|old| **old == facts);
        let did = |event: fn(NodeId) -> Event| {
            run.player().is_some_and(|body| run.world.events().contains(&event(body)))
        };
        Self {
            place: Place::of(run),
            facts: same.unwrap_or_else(|| Arc::new(facts)),
            cost: run.cost,
            health: run.health(),
            is_live: run.is_live(),
            has_jumped: did(|body| Event::Jumped { body }),
            has_wall_jumped: did(|body| Event::WallJumped { body }),
        }
    }
}

impl Guide {
    /// Plays `keys` from `start`, up to the goal if they get there. Gives the run as it ended too, and how.
    pub fn record(mut run: Run, keys: &[Actions], rules: &Rules) -> (Self, Run, Outcome) {
        let mut guide = Self {
            keys: Vec::new(),
            waypoints: vec![Waypoint::of(&run, rules, None)],
            by_cell: FxHashMap::default(),
            crates_stood_on: FxHashMap::default(),
        };
        let mut outcome = Outcome::GoesOn;
        for &held in keys {
            outcome = run.step(held, rules);
            guide.keys.push(held);
            guide.note(&run, rules);
            if outcome.is_an_end() {
                break;
            }
        }
        (guide, run, outcome)
    }

    fn note(&mut self, run: &Run, rules: &Rules) {
        /// A ring of bodies can stand on each other.
        const TALLEST_STACK: usize = 16;
        let (step, waypoint) =
            (self.waypoints.len(), Waypoint::of(run, rules, self.waypoints.last()));
        if let Some(place) =
            waypoint.place.filter(|it| it.stance != Stance::InAir && waypoint.is_live)
        {
            let [min, max] = [-MOST_LEEWAY, MOST_LEEWAY].map(|it| cell_of(place.anchor() + it));
            for cell in belfry_scene::tiles::CellRect::between(min, max).cells() {
                self.by_cell.entry((place.scene, cell)).or_default().push(step);
            }
        }
        let under = std::iter::successors(run.player(), |id| run.world.carrier(*id)).skip(1);
        for id in
            under.take(TALLEST_STACK).filter(|id| run.stage.loose.iter().any(|it| it.0 == *id))
        {
            self.crates_stood_on.insert(id, step);
        }
        self.waypoints.push(waypoint);
    }

    /// Of a run that has come from `start`, which may be on any step.
    pub fn between(start: &Run, mut end: Run, rules: &Rules) -> Self {
        let keys = end.keys().to_vec();
        Self::record(start.clone(), &keys[start.world.steps() as usize..], rules).0
    }

    pub fn steps(&self) -> usize {
        self.keys.len()
    }

    pub fn cost(&self) -> u64 {
        self.waypoints[self.steps()].cost
    }

    /// The steps after `after` on which the guide's player is at this place, in order.
    pub fn steps_at<'a>(
        &'a self,
        place: &'a Place,
        after: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        let steps = self
            .by_cell
            .get(&(place.scene, cell_of(place.anchor())))
            .map_or(&[][..], Vec::as_slice);
        let later = &steps[steps.partition_point(|step| *step <= after)..];
        later
            .iter()
            .copied()
            .filter(|step| self.waypoints[*step].place.is_some_and(|it| it.is_at(place)))
    }

    /// Plays its keys for these steps, in a run that may be holding others now.
    pub fn play(&self, pilot: &mut Pilot, steps: std::ops::Range<usize>) -> Option<()> {
        let pad = pilot.run.pad();
        let directions = pad.left | pad.right | pad.up | pad.down;
        let before = steps
            .start
            .checked_sub(1)
            .and_then(|it| self.keys.get(it))
            .copied()
            .unwrap_or_default();
        let first = *self.keys.get(steps.start)?;
        pilot.let_go_of(first.without(before | directions), first)?;
        // What the guide was only still holding would be a new press here.
        let mut stale = before.without(pilot.run.held | directions);
        for step in steps
            .take_while(|step| *step < self.steps())
            .filter(|step| self.waypoints[*step].is_live)
        {
            stale = Actions(stale.0 & self.keys[step].0);
            pilot.press(self.keys[step].without(stale))?;
        }
        Some(())
    }

    /// Its own run on each of these steps, which are in order.
    pub fn runs_on(
        &self,
        mut run: Run,
        steps: impl IntoIterator<Item = usize>,
        rules: &Rules,
    ) -> Vec<Run> {
        let mut done = 0;
        let on = |step: usize| {
            self.keys[done..step].iter().for_each(|held| _ = run.step(*held, rules));
            done = step;
            run.fork()
        };
        steps.into_iter().map(on).collect()
    }
}

/// Plays exactly these keys. Gives the run if it gets to the goal.
pub(crate) fn replay(mut run: Run, keys: &[Actions], share: &mut Share) -> Option<Run> {
    let mut has_arrived = false;
    let mut watcher = |_: &mut Run, outcome| {
        has_arrived = outcome == Outcome::Arrived;
        true
    };
    let mut pilot = Pilot::new(&mut run, share, &mut watcher);
    keys.iter().try_for_each(|held| pilot.step(*held));
    has_arrived.then_some(run)
}

fn cell_of(at: DVec2) -> IVec2 {
    (at / CELL).floor().as_ivec2()
}
