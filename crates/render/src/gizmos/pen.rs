//! Smooth lines and fills, as triangles. Points go in as world units and widths as screen points.

use belfry_physics::convex_parts;
use belfry_scene::Color;
use glam::{DAffine2, DVec2, Vec2};

use crate::{Frame, bounds::Bounds, draw_list::GizmoVertex, frame::snap};

/// The opacity of gizmos that aren't selected.
const FAINT: f64 = 0.45;

/// In points: from one dash to the next, a dash's length, and an arrowhead's.
const DASH_PERIOD: f64 = 8.0;
const DASH: f64 = 4.0;
const ARROWHEAD: f64 = 10.0;

/// Past this many corners, nothing more is drawn. It keeps the buffer within what every card takes.
const MAX_VERTICES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub(super) struct Style {
    colour: Color,
    opacity: f64,
    /// A fill's share of the opacity.
    fill: f64,
    width: f64,
    is_dashed: bool,
}

impl Style {
    pub fn new(colour: Color, is_selected: bool) -> Self {
        let opacity = if is_selected { 1.0 } else { FAINT };
        Self { colour, opacity, fill: 0.1, width: 1.0, is_dashed: false }
    }

    pub fn bold(self) -> Self {
        Self { width: 2.0, ..self }
    }

    /// Halfway to full strength.
    pub fn stronger(self) -> Self {
        Self { opacity: self.opacity.midpoint(1.0), ..self }
    }

    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// For what is there but does nothing at present.
    pub fn switched_off(self) -> Self {
        Self { opacity: self.opacity * 0.75, ..self.dashed() }
    }

    /// For shapes that may cover a whole room.
    pub fn thinly_filled(self) -> Self {
        Self { fill: self.fill / 3.0, ..self }
    }

    pub fn unfilled(self) -> Self {
        Self { fill: 0.0, ..self }
    }

    /// A dark edge, and then itself: drawn so, a line reads on art of any colour.
    pub fn with_rim(self) -> [Self; 2] {
        let (colour, opacity) = (Color([16, 10, 20, 255]), self.opacity * 0.7);
        [Self { colour, opacity, width: self.width + 2.0, ..self }, self]
    }

    fn rgba(self, share: f64) -> [u8; 4] {
        let [r, g, b, _] = self.colour.0;
        [r, g, b, (self.opacity * share * 255.0).round() as u8]
    }
}

/// Each corner with the next, all the way round.
pub(super) fn sides(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

pub(super) struct Pen<'a> {
    pixel_from_world: DAffine2,
    pixels_per_point: f64,
    /// A little more than the view. All is cut to it before it becomes `f32`.
    clip: Bounds,
    gizmo_vertices: &'a mut Vec<GizmoVertex>,
}

impl<'a> Pen<'a> {
    pub fn new(frame: &Frame, gizmo_vertices: &'a mut Vec<GizmoVertex>) -> Self {
        let pixels_per_point = frame.pixels_per_point.max(1.0);
        let clip = frame.view.pixels().grown(8.0 * pixels_per_point);
        Self {
            pixel_from_world: frame.view.pixel_from_world(),
            pixels_per_point,
            clip,
            gizmo_vertices,
        }
    }

    /// That many points, in world units.
    pub fn units(&self, points: f64) -> f64 {
        points * self.pixels_per_point / self.pixel_from_world.x_axis.x
    }

    /// An outline with a faint fill.
    pub fn shape(&mut self, outline: &[DVec2], style: Style) {
        for part in convex_parts(outline) {
            let pixels = part.into_iter().map(|point| self.pixel(point)).collect();
            self.fill_convex(pixels, style.rgba(style.fill));
        }
        self.outline(outline, style);
    }

    pub fn outline(&mut self, outline: &[DVec2], style: Style) {
        // The dashes run on round corners, or a circle's short sides would each be one whole dash.
        let mut travelled = 0.0;
        for (from, to) in sides(outline) {
            let (from, to) = (self.pixel(from), self.pixel(to));
            self.pixel_line(from, to, travelled, style);
            travelled += from.distance(to);
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, style: Style) {
        self.pixel_line(self.pixel(from), self.pixel(to), 0.0, style);
    }

    /// Nothing, if it is too short to point anywhere.
    pub fn arrow(&mut self, from: DVec2, to: DVec2, style: Style) {
        let (from, to, style) = (self.pixel(from), self.pixel(to), style.bold());
        let (way, length) = (to - from).normalize_and_length();
        if length < 2.0 {
            return;
        }
        let back = -way * (ARROWHEAD * self.pixels_per_point).min(length * 0.6);
        for style in style.with_rim() {
            self.pixel_line(from, to, 0.0, style);
            for side in [-0.6, 0.6] {
                self.stroke(to, to + back + back.perp() * side, style);
            }
        }
    }

    fn pixel(&self, point: DVec2) -> DVec2 {
        self.pixel_from_world.transform_point2(point)
    }

    fn width(&self, style: Style) -> f64 {
        (style.width * self.pixels_per_point).round()
    }

    fn pixel_line(&mut self, mut from: DVec2, mut to: DVec2, travelled: f64, style: Style) {
        if from.cmpeq(to).any() {
            // A level or plumb line is sharpest when it covers whole pixels.
            let to_middle = self.width(style) % 2.0 / 2.0;
            (from, to) = (snap(from) + to_middle, snap(to) + to_middle);
        }
        let (way, length) = (to - from).normalize_and_length();
        let Some((start, end)) = self.span_in_clip(from, way, length) else { return };
        let at = |distance: f64| from + way * distance;
        if !style.is_dashed {
            return self.stroke(at(start), at(end), style);
        }
        let (period, dash) = (DASH_PERIOD * self.pixels_per_point, DASH * self.pixels_per_point);
        let first = start - (travelled + start) % period;
        let most = (end - first).min(self.clip.size().element_sum()) / period;
        for count in 0..=most as u32 {
            let begins = first + f64::from(count) * period;
            let (begins, ends) = (begins.max(start), (begins + dash).min(end));
            if begins < ends {
                self.stroke(at(begins), at(ends), style);
            }
        }
    }

    /// How far along a line it enters the clip and leaves it.
    fn span_in_clip(&self, from: DVec2, way: DVec2, length: f64) -> Option<(f64, f64)> {
        let (low, high) = ((self.clip.min - from) / way, (self.clip.max - from) / way);
        let start = low.min(high).max_element().max(0.0);
        let end = low.max(high).min_element().min(length);
        (start < end).then_some((start, end))
    }

    fn stroke(&mut self, from: DVec2, to: DVec2, style: Style) {
        let (way, width) = ((to - from).normalize_or_zero(), self.width(style));
        let fades_at = width / 2.0 + 0.5;
        let corner = |end: DVec2, side: f64| GizmoVertex {
            pixel: (end + way.perp() * (side * fades_at)).as_vec2(),
            edge: DVec2::new(side * fades_at, fades_at).as_vec2(),
            colour: style.rgba(1.0),
        };
        // Ending a little late closes the corner between two lines.
        let cap = way * if style.is_dashed { 0.0 } else { 0.25 * width };
        let (from, to) = (from - cap, to + cap);
        self.fan(&[corner(from, -1.0), corner(from, 1.0), corner(to, 1.0), corner(to, -1.0)]);
    }

    fn fill_convex(&mut self, mut corners: Vec<DVec2>, colour: [u8; 4]) {
        let Bounds { min, max } = self.clip;
        for (on_edge, inward) in
            [(min, DVec2::X), (min, DVec2::Y), (max, DVec2::NEG_X), (max, DVec2::NEG_Y)]
        {
            let depth = |point: DVec2| (point - on_edge).dot(inward);
            if corners.iter().any(|corner| depth(*corner) < 0.0) {
                let keep = |(from, to): (DVec2, DVec2)| {
                    let (here, there) = (depth(from), depth(to));
                    let crossing = from.lerp(to, here / (here - there));
                    let crosses = (here < 0.0) != (there < 0.0);
                    [(here >= 0.0).then_some(from), crosses.then_some(crossing)]
                };
                corners = sides(&corners).flat_map(keep).flatten().collect();
            }
        }
        let solid = |corner: DVec2| GizmoVertex { pixel: corner.as_vec2(), edge: Vec2::Y, colour };
        self.fan(&corners.into_iter().map(solid).collect::<Vec<_>>());
    }

    fn fan(&mut self, corners: &[GizmoVertex]) {
        let Some((first, rest)) = corners.split_first() else { return };
        for pair in rest.windows(2) {
            if self.gizmo_vertices.len() + 3 <= MAX_VERTICES {
                self.gizmo_vertices.extend([*first, pair[0], pair[1]]);
            }
        }
    }
}
