//! From a scene back to text.
//!
//! Water, tiles, belts and bodies are written onto one page of letters in that order, each over the
//! last, in the cells that they lie nearest to.

use std::collections::BTreeMap;

use belfry_scene::{
    Document, NodeId,
    components::{Area, CharacterBody, Confiner, DrivenBy, Effector, EffectorKind},
    tiles::{Cell, CellRect, Grid, TileCollision, TileLayer, Tilemap, Tileset},
};
use glam::{DAffine2, DVec2, IVec2};

use super::letters::{Letter, MAX_CELLS};

/// Why a map can't be written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LevelTextError {
    #[error("that node shows no tilemap")]
    NoTilemap,
    #[error("the map is empty")]
    Empty,
    #[error("the level is past the limit of {MAX_CELLS} cells")]
    TooLarge,
}

/// The map that the node `map` shows, with the scene's knight, crates, water and belts, as rows of
/// letters. Each row ends with a line break.
pub fn level_text(document: &Document, map: NodeId) -> Result<String, LevelTextError> {
    Ok(rows(document, map)?.into_iter().map(|row| row + "\n").collect())
}

/// [`level_text`] with its rows joined into one line.
pub fn save_code(document: &Document, map: NodeId) -> Result<String, LevelTextError> {
    Ok(rows(document, map)?.concat())
}

fn rows(document: &Document, node: NodeId) -> Result<Vec<String>, LevelTextError> {
    let (_, map) = document.tilemap_of(node).ok_or(LevelTextError::NoTilemap)?;
    let world_from_cells =
        document.scene.world_from_node(node) * DAffine2::from_scale(map.cell_size);
    let mut page =
        Page { document, cells_from_world: world_from_cells.inverse(), letters: BTreeMap::new() };
    if map.layers.iter().map(|layer| layer.cells.tile_count()).max() > Some(MAX_CELLS) {
        return Err(LevelTextError::TooLarge);
    }
    // What is written later covers what was written before.
    page.effectors(EffectorKind::Buoyancy)?;
    page.tiles(map);
    page.effectors(EffectorKind::Surface)?;
    page.bodies();

    let confiners = document.scene.all::<Confiner>().filter_map(|(id, confiner)| {
        let (middle, half) = (document.scene.world_position(id), confiner.bounds / 2.0);
        page.cells_under([middle - half, middle + half])
    });
    let places = page.letters.keys().map(|&(y, x)| IVec2::new(x, y));
    let rect = (places.chain(confiners.flat_map(|rect| [rect.min, rect.max])))
        .map(|at| CellRect::between(at, at))
        .reduce(|all, cell| all.including(cell.min))
        .ok_or(LevelTextError::Empty)?
        .including(IVec2::ZERO);
    check_size(rect)?;
    let letter = |x, y| page.letters.get(&(y, x)).unwrap_or(&Letter::Nothing).text();
    let row = |y| (rect.min.x..=rect.max.x).map(|x| letter(x, y)).collect();
    Ok((rect.min.y..=rect.max.y).map(row).collect())
}

fn check_size(rect: CellRect) -> Result<(), LevelTextError> {
    let cells = rect.size().as_dvec2().element_product();
    if cells > MAX_CELLS as f64 { Err(LevelTextError::TooLarge) } else { Ok(()) }
}

struct Page<'a> {
    document: &'a Document,
    cells_from_world: DAffine2,
    /// By row, then column.
    letters: BTreeMap<(i32, i32), Letter<'a>>,
}

impl<'a> Page<'a> {
    fn put(&mut self, at: IVec2, letter: Letter<'a>) {
        self.letters.insert((at.y, at.x), letter);
    }

    fn is_active(&self, id: NodeId) -> bool {
        self.document.scene.holds_upward(id, |node| node.active)
    }

    /// The cells of the box round some points, to the nearest cell and at least one each way.
    fn cells_under(&self, world: impl IntoIterator<Item = DVec2>) -> Option<CellRect> {
        let points = world.into_iter().map(|point| self.cells_from_world.transform_point2(point));
        let (min, max) = points
            .map(|point| (point, point))
            .reduce(|(min, max), (point, _)| (min.min(point), max.max(point)))?;
        let (min, end) = (in_reach(min.round()), in_reach(max.round()));
        Some(CellRect { min, max: min.max(end - 1) })
    }

    fn tiles(&mut self, map: &Tilemap) {
        let tilesets = self.document.tilesets_of(map);
        let mut layers: Vec<_> = map.layers.iter().collect();
        layers.sort_by_key(|layer| layer.solid);
        for layer in layers {
            let shift = in_reach((layer.offset / map.cell_size).round());
            for (at, cell) in layer.cells.tiles() {
                if let Some(letter) = tile_letter(&tilesets, layer, cell) {
                    self.put(at + shift, letter);
                }
            }
        }
    }

    fn effectors(&mut self, kind: EffectorKind) -> Result<(), LevelTextError> {
        let scene = &self.document.scene;
        for (id, effector) in scene.all::<Effector>().filter(|(_, found)| found.kind == kind) {
            let area = scene.node(id).and_then(|node| node.get::<Area>());
            let Some(area) = area.filter(|_| self.is_active(id)) else { continue };
            let world_from_node = scene.world_from_node(id);
            let waterline = world_from_node.translation.y + effector.waterline;
            let corners = area.shape.corners(4).into_iter().map(|corner| {
                let corner = world_from_node.transform_point2(corner);
                if kind == EffectorKind::Buoyancy {
                    corner.with_y(corner.y.max(waterline))
                } else {
                    corner
                }
            });
            let Some(mut rect) = self.cells_under(corners) else { continue };
            let letter = match kind {
                EffectorKind::Buoyancy => Letter::Water,
                _ if effector.surface_speed < 0.0 => Letter::BeltLeft,
                _ => Letter::BeltRight,
            };
            if letter != Letter::Water {
                rect.max.y = rect.min.y;
            }
            check_size(rect)?;
            rect.cells().for_each(|at| self.put(at, letter));
        }
        Ok(())
    }

    fn bodies(&mut self) {
        let scene = &self.document.scene;
        let mut bodies: Vec<_> = scene.all::<CharacterBody>().collect();
        bodies.sort_by_key(|(_, body)| body.driven_by == DrivenBy::Keys);
        for (id, body) in bodies {
            let letter = match body.driven_by {
                _ if !self.is_active(id) => continue,
                DrivenBy::Keys => Letter::Knight,
                _ if body.pushable => Letter::Crate,
                _ => continue,
            };
            let feet = self.cells_from_world.transform_point2(scene.world_position(id));
            self.put(in_reach((feet - DVec2::Y / 2.0).floor()), letter);
        }
    }
}

fn in_reach(cell: DVec2) -> IVec2 {
    cell.as_ivec2().clamp(IVec2::splat(-Grid::REACH), IVec2::splat(Grid::REACH))
}

/// The letter for what the tile does or, if it does nothing, the one that it is named by.
fn tile_letter<'a>(
    tilesets: &[Option<&'a Tileset>],
    layer: &TileLayer,
    cell: Cell,
) -> Option<Letter<'a>> {
    let (tileset, number) = cell.tile()?;
    let tileset = (*tilesets.get(tileset)?)?;
    let tile = tileset.tile(number);
    let named = Letter::spelt(&tile.name).filter(|letter| matches!(letter, Letter::Other(_)));
    match tile.collision {
        _ if !layer.solid => named,
        _ if tile.ladder => Some(Letter::Ladder),
        _ if tile.hazard => Some(Letter::Spikes),
        TileCollision::Nothing => named,
        TileCollision::Full => Some(Letter::Brick),
        TileCollision::OneWay => Some(Letter::OneWay),
        TileCollision::Outline => {
            let size = tileset.size_of(number).as_dvec2();
            Some(outline_letter(&tileset.outlines_in_cell(number, cell.flips(), size), size))
        }
    }
}

/// A triangle with one corner in the cell's upper half is a slope; any other shape is a brick.
fn outline_letter(outlines: &[Vec<DVec2>], cell: DVec2) -> Letter<'static> {
    let upper: Vec<_> = outlines.iter().flatten().filter(|at| at.y < cell.y / 2.0).collect();
    match (outlines, upper.as_slice()) {
        ([corners], [peak]) if corners.len() == 3 && peak.x > cell.x / 2.0 => Letter::RisingSlope,
        ([corners], [_]) if corners.len() == 3 => Letter::FallingSlope,
        _ => Letter::Brick,
    }
}
