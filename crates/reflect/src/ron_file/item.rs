//! A syntax tree that owns its text and comments, for work that needs no field table.

use std::fmt;

use super::Shape;

/// A value, with its key and its comments.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// As it is written, quotes and all. Empty in a list.
    pub key: String,
    /// An atom, or the name before a bracket.
    pub text: String,
    pub shape: Shape,
    /// Whether it is written on one line, as long as no comment is inside it.
    pub one_line: bool,
    /// Whether it is a field that its file leaves out.
    pub is_default: bool,
    pub items: Vec<Item>,
    pub comments: Vec<Comment>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    pub placement: Placement,
    /// With its `//`, or its `/*` and `*/`.
    pub text: String,
}

/// Where a comment is, in relation to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Above,
    /// At the end of the line that has the opening bracket.
    Opening,
    /// On a line of its own, before the closing bracket.
    End,
    /// At the end of the value's last line.
    After,
    /// At the end of the file.
    Below,
}

impl Item {
    pub fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), one_line: true, ..Self::empty(Shape::Atom) }
    }

    /// A pair of brackets with nothing between them.
    pub fn empty(shape: Shape) -> Self {
        let (key, text) = Default::default();
        Self {
            key,
            text,
            shape,
            one_line: false,
            is_default: false,
            items: Vec::new(),
            comments: Vec::new(),
        }
    }

    /// The same key and brackets round other items.
    pub fn with_items(&self, items: Vec<Self>) -> Self {
        Self {
            key: self.key.clone(),
            text: self.text.clone(),
            shape: self.shape,
            one_line: self.one_line && !self.items.is_empty(),
            is_default: false,
            items,
            comments: self.comments.clone(),
        }
    }

    /// Its key, without quotes.
    pub fn name(&self) -> &str {
        self.key.trim_start_matches("r#").trim_matches('"')
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.name() == name)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.items.iter_mut().find(|item| item.name() == name)
    }

    /// Whether the two are equal but for comments and layout.
    pub fn same_value(&self, other: &Self) -> bool {
        (&self.key, &self.text, self.shape) == (&other.key, &other.text, other.shape)
            && self.items.len() == other.items.len()
            && self.items.iter().zip(&other.items).all(|(a, b)| a.same_value(b))
    }

    pub fn has_comments(&self) -> bool {
        !self.comments.is_empty() || self.items.iter().any(Self::has_comments)
    }

    /// All the comments on it and in it, in the file's order, ready to go above another value.
    pub fn all_comments(&self) -> Vec<Comment> {
        let is_early =
            |it: &&Comment| matches!(it.placement, Placement::Above | Placement::Opening);
        let (early, late): (Vec<_>, Vec<_>) = self.comments.iter().partition(is_early);
        let above = |it: &Comment| Comment { placement: Placement::Above, text: it.text.clone() };
        let inner = self.items.iter().flat_map(Self::all_comments);
        early.into_iter().map(above).chain(inner).chain(late.into_iter().map(above)).collect()
    }

    /// Whether it is written as a line for each bracket, with its items between them.
    pub fn is_block(&self) -> bool {
        let is_inside = |it: &Comment| matches!(it.placement, Placement::Opening | Placement::End);
        self.shape != Shape::Atom
            && (!self.one_line
                || self.comments.iter().any(is_inside)
                || self.items.iter().any(Self::has_comments))
    }

    /// The text of a file whose root it is.
    pub fn file_text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0);
        text
    }

    /// Adds its lines to `out`. At depth 0 it is a file's root, and has no comma.
    pub fn write(&self, out: &mut String, depth: usize) {
        self.write_around(out, depth, |out| {
            self.items.iter().for_each(|item| item.write(out, depth + 1));
        });
    }

    /// Like [`Item::write`], but if it is a block, `contents` writes what is between its brackets.
    pub fn write_around(&self, out: &mut String, depth: usize, contents: impl FnOnce(&mut String)) {
        let line = |out: &mut String, depth: usize, parts: &[&str]| {
            out.extend(std::iter::repeat_n("    ", depth));
            out.extend(parts.iter().copied().chain(["\n"]));
        };
        let is_block = self.is_block();
        let (mut opening, mut after) = (String::new(), String::new());
        let (mut end, mut below) = (Vec::new(), Vec::new());
        for Comment { placement, text } in &self.comments {
            // Nothing can follow a line comment on its line.
            let has_room = |line: &str| !line.contains("//") && !line.contains('\n');
            match placement {
                Placement::Opening if is_block && has_room(&opening) => opening.extend([" ", text]),
                Placement::After if has_room(&after) => after.extend([" ", text]),
                Placement::End if is_block => end.push(text),
                Placement::Below => below.push(text),
                _ => line(out, depth, &[text]),
            }
        }
        let colon = if self.key.is_empty() { "" } else { ": " };
        let comma = if depth == 0 { "" } else { "," };
        if is_block {
            let (open, close) = brackets(self.shape);
            line(out, depth, &[&self.key, colon, &self.text, open, &opening]);
            contents(out);
            end.into_iter().for_each(|text| line(out, depth + 1, &[text]));
            line(out, depth, &[close, comma, &after]);
        } else {
            line(out, depth, &[&self.key, colon, &self.to_string(), comma, &after]);
        }
        below.into_iter().for_each(|text| line(out, depth, &[text]));
    }
}

fn brackets(shape: Shape) -> (&'static str, &'static str) {
    match shape {
        Shape::Atom => ("", ""),
        Shape::List => ("[", "]"),
        Shape::Map => ("{", "}"),
        Shape::Tuple | Shape::Struct => ("(", ")"),
    }
}

/// Its value on one line, with no key and no comments.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = brackets(self.shape);
        write!(f, "{}{open}", self.text)?;
        for (index, item) in self.items.iter().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            let colon = if item.key.is_empty() { "" } else { ": " };
            write!(f, "{comma}{}{colon}{item}", item.key)?;
        }
        f.write_str(close)
    }
}
