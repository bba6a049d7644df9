//! One node: its own fields and its components. The [`Scene`](crate::Scene) knows where it hangs.

use std::{f64::consts::FRAC_PI_2, sync::Arc};

use belfry_reflect::{AssetPath, NodeId, PathValue, Reflect, Value, ron_file::Comments};
use glam::{DAffine2, DVec2};

use crate::{
    Owner,
    components::{Component, IsComponent},
};

/// A node's place is measured from its parent's.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Node {
    /// What the Hierarchy, scripts and the command line call it.
    pub name: String,
    /// How far it is from its parent. x runs right and y runs down.
    pub position: DVec2,
    /// How far it is turned, clockwise.
    #[field(step = 0.005, unit = "radians")]
    pub rotation: f64,
    /// How much larger than life it and its children are.
    #[field(min = -1e6, max = 1e6, step = 0.01)]
    pub scale: DVec2,
    /// Untick it and neither it nor its children are drawn. They still act.
    #[field(fold = "State")]
    pub visible: bool,
    /// Untick it and it is out of the game, with its children: not drawn, not solid, and running no script.
    #[field(fold = "State")]
    pub active: bool,
    /// Tick it and clicks in the Viewport pass through it and its children.
    #[field(fold = "State")]
    pub locked: bool,
    /// Tick it and it goes on, with its children, while a menu, a dialogue or a script has paused the game.
    #[field(fold = "State")]
    pub runs_in_pause: bool,
    #[field(skip)]
    pub components: Vec<Component>,
    #[field(skip)]
    pub origin: Origin,
    /// What its file has that this version doesn't know.
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

/// Whether a node comes from a prefab.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Own,
    /// It stands for a prefab's root.
    Instance {
        prefab: AssetPath,
        /// Overrides that fit nothing in the prefab as it is now, kept for when they do again.
        unused: Arc<[PathValue]>,
    },
    /// It is the copy, in `instance`, of the prefab's node `source`.
    Part { instance: NodeId, source: NodeId },
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            position: DVec2::ZERO,
            rotation: 0.0,
            scale: DVec2::ONE,
            visible: true,
            active: true,
            locked: false,
            runs_in_pause: false,
            components: Vec::new(),
            origin: Origin::Own,
            extra_fields: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Node {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn at(self, position: DVec2) -> Self {
        Self { position, ..self }
    }

    pub fn with(mut self, component: impl Into<Component>) -> Self {
        self.put(component);
        self
    }

    /// Adds a component, in the place of any of the same kind.
    pub fn put(&mut self, component: impl Into<Component>) {
        let component = component.into();
        match self.component_mut(&component.owner()) {
            Some(old) => *old = component,
            None => self.components.push(component),
        }
    }

    /// Adds a component with its defaults, unless it is there.
    pub fn add(&mut self, owner: &Owner) {
        if self.component(owner).is_none() {
            self.components.extend(Component::new(owner));
        }
    }

    pub fn remove(&mut self, owner: &Owner) {
        self.components.retain(|component| !component.is(owner));
    }

    pub fn get<T: IsComponent>(&self) -> Option<&T> {
        self.components.iter().find_map(|component| T::inside(component.builtin()?))
    }

    pub fn get_mut<T: IsComponent>(&mut self) -> Option<&mut T> {
        self.components.iter_mut().find_map(|component| T::inside_mut(component.builtin_mut()?))
    }

    pub fn component(&self, owner: &Owner) -> Option<&Component> {
        self.components.iter().find(|component| component.is(owner))
    }

    pub fn component_mut(&mut self, owner: &Owner) -> Option<&mut Component> {
        self.components.iter_mut().find(|component| component.is(owner))
    }

    #[inline]
    pub fn parent_from_node(&self) -> DAffine2 {
        let x_axis = if self.rotation == 0.0 { DVec2::X } else { self.heading() };
        DAffine2::from_cols(x_axis * self.scale.x, x_axis.perp() * self.scale.y, self.position)
    }

    fn heading(&self) -> DVec2 {
        /// A typed 1.5708 means a quarter turn, and must leave a box's sides exactly upright.
        const NEARLY_SQUARE: f64 = 1e-4;
        let quarters = (self.rotation / FRAC_PI_2).round();
        if (self.rotation - quarters * FRAC_PI_2).abs() < NEARLY_SQUARE {
            [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
                [(quarters as i64).rem_euclid(4) as usize]
        } else {
            DVec2::from_angle(self.rotation)
        }
    }

    /// Shows `visit` every node and file that this node refers to, for it to read or change.
    pub fn visit_references(&mut self, visit: &mut dyn FnMut(&mut Value)) {
        for component in &mut self.components {
            if let Some(builtin) = component.builtin_mut() {
                visit_record(builtin.record_mut(), visit);
            }
            component.extra_fields.iter_mut().for_each(|(_, value)| visit_value(value, visit));
        }
        if let Origin::Instance { prefab, unused } = &mut self.origin {
            visit_path(prefab, visit);
            Arc::make_mut(unused).iter_mut().for_each(|(_, value)| visit_untyped(value, visit));
        }
    }

    /// Makes every reference to a node refer to `new_id` of it.
    pub fn rewire(&mut self, new_id: impl Fn(NodeId) -> NodeId) {
        self.visit_references(&mut |value| {
            if let Value::Node(id) = value {
                *id = new_id(*id);
            }
        });
    }
}

fn visit_value(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    value.for_each_leaf(&mut |leaf| {
        if matches!(leaf, Value::Node(_) | Value::Asset(_)) {
            visit(leaf);
        }
    });
}

/// With no field table to go by, text that names a kind of file counts as a reference.
fn visit_untyped(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    visit_value(value, visit);
    value.for_each_leaf(&mut |leaf| {
        if let Value::Text(text) = leaf
            && let Ok(mut path) = AssetPath::new(text)
            && path.kind().is_some()
            && path.as_str() == text
        {
            visit_path(&mut path, visit);
            *text = path.to_string();
        }
    });
}

pub(crate) fn visit_record(record: &mut dyn Reflect, visit: &mut dyn FnMut(&mut Value)) {
    let mut value = record.to_value();
    visit_value(&mut value, visit);
    record.assign(&value);
}

pub(crate) fn visit_path(path: &mut AssetPath, visit: &mut dyn FnMut(&mut Value)) {
    let mut value = Value::Asset(path.clone());
    visit(&mut value);
    if let Value::Asset(changed) = value {
        *path = changed;
    }
}
