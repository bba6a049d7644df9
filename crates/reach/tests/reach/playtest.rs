//! Traps, and what can't be got to.

use belfry_reach::{Question, Trap, TrapKind};
use belfry_scene::components::{Checkpoint, Hazard, Pickup};
use glam::dvec2;

use crate::level::{Level, area, to_exit};

fn traps(level: &Level) -> Vec<Trap> {
    let (mut search, route) = level.route(Question { budget: 1_000_000, ..to_exit(0) });
    let began = search.progress().searched;
    search.survey(Some(&route), |it, _| it.searched > began + 20_000, &mut |_| true);
    let traps = search.traps(&route, &mut |_| true);
    assert!(!traps.is_cut_short);
    traps.found
}

fn pit(has_floor: bool) -> Level {
    let mut level = Level::walled(-60.0, 300.0);
    level.block([-60.0, 0.0], [100.0, 140.0]);
    level.block([150.0, 0.0], [300.0, 140.0]);
    has_floor.then(|| level.block([100.0, 120.0], [150.0, 140.0]));
    level.exit(280.0, 0.0);
    level
}

#[test]
fn a_pit_is_a_trap_unless_it_kills_or_has_steps() {
    let mut level = pit(true);
    let [trap] = &traps(&level)[..] else { panic!("{:?}", traps(&level)) };
    assert_eq!((trap.kind, trap.at.y), (TrapKind::Place, 120.0));
    let mut world = level.world();
    (0..trap.tape.steps()).for_each(|step| world.step(trap.tape.input_after(step)));
    assert_eq!(world.position(level.hero), Some(trap.at));

    let mut stepped = level.clone();
    stepped.block([100.0, 80.0], [116.0, 120.0]);
    stepped.block([136.0, 36.0], [150.0, 44.0]);
    assert_eq!(traps(&stepped), []);

    let spikes = level.thing("spikes", 145.0, 120.0);
    level.node(spikes).put(Hazard::default());
    assert_eq!(traps(&level), []);
}

#[test]
fn falling_out_of_the_level_for_ever_is_a_trap() {
    assert_eq!(Vec::from_iter(traps(&pit(false)).iter().map(|it| it.kind)), [TrapKind::Fall]);
}

#[test]
fn a_crate_that_is_needed_and_shoved_into_a_corner_is_a_trap() {
    let mut level = Level::room(-120.0, 200.0);
    level.block([100.0, -70.0], [130.0, 0.0]);
    let wooden = level.wooden_crate(-50.0, 0.0);
    let [trap] = &traps(&level)[..] else { panic!("{:?}", traps(&level)) };
    assert_eq!(trap.kind, TrapKind::Crate(wooden));
    // He is 12 wide, and can't get in behind it.
    assert!(trap.at.x < -96.0, "{}", trap.at);
}

#[test]
fn no_jump_up_a_plain_shaft_is_called_hard() {
    for seed in 0..4 {
        let mut shaft = Level::walled(-30.0, 130.0);
        shaft.block([-30.0, 0.0], [30.0, 16.0]);
        shaft.block([30.0, -250.0], [130.0, 16.0]);
        shaft.exit(110.0, -250.0);
        (shaft.body().wall_jump, shaft.body().wall_slide) = (dvec2(160.0, 460.0), 60.0);
        let (mut search, route) = shaft.route(to_exit(seed));
        let jumps = search.jumps(&route, &mut |_| true);
        assert!(jumps.len() >= 5 && jumps.iter().all(|it| it.window() > 4), "{seed}: {jumps:?}");
    }
}

#[test]
fn what_no_run_touched_is_listed_and_the_cells_that_he_was_in_are_given() {
    let mut level = Level::room(-200.0, 200.0);
    for (name, x, y) in [("low", -150.0, -50.0), ("high", 50.0, -150.0)] {
        let coin = level.thing(name, x, y);
        level.node(coin).put(Pickup::default());
    }
    let flag = level.thing("flag", 260.0, 0.0);
    level.node(flag).put(Checkpoint::default());
    level.node(flag).put(area(dvec2(16.0, 16.0)));
    let (mut search, route) = level.route(Question { budget: 15_000, ..to_exit(0) });
    search.survey(Some(&route), |_, has_touched_all| has_touched_all, &mut |_| true);
    assert_eq!(Vec::from_iter(search.unreached().into_iter().map(|it| it.name)), ["high", "flag"]);
    let has = |x: f64, y: f64| {
        search
            .progress()
            .cells
            .contains(&(dvec2(x, y) / search.progress().cell_size).floor().as_ivec2())
    };
    assert!(has(-180.0, -15.0) && has(-100.0, -55.0) && !has(-100.0, -100.0));
}
