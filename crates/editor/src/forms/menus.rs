//! Commands as rows of menus.

use belfry_scene::NodeId;
use egui::{Button, Color32, Ui};
use lucide_icons::Icon;

use crate::{
    session::{Command, Request, Session},
    widgets::{self, Described},
};

/// A menu's row, with room for a tick. Says whether it was clicked.
pub fn menu_row(ui: &mut Ui, label: &str, keys: String, tip: &str, ticked: bool) -> bool {
    let tick = widgets::icon_text(Icon::Check);
    let tick = if ticked { tick } else { tick.color(Color32::TRANSPARENT) };
    ui.add(Button::new((tick, label)).shortcut_text(keys)).described(label, tip).clicked()
}

/// Asks for the command if it is clicked.
pub fn menu_item(ui: &mut Ui, session: &mut Session, command: Command) {
    let (keys, tip) = (command.keys_text(ui.ctx()), command.tip(ui.ctx()));
    let ticked = command.is_on(session) == Some(true);
    let row = |ui: &mut Ui| menu_row(ui, command.about().label, keys, &tip, ticked);
    if ui.add_enabled_ui(command.disabled_reason(session).is_none(), row).inner {
        session.request(Request::Run(command));
    }
}

/// The right-click menu for the selected nodes, of which `id` is one.
pub fn node_menu(ui: &mut Ui, session: &mut Session, id: NodeId) {
    use Command::*;
    let prefab: &[Command] = if session.document().source_of(id).is_some() {
        &[OpenPrefab, ApplyOverrides, RevertOverrides, Unpack]
    } else {
        &[MakePrefab]
    };
    ui.set_min_width(200.0);
    for group in [
        &[AddNode, AddComponent][..],
        &[Cut, Copy, Paste, Duplicate, Rename, Group, Frame],
        prefab,
        &[Delete],
    ] {
        group.iter().for_each(|command| menu_item(ui, session, *command));
        if group != [Delete] {
            ui.separator();
        }
    }
}
