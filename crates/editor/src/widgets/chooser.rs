//! A list with a search box: Add node, Add component, the pickers and the command palette.

use belfry_scene::AssetPath;
use egui::{Key, Modifiers, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::{Row, Thumbnails, empty_note, search_box};
use crate::theme::{self, Look};

const VISIBLE_ROWS: usize = 13;

#[derive(Clone)]
pub struct Choice<T> {
    pub label: String,
    /// Shown after the label.
    pub detail: String,
    /// Its tooltip.
    pub help: String,
    pub look: Option<Look>,
    /// The file that it stands for.
    pub file: Option<AssetPath>,
    pub value: T,
}

impl<T> Choice<T> {
    pub fn new(label: impl Into<String>, help: impl Into<String>, look: Look, value: T) -> Self {
        let help = help.into();
        Self {
            label: label.into(),
            detail: help.clone(),
            help,
            look: Some(look),
            file: None,
            value,
        }
    }

    /// One with the file's thumbnail or icon.
    pub fn of_file(
        label: impl Into<String>,
        help: impl Into<String>,
        file: &AssetPath,
        value: T,
    ) -> Self {
        Self {
            file: Some(file.clone()),
            ..Self::new(label, help, Look::of_file(file.kind()), value)
        }
    }
}

#[derive(Clone, Default)]
struct State {
    query: String,
    highlighted: usize,
    /// A list that wasn't shown on the pass before has just been opened.
    last_pass: Option<u64>,
}

fn folded(text: &str) -> String {
    text.chars().filter(|c| !matches!(c, ' ' | '_' | '-')).flat_map(char::to_lowercase).collect()
}

/// Whether each word of `query` is in `text`, whatever the letter case, spaces and underscores.
pub fn matches(query: &str, text: &str) -> bool {
    query.trim().is_empty() || {
        let text = folded(text);
        query.split_whitespace().all(|word| text.contains(&folded(word)))
    }
}

/// Shows the list in a popup under `button`, which opens it.
pub fn choose_below<T>(
    button: &Response,
    width: f32,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    let popup = Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(4.0);
    let shown = popup.show(|ui| {
        ui.set_width(width);
        choose(ui, choices()).inspect(|_| ui.close())
    });
    shown?.inner
}

pub fn choose<T>(ui: &mut Ui, mut choices: Vec<Choice<T>>) -> Option<T> {
    let (id, pass) = (ui.scope_id().with("chooser"), ui.ctx().cumulative_pass_nr());
    let mut state = ui
        .data(|data| data.get_temp::<State>(id))
        .filter(|state| state.last_pass == pass.checked_sub(1))
        .unwrap_or_default();
    state.last_pass = Some(pass);
    // Half a row at the bottom shows that the list goes on.
    let height = (choices.len() as f32).clamp(3.0, VISIBLE_ROWS as f32 + 0.5) * theme::ROW_HEIGHT;

    let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
        .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    let search = search_box(
        ui,
        &mut state.query,
        "Search",
        "Type to narrow the list. Up and Down move, and Enter chooses.",
    );
    if !search.has_focus() {
        search.request_focus();
    }
    let query = folded(&state.query);
    choices.retain(|choice| matches(&state.query, &format!("{} {}", choice.label, choice.detail)));
    if !query.is_empty() {
        choices.sort_by_cached_key(|choice| {
            let label = folded(&choice.label);
            (label != query, !label.starts_with(&query), !matches(&state.query, &choice.label))
        });
    }
    let wanted = if search.changed() {
        0
    } else {
        (state.highlighted + usize::from(down)).saturating_sub(up.into())
    };
    state.highlighted = wanted.min(choices.len().saturating_sub(1));

    let mut chosen = enter.then_some(state.highlighted);
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut area =
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
    if up || down || search.changed() || search.gained_focus() {
        area = area.vertical_scroll_offset(
            (state.highlighted + 2).saturating_sub(VISIBLE_ROWS) as f32 * theme::ROW_HEIGHT,
        );
    }
    area.show_rows(ui, theme::ROW_HEIGHT, choices.len(), |ui, visible| {
        if choices.is_empty() {
            empty_note(ui, "Nothing matches.");
        }
        for (index, choice) in choices.iter().enumerate().take(visible.end).skip(visible.start) {
            let row = Row {
                detail: &choice.detail,
                look: choice.look,
                file: choice.file.as_ref(),
                selected: index == state.highlighted,
                ..Row::new(&choice.label)
            };
            if row.show(ui).on_hover_ui(|ui| tooltip(ui, choice)).clicked() {
                chosen = Some(index);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id, state));
    choices.into_iter().nth(chosen?).map(|choice| choice.value)
}

fn tooltip<T>(ui: &mut Ui, choice: &Choice<T>) {
    const SIDE: f32 = 96.0;
    ui.set_max_width(ui.spacing().tooltip_width);
    ui.label(&choice.help);
    let face = egui::Rect::from_min_size(ui.cursor().min, egui::Vec2::splat(SIDE));
    let file = choice.file.as_ref().zip(Thumbnails::installed(ui.ctx()));
    if file.is_some_and(|(file, thumbnails)| thumbnails.paint(ui, face, file)) {
        ui.advance_cursor_after_rect(face);
    }
}
