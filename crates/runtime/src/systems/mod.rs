//! The behaviours of the built-in components, and the order in which a step runs them.
//!
//! What a component counts and remembers is in its own fields wherever it can be, so that it is
//! copied, edited and shown as any field is. A system keeps the rest, and the set of nodes to visit.

mod animations;
mod attacks;
mod belts;
mod body_sounds;
mod breakables;
mod camera;
mod camera_effects;
mod chasers;
mod checkpoints;
mod conditions;
mod dialogues;
mod edges;
mod emitters;
mod exits;
mod hazards;
mod healths;
mod list;
mod locks;
mod menu_input;
mod menus;
mod music;
mod patrols;
mod physics;
mod pickups;
mod platforms;
mod projectiles;
mod saved_games;
mod sounds;
mod spawners;
mod springs;
mod stacks;
mod state_machines;
mod stomps;
mod switches;
mod timers;
mod triggers;
mod turning;
mod tweens;
mod typing;
mod variable_changes;

use std::{fmt::Debug, hash::Hash};

use belfry_physics::steps_in;
use belfry_scene::{NodeId, Scene};
pub use camera::{CameraSubject, CameraView};
pub(crate) use healths::{Blow, heal, strike};
pub use sounds::SoundLoop;

use crate::{
    Phase,
    context::Context,
    live::{LiveScene, NodeChange},
};

// The order of a step. Each line gives the components whose edits the system follows.
list::systems! {
    before_scripts {
        menus: menus::Menus [Menu],
        chasers: chasers::Chasers [Chaser],
        patrols: patrols::Patrols [Patrol, Chaser],
        platforms: platforms::Platforms [MovingPlatform],
        physics: physics::Physics [Area, CharacterBody, Collider, Effector, Ladder, Rope, Tilemap],
        triggers: triggers::Triggers [Trigger],
        dialogues: dialogues::Dialogues [Dialogue],
        springs: springs::Springs [Spring],
        pickups: pickups::Pickups [Pickup],
        locks: locks::Locks [Lock],
        edges: edges::LevelEdges [Edges],
        exits: exits::Exits [Exit],
        healths: healths::Healths [Health],
        stomps: stomps::Stomps [Stompable],
        attacks: attacks::Attacks [Attack],
        hazards: hazards::Hazards [Hazard],
        projectiles: projectiles::Projectiles [Projectile],
        checkpoints: checkpoints::Checkpoints [Checkpoint, CharacterBody],
    }
    // Words are heard after the scripts have run, so they take as long as they do through a script.
    before_words {
        timers: timers::Timers [Timer],
        switches: switches::Switches [Switch],
        spawners: spawners::Spawners [Spawner],
    }
    after_words {
        breakables: breakables::Breakables [Breakable],
        variable_changes: variable_changes::VariableChanges [ChangeVariable],
        conditions: conditions::Conditions [Condition],
        saved_games: saved_games::SavedGames [SavedGame],
        tweens: tweens::Tweens [Tween],
        typing: typing::Typing [Label],
        stacks: stacks::Stacks [Stack],
        animations: animations::Animations [Animation],
        state_machines: state_machines::StateMachines [StateMachine],
        turning: turning::Turning [TurnSprite, Sprite],
        belts: belts::Belts [Effector],
        body_sounds: body_sounds::BodySoundPlayer [BodySounds],
        sounds: sounds::Sounds [Sound],
        camera: camera::Cameras [Camera, Confiner, CharacterBody],
        camera_effects: camera_effects::CameraEffects [Camera],
        emitters: emitters::Emitters [Particles],
        music: music::MusicChoice [Music],
    }
    // These are only drawn, or read where they are needed.
    no_system [Sprite, Signal, Spin, Parallax, OnScreen, Bar, IconRow, Button, Slider, TickBox, Light, AmbientLight, Properties, Level]
}

/// One behaviour, with its state. The state is hashed, and cloned for every snapshot.
pub(crate) trait System: Clone + Debug + Default + Hash {
    /// What the Profiler puts its time down to.
    const PHASE: Phase = Phase::Components;

    /// Called for each node as a scene starts, and whenever one of the system's components may differ.
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange);

    fn step(&mut self, context: &mut Context<'_>);

    /// Called once for each active node to which any word has come on this step.
    fn hear(&mut self, context: &mut Context<'_>, id: NodeId);

    /// Makes step 0, once the bodies have settled.
    fn start(&mut self, _context: &mut Context<'_>) {}

    /// Called when the game leaves the scene.
    fn end(&mut self, _context: &mut Context<'_>) {}

    /// Writes into a view what only the system holds.
    fn show(&self, _scene: &LiveScene, _view: &mut Scene) {}
}
