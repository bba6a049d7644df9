//! Reach, on the sample games. These go by the wall's clock, since they use every core.

use std::{path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use belfry_reach::{Goal, Question, Route, Search};
use belfry_runtime::{Take, World};
use belfry_scene::{Document, Node, Project, components::Collider};
use belfry_script::Scripts;
use belfry_tests::{Scratch, TOWER, asset};
use glam::dvec2;

use crate::{Verdict, clock};

const SEEDS: u64 = 10;
/// The length of the take `climb`.
const BY_HAND: u64 = 3396;
/// Each with the moves that the hero has gained by then.
const LANTERN: [(&str, &[&str]); 6] = [
    ("forest_1", &[]),
    ("forest_2", &[]),
    ("cave_1", &["gloves"]),
    ("cave_2", &["gloves"]),
    ("tower", &["gloves", "feather"]),
    ("top", &["gloves", "feather"]),
];

struct Level<'a> {
    project: &'a Project,
    document: Document,
}

struct Found {
    search: Search,
    route: Route,
    seconds: f64,
}

impl Level<'_> {
    /// The first route, which must replay.
    fn find(&self, seed: u64, threads: usize, last: Option<&Route>) -> Result<Found> {
        let (scripts, began) = (Scripts::load(self.project), Instant::now());
        let world = World::start(self.project, self.document.clone(), scripts);
        let mut search =
            Search::new(world, Question { seed, threads, ..Question::new(Goal::Exit) })?;
        let route = search
            .find(last, &mut |_| true)
            .with_context(|| format!("{} has no route", self.document.path))?;
        let seconds = began.elapsed().as_secs_f64();
        self.check(&route)?;
        Ok(Found { search, route, seconds })
    }

    /// The mean seconds of two searches that share nothing. They show what the machine's second core is worth.
    fn find_twice_at_once(&self, seed: u64) -> Result<f64> {
        let find = || self.find(seed, 1, None).map(|it| it.seconds);
        std::thread::scope(|scope| {
            let other = scope.spawn(find);
            Ok(find()?.midpoint(other.join().ok().context("a search has panicked")??))
        })
    }

    fn check(&self, route: &Route) -> Result<()> {
        let take = route.take(Take::new(self.document.path.clone(), Vec::new()));
        let failures =
            take.replay(self.project, self.document.clone(), &Scripts::load(self.project), || true);
        ensure!(
            failures == Some(Vec::new()),
            "a route through {} doesn't replay",
            self.document.path
        );
        Ok(())
    }
}

pub fn run() -> Result<Vec<Verdict>> {
    let scratch = Scratch::tower();
    let level = |scene| Level { project: &scratch.project, document: scratch.load(scene) };
    let (tower, mut walled) = (level(TOWER), level(TOWER));
    // Across the ice hall, which every route runs along.
    let wall = Collider { size: dvec2(16.0, 100.0), ..Collider::default() };
    let scene = &mut walled.document.scene;
    scene.add(scene.root(), Node::new("wall").at(dvec2(200.0, 1344.0)).with(wall))?;

    let mut longest = 0;
    let [searched, seconds, tidying, mending, speed_up, most_gain] =
        clock::medians(SEEDS as usize, |seed| {
            let (alone, mut found) =
                (tower.find(seed as u64, 1, None)?, tower.find(seed as u64, 2, None)?);
            ensure!(
                alone.route.tape() == found.route.tape(),
                "the second thread changed the route"
            );
            let side_by_side = tower.find_twice_at_once(seed as u64)?;
            let began = Instant::now();
            let tidy = found.search.tidy(&found.route, &mut |_| true);
            let tidying = began.elapsed().as_secs_f64();
            tower.check(&tidy)?;
            longest = longest.max(tidy.steps());
            let mended = walled.find(seed as u64, 2, Some(&tidy))?;
            Ok([
                found.search.progress().searched as f64,
                found.seconds,
                found.seconds + tidying,
                mended.seconds,
                alone.seconds / found.seconds,
                2.0 * alone.seconds / side_by_side,
            ])
        })?;

    let lantern =
        Project::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/lantern"))?;
    let mut others = vec![level("scenes/castle_climb.ron"), level("scenes/girders.ron")];
    for (name, moves) in LANTERN {
        let mut document = lantern.load(&asset(&format!("scenes/{name}.ron")))?.whole()?;
        moves.iter().try_for_each(|name| document.set_variable_typed(name, "true"))?;
        others.push(Level { project: &lantern, document });
    }
    let most = others.iter().try_fold(0, |most, it| {
        anyhow::Ok(it.find(0, 2, None)?.search.progress().searched.max(most))
    })?;

    Ok(vec![
        Verdict::new(
            "Reach: steps searched for the tower",
            format!("{searched} (at most 300000)"),
            searched <= 3e5,
        ),
        Verdict::new(
            "Reach: the longest of its ten routes",
            format!("{longest} steps (at most {BY_HAND})"),
            longest <= BY_HAND,
        ),
        Verdict::new(
            "Reach: the tower from nothing",
            format!(
                "{}, and {} with tidying (at most 2.00 s)",
                clock::text(seconds),
                clock::text(tidying)
            ),
            seconds <= 2.0,
        ),
        Verdict::of_time("Reach: an answer after a wall is added", mending, 0.3),
        Verdict::new(
            "Reach: two cores, against one",
            format!(
                "{speed_up:.2}× faster, where two searches gain {most_gain:.2}× (at least 1.7×)"
            ),
            speed_up >= 1.7,
        ),
        Verdict::new(
            "Reach: the small games and Lantern's levels",
            format!("all found, the hardest in {most} steps (at most {})", Question::USUAL_BUDGET),
            true,
        ),
    ])
}
