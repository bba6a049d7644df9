//! Which control has the keyboard.

use egui::{Response, TextEdit, Ui};

/// A dialog that has just closed keeps the keyboard from all else for one more frame.
pub fn can_take_keyboard(ui: &Ui) -> bool {
    ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id()))
}

/// So that the game's keys don't land in whatever box had it.
pub fn release_keyboard(ctx: &egui::Context) {
    ctx.memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
}

/// Makes several boxes one field, so that typing in one after another is one undo step. Call it
/// while any of them has the keyboard.
pub fn note_typed_field(ctx: &egui::Context, field: egui::Id) {
    ctx.data_mut(|data| data.insert_temp(egui::Id::unique("typed field"), Some(field)));
}

/// The field that is being typed in. Call it once, at the end of a frame.
pub fn take_typed_field(ctx: &egui::Context) -> Option<egui::Id> {
    let noted =
        ctx.data_mut(|data| data.remove_temp::<Option<egui::Id>>(egui::Id::unique("typed field")));
    noted.flatten().or(ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused()))
}

/// Selects characters of the text box `id`.
pub fn select_text(ctx: &egui::Context, id: egui::Id, characters: std::ops::Range<usize>) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(characters.start),
        CCursor::new(characters.end),
    )));
    state.store(ctx, id);
}

pub fn entered(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}
