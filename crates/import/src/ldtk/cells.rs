//! An LDtk layer's values and tiles, as layers of a tilemap.
//!
//! Tiles are taken in drawing order. Each goes on the lowest layer that has its offset and opacity
//! and lies above every tile that it overlaps, or else on a new layer.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Cell, Grid, TileLayer, Tileset};
use glam::{DVec2, IVec2};

use super::{art::Swatches, model::LayerInstance};
use crate::budget::CellBudget;

/// The most layers that one of LDtk's may become.
const MAX_SHEETS_OF_A_STACK: usize = 1024;
/// The most that it becomes to keep tiles off the grid or faded.
const FEW_SHEETS: usize = 6;

/// The IntGrid's cells.
pub fn values(
    layer: &LayerInstance,
    swatches: &Swatches,
    budget: &mut CellBudget,
) -> Result<Grid, String> {
    let count = budget.spend(layer.columns, layer.rows)?;
    let listed = layer.int_grid_csv.len();
    if listed != 0 && listed != count {
        return Err(format!("its size calls for {count} values, but it has {listed}"));
    }
    let old = layer.int_grid.iter().flatten().filter(|_| listed == 0);
    let old = old.map(|cell| (cell.coord_id, cell.v.saturating_add(1)));
    let mut grid = Grid::default();
    for (index, value) in (0..).zip(layer.int_grid_csv.iter().copied()).chain(old) {
        let tile = swatches.tile_of_value.get(&value).filter(|_| (index as usize) < count);
        if let Some(cell) = tile.and_then(|tile| Cell::new(swatches.index, *tile)) {
            let at = IVec2::new((index % layer.columns) as i32, (index / layer.columns) as i32);
            budget.paint(&mut grid, |grid| grid.set(at, cell))?;
        }
    }
    Ok(grid)
}

/// How tiles that lie off the grid, or are faded, are laid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// On layers with their own Offset and Opacity.
    Exact,
    /// In the nearest cell, at the layer's opacity.
    Snapped,
}

/// The layer's tiles, on as many copies of `base` as it takes, from back to front. LDtk stacks tiles
/// in one cell, fades them singly and nudges them off the grid; here those belong to a layer.
/// `None` if an exact fit takes more than a few layers.
pub fn tiles(
    layer: &LayerInstance,
    base: &TileLayer,
    (index, tileset): (usize, &Tileset),
    fit: Fit,
    budget: &mut CellBudget,
) -> Result<Option<Vec<TileLayer>>, String> {
    let grid = IVec2::splat(layer.grid_size.into());
    let mut stack = vec![base.clone()];
    // For each cell, the front-most layer that has a tile over any of it.
    let mut front = BTreeMap::<[i32; 2], usize>::new();
    let is_uneven = |it: &TileLayer| (it.opacity, it.offset) != (base.opacity, base.offset);
    for tile in layer.tiles() {
        let place = IVec2::from(tile.px);
        let (at, nudge, alpha) = match fit {
            Fit::Exact => (place.div_euclid(grid), place.rem_euclid(grid), tile.alpha()),
            Fit::Snapped => (place.saturating_add(grid / 2).div_euclid(grid), IVec2::ZERO, 1.0),
        };
        if at.as_dvec2().abs().max_element() >= Grid::REACH.into() {
            return Err(format!("a tile is past the limit of {} cells from zero", Grid::REACH));
        }
        let source = (IVec2::from(tile.src) - tileset.margin).max(IVec2::ZERO);
        let place = (source / (tileset.tile_size + tileset.spacing).max(IVec2::ONE)).as_uvec2();
        let cell =
            Cell::new(index, place.y.saturating_mul(tileset.columns).saturating_add(place.x))
                .ok_or("it has more tiles or tilesets than a tilemap can number")?
                .with_flips(tile.flips());

        let covered = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
            .map(|corner| (at + corner * nudge.signum()).to_array());
        let lowest = covered.iter().filter_map(|at| front.get(at)).max().map_or(0, |it| it + 1);
        let (opacity, offset) = (base.opacity * alpha, base.offset + nudge.as_dvec2());
        let fits = |layer: &TileLayer| (layer.opacity, layer.offset) == (opacity, offset);
        let depth = stack.iter().skip(lowest).position(fits).map_or(stack.len(), |it| it + lowest);
        if depth == MAX_SHEETS_OF_A_STACK {
            return Err(format!("its stacked tiles are past the limit of {depth} layers"));
        } else if depth == stack.len() {
            let name = format!("{} {}", base.name, depth + 1);
            stack.push(TileLayer { name, opacity, offset, ..base.clone() });
            if stack.len() > FEW_SHEETS && stack.iter().any(is_uneven) {
                return Ok(None);
            }
        }
        budget.paint(&mut stack[depth].cells, |cells| cells.set(at, cell))?;
        front.extend(covered.map(|at| (at, depth)));
    }
    Ok(Some(stack))
}

/// How far a tile of another size than the grid's is from where a tilemap would stand it.
pub fn pivot_shift(pivot: DVec2, grid_size: u16, tileset: &Tileset) -> DVec2 {
    (pivot - DVec2::Y) * (f64::from(grid_size) - tileset.tile_size.as_dvec2()) + 0.0
}
