//! All that the window knows of a panel, and all that the Viewport knows of a tool.

mod panel;
mod tool;

use std::{cell::RefCell, rc::Rc};

pub use panel::{Menu, Panel, PanelInfo, Region};
pub use tool::{Claim, Tool, ToolView};

/// A tool that has a panel of its own is in both lists. It is never called through both at once.
pub type Shared<T> = Rc<RefCell<T>>;
