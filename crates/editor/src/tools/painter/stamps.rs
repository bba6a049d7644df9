//! Blocks that are saved with the map.

use belfry_edit::tiles::{Block, Paint, Tool, layers::free_name};
use egui::{Rect, Ui, vec2};
use lucide_icons::Icon;

use super::{Fold, Painter, Target, layers::RenamedRow, right_end, size_text};
use crate::{
    session::{Session, Severity},
    theme,
    widgets::{self, Described, Row},
};

const STAMPS: Fold =
    Fold { title: "Stamps", tip: "Blocks that are saved with this map.", is_main: true };

impl Painter {
    pub(super) fn save_stamp(&mut self, session: &mut Session, target: &Target) {
        let name = free_name("stamp", target.map.stamps.iter().map(|stamp| &stamp.name));
        let Some(stamp) = self.block().map(|block| block.to_stamp(name.clone())) else { return };
        target.edit_map(session, "Save stamp", |map| {
            map.stamps.push(stamp);
            Ok(())
        });
        session.say(Severity::Info, format!("Kept under Stamps as {name}."));
    }

    pub(super) fn stamps(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        if !STAMPS.show(ui, "").0 {
            return;
        }
        if target.map.stamps.is_empty() {
            widgets::note(
                ui,
                "Lift a block with Pick, then click the bookmark beside it.",
                theme::TEXT_FAINT,
            );
        }
        for (index, stamp) in target.map.stamps.iter().enumerate() {
            let detail = size_text(stamp.size);
            let selected = self
                .block()
                .is_some_and(|it| it.size() == stamp.size && *it.cells() == stamp.cells);
            let row = Row { detail: &detail, selected, reserved: 72.0, ..Row::new(&stamp.name) };
            let tip = "Click to stamp with it, and double-click to rename it.";
            let response = row.show(ui).described(format!("Stamp {}", stamp.name), tip);
            let rect = response.rect;
            if ui.is_rect_visible(rect) {
                let room =
                    Rect::from_min_size(rect.right_top() + vec2(-72.0, 2.0), vec2(44.0, 20.0));
                self.art.paint_cells(ui, room, session, target, &stamp.cells, stamp.size);
            }
            if response.clicked()
                && let Some(block) = session.checked(Block::of_stamp(stamp))
            {
                self.brush.paint = Paint::Block(block);
                self.use_tool(Tool::Stamp);
            }
            if response.double_clicked() {
                self.start_renaming(RenamedRow::Stamp(index), &stamp.name);
            }
            if let Some(name) = self.rename_box(ui, rect, RenamedRow::Stamp(index)) {
                target.edit_map(session, "Rename stamp", |map| {
                    map.stamps
                        .iter_mut()
                        .skip(index)
                        .take(1)
                        .for_each(|it| it.name.clone_from(&name));
                    Ok(())
                });
            }
            let (mut end, name) =
                (right_end(ui, rect, ("stamp", index)), format!("Delete {}", stamp.name));
            if widgets::icon_button(&mut end, Icon::X, &name, "Forgets this stamp.").clicked() {
                target.edit_map(session, &name, |map| {
                    map.stamps.retain(|other| other != stamp);
                    Ok(())
                });
            }
        }
    }
}
