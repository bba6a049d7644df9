//! Which of the reader's nodes stands for each of the tutorial's.
//!
//! The matching is greedy: all pairs of nodes with one name are sorted from best to worst, and each
//! is taken unless one of its nodes is paired already.

use std::collections::BTreeMap;

use belfry_scene::{NodeId, Scene};

use crate::Part;

pub struct Pairing(BTreeMap<NodeId, NodeId>);

impl Pairing {
    /// Among the reader's nodes of one name, that with the most alike path wins, then the nearest.
    pub fn by_name(ours: &Scene, theirs: &Scene, part: Part) -> Self {
        let mut named: BTreeMap<&str, Vec<NodeId>> = BTreeMap::new();
        theirs
            .nodes()
            .for_each(|(id, node)| named.entry(key(&node.name, part)).or_default().push(id));
        let mut candidates = Vec::new();
        for (id, node) in ours.nodes() {
            for other in named.get(key(&node.name, part)).into_iter().flatten() {
                let paths = names_upward(ours, id).zip(names_upward(theirs, *other));
                let alike = paths.take_while(|(a, b)| key(a, part) == key(b, part)).count();
                let distance = ours.world_position(id).distance(theirs.world_position(*other));
                candidates.push((alike, distance, id, *other));
            }
        }
        candidates.sort_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)));
        let mut pairs = BTreeMap::from([(ours.root(), theirs.root())]);
        for (_, _, id, other) in candidates {
            if !pairs.contains_key(&id) && pairs.values().all(|taken| *taken != other) {
                pairs.insert(id, other);
            }
        }
        Self(pairs)
    }

    pub fn of(&self, in_ours: NodeId) -> Option<NodeId> {
        self.0.get(&in_ours).copied()
    }

    pub fn is_extra(&self, theirs: NodeId) -> bool {
        self.0.values().all(|paired| *paired != theirs)
    }
}

/// In the course copies are painted, in any order, so `coin_3` is just a `coin`.
fn key(name: &str, part: Part) -> &str {
    match name.rsplit_once('_') {
        Some((stem, number)) if part == Part::Course && number.parse::<u32>().is_ok() => stem,
        _ => name,
    }
}

fn names_upward(scene: &Scene, id: NodeId) -> impl Iterator<Item = &str> {
    scene.lineage(id).filter_map(|id| Some(scene.node(id)?.name.as_str()))
}
