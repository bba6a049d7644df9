//! The peer: rapier's character controller, on the walking level's cells merged into boxes.

use std::collections::BTreeMap;

use belfry_physics::{CHUNK_SIDE, Chunk, STEP_SECONDS, merge_cells};
use belfry_scene::components::CharacterBody;
use glam::{DVec2, IVec2};
use rapier2d::{control::KinematicCharacterController, prelude::*};

use crate::{level::CELL, walking};

/// Its bodies are only shapes that are moved. It keeps no index of them, as Belfry must.
pub struct Peer {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    settings: CharacterBody,
    walkers: Vec<Walker>,
}

struct Walker {
    middle: Vector,
    fall_speed: f64,
    grounded: bool,
}

/// Rapier is tuned for metres, with y up. A cell is a metre.
fn metres(units: DVec2) -> Vector {
    Vector::new((units.x / CELL) as f32, (-units.y / CELL) as f32)
}

impl Peer {
    pub fn new(count: usize) -> Self {
        let (side, mut chunks) = (CHUNK_SIDE as i32, BTreeMap::<[i32; 2], Chunk>::new());
        for at in walking::bricks() {
            let chunk = chunks.entry((at / side).into()).or_insert([0; _]);
            chunk[(at.y % side * side + at.x % side) as usize] = 1;
        }
        let mut world = PhysicsWorld::new();
        for (cells, _) in merge_cells(chunks.iter().map(|(at, chunk)| (IVec2::from(*at), chunk))) {
            let half = ((cells.max - cells.min) / 2.0).as_vec2();
            let middle = metres(cells.min.midpoint(cells.max) * CELL);
            world.colliders.insert(ColliderBuilder::cuboid(half.x, half.y).translation(middle));
        }
        world.step();

        let settings = walking::walker();
        let walker = |feet: DVec2| Walker {
            middle: metres(feet - DVec2::Y * settings.size / 2.0),
            fall_speed: 0.0,
            grounded: false,
        };
        let walkers = walking::starts(count).map(walker).collect();
        Self { world, controller: KinematicCharacterController::default(), settings, walkers }
    }

    /// Moves each body once.
    pub fn step(&mut self, step: u64) {
        let CharacterBody { size, speed, jump_speed, gravity, .. } = self.settings;
        let (queries, shape) = (self.world.query_pipeline(), Cuboid::new(metres(size / 2.0).abs()));
        let sideways = if walking::goes_right(step) { speed } else { -speed };
        for walker in &mut self.walkers {
            if walker.grounded {
                let jumps = walking::steps_since_jump(step) == 0;
                walker.fall_speed = if jumps { -jump_speed } else { 0.0 };
            }
            walker.fall_speed += gravity * STEP_SECONDS;
            let moved = self.controller.move_shape(
                STEP_SECONDS as f32,
                &queries,
                &shape,
                &Pose::from_translation(walker.middle),
                metres(DVec2::new(sideways, walker.fall_speed) * STEP_SECONDS),
                |_| {},
            );
            walker.middle += moved.translation;
            walker.grounded = moved.grounded && walker.fall_speed >= 0.0;
        }
    }

    pub fn feet(&self) -> impl Iterator<Item = DVec2> {
        let units = |at: Vector| DVec2::new(at.x.into(), (-at.y).into()) * CELL;
        self.walkers.iter().map(move |it| units(it.middle) + DVec2::Y * self.settings.size / 2.0)
    }
}
