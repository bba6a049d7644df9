//! A saved game, and its file.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_reflect::{
    Value,
    ron_file::{Defaults, Element, RonFile, Writer},
};
use belfry_scene::{AssetPath, Comments, FORMAT_VERSION, FileError, NodeId, Variables};

/// All that outlives a scene.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Save {
    pub scene: AssetPath,
    /// The name of the node at which the players came into it, if any.
    pub arrived_at: String,
    pub variables: Variables,
    pub players: Vec<SavedPlayer>,
    /// The Pickups taken, Locks opened and Breakables broken in each scene.
    pub remembered: BTreeMap<AssetPath, BTreeSet<NodeId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct SavedPlayer {
    /// What tells one player from another, in any scene.
    pub action_prefix: String,
    pub checkpoint: Option<NodeId>,
    pub points: Option<u32>,
}

/// What a run brings with it from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opening {
    pub slots: BTreeMap<u32, Arc<Save>>,
    /// The slot that is loaded before step 0.
    pub loads: Option<u32>,
}

type Read<T> = Result<T, FileError>;

impl Save {
    /// `file` is what messages call it.
    pub fn from_text(file: &str, text: &str) -> Read<Self> {
        let parsed = RonFile::parse(file, text)?;
        parsed.versioned(FORMAT_VERSION)?;
        Self::read(parsed.root())
    }

    pub fn to_text(&self) -> String {
        Writer::file(FORMAT_VERSION, Defaults::LeftOut, &Comments::default(), |out| self.write(out))
    }

    /// Fields that it doesn't know are passed over.
    pub(crate) fn read(element: Element<'_>) -> Read<Self> {
        /// Beside the declared ones, a save keeps those of the game's earlier versions.
        const MOST_VARIABLES: usize = 4 * Variables::MAX_COUNT;
        let (mut scene, mut arrived_at, mut variables, mut players, mut remembered) =
            Default::default();
        for (name, part) in element.fields()? {
            match &*name {
                "scene" => scene = Some(path(part, &part.text()?)?),
                "arrived_at" => arrived_at = part.text()?.into_owned(),
                "variables" => variables = Variables::read(part, MOST_VARIABLES)?,
                "players" => {
                    players = part.items()?.into_iter().map(player).collect::<Read<_>>()?
                }
                "remembered" => {
                    let of_scene = |(scene, ids): (std::borrow::Cow<'_, str>, Element<'_>)| {
                        Ok((
                            path(ids, &scene)?,
                            ids.items()?.into_iter().map(node).collect::<Read<_>>()?,
                        ))
                    };
                    remembered = part.entries()?.into_iter().map(of_scene).collect::<Read<_>>()?;
                }
                _ => {}
            }
        }
        let scene: Option<AssetPath> = scene;
        let scene = scene.ok_or_else(|| element.error("a saved game needs a `scene`"))?;
        Ok(Self { scene, arrived_at, variables, players, remembered })
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        let quoted = |id: &NodeId| Value::Text(id.to_string());
        out.field("scene", &Value::Asset(self.scene.clone()));
        if !self.arrived_at.is_empty() {
            out.field("arrived_at", &Value::Text(self.arrived_at.clone()));
        }
        self.variables.write(out);
        let player = |it: &SavedPlayer| {
            let fields = [
                ("action_prefix", Some(Value::Text(it.action_prefix.clone()))),
                ("checkpoint", it.checkpoint.as_ref().map(quoted)),
                ("points", it.points.map(|points| Value::Int(points.into()))),
            ];
            Value::Group(
                fields
                    .into_iter()
                    .filter_map(|(name, value)| Some((name.into(), value?)))
                    .collect(),
            )
        };
        out.field("players", &Value::List(self.players.iter().map(player).collect()));
        if !self.remembered.is_empty() {
            out.block("remembered: {", |out| {
                for (scene, ids) in &self.remembered {
                    out.entry(scene.as_str(), &Value::List(ids.iter().map(quoted).collect()));
                }
            });
        }
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        const BYTES_PER_ID: usize = 24;
        let ids: usize = self.remembered.values().map(|ids| 8 + ids.len()).sum();
        size_of::<Self>() + ids * BYTES_PER_ID + self.variables.bytes_beyond(&Variables::default())
    }
}

fn path(element: Element<'_>, text: &str) -> Read<AssetPath> {
    AssetPath::new(text).map_err(|cause| element.error(cause))
}

fn node(element: Element<'_>) -> Read<NodeId> {
    element.text()?.parse().map_err(|cause| element.error(cause))
}

fn player(element: Element<'_>) -> Read<SavedPlayer> {
    let mut player = SavedPlayer::default();
    for (name, part) in element.fields()? {
        match &*name {
            "action_prefix" => player.action_prefix = part.text()?.into_owned(),
            "checkpoint" => player.checkpoint = Some(node(part)?),
            "points" => player.points = Some(part.parse()?),
            _ => {}
        }
    }
    Ok(player)
}
