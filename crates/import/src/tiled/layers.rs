//! A map's layers, taken out of their groups.

use belfry_scene::{Color, FileError};
use glam::DVec2;

use super::{element::Element, shapes::role_of};
use crate::{batch::Batch, pictures::faded, role::Role};

/// A layer, with what it gets from the groups round it.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub element: &'a Element,
    pub offset: DVec2,
    pub opacity: f64,
    pub tint: Color,
    pub visible: bool,
    pub locked: bool,
    pub role: Option<Role>,
    pub sort_layer: i32,
}

impl<'a> Layer<'a> {
    /// From back to front, with Sort Layers that end at 0, so that a new sprite shows over them.
    pub fn all_in(map: &'a Element, batch: &mut Batch<'_>) -> Result<Vec<Self>, FileError> {
        let whole_map = Self {
            element: map,
            offset: DVec2::ZERO,
            opacity: 1.0,
            tint: Color::WHITE,
            visible: true,
            locked: false,
            role: None,
            sort_layer: 0,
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

    fn collect_into(self, layers: &mut Vec<Self>, batch: &mut Batch<'_>) -> Result<(), FileError> {
        for child in &self.element.children {
            match child.tag.as_str() {
                "group" => self.inner(child, batch)?.collect_into(layers, batch)?,
                "layer" | "objectgroup" | "imagelayer" => layers.push(self.inner(child, batch)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn inner(self, element: &'a Element, batch: &mut Batch<'_>) -> Result<Self, FileError> {
        let own_tint = element.colour("tintcolor")?.unwrap_or_default();
        let mixed =
            |at: usize| (u16::from(self.tint.0[at]) * u16::from(own_tint.0[at]) / 255) as u8;
        let layer = Self {
            element,
            offset: self.offset + element.pair("offsetx", "offsety", DVec2::ZERO)?,
            opacity: self.opacity * element.number("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: Color(std::array::from_fn(mixed)),
            visible: self.visible && element.flag("visible") != Some(false),
            locked: self.locked || element.flag("locked") == Some(true),
            role: role_of(element, batch).or(self.role),
            sort_layer: 0,
        };
        if element.pair("parallaxx", "parallaxy", DVec2::ONE)? != DVec2::ONE {
            batch.leave_out("the parallax of layers", layer.name());
        }
        if element.get("mode").is_some_and(|mode| mode != "normal") {
            batch.leave_out("the blend mode of layers", layer.name());
        }
        Ok(layer)
    }
}
