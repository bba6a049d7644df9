//! Tiled's JSON, of any version, reshaped as its XML.

use serde_json::Value;

use super::element::Element;

pub type Object = serde_json::Map<String, Value>;

/// Fills `into`, which has its tag. The JSON parser limits how deep this recurses.
pub fn element(mut into: Element, object: &Object) -> Element {
    for (key, value) in object {
        match (key.as_str(), value) {
            ("data", _) => add_cells(&mut into, value),
            ("image", Value::String(_)) => {
                let names = [
                    ("image", "source"),
                    ("imagewidth", "width"),
                    ("imageheight", "height"),
                    ("transparentcolor", "trans"),
                ];
                let mut image = into.another("image");
                let renamed =
                    |(key, name): (&str, &str)| Some((name.into(), plain(object.get(key)?)?));
                image.attributes.extend(names.into_iter().filter_map(renamed));
                into.children.push(image);
            }
            ("properties" | "members", _) => add_properties(&mut into, value),
            ("polygon" | "polyline", Value::Array(points)) => {
                let mut shape = into.another(key);
                let point =
                    |at: &Value| [&at["x"], &at["y"]].map(|it| plain(it).unwrap_or_default());
                let points: Vec<_> = points.iter().map(|at| point(at).join(",")).collect();
                shape.attributes.push(("points".into(), points.join(" ")));
                into.children.push(shape);
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => {
                into.children.push(into.another(key));
            }
            // Before Tiled 1.2, tiles were keyed by number, with their properties in a table apart.
            ("tiles" | "tileproperties", Value::Object(tiles)) => {
                tiles.iter().for_each(|(id, about)| add_to_tile(&mut into, id, key, about));
            }
            ("wangid" | "terrain", Value::Array(numbers)) => {
                into.attributes.push((
                    key.clone(),
                    Vec::from_iter(numbers.iter().filter_map(plain)).join(","),
                ));
            }
            (_, Value::Array(items)) => add_list(&mut into, key, items),
            (_, Value::Object(inner)) => into.children.push(element(into.another(key), inner)),
            _ => into.attributes.extend(plain(value).map(|text| (key.clone(), text))),
        }
    }
    into
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn add_list(into: &mut Element, key: &str, items: &[Value]) {
    let wrapper = match key {
        "chunks" => Some("data"),
        "animation" => Some("animation"),
        "wangsets" => Some("wangsets"),
        "terrains" => Some("terraintypes"),
        _ => None,
    };
    let convert = |item: &Value| {
        let tag = match (key, item["type"].as_str()) {
            ("layers", Some("tilelayer") | None) => "layer",
            ("layers", Some(kind)) => kind,
            ("animation", _) => "frame",
            _ => key.strip_suffix('s').unwrap_or(key),
        };
        Some(element(into.another(tag), item.as_object()?))
    };
    let children: Vec<_> = items.iter().filter_map(convert).collect();
    match wrapper {
        Some(tag) => {
            let mut wrapper = into.another(tag);
            wrapper.children = children;
            into.children.push(wrapper);
        }
        None => into.children.extend(children),
    }
}

/// A layer has its cells in a child, and a chunk has them itself.
fn add_cells(into: &mut Element, cells: &Value) {
    let mut text = plain(cells).unwrap_or_default();
    for cell in cells.as_array().into_iter().flatten() {
        text += &plain(cell).unwrap_or_else(|| cell.to_string());
        text.push(',');
    }
    if into.tag == "chunk" {
        into.text = text;
    } else if !text.is_empty() {
        let mut data = into.another("data");
        data.text = text;
        into.children.push(data);
    }
}

/// They are a list of records or, in old files and in a class's value, a table of bare values.
fn add_properties(into: &mut Element, properties: &Value) {
    let mut list = into.another("properties");
    for record in properties.as_array().into_iter().flatten() {
        list.children.push(property(
            into.another("property"),
            record["name"].as_str(),
            record,
            &record["value"],
        ));
    }
    for (name, value) in properties.as_object().into_iter().flatten() {
        list.children.push(property(into.another("property"), Some(name), &Value::Null, value));
    }
    into.children.push(list);
}

/// Where `about` gives no type, the value's own counts.
fn property(mut into: Element, name: Option<&str>, about: &Value, value: &Value) -> Element {
    let kind = about["type"].as_str().unwrap_or(match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        Value::Null | Value::String(_) => "string",
    });
    let class = about["propertytype"].as_str().or(about["propertyType"].as_str());
    let text = plain(value);
    let attributes =
        [("name", name), ("type", Some(kind)), ("propertytype", class), ("value", text.as_deref())];
    into.attributes
        .extend(attributes.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into()))));
    if value.is_object() {
        add_properties(&mut into, value);
    }
    for item in value.as_array().into_iter().flatten() {
        into.children.push(property(
            into.another("item"),
            None,
            item,
            item.get("value").unwrap_or(item),
        ));
    }
    into
}

/// A tile may come out as two elements with one id, which the tileset's reader joins.
fn add_to_tile(tileset: &mut Element, id: &str, table: &str, about: &Value) {
    let mut tile = tileset.another("tile");
    tile.attributes.push(("id".into(), id.into()));
    match about {
        Value::Object(fields) if table == "tiles" => tile = element(tile, fields),
        _ => add_properties(&mut tile, about),
    }
    tileset.children.push(tile);
}
