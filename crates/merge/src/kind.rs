//! The kinds of file, and reading each as a tree that can be compared.

use belfry_reflect::ron_file::{Defaults, Item, RonFile, Shape};
use belfry_runtime::Take;
use belfry_scene::{
    FORMAT_VERSION, FileError, Settings, reformat_scene,
    tiles::{Tilemap, Tileset},
};

use crate::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Scene,
    Map,
    Tileset,
    Take,
    Settings,
}

impl FileKind {
    /// Git's temporary files have no endings to go by, so the fields must tell.
    pub fn of<'a>(inputs: impl Iterator<Item = Input<'a>>) -> Result<Self, FileError> {
        let mut found = None;
        for input in inputs {
            match (found, Self::of_one(input)?) {
                (Some(first), Some(kind)) if first != kind => {
                    let cause =
                        format!("this is {}, and ours is {}", kind.noun(), Self::noun(first));
                    return Err(FileError::new(input.name, cause));
                }
                (first, kind) => found = first.or(kind),
            }
        }
        Ok(found.unwrap_or(Self::Settings))
    }

    fn of_one(input: Input) -> Result<Option<Self>, FileError> {
        let file = RonFile::parse(input.name, input.text)?;
        let fields = file.versioned(FORMAT_VERSION)?;
        let has = |names: &[&str]| fields.iter().any(|(name, _)| names.contains(&&**name));
        let layers = fields.iter().find(|(name, _)| name == "layers");
        let first_layer = layers.and_then(|(_, list)| list.items().ok()?.first().copied());
        Ok(match first_layer {
            _ if has(&["nodes"]) => Some(Self::Scene),
            _ if has(&["first_scene", "actions", "window_size"]) => Some(Self::Settings),
            _ if has(&["scene"]) => Some(Self::Take),
            _ if has(&["tilesets", "stamps", "cell_size"]) => Some(Self::Map),
            _ if has(&["tiles", "terrains", "picture", "tile_size", "columns"]) => {
                Some(Self::Tileset)
            }
            Some(layer) if layer.text().is_ok() => Some(Self::Settings),
            Some(_) => Some(Self::Map),
            None => None,
        })
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Scene => "a scene",
            Self::Map => "a tilemap",
            Self::Tileset => "a tileset",
            Self::Take => "a take",
            Self::Settings => "a project's settings",
        }
    }

    /// Checks the file, and gives it in Belfry's own form.
    pub fn reformat(self, input: Input, defaults: Defaults) -> Result<String, FileError> {
        let Input { name, text } = input;
        Ok(match self {
            Self::Scene => reformat_scene(name, text, defaults)?,
            Self::Map => Tilemap::from_text(name, text)?.to_text_with(defaults),
            Self::Tileset => Tileset::from_text(name, text)?.to_text_with(defaults),
            Self::Take => Take::from_text(name, text)?.to_text(),
            Self::Settings => Settings::from_text(text)
                .map_err(|error| FileError { file: name.into(), ..error })?
                .to_text_with(defaults),
        })
    }

    /// A scene is too large to have every default written out. Only the nodes that both sides
    /// changed get theirs, later.
    pub fn read(self, input: Input) -> Result<Item, FileError> {
        let sections: &[_] = match self {
            Self::Scene => return tree(&self.reformat(input, Defaults::LeftOut)?),
            Self::Map => &[("stamps", Shape::List)],
            Self::Tileset => &[("terrains", Shape::List)],
            Self::Take => &[
                ("set", Shape::Map),
                ("hold", Shape::List),
                ("tap", Shape::List),
                ("pointer", Shape::List),
                ("expect", Shape::List),
            ],
            Self::Settings => &[],
        };
        let mut root = self.read_with_defaults(input)?;
        add_sections(&mut root, sections);
        Ok(root)
    }

    /// With every field there, resetting one is a change like any other, and not a removal.
    pub fn read_with_defaults(self, input: Input) -> Result<Item, FileError> {
        let mut full = tree(&self.reformat(input, Defaults::Written)?)?;
        mark_defaults(&mut full, Some(&tree(&self.reformat(input, Defaults::LeftOut)?)?));
        Ok(full)
    }
}

pub(crate) fn tree(text: &str) -> Result<Item, FileError> {
    Ok(RonFile::parse("the merge", text)?.root().item())
}

/// Adds the lists and maps that a file leaves out when they are empty.
pub(crate) fn add_sections(record: &mut Item, sections: &[(&str, Shape)]) {
    for (name, shape) in sections {
        if record.get(name).is_none() {
            record.items.push(Item { key: (*name).into(), ..Item::empty(*shape) });
        }
    }
}

fn mark_defaults(full: &mut Item, saved: Option<&Item>) {
    full.is_default = saved.is_none();
    // What is saved is in the same order, with some fields left out.
    let mut saved = saved.into_iter().flat_map(|saved| &saved.items).peekable();
    for item in &mut full.items {
        let counterpart = saved.next_if(|saved| saved.key == item.key);
        mark_defaults(item, counterpart);
    }
}
