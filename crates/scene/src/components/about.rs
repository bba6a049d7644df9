//! What a built-in component declares besides its fields. The Inspector, the Hierarchy, Problems, the
//! gizmos and the reference all go by it.

pub use lucide_icons::Icon;

use super::ComponentKind;
use crate::{Node, NodeId, Scene};

pub trait Declared {
    const ABOUT: About;

    /// Why it will do nothing as it is, each reason without the node's name. What follows from
    /// [`About`] and from its fields' options is found without it.
    fn problems(&self, _on: OnNode<'_>) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct About {
    /// As the Inspector's heading has it: `Character Body`.
    pub label: &'static str,
    pub icon: Icon,
    pub family: Family,
    pub prominence: Prominence,
    /// The component without which it does nothing. Adding this one adds that one first.
    pub needs: Option<ComponentKind>,
    /// Whom the node's Area must be able to notice.
    pub waits_for: Option<Visitors>,
    /// What the Triggers gizmo draws on the node.
    pub sign: Option<Sign>,
}

/// Components of a family have one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Harm,
    Sensing,
    Logic,
    Sound,
    View,
    Picture,
    Collision,
    Body,
    Force,
    Tiles,
    Transport,
}

/// A node takes the icon of its component that comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    /// It says what the node is.
    Main,
    Script,
    Part,
    Region,
    Picture,
    Detail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visitors {
    Players,
    Bodies,
    /// Bodies, and other Areas.
    Anything,
}

/// Lines through points of the square from −1 to 1.
pub type Sign = &'static [&'static [(f64, f64)]];

/// The node that a component is on.
#[derive(Clone, Copy)]
pub struct OnNode<'a> {
    pub scene: &'a Scene,
    pub id: NodeId,
    pub node: &'a Node,
}

/// The text of the first condition that holds.
pub(super) fn first_of<const N: usize>(conditions: [(bool, &str); N]) -> Vec<String> {
    Vec::from_iter(conditions.into_iter().find_map(|(holds, text)| holds.then(|| text.into())))
}
