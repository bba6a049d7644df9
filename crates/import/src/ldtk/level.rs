//! One level, as a scene.

use std::collections::BTreeMap;

use belfry_scene::{
    Color, FileError, Node,
    components::Sprite,
    tiles::{TileLayer, Tileset},
};
use glam::DVec2;

use super::{
    art::Art,
    cells::{self, Fit},
    fields::{self, Cells, entity_key},
    flatten::Flattened,
    model::{LayerDefinition, LayerInstance, LayerType, Level},
    sprites,
};
use crate::{
    batch::Batch,
    budget::CellBudget,
    collision::{
        Clue, Floors, LayerKind, MapLayer, Meaning, ObjectLayer, Reason, guess_layers, place_in,
    },
    draft::{Draft, Thing},
    parallax::Depth,
    pictures::faded,
    play, properties,
    stood_in::lift_cells,
    tilemaps::Tilemaps,
};

pub struct LevelReader<'r, 'p, 'a> {
    name: &'r str,
    pub(super) level: &'r Level,
    pub(super) art: &'r mut Art<'p>,
    pub(super) batch: &'r mut Batch<'a>,
    draft: Draft,
    budget: CellBudget,
    floors: Floors,
    pub(super) layers: Vec<MapLayer>,
    /// What is shown in the place of some of `layers`, by their places.
    flattened: BTreeMap<usize, Flattened>,
    /// The place among `layers` of each IntGrid's values, by its uid.
    pub(super) values: BTreeMap<i64, usize>,
    /// Each layer that has rules, with its place among `layers` and its tileset's uid.
    pub(super) ruled: Vec<(&'r LayerInstance, &'p LayerDefinition, usize, i64)>,
}

/// What a layer of any type has.
struct Placing {
    base: TileLayer,
    depth: Option<Depth>,
}

impl<'r, 'p, 'a> LevelReader<'r, 'p, 'a> {
    /// `has_solid_grid` is the project's, so that a layer has one role in all its levels.
    pub fn new(
        name: &'r str,
        level: &'r Level,
        has_solid_grid: bool,
        art: &'r mut Art<'p>,
        batch: &'r mut Batch<'a>,
    ) -> Self {
        let floors = Floors { has_solid_grid, ..Floors::default() };
        let (budget, layers, flattened, values, ruled) = Default::default();
        Self {
            name,
            level,
            art,
            batch,
            draft: Draft::new(),
            budget,
            floors,
            layers,
            flattened,
            values,
            ruled,
        }
    }

    pub fn read(mut self) -> Result<play::Level, FileError> {
        let layers = self.level.layer_instances.as_deref().unwrap_or_default();
        let behind = -(layers.len() as i32);
        for node in sprites::backgrounds(self.level, behind, self.art, self.batch)? {
            self.draft.add_as(&node.name.clone(), Draft::ROOT, node);
        }
        let mut of_entities = Vec::new();
        for (layer, sort_layer) in layers.iter().rev().zip(behind + 1..) {
            let definitions: &'p [LayerDefinition] = &self.art.definitions.layers;
            let definition = (definitions.iter().find(|it| it.uid == layer.layer_def_uid))
                .ok_or_else(|| self.error(layer, "the project doesn't define it"))?;
            let placing = self.placing(layer, definition, sort_layer);
            match layer.kind {
                LayerType::Entities => of_entities.push((layer, placing)),
                LayerType::Unknown => {
                    self.batch.leave_out("layers of unknown types", &layer.identifier)
                }
                _ if layer.grid_size == 0 => return Err(self.error(layer, "its grid size is 0")),
                _ => self.add_cells(layer, definition, placing)?,
            }
        }
        of_entities.iter().try_for_each(|(layer, placing)| self.add_entities(layer, placing))?;
        for layer in &mut self.layers {
            lift_cells(
                self.name,
                layer,
                &self.art.sets,
                &mut self.draft,
                &mut self.art.pictures,
                self.batch,
            )?;
        }
        self.add_tilemaps()?;
        let cell_size = DVec2::splat(layers.last().map_or(16, |it| it.grid_size.max(1)).into());
        let values = fields::properties(
            &self.level.field_instances,
            Cells { offset: DVec2::ZERO, size: cell_size },
        );
        if let Some(root) = self.draft.node_mut(Draft::ROOT) {
            properties::give(root, None, values);
        }
        Ok(play::Level {
            draft: self.draft,
            name: self.level.identifier.clone(),
            stem: Some(self.name.into()),
            corners: [DVec2::ZERO, DVec2::new(self.level.px_wid.into(), self.level.px_hei.into())],
            cell_size,
            place: None,
        })
    }

    fn placing(
        &self,
        layer: &LayerInstance,
        definition: &LayerDefinition,
        sort_layer: i32,
    ) -> Placing {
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
        // LDtk gives the share of the camera's motion that a layer follows. It either shrinks the
        // layer to match, or lines it up at the level's middle.
        let factor = 1.0 - DVec2::new(definition.parallax_factor_x, definition.parallax_factor_y);
        let middle = DVec2::new(self.level.px_wid.into(), self.level.px_hei.into()) / 2.0;
        let depth = match definition.parallax_scaling {
            Some(false) => Depth::new(factor, middle, 1.0),
            _ => Depth::new(factor, DVec2::ZERO, factor.x.max(0.01)),
        };
        Placing { base, depth }
    }

    fn add_entities(
        &mut self,
        layer: &LayerInstance,
        Placing { base, depth }: &Placing,
    ) -> Result<(), FileError> {
        let mut node = Node { visible: base.visible, ..Node::new(&base.name).at(base.offset) };
        depth.inspect(|depth| depth.give_to(&mut node));
        let parent =
            self.draft.add_as(&format!("layer {}", layer.layer_def_uid), Draft::ROOT, node);
        let tint = faded(Color::WHITE, base.opacity);
        let look = Sprite { sort_layer: base.sort_layer, tint, ..Sprite::default() };
        let clue = Clue::of_layer_name(&base.name);
        let setting = ObjectLayer {
            name: &base.name,
            clue: clue.as_ref(),
            offset: base.offset,
            has_parallax: depth.is_some(),
            cell_size: DVec2::splat(layer.grid_size.max(1).into()),
            tile_layers: &self.layers,
        };
        for entity in &layer.entity_instances {
            let (mut node, thing) =
                sprites::entity(entity, (&setting, &look), &mut self.floors, self.art, self.batch)?;
            node.position += depth.map_or(DVec2::ZERO, |depth| depth.inside(base.offset));
            let key = entity
                .iid
                .as_deref()
                .map_or_else(|| format!("{}/{}", self.name, entity.identifier), entity_key);
            let id = self.draft.add_as(&key, parent, node);
            self.draft.things.push(Thing { id, ..thing });
        }
        Ok(())
    }

    fn add_cells(
        &mut self,
        layer: &'r LayerInstance,
        definition: &'p LayerDefinition,
        Placing { base, depth }: Placing,
    ) -> Result<(), FileError> {
        let uid = layer.tileset.or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let sheet = uid.map(|uid| self.art.sheet(uid, self.batch)).transpose()?.flatten();
        let mut clue = Clue::of_layer_name(&layer.identifier);
        let cell_size = DVec2::splat(layer.grid_size.into());
        let made = |kind, clue, stack| MapLayer {
            name: layer.identifier.clone(),
            kind,
            clue,
            cell_size,
            depth,
            stack,
        };
        if layer.kind == LayerType::IntGrid {
            let swatches = self.art.swatches(&layer.identifier, definition, self.batch)?;
            let cells = cells::values(layer, &swatches, &mut self.budget);
            let mut values =
                TileLayer { cells: cells.map_err(|it| self.error(layer, it))?, ..base.clone() };
            // As in LDtk, the colours give way to the tiles that the rules made.
            if sheet.is_some()
                && (layer.tiles().next().is_some() || !definition.auto_rule_groups.is_empty())
            {
                (values.name, values.visible) = (format!("{} values", base.name), false);
            }
            self.values.insert(definition.uid, self.layers.len());
            self.layers.push(made(LayerKind::Values, clue.clone(), vec![values]));
            let is_backdrop = clue.is_some_and(|it| it.meaning == Meaning::Backdrop);
            let meaning = if is_backdrop { Meaning::Backdrop } else { Meaning::Decoration };
            clue = Some(Clue::sure(meaning, Reason::MadeByRules));
        }
        let stored = layer.auto_layer_tiles.len() + layer.grid_tiles.len();
        if stored > sheet.map_or(0, |_| layer.tiles().count()) {
            self.batch.leave_out("the tiles of deleted tilesets, on the layers", &layer.identifier);
        }
        if let Some(sheet) = sheet {
            let pivot = DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y);
            let stack = self.stack(layer, base, sheet, pivot)?;
            let kind = if layer.kind == LayerType::Tiles {
                LayerKind::Painted
            } else {
                LayerKind::Generated
            };
            let has_rules = kind == LayerKind::Generated && !definition.auto_rule_groups.is_empty();
            self.ruled.extend(
                uid.filter(|_| has_rules).map(|uid| (layer, definition, self.layers.len(), uid)),
            );
            self.layers.push(made(kind, clue, stack));
        }
        Ok(())
    }

    /// The tiles of the layer that is added next.
    fn stack(
        &mut self,
        layer: &LayerInstance,
        base: TileLayer,
        sheet: usize,
        pivot: DVec2,
    ) -> Result<Vec<TileLayer>, FileError> {
        let set = &self.art.sets[sheet];
        let base = TileLayer {
            offset: base.offset + cells::pivot_shift(pivot, layer.grid_size, &set.tileset),
            ..base
        };
        let lay =
            |fit, budget: &mut _| cells::tiles(layer, &base, (sheet, &set.tileset), fit, budget);
        let mut tried = self.budget.clone();
        if let Some(stack) = lay(Fit::Exact, &mut tried).map_err(|it| self.error(layer, it))? {
            self.budget = tried;
            return Ok(stack);
        }
        let snapped = lay(Fit::Snapped, &mut self.budget).map_err(|it| self.error(layer, it))?;
        let picture = set.sheet.as_ref().and_then(|sheet| sheet.image());
        match picture.and_then(|picture| Flattened::new(layer, picture, set.tileset.tile_size)) {
            Some(mut flattened) => {
                // A tile stands on its cell's bottom left corner, but LDtk gives its top left.
                flattened.tileset.offset.y =
                    f64::from(layer.grid_size) - f64::from(set.tileset.tile_size.y);
                self.batch.warn(format!(
                    "the tiles of the layer `{}` lie off the grid or are faded, so they were drawn into a new sheet",
                    layer.identifier
                ));
                self.flattened.insert(self.layers.len(), flattened);
            }
            None => self.batch.leave_out(
                "the offsets and fading of single tiles, on the layers",
                &layer.identifier,
            ),
        }
        Ok(snapped.unwrap_or_default())
    }

    fn add_tilemaps(&mut self) -> Result<(), FileError> {
        let mut maps = Tilemaps::default();
        let to_paint_with = self.add_rules()?;
        let guesses = guess_layers(&self.layers, &self.art.sets, &self.floors);
        for (at, (layer, guess)) in self.layers.iter().zip(guesses).enumerate() {
            let mut laid = guess.lay(layer, &mut self.art.sets, maps.map_of(layer), self.batch)?;
            if let Some((mut flattened, first)) =
                self.flattened.remove(&at).zip(laid.first().cloned())
            {
                let stem = format!("{}-{}", self.name, layer.name);
                let sheet = self.art.pictures.add(
                    &stem,
                    std::mem::take(&mut flattened.sheet),
                    self.batch,
                )?;
                let tileset = Tileset { picture: Some(sheet.path), ..flattened.tileset.clone() };
                let place = place_in(
                    maps.map_of(layer),
                    self.batch.add_tileset(&stem, &tileset)?,
                    self.batch,
                )?;
                // The tiles themselves stay only to collide.
                laid.retain(|sheet| sheet.solid);
                for sheet in &mut laid {
                    (sheet.name, sheet.visible) = (format!("{} collision", sheet.name), false);
                    (sheet.rules, sheet.stacked_on) = Default::default();
                }
                laid.push(TileLayer { cells: flattened.cells(place), solid: false, ..first });
            }
            maps.add(layer, laid);
        }
        for (at, set) in to_paint_with {
            maps.offer(&self.layers[at], self.art.sets[set].path(self.batch)?, self.batch)?;
        }
        maps.warn_if_nothing_is_solid(
            &self.floors,
            &format!("the level `{}`", self.name),
            self.batch,
        );
        for node in maps.finish(self.name, self.batch)? {
            self.draft.add_as(&format!("tiles of {}", node.name), Draft::ROOT, node);
        }
        Ok(())
    }

    fn error(&self, layer: &LayerInstance, cause: impl std::fmt::Display) -> FileError {
        self.batch.error(format!("level `{}`, layer `{}`: {cause}", self.name, layer.identifier))
    }
}
