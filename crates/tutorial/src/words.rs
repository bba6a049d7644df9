//! Values as a reader sees and types them.

use belfry_reflect::{Field, Kind, Schema, Value};
use belfry_scene::Document;

/// As [`value_text`], but each row of a list has its fields' labels, less those that are at their defaults.
pub fn field_text(kind: &Kind, value: &Value, document: &Document) -> String {
    let row_text = |schema: &Schema, row: &Value| {
        let is_set = |field: &Field| row.child(&field.name).filter(|it| **it != field.default);
        let fields = schema.fields.iter().filter_map(|field| {
            Some(format!("{} {}", field.label, field_text(&field.kind, is_set(field)?, document)))
        });
        format!("({})", fields.collect::<Vec<_>>().join(", "))
    };
    match (kind, value) {
        (Kind::List(item), Value::List(rows))
            if let (Kind::Group(schema), false) = (&**item, rows.is_empty()) =>
        {
            rows.iter().map(|row| row_text(schema, row)).collect::<Vec<_>>().join(" ")
        }
        _ => value_text(value, document),
    }
}

/// A value as the Inspector shows it. `document` names its layers and nodes.
pub fn value_text(value: &Value, document: &Document) -> String {
    let text = |value| value_text(value, document);
    match value {
        Value::None => "empty".into(),
        Value::Bool(ticked) => if *ticked { "ticked" } else { "unticked" }.into(),
        Value::Float(number) => number_text(*number),
        Value::Vec2(pair) => format!("{}, {}", number_text(pair.x), number_text(pair.y)),
        Value::Text(text) if text.is_empty() => "empty".into(),
        Value::Text(text) => format!("`{text}`"),
        Value::Asset(path) => format!("`{path}`"),
        Value::Color(color) => format!("`{color}`"),
        Value::Layers(layers) => layers.describe(&document.settings.layers),
        Value::Node(id) => (document.scene.node(*id))
            .map_or("a missing node".into(), |node| format!("`{}`", node.name)),
        Value::List(items) if items.is_empty() => "empty".into(),
        Value::List(items) => {
            items.iter().map(|item| format!("({})", text(item))).collect::<Vec<_>>().join(" ")
        }
        Value::Group(fields) => {
            fields.iter().map(|(_, value)| text(value)).collect::<Vec<_>>().join(", ")
        }
        Value::Int(_) | Value::Word(_) | Value::Raw(_) => value.to_string(),
    }
}

fn number_text(number: f64) -> String {
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}
