//! Tiles, by what they do to bodies. How they look is the reader's own business.

use belfry_scene::{
    Document, NodeId,
    components::Material,
    tiles::{CellRect, TileCollision},
};
use glam::{DVec2, IVec2};

use super::{Comparison, Spot};

/// More wrong patches than this are only counted.
const MAX_PATCHES: usize = 5;

/// What a cell does to bodies.
#[derive(Clone, Default, PartialEq)]
struct Footing {
    /// What stops them, with its outlines and its Material.
    solid: Option<(TileCollision, Vec<Vec<DVec2>>, Material)>,
    ladder: bool,
    hazard: bool,
}

impl Footing {
    fn at(document: &Document, node: NodeId, world: DVec2) -> Self {
        let mut footing = Self::default();
        let Some((_, map)) = document.tilemap_of(node) else { return footing };
        let point = document.scene.world_from_node(node).inverse().transform_point2(world);
        let tilesets = document.tilesets_of(map);
        for layer in map.layers.iter().filter(|layer| layer.solid) {
            let cell = layer.cells.get(map.cell_at(layer, point));
            let Some((index, number)) = cell.tile() else { continue };
            let Some(Some(tileset)) = tilesets.get(index) else { continue };
            let tile = tileset.tile(number);
            footing.ladder |= tile.ladder;
            footing.hazard |= tile.hazard;
            let outlines = match tile.collision {
                TileCollision::Nothing => continue,
                _ if tile.is_shaped() => {
                    let mut outlines =
                        tileset.outlines_in_cell(number, cell.flips(), map.cell_size);
                    // A slope and its mirror image, flipped, list the same corners in other orders.
                    let reading =
                        |a: &DVec2, b: &DVec2| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x));
                    outlines.iter_mut().for_each(|corners| corners.sort_by(reading));
                    outlines
                }
                TileCollision::Full | TileCollision::OneWay | TileCollision::Outline => Vec::new(),
            };
            if !matches!(footing.solid, Some((TileCollision::Full, ..))) {
                footing.solid = Some((tile.collision, outlines, tile.material.unwrap_or_default()));
            }
        }
        footing
    }

    fn word(&self) -> &'static str {
        match &self.solid {
            _ if self.hazard => "a hazard",
            _ if self.ladder => "a ladder",
            None => "open",
            Some((.., material)) if *material != Material::default() => "solid, with a Material",
            Some((TileCollision::OneWay, ..)) => "One Way",
            Some((TileCollision::Outline, ..)) => "partly solid",
            Some(_) => "solid",
        }
    }
}

/// Cells that are all wrong in one way.
struct Patch {
    cells: CellRect,
    found: &'static str,
    wanted: &'static str,
}

impl Comparison<'_> {
    /// Compares those cells of a Tilemap node of the tutorial's, or with `None` all of them.
    pub(super) fn tiles(&mut self, wanted: NodeId, cells: Option<CellRect>) {
        let (ours, theirs) = (self.wanted, &self.work.document);
        let Some(id) = self.pairing.of(wanted) else { return self.missing(wanted) };
        let (Some((path, map)), Some(node)) = (ours.tilemap_of(wanted), theirs.scene.node(id))
        else {
            return;
        };
        if theirs.tilemap_of(id).is_none() {
            let text = format!("`{}` shows no map; {} gives it `{path}`", node.name, self.chapter);
            return self.report(text, Some(Spot::Node(id)));
        }
        let bounds = map.layers.iter().filter_map(|layer| layer.cells.bounds());
        let all = || bounds.reduce(|all, more| all.including(more.min).including(more.max));
        let world_from_map = ours.scene.world_from_node(wanted);
        let middle =
            |at: IVec2| world_from_map.transform_point2((at.as_dvec2() + 0.5) * map.cell_size);

        let wrong = |at: IVec2| {
            let found = Footing::at(theirs, id, middle(at));
            let in_stage = |stage: &Document| Footing::at(stage, wanted, middle(at));
            self.accepted.iter().all(|stage| in_stage(stage) != found).then(|| Patch {
                cells: CellRect::between(at, at),
                found: found.word(),
                wanted: in_stage(ours).word(),
            })
        };
        let singles = cells.or_else(all).into_iter().flat_map(CellRect::cells).filter_map(wrong);
        let patches = joined(joined(singles, IVec2::X), IVec2::Y);
        for Patch { cells, found, wanted } in patches.iter().take(MAX_PATCHES) {
            let CellRect { min, max } = *cells;
            let (columns, rows) = (span("column", min.x, max.x), span("row", min.y, max.y));
            let place =
                if min.x == max.x && min.y != max.y { [rows, columns] } else { [columns, rows] };
            let (is, it) = if min == max { ("is", "it") } else { ("are", "them") };
            let wanted = if found == wanted { "another shape" } else { wanted };
            let text = format!(
                "`{}`: {} {is} {found}; {} makes {it} {wanted}",
                node.name,
                place.join(" of "),
                self.chapter
            );
            self.report(text, Some(Spot::Tiles(id, middle(min).midpoint(middle(max)))));
        }
        if let Some(next) = patches.get(MAX_PATCHES) {
            let text = format!("`{}`: {} places in all are off", node.name, patches.len());
            self.report(text, Some(Spot::Tiles(id, middle(next.cells.min))));
        }
    }
}

/// Joins each patch to a like one that ends just before it, along `way`.
fn joined(patches: impl IntoIterator<Item = Patch>, way: IVec2) -> Vec<Patch> {
    let (mut all, across) = (Vec::<Patch>::new(), IVec2::ONE - way);
    for patch in patches {
        let CellRect { min, max } = patch.cells;
        let leads_here = |other: &&mut Patch| {
            (other.found, other.wanted) == (patch.found, patch.wanted)
                && other.cells.min * across == min * across
                && other.cells.max + way == min * way + max * across
        };
        match all.iter_mut().rev().find(leads_here) {
            Some(other) => other.cells.max = max,
            None => all.push(patch),
        }
    }
    all
}

fn span(noun: &str, first: i32, last: i32) -> String {
    if first == last { format!("{noun} {first}") } else { format!("{noun}s {first}–{last}") }
}
