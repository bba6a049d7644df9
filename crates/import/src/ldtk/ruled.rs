//! Giving a level's auto-layers their rules.

use belfry_scene::{FileError, tiles::Rules};
use glam::UVec2;

use super::{level::LevelReader, model::LayerType, rules::RuleReader};

impl LevelReader<'_, '_, '_> {
    /// Returns the tilesets that painting will need, each with a layer whose map must have it.
    pub(super) fn add_rules(&mut self) -> Result<Vec<(usize, usize)>, FileError> {
        let (mut needed, definitions) = (Vec::new(), self.art.definitions);
        let defined = |uid: Option<i64>| definitions.layers.iter().find(|it| Some(it.uid) == uid);
        for (layer, definition, at, tileset) in std::mem::take(&mut self.ruled) {
            let is_own = layer.kind == LayerType::IntGrid;
            let Some(source) = defined(if is_own {
                Some(definition.uid)
            } else {
                definition.auto_source_layer_def_uid
            }) else {
                continue;
            };
            let in_same_map = |other: &usize| {
                let [a, b] =
                    [at, *other].map(|it| (self.layers[it].cell_size, self.layers[it].depth));
                a == b
            };
            let values = self.values.get(&source.uid).copied().filter(in_same_map);
            let (Some(values), Some(sheet)) = (values, self.art.sheet(tileset, self.batch)?) else {
                self.batch.leave_out(
                    "the rules of layers with another grid or parallax than their source",
                    &layer.identifier,
                );
                continue;
            };
            let swatches = self.art.swatches(&source.identifier, source, self.batch)?;
            let cached = definitions
                .tilesets
                .iter()
                .find(|it| it.uid == tileset)
                .map(|it| &it.cached_pixel_data);
            let reader = RuleReader {
                level: self.level,
                layer,
                definition,
                source: (source, &swatches),
                columns: self.art.sets[sheet].tileset.columns,
                opaque: cached.and_then(|it| it["opaqueTiles"].as_str()).unwrap_or_default(),
            };
            let rules = Rules {
                source: self.layers[values].stack[0].name.clone(),
                tileset: Some(self.art.sets[sheet].path(self.batch)?),
                size: UVec2::new(layer.columns, layer.rows).min(UVec2::splat(8192)).as_ivec2(),
                cleared_by: defined(definition.auto_tiles_killed_by_other_layer_uid)
                    .map(|it| it.identifier.clone())
                    .unwrap_or_default(),
                seed: layer.seed as i32,
                list: reader.rules(self.batch),
            };
            if let Some((first, others)) = self.layers[at].stack.split_first_mut() {
                first.rules = Some(rules);
                others.iter_mut().for_each(|it| it.stacked_on.clone_from(&first.name));
            }
            needed.extend([(at, swatches.index), (at, sheet)]);
        }
        Ok(needed)
    }
}
