//! LDtk projects: a scene for each level.

mod art;
mod cells;
mod flatten;
mod level;
mod model;
mod sprites;

use art::{Art, value_clue};
use belfry_scene::FileError;
use level::LevelReader;
use model::{LayerDefinition, LdtkProject, Level};

use crate::{
    batch::Batch,
    collision::{Clue, Meaning},
    locate::locate,
    text_file::TextFile,
};

pub fn import(source: &TextFile, batch: &mut Batch<'_>) -> Result<(), FileError> {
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
    let has_solid_grid = project.defs.layers.iter().any(is_solid_grid);
    for (name, level) in levels {
        batch.step(format!("Reading the level {name}"));
        let external = external_level(level, source, batch)?;
        let level = external.as_ref().unwrap_or(level);
        LevelReader::new(&name, level, has_solid_grid, &mut art, batch).read()?;
    }
    art.sets.iter().try_for_each(|set| set.write(batch))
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
