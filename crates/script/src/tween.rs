//! The way from one value to another.

use belfry_reflect::{Color, Value};
use belfry_scene::{Address, ScriptTables, components::Easing};

pub(crate) const EASINGS: [(&str, Easing); 7] = [
    ("linear", Easing::Linear),
    ("in", Easing::In),
    ("out", Easing::Out),
    ("in_out", Easing::InOut),
    ("back", Easing::Back),
    ("elastic", Easing::Elastic),
    ("bounce", Easing::Bounce),
];

/// Both ends are numbers, pairs or colours, of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    pub from: Value,
    pub to: Value,
    pub easing: Easing,
}

impl Tween {
    /// Its value at a share of its time, from 0 to 1. An overshoot that the field won't take stops at the end.
    pub fn within(&self, time: f64, address: &Address, scripts: &ScriptTables) -> Value {
        let value = self.at(time);
        let fits = || {
            address
                .owner
                .schema(scripts)
                .is_ok_and(|it| it.accept_at(&address.path, value.clone()).is_ok())
        };
        if self.easing.apply(time) <= 1.0 || fits() { value } else { self.to.clone() }
    }

    fn at(&self, time: f64) -> Value {
        let share = self.easing.apply(time);
        // Rounding mustn't take it past an end, which may be the field's limit.
        let mix = |from: f64, to: f64| {
            let mixed = from + (to - from) * share;
            if share > 1.0 { mixed } else { mixed.clamp(from.min(to), from.max(to)) }
        };
        match (&self.from, &self.to) {
            _ if time >= 1.0 => self.to.clone(),
            (Value::Int(from), Value::Int(to)) => {
                Value::Int(mix(*from as f64, *to as f64).round() as i64)
            }
            (Value::Vec2(from), Value::Vec2(to)) => {
                Value::Vec2((mix(from.x, to.x), mix(from.y, to.y)).into())
            }
            (Value::Color(from), Value::Color(to)) => {
                Value::Color(Color(std::array::from_fn(|part| {
                    mix(from.0[part].into(), to.0[part].into()).round() as u8
                })))
            }
            (from, to) => from
                .as_f64()
                .zip(to.as_f64())
                .map_or(to.clone(), |(from, to)| Value::Float(mix(from, to))),
        }
    }
}
