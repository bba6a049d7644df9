//! What dialogs are made of.

use egui::{Align, Event, Key, Layout, Popup, RichText, Ui, vec2};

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

/// A row of buttons, from the right. Enter gives the main answer.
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
    let has_main = is_ready && buttons.iter().any(|(answer, ..)| *answer == Answer::Main);
    clicked.or((is_entered(ui) && has_main).then_some(Answer::Main))
}

/// Enter is a text box's or a list's while that has the keyboard. Ctrl+Enter is always the dialog's.
fn is_entered(ui: &Ui) -> bool {
    let now = ui.memory(|memory| memory.focused().is_some()) || Popup::is_any_open(ui.ctx());
    // A box gives the keyboard up as it takes its Enter, so the last frame says whether one had it.
    let id = egui::Id::unique("dialog's keyboard");
    let is_taken =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), now)) || now;
    let answers = |event: &Event| {
        matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. }
            if modifiers.command || !is_taken)
    };
    ui.input(|input| input.events.iter().any(answers))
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
