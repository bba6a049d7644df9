//! Searching again after an edit.

use belfry_reach::{Goal, Route, goal_of, mended};
use belfry_runtime::{Claim, Expectation, Take};

use crate::level::{Level, to_exit};

fn hurdles() -> Level {
    let mut level = Level::room(-60.0, 2400.0);
    (1..12).for_each(|it| {
        _ = level.block([200.0 * f64::from(it), -45.0], [200.0 * f64::from(it) + 30.0, 0.0])
    });
    level
}

#[test]
fn the_last_route_is_tried_first_and_searched_on_from_where_it_breaks() {
    let mut level = hurdles();
    let (_, route) = level.route(to_exit(0));
    let again = |level: &Level| {
        let mut search = level.search(to_exit(0));
        let found = search.find(Some(&route), &mut |_| true).unwrap();
        level.assert_replays(&found);
        (search.progress().searched, found.tape())
    };
    assert_eq!(again(&level), (route.steps(), route.tape()));

    level.block([1100.0, -40.0], [1120.0, 0.0]);
    let (searched, tape) = again(&level);
    assert_ne!(tape, route.tape());
    let mut afresh = level.search(to_exit(0));
    afresh.find(None, &mut |_| true).unwrap();
    assert!(
        searched < afresh.progress().searched,
        "{searched} against {}",
        afresh.progress().searched
    );

    // Too high to jump, and so to be climbed by a step that lies behind him.
    level.block([1100.0, -90.0], [1120.0, 0.0]);
    level.block([1050.0, -60.0], [1070.0, -50.0]);
    assert_ne!(again(&level).1, tape);

    let mut slower = hurdles();
    slower.body().speed = 145.0;
    assert!(again(&slower).1.steps() > route.steps());
}

#[test]
fn a_mended_take_expects_what_is_still_so_and_tells_what_is_not() {
    let mut level = Level::room(-60.0, 400.0);
    let mut take =
        level.route(to_exit(0)).1.take(Take::new(level.document.path.clone(), Vec::new()));
    let (hero, ghost) = (Claim::Exists("hero".into(), true), Claim::Exists("ghost".into(), true));
    take.expect.extend([hero.clone(), ghost.clone()].map(|claim| Expectation::on(20, claim)));
    let (sound, tape) =
        take.start(&level.project(), level.document.clone(), level.scripts.clone()).unwrap();
    level.block([200.0, -40.0], [220.0, 0.0]);

    let goal = goal_of(&take, Some((sound.clone(), &tape))).unwrap();
    assert_eq!(goal, Goal::Win);
    let guide = Route::recorded(sound, &tape, goal.clone());
    let route = level
        .search(belfry_reach::Question { goal, ..to_exit(0) })
        .find(Some(&guide), &mut |_| true)
        .unwrap();
    let mended = mended(&take, &route, level.world());
    assert_eq!(mended.dropped, [ghost]);
    assert_eq!(
        mended.take.expect,
        [Expectation::on(20, hero), Expectation::on(route.steps(), Claim::Won(true))]
    );
    assert_eq!(
        mended.take.replay(&level.project(), level.document.clone(), &level.scripts, || true),
        Some(Vec::new())
    );
}
