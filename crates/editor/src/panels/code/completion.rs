//! Offering the rest of what is being typed: functions, hooks, actions, components and field paths.

use belfry_scene::{Owner, components::ComponentKind};
use belfry_script::{FUNCTIONS, HOOKS};
use egui::{Key, Modifiers, Pos2, Ui};

use crate::{
    session::Session,
    theme,
    widgets::{self, Row, highlight},
};

const MAX_OFFERS: usize = 8;

#[derive(Default)]
pub struct Completion {
    offers: Vec<Offer>,
    highlighted: usize,
    /// Enter ends the line unless the list has been walked with the arrow keys.
    walked: bool,
    /// The cursor for which the offers were made, and how many characters before it they replace.
    place: (usize, usize),
    clicked: bool,
}

struct Offer {
    text: String,
    detail: String,
    help: String,
}

impl Completion {
    pub fn is_open(&self) -> bool {
        !self.offers.is_empty()
    }

    /// Makes offers for a cursor that has `before` before it.
    pub fn offer(&mut self, session: &Session, before: &str, whole: &str) {
        let line = before.rsplit('\n').next().unwrap_or_default();
        let (typed, mut offers) = match line.rsplit_once('"') {
            _ if line.contains("//") => ("", Vec::new()),
            Some((call, typed)) if line.matches('"').count() % 2 == 1 => {
                (typed, in_quotes(session, call))
            }
            _ => {
                let lead = line.trim_end_matches(highlight::is_word);
                let typed = &line[lead.len()..];
                (typed, if typed.is_empty() { Vec::new() } else { in_code(lead, whole) })
            }
        };
        let mut seen = std::collections::HashSet::new();
        offers.retain(|offer| {
            offer.text.to_lowercase().starts_with(&typed.to_lowercase())
                && seen.insert(offer.text.clone())
        });
        offers.retain(|offer| offer.text != typed);
        offers.truncate(MAX_OFFERS);
        *self = Self {
            offers,
            place: (before.chars().count(), typed.chars().count()),
            ..Self::default()
        };
    }

    /// The offers were for one place only.
    pub fn close_unless_at(&mut self, cursor: Option<usize>) {
        if cursor != Some(self.place.0) {
            self.offers.clear();
        }
    }

    /// Takes the list's keys before the text box can. Returns the characters to replace, and with what.
    pub fn take_keys(&mut self, ui: &Ui) -> Option<(std::ops::Range<usize>, String)> {
        let count = Some(self.offers.len()).filter(|count| *count > 0)?;
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        for (key, steps) in [(Key::ArrowDown, 1), (Key::ArrowUp, count - 1)] {
            if pressed(key) {
                (self.highlighted, self.walked) = ((self.highlighted + steps) % count, true);
            }
        }
        if pressed(Key::Escape) {
            self.offers.clear();
        }
        let accepted = self.clicked || pressed(Key::Tab) || (self.walked && pressed(Key::Enter));
        let offer = accepted
            .then(|| std::mem::take(&mut self.offers))?
            .into_iter()
            .nth(self.highlighted)?;
        Some((self.place.0 - self.place.1..self.place.0, offer.text))
    }

    pub fn show(&mut self, ui: &Ui, at: Pos2) {
        let Some(help) =
            self.offers.get(self.highlighted).map(|offer| format!("{} Tab takes it.", offer.help))
        else {
            return;
        };
        let area = egui::Area::new(ui.scope_id().with("completion"))
            .order(egui::Order::Foreground)
            .fixed_pos(at);
        area.show(ui.ctx(), |ui| {
            egui::Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(380.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, offer) in self.offers.iter().enumerate() {
                    let row = Row {
                        detail: &offer.detail,
                        selected: index == self.highlighted,
                        ..Row::new(&offer.text)
                    };
                    if row.show(ui).on_hover_text(&offer.help).is_pointer_button_down_on() {
                        (self.highlighted, self.clicked) = (index, true);
                    }
                }
                ui.add_space(4.0);
                widgets::note(ui, help.trim(), theme::TEXT_SOFT);
            });
        });
    }
}

fn offer(text: &str, detail: &str, help: &str) -> Offer {
    Offer { text: text.into(), detail: detail.into(), help: help.into() }
}

/// `lead` is the line up to the word being typed.
fn in_code(lead: &str, whole: &str) -> Vec<Offer> {
    let listed = |help: &belfry_script::Help| {
        offer(help.name, help.signature.strip_prefix(help.name).unwrap_or_default(), help.help)
    };
    if lead.trim_end().ends_with("fn") {
        return HOOKS.iter().map(listed).collect();
    }
    let words = highlight::KEYWORDS
        .iter()
        .copied()
        .chain(whole.split(|c| !highlight::is_word(c)).filter(|word| word.len() > 3));
    FUNCTIONS.iter().map(listed).chain(words.map(|word| offer(word, "", ""))).collect()
}

/// `call` is the line up to the opening quote. What fits there goes by the function's signature.
fn in_quotes(session: &Session, call: &str) -> Vec<Offer> {
    let tables = session.scripts.tables();
    let signatures = call.rmatch_indices('(').filter_map(|(open, _)| {
        let name = &call[call[..open].trim_end_matches(highlight::is_word).len()..open];
        let is_closed = call[open..].matches(')').count() >= call[open..].matches('(').count();
        Some((
            FUNCTIONS.iter().find(|help| help.name == name && !is_closed)?.signature,
            &call[open..],
        ))
    });
    let Some((signature, arguments)) = signatures.into_iter().next() else { return Vec::new() };
    let owners = || {
        ComponentKind::ALL
            .iter()
            .map(|kind| Owner::Builtin(*kind))
            .chain(tables.keys().cloned().map(Owner::Script))
            .chain([Owner::Node])
    };
    let named =
        arguments.rsplit('"').nth(1).and_then(|name| owners().find(|owner| owner.name() == name));
    match named.as_ref().and_then(|owner| owner.schema(tables).ok()) {
        Some(schema) => schema
            .paths()
            .iter()
            .map(|(path, field)| offer(path, &field.label, &field.help))
            .collect(),
        None if signature.contains("component") => owners()
            .map(|owner| {
                offer(owner.name(), "", owner.schema(tables).map_or("", |schema| &schema.help))
            })
            .collect(),
        None if signature.contains("action") => session
            .document()
            .settings
            .actions
            .iter()
            .map(|action| offer(&action.name, &action.keys.join(", "), ""))
            .collect(),
        None if signature.starts_with("find") => {
            session.document().scene.nodes().map(|(_, node)| offer(&node.name, "", "")).collect()
        }
        None if ["scene", "prefab", "sound"].iter().any(|word| signature.contains(word)) => {
            session.files().map(|path| offer(path.as_str(), "", "")).collect()
        }
        None => Vec::new(),
    }
}
