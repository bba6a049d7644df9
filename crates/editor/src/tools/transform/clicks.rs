//! Selecting by a click.

use belfry_scene::NodeId;
use egui::{Pos2, Ui};

use super::picking;
use crate::session::{Canvas, Session};

/// A right-click on the selection keeps it; anywhere else it selects what is there.
pub fn select_for_menu(session: &mut Session, canvas: Canvas, at: Pos2) {
    let (hits, selection) = (picking::under(session, canvas, at), session.selection());
    if !hits.iter().any(|(id, _)| selection.contains(id)) {
        session.select(Vec::from_iter(hits.first().map(|(id, _)| *id)));
    }
}

/// Clicking again in the same place goes on to what lies behind.
pub fn click(ui: &Ui, session: &mut Session, canvas: Canvas, at: Pos2) {
    let hits: Vec<NodeId> =
        picking::under(session, canvas, at).into_iter().map(|(id, _)| id).collect();
    if ui.input(|input| input.modifiers.shift || input.modifiers.command) {
        return hits.first().into_iter().for_each(|id| session.toggle_selected(*id));
    }
    let id = ui.scope_id().with("last click");
    let again =
        ui.data(|data| data.get_temp::<Pos2>(id)).is_some_and(|last| last.distance(at) < 4.0);
    ui.data_mut(|data| data.insert_temp(id, at));
    let selected = hits.iter().position(|id| again && session.selection() == [*id]);
    session.select(Vec::from_iter(
        hits.get(selected.map_or(0, |index| (index + 1) % hits.len())).copied(),
    ));
}
