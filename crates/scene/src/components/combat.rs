use belfry_reflect::Reflect;
use glam::DVec2;

use super::{
    About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, Visitors, about::first_of,
};

/// Gives this node points, which Hazards, Attacks and stomps take. It emits `hurt` and `died`, and hears `heal`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Health {
    /// How many points it starts with, and the most that it can have.
    #[field(min = 1.0, step = 0.05)]
    pub max_points: u32,
    /// How long after losing points it can lose no more.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub invulnerable_time: f64,
    /// Its Sprite, and its children's, flash for that time.
    #[field(dim_unless = self.invulnerable_time > 0.0)]
    pub blinks: bool,
    /// How fast a blow throws its body away (x) and up (y).
    #[field(step = 2.0, unit = "units/s")]
    pub knockback: DVec2,
    /// How long its keys can't steer it after that.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds", dim_unless = self.knockback != DVec2::ZERO)]
    pub knockback_time: f64,
    /// What happens when it has no points left.
    pub on_death: Death,
    /// Hazard tiles take one of a player's points. Tick this and they send him back too, as from a pit.
    pub tiles_send_back: bool,
    /// A variable that is kept equal to its Points, for a Label to show.
    #[field(variable)]
    pub variable: String,
    /// It emits this when it loses points.
    #[field(emits, fold = "Words")]
    pub hurt_word: String,
    /// It emits this when it loses the last.
    #[field(emits, fold = "Words")]
    pub died_word: String,
    /// It emits this when it gains points.
    #[field(emits, fold = "Words")]
    pub healed_word: String,
    /// Hearing this gives it all its points back.
    #[field(hears, fold = "Words")]
    pub heal_word: String,
    /// How many it has.
    #[field(readonly)]
    pub points: u32,
    /// For how many more steps it can lose none.
    #[field(readonly)]
    pub invulnerable: u32,
}

impl Declared for Health {
    const ABOUT: About = About {
        label: "Health",
        icon: Icon::Heart,
        family: Family::Harm,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Health {
    fn default() -> Self {
        Self {
            max_points: 3,
            invulnerable_time: 1.0,
            blinks: true,
            knockback: DVec2::new(160.0, 280.0),
            knockback_time: 0.2,
            on_death: Death::Automatic,
            tiles_send_back: false,
            variable: String::new(),
            hurt_word: "hurt".into(),
            died_word: "died".into(),
            healed_word: "healed".into(),
            heal_word: "heal".into(),
            points: 0,
            invulnerable: 0,
        }
    }
}

impl Health {
    /// Whether it is in the unseen part of a flash.
    pub fn is_blinking(&self) -> bool {
        const STEPS_PER_BLINK: u32 = 4;
        self.blinks && self.invulnerable / STEPS_PER_BLINK % 2 == 1
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// A player is sent back. Anything else is removed.
    Automatic,
    /// It goes back to its Checkpoint, with all its points.
    SendBack,
    /// It leaves the scene.
    Remove,
    /// The scene starts afresh.
    RestartScene,
    /// Nothing, until it is healed: its Died Word or a script does the rest.
    Stay,
}

/// A player who falls onto this node's Area bounces off unhurt, and the node loses points, or is removed if it has no Health. It emits `stomped`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Stompable {
    /// How fast the player goes up again.
    #[field(min = 0.0, step = 2.0, unit = "units/s")]
    pub bounce: f64,
    /// How many points it loses. At 0 it is only bounced on.
    #[field(min = 0.0, step = 0.05)]
    pub damage: u32,
    /// It emits this when it is stomped.
    #[field(emits)]
    pub word: String,
}

impl Declared for Stompable {
    const ABOUT: About = About {
        label: "Stompable",
        icon: Icon::ArrowDownToLine,
        family: Family::Harm,
        prominence: Prominence::Detail,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Players),
        sign: None,
    };
}

impl Default for Stompable {
    fn default() -> Self {
        Self { bounce: 420.0, damage: 1, word: "stomped".into() }
    }
}

/// Makes this node's Area take points from what it holds, while an action, the word `attack` or a clip's frames switch it on. Put it on a child of the attacker.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Attack {
    /// The action that starts it. The Action Prefix of the body above it goes in front.
    #[field(action, dim_unless = !self.always_on)]
    pub action: String,
    /// How many points it takes, once from each thing that it hits.
    #[field(min = 0.0, step = 0.05)]
    pub damage: u32,
    /// Whom it hurts, of those that the Area notices.
    pub hits: Targets,
    /// Tick it and it needs no starting, as for a bullet.
    pub always_on: bool,
    /// How long it stays on.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds", dim_unless = !self.always_on && self.clip.is_empty())]
    pub seconds: f64,
    /// How long after starting it can't start again.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds", dim_unless = !self.always_on)]
    pub cooldown: f64,
    /// A clip of the nearest Animation at or above it. Starting plays that clip, and it is on only during these frames of it.
    #[field(dim_unless = !self.always_on)]
    pub clip: String,
    /// The first of those frames, counted from 0 at the clip's start.
    #[field(min = 0.0, step = 0.05, dim_unless = !self.always_on && !self.clip.is_empty())]
    pub first_frame: u32,
    /// The last of those frames.
    #[field(min = 0.0, step = 0.05, dim_unless = !self.always_on && !self.clip.is_empty())]
    pub last_frame: u32,
    /// Place it for a body that faces right, and it is mirrored while the body faces left.
    pub turns_with_body: bool,
    /// Its node is drawn only while it is on, unless that is the body's own node.
    #[field(dim_unless = !self.always_on)]
    pub hidden_while_off: bool,
    /// Hearing this starts it.
    #[field(hears, fold = "Words")]
    pub start_word: String,
    /// It emits this as it comes on.
    #[field(emits, fold = "Words")]
    pub swing_word: String,
    /// It emits this when it hits something.
    #[field(emits, fold = "Words")]
    pub hit_word: String,
    /// Whether it is on.
    #[field(readonly)]
    pub on: bool,
    /// Whether it has been mirrored.
    #[field(readonly)]
    pub mirrored: bool,
}

impl Declared for Attack {
    const ABOUT: About = About {
        label: "Attack",
        icon: Icon::Sword,
        family: Family::Harm,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Anything),
        // A blade.
        sign: Some(&[&[(-1.0, 1.0), (1.0, -1.0)], &[(-0.9, 0.1), (-0.1, 0.9)]]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            !self.always_on && !self.clip.is_empty() && self.last_frame < self.first_frame,
            "its Attack's Last Frame comes before its First Frame, so it is never on",
        )])
    }
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            action: String::new(),
            damage: 1,
            hits: Targets::Foes,
            always_on: false,
            seconds: 0.15,
            cooldown: 0.3,
            clip: String::new(),
            first_frame: 0,
            last_frame: 0,
            turns_with_body: true,
            hidden_while_off: true,
            start_word: "attack".into(),
            swing_word: "swing".into(),
            hit_word: "hit".into(),
            on: false,
            mirrored: false,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Targets {
    /// A player's attacks and shots hit all but players, and any others hit only players.
    Foes,
    /// All but the attacker.
    Everyone,
}
