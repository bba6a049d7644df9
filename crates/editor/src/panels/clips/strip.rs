//! The chosen clip's frames in a row, each with its time and its word.

use belfry_scene::components::{Clip, ClipFrame};
use egui::{
    DragValue, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, UiBuilder, Vec2,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::{Clips, Subject};
use crate::{
    session::Session,
    theme::{self, Look},
    widgets::{self, Described},
};

pub const HEIGHT: f32 = CARD.y + 44.0;
const CARD: Vec2 = vec2(68.0, 116.0);

/// A frame's place in the strip, while it is dragged.
struct Dragged(usize);

enum Change {
    Set(ClipFrame),
    Remove,
    /// Brings the frame at that place here.
    Take(usize),
}

impl Clips {
    /// `showing` is the place of the frame that the preview shows.
    pub(super) fn strip(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        subject: &Subject,
        showing: Option<usize>,
    ) {
        let mut frames = self.frames(subject);
        ui.separator();
        let Some(clip) = subject.clips.get(self.chosen).filter(|_| !frames.is_empty()) else {
            let help = "Click a frame on the sheet to add it, or drag over several.";
            return widgets::empty_note(ui, help);
        };
        if heading(ui, subject, clip, &frames) {
            return self.set_frames(session, subject, "Clear a clip", Vec::new());
        }
        let mut changed = None;
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, frame) in frames.iter().enumerate() {
                    let (_, rect) = ui.allocate_space(CARD);
                    let column = UiBuilder::new().layout(egui::Layout::top_down(egui::Align::LEFT));
                    let mut ui = ui.new_child(column.id_salt(index).max_rect(rect));
                    let card =
                        Card { subject, clip, frame, index, is_showing: showing == Some(index) };
                    changed = card.show(&mut ui).map(|change| (index, change)).or(changed.take());
                }
            });
        });
        let Some((index, change)) = changed else { return };
        match change {
            Change::Set(frame) => frames[index] = frame,
            Change::Remove => drop(frames.remove(index)),
            Change::Take(from) if from < frames.len() => {
                let frame = frames.remove(from);
                frames.insert(index, frame);
            }
            Change::Take(_) => return,
        }
        self.set_frames(session, subject, "Change a clip's frames", frames);
    }
}

/// Says whether Clear was clicked.
fn heading(ui: &mut Ui, subject: &Subject, clip: &Clip, frames: &[ClipFrame]) -> bool {
    let (seconds, is_tag) =
        (frames.iter().map(|it| clip.seconds_of(it)).sum::<f64>(), subject.tag(clip).is_some());
    let help = match is_tag {
        true => "Its frames and times come from the file's tag.",
        false => "Drag a frame to move it.",
    };
    let says = format!("{}, {seconds:.2} s. {help}", widgets::counted(frames.len(), "frame"));
    let text = egui::RichText::new(says).font(theme::small()).color(theme::TEXT_FAINT);
    let tip = "Takes all the frames out, so that others can be picked.";
    let clear =
        |ui: &mut Ui| !is_tag && widgets::flat(ui, None, "Clear frames", false, tip).clicked();
    egui::Sides::new()
        .shrink_left()
        .show(ui, |ui| ui.add(egui::Label::new(text).truncate()), clear)
        .1
}

struct Card<'a> {
    subject: &'a Subject,
    clip: &'a Clip,
    frame: &'a ClipFrame,
    index: usize,
    is_showing: bool,
}

impl Card<'_> {
    fn show(&self, ui: &mut Ui) -> Option<Change> {
        let (name, is_own) =
            (format!("Frame {}", self.index + 1), self.subject.tag(self.clip).is_none());
        let (face, response) =
            ui.allocate_exact_size(Vec2::splat(CARD.x), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        self.subject.paint_fitted(ui, face, self.frame.frame);
        let is_target = response.dnd_hover_payload::<Dragged>().is_some();
        if self.is_showing || is_target {
            let stroke = if is_target { (2.0, theme::TEXT) } else { (1.5, theme::ACCENT) };
            ui.painter().rect_stroke(face, theme::RADIUS, stroke, StrokeKind::Inside);
        }
        let mut change = response.dnd_release_payload::<Dragged>().map(|it| Change::Take(it.0));
        if is_own {
            response.dnd_set_drag_payload(Dragged(self.index));
            let corner = Rect::from_min_size(face.right_top() - vec2(18.0, 0.0), Vec2::splat(18.0));
            let (look, tip) = (Look::new(Icon::X, theme::TEXT_FAINT), "Takes it out of the clip.");
            if widgets::icon_button_at(ui, corner, look, &format!("Remove {name}"), tip).clicked() {
                change = Some(Change::Remove);
            }
        }
        let mut frame = self.frame.clone();
        ui.add_enabled_ui(is_own, |ui| self.time_box(ui, &name, &mut frame.seconds));
        let word =
            TextEdit::singleline(&mut frame.word).hint_text("word").text_color(theme::SIGNAL);
        ui.add(word.desired_width(f32::INFINITY).margin(vec2(6.0, 3.0))).described(
            format!("{name} word"),
            "The node emits this word as the frame appears, for a footstep or a blow.",
        );
        change.or((frame != *self.frame).then_some(Change::Set(frame)))
    }

    fn time_box(&self, ui: &mut Ui, name: &str, seconds: &mut f64) {
        let shown = (self.clip.seconds_of(self.frame) * 1000.0).round().min(3.6e6);
        let mut millis = shown;
        if *seconds == 0.0 {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = theme::TEXT_FAINT;
        }
        let time = DragValue::new(&mut millis).range(0.0..=3.6e6).max_decimals(0).suffix(" ms");
        ui.add_sized([CARD.x, 22.0], time.update_while_editing(false)).described(
            format!("{name} time"),
            "How long it shows, in thousandths of a second. 0 puts it back to the clip's Speed.",
        );
        if millis != shown {
            *seconds = millis.round() / 1000.0;
        }
    }
}
