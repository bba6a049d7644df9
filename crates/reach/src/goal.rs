//! Where a route must get to, and what it must keep away from.

use belfry_physics::Rect;
use belfry_runtime::{Event, World};
use belfry_scene::{
    AssetPath, NodeId,
    components::{Area, Trigger},
};
use glam::DVec2;

use crate::stage::{Variables, own_box};

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The first Exit that is taken, or a win. In a scene with no Exit, any change to another scene.
    Exit,
    /// A win, in this scene or in any that it leads to.
    Win,
    /// The start of this scene, through any others.
    Scene(AssetPath),
    /// A player touches this node's Area or, if it has none, its box.
    Node(NodeId),
    /// A player's box comes within a quarter of its width of this point.
    Point(DVec2),
}

/// What holds for every run of one search.
pub(crate) struct Rules {
    pub goal: Goal,
    /// Nodes of the first scene.
    pub avoid: Vec<NodeId>,
    pub first_scene: AssetPath,
    pub variables: Variables,
}

impl Rules {
    pub fn new(start: &World, goal: Goal, avoid: Vec<NodeId>) -> Self {
        Self {
            goal,
            avoid,
            first_scene: start.scene_path().clone(),
            variables: Variables::of(start, start.scenes()),
        }
    }
}

impl Goal {
    pub(crate) fn spans_scenes(&self) -> bool {
        match self {
            Self::Win | Self::Scene(_) => true,
            Self::Exit | Self::Node(_) | Self::Point(_) => false,
        }
    }
}

/// Whether a player touches a node. An Area counts whatever its Mask.
pub(crate) fn is_touched(world: &World, id: NodeId) -> bool {
    /// Standing on a box is touching it.
    const SKIN: f64 = 0.01;
    let Some(node) = world.document().scene.node(id) else { return false };
    world.players().iter().any(|&player| {
        if node.get::<Area>().is_some() {
            world.is_in_area(player, id)
        } else {
            let own = own_box(world, id).filter(|_| world.is_active(id));
            own.zip(world.hull(player)).is_some_and(|(own, hull)| own.grown(SKIN).meets(hull))
        }
    })
}

/// For an Exit, which is gone by the end of the step on which one of these players took it.
pub(crate) fn was_entered(world: &World, id: NodeId, player: Option<NodeId>) -> bool {
    world.events().iter().any(|event| match *event {
        Event::Entered { area, visitor } => area == id && Some(visitor) == player,
        Event::ExitTaken { node } => node == id,
        _ => false,
    })
}

pub(crate) fn is_at(world: &World, point: DVec2) -> bool {
    let hulls = world.players().iter().filter_map(|player| world.hull(*player));
    hulls.into_iter().any(|hull| hull.grown(hull.size().x / 4.0).meets(Rect::around(&[point])))
}

/// A Trigger is used by working it, and anything else by touching it.
pub(crate) fn is_used(world: &World, id: NodeId, was_on: Option<bool>) -> bool {
    let trigger = world.document().scene.node(id).and_then(|node| node.get::<Trigger>());
    match trigger.zip(was_on) {
        Some((trigger, was_on)) => trigger.on != was_on,
        None => is_touched(world, id),
    }
}
