//! The Variables panel: the project's variables, their values in Play, and what Play starts with.

use belfry_runtime::{Claim, Expectation, Test};
use belfry_scene::Variable;
use egui::{Checkbox, DragValue, Grid, Key, RichText, ScrollArea, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::{
    forms,
    session::{PanelId, Question, Session, Severity},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, Described},
};

const VALUE_SIZE: egui::Vec2 = vec2(110.0, 22.0);

#[derive(Default)]
pub struct VariablesPanel {
    new_name: String,
}

impl Panel for VariablesPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::VARIABLES,
            title: "Variables",
            help: "Values that outlive a scene, and the values or the saved game that Play starts with.",
            region: Region::Below,
            opens_from: Some(Menu::Game),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal_wrapped(|ui| self.adder(ui, session));
        ui.horizontal_wrapped(|ui| play_start(ui, session));
        let declared = session.document().settings.variables.clone();
        if declared.is_empty() {
            return widgets::empty_note(
                ui,
                "A variable counts coins or remembers a key, from scene to scene and in saved games. Type a name above, and choose its type.",
            );
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("variables").min_col_width(90.0).spacing(vec2(10.0, 2.0)).show(ui, |ui| {
                for heading in [
                    "Name",
                    "First value",
                    if session.is_playing() { "Now" } else { "Play starts with" },
                ] {
                    ui.label(RichText::new(heading).font(theme::small()).color(theme::TEXT_FAINT));
                }
                ui.end_row();
                for (name, first) in declared.iter() {
                    row(ui, session, name, first);
                    ui.end_row();
                }
            });
        });
    }
}

impl VariablesPanel {
    fn adder(&mut self, ui: &mut Ui, session: &mut Session) {
        let edit = TextEdit::singleline(&mut self.new_name).hint_text("New variable");
        let typed = ui.add(edit.desired_width(140.0).margin(vec2(6.0, 3.0)));
        let typed = typed.described(
            "New variable",
            "Its name, such as coins or has_key. Enter adds a whole number.",
        );
        let is_entered = typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        for (place, (kind, first)) in forms::variable_types().into_iter().enumerate() {
            let button =
                widgets::flat(ui, Some(Icon::Plus), kind, false, "Adds a variable of this type.");
            if !(button.clicked() || (is_entered && place == 0)) {
                continue;
            }
            let name = self.new_name.trim().to_owned();
            if name.is_empty() {
                session.say(Severity::Info, "Type the variable's name first.");
                typed.request_focus();
            } else if session.document().settings.variables.get(&name).is_some() {
                session.say(Severity::Warning, format!("There is a variable `{name}` already."));
            } else {
                session.declare_variable(&name, first);
                if session.document().variable(&name).is_some() {
                    self.new_name.clear();
                }
            }
        }
    }
}

fn play_start(ui: &mut Ui, session: &mut Session) {
    let saves = session.saves_of_play().clone();
    if saves.is_empty() {
        return;
    }
    ui.label(RichText::new("Play starts from").color(theme::TEXT_SOFT));
    let slots = saves
        .iter()
        .map(|(slot, save)| (Some(*slot), format!("Slot {slot}: {}", save.scene.stem())));
    for (slot, label) in [(None, "This scene".into())].into_iter().chain(slots) {
        let tip = if slot.is_some() {
            "F5 loads what an earlier Play saved in this slot."
        } else {
            "F5 starts with no saved game."
        };
        if widgets::flat(ui, None, &label, session.play_start.slot == slot, tip).clicked() {
            session.play_start.slot = slot;
        }
    }
}

fn row(ui: &mut Ui, session: &mut Session, name: &str, first: &Variable) {
    let rename = egui::Button::new(name)
        .right_text(widgets::icon_text(Icon::Pencil).color(theme::TEXT_FAINT));
    let rename = ui.add_enabled(!session.is_playing(), rename.frame_when_inactive(false));
    if rename
        .described(format!("Rename {name}"), "Renames it; whatever names it follows.")
        .clicked()
    {
        session.ask(Question::RenameVariable(name.into()));
    }
    if let Some(value) = control(
        ui,
        &format!("{name} first value"),
        "What a new game starts with. It is saved in project.ron.",
        first,
    ) {
        session.declare_variable(name, value);
    }
    if session.is_playing() {
        live_value(ui, session, name, first);
    } else {
        ui.add_enabled_ui(session.play_start.slot.is_none(), |ui| {
            ui.horizontal(|ui| starting_value(ui, session, name, first))
        });
    }
    if widgets::icon_button(
        ui,
        Icon::Trash2,
        &format!("Remove {name}"),
        "Takes it out of the project.",
    )
    .clicked()
    {
        session.remove_variable(name);
    }
}

fn live_value(ui: &mut Ui, session: &mut Session, name: &str, first: &Variable) {
    let now = session.document().variable(name).unwrap_or(first).clone();
    ui.horizontal(|ui| {
        if let Some(value) =
            control(ui, &format!("{name} now"), "Its value in the running game.", &now)
        {
            session.edit("Set a variable", |document| {
                document.variables.put(name, value);
                Ok(())
            });
        }
        let tip =
            "Has this run expect this value on this step. Save it as a take to have that checked.";
        if widgets::icon_button(ui, Icon::ListChecks, &format!("Expect {name}"), tip).clicked()
            && let Some(play) = &mut session.play
        {
            let (step, claim) =
                (play.world().steps(), Claim::Variable(name.into(), Test::of(now.to_value())));
            let said = format!("On step {step} this run expects {claim}.");
            play.expect(Expectation::on(step, claim));
            session.say(Severity::Info, said);
        }
    });
}

fn starting_value(ui: &mut Ui, session: &mut Session, name: &str, first: &Variable) {
    let chosen = &mut session.play_start.variables;
    chosen.retain(|other, value| other != name || (value.has_type_of(first) && value != first));
    let tip = "What F5 starts with, to try a later part of the game. It isn't saved.";
    if let Some(value) =
        control(ui, &format!("{name} in Play"), tip, chosen.get(name).unwrap_or(first))
    {
        chosen.insert(name.into(), value);
    }
    if chosen.contains_key(name)
        && widgets::icon_toggle(
            ui,
            Icon::RotateCcw,
            &format!("Reset {name} in Play"),
            true,
            "Goes back to its first value.",
        )
        .clicked()
    {
        chosen.remove(name);
    }
}

/// Gives the new value, if it was edited.
fn control(ui: &mut Ui, label: &str, tip: &str, value: &Variable) -> Option<Variable> {
    let mut edited = value.clone();
    let response = match &mut edited {
        Variable::Bool(flag) => {
            widgets::outline_tick_boxes(ui);
            ui.add(Checkbox::without_text(flag))
        }
        Variable::Int(number) => {
            ui.add_sized(VALUE_SIZE, DragValue::new(number).speed(0.1).update_while_editing(false))
        }
        Variable::Float(number) => {
            ui.add_sized(VALUE_SIZE, DragValue::new(number).speed(0.1).update_while_editing(false))
        }
        Variable::Text(text) => {
            let mut typed = text.to_string();
            let response =
                ui.add_sized(VALUE_SIZE, TextEdit::singleline(&mut typed).margin(vec2(6.0, 3.0)));
            *text = typed.into();
            response
        }
    };
    let is_changed = response.described(label, tip).changed();
    value.convert(&edited.to_value()).filter(|new| is_changed && new != value)
}
