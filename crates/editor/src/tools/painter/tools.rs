//! The tools' buttons, their help and their options.

use belfry_edit::tiles::{Blend, Paint, Tool, Transform};
use egui::{Button, DragValue, Key, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use glam::IVec2;
use lucide_icons::Icon;

use super::{Painter, Target, right_end, size_text};
use crate::{
    session::Session,
    theme,
    widgets::{self, Described},
};

pub const ALL: [Tool; 8] = [
    Tool::Brush,
    Tool::Line,
    Tool::Rectangle,
    Tool::Fill,
    Tool::Pick,
    Tool::Stamp,
    Tool::Erase,
    Tool::Select,
];
pub const MAX_SIZE: i32 = 32;
/// Each column of buttons' share of the width.
const SHARES: [f32; 4] = [0.225, 0.235, 0.305, 0.235];
/// A narrower tab has room for the tools' names alone.
const MIN_WIDTH_FOR_ICONS: f32 = 270.0;
const SHARES_OF_NAMES: [f32; 4] = [0.205, 0.225, 0.355, 0.215];

pub struct About {
    pub label: &'static str,
    pub key: Key,
    icon: Icon,
    help: &'static str,
}

#[rustfmt::skip]
pub fn about(tool: Tool) -> About {
    let (label, key, icon, help) = match tool {
        Tool::Brush => ("Brush", Key::B, Icon::Paintbrush, "Drag to paint. Right-click takes the cell under the pointer."),
        Tool::Line => ("Line", Key::L, Icon::Slash, "Drag from end to end. Shift keeps it level, plumb or at 45°."),
        Tool::Rectangle => ("Rectangle", Key::R, Icon::Square, "Drag from corner to corner. Shift keeps it square."),
        Tool::Fill => ("Fill", Key::G, Icon::PaintBucket, "Click to fill the joined cells that are alike, as far as the map's tiles reach."),
        Tool::Pick => ("Pick", Key::I, Icon::Pipette, "Click to take one cell as the brush, or drag to lift a block."),
        Tool::Stamp => ("Stamp", Key::S, Icon::Stamp, "Click to put the block down, its top left on the pointer's cell. Drag to repeat it."),
        Tool::Erase => ("Erase", Key::E, Icon::Eraser, "Drag to empty this layer's cells. With Shift, a whole rectangle."),
        Tool::Select => ("Select", Key::M, Icon::SquareDashed, "Drag to select, then drag that to move it. Shift leaves a copy."),
    };
    About { label, key, icon, help }
}

/// "25x2, 50 tiles".
pub fn paint_text(paint: &Paint, target: &Target) -> String {
    match paint {
        Paint::Block(block) => {
            format!(
                "{}, {}",
                size_text(block.size()),
                widgets::counted(block.cells().tile_count(), "tile")
            )
        }
        Paint::Terrain(id) => {
            format!("Terrain {}", target.terrain(*id).map_or("gone", |it| &it.name))
        }
    }
}

impl Painter {
    pub(super) fn tools(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let width = ui.available_width().min(400.0) - 6.0;
        let has_icons = width >= MIN_WIDTH_FOR_ICONS;
        let shares = if has_icons { SHARES } else { SHARES_OF_NAMES };
        for row in ALL.chunks(shares.len()) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.spacing_mut().button_padding.x = if has_icons { 4.0 } else { 1.0 };
                for (tool, share) in row.iter().zip(shares) {
                    self.tool_button(ui, *tool, width * share, has_icons);
                }
            });
        }
        // The help has a fixed height, so that changing tools moves nothing below it.
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 32.0));
        let About { label, key, help, .. } = about(self.tool);
        let help = match (self.tool, &self.brush.paint) {
            (Tool::Erase, Paint::Terrain(_)) => {
                "Drag to erase; the terrain's edges follow. With Shift, a whole rectangle."
            }
            _ => help,
        };
        let help = format!("{label} ({}): {help}", key.name());
        let color = if self.paint_mode { theme::TEXT_SOFT } else { theme::TEXT_FAINT };
        widgets::note(&mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(2.0))), help, color);

        let row = ui.horizontal(|ui| self.options(ui)).response.rect;
        let row = row.with_max_x(ui.max_rect().right());
        self.transforms(&mut right_end(ui, row, "transforms"), session, target);
        self.paint(ui, session, target);
    }

    fn tool_button(&mut self, ui: &mut Ui, tool: Tool, width: f32, has_icon: bool) {
        let About { label, key, icon, help } = about(tool);
        let text = RichText::new(label).font(theme::small());
        let button = if has_icon {
            Button::new((widgets::icon_text(icon), text))
        } else {
            Button::new(text)
        };
        let button = button
            .gap(4.0)
            .min_size(vec2(width, 24.0))
            .selected(self.paint_mode && self.tool == tool);
        if ui.add(button).described(label, &format!("{help} ({})", key.name())).clicked() {
            self.use_tool(tool);
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        let brush = &mut self.brush;
        match self.tool {
            Tool::Stamp | Tool::Select | Tool::Pick => {
                for (blend, label, tip) in [
                    (Blend::Merge, "Merge", "Leaves what is under the block's empty cells."),
                    (Blend::Replace, "Replace", "Clears what is under the block's empty cells."),
                ] {
                    if widgets::flat(ui, None, label, brush.blend == blend, tip).clicked() {
                        brush.blend = blend;
                    }
                }
            }
            Tool::Brush | Tool::Line | Tool::Erase => {
                ui.label("Size");
                ui.add(DragValue::new(&mut brush.size).range(1..=MAX_SIZE).speed(0.05)).described(
                    "Brush size",
                    "The side of the tip, in cells. A block is its own tip. ([ and ])",
                );
            }
            Tool::Rectangle => {
                ui.checkbox(&mut brush.hollow, "Hollow")
                    .described("Hollow", "Draws only the border.");
            }
            Tool::Fill => {}
        }
    }

    fn transforms(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let tip = "Each cell gets one of the brush's tiles, always the same one for that cell. Stamp stays exact. (V)";
        self.brush.random ^=
            widgets::icon_toggle(ui, Icon::Dices, "Random", self.brush.random, tip).clicked();
        for (transform, icon, name, tip) in [
            (
                Transform::Turn,
                Icon::RotateCw,
                "Turn",
                "Turns the selection or the brush clockwise. (Z; Shift+Z turns back)",
            ),
            (
                Transform::FlipY,
                Icon::FlipHorizontal2,
                "Flip Y",
                "Flips the selection or the brush top to bottom. (Y)",
            ),
            (
                Transform::FlipX,
                Icon::FlipVertical2,
                "Flip X",
                "Flips the selection or the brush left to right. (X)",
            ),
        ] {
            if widgets::icon_button(ui, icon, name, tip).clicked() {
                self.transform(session, target, transform);
            }
        }
    }

    /// What the tools paint with.
    fn paint(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let row = ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(52.0, 28.0), Sense::hover());
            ui.painter().rect_filled(rect, theme::RADIUS, theme::BACKDROP);
            self.paint_ink(ui, rect.shrink(2.0), session, target);
            ui.label(RichText::new(paint_text(&self.brush.paint, target)).color(theme::TEXT));
        });
        let mut end = right_end(ui, row.response.rect.with_max_x(ui.max_rect().right()), "paint");
        let tip = "Keeps this block in the map's Stamps, to use again.";
        if self.block().is_some()
            && widgets::icon_button(&mut end, Icon::BookmarkPlus, "Save stamp", tip).clicked()
        {
            self.save_stamp(session, target);
        }
    }

    fn paint_ink(&mut self, ui: &Ui, rect: Rect, session: &Session, target: &Target) {
        match &self.brush.paint {
            Paint::Block(block) => {
                self.art.paint_cells(ui, rect, session, target, block.cells(), block.size())
            }
            Paint::Terrain(id) => {
                let size = IVec2::new(4, 2);
                let sample = super::terrains::sample(target, *id, size);
                self.art.paint_cells(ui, rect, session, target, &sample, size);
            }
        }
    }
}

/// Whether it lays the brush's tiles.
pub fn uses_ink(tool: Tool) -> bool {
    match tool {
        Tool::Brush | Tool::Line | Tool::Rectangle | Tool::Fill | Tool::Stamp => true,
        Tool::Pick | Tool::Erase | Tool::Select => false,
    }
}
