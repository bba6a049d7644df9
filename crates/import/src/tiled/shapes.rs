//! An object's shape, and what its properties say about collision.

use belfry_scene::{
    FileError,
    components::{Shape, ShapeKind},
};
use glam::DVec2;

use super::element::Element;
use crate::collision::{Figure, Marks};

pub const CIRCLE_SIDES: usize = 16;

/// `None` for a point, a text or a box of no size.
pub fn figure_of(object: &Element) -> Result<Option<Figure>, FileError> {
    if let Some(line) = object.child("polygon").or(object.child("polyline")) {
        let mut outline = points(line)?;
        let is_closed = outline.len() > 1 && outline.first() == outline.last();
        if is_closed {
            outline.pop();
        }
        let encloses = outline.len() > 2 && (is_closed || line.tag == "polygon");
        return Ok(match encloses {
            true => Some(Figure::Closed(Shape { outline, ..Shape::default() })),
            false => (outline.len() > 1).then_some(Figure::Line(outline)),
        });
    }
    let size = object.pair("width", "height", DVec2::ZERO)?;
    if size == DVec2::ZERO || object.child("point").or(object.child("text")).is_some() {
        return Ok(None);
    } else if size.x * size.y == 0.0 {
        return Ok(Some(Figure::Line(vec![DVec2::ZERO, size])));
    }
    let boxed = Shape { size: size.abs(), offset: size / 2.0, ..Shape::default() };
    let circle = Shape { kind: ShapeKind::Circle, ..boxed.clone() };
    let round =
        || Shape { offset: DVec2::ZERO, ..circle.clone() }.corners(CIRCLE_SIDES).into_iter();
    let spare = boxed.size / 2.0 - circle.radius();
    Ok(Some(Figure::Closed(match (object.child("ellipse"), object.child("capsule")) {
        (None, None) => boxed,
        _ if spare == DVec2::ZERO => circle,
        (Some(_), _) => {
            let stretch = boxed.size / boxed.size.min_element();
            Shape { outline: round().map(|at| at * stretch).collect(), ..boxed }
        }
        _ => Shape { outline: round().map(|at| at + at.signum() * spare).collect(), ..boxed },
    })))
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

/// What its class and properties say.
pub fn marks(element: &Element) -> Marks {
    let properties =
        element.properties().map(|(name, it)| (name, it.get("value").unwrap_or(&it.text)));
    Marks::new(element.class(), properties)
}
