//! Edits to a running scene, by scripts and by hand.

use std::sync::Arc;

use belfry_reflect::Value;
use belfry_scene::{
    Address, Document, Node, NodeId, Owner, Scene,
    components::{CharacterBody, ComponentKind, Exit},
};
use belfry_script::Scripts;

use crate::{game::Game, host::NODE_WORK, library::Library};

impl Game {
    pub fn adopt(&mut self, edited: Document) {
        let before = self.view();
        self.document = edited;
        let changed: Vec<NodeId> = self.document.scene.changed_since(&before.scene).collect();
        let mut may_name_scenes = false;
        for id in changed {
            let [old, new] = [&before, &self.document].map(|document| document.scene.node(id));
            let [old_parts, new_parts] = [old, new].map(|node| node.map(|node| &node.components));
            may_name_scenes |= old_parts != new_parts
                && new_parts.is_some_and(|parts| parts.iter().any(|it| it.builtin().is_none()));
            may_name_scenes |= old.and_then(Node::get::<Exit>) != new.and_then(Node::get::<Exit>);
            if let [Some(old), Some(new)] = [old, new].map(|node| node?.get::<CharacterBody>())
                && (old.velocity, old.drift) != (new.velocity, new.drift)
            {
                self.space.set_velocity(id.0, new.velocity);
                self.space.set_drift(id.0, new.drift);
            }
            self.absorb(&before.scene, id);
        }
        self.absorb_tiles(&before);
        if may_name_scenes {
            self.restock();
        }
        self.aim_camera(0.0);
    }

    pub fn set_scripts(&mut self, scripts: Scripts) {
        self.scripts = scripts;
        self.cast.recheck_all();
        self.restock();
    }

    fn restock(&mut self) {
        Library::stock(&mut self.library, &self.document, &self.scripts);
    }

    /// Makes a change to one node's own fields, or to the tree below it, and has it act.
    pub fn edit_tree(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Scene) -> Result<(), String>,
    ) -> Result<(), String> {
        self.write_bodies_round(id);
        let before = self.document.scene.clone();
        edit(&mut self.document.scene)?;
        for id in self.document.scene.changed_since(&before).collect::<Vec<_>>() {
            self.absorb(&before, id);
        }
        Ok(())
    }

    /// Has one node's change act. In both scenes, the bodies above and below it are written out.
    fn absorb(&mut self, before: &Scene, id: NodeId) {
        let scene = self.document.scene.clone();
        let (old, Some(new)) = (before.node(id), scene.node(id)) else {
            if let Some(old) = before.node(id) {
                let last_seen = old.clone().at(before.world_position(id));
                self.departed.insert(id, (self.steps, Arc::new(last_seen)));
            }
            return self.rebuild(id);
        };
        let frame = |scene: &Scene, node: &Node| {
            let is_body = node.get::<CharacterBody>().is_some();
            (scene.parent(id), node.active, node.rotation, node.scale, is_body)
        };
        let reframed = old.map(|old| frame(before, old)) != Some(frame(&scene, new));
        if old.is_some_and(|old| old.components != new.components || old.name != new.name) {
            self.rebuild(id);
        }
        if !reframed && old.is_some_and(|old| old.position == new.position) {
            return;
        }
        for below in scene.subtree(id) {
            if self.space.body(below.0).is_some() {
                let position = scene.world_position(below);
                if before.node(below).is_none() || position != before.world_position(below) {
                    self.space.set_position(below.0, position);
                }
            }
            if reframed { self.rebuild(below) } else { self.shift(below) }
        }
    }

    /// Any field, as a view would have it.
    pub fn read_field(&self, id: NodeId, node: &Node, address: &Address) -> Result<Value, String> {
        let tables = self.scripts.tables();
        let stored = node.read(address, tables).map_err(|error| error.to_string())?;
        let Some(body) = self.space.body(id.0) else { return Ok(stored) };
        let (name, axis) = address.path.split_once('.').unwrap_or((&address.path, ""));
        let pair = match (&address.owner, name) {
            (Owner::Node, "position") => {
                self.position_in_parent(id, body.position).unwrap_or(node.position)
            }
            (Owner::Builtin(ComponentKind::CharacterBody), "velocity") => body.velocity,
            (Owner::Builtin(ComponentKind::CharacterBody), "drift") => body.drift,
            (Owner::Builtin(ComponentKind::CharacterBody), "grounded") => {
                return Ok(Value::Bool(body.grounded));
            }
            _ => return Ok(stored),
        };
        Ok(match axis {
            "x" => Value::Float(pair.x),
            "y" => Value::Float(pair.y),
            _ => Value::Vec2(pair),
        })
    }

    /// Writes any field of a node that is in the scene, and has it act.
    pub fn write_field(
        &mut self,
        id: NodeId,
        address: &Address,
        value: Value,
    ) -> Result<(), String> {
        let scripts = self.scripts.clone();
        let write = |scene: &mut Scene| match scene.node_mut(id) {
            Some(node) => node.write(address, value, scripts.tables()).map_err(|it| it.to_string()),
            None => Ok(()),
        };
        match (&address.owner, address.path.split('.').next()) {
            (Owner::Node, _) => self.edit_tree(id, write),
            (
                Owner::Script(_)
                | Owner::Builtin(
                    ComponentKind::Sprite | ComponentKind::Signal | ComponentKind::Label,
                ),
                _,
            ) => write(&mut self.document.scene),
            (Owner::Builtin(ComponentKind::CharacterBody), Some("grounded")) => {
                Err("`grounded` can only be read".into())
            }
            (Owner::Builtin(ComponentKind::CharacterBody), Some("velocity" | "drift")) => {
                self.write_motion(id, write)
            }
            (Owner::Builtin(_), _) => {
                write(&mut self.document.scene)?;
                self.work += NODE_WORK;
                self.fetch_map(id)?;
                self.rebuild(id);
                Ok(())
            }
        }
    }

    /// A path such as `velocity.y` leaves the rest as it is, so the node is brought up to date first.
    fn write_motion(
        &mut self,
        id: NodeId,
        write: impl FnOnce(&mut Scene) -> Result<(), String>,
    ) -> Result<(), String> {
        let scene = &mut self.document.scene;
        let body = scene.node_mut(id).and_then(Node::get_mut::<CharacterBody>);
        if let (Some(body), Some(now)) = (body, self.space.body(id.0)) {
            (body.velocity, body.drift) = (now.velocity, now.drift);
        }
        write(scene)?;
        if let Some(body) = scene.node(id).and_then(Node::get::<CharacterBody>) {
            self.space.set_velocity(id.0, body.velocity);
            self.space.set_drift(id.0, body.drift);
        }
        Ok(())
    }
}
