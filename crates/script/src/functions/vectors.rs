//! `Vec2`.

use glam::DVec2;
use rhai::{Dynamic, Engine};

use crate::{
    call::Outcome,
    convert::{number, pair},
};

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<DVec2>("Vec2");
    for name in ["vec2", "Vec2"] {
        engine.register_fn(name, |x: Dynamic, y: Dynamic| Outcome::Ok(pair(&x, &y)?));
    }
    for (name, axis) in [("x", 0), ("y", 1)] {
        engine
            .register_get(name, move |vector: &mut DVec2| vector[axis])
            .register_set(name, move |vector: &mut DVec2, to: f64| vector[axis] = to)
            .register_set(name, move |vector: &mut DVec2, to: i32| vector[axis] = to.into());
    }
    for shown in ["to_string", "to_debug"] {
        engine.register_fn(shown, |vector: DVec2| format!("({}, {})", vector.x, vector.y));
    }
    engine
        .register_fn("==", |a: DVec2, b: DVec2| a == b)
        .register_fn("!=", |a: DVec2, b: DVec2| a != b)
        .register_fn("+", |a: DVec2, b: DVec2| a + b)
        .register_fn("-", |a: DVec2, b: DVec2| a - b)
        .register_fn("-", |a: DVec2| -a)
        .register_fn("*", |a: DVec2, b: DVec2| a * b)
        .register_fn("*", |a: DVec2, by: Dynamic| Outcome::Ok(a * number(&by)?))
        .register_fn("*", |by: Dynamic, a: DVec2| Outcome::Ok(a * number(&by)?))
        .register_fn("/", |a: DVec2, b: DVec2| a / b)
        .register_fn("/", |a: DVec2, by: Dynamic| Outcome::Ok(a / number(&by)?))
        .register_fn("length", DVec2::length)
        .register_fn("distance", DVec2::distance)
        .register_fn("dot", DVec2::dot)
        .register_fn("normalized", DVec2::normalize_or_zero)
        .register_fn("angle", |a: DVec2| libm::atan2(a.y, a.x))
        .register_fn("rotated", |a: DVec2, radians: Dynamic| {
            let (sin, cos) = libm::sincos(number(&radians)?);
            Outcome::Ok(DVec2::new(cos, sin).rotate(a))
        })
        .register_fn("lerp", |from: DVec2, to: DVec2, share: Dynamic| {
            Outcome::Ok(from + (to - from) * number(&share)?)
        });
}
