//! One value of a parsed file, and reading it as what Belfry expects there.

use std::{borrow::Cow, collections::HashSet, fmt};

use glam::DVec2;
use serde::de::Deserialize;

use super::{
    Comment, Comments, FileError, Item, Position, RonFile, Shape,
    attach::Attached,
    parse::{Child, is_plain_number, plain_string},
};
use crate::{FieldError, PathValue, Reflect, Schema, Value};

/// One value in a file. It knows its line.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    file: &'a RonFile<'a>,
    place: Child,
}

impl<'a> Element<'a> {
    pub(super) fn new(file: &'a RonFile<'a>, place: Child) -> Self {
        Self { file, place }
    }

    fn ron(self) -> &'a str {
        &self.file.text[self.file.tokens[self.place.value].span()]
    }

    fn shape(self) -> Shape {
        self.file.tokens[self.place.value].shape
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.place.children(&self.file.tokens).map(move |place| Self { place, ..self })
    }

    fn key(self) -> Option<Self> {
        let Child { first, value } = self.place;
        (first != value).then_some(Self { place: Child { first, value: first }, ..self })
    }

    pub fn position(self) -> Position {
        self.file.position(self.file.tokens[self.place.value].span().start)
    }

    pub fn error(self, cause: impl fmt::Display) -> FileError {
        FileError::new(self.file.name, cause).at(self.position())
    }

    /// Reads it through serde.
    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, FileError> {
        ron::from_str(self.ron()).map_err(|error| {
            let (start, inside) = (self.position(), error.span.end);
            let column = if inside.line == 1 { start.column + inside.col - 1 } else { inside.col };
            FileError::new(self.file.name, error.code)
                .at(Position { line: start.line + inside.line - 1, column })
        })
    }

    /// What a string says.
    pub fn text(self) -> Result<Cow<'a, str>, FileError> {
        match plain_string(self.ron()) {
            Some(text) => Ok(text.into()),
            None => self.parse::<String>().map(Cow::from),
        }
    }

    /// The items of `[a, b]`.
    pub fn items(self) -> Result<Vec<Self>, FileError> {
        match self.shape() {
            Shape::List => Ok(self.children().collect()),
            _ => Err(self.error(ron::Error::ExpectedArray)),
        }
    }

    /// The fields of `(a: 1, b: 2)`, in order.
    pub fn fields(self) -> Result<Vec<(Cow<'a, str>, Self)>, FileError> {
        match self.children().next() {
            _ if !self.ron().starts_with('(') => Err(self.error(ron::Error::ExpectedStructLike)),
            Some(first) if self.shape() == Shape::Tuple => {
                Err(first.error(ron::Error::ExpectedIdentifier))
            }
            _ => self.pairs(|key| Ok(key.ron().trim_start_matches("r#").into())),
        }
    }

    /// The entries of `{"a": 1, "b": 2}`, in order.
    pub fn entries(self) -> Result<Vec<(Cow<'a, str>, Self)>, FileError> {
        match self.shape() {
            Shape::Map => self.pairs(Self::text),
            _ => Err(self.error(ron::Error::ExpectedMap)),
        }
    }

    fn pairs(
        self,
        name: impl Fn(Self) -> Result<Cow<'a, str>, FileError>,
    ) -> Result<Vec<(Cow<'a, str>, Self)>, FileError> {
        /// Up to this many, comparing each with each is quicker than hashing.
        const FEW: usize = 16;
        let pair = |child: Self| Ok((name(child.key().unwrap_or(child))?, child));
        let pairs = self.children().map(pair).collect::<Result<Vec<_>, FileError>>()?;
        let mut seen = HashSet::with_capacity(if pairs.len() > FEW { pairs.len() } else { 0 });
        let repeated = pairs.iter().enumerate().find(|(index, (key, _))| match pairs.len() {
            ..=FEW => pairs[..*index].iter().any(|(earlier, _)| earlier == key),
            _ => !seen.insert(key),
        });
        match repeated {
            Some((_, (key, child))) => Err(child.error(format!("`{key}` is given twice"))),
            None => Ok(pairs),
        }
    }

    /// Reads it with no table to go by, as for a script that may be missing.
    pub fn value(self) -> Result<Value, FileError> {
        #[derive(serde::Deserialize)]
        struct Node(String);

        let ron = self.ron();
        let known = match self.shape() {
            Shape::Atom => self.atom()?,
            Shape::List => {
                Some(Value::List(self.children().map(Self::value).collect::<Result<_, _>>()?))
            }
            _ if ron.starts_with("Node(") => {
                Some(Value::Node(self.parse::<Node>()?.0.parse().map_err(|it| self.error(it))?))
            }
            _ if ron.starts_with("Some(") => {
                match (self.shape(), &*Vec::from_iter(self.children())) {
                    (Shape::Tuple, [inner]) => Some(inner.value()?),
                    _ => return Err(self.error("`Some` takes one value")),
                }
            }
            Shape::Struct if ron.starts_with('(') => {
                let field = |(name, child): (Cow<str>, Self)| {
                    Ok((name.into_owned().into(), child.value()?))
                };
                let fields = self.fields()?.into_iter().map(field);
                Some(Value::Group(fields.collect::<Result<_, FileError>>()?))
            }
            Shape::Tuple if ron.starts_with('(') => self.pair().map(Value::Vec2),
            Shape::Struct | Shape::Tuple | Shape::Map => None,
        };
        Ok(known.unwrap_or_else(|| Value::Raw(ron.replace("\r\n", "\n"))))
    }

    fn atom(self) -> Result<Option<Value>, FileError> {
        let ron = self.ron();
        Ok(match ron {
            "None" => Some(Value::None),
            "true" | "false" => Some(Value::Bool(ron == "true")),
            _ if ron.starts_with('"') || ron.starts_with("r\"") || ron.starts_with("r#\"") => {
                Some(Value::Text(self.text()?.into()))
            }
            _ if ron.starts_with(char::is_alphabetic) && ron.chars().all(char::is_alphanumeric) => {
                Some(Value::Word(ron.to_owned().into()))
            }
            _ if is_plain_number(ron) => {
                ron.parse().map(Value::Int).ok().or_else(|| self.float().map(Value::Float))
            }
            // A whole number too large for an `Int` would lose digits as a `Float`.
            _ => (ron::from_str(ron).ok().map(Value::Int)).or_else(|| {
                self.float().filter(|_| ron.contains(['.', 'e', 'E'])).map(Value::Float)
            }),
        })
    }

    fn float(self) -> Option<f64> {
        let ron = self.ron();
        let number = if is_plain_number(ron) { ron.parse().ok() } else { ron::from_str(ron).ok() };
        number.filter(|number: &f64| number.is_finite())
    }

    fn pair(self) -> Option<DVec2> {
        let mut numbers = self.children().map(Self::float);
        let pair = DVec2::new(numbers.next()??, numbers.next()??);
        numbers.next().is_none().then_some(pair)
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
        match (schema.fields.iter().find(|field| field.name == name), record.child_mut(name)) {
            (Some(field), Some(slot)) => {
                slot.assign(&field.accept(value, unknown).map_err(|it| self.field_error(name, it))?)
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
        for (name, child) in self.fields()? {
            child.read_field(&name, schema, record, &mut unknown)?;
        }
        Ok(unknown)
    }

    /// Puts an error about a path below the field `name` on that path's own line.
    fn field_error(self, name: &str, error: FieldError) -> FileError {
        let FieldError::Mismatch { field: path, .. } = &error else { return self.error(error) };
        let below = |outer: Self, key: &str| match key.parse::<usize>() {
            Ok(index) => outer.items().ok()?.get(index).copied(),
            Err(_) => Some(outer.fields().ok()?.into_iter().find(|(name, _)| name == key)?.1),
        };
        let mut keys = path.strip_prefix(name).unwrap_or_default().split('.').skip(1);
        keys.try_fold(self, below).unwrap_or(self).error(error)
    }

    /// The comments on it and inside it, but for those of the items of its fields named in
    /// `except`, which keep their own.
    pub fn comments(self, except: &[&str]) -> Comments {
        match self.attached(self.file.tokens[self.place.value].next as usize) {
            [] => Comments::default(),
            _ => Comments::of(self.item_without(except)),
        }
    }

    /// The comments of the tokens from its first up to `end`.
    fn attached(self, end: usize) -> &'a [Attached] {
        let from = |token| self.file.comments.partition_point(|comment| comment.owner < token);
        &self.file.comments[from(self.place.first)..from(end)]
    }

    /// A copy of it that can be changed.
    pub fn item(self) -> Item {
        self.item_without(&[])
    }

    fn item_without(self, except: &[&str]) -> Item {
        let inner = |child: Self| match child.key() {
            Some(key) if except.contains(&key.ron()) => child.empty_item(),
            _ => child.item(),
        };
        Item { items: self.children().map(inner).collect(), ..self.empty_item() }
    }

    fn empty_item(self) -> Item {
        let (ron, shape) = (self.ron(), self.shape());
        let comment = |it: &Attached| Comment {
            placement: it.placement,
            text: self.file.text[it.span.clone()].trim_end().replace("\r\n", "\n"),
        };
        let ends_name = |letter: char| "([{/".contains(letter) || letter.is_whitespace();
        Item {
            key: self.key().map_or("", Self::ron).into(),
            text: match shape {
                Shape::Atom => ron.into(),
                _ => ron.split(ends_name).next().unwrap_or_default().into(),
            },
            shape,
            one_line: !ron.contains('\n'),
            is_default: false,
            items: Vec::new(),
            comments: self.attached(self.place.first + 1).iter().map(comment).collect(),
        }
    }
}
