//! Sleep, clearances, riding and moves without a sweep all end on the sweep's bits.

use belfry_physics::*;
use fastrand::Rng;
use glam::{DAffine2, DVec2, dvec2, ivec2};

use crate::determinism::hash;
use crate::level::*;
use crate::random::{between, next_keys, random_body};
use crate::seeds::seeds;

const BODIES: std::ops::Range<OwnerId> = CRATE..CRATE + 12;
const THINGS: std::ops::Range<OwnerId> = 200..206;

/// Wide open storeys with a little clutter, where the shortcuts are mostly taken.
fn hall(random: &mut Rng) -> Vec<String> {
    let clutter = between(random, 0.0, 0.04);
    let mut letter = |column: usize, row: usize| match (column, row) {
        (0 | 59, _) | (_, 0 | 23..) => '#',
        (_, 8 | 16) if (column + row) % 20 < 14 => ['#', '=', '#', 'i'][(column + row) / 20 % 4],
        _ if random.f64() < clutter => char::from(*random.choice(br"##/\=H~>^").unwrap()),
        _ => '.',
    };
    (0..25).map(|row| (0..60).map(|column| letter(column, row)).collect()).collect()
}

fn somewhere(random: &mut Rng, level: &Level, origin: DVec2) -> DVec2 {
    let near = level.position(random.u64(BODIES)).filter(|_| random.bool());
    let offset = dvec2(between(random, -30.0, 30.0), between(random, -40.0, 10.0));
    near.map_or(origin + dvec2(between(random, 30.0, 930.0), between(random, 40.0, 360.0)), |it| {
        it + offset
    })
}

fn add_body(random: &mut Rng, level: &mut Level, id: OwnerId, feet: DVec2) {
    if random.u8(..3) > 0 {
        return level.add_sized_crate(id, feet, DVec2::splat(between(random, 10.0, 30.0)));
    }
    let driven_by = if random.bool() { DrivenBy::Keys } else { DrivenBy::Script };
    let body = if random.bool() { knight() } else { random_body(random) };
    level.set_position(id, feet);
    level.set_body(id, Some(Body { driven_by, ..body }));
}

/// Anything that a script or an editor may do between two steps.
fn edit(random: &mut Rng, level: &mut Level, origin: DVec2) {
    let (body, thing, at) =
        (random.u64(BODIES), random.u64(THINGS), somewhere(random, level, origin));
    let any = if random.bool() { body } else { thing };
    let speed = dvec2(
        between(random, -300.0, 300.0),
        between(random, -300.0, 0.0) * f64::from(random.u8(..2)),
    );
    let shape = slab(between(random, 4.0, 80.0), between(random, 2.0, 30.0));
    match random.u8(..16) {
        0 => level.remove(any),
        1 => add_body(random, level, body, at),
        2 => level.set_position(any, at),
        3 => level.set_velocity(body, speed),
        4 => level.set_drift(body, speed),
        5 => level.walk(body, f64::from(random.i8(-1..=1))),
        6 => level.press_jump(body),
        7 => level.set_controls(body, Controls { down: true, ..JUMP }),
        8 => {
            level.teleport(
                thing,
                DAffine2::from_angle_translation(f64::from(random.u8(..4) / 3) * 0.4, at),
            );
            level.set_collider(thing, Some(Collider { one_way: random.bool(), ..solid(shape) }));
        }
        9 => {
            let wind = Effect::Directional { acceleration: speed * 9.0, max_speed: 0.0 };
            level.set_area(
                any,
                random.bool().then(|| field(Shape::rectangle(DVec2::splat(70.0)), wind)),
            );
        }
        10 => level.set_ladder(any, random.bool().then_some(shape)),
        11 => {
            let mut raft =
                TileLayer::new(DVec2::ZERO, DVec2::splat(10.0), 1, &[TileKind::default()]);
            (0..5).for_each(|column| raft.set_cell(ivec2(column, 0), 1));
            level.set_tile_layer(
                TileLayerId { owner: any, index: 0 },
                random.bool().then_some(raft),
            );
        }
        14 => level.launch(body, speed, random.u32(..20)),
        15 => level.press_dash(body),
        12 => level.set_collider(body, None),
        _ => {
            let cell = ((at - origin) / CELL).as_ivec2();
            level.edit_tile_layer(TILES, |tiles| tiles.set_cell(cell, random.u16(..5)));
        }
    }
}

/// A floor of belts and bricks, with a few things in the way of what they carry.
fn conveyor(random: &mut Rng) -> Vec<String> {
    let floor: Vec<char> =
        (0..12).map(|_| *random.choice(&['>', '>', '<', '#']).unwrap()).collect();
    let mut letter = |column: usize, row: usize| match (column, row) {
        (0 | 59, _) | (_, 24) => '#',
        (_, 23) => floor[column / 5],
        (_, 16..) if random.f64() < 0.02 => char::from(*random.choice(br"##=/\H~").unwrap()),
        _ => '.',
    };
    (0..25).map(|row| (0..60).map(|column| letter(column, row)).collect()).collect()
}

fn level_of(random: &mut Rng, rows: fn(&mut Rng) -> Vec<String>) -> (Level, DVec2) {
    let origin = if random.bool() { DVec2::ZERO } else { dvec2(1e6 + random.f64(), -1e6) };
    let rows = rows(random);
    (Level::at(origin, knight(), &rows.iter().map(String::as_str).collect::<Vec<_>>()), origin)
}

#[test]
fn every_shortcut_ends_on_the_bits_of_the_sweep() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (mut level, origin) = level_of(&mut random, hall);
        for id in BODIES {
            let feet = somewhere(&mut random, &level, origin);
            add_body(&mut random, &mut level, id, feet);
        }
        assert_same_as_swept(seed, random, level, origin);
    }
}

#[test]
fn stacks_on_belts_end_on_the_bits_of_the_sweep() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let (mut level, origin) = level_of(&mut random, conveyor);
        let mut feet = DVec2::ZERO;
        for id in BODIES {
            if id == CRATE || random.u8(..4) == 0 {
                feet = origin + dvec2(between(&mut random, 300.0, 600.0), 23.0 * CELL);
            }
            add_body(&mut random, &mut level, id, feet);
            feet += dvec2(between(&mut random, -8.0, 8.0), -32.0);
        }
        assert_same_as_swept(seed, random, level, origin);
    }
}

/// Runs a level with shortcuts and without, under the same random keys and edits.
fn assert_same_as_swept(seed: u64, mut random: Rng, mut quick: Level, origin: DVec2) {
    let mut swept = quick.clone();
    swept.take_no_shortcuts();

    let (mut keys, drift) =
        (IDLE, dvec2(between(&mut random, -2.0, 2.0), between(&mut random, -1.0, 1.0)));
    for step in 0..600 {
        keys = next_keys(&mut random, keys);
        let edits = (random.u8(..6) == 0).then(|| random.fork());
        for level in [&mut quick, &mut swept] {
            if let Some(mut edits) = edits.clone() {
                edit(&mut edits, level, origin);
            }
            for platform in THINGS.take(3) {
                if level.position(platform).is_some() {
                    level.drive(platform, if step % 120 < 60 { drift } else { -drift });
                }
            }
            level.step(keys);
        }
        for id in BODIES {
            assert_eq!(quick.body(id), swept.body(id), "seed {seed}, step {step}, body {id}");
        }
        assert_eq!(
            (quick.events(), hash(&quick)),
            (swept.events(), hash(&swept)),
            "seed {seed}, step {step}"
        );
    }
}
