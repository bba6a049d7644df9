//! Selecting nodes, moving, turning and scaling them, and dragging their handles.

mod clicks;
mod drag;
mod fields;
mod gesture;
mod handles;
mod overlay;
mod picking;

use belfry_scene::Document;

use crate::{
    session::Session,
    traits::{Claim, Tool, ToolView},
};

#[derive(Default)]
pub struct TransformTool {
    gesture: Option<drag::Gesture>,
    senders: overlay::SignalSenders,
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
            self.point(view.ui, view.response, session, view.canvas, &options);
        }
    }

    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, drawn: &Document) {
        if view.is_active {
            overlay::selection(view.ui, view.canvas, session, drawn, &mut self.senders);
            self.draw_tool(view.ui, session, view.canvas, &session.viewport.options);
        }
    }
}
