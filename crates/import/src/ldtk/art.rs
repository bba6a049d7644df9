//! The tilesets that a project's levels share.

use std::{collections::BTreeMap, path::Path};

use belfry_reflect::Value;
use belfry_scene::{
    Color, FileError,
    components::Property,
    tiles::{Cell, Tile, Tileset},
};
use glam::{DVec2, IVec2};
use image::{Rgba, RgbaImage};

use super::model::{Definitions, IntGridValue, LayerDefinition};
use crate::{
    batch::Batch,
    collision::{Clue, MapTileset, Marks, Meaning, Reason, Role, TileMarks},
    pictures::{Copied, Pictures},
};

/// The side of one IntGrid value's swatch of colour, in pixels.
const SWATCH: u32 = 16;
const SWATCH_COLUMNS: u32 = 16;
const MAX_VALUES: usize = 4096;
/// The most tiles of a sheet that are listed in its file as stopping nothing.
const MAX_SHEET_TILES: u32 = 1 << 18;

/// A tile of plain colour for each value of an IntGrid layer.
#[derive(Clone)]
pub struct Swatches {
    /// Its place among the tilesets.
    pub index: usize,
    pub tile_of_value: BTreeMap<u32, u32>,
}

/// Each file is made when a level first needs it.
pub struct Art<'p> {
    pub file: &'p Path,
    pub definitions: &'p Definitions,
    pub pictures: Pictures,
    pub sets: Vec<MapTileset>,
    /// Each sheet's place in `sets`, by its uid.
    sheets: BTreeMap<i64, usize>,
    swatches: BTreeMap<i64, Swatches>,
}

impl<'p> Art<'p> {
    pub fn new(file: &'p Path, definitions: &'p Definitions) -> Self {
        let (sets, sheets, swatches) = Default::default();
        Self { file, definitions, pictures: Pictures::default(), sets, sheets, swatches }
    }

    /// A tileset's picture, if the project has one for it.
    pub fn picture(
        &mut self,
        uid: i64,
        batch: &mut Batch<'_>,
    ) -> Result<Option<Copied>, FileError> {
        let Some(definition) = self.definitions.tilesets.iter().find(|it| it.uid == uid) else {
            return Ok(None);
        };
        let Some(written) = &definition.rel_path else {
            batch.leave_out("pictures that are part of LDtk itself", &definition.identifier);
            return Ok(None);
        };
        self.pictures.copy(self.file, written, None, batch).map(Some)
    }

    /// The tileset's place in `sets`, unless it has been deleted.
    pub fn sheet(&mut self, uid: i64, batch: &mut Batch<'_>) -> Result<Option<usize>, FileError> {
        if let Some(sheet) = self.sheets.get(&uid) {
            return Ok(Some(*sheet));
        }
        let Some(definition) = self.definitions.tilesets.iter().find(|it| it.uid == uid) else {
            return Ok(None);
        };
        let [width, side, margin, spacing] =
            [definition.px_wid, definition.tile_grid_size, definition.padding, definition.spacing];
        let stride = (u32::from(side) + u32::from(spacing)).max(1);
        let sheet = self.picture(uid, batch)?;
        let tileset = Tileset {
            picture: sheet.as_ref().map(|copied| copied.path.clone()),
            tile_size: IVec2::splat(side.into()),
            margin: margin.into(),
            spacing: spacing.into(),
            // LDtk counts a last column that is only partly there.
            columns: u32::from(width).saturating_sub(2 * u32::from(margin)).div_ceil(stride).max(1),
            ..Tileset::default()
        };
        let rows = u32::from(definition.px_hei).div_ceil(stride);
        let count = Some(tileset.columns.saturating_mul(rows).min(MAX_SHEET_TILES));
        let mut set = MapTileset::new(&definition.identifier, tileset, DVec2::splat(side.into()));
        (set.sheet, set.count) = (sheet, count);
        let mut tags = BTreeMap::<u32, Vec<&str>>::new();
        let number_of = |id: i64| u32::try_from(id).ok().filter(|it| *it <= Cell::MAX_TILE);
        for tag in &definition.enum_tags {
            let marks = Marks::new([tag.enum_value_id.as_str()], []);
            for number in tag.tile_ids.iter().filter_map(|id| number_of(*id)) {
                tags.entry(number).or_default().push(&tag.enum_value_id);
                if marks.clue.is_some() {
                    let tile = &mut set.tiles.entry(number).or_default().marks;
                    *tile = marks.clone().joined(tile.clone());
                }
            }
        }
        for (number, tags) in tags {
            let tile = set.tileset.tiles.entry(number).or_default();
            tile.name = tags[0].into();
            tile.properties.push(Property::new(
                "tags",
                Value::List(tags.into_iter().map(|it| Value::Text(it.into())).collect()),
            ));
        }
        for (number, data) in
            definition.custom_data.iter().filter_map(|it| Some((number_of(it.tile_id)?, &it.data)))
        {
            set.tileset
                .tiles
                .entry(number)
                .or_default()
                .properties
                .push(Property::new("data", Value::Text(data.clone())));
        }
        let index = self.add(set, batch)?;
        self.sheets.insert(uid, index);
        Ok(Some(index))
    }

    fn add(&mut self, set: MapTileset, batch: &Batch<'_>) -> Result<usize, FileError> {
        let index = self.sets.len();
        if index == Cell::MAX_TILESETS {
            return Err(batch
                .error(format!("the project is past the limit of {index} tilesets and IntGrids")));
        }
        self.sets.push(set);
        Ok(index)
    }

    pub fn swatches(
        &mut self,
        name: &str,
        layer: &LayerDefinition,
        batch: &mut Batch<'_>,
    ) -> Result<Swatches, FileError> {
        if let Some(swatches) = self.swatches.get(&layer.uid) {
            return Ok(swatches.clone());
        }
        let values = &layer.int_grid_values;
        if values.len() > MAX_VALUES {
            return Err(batch.error(format!("`{name}` is past the limit of {MAX_VALUES} values")));
        }
        let count = values.len().max(1) as u32;
        let columns = count.min(SWATCH_COLUMNS);
        let colours: Vec<_> =
            values.iter().map(|it| Color::from_hex(&it.color).unwrap_or_default()).collect();
        let sheet =
            RgbaImage::from_fn(columns * SWATCH, count.div_ceil(columns) * SWATCH, |x, y| {
                let number = y / SWATCH * columns + x / SWATCH;
                Rgba(colours.get(number as usize).unwrap_or(&Color::CLEAR).0)
            });
        let (mut tiles, mut marks, mut tile_of_value) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let clues = values.iter().map(|value| value_clue(value, layer));
        let is_solid = |it: Meaning| it.role() == Role::Solid && it != Meaning::Platform;
        let has_solids = clues.clone().any(|clue| clue.is_none_or(|it| is_solid(it.meaning)));
        for ((number, about), mut clue) in (0..).zip(values).zip(clues) {
            let value = about.value.unwrap_or(number + 1);
            let own_name = about.identifier.clone().unwrap_or_else(|| value.to_string());
            if let Some(clue) =
                clue.as_mut().filter(|it| it.meaning == Meaning::Platform && has_solids)
            {
                *clue = Clue {
                    meaning: Meaning::OneWay,
                    reason: Reason::PlatformAmongSolids,
                    is_doubtful: true,
                };
            }
            marks.insert(
                number,
                TileMarks { marks: Marks { clue, is_solid: false }, shapes: Vec::new() },
            );
            let mut properties =
                vec![Property::new("value", crate::properties::number(&value.to_string(), true))];
            properties.extend(
                group_name(about, layer).map(|it| Property::new("group", Value::Text(it.clone()))),
            );
            tiles.insert(number, Tile { name: own_name, properties, ..Tile::default() });
            tile_of_value.insert(value, number);
        }
        let stem = format!("{name}-values");
        let picture = Some(batch.add_image(&stem, &sheet)?);
        let tileset = Tileset { picture, columns, tiles, fit_to_cell: true, ..Tileset::default() };
        let mut set = MapTileset::new(&stem, tileset, DVec2::splat(SWATCH.into()));
        set.tiles = marks;
        let swatches = Swatches { index: self.add(set, batch)?, tile_of_value };
        self.swatches.insert(layer.uid, swatches.clone());
        Ok(swatches)
    }
}

fn group_name<'a>(value: &IntGridValue, layer: &'a LayerDefinition) -> Option<&'a String> {
    layer
        .int_grid_values_groups
        .iter()
        .find(|it| Some(it.uid) == value.group_uid)?
        .identifier
        .as_ref()
}

/// What a value's name says, or else its group's.
pub fn value_clue(value: &IntGridValue, layer: &LayerDefinition) -> Option<Clue> {
    let names = value.identifier.iter().chain(group_name(value, layer));
    names
        .filter_map(|name| Clue::of_value_name(name))
        .min_by_key(|it| it.meaning == Meaning::Material)
}
