//! One call of one hook: the way from Rhai to the host, and the script's fields meanwhile.

use std::sync::Arc;

use belfry_reflect::{Kind, Value};
use belfry_scene::{Address, FileError, NodeId};
use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Scope};
use scoped_tls_hkt::scoped_thread_local;
use smallvec::SmallVec;

use crate::{
    CallError, FUNCTIONS, Hook, Host, Script,
    compile::position_of,
    convert::{dynamic_of, value_of},
    engine::{ENGINE, MAX_CALL_DEPTH, MAX_ITEMS, MAX_TEXT_BYTES, weigh},
};

pub(crate) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// For one call of one hook.
const MAX_OPERATIONS: u32 = 500_000;
const OVERWORKED: &str = "the scripts did more work than one step allows; does a loop never end?";

pub(crate) struct Call {
    script: Arc<Script>,
    pub node: NodeId,
    /// The fields that the hook has used so far.
    cells: SmallVec<[FieldCell; 2]>,
    operations: u32,
    pub effect: HookEffect,
}

/// What one call of a hook came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookEffect {
    /// It changed nothing, and read only its own fields and these actions, each a bit by its place in
    /// the settings. While they stay as they are, calling it again would do nothing either.
    Idle {
        actions: u64,
    },
    Acted,
}

/// Rhai assigns only to variables and to shared values, so a field is lent to it as one.
struct FieldCell {
    index: usize,
    shared: Dynamic,
    /// What the host holds.
    stored: Value,
}

scoped_thread_local!(static mut RUNNING: for<'a> (&'a mut (dyn Host + 'static), &'a mut Call));

pub(crate) fn with_call<T>(
    act: impl FnOnce(&mut dyn Host, &mut Call) -> Result<T, CallError>,
) -> Outcome<T> {
    with_idle_call(|host, call| {
        call.effect = HookEffect::Acted;
        act(host, call)
    })
}

/// For what leaves a hook [idle](HookEffect::Idle).
pub(crate) fn with_idle_call<T>(
    act: impl FnOnce(&mut dyn Host, &mut Call) -> Result<T, CallError>,
) -> Outcome<T> {
    if !RUNNING.is_set() {
        return Err("the game isn't running".into());
    }
    Ok(RUNNING.with(|(host, call)| act(host, call)).map_err(|error| error.to_string())?)
}

/// `act` also gets the node whose script is running.
pub(crate) fn with_host<T>(
    act: impl FnOnce(&mut dyn Host, NodeId) -> Result<T, CallError>,
) -> Outcome<T> {
    with_call(|host, call| act(host, call.node))
}

/// The running script's field of that name, if it has one.
pub(crate) fn field_cell(name: &str) -> Outcome<Option<Dynamic>> {
    let Some((mut shared, is_float)) = with_idle_call(|host, call| call.lend(host, name))? else {
        return Ok(None);
    };
    weigh(name, &shared)?;
    // After `speed = 3`, `speed / 2` must not be a division of whole numbers.
    if is_float
        && let Some(mut held) = shared.write_lock::<Dynamic>()
        && let Ok(whole) = held.as_int()
    {
        *held = f64::from(whole).into();
    }
    Ok(Some(shared))
}

/// Says why the hook must stop, if it must. Rhai's own count misses what closures do.
pub(crate) fn count_operation() -> Option<String> {
    let count = |host: &mut dyn Host, call: &mut Call| {
        call.operations += 1;
        host.spend(1);
        Ok(call.limit_passed(host))
    };
    with_idle_call(count).ok()?
}

impl Call {
    pub fn component(&self) -> &str {
        &self.script.name
    }

    fn limit_passed(&self, host: &dyn Host) -> Option<String> {
        if self.operations > MAX_OPERATIONS {
            Some(format!(
                "the hook ran past the limit of {MAX_OPERATIONS} operations; does a loop never end?"
            ))
        } else {
            host.is_overworked().then(|| OVERWORKED.into())
        }
    }

    /// A field's shared value, and whether it is an `f32`.
    fn lend(&mut self, host: &dyn Host, name: &str) -> Result<Option<(Dynamic, bool)>, CallError> {
        let mut fields = self.script.table.schema.fields.iter().enumerate();
        let Some((index, field)) = fields.find(|(_, field)| field.name == name) else {
            return Ok(None);
        };
        let shared = match self.cells.iter().find(|cell| cell.index == index) {
            Some(cell) => cell.shared.clone(),
            None => {
                let stored = host.read(self.node, &self.script.addresses[index])?;
                let shared = dynamic_of(stored.clone(), &[]).into_shared();
                self.cells.push(FieldCell { index, shared: shared.clone(), stored });
                shared
            }
        };
        Ok(Some((shared, field.kind == Kind::Float)))
    }

    /// Runs `access` so that it agrees with the plain names, where `address` is one of this call's fields.
    pub fn in_step_with_fields<T>(
        &mut self,
        host: &mut dyn Host,
        (node, address): (NodeId, &Address),
        access: impl FnOnce(&mut dyn Host) -> Result<T, CallError>,
    ) -> Result<T, CallError> {
        let name = address.path.split('.').next();
        let is_meant = |cell: &&mut FieldCell| {
            let own = &self.script.addresses[cell.index];
            node == self.node && own.owner == address.owner && Some(own.path.as_str()) == name
        };
        let Some(cell) = self.cells.iter_mut().find(is_meant) else { return access(host) };
        let own = &self.script.addresses[cell.index];
        cell.store(host, node, own)?;
        let result = access(host)?;
        cell.stored = host.read(node, own)?;
        if let Some(mut held) = cell.shared.write_lock::<Dynamic>() {
            *held = dynamic_of(cell.stored.clone(), &[]);
        }
        Ok(result)
    }
}

impl FieldCell {
    /// Returns whether the value had changed.
    fn store(
        &self,
        host: &mut dyn Host,
        node: NodeId,
        address: &Address,
    ) -> Result<bool, CallError> {
        let Some(held) = self.shared.read_lock::<Dynamic>() else { return Ok(false) };
        let value = value_of(&held)?;
        if value == self.stored {
            Ok(false)
        } else {
            host.write(node, address, value).map(|()| true)
        }
    }
}

impl Script {
    /// Runs a hook for `node`, if the script has it. `other` is the node that entered or left.
    pub fn run(
        self: &Arc<Self>,
        host: &mut (dyn Host + 'static),
        node: NodeId,
        hook: Hook,
        other: Option<NodeId>,
    ) -> Result<HookEffect, FileError> {
        let effect = HookEffect::Idle { actions: 0 };
        let Some(entry) = self.hooks[hook as usize] else { return Ok(effect) };
        let mut call =
            Call { script: self.clone(), node, cells: SmallVec::new(), operations: 0, effect };
        let outcome = RUNNING.set((host, &mut call), || {
            let args = Vec::from_iter(other.filter(|_| entry.takes_other).map(Dynamic::from));
            self.call_function(hook.in_rhai(), args)
        });
        // What was assigned before an error is kept too, for the Inspector to show.
        let mut first_error = outcome.err().map(|error| {
            let (position, cause) = explain(&error, self.max_call_depth);
            self.error(position_of(position).unwrap_or(entry.position), cause)
        });
        for cell in call.cells {
            let address = &self.addresses[cell.index];
            match cell.store(host, node, address) {
                Ok(false) => {}
                Ok(true) => call.effect = HookEffect::Acted,
                Err(cause) => {
                    let position = self.uses.only_assignment_to(&address.path);
                    first_error
                        .get_or_insert(self.error(position.unwrap_or(entry.position), cause));
                }
            }
        }
        if host.is_overworked() {
            first_error.get_or_insert(self.error(entry.position, OVERWORKED));
        }
        first_error.map_or(Ok(call.effect), Err)
    }

    /// `Engine::call_fn` would look up every function afresh on each step.
    fn call_function(&self, name: &str, args: Vec<Dynamic>) -> Outcome<Dynamic> {
        // Trails run the same scripts on another thread, which must not hold up this one.
        let (mut kept, mut spare) = (self.lookups.try_lock(), Caches::new());
        let lookups = kept.as_deref_mut().unwrap_or(&mut spare);
        let mut state = ENGINE.new_global_runtime_state();
        state.level = MAX_CALL_DEPTH - self.max_call_depth;
        state.lib.push(self.ast.shared_lib().clone());
        EvalContext::new(&ENGINE, &mut state, lookups, &mut Scope::new(), None).call_fn(name, args)
    }
}

fn explain(error: &EvalAltResult, max_call_depth: usize) -> (rhai::Position, String) {
    let cause = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, position) => {
            let (inner_position, cause) = explain(inner, max_call_depth);
            return (inner_position.or_else(*position), cause);
        }
        EvalAltResult::ErrorRuntime(thrown, _) | EvalAltResult::ErrorTerminated(thrown, _) => {
            thrown.to_string()
        }
        EvalAltResult::ErrorStackOverflow(_) if max_call_depth < MAX_CALL_DEPTH => format!(
            "calls and expressions are nested too deeply: with such nesting, functions can call each other only {max_call_depth} deep"
        ),
        EvalAltResult::ErrorStackOverflow(_) => {
            format!("functions call each other past the limit of {MAX_CALL_DEPTH} deep")
        }
        EvalAltResult::ErrorDataTooLarge(..) => format!(
            "a value grew past the limit of {MAX_ITEMS} items or {MAX_TEXT_BYTES} bytes of text"
        ),
        EvalAltResult::ErrorDataRace(..) => {
            "a closure can't use the variable whose method it is given to; use a copy".into()
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => wrong_call(signature),
        other => other.to_string().replace(&format!(" ({})", other.position()), ""),
    };
    (error.position(), cause)
}

/// `signature` is Rhai's: `emit (i32)`.
fn wrong_call(signature: &str) -> String {
    let (name, given) = signature.split_once(' ').unwrap_or((signature, "()"));
    let given = given.replace("&str | ImmutableString | String", "String").replace("f64", "f32");
    let mut cause = format!("`{name}` can't take {given}");
    if given != "()" && given.contains("()") {
        cause += ", where () is nothing, as in a Node field that is empty";
    }
    if let Some(help) = FUNCTIONS.iter().find(|help| help.name == name) {
        cause += &format!("; it is `{}`", help.signature);
    }
    cause
}
