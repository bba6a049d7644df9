//! The left of a row: its dot, its label, and their menus.

use belfry_reflect::{Kind, Value};
use egui::{Rect, Response, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, pos2};
use lucide_icons::Icon;

use super::{Form, FormAction, FormEdit, Slot};
use crate::{
    theme::{self, Look},
    widgets,
};

/// The margin at the left of each row, where its dot goes.
const GUTTER: f32 = 14.0;
const INDENT: f32 = 10.0;

impl Form<'_> {
    /// The dot and the label, with the label's menu.
    pub(super) fn label(
        &self,
        ui: &Ui,
        slot: &Slot<'_>,
        rect: Rect,
        edits: &mut Vec<FormEdit>,
    ) -> Response {
        let text = rect.with_min_x(rect.left() + GUTTER + slot.depth as f32 * INDENT);
        let label = ui.interact(text, ui.scope_id().with("label"), Sense::CLICK);
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &slot.label));
        let changed = slot.is_changed() && !matches!(slot.kind, Kind::Group(_));
        widgets::paint_line(
            ui,
            text,
            &slot.label,
            theme::body(),
            match (changed, &self.prefab) {
                (true, Some(_)) => theme::OVERRIDE,
                (true, None) => theme::TEXT,
                (false, _) => theme::TEXT_SOFT,
            },
        );
        let label = label.on_hover_ui(|ui| {
            ui.label(egui::RichText::new(&slot.label).font(theme::strong(12.5)).color(theme::TEXT));
            ui.label(slot.tip());
            let unread =
                if slot.dim { "Dim because nothing reads it as things are set. " } else { "" };
            widgets::note(ui, format!("{unread}Path: {}", slot.path), theme::TEXT_FAINT);
        });
        let expect = |ui: &mut Ui, edits: &mut Vec<FormEdit>| {
            let tip = "Makes this run expect this value on this step. Saved as a take, it is checked after every edit.";
            if self.is_live && widgets::button(ui, "Expect this", tip).clicked() {
                edits.push(FormEdit { action: FormAction::Expect, ..slot.set(Value::None) });
            }
        };
        let Some(base) = slot.base.filter(|_| changed) else {
            if self.is_live && slot.base.is_some() {
                label.context_menu(|ui| expect(ui, edits));
            }
            return label;
        };

        let (reset, tip) = match self.prefab {
            Some(_) => (
                "Revert to prefab",
                "This overrides the prefab. Click to take the prefab's value; right-click to apply it to the prefab.",
            ),
            None => ("Reset", "This differs from its default. Click to reset it."),
        };
        let dot = ui.interact(
            rect.with_max_x(rect.left() + GUTTER),
            ui.scope_id().with("dot"),
            Sense::CLICK,
        );
        dot.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Reset {}", slot.name)));
        let (at, radius) =
            (pos2(rect.left() + 6.0, rect.center().y), if dot.hovered() { 4.5 } else { 3.0 });
        if self.prefab.is_some() {
            let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                .map(|way| at + way * (radius + 1.5));
            ui.painter().add(Shape::convex_polygon(corners.into(), theme::OVERRIDE, Stroke::NONE));
        } else {
            ui.painter().circle_filled(at, radius, theme::ACCENT);
        }
        if dot.clicked() {
            edits.push(slot.set(base.clone()));
        }
        for response in [&dot.on_hover_text(tip), &label] {
            response.context_menu(|ui| {
                expect(ui, edits);
                if widgets::button(ui, reset, "Puts back its default, or its prefab's value.")
                    .clicked()
                {
                    edits.push(slot.set(base.clone()));
                }
                if self.prefab.is_some()
                    && widgets::button(
                        ui,
                        "Apply to prefab",
                        "Gives this value to the prefab, and so to every instance.",
                    )
                    .clicked()
                {
                    edits.push(FormEdit {
                        action: FormAction::ApplyToPrefab,
                        ..slot.set(Value::None)
                    });
                }
            });
        }
        label
    }
}

/// An item's remove button, and its label's menu.
pub(super) fn list_item_tools(
    ui: &Ui,
    list: &Slot<'_>,
    index: usize,
    label: &Response,
    button: Rect,
    edits: &mut Vec<FormEdit>,
) {
    let Value::List(items) = list.value() else { return };
    let mut change = |edit: &dyn Fn(&mut Vec<Value>)| {
        let mut items = items.clone();
        edit(&mut items);
        edits.push(list.set(Value::List(items)));
    };
    let name = format!("Remove {} [{index}]", list.name);
    if widgets::icon_button_at(
        ui,
        button,
        Look::new(Icon::X, theme::TEXT_FAINT),
        &name,
        "Removes this item. Right-click its number to move or copy it.",
    )
    .clicked()
    {
        change(&|items| drop(items.remove(index)));
    }
    label.context_menu(|ui| {
        if index > 0 && widgets::button(ui, "Move up", "Swaps it with the item above.").clicked() {
            change(&|items| items.swap(index, index - 1));
        }
        if index + 1 < items.len()
            && widgets::button(ui, "Move down", "Swaps it with the item below.").clicked()
        {
            change(&|items| items.swap(index, index + 1));
        }
        if widgets::button(ui, "Duplicate", "Adds a copy after it.").clicked() {
            change(&|items| items.insert(index, items[index].clone()));
        }
    });
}
