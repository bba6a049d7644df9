//! Finding where each value of a RON file begins and ends, in one pass.
//!
//! The `ron` crate gives neither positions nor comments, so brackets, commas and colons are read
//! here. The result is one list of tokens in the file's order. A bracketed value comes before its
//! contents and knows where they end, and a key comes just before its value. Any literal but a plain
//! number, word or string is checked by `ron`, which also words every syntax error.

use std::ops::Range;

use serde::de::IgnoredAny;

use super::limits::{comment_length, quoted_length, raw_string_length};

/// What kind of brackets a value has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// None: a number, a word or a string.
    Atom,
    /// `[a, b]`
    List,
    /// `{"a": 1}`
    Map,
    /// `(a, b)`, with or without a name before it.
    Tuple,
    /// `(a: 1)` or `()`, with or without a name before it.
    Struct,
}

impl Shape {
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Map | Self::Struct)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    /// The first token that isn't inside this one.
    pub next: u32,
    pub shape: Shape,
}

impl Token {
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One of the things between a pair of brackets, as places in the list of tokens.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// Its key or, if it has none, its value.
    pub first: usize,
    pub value: usize,
}

impl Child {
    pub const ROOT: Self = Self { first: 0, value: 0 };

    pub fn children(self, tokens: &[Token]) -> impl Iterator<Item = Self> {
        let Token { next, shape, .. } = tokens[self.value];
        let at = move |first: usize| {
            (first < next as usize).then(|| Self {
                first,
                value: if shape.has_keys() { tokens[first].next as usize } else { first },
            })
        };
        std::iter::successors(at(self.value + 1), move |last| at(tokens[last.value].next as usize))
    }
}

pub(super) struct Parser<'a> {
    text: &'a str,
    pub at: usize,
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    /// `text` has passed [`check_limits`](super::check_limits), which bounds the recursion.
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, tokens: Vec::new(), comments: Vec::new() }
    }

    /// `None` for a syntax error.
    pub fn file(&mut self) -> Option<()> {
        u32::try_from(self.text.len()).ok()?;
        self.skip_space()?;
        while self.peek() == Some(b'#') {
            self.attribute()?;
        }
        self.value()?;
        self.peek().is_none().then_some(())
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Steps over `byte` and the space after it, if it is next.
    fn skip(&mut self, byte: u8) -> Option<bool> {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.at += 1;
            self.skip_space()?;
        }
        Some(is_next)
    }

    /// `#![enable(implicit_some)]` and its like change nothing in how Belfry reads a file.
    fn attribute(&mut self) -> Option<()> {
        let rest = self.rest();
        let is_whole = |end: &usize| ron::from_str::<()>(&format!("{}()", &rest[..*end])).is_ok();
        self.at += rest.match_indices(']').map(|(at, _)| at + 1).take(8).find(is_whole)?;
        self.skip_space()
    }

    fn skip_space(&mut self) -> Option<()> {
        loop {
            match self.peek() {
                Some(b' ' | b'\t'..=b'\r') => self.at += 1,
                Some(b'/') => self.comment()?,
                Some(0x80..) if let Some(rest) = self.rest().strip_prefix(WIDE_SPACES) => {
                    self.at = self.text.len() - rest.len();
                }
                _ => return Some(()),
            }
        }
    }

    fn comment(&mut self) -> Option<()> {
        let rest = self.rest();
        let length = match rest.as_bytes().get(1)? {
            b'/' => rest.find('\n').unwrap_or(rest.len()),
            b'*' => 1 + comment_length(&rest[1..]),
            _ => return None,
        };
        // A block that is never closed runs to the end of the file.
        if length == rest.len() {
            ron::from_str::<()>(&format!("(){rest}")).ok()?;
        }
        self.comments.push(self.at..self.at + length);
        self.at += length;
        Some(())
    }

    /// Reads a value and the space after it.
    fn value(&mut self) -> Option<()> {
        let (index, start) = (self.tokens.len(), self.at);
        self.tokens.push(Token { start: start as u32, end: 0, next: 0, shape: Shape::Atom });
        let (shape, end) = match self.peek()? {
            b'(' | b'[' | b'{' => self.brackets()?,
            _ => {
                let atom = self.atom()?;
                self.skip_space()?;
                if self.peek() == Some(b'(') && is_identifier(atom) {
                    self.brackets()?
                } else {
                    let is_key = || self.peek() == Some(b':') && is_identifier(atom);
                    (is_plain(atom) || is_key() || ron::from_str::<IgnoredAny>(atom).is_ok())
                        .then_some((Shape::Atom, start + atom.len()))?
                }
            }
        };
        let next = self.tokens.len() as u32;
        self.tokens[index] = Token { start: start as u32, end: end as u32, next, shape };
        Some(())
    }

    /// Returns the shape, and where the closing bracket ends.
    fn brackets(&mut self) -> Option<(Shape, usize)> {
        let open = self.peek()?;
        let (mut shape, close) = match open {
            b'[' => (Some(Shape::List), b']'),
            b'{' => (Some(Shape::Map), b'}'),
            _ => (None, b')'),
        };
        self.skip(open)?;
        while self.peek()? != close {
            let first = self.tokens.len();
            self.value()?;
            let has_key = self.skip(b':')?;
            let shape = *shape.get_or_insert(if has_key { Shape::Struct } else { Shape::Tuple });
            let is_name = || is_identifier(&self.text[self.tokens[first].span()]);
            if has_key != shape.has_keys() || (shape == Shape::Struct && !is_name()) {
                return None;
            }
            if has_key {
                self.value()?;
            }
            if !self.skip(b',')? {
                break;
            }
        }
        let end = self.at + 1;
        self.skip(close)?.then_some((shape.unwrap_or(Shape::Struct), end))
    }

    fn atom(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        let literal = rest.strip_prefix('b').unwrap_or(rest);
        let prefix = rest.len() - literal.len();
        let length = match literal.as_bytes().first() {
            Some(quote @ (b'"' | b'\'')) => prefix + 1 + quoted_length(&literal[1..], *quote),
            Some(b'r') if let length @ 1.. = raw_string_length(&literal[1..]) => {
                prefix + 1 + length
            }
            _ => rest.find(ends_atom).unwrap_or(rest.len()),
        };
        self.at += length;
        rest.get(..length).filter(|atom| !atom.is_empty())
    }
}

/// What RON counts as white space, beyond ASCII.
const WIDE_SPACES: [char; 5] = ['\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}'];

fn ends_atom(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r' | ',' | ':' | '(' | ')' | '[' | ']' | '{' | '}' | '/')
        || (!letter.is_ascii() && WIDE_SPACES.contains(&letter))
}

fn is_plain(atom: &str) -> bool {
    plain_string(atom).is_some() || is_plain_number(atom) || is_plain_word(atom)
}

fn is_plain_word(atom: &str) -> bool {
    atom.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && atom.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}

fn is_identifier(atom: &str) -> bool {
    let is_unusual = || atom.starts_with("r#") || !atom.is_ascii();
    is_plain_word(atom)
        || (is_unusual()
            && !atom.contains(['"', '\'', '(', '[', '{'])
            && ron::from_str::<IgnoredAny>(&format!("({atom}: 0)")).is_ok())
}

/// `-12` or `0.5`, which RON and Rust read alike.
pub(super) fn is_plain_number(atom: &str) -> bool {
    let digits = atom.strip_prefix('-').unwrap_or(atom).as_bytes();
    let whole = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (1..=18).contains(&whole)
        && match &digits[whole..] {
            [b'.', fraction @ ..] => {
                !fraction.is_empty() && fraction.iter().all(u8::is_ascii_digit)
            }
            rest => rest.is_empty(),
        }
}

/// What is between the quotes, if it has no escapes.
pub(super) fn plain_string(atom: &str) -> Option<&str> {
    atom.strip_prefix('"')?
        .strip_suffix('"')
        .filter(|inside| inside.bytes().all(|byte| byte != b'\\'))
}
