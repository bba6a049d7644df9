//! Merging one node that both sides changed.
//!
//! Some of its fields only make sense together: its parent with its order, and a component's
//! override with those of its fields. Each such group is settled first, by making both sides agree on
//! it. What is left merges field by field.

use std::collections::BTreeSet;

use belfry_reflect::ron_file::Item;

use crate::{
    Side,
    choices::{Ancestry, Merger, Versions},
    scene::{Trees, parent},
};

type Owned = Versions<Option<Item>, Item>;

impl Merger<'_> {
    pub fn node(&mut self, trees: &Trees, mut node: Owned) -> Option<Item> {
        let prefab = node.borrowed().field("prefab");
        // One side made it an instance, or unpacked it, so the two store it in different ways.
        if prefab.ours.is_some() != prefab.theirs.is_some() {
            return self.whole(node.borrowed().map(Some));
        }
        self.settle_place(trees, &mut node);
        self.settle_removed_overrides(&mut node);
        self.item(node.borrowed().map(Some))
    }

    fn settle_place(&mut self, trees: &Trees, node: &mut Owned) {
        fn place(node: &Item) -> (Option<&str>, Option<&str>) {
            (parent(node), node.get("order").map(|order| order.text.as_str()))
        }
        let sides = node.borrowed().map(|node| Some(place(node)));
        let places = Versions {
            base: node.base.as_ref().map(place),
            ours: sides.ours,
            theirs: sides.theirs,
        };
        if self.unchanged_side(places).is_some() {
            return;
        }
        // Making room for another node renumbers siblings, and that is no move.
        let id = node.ours.name();
        let [base, ours, theirs] = [&trees.base, &trees.ours, &trees.theirs].map(|tree| {
            let above = parent(tree.get(id)?)?;
            let earlier = tree.children(above).iter().take_while(|sibling| **sibling != id);
            let is_old =
                |it: &&&str| trees.ours.get(it).is_some() && trees.theirs.get(it).is_some();
            Some((above, earlier.filter(is_old).last().copied()))
        });
        let same_parent = parent(&node.ours) == parent(&node.theirs);
        let is_new_parent = node.base.as_ref().map(parent) != Some(parent(&node.ours));
        let side = match self.unchanged_side(Versions { base, ours, theirs }) {
            Some(place) if place == ours => Side::Ours,
            Some(_) => Side::Theirs,
            None if same_parent && is_new_parent && self.ancestry == Ancestry::Known => Side::Ours,
            None => {
                let [ours, theirs] = [ours, theirs].map(|place| match place {
                    Some((above, Some(sibling))) => {
                        format!("in {}, after {}", self.node_name(above), self.node_name(sibling))
                    }
                    Some((above, None)) => format!("first in {}", self.node_name(above)),
                    None => "the root".into(),
                });
                let side = self.inside("Place in the tree".into(), |it| it.ask(ours, theirs));
                // A Position is measured from the parent.
                if !same_parent {
                    agree(node, side, &["position"]);
                }
                side
            }
        };
        agree(node, side, &["parent", "order"]);
    }

    /// One side removed a component, or unticked a group, and the other changed a field of it.
    fn settle_removed_overrides(&mut self, node: &mut Owned) {
        let Some(maps) = node.borrowed().field("overrides").shared() else { return };
        let mut maps = maps.cloned();
        let switches = maps.base.iter().chain([&maps.ours, &maps.theirs]).flat_map(|it| &it.items);
        let switches = switches.filter(|entry| matches!(entry.text.as_str(), "true" | "false"));
        for name in BTreeSet::from_iter(switches.map(|entry| entry.name().to_owned())) {
            let is_field = |entry: &Item| {
                entry.name().strip_prefix(&name).is_some_and(|rest| rest.starts_with('.'))
            };
            let now = maps.borrowed();
            let removes = |side: Side| {
                let switch = now.field(&name);
                let [was, is] = [switch.base, *switch.side(side)].map(|it| it.map(|it| &*it.text));
                matches!((was, is), (Some("true"), None | Some("false")) | (None, Some("false")))
            };
            let edits = |side: Side| {
                let mut fields = now.side(side).items.iter().filter(|entry| is_field(entry));
                fields.any(|entry| now.base.and_then(|base| base.get(entry.name())) != Some(entry))
            };
            let Some(remover) = Side::BOTH.into_iter().find(|it| removes(*it) && edits(it.other()))
            else {
                continue;
            };
            let [ours, theirs] =
                Side::BOTH.map(|side| if side == remover { "removed" } else { "changed" }.into());
            let side = self.inside(name.clone(), |merger| merger.ask(ours, theirs));
            let belongs = |entry: &Item| entry.name() == name || is_field(entry);
            let chosen =
                Vec::from_iter(maps.side(side).items.iter().filter(|it| belongs(it)).cloned());
            let other = &mut maps.side_mut(side.other()).items;
            other.retain(|entry| !belongs(entry));
            other.extend(chosen);
        }
        for (node, map) in [(&mut node.ours, maps.ours), (&mut node.theirs, maps.theirs)] {
            if let Some(overrides) = node.get_mut("overrides") {
                *overrides = map;
            }
        }
    }
}

/// Gives the other side `side`'s values for some fields.
fn agree(node: &mut Owned, side: Side, fields: &[&str]) {
    let chosen = node.side(side).clone();
    copy_fields(node.side_mut(side.other()), &chosen, fields);
}

/// Gives `node` the values that `from` has in some fields. Its own comments on them stay.
pub(crate) fn copy_fields(node: &mut Item, from: &Item, fields: &[&str]) {
    for name in fields {
        let index = node.items.iter().position(|field| field.name() == *name);
        let comments = index.map_or(Vec::new(), |index| node.items.remove(index).comments);
        match from.get(name) {
            Some(field) => {
                node.items.insert(index.unwrap_or(0), Item { comments, ..field.clone() })
            }
            None => node.comments.extend(comments),
        }
    }
}
