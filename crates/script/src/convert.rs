//! Between fields' values and Rhai's.

use belfry_reflect::Value;
use belfry_scene::NodeId;
use glam::DVec2;
use rhai::{Array, Dynamic, Map};

use crate::engine::ENGINE;

/// Of arrays and maps inside each other, in a field.
const MAX_DEPTH: usize = 8;

/// Choices, colours, layers and files become text, as people type them.
pub(crate) fn dynamic_of(value: Value, layer_names: &[String]) -> Dynamic {
    match value {
        Value::None => Dynamic::UNIT,
        Value::Bool(flag) => flag.into(),
        Value::Int(number) => (number as i32).into(),
        Value::Float(number) => number.into(),
        Value::Vec2(pair) => Dynamic::from(pair),
        Value::Node(id) => Dynamic::from(id),
        // A file has an empty map as `()`.
        Value::Raw(ron) if ron == "()" => Dynamic::from_map(Map::new()),
        Value::Text(text) | Value::Raw(text) => text.into(),
        Value::Word(word) => word.as_ref().into(),
        Value::Color(color) => color.to_string().into(),
        Value::Layers(layers) => layers.describe(layer_names).into(),
        Value::Asset(path) => path.as_str().into(),
        Value::List(items) => {
            Dynamic::from_array(items.into_iter().map(|it| dynamic_of(it, layer_names)).collect())
        }
        Value::Group(fields) => Dynamic::from_map(
            (fields.into_iter())
                .map(|(name, value)| (name.as_ref().into(), dynamic_of(value, layer_names)))
                .collect(),
        ),
    }
}

pub(crate) fn value_of(dynamic: &Dynamic) -> Result<Value, String> {
    value_within(dynamic, MAX_DEPTH)
}

fn value_within(dynamic: &Dynamic, depth: usize) -> Result<Value, String> {
    let plain = (dynamic.as_int().ok().map(|number| Value::Int(number.into())))
        .or_else(|| dynamic.as_float().ok().map(Value::Float))
        .or_else(|| dynamic.as_bool().ok().map(Value::Bool))
        .or_else(|| dynamic.as_unit().ok().map(|()| Value::None))
        .or_else(|| Some(Value::Text(dynamic.as_immutable_string_ref().ok()?.to_string())))
        .or_else(|| Some(Value::Vec2(*dynamic.read_lock::<DVec2>()?)))
        .or_else(|| Some(Value::Node(*dynamic.read_lock::<NodeId>()?)));
    let inner = |item| value_within(item, depth - 1);
    if let Some(value) = plain {
        Ok(value)
    } else if depth == 0 {
        Err(format!("no field holds lists inside lists more than {MAX_DEPTH} deep"))
    } else if let Some(items) = dynamic.read_lock::<Array>() {
        items.iter().map(inner).collect::<Result<_, _>>().map(Value::List)
    } else if let Some(map) = dynamic.read_lock::<Map>() {
        let fields = map
            .iter()
            .map(|(name, item)| Ok((name.to_string().into(), value_within(item, depth - 1)?)));
        fields.collect::<Result<_, _>>().map(Value::Group)
    } else {
        Err(format!("no field holds a value of type {}", type_name(dynamic)))
    }
}

/// Takes whole numbers too, which Rhai wouldn't.
pub(crate) fn number(dynamic: &Dynamic) -> Result<f64, String> {
    (dynamic.as_float().or_else(|_| dynamic.as_int().map(f64::from)))
        .map_err(|_| format!("expected a number, not a value of type {}", type_name(dynamic)))
}

pub(crate) fn seconds(dynamic: &Dynamic) -> Result<f64, String> {
    let seconds = number(dynamic)?;
    let is_sound = (0.0..=1e6).contains(&seconds);
    is_sound
        .then_some(seconds)
        .ok_or_else(|| format!("a time is from 0 to a million seconds, not {seconds}"))
}

pub(crate) fn pair(x: &Dynamic, y: &Dynamic) -> Result<DVec2, String> {
    Ok(DVec2::new(number(x)?, number(y)?))
}

fn type_name(dynamic: &Dynamic) -> &str {
    ENGINE.map_type_name(dynamic.type_name())
}
