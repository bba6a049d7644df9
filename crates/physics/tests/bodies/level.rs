//! Levels drawn as text, in cells of 16.
//!
//! `#` brick, `=` One Way, `/` and `\` slopes, `H` ladder, `^` spikes, `i` ice, `~` water, `>` and `<` solid belts,
//! `S` the knight and `C` a crate, both with their feet at the bottom middle of the cell.

use std::ops::{Deref, DerefMut};

use belfry_physics::*;
use glam::{DAffine2, DVec2, dvec2, ivec2};

pub const CELL: f64 = 16.0;
pub const KNIGHT: OwnerId = 1;
/// The first crate; the others follow in reading order.
pub const CRATE: OwnerId = 100;
pub const TILES: TileLayerId = TileLayerId { owner: 2, index: 0 };
pub const KNIGHT_LAYER: u32 = 2;
pub const CRATE_LAYER: u32 = 4;

pub const IDLE: Controls = Controls {
    left: false,
    right: false,
    up: false,
    down: false,
    jump_pressed: false,
    jump_held: false,
    dash_pressed: false,
};
pub const LEFT: Controls = Controls { left: true, ..IDLE };
pub const RIGHT: Controls = Controls { right: true, ..IDLE };
pub const UP: Controls = Controls { up: true, ..IDLE };
pub const DOWN: Controls = Controls { down: true, ..IDLE };
pub const HOLD: Controls = Controls { jump_held: true, ..IDLE };
pub const JUMP: Controls = Controls { jump_pressed: true, ..HOLD };

pub fn knight() -> Body {
    Body {
        size: dvec2(12.0, 30.0),
        gravity: 2000.0,
        swim_stroke: 680.0,
        step_height: 12.0,
        layer: KNIGHT_LAYER,
        ..Body::default()
    }
}

pub fn sized(width: f64, height: f64, speed: f64) -> Body {
    Body { size: dvec2(width, height), speed, ..knight() }
}

pub fn toward(sign: f64) -> Controls {
    if sign < 0.0 { LEFT } else { RIGHT }
}

/// A rectangle whose top left corner is its owner's position.
pub fn slab(width: f64, height: f64) -> Shape {
    Shape { offset: dvec2(width, height) * 0.5, ..Shape::rectangle(dvec2(width, height)) }
}

pub fn solid(shape: Shape) -> Collider {
    Collider { shape, ..Collider::default() }
}

pub fn plank(width: f64) -> Collider {
    Collider { one_way: true, ..solid(slab(width, 8.0)) }
}

pub fn field(shape: Shape, effect: Effect) -> Area {
    Area {
        shape,
        mask: KNIGHT_LAYER | CRATE_LAYER,
        effector: Some(Effector { effect, priority: 0 }),
        ..Area::default()
    }
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-3, "{actual} isn't {expected}");
}

const LETTERS: &str = "#=/\\H^i";

fn tile_kinds() -> Vec<TileKind> {
    let brick = TileKind::default;
    let slope = |peak_x| TileKind {
        outlines: vec![vec![dvec2(0.0, 1.0), dvec2(peak_x, 0.0), dvec2(1.0, 1.0)]],
        ..brick()
    };
    vec![
        brick(),
        TileKind { solidity: Solidity::OneWay, ..brick() },
        slope(1.0),
        slope(0.0),
        TileKind { solidity: Solidity::Open, ladder: true, ..brick() },
        TileKind { solidity: Solidity::Open, hazard: true, ..brick() },
        TileKind {
            material: Material { friction: 0.1, bounce: 0.0, ..Material::default() },
            ..brick()
        },
    ]
}

#[derive(Clone)]
pub struct Level {
    space: Space,
    next_id: OwnerId,
}

impl Level {
    pub fn new(rows: &[&str]) -> Self {
        Self::with(knight(), rows)
    }

    pub fn with(knight: Body, rows: &[&str]) -> Self {
        Self::at(DVec2::ZERO, knight, rows)
    }

    /// A knight with nothing around him.
    pub fn bare(knight: Body, x: f64, y: f64) -> Self {
        let mut level = Self::with(knight, &["S"]);
        level.set_position(KNIGHT, dvec2(x, y));
        level
    }

    pub fn at(origin: DVec2, knight: Body, rows: &[&str]) -> Self {
        let mut level = Self { space: Space::default(), next_id: 1000 };
        let mut tiles = TileLayer::new(origin, DVec2::splat(CELL), 1, &tile_kinds());
        let mut crates = CRATE..;
        for (row, text) in rows.iter().enumerate() {
            for (column, letter) in text.chars().enumerate() {
                let cell = ivec2(column as i32, row as i32);
                let corner = origin + cell.as_dvec2() * CELL;
                let feet = corner + dvec2(CELL / 2.0, CELL);
                match letter {
                    'S' => {
                        level.set_position(KNIGHT, feet);
                        level.set_body(KNIGHT, Some(knight));
                    }
                    'C' => level.add_crate(crates.next().unwrap(), feet),
                    '>' | '<' => {
                        let belt = level.add(corner.x, corner.y, solid(slab(CELL, CELL)));
                        let effect = Effect::Surface {
                            speed: if letter == '>' { 60.0 } else { -60.0 },
                            grip: 60.0,
                        };
                        level.set_area(belt, Some(field(slab(CELL, 2.0), effect)));
                    }
                    '~' => {
                        let deep = rows[..row]
                            .iter()
                            .rev()
                            .take_while(|above| above.as_bytes().get(column) == Some(&b'~'))
                            .count();
                        let effect = Effect::Buoyancy {
                            waterline: -CELL * deep as f64,
                            density: 1.5,
                            drag: 5.0,
                        };
                        level.add_area(corner.x, corner.y, field(slab(CELL, CELL), effect));
                    }
                    _ => tiles
                        .set_cell(cell, LETTERS.find(letter).map_or(0, |index| index as u16 + 1)),
                }
            }
        }
        level.set_tile_layer(TILES, Some(tiles));
        level.settle();
        level
    }

    pub fn add_crate(&mut self, id: OwnerId, feet: DVec2) {
        self.add_sized_crate(id, feet, DVec2::splat(24.0));
    }

    pub fn add_sized_crate(&mut self, id: OwnerId, feet: DVec2, size: DVec2) {
        let shape = Shape { offset: dvec2(0.0, -size.y / 2.0), ..Shape::rectangle(size) };
        let (driven_by, layer) = (DrivenBy::Script, CRATE_LAYER);
        self.set_position(id, feet);
        self.set_body(
            id,
            Some(Body {
                size,
                driven_by,
                layer,
                pushable: true,
                push_speed: 0.75,
                ..Body::default()
            }),
        );
        self.set_collider(id, Some(Collider { layer, ..solid(shape.clone()) }));
        self.set_area(id, Some(Area { shape, layer, mask: 0, ..Area::default() }));
    }

    /// A new owner with nothing.
    pub fn add_owner(&mut self, x: f64, y: f64) -> OwnerId {
        self.next_id += 1;
        self.space.set_position(self.next_id, dvec2(x, y));
        self.next_id
    }

    pub fn add(&mut self, x: f64, y: f64, collider: Collider) -> OwnerId {
        let id = self.add_owner(x, y);
        self.set_collider(id, Some(collider));
        id
    }

    pub fn add_area(&mut self, x: f64, y: f64, area: Area) -> OwnerId {
        let id = self.add_owner(x, y);
        self.set_area(id, Some(area));
        id
    }

    /// Has the next step move a platform.
    pub fn drive(&mut self, platform: OwnerId, by: DVec2) {
        let to = self.place(platform) + by;
        self.move_platform(platform, DAffine2::from_translation(to));
    }

    pub fn place(&self, owner: OwnerId) -> DVec2 {
        self.position(owner).unwrap()
    }

    pub fn knight(&self) -> BodyState {
        self.body(KNIGHT).unwrap()
    }

    pub fn feet(&self) -> DVec2 {
        self.place(KNIGHT)
    }

    /// Returns the events of all the steps.
    pub fn run(&mut self, keys: Controls, steps: u32) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..steps {
            self.step(keys);
            events.extend(self.events());
        }
        events
    }

    /// The least y of the knight's feet over a jump that is held for `steps`.
    pub fn jump_top(&mut self, steps: u32) -> f64 {
        let mut top = f64::MAX;
        for step in 0..40 {
            self.step(Controls { jump_pressed: step == 0, jump_held: step < steps, ..IDLE });
            top = top.min(self.feet().y);
        }
        top
    }

    /// Walks until the knight has gone `distance`, checking that no step is lost and that he stays Grounded.
    #[track_caller]
    pub fn walk_smoothly(&mut self, speed: f64, distance: f64) {
        let stride = speed * STEP_SECONDS;
        for step in 0..(distance / stride.abs()) as u32 {
            let before = self.feet();
            self.step(toward(speed));
            let smooth = (self.feet().x - before.x - stride).abs() < 1e-3 && self.knight().grounded;
            assert!(
                smooth && self.events().is_empty(),
                "speed {speed}, step {step}: from {before} to {:?}",
                self.knight()
            );
        }
    }
}

impl Deref for Level {
    type Target = Space;

    fn deref(&self) -> &Space {
        &self.space
    }
}

impl DerefMut for Level {
    fn deref_mut(&mut self) -> &mut Space {
        &mut self.space
    }
}
