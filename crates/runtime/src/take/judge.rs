//! Holding a run against what a take expects.

use belfry_reflect::{FieldError, Kind, Value};
use belfry_scene::{Address, FileError, NodeId, Owner};

use super::{Claim, Expectation, Take, Test, expectation::shown};
use crate::{Event, World};

/// Something that wasn't as a take expects, or that ended its run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub step: u64,
    pub error: FileError,
}

/// Watches each step of a run, from step 0.
pub struct Judge<'a> {
    take: &'a Take,
    /// Those whose steps haven't begun, the soonest last.
    waiting: Vec<&'a Expectation>,
    open: Vec<Case<'a>>,
    failures: Vec<Failure>,
}

struct Case<'a> {
    expected: &'a Expectation,
    /// The field, once it has been found.
    field: Option<(NodeId, Address)>,
    /// Its place among the failures, if it hadn't begun to hold by its step and is watched until it does.
    late: Option<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(take: &'a Take) -> Self {
        let mut waiting: Vec<_> = take.expect.iter().collect();
        waiting.sort_by_key(|expected| first_watched(expected));
        waiting.reverse();
        Self { take, waiting, open: Vec::new(), failures: Vec::new() }
    }

    /// Returns whether the run can go on, which it can't after a script's error, or once the game has quit.
    pub fn observe(&mut self, world: &World) -> bool {
        let step = world.steps();
        for event in world.events() {
            if let Event::Error(stop) = event {
                let cause =
                    format!("{} (node `{}`, step {step})", stop.error.cause, stop.node_name);
                self.failures
                    .push(Failure { step, error: FileError { cause, ..stop.error.clone() } });
                return false;
            }
        }
        while let Some(expected) = self.waiting.pop_if(|next| first_watched(next) <= step) {
            self.open.push(Case { expected, field: None, late: None });
        }
        let mut open = std::mem::take(&mut self.open);
        open.retain_mut(|case| self.follow(case, world));
        self.open = open;
        if world.has_quit() {
            let unmet =
                self.open.iter().filter(|case| case.late.is_none()).map(|case| case.expected);
            if let Some(expected) = unmet.chain(self.waiting.last().copied()).next() {
                let cause = format!(
                    "on step {step} the game quit, before it was seen whether step {} has what is expected",
                    expected.until
                );
                self.failures
                    .push(Failure { step, error: self.take.error(expected.position, cause) });
            }
        }
        !world.has_quit()
    }

    /// Earliest first.
    pub fn failures(self) -> Vec<Failure> {
        self.failures
    }

    /// Returns whether the case needs more steps.
    fn follow(&mut self, case: &mut Case, world: &World) -> bool {
        let (step, expected) = (world.steps(), case.expected);
        let (claim, due) = (&expected.claim, expected.step);
        let outcome = case.outcome(world);
        if let Some(failure) = case.late.and_then(|index| self.failures.get_mut(index)) {
            if outcome.is_ok() {
                failure.error.cause += &format!("; that first comes on step {step}");
            }
            return outcome.is_err();
        }
        let cause = match outcome {
            Ok(()) if step >= due => return step < expected.until,
            Err(_) if step < due => return true,
            Ok(()) => format!("expected {claim} first on step {due}, but that is so already"),
            Err(found) => {
                let is_late = step == due && expected.first_since.is_some();
                case.late = is_late.then_some(self.failures.len());
                format!("expected {claim}, but {found}")
            }
        };
        let error = self.take.error(expected.position, format!("on step {step}, {cause}"));
        self.failures.push(Failure { step, error });
        case.late.is_some()
    }
}

fn first_watched(expected: &Expectation) -> u64 {
    expected.first_since.unwrap_or(expected.step)
}

impl Case<'_> {
    /// The error says what is so instead.
    fn outcome(&mut self, world: &World) -> Result<(), String> {
        let document = world.scene().document();
        match &self.expected.claim {
            Claim::Scene(scene) if *scene == document.path => Ok(()),
            Claim::Scene(_) => Err(format!("it is {}", document.path)),
            Claim::Won(won) if *won == world.is_won() => Ok(()),
            Claim::Won(won) => Err(if *won { "it isn't" } else { "it is" }.into()),
            Claim::Variable(name, test) => {
                let first =
                    document.settings.variables.named(name).map_err(|error| error.to_string())?;
                let found = document.variable(name).unwrap_or(first).to_value();
                if test.passes(&found) { Ok(()) } else { Err(format!("it is {}", shown(&found))) }
            }
            Claim::Exists(name, wanted) => {
                let by_name = !world.scene().nodes_named(name).is_empty();
                match (by_name || (name.contains('/') && world.find(name).is_ok()), wanted) {
                    (true, false) => Err("there is one".into()),
                    (false, true) => Err("there is none".into()),
                    _ => Ok(()),
                }
            }
            Claim::Field(field, test) => {
                let known = self.field.take().filter(|(id, _)| document.scene.node(*id).is_some());
                let locate = || document.locate(field).map_err(|error| error.to_string());
                let (id, address) = self.field.insert(known.map_or_else(locate, Ok)?);
                let found = read(world, *id, address).map_err(|error| error.to_string())?;
                let passes = test.passes(&found)
                    || matches!(test, Test::Equals(wanted) if as_field(world, address, wanted).as_ref() == Some(&found));
                if passes { Ok(()) } else { Err(format!("it is {}", shown(&found))) }
            }
        }
    }
}

impl World {
    /// Whether what a take may expect is so now.
    pub fn bears_out(&self, claim: &Claim) -> bool {
        let expected = &Expectation::on(self.steps(), claim.clone());
        Case { expected, field: None, late: None }.outcome(self).is_ok()
    }

    /// A field's value now, by the name that a take's [`Claim::Field`] gives it.
    pub fn field(&self, name: &str) -> Result<Value, FieldError> {
        let (id, address) = self.scene().document().locate(name)?;
        read(self, id, &address)
    }
}

/// A take's `position` is in the world.
fn read(world: &World, id: NodeId, address: &Address) -> Result<Value, FieldError> {
    let position = || world.scene().world_from_node(id).translation;
    match (&address.owner, address.path.as_str()) {
        (Owner::Node, "position") => Ok(Value::Vec2(position())),
        (Owner::Node, "position.x") => Ok(Value::Float(position().x)),
        (Owner::Node, "position.y") => Ok(Value::Float(position().y)),
        _ => (world.scene().read(id, address, world.script_tables()))
            .map_err(|error| FieldError::Invalid(error.to_string())),
    }
}

/// A loosely written value, such as a choice or a node's name, in the form that the field holds.
fn as_field(world: &World, address: &Address, value: &Value) -> Option<Value> {
    let schema = address.owner.schema(world.script_tables()).ok()?;
    match (value, schema.resolve(&address.path).ok()?.1) {
        (Value::Text(text), Kind::Node | Kind::Layers) => {
            schema.parse_at(&address.path, text, world.scene().document()).ok()
        }
        (_, Kind::Int | Kind::Float) => None,
        _ => schema.accept_at(&address.path, value.clone()).ok(),
    }
}
