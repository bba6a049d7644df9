//! One tree for Tiled's XML and JSON, shaped as the XML is, so that one reader serves both.

use std::{fmt::Display, path::Path, rc::Rc};

use belfry_scene::{Color, FileError, Position};
use glam::DVec2;

use super::json;
use crate::text_file::TextFile;

const MAX_FILE_BYTES: usize = 64 << 20;
const MAX_DEPTH: usize = 64;

#[derive(Clone)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    source: Rc<TextFile>,
    /// Where it starts in the file. JSON doesn't say.
    offset: Option<usize>,
}

impl Element {
    /// The file's root, which must be a `tag`.
    pub fn read(source: TextFile, tag: &str) -> Result<Self, FileError> {
        if source.text.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(source.error(format!("the file is past the limit of {limit} MiB")));
        }
        let source = Rc::new(source);
        let is_json = match source.text.trim_start().chars().next() {
            Some('<') => false,
            Some('{') => true,
            _ => crate::extension(&source.file).contains('j'),
        };
        let root = if is_json {
            let object: json::Object = source.json()?;
            let found = object.get("type").and_then(|kind| kind.as_str()).unwrap_or(tag);
            json::element(Self::new(found, &source), &object)
        } else {
            Self::from_xml(&source)?
        };
        if root.tag != tag {
            return Err(
                root.error(format!("this is not a Tiled {tag}: it starts with `{}`", root.tag))
            );
        }
        Ok(root)
    }

    fn new(tag: &str, source: &Rc<TextFile>) -> Self {
        Self {
            tag: tag.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            source: source.clone(),
            offset: None,
        }
    }

    /// An empty element of the same file.
    pub fn another(&self, tag: &str) -> Self {
        Self::new(tag, &self.source)
    }

    fn from_xml(source: &Rc<TextFile>) -> Result<Self, FileError> {
        fn convert(node: roxmltree::Node<'_, '_>, source: &Rc<TextFile>) -> Element {
            let texts = node.children().filter(|child| child.is_text());
            let elements = node.children().filter(|child| child.is_element());
            Element {
                attributes: node
                    .attributes()
                    .map(|it| (it.name().into(), it.value().into()))
                    .collect(),
                children: elements.map(|child| convert(child, source)).collect(),
                text: texts.filter_map(|child| child.text()).collect(),
                offset: Some(node.range().start),
                ..Element::new(node.tag_name().name(), source)
            }
        }
        if source.text.contains("<!ENTITY") {
            return Err(source.error("it declares XML entities, which no Tiled file does"));
        }
        if is_too_deep(&source.text) {
            return Err(source.error(format!("it is nested past the limit of {MAX_DEPTH} deep")));
        }
        // Old versions of Tiled name a DTD, which is never fetched.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&source.text, options);
        let document = document.map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            let place = error.pos();
            let position = match error {
                UnclosedRootNode | UnexpectedEndOfStream => {
                    Position::of(&source.text, source.text.len())
                }
                _ => Position { line: place.row as usize, column: place.col as usize },
            };
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            source.error(format!("not well-formed XML: {cause}")).at(position)
        })?;
        Ok(convert(document.root_element(), source))
    }

    /// The file that it is in, which its paths start from.
    pub fn file(&self) -> &Path {
        &self.source.file
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        match (self.offset, self.get("name")) {
            (Some(offset), _) => {
                self.source.error(cause).at(Position::of(&self.source.text, offset))
            }
            (None, Some(name)) => self.source.error(format!("{} `{name}`: {cause}", self.tag)),
            (None, None) => self.source.error(cause),
        }
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// An empty attribute is as good as none.
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, value)| key == name && !value.is_empty());
        found.map(|(_, value)| value.as_str())
    }

    /// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    pub fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64, FileError> {
        let Some(text) = self.get(name) else { return Ok(default) };
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.error(format!("`{name}` must be a number, not `{text}`")))
    }

    pub fn pair(&self, x: &str, y: &str, default: DVec2) -> Result<DVec2, FileError> {
        Ok(DVec2::new(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    /// With no `default`, it must be there.
    pub fn whole(&self, name: &str, default: Option<u32>) -> Result<u32, FileError> {
        if self.get(name).is_none() {
            return default.ok_or_else(|| self.error(format!("this {} has no `{name}`", self.tag)));
        }
        let number = self.number(name, 0.0)?;
        Some(number as u32).filter(|whole| f64::from(*whole) == number).ok_or_else(|| {
            let most = u32::MAX;
            self.error(format!("`{name}` must be a whole number from 0 to {most}, not {number}"))
        })
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        match self.get(name)?.to_lowercase().as_str() {
            "1" | "true" | "yes" => Some(true),
            "0" | "false" | "no" => Some(false),
            _ => None,
        }
    }

    /// Tiled puts alpha first.
    pub fn colour(&self, name: &str) -> Result<Option<Color>, FileError> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let mut colour = Color::from_hex(text)
            .ok_or_else(|| self.error(format!("`{name}` must be a colour, not `{text}`")))?;
        if text.trim_start_matches('#').len() == 8 {
            colour.0.rotate_left(1);
        }
        Ok(Some(colour))
    }

    /// All that it says, but for where its tiles are numbered from.
    pub fn content(&self) -> String {
        let attributes =
            Vec::from_iter(self.attributes.iter().filter(|(key, _)| key != "firstgid"));
        let children = String::from_iter(self.children.iter().map(Self::content));
        format!("({} {attributes:?} {:?} {children})", self.tag, self.text.trim())
    }

    /// Its custom properties, with their names.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Self)> {
        let properties = self.all("properties").flat_map(|list| list.all("property"));
        properties.filter_map(|property| Some((property.get("name")?, property)))
    }
}

/// The XML parser recurses, so depth is counted before it runs.
fn is_too_deep(xml: &str) -> bool {
    let mut depth = 0_usize;
    let mut rest = xml;
    while let Some((_, tag)) = rest.split_once('<') {
        let hidden = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((_, end)) = hidden.iter().find(|(start, _)| tag.starts_with(start)) {
            rest = tag.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let is_end = |letter: char| {
            match quote {
                None if letter == '"' || letter == '\'' => quote = Some(letter),
                Some(open) if open == letter => quote = None,
                _ => {}
            }
            quote.is_none() && letter == '>'
        };
        let (inside, after) = tag.split_once(is_end).unwrap_or((tag, ""));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return true;
        }
        rest = after;
    }
    false
}
