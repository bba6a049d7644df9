//! Input, Signals, time, chance, rays and scenes.

use belfry_reflect::Value;
use belfry_scene::{Address, Layers, NodeId, components::ComponentKind};
use glam::DVec2;
use rhai::{Dynamic, Engine};

use super::fields::with_layers_read;
use crate::{Button, HookEffect, Host, call::with_idle_call, convert::number, names::action_named};

pub(super) fn register(engine: &mut Engine) {
    function!(engine, "emit", |host, me, word: &str| host.emit(me, word));
    function!(engine, "heard", |host, me, word: &str| Ok(host.heard(me, word)));

    button(engine, "pressed", |button| button.pressed);
    button(engine, "held", |button| button.held);
    button(engine, "released", |button| button.released);
    function!(engine, "pointer", |host, _| Ok(host.pointer().0));

    function!(engine, "step", |host, _| Ok(i32::try_from(host.step_number()).unwrap_or(i32::MAX)));
    function!(engine, "dt", |host, _| Ok(host.step_seconds()));

    function!(engine, "random", |host, _| Ok(random_share(host)));
    function!(engine, "random", |host, _, low: i32, high: i32| {
        let count = u64::from(low.abs_diff(high)) + 1;
        Ok(low.min(high).wrapping_add_unsigned((host.random_bits() % count) as u32))
    });
    function!(engine, "random", |host, _, low: Dynamic, high: Dynamic| {
        let (low, high) = (number(&low)?, number(&high)?);
        Ok(low + (high - low) * random_share(host))
    });
    function!(engine, "seed_random", |host, _, seed: i32| {
        host.seed_random(seed.cast_unsigned().into());
        Ok(())
    });

    function!(engine, "ray", |host, me, from: DVec2, to: DVec2| {
        Ok(ray(host, me, from, to, Layers::EVERYTHING))
    });
    function!(engine, "ray", |host, me, from: DVec2, to: DVec2, layers: &str| {
        let mask = Address::new(ComponentKind::Area, "mask");
        match with_layers_read(host, &mask, Value::Text(layers.into()))? {
            Value::Layers(layers) => Ok(ray(host, me, from, to, layers)),
            _ => Err(format!("`{layers}` names no layers").into()),
        }
    });

    function!(engine, "change_scene", |host, _, scene: &str| host.change_scene(scene));
}

fn button(engine: &mut Engine, name: &str, read: fn(Button) -> bool) {
    engine.register_fn(name, move |action: &str| {
        with_idle_call(|host, call| {
            let index = action_named(action, &host.document().settings)?;
            if let HookEffect::Idle { actions } = &mut call.effect {
                *actions |= 1_u64.unbounded_shl(index.try_into().unwrap_or(u32::MAX));
            }
            Ok(read(host.action(index)))
        })
    });
    function!(engine, format!("pointer_{name}"), |host, _| Ok(read(host.pointer().1)));
}

fn random_share(host: &mut dyn Host) -> f64 {
    (host.random_bits() >> (u64::BITS - f64::MANTISSA_DIGITS)) as f64
        / (1_u64 << f64::MANTISSA_DIGITS) as f64
}

fn ray(host: &mut dyn Host, me: NodeId, from: DVec2, to: DVec2, layers: Layers) -> Dynamic {
    /// A ray costs about one operation for this many units, up to its longest.
    const UNITS_PER_OPERATION: f64 = 16.0;
    host.spend((from.distance(to).min(1e6) / UNITS_PER_OPERATION) as usize);
    let Some(hit) = host.ray(from, to, layers, me) else { return Dynamic::UNIT };
    let parts = [
        ("node", Dynamic::from(hit.node)),
        ("point", Dynamic::from(hit.point)),
        ("normal", Dynamic::from(hit.normal)),
        ("distance", hit.distance.into()),
    ];
    Dynamic::from_map(parts.into_iter().map(|(name, part)| (name.into(), part)).collect())
}
