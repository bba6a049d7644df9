//! LDtk projects: a scene for each level.

mod art;
mod cells;
mod model;
mod sprites;

use std::collections::BTreeMap;

use art::Art;
use belfry_scene::{
    AssetPath, Color, FileError, Node,
    components::{Sprite, TilemapComponent},
    tiles::{TileLayer, Tilemap},
};
use glam::DVec2;
use model::{LayerDefinition, LayerInstance, LayerKind, LdtkProject, Level};

use crate::{
    batch::Batch,
    draft::Draft,
    locate::locate,
    pictures::faded,
    source::{CellBudget, Source},
};

pub fn import(source: &Source, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let project: LdtkProject = source.json()?;
    let mut levels: Vec<_> = project.levels.iter().map(|it| (it.identifier.clone(), it)).collect();
    for world in &project.worlds {
        let name = |level: &Level| match project.worlds.len() {
            1 => level.identifier.clone(),
            _ => format!("{}-{}", world.identifier, level.identifier),
        };
        levels.extend(world.levels.iter().map(|level| (name(level), level)));
    }
    match levels.len() {
        0 => return Err(source.error("the project has no levels")),
        1 => {}
        _ => batch.warn("left out where the levels lie in their world: each scene starts at 0, 0"),
    }
    batch.plan(levels.len());
    let mut art = Art::new(&source.file, &project.defs);
    for (name, level) in levels {
        batch.step(format!("Reading the level {name}"));
        let external = external_level(level, source, batch)?;
        let reader = LevelReader {
            name: &name,
            art: &mut art,
            batch,
            draft: Draft::new(),
            budget: CellBudget::default(),
            maps: BTreeMap::new(),
        };
        reader.read(external.as_ref().unwrap_or(level))?;
    }
    Ok(())
}

fn external_level(
    level: &Level,
    project: &Source,
    batch: &mut Batch<'_>,
) -> Result<Option<Level>, FileError> {
    let (None, Some(written)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(None);
    };
    let file = locate(&project.file, written, batch)
        .ok_or_else(|| project.error(format!("the level `{written}` is missing")))?;
    Source::read(&file)?.json().map(Some)
}

struct LevelReader<'r, 'p, 'a> {
    name: &'r str,
    art: &'r mut Art<'p>,
    batch: &'r mut Batch<'a>,
    draft: Draft,
    budget: CellBudget,
    /// One for each size of grid.
    maps: BTreeMap<u16, Tilemap>,
}

impl LevelReader<'_, '_, '_> {
    fn read(mut self, level: &Level) -> Result<(), FileError> {
        let layers = level.layer_instances.as_deref().unwrap_or_default();
        let behind = -(layers.len() as i32);
        for node in sprites::backgrounds(level, behind, self.art, self.batch)? {
            self.draft.add(Draft::ROOT, node);
        }
        for (layer, sort_layer) in layers.iter().rev().zip(behind + 1..) {
            self.add_layer(layer, sort_layer)?;
        }
        for (grid_size, map) in &self.maps {
            let suffix =
                if self.maps.len() > 1 { format!("_{grid_size}px") } else { String::new() };
            let map = Some(self.batch.add_tilemap(&format!("{}{suffix}", self.name), map)?);
            let shown = TilemapComponent { map, ..TilemapComponent::default() };
            self.draft.add(Draft::ROOT, Node::new(format!("tilemap{suffix}")).with(shown));
        }
        for field in &level.field_instances {
            self.batch.leave_out("the fields of levels", &field.identifier);
        }
        self.batch.add_scene(self.draft, Some(self.name))
    }

    fn add_layer(&mut self, layer: &LayerInstance, sort_layer: i32) -> Result<(), FileError> {
        let definitions = &self.art.definitions.layers;
        let definition = (definitions.iter().find(|it| it.uid == layer.layer_def_uid))
            .ok_or_else(|| self.error(layer, "the project doesn't define it".into()))?;
        if (definition.parallax_factor_x, definition.parallax_factor_y) != (0.0, 0.0) {
            self.batch.leave_out("the parallax of layers", &layer.identifier);
        }
        if !definition.auto_rule_groups.is_empty() {
            self.batch
                .leave_out("the rules, though not the tiles, of auto-layers", &layer.identifier);
        }
        let base = TileLayer {
            name: layer.identifier.clone(),
            visible: layer.visible != Some(false),
            opacity: layer.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            offset: DVec2::new(
                layer.total_offset_x.unwrap_or(layer.px_offset_x),
                layer.total_offset_y.unwrap_or(layer.px_offset_y),
            ),
            sort_layer,
            ..TileLayer::default()
        };
        match layer.kind {
            LayerKind::Entities => self.add_entities(layer, &base),
            _ if layer.grid_size == 0 => Err(self.error(layer, "its grid size is 0".into())),
            _ => self.add_cells(layer, definition, base),
        }
    }

    fn add_entities(&mut self, layer: &LayerInstance, base: &TileLayer) -> Result<(), FileError> {
        let node = Node { visible: base.visible, ..Node::new(&base.name).at(base.offset) };
        let parent = self.draft.add(Draft::ROOT, node);
        let tint = faded(Color::WHITE, base.opacity);
        let look = Sprite { sort_layer: base.sort_layer, tint, ..Sprite::default() };
        for entity in &layer.entity_instances {
            self.draft.add(parent, sprites::entity(entity, &look, self.art, self.batch)?);
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        layer: &LayerInstance,
        definition: &LayerDefinition,
        base: TileLayer,
    ) -> Result<(), FileError> {
        let uid = layer.tileset.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let sheet = uid.map(|uid| self.art.sheet(uid, self.batch)).transpose()?.flatten();
        let mut made = Vec::new();
        if layer.kind == LayerKind::IntGrid {
            let swatches = self.art.swatches(&layer.identifier, definition, self.batch)?;
            let index = self.place_of(&swatches.path, layer);
            let cells = cells::values(layer, &swatches, index, &mut self.budget);
            let cells = cells.map_err(|cause| self.error(layer, cause))?;
            let values = TileLayer { cells, solid: true, ..base.clone() };
            // As in LDtk, the colours give way to the tiles that the rules made.
            made.push(match sheet {
                Some(_) => {
                    TileLayer { name: format!("{} values", base.name), visible: false, ..values }
                }
                None => values,
            });
        }
        if let Some(sheet) = sheet {
            let pivot = DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y);
            let offset = base.offset + cells::pivot_shift(pivot, layer.grid_size, &sheet.tileset);
            let tileset = (self.place_of(&sheet.path, layer), &sheet.tileset);
            let stack =
                cells::tiles(layer, &TileLayer { offset, ..base }, tileset, &mut self.budget);
            made.extend(stack.map_err(|cause| self.error(layer, cause))?);
        } else if !(layer.auto_layer_tiles.is_empty() && layer.grid_tiles.is_empty()) {
            self.batch.leave_out("the tiles of layers with no tileset", &layer.identifier);
        }
        self.map_of(layer).layers.extend(made);
        Ok(())
    }

    fn map_of(&mut self, layer: &LayerInstance) -> &mut Tilemap {
        let cell_size = DVec2::splat(layer.grid_size.into());
        self.maps
            .entry(layer.grid_size)
            .or_insert_with(|| Tilemap { cell_size, ..Tilemap::default() })
    }

    /// The tileset's place in the layer's map, which gets it if it lacks it.
    fn place_of(&mut self, tileset: &AssetPath, layer: &LayerInstance) -> usize {
        let tilesets = &mut self.map_of(layer).tilesets;
        tilesets.iter().position(|path| path == tileset).unwrap_or_else(|| {
            tilesets.push(tileset.clone());
            tilesets.len() - 1
        })
    }

    fn error(&self, layer: &LayerInstance, cause: String) -> FileError {
        self.batch.error(format!("level `{}`, layer `{}`: {cause}", self.name, layer.identifier))
    }
}
