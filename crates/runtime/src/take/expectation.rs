//! One thing that a take expects.

use std::fmt;

use belfry_reflect::Value;
use belfry_scene::{AssetPath, Position};

#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub step: u64,
    /// It must go on holding up to this step.
    pub until: u64,
    /// It must not hold on any step from this one until `step`.
    pub first_since: Option<u64>,
    pub claim: Claim,
    pub(super) position: Option<Position>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Claim {
    /// A field as `--set` names it, but `NODE.position` is in the world.
    Field(String, Test),
    /// One of the game's variables.
    Variable(String, Test),
    /// Whether there is a node of this name.
    Exists(String, bool),
    /// The scene that is running.
    Scene(AssetPath),
    /// Whether the game has been won.
    Won(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    /// Numbers are compared to four places, as `belfry sim` prints them.
    Equals(Value),
    /// A number or a pair, and how far off it may be.
    Near(Value, f64),
    MoreThan(f64),
    LessThan(f64),
}

impl Expectation {
    /// That `claim` holds on one step.
    pub fn on(step: u64, claim: Claim) -> Self {
        Self { step, until: step, first_since: None, claim, position: None }
    }

    /// Whether both test one field on one step.
    pub fn is_about_the_same_as(&self, other: &Self) -> bool {
        let same_field = matches!((&self.claim, &other.claim), (Claim::Field(a, _), Claim::Field(b, _)) | (Claim::Variable(a, _), Claim::Variable(b, _)) if a == b);
        same_field && self.step == other.step
    }
}

impl Test {
    /// How far off a value may be where a take doesn't say.
    pub const NEAR: f64 = 0.1;

    /// The test that `value` passes, as someone would write it.
    pub fn of(value: Value) -> Self {
        let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
        match value {
            Value::Float(number) => Self::Near(Value::Float(rounded(number)), Self::NEAR),
            Value::Vec2(pair) => Self::Near(Value::Vec2(pair.map(rounded)), Self::NEAR),
            value => Self::Equals(value),
        }
    }

    pub(super) fn passes(&self, found: &Value) -> bool {
        const HALF_OF_THE_LAST_PLACE: f64 = 0.500_001e-4;
        let within = |wanted: &Value, margin: f64| match (wanted, found) {
            (Value::Vec2(wanted), Value::Vec2(found)) => {
                Some((*wanted - *found).abs().max_element() <= margin)
            }
            _ => Some((wanted.as_f64()? - found.as_f64()?).abs() <= margin),
        };
        match self {
            Self::Equals(wanted) => {
                within(wanted, HALF_OF_THE_LAST_PLACE).unwrap_or(wanted == found)
            }
            Self::Near(wanted, margin) => within(wanted, *margin) == Some(true),
            Self::MoreThan(limit) => found.as_f64().is_some_and(|found| found > *limit),
            Self::LessThan(limit) => found.as_f64().is_some_and(|found| found < *limit),
        }
    }
}

/// A value for a message: numbers to four places.
pub(super) fn shown(value: &Value) -> String {
    let number = |number: f64| ((number * 1e4).round() / 1e4 + 0.0).to_string();
    match value {
        Value::Float(value) => number(*value),
        Value::Vec2(pair) => format!("({}, {})", number(pair.x), number(pair.y)),
        value => value.to_string(),
    }
}

/// Reads on from "expected".
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(field, test) | Self::Variable(field, test) => {
                write!(f, "`{field}` to be {test}")
            }
            Self::Exists(node, true) => write!(f, "a node `{node}`"),
            Self::Exists(node, false) => write!(f, "no node `{node}`"),
            Self::Won(true) => f.write_str("the game to be won"),
            Self::Won(false) => f.write_str("the game not to be won"),
            Self::Scene(scene) => write!(f, "the scene to be {scene}"),
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Equals(value) => f.write_str(&shown(value)),
            Self::Near(value, margin) => write!(f, "{} ± {margin}", shown(value)),
            Self::MoreThan(limit) => write!(f, "more than {limit}"),
            Self::LessThan(limit) => write!(f, "less than {limit}"),
        }
    }
}
