//! Controls for fields that name a node or a file. Both open a list, and take what is dropped on them.

use belfry_reflect::Value;
use belfry_scene::{AssetKind, AssetPath};
use egui::{Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;

use super::{Slot, controls::drop_button};
use crate::{
    session::{DraggedNodes, Session},
    theme::{self, Look},
    widgets::{self, Choice},
};

const LIST_WIDTH: f32 = 320.0;

fn nothing() -> Choice<Value> {
    Choice::new("None", "Leaves it empty.", Look::new(Icon::X, theme::TEXT_FAINT), Value::None)
}

pub fn node(ui: &mut Ui, session: &Session, slot: &Slot<'_>) -> Option<Value> {
    let scene = &session.document().scene;
    let text = match slot.value() {
        Value::Node(id) => {
            scene.node(*id).map_or(RichText::new("Missing node").color(theme::ERROR), |node| {
                RichText::new(&node.name)
            })
        }
        _ => RichText::new("None").color(theme::TEXT_FAINT),
    };
    let button = drop_button(ui, slot, text);
    let choices = || {
        let choice = |id| {
            let node = scene.node(id)?;
            let above = scene.parent(id).map(|parent| scene.path(parent)).unwrap_or_default();
            Some(Choice {
                detail: above,
                ..Choice::new(&node.name, scene.path(id), Look::of_node(node), Value::Node(id))
            })
        };
        [nothing()].into_iter().chain(scene.subtree(scene.root()).filter_map(choice)).collect()
    };
    let dropped =
        dropped(ui, &button, |nodes: &DraggedNodes| nodes.0.last().copied().map(Value::Node));
    widgets::choose_below(&button, LIST_WIDTH, choices).or(dropped)
}

pub fn file(ui: &mut Ui, session: &Session, slot: &Slot<'_>) -> Option<Value> {
    let fits = |path: &AssetPath| {
        path.kind().is_some() && slot.field.asset.is_none_or(|kind| path.kind() == Some(kind))
    };
    let text = match slot.value() {
        Value::Asset(path) if session.has_file(path) => {
            if matches!(path.kind(), Some(AssetKind::Picture | AssetKind::Scene))
                && !slot.is_mixed()
            {
                let (rect, _) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::hover());
                if !session.thumbnails.paint(ui, rect, path) {
                    widgets::paint_icon(ui, rect.center(), Look::of_file(path.kind()), 14.0);
                }
            }
            RichText::new(path.as_str())
        }
        Value::Asset(path) => RichText::new(format!("Missing: {path}")).color(theme::ERROR),
        _ => RichText::new("None").color(theme::TEXT_FAINT),
    };
    let button = ui
        .scope_builder(egui::UiBuilder::new().id_salt("file"), |ui| drop_button(ui, slot, text))
        .inner;
    let choices = || {
        let choice = |path: &AssetPath| Choice {
            detail: String::new(),
            ..Choice::of_file(
                path.as_str(),
                format!("Uses {path}."),
                path,
                Value::Asset(path.clone()),
            )
        };
        [nothing()]
            .into_iter()
            .chain(session.files().filter(|path| fits(path)).map(choice))
            .collect()
    };
    let dropped =
        dropped(ui, &button, |path: &AssetPath| fits(path).then(|| Value::Asset(path.clone())));
    widgets::choose_below(&button, LIST_WIDTH, choices).or(dropped)
}

/// Outlines the button while something that it can take is being dragged, and returns that once dropped.
fn dropped<T: Send + Sync + 'static>(
    ui: &Ui,
    button: &Response,
    take: impl Fn(&T) -> Option<Value>,
) -> Option<Value> {
    let value = take(&*egui::DragAndDrop::payload::<T>(ui.ctx())?)?;
    let width = if button.contains_pointer() { 2.0 } else { 1.0 };
    ui.painter().rect_stroke(
        button.rect,
        theme::RADIUS,
        Stroke::new(width, theme::ACCENT),
        StrokeKind::Inside,
    );
    button.dnd_release_payload::<T>().map(|_| value)
}
