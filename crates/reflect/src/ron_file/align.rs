//! Finding the items of a block again after it has been edited.
//!
//! Items with keys are matched by key. A list's have none, so they are matched in three rounds, each
//! among those still left: equal ones; those with the same identity, such as a `name`; and then the
//! most alike, above all where both follow the same matched item.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, VecDeque},
};

use super::Item;

/// For each of `old`'s items, its place among `new`'s.
pub fn align(old: &Item, new: &Item) -> Vec<Option<usize>> {
    // A row's number, and a pointer's step, are all that make it the same one.
    let is_numbered = matches!(new.name(), "rows" | "pointer");
    align_by(old, new, |a, b, same_place| {
        let equal = |item: &&Item| b.items.iter().take(64).any(|other| other.same_value(item));
        let shared = a.items.iter().take(64).filter(equal).count();
        let nearly_equal = shared > 1 && shared + 1 >= a.items.len().max(b.items.len());
        (!is_numbered && (same_place || nearly_equal)).then_some(shared)
    })
}

/// Like [`align`], with `likeness` for the last round. It is given two items and whether they are in
/// the same place, and returns `None` if they can't be the same one.
pub fn align_by(
    old: &Item,
    new: &Item,
    likeness: impl Fn(&Item, &Item, bool) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut pairing = Pairing {
        old: &old.items,
        new: &new.items,
        places: vec![None; old.items.len()],
        taken: vec![false; new.items.len()],
    };
    if new.shape.has_keys() {
        pairing.match_by(|item| Some(item.name().into()));
    } else {
        pairing.match_by(|item| Some(item.to_string()));
        pairing.match_by(|item| {
            let identity = match new.name() {
                "rows" => item.items.first(),
                "pointer" => item.get("step"),
                _ => item.get("name").filter(|name| name.text != "\"\""),
            };
            identity.map(Item::to_string)
        });
        pairing.match_alike(likeness);
    }
    pairing.places
}

struct Pairing<'a> {
    old: &'a [Item],
    new: &'a [Item],
    places: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairing<'_> {
    /// Several with one key are matched in order.
    fn match_by(&mut self, key: impl Fn(&Item) -> Option<String>) {
        let mut free = HashMap::<String, VecDeque<usize>>::new();
        for (index, item) in self.new.iter().enumerate().filter(|(index, _)| !self.taken[*index]) {
            key(item).into_iter().for_each(|key| free.entry(key).or_default().push_back(index));
        }
        for (item, place) in self.old.iter().zip(&mut self.places).filter(|it| it.1.is_none()) {
            *place = key(item).and_then(|key| free.get_mut(&key)?.pop_front());
            place.iter().for_each(|index| self.taken[*index] = true);
        }
    }

    fn match_alike(&mut self, likeness: impl Fn(&Item, &Item, bool) -> Option<usize>) {
        /// With more pairs than this, only those in the same place are tried, in order.
        const MAX_PAIRS: usize = 10_000;
        let old = gaps(self.places.iter().copied());
        let new = gaps(self.taken.iter().enumerate().map(|(index, is)| is.then_some(index)));
        let all = |gaps: &Gaps| -> Vec<_> {
            gaps.iter().flat_map(|(gap, items)| items.iter().map(|item| (*gap, *item))).collect()
        };
        let (all_old, all_new) = (all(&old), all(&new));
        let pairs: Vec<(usize, usize, bool)> = if all_old.len() * all_new.len() <= MAX_PAIRS {
            let with_each = |&(gap, a)| all_new.iter().map(move |&(other, b)| (a, b, gap == other));
            all_old.iter().flat_map(with_each).collect()
        } else {
            let in_order = old.iter().filter_map(|(gap, it)| Some(it.iter().zip(new.get(gap)?)));
            in_order.flatten().map(|(a, b)| (*a, *b, true)).collect()
        };
        let score = |(a, b, same_place): (usize, usize, bool)| {
            Some((Reverse((likeness(&self.old[a], &self.new[b], same_place)?, same_place)), a, b))
        };
        let mut scored: Vec<_> = pairs.into_iter().filter_map(score).collect();
        scored.sort();
        for (_, a, b) in scored {
            if self.places[a].is_none() && !self.taken[b] {
                (self.places[a], self.taken[b]) = (Some(b), true);
            }
        }
    }
}

/// The unmatched items, by the place in the new list of the matched one before them.
type Gaps = BTreeMap<Option<usize>, Vec<usize>>;

fn gaps(places: impl Iterator<Item = Option<usize>>) -> Gaps {
    let (mut gaps, mut last) = (Gaps::new(), None);
    for (index, place) in places.enumerate() {
        match place {
            Some(_) => last = place,
            None => gaps.entry(last).or_default().push(index),
        }
    }
    gaps
}
