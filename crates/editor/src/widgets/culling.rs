//! Leaving out the controls that are scrolled out of sight.

use egui::{Context, Event, Id, Popup, Rect, Ui};

/// A control hears that it has lost the keyboard up to this many passes later.
const PASSES_TO_FINISH: u64 = 2;

/// Whether the controls in `rect` must be made on this pass.
pub fn is_needed(ui: &Ui, rect: Rect) -> bool {
    if ui.is_rect_visible(rect) {
        return true;
    }
    let (ctx, slot) = (ui.ctx(), Id::unique("last pass that needed every control"));
    let pass = ctx.cumulative_pass_nr();
    if may_reach_out_of_sight(ctx) {
        ctx.data_mut(|data| data.insert_temp(slot, pass));
    }
    ctx.data(|data| data.get_temp::<u64>(slot)).is_some_and(|last| pass <= last + PASSES_TO_FINISH)
}

/// A screen reader, the keyboard, a drag and an open menu can each be at a control that isn't seen.
fn may_reach_out_of_sight(ctx: &Context) -> bool {
    let is_tab = |event: &Event| matches!(event, Event::Key { key: egui::Key::Tab, .. });
    ctx.has_accesskit_node(egui::accesskit_root_id())
        || ctx.memory(|memory| memory.focused().is_some())
        || ctx.input(|input| input.events.iter().any(is_tab))
        || ctx.dragged_id().is_some()
        || Popup::is_any_open(ctx)
}

#[cfg(test)]
mod tests {
    use egui::{RawInput, pos2, vec2};

    use super::*;

    /// Whether a row in sight is needed, and one far below, on a pass in which a button may hold the keyboard.
    fn needed(ctx: &Context, has_focus: bool) -> [bool; 2] {
        let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(200.0, 100.0));
        let mut needed = [false; 2];
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let mut output = ctx.run_ui(input, |ui| {
            let button = ui.button("");
            if has_focus {
                button.request_focus()
            } else {
                button.surrender_focus()
            }
            needed = [0.0, 500.0].map(|down| is_needed(ui, screen.translate(vec2(0.0, down))));
        });
        output.textures_delta.clear();
        needed
    }

    #[test]
    fn rows_out_of_sight_are_left_out_until_the_keyboard_or_a_screen_reader_may_need_them() {
        let ctx = Context::default();
        let passes = [false, true, false, false, false].map(|has_focus| needed(&ctx, has_focus));
        assert_eq!(passes.map(|it| it[0]), [true; 5]);
        assert_eq!(passes.map(|it| it[1]), [false, true, true, true, false]);
        ctx.enable_accesskit();
        assert_eq!(needed(&ctx, false), [true; 2]);
    }
}
