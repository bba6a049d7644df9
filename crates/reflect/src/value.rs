//! Any field's value.

use std::borrow::Cow;

use glam::DVec2;

use crate::{AssetPath, Color, Layers, NodeId};

pub type Name = Cow<'static, str>;

/// A value as files, scripts and the Inspector pass it round. [`Field::accept`](crate::Field::accept)
/// turns a loosely written one (`3` for `3.0`, text for a colour) into the form its field holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// No node, no file, or an unticked optional group.
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Vec2(DVec2),
    Text(String),
    /// One of a field's choices.
    Word(Name),
    Color(Color),
    Layers(Layers),
    Node(NodeId),
    Asset(AssetPath),
    List(Vec<Value>),
    Group(Vec<(Name, Value)>),
    /// RON that means nothing to this version, kept to be written back.
    Raw(String),
}

impl Value {
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Word(word) => Some(word),
            Self::Asset(path) => Some(path.as_str()),
            _ => None,
        }
    }

    /// A group's field, or a list's item by its number.
    pub fn child(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Group(fields) => {
                fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
            }
            Self::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// Puts a value at a dotted path, making groups on the way. Nothing happens where the path runs
    /// through anything but groups and items that exist.
    pub fn insert(&mut self, path: &str, value: Self) {
        let (key, rest) =
            path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
        let slot = match self {
            Self::Group(fields) => {
                let index = fields.iter().position(|(name, _)| name == key).unwrap_or_else(|| {
                    fields.push((key.to_owned().into(), Self::Group(Vec::new())));
                    fields.len() - 1
                });
                fields.get_mut(index).map(|(_, value)| value)
            }
            Self::List(items) => key.parse().ok().and_then(|index: usize| items.get_mut(index)),
            _ => None,
        };
        match (slot, rest) {
            (Some(slot), Some(rest)) => slot.insert(rest, value),
            (Some(slot), None) => *slot = value,
            (None, _) => {}
        }
    }

    /// Calls `visit` on everything inside that is neither a list nor a group.
    pub fn for_each_leaf(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_leaf(visit)),
            Self::Group(fields) => {
                fields.iter_mut().for_each(|(_, value)| value.for_each_leaf(visit))
            }
            leaf => visit(leaf),
        }
    }
}
