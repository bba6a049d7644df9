//! Changing a space between steps.

use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use crate::figure::Figure;
use crate::limits::{MAX_LENGTH, MAX_SPEED, signed_vector};
use crate::mover::{Leap, Mover};
use crate::owner::{Build, Index, Owner, Shaped, Slot};
use crate::space::Place;
use crate::{Area, Body, Collider, Controls, OwnerId, Rect, Shape, Space, TileLayer, TileLayerId};

impl Space {
    /// Puts an owner somewhere at once, adding it if it is new. It takes nothing with it, and a body keeps its speeds.
    pub fn teleport(&mut self, owner: OwnerId, world_from_owner: DAffine2) {
        let slot = self.slot_or_new(owner);
        self.platform_moves.remove(&owner);
        let moves = self.position_of(slot) != world_from_owner.translation;
        self.set_pose(slot, world_from_owner);
        if moves {
            self.unsettle(slot);
        }
    }

    /// Like [`teleport`](Self::teleport), keeping the owner's turn and scale.
    pub fn set_position(&mut self, owner: OwnerId, position: DVec2) {
        let slot = self.slot_or_new(owner);
        self.teleport(owner, DAffine2::from_mat2_translation(self.owner(slot).basis, position));
    }

    /// Adds, replaces or removes an owner's body. Replacing it keeps its motion.
    pub fn set_body(&mut self, owner: OwnerId, body: Option<Body>) {
        let Some(slot) = self.slot_for(owner, body.is_some()) else { return };
        self.edit(slot, |owner| owner.body = body.map(|body| Build::new(body, owner.basis)));
        match (self.places[slot as usize].mover, body) {
            (None, Some(_)) => {
                self.places[slot as usize].mover = Some(self.movers.len() as u32);
                self.movers.push(Mover { id: owner, slot, unsettled: true, ..Mover::default() });
                self.has_unsettled = true;
            }
            (Some(index), None) => {
                self.movers.swap_remove(index as usize);
                self.places[slot as usize].mover = None;
                if let Some(swapped) = self.movers.get(index as usize) {
                    self.places[swapped.slot as usize].mover = Some(index);
                }
            }
            _ => {}
        }
    }

    /// Adds, replaces or removes an owner's Collider.
    pub fn set_collider(&mut self, owner: OwnerId, collider: Option<Collider>) {
        let Some(slot) = self.slot_for(owner, collider.is_some()) else { return };
        self.edit(slot, |owner| {
            owner.collider = collider.map(|mut settings| {
                settings.material = settings.material.in_range();
                Shaped { figure: Figure::new(&settings.shape, owner.basis), settings }
            });
        });
    }

    /// Adds, replaces or removes an owner's Area. Replacing it keeps the visits that still hold.
    pub fn set_area(&mut self, owner: OwnerId, area: Option<Area>) {
        let Some(slot) = self.slot_for(owner, area.is_some()) else { return };
        self.edit(slot, |owner| {
            owner.area = area.map(|mut settings| {
                if let Some(effector) = &mut settings.effector {
                    effector.effect = effector.effect.in_range();
                }
                Shaped { figure: Figure::new(&settings.shape, owner.basis), settings }
            });
        });
    }

    /// Adds, replaces or removes an owner's ladder, which fills the upright box around the shape.
    pub fn set_ladder(&mut self, owner: OwnerId, ladder: Option<Shape>) {
        let Some(slot) = self.slot_for(owner, ladder.is_some()) else { return };
        self.edit(slot, |owner| {
            owner.ladder = ladder.map(|settings| {
                Box::new(Shaped { figure: Figure::new(&settings, owner.basis), settings })
            });
        });
    }

    /// Removes an owner with all that it has, tile layers too. Its exits come on the next step.
    pub fn remove(&mut self, owner: OwnerId) {
        if self.tile_layers.extract_if(.., |(id, _)| id.owner == owner).count() > 0 {
            self.wake_all();
        }
        let Some(slot) = self.slot(owner) else { return };
        self.set_body(owner, None);
        self.set_rope(owner, None);
        self.platform_moves.remove(&owner);
        self.edit(slot, |emptied| *emptied = Owner::default());
        for rider in self.movers.iter_mut().filter(|mover| mover.carrier == Some(slot)) {
            rider.carrier = None;
        }
        Arc::make_mut(&mut self.slots).remove(&owner);
        self.free_slots.push(slot);
    }

    /// Adds, replaces or removes a tile layer.
    pub fn set_tile_layer(&mut self, id: TileLayerId, layer: Option<TileLayer>) {
        self.wake_all();
        self.tile_layers.retain(|&(other, _)| other != id);
        if let Some(layer) = layer {
            let index = self.tile_layers.partition_point(|&(other, _)| other < id);
            self.tile_layers.insert(index, (id, layer));
        }
    }

    /// For painting. A body that is painted over is lifted out on the next step.
    pub fn tile_layer_mut(&mut self, id: TileLayerId) -> Option<&mut TileLayer> {
        self.wake_all();
        self.tile_layers.iter_mut().find(|(other, _)| *other == id).map(|(_, layer)| layer)
    }

    /// Drives a Script-driven body as keys would. The controls stay until replaced, but a press lasts for one step.
    pub fn set_controls(&mut self, body: OwnerId, controls: Controls) {
        if let Some(mover) = self.mover_named(body) {
            mover.controls = Some(controls);
        }
    }

    /// A changed x takes over from [`set_controls`](Self::set_controls), and a Script-driven body then keeps it.
    pub fn set_velocity(&mut self, body: OwnerId, velocity: DVec2) {
        let Some(mover) = self.mover_named(body) else { return };
        let velocity = signed_vector(velocity, MAX_SPEED);
        if velocity.x != mover.velocity.x {
            mover.controls = None;
        }
        if velocity.y != mover.velocity.y {
            mover.leap = Leap::None;
        }
        mover.velocity = velocity;
    }

    pub fn set_drift(&mut self, body: OwnerId, drift: DVec2) {
        if let Some(mover) = self.mover_named(body) {
            mover.drift = signed_vector(drift, MAX_SPEED);
        }
    }

    pub(crate) fn set_pose(&mut self, slot: Slot, world_from_owner: DAffine2) {
        let basis = world_from_owner.matrix2;
        let basis = DMat2::from_cols(
            signed_vector(basis.x_axis, MAX_LENGTH),
            signed_vector(basis.y_axis, MAX_LENGTH),
        );
        if basis != self.owner(slot).basis {
            self.edit(slot, |owner| owner.set_basis(basis));
        }
        if self.position_of(slot) != world_from_owner.translation {
            self.wake_around(slot);
            self.put(slot, world_from_owner.translation);
            self.wake_around(slot);
        }
    }

    fn unsettle(&mut self, slot: Slot) {
        if let Some(mover) = self.mover_mut(slot) {
            mover.leave_floor();
            mover.let_go();
            *mover = Mover {
                unsettled: true,
                on_ceiling: false,
                on_hazard: false,
                pinned: None,
                dropping_from: None,
                ..*mover
            };
            self.has_unsettled = true;
        }
    }

    fn mover_named(&mut self, body: OwnerId) -> Option<&mut Mover> {
        self.mover_mut(self.slot(body)?)
    }

    pub(crate) fn slot_for(&mut self, owner: OwnerId, adding: bool) -> Option<Slot> {
        if adding { Some(self.slot_or_new(owner)) } else { self.slot(owner) }
    }

    fn slot_or_new(&mut self, owner: OwnerId) -> Slot {
        if let Some(slot) = self.slot(owner) {
            return slot;
        }
        let slot = if let Some(slot) = self.free_slots.pop() {
            let place = &mut self.places[slot as usize];
            (place.id, place.position) = (owner, DVec2::ZERO);
            slot
        } else {
            Arc::make_mut(&mut self.owners).push(self.recent_owners.share(Owner::default()));
            self.places.push(Place { id: owner, ..Place::default() });
            Arc::make_mut(&mut self.solid_extents).push(Rect::default());
            Arc::make_mut(&mut self.area_extents).push(Rect::default());
            self.places.len() as Slot - 1
        };
        Arc::make_mut(&mut self.slots).insert(owner, slot);
        slot
    }

    /// Changes an owner's settings, and keeps the grids true.
    fn edit(&mut self, slot: Slot, change: impl FnOnce(&mut Owner)) {
        self.wake_around(slot);
        let position = self.position_of(slot);
        let mut owner = self.owner(slot).clone();
        let old = owner.extents.clone();
        self.solid_bodies -= usize::from(owner.has_solid_body());
        self.effector_bodies -= usize::from(owner.has_effector_body());
        change(&mut owner);
        owner.refresh_extents();
        self.solid_bodies += usize::from(owner.has_solid_body());
        self.effector_bodies += usize::from(owner.has_effector_body());

        for index in Index::ALL {
            let within = |extents: &[(Index, Rect)]| {
                extents.iter().find(|it| it.0 == index).map(|it| it.1.shifted(position))
            };
            self.grids.get_mut(index).update(slot, within(&old), within(&owner.extents));
        }
        Arc::make_mut(&mut self.solid_extents)[slot as usize] =
            owner.solid_bounds().unwrap_or_default();
        Arc::make_mut(&mut self.area_extents)[slot as usize] =
            owner.area.as_ref().map(|area| area.figure.bounds).unwrap_or_default();
        Arc::make_mut(&mut self.owners)[slot as usize] = self.recent_owners.share(owner);
        self.wake_around(slot);
        self.stir(slot);
    }
}
