//! Choosing rows with the pointer and the arrow keys.

use std::collections::BTreeSet;

use belfry_scene::NodeId;
use egui::{Key, Ui};

use super::Line;
use crate::session::Session;

pub(super) fn set_open(session: &mut Session, id: NodeId, open: bool) {
    let expanded = &mut session.tab_mut().view.expanded;
    if open {
        expanded.insert(id.0)
    } else {
        expanded.remove(&id.0)
    };
}

/// Ctrl adds or takes away one node, and Shift adds all those up to it.
pub(super) fn click(ui: &Ui, session: &mut Session, id: NodeId, lines: &[Line]) {
    let (modifiers, mut selection) = (ui.input(|input| input.modifiers), session.selection());
    let row_of = |id: NodeId| lines.iter().position(|line| line.id == id);
    match selection.last().and_then(|last| row_of(*last)).zip(row_of(id)) {
        Some((from, to)) if modifiers.shift => {
            let between: Vec<NodeId> =
                lines[from.min(to)..=from.max(to)].iter().map(|line| line.id).collect();
            let is_between: BTreeSet<&NodeId> = between.iter().collect();
            selection.retain(|id| !is_between.contains(id));
            session.select([selection, between].concat());
        }
        _ if modifiers.command => session.toggle_selected(id),
        _ => session.select(vec![id]),
    }
}

pub(super) fn walk_by_keys(ui: &Ui, session: &mut Session, lines: &[Line]) {
    let target = session.target();
    let Some(row) = lines.iter().position(|line| line.id == target) else { return };
    let pressed = |key| {
        ui.input_mut(|input| {
            input.modifiers.is_none() && input.consume_key(egui::Modifiers::NONE, key)
        })
    };
    for (key, to) in [(Key::ArrowUp, row.saturating_sub(1)), (Key::ArrowDown, row + 1)] {
        if let Some(line) = lines.get(to).filter(|_| pressed(key)) {
            session.select(vec![line.id]);
        }
    }
    for (key, open) in [(Key::ArrowLeft, false), (Key::ArrowRight, true)] {
        if pressed(key) {
            set_open(session, session.target(), open);
        }
    }
}
