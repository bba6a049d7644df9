use belfry_reflect::Reflect;
use glam::DVec2;

use super::{
    About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, Visitors, about::first_of,
};

/// Goes when a player touches this node's Area, and adds to a variable or heals him. It emits `collected`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Pickup {
    /// The variable that it adds to, or ticks. To grant a move, name that variable under the body's Moves to gain.
    #[field(variable)]
    pub variable: String,
    /// How much it adds.
    #[field(step = 0.1, dim_unless = !self.variable.is_empty())]
    pub amount: f64,
    /// How many points it gives back to the player's Health.
    #[field(min = 0.0, step = 0.05)]
    pub heals: u32,
    /// It is still gone when he comes back to the scene, and in a saved game.
    pub stays_taken: bool,
    /// It emits this as it is taken.
    #[field(emits)]
    pub word: String,
}

impl Declared for Pickup {
    const ABOUT: About = About {
        label: "Pickup",
        icon: Icon::Coins,
        family: Family::Sensing,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Players),
        sign: None,
    };
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            variable: String::new(),
            amount: 1.0,
            heals: 0,
            stays_taken: true,
            word: "collected".into(),
        }
    }
}

/// Opens when a player touches this node's Area with enough of a variable. Until then, an Exit on this node is shut. It emits `open` or `locked`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Lock {
    /// The variable that opens it.
    #[field(variable)]
    pub variable: String,
    /// How much of it there must be. A tick counts as 1.
    #[field(min = 0.0, step = 0.1)]
    pub needs: f64,
    /// Tick it and opening takes that much away.
    pub uses_up: bool,
    /// An action that the player must press here. With none, a touch is enough.
    #[field(action)]
    pub action: String,
    /// Once it is open, the node isn't drawn and its Collider stops nothing.
    pub vanishes: bool,
    /// It is still open when he comes back to the scene, and in a saved game.
    pub stays_open: bool,
    /// It emits this as it opens, and as its scene starts if it has stayed open.
    #[field(emits, fold = "Words")]
    pub open_word: String,
    /// It emits this when a player tries it without enough.
    #[field(emits, fold = "Words")]
    pub locked_word: String,
    /// Whether it is open.
    #[field(readonly)]
    pub open: bool,
}

impl Declared for Lock {
    const ABOUT: About = About {
        label: "Lock",
        icon: Icon::Lock,
        family: Family::Sensing,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Players),
        // A padlock.
        sign: Some(&[
            &[(-0.8, -0.1), (0.8, -0.1), (0.8, 1.0), (-0.8, 1.0), (-0.8, -0.1)],
            &[(-0.45, -0.1), (-0.45, -1.0), (0.45, -1.0), (0.45, -0.1)],
        ]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.variable.is_empty(), "its Lock has no Variable, so nothing opens it")])
    }
}

impl Default for Lock {
    fn default() -> Self {
        Self {
            variable: String::new(),
            needs: 1.0,
            uses_up: false,
            action: String::new(),
            vanishes: true,
            stays_open: true,
            open_word: "open".into(),
            locked_word: "locked".into(),
            open: false,
        }
    }
}

/// Throws a body that touches this node's Area, and gives it back its air jumps and dashes. It emits `sprung`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Spring {
    /// Which way and how fast; it turns with the node. Negative y is up.
    #[field(step = 2.0, unit = "units/s")]
    pub velocity: DVec2,
    /// It emits this as it throws a body.
    #[field(emits)]
    pub word: String,
}

impl Declared for Spring {
    const ABOUT: About = About {
        label: "Spring",
        icon: Icon::ChevronsUp,
        family: Family::Force,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Bodies),
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.velocity == DVec2::ZERO,
            "its Spring's Velocity is zero, so it throws nothing",
        )])
    }
}

impl Default for Spring {
    fn default() -> Self {
        Self { velocity: DVec2::new(0.0, -900.0), word: "sprung".into() }
    }
}

/// Makes this node's Collider and picture go when it is stood on, bumped or hit, or hears `break`. It emits `cracking` and `broken`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Breakable {
    /// It breaks under a player.
    pub when_stood_on: bool,
    /// It breaks when a player jumps against it from below.
    pub when_bumped: bool,
    /// It breaks when an Attack hits it. For that, the node needs an Area.
    pub when_hit: bool,
    /// How long it holds after that.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub delay: f64,
    /// How long it stays broken. At 0 it waits for a respawn, or stays so.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub back_after: f64,
    /// It comes back when a player is sent back to his Checkpoint.
    pub back_on_respawn: bool,
    /// It is still broken when he comes back to the scene, and in a saved game.
    #[field(dim_unless = !self.back_on_respawn && self.back_after == 0.0)]
    pub stays_broken: bool,
    /// Hearing this breaks it.
    #[field(hears, fold = "Words")]
    pub break_word: String,
    /// It emits this as its Delay begins.
    #[field(emits, fold = "Words")]
    pub cracking_word: String,
    /// It emits this as it goes.
    #[field(emits, fold = "Words")]
    pub broken_word: String,
    /// How far gone it is.
    #[field(readonly)]
    pub state: Soundness,
    /// For how many steps it has been so.
    #[field(readonly)]
    pub counted: u32,
}

impl Declared for Breakable {
    const ABOUT: About = About {
        label: "Breakable",
        icon: Icon::Hammer,
        family: Family::Collision,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Collider),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.when_hit && on.node.get::<super::Area>().is_none(),
            "no Attack can hit its Breakable, because the node has no Area",
        )])
    }
}

impl Default for Breakable {
    fn default() -> Self {
        Self {
            when_stood_on: true,
            when_bumped: false,
            when_hit: false,
            delay: 0.4,
            back_after: 0.0,
            back_on_respawn: true,
            stays_broken: false,
            break_word: "break".into(),
            cracking_word: "cracking".into(),
            broken_word: "broken".into(),
            state: Soundness::Whole,
            counted: 0,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// Nothing has happened to it.
    Whole,
    /// Its Delay is running.
    Cracking,
    /// It is gone.
    Broken,
}
