//! Changing a space between steps.

use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use crate::clearance::Clearance;
use crate::figure::Geometry;
use crate::limits::{MAX_LENGTH, signed_vector};
use crate::mover::Mover;
use crate::owner::{BodyConfig, Owner, Shaped, Slot};
use crate::space::Place;
use crate::{Area, Body, Collider, OwnerId, Rect, Shape, Space};

impl Space {
    /// Puts an owner somewhere at once, adding it if it is new. It takes nothing with it, and a body keeps its speeds.
    pub fn teleport(&mut self, owner: OwnerId, world_from_owner: DAffine2) {
        let slot = self.slot_or_new(owner);
        self.cancel_platform_move(slot);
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
        let config = body.map(BodyConfig::new);
        if self.owner(slot).body == config {
            return;
        }
        self.edit(slot, |owner| owner.body = config);
        match (self.places[slot as usize].mover, body) {
            (None, Some(_)) => {
                self.places[slot as usize].mover = Some(self.movers.len() as u32);
                self.movers.push(Mover { id: owner, slot, unsettled: true, ..Mover::default() });
                self.clearances.push(Clearance::default());
                self.awake.push(slot);
                self.has_unsettled = true;
            }
            (Some(index), None) => {
                self.movers.swap_remove(index as usize);
                self.clearances.swap_remove(index as usize);
                if let Some(place) = self.awake.iter().rposition(|&other| other == slot) {
                    self.awake.swap_remove(place);
                }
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
        if self.owner(slot).collider.as_ref().map(|it| &it.settings) == collider.as_ref() {
            return;
        }
        self.edit(slot, |owner| {
            owner.collider = collider.map(|mut settings| {
                settings.material = settings.material.in_range();
                Box::new(Shaped { figure: Geometry::new(&settings.shape, owner.basis), settings })
            });
        });
    }

    /// Adds, replaces or removes an owner's Area. Replacing it keeps the visits that still hold.
    pub fn set_area(&mut self, owner: OwnerId, area: Option<Area>) {
        let Some(slot) = self.slot_for(owner, area.is_some()) else { return };
        if self.owner(slot).area.as_ref().map(|it| &it.settings) == area.as_ref() {
            return;
        }
        self.edit(slot, |owner| {
            owner.area = area.map(|mut settings| {
                if let Some(effector) = &mut settings.effector {
                    effector.effect = effector.effect.in_range();
                }
                Box::new(Shaped { figure: Geometry::new(&settings.shape, owner.basis), settings })
            });
        });
    }

    /// Adds, replaces or removes an owner's ladder, which fills the upright box around the shape.
    pub fn set_ladder(&mut self, owner: OwnerId, ladder: Option<Shape>) {
        let Some(slot) = self.slot_for(owner, ladder.is_some()) else { return };
        if self.owner(slot).ladder.as_ref().map(|it| &it.settings) == ladder.as_ref() {
            return;
        }
        self.edit(slot, |owner| {
            owner.ladder = ladder.map(|settings| {
                Box::new(Shaped { figure: Geometry::new(&settings, owner.basis), settings })
            });
        });
    }

    /// Removes an owner with all that it has, tile layers too. Its exits come on the next step.
    pub fn remove(&mut self, owner: OwnerId) {
        let Some(slot) = self.slot(owner) else { return };
        self.set_body(owner, None);
        self.set_rope(owner, None);
        self.cancel_platform_move(slot);
        self.edit(slot, |emptied| *emptied = Owner::default());
        if std::mem::take(&mut self.places[slot as usize].was_ridden) {
            for rider in &self.awake {
                let rider =
                    self.places[*rider as usize].mover.map(|it| &mut self.movers[it as usize]);
                rider.into_iter().for_each(|rider| _ = rider.carrier.take_if(|it| *it == slot));
            }
        }
        Arc::make_mut(&mut self.slots).remove(&owner);
        self.free_slots.push(slot);
        self.removed.push(owner);
    }

    pub(crate) fn set_pose(&mut self, slot: Slot, world_from_owner: DAffine2) {
        let basis = world_from_owner.matrix2;
        if basis != self.owner(slot).basis {
            self.set_basis(slot, basis);
        }
        if self.position_of(slot) != world_from_owner.translation {
            let from = self.position_of(slot);
            self.wake(slot);
            self.put(slot, world_from_owner.translation);
            self.disturb_along(slot, from, self.position_of(slot));
        }
    }

    #[cold]
    fn set_basis(&mut self, slot: Slot, DMat2 { x_axis, y_axis }: DMat2) {
        let basis =
            DMat2::from_cols(signed_vector(x_axis, MAX_LENGTH), signed_vector(y_axis, MAX_LENGTH));
        if basis != self.owner(slot).basis {
            self.edit(slot, |owner| owner.set_basis(basis));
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
            self.places.len() as Slot - 1
        };
        Arc::make_mut(&mut self.slots).insert(owner, slot);
        slot
    }

    /// Changes an owner's settings, and keeps the broad phase true.
    pub(crate) fn edit(&mut self, slot: Slot, change: impl FnOnce(&mut Owner)) {
        let position = self.position_of(slot);
        self.wake(slot);
        self.disturb(slot, Rect::spanning(position, position));
        self.forget_clearance(slot);
        let stored = &mut Arc::make_mut(&mut self.owners)[slot as usize];
        let mut owner =
            Arc::get_mut(stored).map(std::mem::take).unwrap_or_else(|| (**stored).clone());
        self.solid_bodies -= usize::from(owner.has_solid_body());
        self.bodies_with_fixtures -= usize::from(owner.has_body_with_fixtures());
        owner.remove_proxies(slot, &mut self.broad_phase);
        change(&mut owner);
        owner.add_proxies(slot, position, &mut self.broad_phase);
        self.solid_bodies += usize::from(owner.has_solid_body());
        self.bodies_with_fixtures += usize::from(owner.has_body_with_fixtures());

        *stored = self.recent_owners.share(owner);
        self.disturb(slot, Rect::spanning(position, position));
        self.mark_dirty(slot);
    }
}
