//! Maths that gives the same bits everywhere. Rhai's own calls the platform's library.

use rhai::{Dynamic, Engine};

use crate::{call::Outcome, convert::number};

/// That of Rhai's own `**`.
const POWER_PRECEDENCE: u8 = 190;

pub(super) fn register(engine: &mut Engine) {
    let of_one = [
        ("sin", libm::sin as fn(f64) -> f64),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
        ("sqrt", libm::sqrt),
    ];
    for (name, function) in of_one {
        engine.register_fn(name, function).register_fn(name, move |x: i32| function(x.into()));
    }
    of_two(engine, "atan", libm::atan2);
    of_two(engine, "hypot", libm::hypot);
    of_two(engine, "log", |x, base| libm::log(x) / libm::log(base));

    // Rhai never looks for another `**` on numbers unless it is a custom operator.
    engine.disable_symbol("**").disable_symbol("**=");
    engine.register_custom_operator("**", POWER_PRECEDENCE).ok();
    of_two(engine, "**", libm::pow);
    engine.register_fn("**", |base: i32, power: i32| -> Outcome<i32> {
        (u32::try_from(power).ok().and_then(|power| base.checked_pow(power)))
            .ok_or_else(|| format!("{base} ** {power} is no i32").into())
    });

    engine
        .register_fn("clamp", |value: i32, low: i32, high: i32| value.max(low).min(high))
        .register_fn("clamp", |value: Dynamic, low: Dynamic, high: Dynamic| {
            Outcome::Ok(number(&value)?.max(number(&low)?).min(number(&high)?) + 0.0)
        })
        .register_fn("lerp", |from: Dynamic, to: Dynamic, share: Dynamic| {
            let from = number(&from)?;
            Outcome::Ok(from + (number(&to)? - from) * number(&share)?)
        });
}

fn of_two(engine: &mut Engine, name: &str, function: fn(f64, f64) -> f64) {
    engine
        .register_fn(name, function)
        .register_fn(name, move |a: f64, b: i32| function(a, b.into()))
        .register_fn(name, move |a: i32, b: f64| function(a.into(), b))
        .register_fn(name, move |a: i32, b: i32| function(a.into(), b.into()));
}
