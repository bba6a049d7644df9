//! A reader's place.

use serde::{Deserialize, Serialize};

use crate::ChapterNumber;

/// Each project has its own, among the files that git ignores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    pub chapter: ChapterNumber,
    /// How far down the page, in points.
    pub scroll: f32,
    /// The project was made for this chapter, and the page hasn't been shown yet.
    pub is_new: bool,
}

impl Bookmark {
    /// Its name in `.belfry/`.
    pub const FILE: &str = "tutorial.ron";
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { chapter: ChapterNumber::FIRST, scroll: 0.0, is_new: false }
    }
}
