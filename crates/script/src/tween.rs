//! The way from one value to another.

use belfry_reflect::{Color, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Easing {
    Linear,
    In,
    Out,
    InOut,
}

/// Both ends are numbers, pairs or colours, of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    pub from: Value,
    pub to: Value,
    pub easing: Easing,
}

impl Easing {
    pub(crate) const NAMED: [(&str, Self); 4] =
        [("linear", Self::Linear), ("in", Self::In), ("out", Self::Out), ("in_out", Self::InOut)];

    fn apply(self, time: f64) -> f64 {
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => time * (2.0 - time),
            Self::InOut => time * time * (3.0 - 2.0 * time),
        }
    }
}

impl Tween {
    /// Its value at a share of its time, from 0 to 1.
    pub fn at(&self, time: f64) -> Value {
        let share = self.easing.apply(time);
        // Rounding mustn't take it past an end, which may be the field's limit.
        let mix =
            |from: f64, to: f64| (from + (to - from) * share).clamp(from.min(to), from.max(to));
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
