//! Tiled's terrain sets, as terrains: one for each colour.
//!
//! Tiled colours a tile's corners and edges. A corner of the colour is, for us, a neighbour there
//! together with the two beside it; an edge is the neighbour on that side.

use std::collections::BTreeMap;

use belfry_scene::tiles::{Terrain, TerrainLayout, TerrainTile};

use super::element::Element;

/// A tile's colours, counted from 1, clockwise from its top edge.
type Colours = [u32; 8];

pub fn terrains(tileset: &Element) -> Vec<Terrain> {
    let sets = tileset.all("wangsets").flat_map(|it| it.all("wangset"));
    let mut all = Vec::new();
    for set in sets {
        let colours = set.children.iter().filter(|it| it.tag.ends_with("color"));
        let tile = |it: &Element| {
            Some((it.get("tileid")?.parse().ok()?, wang_colours(it.get("wangid")?)?))
        };
        all.extend(of_set(colours, &Vec::from_iter(set.all("wangtile").filter_map(tile))));
    }
    // Before Tiled 1.5, each tile listed the terrains of its corners.
    let tile = |it: &Element| {
        let corners = it
            .get("terrain")?
            .split(',')
            .map(|it| it.trim().parse::<u32>().map_or(0, |it| it.saturating_add(1)));
        let [top_left, top_right, bottom_left, bottom_right] =
            Vec::from_iter(corners).try_into().ok()?;
        Some((
            it.get("id")?.parse().ok()?,
            [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left],
        ))
    };
    let colours = tileset.all("terraintypes").flat_map(|it| it.all("terrain"));
    all.extend(of_set(colours, &Vec::from_iter(tileset.all("tile").filter_map(tile))));
    all
}

fn wang_colours(text: &str) -> Option<Colours> {
    if let Some(digits) = text.strip_prefix("0x") {
        let bits = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|at| bits >> (4 * at) & 15));
    }
    text.split(',').map(|it| it.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn of_set<'a>(
    colours: impl Iterator<Item = &'a Element>,
    tiles: &[(u32, Colours)],
) -> Vec<Terrain> {
    const MAX_COLOURS: usize = 255;
    let uses =
        |first: usize| tiles.iter().any(|(_, it)| it[first..].iter().step_by(2).any(|it| *it != 0));
    let (has_edges, has_corners) = (uses(0), uses(1));
    let counted = |at: &usize| if at.is_multiple_of(2) { has_edges } else { has_corners };
    let terrain = |(colour, about): (u32, &Element)| {
        let others = |colours: Colours| {
            (0..8).filter(counted).map(move |at| colours[at]).filter(move |it| *it != colour)
        };
        let own = || tiles.iter().filter(|(_, it)| it.contains(&colour));
        // A terrain borders on one thing, so it takes the colour that it meets most.
        let mut meetings = BTreeMap::<u32, usize>::new();
        own().flat_map(|(_, it)| others(*it)).for_each(|it| *meetings.entry(it).or_default() += 1);
        let border = meetings.into_iter().rev().max_by_key(|it| it.1).map(|it| it.0);
        let entry = |&(tile, colours): &(u32, Colours)| {
            let bits =
                (0..8).filter(|at| colours[*at] == colour).fold(0_u8, |bits, at| bits | 1 << at);
            let neighbours =
                if has_edges { bits } else { bits | bits.rotate_left(1) | bits.rotate_right(1) };
            others(colours)
                .all(|it| Some(it) == border)
                .then_some(TerrainTile { neighbours: neighbours.into(), tile })
        };
        Terrain {
            name: about.get("name").map_or_else(|| format!("terrain {colour}"), String::from),
            layout: if has_corners { TerrainLayout::Blob } else { TerrainLayout::Sides },
            tiles: own().filter_map(entry).collect(),
        }
    };
    (1..).zip(colours.take(MAX_COLOURS)).map(terrain).filter(|it| !it.tiles.is_empty()).collect()
}
