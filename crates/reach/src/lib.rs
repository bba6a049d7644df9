//! Plays a level by search, through the real step, and says whether it can be finished.
//!
//! A [`Search`] knows no level. `explorer` finds a first route by trying random moves from the states that it has kept.
//! `follower` plays along a known route and looks for quicker ways to its later steps, which both tidies a route and
//! mends one that an edit has broken. `jumps` and `traps` then say what a playtester would.
//!
//! All work is done in rounds. A round's jobs are chosen first, run on any number of threads, and merged in their own
//! order, so the same question always gets the same answer.

mod archive;
mod detours;
mod effort;
mod explorer;
mod facts;
mod finding;
mod flight;
mod follower;
mod goal;
mod guide;
mod jumps;
mod keys;
mod mending;
mod moves;
mod needs;
mod pad;
mod pilot;
mod polishing;
mod route;
mod run;
mod search;
mod shortening;
mod sighting;
mod stage;
mod steering;
mod survey;
mod suspects;
mod tactics;
mod takes;
mod tidying;
mod traps;

pub use goal::Goal;
pub use jumps::Jump;
pub use route::Route;
pub use search::{Progress, Question, Search, StartError, Watch};
pub use survey::Landmark;
pub use takes::{Mended, goal_of, mended};
pub use traps::{Trap, TrapKind, Traps};

/// The same on every run, unlike the standard library's.
fn digest(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, value)
}
