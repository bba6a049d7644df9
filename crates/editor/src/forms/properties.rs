//! A list of properties: one row for each, with the control that suits its value.

use belfry_reflect::{Color, Field, Kind, Reflect, Value};
use belfry_scene::components::Property;
use egui::{Popup, PopupCloseBehavior, Rect, Ui, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::{Form, FormAction, FormEdit, Slot};
use crate::{
    theme::{self, Look},
    widgets,
};

const BUTTON_ROOM: f32 = 24.0;

pub(super) fn is_list(kind: &Kind) -> bool {
    *kind == Vec::<Property>::kind()
}

impl Form<'_> {
    pub(super) fn property_rows(&self, ui: &mut Ui, list: &Slot<'_>, edits: &mut Vec<FormEdit>) {
        // Rows go by their place, which means nothing in lists that differ.
        if list.is_mixed() {
            return;
        }
        let all = properties_in(list);
        for (index, Property { name, value }) in all.iter().enumerate() {
            let shown = shown_as(value);
            let mut field = Field::new(name.clone(), kind_of(&shown), Value::None);
            field.help = format!("Scripts ask for it as \"{name}\".").into();
            field.multiline = value.as_str().is_some_and(|text| text.contains('\n'));
            let slot = Slot {
                field: &field,
                kind: &field.kind,
                values: vec![&shown],
                base: None,
                ..list.inner(&format!("{index}.value"), name.clone())
            };
            let (mut made, line) = (Vec::new(), ui.available_rect_before_wrap());
            ui.scope(|ui| {
                ui.set_max_width(line.width() - BUTTON_ROOM);
                self.row(ui, &slot, None, &mut made);
            });
            let mut changed = None;
            for FormEdit { path, action, .. } in made {
                let FormAction::Set(new) = action else { continue };
                let part = path.strip_prefix(&slot.path).unwrap_or_default();
                let all = changed.get_or_insert_with(|| all.clone());
                set_part(&mut all[index].value, part.trim_start_matches('.'), new);
            }
            let corner = line.right_top() + vec2(2.0 - BUTTON_ROOM, 1.0);
            let button = Rect::from_min_size(corner, vec2(20.0, theme::ROW_HEIGHT - 2.0));
            let (look, label) =
                (Look::new(Icon::X, theme::TEXT_FAINT), format!("Remove {}", slot.name));
            if widgets::icon_button_at(ui, button, look, &label, "Removes this property.").clicked()
            {
                changed.get_or_insert_with(|| all.clone()).remove(index);
            }
            edits.extend(
                changed.map(|all| FormEdit { label: name.clone(), ..list.set(all.to_value()) }),
            );
        }
    }
}

/// The button that adds a property, after asking for its name and type.
pub(super) fn add_button(ui: &mut Ui, list: &Slot<'_>) -> Option<Value> {
    let label = format!("Add to {}", list.name);
    let button = ui
        .add_enabled_ui(!list.is_mixed(), |ui| {
            widgets::icon_button(ui, Icon::Plus, &label, "Adds a property.")
        })
        .inner;
    let popup = Popup::from_toggle_button_response(&button);
    let shown = popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(220.0);
        let mut name: String = ui.data(|data| data.get_temp(button.id)).unwrap_or_default();
        let is_fresh = name.is_empty();
        widgets::name_box(ui, &mut name, is_fresh, "Property name", "What scripts will ask for.");
        let mut all = properties_in(list);
        let is_free = !name.trim().is_empty() && all.iter().all(|it| it.name != name.trim());
        let value =
            ui.add_enabled_ui(is_free, |ui| ui.horizontal_wrapped(type_buttons).inner).inner;
        let added = value.map(|value| {
            all.push(Property::new(std::mem::take(&mut name).trim(), value));
            ui.close();
            all.to_value()
        });
        ui.data_mut(|data| data.insert_temp(button.id, name));
        added
    });
    shown?.inner
}

fn type_buttons(ui: &mut Ui) -> Option<Value> {
    let types = [
        ("Number", Value::Float(0.0)),
        ("Whole number", Value::Int(0)),
        ("Text", Value::Text(String::new())),
        ("Tick", Value::Bool(false)),
        ("Colour", Value::Text(Color::WHITE.to_string())),
        ("Point", Value::Vec2(DVec2::ZERO)),
        ("Node", Value::None),
        ("List", Value::List(Vec::new())),
    ];
    let mut chosen = None;
    for (label, value) in types {
        if widgets::button(ui, label, "Adds one of this type, once it has a name of its own.")
            .clicked()
        {
            chosen = Some(value);
        }
    }
    chosen
}

fn properties_in(list: &Slot<'_>) -> Vec<Property> {
    let mut all = Vec::new();
    all.assign(list.value());
    all
}

/// Text that is a colour gets a colour's control.
fn shown_as(value: &Value) -> Value {
    let colour = value.as_str().filter(|text| text.starts_with('#')).and_then(Color::from_hex);
    colour.map_or_else(|| value.clone(), Value::Color)
}

fn kind_of(value: &Value) -> Kind {
    match value {
        Value::Bool(_) => Kind::Bool,
        Value::Int(_) => Kind::Int,
        Value::Float(_) => Kind::Float,
        Value::Vec2(_) => Kind::Vec2,
        Value::Text(_) => Kind::Text,
        Value::Color(_) => Kind::Color,
        Value::Node(_) | Value::None => Kind::Node,
        Value::List(items) => match items.first().map(kind_of) {
            Some(kind) if items.iter().all(|it| kind_of(it) == kind) => Kind::List(kind.into()),
            _ => Kind::Array,
        },
        Value::Group(_) => Kind::Map,
        Value::Word(_) | Value::Layers(_) | Value::Asset(_) | Value::Raw(_) => Kind::Any,
    }
}

/// Sets what a control has edited: the whole value, a list's item or a point's axis.
fn set_part(value: &mut Value, path: &str, new: Value) {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match (&mut *value, key.parse::<usize>(), new) {
        (Value::List(items), Ok(index), new) => {
            items.get_mut(index).into_iter().for_each(|item| set_part(item, rest, new.clone()))
        }
        (Value::Vec2(pair), _, Value::Float(number)) => pair[usize::from(key == "y")] = number,
        (Value::Int(whole), _, Value::Float(number)) => *whole = number as i64,
        (_, _, Value::Color(colour)) => *value = Value::Text(colour.to_string()),
        (_, _, new) => *value = new,
    }
}
