//! The control for each kind of value.

use belfry_reflect::{Choice, Color, Kind, Layers, TextUse, Value, ron_file::RonFile};
use egui::{
    Button, Checkbox, DragValue, Popup, PopupCloseBehavior, Response, RichText, Slider, TextEdit,
    Ui, vec2,
};
use lucide_icons::Icon;

use super::{FormEdit, Slot, arithmetic, references, variables};
use crate::{
    session::Session,
    theme,
    widgets::{self, Described},
};

/// What a control reads when the things being edited differ.
pub const MIXED: &str = "—";

pub fn show(ui: &mut Ui, session: &Session, slot: &Slot<'_>) -> Option<FormEdit> {
    let shown = slot.value();
    let value = match slot.kind {
        Kind::Vec2 => return pair(ui, session, slot),
        Kind::Bool => tick_box(ui, slot, *shown == Value::Bool(true), slot.is_mixed()),
        Kind::Optional(_) => {
            let ticked = *shown != Value::None;
            let mixed = slot.values.iter().any(|value| (**value != Value::None) != ticked);
            tick_box(ui, slot, ticked, mixed)
        }
        Kind::Int | Kind::Float => single(ui, session, slot, shown.as_f64()?).map(Value::Float),
        Kind::Text if slot.field.names == Some(TextUse::Variable) => {
            return variables::name_box(ui, session, slot);
        }
        Kind::Text => text_box(ui, slot, shown.as_str()?),
        Kind::Array | Kind::Map | Kind::Any => ron_box(ui, slot),
        Kind::Color => {
            let Value::Color(color) = shown else { return None };
            color_button(ui, slot, *color)
        }
        Kind::Layers => {
            let Value::Layers(layers) = shown else { return None };
            layer_button(ui, slot, *layers, &session.document().settings.layers)
        }
        Kind::Choice(choices) => choice_button(ui, slot, shown.as_str()?, choices),
        Kind::List(_) if super::properties::is_list(slot.kind) => {
            super::properties::add_button(ui, slot)
        }
        Kind::List(kind) => {
            let Value::List(items) = shown else { return None };
            list_heading(ui, slot, kind, items)
        }
        Kind::Node => references::node(ui, session, slot),
        Kind::Asset => references::file(ui, session, slot),
        // Its fields have rows of their own.
        Kind::Group(_) => None,
    };
    value.map(|value| slot.set(value))
}

fn tick_box(ui: &mut Ui, slot: &Slot<'_>, mut ticked: bool, mixed: bool) -> Option<Value> {
    widgets::outline_tick_boxes(ui);
    let response = ui
        .add(Checkbox::without_text(&mut ticked).indeterminate(mixed))
        .described(&slot.name, &slot.tip());
    response.changed().then_some(Value::Bool(ticked))
}

fn single(ui: &mut Ui, session: &Session, slot: &Slot<'_>, value: f64) -> Option<f64> {
    let mut slid = value;
    let field = slot.field;
    if field.slider {
        ui.spacing_mut().slider_width = ui.available_width() - 54.0;
        let slider = Slider::new(&mut slid, field.min..=field.max)
            .show_value(false)
            .max_decimals(2)
            .clamping(egui::SliderClamping::Edits);
        ui.add(slider).described(format!("{} slider", slot.name), &slot.tip());
    }
    let (response, typed) =
        number(ui, session, slot, (!slot.is_mixed()).then_some(value), ui.available_width());
    let unit = match field.unit {
        Some("radians") => format!("{}°", (value.to_degrees() * 10.0).round() / 10.0 + 0.0),
        unit => unit
            .unwrap_or_default()
            .replace("units/", "/")
            .replace("seconds", "s")
            .replace("pixels", "px"),
    };
    if !response.has_focus() && response.rect.width() > 110.0 {
        ui.painter().text(
            response.rect.right_center() - vec2(6.0, 0.0),
            egui::Align2::RIGHT_CENTER,
            unit,
            theme::small(),
            theme::TEXT_FAINT,
        );
    }
    response.described(&slot.name, &slot.tip());
    typed.or((slid != value).then_some(slid))
}

/// Each axis is edited by itself, so that several nodes can share an x and keep their own y.
fn pair(ui: &mut Ui, session: &Session, slot: &Slot<'_>) -> Option<FormEdit> {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    let mut edit = None;
    for (index, axis) in ["x", "y"].into_iter().enumerate() {
        let along = |value: &Value| if let Value::Vec2(pair) = value { pair[index] } else { 0.0 };
        let shared = Some(along(slot.value()))
            .filter(|first| slot.values.iter().all(|value| along(value) == *first));
        let (response, typed) = number(ui, session, slot, shared, width);
        if response.has_focus() {
            widgets::note_typed_field(ui.ctx(), ui.scope_id());
        }
        let mark = response.rect.with_max_x(response.rect.left() + 2.0).shrink2(vec2(0.0, 5.0));
        ui.painter().rect_filled(mark, 1, theme::AXES[index].gamma_multiply(0.7));
        response.described(format!("{} {axis}", slot.name), &slot.tip());
        edit = edit.or(typed.map(|number| FormEdit {
            path: format!("{}.{axis}", slot.path),
            ..slot.set(Value::Float(number))
        }));
    }
    edit
}

/// A number to drag or type. `shared` is `None` where the things being edited differ.
fn number(
    ui: &mut Ui,
    session: &Session,
    slot: &Slot<'_>,
    shared: Option<f64>,
    width: f32,
) -> (Response, Option<f64>) {
    let whole = *slot.kind == Kind::Int;
    let mut given = None;
    let drag = DragValue::from_get_set(|new| {
        given = new.map(|new| if whole { new.round() } else { new }).or(given);
        given.or(shared).unwrap_or(slot.field.min.max(0.0))
    })
    .speed(slot.field.step)
    .range(slot.field.min..=slot.field.max)
    .clamp_existing_to_range(false)
    .clip_text(true)
    // A running game would act on each digit on the way to the number.
    .update_while_editing(!session.is_playing())
    .custom_formatter(
        |number, _| if shared.is_some() { widgets::number_text(number) } else { MIXED.into() },
    )
    .custom_parser(arithmetic::evaluate);
    let response = ui.add_sized(vec2(width, 22.0), drag);
    // Clicking in and out must not round the value to the digits that are shown.
    (
        response,
        given.filter(|new| {
            shared.is_none_or(|old| *new != old && widgets::number_text(old).parse() != Ok(*new))
        }),
    )
}

pub(super) fn text_box(ui: &mut Ui, slot: &Slot<'_>, text: &str) -> Option<Value> {
    let (mut text, hint) =
        if slot.is_mixed() { (String::new(), MIXED) } else { (text.to_owned(), "") };
    let edit = if slot.field.multiline {
        TextEdit::multiline(&mut text).desired_rows(3)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(edit.hint_text(hint).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)));
    response.described(&slot.name, &slot.tip()).changed().then_some(Value::Text(text))
}

/// A script's array or map, as its scene's file would have it.
fn ron_box(ui: &mut Ui, slot: &Slot<'_>) -> Option<Value> {
    // Half-typed text is no value yet, so it is kept here while the box has the keyboard.
    let id = ui.scope_id().with("ron");
    let typing = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let read = |text: &str| {
        let value = RonFile::parse("", text).and_then(|file| file.root().value()).ok()?;
        slot.field.accept(value, &mut Vec::new()).ok()
    };
    let color = typing.as_deref().is_some_and(|text| read(text).is_none()).then_some(theme::ERROR);
    let mut text = typing
        .unwrap_or_else(|| if slot.is_mixed() { MIXED.into() } else { slot.value().to_string() });
    let edit = TextEdit::singleline(&mut text).id(id).text_color_opt(color);
    let form =
        if *slot.kind == Kind::Array { "[1, 2.5, \"three\"]" } else { "(gold: 1, name: \"Ada\")" };
    let response = ui.add(edit.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)));
    let is_changed =
        response.described(&slot.name, &format!("{} Write it as {form}.", slot.tip())).changed();
    let value = is_changed.then(|| read(&text)).flatten();
    ui.data_mut(|data| data.insert_temp(id, text));
    value
}

fn color_button(ui: &mut Ui, slot: &Slot<'_>, color: Color) -> Option<Value> {
    let mut picked = color;
    ui.spacing_mut().interact_size = vec2(36.0, 18.0);
    ui.spacing_mut().slider_width = 220.0;
    let swatch =
        ui.color_edit_button_srgba_unmultiplied(&mut picked.0).described(&slot.name, &slot.tip());

    // Half-typed digits are no colour yet, so they are kept here while the box has the keyboard.
    let id = ui.scope_id().with("hex");
    let typing = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut hex = typing.unwrap_or(if slot.is_mixed() { MIXED.into() } else { color.to_string() });
    let response = ui.add(
        TextEdit::singleline(&mut hex).id(id).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0)),
    );
    let typed = response
        .described(
            format!("{} hex", slot.name),
            "The colour as #rrggbb, or #rrggbbaa with its opacity.",
        )
        .changed();
    let typed = Color::from_hex(hex.trim()).filter(|_| typed);
    ui.data_mut(|data| data.insert_temp(id, hex));
    typed.or(swatch.changed().then_some(picked)).map(Value::Color)
}

/// A button as wide as the column, that opens something below it.
pub fn drop_button(ui: &mut Ui, slot: &Slot<'_>, text: RichText) -> Response {
    let text = if slot.is_mixed() { MIXED.into() } else { text };
    let reads = text.text().to_owned();
    let button = Button::new(text)
        .right_text(widgets::icon_text(Icon::ChevronDown).color(theme::TEXT_FAINT))
        .truncate();
    let response = ui
        .add(button.min_size(vec2(ui.available_width(), 22.0)))
        .described(&slot.name, &slot.tip());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(reads));
    response
}

fn choice_button(ui: &mut Ui, slot: &Slot<'_>, current: &str, choices: &[Choice]) -> Option<Value> {
    let button = drop_button(ui, slot, current.into());
    let menu = Popup::menu(&button).show(|ui| {
        ui.set_min_width(button.rect.width() - 12.0);
        let mut clicked = |choice: &&Choice| {
            ui.selectable_label(choice.name == current, choice.name)
                .described(choice.name, choice.help)
                .clicked()
        };
        choices.iter().filter(|choice| clicked(choice)).last()
    });
    menu?.inner.map(|choice| Value::Word(choice.name.into()))
}

fn layer_button(ui: &mut Ui, slot: &Slot<'_>, layers: Layers, names: &[String]) -> Option<Value> {
    let button = drop_button(ui, slot, layers.describe(names).into());
    let (mut chosen, button_padding) = (layers, ui.spacing().button_padding);
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        widgets::outline_tick_boxes(ui);
        let named =
            Layers((0..names.len()).filter_map(Layers::only).fold(0, |all, layer| all | layer.0));
        // Unticking one of Everything leaves the other named layers, not thirty nameless ones too.
        let listed = if layers == Layers::EVERYTHING { named } else { layers };
        for layer in Layers(named.0 | listed.0).indices().filter_map(Layers::only) {
            let name = layer.describe(names);
            if ui
                .checkbox(&mut layers.meets(layer), &name)
                .described(
                    &name,
                    "Ticks or unticks this layer. Layers are named in Project settings.",
                )
                .changed()
            {
                chosen = Layers(listed.0 ^ layer.0);
            }
        }
        ui.separator();
        // A menu's items have next to no padding, but these two are outlined as the tick boxes are.
        ui.spacing_mut().button_padding = button_padding;
        for (all, tip) in [
            (Layers::EVERYTHING, "Every layer, those added later too."),
            (Layers::NOTHING, "No layer."),
        ] {
            if widgets::button(ui, &all.describe(names), tip).clicked() {
                chosen = all;
            }
        }
    });
    (chosen != layers).then_some(Value::Layers(chosen))
}

fn list_heading(ui: &mut Ui, slot: &Slot<'_>, kind: &Kind, items: &[Value]) -> Option<Value> {
    let add = widgets::icon_button(
        ui,
        Icon::Plus,
        &format!("Add to {}", slot.name),
        "Adds an item at the end.",
    );
    ui.label(
        RichText::new(if slot.is_mixed() {
            MIXED.into()
        } else {
            widgets::counted(items.len(), "item")
        })
        .color(theme::TEXT_FAINT),
    );
    add.clicked().then(|| with_new_item(kind, items))
}

/// A second way to add an item, under the last one, where it stays in sight as the list grows.
pub fn list_foot(
    ui: &mut Ui,
    slot: &Slot<'_>,
    left: f32,
    kind: &Kind,
    items: &[Value],
) -> Option<FormEdit> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
    let builder =
        egui::UiBuilder::new().id_salt((&slot.path, "foot")).max_rect(rect.with_min_x(left));
    let mut ui = ui.new_child(builder.layout(egui::Layout::left_to_right(egui::Align::Center)));
    ui.multiply_opacity(if slot.dim { 0.4 } else { 1.0 });
    ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::TEXT_SOFT;
    let add =
        widgets::flat(&mut ui, Some(Icon::Plus), "Add item", false, "Adds an item at the end.");
    let add = add.accessible_name(format!("Add item to {}", slot.name));
    add.clicked().then(|| slot.set(with_new_item(kind, items)))
}

fn with_new_item(kind: &Kind, items: &[Value]) -> Value {
    Value::List(items.iter().cloned().chain([kind.blank()]).collect())
}
