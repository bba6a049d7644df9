//! Find and replace.

use std::ops::Range;

use egui::{Key, Modifiers, RichText, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use crate::{
    session::Buffer,
    theme,
    widgets::{self, Described},
};

#[derive(Default)]
pub struct Find {
    open: bool,
    fresh: bool,
    query: String,
    replacement: String,
    /// Which of the matches is selected.
    current: usize,
}

/// The bytes of each match, whatever the case of its ASCII letters.
pub fn matches(text: &str, query: &str) -> Vec<Range<usize>> {
    let (text, query) = (text.to_ascii_lowercase(), query.to_ascii_lowercase());
    text.match_indices(&query)
        .take_while(|_| !query.is_empty())
        .map(|(start, _)| start..start + query.len())
        .collect()
}

impl Find {
    pub fn query(&self) -> &str {
        if self.open { &self.query } else { "" }
    }

    pub fn button(&mut self, ui: &mut Ui) {
        let clicked = widgets::icon_toggle(
            ui,
            Icon::Search,
            "Find and replace",
            self.open,
            "Finds text in this file. (Ctrl+F)",
        )
        .clicked();
        let keyed = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F));
        if clicked || keyed {
            self.open = keyed || !self.open;
            self.fresh = true;
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, buffer: &mut Buffer) {
        if !self.open {
            return;
        }
        ui.horizontal(|ui| {
            let fresh = std::mem::take(&mut self.fresh);
            let query = ui
                .allocate_ui(vec2(170.0, 22.0), |ui| {
                    widgets::name_box(
                        ui,
                        &mut self.query,
                        fresh,
                        "Find",
                        "Enter goes to the next match, and Esc closes.",
                    )
                })
                .inner;
            let found = matches(&buffer.text, &self.query);
            let entered = widgets::entered(&query);
            let back = widgets::icon_button(
                ui,
                Icon::ArrowUp,
                "Previous match",
                "Goes to the match before. (Shift+Enter)",
            )
            .clicked()
                || (entered && ui.input(|input| input.modifiers.shift));
            let on = widgets::icon_button(
                ui,
                Icon::ArrowDown,
                "Next match",
                "Goes to the next match. (Enter)",
            )
            .clicked()
                || (entered && !back);
            let steps = if back { found.len().saturating_sub(1) } else { on.into() };
            self.current =
                if query.changed() { 0 } else { (self.current + steps) % found.len().max(1) };
            if let Some(bytes) = found.get(self.current).filter(|_| back || on || query.changed()) {
                let characters = |byte: usize| buffer.text[..byte].chars().count();
                buffer.go_to = Some(characters(bytes.start)..characters(bytes.end));
            }
            if entered {
                query.request_focus();
            }
            let count = if found.is_empty() {
                "No matches".into()
            } else {
                format!("{} of {}", self.current + 1, found.len())
            };
            ui.add_sized(
                vec2(72.0, 22.0),
                egui::Label::new(RichText::new(count).color(theme::TEXT_FAINT)),
            );

            let replacement = TextEdit::singleline(&mut self.replacement)
                .hint_text("Replace with")
                .desired_width(140.0)
                .margin(vec2(6.0, 3.0));
            ui.add(replacement)
                .described("Replace with", "What Replace puts in the place of a match.");
            let one =
                widgets::flat(ui, None, "Replace", false, "Replaces the selected match.").clicked();
            let all =
                widgets::flat(ui, None, "Replace all", false, "Replaces every match in this file.")
                    .clicked();
            for (_, bytes) in found
                .into_iter()
                .enumerate()
                .rev()
                .filter(|(index, _)| all || (one && *index == self.current))
            {
                buffer.text.replace_range(bytes, &self.replacement);
            }
            if query.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
                (self.open, buffer.wants_keyboard) = (false, true);
            }
        });
    }
}
