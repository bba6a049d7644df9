//! The text itself, with its line numbers and its errors.

use egui::{
    Align2, Event, EventFilter, Key, Margin, Rect, ScrollArea, TextEdit, Ui, pos2, text::CCursor,
    text_edit::TextEditOutput, vec2,
};

use super::{
    byte_at,
    completion::Completion,
    find, hover,
    indent::{go_home, keep_indent},
};
use crate::{
    session::{Buffer, Session, Severity},
    theme,
    widgets::{self, Row, highlight},
};

const GUTTER: i8 = 50;
const MAX_LISTED_ERRORS: usize = 3;

pub(super) fn show(
    ui: &mut Ui,
    session: &Session,
    buffer: &mut Buffer,
    query: &str,
    completion: &mut Completion,
) {
    let id = egui::Id::unique(("code", &buffer.path));
    if let Some(before) = buffer.replaced.take() {
        add_undo_step(ui, id, before);
    }
    if let Some((characters, text)) = completion.take_keys(ui) {
        buffer.text.replace_range(
            byte_at(&buffer.text, characters.start)..byte_at(&buffer.text, characters.end),
            &text,
        );
        let end = characters.start + text.chars().count();
        (buffer.go_to, buffer.wants_keyboard) = (Some(end..end), true);
    }
    if buffer.wants_keyboard && widgets::can_take_keyboard(ui) {
        buffer.wants_keyboard = false;
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let mut go_to = buffer
        .go_to
        .take()
        .inspect(|characters| widgets::select_text(ui.ctx(), id, characters.clone()));
    if ui.memory(|memory| memory.has_focus(id)) {
        go_to = go_home(ui, id, &buffer.text).map(|at| at..at).or(go_to);
        keep_indent(ui, id, &buffer.text);
    }

    let errors = buffer.checked.1.clone();
    let size = ui.available_size()
        - vec2(0.0, errors.len().min(MAX_LISTED_ERRORS) as f32 * (theme::ROW_HEIGHT + 2.0));
    ui.painter().rect_filled(
        Rect::from_min_size(ui.cursor().min, size),
        theme::RADIUS,
        theme::BACKDROP,
    );
    ScrollArea::both().id_salt(id).auto_shrink(false).max_height(size.y).show(ui, |ui| {
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
            ui.painter()
                .layout_job(highlight::layout(text.as_str(), &find::matches(text.as_str(), query)))
        };
        let filter = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: completion.is_open(),
        };
        let frame =
            egui::Frame::NONE.inner_margin(Margin { left: GUTTER, right: 8, top: 6, bottom: 6 });
        let edit = TextEdit::multiline(&mut buffer.text)
            .id(id)
            .font(theme::code())
            .event_filter(filter)
            .frame(frame);
        let output = edit
            .desired_width(f32::INFINITY)
            .min_size(size - vec2(12.0, 12.0))
            .layouter(&mut layouter)
            .show(ui);
        output.response.response.clone().accessible_name("Script text");

        let place = |index: usize| {
            output
                .galley
                .pos_from_cursor(CCursor::new(index))
                .translate(output.galley_pos.to_vec2())
        };
        let cursor = output.cursor_range.map(|range| range.primary.index.0);
        if let Some(characters) = go_to {
            ui.scroll_to_rect_animation(
                place(characters.start).expand(60.0),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
        // The line numbers lie over the text's left edge, so the cursor must stay clear of them.
        if let Some(cursor) = cursor.filter(|_| ui.input(|input| !input.keys_down.is_empty())) {
            let behind = ui.clip_rect().left() + f32::from(GUTTER) - place(cursor).left();
            ui.scroll_with_delta(vec2(behind.max(0.0), 0.0));
        }
        hover::function_help(ui, &output, &buffer.text);
        let typed = ui.input(|input| {
            input.events.iter().any(|event| {
                matches!(event, Event::Text(_) | Event::Key { key: Key::Backspace, .. })
            })
        });
        match cursor {
            Some(cursor) if output.response.changed() && typed => completion.offer(
                session,
                &buffer.text[..byte_at(&buffer.text, cursor)],
                &buffer.text,
            ),
            _ if ui.input(|input| input.pointer.any_down()) => {}
            _ => completion.close_unless_at(cursor),
        }
        let last_cursor = output.state.cursor.char_range().map(|range| range.primary.index.0);
        last_cursor
            .into_iter()
            .for_each(|cursor| completion.show(ui, place(cursor).left_bottom() + vec2(-8.0, 2.0)));
        margin_and_marks(ui, &output, buffer);
    });

    for error in errors.iter().take(MAX_LISTED_ERRORS) {
        let text = error.position.map_or(error.cause.clone(), |position| {
            format!("Line {}: {}", position.line, error.cause)
        });
        if Row::new(&text)
            .look(Severity::Error.look())
            .show(ui)
            .on_hover_text(format!("{text}\nClick to go there."))
            .clicked()
        {
            buffer.jump_to(error.position);
        }
    }
}

fn add_undo_step(ui: &Ui, id: egui::Id, text: String) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let mut undoer = state.undoer();
    undoer.add_undo(&(egui::text::CCursorRange::default(), text));
    state.set_undoer(undoer);
    state.store(ui.ctx(), id);
}

fn margin_and_marks(ui: &Ui, output: &TextEditOutput, buffer: &Buffer) {
    let (painter, origin) = (ui.painter(), output.galley_pos);
    let cursor_row =
        output.cursor_range.map(|range| output.galley.layout_from_cursor(range.primary).row);
    let mut numbers = Vec::new();
    for (index, row) in output.galley.rows.iter().enumerate() {
        let rect = row.rect().translate(origin.to_vec2());
        if !ui.clip_rect().y_range().intersects(rect.y_range()) {
            continue;
        }
        let error = buffer.checked.1.iter().find_map(|error| {
            error
                .position
                .filter(|position| position.line == index + 1)
                .map(|position| (error, position))
        });
        let color = match (error, cursor_row == Some(index)) {
            (Some(_), _) => theme::ERROR,
            (None, true) => theme::TEXT,
            (None, false) => theme::TEXT_FAINT,
        };
        numbers.push((index + 1, rect.center().y, color));
        let Some((error, position)) = error else { continue };
        painter.rect_filled(
            Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range()),
            0,
            theme::ERROR.gamma_multiply(0.09),
        );
        let from = origin.x
            + output.galley.pos_from_cursor(CCursor::new(buffer.index_of(position))).left();
        painter.hline(
            from..=rect.right().max(from + 8.0),
            rect.bottom() - 1.0,
            (1.0, theme::ERROR),
        );
        painter.text(
            rect.right_center() + vec2(24.0, 0.0),
            Align2::LEFT_CENTER,
            &error.cause,
            theme::small(),
            theme::ERROR,
        );
    }
    // They stay put while the text scrolls sideways under them.
    let view = ui.clip_rect();
    let gutter = view.with_max_x(view.left() + f32::from(GUTTER) - 6.0);
    painter.rect_filled(gutter, theme::RADIUS, theme::BACKDROP);
    for (number, y, color) in numbers {
        painter.text(
            pos2(gutter.right() - 6.0, y),
            Align2::RIGHT_CENTER,
            number,
            theme::code(),
            color,
        );
    }
}
