//! The three-way merge of one value, whatever file it is in.
//!
//! A side that left a value as it was gives way to the other. If both changed it, a record or a list
//! is merged item by item, and anything else is a conflict. Comments are merged apart from values,
//! and never conflict: both sides' are kept.

use belfry_reflect::ron_file::{Comment, Item, Shape};

use crate::{
    Side,
    choices::{Ancestry, Merger, Optional, Shared, Versions},
};

impl Merger<'_> {
    /// `None` if the merged file doesn't have it.
    pub fn item(&mut self, values: Optional) -> Option<Item> {
        match values.shared() {
            Some(both) if self.unchanged_side(values).is_none() && is_divisible(both) => {
                let base = both.base.filter(|base| base.shape == both.ours.shape);
                let merged = both.ours.with_items(self.items(Versions { base, ..both }));
                Some(Item { comments: comments(both), ..merged })
            }
            _ => self.whole(values),
        }
    }

    /// Like [`Merger::item`], for a value that is never taken apart.
    pub fn whole(&mut self, values: Optional) -> Option<Item> {
        if let Some(merged) = self.unchanged_side(values) {
            return merged.cloned();
        }
        let Some(both) = values.shared() else {
            let side = self.ask(self.describe(values.ours), self.describe(values.theirs));
            return values.side(side).cloned();
        };
        let is_unchanged = |side: &Side| match both.base {
            _ if self.ancestry == Ancestry::Merged => false,
            Some(base) => base.same_value(both.side(*side)),
            None => both.side(*side).is_default,
        };
        let side = match Side::BOTH.into_iter().find(is_unchanged) {
            _ if both.ours.same_value(both.theirs) => Side::Ours,
            Some(unchanged) => unchanged.other(),
            None => self.ask(self.describe(values.ours), self.describe(values.theirs)),
        };
        let mut merged = Item { comments: comments(both), ..(*both.side(side)).clone() };
        let inner = |item: &Item| Vec::from_iter(item.items.iter().flat_map(Item::all_comments));
        let known = [inner(&merged), both.base.map(inner).unwrap_or_default()].concat();
        let others = inner(both.side(side.other())).into_iter();
        merged.comments.extend(others.filter(|comment| !known.contains(comment)));
        Some(merged)
    }
}

fn is_divisible(both: Shared) -> bool {
    let Versions { base, ours, theirs } = both;
    let items = || ours.items.iter().chain(&theirs.items);
    let is_number = |item: &Item| item.shape == Shape::Atom && item.text.parse::<f64>().is_ok();
    let is_resized = |side: &Item| base.is_none_or(|base| base.items.len() != side.items.len());
    match ours.shape {
        _ if ours.shape != theirs.shape || !ours.text.is_empty() || !theirs.text.is_empty() => {
            false
        }
        // With nothing to compare it to, a default gives way whole.
        _ if base.is_none() && (ours.is_default || theirs.is_default) => false,
        Shape::Atom | Shape::Tuple => false,
        Shape::Struct | Shape::Map => true,
        Shape::List if ours.name() == "rows" => true,
        // A set of layers, or a clip's frames, is one value.
        Shape::List if items().all(is_number) => false,
        // Corners that two people add to one outline don't make a shape that either meant.
        Shape::List if items().all(|item| item.shape == Shape::Tuple) => {
            !(is_resized(ours) && is_resized(theirs))
        }
        Shape::List => true,
    }
}

/// Ours, less those that they removed, and then those that they added.
pub(crate) fn comments(both: Shared) -> Vec<Comment> {
    let base = both.base.map_or(&[][..], |base| &base.comments);
    let (ours, theirs) = (&both.ours.comments, &both.theirs.comments);
    let kept = ours.iter().filter(|it| theirs.contains(it) || !base.contains(it));
    let added = theirs.iter().filter(|it| !ours.contains(it) && !base.contains(it));
    kept.chain(added).cloned().collect()
}
