//! The timeline itself: held keys, marks, and the step that is shown.

use belfry_runtime::{Actions, MarkKind, Tape};
use belfry_scene::Settings;
use egui::{Align2, Color32, FontId, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use crate::{
    session::{Session, ShownRun},
    theme::{self, Look},
    widgets::{self, LabelRoom, StepScale},
};

const MARKS_HEIGHT: f32 = 14.0;
const LANE_HEIGHT: f32 = 11.0;
const MAX_LISTED: usize = 8;
/// How many places, each a little further right, an action's name tries.
const LABEL_SHIFTS: u8 = 16;

/// Returns the step that was chosen on it.
pub fn show(ui: &Ui, session: &Session, rect: Rect) -> Option<u64> {
    // Click only: a control that held the keyboard would hear the game's keys.
    let response = ui.interact(rect, ui.scope_id().with("track"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::BACKDROP);
    let shown = session.shown_run().filter(|_| rect.width() > 40.0)?;
    let (scale, settings) = (
        StepScale::new(rect.x_range().shrink(8.0), shown.recording.tape().steps()),
        &session.document().settings,
    );

    let run = rect.with_max_x(scale.x(scale.steps) + 8.0);
    ui.painter().rect_filled(run, theme::RADIUS, theme::RAISED);
    ruler(ui, rect, scale);
    keys(ui, rect, scale, shown.recording.tape(), settings);
    let marks = marks(&shown);
    let mut last: Vec<(char, f32)> = Vec::new();
    for (step, look, _) in &marks {
        // Marks of one kind that would overlap are drawn once.
        let (glyph, x) = (look.icon.unicode(), scale.x(*step));
        last.retain(|(_, at)| x - at < 7.0);
        if last.iter().all(|(drawn, _)| *drawn != glyph) {
            last.push((glyph, x));
            widgets::paint_icon(ui, pos2(x, rect.top() + MARKS_HEIGHT / 2.0 + 1.0), *look, 12.0);
        }
    }
    if let Some(step) = shown.step {
        playhead(ui, rect, scale, step, session.is_playing());
    }
    if let Some(at) = response.hover_pos().filter(|_| !response.dragged()) {
        ui.painter().vline(scale.x(scale.step(at.x)), rect.y_range(), (1.0, theme::TEXT_FAINT));
        let near = marks.iter().filter(|(step, ..)| (scale.x(*step) - at.x).abs() <= 5.0);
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

/// All that is marked, in order of step.
fn marks<'a>(shown: &ShownRun<'a>) -> Vec<(u64, Look, std::borrow::Cow<'a, str>)> {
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

/// A faint line every so many seconds.
fn ruler(ui: &Ui, rect: Rect, scale: StepScale) {
    for step in scale.ticks(40.0) {
        ui.painter().vline(scale.x(step), rect.y_range().shrink(2.0), (1.0, theme::LINE));
    }
}

/// Left and right share a lane, and all other actions the one below it.
fn keys(ui: &Ui, rect: Rect, scale: StepScale, tape: &Tape, settings: &Settings) {
    let used = tape.spans().fold(0, |all, (_, input)| all | input.held.0);
    let (mut room, mut labelled) = (LabelRoom::default(), Vec::new());
    for (index, action) in
        settings.actions.iter().enumerate().filter(|(index, _)| Actions(used).has(*index))
    {
        let (lane, color) = match action.name.as_str() {
            "right" => (0.0, theme::ACCENT),
            "left" => (0.0, theme::PREFAB),
            "jump" => (1.0, theme::GOOD),
            "up" | "down" => (1.0, theme::WARNING),
            _ => (1.0, theme::SIGNAL),
        };
        let top = rect.top() + MARKS_HEIGHT + 1.0 + lane * (LANE_HEIGHT + 1.0);
        let mut bars: Vec<Rangef> = Vec::new();
        for (steps, _) in tape.spans().filter(|(_, input)| input.held.has(index)) {
            let (start, end) = (scale.x(steps.start), scale.x(steps.end));
            match bars.last_mut().filter(|bar| start - bar.max < 0.5) {
                Some(bar) => bar.max = end,
                None => bars.push(Rangef::new(start, end)),
            }
        }
        let is_sparse = lane > 0.0 && bars.len() <= 8;
        for bar in bars {
            let bar =
                Rect::from_min_size(pos2(bar.min, top), vec2(bar.span().max(2.0), LANE_HEIGHT));
            ui.painter().rect_filled(bar, 2, color.gamma_multiply(0.8));
            labelled.push((bar, &action.name, color, is_sparse));
        }
    }
    // A name goes on its bar, or else after it, clear of other names and bars.
    for &(bar, name, color, is_sparse) in &labelled {
        let font = FontId::proportional(9.5);
        let name = ui.painter().layout_no_wrap(name.clone(), font, Color32::PLACEHOLDER);
        let size = vec2(name.size().x + 6.0, LANE_HEIGHT);
        let from = |left: f32| {
            let shifts = (0..LABEL_SHIFTS).map(|shift| f32::from(shift) * 3.0);
            shifts.map(move |shift| Rect::from_min_size(pos2(left + shift, bar.top()), size))
        };
        let is_clear = |place: &Rect| {
            place.right() <= rect.right()
                && labelled.iter().all(|(bar, ..)| !bar.intersect(*place).is_positive())
        };
        let on = from(bar.left()).take_while(|place| place.right() <= bar.right());
        let after = from(bar.right()).take_while(|place| is_sparse && is_clear(place));
        if let Some(place) = room.claim(on.chain(after)) {
            let color = if place.left() < bar.right() { theme::BACKDROP } else { color };
            let corner = place.left_center() + vec2(3.0, -name.size().y / 2.0 - 0.5);
            ui.painter().galley(corner, name, color);
        }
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
            (-6.0, Align2::RIGHT_BOTTOM)
        } else {
            (6.0, Align2::LEFT_BOTTOM)
        };
        let number = ui.painter().layout_no_wrap(step.to_string(), theme::small(), theme::TEXT);
        let place = align.anchor_size(pos2(x + side, rect.bottom() - 1.0), number.size());
        ui.painter().rect_filled(place.expand2(vec2(2.0, 0.0)), 2, theme::PANEL);
        ui.painter().galley(place.min, number, theme::TEXT);
    }
}
