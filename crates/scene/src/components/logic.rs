use belfry_reflect::Reflect;

use super::{
    About, ComponentKind, Declared, Family, Flip, Icon, OnNode, Prominence, Visitors,
    about::first_of,
};

/// Emits `tick` when its time is up, once or over and over. It hears `start` and `stop`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Timer {
    /// How long it runs for, to the nearest step.
    #[field(min = 0.0, max = 1e6, step = 0.02, unit = "seconds")]
    pub seconds: f64,
    /// Untick it and it stops after emitting once.
    pub repeats: bool,
    /// Untick it and it waits for its Start Word.
    pub running: bool,
    /// It emits this when its time is up.
    #[field(emits)]
    pub word: String,
    /// Hearing this starts it from the beginning.
    #[field(hears, fold = "Words")]
    pub start_word: String,
    /// Hearing this stops it.
    #[field(hears, fold = "Words")]
    pub stop_word: String,
    /// How many steps it has counted.
    #[field(readonly)]
    pub counted: u32,
}

impl Declared for Timer {
    const ABOUT: About = About {
        label: "Timer",
        icon: Icon::Timer,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        // An hourglass.
        sign: Some(&[&[(-0.7, -1.0), (0.7, -1.0), (-0.7, 1.0), (0.7, 1.0), (-0.7, -1.0)]]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.word.is_empty(), "its Timer has no Word, so it emits nothing")])
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self {
            seconds: 1.0,
            repeats: true,
            running: true,
            word: "tick".into(),
            start_word: "start".into(),
            stop_word: "stop".into(),
            counted: 0,
        }
    }
}

/// Makes this node's Area a plate or a lever, which emits `on` and `off`. It hears `reset`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Trigger {
    /// What works it.
    pub kind: TriggerKind,
    /// How many things the Area must hold.
    #[field(min = 1.0, step = 0.05)]
    pub needs: u32,
    /// The action that pulls a Lever.
    #[field(action, dim_unless = self.kind == TriggerKind::Lever)]
    pub action: String,
    /// It emits this as it goes on.
    #[field(emits)]
    pub on_word: String,
    /// It emits this as it goes off. With none, a Lever is a button: every press emits the On Word.
    #[field(emits, dim_unless = !self.once)]
    pub off_word: String,
    /// Tick it and it stays on until it hears its Reset Word.
    pub once: bool,
    /// Which ways the node's Sprite is mirrored each time it goes on or off.
    pub flips: Flip,
    /// Hearing this puts it off, and it emits nothing.
    #[field(hears, fold = "Words")]
    pub reset_word: String,
    /// Whether it is on.
    #[field(readonly)]
    pub on: bool,
}

impl Declared for Trigger {
    const ABOUT: About = About {
        label: "Trigger",
        icon: Icon::CircleArrowDown,
        family: Family::Sensing,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Anything),
        // A lever.
        sign: Some(&[&[(-1.0, 1.0), (1.0, 1.0)], &[(0.0, 1.0), (0.7, -0.9)]]),
    };
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            kind: TriggerKind::Plate,
            needs: 1,
            action: "action".into(),
            on_word: "on".into(),
            off_word: "off".into(),
            once: false,
            flips: Flip::default(),
            reset_word: "reset".into(),
            on: false,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerKind {
    /// On for as long as the Area holds enough.
    Plate,
    /// On and off in turn, when the Action is pressed while the Area holds enough.
    Lever,
}

/// Switches something of this node's when it hears `on`, `off` or `toggle`, and turns its Effector round on `reverse`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Switch {
    /// The tick box that it works.
    pub switches: Switched,
    /// Hearing this ticks it.
    #[field(hears)]
    pub on_word: String,
    /// Hearing this unticks it. It wins a tie.
    #[field(hears)]
    pub off_word: String,
    /// Hearing this changes it over.
    #[field(hears)]
    pub toggle_word: String,
    /// Hearing this makes a belt, a wind or a magnet on this node work the other way.
    #[field(hears)]
    pub reverse_word: String,
}

impl Declared for Switch {
    const ABOUT: About = About {
        label: "Switch",
        icon: Icon::ToggleRight,
        family: Family::Logic,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        // A bolt.
        sign: Some(&[&[(0.4, -1.0), (-0.6, 0.1), (0.6, -0.1), (-0.4, 1.0)]]),
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let is_missing = match self.switches {
            Switched::Effector => on.node.get::<super::Effector>().is_none(),
            Switched::Solid => on.node.get::<super::Collider>().is_none(),
            Switched::Active | Switched::Visible => false,
        };
        first_of([(
            is_missing,
            "the node lacks the component that its Switch works, so nothing is switched",
        )])
    }
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            switches: Switched::Active,
            on_word: "on".into(),
            off_word: "off".into(),
            toggle_word: "toggle".into(),
            reverse_word: "reverse".into(),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switched {
    /// The node's Active: it comes and goes with its children. The Switch still listens while it is gone.
    Active,
    /// The node's Visible.
    Visible,
    /// Its Effector's Enabled.
    Effector,
    /// Its Collider's Solid.
    Solid,
}
