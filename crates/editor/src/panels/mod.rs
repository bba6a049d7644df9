//! The panels in the dock, and the bars above and below it.

pub mod adding;
mod assets;
mod code;
pub mod hierarchy;
pub mod history;
mod inspector;
pub mod messages;
mod profiler;
pub mod settings;
pub mod status_bar;
pub mod top_bar;

pub use code::{Code, highlight};

use crate::{painter::Painter, viewport::Viewport};

/// What the panels keep from frame to frame.
#[derive(Default)]
pub struct Panels {
    pub hierarchy: hierarchy::Hierarchy,
    pub viewport: Viewport,
    pub code: code::Code,
    pub inspector: inspector::Inspector,
    pub painter: Painter,
    pub assets: assets::Assets,
    pub problems: messages::Problems,
    pub profiler: profiler::Profiler,
    pub tutorial: crate::tutorial::TutorialPanel,
}
