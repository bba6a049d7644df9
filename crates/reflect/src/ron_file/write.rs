//! Writing RON in Belfry's own form.

use std::fmt;

use super::{Comments, Item, RonFile};
use crate::{Kind, Layers, PathValue, Reflect, Schema, Value};

/// What becomes of a field that is at its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defaults {
    /// As files have it.
    LeftOut,
    /// For comparing field by field.
    Written,
}

/// Writes RON with one field a line, so that changes show in git as they were made.
pub struct Writer {
    text: String,
    depth: usize,
    defaults: Defaults,
}

impl Writer {
    /// A file of the given format version, with the fields that `body` writes.
    pub fn file(
        version: u32,
        defaults: Defaults,
        comments: &Comments,
        body: impl Fn(&mut Self),
    ) -> String {
        let body = |out: &mut Self| {
            out.field("version", &Value::Int(version.into()));
            body(out);
        };
        (Self::commented(defaults, comments, &body).map(|item| item.file_text()))
            .unwrap_or_else(|| Self::root(defaults, &body))
    }

    /// `"key": (…),`, or `(…),` in a list, with comments of its own.
    pub fn item(&mut self, key: Option<&str>, comments: &Comments, body: impl Fn(&mut Self)) {
        let key = key.map(Self::quoted);
        match Self::commented(self.defaults, comments, &body) {
            Some(item) => {
                Item { key: key.unwrap_or_default(), ..item }.write(&mut self.text, self.depth)
            }
            None => self.block(&key.map_or_else(|| "(".into(), |key| key + ": ("), body),
        }
    }

    fn root(defaults: Defaults, body: &dyn Fn(&mut Self)) -> String {
        let mut out = Self { text: "(\n".into(), depth: 1, defaults };
        body(&mut out);
        out.text + ")\n"
    }

    /// `None` if there are no comments.
    fn commented(
        defaults: Defaults,
        comments: &Comments,
        body: &dyn Fn(&mut Self),
    ) -> Option<Item> {
        let tree = |defaults| {
            let text = Self::root(defaults, body);
            RonFile::parse_unlimited("", &text).ok().map(|file| file.root().item())
        };
        if comments.is_empty() {
            return None;
        }
        Some(comments.put_on(tree(defaults)?, || tree(Defaults::Written)))
    }

    pub fn defaults(&self) -> Defaults {
        self.defaults
    }

    pub fn line(&mut self, line: &str) {
        if !line.is_empty() {
            self.text.extend(std::iter::repeat_n("    ", self.depth));
        }
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Writes `head`, which ends in an opening bracket, then what `body` writes, then the closing one.
    pub fn block(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.line(head);
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(match head.chars().last() {
            Some('[') => "],",
            Some('{') => "},",
            _ => "),",
        });
    }

    /// `name: value,`
    pub fn field(&mut self, name: &str, value: &Value) {
        self.headed(&format!("{}: ", identifier(name)), value);
    }

    /// `"key": value,`
    pub fn entry(&mut self, key: &str, value: &Value) {
        self.headed(&format!("{}: ", Self::quoted(key)), value);
    }

    /// A record's fields, then its unknown ones.
    pub fn record(&mut self, schema: &Schema, record: &dyn Reflect, unknown: &[PathValue]) {
        if let Value::Group(fields) = self.saved(schema, record, unknown) {
            fields.iter().for_each(|(name, value)| self.field(name, value));
        }
    }

    /// [`Schema::saved`], with the defaults if this writes them.
    pub fn saved(&self, schema: &Schema, record: &dyn Reflect, unknown: &[PathValue]) -> Value {
        match self.defaults {
            Defaults::LeftOut => schema.saved(record, unknown),
            Defaults::Written => with_unknown(record.to_value(), unknown),
        }
    }

    /// [`Kind::sparse`], unless this writes defaults.
    pub fn sparse(&self, kind: &Kind, value: Value) -> Value {
        match self.defaults {
            Defaults::LeftOut => kind.sparse(value),
            Defaults::Written => value,
        }
    }

    pub fn quoted(text: &str) -> String {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
            return format!("\"{text}\"");
        }
        // RON escapes every apostrophe, which needs no escape between double quotes.
        ron::to_string(text).unwrap_or_default().replace("\\'", "'")
    }

    fn headed(&mut self, head: &str, value: &Value) {
        match value {
            Value::Group(fields) if !fields.is_empty() => self.block(&format!("{head}("), |out| {
                fields.iter().for_each(|(name, value)| out.field(name, value));
            }),
            Value::List(items) if !items.is_empty() => self.block(&format!("{head}["), |out| {
                items.iter().for_each(|item| out.headed("", item));
            }),
            value => self.line(&format!("{head}{value},")),
        }
    }
}

impl Schema {
    /// A record as its file has it: no defaults, and its unknown fields back in their places.
    pub fn saved(&self, record: &dyn Reflect, unknown: &[PathValue]) -> Value {
        with_unknown(self.sparse(record.to_value()), unknown)
    }
}

fn with_unknown(mut record: Value, unknown: &[PathValue]) -> Value {
    unknown.iter().for_each(|(path, value)| record.insert(path, value.clone()));
    record
}

fn identifier(name: &str) -> String {
    let plain = name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !name.starts_with(char::is_numeric);
    if plain { name.into() } else { format!("r#{name}") }
}

/// RON, on one line.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(", ");
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Vec2(pair) => write!(f, "({:?}, {:?})", pair.x, pair.y),
            Self::Text(text) => f.write_str(&Writer::quoted(text)),
            Self::Word(word) => f.write_str(word),
            Self::Color(color) => write!(f, "\"{color}\""),
            Self::Layers(Layers::EVERYTHING) => f.write_str("Everything"),
            Self::Layers(layers) => {
                write!(f, "[{}]", joined(&mut layers.indices().map(|index| index.to_string())))
            }
            Self::Node(id) => write!(f, "Node(\"{id}\")"),
            Self::Asset(path) => f.write_str(&Writer::quoted(path.as_str())),
            Self::List(items) => write!(f, "[{}]", joined(&mut items.iter().map(Self::to_string))),
            Self::Group(fields) => {
                write!(
                    f,
                    "({})",
                    joined(
                        &mut fields
                            .iter()
                            .map(|(name, value)| format!("{}: {value}", identifier(name)))
                    )
                )
            }
            Self::Raw(ron) => f.write_str(ron),
        }
    }
}
