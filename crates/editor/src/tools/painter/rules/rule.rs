//! The selected rule: its pattern, its outputs and its fields.

use belfry_edit::tiles::rules::{MAX_BLOCK_SIDE, Pattern, Test, block_text};
use belfry_scene::tiles::{Rule, RuleOutput};
use egui::{Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo};
use glam::IVec2;
use lucide_icons::Icon;

use super::{Ruled, pictures::cell_rect};
use crate::{
    forms,
    session::{Session, Severity},
    theme,
    tools::painter::Painter,
    widgets::{self, Described},
};

const PATTERN_SIDE: f32 = 140.0;

impl Painter {
    pub(super) fn rule(&mut self, ui: &mut Ui, session: &mut Session, ruled: Ruled<'_>) {
        let at = self.rule_editor.selected;
        let Some(rule) = ruled.rules.list.get(at) else { return };
        ui.add_space(4.0);
        let pattern = rule
            .pattern
            .parse::<Pattern>()
            .map_err(|cause| widgets::note(ui, cause.to_string(), theme::ERROR));
        let pattern = pattern
            .ok()
            .and_then(|it| ui.horizontal_top(|ui| self.pattern(ui, session, ruled, &it)).inner);
        let outputs = ui.horizontal_wrapped(|ui| self.outputs(ui, session, ruled, rule)).inner;
        let changed = (pattern
            .map(|it| ("pattern".into(), Rule { pattern: it.to_string(), ..rule.clone() })))
        .or(outputs.map(|outputs| ("outputs".into(), Rule { outputs, ..rule.clone() })))
        .or(forms::edit_record(ui, session, "Rule", rule));
        if let Some((what, changed)) = changed {
            ruled.edit(session, &format!("Set a rule's {what}"), |it| it.list[at] = changed);
        }
    }

    /// Gives the pattern, if it was changed.
    fn pattern(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        ruled: Ruled<'_>,
        pattern: &Pattern,
    ) -> Option<Pattern> {
        let (whole, _) = ui.allocate_exact_size(Vec2::splat(PATTERN_SIDE), Sense::hover());
        self.paint_pattern(ui, whole, session, ruled.looked_at, pattern);
        let asked = Some(self.rule_editor.asked.clone())
            .filter(|it| !it.is_empty())
            .map_or(Test::Filled, Test::Is);
        let mut changed = pattern.clone();
        for (at, test) in pattern.tests() {
            let rect = cell_rect(whole, pattern, at);
            let response = ui.interact(rect, ui.scope_id().with(at), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, ""));
            if response.hovered() {
                ui.painter().rect_stroke(rect, 0, (1.5, theme::ACCENT), StrokeKind::Inside);
            }
            let tip = "Click: it must be there. Right-click: it must not. Again: either will do.";
            let response = response.described(format!("Pattern {}, {}", at.x, at.y), tip);
            let wanted = response
                .clicked()
                .then(|| asked.clone())
                .or(response.secondary_clicked().then(|| asked.clone().opposite()));
            wanted
                .into_iter()
                .for_each(|it| changed.set(at, if it == *test { Test::Whatever } else { it }));
        }
        ui.vertical(|ui| {
            widgets::note(ui, "Size", theme::TEXT_FAINT);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for radius in 0..=3 {
                    let side = 2 * radius + 1;
                    let button = widgets::flat(
                        ui,
                        None,
                        &side.to_string(),
                        side == pattern.side(),
                        &format!("Looks at {side}×{side} cells."),
                    );
                    if button.accessible_name(format!("Pattern of {side}")).clicked() {
                        changed = pattern.with_radius(radius);
                    }
                }
            });
            widgets::note(ui, "A click asks for", theme::TEXT_FAINT);
            self.asked_tiles(ui, session, ruled, &asked);
        });
        (changed != *pattern).then_some(changed)
    }

    fn asked_tiles(&mut self, ui: &mut Ui, session: &Session, ruled: Ruled<'_>, asked: &Test) {
        let is_any = *asked == Test::Filled;
        if widgets::flat(
            ui,
            None,
            "Any tile",
            is_any,
            "A click asks for a cell that is painted, and a right-click for an empty one.",
        )
        .clicked()
        {
            self.rule_editor.asked.clear();
        }
        ui.horizontal(|ui| {
            let button = widgets::flat(
                ui,
                None,
                "These…",
                !is_any,
                "Chooses the tiles of the source that a click asks for.",
            );
            if let Some(tiles) = self.pick_tiles(
                &button,
                session,
                ruled.looked_at,
                "Click a tile, or drag over several of which any will do.",
            ) {
                self.rule_editor.asked = tiles.into_iter().map(|it| it.1).collect();
            }
            if !is_any {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
                self.paint_test(ui, rect, session, ruled.looked_at, asked);
            }
        });
    }

    /// Gives the outputs, if they were changed.
    fn outputs(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        ruled: Ruled<'_>,
        rule: &Rule,
    ) -> Option<Vec<RuleOutput>> {
        let mut outputs = rule.outputs.clone();
        widgets::note(
            ui,
            if outputs.len() > 1 { "Lays one of" } else { "Lays" },
            theme::TEXT_FAINT,
        );
        for (index, output) in rule.outputs.iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(36.0), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, ""));
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if response.hovered() { theme::HOVER } else { theme::FIELD },
            );
            self.paint_output(ui, rect.shrink(2.0), session, ruled.laid, output);
            let response = response
                .described(format!("Output {}", index + 1), "Click to shift it or to remove it.");
            let popup = egui::Popup::from_toggle_button_response(&response);
            popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
                ui.set_width(260.0);
                if let Some((_, changed)) = forms::edit_record(ui, session, "Output", output) {
                    outputs[index] = changed;
                }
                if widgets::button(ui, "Remove output", "Takes it off the rule.").clicked() {
                    outputs.remove(index);
                    ui.close();
                }
            });
        }
        let add = widgets::icon_button(
            ui,
            Icon::Plus,
            "Add output",
            "Adds a tile, or a block of them. With several, each cell gets one by its place.",
        );
        if let Some(tiles) = self.pick_tiles(
            &add,
            session,
            ruled.laid,
            "Click a tile, or drag over a block that is laid whole.",
        ) {
            // A block stands on the cell that fits, as a tree or a lamp would.
            let last = tiles.iter().fold(IVec2::ZERO, |last, (at, _)| last.max(*at));
            let shift = (-last.with_x(last.x / 2)).as_dvec2();
            match block_text(&tiles) {
                Some(tiles) => outputs.push(RuleOutput { tiles, shift, opaque: false }),
                None => session.say(
                    Severity::Warning,
                    format!("An output has at most {MAX_BLOCK_SIDE} cells a side."),
                ),
            }
        }
        (outputs != rule.outputs).then_some(outputs)
    }
}
