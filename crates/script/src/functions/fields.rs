//! Any field of any node, by component and path.

use belfry_reflect::{Kind, Value};
use belfry_scene::{Address, NodeId, Owner, components::ComponentKind};
use glam::DVec2;
use rhai::{Dynamic, Engine};

use crate::{
    CallError, Host,
    call::{Outcome, with_call},
    convert::{dynamic_of, value_of},
    names::owner_named,
};

/// For a list that a script puts in a built-in component: splitting an Outline costs more than its length.
const MAX_LIST: usize = 256;

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_fn("get", |component: &str, path: &str| get(None, component, path))
        .register_fn("get", |node: NodeId, component: &str, path: &str| {
            get(Some(node), component, path)
        })
        .register_fn("set", |component: &str, path: &str, value: Dynamic| {
            set(None, component, path, value_of(&value)?)
        })
        .register_fn("set", |node: NodeId, component: &str, path: &str, value: Dynamic| {
            set(Some(node), component, path, value_of(&value)?)
        })
        .register_fn("set_flag", |component: &str, path: &str, ticked: bool| {
            set(None, component, path, Value::Bool(ticked))
        })
        .register_fn("set_flag", |node: NodeId, component: &str, path: &str, ticked: bool| {
            set(Some(node), component, path, Value::Bool(ticked))
        });
    node_function!(engine, "has", |host, node, component: &str| {
        let owner = owner_named(component, host.tables())?;
        Ok(host.node(node).is_ok_and(|node| node.component(&owner).is_some()))
    });

    let body = |path: &str| Address::new(ComponentKind::CharacterBody, path);
    for name in ["velocity", "grounded"] {
        node_function!(engine, name, |host, node| Ok(dynamic_of(
            host.read(node, &body(name))?,
            &[]
        )));
    }
    node_function!(engine, "set_velocity", |host, node, velocity: DVec2| {
        host.write(node, &body("velocity"), Value::Vec2(velocity))
    });
}

fn get(node: Option<NodeId>, component: &str, path: &str) -> Outcome<Dynamic> {
    with_call(|host, call| {
        let node = node.unwrap_or(call.node);
        let address = owner_on(host, node, component)?.at(path);
        let value =
            call.in_step_with_fields(host, (node, &address), |host| host.read(node, &address))?;
        Ok(dynamic_of(value, &host.document().settings.layers))
    })
}

fn set(node: Option<NodeId>, component: &str, path: &str, value: Value) -> Outcome<()> {
    with_call(|host, call| {
        let node = node.unwrap_or(call.node);
        let address = owner_on(host, node, component)?.at(path);
        let value = with_layers_read(host, &address, value)?;
        if longest_list(&value) > MAX_LIST && !matches!(address.owner, Owner::Script(_)) {
            return Err(format!("a script can put at most {MAX_LIST} items in a field").into());
        }
        call.in_step_with_fields(host, (node, &address), |host| host.write(node, &address, value))
    })
}

/// Scripts give layers by name, which only the settings know.
pub(super) fn with_layers_read(
    host: &dyn Host,
    address: &Address,
    value: Value,
) -> Result<Value, CallError> {
    match (&value, address.owner.schema(host.tables())) {
        (Value::Text(text), Ok(schema))
            if matches!(schema.resolve(&address.path), Ok((_, Kind::Layers))) =>
        {
            Ok(schema.parse_at(&address.path, text, host.document())?)
        }
        _ => Ok(value),
    }
}

pub(super) fn owner_on(host: &dyn Host, id: NodeId, component: &str) -> Result<Owner, CallError> {
    let node = host.node(id)?;
    node.owner_named(component).map_err(|_| match owner_named(component, host.tables()) {
        Ok(owner) => format!("`{}` has no {}", node.name, owner.name()).into(),
        Err(unknown) => unknown.into(),
    })
}

fn longest_list(value: &Value) -> usize {
    match value {
        Value::List(items) => items.iter().map(longest_list).fold(items.len(), usize::max),
        Value::Group(fields) => {
            fields.iter().map(|(_, value)| longest_list(value)).fold(0, usize::max)
        }
        _ => 0,
    }
}
