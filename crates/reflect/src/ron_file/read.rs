use std::{collections::HashSet, fmt};

use glam::DVec2;
use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::{FileError, Position, check_limits};
use crate::{PathValue, Reflect, Schema, Value};

const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// A file's text, and its name for messages.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

/// One value in a file, not yet taken apart. It is a slice of the source, which gives its line.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    source: Source<'a>,
    ron: &'a str,
}

impl<'a> Source<'a> {
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text }
    }

    /// Checks the syntax of the whole file.
    pub fn root(self) -> Result<Part<'a>, FileError> {
        let whole = self.within_limits()?;
        whole.parse().map(|raw| whole.inner(raw)).map_err(|error| self.explain(error))
    }

    fn whole(self) -> Part<'a> {
        Part { source: self, ron: self.text }
    }

    fn within_limits(self) -> Result<Part<'a>, FileError> {
        check_limits(self.name, self.text)
            .map(|()| self.whole())
            .map_err(|error| self.explain(error))
    }

    /// Names the cause of a syntax error, where the text shows it.
    fn explain(self, error: FileError) -> FileError {
        let is_mark = |line: &&str| CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark));
        match self.text.lines().find(is_mark) {
            Some(ron) => Part { source: self, ron }.error(
                "this is a conflict mark left by a git merge: choose one side, and remove the marks",
            ),
            None if self.text.trim().is_empty() => self.whole().error("the file is empty"),
            // A comment would run on to the end of such a file.
            None if self.text.contains('\r') && !self.text.contains('\n') && self.text.contains("//") => {
                self.whole().error("its lines end in CR alone; save it with LF or CRLF")
            }
            None => error,
        }
    }

    /// The fields of a file that has a `version`, which is left out. A newer file is refused.
    pub fn versioned(self, newest: u32) -> Result<Vec<(String, Part<'a>)>, FileError> {
        let root = self.within_limits()?;
        let mut fields = root.fields().map_err(|error| self.explain(error))?;
        let index = fields.iter().position(|(name, _)| name == "version");
        let (_, part) =
            fields.remove(index.ok_or_else(|| root.error("the file has no `version`"))?);
        match part.parse::<u32>()? {
            version if version > newest => Err(part.error(format!(
                "a newer Belfry saved this file (format {version}; this one reads up to {newest}): update Belfry to open it"
            ))),
            _ => Ok(fields),
        }
    }
}

impl<'a> Part<'a> {
    fn inner(self, raw: &'a RawValue) -> Self {
        // `RawValue::trim` parses the value again, which only a comment at either end is worth.
        let ron = raw.get_ron().trim();
        let may_have_comment = ron.starts_with('/')
            || ron.ends_with('/')
            || ron.lines().next_back().is_some_and(|last| last.contains("//"));
        Self { source: self.source, ron: if may_have_comment { raw.trim().get_ron() } else { ron } }
    }

    pub fn position(self) -> Position {
        let offset = self.ron.as_ptr().addr().saturating_sub(self.source.text.as_ptr().addr());
        Position::of(self.source.text, offset)
    }

    pub fn error(self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.source.name, cause).at(self.position())
    }

    fn located(self, error: ron::error::SpannedError) -> FileError {
        let (start, inside) = (self.position(), error.span.end);
        let column = if inside.line == 1 { start.column + inside.col - 1 } else { inside.col };
        FileError::new(self.source.name, error.code)
            .at(Position { line: start.line + inside.line - 1, column })
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, FileError> {
        ron::from_str(self.ron).map_err(|error| self.located(error))
    }

    /// The items of `[a, b]`.
    pub fn items(self) -> Result<Vec<Self>, FileError> {
        Ok(self.parse::<Vec<&RawValue>>()?.into_iter().map(|raw| self.inner(raw)).collect())
    }

    /// The fields of `(a: 1, b: 2)`, in order.
    pub fn fields(self) -> Result<Vec<(String, Self)>, FileError> {
        self.pairs(self.parse::<Pairs<'a, true>>()?.0)
    }

    /// The entries of `{"a": 1, "b": 2}`, in order.
    pub fn entries(self) -> Result<Vec<(String, Self)>, FileError> {
        self.pairs(self.parse::<Pairs<'a, false>>()?.0)
    }

    fn pairs(self, pairs: Vec<(String, &'a RawValue)>) -> Result<Vec<(String, Self)>, FileError> {
        let mut seen = HashSet::new();
        if let Some((key, raw)) = pairs.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(self.inner(raw).error(format!("`{key}` is given twice")));
        }
        Ok(pairs.into_iter().map(|(key, raw)| (key, self.inner(raw))).collect())
    }

    /// Reads it with no table to go by, as for a script that may be missing.
    pub fn value(self) -> Result<Value, FileError> {
        #[derive(serde::Deserialize)]
        struct Node(String);

        let ron = self.ron;
        let unread = || Value::Raw(ron.replace("\r\n", "\n"));
        Ok(match ron {
            "None" => Value::None,
            "true" | "false" => Value::Bool(ron == "true"),
            _ if ron.starts_with('"') || ron.starts_with("r\"") || ron.starts_with("r#\"") => {
                Value::Text(self.parse()?)
            }
            _ if ron.starts_with('[') => {
                Value::List(self.items()?.into_iter().map(Self::value).collect::<Result<_, _>>()?)
            }
            _ if ron.starts_with("Node(") => {
                Value::Node(self.parse::<Node>()?.0.parse().map_err(|cause| self.error(cause))?)
            }
            _ if ron.starts_with("Some(") => self
                .inner(
                    self.parse::<Option<&RawValue>>()?
                        .ok_or_else(|| self.error("expected a value"))?,
                )
                .value()?,
            _ if ron.starts_with('(') => {
                match (ron::from_str(ron), ron::from_str::<Pairs<'a, true>>(ron)) {
                    (Ok((x, y)), _) if DVec2::new(x, y).is_finite() => {
                        Value::Vec2(DVec2::new(x, y))
                    }
                    (_, Ok(Pairs(pairs))) => {
                        let fields = self
                            .pairs(pairs)?
                            .into_iter()
                            .map(|(name, part)| Ok((name.into(), part.value()?)));
                        Value::Group(fields.collect::<Result<_, FileError>>()?)
                    }
                    _ => unread(),
                }
            }
            _ if ron.starts_with(char::is_alphabetic) && ron.chars().all(char::is_alphanumeric) => {
                Value::Word(ron.to_owned().into())
            }
            // A whole number too large for an `Int` would lose digits as a `Float`.
            _ => (ron::from_str(ron).ok().map(Value::Int))
                .or_else(|| {
                    let number: f64 = ron::from_str(ron).ok()?;
                    (number.is_finite() && ron.contains(['.', 'e', 'E']))
                        .then_some(Value::Float(number))
                })
                .unwrap_or_else(unread),
        })
    }

    /// Reads it as the field `name` of a record. What the table doesn't have goes to `unknown`.
    pub fn read_field(
        self,
        name: &str,
        schema: &Schema,
        record: &mut dyn Reflect,
        unknown: &mut Vec<PathValue>,
    ) -> Result<(), FileError> {
        let value = self.value()?;
        match (schema.field(name), record.child_mut(name)) {
            (Ok(field), Some(slot)) => {
                slot.assign(&field.accept(value, unknown).map_err(|error| self.blame(name, error))?)
            }
            _ => unknown.push((name.into(), value)),
        }
        Ok(())
    }

    /// Reads `(a: 1, b: 2)` into a record, and returns what its table doesn't have.
    pub fn read_record(
        self,
        schema: &Schema,
        record: &mut dyn Reflect,
    ) -> Result<Vec<PathValue>, FileError> {
        let mut unknown = Vec::new();
        for (name, part) in self.fields()? {
            part.read_field(&name, schema, record, &mut unknown)?;
        }
        Ok(unknown)
    }

    /// Puts an error about a path below the field `name` on that path's own line.
    fn blame(self, name: &str, error: crate::FieldError) -> FileError {
        let crate::FieldError::Mismatch { field: path, .. } = &error else {
            return self.error(error);
        };
        let below = |part: Self, key: &str| match key.parse::<usize>() {
            Ok(index) => part.items().ok()?.get(index).copied(),
            Err(_) => {
                part.fields().ok()?.into_iter().find(|(name, _)| name == key).map(|(_, part)| part)
            }
        };
        let mut keys = path.strip_prefix(name).unwrap_or_default().split('.').skip(1);
        keys.try_fold(self, below).unwrap_or(self).error(error)
    }
}

/// A struct's fields or a map's entries, in the file's order and still unread.
struct Pairs<'a, const STRUCT: bool>(Vec<(String, &'a RawValue)>);

impl<'a, const STRUCT: bool> Deserialize<'a> for Pairs<'a, STRUCT> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let empty = Self(Vec::new());
        if STRUCT {
            deserializer.deserialize_struct("", &[], empty)
        } else {
            deserializer.deserialize_map(empty)
        }
    }
}

impl<'a, const STRUCT: bool> Visitor<'a> for Pairs<'a, STRUCT> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("names with values")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}
