//! What dialogs are made of.

use egui::{Align, Layout, RichText, Ui, vec2};

use crate::{theme, widgets};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// What the dialog is for.
    Main,
    Cancel,
    Other,
}

/// What a button answers, its label and its tooltip.
type Button<'a> = (Answer, &'a str, &'a str);

pub const CANCEL: Button<'static> = (Answer::Cancel, "Cancel", "Changes nothing. (Esc)");

pub fn heading(ui: &mut Ui, title: &str, says: &str) {
    ui.label(RichText::new(title).font(theme::strong(15.0)).color(theme::TEXT));
    ui.add_space(6.0);
    ui.label(says);
    ui.add_space(8.0);
}

/// A row of buttons, from the right.
pub fn answers(ui: &mut Ui, buttons: &[Button<'_>]) -> Option<Answer> {
    answers_with(ui, buttons, true)
}

/// Like [`answers`], with the main one dimmed unless it `is_ready`.
pub(super) fn answers_with(ui: &mut Ui, buttons: &[Button<'_>], is_ready: bool) -> Option<Answer> {
    ui.add_space(10.0);
    let (size, layout) = (vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center));
    let mut clicked = None;
    ui.allocate_ui_with_layout(size, layout, |ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 5.0);
        ui.spacing_mut().item_spacing.x = 6.0;
        for &(answer, label, tip) in buttons {
            let button = if answer == Answer::Main { widgets::primary } else { widgets::button };
            let enabled = is_ready || answer != Answer::Main;
            if ui.add_enabled_ui(enabled, |ui| button(ui, label, tip)).inner.clicked() {
                clicked = Some(answer);
            }
        }
    });
    clicked
}

/// A line to type, which is asked for again until it will do.
pub struct Prompt {
    pub text: String,
    refusal: Option<String>,
    wants_keyboard: bool,
}

impl Prompt {
    pub fn new(suggested: &str) -> Self {
        Self { text: suggested.into(), refusal: None, wants_keyboard: true }
    }

    /// Enter gives the main answer.
    pub fn show(&mut self, ui: &mut Ui, name: &str, tip: &str) -> Option<Answer> {
        let response = widgets::name_box(ui, &mut self.text, self.wants_keyboard, name, tip);
        self.wants_keyboard &= ui.is_sizing_pass() || !response.has_focus();
        if let Some(refusal) = &self.refusal {
            widgets::note(ui, refusal, theme::ERROR);
        }
        widgets::entered(&response).then_some(Answer::Main)
    }

    /// Says whether `take` took the text.
    pub fn submit<E: ToString>(&mut self, take: impl FnOnce(&str) -> Result<(), E>) -> bool {
        self.refusal = take(&self.text).err().map(|refusal| refusal.to_string());
        self.wants_keyboard = true;
        self.refusal.is_none()
    }
}
