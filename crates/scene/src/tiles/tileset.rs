//! A tileset, and its file.

use std::{collections::BTreeMap, sync::LazyLock};

use belfry_reflect::{
    AssetKind, AssetPath, PathValue, Record, Reflect, Value,
    ron_file::{Comments, Defaults, FileError, RonFile, Writer},
};
use glam::{DAffine2, DVec2, IVec2};

use super::Flips;
use crate::{
    FORMAT_VERSION,
    components::{Material, Property},
    node::visit_record,
};

/// Numbered tiles: cut from a sheet, or each a picture of its own.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Tileset {
    /// The sheet that tiles are cut from, left to right and then down.
    #[field(asset = AssetKind::Picture)]
    pub picture: Option<AssetPath>,
    /// The size of one tile on the sheet.
    #[field(min = 1.0, max = 8192.0, step = 0.2, unit = "pixels")]
    pub tile_size: IVec2,
    /// The border round the whole sheet.
    #[field(min = 0.0, max = 8192.0, step = 0.1, unit = "pixels", dim_unless = self.picture.is_some())]
    pub margin: i32,
    /// The gap between two tiles.
    #[field(min = 0.0, max = 8192.0, step = 0.1, unit = "pixels", dim_unless = self.picture.is_some())]
    pub spacing: i32,
    /// Tiles in one row of the sheet. It is kept here so that widening the picture renumbers nothing.
    #[field(min = 1.0, max = 8192.0, step = 0.1, dim_unless = self.picture.is_some())]
    pub columns: u32,
    /// How far its tiles are drawn from their cells.
    pub offset: DVec2,
    /// Scales each tile to its cell. Otherwise a pixel is a unit, and a tile stands on its cell's bottom left corner.
    pub fit_to_cell: bool,
    /// Values of your own, which `tile_property` gives for a tile that has none of that name.
    pub properties: Vec<Property>,
    #[field(skip)]
    pub terrains: Vec<Terrain>,
    /// By number. A sheet's tiles that are at their defaults needn't be here.
    #[field(skip)]
    pub tiles: BTreeMap<u32, Tile>,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

/// One tile of a tileset.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// What the status bar and scripts call it.
    pub name: String,
    /// What stops bodies, on a solid layer.
    pub collision: TileCollision,
    /// The shape of what is solid, One Way, a ladder or a hazard: all that any of them encloses. Each is a list of corners, in pixels from the tile's top left, and may reach outside the cell.
    #[field(step = 0.2, dim_unless = self.takes_outlines())]
    pub outlines: Vec<Vec<DVec2>>,
    /// Tick it to make the tile slippery, sticky or bouncy.
    #[field(dim_unless = self.collision != TileCollision::Nothing)]
    pub material: Option<Material>,
    /// Whether bodies can climb it, on a solid layer.
    pub ladder: bool,
    /// Whether it hurts a player who touches it, on a solid layer. He loses a point of Health or, with none, is sent back.
    pub hazard: bool,
    /// Tiles that are shown in turn in its place.
    pub animation: Vec<TileFrame>,
    /// Values of your own, which a script reads with `tile_property`.
    pub properties: Vec<Property>,
    /// A picture of its own, in place of a part of the sheet.
    #[field(asset = AssetKind::Picture, fold = "Loose picture")]
    pub picture: Option<AssetPath>,
    /// The size at which that picture is drawn. 0, 0 is the tileset's Tile Size.
    #[field(min = 0.0, max = 8192.0, fold = "Loose picture", dim_unless = self.picture.is_some())]
    pub size: IVec2,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TileCollision {
    /// Bodies pass through it.
    Nothing,
    /// Its whole cell is solid.
    #[default]
    Full,
    /// The top of its Outlines, or else of its cell, stops bodies that come from above.
    OneWay,
    /// What its Outlines enclose is solid: a slope or a half block.
    Outline,
}

/// One frame of a tile's animation.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct TileFrame {
    /// The number of the tile to show.
    #[field(min = 0.0, step = 0.1)]
    pub tile: u32,
    /// How long it is shown.
    #[field(min = 0.0, step = 0.005, unit = "seconds")]
    pub duration: f64,
}

/// Tiles that choose themselves by their neighbours.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Terrain {
    /// What the painter calls it.
    pub name: String,
    /// Which neighbours count.
    pub layout: TerrainLayout,
    /// Its tiles. Several for the same neighbours are variants.
    pub tiles: Vec<TerrainTile>,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TerrainLayout {
    /// The four sides: 16 tiles.
    Sides,
    /// Sides and corners: 47 tiles.
    #[default]
    Blob,
}

/// One tile of a terrain.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainTile {
    /// The neighbours that are the same terrain, added up: north 1, north-east 2, east 4, and so on to north-west 128.
    #[field(min = 0.0, max = 255.0)]
    pub neighbours: u32,
    /// The tile's number.
    #[field(min = 0.0)]
    pub tile: u32,
}

impl Tile {
    /// Whether Outlines would give it its shape. They do nothing to a Full tile, or to scenery.
    pub fn takes_outlines(&self) -> bool {
        match self.collision {
            TileCollision::Full => false,
            TileCollision::Nothing => self.ladder || self.hazard,
            TileCollision::OneWay | TileCollision::Outline => true,
        }
    }

    /// Whether bodies meet its Outlines, and not its whole cell.
    pub fn is_shaped(&self) -> bool {
        self.collision == TileCollision::Outline
            || (self.takes_outlines() && self.outlines.iter().any(|corners| corners.len() >= 3))
    }
}

impl Default for TileFrame {
    fn default() -> Self {
        Self { tile: 0, duration: 0.1 }
    }
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            picture: None,
            tile_size: IVec2::splat(16),
            margin: 0,
            spacing: 0,
            columns: 1,
            offset: DVec2::ZERO,
            fit_to_cell: false,
            properties: Vec::new(),
            terrains: Vec::new(),
            tiles: BTreeMap::new(),
            extra_fields: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Tileset {
    pub fn tile(&self, number: u32) -> &Tile {
        static PLAIN: LazyLock<Tile> = LazyLock::new(Tile::default);
        self.tiles.get(&number).unwrap_or(&PLAIN)
    }

    /// How many whole columns and rows a sheet of that many pixels holds.
    pub fn grid_on(&self, sheet: IVec2) -> IVec2 {
        ((sheet - self.margin + self.spacing) / (self.tile_size + self.spacing).max(IVec2::ONE))
            .max(IVec2::ZERO)
    }

    /// A tile's size in pixels.
    pub fn size_of(&self, number: u32) -> IVec2 {
        let tile = self.tile(number);
        if tile.picture.is_some() && tile.size.min_element() > 0 {
            tile.size
        } else {
            self.tile_size
        }
    }

    /// The picture that a tile is in and, if that is the sheet, the tile's top left corner on it.
    pub fn source_of(&self, number: u32) -> Option<(&AssetPath, Option<IVec2>)> {
        if let Some(own) = &self.tile(number).picture {
            return Some((own, None));
        }
        let columns = self.columns.max(1);
        let place = IVec2::new((number % columns) as i32, (number / columns) as i32);
        let corner = place
            .saturating_mul(self.tile_size + self.spacing)
            .saturating_add(IVec2::splat(self.margin));
        Some((self.picture.as_ref()?, Some(corner)))
    }

    /// The tile that an animated one shows after that many seconds.
    pub fn shown(&self, number: u32, seconds: f64) -> u32 {
        let frames = &self.tile(number).animation;
        let mut left = seconds % frames.iter().map(|frame| frame.duration).sum::<f64>();
        let current = frames.iter().find(|frame| {
            left -= frame.duration;
            left < 0.0
        });
        current.or(frames.first()).map_or(number, |frame| frame.tile)
    }

    /// Takes the tile's unit square to where it is drawn, counted from its cell's top left corner.
    pub fn cell_from_tile(&self, number: u32, flips: Flips, cell_size: DVec2) -> DAffine2 {
        let pixels = self.size_of(number).as_dvec2();
        let size = match (self.fit_to_cell, flips.diagonal) {
            (true, _) => cell_size,
            (false, true) => DVec2::new(pixels.y, pixels.x),
            (false, false) => pixels,
        };
        let corner = self.offset + DVec2::new(0.0, cell_size.y - size.y);
        DAffine2::from_cols(size * DVec2::X, size * DVec2::Y, corner) * flips.in_unit_square()
    }

    /// A tile's Outlines as it is laid, counted from its cell's top left corner.
    pub fn outlines_in_cell(&self, number: u32, flips: Flips, cell_size: DVec2) -> Vec<Vec<DVec2>> {
        let (cell_from_tile, pixels) =
            (self.cell_from_tile(number, flips, cell_size), self.size_of(number).as_dvec2());
        let lay = |outline: &Vec<DVec2>| {
            outline.iter().map(|corner| cell_from_tile.transform_point2(*corner / pixels)).collect()
        };
        self.tile(number).outlines.iter().map(lay).collect()
    }

    /// Shows `visit` every picture that it refers to.
    pub fn visit_references(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        visit_record(self, visit);
        self.tiles.values_mut().for_each(|tile| visit_record(tile, visit));
    }

    /// `name` is the file's, for messages.
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        let (mut tileset, mut extra_fields) = (Self::default(), Vec::new());
        let file = RonFile::parse(name, text)?;
        for (name, part) in file.versioned(FORMAT_VERSION)? {
            match &*name {
                "tiles" => {
                    for (number, part) in part.entries()? {
                        let number = number.parse().map_err(|_| {
                            part.error(format!("`{number}` is not a tile's number"))
                        })?;
                        let mut tile = Tile::default();
                        tile.extra_fields = part.read_record(Tile::schema(), &mut tile)?;
                        tileset.tiles.insert(number, tile);
                    }
                }
                "terrains" => {
                    for (index, part) in part.items()?.into_iter().enumerate() {
                        let mut terrain = Terrain::default();
                        let unknown =
                            part.read_record(Terrain::schema(), &mut terrain)?.into_iter();
                        extra_fields.extend(
                            unknown
                                .map(|(path, value)| (format!("terrains.{index}.{path}"), value)),
                        );
                        tileset.terrains.push(terrain);
                    }
                }
                _ => part.read_field(&name, Self::schema(), &mut tileset, &mut extra_fields)?,
            }
        }
        Ok(Self { extra_fields, comments: file.root().comments(&[]), ..tileset })
    }

    pub fn to_text(&self) -> String {
        self.to_text_with(Defaults::LeftOut)
    }

    pub fn to_text_with(&self, defaults: Defaults) -> String {
        Writer::file(FORMAT_VERSION, defaults, &self.comments, |out| self.write(out))
    }

    fn write(&self, out: &mut Writer) {
        let terrains = out.sparse(&<Vec<Terrain>>::kind(), self.terrains.to_value());
        let extras = (!self.terrains.is_empty()).then(|| ("terrains".to_owned(), terrains));
        out.record(
            Self::schema(),
            self,
            &extras.into_iter().chain(self.extra_fields.clone()).collect::<Vec<_>>(),
        );
        out.block("tiles: {", |out| {
            let all = out.defaults() == Defaults::Written;
            for (number, tile) in self.tiles.iter().filter(|(_, it)| all || **it != Tile::default())
            {
                out.entry(
                    &number.to_string(),
                    &out.saved(Tile::schema(), tile, &tile.extra_fields),
                );
            }
        });
    }
}
