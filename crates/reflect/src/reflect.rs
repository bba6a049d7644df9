//! The traits that the derive implements, and their implementations for plain types.

use glam::{DVec2, IVec2};

use crate::{AssetPath, Color, Kind, Layers, NodeId, Schema, Value};

/// Something that a field can hold.
pub trait Reflect {
    fn kind() -> Kind
    where
        Self: Sized;

    fn to_value(&self) -> Value;

    /// Takes a value that has passed [`Field::accept`](crate::Field::accept), and ignores any other.
    fn assign(&mut self, value: &Value);

    fn child(&self, _key: &str) -> Option<&dyn Reflect> {
        None
    }

    fn child_mut(&mut self, _key: &str) -> Option<&mut dyn Reflect> {
        None
    }

    /// Whether the field `key` has any effect, given the others. The Inspector dims it if not.
    fn has_effect(&self, _key: &str) -> bool {
        true
    }
}

/// A struct with a field table.
pub trait Record: Reflect + Default {
    fn schema() -> &'static Schema;
}

macro_rules! plain {
    ($($type:ty => $variant:ident),*) => {$(
        impl Reflect for $type {
            fn kind() -> Kind {
                Kind::$variant
            }
            fn to_value(&self) -> Value {
                Value::$variant(self.clone())
            }
            fn assign(&mut self, value: &Value) {
                if let Value::$variant(value) = value {
                    self.clone_from(value);
                }
            }
        }
    )*};
}
plain!(bool => Bool, f64 => Float, String => Text, Color => Color, Layers => Layers);

impl Reflect for Value {
    fn kind() -> Kind {
        Kind::Any
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn assign(&mut self, value: &Value) {
        self.clone_from(value);
    }
}

macro_rules! whole {
    ($($type:ty),*) => {$(
        impl Reflect for $type {
            fn kind() -> Kind {
                Kind::Int
            }
            fn to_value(&self) -> Value {
                Value::Int((*self).into())
            }
            fn assign(&mut self, value: &Value) {
                if let Some(number) = value.as_f64() {
                    *self = number as Self;
                }
            }
        }
    )*};
}
whole!(i32, u32);

macro_rules! pair {
    ($($type:ty => $convert:expr),*) => {$(
        impl Reflect for $type {
            fn kind() -> Kind {
                Kind::Vec2
            }
            fn to_value(&self) -> Value {
                Value::Vec2((*self).into())
            }
            fn assign(&mut self, value: &Value) {
                if let Value::Vec2(pair) = value {
                    *self = $convert(*pair);
                }
            }
            fn child(&self, key: &str) -> Option<&dyn Reflect> {
                match key { "x" => Some(&self.x), "y" => Some(&self.y), _ => None }
            }
            fn child_mut(&mut self, key: &str) -> Option<&mut dyn Reflect> {
                match key { "x" => Some(&mut self.x), "y" => Some(&mut self.y), _ => None }
            }
        }
    )*};
}
pair!(DVec2 => |pair| pair, IVec2 => |pair: DVec2| pair.round().as_ivec2());

macro_rules! reference {
    ($($type:ty => $variant:ident),*) => {$(
        impl Reflect for Option<$type> {
            fn kind() -> Kind {
                Kind::$variant
            }
            fn to_value(&self) -> Value {
                self.clone().map_or(Value::None, Value::$variant)
            }
            fn assign(&mut self, value: &Value) {
                *self = if let Value::$variant(target) = value { Some(target.clone()) } else { None };
            }
        }
    )*};
}
reference!(NodeId => Node, AssetPath => Asset);

impl<T: Record> Reflect for Option<T> {
    fn kind() -> Kind {
        Kind::Optional(T::schema())
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn assign(&mut self, value: &Value) {
        match value {
            Value::None => *self = None,
            value => self.get_or_insert_default().assign(value),
        }
    }

    fn child(&self, key: &str) -> Option<&dyn Reflect> {
        self.as_ref()?.child(key)
    }

    fn child_mut(&mut self, key: &str) -> Option<&mut dyn Reflect> {
        self.get_or_insert_default().child_mut(key)
    }

    fn has_effect(&self, key: &str) -> bool {
        self.as_ref().is_some_and(|inner| inner.has_effect(key))
    }
}

impl<T: Reflect + Default> Reflect for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn assign(&mut self, value: &Value) {
        if let Value::List(items) = value {
            self.resize_with(items.len(), T::default);
            self.iter_mut().zip(items).for_each(|(slot, item)| slot.assign(item));
        }
    }

    fn child(&self, key: &str) -> Option<&dyn Reflect> {
        Some(self.get(key.parse::<usize>().ok()?)?)
    }

    fn child_mut(&mut self, key: &str) -> Option<&mut dyn Reflect> {
        Some(self.get_mut(key.parse::<usize>().ok()?)?)
    }
}
