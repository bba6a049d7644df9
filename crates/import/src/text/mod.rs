//! Text levels and save codes, in and out.

mod export;
mod letters;
mod nodes;
mod prefabs;
mod tiles;
mod water;

use belfry_scene::FileError;
pub use export::{LevelTextError, level_text, save_code};
use prefabs::Prefabs;

use crate::{ImportOptions, batch::Batch};

pub fn import(text: &str, options: &ImportOptions, batch: &mut Batch<'_>) -> Result<(), FileError> {
    if !(1..=ImportOptions::MAX_CELL).contains(&options.cell) || options.columns == 0 {
        let most = ImportOptions::MAX_CELL;
        let cause = format!("a cell is from 1 to {most} units, and a row at least 1 column");
        return Err(batch.error(cause));
    }
    let level = letters::Level::read(text, options.columns as usize)
        .map_err(|fault| FileError { position: fault.position, ..batch.error(fault.cause) })?;
    let (mut prefabs, cell) = (Prefabs::load()?, f64::from(options.cell));
    let map = tiles::add_map(&level, cell, &mut prefabs, batch)?;
    let draft = nodes::draft(&level, cell, map, &mut prefabs, batch)?;
    batch.add_scene(draft)
}
