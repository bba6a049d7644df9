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

/// Reach's rows in the Viewport's right-click menu.
pub fn reach_menu(ui: &mut Ui, session: &mut Session) {
    if session.is_playing() {
        return;
    }
    if menu_row(
        ui,
        "Can he get here?",
        String::new(),
        "Has Reach look for a way to this point.",
        false,
    ) {
        session.ask_reach(belfry_reach::Goal::Point(session.tuning.reach.pointed.round()));
    }
    if let [id] = session.selection()[..] {
        let tip =
            "Has Reach rule out the routes that touch this node or, if it is a Trigger, work it.";
        let is_avoided = session.tuning.reach.avoided().contains(&id);
        if menu_row(ui, "Can he do without this?", String::new(), tip, is_avoided) {
            session.toggle_avoided(id);
        }
    }
    ui.separator();
}
