//! A map's layers, taken out of their groups.

use belfry_scene::{Color, FileError, Node, components::Property};
use glam::DVec2;

use super::{element::Element, properties::PropertyReader, shapes::marks};
use crate::{
    batch::Batch,
    collision::{Clue, Meaning, Reason, Role},
    parallax::Depth,
    pictures::{faded, tinted},
    properties,
};

/// What a map or a group holds besides layers.
const OTHER_TAGS: [&str; 4] = ["editorsettings", "properties", "propertytypes", "tileset"];

/// A layer, with what it gets from the groups round it.
#[derive(Clone)]
pub struct Layer<'a> {
    pub element: &'a Element,
    pub offset: DVec2,
    pub opacity: f64,
    pub tint: Color,
    pub visible: bool,
    pub locked: bool,
    pub clue: Option<Clue>,
    parallax: DVec2,
    parallax_origin: DVec2,
    pub sort_layer: i32,
    /// Its own, and then its groups'.
    pub properties: Vec<Property>,
    /// Whether it adds its light to what is behind.
    pub is_additive: bool,
    reader: &'a PropertyReader,
}

impl<'a> Layer<'a> {
    /// From back to front, with Sort Layers that end at 0, so that a new sprite shows over them.
    pub fn all_in(
        map: &'a Element,
        reader: &'a PropertyReader,
        batch: &mut Batch<'_>,
    ) -> Result<Vec<Self>, FileError> {
        let whole_map = Self {
            element: map,
            offset: DVec2::ZERO,
            opacity: 1.0,
            tint: Color::WHITE,
            visible: true,
            locked: false,
            clue: None,
            parallax: DVec2::ONE,
            parallax_origin: map.pair("parallaxoriginx", "parallaxoriginy", DVec2::ZERO)?,
            sort_layer: 0,
            properties: Vec::new(),
            is_additive: false,
            reader,
        };
        let mut layers = Vec::new();
        whole_map.collect_into(&mut layers, batch)?;
        layers.iter_mut().rev().zip(0..).for_each(|(layer, depth)| layer.sort_layer = -depth);
        Ok(layers)
    }

    pub fn name(&self) -> &'a str {
        self.element.get("name").unwrap_or("layer")
    }

    /// The tint of a Sprite on it.
    pub fn sprite_tint(&self) -> Color {
        faded(self.tint, self.opacity)
    }

    pub fn depth(&self) -> Option<Depth> {
        Depth::new(self.parallax, self.parallax_origin, 1.0)
    }

    /// The node that stands for it.
    pub fn node(&self) -> Node {
        let mut node = Node {
            visible: self.visible,
            locked: self.locked,
            ..Node::new(self.name()).at(self.offset)
        };
        self.depth().inspect(|depth| depth.give_to(&mut node));
        properties::give(&mut node, self.element.class(), self.properties.clone());
        node
    }

    /// What tells its node from the map's others.
    pub fn key(&self) -> String {
        format!("layer {}", self.element.get("id").unwrap_or(self.name()))
    }

    fn collect_into(&self, layers: &mut Vec<Self>, batch: &mut Batch<'_>) -> Result<(), FileError> {
        for child in &self.element.children {
            match child.tag.as_str() {
                "group" => self.inner(child, batch)?.collect_into(layers, batch)?,
                "layer" | "objectgroup" | "imagelayer" => layers.push(self.inner(child, batch)?),
                tag if OTHER_TAGS.contains(&tag) => {}
                tag => {
                    let name =
                        child.get("name").map_or(tag.into(), |name| format!("{name} ({tag})"));
                    batch.leave_out("layers of unknown types", name);
                }
            }
        }
        Ok(())
    }

    fn inner(&self, element: &'a Element, batch: &mut Batch<'_>) -> Result<Self, FileError> {
        let own_tint = element.colour("tintcolor")?.unwrap_or_default();
        let own = marks(element).clue.or_else(|| Clue::of_layer_name(element.get("name")?));
        // The `Walls` of a group called `Background` are a backdrop too.
        let yields = |own: &Clue| {
            let is_vague =
                own.meaning != Meaning::Collision && matches!(own.reason, Reason::Word(_));
            is_vague
                && own.meaning.role() == Role::Solid
                && self.clue.as_ref().is_some_and(|it| it.meaning == Meaning::Backdrop)
        };
        let mut properties = self.reader.all(element);
        properties::inherit(&mut properties, &self.properties);
        let layer = Self {
            properties,
            reader: self.reader,
            is_additive: self.is_additive || element.get("mode") == Some("add"),
            element,
            offset: self.offset + element.pair("offsetx", "offsety", DVec2::ZERO)?,
            opacity: self.opacity * element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: tinted(self.tint, own_tint),
            visible: self.visible && element.flag("visible") != Some(false),
            locked: self.locked || element.flag("locked") == Some(true),
            clue: own.filter(|own| !yields(own)).or_else(|| self.clue.clone()),
            parallax: self.parallax * element.pair("parallaxx", "parallaxy", DVec2::ONE)?,
            parallax_origin: self.parallax_origin,
            sort_layer: 0,
        };
        if element.get("mode").is_some_and(|mode| !["normal", "add"].contains(&mode))
            || (layer.is_additive && element.tag == "layer")
        {
            batch.leave_out("the blend mode of layers", layer.name());
        }
        Ok(layer)
    }
}
