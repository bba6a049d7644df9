//! The list of a map's layers.

use belfry_edit::tiles::layers;
use belfry_scene::tiles::TileLayer;
use egui::{Key, Rect, Sense, Ui, UiBuilder};
use lucide_icons::Icon;

use super::{Fold, Painter, Target, right_end};
use crate::{
    forms,
    session::Session,
    theme::{self, Look},
    widgets::{self, Described, Row},
};

const LAYERS: Fold =
    Fold { title: "Layers", tip: "The map's layers, the front one first.", is_main: true };
const SETTINGS: Fold = Fold {
    title: "Layer settings",
    tip: "The layer's opacity, offset and Sort Layer, and the size of the map's cells.",
    is_main: false,
};

/// A row whose name is being typed.
pub struct Renaming {
    pub row: RenamedRow,
    text: String,
    fresh: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RenamedRow {
    Layer(usize),
    Stamp(usize),
}

struct DraggedLayer(usize);

impl Painter {
    pub(super) fn layers(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let closed = !LAYERS.is_open(ui.ctx());
        let detail = target.layer().filter(|_| closed).map_or("", |layer| &layer.name);
        let (open, mut end) = LAYERS.show(ui, detail);
        if !open {
            return;
        }
        self.layer_buttons(&mut end, session, target);
        for (index, layer) in target.map.layers.iter().enumerate().rev() {
            self.layer_row(ui, session, target, index, layer);
        }
        let Some(layer) = target.layer() else {
            widgets::note(
                ui,
                "This map has no layer to paint on. Add one with +.",
                theme::TEXT_FAINT,
            );
            return;
        };
        if SETTINGS.show(ui, "").0 {
            if let Some((label, changed)) = forms::edit_record(ui, session, "Layer", layer) {
                target.edit_layer(
                    session,
                    &format!("Set a layer's {label}"),
                    target.layer,
                    |layer| *layer = changed,
                );
            }
            if let Some((label, changed)) = forms::edit_record(ui, session, "Map", &*target.map) {
                target.edit_map(session, &format!("Set {label}"), |map| {
                    map.cell_size = changed.cell_size;
                    Ok(())
                });
            }
        }
    }

    fn layer_buttons(&mut self, ui: &mut Ui, session: &mut Session, target: &Target) {
        let (index, count) = (target.layer, target.map.layers.len());
        let mut button = |enabled: bool, icon, name: &str, tip: &str| {
            ui.add_enabled_ui(enabled, |ui| widgets::icon_button(ui, icon, name, tip))
                .inner
                .clicked()
        };
        if button(true, Icon::Plus, "Add layer", "Adds an empty layer in front of this one.") {
            let added = target.edit_map(session, "Add layer", |map| Ok(layers::add(map, index)));
            self.layer = added.unwrap_or(index);
        }
        if button(count > 0, Icon::Trash2, "Delete layer", "Deletes this layer and its tiles.") {
            target.edit_map(session, "Delete layer", |map| {
                let Some(layer) = map.layers.get(index) else { return Ok(()) };
                if layer.locked {
                    return Err(format!(
                        "The layer {} is locked. Unlock it to delete it.",
                        layer.name
                    )
                    .into());
                }
                map.layers.remove(index);
                Ok(())
            });
        }
        if button(
            index > 0,
            Icon::ArrowDown,
            "Move layer back",
            "Moves this layer behind the next.",
        ) {
            self.reorder(session, target, index, index.saturating_sub(1));
        }
        if button(
            index + 1 < count,
            Icon::ArrowUp,
            "Move layer forward",
            "Moves this layer in front of the next.",
        ) {
            self.reorder(session, target, index, index + 1);
        }
        let tip = "Draws the other layers faintly while this tab shows.";
        self.dim_others ^=
            widgets::icon_toggle(ui, Icon::Contrast, "Dim the others", self.dim_others, tip)
                .clicked();
    }

    fn reorder(&mut self, session: &mut Session, target: &Target, from: usize, to: usize) {
        let moved =
            target.edit_map(session, "Reorder layers", |map| Ok(layers::reorder(map, from, to)));
        self.layer = moved.unwrap_or(self.layer);
    }

    fn layer_row(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        target: &Target,
        index: usize,
        layer: &TileLayer,
    ) {
        let detail = if layer.opacity < 1.0 {
            format!("{:.0}%", layer.opacity * 100.0)
        } else {
            String::new()
        };
        let row = Row {
            detail: &detail,
            selected: index == target.layer,
            color: if layer.visible { theme::TEXT } else { theme::TEXT_FAINT },
            reserved: 72.0,
            sense: Sense::CLICK | Sense::DRAG,
            ..Row::new(&layer.name).look(Look::new(Icon::Layers2, theme::TEXT_SOFT))
        };
        let tip = "Click to paint on it, double-click to rename it, and drag to reorder.";
        let response = row.show(ui).described(format!("Layer {}", layer.name), tip);
        let rect = response.rect;
        if response.clicked() {
            self.layer = index;
        }
        if response.double_clicked() {
            self.start_renaming(RenamedRow::Layer(index), &layer.name);
        }
        response.dnd_set_drag_payload(DraggedLayer(index));
        if let Some(dragged) =
            response.dnd_hover_payload::<DraggedLayer>().filter(|it| it.0 != index)
        {
            let edge = if dragged.0 < index { rect.top() } else { rect.bottom() };
            ui.painter().hline(rect.x_range(), edge, (2.0, theme::ACCENT));
            if response.dnd_release_payload::<DraggedLayer>().is_some() {
                self.reorder(session, target, dragged.0, index);
            }
        }
        if let Some(name) = self.rename_box(ui, rect, RenamedRow::Layer(index)) {
            target.edit_layer(session, "Rename layer", index, |layer| layer.name = name);
        }
        switches(&mut right_end(ui, rect, ("layer", index)), session, target, index, layer);
    }

    pub(super) fn start_renaming(&mut self, row: RenamedRow, name: &str) {
        self.renaming = Some(Renaming { row, text: name.into(), fresh: true });
    }

    /// Covers a row's name with a text box while it is being renamed. Returns the new name, once.
    pub(super) fn rename_box(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        row: RenamedRow,
    ) -> Option<String> {
        let renaming = self.renaming.as_mut().filter(|renaming| renaming.row == row)?;
        let place = rect.with_min_x(rect.left() + 22.0).with_max_x(rect.right() - 74.0);
        let mut ui = ui.new_child(UiBuilder::new().id_salt("rename").max_rect(place));
        let fresh = renaming.fresh;
        let response = widgets::name_box(
            &mut ui,
            &mut renaming.text,
            fresh,
            "New name",
            "Enter keeps it, and Esc doesn't.",
        );
        // The double click that opened it also takes the keyboard away, for one frame.
        renaming.fresh &= !response.has_focus() || ui.input(|input| input.pointer.any_click());
        if fresh || response.has_focus() {
            return None;
        }
        let name = self.renaming.take()?.text.trim().to_owned();
        (!name.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(name)
    }
}

fn switches(ui: &mut Ui, session: &mut Session, target: &Target, index: usize, layer: &TileLayer) {
    let mut changed = layer.clone();
    let eye = if layer.visible { Icon::Eye } else { Icon::EyeOff };
    let lock = if layer.locked { Icon::Lock } else { Icon::LockOpen };
    let mut step = None;
    for (value, lit, icon, name, tip) in [
        (
            &mut changed.visible,
            !layer.visible,
            eye,
            "Hide or show",
            "Stops or starts drawing it. A solid layer still stops bodies.",
        ),
        (
            &mut changed.locked,
            layer.locked,
            lock,
            "Lock or unlock",
            "While it is locked, no tool changes its cells.",
        ),
        (
            &mut changed.solid,
            layer.solid,
            Icon::BrickWall,
            "Solid or not",
            "While it is solid, its tiles stop bodies.",
        ),
    ] {
        let name = format!("{name}: {}", layer.name);
        if widgets::icon_toggle(ui, icon, &name, lit, tip).clicked() {
            *value ^= true;
            step = Some(name);
        }
    }
    if let Some(name) = step {
        target.edit_layer(session, &name, index, |layer| *layer = changed);
    }
}
