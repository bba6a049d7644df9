//! Convex things in a body's way, each grown by the body's box, so that the body itself is only a point: its feet.

use std::ops::Range;

use glam::DVec2;

use crate::figure::{ConvexShape, Part, Plane};
use crate::limits::{DOWN, TOLERANCE, UP};
use crate::owner::Slot;
use crate::{Material, Rect};

/// A body no deeper than this in something still rests against it. Sweeps allow one tolerance, and rounding adds to it.
pub(crate) const SHALLOW: f64 = 2.0 * TOLERANCE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ObstacleSource {
    Tile { slot: Slot, layer: u32, column: i32 },
    Fixed(Slot),
    Body(Slot),
}

impl ObstacleSource {
    pub fn slot(self) -> Slot {
        let (Self::Tile { slot, .. } | Self::Fixed(slot) | Self::Body(slot)) = self;
        slot
    }

    pub fn is_tile(self) -> bool {
        matches!(self, Self::Tile { .. })
    }

    pub fn body(self) -> Option<Slot> {
        if let Self::Body(slot) = self { Some(slot) } else { None }
    }
}

/// Which faces stop a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    All,
    Top,
    /// The feet of another body, as the mover's own One Way Collider meets them.
    Bottom,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface {
    pub source: ObstacleSource,
    pub sides: Sides,
    pub material: Material,
}

/// What is cut from the corners of the bounds.
#[derive(Clone, Debug)]
enum Corners {
    Square,
    Rounded(f64),
    /// By these of the planes that are kept beside the obstacles.
    Slanted(Range<u32>),
}

#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    /// Bounds the places where the feet can't be.
    pub bounds: Rect,
    corners: Corners,
    pub surface: Surface,
}

/// Where a moving point meets a face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub distance: f64,
    pub normal: DVec2,
}

impl Obstacle {
    /// `part`, placed at `origin`, for a body whose box is `hull`.
    #[inline]
    pub fn new(
        part: &Part,
        origin: DVec2,
        hull: Rect,
        surface: Surface,
        planes: &mut Vec<Plane>,
    ) -> Self {
        let corners = match &part.form {
            ConvexShape::Box => Corners::Square,
            ConvexShape::Circle { radius } => Corners::Rounded(*radius),
            ConvexShape::Polygon { slants, .. } => {
                let first = planes.len() as u32;
                planes.extend(slants.iter().map(|&Plane { normal, offset }| Plane {
                    normal,
                    offset: offset + normal.dot(origin) - hull.least_along(normal),
                }));
                Corners::Slanted(first..planes.len() as u32)
            }
        };
        Self { bounds: part.bounds.shifted(origin).plus(hull.negated()), corners, surface }
    }

    /// A still box, for a body that carries `part` with it.
    pub fn against_own(
        part: &Part,
        still: Rect,
        surface: Surface,
        planes: &mut Vec<Plane>,
    ) -> Self {
        // Moving the part one way is moving the box the other way.
        let first = planes.len();
        let reversed = Self::new(part, DVec2::ZERO, still, surface, planes);
        planes[first..].iter_mut().for_each(|plane| plane.normal = -plane.normal);
        Self { bounds: reversed.bounds.negated(), ..reversed }
    }

    /// The bounds of the thing itself, for the `hull` that it was grown by.
    pub fn own_bounds(&self, hull: Rect) -> Rect {
        Rect { min: self.bounds.min + hull.max, max: self.bounds.max + hull.min }
    }

    pub fn is_box(&self) -> bool {
        matches!(self.corners, Corners::Square)
    }

    pub fn is_one_way_slope(&self) -> bool {
        self.surface.sides == Sides::Top && matches!(self.corners, Corners::Slanted(_))
    }

    /// Whether it is a One Way slope that carries on upward from `lower`. Both were grown by `hull`.
    pub fn continues_slope(&self, lower: &Self, hull: Rect) -> bool {
        self.is_one_way_slope()
            && lower.is_one_way_slope()
            && self.bounds.min.y < lower.bounds.min.y - SHALLOW
            && self.own_bounds(hull).grown(SHALLOW).meets(lower.own_bounds(hull))
    }

    /// Whether it is a flat floor at just the height of `feet`.
    pub fn is_level_with(&self, feet: DVec2) -> bool {
        self.is_box() & (self.bounds.min.y == feet.y) & (self.surface.sides != Sides::Bottom)
    }

    /// Whether feet at `x` are further over it than the tolerance.
    pub fn spans(&self, x: f64) -> bool {
        (self.bounds.min.x - x < -TOLERANCE) & (x - self.bounds.max.x < -TOLERANCE)
    }

    /// How far `point` is from each side of the bounds, with that side's normal. The top comes first, and wins ties.
    fn box_gaps(&self, point: DVec2) -> [(f64, DVec2); 4] {
        let (before, after) = (self.bounds.min - point, point - self.bounds.max);
        [(before.y, UP), (after.y, DOWN), (before.x, DVec2::NEG_X), (after.x, DVec2::X)]
    }

    fn slants<'a>(&self, planes: &'a [Plane]) -> &'a [Plane] {
        match &self.corners {
            Corners::Slanted(range) => &planes[range.start as usize..range.end as usize],
            _ => &[],
        }
    }

    /// How deep `point` is inside (negative outside), and the shortest way out.
    #[inline(never)]
    pub fn depth(&self, point: DVec2, planes: &[Plane]) -> Contact {
        if let Corners::Rounded(radius) = self.corners {
            let away = point - self.bounds.grown(-radius).nearest_to(point);
            if let Some(normal) = away.try_normalize() {
                return Contact { distance: radius - away.length(), normal };
            }
        }
        let slants = self.slants(planes).iter().map(|plane| (plane.gap(point), plane.normal));
        let widest =
            |best: (f64, DVec2), side: (f64, DVec2)| if side.0 > best.0 { side } else { best };
        let (gap, normal) =
            self.box_gaps(point).into_iter().chain(slants).fold((f64::MIN, UP), widest);
        Contact { distance: -gap, normal }
    }

    /// Whether a point is outside a side of the bounds, and comes no nearer to it along `direction`.
    pub fn is_passed_by(&self, from: DVec2, direction: DVec2) -> bool {
        let outside = |gap: DVec2| gap.cmpge(DVec2::splat(-TOLERANCE));
        let before = outside(self.bounds.min - from) & direction.cmple(DVec2::ZERO);
        let after = outside(from - self.bounds.max) & direction.cmpge(DVec2::ZERO);
        (before | after).any()
    }

    /// What [`cast`](Self::cast) gives in its commonest case, a box that lies ahead along an axis, and
    /// `None` in any other. The point must not be [passing it by](Self::is_passed_by).
    #[inline]
    pub fn straight_ahead(&self, from: DVec2, direction: DVec2) -> Option<Contact> {
        let [a, b] = [self.bounds.min, self.bounds.max].map(|side| (side - from).dot(direction));
        let (near, far) = if a < b { (a, b) } else { (b, a) };
        let on_axis = direction.abs() == DVec2::X || direction.abs() == DVec2::Y;
        (self.is_box() & on_axis & (near >= -TOLERANCE) & (near + TOLERANCE < far - TOLERANCE))
            .then(|| Contact {
                distance: if near > 0.0 { near } else { 0.0 },
                normal: 0.0 - direction,
            })
    }

    /// Where a point that goes on for ever along the unit `direction` meets the obstacle.
    ///
    /// A path that only grazes it, by up to the tolerance, misses: that is what makes seams smooth. So does one that
    /// starts deep inside.
    #[inline(never)]
    pub fn cast(&self, from: DVec2, direction: DVec2, planes: &[Plane]) -> Option<Contact> {
        let mut clip = Clip::default();
        for (gap, normal) in self.box_gaps(from) {
            clip.by(gap, normal, direction)?;
        }
        for plane in self.slants(planes) {
            clip.by(plane.gap(from), plane.normal, direction)?;
        }
        if clip.enters >= clip.leaves {
            return None;
        }
        if let Corners::Rounded(radius) = self.corners {
            let entry = from + direction * clip.distance;
            let centre = self.bounds.grown(-radius).nearest_to(entry);
            if centre.x != entry.x && centre.y != entry.y {
                return cast_at_circle(from - centre, direction, radius);
            }
        }
        match clip.normal {
            Some(normal) => Some(Contact { distance: clip.distance, normal }),
            None => {
                let Contact { distance: depth, normal } = self.depth(from, planes);
                (depth <= SHALLOW && normal.dot(direction) < -TOLERANCE)
                    .then_some(Contact { distance: 0.0, normal })
            }
        }
    }

    /// How far a point inside must go along an axis to be out.
    pub fn way_out(&self, point: DVec2, axis: DVec2, planes: &[Plane]) -> f64 {
        let past_bounds = -self.bounds.least_along(-axis) - point.dot(axis);
        let back = self.cast(point + axis * past_bounds, -axis, planes);
        past_bounds - back.map_or(0.0, |contact| contact.distance)
    }

    /// `point`, exactly on the side of the bounds that it has just met with `normal`, if it is one.
    pub fn flush(&self, mut point: DVec2, normal: DVec2) -> DVec2 {
        for axis in 0..2 {
            let face =
                if normal[axis] < 0.0 { self.bounds.min[axis] } else { self.bounds.max[axis] };
            if normal[axis].abs() == 1.0 && (point[axis] - face).abs() <= SHALLOW {
                point[axis] = face;
            }
        }
        point
    }
}

/// The stretch of a path that is deeper than the tolerance behind every side so far.
struct Clip {
    enters: f64,
    leaves: f64,
    /// Where the path reaches the sides themselves.
    distance: f64,
    /// Of the last side that it passes. `None` if it starts behind them all.
    normal: Option<DVec2>,
}

impl Default for Clip {
    fn default() -> Self {
        Self { enters: -1.0, leaves: f64::MAX, distance: 0.0, normal: None }
    }
}

impl Clip {
    /// `None` if the path never gets behind this side.
    #[inline]
    fn by(&mut self, gap: f64, normal: DVec2, direction: DVec2) -> Option<()> {
        let closing = -normal.dot(direction);
        if gap >= -TOLERANCE {
            if closing <= 0.0 {
                return None;
            }
            self.distance = self.distance.max(gap / closing);
            let enters = (gap + TOLERANCE) / closing;
            if enters > self.enters {
                (self.enters, self.normal) = (enters, Some(normal));
            }
        } else if closing < 0.0 {
            self.leaves = self.leaves.min((gap + TOLERANCE) / closing);
        }
        Some(())
    }
}

/// `from` is relative to the circle's centre.
fn cast_at_circle(from: DVec2, direction: DVec2, radius: f64) -> Option<Contact> {
    let (ahead, aside) = (-from.dot(direction), from.perp_dot(direction).abs());
    if ahead <= 0.0 || aside >= radius - TOLERANCE || from.length() < radius - SHALLOW {
        return None;
    }
    let distance = (ahead - ((radius - aside) * (radius + aside)).sqrt()).max(0.0);
    Some(Contact { distance, normal: (from + direction * distance).normalize_or(-direction) })
}
