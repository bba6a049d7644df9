//! What no step changes. All clones of a world share it.

mod clip_tags;
mod library;
mod start;

use std::sync::Arc;

use belfry_script::Scripts;
pub(crate) use library::Library;
pub(crate) use start::StartingScene;

#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub scripts: Scripts,
    pub library: Arc<Library>,
}
