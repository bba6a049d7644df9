//! An object's shape, and what its properties say about collision.

use belfry_scene::{
    FileError,
    components::{Shape, ShapeKind},
};
use glam::DVec2;

use super::element::Element;
use crate::{batch::Batch, role::Role};

pub const CIRCLE_SIDES: usize = 16;

/// In the object's own space. `None` for a point, a text, an open line or a box of no size.
pub fn shape_of(object: &Element) -> Result<Option<Shape>, FileError> {
    if let Some(line) = object.child("polygon").or(object.child("polyline")) {
        let mut outline = points(line)?;
        let is_closed = outline.len() > 1 && outline.first() == outline.last();
        if is_closed {
            outline.pop();
        }
        let encloses = outline.len() > 2 && (is_closed || line.tag == "polygon");
        return Ok(encloses.then(|| Shape { outline, ..Shape::default() }));
    }
    let size = object.pair("width", "height", DVec2::ZERO)?;
    if size.x * size.y == 0.0 || object.child("point").or(object.child("text")).is_some() {
        return Ok(None);
    }
    let boxed = Shape { size: size.abs(), offset: size / 2.0, ..Shape::default() };
    let circle = Shape { kind: ShapeKind::Circle, ..boxed.clone() };
    let round =
        || Shape { offset: DVec2::ZERO, ..circle.clone() }.corners(CIRCLE_SIDES).into_iter();
    let spare = boxed.size / 2.0 - circle.radius();
    Ok(Some(match (object.child("ellipse"), object.child("capsule")) {
        (None, None) => boxed,
        _ if spare == DVec2::ZERO => circle,
        (Some(_), _) => {
            let stretch = boxed.size / boxed.size.min_element();
            Shape { outline: round().map(|at| at * stretch).collect(), ..boxed }
        }
        _ => Shape { outline: round().map(|at| at + at.signum() * spare).collect(), ..boxed },
    }))
}

fn points(line: &Element) -> Result<Vec<DVec2>, FileError> {
    let point = |pair: &str| {
        let point =
            pair.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
        (point.map(DVec2::from).filter(|point| point.is_finite()))
            .ok_or_else(|| line.error(format!("`{pair:.40}` is not a point, such as `8,16`")))
    };
    line.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}

/// The true-or-false properties whose names mean something. All others are noted as left out.
pub fn marks(element: &Element, batch: &mut Batch<'_>) -> Vec<(Role, bool)> {
    let mark = |(name, property): (&str, &Element)| {
        let role = Role::of(name).filter(|role| *role != Role::Scenery);
        let mark = role.zip(property.flag("value"));
        if mark.is_none() {
            batch.leave_out("custom properties", name);
        }
        mark
    };
    element.properties().filter_map(mark).collect()
}

/// What a layer's or an object's properties make it, or else its class, or else its name.
pub fn role_of(element: &Element, batch: &mut Batch<'_>) -> Option<Role> {
    let marks = marks(element, batch);
    let roles = [Role::OneWay, Role::Solid, Role::Ladder, Role::Hazard];
    let marked = roles.into_iter().find(|role| marks.contains(&(*role, true)));
    let unmarked = marks.contains(&(Role::Solid, false)).then_some(Role::Scenery);
    // An object's name says which one it is, not what it is.
    let name = element.get("name").filter(|_| element.tag != "object");
    marked.or(unmarked).or_else(|| element.class().into_iter().chain(name).find_map(Role::of))
}
