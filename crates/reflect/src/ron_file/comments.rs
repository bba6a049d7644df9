//! Keeping people's comments from a load to the next save.
//!
//! Whatever has comments in its file, such as a node or a layer, carries the syntax tree that it
//! was read from. On saving it is written afresh, the two trees are [aligned](super::align), and each
//! comment is copied to its value's counterpart. A commented field that is now at its default is
//! written out all the same. Where a value is gone, its comments stay in the place where it was.

use std::sync::Arc;

use super::{Comment, Item, Placement, Shape, align};

/// The comments on one part of a file. Cloning it copies nothing, and most parts have none.
#[derive(Clone, Debug, Default)]
pub struct Comments(Option<Arc<Item>>);

impl Comments {
    pub(super) fn of(item: Item) -> Self {
        Self(item.has_comments().then(|| Arc::new(item)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// `fresh` with the comments on it. `with_defaults` gives it again with no field left out.
    pub(super) fn put_on(&self, fresh: Item, with_defaults: impl FnOnce() -> Option<Item>) -> Item {
        let Some(old) = &self.0 else { return fresh };
        let mut commented = fresh.clone();
        if !copy(old, &mut commented, None) {
            commented = fresh;
            copy(old, &mut commented, with_defaults().as_ref());
        }
        commented
    }
}

/// The values that they were read with don't count.
impl PartialEq for Comments {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) || same_comments(a, b),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

fn same_comments(a: &Item, b: &Item) -> bool {
    fn commented(outer: &Item) -> Vec<(&str, usize, &Item)> {
        let items = outer.items.iter().enumerate().filter(|(_, item)| item.has_comments());
        items
            .map(|(at, item)| (item.name(), if item.key.is_empty() { at } else { 0 }, item))
            .collect()
    }
    let (in_a, in_b) = (commented(a), commented(b));
    a.comments == b.comments
        && in_a.len() == in_b.len()
        && in_a.iter().zip(in_b).all(|(a, b)| (a.0, a.1) == (b.0, b.1) && same_comments(a.2, b.2))
}

/// Returns whether every commented field was found.
fn copy(old: &Item, new: &mut Item, defaults: Option<&Item>) -> bool {
    // What is kept as it was written, for want of a field table, has its comments already.
    let present = new.comments.clone();
    let opens_up = !old.is_block() && new.is_block();
    for comment in old.comments.iter().filter(|comment| !present.contains(comment)) {
        let placement = match comment.placement {
            Placement::After if opens_up => Placement::Opening,
            placement => placement,
        };
        new.comments.push(Comment { placement, ..comment.clone() });
    }
    match &old.items[..] {
        items if !items.iter().any(Item::has_comments) => true,
        [inner] if old.text == "Some" && new.text != "Some" => copy(inner, new, defaults),
        items if new.shape == Shape::Atom || new.shape.has_keys() != old.shape.has_keys() => {
            new.comments.extend(items.iter().flat_map(Item::all_comments));
            true
        }
        _ => copy_to_items(old, new, defaults),
    }
}

fn copy_to_items(old: &Item, new: &mut Item, defaults: Option<&Item>) -> bool {
    if let Some(defaults) = defaults.filter(|_| new.shape.has_keys()) {
        restore_commented_defaults(old, new, defaults);
    }
    let (mut all_found, mut orphaned) = (true, Vec::new());
    for (item, place) in old.items.iter().zip(align(old, new)) {
        let Some(index) = place else {
            all_found &= item.key.is_empty() || !item.has_comments();
            orphaned.extend(item.all_comments());
            continue;
        };
        let target = &mut new.items[index];
        target.comments.append(&mut orphaned);
        if item.has_comments() {
            let defaults = defaults.and_then(|defaults| match item.name() {
                "" => defaults.items.get(index),
                name => defaults.get(name),
            });
            all_found &= copy(item, target, defaults);
        }
    }
    let at_end = orphaned.into_iter().map(|it| Comment { placement: Placement::End, ..it });
    new.comments.splice(..0, at_end);
    all_found
}

fn restore_commented_defaults(old: &Item, new: &mut Item, defaults: &Item) {
    let (in_old, in_new) = (align(defaults, old), align(defaults, new));
    let (mut added, mut next) = (Vec::new(), 0);
    for ((field, was), now) in defaults.items.iter().zip(in_old).zip(in_new) {
        match now {
            Some(index) => next = index + 1,
            None if was.is_some_and(|index| old.items[index].has_comments()) => {
                added.push((next, field.clone()));
            }
            None => {}
        }
    }
    // `()` is on one line only because it is empty.
    new.one_line &= added.is_empty();
    added.into_iter().rev().for_each(|(index, field)| new.items.insert(index, field));
}
