use belfry_reflect::{Color, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence};
use crate::{Address, Node, Owner, ScriptTables};
use belfry_reflect::{FieldError, Record, Value};

/// Changes fields of this node smoothly: at the start, or when it hears `play`. It also hears `back` and `stop`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Tween {
    /// One row for each field.
    pub changes: Vec<FieldChange>,
    /// How long the way takes.
    #[field(min = 0.0, max = 1e6, step = 0.01, unit = "seconds")]
    pub time: f64,
    /// How it gathers and loses speed.
    pub easing: Easing,
    /// What it does at the end.
    pub repeat: Repeat,
    /// Untick it and it waits for a word.
    pub playing: bool,
    /// Hearing this sets it going: from the start, if it has ended.
    #[field(hears, fold = "Words")]
    pub play_word: String,
    /// Hearing this takes it back to the start.
    #[field(hears, fold = "Words")]
    pub back_word: String,
    /// Hearing this holds it where it is.
    #[field(hears, fold = "Words")]
    pub stop_word: String,
    /// It emits this each time that it gets to the end.
    #[field(emits, fold = "Words")]
    pub done_word: String,
}

impl Declared for Tween {
    const ABOUT: About = About {
        label: "Tween",
        icon: Icon::Spline,
        family: Family::Logic,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let fault = |row: &FieldChange| {
            Some(format!(
                "its Tween can't change `{}`: {}",
                row.field,
                row.ends(on.node, &ScriptTables::new())
                    .err()
                    .filter(|_| !row.is_of_script(on.node))?
            ))
        };
        self.changes.iter().filter_map(fault).collect()
    }
}

impl Default for Tween {
    fn default() -> Self {
        Self {
            changes: vec![FieldChange::default()],
            time: 1.0,
            easing: Easing::InOut,
            repeat: Repeat::ToAndFro,
            playing: true,
            play_word: "play".into(),
            back_word: "back".into(),
            stop_word: "stop".into(),
            done_word: "done".into(),
        }
    }
}

/// One field, and where it goes.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct FieldChange {
    /// A number, a pair or a colour, such as `rotation`, `position.y`, `sprite.tint` or `light.radius`.
    pub field: String,
    /// Its value at the end, such as `2`, `16,0` or `#ffffff00`.
    pub to: String,
    /// To is added to what a number or a pair starts as.
    pub relative: bool,
}

impl Default for FieldChange {
    fn default() -> Self {
        Self { field: "position.y".into(), to: "-8".into(), relative: true }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It stops there.
    Once,
    /// It starts again.
    Loop,
    /// It comes back, and goes again.
    ToAndFro,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Easing {
    /// At one speed.
    Linear,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It starts and ends slowly.
    InOut,
    /// It goes a little too far, and comes back.
    Back,
    /// It swings about the end, and settles.
    Elastic,
    /// It bounces off the end.
    Bounce,
}

impl Easing {
    /// How much of the way is done at a share of the time, from 0 to 1.
    pub fn apply(self, time: f64) -> f64 {
        let left = 1.0 - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Back => 1.0 - left * left * (2.7 * left - 1.7),
            Self::Elastic => 1.0 - left * left * left * DVec2::from_angle(time * 20.0).x,
            Self::Bounce => 1.0 - left * left * DVec2::from_angle(time * time * 11.0).x.abs(),
        }
    }
}

impl FieldChange {
    fn is_of_script(&self, node: &Node) -> bool {
        let owner =
            self.field.split_once('.').and_then(|(first, _)| node.owner_named(first.trim()).ok());
        matches!(owner, Some(Owner::Script(_)))
    }

    /// The field, what it holds now, and what it is to hold.
    pub fn ends(
        &self,
        node: &Node,
        scripts: &ScriptTables,
    ) -> Result<(Address, Value, Value), FieldError> {
        let field = self.field.trim();
        let address = match field.split_once('.') {
            Some((first, rest)) if Node::schema().field(first).is_err() => {
                node.owner_named(first)?.at(rest)
            }
            _ => Owner::Node.at(field),
        };
        let numbers = || {
            let typed = self.to.replace('\u{2212}', "-");
            typed
                .split(',')
                .map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()))
                .collect::<Option<Vec<_>>>()
        };
        let (from, kept) = (node.read(&address, scripts)?, f64::from(self.relative));
        let to = match (&from, numbers().as_deref()) {
            (Value::Int(from), Some([to])) => {
                Some(Value::Int((*from as f64 * kept + to).round() as i64))
            }
            (Value::Float(from), Some([to])) => Some(Value::Float(from * kept + to)),
            (Value::Vec2(from), Some([x, y])) => {
                Some(Value::Vec2(from * kept + DVec2::new(*x, *y)))
            }
            (Value::Color(_), _) => Color::from_hex(self.to.trim()).map(Value::Color),
            (Value::Int(_) | Value::Float(_) | Value::Vec2(_), _) => None,
            _ => return Err(FieldError::Invalid("it is not a number, a pair or a colour".into())),
        };
        let to = to.ok_or_else(|| {
            FieldError::Invalid(format!("`{}` is not a value such as `{from}`", self.to))
        })?;
        let to = address.owner.schema(scripts)?.accept_at(&address.path, to)?;
        Ok((address, from, to))
    }
}
