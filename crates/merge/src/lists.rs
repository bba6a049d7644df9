//! Merging the items of a record or a list.
//!
//! Each side's items are matched with the base's, and those that the two sides added are matched with
//! each other. The order is that of the side that rearranged them, if one did; what only the other
//! side has goes after the item that it follows there.

use belfry_reflect::ron_file::{Item, Shape, align, align_by};
use heck::ToTitleCase;

use crate::{
    Side,
    choices::{Ancestry, Merger, Optional, Shared, Versions, unquoted},
    map,
};

/// Where one item is in each version of a list.
pub(crate) type Slot = Versions<Option<usize>, Option<usize>>;

impl Slot {
    pub fn items<'a>(self, lists: Shared<'a>) -> Optional<'a> {
        Versions {
            base: lists.base.zip(self.base).map(|(list, index)| &list.items[index]),
            ours: self.ours.map(|index| &lists.ours.items[index]),
            theirs: self.theirs.map(|index| &lists.theirs.items[index]),
        }
    }
}

impl Merger<'_> {
    pub fn items(&mut self, lists: Shared) -> Vec<Item> {
        let name = lists.ours.name();
        let holds =
            |shape| lists.ours.items.iter().chain(&lists.theirs.items).all(|it| it.shape == shape);
        let slots = match name {
            "layers" if lists.ours.shape == Shape::List && holds(Shape::Atom) => by_position(lists),
            "layers" | "stamps" => {
                self.slots(lists, |base, side| align_by(base, side.1, map::likeness))
            }
            _ => self.slots(lists, |base, side| align(base, side.1)),
        };
        let merge = |slot: Slot| {
            let items = slot.items(lists);
            let label = if name == "rows" { String::new() } else { label(slot, items) };
            self.inside(label, |merger| match name {
                "rows" if holds(Shape::Tuple) => merger.row(items),
                // The parts of a take's check only make sense together.
                "expect" | "pointer" => merger.whole(items),
                _ => merger.item(items),
            })
        };
        slots.into_iter().filter_map(merge).collect()
    }

    /// Every item of any version, in the merged order. `find` matches the base with one side.
    pub fn slots(
        &mut self,
        lists: Shared,
        find: impl Fn(&Item, (Side, &Item)) -> Vec<Option<usize>>,
    ) -> Vec<Slot> {
        let [in_ours, in_theirs] = Side::BOTH
            .map(|side| lists.base.map_or(Vec::new(), |base| find(base, (side, lists.side(side)))));
        let from_base = in_ours.iter().zip(&in_theirs).enumerate();
        let mut slots: Vec<Slot> = from_base
            .map(|(index, (ours, theirs))| Slot { base: Some(index), ours: *ours, theirs: *theirs })
            .collect();
        let leader = self.leading_side(lists, &slots);

        let [new_ours, new_theirs] = [(lists.ours, &in_ours), (lists.theirs, &in_theirs)]
            .map(|(list, found)| unmatched(list.items.len(), found));
        let only = |list: &Item, indices: &[usize]| {
            list.with_items(indices.iter().map(|index| list.items[*index].clone()).collect())
        };
        let may_be_edits = self.ancestry == Ancestry::Unknown && !is_named(lists.ours);
        let twins = align_by(
            &only(lists.ours, &new_ours),
            &only(lists.theirs, &new_theirs),
            |a, b, same_place| {
                let differing = a.items.iter().zip(&b.items).filter(|(a, b)| !a.same_value(b));
                let is_alike = a.shape != Shape::Struct || differing.count() <= 1;
                (may_be_edits && same_place && is_alike).then_some(0)
            },
        );
        let added = |ours, theirs: Option<usize>| Slot {
            base: None,
            ours,
            theirs: theirs.map(|index| new_theirs[index]),
        };
        slots.extend(new_ours.iter().zip(&twins).map(|(ours, twin)| added(Some(*ours), *twin)));
        slots.extend(
            unmatched(new_theirs.len(), &twins).into_iter().map(|it| added(None, Some(it))),
        );
        in_order(slots, leader)
    }

    /// The side whose order holds for the items that all three have.
    fn leading_side(&mut self, lists: Shared, from_base: &[Slot]) -> Side {
        let kept = from_base.iter().filter(|slot| slot.ours.is_some() && slot.theirs.is_some());
        let base: Vec<_> = kept.copied().collect();
        let sorted = |side: Side| {
            let mut slots = base.clone();
            slots.sort_by_key(|slot| *slot.side(side));
            slots
        };
        let order = |slots: &[Slot]| Vec::from_iter(slots.iter().map(|slot| slot.base));
        let [ours, theirs] = Side::BOTH.map(|side| order(&sorted(side)));
        match self.unchanged_side(Versions { base: &order(&base), ours: &ours, theirs: &theirs }) {
            Some(merged) if *merged == ours => Side::Ours,
            Some(_) => Side::Theirs,
            None if lists.ours.shape.has_keys() => Side::Ours,
            None => {
                let [ours, theirs] = Side::BOTH.map(|side| {
                    let label = |slot: Slot| label(slot, slot.items(lists));
                    Vec::from_iter(sorted(side).into_iter().map(label)).join(", ")
                });
                self.inside("Order".into(), |merger| merger.ask(ours, theirs))
            }
        }
    }
}

/// Whether a list's items say who they are, so that two that differ in that are never the same one.
fn is_named(list: &Item) -> bool {
    matches!(list.name(), "rows" | "pointer" | "tilesets")
        || list.items.iter().any(|item| item.get("name").is_some())
}

/// Scenes know a collision layer by its place in the list, so two new ones can't share a place.
fn by_position(lists: Shared) -> Vec<Slot> {
    let at = |list: Option<&Item>, index| list.filter(|it| index < it.items.len()).map(|_| index);
    let slot = |index| Slot {
        base: at(lists.base, index),
        ours: at(Some(lists.ours), index),
        theirs: at(Some(lists.theirs), index),
    };
    (0..lists.ours.items.len().max(lists.theirs.items.len())).map(slot).collect()
}

fn unmatched(count: usize, places: &[Option<usize>]) -> Vec<usize> {
    let mut is_matched = vec![false; count];
    places.iter().flatten().for_each(|index| is_matched[*index] = true);
    (0..count).filter(|index| !is_matched[*index]).collect()
}

fn in_order(mut slots: Vec<Slot>, leader: Side) -> Vec<Slot> {
    // The leader's items that the other side lacks don't part an item from the one it follows.
    let mut shared: Vec<usize> =
        slots.iter().filter_map(|slot| slot.side(leader.other()).and(*slot.side(leader))).collect();
    shared.sort_unstable();
    let next_shared = |after: Option<usize>| {
        shared
            .get(shared.partition_point(|index| Some(*index) <= after))
            .map_or(usize::MAX, |it| *it)
    };
    slots.sort_by_key(|slot| *slot.side(leader.other()));
    let mut last_shared = None;
    let mut placed = Vec::from_iter(slots.into_iter().map(|slot| {
        match (*slot.side(leader), *slot.side(leader.other())) {
            (Some(index), follower) => {
                last_shared = follower.and(Some(index)).or(last_shared);
                ((index, 1), slot)
            }
            (None, Some(_)) => ((next_shared(last_shared), 0), slot),
            (None, None) => ((usize::MAX, 1), slot),
        }
    }));
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, slot)| slot).collect()
}

/// What a conflict calls an item.
fn label(slot: Slot, items: Optional) -> String {
    let Some(item) = items.base.or(items.ours).or(items.theirs) else { return String::new() };
    let own_name = item.get("name").map(unquoted).filter(|name| !name.is_empty());
    match (item.name(), own_name) {
        ("", Some(name)) => name.into(),
        ("", None) => {
            format!("number {}", slot.base.or(slot.ours).or(slot.theirs).unwrap_or(0) + 1)
        }
        ("components" | "rows", _) => String::new(),
        (key, _) if key.contains('.') => key.into(),
        (key, _) => key.strip_suffix("Component").unwrap_or(key).to_title_case(),
    }
}
