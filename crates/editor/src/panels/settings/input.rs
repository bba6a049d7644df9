//! The table of actions, and binding a key or a button by pressing it.

use belfry_edit::tiles::layers::free_name;
use belfry_reflect::{Kind, Reflect, Value};
use belfry_scene::{Action, GamepadInput, KeyName, Settings};
use egui::{Button, Color32, Context, DragValue, Event, Key, RichText, Ui};
use lucide_icons::Icon;

use super::{edit, name_box};
use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice, Described},
};

const NAME_WIDTH: f32 = 110.0;
const PAD_WIDTH: f32 = 44.0;
const MAX_WIDTH: f32 = 860.0;
/// Gamepads send the window no events, so they are asked this often, in seconds.
const POLL: f32 = 0.03;

#[derive(Default)]
pub struct InputTable {
    listening: Option<Listening>,
}

struct Listening {
    action: usize,
    /// What was held on the gamepads when they were last asked.
    held: Vec<(u32, GamepadInput)>,
}

impl InputTable {
    /// Takes the next key, ahead of the shortcuts, or the next button. A click gives up.
    pub fn listen(&mut self, ctx: &Context, session: &mut Session) {
        self.listening
            .take_if(|_| session.is_running() || ctx.input(|input| input.pointer.any_pressed()));
        let Some(listening) = &mut self.listening else { return };
        ctx.request_repaint_after_secs(POLL);
        let (key, pads) = (take_key(ctx), session.devices.gamepads.poll());
        let before = std::mem::replace(&mut listening.held, pads.held.clone());
        let button = pads.pressed.iter().chain(&pads.held).find(|it| !before.contains(it));
        if key.is_some() || button.is_some() {
            edit_action(session, listening.action, "Bind a key or button", |action| {
                action.keys.extend(key.filter(|it| !has_key(action, *it)).map(|it| it.to_string()));
                action
                    .gamepad
                    .extend(button.map(|it| it.1).filter(|it| !action.gamepad.contains(it)));
            });
            self.listening = None;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.set_max_width((ui.available_width() - 10.0).min(MAX_WIDTH));
        let settings = session.document().settings.clone();
        let free = (ui.available_width() - NAME_WIDTH - PAD_WIDTH - 44.0).max(160.0);
        let widths = [NAME_WIDTH, (free * 0.45).round(), (free * 0.55).round(), PAD_WIDTH];
        ui.horizontal(|ui| {
            for (title, width) in ["Action", "Keys", "Gamepad", "Pad"].into_iter().zip(widths) {
                cell(ui, width, |ui| ui.label(RichText::new(title).font(theme::strong(12.5))));
            }
        });
        for index in 0..settings.actions.len() {
            ui.separator();
            ui.push_id(index, |ui| {
                ui.horizontal_top(|ui| self.row(ui, session, &settings, index, widths))
            });
        }
        ui.separator();
        let tip = format!("Adds a row. A project has at most {} actions.", Settings::MAX_ACTIONS);
        let add = |ui: &mut Ui| widgets::flat(ui, Some(Icon::Plus), "Add action", false, &tip);
        if ui.add_enabled_ui(settings.actions.len() < Settings::MAX_ACTIONS, add).inner.clicked() {
            let name = free_name("new_action", settings.actions.iter().map(|it| &it.name));
            let action = Action { name: name.replace(' ', "_"), ..Action::default() };
            edit(session, "Add an action", |settings| settings.actions.push(action));
        }
        for unknown in settings.unknown_keys() {
            widgets::note(ui, format!("{}: {}", unknown.action, unknown.key), theme::WARNING);
        }
    }

    fn row(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        settings: &Settings,
        index: usize,
        widths: [f32; 4],
    ) {
        let (was, name) = (&settings.actions[index], &settings.actions[index].name);
        let mut action = was.clone();
        let tip = "What components and scripts call it. Bodies listen to left, right, up, down, jump and dash.";
        if let Some(typed) = name_box(ui, name, widths[0], &format!("Name of action {name}"), tip) {
            action.name = typed;
        }
        cell(ui, widths[1], |ui| self.keys(ui, session, settings, index, &mut action.keys));
        cell(ui, widths[2], |ui| buttons(ui, name, &mut action.gamepad));
        let pad = DragValue::new(&mut action.pad).range(0..=16).speed(0.05);
        let pad =
            pad.custom_formatter(|it, _| if it == 0.0 { "Any".into() } else { it.to_string() });
        ui.add_sized([widths[3], 22.0], pad).described(
            format!("Pad of {name}"),
            "The one gamepad that does it, counted from 1 as they were plugged in. Type 0 for any.",
        );
        let remove = format!("Remove action {name}");
        if widgets::icon_button(ui, Icon::Trash2, &remove, "Removes this action.").clicked() {
            edit(session, &remove, |settings| drop(settings.actions.remove(index)));
        } else if action != *was {
            edit_action(session, index, "Change an action", |it| *it = action);
        }
    }

    fn keys(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        settings: &Settings,
        index: usize,
        keys: &mut Vec<String>,
    ) {
        let name = &settings.actions[index].name;
        keys.retain(|key| {
            let known = KeyName::new(key);
            let shares =
                |it: &&Action| it.name != *name && known.is_some_and(|key| has_key(it, key));
            let (color, tip) = match settings.actions.iter().find(shares) {
                _ if known.is_none() => (theme::ERROR, "No key has this name. ".into()),
                Some(other) => (theme::WARNING, format!("It is a key of {} too. ", other.name)),
                None => (theme::TEXT, String::new()),
            };
            !chip(ui, key, name, color, &tip)
        });
        if self.listening.as_ref().is_some_and(|it| it.action == index) {
            let text = RichText::new("Press a key or button…").color(theme::BACKDROP);
            let tip = "Any key is taken, Esc too. Click to give up.";
            let prompt = Button::new(text).fill(theme::ACCENT).sense(egui::Sense::hover());
            ui.add(prompt.wrap_mode(egui::TextWrapMode::Extend))
                .described("Press a key or button…", tip);
            return;
        }
        let tip = "Click, and then press a key or a gamepad's button.";
        if widgets::icon_button(ui, Icon::Plus, &format!("Add a key to {name}"), tip).clicked() {
            let held = session.devices.gamepads.poll().held;
            self.listening = Some(Listening { action: index, held });
            widgets::release_keyboard(ui.ctx());
        }
    }
}

fn edit_action(session: &mut Session, index: usize, name: &str, change: impl FnOnce(&mut Action)) {
    edit(session, name, |settings| settings.actions.get_mut(index).map_or((), change));
}

fn has_key(action: &Action, key: KeyName) -> bool {
    action.keys.iter().any(|it| KeyName::new(it) == Some(key))
}

/// Takes this frame's keys out of its events, and gives the first by its position.
fn take_key(ctx: &Context) -> Option<KeyName> {
    let mut pressed = None;
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            if let Event::Key { key, physical_key, pressed: true, repeat: false, .. } = event {
                pressed = pressed.or(Some(physical_key.unwrap_or(*key)));
            }
            !matches!(event, Event::Key { .. } | Event::Text(_))
        })
    });
    let key = pressed?;
    let pairs = [
        ([Key::ShiftLeft, Key::ShiftRight], "Shift"),
        ([Key::ControlLeft, Key::ControlRight], "Ctrl"),
        ([Key::AltLeft, Key::AltRight], "Alt"),
    ];
    let either_side = pairs.into_iter().find(|(keys, _)| keys.contains(&key));
    KeyName::new(either_side.map_or(key.name(), |(_, name)| name))
}

/// They can be chosen from a list too, by those who have no gamepad at hand.
fn buttons(ui: &mut Ui, name: &str, inputs: &mut Vec<GamepadInput>) {
    inputs
        .retain(|it| !chip(ui, it.to_value().as_str().unwrap_or_default(), name, theme::TEXT, ""));
    let tip = "Lists a gamepad's buttons and sticks.";
    let add = widgets::icon_button(ui, Icon::Plus, &format!("Add a button to {name}"), tip);
    let choices = || {
        let Kind::Choice(all) = GamepadInput::kind() else { return Vec::new() };
        let look = Look::new(Icon::Gamepad2, theme::TEXT_SOFT);
        all.iter().map(|it| Choice::new(it.name, it.help, look, it.name)).collect()
    };
    if let Some(chosen) = widgets::choose_below(&add, 420.0, choices) {
        let mut input = GamepadInput::default();
        input.assign(&Value::Word(chosen.into()));
        inputs.extend(Some(input).filter(|it| !inputs.contains(it)));
    }
}

/// A bound key or button. Says whether it was clicked away.
fn chip(ui: &mut Ui, label: &str, action: &str, color: Color32, note: &str) -> bool {
    let cross = RichText::new(Icon::X.unicode()).font(theme::icons(11.0)).color(theme::TEXT_FAINT);
    let button = Button::new((RichText::new(label).color(color), cross));
    ui.add(button.wrap_mode(egui::TextWrapMode::Extend))
        .described(format!("Remove {label} from {action}"), &format!("{note}Click to remove it."))
        .clicked()
}

fn cell<T>(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui) -> T) {
    ui.vertical(|ui| {
        ui.set_width(width);
        ui.horizontal_wrapped(content)
    });
}
