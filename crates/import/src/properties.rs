//! Other programs' values, as values that a property can hold.

use std::collections::BTreeSet;

use belfry_reflect::{MAX_NUMBER, Value};
use belfry_scene::{
    Node,
    components::{Properties, Property},
};

/// One that no field could hold becomes text, so that its digits are kept.
pub fn number(text: &str, is_whole: bool) -> Value {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() > MAX_NUMBER || number.is_nan() => Value::Text(text.into()),
        Ok(number) if is_whole && number.fract() == 0.0 => Value::Int(number as i64),
        Ok(number) => Value::Float(number + 0.0),
        Err(_) => Value::Text(text.into()),
    }
}

/// A map of values. Its keys must be plain words, so `max speed` becomes `max_speed`.
pub fn group(members: impl IntoIterator<Item = Property>) -> Value {
    let mut taken = BTreeSet::from([String::new()]);
    let field = |Property { name, value }| {
        let mut key = name.replace(|it: char| !it.is_alphabetic() && !it.is_ascii_digit(), "_");
        while !taken.insert(key.clone()) {
            key += &format!("_{}", taken.len());
        }
        (key.into(), value)
    };
    match Vec::from_iter(members.into_iter().map(field)) {
        fields if fields.is_empty() => Value::Raw("()".into()),
        fields => Value::Group(fields),
    }
}

pub fn of_json(json: &serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::None,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(it) => number(&it.to_string(), !it.is_f64()),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(of_json).collect()),
        Json::Object(fields) => {
            group(fields.iter().map(|(name, it)| Property::new(name, of_json(it))))
        }
    }
}

/// Adds those of `inherited` whose names `own` lacks.
pub fn inherit(own: &mut Vec<Property>, inherited: &[Property]) {
    let names = BTreeSet::from_iter(own.iter().map(|it| it.name.clone()));
    own.extend(inherited.iter().filter(|it| !names.contains(&it.name)).cloned());
}

/// A node with no class and no values gets no component.
pub fn give(node: &mut Node, class: Option<&str>, values: Vec<Property>) {
    if class.is_some() || !values.is_empty() {
        node.put(Properties { class: class.unwrap_or_default().into(), values });
    }
}
