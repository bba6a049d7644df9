//! Dashes, launches, contacts and Health.

use belfry_reflect::Unknown;
use belfry_scene::{Address, NodeId, components::ComponentKind};
use glam::DVec2;
use rhai::{Dynamic, Engine};

use crate::{
    CallError, Drive, Host, Side,
    convert::{dynamic_of, seconds},
};

const SIDES: [(&str, Side); 4] = [
    ("left", Side::Left),
    ("right", Side::Right),
    ("floor", Side::Floor),
    ("ceiling", Side::Ceiling),
];

pub(super) fn register(engine: &mut Engine) {
    node_function!(engine, "dash", |host, node| host.drive(node, Drive::Dash));
    node_function!(engine, "launch", |host, node, velocity: DVec2| host
        .launch(node, velocity, 0.0));
    node_function!(engine, "launch", |host, node, velocity: DVec2, time: Dynamic| {
        host.launch(node, velocity, seconds(&time)?)
    });
    node_function!(engine, "facing", |host, node| host.facing(node));
    node_function!(engine, "touching", |host, node, side: &str| touching(host, node, side));

    node_function!(engine, "health", |host, node| {
        Ok(dynamic_of(host.read(node, &Address::new(ComponentKind::Health, "points"))?, &[]))
    });
    function!(engine, "damage", |host, me, amount: i32| host.damage(me, points(amount)?, me));
    function!(engine, "damage", |host, me, node: NodeId, amount: i32| host.damage(
        node,
        points(amount)?,
        me
    ));
    node_function!(engine, "heal", |host, node, amount: i32| host.heal(node, points(amount)?));
}

fn touching(host: &mut dyn Host, node: NodeId, name: &str) -> Result<Dynamic, CallError> {
    let side = SIDES.iter().find(|(known, _)| *known == name);
    let (_, side) = side.ok_or_else(|| Unknown::new("side", name, SIDES.map(|it| it.0)))?;
    Ok(host.touching(node, *side)?.map_or(Dynamic::UNIT, Dynamic::from))
}

fn points(amount: i32) -> Result<u32, String> {
    amount.try_into().map_err(|_| format!("points are counted from 0 up, not {amount}"))
}
