//! What a designer's name for a layer, a value or a property says about collision.

use belfry_scene::tiles::{Tile, TileCollision};
use heck::ToSnakeCase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_snake_case().replace("one_way", "oneway");
        let has = |wanted: &&str| {
            let mut words = name.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| word == *wanted || word.strip_suffix('s') == Some(wanted))
        };
        WORDS.iter().find(|(_, words)| words.iter().any(has)).map(|(role, _)| *role)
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
