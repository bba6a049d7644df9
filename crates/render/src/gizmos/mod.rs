//! Lines over the scene that show what can't be seen: collision, bodies, Areas and forces.

mod collision;
mod forces;
mod kit;
mod pen;

use std::str::FromStr;

use belfry_scene::{
    Color, Node,
    components::{CharacterBody, Effector, Family},
};
use glam::{DAffine2, DVec2};
use pen::{Pen, Style};
use rustc_hash::FxHashSet;

use crate::{
    Frame, TileCollisionCache,
    bounds::Bounds,
    draw_list::GizmoVertex,
    flat_scene::{FlatNode, FlatScene},
    outlines::{area_outline, body_box, collider_outline},
};

/// An arrow for a speed is as long as the way covered in this time.
const ARROW_SECONDS: f64 = 0.15;

/// How far below a body's feet its Drift is drawn, in points.
const DRIFT_DROP: f64 = 6.0;

/// How far lines and arrowheads may stick out of a gizmo's bounds, in points.
const OVERSHOOT: f64 = 24.0;

/// Which gizmos are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gizmos {
    /// Colliders, tilemaps' merged boxes, Ladders, Ropes and Moving Platforms' paths.
    pub collision: bool,
    /// Each body's box, Velocity and Drift.
    pub bodies: bool,
    /// Areas, and a sign for each Trigger, Timer, Exit and the like.
    pub triggers: bool,
    /// What Effectors do.
    pub forces: bool,
}

impl Gizmos {
    pub const ALL: Self = Self { collision: true, bodies: true, triggers: true, forces: true };

    pub const COLLISION_COLOR: Color = Color([84, 232, 120, 255]);
    pub const BODIES_COLOR: Color = Color([255, 110, 160, 255]);
    pub const TRIGGERS_COLOR: Color = Color([250, 212, 72, 255]);
    /// Drift has this colour too.
    pub const FORCES_COLOR: Color = Color([255, 138, 40, 255]);
    /// Paths, Ladders and Ropes.
    const WAYS_COLOR: Color = Color([111, 200, 240, 255]);
    const HAZARD_COLOR: Color = Color([255, 90, 90, 255]);
    const WORDS_COLOR: Color = Color([199, 155, 255, 255]);

    /// Of a component's sign.
    fn color_of(family: Family) -> Color {
        match family {
            Family::Harm => Self::HAZARD_COLOR,
            Family::Sensing => Self::TRIGGERS_COLOR,
            Family::Logic | Family::Sound | Family::View | Family::Picture => Self::WORDS_COLOR,
            Family::Collision | Family::Tiles => Self::COLLISION_COLOR,
            Family::Body => Self::BODIES_COLOR,
            Family::Force => Self::FORCES_COLOR,
            Family::Transport => Self::WAYS_COLOR,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a gizmo: choose from collision, bodies, triggers, forces and all")]
pub struct UnknownGizmo(String);

/// Reads `collision,bodies`, `all` or `none`.
impl FromStr for Gizmos {
    type Err = UnknownGizmo;

    fn from_str(list: &str) -> Result<Self, UnknownGizmo> {
        let mut gizmos = Self::default();
        for name in list.split(',').map(str::trim) {
            match name.to_lowercase().as_str() {
                "collision" => gizmos.collision = true,
                "bodies" => gizmos.bodies = true,
                "triggers" => gizmos.triggers = true,
                "forces" => gizmos.forces = true,
                "all" => gizmos = Self::ALL,
                "none" | "" => {}
                _ => return Err(UnknownGizmo(name.into())),
            }
        }
        Ok(gizmos)
    }
}

/// A box round all of a node's gizmos, but for its tiles'.
pub(crate) fn bounds(
    node: &Node,
    world_from_parent: DAffine2,
    world_from_node: DAffine2,
) -> Bounds {
    let shapes = [collider_outline(node, world_from_node), area_outline(node, world_from_node)];
    let mut bounds = Bounds::around(shapes.into_iter().flatten().flatten());
    if let Some(body) = node.get::<CharacterBody>() {
        let reach = body.velocity.abs().max(body.drift.abs()).max_element() * ARROW_SECONDS;
        bounds = bounds.union(body_box(body, world_from_node).grown(reach));
    }
    if let Some(effector) = node.get::<Effector>() {
        let reach = forces::reach(effector);
        bounds = bounds.union(Bounds::at(world_from_node.translation).grown(reach));
    }
    bounds.union(kit::bounds(node, world_from_parent, world_from_node))
}

pub(crate) fn draw(
    frame: &Frame,
    flat: &FlatScene,
    tiles: &mut TileCollisionCache,
    gizmo_vertices: &mut Vec<GizmoVertex>,
) {
    let Frame { document, gizmos, .. } = frame;
    if *gizmos == Gizmos::default() && frame.collision_of.is_none() {
        return;
    }
    let selected: FxHashSet<_> = frame.selected.iter().copied().chain(frame.collision_of).collect();
    // A hidden node still acts, so its gizmos show while it is selected.
    let is_drawn = |placed: &&FlatNode| placed.shown || selected.contains(&placed.id);
    let style = |placed: &FlatNode, colour| Style::new(colour, selected.contains(&placed.id));
    let pen = &mut Pen::new(frame, gizmo_vertices);

    for placed in flat.maps.iter().map(|number| &flat.nodes[*number]).filter(is_drawn) {
        if gizmos.collision || frame.collision_of == Some(placed.id) {
            let style_of = |colour| match gizmos.collision {
                true => style(placed, colour),
                false => style(placed, colour).unfilled(),
            };
            collision::draw_tiles(pen, frame, placed, tiles, style_of);
        }
    }
    let seen = frame.view.world(OVERSHOOT * frame.pixels_per_point);
    let mut nodes: Vec<_> = (flat.nodes.iter().zip(&flat.gizmo_bounds))
        .filter_map(|(placed, bounds)| bounds.meets(seen).then_some(placed))
        .filter(is_drawn)
        .filter_map(|placed| Some((placed, document.scene.node(placed.id)?)))
        .collect();
    nodes.sort_by_key(|(placed, _)| selected.contains(&placed.id));
    for (placed, node) in nodes {
        let world = placed.world_from_node;
        if gizmos.triggers
            && let Some(outline) = area_outline(node, world)
        {
            let builtins = node.components.iter().filter_map(|component| component.builtin());
            let hurts = builtins.map(|it| it.kind().about().family).any(|it| it == Family::Harm);
            let colour = if hurts { Gizmos::HAZARD_COLOR } else { Gizmos::TRIGGERS_COLOR };
            pen.shape(&outline, style(placed, colour).thinly_filled());
        }
        if gizmos.collision {
            collision::draw_collider(pen, node, world, style(placed, Gizmos::COLLISION_COLOR));
            let ways = style(placed, Gizmos::WAYS_COLOR);
            kit::draw_ways(pen, node, placed.world_from_parent, world, ways);
        }
        if gizmos.triggers {
            kit::draw_signs(pen, node, world.translation, selected.contains(&placed.id));
        }
        if gizmos.forces {
            forces::draw(pen, node, world, style(placed, Gizmos::FORCES_COLOR));
        }
        if gizmos.bodies
            && let Some(body) = node.get::<CharacterBody>()
        {
            let (hull, own) = (body_box(body, world), style(placed, Gizmos::BODIES_COLOR));
            pen.shape(&hull.corners(), own);
            pen.arrow(hull.middle(), hull.middle() + body.velocity * ARROW_SECONDS, own);
            let under = world.translation + DVec2::Y * pen.units(DRIFT_DROP);
            pen.arrow(
                under,
                under + body.drift * ARROW_SECONDS,
                style(placed, Gizmos::FORCES_COLOR),
            );
        }
    }
}
