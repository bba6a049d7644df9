//! The game's variables: named values that outlive a scene.

use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use belfry_reflect::{
    MAX_NUMBER, Unknown, Value,
    ron_file::{Element, FileError, Writer},
};

use crate::Document;

const MAX_TEXT_BYTES: usize = 16 << 10;

/// One variable's value. Its type is that of its first value, for good.
#[derive(Clone, Debug, PartialEq)]
pub enum Variable {
    Bool(bool),
    Int(i32),
    Float(f64),
    Text(Arc<str>),
}

/// Values by name, in the order in which they were declared. Clones share them until one changes.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Variables(Arc<Vec<(Arc<str>, Variable)>>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum VariableError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("the variable `{name}` takes {expected}, not {found}")]
    Mismatch { name: String, expected: &'static str, found: String },
    #[error(
        "`{0}` can't name a variable: use letters from a to z, digits and `_`, and start with a letter"
    )]
    BadName(String),
    #[error("there may be at most {} variables", Variables::MAX_COUNT)]
    TooMany,
}

impl Variable {
    /// `None` for what no variable can hold.
    pub fn new(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(flag) => Some(Self::Bool(*flag)),
            Value::Int(number) => i32::try_from(*number).ok().map(Self::Int),
            Value::Float(number) => {
                (number.abs() <= MAX_NUMBER).then_some(Self::Float(number + 0.0))
            }
            Value::Text(text) => {
                (text.len() <= MAX_TEXT_BYTES).then(|| Self::Text(text.as_str().into()))
            }
            _ => None,
        }
    }

    /// `value` in this one's type, if it fits that.
    pub fn convert(&self, value: &Value) -> Option<Self> {
        match (self, Self::new(value)?) {
            (Self::Int(_), Self::Float(number)) => {
                (number.fract() == 0.0).then_some(Self::Int(number as i32))
            }
            (Self::Float(_), Self::Int(number)) => Some(Self::Float(number.into())),
            (_, other) => self.has_type_of(&other).then_some(other),
        }
    }

    /// What someone typed, in this one's type.
    pub fn parse(&self, typed: &str) -> Option<Self> {
        let plain = typed.trim().to_lowercase().replace('\u{2212}', "-");
        self.convert(&match self {
            Self::Bool(_) => Value::Bool(match &*plain {
                "true" | "1" => true,
                "false" | "0" => false,
                _ => return None,
            }),
            Self::Int(_) | Self::Float(_) => Value::Float(plain.parse().ok()?),
            Self::Text(_) => Value::Text(typed.into()),
        })
    }

    pub fn has_type_of(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Bool(flag) => Value::Bool(*flag),
            Self::Int(number) => Value::Int((*number).into()),
            Self::Float(number) => Value::Float(*number),
            Self::Text(text) => Value::Text(text.to_string()),
        }
    }

    /// As [`Variable::parse`] takes it.
    pub fn typed(&self) -> String {
        if let Self::Text(text) = self { text.to_string() } else { self.to_value().to_string() }
    }

    /// How many of it there are: `true`, and any text but the empty one, count as 1.
    pub fn amount(&self) -> f64 {
        match self {
            Self::Bool(flag) => f64::from(*flag),
            Self::Int(number) => f64::from(*number),
            Self::Float(number) => *number,
            Self::Text(text) => f64::from(!text.is_empty()),
        }
    }

    /// With an amount added. A number stops at the end of its range, and a text stays as it is.
    pub fn plus(&self, amount: f64) -> Self {
        let sum = (self.amount() + amount).clamp(-MAX_NUMBER, MAX_NUMBER) + 0.0;
        match self {
            Self::Bool(_) => Self::Bool(sum > 0.0),
            Self::Int(_) => Self::Int(sum.round() as i32),
            Self::Float(_) => Self::Float(sum),
            Self::Text(_) => self.clone(),
        }
    }

    /// What its type holds, to follow "takes".
    pub fn expected(&self) -> &'static str {
        match self {
            Self::Bool(_) => "true or false",
            Self::Int(_) => "a whole number within about 2 billion of zero",
            Self::Float(_) => "a number within about 2 billion of zero",
            Self::Text(_) => "text of up to 16 KiB",
        }
    }

    fn mismatch(&self, name: &str, found: impl fmt::Display) -> VariableError {
        let found = found.to_string().chars().take(60).collect();
        VariableError::Mismatch { name: name.into(), expected: self.expected(), found }
    }
}

impl Hash for Variable {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Text(text) => text.hash(hasher),
            number => hasher.write_u64(number.amount().to_bits()),
        }
    }
}

/// As a Label shows it: a number to two places at most.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Float(number) => ((number * 100.0).round() / 100.0 + 0.0).fmt(f),
            other => f.write_str(&other.typed()),
        }
    }
}

impl Variables {
    pub const MAX_COUNT: usize = 1024;

    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.iter().find_map(|(known, value)| (known == name).then_some(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds or replaces one, whatever its name and type.
    pub fn put(&mut self, name: &str, value: Variable) {
        match self.0.iter().position(|(known, _)| &**known == name) {
            Some(place) if self.0[place].1 == value => {}
            Some(place) => Arc::make_mut(&mut self.0)[place].1 = value,
            None => Arc::make_mut(&mut self.0).push((name.into(), value)),
        }
    }

    /// Like [`Variables::put`], if scripts and Labels could name it.
    pub fn declare(&mut self, name: &str, first: Variable) -> Result<(), VariableError> {
        let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if !is_plain || !name.starts_with(|it: char| it.is_ascii_alphabetic()) {
            return Err(VariableError::BadName(name.into()));
        }
        if self.0.len() >= Self::MAX_COUNT && self.get(name).is_none() {
            return Err(VariableError::TooMany);
        }
        self.put(name, first);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        Arc::make_mut(&mut self.0).retain(|(known, _)| &**known != name);
    }

    pub fn named(&self, name: &str) -> Result<&Variable, Unknown> {
        self.get(name).ok_or_else(|| Unknown::new("variable", name, self.iter().map(|it| it.0)))
    }

    /// Reads `{"coins": 0}`, with at most `most` entries.
    pub fn read(element: Element<'_>, most: usize) -> Result<Self, FileError> {
        const TYPES: &str =
            "a variable is true or false, a number within about 2 billion of zero, or text";
        let entries = element.entries()?;
        if entries.len() > most {
            return Err(element.error(VariableError::TooMany));
        }
        let read = |(name, element): (Cow<'_, str>, Element<'_>)| {
            let value = Variable::new(&element.value()?).ok_or_else(|| element.error(TYPES))?;
            Self::default().declare(&name, value.clone()).map_err(|cause| element.error(cause))?;
            Ok((name.into(), value))
        };
        Ok(Self(Arc::new(entries.into_iter().map(read).collect::<Result<_, FileError>>()?)))
    }

    /// Writes the field `variables`, unless there are none.
    pub fn write(&self, out: &mut Writer) {
        if !self.is_empty() {
            out.block("variables: {", |out| {
                self.iter().for_each(|(name, value)| out.entry(name, &value.to_value()))
            });
        }
    }

    /// Roughly the memory that it holds, and an earlier clone doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let text = |value: &Variable| if let Variable::Text(text) = value { text.len() } else { 0 };
        let texts = || self.iter().map(|(_, value)| text(value)).sum::<usize>();
        if Arc::ptr_eq(&self.0, &earlier.0) { 0 } else { size_of_val(&self.0[..]) + texts() }
    }
}

impl Document {
    /// A declared variable's value now.
    pub fn variable(&self, name: &str) -> Option<&Variable> {
        let first = self.settings.variables.get(name)?;
        Some(self.variables.get(name).filter(|now| now.has_type_of(first)).unwrap_or(first))
    }

    /// Every declared variable, with its value now.
    pub fn all_variables(&self) -> impl Iterator<Item = (&str, &Variable)> {
        self.settings.variables.iter().filter_map(|(name, _)| Some((name, self.variable(name)?)))
    }

    /// What a variable would hold if given `value`.
    pub fn accept_variable(&self, name: &str, value: &Value) -> Result<Variable, VariableError> {
        let first = self.settings.variables.named(name)?;
        first.convert(value).ok_or_else(|| first.mismatch(name, value))
    }

    /// What a variable would hold if someone typed this for it.
    pub fn parse_variable(&self, name: &str, typed: &str) -> Result<Variable, VariableError> {
        let first = self.settings.variables.named(name)?;
        first.parse(typed).ok_or_else(|| first.mismatch(name, format!("`{typed}`")))
    }

    pub fn set_variable_typed(&mut self, name: &str, typed: &str) -> Result<(), VariableError> {
        self.parse_variable(name, typed).map(|value| self.variables.put(name, value))
    }

    /// Takes these values. A declared variable that has none there that fits gets its first value;
    /// those that aren't declared are kept as they are.
    pub fn start_variables_from(&mut self, given: &Variables) {
        let declared = &self.settings.variables;
        let start = |(name, first): &(Arc<str>, Variable)| {
            let value = given.get(name).and_then(|value| first.convert(&value.to_value()));
            (name.clone(), value.unwrap_or_else(|| first.clone()))
        };
        let unknown = given.0.iter().filter(|(name, _)| declared.get(name).is_none()).cloned();
        self.variables = Variables(Arc::new(declared.0.iter().map(start).chain(unknown).collect()));
    }

    /// A Label's text, with each `{variable}` replaced by its value.
    pub fn fill_in<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some((start, rest)) = text.split_once('{') else { return text.into() };
        let mut filled = start.to_owned();
        for part in rest.split('{') {
            match part.split_once('}').and_then(|(name, after)| Some((self.variable(name)?, after)))
            {
                // A long text shown many times would grow without bound.
                Some((value, after)) if filled.len() <= MAX_TEXT_BYTES.max(text.len()) => {
                    filled.extend([&value.to_string(), after])
                }
                _ => filled.extend(["{", part]),
            }
        }
        filled.into()
    }
}
