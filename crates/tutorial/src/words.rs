//! Values as a reader sees and types them.

use belfry_reflect::Value;
use belfry_scene::Document;

/// A field's value as the Inspector shows it. `document` names its layers and nodes.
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

pub fn number_text(number: f64) -> String {
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}
