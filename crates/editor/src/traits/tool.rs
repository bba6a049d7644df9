//! Something that works in the Viewport, or draws over it.

use belfry_render::Frame;
use belfry_scene::Document;
use egui::{Response, Ui};

use crate::session::{Canvas, Session};

/// While the Viewport shows, each method is called on every tool, in the order they have here.
pub trait Tool {
    fn claim(&self) -> Claim;

    /// Space doesn't pan while a tool is in the middle of a drag.
    fn is_dragging(&self) -> bool {
        false
    }

    /// Follows the pointer, makes its edits, and sets the status bar's hint.
    fn update(&mut self, _view: &ToolView<'_>, _session: &mut Session) {}

    /// Changes what the renderer is about to draw, such as to show a preview.
    fn adjust_frame(&mut self, _frame: &mut Frame, _session: &Session, _canvas: Canvas) {}

    /// Draws over the scene, which was `drawn` so: in Play that is between two steps.
    fn draw(&mut self, view: &ToolView<'_>, session: &mut Session, drawn: &Document);
}

/// How much a tool wants the pointer's button now. The tool that wants it most is active; of
/// equals, the last in the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It only draws.
    None,
    /// A running game gets the clicks too.
    WithGame,
    Exclusive,
}

pub struct ToolView<'a> {
    /// Clipped to the scene.
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub canvas: Canvas,
    pub is_active: bool,
    /// Whether the primary button is panning, or is about to.
    pub is_panning: bool,
}
