//! Delays and tweens.

use belfry_reflect::{Unknown, Value, same_name};
use belfry_scene::NodeId;
use rhai::{Dynamic, Engine};

use super::fields::owner_on;
use crate::{
    Tween,
    call::{Outcome, with_call},
    convert::{seconds, value_of},
    tween::EASINGS,
};

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_fn("after", |time: Dynamic, name: &str| after(&time, name, &[]))
        .register_fn("after", |time: Dynamic, name: &str, a: Dynamic| after(&time, name, &[a]))
        .register_fn("after", |time: Dynamic, name: &str, a: Dynamic, b: Dynamic| {
            after(&time, name, &[a, b])
        })
        .register_fn("cancel", |name: &str| {
            with_call(|host, call| {
                host.cancel_delays(call.node, call.component(), name);
                Ok(())
            })
        })
        .register_fn("tween", |component: &str, path: &str, to: Dynamic, time: Dynamic| {
            tween(None, (component, path), &to, &time, "linear")
        })
        .register_fn(
            "tween",
            |component: &str, path: &str, to: Dynamic, time: Dynamic, easing: &str| {
                tween(None, (component, path), &to, &time, easing)
            },
        )
        .register_fn(
            "tween",
            |node: NodeId, component: &str, path: &str, to: Dynamic, time: Dynamic| {
                tween(Some(node), (component, path), &to, &time, "linear")
            },
        )
        .register_fn(
            "tween",
            |node: NodeId,
             component: &str,
             path: &str,
             to: Dynamic,
             time: Dynamic,
             easing: &str| { tween(Some(node), (component, path), &to, &time, easing) },
        );
}

fn after(time: &Dynamic, function: &str, args: &[Dynamic]) -> Outcome<()> {
    with_call(|host, call| {
        if !call.script().defines(function, args.len()) {
            return Err(format!(
                "this script has no function `{function}` with {} parameters",
                args.len()
            )
            .into());
        }
        let args = args.iter().map(value_of).collect::<Result<_, _>>()?;
        host.delay(call.node, call.component(), (function, args), seconds(time)?)
    })
}

fn tween(
    node: Option<NodeId>,
    (component, path): (&str, &str),
    to: &Dynamic,
    time: &Dynamic,
    easing: &str,
) -> Outcome<()> {
    with_call(|host, call| {
        let node = node.unwrap_or(call.node);
        let address = owner_on(host, node, component)?.at(path);
        let known = EASINGS.into_iter().find(|(name, _)| same_name(name, easing));
        let (_, easing) =
            known.ok_or_else(|| Unknown::new("easing", easing, EASINGS.map(|it| it.0)))?;
        let from =
            call.in_step_with_fields(host, (node, &address), |host| host.read(node, &address))?;
        let to = address.owner.schema(host.tables())?.accept_at(path, value_of(to)?)?;
        if !matches!(to, Value::Int(_) | Value::Float(_) | Value::Vec2(_) | Value::Color(_)) {
            return Err(
                format!("`{path}` is no number, Vec2 or colour, so it can't be tweened").into()
            );
        }
        host.tween(node, address, Tween { from, to, easing }, seconds(time)?)
    })
}
