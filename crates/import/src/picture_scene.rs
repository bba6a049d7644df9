//! A picture, copied in unchanged, with a scene that shows it and has its slices.

use belfry_reflect::Value;
use belfry_scene::{
    FileError, Node, Picture, PictureSlice, SliceKey,
    components::{Animation, DrawMode, Properties, Property, Shape, Sprite},
};
use glam::{DVec2, IVec2};

use crate::{
    batch::Batch,
    draft::{Draft, region},
    properties::group,
};

pub fn import(bytes: Vec<u8>, kind: &str, batch: &mut Batch<'_>) -> Result<(), FileError> {
    let picture = Picture::decode(&bytes).map_err(|cause| batch.error(cause))?;
    let slices = Picture::decode_slices(&bytes).map_err(|cause| batch.error(cause))?;
    let size = picture.size().as_dvec2();
    let texture = Some(batch.add_art(&batch.name.clone(), &format!(".{kind}"), bytes)?);
    let keys = || slices.iter().filter_map(|slice| slice.keys.first());
    let pivot = keys()
        .find_map(|key| Some(key.corner.as_dvec2() + key.pivot?.as_dvec2()))
        .unwrap_or_default();
    let mut sprite = Sprite { texture, size, anchor: pivot / size, ..Sprite::default() };
    if let Some(border) = keys().find_map(|key| even_border(key, picture.size().as_ivec2())) {
        (sprite.draw_mode, sprite.border) = (DrawMode::NineSlice, border.into());
    }
    let mut node = Node::new("picture").at(pivot).with(sprite);
    if picture.frames.len() > 1 {
        node.put(Animation::default());
    }
    let mut draft = Draft::new();
    let parent = draft.add_as("picture", Draft::ROOT, node);
    for (slice, key) in slices.iter().filter_map(|it| Some((it, it.keys.first()?))) {
        draft.add_as(&format!("slice {}", slice.name), parent, slice_node(slice, key, pivot));
    }
    batch.add_scene(draft)
}

/// Of a nine-slice that is the whole picture, if it is as wide on every side.
fn even_border(key: &SliceKey, picture: IVec2) -> Option<i32> {
    let [corner, size] = key.centre.filter(|_| key.size == picture)?;
    let is_even = corner.x == corner.y
        && (1..picture.min_element() / 2 + 1).contains(&corner.x)
        && size == picture - 2 * corner;
    is_even.then_some(corner.x)
}

/// It lies on the slice's pivot, or else on its top left.
fn slice_node(slice: &PictureSlice, key: &SliceKey, origin: DVec2) -> Node {
    let (size, pivot) = (key.size.as_dvec2().abs(), key.pivot.unwrap_or_default().as_dvec2());
    let shape = Shape { size, offset: size / 2.0 - pivot, ..Shape::default() };
    let mut node =
        Node::new(&slice.name).at(key.corner.as_dvec2() + pivot - origin).with(region(shape));
    let mut values = Vec::new();
    if !slice.text.is_empty() {
        values.push(Property::new("text", Value::Text(slice.text.clone())));
    }
    if slice.keys.len() > 1 || key.centre.is_some() {
        values.push(Property::new("keys", Value::List(slice.keys.iter().map(key_value).collect())));
    }
    if !values.is_empty() {
        node.put(Properties { values, ..Properties::default() });
    }
    node
}

fn key_value(key: &SliceKey) -> Value {
    let pairs = [
        ("corner", Some(key.corner)),
        ("size", Some(key.size)),
        ("pivot", key.pivot),
        ("centre_corner", key.centre.map(|it| it[0])),
        ("centre_size", key.centre.map(|it| it[1])),
    ];
    let pairs = pairs
        .into_iter()
        .filter_map(|(name, pair)| Some(Property::new(name, Value::Vec2(pair?.as_dvec2()))));
    group([Property::new("frame", Value::Int(key.frame.into()))].into_iter().chain(pairs))
}
