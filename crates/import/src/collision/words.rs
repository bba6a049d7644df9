//! What a designer's name for something says about collision.
//!
//! A name is cut into words at separators, digits and capitals. Neighbours that make a known word
//! are joined (`one way`), and a word made wholly of known ones is split (`killzone`). Of the
//! meanings found, the first in [`Meaning`]'s order wins.

use heck::ToSnakeCase;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::Role;

/// In order of precedence: `Background walls` are a backdrop, and `Cloud platforms` are platforms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    NotSolid,
    /// A place where the game puts something.
    Marker,
    /// Scenery on which even marked tiles do nothing.
    Backdrop,
    OneWay,
    Ladder,
    Hazard,
    /// A region that the player passes through.
    Region,
    /// Solid, and there only for that.
    Collision,
    Solid,
    /// Solid or one-way, by its shape.
    Platform,
    Decoration,
    /// Scenery, unless the map has no other ground.
    Foreground,
    /// Solid as an IntGrid value. As a layer's name it says nothing.
    Material,
}

const WORDS: [(Meaning, &str); 13] = [
    (Meaning::NotSolid, "noclip passable uncollidable"),
    (Meaning::Marker, "location marker path route spawn spawner spawnpoint waypoint"),
    (
        Meaning::Backdrop,
        "back backdrop background behind bg decal deco decor decoration decorative detail fringe \
         lighting overlay parallax scenery shading shadow",
    ),
    (Meaning::OneWay, "dropthrough fallthrough jumpthrough jumpthru oneway passthrough semisolid"),
    (Meaning::Ladder, "climb climbable ladder"),
    (
        Meaning::Hazard,
        "acid damage danger dangerous deadly death donttouch harmful hazard hurt kill killer lava \
         lethal magma saw spike thorn trap",
    ),
    (Meaning::Region, "camera enemy sensor trigger water"),
    (
        Meaning::Collision,
        "blocked blocking colision collidable collide collider colliding collision impassable solid",
    ),
    (Meaning::Solid, "barrier block ceiling floor ground obstacle ramp slope terrain wall"),
    (Meaning::Platform, "bridge ledge plank platform"),
    (
        Meaning::Decoration,
        "air bush cloud coin collectable collectible effect empty flower fog foliage fx gem item \
         leaves light pickup plant player prop sign sky torch tree",
    ),
    (Meaning::Foreground, "above fg foreground front"),
    (Meaning::Material, "brick dirt earth grass ice metal rock sand snow soil stone wood"),
];
const NEGATIONS: &str = "no non not";
const MOTIONS: &str = "mover moving";
/// Words that are understood, but say nothing about collision.
const FILLERS: &str = "area bottom box can down has is layer left level main map mask mid middle \
                       object right tile top up zone";
/// Longer ones are not tried as several words joined.
const LONGEST_WORD: usize = 40;

impl Meaning {
    /// A platform is solid until its shape is looked at.
    pub fn role(self) -> Role {
        match self {
            Self::OneWay => Role::OneWay,
            Self::Ladder => Role::Ladder,
            Self::Hazard => Role::Hazard,
            Self::Collision | Self::Solid | Self::Platform | Self::Material => Role::Solid,
            Self::NotSolid
            | Self::Marker
            | Self::Backdrop
            | Self::Region
            | Self::Decoration
            | Self::Foreground => Role::Scenery,
        }
    }
}

/// A name, as words. The known ones are in the singular.
pub struct Name(Vec<Option<&'static str>>);

impl Name {
    pub fn new(name: &str) -> Self {
        let kept = |letter: &char| !is_combining_mark(*letter) && !"'’".contains(*letter);
        let name = name.nfkd().filter(kept).collect::<String>().to_snake_case();
        let name = name.replace("1_way", "one_way").replace("1way", "one_way");
        let parts = name.split(|letter: char| !letter.is_alphabetic());
        let mut parts = parts.filter(|part| !part.is_empty()).peekable();
        let mut words = Vec::new();
        while let Some(part) = parts.next() {
            if let Some(joined) = parts.peek().and_then(|next| known(&format!("{part}{next}"))) {
                parts.next();
                words.push(Some(joined));
            } else if let Some(pieces) = split(part) {
                words.extend(pieces.into_iter().map(Some));
            } else if part.chars().count() > 2 {
                words.push(None);
            }
        }
        Self(words)
    }

    /// What it means, and the word that says so.
    pub fn meaning(&self) -> Option<(Meaning, &'static str)> {
        // `Wall torches` are torches.
        let last = self.meanings().last().filter(|(last, _)| *last == Meaning::Decoration);
        let says_collision = self.meanings().any(|(meaning, _)| meaning == Meaning::Collision);
        let counted = self.meanings().filter(|(it, _)| !says_collision || *it != Meaning::Backdrop);
        let first = counted.min_by_key(|(meaning, _)| *meaning)?;
        Some(last.filter(|_| first.0.role() != Role::Scenery && !says_collision).unwrap_or(first))
    }

    fn meanings(&self) -> impl Iterator<Item = (Meaning, &'static str)> {
        let before = [None].into_iter().chain(self.0.iter().copied());
        self.0.iter().zip(before).filter_map(|(word, before)| {
            let word = (*word)?;
            let (meaning, _) = WORDS.iter().find(|(_, words)| is_among(word, words))?;
            match (before.filter(|it| is_among(it, NEGATIONS)), meaning.role()) {
                (Some(negation), Role::Solid) => Some((Meaning::NotSolid, negation)),
                (Some(_), _) => None,
                (None, _) => Some((*meaning, word)),
            }
        })
    }

    /// Whether it has words both for scenery and for something that acts.
    pub fn is_mixed(&self) -> bool {
        let roles = || self.meanings().map(|(meaning, _)| meaning.role());
        roles().any(|role| role == Role::Scenery) && roles().any(|role| role != Role::Scenery)
    }

    pub fn is_all_known(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// A `QuestionBlock` is a block, but a `FloorSwitch` is no floor.
    pub fn ends_known(&self) -> bool {
        self.0.last().is_some_and(Option::is_some)
    }

    pub fn says_moving(&self) -> bool {
        self.has_any(MOTIONS)
    }

    /// `words` has spaces between them.
    pub fn has_any(&self, words: &str) -> bool {
        self.0.iter().flatten().any(|word| is_among(word, words))
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

/// The table's form of a word in the singular or the plural.
fn known(word: &str) -> Option<&'static str> {
    let lists = WORDS.iter().map(|(_, words)| *words).chain([NEGATIONS, MOTIONS, FILLERS]);
    lists.flat_map(|words| words.split(' ')).find(|known| {
        let is_plural = |ending| ending == "s" || (ending == "es" && known.ends_with('h'));
        word.strip_prefix(known).is_some_and(|ending| ending.is_empty() || is_plural(ending))
            || known.strip_suffix('y').is_some_and(|stem| word.strip_suffix("ies") == Some(stem))
    })
}

/// One known word, or two that were typed with nothing between them.
fn split(word: &str) -> Option<Vec<&'static str>> {
    let halves = |(at, _)| Some(vec![known(&word[..at])?, known(&word[at..])?]);
    let whole = known(word).map(|word| vec![word]);
    whole.or_else(|| word.char_indices().take(LONGEST_WORD).find_map(halves))
}

#[cfg(test)]
mod tests {
    use super::{Meaning::*, *};

    #[test]
    fn names_are_read_in_any_case_separator_and_number() {
        let cases: [(Option<Meaning>, &[&str]); 11] = [
            (
                Some(OneWay),
                &["One way", "ONE_WAY", "oneWays", "onewayplatforms", "1-way", "Jump-Thru"],
            ),
            (Some(Hazard), &["SPIKES", "killzone", "Don't Touch", "isLethal", "Death trigger"]),
            (Some(Ladder), &["Ladders2", "ladder_collision"]),
            (Some(Collision), &["collisionlayer", "Colisión", "Background collision", "Solids"]),
            (Some(Solid), &["Walls2", "ground.tiles", "Coin blocks", "Ground no 2"]),
            (Some(Platform), &["Cloud platforms", "Planks"]),
            (Some(NotSolid), &["No collision", "non-solid", "nocollide"]),
            (Some(Backdrop), &["BG walls", "BackGround", "Wall_shadows"]),
            (Some(Foreground), &["ForeGround", "fg"]),
            (Some(Decoration), &["Wall torches", "Bushes", "Skies"]),
            (None, &["Tile Layer 1", "Underground", "Notes", "not ladder", "Wallpaper", ""]),
        ];
        for (meaning, names) in cases {
            for name in names {
                assert_eq!(Name::new(name).meaning().map(|(it, _)| it), meaning, "{name}");
            }
        }
    }
}
