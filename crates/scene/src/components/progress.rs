use belfry_reflect::Reflect;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Emits `on` when its tests of the game's variables come true, and `off` when they stop being so.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Condition {
    /// One row for each thing that must be so.
    pub tests: Vec<Comparison>,
    /// Tick it and one true row is enough.
    #[field(dim_unless = self.tests.len() > 1)]
    pub any_will_do: bool,
    /// It emits this when they come true, and as its scene starts if they are.
    #[field(emits)]
    pub true_word: String,
    /// It emits this when they stop being true.
    #[field(emits)]
    pub false_word: String,
    /// Whether they are true.
    #[field(readonly)]
    pub holds: bool,
}

impl Declared for Condition {
    const ABOUT: About = About {
        label: "Condition",
        icon: Icon::Equal,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        // An equals sign.
        sign: Some(&[&[(-0.9, -0.4), (0.9, -0.4)], &[(-0.9, 0.4), (0.9, 0.4)]]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.tests.is_empty() || self.tests.iter().any(|it| it.variable.is_empty()),
            "its Condition needs a Variable in each of its Tests",
        )])
    }
}

impl Default for Condition {
    fn default() -> Self {
        Self {
            tests: vec![Comparison::default()],
            any_will_do: false,
            true_word: "on".into(),
            false_word: "off".into(),
            holds: false,
        }
    }
}

/// One test of one variable.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The variable that is tested.
    #[field(variable)]
    pub variable: String,
    /// How it must compare with the Value.
    pub is: Relation,
    /// A number, `true`, `false` or text, as the variable holds.
    pub value: String,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { variable: String::new(), is: Relation::AtLeast, value: "1".into() }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// The same or more.
    AtLeast,
    /// The same or less.
    AtMost,
    /// The same.
    EqualTo,
    /// Not the same.
    OtherThan,
}

/// Changes the game's variables when it hears a word.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct ChangeVariable {
    /// One row for each word and each variable that it changes.
    pub changes: Vec<VariableChange>,
}

impl Declared for ChangeVariable {
    const ABOUT: About = About {
        label: "Change Variable",
        icon: Icon::Variable,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(
            self.changes.iter().any(|it| it.variable.is_empty()),
            "its Change Variable needs a Variable in each of its Changes",
        )])
    }
}

impl Default for ChangeVariable {
    fn default() -> Self {
        Self { changes: vec![VariableChange::default()] }
    }
}

/// One change to one variable.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct VariableChange {
    /// Hearing this makes the change.
    #[field(hears)]
    pub word: String,
    /// The variable that is changed.
    #[field(variable)]
    pub variable: String,
    /// What is done to it.
    pub how: Operation,
    /// A number, `true`, `false` or text, as the variable holds.
    #[field(dim_unless = matches!(self.how, Operation::Add | Operation::Set))]
    pub value: String,
}

impl Default for VariableChange {
    fn default() -> Self {
        Self {
            word: "change".into(),
            variable: String::new(),
            how: Operation::Add,
            value: "1".into(),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Adds the Value. A negative one takes away.
    Add,
    /// Gives it the Value.
    Set,
    /// Ticks or unticks it; a number goes to 0, or from 0 to 1.
    Toggle,
    /// Gives it its first value.
    Reset,
}

/// Loads a saved game as the game starts, or saves, loads or erases one when it hears `save`, `load` or `erase`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct SavedGame {
    /// Which saved game it works on.
    #[field(min = 0.0, max = SavedGame::LAST_SLOT, step = 0.05)]
    pub slot: u32,
    /// It loads on the game's first step, if it is in the first scene. It doesn't when he comes back to that scene.
    pub loads_at_start: bool,
    /// Hearing this saves.
    #[field(hears, fold = "Words")]
    pub save_word: String,
    /// Hearing this loads.
    #[field(hears, fold = "Words")]
    pub load_word: String,
    /// Hearing this erases the saved game.
    #[field(hears, fold = "Words")]
    pub erase_word: String,
    /// It emits this when there is nothing to load.
    #[field(emits, fold = "Words")]
    pub empty_word: String,
}

impl Declared for SavedGame {
    const ABOUT: About = About {
        label: "Saved Game",
        icon: Icon::Save,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for SavedGame {
    fn default() -> Self {
        Self {
            slot: 1,
            loads_at_start: true,
            save_word: "save".into(),
            load_word: "load".into(),
            erase_word: "erase".into(),
            empty_word: "no_save".into(),
        }
    }
}

impl SavedGame {
    pub const LAST_SLOT: u32 = 999;
}
