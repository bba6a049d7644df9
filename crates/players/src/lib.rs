//! The players that exports are made with: their source, and where the built ones are.
//!
//! A player is the runtime, the renderer, sound and input, built for one target. It must be built from
//! the very source that the editor was, or a game could run differently once it is exported.

mod find;
mod sources;
mod target;

pub use find::{MissingPlayer, Players};
pub use sources::unpack_sources;
pub use target::{Target, UnknownTarget};

/// Belfry's version, and a digest of the players' source.
pub const BUILD_ID: &str = env!("PLAYER_BUILD_ID");
/// In each player's folder. It is written last, so a player that has it is whole.
pub const BUILD_ID_FILE: &str = "build-id";

/// The files of the web player.
pub const WEB_SCRIPT: &str = "player.js";
pub const WEB_MODULE: &str = "player.wasm";
