//! Scrolling to rows that a click has added or unfolded.

use egui::{Context, Id, Rect, Ui, style::ScrollAnimation, vec2};

use crate::theme;

fn slot() -> Id {
    Id::unique("rows to reveal")
}

/// Asks for the rows called `id` to be scrolled to, once the click has had its effect.
pub fn reveal_next_frame(ctx: &Context, id: Id) {
    let pass = ctx.cumulative_pass_nr() + 1;
    ctx.data_mut(|data| data.insert_temp(slot(), (id, pass)));
    ctx.request_repaint();
}

/// If it was asked for, scrolls no further than it takes to show `rows`, or their top if they don't fit.
pub fn reveal(ui: &Ui, id: Id, rows: Rect) {
    if ui.data(|data| data.get_temp(slot())) == Some((id, ui.ctx().cumulative_pass_nr())) {
        // A list fades out at its edges.
        let rows = rows.expand2(vec2(0.0, theme::ROW_HEIGHT / 2.0));
        let lowest = rows.top() + ui.clip_rect().height() - theme::ROW_HEIGHT;
        ui.scroll_to_rect_animation(
            rows.with_max_y(rows.bottom().min(lowest)),
            None,
            ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}
