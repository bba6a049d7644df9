//! What is worked out once about a scene, as a run enters it.

use belfry_physics::Rect;
use belfry_reflect::TextUse;
use belfry_runtime::{Actions, World};
use belfry_scene::{
    Document, Node, NodeId,
    components::{
        CharacterBody, Collider, Condition, Dialogue, Exit, Ladder, Lock, MovingPlatform, Pickup,
        Shape, Signal, Sprite,
    },
};
use glam::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Goal, digest, facts::state_of, pad::Pad};

pub(crate) struct Stage {
    /// As it started.
    pub document: Document,
    /// Stands for the scene's path.
    pub key: u64,
    /// The side of the cells that places are told apart by, which goes with the player's size.
    pub cell: f64,
    /// How far the player walks in a step.
    pub stride: f64,
    /// About how far across and how high he jumps.
    pub jump: DVec2,
    /// Below this y there is nothing to land on.
    pub floor: f64,
    pub has_exits: bool,
    pub variables: Variables,
    /// Where the goal is, or the ways on to it.
    lures: Vec<DVec2>,
    /// The bodies that can be shoved or stood on, and the players, with where they started.
    pub loose: Vec<(NodeId, DVec2)>,
    pub platforms: Vec<NodeId>,
    /// How each node started, but for coins and plain enemies, whose fate opens no way.
    pub first_states: FxHashMap<NodeId, u64>,
    /// Areas in which an action may do something, and that action if it is known.
    pub handles: FxHashMap<NodeId, Option<Actions>>,
    /// By Action Prefix. The first has none.
    pads: Vec<(String, Pad)>,
}

/// The names of the variables that anything in some scenes tests.
pub(crate) struct Variables(pub Vec<String>);

impl Stage {
    pub fn new(world: &World, goal: &Goal) -> Self {
        let document = world.document();
        let scene = &document.scene;
        let body_of = |id: &NodeId| Some((*id, scene.node(*id)?.get::<CharacterBody>()?));
        let players = Vec::from_iter(world.players().iter().filter_map(body_of));
        let size = players.first().map_or(DVec2::splat(16.0), |(_, body)| body.size);
        let cell =
            f64::from((size.x.max(size.y / 2.0).clamp(2.0, 4096.0) as u32).next_power_of_two());

        let plain = players.iter().find(|(_, body)| body.action_prefix.is_empty());
        let mut pads = vec![(String::new(), Pad::new(world, "", plain.map(|it| it.0)))];
        for (id, body) in players.iter().filter(|(_, body)| !body.action_prefix.is_empty()) {
            pads.push((
                body.action_prefix.clone(),
                Pad::new(world, &body.action_prefix, Some(*id)),
            ));
        }

        let is_loose = |body: &CharacterBody| body.pushable || body.is_player();
        let loose = scene.all::<CharacterBody>().filter(|(_, body)| is_loose(body));
        let carries = |node: &Node| {
            let is_walker = node.get::<CharacterBody>().is_some_and(|body| !is_loose(body));
            node.get::<MovingPlatform>().is_some() || (is_walker && is_solid(node))
        };
        let trivial = scene.nodes().filter(|(_, node)| is_trivial(node));
        let trivial = FxHashSet::from_iter(trivial.flat_map(|(id, _)| scene.subtree(id)));
        let telling = scene.nodes().filter(|(id, _)| !trivial.contains(id));
        let boxes = scene.nodes().filter_map(|(id, _)| own_box(world, id));
        Self {
            key: digest(document.path.as_str()),
            cell,
            stride: players
                .first()
                .map_or(0.0, |(_, body)| body.speed.abs() * belfry_physics::STEP_SECONDS)
                .max(1.0),
            jump: players
                .first()
                .map_or(DVec2::ZERO, |(_, body)| jump_of(body))
                .clamp(DVec2::splat(2.0 * cell), DVec2::splat(12.0 * cell)),
            floor: boxes.map(|it| it.max.y).fold(f64::MIN, f64::max),
            has_exits: scene.all::<Exit>().next().is_some(),
            loose: loose.map(|(id, _)| (id, scene.world_position(id))).collect(),
            platforms: scene.nodes().filter(|(_, node)| carries(node)).map(|(id, _)| id).collect(),
            first_states: telling.map(|(id, node)| (id, state_of(node))).collect(),
            handles: scene
                .nodes()
                .filter_map(|(id, it)| Some((id, handle(it, document)?)))
                .collect(),
            lures: lures(world, goal),
            variables: Variables::of(world, [document].into_iter()),
            pads,
            document: document.clone(),
        }
    }

    pub fn pad(&self, prefix: &str) -> &Pad {
        &self.pads.iter().find(|(own, _)| own == prefix).unwrap_or(&self.pads[0]).1
    }

    /// The cell that feet are in, among cells `scale` times as wide as the usual.
    pub fn cell_of(&self, feet: DVec2, scale: f64) -> IVec2 {
        ((feet - DVec2::Y * 0.5) / (self.cell * scale)).floor().as_ivec2()
    }

    /// In cells, as the crow flies. `None` if there is no telling where the goal is.
    pub fn distance_to_goal(&self, from: DVec2) -> Option<u32> {
        self.lures.iter().map(|lure| (lure.distance(from) / self.cell) as u32).min()
    }

    /// How far off a thing can be and still matter to the player's next few moves.
    pub fn near(&self) -> f64 {
        14.0 * self.cell
    }
}

impl Variables {
    pub fn of<'a>(world: &World, scenes: impl Iterator<Item = &'a Document>) -> Self {
        let scenes = Vec::from_iter(scenes);
        let nodes = || scenes.iter().flat_map(|it| it.scene.nodes()).map(|(_, node)| node);
        let tests = |name: &str, node: &Node| {
            let of_body = |it: &CharacterBody| {
                [&it.air_jump_needs, &it.wall_slide_needs, &it.wall_jump_needs, &it.dash_needs]
                    .iter()
                    .any(|needed| *needed == name)
            };
            has_script(node)
                || node.get::<CharacterBody>().is_some_and(of_body)
                || node.get::<Lock>().is_some_and(|it| it.variable == name)
                || node.get::<Dialogue>().is_some_and(|it| it.text.contains(name))
                || node
                    .get::<Condition>()
                    .is_some_and(|it| it.tests.iter().any(|it| it.variable == name))
        };
        let names = world.variables().map(|(name, _)| name);
        Self(names.filter(|name| nodes().any(|node| tests(name, node))).map(Into::into).collect())
    }
}

pub(crate) fn has_script(node: &Node) -> bool {
    node.components.iter().any(|it| it.script().is_some())
}

pub(crate) fn has_listeners(node: &Node) -> bool {
    node.get::<Signal>().is_some_and(|it| !it.connections.is_empty())
}

fn lures(world: &World, goal: &Goal) -> Vec<DVec2> {
    let exits = world.document().scene.all::<Exit>().filter_map(|(id, _)| world.position(id));
    match goal {
        Goal::Exit => exits.collect(),
        // The nearest may be the door that he came in by.
        Goal::Win | Goal::Scene(_) => {
            let start =
                world.players().first().and_then(|id| world.position(*id)).unwrap_or_default();
            Vec::from_iter(exits.max_by_key(|at| at.distance(start) as u64))
        }
        Goal::Node(id) => Vec::from_iter(world.position(*id)),
        Goal::Point(point) => vec![*point],
    }
}

fn jump_of(body: &CharacterBody) -> DVec2 {
    let rise_seconds = body.jump_speed / body.gravity.abs().max(1.0);
    DVec2::new(2.0 * body.speed.abs(), body.jump_speed / 2.0) * rise_seconds
}

fn is_solid(node: &Node) -> bool {
    node.get::<Collider>().is_some_and(|it| it.solid)
}

fn is_trivial(node: &Node) -> bool {
    let is_enemy = node.get::<CharacterBody>().is_some_and(|it| !it.is_player()) && !is_solid(node);
    (is_enemy || (node.get::<Pickup>().is_some() && !has_script(node))) && !has_listeners(node)
}

fn handle(node: &Node, document: &Document) -> Option<Option<Actions>> {
    use belfry_scene::components::{Area, Trigger, TriggerKind};
    let is_plate = node.get::<Trigger>().is_some_and(|it| it.kind == TriggerKind::Plate);
    if node.get::<Area>().is_none() || node.get::<CharacterBody>().is_some() || is_plate {
        return None;
    }
    let mut names = node.components.iter().flat_map(|it| it.texts(TextUse::Action));
    let named = names.find_map(|(_, name)| Actions::named(&name, &document.settings).ok());
    (named.is_some() || has_script(node)).then_some(named)
}

/// What a node covers in the world: its body, or its Area, Collider, ladder or tiles, or its Sprite, or only its place.
pub(crate) fn own_box(world: &World, id: NodeId) -> Option<Rect> {
    use belfry_scene::components::Area;
    const CIRCLE_SIDES: usize = 4;
    let (document, pose) = (world.document(), world.world_from_node(id)?);
    let node = document.scene.node(id)?;
    let shape = (node.get::<Area>().map(|it| it.shape.clone()))
        .or_else(|| node.get().map(Collider::shape))
        .or_else(|| node.get().map(Ladder::shape));
    let tiles = || {
        let (_, map) = document.tilemap_of(id)?;
        Some(Vec::from_iter(map.painted_corners())).filter(|corners| !corners.is_empty())
    };
    let corners = (shape.map(|it: Shape| it.corners(CIRCLE_SIDES)).filter(|it| !it.is_empty()))
        .or_else(tiles)
        .or_else(|| node.get::<Sprite>().map(|it| vec![it.corner(), it.corner() + it.size]))
        .unwrap_or_else(|| vec![DVec2::ZERO]);
    let corners = Vec::from_iter(corners.into_iter().map(|it| pose.transform_point2(it)));
    world.hull(id).or(Some(Rect::around(&corners)))
}
