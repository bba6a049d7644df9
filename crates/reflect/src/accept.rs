//! The one gate that every value passes on its way into a field.

use glam::DVec2;

use crate::{AssetPath, Color, Field, Kind, Layers, PathError, Schema, Unknown, Value, same_name};

/// No field holds a number further from zero than this.
pub const MAX_NUMBER: f64 = i32::MAX as f64;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("there is nothing at `{path}`")]
    NoPart { path: String },
    #[error("`{field}` takes {expected}, not {found}")]
    Mismatch { field: String, expected: String, found: String },
    #[error(transparent)]
    Path(#[from] PathError),
    #[error("{0}")]
    Invalid(String),
}

/// A value with its dotted path: an unknown field, a script's field or an override.
pub type PathValue = (String, Value);

impl Schema {
    /// What the field at `path` would hold if given `value`.
    pub fn accept_at(&self, path: &str, value: Value) -> Result<Value, FieldError> {
        let (field, kind) = self.resolve(path)?;
        let mut unknown = Vec::new();
        let value = field.accept_part(kind, value, path, &mut unknown)?;
        match unknown.into_iter().next() {
            Some((path, _)) => {
                Err(self.resolve(&path).err().unwrap_or(FieldError::NoPart { path }))
            }
            None => Ok(value),
        }
    }
}

impl Field {
    /// What this field would hold if given `value`. Fields that a group leaves out get their
    /// defaults; those that its table doesn't have go to `unknown`.
    pub fn accept(&self, value: Value, unknown: &mut Vec<PathValue>) -> Result<Value, FieldError> {
        self.accept_part(&self.kind, value, &self.name, unknown)
    }

    fn accept_part(
        &self,
        kind: &Kind,
        value: Value,
        path: &str,
        unknown: &mut Vec<PathValue>,
    ) -> Result<Value, FieldError> {
        let in_range = |number: f64| (self.min..=self.max).contains(&number);
        let accepted = match (kind, &value) {
            (Kind::Bool, Value::Bool(_))
            | (Kind::Text, Value::Text(_))
            | (Kind::Color, Value::Color(_))
            | (Kind::Layers, Value::Layers(_))
            | (Kind::Node, Value::Node(_) | Value::None)
            | (Kind::Asset, Value::Asset(_) | Value::None) => return Ok(value),
            (Kind::Int, _) => value
                .as_f64()
                .filter(|n| n.fract() == 0.0 && in_range(*n))
                .map(|n| Value::Int(n as i64)),
            // Adding zero turns -0 into 0, so that equal values are saved alike.
            (Kind::Float, _) => {
                value.as_f64().filter(|n| in_range(*n)).map(|n| Value::Float(n + 0.0))
            }
            (Kind::Vec2, _) => pair(&value)
                .filter(|v| in_range(v.x) && in_range(v.y))
                .map(|v| Value::Vec2(v + 0.0)),
            (Kind::Color, Value::Text(text)) => Color::from_hex(text).map(Value::Color),
            (Kind::Layers, _) => layers(&value).map(Value::Layers),
            (Kind::Asset, Value::Text(text)) if text.is_empty() => Some(Value::None),
            (Kind::Asset, Value::Text(text)) => Some(Value::Asset(AssetPath::new(text)?)),
            (Kind::Choice(choices), Value::Word(_) | Value::Text(_)) => {
                let word = value.as_str().unwrap_or_default();
                choices
                    .iter()
                    .find(|choice| same_name(choice.name, word))
                    .map(|choice| Value::Word(choice.name.into()))
            }
            (Kind::Array, Value::List(_)) | (Kind::Map, Value::Group(_)) | (Kind::Any, _)
                if is_plain(&value) =>
            {
                return Ok(value);
            }
            (Kind::Map, Value::Raw(ron)) if ron == "()" => Some(kind.blank()),
            (Kind::List(item), Value::List(items)) => {
                let accept = |(index, value): (usize, &Value)| {
                    self.accept_part(item, value.clone(), &format!("{path}.{index}"), unknown)
                };
                Some(Value::List(items.iter().enumerate().map(accept).collect::<Result<_, _>>()?))
            }
            (Kind::Optional(_), Value::None | Value::Bool(false)) => Some(Value::None),
            (Kind::Optional(schema), Value::Bool(true)) => Some(schema.defaults()),
            (Kind::Group(schema) | Kind::Optional(schema), Value::Group(given)) => {
                let mut group = schema.defaults();
                for (name, value) in given {
                    let path = format!("{path}.{name}");
                    match schema.field(name) {
                        Ok(field) => group.insert(
                            name,
                            field.accept_part(&field.kind, value.clone(), &path, unknown)?,
                        ),
                        Err(_) => unknown.push((path, value.clone())),
                    }
                }
                Some(group)
            }
            _ => None,
        };
        accepted.ok_or_else(|| self.mismatch(kind, path, &value.to_string()))
    }

    pub(crate) fn mismatch(&self, kind: &Kind, path: &str, found: &str) -> FieldError {
        let range = match (self.min > -MAX_NUMBER, self.max < MAX_NUMBER) {
            (true, false) => format!(" from {} up to about 2 billion", self.min),
            (false, false) => " within about 2 billion of zero".into(),
            _ => format!(" from {} to {}", self.min, self.max),
        };
        let expected = match kind {
            Kind::Bool => "true or false".into(),
            Kind::Int => format!("a whole number{range}"),
            Kind::Float => format!("a number{range}"),
            Kind::Vec2 => format!("two numbers{range}"),
            Kind::Text => "text".into(),
            Kind::Color => "a colour such as \"#ff8800\"".into(),
            Kind::Layers => "layers".into(),
            Kind::Node => "a node".into(),
            Kind::Asset => "a file's path".into(),
            Kind::Choice(choices) => {
                format!(
                    "one of {}",
                    choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", ")
                )
            }
            Kind::List(_) => "a list".into(),
            Kind::Array => format!("an array, with numbers{range}"),
            Kind::Map => format!("a map, with numbers{range}"),
            Kind::Any => format!("a value, with numbers{range}"),
            Kind::Group(_) | Kind::Optional(_) => "a group of fields".into(),
        };
        FieldError::Mismatch {
            field: path.into(),
            expected,
            found: found.chars().take(60).collect(),
        }
    }
}

/// Whether a script can hold it, and a file can too.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::Int(_) | Value::Float(_) => {
            value.as_f64().is_some_and(|it| it.abs() <= MAX_NUMBER + 1.0)
        }
        Value::Vec2(pair) => pair.is_finite(),
        Value::List(items) => items.iter().all(is_plain),
        Value::Group(fields) => fields.iter().all(|(_, value)| is_plain(value)),
        Value::Raw(ron) => ron == "()",
        _ => true,
    }
}

fn pair(value: &Value) -> Option<DVec2> {
    match value {
        Value::Vec2(pair) => Some(*pair),
        Value::List(items) => match items.as_slice() {
            [x, y] => Some(DVec2::new(x.as_f64()?, y.as_f64()?)),
            _ => None,
        },
        _ => None,
    }
}

/// Files have layers by number, so that renaming one breaks nothing.
fn layers(value: &Value) -> Option<Layers> {
    match value {
        Value::Word(word) if same_name(word, "Everything") => Some(Layers::EVERYTHING),
        Value::Word(word) if same_name(word, "Nothing") => Some(Layers::NOTHING),
        Value::List(items) => items.iter().try_fold(Layers::NOTHING, |all, item| match *item {
            Value::Int(index) => Some(Layers(all.0 | Layers::only(index.try_into().ok()?)?.0)),
            _ => None,
        }),
        _ => None,
    }
}
