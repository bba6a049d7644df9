//! Making tilesets, and changing which ones a map has.

use belfry_scene::{
    AssetPath, Picture,
    tiles::{Cell, Tile, TileFrame, Tilemap, Tileset},
};
use glam::{IVec2, UVec2};

use super::block::renumbered;
use crate::EditError;

/// The size of all of a picture, with its frames side by side.
pub fn sheet_size(picture: &Picture) -> IVec2 {
    UVec2::from(picture.image.dimensions()).as_ivec2()
}

/// Cuts a picture into tiles of `tile_size`. A picture with several frames gives a tile for each,
/// and each of its tags names and animates the tile that it starts on.
pub fn from_sheet(path: &AssetPath, picture: &Picture, tile_size: IVec2) -> Tileset {
    let is_animated = picture.frames.len() > 1;
    let tile_size =
        if is_animated { picture.size().as_ivec2() } else { tile_size.min(sheet_size(picture)) };
    let mut tileset = Tileset {
        picture: Some(path.clone()),
        tile_size: tile_size.max(IVec2::ONE),
        ..Tileset::default()
    };
    fit_columns(&mut tileset, picture);
    for tag in picture.tags.iter().filter(|_| is_animated) {
        let frame = |&tile: &u32| {
            Some(TileFrame { tile, duration: picture.frames.get(tile as usize)?.seconds })
        };
        let animation: Vec<TileFrame> = tag.frames.iter().filter_map(frame).collect();
        if let Some(first) = animation.first().map(|frame| frame.tile) {
            let animation = if animation.len() > 1 { animation } else { Vec::new() };
            tileset
                .tiles
                .insert(first, Tile { name: tag.name.clone(), animation, ..Tile::default() });
        }
    }
    tileset
}

/// Call it when the sheet is cut another way.
pub fn fit_columns(tileset: &mut Tileset, picture: &Picture) {
    tileset.columns = tileset.grid_on(sheet_size(picture)).x.max(1) as u32;
}

/// Adds a picture as a tile of its own, numbered `first_free` or later. Returns its number.
pub fn add_picture(
    tileset: &mut Tileset,
    path: &AssetPath,
    picture: &Picture,
    first_free: u32,
) -> u32 {
    let last = tileset.tiles.keys().next_back();
    let number = last.map_or(0, |last| last.saturating_add(1)).max(first_free);
    let (name, size) = (path.stem().into(), picture.size().as_ivec2());
    tileset
        .tiles
        .insert(number, Tile { name, size, picture: Some(path.clone()), ..Tile::default() });
    number
}

/// Lists a tileset in a map, unless it is there already. Returns its place.
pub fn attach(map: &mut Tilemap, path: &AssetPath) -> Result<usize, EditError> {
    if let Some(index) = map.tilesets.iter().position(|listed| listed == path) {
        return Ok(index);
    }
    if map.tilesets.len() >= Cell::MAX_TILESETS {
        return Err(format!("A map has at most {} tilesets.", Cell::MAX_TILESETS).into());
    }
    map.tilesets.push(path.clone());
    Ok(map.tilesets.len() - 1)
}

/// Takes a tileset off a map's list. It is refused while a layer has any of its tiles.
pub fn detach(map: &mut Tilemap, index: usize) -> Result<(), EditError> {
    let is_its = |(_, cell): (IVec2, Cell)| cell.tile().is_some_and(|(set, _)| set == index);
    if let Some(layer) = map.layers.iter().find(|layer| layer.cells.tiles().any(is_its)) {
        return Err(format!(
            "The layer {} has tiles of this tileset. Erase them first.",
            layer.name
        )
        .into());
    }
    let before = map.tilesets.clone();
    if index < before.len() {
        map.tilesets.remove(index);
    }
    let layers = map.layers.iter_mut().map(|layer| &mut layer.cells);
    for cells in layers.chain(map.stamps.iter_mut().map(|stamp| &mut stamp.cells)) {
        *cells = renumbered(cells, &before, &map.tilesets);
    }
    Ok(())
}
