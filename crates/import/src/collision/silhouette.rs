//! The form of a tile's art, for tiles that were given no collision shape.
//!
//! Art is ragged, so only plain forms are taken: a straight slope from side to side, or a box that
//! is clearly smaller than the tile. Edges near the tile's own are moved onto them, so that
//! neighbours meet flush.

use glam::{DVec2, UVec2};
use image::RgbaImage;

/// Collision tiles are often tinted glass, so little alpha counts as drawn.
const DRAWN_ALPHA: u8 = 32;
/// The share of a tile that a block covers, with its corners rounded.
const BLOCK_SHARE: f64 = 0.6;
/// The share of its own outline that a slope or a box fills.
const FILLED_SHARE: f64 = 0.8;
/// How far art may stray from a line, as a share of the tile.
const SLACK: f64 = 0.125;

/// Lengths are pixels from the tile's top left.
#[derive(Clone, Debug, PartialEq)]
pub enum Silhouette {
    Blank,
    Block,
    Slope(Vec<DVec2>),
    /// A plank, a half block or a post, by its corners.
    Box([DVec2; 2]),
    /// Anything else, by the corners of the box round it.
    Ragged([DVec2; 2]),
}

impl Silhouette {
    /// Of the part of `image` at `corner`. What lies off the image is not drawn.
    pub fn of(image: &RgbaImage, corner: UVec2, size: UVec2) -> Self {
        let on_image = size.min(UVec2::from(image.dimensions()).saturating_sub(corner));
        let mut rows = vec![Run::default(); size.y as usize];
        let mut columns = vec![Run::default(); size.x as usize];
        for (y, row) in (0..on_image.y).zip(&mut rows) {
            for (x, column) in (0..on_image.x).zip(&mut columns) {
                if image[(corner.x + x, corner.y + y)].0[3] >= DRAWN_ALPHA {
                    row.add(x);
                    column.add(y);
                }
            }
        }
        let size = size.as_dvec2();
        let Some((bounds, drawn)) = box_round(&rows, 1.0) else { return Self::Blank };
        if let Some(outline) = slope(&columns, size) {
            return Self::Slope(outline);
        }
        // A plank's legs and a ledge's roots are left out.
        let wide_part = box_round(&rows, size.x / 2.0);
        let is_small_box = |([min, max], drawn): &([DVec2; 2], f64)| {
            ((*max - *min) / size).min_element() <= BLOCK_SHARE
                && *drawn >= FILLED_SHARE * (*max - *min).element_product()
        };
        match wide_part.into_iter().chain([(bounds, drawn)]).find(is_small_box) {
            Some((corners, _)) => Self::Box(snapped(corners, size)),
            None if drawn >= BLOCK_SHARE * size.element_product() => Self::Block,
            None => Self::Ragged(bounds),
        }
    }

    /// Whether it stands by itself as a flower or a sign does, rather than joining its neighbours.
    pub fn is_ornament(&self, size: DVec2) -> bool {
        match self {
            Self::Blank => true,
            Self::Block | Self::Slope(_) => false,
            Self::Box([min, max]) => min.x > 0.0 && max.x < size.x,
            Self::Ragged([min, max]) => max.x - min.x < size.x || min.y >= size.y / 2.0,
        }
    }
}

/// The drawn pixels of one row or column.
#[derive(Clone, Copy, Default)]
struct Run {
    start: f64,
    end: f64,
    drawn: f64,
}

impl Run {
    fn add(&mut self, at: u32) {
        if self.drawn == 0.0 {
            self.start = at.into();
        }
        self.end = f64::from(at) + 1.0;
        self.drawn += 1.0;
    }
}

/// The box round the rows that have `least` pixels drawn, and how many they have in all.
fn box_round(rows: &[Run], least: f64) -> Option<([DVec2; 2], f64)> {
    let counted = (0..).map(f64::from).zip(rows).filter(|(_, row)| row.drawn >= least);
    counted
        .map(|(y, row)| ([DVec2::new(row.start, y), DVec2::new(row.end, y + 1.0)], row.drawn))
        .reduce(|(a, drawn), (b, more)| ([a[0].min(b[0]), a[1].max(b[1])], drawn + more))
}

fn snapped([min, max]: [DVec2; 2], size: DVec2) -> [DVec2; 2] {
    let slack = size * SLACK;
    let start = DVec2::select(min.cmple(slack), DVec2::ZERO, min);
    [start, DVec2::select(max.cmpge(size - slack), size, max)]
}

/// A floor's slope, or else a ceiling's.
fn slope(columns: &[Run], size: DVec2) -> Option<Vec<DVec2>> {
    let drawn: f64 = columns.iter().map(|column| column.drawn).sum();
    [(size.y, -1.0), (0.0, 1.0)].into_iter().find_map(|(base, away): (f64, f64)| {
        let reach = |it: &Run| if away < 0.0 { size.y - it.start } else { it.end };
        let heights: Vec<_> =
            columns.iter().map(|it| if it.drawn > 0.0 { reach(it) } else { 0.0 }).collect();
        let [left, right] = [heights.first()?, heights.last()?].map(|it| usual_height(*it, size.y));
        let is_on_line = |(x, height): (u32, &f64)| {
            let line = left + (right - left) * (f64::from(x) + 0.5) / size.x;
            (height - line).abs() <= (size.y * SLACK).max(1.0)
        };
        let is_slope = (left - right).abs() >= size.y / 4.0
            && (0..).zip(&heights).all(is_on_line)
            && drawn >= FILLED_SHARE * heights.iter().sum::<f64>();
        let corners = [(0.0, 0.0), (0.0, left), (size.x, right), (size.x, 0.0)];
        let mut outline = corners.map(|(x, height)| DVec2::new(x, base + away * height)).to_vec();
        outline.dedup();
        is_slope.then_some(outline)
    })
}

/// Slopes meet at a half, a third or a quarter of a tile.
fn usual_height(height: f64, side: f64) -> f64 {
    let nearest = |parts: f64| (height / side * parts).round() * side / parts;
    let off = |parts: f64| (nearest(parts) - height).abs();
    nearest(match () {
        () if off(2.0) <= side * SLACK => 2.0,
        () if off(3.0) < off(4.0) => 3.0,
        () => 4.0,
    })
}
