//! What a designer's name for a layer, a value or a property says about collision.

use belfry_scene::tiles::{Tile, TileCollision};
use heck::ToSnakeCase;

/// A tile on layers of several roles takes the last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Scenery,
    OneWay,
    Ladder,
    Hazard,
    Solid,
}

/// The first that fits wins, so `Background walls` are scenery.
const WORDS: [(Role, &[&str]); 5] = [
    (
        Role::Scenery,
        &[
            "air",
            "back",
            "backdrop",
            "background",
            "bg",
            "cloud",
            "deco",
            "decor",
            "decoration",
            "detail",
            "empty",
            "fg",
            "foreground",
            "fringe",
            "overlay",
            "parallax",
            "scenery",
            "shadow",
            "sky",
            "water",
        ],
    ),
    (Role::OneWay, &["oneway"]),
    (Role::Ladder, &["ladder"]),
    (Role::Hazard, &["hazard", "lava", "spike"]),
    (
        Role::Solid,
        &[
            "block",
            "collidable",
            "collide",
            "collider",
            "collision",
            "floor",
            "ground",
            "obstacle",
            "platform",
            "solid",
            "terrain",
            "wall",
        ],
    ),
];

impl Role {
    /// Goes by whole words, in any case, singular or plural: `Walls2`, `oneWay`, `is_spike`.
    /// `No collision` and its like are scenery.
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_snake_case().replace("one_way", "oneway");
        let has = |wanted: &&str| {
            let mut words = name.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| word == *wanted || word.strip_suffix('s') == Some(wanted))
        };
        let (role, _) = WORDS.iter().find(|(_, words)| words.iter().any(has))?;
        Some(if ["no", "non", "not"].iter().any(has) { Self::Scenery } else { *role })
    }

    pub fn stops_bodies(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }

    /// Makes a tile behave so.
    pub fn give_to(self, tile: &mut Tile) {
        tile.ladder |= self == Self::Ladder;
        tile.hazard |= self == Self::Hazard;
        tile.collision = match self {
            Self::Solid => TileCollision::Full,
            Self::OneWay => TileCollision::OneWay,
            Self::Scenery | Self::Ladder | Self::Hazard => TileCollision::Nothing,
        };
    }
}
