//! The fields of levels and entities, as properties.

use belfry_reflect::Value;
use belfry_scene::components::Property;
use glam::DVec2;
use serde_json::Value as Json;

use super::model::FieldInstance;
use crate::{
    draft::Draft,
    properties::{number, of_json},
};

/// Where a layer's cells are, for fields that point at one.
#[derive(Clone, Copy)]
pub struct Cells {
    pub offset: DVec2,
    pub size: DVec2,
}

pub fn entity_key(iid: &str) -> String {
    format!("entity {iid}")
}

pub fn properties(fields: &[FieldInstance], cells: Cells) -> Vec<Property> {
    let property = |field: &FieldInstance| {
        let kind = field.kind.trim_start_matches("Array<").trim_end_matches('>');
        Property::new(&field.identifier, value(&field.value, kind, cells))
    };
    fields.iter().map(property).collect()
}

/// A point becomes the middle of its cell.
fn value(json: &Json, kind: &str, cells: Cells) -> Value {
    let cell = json["cx"].as_f64().zip(json["cy"].as_f64()).map(DVec2::from);
    match (json, cell, json["entityIid"].as_str()) {
        (Json::Array(items), ..) => {
            Value::List(items.iter().map(|it| value(it, kind, cells)).collect())
        }
        (Json::Number(it), ..) if kind == "Float" => number(&it.to_string(), false),
        (_, Some(cell), _) => Value::Vec2(cells.offset + (cell + 0.5) * cells.size),
        (.., Some(iid)) => Value::Node(Draft::id_of(&entity_key(iid))),
        _ => of_json(json),
    }
}
