//! Gaps and walls that can just be passed, and that just can't.

use belfry_reach::{Goal, Question};
use belfry_runtime::{Actions, Input};
use belfry_scene::components::Hazard;
use glam::dvec2;

use crate::level::{Level, area, to_exit};

const LEDGE: f64 = 120.0;

fn gap(width: f64, speed: f64) -> Level {
    let mut level = Level::walled(-40.0, LEDGE + width + 80.0);
    level.body().speed = speed;
    level.block([-40.0, 0.0], [LEDGE, 200.0]);
    level.block([LEDGE + width, 0.0], [LEDGE + width + 80.0, 200.0]);
    level.add(
        belfry_scene::Node::new("spikes")
            .at(dvec2(LEDGE + width / 2.0, 200.0))
            .with(area(dvec2(width, 40.0)))
            .with(Hazard::default()),
    );
    level.exit(LEDGE + width + 60.0, 0.0);
    level
}

/// On how many steps a held jump from a run gets across, by trying each.
fn window(level: &Level) -> usize {
    let [right, jump] =
        ["right", "jump"].map(|it| Actions::named(it, &level.document.settings).unwrap());
    let (mut runner, mut count) = (level.world(), 0);
    while runner.position(level.hero).unwrap().y < 30.0 {
        if runner.position(level.hero).unwrap().x > LEDGE - 30.0 {
            let mut jumper = runner.clone();
            (0..70).for_each(|_| jumper.step(Input { held: right | jump, ..Input::default() }));
            let end = jumper.position(level.hero).unwrap();
            count += usize::from(end.y == 0.0 && end.x > LEDGE + 30.0);
        }
        runner.step(Input { held: right, ..Input::default() });
    }
    count
}

#[test]
fn a_gap_that_can_be_jumped_on_three_steps_is_and_a_wider_one_is_not() {
    for (seed, speed) in [(0, 160.0), (1, 120.0), (2, 210.0)] {
        let stride = speed / 60.0;
        let widths = (0..).map(|steps| stride * (28.5 + f64::from(steps)));
        let width = widths.take(40).find(|width| window(&gap(*width, speed)) == 3).unwrap();
        let level = gap(width, speed);
        let (mut search, route) = level.route(to_exit(seed));
        assert!(
            route.steps() as f64 <= (LEDGE + width + 60.0) / stride + 10.0,
            "{} steps",
            route.steps()
        );
        let windows =
            Vec::from_iter(search.jumps(&route, &mut |_| true).into_iter().map(|it| it.window()));
        assert_eq!(windows.iter().min(), Some(&3), "{windows:?}");

        let too_wide = gap(width + 4.0 * stride, speed);
        assert_eq!(window(&too_wide), 0);
        too_wide.assert_no_route(to_exit(seed));
    }
}

/// He jumps 53 high, and the crate is 24.
fn wall(height: f64) -> Level {
    let mut level = Level::room(-200.0, 300.0);
    level.block([160.0, -height], [200.0, 0.0]);
    level.wooden_crate(-120.0, 0.0);
    level
}

#[test]
fn a_crate_is_fetched_from_behind_him_for_a_wall_that_it_is_enough_for() {
    for seed in 0..3 {
        let (_, route) = wall(70.0).route(to_exit(seed));
        assert!(route.steps() < 420, "{} steps", route.steps());
    }
    wall(82.0).assert_no_route(to_exit(0));
}

#[test]
fn a_slow_hero_shoves_a_crate_a_long_way() {
    let mut level = Level::room(-500.0, 600.0);
    level.body().speed = 90.0;
    level.block([450.0, -70.0], [490.0, 0.0]);
    level.wooden_crate(-400.0, 0.0);
    for seed in 0..3 {
        let route = level.search(to_exit(seed)).find(None, &mut |_| true);
        level.assert_replays(&route.unwrap());
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let answer = |threads| {
        let (search, route) = wall(70.0).route(Question { threads, ..to_exit(7) });
        (search.progress().searched, route.tape())
    };
    assert_eq!(answer(1), answer(3));
}

#[test]
fn a_search_says_whether_new_places_had_stopped_turning_up() {
    let outlook = |level: Level, budget| {
        let mut search = level.search(Question { budget, ..to_exit(0) });
        assert!(search.find(None, &mut |_| true).is_none());
        search.progress().has_dried_up()
    };
    let mut shut = Level::room(-100.0, 200.0);
    shut.block([100.0, -600.0], [116.0, 0.0]);
    assert!(outlook(shut, 20_000));
    assert!(!outlook(Level::room(-100.0, 90_000.0), 5_000));
}

#[test]
fn a_goal_may_be_a_box_or_a_point() {
    let mut level = Level::room(-200.0, 400.0);
    let (low, high) = (
        level.block([-150.0, -40.0], [-100.0, 0.0]),
        level.block([100.0, -200.0], [150.0, -190.0]),
    );
    for goal in [Goal::Node(low), Goal::Point(dvec2(60.0, -70.0))] {
        assert!(level.route(Question { goal, ..to_exit(0) }).1.steps() < 50);
    }
    level.assert_no_route(Question::new(Goal::Node(high)));
}

#[test]
fn a_cancelled_search_stops_after_its_round() {
    let mut search = Level::room(-100.0, 90_000.0).search(to_exit(0));
    assert!(search.find(None, &mut |it| it.searched < 3_000).is_none());
    assert!(search.progress().searched < 20_000);
}
