//! A map's tilesets with the evidence on their tiles, and the files that they become.
//!
//! In Belfry a tile does one thing wherever it is laid. A tile that must do different things on
//! different layers is therefore laid from a copy of its tileset, which shares the pictures.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
};

use belfry_scene::{
    AssetPath, FileError,
    tiles::{Tile, TileCollision, Tileset},
};
use glam::{DVec2, IVec2};

use super::{Marks, Meaning, Role, behaviour::Behaviour, silhouette::Silhouette};
use crate::{batch::Batch, pictures::Copied};

/// The share of its tile that a collision shape covers to mark a whole block.
const BLOCK_SHARE: f64 = 0.75;
/// The most that a tileset's sizes take, in pixels.
const MAX_TILE_SIDE: i32 = 8192;

#[derive(Clone, Default)]
pub struct TileMarks {
    pub marks: Marks,
    pub shapes: Vec<TileShape>,
}

#[derive(Clone)]
pub struct TileShape {
    /// In pixels from the tile's top left.
    pub outline: Vec<DVec2>,
    pub marks: Marks,
}

#[derive(Default)]
pub struct MapTileset {
    pub name: String,
    /// Without collision, which is added when it is written.
    pub tileset: Tileset,
    /// Of the map that it was made for.
    pub cell_size: DVec2,
    pub sheet: Option<Copied>,
    /// The pictures of tiles that have their own.
    pub pictures: BTreeMap<u32, Copied>,
    /// How many tiles the sheet has, unless its picture is missing and the file doesn't say.
    pub count: Option<u32>,
    /// What the tileset's own class and properties say of all its tiles.
    pub shared: TileMarks,
    pub tiles: BTreeMap<u32, TileMarks>,
    marks_blocks: OnceCell<bool>,
    silhouettes: RefCell<BTreeMap<u32, Silhouette>>,
    files: Vec<TilesetFile>,
}

struct TilesetFile {
    path: AssetPath,
    /// Of the tiles that solid layers lay from it.
    behaviours: BTreeMap<u32, Behaviour>,
}

impl MapTileset {
    pub fn new(name: &str, tileset: Tileset, cell_size: DVec2) -> Self {
        Self { name: name.into(), tileset, cell_size, count: Some(0), ..Self::default() }
    }

    pub fn marks_of(&self, number: u32) -> &TileMarks {
        self.tiles.get(&number).unwrap_or(&self.shared)
    }

    pub fn size_of(&self, number: u32) -> DVec2 {
        self.tileset.size_of(number).as_dvec2()
    }

    /// A tile whose picture is missing counts as a block.
    pub(super) fn silhouette(&self, number: u32) -> Silhouette {
        let measure = || {
            let shown = self.tileset.shown(number, 0.0);
            let (_, corner) = self.tileset.source_of(shown)?;
            let picture =
                if corner.is_some() { self.sheet.as_ref() } else { self.pictures.get(&shown) };
            let size = self.tileset.size_of(shown).as_uvec2();
            Some(Silhouette::of(picture?.image()?, corner.unwrap_or_default().as_uvec2(), size))
        };
        let mut known = self.silhouettes.borrow_mut();
        known.entry(number).or_insert_with(|| measure().unwrap_or(Silhouette::Block)).clone()
    }

    /// Whether the file itself says that the tile is a solid block.
    pub(super) fn is_marked_block(&self, number: u32) -> bool {
        let TileMarks { marks, shapes } = self.marks_of(number);
        let is_solid = |shape: &&TileShape| {
            let meaning = shape.marks.meaning().or(marks.meaning());
            meaning.is_none_or(|meaning| meaning.role() == Role::Solid)
        };
        let covered: f64 = shapes.iter().filter(is_solid).map(|shape| area(&shape.outline)).sum();
        let is_named =
            marks.meaning().is_some_and(|it| it == Meaning::Collision || it == Meaning::Solid);
        (is_named && shapes.is_empty())
            || covered >= BLOCK_SHARE * self.size_of(number).element_product()
    }

    /// If so, its unmarked tiles are meant to stop nothing. Some tilesets mark only their slopes.
    pub(super) fn marks_blocks(&self) -> bool {
        *self.marks_blocks.get_or_init(|| self.tiles.keys().any(|it| self.is_marked_block(*it)))
    }

    /// The file that it is laid from when no behaviour is asked for.
    pub fn path(&mut self, batch: &mut Batch<'_>) -> Result<AssetPath, FileError> {
        match self.files.first() {
            Some(file) => Ok(file.path.clone()),
            None => self.add_file(&self.name.clone(), BTreeMap::new(), batch),
        }
    }

    /// A file in which the tile has this behaviour. A new copy is named after `layer`.
    pub(super) fn path_with(
        &mut self,
        number: u32,
        behaviour: Behaviour,
        layer: &str,
        batch: &mut Batch<'_>,
    ) -> Result<AssetPath, FileError> {
        self.path(batch)?;
        for file in &mut self.files {
            if *file.behaviours.entry(number).or_insert_with(|| behaviour.clone()) == behaviour {
                return Ok(file.path.clone());
            }
        }
        self.add_file(&format!("{}-{layer}", self.name), [(number, behaviour)].into(), batch)
    }

    fn add_file(
        &mut self,
        stem: &str,
        behaviours: BTreeMap<u32, Behaviour>,
        batch: &mut Batch<'_>,
    ) -> Result<AssetPath, FileError> {
        let path = batch.art_path(stem, ".tileset.ron")?;
        self.files.push(TilesetFile { path: path.clone(), behaviours });
        Ok(path)
    }

    /// Adds its files. Tiles that no solid layer has are left ready for painting with.
    pub fn write(&self, batch: &mut Batch<'_>) -> Result<(), FileError> {
        let mut ready = self.tileset.clone();
        let is_shaped = self.tiles.values().any(|tile| !tile.shapes.is_empty());
        let unmarked = match self.marks_blocks() || is_shaped {
            true => TileCollision::Nothing,
            false => Tile::default().collision,
        };
        if unmarked != Tile::default().collision || self.shared.marks.clue.is_some() {
            (0..self.count.unwrap_or(0))
                .for_each(|number| _ = ready.tiles.entry(number).or_default());
        }
        self.tiles.keys().for_each(|number| _ = ready.tiles.entry(*number).or_default());
        for (number, tile) in &mut ready.tiles {
            match Behaviour::as_marked(self, *number) {
                Some(behaviour) => behaviour.give_to(tile),
                None => tile.collision = unmarked,
            }
        }
        let largest = IVec2::splat(MAX_TILE_SIDE);
        ready.tile_size = ready.tile_size.min(largest);
        for tile in ready.tiles.values_mut().filter(|tile| tile.size.cmpgt(largest).any()) {
            batch.warn(format!("tiles of `{}` were shrunk to the limit of {MAX_TILE_SIDE} pixels a side; objects that show them were not", self.name));
            tile.size = tile.size.min(largest);
        }
        for file in &self.files {
            let mut tileset = ready.clone();
            for (number, behaviour) in &file.behaviours {
                behaviour.give_to(tileset.tiles.entry(*number).or_default());
            }
            batch.add_tileset_at(&file.path, &tileset)?;
        }
        Ok(())
    }
}

fn area(outline: &[DVec2]) -> f64 {
    let next = outline.iter().cycle().skip(1);
    outline.iter().zip(next).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
}
