//! The space, and what can be read from it.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;

use crate::broad_phase::BroadPhase;
use crate::clearance::{Clearance, Disturbed};
use crate::limits::{MAX_COORDINATE, signed_vector};
use crate::mover::Mover;
use crate::order::OrderKey;
use crate::owner::{Owner, RecentOwners, Slot};
use crate::report::Report;
use crate::rope::Swing;
use crate::sensing::Overlaps;
use crate::step::Scratch;
use crate::{BodyState, Event, Influence, Rect};

/// The caller's name for an owner: its node's id.
pub type OwnerId = u64;

/// Who an owner is, and what a step may change about it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub id: OwnerId,
    pub position: DVec2,
    /// Its index in `movers`, if it has a body.
    pub mover: Option<u32>,
    /// Its index in `platform_moves`.
    pub platform_move: Option<u32>,
    /// Whether it is in `dirty`.
    pub dirty: bool,
    /// It is a platform in the middle of its move.
    pub passing: bool,
    /// Whether a body has ever ridden on it, and so may still name it as its carrier.
    pub was_ridden: bool,
}

/// Everything that collides, and how it is moving. Calls that name an unknown owner or a missing body do nothing,
/// except those that add things.
#[derive(Clone, Debug, Default)]
pub struct Space {
    pub(crate) slots: Arc<FxHashMap<OwnerId, Slot>>,
    pub(crate) free_slots: Vec<Slot>,
    /// By slot, as is `places`.
    pub(crate) owners: Arc<Vec<Arc<Owner>>>,
    pub(crate) places: Vec<Place>,
    pub(crate) movers: Vec<Mover>,
    /// One for each mover.
    pub(crate) clearances: Vec<Clearance>,
    pub(crate) disturbed: Disturbed,
    /// The bodies that don't sleep.
    pub(crate) awake: Vec<Slot>,
    /// How many steps have begun.
    pub(crate) steps: u64,
    /// While bodies take their turns in order, how far that has got.
    pub(crate) order_reached: Option<OrderKey>,
    /// Whether any mover may be `unsettled`.
    pub(crate) has_unsettled: bool,
    /// How many bodies have a Collider. With none, bodies can't meet each other.
    pub(crate) solid_bodies: usize,
    /// How many bodies carry an Effector, a ladder or tiles.
    pub(crate) bodies_with_fixtures: usize,
    pub(crate) broad_phase: BroadPhase,
    /// Where platforms go on the next step. `None` is a move that was called off.
    pub(crate) platform_moves: Vec<Option<(Slot, DAffine2)>>,
    /// Sorted by slot.
    pub(crate) swings: Vec<Swing>,
    pub(crate) overlaps: Overlaps,
    /// Owners that moved or changed since the Areas last looked.
    pub(crate) dirty: Vec<Slot>,
    /// Owners that were removed since then.
    pub(crate) removed: Vec<OwnerId>,
    /// While some bodies are held still, the sorted ids of the others.
    pub(crate) unheld: Option<Vec<OwnerId>>,
    pub(crate) takes_no_shortcuts: bool,
    pub(crate) report: Report,
    pub(crate) recent_owners: RecentOwners,
    pub(crate) scratch: Scratch,
}

impl Space {
    #[inline]
    pub fn position(&self, owner: OwnerId) -> Option<DVec2> {
        Some(self.position_of(self.slot(owner)?))
    }

    /// Most callers read a field or two, and the rest is then never worked out.
    #[inline(always)]
    pub fn body(&self, owner: OwnerId) -> Option<BodyState> {
        let mover = self.mover(self.slot(owner)?)?;
        Some(BodyState {
            position: self.position_of(mover.slot),
            velocity: mover.velocity,
            drift: mover.drift,
            grounded: mover.grounded,
            activity: mover.activity(),
            facing: mover.facing,
            moved: self.position_of(mover.slot) - mover.started_at,
            met_wall: mover.met_wall,
            on_ceiling: mover.on_ceiling,
            on_hazard: mover.on_hazard,
            air_moves_used: mover.air_jumps_used.saturating_add(mover.moves.dashes_used),
            is_launched: mover.moves.locked_steps > 0 || mover.moves.dash.is_some(),
        })
    }

    #[inline]
    pub fn body_settings(&self, owner: OwnerId) -> Option<&crate::Body> {
        Some(&self.owner(self.slot(owner)?).body.as_ref()?.settings)
    }

    /// A body's box, in the world.
    pub fn hull(&self, body: OwnerId) -> Option<Rect> {
        let slot = self.slot(body)?;
        Some(self.owner(slot).body.as_ref()?.hull.shifted(self.position_of(slot)))
    }

    /// The owner that a body rides with.
    pub fn carrier(&self, body: OwnerId) -> Option<OwnerId> {
        Some(self.id_of(self.mover(self.slot(body)?)?.carrier?))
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

    /// From now on sweeps every move of every body, and lets none sleep. It changes no result, as tests use it to show.
    pub fn take_no_shortcuts(&mut self) {
        self.takes_no_shortcuts = true;
        for slot in self.movers.iter().map(|mover| mover.slot).collect::<Vec<_>>() {
            self.wake(slot);
            self.forget_clearance(slot);
        }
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

    /// What all its parts but its Area cover.
    #[inline]
    pub(crate) fn solid_bounds(&self, slot: Slot) -> Rect {
        self.owner(slot).solid_extent.shifted(self.position_of(slot))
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
        mover.carrier.into_iter().for_each(|carrier| self.note_ridden(carrier));
        self.put(mover.slot, position);
    }

    pub(crate) fn note_ridden(&mut self, carrier: Slot) {
        self.places[carrier as usize].was_ridden = true;
        if let Some(carrier) = self.mover_mut(carrier) {
            carrier.has_riders = true;
        }
    }

    /// Moves an owner. If it has a body, that must be awake.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: Slot, position: DVec2) {
        let position = signed_vector(position, MAX_COORDINATE);
        let old = std::mem::replace(&mut self.places[slot as usize].position, position);
        if old == position {
            return;
        }
        let owner = &*self.owners[slot as usize];
        self.broad_phase.move_proxies(slot, &owner.proxies, position);
        let is_sensed = owner.body.is_some() || owner.area.is_some();
        if self.bodies_with_fixtures > 0 && owner.has_body_with_fixtures() {
            self.disturb_along(slot, old, position);
        }
        if is_sensed {
            self.mark_dirty(slot);
        }
    }

    #[inline(always)]
    pub(crate) fn mark_dirty(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.places[slot as usize].dirty, true) {
            self.dirty.push(slot);
        }
    }
}
