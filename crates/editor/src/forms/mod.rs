//! Controls that read the session, for any panel, tool or dialog to use: lists, menus, and the rows
//! of labels and controls that a [`Form`] makes of a field table.

mod arithmetic;
mod choices;
mod controls;
mod label;
mod menus;
mod messages;
mod properties;
mod references;
mod slot;
mod variables;

use belfry_reflect::{Field, Kind, Record, Reflect, Schema, Value};
use belfry_scene::Variable;
pub use choices::{chapter_list, component_choices, node_choices, placeable_scenes};
use egui::{Align, Layout, Ui, UiBuilder, vec2};
use label::list_item_tools;
pub use menus::{menu_item, menu_row, node_menu, reach_menu};
pub use messages::{go_to_message, message_list};
use slot::Slot;
pub use variables::variable_types;

use crate::{
    log::Logged,
    session::Session,
    theme,
    widgets::{self, Described},
};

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
    /// The same, for the fields of groups and of lists' items.
    pub hidden_inside: &'a [&'a str],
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
    /// Add its present value to what the run expects.
    Expect,
    /// Add a variable of this name, with this first value, to the project.
    Declare(String, Variable),
}

/// Shows one struct's fields. If one was edited, returns its label and the struct as it is now.
pub fn edit_record<T: Record + Clone>(
    ui: &mut Ui,
    session: &Session,
    title: &str,
    record: &T,
) -> Option<(String, T)> {
    edit_with(ui, Form::new(session, title, T::schema(), vec![record.to_value()]), record)
}

/// Like [`edit_record`], for values that follow from others, and so have no defaults for dots to go by.
pub fn edit_derived<T: Record + Clone>(
    ui: &mut Ui,
    session: &Session,
    title: &str,
    record: &T,
) -> Option<(String, T)> {
    let form = Form::new(session, title, T::schema(), vec![record.to_value()]);
    edit_with(ui, Form { prefab: Some(record.to_value()), ..form }, record)
}

/// Like [`edit_record`], with a form of the caller's own making.
pub fn edit_with<'a, T: Record + Clone>(
    ui: &mut Ui,
    form: Form<'a>,
    record: &'a T,
) -> Option<(String, T)> {
    let form = Form { record: Some(record), ..form };
    let FormEdit { path, label, action: FormAction::Set(value) } = form.show(ui).pop()? else {
        return None;
    };
    let mut changed = record.clone();
    T::schema()
        .set(&mut changed, &path, value)
        .or_log("can't set a field")
        .map(|()| (label, changed))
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
            hidden_inside: &[],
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
        !field.hidden
            && !self.hidden.contains(&&*field.name)
            && (self.filter.is_empty()
                || labels.map(words).any(|words| widgets::matches(self.filter, &words)))
    }

    pub fn show(&self, ui: &mut Ui) -> Vec<FormEdit> {
        let mut edits = Vec::new();
        let shown = self.schema.fields.iter().filter(|field| self.shows(field));
        let slots: Vec<Slot<'_>> = shown.map(|field| self.top_slot(field)).collect();
        ui.push_id(self.title, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for run in slots.chunk_by(|a, b| a.field.fold == b.field.fold) {
                let fold = run.first().and_then(|slot| slot.field.fold);
                let top = ui.cursor().top();
                if fold.is_none_or(|fold| self.fold(ui, fold, run)) {
                    run.iter().for_each(|slot| self.row(ui, slot, None, &mut edits));
                    widgets::reveal(ui, self.fold_id(fold.unwrap_or_default()), since(ui, top));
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
            dim: self.record.is_some_and(|record| !record.has_effect(&field.name)),
        }
    }

    fn fold_id(&self, fold: &str) -> egui::Id {
        egui::Id::unique(("fold", self.title, fold))
    }

    /// A fold's heading; says whether it is open. Filtering opens every fold.
    fn fold(&self, ui: &mut Ui, fold: &str, slots: &[Slot<'_>]) -> bool {
        let id = self.fold_id(fold);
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
            widgets::reveal_next_frame(ui.ctx(), id);
        }
        open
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
        let rows_id = ui.scope_id().with(&slot.path);
        if widgets::is_needed(ui, rect) {
            let row = ui.new_child(UiBuilder::new().id_salt(&slot.path).max_rect(rect));
            if let Some(edit) = self.label_and_control(row, slot, list, edits) {
                edits.push(edit);
                widgets::reveal_next_frame(ui.ctx(), rows_id);
            }
        } else {
            // The rows after it keep their ids.
            ui.skip_ahead_auto_ids(1);
        }

        match (slot.kind, slot.value()) {
            (Kind::Group(schema) | Kind::Optional(schema), Value::Group(_)) => {
                schema
                    .fields
                    .iter()
                    .filter(|field| !self.hidden_inside.contains(&&*field.name))
                    .for_each(|field| self.row(ui, &self.group_slot(slot, field), None, edits));
                widgets::reveal(ui, rows_id, since(ui, rect.top()));
            }
            (kind, _) if properties::is_list(kind) => self.property_rows(ui, slot, edits),
            (Kind::List(kind), Value::List(items)) => {
                let mut last_top = rect.top();
                for index in 0..items.len() {
                    last_top = ui.cursor().top();
                    let label = format!("[{index}]");
                    let item = Slot { kind, base: None, ..slot.inner(&index.to_string(), label) };
                    self.row(ui, &item, Some((slot, index)), edits);
                }
                // Lists inside a list's items are short, and their + stays in sight.
                if !items.is_empty()
                    && slot.base.is_some()
                    && !slot.field.readonly
                    && let Some(edit) = controls::list_foot(ui, slot, label_end(rect), kind, items)
                {
                    edits.push(edit);
                    widgets::reveal_next_frame(ui.ctx(), rows_id);
                }
                widgets::reveal(ui, rows_id, since(ui, last_top));
            }
            (Kind::Group(_) | Kind::Optional(_) | Kind::List(_), _) => {}
            (
                Kind::Bool
                | Kind::Int
                | Kind::Float
                | Kind::Vec2
                | Kind::Text
                | Kind::Color
                | Kind::Layers
                | Kind::Node
                | Kind::Asset
                | Kind::Array
                | Kind::Map
                | Kind::Any
                | Kind::Choice(_),
                _,
            ) => {}
        }
    }

    /// Gives what was done with the control.
    fn label_and_control(
        &self,
        mut row: Ui,
        slot: &Slot<'_>,
        list: Option<(&Slot<'_>, usize)>,
        edits: &mut Vec<FormEdit>,
    ) -> Option<FormEdit> {
        if slot.dim {
            row.multiply_opacity(0.4);
        }
        let rect = row.max_rect();
        let (first_line, split) =
            (rect.with_max_y(rect.top() + theme::ROW_HEIGHT), label_end(rect));
        let label = self.label(&row, slot, first_line.with_max_x(split), edits);
        let mut control = rect.with_min_x(split).shrink2(vec2(0.0, 1.0));
        if let Some((list, index)) = list {
            control.max.x -= 22.0;
            let button = first_line.with_min_x(control.right() + 2.0).shrink(1.0);
            list_item_tools(&row, list, index, &label, button, edits);
        }
        let mut control = row.new_child(
            UiBuilder::new().max_rect(control).layout(Layout::left_to_right(Align::Center)),
        );
        if slot.field.readonly {
            // These are there to be read.
            control.visuals_mut().disabled_alpha = 0.75;
            control.disable();
        }
        controls::show(&mut control, self.session, slot)
    }

    fn group_slot<'s>(&self, group: &Slot<'s>, field: &'s Field) -> Slot<'s> {
        let record = self.record.and_then(|record| {
            group.path.split('.').try_fold(record, |inner, key| inner.child(key))
        });
        Slot {
            field,
            kind: &field.kind,
            base: group.base.map(|base| base.child(&field.name).unwrap_or(&field.default)),
            dim: group.dim || record.is_some_and(|record| !record.has_effect(&field.name)),
            ..group.inner(&field.name, field.label.to_string())
        }
    }
}

/// Where a row's control begins.
fn label_end(row: egui::Rect) -> f32 {
    row.left() + (row.width() * 0.42).clamp(90.0, 170.0)
}

/// The rows that have been laid out from `top` on.
fn since(ui: &Ui, top: f32) -> egui::Rect {
    egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=ui.cursor().top())
}
