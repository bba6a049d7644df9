//! Where the game's time goes.

use std::time::Duration;

use belfry_runtime::{Phase, STEPS_PER_SECOND, StepTimes};
use egui::{Align2, Color32, Context, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::{
    session::{PanelId, Session},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets,
    widgets::drawing::{self, Cost},
};

/// While the game runs, figures are held for this many seconds, so that they can be read.
const HOLD: f64 = 0.5;

#[rustfmt::skip]
const PHASES: [(Phase, &str, &str); 5] = [
    (Phase::Bodies, "Bodies", "Moving bodies, platforms and ropes, with the Effectors that act on them."),
    (Phase::Areas, "Areas", "Finding who entered and left each Area."),
    (Phase::Components, "Components", "Triggers, Timers, State Machines and the others that act with no script."),
    (Phase::Scripts, "Scripts", "Every script's hooks."),
    (Phase::Other, "Other", "The camera, and a change of scene."),
];

#[derive(Default)]
pub struct Profiler {
    steps: StepTimes,
    drawing: Option<Cost>,
    read_at: f64,
    is_shown: bool,
}

impl Panel for Profiler {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("Profiler"),
            title: "Profiler",
            help: "Where the game's time goes.",
            region: Region::Below,
            opens_from: Some(Menu::Game),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        self.is_shown = true;
        self.read(ui, session);
        ui.spacing_mut().item_spacing = vec2(20.0, 0.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.columns_const(|[phases, scripts, counts]| {
                self.show_phases(phases, session);
                self.show_scripts(scripts);
                self.show_counts(counts, session);
            });
        });
    }

    /// Steps are timed only while the panel is in sight.
    fn after_frame(&mut self, _: &Context, session: &mut Session) {
        if !std::mem::take(&mut self.is_shown) || !session.is_playing() {
            self.steps = StepTimes::default();
            session.play.iter_mut().for_each(|play| *play.times_mut() = None);
        }
    }
}

impl Profiler {
    fn read(&mut self, ui: &Ui, session: &mut Session) {
        let now = ui.input(|input| input.time);
        let is_running = session.play.as_ref().is_some_and(|play| !play.is_paused());
        let is_due = !is_running || self.steps.steps == 0 || now >= self.read_at + HOLD;
        if let Some(play) = &mut session.play {
            let times = play.times_mut().get_or_insert_default();
            if is_due && times.steps > 0 {
                (self.steps, self.read_at) = (std::mem::take(times), now);
            }
        }
        if is_due {
            self.drawing = drawing::last_cost(ui.ctx());
        }
    }

    fn show_phases(&self, ui: &mut Ui, session: &Session) {
        if self.steps.steps == 0 {
            heading(ui, "A step", "", "The time that one step of the game takes.");
            let what = if session.is_playing() { "Go on, or take a step," } else { "Press Play" };
            widgets::note(ui, format!("{what} to see where its time goes."), theme::TEXT_FAINT);
            return;
        }
        let total = self.total() / self.steps.steps;
        let share = total.as_secs_f64() * f64::from(STEPS_PER_SECOND) * 100.0;
        let figure = format!("{}, {share:.1}% of a frame", time_text(total));
        heading(ui, "A step", &figure, "The mean of the latest steps. A frame is 1/60 s.");
        for (phase, name, tip) in PHASES {
            self.time_row(
                ui,
                name,
                self.steps.phases.get(&phase).copied().unwrap_or_default(),
                tip,
            );
        }
    }

    fn show_scripts(&self, ui: &mut Ui) {
        heading(ui, "By script", "", "Each script's time in a step, on all its nodes together.");
        let mut scripts: Vec<_> = self.steps.scripts.iter().collect();
        scripts.sort_by_key(|(_, (time, _))| std::cmp::Reverse(*time));
        if scripts.is_empty() && self.steps.steps > 0 {
            widgets::note(ui, "No script ran on these steps.", theme::TEXT_FAINT);
        }
        for (name, &(time, hooks)) in scripts {
            let hooks = hooks as f64 / f64::from(self.steps.steps);
            self.time_row(ui, name, time, &format!("Hooks run in a step: {hooks:.1}."));
        }
    }

    fn show_counts(&self, ui: &mut Ui, session: &Session) {
        let time = self.drawing.map(|cost| time_text(cost.time)).unwrap_or_default();
        let tip =
            "The processor's time to draw the Viewport once. The graphics card's isn't counted.";
        heading(ui, "Drawing", &time, tip);
        let stats = self.drawing.map(|cost| cost.stats);
        let (bodies, nodes) =
            (session.world().map(|it| it.body_count()), session.document().scene.node_count());
        #[rustfmt::skip]
        let counts = [
            ("Draw calls", stats.map(|it| it.draw_calls), "Batches sent to the graphics card. Neighbouring sprites share one."),
            ("Sprites in view", stats.map(|it| it.sprites), "Ropes and Labels count too."),
            ("Tile chunks in view", stats.map(|it| it.chunks), "Blocks of 32×32 cells, in each layer."),
            ("Active bodies", bodies, "Character Bodies in the running game."),
            ("Nodes", Some(nodes), "All the scene's nodes, in view or not."),
        ];
        for (name, count, tip) in counts {
            let count = count.map_or("–".into(), |count| count.to_string());
            row(ui, name, &count, 0.0, theme::TEXT_SOFT, tip);
        }
    }

    fn total(&self) -> Duration {
        self.steps.phases.values().sum()
    }

    /// `time` is of all the steps that were read.
    fn time_row(&self, ui: &mut Ui, name: &str, time: Duration, tip: &str) {
        let share = time.div_duration_f32(self.total());
        row(ui, name, &time_text(time / self.steps.steps.max(1)), share, theme::TEXT_SOFT, tip);
    }
}

fn heading(ui: &mut Ui, name: &str, figure: &str, tip: &str) {
    let rect = row(ui, name, figure, 0.0, theme::TEXT, tip);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, theme::LINE));
}

/// A name and a figure, over a bar that fills `share` of the row.
fn row(ui: &mut Ui, name: &str, figure: &str, share: f32, color: Color32, tip: &str) -> egui::Rect {
    let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {figure}")));
    response.on_hover_text(tip);
    if share > 0.0 {
        let bar = rect.with_max_x(rect.left() + rect.width() * share.min(1.0));
        ui.painter().rect_filled(bar.shrink2(vec2(0.0, 2.0)), 2, theme::ACCENT_FILL);
    }
    let inside = rect.shrink2(vec2(6.0, 0.0));
    let painter = ui.painter_at(rect);
    let figure =
        painter.text(inside.right_center(), Align2::RIGHT_CENTER, figure, theme::body(), color);
    widgets::paint_line(ui, inside.with_max_x(figure.left() - 8.0), name, theme::body(), color);
    rect
}

fn time_text(time: Duration) -> String {
    match time.as_secs_f64() * 1e6 {
        micros @ ..1e3 => format!("{micros:.1} µs"),
        micros => format!("{:.2} ms", micros / 1e3),
    }
}
