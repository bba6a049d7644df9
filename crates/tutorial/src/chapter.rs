//! A chapter: its page, and the data file that says what it adds to its game.

use std::{collections::BTreeMap, fmt};

use belfry_reflect::ron_file::RonFile;
use belfry_scene::{AssetPath, FileError, tiles::CellRect};
use glam::{DVec2, IVec2};
use serde::Deserialize;

use crate::{ChapterNumber, Tutorial};

pub struct Chapter {
    pub number: ChapterNumber,
    /// The name of its two files, with no ending: `06-ice-and-bounce`.
    pub stem: String,
    /// Its Markdown.
    pub page: String,
    pub(crate) adds: Adds,
}

/// A data file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adds {
    /// Where it is built: left, top, width and height.
    pub room: (f64, f64, f64, f64),
    // These four are the `Changes` to the game's main scene.
    nodes: Vec<String>,
    components: Vec<String>,
    fields: BTreeMap<String, String>,
    tiles: Vec<Region>,
    /// What it changes in other scenes and in prefabs, by their paths.
    scenes: BTreeMap<String, Changes>,
    /// Ready nodes whose children the reader doesn't make, such as a menu.
    pub ready_made: Vec<String>,
    /// Project settings and their values before.
    pub settings: BTreeMap<String, String>,
    pub variables: Vec<String>,
    pub actions: Vec<String>,
    /// Nodes and components that come with the chapter, but that its reader needn't make.
    pub trimmings: Vec<String>,
    /// Files that no earlier chapter has.
    pub files: Vec<String>,
    pub takes: Vec<String>,
}

/// What a chapter does to one scene.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Changes {
    /// Each with all below it.
    pub nodes: Vec<String>,
    /// On earlier nodes, as `NODE.COMPONENT`.
    pub components: Vec<String>,
    /// Earlier nodes' fields and their values before, as `--set` has both.
    pub fields: BTreeMap<String, String>,
    pub tiles: Vec<Region>,
}

impl Adds {
    /// By each scene's path. `main` is the game's main scene.
    pub fn changes(&self, main: &AssetPath) -> BTreeMap<String, Changes> {
        let own = Changes {
            nodes: self.nodes.clone(),
            components: self.components.clone(),
            fields: self.fields.clone(),
            tiles: self.tiles.clone(),
        };
        self.scenes.clone().into_iter().chain([(main.to_string(), own)]).collect()
    }

    pub fn brings(&self, file: &AssetPath) -> bool {
        self.files.iter().any(|it| it == file.as_str())
    }
}

/// Cells that a chapter paints or erases. Both ends count.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Region {
    /// The Tilemap node.
    pub map: String,
    columns: (i32, i32),
    rows: (i32, i32),
    /// The one layer that changes, if not all do.
    #[serde(default)]
    pub layer: Option<String>,
    /// They were empty, or like the cells that have this top left corner as the chapter ends.
    #[serde(default)]
    pub was_like: Option<IVec2>,
}

impl Region {
    pub fn cells(&self) -> CellRect {
        let Self { columns, rows, .. } = self;
        CellRect::between(IVec2::new(columns.0, rows.0), IVec2::new(columns.1, rows.1))
    }
}

pub(crate) const TAKES_FOLDER: &str = "scenes/takes/";

pub(crate) fn take_path(name: &str) -> String {
    format!("{TAKES_FOLDER}{name}.ron")
}

impl Chapter {
    /// Its page's first heading: `6. Ice and bounce`.
    pub fn title(&self) -> &str {
        self.page.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(&self.stem)
    }

    /// The top left and bottom right corners of the room that it builds.
    pub fn room(&self) -> (DVec2, DVec2) {
        let (left, top, width, height) = self.adds.room;
        (DVec2::new(left, top), DVec2::new(left + width, top + height))
    }

    /// An error in its data file.
    pub(crate) fn error(&self, cause: impl fmt::Display) -> FileError {
        FileError::new(format!("{}/{}.ron", Tutorial::FOLDER, self.stem), cause)
    }

    pub(crate) fn all_in(pages: &belfry_scene::MemoryFiles) -> Result<Vec<Self>, FileError> {
        let mut chapters = BTreeMap::new();
        for stem in pages.paths().filter_map(|path| path.strip_suffix(".ron")) {
            let file = format!("{}/{stem}.ron", Tutorial::FOLDER);
            let number: ChapterNumber = (stem.split('-').next().unwrap_or_default().parse())
                .map_err(|cause| FileError::new(&file, cause))?;
            let adds: Adds =
                RonFile::parse(&file, &pages.text(&format!("{stem}.ron"))?)?.root().parse()?;
            if adds.room.2.min(adds.room.3) <= 0.0 {
                return Err(FileError::new(file, "it needs a `room`: left, top, width and height"));
            }
            let page = pages.text(&format!("{stem}.md"))?;
            if chapters.insert(number, Self { number, stem: stem.into(), page, adds }).is_some() {
                return Err(FileError::new(file, format!("chapter {number} has another file")));
            }
        }
        let missing =
            |number| FileError::new(Tutorial::FOLDER, format!("it has no chapter {number}"));
        ChapterNumber::all().map(|it| chapters.remove(&it).ok_or_else(|| missing(it))).collect()
    }
}
