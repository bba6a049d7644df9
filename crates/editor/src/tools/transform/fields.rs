//! The fields that moving, turning and scaling the selection set.

use belfry_edit::{fields, nodes};
use belfry_reflect::Value;
use belfry_scene::{Address, Node, NodeId, Owner};
use egui::{Key, Ui};
use glam::{DAffine2, DVec2};

use crate::session::{Session, ViewportOptions, is_snapping, snapped};

/// A node as it was when the drag began.
pub struct Start {
    pub id: NodeId,
    node: Node,
    world: DVec2,
    parent_from_world: DAffine2,
}

pub type Change = (NodeId, (Address, Value));

pub fn set(session: &mut Session, name: &str, changes: Vec<Change>) {
    let scripts = session.scripts.clone();
    session.edit(name, |document| {
        changes.iter().try_for_each(|(id, (address, value))| {
            fields::set(&mut document.scene, &[*id], address, value, scripts.tables(), |_| None)
        })
    });
}

pub fn starts(session: &Session) -> Vec<Start> {
    let scene = &session.document().scene;
    let start = |id| {
        Some(Start {
            id,
            node: scene.node(id)?.clone(),
            world: scene.world_position(id),
            parent_from_world: scene.world_from_parent(id).inverse(),
        })
    };
    nodes::topmost(scene, &session.selection()).into_iter().filter_map(start).collect()
}

impl Start {
    fn placed(&self, world: DVec2) -> Change {
        let position = if world == self.world {
            self.node.position
        } else {
            nodes::tidy(self.parent_from_world.transform_point2(world))
        };
        (self.id, (Owner::Node.at("position"), Value::Vec2(position)))
    }
}

/// How far a drag moves things, so that the pivot lands where it should.
pub fn move_by(
    ui: &Ui,
    options: &ViewportOptions,
    pivot: DVec2,
    dragged: DVec2,
    mut axes: DVec2,
) -> DVec2 {
    if ui.input(|input| input.modifiers.shift) && axes == DVec2::ONE {
        axes = if dragged.x.abs() > dragged.y.abs() { DVec2::X } else { DVec2::Y };
    }
    (snapped(ui, options, pivot + dragged) - pivot) * axes
}

pub fn moved(nodes: &[Start], by: DVec2) -> Vec<Change> {
    nodes.iter().map(|start| start.placed(start.world + by)).collect()
}

pub fn turned(
    ui: &Ui,
    options: &ViewportOptions,
    nodes: &[Start],
    pivot: DVec2,
    angle: f64,
) -> Vec<Change> {
    let step = if is_snapping(ui, options) { 15f64 } else { 1.0 }.to_radians();
    let first = nodes.first().map_or(0.0, |start| start.node.rotation);
    let angle =
        if angle.is_finite() { ((first + angle) / step).round() * step - first } else { 0.0 };
    let turn = |start: &Start| {
        let way = start.parent_from_world.matrix2.determinant().signum();
        let rotation = (
            start.id,
            (Owner::Node.at("rotation"), Value::Float(start.node.rotation + angle * way)),
        );
        [rotation, start.placed(pivot + DVec2::from_angle(angle).rotate(start.world - pivot))]
    };
    nodes.iter().flat_map(turn).collect()
}

/// `from` and `to` are the pointer's places, counted from the pivot.
pub fn scaled(
    ui: &Ui,
    options: &ViewportOptions,
    nodes: &[Start],
    pivot: DVec2,
    (from, to): (DVec2, DVec2),
    axes: DVec2,
) -> Vec<Change> {
    let step = if is_snapping(ui, options) { 0.25 } else { 0.01 };
    let grown =
        ((to * axes).length() / (from * axes).length().max(1e-6) / step).round().max(1.0) * step;
    let axes = if ui.input(|input| input.modifiers.shift) { DVec2::ONE } else { axes };
    let factor = DVec2::ONE + axes * (grown - 1.0);
    let scale = |start: &Start| {
        [
            (
                start.id,
                (Owner::Node.at("scale"), Value::Vec2(nodes::tidy(start.node.scale * factor))),
            ),
            start.placed(pivot + (start.world - pivot) * factor),
        ]
    };
    nodes.iter().flat_map(scale).collect()
}

/// An arrow key moves the selection by a unit, or with Shift by the grid step.
pub fn nudge(ui: &Ui, session: &mut Session, options: &ViewportOptions) {
    let arrows = [
        (Key::ArrowLeft, DVec2::NEG_X),
        (Key::ArrowRight, DVec2::X),
        (Key::ArrowUp, DVec2::NEG_Y),
        (Key::ArrowDown, DVec2::Y),
    ];
    let by = ui.input(|input| {
        let step = if input.modifiers.shift { options.snap_step } else { 1.0 };
        arrows.iter().map(|(key, way)| *way * step * input.num_presses(*key) as f64).sum::<DVec2>()
    });
    if by != DVec2::ZERO {
        set(
            session,
            &format!("Nudge {}", session.describe(&session.selection())),
            moved(&starts(session), by),
        );
    }
}
