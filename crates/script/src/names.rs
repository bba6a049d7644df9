//! Checks the component, field, action and variable names that a script gives as plain text.

use belfry_reflect::{Kind, Unknown, same_name};
use belfry_scene::{FileError, Owner, ScriptTables, Settings, components::ComponentKind};

use crate::{
    Script,
    header::Fault,
    uses::{GameCall, Literal},
};

pub(crate) fn check(script: &Script, tables: &ScriptTables, settings: &Settings) -> Vec<FileError> {
    let faults = script.uses.game_calls.iter().filter_map(|call| fault(call, tables, settings));
    let unknown = |(name, position): &Literal| {
        Some((*position, settings.variables.named(name).err()?.to_string()))
    };
    let faults = faults.chain(script.uses.variables.iter().filter_map(unknown));
    faults.map(|(position, cause)| script.error(position, cause)).collect()
}

fn fault(call: &GameCall, tables: &ScriptTables, settings: &Settings) -> Option<Fault> {
    let from_end = |index: usize| call.args.iter().rev().nth(index)?.as_ref();
    let (component, path) = match call.name {
        "pressed" | "held" | "released" => {
            let (action, position) = from_end(0)?;
            return Some((*position, action_named(action, settings).err()?));
        }
        "has" | "find_all" => (from_end(0)?, None),
        "get" if call.args.len() >= 2 => (from_end(1)?, from_end(0)),
        "set" | "set_flag" if call.args.len() >= 3 => (from_end(2)?, from_end(1)),
        _ => return None,
    };
    match owner_named(&component.0, tables) {
        Err(unknown) => Some((component.1, unknown.to_string())),
        Ok(owner) => path_fault(call, &owner, path?, tables),
    }
}

fn path_fault(
    call: &GameCall,
    owner: &Owner,
    (path, position): &Literal,
    tables: &ScriptTables,
) -> Option<Fault> {
    let cause = match owner.schema(tables).ok()?.resolve(path) {
        Err(error) => error.to_string(),
        Ok((_, Kind::Bool | Kind::Optional(_))) => return None,
        Ok(_) if call.name == "set_flag" => format!("`{path}` is not a tick box; use `set`"),
        Ok(_) => return None,
    };
    Some((*position, cause))
}

/// Its place among the settings' actions.
pub(crate) fn action_named(name: &str, settings: &Settings) -> Result<usize, String> {
    let names = || settings.actions.iter().map(|action| &action.name);
    (names().position(|known| known == name))
        .ok_or_else(|| Unknown::new("action", name, names()).to_string())
}

/// The component that `name` means, whichever node may have it.
pub(crate) fn owner_named(name: &str, tables: &ScriptTables) -> Result<Owner, Unknown> {
    let script = |name: &String| Owner::Script(name.clone());
    let builtins = ComponentKind::ALL.iter().map(|kind| kind.identifier());
    let known = builtins.chain(tables.keys().cloned()).chain([Owner::Node.name().into()]);
    let builtin = ComponentKind::from_name(name);
    (tables.get_key_value(name).map(|(name, _)| script(name)))
        .or_else(|| builtin.filter(|kind| !kind.yields_to_scripts()).map(Owner::Builtin))
        .or_else(|| tables.keys().find(|known| same_name(known, name)).map(script))
        .or_else(|| builtin.map(Owner::Builtin))
        .or_else(|| same_name(name, Owner::Node.name()).then_some(Owner::Node))
        .ok_or_else(|| Unknown::new("component", name, known))
}
