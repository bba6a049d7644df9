//! The keys that know about indentation.

use egui::{
    Event, Key, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};

use super::byte_at;

const INDENT: &str = "    ";

/// Home goes to a line's first word, and from there to its very start. Returns where it went.
pub fn go_home(ui: &Ui, id: egui::Id, text: &str) -> Option<usize> {
    let mut state = TextEdit::load_state(ui.ctx(), id)?;
    let range = state.cursor.char_range()?;
    let selects = ui.input_mut(|input| {
        let is_home = |event: &Event| {
            matches!(event, Event::Key { key: Key::Home, pressed: true, modifiers, .. } if !modifiers.command)
        };
        let home = input.events.iter().position(is_home)?;
        Some(matches!(input.events.remove(home), Event::Key { modifiers, .. } if modifiers.shift))
    })?;
    let cursor = range.primary.index.0;
    let column = text[..byte_at(text, cursor)].chars().rev().take_while(|c| *c != '\n').count();
    let start = cursor.checked_sub(column)?;
    let indent = text.chars().skip(start).take_while(|c| matches!(c, ' ' | '\t')).count();
    let to = if column == indent { start } else { start + indent };
    let from = if selects { range.secondary } else { CCursor::new(to) };
    state.cursor.set_char_range(Some(CCursorRange::two(from, CCursor::new(to))));
    state.store(ui.ctx(), id);
    Some(to)
}

/// Makes Enter start the new line as far in as the last, and further after a brace; and Tab give spaces.
pub fn keep_indent(ui: &Ui, id: egui::Id, text: &str) {
    let Some(range) =
        TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range())
    else {
        return;
    };
    let line = text[..byte_at(text, range.primary.index.0)].rsplit('\n').next().unwrap_or_default();
    let deeper = if line.trim_end().ends_with('{') { INDENT } else { "" };
    let indent = format!("{}{deeper}", &line[..line.len() - line.trim_start().len()]);
    let on_blank_line = line.trim().is_empty() && line.ends_with(INDENT);
    let key = |key| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    ui.input_mut(|input| {
        // `line` is only true for the first thing typed in a frame.
        let first = input.events.iter().position(|event| {
            matches!(
                event,
                Event::Text(_)
                    | Event::Paste(_)
                    | Event::Key { key: Key::Enter | Key::Tab | Key::Backspace, pressed: true, .. }
            )
        });
        let Some((index, event)) =
            first.and_then(|index| Some((index, input.events.get(index)?.clone())))
        else {
            return;
        };
        let instead = match event {
            Event::Key { key: Key::Enter, .. } if !indent.is_empty() => {
                vec![event, Event::Text(indent)]
            }
            Event::Key { key: Key::Tab, modifiers, .. } if modifiers.is_none() => {
                vec![Event::Text(INDENT.into())]
            }
            Event::Text(ref typed) if typed == "}" && on_blank_line => {
                [vec![key(Key::Backspace); INDENT.len()], vec![event]].concat()
            }
            _ => return,
        };
        input.events.splice(index..=index, instead);
    });
}
