use belfry_reflect::{AssetKind, AssetPath, NodeId, Reflect};
use glam::DVec2;

use super::{
    About, CharacterBody, ComponentKind, Declared, DrivenBy, Family, Icon, OnNode, Prominence,
    about::first_of,
};

/// For a component that drives its node's body.
fn keys_problem(on: OnNode<'_>, label: &str) -> Vec<String> {
    let has_keys = on.node.get::<CharacterBody>().is_some_and(|it| it.driven_by == DrivenBy::Keys);
    first_of([(has_keys, &format!("its {label} does nothing, because its body is Driven By Keys"))])
}

/// Walks this node's Character Body to and fro at its Speed, turning at walls and ledges. It hears `turn` and emits `turned`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Patrol {
    /// The way that it sets off.
    pub going_left: bool,
    /// Untick it and it pushes on against a wall.
    pub turns_at_walls: bool,
    /// Untick it and it walks off.
    pub turns_at_ledges: bool,
    /// How long it stands at each turn.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub wait: f64,
    /// Hearing this turns it round.
    #[field(hears, fold = "Words")]
    pub turn_word: String,
    /// It emits this as it turns.
    #[field(emits, fold = "Words")]
    pub turned_word: String,
    /// How many more steps it stands for.
    #[field(readonly)]
    pub resting: u32,
}

impl Declared for Patrol {
    const ABOUT: About = About {
        label: "Patrol",
        icon: Icon::ArrowLeftRight,
        family: Family::Body,
        prominence: Prominence::Part,
        needs: Some(ComponentKind::CharacterBody),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        keys_problem(on, "Patrol")
    }
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            going_left: false,
            turns_at_walls: true,
            turns_at_ledges: true,
            wait: 0.0,
            turn_word: "turn".into(),
            turned_word: "turned".into(),
            resting: 0,
        }
    }
}

/// Sends this node's Character Body after the nearest player that it can see; with no Gravity, through the air. A Patrol waits meanwhile. It emits `spotted` and `lost`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Chaser {
    /// How far it sees to each side (x), and up and down (y). What stops its body blocks its view.
    #[field(min = 0.0)]
    pub sight: DVec2,
    /// Untick it and it spots only what it faces.
    pub sees_behind: bool,
    /// How fast it chases.
    #[field(min = 0.0, unit = "units/s")]
    pub speed: f64,
    /// How long it goes on to where it last saw him.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub memory: f64,
    /// Untick it and it follows him over the edge.
    pub stops_at_ledges: bool,
    /// Tick it and it jumps when something is in its way.
    pub jumps_at_walls: bool,
    /// It emits this as a chase begins.
    #[field(emits, fold = "Words")]
    pub spotted_word: String,
    /// It emits this as it gives up.
    #[field(emits, fold = "Words")]
    pub lost_word: String,
    /// Whether it is chasing.
    #[field(readonly)]
    pub chasing: bool,
}

impl Declared for Chaser {
    const ABOUT: About = About {
        label: "Chaser",
        icon: Icon::Eye,
        family: Family::Body,
        prominence: Prominence::Part,
        needs: Some(ComponentKind::CharacterBody),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        keys_problem(on, "Chaser")
    }
}

impl Default for Chaser {
    fn default() -> Self {
        Self {
            sight: DVec2::new(160.0, 64.0),
            sees_behind: true,
            speed: 100.0,
            memory: 1.0,
            stops_at_ledges: true,
            jumps_at_walls: false,
            spotted_word: "spotted".into(),
            lost_word: "lost".into(),
            chasing: false,
        }
    }
}

/// Adds copies of a prefab where this node is: at an interval, on an action, or when it hears `spawn`. It aims those that are Projectiles.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Spawner {
    /// The scene that it copies.
    #[field(asset = AssetKind::Scene)]
    pub prefab: Option<AssetPath>,
    /// The time between copies. At 0 it waits for its action or its word.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub interval: f64,
    /// Untick it and its Interval waits for its Start Word.
    #[field(dim_unless = self.interval > 0.0)]
    pub running: bool,
    /// An action that makes a copy. The Action Prefix of the body above it goes in front.
    #[field(action)]
    pub action: String,
    /// How long after a copy that action does nothing.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds", dim_unless = !self.action.is_empty())]
    pub cooldown: f64,
    /// Which way a Projectile or a Patrol sets off.
    pub aim: Aim,
    /// Its Interval makes copies only while a player is this near. 0 is no limit.
    #[field(min = 0.0)]
    pub range: f64,
    /// It makes no more while this many of its copies are in the scene. 0 is no limit.
    #[field(min = 0.0, step = 0.05)]
    pub most_alive: u32,
    /// Hearing this makes a copy.
    #[field(hears, fold = "Words")]
    pub spawn_word: String,
    /// Hearing this starts its Interval from the beginning.
    #[field(hears, fold = "Words")]
    pub start_word: String,
    /// Hearing this stops its Interval.
    #[field(hears, fold = "Words")]
    pub stop_word: String,
    /// It emits this with each copy.
    #[field(emits, fold = "Words")]
    pub spawned_word: String,
    /// How many steps of its Interval have gone by.
    #[field(readonly)]
    pub counted: u32,
}

impl Declared for Spawner {
    const ABOUT: About = About {
        label: "Spawner",
        icon: Icon::Crosshair,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        // A star.
        sign: Some(&[
            &[(-1.0, 0.0), (1.0, 0.0)],
            &[(0.0, -1.0), (0.0, 1.0)],
            &[(-0.6, -0.6), (0.6, 0.6)],
            &[(-0.6, 0.6), (0.6, -0.6)],
        ]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.prefab.is_none(), "its Spawner has no Prefab, so it makes nothing")])
    }
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            prefab: None,
            interval: 2.0,
            running: true,
            action: String::new(),
            cooldown: 0.25,
            aim: Aim::Ahead,
            range: 0.0,
            most_alive: 0,
            spawn_word: "spawn".into(),
            start_word: "start".into(),
            stop_word: "stop".into(),
            spawned_word: "spawned".into(),
            counted: 0,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Along the node's x. Under a body that faces left, both that and the place are mirrored.
    Ahead,
    /// At the middle of the nearest player.
    AtPlayer,
    /// The copy is left as it is.
    AsInPrefab,
}

/// Sends this node's Character Body flying, and removes it at a wall, after a time, or when its Attack or Hazard hits. It emits `ended`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Projectile {
    /// How fast it sets off. The body's Gravity bends its way.
    #[field(min = 0.0, step = 2.0, unit = "units/s")]
    pub speed: f64,
    /// Which way it sets off, unless a Spawner aims it.
    #[field(step = 0.01)]
    pub direction: DVec2,
    /// Turns the node that way. Draw it pointing right.
    pub turns_node: bool,
    /// How long it flies at most. 0 is no limit.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub lifetime: f64,
    /// Untick it and it slides, bounces or lies as any body would.
    pub ends_at_walls: bool,
    /// Tick it and it goes on after a hit.
    pub pierces: bool,
    /// It emits this as it ends.
    #[field(emits)]
    pub word: String,
    /// The body, or else the Spawner, that it came from. It never hits that.
    #[field(readonly)]
    pub shooter: Option<NodeId>,
}

impl Declared for Projectile {
    const ABOUT: About = About {
        label: "Projectile",
        icon: Icon::MoveRight,
        family: Family::Body,
        prominence: Prominence::Part,
        needs: Some(ComponentKind::CharacterBody),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        keys_problem(on, "Projectile")
    }
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            speed: 240.0,
            direction: DVec2::X,
            turns_node: true,
            lifetime: 3.0,
            ends_at_walls: true,
            pierces: false,
            word: "ended".into(),
            shooter: None,
        }
    }
}

/// Mirrors this node's Sprite to look the way that it walks or moves. A State Machine does that by itself.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct TurnSprite {
    /// Tick it if the picture looks left as it is drawn.
    pub drawn_facing_left: bool,
}

impl Declared for TurnSprite {
    const ABOUT: About = About {
        label: "Turn Sprite",
        icon: Icon::FlipHorizontal2,
        family: Family::Picture,
        prominence: Prominence::Detail,
        needs: Some(ComponentKind::Sprite),
        waits_for: None,
        sign: None,
    };
}
