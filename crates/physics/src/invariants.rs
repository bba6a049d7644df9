//! What holds after every step. Debug builds check it.

use crate::Space;
use crate::limits::MAX_COORDINATE;
use crate::mover::{Hold, Mover};
use crate::owner::Slot;

impl Space {
    /// Takes time in proportion to the bodies.
    pub(crate) fn check_invariants(&self) {
        assert_eq!(self.owners.len(), self.places.len());
        assert_eq!(self.slots.len() + self.free_slots.len(), self.places.len());
        assert_eq!(self.clearances.len(), self.movers.len());
        assert_eq!(self.broad_phase.bodies.len(), self.movers.len());
        assert!(self.swings.is_sorted_by(|a, b| a.slot < b.slot));
        assert!(self.order_reached.is_none());

        let sleepers = self.movers.iter().filter(|mover| mover.asleep).count();
        assert_eq!(self.broad_phase.sleepers.len(), sleepers);
        assert_eq!(self.awake.len() + sleepers, self.movers.len());
        assert!(self.awake.iter().all(|&slot| self.mover(slot).is_some_and(|it| !it.asleep)));
        let solid = self.movers.iter().filter(|mover| self.owner(mover.slot).has_solid_body());
        assert_eq!(self.solid_bodies, solid.count());
        (0..).zip(&self.movers).for_each(|(index, mover)| self.check_body(index, mover));
    }

    fn check_body(&self, index: u32, mover: &Mover) {
        let (place, owner) = (&self.places[mover.slot as usize], self.owner(mover.slot));
        let is_live = |slot: Slot| self.slot(self.id_of(slot)) == Some(slot);
        assert!(is_live(mover.slot) && owner.body.is_some(), "{mover:?}");
        assert_eq!((place.id, place.mover), (mover.id, Some(index)));
        assert!(place.position.abs().max_element() <= MAX_COORDINATE, "{place:?}");
        assert!(mover.velocity.is_finite() && mover.drift.is_finite(), "{mover:?}");
        assert!(mover.carrier.is_none_or(|it| it != mover.slot && is_live(it)), "{mover:?}");
        assert!(mover.hold.rope().is_none_or(|rope| self.swing(rope).is_some()), "{mover:?}");
        if mover.asleep {
            let carrier = mover.carrier.and_then(|slot| self.mover(slot));
            assert!(mover.is_idle() && mover.hold == Hold::None && !mover.unsettled, "{mover:?}");
            assert!(
                mover.started_at == place.position && carrier.is_none_or(|it| it.asleep),
                "{mover:?}"
            );
        }
    }
}
