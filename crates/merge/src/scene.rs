//! Merging a scene's tree.
//!
//! Nodes are matched by id, and those that both sides have are merged [one by one](crate::node).
//! The rest are taken a subtree at a time: one that a side deleted is a conflict if the other changed
//! or added anything in it. Last, moves that are each sound but together make a ring are a conflict.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use belfry_reflect::ron_file::{Item, Shape};
use belfry_scene::FileError;

use crate::{
    Input, Side,
    choices::{Ancestry, Merger, Shared, Versions, unquoted},
    kind::{FileKind, add_sections},
    node::copy_fields,
};

/// The nodes of one version.
#[derive(Default)]
pub(crate) struct Nodes<'a> {
    pub by_id: BTreeMap<&'a str, &'a Item>,
    /// By their parent's id, in order.
    pub children: HashMap<&'a str, Vec<&'a str>>,
}

pub(crate) type Trees<'a> = Versions<Nodes<'a>, Nodes<'a>>;
type Merged<'a> = BTreeMap<&'a str, Item>;

pub(crate) fn parent(node: &Item) -> Option<&str> {
    node.get("parent").map(unquoted)
}

impl<'a> Nodes<'a> {
    fn of(scene: &'a Item) -> Self {
        let mut nodes = Vec::from_iter(scene.get("nodes").into_iter().flat_map(|it| &it.items));
        let by_id = nodes.iter().map(|node| (node.name(), *node)).collect();
        nodes.sort_by_cached_key(|node| node.get("order")?.text.parse::<i64>().ok());
        let mut children = HashMap::<_, Vec<_>>::new();
        for node in nodes {
            children.entry(parent(node).unwrap_or_default()).or_default().push(node.name());
        }
        Self { by_id, children }
    }

    pub fn get(&self, id: &str) -> Option<&'a Item> {
        self.by_id.get(id).copied()
    }

    pub fn children(&self, id: &str) -> &[&'a str] {
        self.children.get(id).map_or(&[], Vec::as_slice)
    }
}

impl Merger<'_> {
    /// `None` if the two don't share their root, and so are different scenes.
    pub fn scene(&mut self, scenes: Shared) -> Result<Option<Item>, FileError> {
        let trees = Trees {
            base: scenes.base.map(Nodes::of).unwrap_or_default(),
            ours: Nodes::of(scenes.ours),
            theirs: Nodes::of(scenes.theirs),
        };
        let (roots, their_roots) = (trees.ours.children(""), trees.theirs.children(""));
        if roots != their_roots && !roots.iter().any(|root| trees.theirs.get(root).is_some()) {
            return Ok(None);
        }
        for (id, node) in
            [&trees.theirs, &trees.ours, &trees.base].into_iter().flat_map(|it| &it.by_id)
        {
            let name = node.get("name").map_or(*id, unquoted);
            self.node_names.insert((*id).into(), name.into());
        }

        let mut nodes = self.shared_nodes(&trees)?;
        let displaced =
            Side::BOTH.map(|side| (side, self.one_sided_nodes(&trees, side, &mut nodes)));
        for (keeper, ids) in displaced {
            ids.into_iter().for_each(|id| move_back(&mut nodes, id, trees.side(keeper.other())));
        }
        self.break_rings(&trees, &mut nodes);

        let without_nodes = |scene: &Item| {
            let emptied = |field: &Item| match field.name() {
                "nodes" => field.with_items(Vec::new()),
                _ => field.clone(),
            };
            scene.with_items(scene.items.iter().map(emptied).collect())
        };
        let rest = Versions {
            base: scenes.base.map(without_nodes),
            ours: without_nodes(scenes.ours),
            theirs: without_nodes(scenes.theirs),
        };
        Ok(self.item(rest.borrowed().map(Some)).and_then(|mut scene| {
            scene.get_mut("nodes")?.items = nodes.into_values().collect();
            Some(scene)
        }))
    }

    pub fn node_name(&self, id: &str) -> String {
        self.node_names.get(id).map_or("a part of a prefab", String::as_str).into()
    }

    fn shared_nodes<'a>(&mut self, trees: &Trees<'a>) -> Result<Merged<'a>, FileError> {
        let mut nodes = Merged::new();
        for (id, ours) in &trees.ours.by_id {
            let Some(theirs) = trees.theirs.get(id) else { continue };
            let versions = Versions { base: trees.base.get(id), ours: *ours, theirs };
            let merged = match self.unchanged_side(versions.map(Some)) {
                Some(node) => node.cloned(),
                None => {
                    let base = versions.base.map(with_defaults).transpose()?;
                    let full = Versions {
                        base,
                        ours: with_defaults(ours)?,
                        theirs: with_defaults(theirs)?,
                    };
                    self.inside(self.node_name(id), |merger| merger.node(trees, full))
                }
            };
            nodes.extend(merged.map(|node| (*id, node)));
        }
        Ok(nodes)
    }

    /// The nodes that only `keeper` has: it added them, or the other side deleted them.
    /// Returns the other nodes that it moved into a subtree which stays deleted.
    fn one_sided_nodes<'a>(
        &mut self,
        trees: &Trees<'a>,
        keeper: Side,
        nodes: &mut Merged<'a>,
    ) -> Vec<&'a str> {
        let mut displaced = Vec::new();
        let (own, other) = (trees.side(keeper), trees.side(keeper.other()));
        let is_one_sided = |id: &str| own.get(id).is_some() && other.get(id).is_none();
        let mut left: BTreeSet<&str> =
            own.by_id.keys().copied().filter(|id| is_one_sided(id)).collect();
        // Those in a ring have no top, and come last.
        let is_top = |id: &&str| !own.get(id).and_then(parent).is_some_and(is_one_sided);
        let (mut tops, others): (Vec<&str>, Vec<&str>) = left.iter().copied().partition(is_top);
        tops.extend(others);
        let mut tops = VecDeque::from(tops);
        while let Some(top) = tops.pop_front() {
            if !left.remove(top) {
                continue;
            }
            if trees.base.get(top).is_none() && self.ancestry != Ancestry::Merged {
                nodes.extend(own.get(top).map(|node| (top, node.clone())));
                own.children(top).iter().for_each(|child| tops.push_front(child));
                continue;
            }
            let (mut subtree, mut moved_in, mut next) = (vec![top], Vec::new(), 0);
            while let Some(id) = subtree.get(next).copied() {
                subtree.extend(own.children(id).iter().filter(|child| left.remove(*child)));
                let hangs_here = |child: &&&str| {
                    !is_one_sided(child) && nodes.get(**child).and_then(parent) == Some(id)
                };
                moved_in.extend(own.children(id).iter().filter(hangs_here).copied());
                next += 1;
            }
            let changed = subtree
                .iter()
                .chain(&moved_in)
                .find(|id| self.ancestry == Ancestry::Merged || trees.base.get(id) != own.get(id));
            let Some(changed) = changed.or(moved_in.first()) else { continue };
            let kept = match trees.base.get(changed) {
                _ if self.ancestry == Ancestry::Merged => "kept".into(),
                _ if *changed == top => "changed".into(),
                Some(_) if is_one_sided(changed) => {
                    format!("changed {} in it", self.node_name(changed))
                }
                _ => format!("put {} in it", self.node_name(changed)),
            };
            let (ours, theirs) = match keeper {
                Side::Ours => (kept, "deleted".into()),
                Side::Theirs => ("deleted".into(), kept),
            };
            if self.ask_about(self.node_name(top), ours, theirs) == keeper {
                nodes.extend(subtree.into_iter().filter_map(|id| Some((id, own.get(id)?.clone()))));
            } else {
                displaced.extend(moved_in);
            }
        }
        displaced
    }

    fn break_rings<'a>(&mut self, trees: &Trees<'a>, nodes: &mut Merged<'a>) {
        // A ring that comes back, or that a side's own file has, is left for Problems to report.
        let (mut rooted, mut seen_rings) = (BTreeSet::new(), BTreeSet::new());
        for start in Vec::from_iter(nodes.keys().copied()) {
            while let Some(ring) = ring_above(nodes, start, &mut rooted) {
                let is_from = |side: &Side| {
                    let parent_there = |id: &str| trees.side(*side).get(id).and_then(parent);
                    ring.iter().all(|id| nodes.get(id).and_then(parent) == parent_there(id))
                };
                if Side::BOTH.iter().any(is_from) || !seen_rings.insert(ring.clone()) {
                    rooted.extend(ring);
                    break;
                }
                let [ours, theirs] = Side::BOTH.map(|side| {
                    let place = |id: &&str| {
                        let above = self.node_name(trees.side(side).get(id).and_then(parent)?);
                        Some(format!("{} in {above}", self.node_name(id)))
                    };
                    Vec::from_iter(ring.iter().filter_map(place)).join(", ")
                });
                let names = Vec::from_iter(ring.iter().take(4).map(|id| self.node_name(id)));
                let subject = format!("{} would be inside each other", names.join(" and "));
                let side = self.ask_about(subject, ours, theirs);
                ring.into_iter().for_each(|id| move_back(nodes, id, trees.side(side)));
            }
        }
    }
}

/// Puts a node where one side has it, or as near as the merged scene allows.
fn move_back(nodes: &mut Merged, id: &str, side: &Nodes) {
    let Some(there) = side.get(id) else { return };
    let upward = std::iter::successors(Some(there), |node| side.get(parent(node)?));
    let is_gone = |above: &str| side.get(above).is_some() && !nodes.contains_key(above);
    let place = upward.take(side.by_id.len()).find(|node| !parent(node).is_some_and(is_gone));
    if let Some(node) = nodes.get_mut(id) {
        copy_fields(node, place.unwrap_or(there), &["parent", "order"]);
        copy_fields(node, there, &["position"]);
    }
}

/// The ring that `start` is in or under. `rooted` holds the nodes known to lead to none.
fn ring_above<'a>(
    nodes: &Merged<'a>,
    start: &'a str,
    rooted: &mut BTreeSet<&'a str>,
) -> Option<BTreeSet<&'a str>> {
    let (mut way, mut places, mut next) = (Vec::new(), HashMap::new(), Some(start));
    while let Some(id) = next.filter(|id| !rooted.contains(id)) {
        if let Some(first) = places.insert(id, way.len()) {
            return Some(way.drain(first..).collect());
        }
        way.push(id);
        next = nodes.get(id).and_then(parent).and_then(|it| Some(*nodes.get_key_value(it)?.0));
    }
    rooted.extend(way);
    None
}

fn with_defaults(node: &Item) -> Result<Item, FileError> {
    let mut text = String::from("(version: 1, nodes: {\n");
    node.write(&mut text, 1);
    text.push_str("})");
    let scene = FileKind::Scene.read_with_defaults(Input { name: "the merge", text: &text })?;
    let mut full = scene.get("nodes").and_then(|it| it.items.first()).unwrap_or(node).clone();
    add_sections(&mut full, &[("components", Shape::Map), ("overrides", Shape::Map)]);
    Ok(full)
}
