//! The one row that trees and lists are made of.

use belfry_scene::AssetPath;
use egui::{Color32, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::{Thumbnails, paint_icon, paint_line};
use crate::theme::{self, Look};

const INDENT: f32 = 14.0;
const ARROW_WIDTH: f32 = 16.0;

/// One line of a tree or a list: an arrow, an icon, a label and a fainter detail.
pub struct Row<'a> {
    pub label: &'a str,
    pub detail: &'a str,
    pub look: Option<Look>,
    /// A file whose thumbnail, if it has one, takes the place of the icon.
    pub file: Option<&'a AssetPath>,
    pub color: Color32,
    pub selected: bool,
    /// How deep in a tree it is; `None` in a flat list, which has no room for arrows.
    pub depth: Option<usize>,
    /// Whether what it holds is shown; `None` if it holds nothing.
    pub open: Option<bool>,
    /// Room kept free at the right, for buttons.
    pub reserved: f32,
    pub sense: Sense,
}

impl<'a> Row<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            detail: "",
            look: None,
            file: None,
            color: theme::TEXT,
            selected: false,
            depth: None,
            open: None,
            reserved: 0.0,
            sense: Sense::CLICK,
        }
    }

    pub fn look(self, look: Look) -> Self {
        Self { look: Some(look), ..self }
    }

    /// Where the arrow of a row in `rect` is. The icon follows it.
    pub fn arrow_rect(rect: Rect, depth: usize) -> Rect {
        Rect::from_min_size(
            rect.min + vec2(depth as f32 * INDENT, 0.0),
            vec2(ARROW_WIDTH, rect.height()),
        )
    }

    /// The edge between two rows is the lower one's, as a click on it is.
    pub fn is_under_pointer(ui: &Ui, rect: Rect) -> bool {
        ui.rect_contains_pointer(rect.with_max_y(rect.bottom() - 0.01))
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), self.sense);
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, ui.is_enabled(), self.selected, self.label)
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        if self.selected || Self::is_under_pointer(ui, rect) {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if self.selected { theme::ACCENT_FILL } else { theme::FIELD },
            );
        }
        let arrow = self.depth.map(|depth| Self::arrow_rect(rect, depth));
        if let Some((arrow, open)) = arrow.zip(self.open) {
            paint_icon(
                ui,
                arrow.center(),
                Look::new(
                    if open { Icon::ChevronDown } else { Icon::ChevronRight },
                    theme::TEXT_FAINT,
                ),
                13.0,
            );
        }
        let mut left = arrow.map_or(rect.left() + 6.0, |arrow| arrow.right());
        if let Some(look) = self.look {
            let face = Rect::from_center_size(pos2(left + 8.0, rect.center().y), vec2(22.0, 22.0));
            let has_thumbnail =
                |file| Thumbnails::installed(ui.ctx()).is_some_and(|all| all.paint(ui, face, file));
            if !self.file.is_some_and(has_thumbnail) {
                paint_icon(ui, face.center(), look, 14.0);
            }
            left += if self.file.is_some() { 25.0 } else { 22.0 };
        }
        let room = |left: f32| {
            Rect::from_x_y_ranges(left..=rect.right() - self.reserved - 4.0, rect.y_range())
        };
        left += paint_line(ui, room(left), self.label, theme::body(), self.color) + 10.0;
        if !self.detail.is_empty() && room(left).width() > 24.0 {
            paint_line(
                ui,
                room(left),
                self.detail,
                theme::small(),
                if self.selected { theme::TEXT_SOFT } else { theme::TEXT_FAINT },
            );
        }
        response
    }
}
