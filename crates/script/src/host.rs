//! All that a script can reach.

use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Document, Layers, Node, NodeId, ScriptTables, Variable, tiles::Cell,
};
use glam::{DAffine2, DVec2, IVec2};

use crate::{CallError, Scripts, Tween};

/// An action or the pointer's button, on one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    pub pressed: bool,
    pub held: bool,
    pub released: bool,
}

/// What a script asks of a body that it drives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    /// Left below zero, right above it.
    Walk(f64),
    Jump,
    CutJump,
    Dash,
}

/// Of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Floor,
    Ceiling,
}

/// What a spawned node is a copy of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Original<'a> {
    /// A scene, by its path or its file's stem.
    Scene(&'a str),
    Node(NodeId),
}

/// What a ray met first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub node: NodeId,
    pub point: DVec2,
    pub normal: DVec2,
    pub distance: f64,
}

/// The running game.
pub trait Host {
    /// The tree, tiles and settings as they are now. Bodies may have moved since their nodes were written.
    fn document(&self) -> &Document;
    fn scripts(&self) -> &Scripts;
    fn tables(&self) -> &ScriptTables {
        self.scripts().tables()
    }
    /// A node that is in the scene, or was on the step before.
    fn node(&self, id: NodeId) -> Result<&Node, CallError>;
    /// In order of id.
    fn nodes_named(&self, name: &str) -> Vec<NodeId>;
    fn world_from_node(&self, id: NodeId) -> Result<DAffine2, CallError>;
    fn read(&self, id: NodeId, address: &Address) -> Result<Value, CallError>;
    fn write(&mut self, id: NodeId, address: &Address, value: Value) -> Result<(), CallError>;
    fn set_world_position(&mut self, id: NodeId, position: DVec2) -> Result<(), CallError>;
    fn drive(&mut self, body: NodeId, drive: Drive) -> Result<(), CallError>;

    /// The number of the step that is running.
    fn step_number(&self) -> u64;
    fn step_seconds(&self) -> f64;
    /// By its place in the settings' actions.
    fn action(&self, index: usize) -> Button;
    fn pointer(&self) -> (DVec2, Button);

    fn emit(&mut self, from: NodeId, word: &str) -> Result<(), CallError>;
    fn heard(&self, id: NodeId, word: &str) -> bool;
    /// What the node's Area holds.
    fn inside(&self, area: NodeId) -> Vec<NodeId>;
    fn ray(&self, from: DVec2, to: DVec2, layers: Layers, ignore: NodeId) -> Option<Hit>;
    /// The active nodes that show a tilemap, in order of name.
    fn tilemaps(&self) -> Vec<NodeId>;
    fn set_cell(
        &mut self,
        map: NodeId,
        layer: usize,
        at: IVec2,
        cell: Cell,
    ) -> Result<(), CallError>;

    /// `by` is the component whose script asks.
    fn spawn(
        &mut self,
        original: Original<'_>,
        position: DVec2,
        by: &str,
    ) -> Result<NodeId, CallError>;
    fn remove(&mut self, id: NodeId) -> Result<(), CallError>;
    fn change_scene(&mut self, scene: &str) -> Result<(), CallError>;

    fn random_bits(&mut self) -> u64;
    fn seed_random(&mut self, seed: u64);
    fn print(&mut self, from: NodeId, text: &str);
    fn play_sound(&mut self, from: NodeId, sound: AssetPath, volume: f64);
    /// Starts a clip of the node's Animation from its first frame.
    fn play_clip(&mut self, id: NodeId, clip: &str);
    /// What a body is doing, named as a State Machine's field.
    fn activity(&self, body: NodeId) -> Result<&'static str, CallError>;
    fn send_back(&mut self, body: NodeId) -> Result<(), CallError>;
    fn win(&mut self, by: NodeId);

    /// Gives any body a Velocity, whose x its controls leave alone for that long.
    fn launch(&mut self, body: NodeId, velocity: DVec2, seconds: f64) -> Result<(), CallError>;
    /// −1 or 1.
    fn facing(&self, body: NodeId) -> Result<i32, CallError>;
    fn touching(&mut self, body: NodeId, side: Side) -> Result<Option<NodeId>, CallError>;
    /// Whether it lost any points.
    fn damage(&mut self, id: NodeId, points: u32, by: NodeId) -> Result<bool, CallError>;
    fn heal(&mut self, id: NodeId, points: u32) -> Result<(), CallError>;

    /// Has a function of the script `component` on a node run later, with these arguments.
    fn delay(
        &mut self,
        id: NodeId,
        component: &str,
        call: (&str, Vec<Value>),
        seconds: f64,
    ) -> Result<(), CallError>;
    fn cancel_delays(&mut self, id: NodeId, component: &str, function: &str);
    /// It takes the place of any tween of the same field.
    fn tween(
        &mut self,
        id: NodeId,
        address: Address,
        tween: Tween,
        seconds: f64,
    ) -> Result<(), CallError>;

    /// The value must be of the variable's type.
    fn set_variable(&mut self, name: &str, value: Variable);
    fn save_game(&mut self, slot: u32);
    /// Whether the slot has a save.
    fn load_game(&mut self, slot: u32) -> bool;
    fn has_save(&self, slot: u32) -> bool;
    fn erase_save(&mut self, slot: u32);
    /// From the next step on.
    fn set_paused(&mut self, is_paused: bool);
    fn is_paused(&self) -> bool;
    fn quit(&mut self);

    /// Counts work, in Rhai operations, against what one step allows.
    fn spend(&mut self, work: usize);
    fn is_overworked(&self) -> bool;
}
