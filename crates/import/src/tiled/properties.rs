//! Custom properties, with the values that their classes have by default.

use std::{collections::BTreeMap, fs, path::Path};

use belfry_reflect::Value;
use belfry_scene::{FileError, components::Property};

use super::element::Element;
use crate::{
    batch::Batch,
    draft::Draft,
    properties::{group, inherit, number},
    text_file::TextFile,
};

/// How many folders above a map its Tiled project is looked for.
const FOLDERS_UP: usize = 4;

#[derive(Default)]
pub struct PropertyReader {
    /// Each class's members. A map holds only those whose values differ from these.
    classes: BTreeMap<String, Vec<Property>>,
    /// Tells the objects of this map from those of others.
    pub map_key: String,
}

impl PropertyReader {
    /// With the classes of the nearest Tiled project at or above `file`.
    pub fn near(file: &Path, batch: &mut Batch<'_>) -> Self {
        let mut reader = Self::default();
        let full = dunce::canonicalize(file).unwrap_or_default();
        let project = full.ancestors().skip(1).take(FOLDERS_UP).find_map(|folder| {
            let files = fs::read_dir(folder).ok()?.flatten().map(|it| it.path());
            files.filter(|it| crate::extension(it) == "tiled-project" && it.is_file()).min()
        });
        if let Some(project) = project {
            batch.note_source(&project);
            if let Err(error) = reader.read_classes(&project) {
                batch.warn(format!("left out the default values of classes: {error}"));
            }
        }
        reader
    }

    fn read_classes(&mut self, file: &Path) -> Result<(), FileError> {
        let project = Element::read(TextFile::read(file)?, "project")?;
        // A class may have a member of a class that comes later.
        for _ in 0..2 {
            let members = |class: &Element| Some((class.get("name")?.into(), self.own(class)));
            self.classes = project.all("propertyType").filter_map(members).collect();
        }
        Ok(())
    }

    pub fn object_key(&self, id: &str) -> String {
        format!("{}/object {id}", self.map_key)
    }

    /// Those that the element itself has.
    pub fn own(&self, element: &Element) -> Vec<Property> {
        element.properties().map(|(name, it)| Property::new(name, self.value(it))).collect()
    }

    pub fn defaults(&self, class: Option<&str>) -> &[Property] {
        class.and_then(|it| self.classes.get(it)).map_or(&[], Vec::as_slice)
    }

    pub fn all(&self, element: &Element) -> Vec<Property> {
        let mut all = self.own(element);
        inherit(&mut all, self.defaults(element.class()));
        all
    }

    fn value(&self, property: &Element) -> Value {
        let text = property.get("value").unwrap_or(&property.text);
        let as_text = || Value::Text(text.into());
        match property.get("type").unwrap_or("string") {
            "int" => number(text, true),
            "float" => number(text, false),
            "bool" => property.flag("value").map_or_else(as_text, Value::Bool),
            "color" => property
                .colour("value")
                .ok()
                .flatten()
                .map_or_else(as_text, |it| Value::Text(it.to_string())),
            "object" if matches!(text, "" | "0") => Value::None,
            "object" => Value::Node(Draft::id_of(&self.object_key(text))),
            "list" => Value::List(property.all("item").map(|it| self.value(it)).collect()),
            "class" => {
                let mut members = self.own(property);
                inherit(&mut members, self.defaults(property.get("propertytype")));
                group(members)
            }
            _ => as_text(),
        }
    }
}
