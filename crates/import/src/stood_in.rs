//! Tiles as nodes: a tile object's looks, and cells for which a prefab stands.

use std::collections::{BTreeMap, btree_map::Entry};

use belfry_scene::{
    FileError, Node,
    components::{Animation, Clip, Flip, Sprite},
    tiles::Cell,
};
use glam::{DVec2, UVec2};
use image::{RgbaImage, imageops};

use crate::{
    Role, StandIn,
    batch::Batch,
    collision::{Guess, LayerKind, MapLayer, MapTileset, Reason, Subject},
    draft::{Draft, Thing},
    pictures::{Copied, Pictures},
    properties,
};

/// The most frames in a strip. With more, the frames all last equally long.
const MAX_FRAMES: u32 = 64;
const MAX_STRIP_PIXELS: u64 = 1 << 24;

/// A tile's picture as a file of its own, since a Sprite shows a whole one.
fn picture_of(
    set: &MapTileset,
    number: u32,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<Option<Copied>, FileError> {
    match (set.tileset.source_of(number), &set.sheet) {
        (Some((_, Some(corner))), Some(sheet)) => pictures
            .part(sheet, corner.as_uvec2(), set.tileset.size_of(number).as_uvec2(), batch)
            .map(Some),
        _ => Ok(set.pictures.get(&number).cloned()),
    }
}

/// A Sprite of the tile at its own size, and the Animation that it needs.
pub fn looks(
    set: &MapTileset,
    cell: Cell,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<(Sprite, Option<Animation>), FileError> {
    let number = cell.tile().map_or(0, |(_, number)| number);
    let shown = set.tileset.shown(number, 0.0);
    let flip = Flip { x: cell.flips().x, y: cell.flips().y };
    let sprite = Sprite { size: set.size_of(shown), flip, ..Sprite::default() };
    Ok(match strip(set, number, pictures, batch)? {
        Some((strip, animation)) => {
            (Sprite { texture: Some(strip.path), ..sprite }, Some(animation))
        }
        None => (
            Sprite {
                texture: picture_of(set, shown, pictures, batch)?.map(|it| it.path),
                ..sprite
            },
            None,
        ),
    })
}

/// An animated tile's frames in a row. A clip has one speed, so a frame that lasts longer is repeated.
fn strip(
    set: &MapTileset,
    number: u32,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<Option<(Copied, Animation)>, FileError> {
    let frames = &set.tileset.tile(number).animation;
    let lengths = Vec::from_iter(
        frames.iter().map(|it| (it.duration * 1000.0).round().clamp(1.0, 1e6) as u64),
    );
    let (total, Some(mut beat)) =
        (lengths.iter().sum::<u64>(), lengths.iter().copied().reduce(common_divisor))
    else {
        return Ok(None);
    };
    if total / beat > MAX_FRAMES.into() {
        beat = total / u64::from(MAX_FRAMES).max(frames.len() as u64);
    }
    let (count, size) = (
        (total / beat.max(1)) as u32,
        set.tileset.size_of(set.tileset.shown(number, 0.0)).as_uvec2(),
    );
    if frames.len() < 2
        || u64::from(count) * size.as_u64vec2().element_product() > MAX_STRIP_PIXELS
        || size.max_element() > 8192
    {
        return Ok(None);
    }
    let columns = count.min(8192 / size.x.max(1));
    let draw = || {
        let mut strip = RgbaImage::new(columns * size.x, count.div_ceil(columns) * size.y);
        for index in 0..count {
            let shown = set.tileset.shown(number, (f64::from(index) + 0.5) * beat as f64 / 1000.0);
            let (_, corner) = set.tileset.source_of(shown)?;
            let picture =
                if corner.is_some() { set.sheet.as_ref() } else { set.pictures.get(&shown) };
            let (from, to) = (
                corner.unwrap_or_default().as_uvec2(),
                UVec2::new(index % columns, index / columns) * size,
            );
            let frame =
                imageops::crop_imm(picture?.image()?, from.x, from.y, size.x, size.y).to_image();
            imageops::replace(&mut strip, &frame, to.x.into(), to.y.into());
        }
        Some(strip)
    };
    let first =
        set.tileset.source_of(frames[0].tile).map(|it| it.0.to_string()).unwrap_or_default();
    let strip = pictures.drawn(
        &format!("{first} {} {number}", set.name),
        &format!("{}-{number}", set.name),
        draw,
        batch,
    )?;
    let clip = Clip {
        name: "loop".into(),
        frames: count,
        speed: 1000.0 / beat.max(1) as f64,
        ..Clip::default()
    };
    Ok(strip.map(|it| {
        (
            it,
            Animation {
                clip: clip.name.clone(),
                frame_size: size.as_ivec2(),
                clips: vec![clip],
                ..Animation::default()
            },
        )
    }))
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Makes a node of each cell whose value, class or layer has a stand-in. `key` is the level's.
pub fn lift_cells(
    key: &str,
    layer: &mut MapLayer,
    sets: &[MapTileset],
    draft: &mut Draft,
    pictures: &mut Pictures,
    batch: &mut Batch<'_>,
) -> Result<(), FileError> {
    if !batch.choices.has_stand_ins() || layer.is_art_of_values() {
        return Ok(());
    }
    let (mut models, mut parent, is_values) =
        (BTreeMap::new(), None, layer.kind == LayerKind::Values);
    for sheet in &mut layer.stack {
        for (at, cell) in sheet.cells.clone().tiles() {
            let Some((set, number)) = cell.tile().map(|(index, number)| (&sets[index], number))
            else {
                continue;
            };
            let (tile, size) = (set.tileset.tile(number), layer.cell_size);
            if let Entry::Vacant(slot) = models.entry(cell) {
                let own = if is_values {
                    vec![format!("{}.{}", layer.name, tile.name), tile.name.clone()]
                } else {
                    Vec::from_iter(Some(tile.name.clone()).filter(|it| !it.is_empty()))
                };
                let stand_in = batch.stand_in(own.iter().chain([&layer.name]).map(String::as_str));
                let mut model = stand_in
                    .filter(|it| *it != StandIn::Nothing)
                    .map(|_| Node::new(own.last().unwrap_or(&layer.name)));
                if let Some(node) = &mut model {
                    let guess = Guess::sure(Role::Scenery, Reason::StoodIn);
                    own.first().into_iter().for_each(|it| {
                        batch.note_role(
                            if is_values { Subject::Value } else { Subject::Class },
                            it,
                            guess.clone(),
                        )
                    });
                    batch.note_role(Subject::Layer, &layer.name, guess);
                    properties::give(node, own.last().map(String::as_str), tile.properties.clone());
                    if !is_values {
                        let (sprite, animation) = looks(set, cell, pictures, batch)?;
                        node.put(Sprite {
                            anchor: DVec2::Y,
                            sort_layer: sheet.sort_layer,
                            ..sprite
                        });
                        node.components.extend(animation.map(Into::into));
                    }
                }
                slot.insert(model.map(|node| (node, own)));
            }
            let Some(Some((model, names))) = models.get(&cell) else { continue };
            let key = format!("{key}/cells of {}", layer.name);
            let parent = *parent
                .get_or_insert_with(|| draft.add_as(&key, Draft::ROOT, Node::new(&layer.name)));
            let position = sheet.offset + (at.as_dvec2() + DVec2::Y) * size;
            let id = draft.add_as(&format!("{key} {at}"), parent, model.clone().at(position));
            let extent = [DVec2::new(0.0, -size.y), DVec2::new(size.x, 0.0)];
            draft.things.push(Thing {
                id,
                names: names.clone(),
                layer: layer.name.clone(),
                extent,
            });
            // Rules go on seeing a hidden value.
            if sheet.visible || !is_values {
                sheet.cells.set(at, Cell::EMPTY);
            }
        }
    }
    Ok(())
}
