//! The timeline itself: held keys, marks, and the step that is shown.

use belfry_runtime::{Actions, MarkKind, Tape};
use belfry_scene::Settings;
use egui::{Align2, Color32, FontId, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use crate::{
    session::{Session, ShownRun},
    theme::{self, Look},
    widgets::{self, StepScale},
};

const RULER_HEIGHT: f32 = 12.0;
const MARKS_HEIGHT: f32 = 14.0;
const LANE_HEIGHT: f32 = 11.0;
/// There is always room for the first, so that the scene doesn't shrink with each new key. Past the second, lanes get thinner.
const LANES: [usize; 2] = [3, 10];
/// Of the column of actions' names.
const NAMES_WIDTH: f32 = 44.0;
const MARK_WIDTH: f32 = 11.0;
const MAX_LISTED: usize = 8;

pub fn height(session: &Session) -> f32 {
    let used = session.shown_run().map_or(0, |shown| used(shown.recording.tape()).0.count_ones());
    RULER_HEIGHT
        + MARKS_HEIGHT
        + (used as usize).clamp(LANES[0], LANES[1]) as f32 * LANE_HEIGHT
        + 3.0
}

fn used(tape: &Tape) -> Actions {
    Actions(tape.spans().fold(0, |all, (_, input)| all | input.held.0))
}

/// Returns the step that was chosen on it.
pub fn show(ui: &Ui, session: &Session, rect: Rect) -> Option<u64> {
    // Click only: a control that held the keyboard would hear the game's keys.
    let steps = rect.with_min_x(rect.left() + NAMES_WIDTH - 8.0);
    let response = ui.interact(steps, ui.scope_id().with("track"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    let shown = session.shown_run().filter(|_| rect.width() > 2.0 * NAMES_WIDTH)?;
    let (scale, settings) = (
        StepScale::new(
            Rangef::new(rect.left() + NAMES_WIDTH, rect.right() - 8.0),
            shown.recording.tape().steps(),
        ),
        &session.document().settings,
    );

    let run = Rect::from_x_y_ranges(scale.x(0)..=scale.x(scale.steps), rect.y_range());
    ui.painter().rect_filled(run, 0, theme::RAISED);
    ruler(ui, rect, scale);
    let lanes = rect.with_min_y(rect.top() + RULER_HEIGHT + MARKS_HEIGHT).shrink2(vec2(0.0, 1.5));
    keys(ui, lanes, scale, shown.recording.tape(), settings);
    let marks = marks(&shown);
    paint_marks(ui, rect, scale, &marks);
    if let Some(step) = shown.step {
        playhead(ui, rect, scale, step, session.is_playing());
    }
    if let Some(at) = response.hover_pos().filter(|_| !response.dragged()) {
        ui.painter().vline(scale.x(scale.step(at.x)), rect.y_range(), (1.0, theme::TEXT_FAINT));
        let near = marks.iter().filter(|(step, ..)| (scale.x(*step) - at.x).abs() <= MARK_WIDTH);
        response.clone().on_hover_ui_at_pointer(|ui| {
            let step = scale.step(at.x);
            ui.label(
                egui::RichText::new(format!("Step {step}"))
                    .font(theme::strong(12.5))
                    .color(theme::TEXT),
            );
            let held =
                step.checked_sub(1).map(|done| shown.recording.tape().input_after(done).held);
            let held: Vec<_> = names(held.unwrap_or_default(), settings).collect();
            if !held.is_empty() {
                ui.label(format!("Held: {}", held.join(", ")));
            }
            for (step, look, text) in near.take(MAX_LISTED) {
                widgets::note(ui, format!("{step}: {text}"), look.color);
            }
            widgets::note(ui, "Click or drag to go to a step.", theme::TEXT_FAINT);
        });
    }
    scale.chosen(&response)
}

fn names(actions: Actions, settings: &Settings) -> impl Iterator<Item = &str> {
    let all = settings.actions.iter().enumerate();
    all.filter(move |(index, _)| actions.has(*index)).map(|(_, action)| action.name.as_str())
}

type Mark<'a> = (u64, Look, std::borrow::Cow<'a, str>);

/// All that is marked, in order of step.
fn marks<'a>(shown: &ShownRun<'a>) -> Vec<Mark<'a>> {
    let happened = shown.recording.log().marks().iter().map(|mark| {
        let (icon, color) = match mark.kind {
            MarkKind::Jump => (Icon::ChevronUp, theme::GOOD),
            MarkKind::Landing => (Icon::ChevronDown, theme::TEXT_SOFT),
            MarkKind::Entry => (Icon::SquareDashed, theme::WARNING),
            MarkKind::Signal => (Icon::Zap, theme::SIGNAL),
            MarkKind::Hurt => (Icon::HeartCrack, theme::ERROR),
            MarkKind::Win => (Icon::Trophy, theme::WARNING),
            MarkKind::Error => (Icon::CircleAlert, theme::ERROR),
            MarkKind::Variable => (Icon::Variable, theme::WARNING),
            MarkKind::Save => (Icon::Save, theme::GOOD),
            MarkKind::Scene => (Icon::DoorOpen, theme::PREFAB),
        };
        (mark.step, Look::new(icon, color), mark.text.as_str().into())
    });
    let mut edits: Vec<_> = shown.recording.changed_steps().collect();
    edits.dedup();
    let edits = edits
        .into_iter()
        .map(|step| (step, Look::new(Icon::Pencil, theme::ACCENT), "changed by hand".into()));
    let expected = shown.take.expect.iter().map(|expected| {
        (
            expected.step,
            Look::new(Icon::Flag, theme::TEXT),
            format!("expects {}", expected.claim).into(),
        )
    });
    let failed = (shown.failures.iter()).map(|failure| {
        (failure.step, Look::new(Icon::FlagOff, theme::ERROR), failure.error.cause.as_str().into())
    });
    let mut all: Vec<_> = happened.chain(edits).chain(expected).chain(failed).collect();
    all.sort_by_key(|(step, ..)| *step);
    all
}

/// Marks that would overlap stand side by side, and those of one kind are drawn once.
fn paint_marks(ui: &Ui, rect: Rect, scale: StepScale, marks: &[Mark<'_>]) {
    let (mut free, mut lately, mut placed) = (f32::MIN, Vec::<(char, f32)>::new(), Vec::new());
    for (step, look, _) in marks {
        let (glyph, wanted) = (look.icon.unicode(), scale.x(*step));
        lately.retain(|(_, at)| wanted - at < MARK_WIDTH);
        let x = wanted.max(free);
        // One that would stand far from its step is left to the tooltip.
        if lately.iter().all(|(drawn, _)| *drawn != glyph) && x - wanted <= 3.0 * MARK_WIDTH {
            lately.push((glyph, x));
            free = x + MARK_WIDTH;
            placed.push((x, *look));
        }
    }
    // Those on the last steps make room to the left, where the track goes on.
    let (y, mut free) =
        (rect.top() + RULER_HEIGHT + MARKS_HEIGHT / 2.0, rect.right() - MARK_WIDTH / 2.0);
    for (x, look) in placed.into_iter().rev() {
        widgets::paint_icon(ui, pos2(x.min(free), y), look, 12.0);
        free = x.min(free) - MARK_WIDTH;
    }
}

/// A line with its step's number, every so many seconds.
fn ruler(ui: &Ui, rect: Rect, scale: StepScale) {
    let strip = rect.with_max_y(rect.top() + RULER_HEIGHT + 1.0);
    caption(ui, strip.with_min_x(rect.left() + 4.0), "step", theme::TEXT_FAINT);
    for step in scale.ticks(40.0) {
        let x = scale.x(step);
        ui.painter().vline(x, rect.y_range().shrink(2.0), (1.0, theme::LINE));
        if x + 30.0 < rect.right() {
            caption(ui, strip.with_min_x(x + 3.0), &step.to_string(), theme::TEXT_SOFT);
        }
    }
}

fn caption(ui: &Ui, rect: Rect, text: &str, color: Color32) {
    widgets::paint_line(ui, rect, text, FontId::proportional(9.5), color);
    let id = ui.scope_id().with(("caption", text, rect.top() as i32));
    let label = ui.interact(rect.with_max_x(rect.left()), id, Sense::empty());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Timeline: {text}")));
}

/// A lane for each action that the run uses, with a bar for as long as it is held.
fn keys(ui: &Ui, rect: Rect, scale: StepScale, tape: &Tape, settings: &Settings) {
    let used = used(tape);
    let height = LANE_HEIGHT.min(rect.height() / used.0.count_ones() as f32);
    let actions = settings.actions.iter().enumerate().filter(|(index, _)| used.has(*index));
    for (lane, (index, action)) in actions.enumerate() {
        let color = match action.name.as_str() {
            "right" => theme::ACCENT,
            "left" => theme::PREFAB,
            "jump" => theme::GOOD,
            "up" | "down" => theme::WARNING,
            _ => theme::SIGNAL,
        };
        let top = rect.top() + lane as f32 * height;
        let lane = Rangef::new(top + 1.0, top + height - 1.0);
        let mut bars: Vec<Rangef> = Vec::new();
        for (steps, _) in tape.spans().filter(|(_, input)| input.held.has(index)) {
            let (start, end) = (scale.x(steps.start), scale.x(steps.end));
            match bars.last_mut().filter(|bar| start - bar.max < 0.5) {
                Some(bar) => bar.max = end,
                None => bars.push(Rangef::new(start, end)),
            }
        }
        for bar in bars {
            let bar = Rect::from_x_y_ranges(bar.min..=bar.max.max(bar.min + 2.0), lane);
            ui.painter().rect_filled(bar, 2, color.gamma_multiply(0.8));
        }
        let name = Rect::from_x_y_ranges(rect.left() + 4.0..=scale.x(0) - 2.0, lane);
        caption(ui, name, &action.name, color);
    }
}

fn playhead(ui: &Ui, rect: Rect, scale: StepScale, step: u64, is_playing: bool) {
    let x = scale.x(step);
    if is_playing && step < scale.steps {
        ui.painter().rect_filled(
            rect.with_min_x(x),
            theme::RADIUS,
            theme::PANEL.gamma_multiply(0.5),
        );
    }
    ui.painter().vline(x, rect.y_range(), (2.0, theme::TEXT));
    ui.painter().circle(pos2(x, rect.bottom() - 2.0), 4.0, theme::TEXT, (1.0, theme::BACKDROP));
    if !is_playing {
        let (side, align) = if x > rect.right() - 50.0 {
            (-6.0, Align2::RIGHT_TOP)
        } else {
            (6.0, Align2::LEFT_TOP)
        };
        let number = ui.painter().layout_no_wrap(step.to_string(), theme::small(), theme::TEXT);
        let place = align.anchor_size(pos2(x + side, rect.top()), number.size());
        ui.painter().rect_filled(place.expand2(vec2(2.0, 0.0)), 2, theme::PANEL);
        ui.painter().galley(place.min, number, theme::TEXT);
    }
}
