//! What one row of a form knows about its value.

use belfry_reflect::{Field, Kind, Value};

use super::{FormAction, FormEdit};

/// One value's place in the form.
#[derive(Clone)]
pub struct Slot<'a> {
    pub field: &'a Field,
    pub kind: &'a Kind,
    pub path: String,
    pub label: String,
    /// Its accessible name.
    pub name: String,
    pub depth: usize,
    pub values: Vec<&'a Value>,
    /// What its dot resets it to. A list's items have no dots.
    pub base: Option<&'a Value>,
    pub dim: bool,
}

impl Slot<'_> {
    /// The slot of something that its value holds.
    pub fn inner(&self, key: &str, label: String) -> Self {
        Self {
            path: format!("{}.{key}", self.path),
            name: format!("{} {label}", self.name),
            label,
            depth: self.depth + 1,
            values: self.values.iter().filter_map(|value| value.child(key)).collect(),
            ..self.clone()
        }
    }

    pub fn value(&self) -> &Value {
        self.values.first().copied().unwrap_or(&Value::None)
    }

    pub fn is_mixed(&self) -> bool {
        self.values.iter().any(|value| *value != self.value())
    }

    pub fn is_changed(&self) -> bool {
        !self.field.readonly
            && self.base.is_some_and(|base| self.values.iter().any(|value| *value != base))
    }

    pub fn set(&self, value: Value) -> FormEdit {
        FormEdit {
            path: self.path.clone(),
            label: self.field.label.to_string(),
            action: FormAction::Set(value),
        }
    }

    pub fn tip(&self) -> String {
        self.field
            .unit
            .map_or(self.field.help.to_string(), |unit| format!("{} In {unit}.", self.field.help))
    }
}
