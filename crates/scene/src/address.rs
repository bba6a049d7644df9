//! Reading and writing any field of a node by its address.

use std::fmt;

use belfry_reflect::{FieldError, Kind, Record, Reflect, Schema, Unknown, Value, same_name};

use crate::{Node, ScriptTables, components::ComponentKind};

/// What a field belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Node,
    Builtin(ComponentKind),
    Script(String),
}

/// One field of a node: `position`, or `ColliderComponent.material.friction`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub owner: Owner,
    pub path: String,
}

impl From<ComponentKind> for Owner {
    fn from(kind: ComponentKind) -> Self {
        Self::Builtin(kind)
    }
}

impl Owner {
    /// The component that a file calls `name`.
    pub fn saved_as(name: &str) -> Self {
        let builtin = ComponentKind::ALL.iter().find(|kind| kind.name() == name);
        builtin.map_or_else(|| Self::Script(name.into()), |kind| Self::Builtin(*kind))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Node => "Node",
            Self::Builtin(kind) => kind.name(),
            Self::Script(name) => name,
        }
    }

    pub fn label(&self) -> &str {
        if let Self::Builtin(kind) = self { kind.label() } else { self.name() }
    }

    /// Its field table. A missing or broken script has none.
    pub fn schema<'a>(&self, scripts: &'a ScriptTables) -> Result<&'a Schema, Unknown> {
        match self {
            Self::Node => Ok(Node::schema()),
            Self::Builtin(kind) => Ok(kind.schema()),
            Self::Script(name) => (scripts.get(name).map(|table| &table.schema))
                .ok_or_else(|| Unknown::new("working script for", name, scripts.keys())),
        }
    }

    /// `path` in this owner.
    pub fn at(&self, path: impl Into<String>) -> Address {
        Address { owner: self.clone(), path: path.into() }
    }
}

impl Address {
    pub fn new(owner: impl Into<Owner>, path: impl Into<String>) -> Self {
        Self { owner: owner.into(), path: path.into() }
    }

    /// The reverse of `to_string`.
    pub(crate) fn saved_as(key: &str) -> Self {
        let (first, rest) = key.split_once('.').unwrap_or((key, ""));
        if Node::schema().fields.iter().any(|field| field.name == first) {
            Owner::Node.at(key)
        } else {
            Owner::saved_as(first).at(rest)
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.owner {
            Owner::Node => f.write_str(&self.path),
            owner if self.path.is_empty() => f.write_str(owner.name()),
            owner => write!(f, "{}.{}", owner.name(), self.path),
        }
    }
}

impl Node {
    /// The component of this node's that someone means by `name`, in any letter case, with or
    /// without `Component`. `Node` means its own fields.
    pub fn owner_named(&self, name: &str) -> Result<Owner, Unknown> {
        let owners =
            || self.components.iter().map(|component| component.owner()).chain([Owner::Node]);
        (owners().find(|owner| owner.name() == name))
            .or_else(|| {
                owners()
                    .find(|owner| same_name(owner.name(), name) || same_name(owner.label(), name))
            })
            .ok_or_else(|| {
                Unknown::new("component", name, owners().map(|owner| owner.name().to_owned()))
            })
    }

    /// The struct behind the node's own fields or a built-in component's.
    pub fn record(&self, owner: &Owner) -> Option<&dyn Reflect> {
        if *owner == Owner::Node {
            Some(self)
        } else {
            Some(self.component(owner)?.builtin()?.record())
        }
    }

    fn record_mut(&mut self, owner: &Owner) -> Option<&mut dyn Reflect> {
        if *owner == Owner::Node {
            Some(self)
        } else {
            Some(self.component_mut(owner)?.builtin_mut()?.record_mut())
        }
    }

    fn lacks(&self, owner: &Owner) -> FieldError {
        FieldError::Invalid(format!("`{}` has no {}", self.name, owner.name()))
    }

    /// A script's field reads as its default if its saved value no longer fits it.
    pub fn read(&self, address: &Address, scripts: &ScriptTables) -> Result<Value, FieldError> {
        let Address { owner, path } = address;
        let schema = owner.schema(scripts)?;
        if let Some(record) = self.record(owner) {
            return schema.get(record, path);
        }
        let component = self.component(owner).ok_or_else(|| self.lacks(owner))?;
        let (field, _) = schema.resolve(path)?;
        let saved = component.extra_fields.iter().find(|(name, _)| *name == field.name);
        let value = saved.and_then(|(_, value)| field.accept(value.clone(), &mut Vec::new()).ok());
        Ok(match (value.unwrap_or_else(|| field.default.clone()), path.rsplit_once('.')) {
            (Value::Vec2(pair), Some((_, axis))) => {
                Value::Float(if axis == "x" { pair.x } else { pair.y })
            }
            (value, _) => value,
        })
    }

    /// Checks the value's kind and range first.
    pub fn write(
        &mut self,
        address: &Address,
        value: Value,
        scripts: &ScriptTables,
    ) -> Result<(), FieldError> {
        let Address { owner, path } = address;
        let schema = owner.schema(scripts)?;
        if let Some(record) = self.record_mut(owner) {
            return schema.set(record, path, value);
        }
        let (field, _) = schema.resolve(path)?;
        let value =
            match (self.read(&owner.at(&*field.name), scripts)?, schema.accept_at(path, value)?) {
                (Value::Vec2(pair), Value::Float(x)) if path.ends_with(".x") => {
                    Value::Vec2(pair.with_x(x))
                }
                (Value::Vec2(pair), Value::Float(y)) => Value::Vec2(pair.with_y(y)),
                (_, value) => value,
            };
        self.set_extra_field(&owner.at(&*field.name), (value != field.default).then_some(value));
        Ok(())
    }

    /// Stores or forgets a value in a component's [`extra_fields`](crate::components::Component::extra_fields), unchecked.
    pub fn set_extra_field(&mut self, address: &Address, value: Option<Value>) {
        let Some(extra_fields) =
            self.component_mut(&address.owner).map(|component| &mut component.extra_fields)
        else {
            return;
        };
        match (extra_fields.iter().position(|(name, _)| *name == address.path), value) {
            (Some(index), Some(value)) => extra_fields[index].1 = value,
            (Some(index), None) => drop(extra_fields.remove(index)),
            (None, Some(value)) => extra_fields.push((address.path.clone(), value)),
            (None, None) => {}
        }
    }

    /// What [`Node::apply`] must be given to make `base` like this node. An empty path stands for a
    /// whole component, which is there (`true`) or not.
    pub fn differences(&self, base: &Self) -> Vec<(Address, Value)> {
        let none = ScriptTables::new();
        let gone = base
            .components
            .iter()
            .map(|component| component.owner())
            .filter(|owner| self.component(owner).is_none());
        let mut changes: Vec<_> = gone.map(|owner| (owner.at(""), Value::Bool(false))).collect();
        for owner in [Owner::Node]
            .into_iter()
            .chain(self.components.iter().map(|component| component.owner()))
        {
            let mut before = Self::default();
            let base = if owner == Owner::Node || base.component(&owner).is_some() {
                base
            } else {
                changes.push((owner.at(""), Value::Bool(true)));
                before.add(&owner);
                &before
            };
            let Ok(schema) = owner.schema(&none) else {
                changes.extend(extra_field_differences(&owner, self, base));
                continue;
            };
            if owner != Owner::Node && self.component(&owner) == base.component(&owner) {
                continue;
            }
            for (path, field) in schema.paths() {
                let address = owner.at(path);
                let (Ok(now), Ok(was)) = (self.read(&address, &none), base.read(&address, &none))
                else {
                    continue;
                };
                let (now, was) = match field.kind {
                    Kind::Group(_) => continue,
                    Kind::Optional(_) => {
                        (Value::Bool(now != Value::None), Value::Bool(was != Value::None))
                    }
                    _ => (field.kind.sparse(now), field.kind.sparse(was)),
                };
                let unticked = |(group, _): (&str, &str)| {
                    self.read(&owner.at(group), &none) == Ok(Value::None)
                };
                if now != was && !address.path.rsplit_once('.').is_some_and(unticked) {
                    changes.push((address, now));
                }
            }
        }
        changes
    }

    /// Makes one of the changes that [`Node::differences`] lists.
    pub fn apply(&mut self, address: &Address, value: Value) -> Result<(), FieldError> {
        match (&address.owner, address.path.as_str(), value) {
            (owner, "", Value::Bool(true)) => self.add(owner),
            (owner, "", Value::Bool(false)) => self.remove(owner),
            (owner, ..) if *owner != Owner::Node && self.component(owner).is_none() => {
                return Err(self.lacks(owner));
            }
            (Owner::Script(_), _, value) => {
                self.set_extra_field(address, (value != SCRIPT_DEFAULT).then_some(value))
            }
            (_, _, value) => self.write(address, value, &ScriptTables::new())?,
        }
        Ok(())
    }
}

/// In a list of differences: a script's field is back at the script's own default.
const SCRIPT_DEFAULT: Value = Value::Word(std::borrow::Cow::Borrowed("Default"));

fn extra_field_differences(owner: &Owner, node: &Node, base: &Node) -> Vec<(Address, Value)> {
    let [now, was] = [node, base]
        .map(|node| node.component(owner).map_or(&[][..], |component| &component.extra_fields));
    let changed = now
        .iter()
        .filter(|entry| !was.contains(entry))
        .map(|(name, value)| (owner.at(name), value.clone()));
    let reset = was.iter().filter(|(name, _)| now.iter().all(|(kept, _)| kept != name));
    changed.chain(reset.map(|(name, _)| (owner.at(name), SCRIPT_DEFAULT))).collect()
}
