//! Selecting nodes, moving, turning and scaling them, and dragging their handles.

mod clicks;
mod drag;
mod fields;
mod gesture;
mod handles;
mod overlay;
mod picking;

use belfry_scene::{Document, components::Signal};

use crate::{
    session::{Canvas, Holders, Session},
    traits::{Claim, Tool, ToolView},
};

#[derive(Default)]
pub struct TransformTool {
    gesture: Option<drag::Gesture>,
    senders: Holders<Signal>,
}

impl Tool for TransformTool {
    fn claim(&self) -> Claim {
        Claim::WithGame
    }

    fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    fn update(&mut self, view: &ToolView<'_>, session: &mut Session) {
        if view.is_active && !view.is_panning {
            let options = session.viewport.options;
            self.point(
                view.ui,
                view.response,
                session,
                self.canvas(view.canvas, session),
                &options,
            );
        }
    }

    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, drawn: &Document) {
        if view.is_active && (session.viewport.shows_gizmos() || !session.is_running()) {
            overlay::selection(view.ui, view.canvas, session, drawn, &mut self.senders);
            self.draw_tool(
                view.ui,
                session,
                self.canvas(view.canvas, session),
                &session.viewport.options,
            );
        }
    }
}

impl TransformTool {
    /// The one that the selection is placed on. A box is drawn on the world's.
    fn canvas(&self, canvas: Canvas, session: &Session) -> Canvas {
        let scene = &session.document().scene;
        let is_boxing =
            matches!(self.gesture, Some(drag::Gesture { drag: drag::Drag::Boxing { .. }, .. }));
        canvas.for_node(scene, if is_boxing { scene.root() } else { session.target() })
    }
}
