//! Copying, pasting, deleting, flipping and turning cells.

use belfry_edit::tiles::{Block, Paint, Region, Tool, Transform, tilesets};
use belfry_scene::{AssetPath, tiles::CellRect};

use super::{Painter, Target, size_text};
use crate::session::{Session, Severity};

impl Painter {
    fn selected(&self, session: &mut Session) -> Option<CellRect> {
        if self.selection.is_none() {
            session.say(Severity::Info, "No cells are selected. Press M, and drag over some.");
        }
        self.selection
    }

    pub(super) fn copy(&self, ctx: &egui::Context, session: &mut Session, target: &Target) {
        let Some(rect) = self.selected(session) else { return };
        if let Some(block) = session.checked(Block::lift(&target.cells(), rect)) {
            ctx.copy_text(block.to_text(&target.map.tilesets));
            session.say(Severity::Info, format!("Copied {}", size_text(block.size())));
        }
    }

    pub(super) fn cut(&self, ctx: &egui::Context, session: &mut Session, target: &Target) {
        self.copy(ctx, session, target);
        self.delete(session, target);
    }

    pub(super) fn delete(&self, session: &mut Session, target: &Target) {
        let Some(rect) = self.selected(session) else { return };
        target.paint(session, "Delete tiles", &self.brush.paint, |surface| {
            Region::of_rects([rect]).map(|region| surface.erase(&region))
        });
    }

    /// Puts a block under the pointer, for stamping. The map gets the tilesets that it needs.
    pub(super) fn paste(
        &mut self,
        session: &mut Session,
        target: &Target,
        block: &Block,
        from: &[AssetPath],
    ) {
        let used = block.cells().tiles().filter_map(|(_, cell)| from.get(cell.tile()?.0));
        let used: std::collections::BTreeSet<&AssetPath> = used.collect();
        target.edit_map(session, "Add tilesets", |map| {
            used.into_iter().try_for_each(|path| tilesets::attach(map, path).map(drop))
        });
        session.load_references();
        let Some(target) = self.target(session) else { return };
        self.brush.paint = Paint::Block(block.renumbered(from, &target.map.tilesets));
        self.use_tool(Tool::Stamp);
        session
            .say(Severity::Info, format!("Click to stamp the pasted {}.", size_text(block.size())));
    }

    /// Flips or turns the selected cells where they are or, with none selected, the brush.
    pub(super) fn transform(
        &mut self,
        session: &mut Session,
        target: &Target,
        transform: Transform,
    ) {
        match (self.selection, self.block()) {
            (Some(rect), _) => {
                let name = match transform {
                    Transform::FlipX | Transform::FlipY => "Flip tiles",
                    Transform::Turn | Transform::TurnBack => "Turn tiles",
                };
                let landed = target.paint(session, name, &self.brush.paint, |surface| {
                    let block = Block::lift(&surface.cells, rect)?.transformed(transform);
                    surface.erase(&Region::of_rects([rect])?);
                    surface.put(&block, rect.min, self.brush.blend)?;
                    Ok(block.rect_at(rect.min))
                });
                self.selection = landed.or(self.selection);
            }
            (None, Some(block)) => self.brush.paint = Paint::Block(block.transformed(transform)),
            (None, None) => session.say(
                Severity::Info,
                "A terrain chooses its own tiles, so it doesn't flip or turn.",
            ),
        }
    }
}
