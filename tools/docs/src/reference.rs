//! `docs/reference.md`, from the field tables and the script functions' help.

use std::sync::Arc;

use belfry_reflect::{Field, Kind, MAX_NUMBER, Record, Schema, TextUse, Value};
use belfry_scene::{
    AssetPath, Document, Node, Scene, Settings,
    components::ComponentKind,
    tiles::{Tile, TileLayer, Tilemap, Tileset},
};
use belfry_script::{FUNCTIONS, HOOKS, Help};
use belfry_tutorial::value_text;

const OPENING: &str = "# Reference

Every component, field, hook and function. `make docs` writes this page from the code.

A field's path is its name in scripts, takes and `--set`: `get(\"ColliderComponent\", \"material.friction\")`, or
`ice.collider.material.friction`. `N` in a path is the number of a list's item, from 0.
";

pub fn text() -> String {
    let link = |kind: &ComponentKind| {
        format!("[{}](#{})", kind.label(), kind.label().to_lowercase().replace(' ', "-"))
    };
    let links: Vec<_> = ComponentKind::ALL.iter().map(link).collect();
    let mut text = format!("{OPENING}\n## Components\n\n{}\n", links.join(" · "));
    text += &section("Node", "Every node has these fields.", Node::schema());
    for kind in ComponentKind::ALL {
        text += &section(kind.label(), &lead(*kind), kind.schema());
    }
    text += "\n## Tiles and settings\n";
    for (title, place, schema) in [
        ("Map", "In a `.tilemap.ron`.", Tilemap::schema()),
        ("Layer", "In a `.tilemap.ron`.", TileLayer::schema()),
        ("Tileset", "In a `.tileset.ron`.", Tileset::schema()),
        ("Tile", "In a `.tileset.ron`.", Tile::schema()),
        ("Project settings", "In `project.ron`.", Settings::schema()),
    ] {
        text += &section(title, place, schema);
    }
    text += "\n## Scripts\n\n[Scripts](scripts.md) explains the language. What is in square brackets may be left out, and a node\nthat is left out is the script's own.\n";
    [text, calls("Hook", HOOKS), calls("Function", FUNCTIONS)].concat()
}

/// Its name, and what it needs.
fn lead(kind: ComponentKind) -> String {
    let needs = kind.about().needs.map(|needed| format!(" The node needs {} too.", needed.label()));
    format!("`{}`.{}", kind.name(), needs.unwrap_or_default())
}

fn section(title: &str, lead: &str, schema: &Schema) -> String {
    let head = "| Field | Path | Default | Meaning |\n|---|---|---|---|";
    format!("\n### {title}\n\n{lead} {}\n\n{head}\n{}", schema.help, rows(schema, ""))
}

fn rows(schema: &Schema, above: &str) -> String {
    let row = |field: &Field| {
        let path = format!("{above}{}", field.name);
        let inner = match &field.kind {
            Kind::Group(inner) | Kind::Optional(inner) => rows(inner, &format!("{path}.")),
            Kind::List(item) if let Kind::Group(inner) = **item => {
                rows(inner, &format!("{path}.N."))
            }
            _ => String::new(),
        };
        format!("| {} | `{path}` | {} | {} |\n{inner}", field.label, default(field), meaning(field))
    };
    schema.fields.iter().map(row).collect()
}

fn default(field: &Field) -> String {
    let blank = |path| Document::new(path, Scene::new(Node::default()), Arc::default());
    match (&field.kind, &field.default, AssetPath::new("scenes/new.ron")) {
        _ if field.readonly => "read-only".into(),
        (Kind::Optional(_), Value::None, _) => "unticked".into(),
        (Kind::Group(_), ..) | (.., Err(_)) => String::new(),
        // A list of named rows, such as the actions, is known by their names.
        (_, Value::List(rows), Ok(path)) if rows.iter().any(|row| row.child("name").is_some()) => {
            let (names, document) = (rows.iter().filter_map(|row| row.child("name")), blank(path));
            names.map(|name| value_text(name, &document)).collect::<Vec<_>>().join(", ")
        }
        (_, value, Ok(path)) => value_text(value, &blank(path)),
    }
}

fn meaning(field: &Field) -> String {
    let mut sentences = vec![field.help.to_string()];
    sentences.extend(field.names.map(|named| {
        match named {
            TextUse::Heard => "A word that it hears.",
            TextUse::Emitted => "A word that it emits.",
            TextUse::Action => "One of the project's actions.",
            TextUse::Variable => "One of the project's variables.",
        }
        .into()
    }));
    let unit = field.unit.filter(|unit| !field.label.eq_ignore_ascii_case(unit));
    sentences.extend(unit.map(|unit| format!("In {unit}.")));
    sentences.extend(match (field.min > -MAX_NUMBER, field.max < MAX_NUMBER) {
        (true, true) => Some(format!("From {} to {}.", field.min, field.max)),
        (true, false) => Some(format!("At least {}.", field.min)),
        (false, true) => Some(format!("At most {}.", field.max)),
        (false, false) => None,
    });
    if let Kind::Choice(choices) = field.kind {
        sentences.extend(choices.iter().map(|it| format!("**{}**: {}", it.name, it.help)));
    }
    sentences.join(" ").replace('|', "\\|")
}

fn calls(noun: &str, table: &[Help]) -> String {
    let rows: String =
        table.iter().map(|it| format!("| `{}` | {} |\n", it.signature, it.help)).collect();
    format!("\n### {noun}s\n\n| {noun} | Does |\n|---|---|\n{rows}")
}
