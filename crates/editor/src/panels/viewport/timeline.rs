//! The run's timeline, and its buttons. It takes its room from the scene, so that no panel moves.

use egui::{Align, Layout, Popup, RichText, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::track;
use crate::{
    forms,
    session::{Command, PanelId, Request, Session, Speed},
    theme,
    widgets::{self, Described, Topic, staleness},
};

const ROW_HEIGHT: f32 = 44.0;
const LEFT_WIDTH: f32 = 168.0;
/// Of the buttons at the right, with their words and without.
const RIGHT_WIDTHS: [f32; 2] = [280.0, 116.0];
/// With less room than this between the buttons, they lose their words; then it gets a row of its own.
const MIN_TRACK_WIDTH: f32 = 340.0;

fn has_own_row(width: f32) -> bool {
    width < LEFT_WIDTH + MIN_TRACK_WIDTH + RIGHT_WIDTHS[1]
}

/// There is none before the first Play.
pub fn height(session: &Session, width: f32) -> f32 {
    let is_shown = session.is_playing() || session.tuning.trails.run(session.document()).is_some();
    match (is_shown, has_own_row(width)) {
        (false, _) => 0.0,
        (true, false) => track::height(session) + 4.0,
        (true, true) => ROW_HEIGHT + track::height(session),
    }
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let whole = ui.max_rect().with_min_y(ui.max_rect().top() + 4.0);
    widgets::note_topic(ui, whole, Topic::new("tuning.md", "The timeline"));
    let worded = whole.width() >= LEFT_WIDTH + MIN_TRACK_WIDTH + RIGHT_WIDTHS[0];
    let (row, below) = whole.split_top_bottom_at_y(whole.top() + ROW_HEIGHT - 4.0);
    let (left, rest) = row.split_left_right_at_x(row.left() + LEFT_WIDTH);
    let (middle, right) =
        rest.split_left_right_at_x(rest.right() - RIGHT_WIDTHS[usize::from(!worded)]);
    let track_rect = if has_own_row(whole.width()) {
        below
    } else {
        middle.with_max_y(whole.bottom()).shrink2(vec2(6.0, 0.0))
    };
    let mut child = |name, rect, layout| {
        ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout))
    };
    let mut chosen = Vec::new();

    let mut start = child("run", left, Layout::left_to_right(Align::Center));
    start.set_clip_rect(left);
    transport(&mut start, session, &mut chosen);

    let mut end = child("tools", right, Layout::right_to_left(Align::Center));
    let trails_on = !session.tuning.trails.hidden;
    end.add_enabled_ui(!session.is_playing(), |ui| {
        icon(ui, Icon::X, Command::ForgetRun, &mut chosen);
    });
    let plots_tip = "Shows how the selected body moved, and what acted on it.".to_owned();
    let [save_tip, trails_tip] = [Command::SaveTake, Command::Trails].map(|it| it.tip(end.ctx()));
    for (request, icon, label, on, tip) in [
        (Request::Run(Command::SaveTake), Icon::Clapperboard, "Save as take…", false, save_tip),
        (Request::Show(PanelId::PLOTS), Icon::ChartLine, "Plots", false, plots_tip),
        (Request::Run(Command::Trails), Icon::Route, "Trails", trails_on, trails_tip),
    ] {
        let button = match worded {
            true => widgets::flat(&mut end, Some(icon), label, on, &tip),
            false => widgets::icon_toggle(&mut end, icon, label, on, &tip),
        };
        session.requests.extend(button.clicked().then_some(request));
    }

    if let Some(step) = track::show(ui, session, track_rect) {
        session.go_to_step(step);
    }
    session.requests.extend(chosen.into_iter().map(Request::Run));
}

fn icon(ui: &mut Ui, icon: Icon, command: Command, chosen: &mut Vec<Command>) {
    let button = widgets::icon_button(ui, icon, command.about().label, &command.tip(ui.ctx()));
    chosen.extend(button.clicked().then_some(command));
}

fn transport(ui: &mut Ui, session: &mut Session, chosen: &mut Vec<Command>) {
    let Some(play) = &session.play else {
        icon(ui, Icon::RotateCcw, Command::Replay, chosen);
        return run_name(ui, session);
    };
    icon(ui, Icon::StepBack, Command::StepBack, chosen);
    let (is_rewound, is_paused) = (play.recording().is_rewound(), play.is_paused());
    let speed = widgets::flat(
        ui,
        None,
        play.speed.label(),
        play.speed != Speed::Full,
        "How fast the game runs. Click to choose.",
    );
    Popup::menu(&speed.accessible_name("Speed of play")).show(|ui| {
        for speed in Speed::ALL {
            forms::menu_item(ui, session, Command::Speed(speed));
        }
    });
    let (state, tip, color) = match (is_rewound, is_paused) {
        (true, true) => (
            "Rewound",
            "Pause goes on as recorded. A game key takes over from here.",
            theme::WARNING,
        ),
        (true, false) => {
            ("Replaying", "The recorded keys are playing. A game key takes over.", theme::WARNING)
        }
        (false, _) => (
            "Recording",
            "Every step is kept. Drag along the timeline to rewind.",
            theme::TEXT_SOFT,
        ),
    };
    let hint = if is_rewound { "any key takes over" } else { "drag to rewind" };
    two_lines(ui, state, color, hint, theme::TEXT_FAINT, tip);
}

fn run_name(ui: &mut Ui, session: &Session) {
    let trails = &session.tuning.trails;
    let Some(run) = trails.run(session.document()) else { return };
    let mut tip = "Its keys are run again whenever the scene changes.".to_owned();
    tip.extend(
        run.take.overrides().map(|(field, value)| format!("\nIt starts with {field} = {value}.")),
    );
    let shown = session.shown_run();
    let stale = shown.as_ref().map_or(1.0, |shown| staleness(ui, shown.stale));
    let (state, color) = match (trails.error(), shown.as_ref().and_then(|it| it.failures.first())) {
        (Some(error), _) => {
            tip = error.cause.clone();
            ("can't start".into(), theme::ERROR)
        }
        _ if stale > 0.5 => ("updating…".into(), theme::WARNING),
        (_, Some(failure)) => {
            tip = failure.error.cause.clone();
            (format!("fails on step {}", failure.step), theme::ERROR)
        }
        _ => match shown.and_then(|it| it.recording.log().full_on()) {
            Some(step) => (format!("trails end on step {step}"), theme::WARNING),
            None => ("follows your edits".into(), theme::TEXT_FAINT),
        },
    };
    two_lines(ui, run.name(), theme::TEXT, &state, color, &tip);
}

fn two_lines(
    ui: &mut Ui,
    first: &str,
    color: egui::Color32,
    second: &str,
    faint: egui::Color32,
    tip: &str,
) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(5.0);
        for text in [
            RichText::new(first).color(color),
            RichText::new(second).font(theme::small()).color(faint),
        ] {
            let name = text.text().to_owned();
            ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false))
                .described(name, tip);
        }
    });
}
