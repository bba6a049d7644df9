use belfry_reflect::{AssetKind, AssetPath, Reflect};
use glam::DVec2;

use super::{
    About, ComponentKind, Confiner, Declared, Family, Icon, OnNode, Prominence, about::first_of,
};
use crate::{NodeId, Scene};

/// Makes this node's Confiner the level's edges. A player who leaves it enters the level that lies there in the World.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Edges {
    /// The scene whose Levels say where this one and its neighbours lie. The World panel arranges it.
    #[field(asset = AssetKind::Scene)]
    pub world: Option<AssetPath>,
    /// A player who falls this far below the box is sent back to his Checkpoint. 0 is off.
    #[field(min = 0.0)]
    pub fall_limit: f64,
}

impl Declared for Edges {
    const ABOUT: About = About {
        label: "Edges",
        icon: Icon::Expand,
        family: Family::Transport,
        prominence: Prominence::Detail,
        needs: Some(ComponentKind::Confiner),
        waits_for: None,
        sign: None,
    };
}

/// Gives a scene its place in a world: that scene's origin lies on this node.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// The level. It needs a player, and Edges that name this world.
    #[field(asset = AssetKind::Scene)]
    pub scene: Option<AssetPath>,
}

impl Declared for Level {
    const ABOUT: About = About {
        label: "Level",
        icon: Icon::Map,
        family: Family::Transport,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.scene.is_none(), "its Level has no Scene, so nothing lies there")])
    }
}

impl Scene {
    /// The top left and bottom right of a node's Confiner.
    pub fn confined_box(&self, id: NodeId) -> Option<[DVec2; 2]> {
        let (half, middle) =
            (self.node(id)?.get::<Confiner>()?.bounds / 2.0, self.world_position(id));
        Some([middle - half, middle + half])
    }

    /// The box that its Edges lie round.
    pub fn level_box(&self) -> Option<[DVec2; 2]> {
        self.all::<Edges>().find_map(|(id, _)| self.confined_box(id))
    }

    /// The levels of a world, each with its node and the place of its origin.
    pub fn levels(&self) -> impl Iterator<Item = (NodeId, &AssetPath, DVec2)> {
        self.all::<Level>()
            .filter_map(|(id, it)| Some((id, it.scene.as_ref()?, self.world_position(id))))
    }
}
