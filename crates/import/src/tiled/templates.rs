//! Object templates.

use std::rc::Rc;

use belfry_scene::{FileError, tiles::Cell};

use super::{MapReader, element::Element};
use crate::{locate::locate, text_file::TextFile};

const SHAPE_TAGS: [&str; 6] = ["capsule", "ellipse", "point", "polygon", "polyline", "text"];

/// What the instances of a template start from.
pub struct Template {
    pub object: Element,
    pub tile: Cell,
}

impl MapReader<'_, '_> {
    pub(super) fn template_of(
        &mut self,
        object: &Element,
    ) -> Result<Option<Rc<Template>>, FileError> {
        let Some(written) = object.get("template") else { return Ok(None) };
        if let Some(known) = self.templates.get(written) {
            return Ok(known.clone());
        }
        let mut template = None;
        if let Some(file) = locate(object.file(), written, self.batch) {
            let root = Element::read(TextFile::read(&file)?, "template")?;
            let object = root.child("object").ok_or_else(|| root.error("it has no object"))?;
            // A template numbers its tile by a tileset of its own, which the map may not have.
            let mut tile = Cell::EMPTY;
            if let Some(mention) = root.child("tileset")
                && let Some(index) = self.tileset(mention)?
            {
                let first = mention.whole("firstgid", Some(1))?;
                tile = self.tiles.cell_of(index, first, object.whole("gid", Some(0))?);
            }
            template = Some(Rc::new(Template { object: object.clone(), tile }));
        } else {
            self.batch.leave_out("templates that are missing", written);
        }
        self.templates.insert(written.into(), template.clone());
        Ok(template)
    }
}

/// The object's own attributes and shape come first, and so win.
pub fn with_template(own: &Element, template: &Element) -> Element {
    let is_shape = |child: &Element| SHAPE_TAGS.contains(&child.tag.as_str());
    let has_shape = own.children.iter().any(is_shape);
    let mut object = own.clone();
    object.attributes.extend(template.attributes.iter().cloned());
    for mut child in template.children.iter().filter(|it| !(has_shape && is_shape(it))).cloned() {
        let is_overridden =
            |it: &Element| own.properties().any(|(name, _)| it.get("name") == Some(name));
        child.children.retain(|property| !is_overridden(property));
        object.children.push(child);
    }
    object
}
