//! The fields and functions of scripts on other nodes.

use std::sync::Arc;

use belfry_reflect::Unknown;
use belfry_scene::{Address, NodeId, Owner};
use rhai::{Dynamic, Engine, EvalAltResult, NativeCallContext as Context, Position};

use crate::{
    CallError, Host, Script,
    call::{Outcome, with_call},
    convert::{dynamic_of, value_of},
};

pub(super) fn register(engine: &mut Engine) {
    // Rhai takes `node.field` for `node["field"]`, where there is no property of that name.
    engine
        .register_indexer_get(|node: &mut NodeId, field: &str| read(*node, field))
        .register_indexer_set(|node: &mut NodeId, field: &str, value: Dynamic| {
            write(*node, field, &value)
        })
        .register_fn("invoke", |it: Context, node: NodeId, name: &str| {
            invoke(&it, node, name, vec![])
        })
        .register_fn("invoke", |it: Context, node: NodeId, name: &str, a: Dynamic| {
            invoke(&it, node, name, vec![a])
        })
        .register_fn("invoke", |it: Context, node: NodeId, name: &str, a: Dynamic, b: Dynamic| {
            invoke(&it, node, name, vec![a, b])
        })
        .register_fn(
            "invoke",
            |it: Context, node: NodeId, name: &str, a: Dynamic, b: Dynamic, c: Dynamic| {
                invoke(&it, node, name, vec![a, b, c])
            },
        )
        .register_fn(
            "invoke",
            |it: Context,
             node: NodeId,
             name: &str,
             a: Dynamic,
             b: Dynamic,
             c: Dynamic,
             d: Dynamic| invoke(&it, node, name, vec![a, b, c, d]),
        );
}

fn read(node: NodeId, field: &str) -> Outcome<Dynamic> {
    with_call(|host, call| {
        let address = address_of(host, node, field)?;
        let value =
            call.in_step_with_fields(host, (node, &address), |host| host.read(node, &address))?;
        Ok(dynamic_of(value, &[]))
    })
}

fn write(node: NodeId, field: &str, value: &Dynamic) -> Outcome<()> {
    // After a method such as `node.name.trim()`, Rhai assigns by itself, and drops only this kind of error.
    if matches!(field, "name" | "position") {
        return Err(EvalAltResult::ErrorIndexingType("Node".into(), Position::NONE).into());
    }
    with_call(|host, call| {
        let (address, value) = (address_of(host, node, field)?, value_of(value)?);
        call.in_step_with_fields(host, (node, &address), |host| host.write(node, &address, value))
    })
}

fn invoke(context: &Context, node: NodeId, function: &str, args: Vec<Dynamic>) -> Outcome<Dynamic> {
    with_call(|host, call| {
        let (name, all) = (&host.node(node)?.name, scripts_on(host, node)?);
        let script =
            only(name, function, all.iter().filter(|it| it.defines(function, args.len())))?;
        let missing = || {
            format!(
                "no script on `{name}` has a function `{function}` with {} parameters",
                args.len()
            )
        };
        let script = script.ok_or_else(missing)?.clone();
        call.invoke(host, (node, script), (function, args), context.call_level())
    })
}

fn address_of(host: &dyn Host, node: NodeId, field: &str) -> Result<Address, CallError> {
    let (name, all) = (&host.node(node)?.name, scripts_on(host, node)?);
    let having = all.iter().filter(|it| it.table.schema.fields.iter().any(|it| it.name == field));
    let script = only(name, field, having)?.ok_or_else(|| {
        let known = all.iter().flat_map(|it| &it.table.schema.fields).map(|it| &*it.name);
        format!("in the scripts on `{name}`, {}", Unknown::new("field", field, known))
    })?;
    Ok(Owner::Script(script.name.clone()).at(field))
}

fn scripts_on(host: &dyn Host, node: NodeId) -> Result<Vec<Arc<Script>>, CallError> {
    let names = host.node(node)?.components.iter().filter_map(|it| it.script());
    Ok(names.filter_map(|name| host.scripts().working(name).cloned()).collect())
}

/// The one of a node's scripts that has `member`.
fn only<'a>(
    node: &str,
    member: &str,
    mut having: impl Iterator<Item = &'a Arc<Script>>,
) -> Result<Option<&'a Arc<Script>>, String> {
    match (having.next(), having.next()) {
        (Some(one), Some(other)) => Err(format!(
            "both {} and {} on `{node}` have `{member}`; rename one",
            one.name, other.name
        )),
        (one, _) => Ok(one),
    }
}
