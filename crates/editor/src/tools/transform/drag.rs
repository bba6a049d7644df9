//! A drag under way, and the edits that it makes as the pointer moves.

use belfry_reflect::Value;
use belfry_scene::NodeId;
use egui::{Pos2, Rect, Ui};
use glam::DVec2;

use super::{
    fields::{Start, move_by, moved, scaled, set, turned},
    handles::Handle,
    picking,
};
use crate::{
    session::{Canvas, Session, TransformMode, ViewportOptions, snapped},
    widgets::number_text,
};

pub struct Gesture {
    /// Where the button went down, in the world.
    pub from: DVec2,
    pub drag: Drag,
    /// Shown beside the pointer.
    pub readout: String,
}

pub enum Drag {
    Boxing {
        kept: Vec<NodeId>,
    },
    Pulling(NodeId, Box<Handle>),
    /// `axes` has a 1 for each axis that may change.
    Transforming {
        tool: TransformMode,
        nodes: Vec<Start>,
        pivot: DVec2,
        axes: DVec2,
    },
}

impl Gesture {
    pub fn follow(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        canvas: Canvas,
        options: &ViewportOptions,
        pointer: Pos2,
    ) {
        let to = canvas.world(pointer);
        let (name, changes) = match &self.drag {
            Drag::Boxing { kept } => {
                let inside = picking::inside(
                    session,
                    canvas,
                    Rect::from_two_pos(canvas.screen(self.from), pointer),
                );
                return session.select(
                    kept.iter()
                        .copied()
                        .chain(inside.into_iter().filter(|id| !kept.contains(id)))
                        .collect(),
                );
            }
            Drag::Pulling(id, handle) => {
                let changes = handle.dragged_to(snapped(ui, options, handle.at + to - self.from));
                (
                    format!("Set {} of {}", handle.name(), session.describe(&[*id])),
                    changes.into_iter().map(|change| (*id, change)).collect(),
                )
            }
            Drag::Transforming { tool, nodes, pivot, axes } => {
                let changes: Vec<_> = match tool {
                    TransformMode::Move => {
                        moved(nodes, move_by(ui, options, *pivot, to - self.from, *axes))
                    }
                    TransformMode::Turn => turned(
                        ui,
                        options,
                        nodes,
                        *pivot,
                        (self.from - *pivot).angle_to(to - *pivot),
                    ),
                    TransformMode::Scale => {
                        scaled(ui, options, nodes, *pivot, (self.from - *pivot, to - *pivot), *axes)
                    }
                };
                (
                    format!(
                        "{tool:?} {}",
                        session.describe(&nodes.iter().map(|start| start.id).collect::<Vec<_>>())
                    ),
                    changes,
                )
            }
        };
        self.readout = match changes.first() {
            Some((_, (address, Value::Float(radians)))) if address.path == "rotation" => {
                format!("{}°", number_text(radians.to_degrees().round()))
            }
            Some((_, (_, Value::Float(number)))) => number_text(*number),
            Some((_, (_, Value::Vec2(pair)))) => {
                format!("{}, {}", number_text(pair.x), number_text(pair.y))
            }
            _ => String::new(),
        };
        set(session, &name, changes);
    }
}
