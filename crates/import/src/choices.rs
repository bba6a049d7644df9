//! What the designer has said of a game's layers, values and classes. It serves every map of the project.

use std::{collections::BTreeMap, fmt, str::FromStr};

use belfry_reflect::same_name;
use belfry_scene::{AssetKind, AssetPath, FileError, Project};
use heck::ToSnakeCase;
use serde::{Deserialize, Serialize};

use crate::{
    Role,
    link::{imports_path, read_record, record_text},
};

/// Both go by the name of a layer, value, class or object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    roles: BTreeMap<String, Role>,
    prefabs: BTreeMap<String, StandIn>,
}

/// What takes the place of an object or a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum StandIn {
    /// It stays as the map has it, whatever its name suggests.
    Nothing,
    Kit(Kit),
    Prefab(AssetPath),
}

/// A ready node, which keeps the map's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kit {
    Player,
    Coin,
    Checkpoint,
    Door,
    Exit,
    Enemy,
    Spring,
}

/// The ready node that a name suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub kit: Kit,
    /// False for a door that says nowhere where it leads.
    pub is_likely: bool,
}

fn find<'a, T>(all: &'a BTreeMap<String, T>, name: &str) -> Option<(&'a String, &'a T)> {
    all.get_key_value(name).or_else(|| all.iter().find(|(known, _)| same_name(known, name)))
}

fn put<T>(all: &mut BTreeMap<String, T>, name: &str, value: Option<T>) {
    all.retain(|known, _| !same_name(known, name));
    all.extend(value.map(|value| (name.into(), value)));
}

impl Choices {
    pub fn load(project: &Project) -> Result<Self, FileError> {
        let path = Self::path()?;
        if project.has(&path) { read_record(project, &path) } else { Ok(Self::default()) }
    }

    fn path() -> Result<AssetPath, FileError> {
        imports_path("choices.ron")
    }

    pub(crate) fn file(&self) -> Result<(AssetPath, Vec<u8>), FileError> {
        Ok((Self::path()?, record_text(self)?.into()))
    }

    pub fn role(&self, name: &str) -> Option<Role> {
        find(&self.roles, name).map(|(_, role)| *role)
    }

    pub fn stand_in(&self, name: &str) -> Option<&StandIn> {
        find(&self.prefabs, name).map(|(_, it)| it)
    }

    /// With `None`, it is guessed again.
    pub fn set_role(&mut self, name: &str, role: Option<Role>) {
        put(&mut self.roles, name, role);
    }

    pub fn set_stand_in(&mut self, name: &str, stand_in: Option<StandIn>) {
        put(&mut self.prefabs, name, stand_in);
    }

    /// Takes each likely offer for a name that has no choice yet.
    pub fn accept(&mut self, offers: &BTreeMap<String, Offer>) {
        // A start needs no choice: the likeliest one is taken anyway.
        for (name, offer) in offers.iter().filter(|(_, it)| it.is_likely && it.kit != Kit::Player) {
            if self.stand_in(name).is_none() {
                self.set_stand_in(name, Some(StandIn::Kit(offer.kit)));
            }
        }
    }

    pub(crate) fn has_stand_ins(&self) -> bool {
        !self.prefabs.is_empty()
    }

    pub fn prefabs(&self) -> impl Iterator<Item = &AssetPath> {
        self.prefabs
            .values()
            .filter_map(|it| if let StandIn::Prefab(path) = it { Some(path) } else { None })
    }

    pub(crate) fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for stand_in in self.prefabs.values_mut() {
            if let StandIn::Prefab(path) = stand_in
                && let Some(moved) = path.after_move(from, to)
            {
                *path = moved;
            }
        }
    }
}

impl Kit {
    pub const ALL: [Self; 7] = [
        Self::Player,
        Self::Coin,
        Self::Checkpoint,
        Self::Door,
        Self::Exit,
        Self::Enemy,
        Self::Spring,
    ];

    /// Its label, and what it does.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Player => ("Player", "The player starts here."),
            Self::Coin => ("Coin", "Adds 1 to the variable `coins`, and stays taken."),
            Self::Checkpoint => ("Checkpoint", "A player who is hurt comes back here."),
            Self::Door => ("Door", "Leads where its properties say, when E is pressed."),
            Self::Exit => ("Exit", "Leads to the next level, or wins the game."),
            Self::Enemy => ("Enemy", "Walks to and fro, hurts, and can be stomped."),
            Self::Spring => ("Spring", "Throws a player upward."),
        }
    }

    /// The one that a name such as `GoldCoins` or `enemy_spawn` suggests.
    pub(crate) fn suggested_by(name: &str) -> Option<Self> {
        const WORDS: [(Kit, &str); 6] = [
            (Kit::Coin, "coin coins collectable collectables collectible collectibles gem gems"),
            (Kit::Checkpoint, "checkpoint checkpoints savepoint savepoints"),
            (Kit::Door, "door doors portal portals teleporter teleporters"),
            (Kit::Exit, "exit exits finish goal goals"),
            (Kit::Enemy, "enemies enemy mob mobs monster monsters"),
            (
                Kit::Spring,
                "bouncer bouncers jumppad jumppads spring springs trampoline trampolines",
            ),
        ];
        let snake = name.to_snake_case().replace(|it: char| it.is_ascii_digit(), "");
        let mut words = Vec::from_iter(snake.split('_').filter(|it| !it.is_empty()));
        let all = words.concat();
        words.pop_if(|it| ["spawn", "spawns"].contains(it));
        let is_said = |word: &str| word == all || words.last() == Some(&word);
        let found = WORDS.iter().find(|(_, known)| known.split(' ').any(is_said));
        found.map(|(kit, _)| *kit).or_else(|| start_likeness(name).map(|_| Self::Player))
    }
}

/// How plainly a name says that the player starts there. `None` if it says anything else too.
pub(crate) fn start_likeness(name: &str) -> Option<u8> {
    const WORDS: [(&str, u8); 16] = [
        ("player", 3),
        ("hero", 3),
        ("starting", 2),
        ("start", 2),
        ("spawner", 1),
        ("spawn", 1),
        ("entrance", 1),
        ("point", 0),
        ("position", 0),
        ("pos", 0),
        ("location", 0),
        ("level", 0),
        ("marker", 0),
        ("one", 0),
        ("1", 0),
        ("0", 0),
    ];
    let letters = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let (mut rest, mut likeness) = (letters.as_str(), 0);
    while !rest.is_empty() {
        let (after, worth) =
            WORDS.iter().find_map(|(word, worth)| Some((rest.strip_prefix(word)?, *worth)))?;
        (rest, likeness) = (after, likeness.max(worth));
    }
    (likeness > 0).then_some(likeness)
}

impl fmt::Display for StandIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("none"),
            Self::Kit(kit) => f.write_str(&kit.about().0.to_lowercase()),
            Self::Prefab(path) => path.fmt(f),
        }
    }
}

impl FromStr for StandIn {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = || [Self::Nothing].into_iter().chain(Kit::ALL.map(Self::Kit));
        let scene = AssetPath::new(text).ok().filter(|it| it.kind() == Some(AssetKind::Scene));
        let found =
            scene.map(Self::Prefab).or_else(|| named().find(|it| same_name(&it.to_string(), text)));
        found.ok_or_else(|| {
            let names = Vec::from_iter(named().map(String::from)).join(", ");
            format!("`{text}` is neither a scene of the project, such as scenes/coin.ron, nor one of {names}")
        })
    }
}

impl TryFrom<String> for StandIn {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<StandIn> for String {
    fn from(stand_in: StandIn) -> Self {
        stand_in.to_string()
    }
}
