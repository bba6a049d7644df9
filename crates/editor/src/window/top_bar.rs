//! The menus and the Play bar.

use belfry_runtime::STEPS_PER_SECOND;
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::menus;
use crate::{
    session::{Command, Request, Session},
    theme,
    widgets::{self, Described},
};

const PLAY_BAR_WIDTH: f32 = 470.0;

pub fn show(ui: &mut Ui, session: &mut Session) {
    let whole = ui.max_rect().shrink2(vec2(0.0, 6.0));
    let mut menu_bar = ui.new_child(UiBuilder::new().max_rect(whole));
    let menus_end = egui::MenuBar::new().ui(&mut menu_bar, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        menus::show(ui, session);
        ui.cursor().left()
    });

    let left = (whole.center().x - PLAY_BAR_WIDTH / 2.0).max(menus_end.inner + 16.0);
    let mut bar = ui.new_child(
        UiBuilder::new()
            .id_salt("play bar")
            .max_rect(whole.with_min_x(left))
            .layout(Layout::left_to_right(Align::Center)),
    );
    widgets::note_topic(&bar, bar.max_rect(), widgets::Topic::new("editor.md", "Play"));
    let mut chosen = Vec::new();
    play_bar(&mut bar, session, &mut chosen);
    session.requests.extend(chosen.into_iter().map(Request::Run));
}

fn play_bar(ui: &mut Ui, session: &Session, chosen: &mut Vec<Command>) {
    let play = session.play.as_ref();
    let (icon, label, fill) = if play.is_some() {
        (Icon::Square, "Stop", theme::ERROR)
    } else {
        (Icon::Play, "Play", theme::GOOD)
    };
    let text = (
        widgets::icon_text(icon).color(theme::BACKDROP),
        RichText::new(label).font(theme::strong(12.5)).color(theme::BACKDROP),
    );
    // Click only: a button that held the keyboard would be pressed by the game's Space.
    let button =
        egui::Button::new(text).fill(fill).min_size(vec2(64.0, 24.0)).sense(egui::Sense::CLICK);
    if ui.add(button).described(label, &Command::Play.tip(ui.ctx())).clicked() {
        chosen.push(Command::Play);
    }
    let mut button = |ui: &mut Ui, command: Command, icon| {
        let (on, tip) = (command.is_on(session) == Some(true), command.tip(ui.ctx()));
        let shown = ui.add_enabled_ui(command.disabled_reason(session).is_none(), |ui| {
            widgets::flat(ui, Some(icon), command.about().label, on, &tip)
        });
        chosen.extend(shown.inner.clicked().then_some(command));
    };
    button(ui, Command::Pause, Icon::Pause);
    button(ui, Command::Step, Icon::StepForward);

    let steps = play.map_or(0, |play| play.world().steps());
    let counter =
        RichText::new(format!("Step {steps} · {:.2} s", steps as f64 / STEPS_PER_SECOND as f64));
    ui.add_space(6.0);
    ui.allocate_ui_with_layout(vec2(128.0, 22.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(128.0);
        let label =
            ui.label(counter.color(if play.is_some() { theme::TEXT } else { theme::TEXT_FAINT }));
        label.on_hover_text("How many steps the game has taken. There are 60 in a second.");
    });
    button(ui, Command::LookThrough, Icon::Video);
}
