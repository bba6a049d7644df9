//! LDtk projects: a scene for each level.

mod art;
mod cells;
mod fields;
mod flatten;
mod layout;
mod level;
mod model;
mod ruled;
mod rules;
mod sprites;

use art::{Art, value_clue};
use belfry_scene::FileError;
use level::LevelReader;
use model::{LayerDefinition, LdtkProject, Level};

use crate::{
    batch::Batch,
    collision::{Clue, Meaning},
    locate::locate,
    play,
    text_file::TextFile,
};

pub fn import(source: &TextFile, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let project: LdtkProject = source.json()?;
    let placed = layout::levels(&project);
    if placed.is_empty() {
        return Err(source.error("the project has no levels"));
    }
    batch.plan(placed.len());
    let mut art = Art::new(&source.file, &project.defs);
    let has_solid_grid = project.defs.layers.iter().any(is_solid_grid);
    let (mut levels, mut ids) = (Vec::new(), crate::draft::Names::default());
    for layout::Placed { level, name, world, place } in placed {
        batch.step(format!("Reading the level {name}"));
        let id = level
            .iid
            .clone()
            .or(level.uid.map(|it| it.to_string()))
            .unwrap_or_else(|| name.clone());
        let stem = batch.level_stem(&ids.claim(&id), &name);
        let external = external_level(level, source, batch)?;
        let level = external.as_ref().unwrap_or(level);
        let read = LevelReader::new(&stem, level, has_solid_grid, &mut art, batch).read()?;
        levels.push(play::Level { place: Some((world, place)), ..read });
    }
    art.sets.iter().try_for_each(|set| set.write(batch))?;
    play::add_levels(levels, &mut art.pictures, batch)
}

/// Whether it is an IntGrid that is named as solid, or has a value that is.
fn is_solid_grid(layer: &LayerDefinition) -> bool {
    let is_solid = |clue: Clue| matches!(clue.meaning, Meaning::Collision | Meaning::Solid);
    let mut values = layer.int_grid_values.iter().filter_map(|value| value_clue(value, layer));
    match Clue::of_layer_name(&layer.identifier) {
        Some(clue) => is_solid(clue) && !layer.int_grid_values.is_empty(),
        None => values.any(is_solid),
    }
}

fn external_level(
    level: &Level,
    project: &TextFile,
    batch: &mut Batch<'_>,
) -> Result<Option<Level>, FileError> {
    let (None, Some(written)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(None);
    };
    let file = locate(&project.file, written, batch)
        .ok_or_else(|| project.error(format!("the level `{written}` is missing")))?;
    TextFile::read(&file)?.json().map(Some)
}
