//! Random levels, random bodies, random keys.

use belfry_physics::*;
use fastrand::Rng;
use glam::{DAffine2, DVec2, dvec2};

use crate::level::*;
use crate::seeds::seeds;

const COLUMNS: usize = 24;
const ROWS: usize = 18;
/// The deepest that anything may be in anything else.
const ALLOWED: f64 = 3.0 * TOLERANCE;

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + random.f64() * (high - low)
}

/// Holds each choice for a while, as a player does.
pub fn next_keys(random: &mut Rng, keys: Controls) -> Controls {
    let mut toggled = |held: bool, one_in: u32| held ^ (random.u32(..one_in) == 0);
    let jump_held = toggled(keys.jump_held, 10);
    Controls {
        left: toggled(keys.left, 20),
        right: toggled(keys.right, 20),
        up: toggled(keys.up, 25),
        down: toggled(keys.down, 25),
        jump_pressed: jump_held && !keys.jump_held,
        jump_held,
        dash_pressed: toggled(false, 25),
    }
}

/// A closed room, split by a wall that nothing may pass.
pub fn random_rows(random: &mut Rng, letters: &str) -> Vec<String> {
    let clutter = between(random, 0.03, 0.25);
    let mut letter = |column, row| match (column, row) {
        _ if column == 0
            || column == COLUMNS - 1
            || column == COLUMNS / 2
            || row == 0
            || row == ROWS - 1 =>
        {
            '#'
        }
        _ if random.f64() < clutter => char::from(*random.choice(letters.as_bytes()).unwrap()),
        _ => '.',
    };
    (0..ROWS).map(|row| (0..COLUMNS).map(|column| letter(column, row)).collect()).collect()
}

pub fn random_body(random: &mut Rng) -> Body {
    let speed = [60.0, 160.0, 240.0, 700.0, 4000.0, 1e5][random.usize(..6)];
    let length = |random: &mut Rng| {
        if random.bool() { between(random, 0.5, 40.0) } else { 8.0 * f64::from(random.u8(1..5)) }
    };
    Body {
        size: dvec2(length(random), length(random)),
        speed,
        jump_speed: between(random, 200.0, 3000.0),
        gravity: between(random, 300.0, 9000.0),
        terminal_velocity: between(random, 300.0, 9000.0),
        step_height: [0.0, 12.0, 16.0, 40.0][random.usize(..4)],
        floor_snap_length: [0.0, 12.0, 50.0][random.usize(..3)],
        floor_max_angle: [0.2, Body::default().floor_max_angle, 1.3][random.usize(..3)],
        max_slides: random.u32(0..6),
        air_jumps: random.u32(0..3),
        rope_jump: 300.0,
        moves: random_moves(random),
        ..knight()
    }
}

/// Each move is there half of the time.
fn random_moves(random: &mut Rng) -> Moves {
    let mut some = |most: f64| between(random, 0.0, most) * f64::from(random.u8(..2));
    Moves {
        acceleration: some(4000.0),
        deceleration: some(4000.0),
        air_control: 1.0 - some(1.0),
        fall_gravity: 1.0 + some(2.0),
        wall_slide: some(200.0),
        wall_jump: dvec2(0.5, 1.0) * some(1500.0),
        wall_jump_time: some(0.4),
        dash_speed: some(600.0) + some(1.0) * some(20_000.0),
        dash_time: 0.02 + some(0.4),
        dash_directions: if some(1.0) > 0.0 {
            DashDirections::Eight
        } else {
            DashDirections::Sideways
        },
        air_dashes: some(4.0) as u32,
        corner_correction: some(20.0),
        keeps_momentum: some(1.0) > 0.0,
    }
}

/// Something solid, described apart from the code under test.
enum Solid {
    Polygon(Vec<DVec2>),
    Circle(DVec2, f64),
}

impl Solid {
    /// How deep a box is in it, by separating axes.
    fn depth(&self, corners: [DVec2; 4]) -> f64 {
        match self {
            Self::Circle(centre, radius) => {
                radius - centre.clamp(corners[0], corners[2]).distance(*centre)
            }
            Self::Polygon(points) => {
                let normals = (0..points.len())
                    .map(|i| (points[(i + 1) % points.len()] - points[i]).perp().normalize());
                let reach = |points: &[DVec2], axis: DVec2| {
                    points.iter().map(|it| it.dot(axis)).fold(f64::MIN, f64::max)
                };
                let overlap = |axis: DVec2| reach(points, axis) + reach(&corners, -axis);
                let axes = normals.chain([DVec2::X, DVec2::Y]);
                axes.map(|axis| overlap(axis).min(overlap(-axis))).fold(f64::MAX, f64::min)
            }
        }
    }
}

fn corners(feet: DVec2, size: DVec2) -> [DVec2; 4] {
    [(-0.5, -1.0), (0.5, -1.0), (0.5, 0.0), (-0.5, 0.0)]
        .map(|share| feet + size * DVec2::from(share))
}

struct Trial {
    level: Level,
    origin: DVec2,
    rows: Vec<String>,
    shapes: Vec<Solid>,
    /// Each body's id and size, and whether it started west of the middle wall.
    bodies: Vec<(OwnerId, DVec2, bool)>,
    /// Its id, size and move on each step.
    platform: Option<(OwnerId, DVec2, DVec2)>,
}

impl Trial {
    fn new(random: &mut Rng) -> Self {
        let origin = if random.bool() { DVec2::ZERO } else { dvec2(1e6 + random.f64(), -1e6) };
        let rows = random_rows(random, r"###//\\==HH~~<>i");
        let level =
            Level::at(origin, knight(), &rows.iter().map(String::as_str).collect::<Vec<_>>());
        let mut trial =
            Self { level, origin, rows, shapes: Vec::new(), bodies: Vec::new(), platform: None };
        for _ in 0..random.u32(..5) {
            trial.add_shape(random);
        }
        let anchor = trial.anywhere(random);
        let rope = trial.level.add_owner(anchor.x, anchor.y);
        trial.level.set_rope(rope, Some(Rope { length: between(random, 20.0, 200.0) }));
        for id in [KNIGHT].into_iter().chain(CRATE..CRATE + random.u64(..9)) {
            trial.add_body(id, random);
        }
        if random.u8(..3) == 0 {
            let (at, size) = (
                trial.anywhere(random),
                dvec2(between(random, 4.0, 60.0), between(random, 4.0, 30.0)),
            );
            let by = dvec2(between(random, -6.0, 6.0), between(random, -6.0, 6.0));
            // It comes in from outside, so that it starts clear of every body.
            let start = at - by.normalize() * 500.0;
            let id = trial.level.add(
                start.x,
                start.y,
                solid(Shape { offset: dvec2(0.0, -size.y / 2.0), ..Shape::rectangle(size) }),
            );
            trial.platform = Some((id, size, by));
        }
        trial
    }

    fn anywhere(&self, random: &mut Rng) -> DVec2 {
        let cells = dvec2(
            between(random, 1.0, COLUMNS as f64 - 1.0),
            between(random, 1.0, ROWS as f64 - 1.0),
        );
        self.origin + if random.bool() { cells * CELL } else { cells.round() * CELL }
    }

    fn add_shape(&mut self, random: &mut Rng) {
        let (at, size) =
            (self.anywhere(random), dvec2(between(random, 4.0, 90.0), between(random, 0.1, 30.0)));
        let material = Material {
            friction: between(random, 0.0, 2.0),
            bounce: random.f64() * f64::from(random.u8(..2)),
            no_wall_moves: random.bool(),
        };
        let pose = DAffine2::from_angle_translation(between(random, -3.0, 3.0), at);
        let shape = if random.bool() {
            self.shapes.push(Solid::Circle(at, size.x / 2.0));
            Shape { kind: ShapeKind::Circle, ..Shape::rectangle(DVec2::splat(size.x)) }
        } else {
            let points =
                corners(dvec2(0.0, size.y / 2.0), size).map(|corner| pose.transform_point2(corner));
            self.shapes.push(Solid::Polygon(points.to_vec()));
            Shape::rectangle(size)
        };
        let id = self.level.add(0.0, 0.0, Collider { material, ..solid(shape) });
        self.level.teleport(id, pose);
    }

    fn add_body(&mut self, id: OwnerId, random: &mut Rng) {
        let body = random_body(random);
        let mut places = std::iter::repeat_with(|| self.anywhere(random)).take(50);
        let Some(feet) = places.find(|&feet| self.deepest(id, corners(feet, body.size)) <= 0.0)
        else {
            return;
        };
        if id == KNIGHT {
            self.level.set_position(id, feet);
            self.level.set_body(id, Some(body));
        } else {
            self.level.add_sized_crate(id, feet, body.size);
        }
        self.bodies.push((id, body.size, self.is_west(feet)));
    }

    fn is_west(&self, feet: DVec2) -> bool {
        feet.x - self.origin.x < (COLUMNS / 2) as f64 * CELL
    }

    fn deepest(&self, id: OwnerId, hull: [DVec2; 4]) -> f64 {
        self.depth_in_level(hull).max(self.depth_in_bodies(id, hull))
    }

    fn depth_in_bodies(&self, id: OwnerId, hull: [DVec2; 4]) -> f64 {
        let others = self.bodies.iter().filter(|other| other.0 != id);
        let boxes = others.map(|&(other, size, _)| corners(self.level.place(other), size).to_vec());
        boxes.map(|points| Solid::Polygon(points).depth(hull)).fold(f64::MIN, f64::max)
    }

    fn depth_in_level(&self, hull: [DVec2; 4]) -> f64 {
        let (first, last) = (
            ((hull[0] - self.origin) / CELL).as_uvec2(),
            ((hull[2] - self.origin) / CELL).as_uvec2(),
        );
        let cells =
            (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |column| (column, row)));
        let tiles = cells.filter_map(|(column, row)| {
            let feet = self.origin + dvec2(f64::from(column) + 0.5, f64::from(row) + 1.0) * CELL;
            let [a, b, c, d] = corners(feet, DVec2::splat(CELL));
            match self
                .rows
                .get(row as usize)
                .and_then(|text| text.as_bytes().get(column as usize))
                .unwrap_or(&b'#')
            {
                b'#' | b'i' | b'<' | b'>' => Some(vec![a, b, c, d]),
                b'/' => Some(vec![b, c, d]),
                b'\\' => Some(vec![a, c, d]),
                _ => None,
            }
        });
        let depths = tiles.map(|points| Solid::Polygon(points).depth(hull));
        depths.chain(self.shapes.iter().map(|shape| shape.depth(hull))).fold(f64::MIN, f64::max)
    }

    /// A ladder may lead a climber through a belt or a shape. A rope leads through nothing.
    fn is_on_ladder(&self, id: OwnerId) -> bool {
        let body = self.level.body(id).unwrap();
        let column = ((body.position.x - self.origin.x) / CELL) as usize;
        matches!(body.activity, Activity::Climb | Activity::PullUp)
            && self.rows.iter().any(|row| row.as_bytes()[column] == b'H')
    }
}

fn run_trial(seed: u64) {
    let mut random = Rng::with_seed(seed);
    let mut trial = Trial::new(&mut random);
    let (mut keys, mut crushed) = (IDLE, Vec::new());
    for step in 0..300 {
        keys = next_keys(&mut random, keys);
        if let Some((id, _, by)) = trial.platform {
            trial.level.drive(id, by);
        }
        trial.level.step(keys);
        crushed.extend(trial.level.events().iter().filter_map(|event| match *event {
            Event::Crushed { body, .. } => Some(body),
            _ => None,
        }));
        for &(id, size, west) in &trial.bodies {
            let body = trial.level.body(id).unwrap();
            let (hull, told) = (
                corners(body.position, size),
                format_args!("seed {seed}, step {step}, {id}: {body:?}"),
            );
            assert!(
                body.position.is_finite() && body.velocity.is_finite() && body.drift.is_finite(),
                "{told}"
            );
            assert_eq!(trial.is_west(body.position), west, "{told}");
            let depth = trial.depth_in_bodies(id, hull);
            assert!(depth <= ALLOWED, "{depth} in a body: {told}");
            let depth = trial.depth_in_level(hull);
            assert!(depth <= ALLOWED || trial.is_on_ladder(id), "{depth} deep: {told}");
            if let Some((platform, size, _)) = trial.platform {
                let depth =
                    Solid::Polygon(corners(trial.level.place(platform), size).to_vec()).depth(hull);
                // A crushed body may be in the platform only until it is first clear of it.
                crushed.retain(|other| *other != id || depth > ALLOWED);
                assert!(
                    depth <= ALLOWED || crushed.contains(&id) || trial.is_on_ladder(id),
                    "{depth} in the platform: {told}"
                );
            }
        }
    }
}

#[test]
fn no_body_ends_a_step_inside_anything_or_beyond_a_wall() {
    seeds(60).for_each(run_trial);
}

#[test]
fn a_crushed_body_that_has_got_free_is_solid_to_the_platform_again() {
    run_trial(363);
}

#[test]
fn any_numbers_at_all_give_finite_results() {
    const WILD: [f64; 12] =
        [0.0, 1e-300, 1e-5, 1.0, -1.0, 30.0, 500.0, 1e7, -1e12, f64::MAX, f64::INFINITY, f64::NAN];
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let mut picks = random.fork();
        let mut any = || WILD[picks.usize(..WILD.len())];
        let mut level = Level::new(&["..H", "S.H.C", r"#=#/\>~"]);
        let mut keys = IDLE;
        for _ in 0..12 {
            let (id, pair) = ([KNIGHT, CRATE, 7, 8][random.usize(..4)], dvec2(any(), any()));
            let outline =
                (0..random.u8(..2) * random.u8(..6)).map(|_| dvec2(any(), any())).collect();
            let kind = if random.bool() { ShapeKind::Circle } else { ShapeKind::Rectangle };
            let shape = Shape {
                kind,
                size: pair,
                outline,
                offset: dvec2(any(), any()) * f64::from(random.u8(..2)),
            };
            let pose = DAffine2::from_cols(dvec2(any(), any()), dvec2(any(), any()), pair);
            let effects = [
                Effect::Directional { acceleration: dvec2(any(), any()), max_speed: any() },
                Effect::Point { strength: any(), falloff: Falloff::InverseSquare, radius: any() },
                Effect::Surface { speed: any(), grip: any() },
                Effect::Buoyancy { waterline: any(), density: any(), drag: any() },
            ];
            let body = Body {
                size: pair,
                gravity: any(),
                terminal_velocity: any(),
                speed: any(),
                jump_speed: any(),
                jump_cut: any(),
                step_height: any(),
                floor_snap_length: any(),
                floor_max_angle: any(),
                max_slides: random.u32(..),
                push_speed: any(),
                pushable: true,
                moves: Moves {
                    acceleration: any(),
                    deceleration: any(),
                    air_control: any(),
                    fall_gravity: any(),
                    wall_slide: any(),
                    wall_jump: dvec2(any(), any()),
                    wall_jump_time: any(),
                    dash_speed: any(),
                    dash_time: any(),
                    corner_correction: any(),
                    keeps_momentum: true,
                    ..Moves::default()
                },
                ..knight()
            };
            match random.u8(..9) {
                0 | 1 => level.set_body(id, Some(body)),
                2 => level.set_collider(
                    id,
                    Some(Collider {
                        material: Material { friction: any(), bounce: any(), no_wall_moves: false },
                        ..solid(shape)
                    }),
                ),
                3 => level.set_area(id, Some(field(shape, effects[random.usize(..4)]))),
                4 => level.move_platform(id, pose),
                5 => level.set_ladder(id, Some(shape)),
                6 => level.set_rope(id, Some(Rope { length: any() })),
                7 => level.set_drift(id, pair),
                _ => level.set_tile_layer(TileLayerId { owner: 9, index: 0 }, {
                    let mut layer = TileLayer::new(
                        dvec2(any(), any()),
                        pair,
                        1,
                        &[TileKind {
                            outlines: vec![shape.outline; random.usize(..3)],
                            ..TileKind::default()
                        }],
                    );
                    layer.set_cell(
                        glam::IVec2::splat([0, i32::MIN, i32::MAX][random.usize(..3)]),
                        random.u16(..3),
                    );
                    Some(layer)
                }),
            }
            keys = Controls { up: random.bool(), right: true, ..next_keys(&mut random, keys) };
            level.run(keys, 2);
            for body in [KNIGHT, CRATE, 7, 8].into_iter().filter_map(|id| level.body(id)) {
                assert!(
                    body.position.is_finite()
                        && body.velocity.is_finite()
                        && body.drift.is_finite(),
                    "seed {seed}"
                );
            }
        }
    }
}
