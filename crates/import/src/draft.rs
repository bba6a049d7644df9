//! A scene being put together.

use std::collections::{BTreeMap, BTreeSet};

use belfry_scene::{
    Layers, Node, NodeId, Place, Scene,
    components::{Area, Shape},
};

use glam::DVec2;

const MAX_NODES: usize = 200_000;

/// Hands out names that differ by more than letter case: `mob`, `mob_2`, `mob_3`.
#[derive(Default)]
pub struct Names {
    /// For each name that is taken, the last number tried after it.
    taken: BTreeMap<String, usize>,
}

impl Names {
    pub fn reserve(&mut self, name: &str) {
        self.taken.entry(name.to_lowercase()).or_insert(1);
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        self.claim_with_ending(wanted, "")
    }

    /// Names with different endings don't clash. What comes back is without the ending.
    pub fn claim_with_ending(&mut self, wanted: &str, ending: &str) -> String {
        let key = |name: &str| format!("{name}{ending}").to_lowercase();
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&key(&name)) {
            let number = self.taken.entry(key(wanted)).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        self.taken.insert(key(&name), 1);
        name
    }
}

/// Its nodes get unique names, so that the command line and scripts can name any of them, and the
/// same ids on every import, so that an update knows them and ties in the physics fall the same way.
pub struct Draft {
    scene: Scene,
    /// In the order in which they get their names.
    ids: Vec<NodeId>,
    /// How often each key has been used.
    keys: BTreeMap<NodeId, u64>,
    pub things: Vec<Thing>,
}

/// The node of an object, an entity or a tile, for which something else may stand in.
#[derive(Clone)]
pub struct Thing {
    pub id: NodeId,
    /// Its own name and its class, as far as it has them.
    pub names: Vec<String>,
    pub layer: String,
    /// Its top left and bottom right, in its own space.
    pub extent: [DVec2; 2],
}

impl Draft {
    pub const ROOT: NodeId = NodeId(0x6265_6c66_7279_0000);

    pub fn new() -> Self {
        let (ids, keys, things) = Default::default();
        Self { scene: Scene::with_root(Self::ROOT, Node::default()), ids, keys, things }
    }

    /// The id of the first node that is added with this key.
    pub fn id_of(key: &str) -> NodeId {
        key.bytes().fold(Self::ROOT, |id, byte| id.derive(byte.into())).derive(u64::MAX)
    }

    /// For a node that has no identity but its place in the order.
    pub fn add(&mut self, parent: NodeId, node: Node) -> NodeId {
        let id = Self::ROOT.derive(self.ids.len() as u64 + 1);
        self.ids.push(id);
        self.insert(id, parent, node);
        id
    }

    /// `key` tells the node from all others, and stays the same when its file is edited.
    pub fn add_as(&mut self, key: &str, parent: NodeId, node: Node) -> NodeId {
        let id = self.reserve(key);
        self.insert(id, parent, node);
        id
    }

    /// Gives a node its id and its turn for a name, ahead of [`Draft::insert`].
    pub fn reserve(&mut self, key: &str) -> NodeId {
        let first = Self::id_of(key);
        let uses = self.keys.entry(first).or_default();
        let id = if *uses == 0 { first } else { first.derive(*uses) };
        *uses += 1;
        self.ids.push(id);
        id
    }

    pub fn insert(&mut self, id: NodeId, parent: NodeId, node: Node) {
        if self.ids.len() <= MAX_NODES {
            // Every id is new, and every parent is one that has been inserted.
            let inserted = self.scene.insert(id, Place::Inside(parent), node);
            debug_assert!(inserted.is_ok(), "{inserted:?}");
        }
    }

    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        self.scene.node_mut(id)
    }

    /// Nodes keep the numbers that `earlier` has after their names. The root is named last, so that a
    /// level called `water` leaves that name to its pool.
    pub fn finish(mut self, name: &str, earlier: Option<&Scene>) -> Result<Scene, String> {
        if self.ids.len() > MAX_NODES {
            return Err(format!("the scene is past the limit of {MAX_NODES} nodes"));
        }
        let (mut names, mut kept) = (Names::default(), BTreeSet::new());
        for id in &self.ids {
            if let Some((node, old)) =
                self.scene.node_mut(*id).zip(earlier.and_then(|it| it.node(*id)))
                && is_numbered(&old.name, &node.name)
            {
                node.name = names.claim(&old.name);
                kept.insert(id);
            }
        }
        for id in self.ids.iter().filter(|id| !kept.contains(id)) {
            self.scene
                .node_mut(*id)
                .into_iter()
                .for_each(|node| node.name = names.claim(&node.name));
        }
        let is_taken = names.claim(name) != name;
        if let Some(root) = self.scene.node_mut(Self::ROOT) {
            root.name = if is_taken { names.claim(&format!("{name}_scene")) } else { name.into() };
        }
        Ok(self.scene)
    }
}

/// Whether `name` is `plain`, with or without a number after it.
fn is_numbered(name: &str, plain: &str) -> bool {
    let is_number = |rest: &str| rest.strip_prefix('_').is_some_and(|it| it.parse::<u32>().is_ok());
    name.strip_prefix(plain).is_some_and(|rest| rest.is_empty() || is_number(rest))
}

/// Gives as many nodes as can be the `order` that they had, so that adding one changes no other.
pub fn keep_orders(scene: &mut Scene, earlier: &Scene) {
    for parent in Vec::from_iter(scene.nodes().map(|(id, _)| id)) {
        let children = Vec::from_iter(scene.children(parent));
        let old = |id: &NodeId| (earlier.parent(*id) == Some(parent)).then(|| earlier.order(*id));
        let kept = rising(&Vec::from_iter(children.iter().map(old)));
        let mut start = 0;
        let mut low: Option<i64> = None;
        for (end, high) in
            kept.into_iter().map(|(at, order)| (at, Some(order))).chain([(children.len(), None)])
        {
            const GAP: i64 = 1000;
            let slots = (end - start) as i64 + 1;
            let from = low.or(high.map(|it| it.saturating_sub(GAP * slots))).unwrap_or(-GAP);
            let step = high.map_or(GAP, |it| it.saturating_sub(from) / slots);
            let orders = (1..slots).map(|it| from.saturating_add(step * it)).chain(high);
            for (id, order) in children[start..].iter().zip(orders) {
                let moved = scene.move_ordered(*id, parent, order);
                debug_assert!(moved.is_ok(), "{moved:?}");
            }
            (start, low) = (end + 1, high);
        }
    }
}

/// A longest rising run of the numbers, with their places, that leaves room for those between.
fn rising(numbers: &[Option<i64>]) -> Vec<(usize, i64)> {
    // With its place taken off each number, a run that never falls has that room.
    let (mut ends, mut before) = (Vec::<(i64, usize)>::new(), vec![None; numbers.len()]);
    for (at, number) in numbers.iter().enumerate() {
        let Some(spare) = number.map(|it| it.saturating_sub(at as i64)) else { continue };
        let length = ends.partition_point(|(end, _)| *end <= spare);
        before[at] = length.checked_sub(1).map(|it| ends[it].1);
        ends.splice(length..(length + 1).min(ends.len()), [(spare, at)]);
    }
    let places = std::iter::successors(ends.last().map(|it| it.1), |at| before[*at]);
    let mut run = Vec::from_iter(places.filter_map(|at| Some((at, numbers[at]?))));
    run.reverse();
    run
}

/// An object's or an entity's extent. It notices every body, and no other Area notices it.
pub fn region(shape: Shape) -> Area {
    Area { shape, layer: Layers::NOTHING, mask: Layers::EVERYTHING, ..Area::default() }
}
