//! The Plots panel: a body's motion over the run, and what acted on it on one step.

use belfry_runtime::{Cause, Sample, Track};
use belfry_scene::NodeId;
use egui::{
    Align2, Rangef, Rect, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use glam::DVec2;

use crate::{
    background::frame_budget,
    session::{PanelId, Session, ShownRun},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, StepScale, short, short_pair, staleness},
};

const HEADING: f32 = 20.0;
const FORCE_ROW: f32 = 20.0;
/// The height of a line of an axis's numbers.
const NUMBERS: f32 = 14.0;

struct Plot {
    title: &'static str,
    read: fn(&Sample) -> DVec2,
    /// Whether x and y share a scale with 0 in its middle.
    is_speed: bool,
}

const PLOTS: [Plot; 3] = [
    Plot { title: "Position", read: |sample| sample.position, is_speed: false },
    Plot { title: "Velocity", read: |sample| sample.velocity.as_dvec2(), is_speed: true },
    Plot { title: "Drift", read: |sample| sample.drift.as_dvec2(), is_speed: true },
];

pub struct Plots;

impl Panel for Plots {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::PLOTS,
            title: "Plots",
            help: "How the selected body moved, and what acted on it.",
            region: Region::Below,
            opens_from: Some(Menu::Game),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some(shown) = session.shown_run() else {
            return widgets::empty_note(
                ui,
                "Play the scene, and this shows how the selected body moved, and why.",
            );
        };
        // The last body stays while something else is selected, such as the magnet that lifts it.
        let (log, memory) = (shown.recording.log(), egui::Id::unique("plotted body"));
        let candidates =
            session.selection().into_iter().rev().chain(ui.data(|data| data.get_temp(memory)));
        let mut bodies = candidates.chain(session.player());
        let Some((id, track)) = bodies.find_map(|id| Some((id, log.track(id)?))) else {
            return widgets::empty_note(ui, "Select a body to see how it moved, and why.");
        };
        ui.data_mut(|data| data.insert_temp(memory, id));
        ui.multiply_opacity(1.0 - 0.55 * staleness(ui, shown.stale));

        let whole = ui.available_rect_before_wrap();
        let (plots, list) =
            whole.split_left_right_at_x(whole.right() - (whole.width() * 0.28).min(280.0));
        let width = plots.width() / PLOTS.len() as f32;
        let mut chosen = None;
        for (index, plot) in PLOTS.iter().enumerate() {
            let rect = Rect::from_min_size(
                plots.min + vec2(width * index as f32, 0.0),
                vec2(width - 8.0, plots.height()),
            );
            if rect.width() > 20.0 && rect.height() > HEADING + 12.0 {
                chosen = plot.show(ui, rect, &shown, id, track).or(chosen);
            }
        }
        forces(&mut ui.new_child(UiBuilder::new().max_rect(list)), session, &shown, id, track);
        chosen.into_iter().for_each(|step| session.go_to_step(step));
    }
}

impl Plot {
    /// Returns the step that was chosen on it.
    fn show(
        &self,
        ui: &Ui,
        rect: Rect,
        shown: &ShownRun,
        id: NodeId,
        track: &Track,
    ) -> Option<u64> {
        let (heading, area) = rect.split_top_bottom_at_y(rect.top() + HEADING);
        // A low panel gives all of its room to the lines.
        let numbers = if area.height() > 6.0 * NUMBERS { NUMBERS } else { 0.0 };
        let (area, steps) = area.split_top_bottom_at_y(area.bottom() - numbers);
        let response =
            ui.interact(area, ui.scope_id().with(self.title), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Slider, true, format!("{} plot", self.title))
        });
        let (scale, height) = (
            StepScale::new(area.x_range().shrink(4.0), shown.recording.tape().steps()),
            area.y_range().shrink(numbers + 3.0),
        );
        ui.painter().rect_filled(area, theme::RADIUS, theme::BACKDROP);

        let before = shown.before.and_then(|before| before.log().track(id));
        let values = || [track].into_iter().chain(before).flat_map(|it| &it.samples).map(self.read);
        let (mut low, mut high) = (values().reduce(DVec2::min)?, values().reduce(DVec2::max)?);
        if self.is_speed {
            let reach = DVec2::splat(low.abs().max(high.abs()).max_element().max(1.0));
            (low, high) = (-reach, reach);
        }
        if numbers > 0.0 {
            let (top, bottom) = (DVec2::new(high.x, low.y), DVec2::new(low.x, high.y));
            for (edge, strip, values) in [
                (height.min, area.with_max_y(height.min), top),
                (height.max, area.with_min_y(height.max), bottom),
            ] {
                ui.painter().hline(area.x_range(), edge, (1.0, theme::LINE));
                paint_pair(ui, strip.with_min_x(strip.left() + 4.0), Some(values), 0.75);
            }
            number_steps(ui, steps, scale);
        }
        for (axis, color) in theme::AXES.into_iter().enumerate() {
            // Right and up in the scene are both up in the plot.
            let flips = axis == 0;
            let y = |value: DVec2| {
                let share = (value[axis] - low[axis] + 0.5) / (high[axis] - low[axis] + 1.0);
                egui::lerp(height, if flips { 1.0 - share } else { share } as f32)
            };
            if self.is_speed && axis == 0 {
                ui.painter().hline(area.x_range(), y(DVec2::ZERO), (1.0, theme::LINE));
            }
            for (track, strength) in before.map(|it| (it, 0.3)).into_iter().chain([(track, 1.0)]) {
                let line = self.line(track, shown.recording.log().steps(), scale, &y);
                ui.painter().line(line, Stroke::new(1.25, color.gamma_multiply(strength)));
            }
        }

        let title = widgets::paint_line(ui, heading, self.title, theme::body(), theme::TEXT_SOFT);
        let step = response.hover_pos().map(|at| scale.step(at.x)).or(shown.step);
        let now = step.and_then(|step| track.at(step)).map(self.read);
        paint_pair(ui, heading.with_min_x(heading.left() + title + 10.0), now, 1.0);
        for (step, color) in [(step, theme::TEXT_FAINT), (shown.step, theme::TEXT)] {
            if let Some(step) = step {
                ui.painter().vline(scale.x(step), height, (1.0, color));
            }
        }
        scale.chosen(&response)
    }

    /// At most the highest and the lowest point of each column, however long the run.
    fn line(
        &self,
        track: &Track,
        last: u64,
        scale: StepScale,
        y: &dyn Fn(DVec2) -> f32,
    ) -> Vec<egui::Pos2> {
        let column = |sample: &Sample| scale.x(sample.step.into()).round();
        let (mut line, mut level) = (Vec::new(), None::<(u32, f32)>);
        for samples in track.samples.chunk_by(|a, b| column(a) == column(b)) {
            let (Some(first), Some(newest)) = (samples.first(), samples.last()) else { continue };
            let (x, end) = (scale.x(newest.step.into()), y((self.read)(newest)));
            let (since, start) = level.unwrap_or((first.step, y((self.read)(first))));
            // It stayed as it was up to the step before.
            if first.step - since > 1 {
                line.push(pos2(scale.x(u64::from(first.step) - 1), start));
            }
            let on_the_way = Rangef::new(start.min(end), start.max(end)).expand(1.0);
            let peaks =
                samples.iter().map(|it| y((self.read)(it))).filter(|y| !on_the_way.contains(*y));
            let extremes = [peaks.clone().reduce(f32::min), peaks.reduce(f32::max)];
            line.extend(extremes.into_iter().flatten().chain([end]).map(|y| pos2(x, y)));
            level = Some((newest.step, end));
        }
        line.extend(level.map(|(_, y)| pos2(scale.x(last), y)));
        line.dedup_by(|next, kept| next.distance_sq(*kept) < 0.25);
        line
    }
}

/// x and y, each in its line's colour.
fn paint_pair(ui: &Ui, mut rect: Rect, pair: Option<DVec2>, strength: f32) {
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        let text = pair.map_or(name.into(), |pair| format!("{name} {}", short(pair[axis])));
        let color = theme::AXES[axis].gamma_multiply(strength);
        rect.min.x += widgets::paint_line(ui, rect, &text, theme::small(), color) + 10.0;
    }
}

fn number_steps(ui: &Ui, strip: Rect, scale: StepScale) {
    let mut room = widgets::LabelRoom::default();
    for step in scale.ticks(24.0) {
        let text = if step == 0 { "step 0".into() } else { step.to_string() };
        let text = ui.painter().layout_no_wrap(text, theme::small(), theme::TEXT_FAINT);
        let left = (scale.x(step) - text.size().x / 2.0).min(strip.right() - text.size().x);
        let place =
            Rect::from_min_size(pos2(left.max(strip.left()), strip.top() + 2.0), text.size());
        if room.claim([place.expand(3.0)]).is_some() {
            ui.painter().vline(
                scale.x(step),
                strip.top()..=place.top() + 1.0,
                (1.0, theme::TEXT_FAINT),
            );
            ui.painter().galley(place.min, text, theme::TEXT_FAINT);
        }
    }
}

fn forces(ui: &mut Ui, session: &Session, shown: &ShownRun, id: NodeId, track: &Track) {
    let (_, heading) = ui.allocate_space(vec2(ui.available_width(), HEADING));
    let title = shown
        .step
        .map_or(track.node.name.clone(), |step| format!("{} on step {step}", track.node.name));
    widgets::paint_line(ui, heading, &title, theme::strong(12.5), theme::TEXT);
    let Some(step) = shown.step else {
        widgets::note(
            ui,
            "Point at a trail, or click a plot, to see what acts on it.",
            theme::TEXT_FAINT,
        );
        return;
    };
    let name = |id: u64| {
        session.document().scene.node(NodeId(id)).map_or("a spawned node", |node| &node.name)
    };
    let Some(influences) = shown.recording.influences(step, id, frame_budget()) else {
        let text = "This run's steps are too slow to replay for the forces on this one.";
        return drop(widgets::note(ui, text, theme::TEXT_FAINT));
    };
    let acting = influences.into_iter().filter(|it| it.acceleration.length() >= 0.05);
    let mut rows: Vec<(String, DVec2)> = acting
        .map(|influence| {
            let cause = match influence.cause {
                Cause::Gravity => "Gravity".into(),
                Cause::Effector(id) => name(id).into(),
                Cause::Friction => "Floor friction".into(),
                Cause::Shove(id) => format!("Shoved by {}", name(id)),
            };
            (cause, influence.acceleration)
        })
        .collect();
    let greatest = rows.iter().map(|(_, it)| it.length()).fold(1.0, f64::max);
    if rows.len() > 1 {
        rows.push(("Together".into(), rows.iter().map(|(_, it)| *it).sum()));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        widgets::note(ui, "Forces in units/s², floors and walls aside", theme::TEXT_SOFT)
            .on_hover_text("A floor or a wall that stops it isn't listed, so it can be still though these don't cancel.");
        ui.add_space(2.0);
        rows.iter().for_each(|(cause, acceleration)| force(ui, cause, *acceleration, greatest));
    });
}

fn force(ui: &mut Ui, cause: &str, acceleration: DVec2, greatest: f64) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), FORCE_ROW), Sense::hover());
    let amount = acceleration.length().round().to_string();
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{cause} {amount}")));
    let share = (acceleration.length() / greatest).min(1.0) as f32;
    let bar = rect.shrink2(vec2(0.0, 1.0)).with_max_x(rect.left() + rect.width() * share);
    ui.painter().rect_filled(bar, theme::RADIUS, theme::ACCENT_FILL);
    let way = acceleration.normalize_or_zero();
    let (way, middle) =
        (vec2(way.x as f32, way.y as f32) * 12.0, rect.left_center() + vec2(11.0, 0.0));
    ui.painter().arrow(middle - way / 2.0, way, (1.5, theme::WARNING));
    let room = Rect::from_x_y_ranges(rect.left() + 24.0..=rect.right() - 48.0, rect.y_range());
    widgets::paint_line(ui, room, cause, theme::body(), theme::TEXT);
    ui.painter().text(
        rect.right_center() - vec2(6.0, 0.0),
        Align2::RIGHT_CENTER,
        amount,
        theme::body(),
        theme::TEXT,
    );
    response.on_hover_text(format!("{} units/s², along x and y.", short_pair(acceleration)));
}
