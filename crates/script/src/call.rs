//! One call of one hook: the way from Rhai to the host, and the script's fields meanwhile.

use std::sync::Arc;

use belfry_reflect::{Kind, Value};
use belfry_scene::{Address, FileError, NodeId, Position};
use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Scope};
use scoped_tls_hkt::scoped_thread_local;
use smallvec::SmallVec;

use crate::{
    CallError, Hook, Host, Script,
    call_depth::MAX_NESTING,
    compile::position_of,
    convert::{dynamic_of, value_of},
    engine::{ENGINE, LEVELS_TO_A_HOOK, MAX_CALL_DEPTH, weigh},
    explain::explain,
    functions::{GAME, Game},
};

pub(crate) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// For one call of one hook.
const MAX_OPERATIONS: u32 = 500_000;
const INVOKED: &str = "in the invoked function: ";
const OVERWORKED: &str = "the scripts did more work than one step allows; does a loop never end?";

pub(crate) struct Call {
    /// Another script's, while one of its functions is invoked.
    script: Arc<Script>,
    pub node: NodeId,
    room: Room,
    /// The fields that have been used so far, those of invoked scripts too.
    cells: SmallVec<[FieldCell; 2]>,
    operations: u32,
    pub effect: HookEffect,
}

/// What is left of the stack for the running script.
#[derive(Clone, Copy)]
struct Room {
    calls: usize,
    nesting: usize,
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
    node: NodeId,
    script: Arc<Script>,
    index: usize,
    shared: Dynamic,
    /// What the host holds, as it would come back from Rhai.
    stored: Value,
}

scoped_thread_local!(static mut RUNNING: for<'a> (&'a mut (dyn Host + 'static), &'a mut Call));

pub(crate) fn with_call<T>(
    act: impl FnOnce(&mut (dyn Host + 'static), &mut Call) -> Result<T, CallError>,
) -> Outcome<T> {
    with_idle_call(|host, call| {
        call.effect = HookEffect::Acted;
        act(host, call)
    })
}

/// For what leaves a hook [idle](HookEffect::Idle).
pub(crate) fn with_idle_call<T>(
    act: impl FnOnce(&mut (dyn Host + 'static), &mut Call) -> Result<T, CallError>,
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

/// The running script's field of that name, if it has one; or else `game`.
pub(crate) fn field_cell(name: &str) -> Outcome<Option<Dynamic>> {
    let Some((mut shared, is_float)) = with_idle_call(|host, call| call.lend(host, name))? else {
        return with_idle_call(|_, call| {
            Ok((name == GAME && !call.script.has_function(GAME)).then(Game::variable))
        });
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
    let count = |host: &mut (dyn Host + 'static), call: &mut Call| {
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

    pub fn script(&self) -> &Script {
        &self.script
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
        let is_meant = |cell: &&FieldCell| {
            (cell.node, cell.index) == (self.node, index) && Arc::ptr_eq(&cell.script, &self.script)
        };
        let shared = match self.cells.iter().find(is_meant) {
            Some(cell) => cell.shared.clone(),
            None => {
                let (held, stored) =
                    for_rhai(host.read(self.node, &self.script.addresses[index])?)?;
                let (shared, script) = (held.into_shared(), self.script.clone());
                self.cells.push(FieldCell {
                    node: self.node,
                    script,
                    index,
                    shared: shared.clone(),
                    stored,
                });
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
            let own = cell.address();
            node == cell.node && own.owner == address.owner && Some(own.path.as_str()) == name
        };
        let Some(cell) = self.cells.iter_mut().find(is_meant) else { return access(host) };
        cell.store(host)?;
        let result = access(host)?;
        let now;
        (now, cell.stored) = for_rhai(host.read(node, cell.address())?)?;
        if let Some(mut held) = cell.shared.write_lock::<Dynamic>() {
            *held = now;
        }
        Ok(result)
    }

    /// Runs a function of another script's, as part of this call. `level` is Rhai's, where it was asked for.
    pub fn invoke(
        &mut self,
        host: &mut (dyn Host + 'static),
        (node, script): (NodeId, Arc<Script>),
        (function, args): (&str, Vec<Dynamic>),
        level: usize,
    ) -> Result<Dynamic, CallError> {
        let under_way = (level + self.room.calls).saturating_sub(MAX_CALL_DEPTH + LEVELS_TO_A_HOOK);
        let too_deep = || {
            format!(
                "`invoke` and the calls round it are nested too deeply; the limit is {MAX_CALL_DEPTH} calls"
            )
        };
        let nesting = self
            .room
            .nesting
            .saturating_sub(self.script.call_depths.nesting_under_invoke(under_way));
        let calls =
            self.room.calls.checked_sub(under_way + 1).zip(script.call_depths.most_calls(nesting));
        let room =
            Room { calls: calls.map(|(left, most)| left.min(most)).ok_or_else(too_deep)?, nesting };

        let caller = (std::mem::replace(&mut self.script, script.clone()), self.node, self.room);
        (self.node, self.room) = (node, room);
        let outcome =
            RUNNING.set((host, &mut *self), || script.call_function(function, args, room));
        (self.script, self.node, self.room) = caller;
        outcome.map(Dynamic::flatten).map_err(|error| {
            let (position, cause) = explain(&error, room.calls);
            // Of a chain of invokes, only the innermost is named.
            if cause.starts_with(INVOKED) {
                return cause.into();
            }
            format!(
                "{INVOKED}{}",
                script.error(position_of(position).unwrap_or(script.position), cause)
            )
            .into()
        })
    }
}

/// A field's value for Rhai, and what that gives back if it isn't changed: a colour or a file is text there.
fn for_rhai(value: Value) -> Result<(Dynamic, Value), CallError> {
    let held = dynamic_of(value, &[]);
    let stored = value_of(&held)?;
    Ok((held, stored))
}

impl FieldCell {
    fn address(&self) -> &Address {
        &self.script.addresses[self.index]
    }

    /// Returns whether the value had changed.
    fn store(&self, host: &mut dyn Host) -> Result<bool, CallError> {
        let Some(held) = self.shared.read_lock::<Dynamic>() else { return Ok(false) };
        let value = value_of(&held)?;
        if value == self.stored {
            Ok(false)
        } else {
            host.write(self.node, self.address(), value).map(|()| true)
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
        let Some(entry) = self.hooks[hook as usize] else {
            return Ok(HookEffect::Idle { actions: 0 });
        };
        let args = Vec::from_iter(other.filter(|_| entry.takes_other).map(Dynamic::from));
        self.run_from(host, node, (hook.in_rhai(), args), entry.position)
    }

    /// Runs a function that `after` has asked for.
    pub fn run_delayed(
        self: &Arc<Self>,
        host: &mut (dyn Host + 'static),
        node: NodeId,
        function: &str,
        args: &[Value],
    ) -> Result<HookEffect, FileError> {
        let args = args.iter().map(|arg| dynamic_of(arg.clone(), &[])).collect();
        self.run_from(host, node, (function, args), self.position)
    }

    /// `start` is where an error that has no place of its own points.
    #[inline]
    fn run_from(
        self: &Arc<Self>,
        host: &mut (dyn Host + 'static),
        node: NodeId,
        (function, args): (&str, Vec<Dynamic>),
        start: Position,
    ) -> Result<HookEffect, FileError> {
        let room = Room {
            calls: self.call_depths.most_calls(MAX_NESTING).unwrap_or(0),
            nesting: MAX_NESTING,
        };
        let effect = HookEffect::Idle { actions: 0 };
        let mut call = Call {
            script: self.clone(),
            node,
            room,
            cells: SmallVec::new(),
            operations: 0,
            effect,
        };
        let outcome = RUNNING.set((host, &mut call), || self.call_function(function, args, room));

        // What was assigned before an error is kept too, for the Inspector to show.
        let mut first_error = outcome.err().map(|error| {
            let (position, cause) = explain(&error, room.calls);
            self.error(position_of(position).unwrap_or(start), cause)
        });
        for cell in call.cells {
            match cell.store(host) {
                Ok(false) => {}
                Ok(true) => call.effect = HookEffect::Acted,
                Err(cause) => {
                    let script = &cell.script;
                    let usual = if Arc::ptr_eq(script, self) { start } else { script.position };
                    let position = script.uses.only_assignment_to(&cell.address().path);
                    first_error.get_or_insert(script.error(position.unwrap_or(usual), cause));
                }
            }
        }
        if host.is_overworked() {
            first_error.get_or_insert(self.error(start, OVERWORKED));
        }
        first_error.map_or(Ok(call.effect), Err)
    }

    fn has_function(&self, name: &str) -> bool {
        self.ast.iter_functions().any(|it| it.name == name)
    }

    /// `Engine::call_fn` would look up every function afresh on each step.
    fn call_function(&self, name: &str, args: Vec<Dynamic>, room: Room) -> Outcome<Dynamic> {
        // Trails run the same scripts on another thread, which must not hold up this one.
        let (mut kept, mut spare) = (self.lookups.try_lock(), Caches::new());
        let lookups = kept.as_deref_mut().unwrap_or(&mut spare);
        let mut state = ENGINE.new_global_runtime_state();
        state.level = MAX_CALL_DEPTH - room.calls;
        state.lib.push(self.ast.shared_lib().clone());
        EvalContext::new(&ENGINE, &mut state, lookups, &mut Scope::new(), None).call_fn(name, args)
    }
}
