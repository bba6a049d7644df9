//! Rows of labels and controls for any field table: the Inspector's, the settings' and the tiles'.

mod arithmetic;
mod controls;
mod references;

use belfry_reflect::{Field, Kind, Record, Reflect, Schema, Value};
use egui::{Align, Layout, Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Described},
};

/// The margin at the left of each row, where its dot goes.
const GUTTER: f32 = 14.0;
const INDENT: f32 = 10.0;

pub struct Form<'a> {
    pub session: &'a Session,
    /// Starts each control's accessible name: "Collider" in "Collider Size x".
    pub title: &'a str,
    pub schema: &'a Schema,
    /// One group for each thing being edited. The first is the one shown.
    pub values: Vec<Value>,
    /// What the prefab gives, which the dots then go by instead of the defaults.
    pub prefab: Option<Value>,
    /// Says which fields are dim.
    pub record: Option<&'a dyn Reflect>,
    pub filter: &'a str,
    pub hidden: Vec<&'a str>,
    /// Whether its fields are of a running node, which a take can name.
    pub is_live: bool,
}

/// What someone asked of the field at `path`.
pub struct FormEdit {
    pub path: String,
    /// The field's label, to name the undo step by.
    pub label: String,
    pub action: FormAction,
}

pub enum FormAction {
    Set(Value),
    ApplyToPrefab,
    /// Have the run expect its present value.
    Expect,
}

/// One value's place in the form.
#[derive(Clone)]
struct Slot<'a> {
    field: &'a Field,
    kind: &'a Kind,
    path: String,
    label: String,
    /// Its accessible name.
    name: String,
    depth: usize,
    values: Vec<&'a Value>,
    /// What its dot resets it to. A list's items have no dots.
    base: Option<&'a Value>,
    dim: bool,
}

impl Slot<'_> {
    fn value(&self) -> &Value {
        self.values.first().copied().unwrap_or(&Value::None)
    }

    fn is_mixed(&self) -> bool {
        self.values.iter().any(|value| *value != self.value())
    }

    fn is_changed(&self) -> bool {
        !self.field.readonly
            && self.base.is_some_and(|base| self.values.iter().any(|value| *value != base))
    }

    fn set(&self, value: Value) -> FormEdit {
        FormEdit {
            path: self.path.clone(),
            label: self.field.label.to_string(),
            action: FormAction::Set(value),
        }
    }

    fn tip(&self) -> String {
        self.field
            .unit
            .map_or(self.field.help.to_string(), |unit| format!("{} In {unit}.", self.field.help))
    }
}

/// Shows one struct's fields. If one was edited, returns its label and the struct as it is now.
pub fn edit_record<T: Record + Clone>(
    ui: &mut Ui,
    session: &Session,
    title: &str,
    record: &T,
) -> Option<(String, T)> {
    let form = Form {
        record: Some(record),
        ..Form::new(session, title, T::schema(), vec![record.to_value()])
    };
    let FormEdit { path, label, action: FormAction::Set(value) } = form.show(ui).pop()? else {
        return None;
    };
    let mut changed = record.clone();
    T::schema().set(&mut changed, &path, value).ok().map(|()| (label, changed))
}

impl<'a> Form<'a> {
    pub fn new(
        session: &'a Session,
        title: &'a str,
        schema: &'a Schema,
        values: Vec<Value>,
    ) -> Self {
        Self {
            session,
            title,
            schema,
            values,
            prefab: None,
            record: None,
            filter: "",
            hidden: Vec::new(),
            is_live: false,
        }
    }

    /// Whether the filter leaves anything of it.
    pub fn has_match(&self) -> bool {
        widgets::matches(self.filter, self.title)
            || self.schema.fields.iter().any(|field| self.shows(field))
    }

    fn shows(&self, field: &Field) -> bool {
        let inner = if let Kind::Group(schema) | Kind::Optional(schema) = field.kind {
            schema.fields.as_slice()
        } else {
            &[]
        };
        let words = |inner: &str| {
            format!("{} {} {} {inner}", self.title, field.fold.unwrap_or_default(), field.label)
        };
        let labels = inner.iter().map(|field| &*field.label).chain([""]);
        !self.hidden.contains(&&*field.name)
            && labels.map(words).any(|words| widgets::matches(self.filter, &words))
    }

    pub fn show(&self, ui: &mut Ui) -> Vec<FormEdit> {
        let mut edits = Vec::new();
        let shown = self.schema.fields.iter().filter(|field| self.shows(field));
        let slots: Vec<Slot<'_>> = shown.map(|field| self.top_slot(field)).collect();
        ui.push_id(self.title, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for run in slots.chunk_by(|a, b| a.field.fold == b.field.fold) {
                let fold = run.first().and_then(|slot| slot.field.fold);
                if fold.is_none_or(|fold| self.fold(ui, fold, run)) {
                    run.iter().for_each(|slot| self.slot(ui, slot, &mut edits));
                }
            }
        });
        edits
    }

    fn top_slot<'s>(&'s self, field: &'s Field) -> Slot<'s> {
        Slot {
            field,
            kind: &field.kind,
            path: field.name.to_string(),
            label: field.label.to_string(),
            name: format!("{} {}", self.title, field.label),
            depth: field.fold.is_some().into(),
            values: self.values.iter().filter_map(|value| value.child(&field.name)).collect(),
            base: self
                .prefab
                .as_ref()
                .and_then(|prefab| prefab.child(&field.name))
                .or(Some(&field.default)),
            dim: self.record.is_some_and(|record| !record.reads(&field.name)),
        }
    }

    /// A fold's heading; says whether it is open. Filtering opens every fold.
    fn fold(&self, ui: &mut Ui, fold: &str, slots: &[Slot<'_>]) -> bool {
        let id = egui::Id::unique(("fold", self.title, fold));
        let open = !self.filter.is_empty() || ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let changed = slots.iter().filter(|slot| slot.is_changed()).count();
        let detail =
            if changed > 0 && !open { format!("{changed} changed") } else { String::new() };
        let row = widgets::Row {
            depth: Some(0),
            open: Some(open),
            color: theme::TEXT_SOFT,
            detail: &detail,
            ..widgets::Row::new(fold)
        };
        let labels: Vec<&str> = slots.iter().map(|slot| slot.label.as_str()).collect();
        if row
            .show(ui)
            .described(
                format!("{} {fold} fold", self.title),
                &format!("Shows or hides {}.", labels.join(", ")),
            )
            .clicked()
        {
            ui.data_mut(|data| data.insert_temp(id, !open));
        }
        open
    }

    fn slot(&self, ui: &mut Ui, slot: &Slot<'_>, edits: &mut Vec<FormEdit>) {
        self.row(ui, slot, None, edits);
    }

    /// A value's row, and those of what it holds. `list` is the list that it is an item of, and its place there.
    fn row(
        &self,
        ui: &mut Ui,
        slot: &Slot<'_>,
        list: Option<(&Slot<'_>, usize)>,
        edits: &mut Vec<FormEdit>,
    ) {
        let lines = if slot.field.multiline { 3.0 } else { 1.0 };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT * lines));
        let mut row = ui.new_child(UiBuilder::new().id_salt(&slot.path).max_rect(rect));
        if slot.dim {
            row.multiply_opacity(0.4);
        }
        let first_line = rect.with_max_y(rect.top() + theme::ROW_HEIGHT);
        let split = rect.left() + (rect.width() * 0.42).clamp(90.0, 170.0);
        let label = self.label(&row, slot, first_line.with_max_x(split), edits);
        let mut control = rect.with_min_x(split).shrink2(vec2(0.0, 1.0));
        if let Some((list, index)) = list {
            control.max.x -= 22.0;
            list_item_tools(
                &row,
                list,
                index,
                &label,
                first_line.with_min_x(control.right() + 2.0).shrink(1.0),
                edits,
            );
        }
        let mut control = row.new_child(
            UiBuilder::new().max_rect(control).layout(Layout::left_to_right(Align::Center)),
        );
        if slot.field.readonly {
            // These are there to be read.
            control.visuals_mut().disabled_alpha = 0.75;
            control.disable();
        }
        edits.extend(controls::show(&mut control, self.session, slot));

        match (slot.kind, slot.value()) {
            (Kind::Group(schema) | Kind::Optional(schema), Value::Group(_)) => {
                schema
                    .fields
                    .iter()
                    .for_each(|field| self.slot(ui, &self.group_slot(slot, field), edits));
            }
            (Kind::List(kind), Value::List(items)) => {
                for index in 0..items.len() {
                    let label = format!("[{index}]");
                    let item =
                        Slot { kind, base: None, ..inner_slot(slot, &index.to_string(), label) };
                    self.row(ui, &item, Some((slot, index)), edits);
                }
            }
            _ => {}
        }
    }

    fn group_slot<'s>(&self, group: &Slot<'s>, field: &'s Field) -> Slot<'s> {
        let record = self.record.and_then(|record| {
            group.path.split('.').try_fold(record, |inner, key| inner.child(key))
        });
        Slot {
            field,
            kind: &field.kind,
            base: group.base.map(|base| base.child(&field.name).unwrap_or(&field.default)),
            dim: group.dim || record.is_some_and(|record| !record.reads(&field.name)),
            ..inner_slot(group, &field.name, field.label.to_string())
        }
    }

    /// The dot and the label, with the label's menu.
    fn label(&self, ui: &Ui, slot: &Slot<'_>, rect: Rect, edits: &mut Vec<FormEdit>) -> Response {
        let text = rect.with_min_x(rect.left() + GUTTER + slot.depth as f32 * INDENT);
        let label = ui.interact(text, ui.scope_id().with("label"), Sense::CLICK);
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &slot.label));
        let changed = slot.is_changed() && !matches!(slot.kind, Kind::Group(_));
        widgets::paint_line(
            ui,
            text,
            &slot.label,
            theme::body(),
            if changed { theme::TEXT } else { theme::TEXT_SOFT },
        );
        let label = label.on_hover_ui(|ui| {
            ui.label(egui::RichText::new(&slot.label).font(theme::strong(12.5)).color(theme::TEXT));
            ui.label(slot.tip());
            let unread =
                if slot.dim { "Dim because nothing reads it as things are set. " } else { "" };
            widgets::note(ui, format!("{unread}Path: {}", slot.path), theme::TEXT_FAINT);
        });
        let expect = |ui: &mut Ui, edits: &mut Vec<FormEdit>| {
            let tip = "Has this run expect this value on this step. Saved as a take, it is checked after every edit.";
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

        let (color, reset, tip) = match self.prefab {
            Some(_) => (
                theme::PREFAB,
                "Revert to prefab",
                "This overrides the prefab. Click to take the prefab's value; right-click to apply it to the prefab.",
            ),
            None => (theme::ACCENT, "Reset", "This differs from how it comes. Click to reset it."),
        };
        let dot = ui.interact(
            rect.with_max_x(rect.left() + GUTTER),
            ui.scope_id().with("dot"),
            Sense::CLICK,
        );
        dot.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Reset {}", slot.name)));
        ui.painter().circle_filled(
            pos2(rect.left() + 6.0, rect.center().y),
            if dot.hovered() { 4.5 } else { 3.0 },
            color,
        );
        if dot.clicked() {
            edits.push(slot.set(base.clone()));
        }
        for response in [&dot.on_hover_text(tip), &label] {
            response.context_menu(|ui| {
                expect(ui, edits);
                if widgets::button(ui, reset, "Puts back the value that it comes with.").clicked() {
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

fn inner_slot<'s>(outer: &Slot<'s>, key: &str, label: String) -> Slot<'s> {
    Slot {
        path: format!("{}.{key}", outer.path),
        name: format!("{} {label}", outer.name),
        label,
        depth: outer.depth + 1,
        values: outer.values.iter().filter_map(|value| value.child(key)).collect(),
        ..outer.clone()
    }
}

/// An item's remove button, and its label's menu.
fn list_item_tools(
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
