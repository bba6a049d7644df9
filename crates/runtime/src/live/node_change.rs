//! What the systems are told of an edit.

use belfry_scene::{
    Node, NodeId,
    components::{ComponentKind, IsComponent},
};

const _: () = assert!(ComponentKind::ALL.len() < u64::BITS as usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ComponentSet(u64);

/// A node was added, removed or edited, or it became active or inactive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeChange {
    pub id: NodeId,
    pub is_active: bool,
    /// The components that may differ.
    pub touched: ComponentSet,
    /// Those that it has now; none, if it was removed.
    present: ComponentSet,
}

impl ComponentSet {
    /// The node's own fields and its scripts too.
    pub const EVERYTHING: Self = Self(u64::MAX);
    /// All of a node's scripts count as one component.
    pub const SCRIPTS: Self = Self(1 << (u64::BITS - 1));

    pub(super) fn on(node: &Node) -> Self {
        let each = node.components.iter().map(|component| match component.builtin() {
            Some(builtin) => Self::of(&[builtin.kind()]),
            None => Self::SCRIPTS,
        });
        Self(each.fold(0, |all, one| all | one.0))
    }

    pub const fn of(kinds: &[ComponentKind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl NodeChange {
    pub(super) fn new(
        id: NodeId,
        node: Option<&Node>,
        is_active: bool,
        touched: ComponentSet,
    ) -> Self {
        Self { id, is_active, touched, present: node.map_or(ComponentSet(0), ComponentSet::on) }
    }

    pub fn has_script(self) -> bool {
        self.present.meets(ComponentSet::SCRIPTS)
    }

    pub fn has<T: IsComponent>(self) -> bool {
        self.present.meets(ComponentSet::of(&[T::KIND]))
    }

    pub fn has_active<T: IsComponent>(self) -> bool {
        self.is_active && self.has::<T>()
    }
}
