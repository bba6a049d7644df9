//! The tilesets that a project's levels share.

use std::{collections::BTreeMap, path::Path};

use belfry_scene::{
    AssetPath, Color, FileError,
    tiles::{Tile, Tileset},
};
use glam::IVec2;
use image::{Rgba, RgbaImage};

use super::model::{Definitions, LayerDefinition};
use crate::{
    batch::Batch,
    pictures::{Copied, Pictures},
    role::Role,
};

/// The side of one IntGrid value's swatch of colour, in pixels.
const SWATCH: u32 = 16;
const SWATCH_COLUMNS: u32 = 16;
const MAX_VALUES: usize = 4096;

#[derive(Clone)]
pub struct Sheet {
    pub path: AssetPath,
    pub tileset: Tileset,
}

/// A tile of plain colour for each value of an IntGrid layer.
#[derive(Clone)]
pub struct Swatches {
    pub path: AssetPath,
    pub tile_of_value: BTreeMap<u32, u32>,
}

/// Each file is made when a level first needs it.
pub struct Art<'p> {
    pub file: &'p Path,
    pub definitions: &'p Definitions,
    pub pictures: Pictures,
    sheets: BTreeMap<i64, Sheet>,
    swatches: BTreeMap<i64, Swatches>,
}

impl<'p> Art<'p> {
    pub fn new(file: &'p Path, definitions: &'p Definitions) -> Self {
        let (sheets, swatches) = Default::default();
        Self { file, definitions, pictures: Pictures::default(), sheets, swatches }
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

    pub fn sheet(&mut self, uid: i64, batch: &mut Batch<'_>) -> Result<Option<Sheet>, FileError> {
        if let Some(sheet) = self.sheets.get(&uid) {
            return Ok(Some(sheet.clone()));
        }
        let Some(definition) = self.definitions.tilesets.iter().find(|it| it.uid == uid) else {
            return Ok(None);
        };
        let [width, side, margin, spacing] =
            [definition.px_wid, definition.tile_grid_size, definition.padding, definition.spacing];
        let stride = (u32::from(side) + u32::from(spacing)).max(1);
        let tileset = Tileset {
            picture: self.picture(uid, batch)?.map(|copied| copied.path),
            tile_size: IVec2::splat(side.into()),
            margin: margin.into(),
            spacing: spacing.into(),
            // LDtk counts a last column that is only partly there.
            columns: u32::from(width).saturating_sub(2 * u32::from(margin)).div_ceil(stride).max(1),
            ..Tileset::default()
        };
        for tag in definition.enum_tags.iter().filter(|tag| !tag.tile_ids.is_empty()) {
            batch.leave_out("the enum tags of tiles", &tag.enum_value_id);
        }
        if !definition.custom_data.is_empty() {
            batch.leave_out("the custom data of tilesets", &definition.identifier);
        }
        let sheet = Sheet { path: batch.add_tileset(&definition.identifier, &tileset)?, tileset };
        self.sheets.insert(uid, sheet.clone());
        Ok(Some(sheet))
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
        let (mut tiles, mut tile_of_value) = (BTreeMap::new(), BTreeMap::new());
        for (number, about) in (0..).zip(values) {
            let value = about.value.unwrap_or(number + 1);
            let own_name = about.identifier.clone().unwrap_or_else(|| value.to_string());
            let role = Role::of(&own_name).or(Role::of(name)).unwrap_or(Role::Solid);
            let mut tile = Tile { name: own_name, ..Tile::default() };
            role.give_to(&mut tile);
            tiles.insert(number, tile);
            tile_of_value.insert(value, number);
        }
        let stem = format!("{name}-values");
        let picture = Some(batch.add_image(&stem, &sheet)?);
        let tileset = Tileset { picture, columns, tiles, fit_to_cell: true, ..Tileset::default() };
        let swatches = Swatches { path: batch.add_tileset(&stem, &tileset)?, tile_of_value };
        self.swatches.insert(layer.uid, swatches.clone());
        Ok(swatches)
    }
}
