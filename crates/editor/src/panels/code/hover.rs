//! The help of the function or hook that is pointed at.

use belfry_script::{FUNCTIONS, HOOKS};
use egui::{RichText, Ui, text::CCursor, text_edit::TextEditOutput};

use super::byte_at;
use crate::{
    theme,
    widgets::{self, Topic, highlight::is_word},
};

pub fn function_help(ui: &Ui, output: &TextEditOutput, text: &str) {
    let response = &output.response.response;
    let Some(pointer) = response.hover_pos() else { return };
    let at = byte_at(text, output.galley.cursor_from_pos(pointer - output.galley_pos).index.0);
    let (before, after) =
        (text[..at].trim_end_matches(is_word), text[at..].trim_start_matches(is_word));
    let word = &text[before.len()..text.len() - after.len()];
    let is_defined = before.trim_end().ends_with("fn");
    // A script's own function keeps its meaning where one of Belfry's has its name.
    let is_own = !is_defined && text.contains(&format!("fn {word}("));
    let table = if is_defined { HOOKS } else { FUNCTIONS };
    let helps: Vec<_> = table.iter().filter(|it| it.name == word).collect();
    let [first, last] = [before.len(), before.len() + word.len()].map(|byte| {
        let place = output.galley.pos_from_cursor(CCursor::new(text[..byte].chars().count()));
        place.translate(output.galley_pos.to_vec2())
    });
    let rect = first.union(last);
    if helps.is_empty() || is_own || !after.trim_start().starts_with('(') || !rect.contains(pointer)
    {
        return;
    }
    widgets::note_topic(ui, rect, Topic::new("scripts.md", format!("{word}(")));
    response.clone().on_hover_ui_at_pointer(|ui| {
        ui.set_max_width(380.0);
        for help in helps {
            ui.label(RichText::new(help.signature).font(theme::code()).color(theme::TEXT));
            ui.label(help.help);
        }
        widgets::note(ui, "F1 opens the manual here.", theme::TEXT_FAINT);
    });
}
