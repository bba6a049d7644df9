//! A tile layer's cells, in every encoding.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use belfry_scene::{
    FileError,
    tiles::{CHUNK_SIDE, Cell, Grid},
};
use glam::DVec2;

use super::element::Element;
use crate::budget::CellBudget;

/// `cell_of` turns one of Tiled's global tile ids, flags and all, into a cell.
pub fn read_cells(
    layer: &Element,
    map: &Element,
    budget: &mut CellBudget,
    mut cell_of: impl FnMut(u32) -> Cell,
) -> Result<Grid, FileError> {
    let mut grid = Grid::default();
    let Some(data) = layer.child("data") else { return Ok(grid) };
    // XML says these on the data, and JSON on the layer.
    let said = |name| data.get(name).or(layer.get(name));
    let mut add = |cells: &Element, extent: &Element, corner: DVec2| {
        let side = |name| extent.whole(name, map.whole(name, None).ok());
        let (width, height) = (side("width")?, side("height")?);
        let count = budget.spend(width, height).map_err(|cause| layer.error(cause))?;
        let far = corner.abs() + DVec2::new(width.into(), height.into());
        if far.max_element() > Grid::REACH.into() {
            let cause = format!("it is past the limit of {} cells from zero", Grid::REACH);
            return Err(layer.error(cause));
        }
        let ids = decode(cells, said("encoding"), said("compression"), count)
            .map_err(|cause| layer.error(cause))?;
        let mut run = Vec::new();
        for (y, row) in (corner.y as i32..).zip(ids.chunks(width.max(1) as usize)) {
            let starts = (corner.x as i32..).step_by(RUN);
            for (x, ids) in starts.zip(row.chunks(RUN)) {
                run.clear();
                run.extend(ids.iter().map(|id| cell_of(*id)));
                let painted = budget.paint(&mut grid, |grid| grid.set_row((x, y).into(), &run));
                painted.map_err(|cause| layer.error(cause))?;
            }
        }
        Ok(())
    };
    for chunk in data.all("chunk") {
        add(chunk, chunk, chunk.pair("x", "y", DVec2::ZERO)?)?;
    }
    let has_own_cells = !data.text.trim().is_empty() || data.child("tile").is_some();
    if has_own_cells || (data.children.is_empty() && map.flag("infinite") != Some(true)) {
        add(data, layer, DVec2::ZERO)?;
    }
    Ok(grid)
}

/// How many cells are set between two looks at the budget.
const RUN: usize = 64 * CHUNK_SIDE as usize;

fn decode(
    cells: &Element,
    encoding: Option<&str>,
    compression: Option<&str>,
    count: usize,
) -> Result<Vec<u32>, String> {
    let ids: Vec<u32> = match encoding {
        None if cells.child("tile").is_some() => cells
            .all("tile")
            .map(|tile| id(tile.get("gid").unwrap_or("0")))
            .collect::<Result<_, _>>()?,
        None | Some("csv") => {
            let words = cells.text.split(|letter: char| letter == ',' || letter.is_whitespace());
            words.filter(|word| !word.is_empty()).map(id).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let bytes = unpack(&base64(&cells.text)?, compression, count * 4)?;
            bytes.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)).collect()
        }
        Some(other) => return Err(format!("its encoding, `{other}`, is not csv or base64")),
    };
    match ids.len() {
        found if found < count => {
            Err(format!("its size calls for {count} cells, but it has {found}"))
        }
        found if found > count => {
            Err(format!("it has more than the {count} cells that its size calls for"))
        }
        _ => Ok(ids),
    }
}

/// Some exporters write `7.0`, or an id with its top flag set as a negative number.
fn id(word: &str) -> Result<u32, String> {
    let whole = word.strip_suffix(".0").unwrap_or(word);
    let id = whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned));
    id.map_err(|_| format!("`{word:.40}` is not a tile's number"))
}

pub fn base64(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.split_ascii_whitespace().collect();
    let bytes = STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
    bytes.map_err(|error| format!("its data is not base64: {error}"))
}

/// Stops one cell past `expected` bytes, so that a small file can't fill the memory.
fn unpack(packed: &[u8], compression: Option<&str>, expected: usize) -> Result<Vec<u8>, String> {
    let broken = |error: &dyn std::fmt::Display| format!("its data can't be unpacked: {error}");
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(packed)),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|it| broken(&it))?)
        }
        Some(other) => {
            return Err(format!("its compression, `{other}`, is not zlib, gzip or zstd"));
        }
    };
    let mut bytes = Vec::new();
    reader.take(expected as u64 + 4).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes)
}
