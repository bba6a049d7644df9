//! Reading and editing a running scene's fields, by scripts and by hand.

use std::sync::Arc;

use belfry_reflect::{Record, Value};
use belfry_scene::{
    Address, Document, Node, NodeId, Owner, Scene, ScriptTables,
    components::{CharacterBody, IsComponent},
};
use belfry_script::CallError;
use glam::DVec2;

use super::{ComponentSet, LiveScene, NODE_WORK, bodies::Motion};
use crate::level::Level;

/// What decides how a node's children are placed, and whether they are in the game.
#[derive(Clone, Copy, PartialEq)]
struct Frame {
    parent: Option<NodeId>,
    active: bool,
    rotation: f64,
    scale: DVec2,
    is_body: bool,
}

/// A node's Frame and Position.
type Placement = (Frame, DVec2);

fn placement(scene: &Scene, id: NodeId) -> Option<Placement> {
    let node = scene.node(id)?;
    let Node { active, rotation, scale, position, .. } = *node;
    let is_body = node.get::<CharacterBody>().is_some();
    Some((Frame { parent: scene.parent(id), active, rotation, scale, is_body }, position))
}

impl LiveScene {
    /// Any field, as a view would have it.
    pub fn read(
        &self,
        id: NodeId,
        address: &Address,
        tables: &ScriptTables,
    ) -> Result<Value, CallError> {
        let node = self.recent_node(id)?;
        let active_body = || self.body(id).zip(node.get::<CharacterBody>());
        Ok(match address.owner {
            Owner::Node if let Some((now, _)) = active_body() => {
                let position = self.position_in_parent(id, now.position).unwrap_or(node.position);
                Node::schema().get(&Node { position, ..node.clone() }, &address.path)?
            }
            Owner::Builtin(CharacterBody::KIND) if let Some((now, stored)) = active_body() => {
                let mut body = stored.clone();
                Motion::of_state(&now).write_to(&mut body);
                CharacterBody::schema().get(&body, &address.path)?
            }
            Owner::Node | Owner::Builtin(_) | Owner::Script(_) => node.read(address, tables)?,
        })
    }

    /// Writes any field, and has it act. Nothing happens to a node that has just left the scene.
    pub fn write(
        &mut self,
        id: NodeId,
        address: &Address,
        value: Value,
        level: &Level,
    ) -> Result<(), CallError> {
        let tables = level.scripts.tables();
        // Many scripts set a field on every step, mostly to what it holds. Fields of an unticked
        // group read as their defaults, and writing one must still tick it.
        let may_tick = || {
            let group = address.path.split_once('.').map(|(group, _)| address.owner.at(group));
            group.is_some_and(|group| self.read(id, &group, tables) == Ok(Value::None))
        };
        if (self.read(id, address, tables)? == value && !may_tick()) || !self.contains(id) {
            return Ok(());
        }
        let write = |scene: &mut Scene| {
            scene.node_mut(id).map_or(Ok(()), |node| Ok(node.write(address, value, tables)?))
        };
        match address.owner {
            Owner::Node => self.edit_own_fields(id, write),
            Owner::Script(_) => write(&mut self.document.scene),
            Owner::Builtin(CharacterBody::KIND) => self.edit_body(id, write),
            Owner::Builtin(kind) => {
                write(&mut self.document.scene)?;
                let fetched = self.fetch_map(id, &level.library);
                self.announce(id, kind);
                fetched
            }
        }
    }

    /// Moves a node that has no children, and no body at or above it, without the cost of a general
    /// edit. False if it isn't such a node, or the place is past the limit for fields.
    pub fn move_lone_node(&mut self, id: NodeId, position: DVec2) -> bool {
        let (mut depth, mut is_there) = (0, false);
        let is_lone = self.tree().upward(id).all(|(_, node)| {
            is_there |= depth == 0 && node.position == position;
            depth += 1;
            node.get::<CharacterBody>().is_none()
        });
        let is_in_range = position.abs().max_element() <= f64::from(i32::MAX);
        if !(is_lone && is_in_range && depth > 0) || self.tree().has_children(id) {
            return false;
        }
        if !is_there {
            self.spend(depth * NODE_WORK);
            self.document.scene.node_mut(id).into_iter().for_each(|node| node.position = position);
            self.sync_position(id);
        }
        true
    }

    /// A path such as `velocity.y` leaves the rest as it is, so the node is brought up to date first.
    fn edit_body(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Scene) -> Result<(), CallError>,
    ) -> Result<(), CallError> {
        let now = self.body(id);
        let Some(body) = self.get_mut::<CharacterBody>(id) else { return Ok(()) };
        now.iter().for_each(|now| Motion::of_state(now).write_to(body));
        let before = Motion::of(body);
        edit(&mut self.document.scene)?;
        let Some(body) = self.get_mut::<CharacterBody>(id) else { return Ok(()) };
        let after = Motion::of(body);
        if after.grounded != before.grounded {
            before.write_to(body);
            return Err(CallError::ReadOnly("grounded"));
        }
        if after.has_same_speed(before) {
            self.announce(id, CharacterBody::KIND);
        } else {
            after.give_to(&mut self.space, id);
        }
        Ok(())
    }

    fn edit_own_fields(
        &mut self,
        id: NodeId,
        edit: impl FnOnce(&mut Scene) -> Result<(), CallError>,
    ) -> Result<(), CallError> {
        let bodies = self.write_bodies_around(id).into_iter();
        let mut bodies: Vec<_> = bodies.map(|id| (id, self.tree().world_position(id))).collect();
        bodies.sort_by_key(|(id, _)| *id);
        let (before, name) = (placement(self.tree(), id), self.name_of(id).to_owned());
        edit(&mut self.document.scene)?;
        if self.name_of(id) != name {
            self.index_name(id, Some(&name));
            self.sync(id, ComponentSet::EVERYTHING);
        }
        self.follow_placement(id, before, |body| {
            bodies.binary_search_by_key(&body, |(id, _)| *id).ok().map(|index| bodies[index].1)
        });
        Ok(())
    }

    /// Changes a node's own fields, as a script's write would.
    pub fn edit_node(&mut self, id: NodeId, edit: impl FnOnce(&mut Node)) {
        let edited = self.edit_own_fields(id, |scene| {
            scene.node_mut(id).into_iter().zip([edit]).for_each(|(node, edit)| edit(node));
            Ok(())
        });
        debug_assert!(edited.is_ok());
    }

    /// Takes a node and all below it out of the scene.
    pub fn remove(&mut self, id: NodeId) -> Result<(), CallError> {
        self.write_bodies_around(id);
        let before = self.document.scene.clone();
        self.document.scene.remove(id)?;
        self.follow_edits(&before);
        Ok(())
    }

    /// Takes an edited version of `view`, which must be of this step.
    pub fn adopt(&mut self, view: &Document, edited: Document) {
        self.document = edited;
        self.follow_edits(&view.scene);
        self.follow_tile_edits(view);
        if (&view.variables, &view.settings.variables)
            != (&self.document.variables, &self.document.settings.variables)
        {
            self.sync_gained_moves();
        }
    }

    /// In both scenes, the nodes of the bodies above and below each change must be up to date.
    fn follow_edits(&mut self, before: &Scene) {
        let after = self.document.scene.clone();
        for id in after.changed_since(before) {
            let (old, new) = (before.node(id), after.node(id));
            if old.map(|node| &node.name) != new.map(|node| &node.name) {
                self.index_name(id, old.map(|node| node.name.as_str()));
            }
            match (old, new) {
                (Some(old), None) => {
                    self.removed[0].insert(id, Arc::new(old.clone().at(before.world_position(id))));
                    self.sync(id, ComponentSet::EVERYTHING);
                    continue;
                }
                (Some(old), Some(new))
                    if (&old.components, &old.name) != (&new.components, &new.name) =>
                {
                    if let [Some(old), Some(new)] = [old, new].map(|it| it.get().map(Motion::of))
                        && !old.has_same_speed(new)
                    {
                        new.give_to(&mut self.space, id);
                    }
                    self.sync(id, ComponentSet::EVERYTHING);
                }
                _ => {}
            }
            let was_at = |body| before.node(body).map(|_| before.world_position(body));
            self.follow_placement(id, placement(before, id), was_at);
        }
    }

    /// Has a node's new place act on all below it. `was_at` gives where a body's node was in the world.
    fn follow_placement(
        &mut self,
        id: NodeId,
        before: Option<Placement>,
        was_at: impl Fn(NodeId) -> Option<DVec2>,
    ) {
        let after = placement(self.tree(), id);
        if before == after {
            return;
        }
        let is_reframed = before.map(|(frame, _)| frame) != after.map(|(frame, _)| frame);
        for below in self.tree().subtree(id).collect::<Vec<_>>() {
            if self.body(below).is_some() {
                let position = self.tree().world_position(below);
                if was_at(below) != Some(position) {
                    self.space.set_position(below.0, position);
                }
            }
            if is_reframed {
                self.sync(below, ComponentSet::EVERYTHING);
            } else {
                self.sync_position(below);
            }
        }
    }
}
