//! A level's entities and its background picture, as nodes.

use belfry_scene::{
    Color, FileError, Node,
    components::{DrawMode, Property, Shape, Sprite},
};
use glam::{DVec2, UVec2};
use serde_json::Value;

use super::{
    art::Art,
    fields::{self, Cells},
    model::{EntityDefinition, EntityInstance, Level},
};
use crate::{
    batch::Batch,
    collision::{Figure, Floors, MapObject, Marks, ObjectLayer, Piece},
    draft::{Thing, region},
    pictures::faded,
    properties::{self, inherit},
};

/// The entity's node, and what stand-ins go by. `look` has the Sort Layer and the Tint that its layer calls for.
pub fn entity(
    entity: &EntityInstance,
    (layer, look): (&ObjectLayer<'_>, &Sprite),
    floors: &mut Floors,
    art: &mut Art<'_>,
    batch: &mut Batch<'_>,
) -> Result<(Node, Thing), FileError> {
    let unknown = EntityDefinition::default();
    let definition = art.definitions.entities.iter().find(|it| it.uid == entity.def_uid);
    let definition = definition.unwrap_or(&unknown);
    let pivot = DVec2::from(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
    let size = DVec2::new(
        entity.width.unwrap_or(definition.width),
        entity.height.unwrap_or(definition.height),
    );
    let shape = Shape { size, offset: (0.5 - pivot) * size, ..Shape::default() };
    let mut node = Node::new(&entity.identifier).at(entity.px.into()).with(region(shape.clone()));
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let values: Vec<_> = entity.field_instances.iter().map(|field| text(&field.value)).collect();
    let fields = entity.field_instances.iter().zip(&values);
    let fields = fields.map(|(field, value)| (field.identifier.as_str(), value.as_str()));
    let classes = [&entity.identifier].into_iter().chain(&definition.tags).map(String::as_str);
    let object = MapObject {
        class: Some(&entity.identifier),
        marks: Marks::new(classes, fields),
        tile: entity.tile.as_ref().map(|_| Marks::default()),
        pieces: vec![Piece { figure: Figure::Closed(shape), marks: Marks::default() }],
        ..MapObject::default()
    };
    // One box needs no children.
    object.equip(&mut node, layer, floors, batch);
    let thing = object.thing(&node, layer);
    let mut values = fields::properties(
        &entity.field_instances,
        Cells { offset: layer.offset, size: layer.cell_size },
    );
    if !definition.tags.is_empty() {
        let tags = definition.tags.iter().cloned().map(belfry_reflect::Value::Text).collect();
        inherit(&mut values, &[Property::new("tags", belfry_reflect::Value::List(tags))]);
    }
    if let Some(tile) = &entity.tile
        && let Some(uid) = tile.tileset_uid
        && let Some(sheet) = art.picture(uid, batch)?
    {
        let [x, y, width, height] = tile.rect();
        let (whole, mode) = (
            UVec2::new(width, height).max(UVec2::ONE).as_dvec2(),
            definition.tile_render_mode.as_deref(),
        );
        // Two of the modes show only the part of the tile that fits the box.
        let pixels = match mode {
            Some("Cover") => {
                (size / (size / whole).max_element()).round().max(DVec2::ONE).min(whole)
            }
            Some("FullSizeCropped") => size.round().max(DVec2::ONE).min(whole),
            _ => whole,
        };
        let corner = UVec2::new(x, y).saturating_add(((whole - pixels) * pivot).round().as_uvec2());
        let texture = Some(art.pictures.part(&sheet, corner, pixels.as_uvec2(), batch)?.path);
        let tint = faded(look.tint, definition.tile_opacity.unwrap_or(1.0));
        let sprite = Sprite { texture, size, anchor: pivot, tint, ..look.clone() };
        node.put(match mode {
            Some("FitInside") => Sprite { size: pixels * (size / pixels).min_element(), ..sprite },
            Some("Repeat") => Sprite { draw_mode: DrawMode::Tiled, tile_size: pixels, ..sprite },
            Some("FullSizeUncropped" | "FullSizeCropped") => Sprite { size: pixels, ..sprite },
            Some("NineSlice") => {
                let borders = &definition.nine_slice_borders;
                let border = borders.iter().copied().fold(0.0, f64::max).min(4096.0);
                if borders.iter().any(|it| *it != border) {
                    batch.leave_out(
                        "the unequal borders of nine-sliced entities",
                        &entity.identifier,
                    );
                }
                Sprite { draw_mode: DrawMode::NineSlice, border, ..sprite }
            }
            _ => sprite,
        });
    }
    properties::give(&mut node, Some(&entity.identifier), values);
    Ok((node, thing))
}

/// The level's colour and then its picture, both on `sort_layer`.
pub fn backgrounds(
    level: &Level,
    sort_layer: i32,
    art: &mut Art<'_>,
    batch: &mut Batch<'_>,
) -> Result<Vec<Node>, FileError> {
    let level_size = DVec2::new(level.px_wid.into(), level.px_hei.into());
    let mut nodes = Vec::new();
    if let Some(colour) = level.colour.as_deref().and_then(Color::from_hex) {
        nodes.push(art.pictures.background(colour, level_size, sort_layer, batch)?);
    }
    let Some(written) = &level.bg_rel_path else { return Ok(nodes) };
    let whole = art.pictures.copy(art.file, written, None, batch)?;
    let mut node = Node { locked: true, ..Node::new("background") };
    let mut sprite = Sprite {
        texture: Some(whole.path.clone()),
        size: level_size,
        anchor: DVec2::ZERO,
        sort_layer,
        ..Sprite::default()
    };
    if level.background_mode.as_deref() == Some("Repeat") {
        sprite.draw_mode = DrawMode::Tiled;
        sprite.tile_size = whole.size().map_or(sprite.tile_size, |size| size.as_dvec2());
    } else if let Some(place) = &level.background_place {
        let [x, y, width, height] = place.crop_rect;
        let (corner, size) = (DVec2::new(x, y), DVec2::new(width, height));
        let [whole_corner, whole_size] = [corner, size].map(|it| it.round().as_uvec2());
        sprite.texture = Some(art.pictures.part(&whole, whole_corner, whole_size, batch)?.path);
        sprite.size = (size * DVec2::from(place.scale) * 1e4).round() / 1e4;
        node.position = place.top_left_px.into();
    }
    nodes.push(node.with(sprite));
    Ok(nodes)
}
