//! From the pointer's path to the cells that a tool changes.

use belfry_scene::tiles::{Cell, CellRect, Tilemap};
use glam::IVec2;

use super::{Blend, Block, Paint, Region, Surface, region::line};
use crate::EditError;

/// A fill that starts outside the map's tiles goes this far each way.
const OPEN_REACH: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Pick,
    Stamp,
    Erase,
    Select,
}

/// The paint, and how tools lay it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brush {
    pub paint: Paint,
    /// For Stamp, and for a selection that is moved.
    pub blend: Blend,
    /// The side of the tip of Brush, Line and Erase, in cells.
    pub size: i32,
    /// Whether each cell gets one of the block's tiles, rather than the block being a pattern.
    pub random: bool,
    /// Whether Rectangle draws only its border.
    pub hollow: bool,
}

impl Default for Brush {
    fn default() -> Self {
        let paint = Paint::Block(Block::single(Cell::new(0, 0).unwrap_or_default()));
        Self { paint, blend: Blend::Merge, size: 1, random: false, hollow: false }
    }
}

/// One press, drag and release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    tool: Tool,
    shift: bool,
    from: IVec2,
    /// The cells that the pointer was seen on since [`Stroke::go_on`]. Never empty.
    path: Vec<IVec2>,
    /// The selection, if the stroke drags it.
    carried: Option<CellRect>,
}

/// The cells that a stroke names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub region: Region,
    /// Where a fill of an open region stopped.
    pub stopped_at: Option<CellRect>,
}

impl Stroke {
    /// A fill goes at most this far each way from where it starts.
    pub const FILL_REACH: i32 = 1023;

    pub fn begin(tool: Tool, at: IVec2, shift: bool, selection: Option<CellRect>) -> Self {
        let carried = selection.filter(|rect| tool == Tool::Select && rect.contains(at));
        Self { tool, shift, from: at, path: vec![at], carried }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn at(&self) -> IVec2 {
        self.path.last().copied().unwrap_or(self.from)
    }

    /// Shift may go down or up on the way, but an Erase stays the kind that it began as.
    pub fn move_to(&mut self, at: IVec2, shift: bool) {
        if self.tool != Tool::Erase {
            self.shift = shift;
        }
        if !self.is_freehand() {
            self.path = vec![at];
        } else if at != self.at() {
            self.path.push(at);
        }
    }

    /// Forgets the path so far, once it is painted.
    pub fn go_on(&mut self) {
        self.path = vec![self.at()];
    }

    /// Whether it paints as it goes, rather than when the button comes up.
    pub fn is_freehand(&self) -> bool {
        matches!((self.tool, self.shift), (Tool::Brush | Tool::Stamp, _) | (Tool::Erase, false))
    }

    /// Whether it changes cells at all.
    pub fn edits(&self) -> bool {
        self.carried.is_some() || !matches!(self.tool, Tool::Pick | Tool::Select)
    }

    /// Where it ends. Shift keeps a line level, plumb or at 45°, and a rectangle square.
    fn end(&self) -> IVec2 {
        let way = self.at() - self.from;
        let longest = way.abs().max_element();
        let square = IVec2::select(way.cmplt(IVec2::ZERO), -IVec2::ONE, IVec2::ONE) * longest;
        self.from
            + match self.tool {
                Tool::Rectangle if self.shift => square,
                Tool::Line if self.shift => {
                    IVec2::select((way.abs() * 2).cmpgt(IVec2::splat(longest)), square, IVec2::ZERO)
                }
                _ => way,
            }
    }

    /// The rectangle that it spans, or where the selection that it drags is now.
    pub fn rect(&self) -> CellRect {
        let way = self.end() - self.from;
        let moved = self.carried.map(|rect| CellRect { min: rect.min + way, max: rect.max + way });
        moved.unwrap_or(CellRect::between(self.from, self.end()))
    }

    /// `reach` limits a fill, which a preview keeps short.
    pub fn mark(
        &self,
        surface: &Surface<'_>,
        brush: &Brush,
        map: &Tilemap,
        reach: i32,
    ) -> Result<Mark, EditError> {
        let rect = self.rect();
        let region = match self.tool {
            Tool::Fill => {
                let bound = fill_bound(map, self.at(), reach.min(Self::FILL_REACH));
                let (region, is_open) = surface.flood(self.at(), bound);
                return Ok(Mark { region, stopped_at: is_open.then_some(bound) });
            }
            Tool::Line => self.trail(&[self.from, self.end()], brush)?,
            _ if self.is_freehand() => self.trail(&self.path, brush)?,
            Tool::Rectangle if brush.hollow => {
                let CellRect { min, max } = rect;
                let corners = [min, min.with_x(max.x), max, min.with_y(max.y), min];
                Region::of_rects(
                    corners.windows(2).map(|side| CellRect::between(side[0], side[1])),
                )?
            }
            _ => Region::of_rects([rect])?,
        };
        Ok(Mark { region, stopped_at: None })
    }

    /// What the tool's tip covers on its way through `points`.
    fn trail(&self, points: &[IVec2], brush: &Brush) -> Result<Region, EditError> {
        let size = brush.size.max(1);
        let tip = |at: IVec2| match (&brush.paint, self.tool) {
            // A dragged stamp lands edge to edge with the first.
            (Paint::Block(block), Tool::Stamp) => {
                block.rect_at(at - (at - self.from).rem_euclid(block.size()))
            }
            (Paint::Block(block), Tool::Brush | Tool::Line)
                if block.size() != IVec2::ONE && !brush.random =>
            {
                block.rect_at(at)
            }
            _ => CellRect { min: at - (size - 1) / 2, max: at + size / 2 },
        };
        let mut tips = Vec::from_iter(points.first().copied().map(tip));
        for pair in points.windows(2) {
            tips.extend(line(pair[0], pair[1])?.map(tip));
        }
        tips.dedup();
        Region::of_rects(tips)
    }

    pub fn apply(
        &self,
        surface: &mut Surface<'_>,
        brush: &Brush,
        mark: &Mark,
    ) -> Result<(), EditError> {
        let region = &mark.region;
        let origin = match self.tool {
            Tool::Rectangle => self.rect().min,
            Tool::Fill => self.at(),
            _ => self.from,
        };
        match (self.tool, &brush.paint) {
            (Tool::Pick | Tool::Select, _) => {
                if let Some(from) = self.carried.filter(|from| *from != self.rect()) {
                    let block = Block::lift(&surface.cells, from)?;
                    if !self.shift {
                        surface.erase(&Region::of_rects([from])?);
                    }
                    surface.put(&block, self.rect().min, brush.blend)?;
                }
            }
            (Tool::Erase, _) => surface.erase(region),
            (Tool::Stamp, _) => surface.paint(region, origin, brush.blend),
            (_, Paint::Block(block)) if block.cells().is_empty() => surface.erase(region),
            (_, Paint::Block(block)) if brush.random => surface.scatter(block, region),
            _ => surface.paint(region, origin, Blend::Merge),
        }
        Ok(())
    }
}

/// The rectangle round the tiles of all layers or, from outside that, the cells near `start`.
fn fill_bound(map: &Tilemap, start: IVec2, reach: i32) -> CellRect {
    let bounds = map.layers.iter().filter_map(|layer| layer.cells.bounds());
    let all = bounds.reduce(|all, one| all.including(one.min).including(one.max));
    let near = CellRect { min: start - OPEN_REACH, max: start + OPEN_REACH };
    let bound = all.filter(|all| all.contains(start)).unwrap_or(near);
    CellRect { min: bound.min.max(start - reach), max: bound.max.min(start + reach) }
}
