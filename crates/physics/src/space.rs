//! The space, and what can be read from it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use crate::limits::{MAX_COORDINATE, signed_vector};
use crate::mover::Mover;
use crate::owner::{Grids, Owner, RecentOwners, Slot};
use crate::report::Report;
use crate::rope::Swing;
use crate::sensing::Visit;
use crate::step::Scratch;
use crate::{BodyState, Controls, Event, Influence, Rect, TileLayer, TileLayerId};

/// The caller's name for an owner: its node's id.
pub type OwnerId = u64;

/// Who an owner is, and what a step may change about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub id: OwnerId,
    pub position: DVec2,
    /// Its index in `movers`, if it has a body.
    pub mover: Option<u32>,
    /// Whether it is in `stirred`.
    pub stirred: bool,
    /// It is a platform in the middle of its move.
    pub passing: bool,
}

/// Everything that collides, and how it is moving. Calls that name an unknown owner or a missing body do nothing,
/// except those that add things.
#[derive(Clone, Debug, Default)]
pub struct Space {
    pub(crate) slots: Arc<FxHashMap<OwnerId, Slot>>,
    pub(crate) free_slots: Vec<Slot>,
    /// By slot, as are `places` and the extents.
    pub(crate) owners: Arc<Vec<Arc<Owner>>>,
    pub(crate) places: Vec<Place>,
    /// Each owner's solid bounds, packed so that most neighbours are ruled out without reading their settings.
    pub(crate) solid_extents: Arc<Vec<Rect>>,
    /// The same, for its Area.
    pub(crate) area_extents: Arc<Vec<Rect>>,
    pub(crate) movers: Vec<Mover>,
    /// Whether any mover may be `unsettled`.
    pub(crate) has_unsettled: bool,
    /// How many bodies have a Collider. With none, bodies can't meet each other.
    pub(crate) solid_bodies: usize,
    /// How many bodies carry an Effector.
    pub(crate) effector_bodies: usize,
    pub(crate) grids: Grids,
    /// Sorted by id.
    pub(crate) tile_layers: Vec<(TileLayerId, TileLayer)>,
    /// Where platforms go on the next step.
    pub(crate) platform_moves: BTreeMap<OwnerId, DAffine2>,
    pub(crate) swings: Vec<Swing>,
    /// Who is in which Area, sorted.
    pub(crate) visits: Vec<Visit>,
    /// Owners that moved or changed since the Areas last looked.
    pub(crate) stirred: Vec<Slot>,
    pub(crate) report: Report,
    pub(crate) recent_owners: RecentOwners,
    pub(crate) scratch: Scratch,
}

impl Space {
    #[inline]
    pub fn position(&self, owner: OwnerId) -> Option<DVec2> {
        Some(self.position_of(self.slot(owner)?))
    }

    #[inline]
    pub fn body(&self, owner: OwnerId) -> Option<BodyState> {
        let mover = self.mover(self.slot(owner)?)?;
        Some(BodyState {
            position: self.position_of(mover.slot),
            velocity: mover.velocity,
            drift: mover.drift,
            grounded: mover.grounded,
            activity: mover.activity(),
            facing: mover.facing,
        })
    }

    /// What drives a body now; `None` where its Velocity.x is left to a script.
    pub fn controls(&self, body: OwnerId) -> Option<Controls> {
        self.mover(self.slot(body)?)?.controls
    }

    /// What happened on the last step: what bodies did, then all exits, then all entries, each sorted by id.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    /// The bodies that the last [`step`](Self::step) or [`settle`](Self::settle) moved, in no useful order.
    pub fn moved(&self) -> &[OwnerId] {
        &self.report.moved
    }

    /// Chooses the body for which later steps keep [`influences`](Self::influences). It changes no result.
    pub fn watch(&mut self, body: Option<OwnerId>) {
        self.report.watched = body;
    }

    /// What acted on the watched body on the last step, in the order in which it acted.
    pub fn influences(&self) -> &[Influence] {
        &self.report.influences
    }

    #[inline]
    pub(crate) fn slot(&self, owner: OwnerId) -> Option<Slot> {
        self.slots.get(&owner).copied()
    }

    pub(crate) fn owner(&self, slot: Slot) -> &Owner {
        &self.owners[slot as usize]
    }

    pub(crate) fn id_of(&self, slot: Slot) -> OwnerId {
        self.places[slot as usize].id
    }

    pub(crate) fn position_of(&self, slot: Slot) -> DVec2 {
        self.places[slot as usize].position
    }

    /// What its body and Collider cover together.
    pub(crate) fn solid_bounds(&self, slot: Slot) -> Rect {
        self.solid_extents[slot as usize].shifted(self.position_of(slot))
    }

    /// Visits the Areas that can notice something and whose bounds meet `region`, in no useful order.
    #[inline]
    pub(crate) fn visit_sensors(&self, region: Rect, mut visit: impl FnMut(Slot)) {
        self.grids.sensors.visit(region, |slot| {
            if self.area_extents[slot as usize].meets(region.shifted(-self.position_of(slot))) {
                visit(slot);
            }
        });
    }

    pub(crate) fn mover(&self, slot: Slot) -> Option<&Mover> {
        self.movers.get(self.places[slot as usize].mover? as usize)
    }

    pub(crate) fn mover_mut(&mut self, slot: Slot) -> Option<&mut Mover> {
        self.movers.get_mut(self.places[slot as usize].mover? as usize)
    }

    /// Writes back a mover that was copied out to be worked on, and puts its body at `position`.
    pub(crate) fn store(&mut self, mover: &Mover, position: DVec2) {
        if let Some(stored) = self.mover_mut(mover.slot) {
            *stored = *mover;
        }
        if let Some(carrier) = mover.carrier.and_then(|slot| self.mover_mut(slot)) {
            carrier.laden = true;
        }
        self.put(mover.slot, position);
    }

    pub(crate) fn put(&mut self, slot: Slot, position: DVec2) {
        let position = signed_vector(position, MAX_COORDINATE);
        let old = std::mem::replace(&mut self.places[slot as usize].position, position);
        if old == position {
            return;
        }
        for &(index, extent) in &self.owners[slot as usize].extents {
            self.grids.get_mut(index).update(
                slot,
                Some(extent.shifted(old)),
                Some(extent.shifted(position)),
            );
        }
        if let Some(mover) = self.mover_mut(slot) {
            mover.asleep = false;
        }
        if self.effector_bodies > 0 && self.owner(slot).has_effector_body() {
            self.wake_around(slot);
        }
        self.stir(slot);
    }

    pub(crate) fn stir(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.places[slot as usize].stirred, true) {
            self.stirred.push(slot);
        }
    }
}
