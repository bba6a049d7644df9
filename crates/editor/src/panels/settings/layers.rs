//! The names of the collision layers.

use belfry_edit::tiles::layers::free_name;
use belfry_scene::Layers;
use egui::Ui;
use lucide_icons::Icon;

use super::{edit, name_box};
use crate::{session::Session, theme, widgets};

pub fn show(ui: &mut Ui, session: &mut Session) {
    let names = session.document().settings.layers.clone();
    let help = "A Collider, a body or an Area is on a Layer, and notices the layers in its Mask. \
        Scenes know a layer by its number, so any can be renamed, but only the last removed.";
    widgets::note(ui, help, theme::TEXT_SOFT);
    ui.add_space(6.0);
    for (index, name) in names.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.add_sized([22.0, 22.0], egui::Label::new((index + 1).to_string()));
            let (label, tip) =
                (format!("Name of layer {}", index + 1), "What Layer and Mask call it.");
            if let Some(typed) = name_box(ui, name, 220.0, &label, tip) {
                edit(session, "Rename a layer", |settings| settings.layers[index] = typed);
            }
            let (remove, tip) = (format!("Remove layer {name}"), "Removes the last layer.");
            if index + 1 == names.len()
                && widgets::icon_button(ui, Icon::Trash2, &remove, tip).clicked()
            {
                edit(session, &remove, |settings| settings.layers.truncate(index));
            }
        });
    }
    let tip = "Adds a layer. A project has at most 32.";
    let add = |ui: &mut Ui| widgets::flat(ui, Some(Icon::Plus), "Add layer", false, tip);
    if ui.add_enabled_ui(Layers::only(names.len()).is_some(), add).inner.clicked() {
        let name = free_name("Layer", names.iter());
        edit(session, "Add a layer", |settings| settings.layers.push(name));
    }
}
