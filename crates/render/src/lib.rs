//! Draws a scene with wgpu, to a window or a picture.
//!
//! A [`Frame`] says what to draw. A [`Renderer`] draws it in someone else's render pass, and an
//! [`Offscreen`] draws it with no window. Both remember the last document that they drew, and redo
//! only the work for the nodes and chunks that differ.

mod atlas;
mod bounds;
mod collision;
mod dialogue_box;
mod directions;
mod draw_list;
mod drawables;
mod flat_scene;
mod frame;
mod gizmos;
mod gpu;
mod labels;
mod layer;
mod lighting;
mod offscreen;
mod outlines;
mod particles;
mod patches;
mod pictures;
mod quad_buffer;
mod renderer;
mod scene_pass;
mod sprites;
mod strip;
mod text;
mod tiles;
mod widgets;

pub use collision::TileCollisionCache;
pub use frame::{Frame, View, snap};
pub use gizmos::{Gizmos, UnknownGizmo};
pub use offscreen::{Offscreen, OffscreenError};
pub use outlines::node_outlines;
pub use pictures::Pictures;
pub use renderer::{Renderer, Stats};
pub use strip::Strip;
