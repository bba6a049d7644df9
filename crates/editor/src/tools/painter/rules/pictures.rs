//! Rules as small pictures: a pattern, and what it lays.

use belfry_edit::tiles::rules::{Pattern, Test, read_block};
use belfry_scene::tiles::{Flips, RuleOutput, Tileset};
use egui::{Color32, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use glam::IVec2;

use super::Ruled;
use crate::{
    session::Session,
    theme,
    tools::painter::{
        Painter,
        art::{fitted, points},
    },
    widgets::Described,
};

const CARD: Vec2 = vec2(64.0, 34.0);

/// Where one of a pattern's cells is, given its place from the middle.
pub fn cell_rect(whole: Rect, pattern: &Pattern, at: IVec2) -> Rect {
    let step = whole.size() / pattern.side() as f32;
    Rect::from_center_size(whole.center() + step * points(at.as_dvec2()), step)
}

impl Painter {
    pub(super) fn rule_cards(&mut self, ui: &mut Ui, session: &Session, ruled: Ruled<'_>) {
        ScrollArea::vertical()
            .id_salt("rules")
            .max_height(3.5 * (CARD.y + 3.0))
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                ui.horizontal_wrapped(|ui| {
                    for (index, rule) in ruled.rules.list.iter().enumerate() {
                        let (rect, response) = ui.allocate_exact_size(CARD, Sense::CLICK);
                        let is_selected = index == self.rule_editor.selected;
                        response.widget_info(|| {
                            WidgetInfo::selected(Role::Button, true, is_selected, "")
                        });
                        if response.described(format!("Rule {}", index + 1), &rule.name).clicked() {
                            self.rule_editor.selected = index;
                        }
                        if !ui.is_rect_visible(rect) {
                            continue;
                        }
                        ui.painter().rect_filled(
                            rect,
                            theme::RADIUS,
                            if is_selected { theme::ACCENT_FILL } else { theme::RAISED },
                        );
                        let (left, right) = rect.shrink(1.0).split_left_right_at_fraction(0.5);
                        if let Ok(pattern) = rule.pattern.parse() {
                            self.paint_pattern(
                                ui,
                                fitted(left.shrink(2.0), IVec2::ONE),
                                session,
                                ruled.looked_at,
                                &pattern,
                            );
                        }
                        rule.outputs.first().into_iter().for_each(|it| {
                            self.paint_output(ui, right.shrink(2.0), session, ruled.laid, it)
                        });
                        if !rule.active {
                            ui.painter().rect_filled(
                                rect,
                                theme::RADIUS,
                                theme::PANEL.gamma_multiply(0.7),
                            );
                        }
                        if is_selected {
                            ui.painter().rect_stroke(
                                rect,
                                theme::RADIUS,
                                (1.5, theme::ACCENT),
                                StrokeKind::Inside,
                            );
                        }
                    }
                });
            });
    }

    pub(super) fn paint_pattern(
        &mut self,
        ui: &Ui,
        whole: Rect,
        session: &Session,
        tileset: Option<&Tileset>,
        pattern: &Pattern,
    ) {
        let is_large = whole.width() > 60.0;
        for (at, test) in pattern.tests() {
            let rect = cell_rect(whole, pattern, at).shrink(if is_large { 1.0 } else { 0.25 });
            ui.painter().rect_filled(rect, 0, theme::FIELD);
            self.paint_test(ui, rect, session, tileset, test);
        }
        if is_large {
            ui.painter().rect_stroke(
                cell_rect(whole, pattern, IVec2::ZERO),
                0,
                (1.5, theme::TEXT),
                StrokeKind::Inside,
            );
        }
    }

    /// What must be there is drawn plainly, and what mustn't is crossed out.
    pub(super) fn paint_test(
        &mut self,
        ui: &Ui,
        rect: Rect,
        session: &Session,
        tileset: Option<&Tileset>,
        test: &Test,
    ) {
        const MAX_SHOWN: usize = 3;
        match (test, tileset) {
            (Test::Whatever | Test::Empty, _) => {}
            (Test::Is(tiles) | Test::IsNot(tiles), Some(tileset)) => {
                let width = rect.width() / tiles.len().clamp(1, MAX_SHOWN) as f32;
                for (index, tile) in tiles.iter().take(MAX_SHOWN).enumerate() {
                    let strip = Rect::from_min_size(
                        rect.min + vec2(width * index as f32, 0.0),
                        vec2(width, rect.height()),
                    );
                    self.art.paint_tile(ui, strip, session, tileset, (*tile, Flips::default()));
                }
            }
            (Test::Filled | Test::Is(_) | Test::IsNot(_), _) => {
                _ = ui.painter().rect_filled(rect, 0, theme::TEXT_SOFT)
            }
        }
        if matches!(test, Test::Empty | Test::IsNot(_)) {
            ui.painter().rect_filled(rect, 0, Color32::from_black_alpha(140));
            let (cross, stroke) = (
                rect.shrink(rect.width() * 0.22),
                ((rect.width() / 12.0).clamp(1.0, 2.5), theme::ERROR),
            );
            ui.painter().line_segment([cross.left_top(), cross.right_bottom()], stroke);
            ui.painter().line_segment([cross.right_top(), cross.left_bottom()], stroke);
        }
    }

    pub(super) fn paint_output(
        &mut self,
        ui: &Ui,
        room: Rect,
        session: &Session,
        tileset: Option<&Tileset>,
        output: &RuleOutput,
    ) {
        let Some((tiles, tileset)) = read_block(&output.tiles).ok().zip(tileset) else { return };
        let size = tiles.iter().fold(IVec2::ONE, |size, (at, _)| size.max(*at + 1));
        let rect = fitted(room, size);
        let step = rect.size() / points(size.as_dvec2());
        for (at, tile) in tiles {
            let place = Rect::from_min_size(rect.min + step * points(at.as_dvec2()), step);
            self.art.paint_tile(ui, place, session, tileset, (tile, Flips::default()));
        }
    }
}
