//! Keys that are planned ahead, as `--hold` and takes give them.

use std::{ops::Range, str::FromStr};

use belfry_reflect::Unknown;
use belfry_scene::Settings;

use crate::{Actions, Input};

/// `right:0..13`: an action that is held on steps 1 to 13.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub action: String,
    /// The steps that have run when it is held.
    pub after: Range<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HoldError {
    #[error("write ACTION:A..B with whole numbers, such as `right:0..13`")]
    Malformed,
    #[error("it ends before it starts")]
    Backwards,
}

impl FromStr for Hold {
    type Err = HoldError;

    fn from_str(text: &str) -> Result<Self, HoldError> {
        let read = || {
            let (action, steps) = text.rsplit_once(':')?;
            let (start, end) = steps.split_once("..")?;
            let after = start.trim().parse().ok()?..end.trim().parse().ok()?;
            Some(Self { action: action.trim().into(), after })
        };
        match read() {
            None => Err(HoldError::Malformed),
            Some(hold) if hold.after.end < hold.after.start => Err(HoldError::Backwards),
            Some(hold) => Ok(hold),
        }
    }
}

/// A run's keys, planned ahead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Holds(Vec<(Actions, Range<u64>)>);

impl Holds {
    pub fn new(holds: &[Hold], settings: &Settings) -> Result<Self, Unknown> {
        let look_up =
            |hold: &Hold| Ok((Actions::named(&hold.action, settings)?, hold.after.clone()));
        holds.iter().map(look_up).collect::<Result<_, _>>().map(Self)
    }

    /// The input for the step that follows `steps` of them.
    pub fn input_after(&self, steps: u64) -> Input {
        let now = self.0.iter().filter(|(_, after)| after.contains(&steps));
        Input { held: Actions(now.fold(0, |all, (one, _)| all | one.0)), ..Input::default() }
    }
}
