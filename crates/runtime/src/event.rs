//! What a step tells the world outside.

use std::sync::Arc;

use belfry_physics as physics;
use belfry_scene::{AssetPath, FileError, NodeId, OptionChange, Variable};

use crate::Save;

/// Something that happened on a step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    Print {
        node: NodeId,
        text: String,
    },
    Error(ScriptError),
    /// Something that the game's maker should know, and that stops nothing.
    Warning(String),
    /// A word left along one Signal row. It arrives on the next step.
    Signal {
        from: NodeId,
        to: NodeId,
        word: String,
    },
    Entered {
        area: NodeId,
        visitor: NodeId,
    },
    /// Either node may have been removed.
    Exited {
        area: NodeId,
        visitor: NodeId,
    },
    /// A jump of any kind, or a swim stroke.
    Jumped {
        body: NodeId,
    },
    /// It comes right after that jump's [`Event::Jumped`].
    WallJumped {
        body: NodeId,
    },
    Dashed {
        body: NodeId,
    },
    /// `speed` is how fast it was falling.
    Landed {
        body: NodeId,
        speed: f64,
    },
    /// `speed` is how fast it leaves.
    Bounced {
        body: NodeId,
        speed: f64,
    },
    Crushed {
        body: NodeId,
        by: NodeId,
    },
    TouchedHazard {
        body: NodeId,
    },
    /// It was sent back to its Checkpoint, or to where it started.
    Hurt {
        body: NodeId,
    },
    /// A Hazard or an Attack has caught something.
    Hit {
        by: NodeId,
        target: NodeId,
    },
    /// Its Health lost points, and has `left`.
    Damaged {
        node: NodeId,
        left: u32,
    },
    VariableChanged {
        name: String,
        value: Variable,
    },
    /// Whoever keeps the player's saves is to write this one, or with `None` to erase the slot.
    Saved {
        slot: u32,
        save: Option<Arc<Save>>,
    },
    /// The scene that starts next is a saved game's.
    Loaded {
        slot: u32,
    },
    /// A menu asks for it. Whoever runs the game keeps the options.
    Option(OptionChange),
    Quit,
    /// An Exit has asked for its scene, which starts when this step ends, or after the Camera's fade.
    ExitTaken {
        node: NodeId,
    },
    /// The game was won, by this node's Exit or script.
    Won {
        node: NodeId,
    },
    /// `volume` is from 0 to 1. One that is `looping` plays until its node's [`Event::SoundStopped`].
    Sound {
        node: NodeId,
        sound: AssetPath,
        volume: f64,
        looping: bool,
    },
    SoundStopped {
        node: NodeId,
    },
    /// The step ended with this scene starting afresh.
    SceneChanged {
        scene: AssetPath,
    },
}

/// Why one node's script was stopped. It runs again when a new version of it arrives.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error} (node `{node_name}`, step {step})")]
pub struct ScriptError {
    pub error: FileError,
    pub node: NodeId,
    pub node_name: String,
    pub step: u64,
}

impl Event {
    pub(crate) fn of_physics(event: physics::Event) -> Self {
        match event {
            physics::Event::Jumped { body } => Self::Jumped { body: NodeId(body) },
            physics::Event::WallJumped { body } => Self::WallJumped { body: NodeId(body) },
            physics::Event::Dashed { body } => Self::Dashed { body: NodeId(body) },
            physics::Event::Landed { body, speed } => Self::Landed { body: NodeId(body), speed },
            physics::Event::Bounced { body, speed } => Self::Bounced { body: NodeId(body), speed },
            physics::Event::Crushed { body, by } => {
                Self::Crushed { body: NodeId(body), by: NodeId(by) }
            }
            physics::Event::TouchedHazard { body } => Self::TouchedHazard { body: NodeId(body) },
            physics::Event::Exited { area, visitor } => {
                Self::Exited { area: NodeId(area), visitor: NodeId(visitor) }
            }
            physics::Event::Entered { area, visitor } => {
                Self::Entered { area: NodeId(area), visitor: NodeId(visitor) }
            }
        }
    }
}
