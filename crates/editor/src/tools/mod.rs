//! What works in the Viewport, or draws over it. Each is a `Tool`, and none names another.

pub mod jump_arcs;
pub mod painter;
pub mod particle_preview;
pub mod prefab_brush;
pub mod reach;
pub mod trails;
pub mod transform;
