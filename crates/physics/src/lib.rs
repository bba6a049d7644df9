//! Platformer physics as plain data: swept boxes, tiles, Effectors and Areas. It knows no scene.
//!
//! A [`Space`] holds *owners*, each under an [`OwnerId`]. An owner has a place in the world and any of a [`Body`], a
//! [`Collider`], an [`Area`], a ladder, a [`Rope`] and [`TileLayer`]s, which all move with it. Lengths are world
//! units, y points down, and layers are bit masks.
//!
//! ```
//! use belfry_physics::{Body, Collider, Controls, Shape, Space};
//! use glam::{DAffine2, dvec2};
//!
//! let (floor, knight) = (1, 2);
//! let mut space = Space::default();
//! space.teleport(floor, DAffine2::from_translation(dvec2(0.0, 8.0)));
//! space.set_collider(floor, Some(Collider { shape: Shape::rectangle(dvec2(640.0, 16.0)), ..Collider::default() }));
//! space.set_body(knight, Some(Body { size: dvec2(12.0, 30.0), speed: 120.0, ..Body::default() }));
//! space.settle();
//! assert!(space.body(knight).is_some_and(|body| body.grounded));
//!
//! space.step(Controls { right: true, ..Controls::default() });
//! assert_eq!(space.position(knight), Some(dvec2(2.0, 0.0)));
//! assert_eq!(space.moved(), [knight]);
//! ```
//!
//! # Using a space
//!
//! 1. Build it with [`Space::teleport`] and the `set_` methods, and call [`Space::settle`] to get step 0. All of them
//!    may be called again between any two steps.
//! 2. Sixty times a second, call [`Space::move_platform`] for what moves by itself, and then [`Space::step`].
//! 3. Read [`Space::moved`], [`Space::events`] and [`Space::body`], and ask [`Space::overload`] whether the step was cut short.
//!
//! A clone shares all that a step doesn't change, and gives the same bits as its original on every platform. The order
//! in which owners were added never matters, and their ids only decide between things in exactly the same place.
//! Any number is accepted: one that is out of range is brought into it, and NaN counts as 0.

mod body_move;
mod broad_phase;
mod budget;
mod clearance;
mod climb;
mod control;
mod crowd;
mod dash;
mod drive;
mod edit;
mod effectors;
mod feelers;
mod figure;
mod filter;
mod invariants;
mod ladder;
mod limits;
mod memory;
mod merge;
mod mover;
mod moves;
mod nearby;
mod obstacle;
mod order;
mod outline;
mod owner;
mod platform;
mod preload;
mod ray;
mod rect;
mod report;
mod ride;
mod rope;
mod sensing;
mod settings;
mod settle;
mod sleep;
mod space;
mod state_hash;
mod step;
mod sweeper;
mod tiles;
mod turn;

pub use feelers::Contacts;
pub use figure::is_flattening;
pub use limits::{STEP_SECONDS, TOLERANCE};
pub use merge::merge_cells;
pub use moves::{DashDirections, Moves, steps_in};
pub use outline::{convex_parts, union_parts};
pub use ray::{Ray, RayHit};
pub use rect::Rect;
pub use report::{Activity, BodyState, Cause, Event, Facing, Influence};
pub use rope::Rope;
pub use settings::{
    Area, Body, Collider, Controls, DrivenBy, Effect, Effector, Falloff, Material, Shape, ShapeKind,
};
pub use space::{OwnerId, Space};
pub use tiles::{CHUNK_SIDE, Chunk, Solidity, TileKind, TileLayer, TileLayerId};
