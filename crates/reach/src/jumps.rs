//! How hard each jump of a route is: by how many steps it could be made early or late.

use belfry_runtime::Actions;
use glam::DVec2;

use crate::{
    effort::{Effort, Share},
    flight::{Course, Flight},
    guide::{Guide, Place},
    pilot::Pilot,
    run::{Outcome, Run, Stance},
    steering::{Target, climb_walls, walk_to},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The step on which it is made.
    pub step: u64,
    /// Where the player's feet are just before.
    pub from: DVec2,
    /// With the same run-up, he gets to the same place if he jumps up to so many steps sooner, or later.
    pub early: u32,
    pub late: u32,
}

impl Jump {
    /// No more is tried each way.
    pub const MOST_LEEWAY: u32 = 10;

    /// On how many steps it can be made.
    pub fn window(self) -> u32 {
        self.early + 1 + self.late
    }

    /// Whether its window may be wider than was tried.
    pub fn is_open_ended(self) -> bool {
        self.early.max(self.late) >= Self::MOST_LEEWAY
    }
}

/// A jump of the guide: it is pressed after `start` steps, and he is held up again after `end`.
#[derive(Clone, Copy)]
struct Leap {
    start: usize,
    end: usize,
    /// Whether he gets to the goal, or leaves the scene, before he lands.
    is_last: bool,
}

/// How a run goes on from a jump that it has made early or late.
#[derive(Clone, Copy)]
enum Sequel {
    GuidesKeys,
    SteersForLanding,
    /// In a shaft, a late jump only takes another to make up for.
    ClimbsWalls {
        way: f64,
        returns: bool,
    },
}

impl Leap {
    fn sequels(self, guide: &Guide) -> Vec<Sequel> {
        let mut all = vec![Sequel::GuidesKeys, Sequel::SteersForLanding];
        if guide.waypoints[self.start + 1..self.end + 1].iter().any(|it| it.has_wall_jumped) {
            let both = |returns| [-1.0, 1.0].map(|way| Sequel::ClimbsWalls { way, returns });
            all.extend([false, true].into_iter().flat_map(both));
        }
        all
    }
}

/// Those in the first scene.
pub(crate) fn measure(start: &Run, guide: &Guide, effort: &mut Effort) -> Vec<Jump> {
    let (scene, most) = (start.stage.key, Jump::MOST_LEEWAY as usize);
    let is_here = |step: usize| guide.waypoints[step].place.is_some_and(|it| it.scene == scene);
    let steps =
        (0..guide.steps()).filter(|step| guide.waypoints[step + 1].has_jumped && is_here(*step));
    let leap = |start: usize| {
        let is_down = |step: &usize| {
            guide.waypoints[*step]
                .place
                .is_some_and(|it| matches!(it.stance, Stance::Standing | Stance::Climbing))
        };
        let in_scene = || (start + 1..=guide.steps()).take_while(|step| is_here(*step));
        match in_scene().skip(1).find(is_down) {
            Some(end) => Leap { start, end, is_last: false },
            None => Leap { start, end: in_scene().last().unwrap_or(start), is_last: true },
        }
    };
    let leaps = Vec::from_iter(steps.map(leap));
    let runs = guide.runs_on(
        start.clone(),
        leaps.iter().map(|it| it.start.saturating_sub(most)),
        effort.rules,
    );
    let jobs = Vec::from_iter(leaps.into_iter().zip(runs));
    effort.round(jobs, |(leap, run), share| {
        // A buffered jump was pressed some steps before it was made.
        let jump = run.pad().jump;
        let first = leap.start.saturating_sub(most);
        let is_held = |step: &usize| guide.keys[*step].0 & jump.0 != 0;
        let pressed = (first..=leap.start).rev().take_while(is_held).last().unwrap_or(leap.start);
        let mut before = vec![run];
        for held in &guide.keys[first..pressed] {
            let mut next = before[before.len() - 1].clone();
            next.step(*held, share.rules);
            before.push(next);
        }
        let leap_from = Leap { start: pressed, ..leap };
        let run_up = guide.keys[pressed.saturating_sub(1)].without(jump);
        let sequels = leap.sequels(guide);
        let mut works = |run: &Run, delay: u32| {
            sequels
                .iter()
                .any(|it| lands(run.clone(), (run_up, delay), guide, leap_from, *it, share))
        };
        let on_time = before.pop();
        let early =
            before.iter().rev().take_while(|run| run.held.0 & jump.0 == 0 && works(run, 0)).count()
                as u32;
        let late = (1..=Jump::MOST_LEEWAY)
            .take_while(|delay| on_time.as_ref().is_some_and(|run| works(run, *delay)))
            .count() as u32;
        let from = guide.waypoints[leap.start].place.map(|it| it.body.position).unwrap_or_default();
        Jump { step: leap.start as u64 + 1, from, early, late }
    })
}

/// Whether a run that holds these keys for so many steps, and then jumps, gets to where the guide's jump does.
fn lands(
    mut run: Run,
    (run_up, delay): (Actions, u32),
    guide: &Guide,
    leap: Leap,
    sequel: Sequel,
    share: &mut Share,
) -> bool {
    const STEPS_TO_MAKE_UP: u32 = 40;
    let (goal, scene) = (&guide.waypoints[leap.end], run.stage.key);
    let (mut has_arrived, mut is_hurt) = (false, false);
    let mut watcher = |run: &mut Run, outcome| {
        has_arrived = outcome == Outcome::Arrived || (leap.is_last && run.stage.key != scene);
        is_hurt = outcome == Outcome::Died
            || run.health() < goal.health.min(guide.waypoints[leap.start].health);
        !(is_hurt || has_arrived)
    };
    let mut pilot = Pilot::new(&mut run, share, &mut watcher);
    let mut play = || {
        pilot.hold(run_up, delay)?;
        let target = goal.place?;
        match sequel {
            Sequel::GuidesKeys => guide.play(&mut pilot, leap.start..leap.end)?,
            Sequel::SteersForLanding => {
                let course = Course::To { target: Target::of(&target), after: 0 };
                let pad = pilot.pad();
                Flight::plain(course, target.stance == Stance::Climbing).fly(&mut pilot, &pad)?;
            }
            Sequel::ClimbsWalls { way, returns } => {
                climb_walls(&mut pilot, Target::of(&target), way, returns)?;
            }
        }
        let held = pilot.run.held;
        for _ in 0..STEPS_TO_MAKE_UP {
            if matches!(Place::of(pilot.run)?.stance, Stance::Standing | Stance::Climbing) {
                break;
            }
            pilot.press(held)?;
        }
        // On a platform, the landing has moved with it.
        let landing = |own: &Place| {
            target.body.position
                + own.ride.zip(target.ride).map_or(DVec2::ZERO, |(own, theirs)| own.at - theirs.at)
        };
        let own = Place::of(pilot.run)?;
        if target.stance == Stance::Climbing || target.ride.is_some() {
            let platform = |it: &Place| it.ride.map(|it| it.platform);
            let is_near =
                (own.body.position.x - landing(&own).x).abs() < 4.0 * pilot.run.stage.cell;
            return Some(
                (own.stance, platform(&own)) == (target.stance, platform(&target)) && is_near,
            );
        }
        walk_to(&mut pilot, landing(&own).x, STEPS_TO_MAKE_UP)?;
        let (own, stride) = (Place::of(pilot.run)?, pilot.run.stage.stride);
        Some(
            !leap.is_last
                && own.body.grounded
                && own.body.position.abs_diff_eq(landing(&own), 1.5 * stride),
        )
    };
    let has_landed = play() == Some(true);
    has_arrived || (has_landed && !is_hurt)
}
