//! The sheet, on which frames are picked.

use belfry_edit::clips;
use belfry_scene::components::ClipFrame;
use egui::{
    Align2, PointerButton, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};

use super::{Clips, Subject, whole_zoom};
use crate::{session::Session, theme, widgets};

/// A frame is never shown smaller than this, in points, which also bounds how many are drawn.
const MIN_CELL: f32 = 10.0;
const MAX_FITTED_CELL: f32 = 112.0;
/// Smaller frames have no room for numbers.
const MIN_NUMBERED: f32 = 26.0;

/// The sheet's frames on the screen.
#[derive(Clone, Copy)]
struct Board {
    corner: Pos2,
    cell: Vec2,
    columns: u32,
    count: u32,
}

impl Board {
    /// The column and row of the nearest frame.
    fn place_at(self, at: Pos2) -> (u32, u32) {
        let place = (at - self.corner) / self.cell;
        (
            (place.x as u32).min(self.columns - 1),
            (place.y as u32).min((self.count - 1) / self.columns),
        )
    }

    fn frame_at(self, at: Pos2) -> u32 {
        let (column, row) = self.place_at(at);
        (row * self.columns + column).min(self.count - 1)
    }

    fn rect(self, frame: u32) -> Rect {
        let place = vec2((frame % self.columns) as f32, (frame / self.columns) as f32);
        Rect::from_min_size(self.corner + self.cell * place, self.cell)
    }

    fn frames_in(self, view: Rect) -> impl Iterator<Item = u32> {
        let ((left, top), (right, bottom)) = (self.place_at(view.min), self.place_at(view.max));
        let all = (top..=bottom)
            .flat_map(move |row| (left..=right).map(move |it| row * self.columns + it));
        all.filter(move |frame| *frame < self.count)
    }
}

/// The frames from one to another, forward or back.
fn run(from: u32, to: u32) -> impl Iterator<Item = u32> {
    let steps = (0..=from.abs_diff(to)).take(clips::MAX_FRAMES);
    steps.map(move |step| if to < from { from - step } else { from + step })
}

impl Clips {
    pub(super) fn sheet(&mut self, ui: &mut Ui, session: &mut Session, subject: &Subject) {
        let (room, frame) = (ui.available_size() - Vec2::splat(10.0), subject.frame_size());
        let count = clips::frame_count(&subject.animation, &subject.picture).max(1);
        let columns = match subject.picture.frames.is_empty() {
            true => subject.animation.sheet(&subject.picture).1.x,
            // A file with frames of its own has no rows, so they are wrapped to the panel's shape.
            false => {
                ((count as f32 * room.x / room.y.max(1.0)).sqrt().ceil() as u32).clamp(1, count)
            }
        };
        let grid = vec2(columns as f32, count.div_ceil(columns) as f32);
        let fit = (room / (grid * frame)).min_elem().min(MAX_FITTED_CELL / frame.max_elem());
        self.shown_zoom = self.zoom.unwrap_or(whole_zoom(fit)).max(MIN_CELL / frame.min_elem());
        let cell = frame * self.shown_zoom;
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(grid * cell, Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Frames of the sheet"));
            let board = Board { corner: rect.min.round(), cell, columns, count };
            paint_board(ui, subject, board, &self.frames(subject));
            if subject.clips.get(self.chosen).is_none_or(|clip| subject.tag(clip).is_none()) {
                self.pick(ui, &response, session, subject, board);
            }
        });
    }

    fn pick(
        &mut self,
        ui: &Ui,
        response: &Response,
        session: &mut Session,
        subject: &Subject,
        board: Board,
    ) {
        let (origin, cancels) =
            ui.input(|input| (input.pointer.press_origin(), input.key_pressed(egui::Key::Escape)));
        if response.drag_started_by(PointerButton::Primary) {
            self.anchor = origin.map(|at| board.frame_at(at));
        }
        self.anchor.take_if(|_| cancels);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let (under, mut frames) = (board.frame_at(pointer), self.frames(subject));
        let picked = run(self.anchor.unwrap_or(under), under);
        for frame in run(self.anchor.unwrap_or(under), under) {
            ui.painter().rect_stroke(board.rect(frame), 0, (1.5, theme::TEXT), StrokeKind::Inside);
        }
        if response.clicked() || self.anchor.take_if(|_| response.drag_stopped()).is_some() {
            frames.extend(picked.map(|frame| ClipFrame { frame, ..ClipFrame::default() }));
            self.set_frames(session, subject, "Add frames to a clip", frames);
        } else if let Some(last) =
            frames.iter().rposition(|it| it.frame == under).filter(|_| response.secondary_clicked())
        {
            frames.remove(last);
            self.set_frames(session, subject, "Take a frame out of a clip", frames);
        }
    }
}

fn paint_board(ui: &Ui, subject: &Subject, board: Board, picked: &[ClipFrame]) {
    let (painter, seen) = (ui.painter(), || board.frames_in(ui.clip_rect()));
    for frame in seen() {
        let is_picked = picked.iter().any(|it| it.frame == frame);
        let (fill, edge) = if is_picked {
            (theme::ACCENT_FILL, theme::ACCENT)
        } else {
            (theme::FIELD, theme::PANEL)
        };
        painter.rect(board.rect(frame), 0, fill, (1.0, edge), StrokeKind::Inside);
    }
    seen().for_each(|frame| subject.paint_frame(ui, board.rect(frame), frame));
    for frame in seen().filter(|_| board.cell.min_elem() >= MIN_NUMBERED) {
        let (rect, font) = (board.rect(frame), egui::FontId::proportional(9.5));
        let corner = rect.left_top() + vec2(3.0, 1.0);
        painter.text(corner, Align2::LEFT_TOP, frame, font, theme::TEXT_FAINT);
        if let Some(place) = picked.iter().position(|it| it.frame == frame) {
            let at = rect.right_bottom() - vec2(11.0, 11.0);
            widgets::tag(ui, at, &(place + 1).to_string(), theme::ACCENT);
        }
    }
}
