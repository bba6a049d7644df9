//! The tables themselves, and paths into them.

use heck::ToTitleCase;

use crate::{AssetKind, FieldError, MAX_NUMBER, Name, Reflect, Unknown, Value};

/// The fields of one component or group, in the order in which they are shown and saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schema {
    pub help: Name,
    pub fields: Vec<Field>,
}

/// One row of a table. A range holds for every number inside the value.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Snake case: its name in paths and files.
    pub name: Name,
    pub label: Name,
    pub help: Name,
    pub kind: Kind,
    pub default: Value,
    pub min: f64,
    pub max: f64,
    /// How much a drag of one point changes it.
    pub step: f64,
    pub unit: Option<&'static str>,
    pub slider: bool,
    pub multiline: bool,
    /// The game writes it; people only watch.
    pub readonly: bool,
    /// The Inspector leaves it out.
    pub hidden: bool,
    /// The heading that the Inspector tucks it under. No part of its path.
    pub fold: Option<&'static str>,
    /// The kind of file that a [`Kind::Asset`] takes.
    pub asset: Option<AssetKind>,
    /// What a [`Kind::Text`] names.
    pub names: Option<TextUse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextUse {
    /// A word that the component listens for.
    Heard,
    /// A word that it sends.
    Emitted,
    /// One of the project's actions.
    Action,
    /// One of the project's variables.
    Variable,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    Vec2,
    Text,
    Color,
    Layers,
    Node,
    Asset,
    Choice(&'static [Choice]),
    List(Box<Kind>),
    /// A script's list of any values.
    Array,
    /// A script's values by name.
    Map,
    /// Any one value that a script can hold.
    Any,
    Group(&'static Schema),
    /// A group behind a tick box.
    Optional(&'static Schema),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub help: &'static str,
}

impl Field {
    /// A field with no help and no range, labelled after its name.
    pub fn new(name: impl Into<Name>, kind: Kind, default: Value) -> Self {
        let name = name.into();
        Self {
            label: name.to_title_case().into(),
            name,
            help: "".into(),
            kind,
            default,
            min: -MAX_NUMBER,
            max: MAX_NUMBER,
            step: 1.0,
            unit: None,
            slider: false,
            multiline: false,
            readonly: false,
            hidden: false,
            fold: None,
            asset: None,
            names: None,
        }
    }
}

impl Kind {
    /// What a new list item of this kind holds.
    pub fn blank(&self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Vec2 => Value::Vec2(Default::default()),
            Self::Text => Value::Text(String::new()),
            Self::Color => Value::Color(Default::default()),
            Self::Layers => Value::Layers(Default::default()),
            Self::Node | Self::Asset | Self::Any | Self::Optional(_) => Value::None,
            Self::Choice(choices) => {
                choices.first().map_or(Value::None, |first| Value::Word(first.name.into()))
            }
            Self::List(_) | Self::Array => Value::List(Vec::new()),
            Self::Map => Value::Group(Vec::new()),
            Self::Group(schema) => schema.defaults(),
        }
    }

    /// The value with every default left out of its groups, as files have it.
    pub fn sparse(&self, value: Value) -> Value {
        match (self, value) {
            (Self::Group(schema) | Self::Optional(schema), value) => schema.sparse(value),
            (Self::List(kind), Value::List(items)) => {
                Value::List(items.into_iter().map(|item| kind.sparse(item)).collect())
            }
            (_, value) => value,
        }
    }
}

impl Schema {
    pub fn field(&self, name: &str) -> Result<&Field, Unknown> {
        let names = || self.fields.iter().map(|field| &*field.name);
        self.fields
            .iter()
            .find(|field| field.name == name)
            .ok_or_else(|| Unknown::new("field", name, names()))
    }

    pub fn defaults(&self) -> Value {
        Value::Group(
            self.fields.iter().map(|field| (field.name.clone(), field.default.clone())).collect(),
        )
    }

    /// See [`Kind::sparse`].
    pub fn sparse(&self, value: Value) -> Value {
        let Value::Group(fields) = value else { return value };
        let keep = |(name, value): (Name, Value)| match self.field(&name) {
            Ok(field) if value == field.default => None,
            Ok(field) => Some((name, field.kind.sparse(value))),
            Err(_) => Some((name, value)),
        };
        Value::Group(fields.into_iter().filter_map(keep).collect())
    }

    /// The innermost field on a path such as `material.friction`, `outline.2` or `size.x`, and the
    /// kind of what the path ends on.
    pub fn resolve(&self, path: &str) -> Result<(&Field, &Kind), FieldError> {
        let mut keys = path.split('.');
        let mut field = self.field(keys.next().unwrap_or_default())?;
        let mut kind = &field.kind;
        for key in keys {
            kind = match kind {
                Kind::Group(schema) | Kind::Optional(schema) => {
                    field = schema.field(key)?;
                    &field.kind
                }
                Kind::List(item) if key.parse::<usize>().is_ok() => item,
                Kind::Vec2 if matches!(key, "x" | "y") => &Kind::Float,
                _ => return Err(FieldError::NoPart { path: path.into() }),
            };
        }
        Ok((field, kind))
    }

    /// Reads by path. Fields of an unticked group read as their defaults.
    pub fn get(&self, record: &dyn Reflect, path: &str) -> Result<Value, FieldError> {
        let (field, _) = self.resolve(path)?;
        let in_list = || path.split('.').any(|key| key.parse::<usize>().is_ok());
        match path.split('.').try_fold(record, |inner, key| inner.child(key)) {
            Some(found) => Ok(found.to_value()),
            None if in_list() => Err(FieldError::NoPart { path: path.into() }),
            None => Ok(field.default.clone()),
        }
    }

    /// Writes by path, after checking kind and range. Writing inside an optional group ticks it.
    pub fn set(
        &self,
        record: &mut dyn Reflect,
        path: &str,
        value: Value,
    ) -> Result<(), FieldError> {
        let value = self.accept_at(path, value)?;
        let slot = path.split('.').try_fold(record, |inner, key| inner.child_mut(key));
        slot.ok_or_else(|| FieldError::NoPart { path: path.into() })?.assign(&value);
        Ok(())
    }

    /// The texts in `record` that are put to one use, each with its field. Rows of lists count too.
    pub fn texts<'a>(&'a self, record: &dyn Reflect, wanted: TextUse) -> Vec<(&'a Field, String)> {
        let mut texts = Vec::new();
        for (field, value) in
            self.fields.iter().filter_map(|it| Some((it, record.child(&it.name)?)))
        {
            match &field.kind {
                Kind::Text if field.names == Some(wanted) => {
                    texts.extend(value.to_value().as_str().map(|text| (field, text.into())));
                }
                Kind::Group(inner) | Kind::Optional(inner) => {
                    texts.extend(inner.texts(value, wanted))
                }
                Kind::List(item) if let Kind::Group(inner) = **item => {
                    let rows = (0_usize..).map_while(|index| value.child(&index.to_string()));
                    texts.extend(rows.flat_map(|row| inner.texts(row, wanted)));
                }
                _ => {}
            }
        }
        texts
    }

    /// Every path that needs no list index, with its field; groups come before what they hold.
    pub fn paths(&self) -> Vec<(String, &Field)> {
        let mut paths = Vec::new();
        for field in &self.fields {
            paths.push((field.name.to_string(), field));
            if let Kind::Group(inner) | Kind::Optional(inner) = field.kind {
                let nested = inner.paths().into_iter();
                paths.extend(nested.map(|(path, inner)| (format!("{}.{path}", field.name), inner)));
            }
        }
        paths
    }
}
