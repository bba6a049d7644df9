//! Roles, the reasons for giving them, and the list of doubtful ones.

use std::{collections::BTreeMap, fmt, str::FromStr};

use belfry_reflect::same_name;
use serde::{Deserialize, Serialize};

/// What something does to bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    Scenery,
    Solid,
    OneWay,
    Ladder,
    Hazard,
}

/// The kind of thing that was given a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Layer,
    /// Those tiles of the named layer that the reason fits.
    TilesOfLayer,
    /// An IntGrid value.
    Value,
    Class,
    Object,
    /// Those objects of the named layer that have neither name nor class.
    ObjectsOfLayer,
}

/// The evidence for a role.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Property(String),
    Class(String),
    /// A word of its own name, or of its layer's or group's.
    Word(&'static str),
    PictureName(String),
    CollisionShapes,
    MarkedTiles,
    Parallax,
    MadeByRules,
    Unseen,
    SeeThrough,
    Behind,
    SparseArt,
    OnlyFloor,
    LowestGround,
    OtherFloor,
    CoveredByCollision,
    ThinPlatform,
    ThickPlatform,
    PlatformAmongSolids,
    UndrawnPlatform,
    ShapedByArt,
    Blank,
    Sky,
    UnmarkedAmongMarked,
    UnknownValue,
    MarkedOnBackdrop,
    Chosen,
    FollowsLayer,
    NoSign,
    StoodIn,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Guess {
    pub role: Role,
    pub reason: Reason,
    /// Whether the designer may well have meant something else.
    pub is_doubtful: bool,
}

/// One decision of an import.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GivenRole {
    pub subject: Subject,
    pub name: String,
    pub guess: Guess,
}

impl Guess {
    pub(crate) fn sure(role: Role, reason: Reason) -> Self {
        Self { role, reason, is_doubtful: false }
    }

    pub(crate) fn doubtful(role: Role, reason: Reason) -> Self {
        Self { role, reason, is_doubtful: true }
    }
}

/// A warning for each doubtful guess, naming all that it was made for.
pub fn doubts(roles: &[GivenRole]) -> impl Iterator<Item = String> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for given in roles.iter().filter(|given| given.guess.is_doubtful) {
        alike.entry((given.subject, &given.guess)).or_default().push(format!("`{}`", given.name));
    }
    alike.into_iter().map(|((subject, Guess { role, reason, .. }), names)| {
        let (before, noun, after) = match subject {
            Subject::Layer => ("the", "layer", "s"),
            Subject::TilesOfLayer => ("some tiles of the", "layer", "s"),
            Subject::Value => ("the", "value", "s"),
            Subject::Class => ("the", "class", "es"),
            Subject::Object => ("the", "object", "s"),
            Subject::ObjectsOfLayer => ("some objects of the", "layer", "s"),
        };
        let plural = if names.len() > 1 { after } else { "" };
        format!("guessed {role} for {before} {noun}{plural} {}: {reason}", names.join(", "))
    })
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Scenery, Self::Solid, Self::OneWay, Self::Ladder, Self::Hazard];
}

impl FromStr for Role {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named =
            |role: &Self| same_name(&role.to_string().replace('-', ""), &text.replace('-', ""));
        let names = || Self::ALL.map(|it| it.to_string()).join(", ");
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or_else(|| format!("`{text}` is not one of {}", names()))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Layer => "layer",
            Self::TilesOfLayer => "tiles of layer",
            Self::Value => "value",
            Self::Class => "class",
            Self::Object => "object",
            Self::ObjectsOfLayer => "objects of layer",
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scenery => "scenery",
            Self::Solid => "solid",
            Self::OneWay => "one-way",
            Self::Ladder => "ladder",
            Self::Hazard => "hazard",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Property(name) => return write!(f, "going by the property `{name}`"),
            Self::Class(name) => return write!(f, "going by the class `{name}`"),
            Self::Word(word) => return write!(f, "going by the word `{word}`"),
            Self::PictureName(name) => return write!(f, "going by the picture's name, `{name}`"),
            Self::CollisionShapes => "its tile has a collision shape",
            Self::MarkedTiles => "its tiles have collision shapes, classes or properties",
            Self::Parallax => "it has parallax",
            Self::MadeByRules => "rules draw it from an IntGrid",
            Self::Unseen => "it is hidden, and its name doesn't say what it is",
            Self::SeeThrough => "it is see-through, and its name doesn't say what it is",
            Self::Behind => "it lies behind other layers, as a backdrop does",
            Self::SparseArt => "the art is not that of blocks",
            Self::OnlyFloor => "no layer is named or marked as the ground",
            Self::LowestGround => {
                "it is made of blocks, and lies below all that is named as ground"
            }
            Self::OtherFloor => "its name doesn't say what it is, and the ground is elsewhere",
            Self::CoveredByCollision => "the map has collision of its own in the same places",
            Self::ThinPlatform => "a platform that is thin can usually be jumped through",
            Self::ThickPlatform => "a platform that is thick is usually a block",
            Self::PlatformAmongSolids => "it is called a platform, unlike the solids beside it",
            Self::UndrawnPlatform => "a platform that is not drawn is usually a route or a marker",
            Self::ShapedByArt => "they have no collision shape, so they follow their art",
            Self::Blank => "nothing is drawn on them",
            Self::Sky => "one tile fills most of the map, as a sky does",
            Self::UnmarkedAmongMarked => "they are unmarked, where other tiles are marked as solid",
            Self::UnknownValue => "its name doesn't say what it is, so it follows its layer",
            Self::MarkedOnBackdrop => "they are ladders or hazards, but the layer is a backdrop",
            Self::Chosen => "you chose it",
            Self::FollowsLayer => "it follows its layer",
            Self::NoSign => "nothing says that it stops or hurts",
            Self::StoodIn => "a prefab stands for its tiles",
        })
    }
}
