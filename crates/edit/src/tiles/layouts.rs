//! The usual ways in which artists arrange a terrain's tiles on a sheet.

use belfry_scene::tiles::{Terrain, TerrainLayout, TerrainTile};
use glam::IVec2;

use super::terrain::counted;

/// A place on the sheet that the layout doesn't use.
const GAP: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct SheetLayout {
    pub name: &'static str,
    pub help: &'static str,
    layout: TerrainLayout,
    order: Order,
}

#[derive(Clone, Copy, Debug)]
enum Order {
    /// Each tile's neighbours, row by row.
    Rows(&'static [&'static [u32]]),
    /// In reading order, by rising sum of neighbours, in rows of any length.
    Rising,
}

impl SheetLayout {
    pub const ALL: [Self; 8] = [
        Self {
            name: "47 in order",
            help: "In reading order, from the lone tile to the enclosed one, as the tower's stone.",
            layout: TerrainLayout::Blob,
            order: Order::Rising,
        },
        Self {
            name: "47 in 12x4",
            help: "Godot's template: thin pieces at the left, thick ones at the right.",
            layout: TerrainLayout::Blob,
            order: Order::Rows(&[
                &[16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
                &[17, 21, 85, 81, 29, 127, 253, 113, 31, 119, GAP, 245],
                &[1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
                &[0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
            ]),
        },
        Self {
            name: "47 in 7x7",
            help: "The packed Wang blob, with the lone tile at the top left.",
            layout: TerrainLayout::Blob,
            order: Order::Rows(&[
                &[0, 4, 92, 124, 116, 80, GAP],
                &[16, 20, 87, 223, 241, 21, 64],
                &[29, 117, 85, 71, 221, 125, 112],
                &[31, 253, 113, 28, 127, 247, 209],
                &[23, 199, 213, 95, 255, 245, 81],
                &[5, 84, 93, 119, 215, 193, 17],
                &[GAP, 1, 7, 197, 69, 68, 65],
            ]),
        },
        Self {
            name: "16, box at the left",
            help: "4x4: a 3x3 box, a pillar to its right, a beam and the lone tile below.",
            layout: TerrainLayout::Sides,
            order: Order::Rows(&[
                &[20, 84, 80, 16],
                &[21, 85, 81, 17],
                &[5, 69, 65, 1],
                &[4, 68, 64, 0],
            ]),
        },
        Self {
            name: "16, box at the right",
            help: "4x4: a pillar, a 3x3 box to its right, the lone tile and a beam below.",
            layout: TerrainLayout::Sides,
            order: Order::Rows(&[
                &[16, 20, 84, 80],
                &[17, 21, 85, 81],
                &[1, 5, 69, 65],
                &[0, 4, 68, 64],
            ]),
        },
        Self {
            name: "16 in order",
            help: "In reading order, counting north 1, east 2, south 4 and west 8.",
            layout: TerrainLayout::Sides,
            order: Order::Rising,
        },
        Self {
            name: "16, west before east",
            help: "4x4 in reading order, counting north 1, west 2, east 4 and south 8.",
            layout: TerrainLayout::Sides,
            order: Order::Rows(&[
                &[0, 1, 64, 65],
                &[4, 5, 68, 69],
                &[16, 17, 80, 81],
                &[20, 21, 84, 85],
            ]),
        },
        Self {
            name: "9 in a box",
            help: "3x3: corners, edges and a middle. The nearest tile stands in for thin pieces.",
            layout: TerrainLayout::Sides,
            order: Order::Rows(&[&[20, 84, 80], &[21, 85, 81], &[5, 69, 65]]),
        },
    ];

    /// Each tile's place from the first, and its neighbours. Tiles in order wrap after `columns`.
    pub fn places(self, columns: i32) -> Vec<(IVec2, u32)> {
        match self.order {
            Order::Rows(rows) => (0..)
                .zip(rows)
                .flat_map(|(y, row)| (0..).zip(*row).map(move |(x, it)| (IVec2::new(x, y), *it)))
                .filter(|(_, neighbours)| *neighbours != GAP)
                .collect(),
            Order::Rising => (0..)
                .map(|index| IVec2::new(index % columns.max(1), index / columns.max(1)))
                .zip((0..256).filter(|it| u32::from(counted(self.layout, *it)) == *it))
                .collect(),
        }
    }

    pub fn counts_corners(self) -> bool {
        self.layout == TerrainLayout::Blob
    }

    /// Whether it takes up just a block of that size.
    pub fn fills(self, size: IVec2) -> bool {
        self.places(size.x).into_iter().map(|(at, _)| at).reduce(IVec2::max) == Some(size - 1)
    }

    /// `tile_at` gives the tile at a place from the layout's top left. `None` if any is missing.
    pub fn terrain(
        self,
        name: String,
        columns: i32,
        tile_at: impl Fn(IVec2) -> Option<u32>,
    ) -> Option<Terrain> {
        let entry = |(at, neighbours)| Some(TerrainTile { neighbours, tile: tile_at(at)? });
        let tiles = self.places(columns).into_iter().map(entry).collect::<Option<_>>()?;
        Some(Terrain { name, layout: self.layout, tiles })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::tiles::NEIGHBOURS;

    #[test]
    fn each_layout_has_the_tiles_that_its_name_counts_once_each() {
        for sheet in SheetLayout::ALL {
            let all: Vec<u32> = sheet.places(8).into_iter().map(|(_, it)| it).collect();
            let distinct: BTreeSet<u8> = all.iter().map(|it| counted(sheet.layout, *it)).collect();
            assert_eq!(distinct.len(), all.len(), "{}", sheet.name);
            assert!(sheet.name.starts_with(&all.len().to_string()), "{}", sheet.name);
        }
    }

    #[test]
    fn tiles_of_the_drawn_layouts_join_those_beside_them() {
        // The 12x4 template is four separate groups, and those in order are no picture at all.
        for sheet in &SheetLayout::ALL[2..5] {
            let places = sheet.places(0);
            for (at, neighbours) in &places {
                for (way, bit) in NEIGHBOURS.into_iter().step_by(2) {
                    let beside = places.iter().find(|(other, _)| *other == at + way);
                    let back = u32::from((bit as u8).rotate_left(4));
                    let joins_back = beside.is_some_and(|(_, theirs)| theirs & back != 0);
                    assert_eq!(neighbours & bit != 0, joins_back, "{} at {at}", sheet.name);
                }
            }
        }
    }
}
