//! A running game, as a value.
//!
//! A [`World`] starts from a document, and [`World::step`] reads nothing but its [`Input`]. A clone
//! is cheap and goes on to give the same bits, so rewinding, replaying and testing need nothing more.
//!
//! ```
//! use belfry_runtime::{Actions, Input, World};
//! use belfry_scene::{AssetPath, Document, Node, Scene, components::CharacterBody};
//!
//! let scene = Scene::new(Node::new("knight").with(CharacterBody::default()));
//! let knight = scene.root();
//! let document = Document::new(AssetPath::new("scenes/a.ron").unwrap(), scene, Default::default());
//! let held = Actions::named("right", &document.settings).unwrap();
//!
//! let mut world = World::new(document, Default::default());
//! let saved = world.clone();
//! (0..3).for_each(|_| world.step(Input { held, ..Input::default() }));
//! assert_eq!(world.position(knight).unwrap().x, 8.0);
//! assert_eq!(saved.steps(), 0);
//! ```

mod common;
mod context;
mod event;
mod game;
mod hash;
mod hold;
mod holds;
mod input;
mod jump_arcs;
mod level;
mod live;
mod mail;
mod node_set;
mod probe;
mod progress;
mod recording;
mod save;
mod scripting;
mod systems;
mod take;
mod tape;
mod times;
mod voice;
mod world;

pub use belfry_physics::{Activity, BodyState, Cause, Facing, Influence};
pub use event::{Event, ScriptError};
pub use holds::{Hold, HoldError, Holds};
pub use input::{Actions, Input};
pub use jump_arcs::{JumpArc, JumpKind};
pub use recording::{Log, Mark, MarkKind, Recording, Sample, Track};
pub use save::{Opening, Save, SavedPlayer};
pub use systems::{CameraSubject, CameraView, SoundLoop};
pub use take::{Claim, Expectation, Failure, Judge, Take, Test};
pub use tape::Tape;
pub use times::{Phase, StepTimes};
pub use voice::Voice;
pub use world::World;

pub const STEPS_PER_SECOND: u32 = 60;
