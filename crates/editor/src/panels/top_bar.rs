//! The menus and the Play bar.

use belfry_runtime::STEPS_PER_SECOND;
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use crate::{
    commands::{Command, MENUS},
    editor::Editor,
    preferences::Preferences,
    theme,
    widgets::{self, Described},
};

const PLAY_BAR_WIDTH: f32 = 470.0;

/// Returns the commands that were chosen.
pub fn show(ui: &mut Ui, editor: &Editor, preferences: &Preferences) -> Vec<Command> {
    let mut chosen = Vec::new();
    let whole = ui.max_rect().shrink2(vec2(0.0, 6.0));
    let mut menus = ui.new_child(UiBuilder::new().max_rect(whole));
    let menus_end = egui::MenuBar::new().ui(&mut menus, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, groups) in MENUS {
            let menu = ui.menu_button(*title, |ui| {
                ui.set_min_width(220.0);
                for (index, group) in groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    chosen.extend(group.iter().filter(|command| {
                        command.menu_item(
                            ui,
                            editor.obstacle(**command).is_none(),
                            editor.is_on(**command, preferences),
                        )
                    }));
                }
            });
            menu.response.described(format!("{title} menu"), &format!("Opens the {title} menu."));
        }
        ui.cursor().left()
    });

    let left = (whole.center().x - PLAY_BAR_WIDTH / 2.0).max(menus_end.inner + 16.0);
    let mut bar = ui.new_child(
        UiBuilder::new()
            .id_salt("play bar")
            .max_rect(whole.with_min_x(left))
            .layout(Layout::left_to_right(Align::Center)),
    );
    play_bar(&mut bar, editor, preferences, &mut chosen);
    chosen
}

fn play_bar(ui: &mut Ui, editor: &Editor, preferences: &Preferences, chosen: &mut Vec<Command>) {
    let play = editor.session.play.as_ref();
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
        let (on, tip) = (editor.is_on(command, preferences) == Some(true), command.tip(ui.ctx()));
        let shown = ui.add_enabled_ui(editor.obstacle(command).is_none(), |ui| {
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
