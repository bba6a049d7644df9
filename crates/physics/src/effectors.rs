//! What Effectors do to a body.

use glam::DVec2;
use smallvec::SmallVec;

use crate::filter::SensedLayers;
use crate::limits::{STEP_SECONDS, TOLERANCE};
use crate::mover::Mover;
use crate::owner::Slot;
use crate::report::Report;
use crate::{Body, Cause, Effect, Effector, Falloff, OwnerId, Rect, Space};

/// A belt holds a body this far outside its Area.
pub(crate) const BELT_REACH: f64 = 1.0;

/// What sorting and applying one Effector costs, in the budget's units.
const HOLDER_WORK: u64 = 8;

/// An Effector that holds the body.
#[derive(Clone, Copy)]
struct ActiveEffector {
    id: OwnerId,
    effector: Effector,
    position: DVec2,
    /// Unit vectors along its owner's own x and y.
    axes: [DVec2; 2],
}

impl ActiveEffector {
    /// Kinds act in this order.
    fn kind(&self) -> u8 {
        match self.effector.effect {
            Effect::Directional { .. } => 0,
            Effect::Point { .. } => 1,
            Effect::Surface { .. } => 2,
            Effect::Buoyancy { .. } => 3,
        }
    }
}

/// The Effectors that act on one body.
#[derive(Default)]
pub(crate) struct ActiveEffectors {
    all: SmallVec<[ActiveEffector; 4]>,
    hull: Rect,
}

/// The mean of the waters that hold a body.
struct Water {
    line: f64,
    density: f64,
    drag: f64,
}

impl ActiveEffectors {
    /// Those that hold a body whose feet are `at`. Adds to `work` what that took.
    #[inline(always)]
    pub fn on(space: &Space, body: Slot, at: DVec2, work: &mut u64) -> Self {
        let mut found = Self::default();
        if let Some(config) = &space.owner(body).body
            && space.has_effectors_for(&config.settings)
        {
            *work +=
                found.find(space, body, config.hull.shifted(at), config.settings.sensed_layers());
        }
        found
    }

    fn find(&mut self, space: &Space, body: Slot, hull: Rect, layer: SensedLayers) -> u64 {
        self.hull = hull;
        let within_belt_reach = hull.grown(BELT_REACH + 2.0 * TOLERANCE);
        let work = space.broad_phase.areas.visit(
            within_belt_reach,
            |area| area.acts_on(layer),
            |slot| {
                let (owner, position) = (space.owner(slot), space.position_of(slot));
                let Some(area) = &owner.area else {
                    return;
                };
                let Some(effector) = area.settings.effector.filter(|_| slot != body) else {
                    return;
                };
                let reach = if matches!(effector.effect, Effect::Surface { .. }) {
                    within_belt_reach
                } else {
                    hull
                };
                if area.figure.overlaps_box(reach.shifted(-position)) {
                    let axes = [
                        owner.basis.x_axis.normalize_or(DVec2::X),
                        owner.basis.y_axis.normalize_or(DVec2::Y),
                    ];
                    self.all.push(ActiveEffector {
                        id: space.id_of(slot),
                        effector,
                        position,
                        axes,
                    });
                }
            },
        );
        if self.all.len() > 1 {
            self.keep_highest();
        }
        work + HOLDER_WORK * self.all.len() as u64
    }

    /// Also sorts them by place, so that their sums don't depend on the grid's order.
    fn keep_highest(&mut self) {
        self.all.sort_unstable_by(|a, b| {
            (a.kind().cmp(&b.kind()).then(b.effector.priority.cmp(&a.effector.priority)))
                .then(a.position.x.total_cmp(&b.position.x))
                .then(a.position.y.total_cmp(&b.position.y))
                .then(a.id.cmp(&b.id))
        });
        self.all.dedup_by(|next, kept| {
            next.kind() == kept.kind() && next.effector.priority < kept.effector.priority
        });
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// A belt with no Grip is only a floor.
    pub fn has_belt(&self) -> bool {
        self.belts().any(|(_, _, grip)| grip > 0.0)
    }

    pub fn is_under_water(&self) -> bool {
        self.water().is_some_and(|water| self.hull.middle().y > water.line)
    }

    pub fn act(&self, mover: &mut Mover, body: &Body, report: &mut Report) {
        let id = mover.id;
        for holder in &self.all {
            let Some(acceleration) = self.acceleration(holder, mover) else { continue };
            mover.drift.x += acceleration.x * STEP_SECONDS;
            mover.velocity.y += acceleration.y * STEP_SECONDS;
            report.note(id, Cause::Effector(holder.id), acceleration);
        }

        let before = mover.drift;
        self.carry(mover);
        share_out(report, id, self.belts().map(|(holder, ..)| holder), mover.drift - before);

        if let Some(water) = self.water() {
            let before = mover.velocity + mover.drift;
            self.float(&water, mover, body);
            share_out(
                report,
                id,
                self.waters().map(|(holder, _)| holder),
                mover.velocity + mover.drift - before,
            );
        }
    }

    /// For the kinds that add up.
    fn acceleration(&self, holder: &ActiveEffector, mover: &Mover) -> Option<DVec2> {
        match holder.effector.effect {
            Effect::Directional { acceleration, max_speed } => {
                let acceleration =
                    holder.axes[0] * acceleration.x + holder.axes[1] * acceleration.y;
                if max_speed == 0.0 {
                    return Some(acceleration);
                }
                // Driven speed is left out, so walking with a wind doesn't switch it off.
                let speed = (mover.drift + mover.velocity.with_x(0.0))
                    .dot(acceleration.normalize_or_zero());
                let room = (max_speed - speed).max(0.0) / STEP_SECONDS;
                Some(if room < acceleration.length() {
                    acceleration.normalize_or_zero() * room
                } else {
                    acceleration
                })
            }
            Effect::Point { strength, falloff, radius } => {
                let toward = holder.position - self.hull.middle();
                let radii = toward.length() / radius;
                let share = match falloff {
                    Falloff::Constant => 1.0,
                    _ if radius == 0.0 => 0.0,
                    Falloff::Linear => (1.0 - radii).max(0.0),
                    Falloff::InverseSquare => 1.0 / (1.0 + radii * radii),
                };
                Some(toward.normalize_or_zero() * (strength * share))
            }
            Effect::Surface { .. } | Effect::Buoyancy { .. } => None,
        }
    }

    fn belts(&self) -> impl Iterator<Item = (&ActiveEffector, f64, f64)> + Clone {
        self.all.iter().filter_map(|holder| match holder.effector.effect {
            Effect::Surface { speed, grip } => Some((holder, speed, grip)),
            _ => None,
        })
    }

    fn carry(&self, mover: &mut Mover) {
        let (mut count, mut axis, mut speeds, mut grips) = (0.0, DVec2::ZERO, 0.0, 0.0);
        for (holder, speed, grip) in self.belts() {
            // A mirrored belt is one that runs backwards.
            let sense = if holder.axes[0].dot(axis) < 0.0 { -1.0 } else { 1.0 };
            (count, axis, speeds, grips) =
                (count + 1.0, axis + holder.axes[0] * sense, speeds + speed * sense, grips + grip);
        }
        if let Some(axis) = axis.try_normalize() {
            mover.drift += axis
                * ((speeds / count - mover.drift.dot(axis))
                    * (grips / count * STEP_SECONDS).min(1.0));
        }
    }

    fn waters(&self) -> impl Iterator<Item = (&ActiveEffector, Water)> + Clone {
        self.all.iter().filter_map(|holder| match holder.effector.effect {
            Effect::Buoyancy { waterline, density, drag } => {
                Some((holder, Water { line: holder.position.y + waterline, density, drag }))
            }
            _ => None,
        })
    }

    fn water(&self) -> Option<Water> {
        let count = self.waters().count() as f64;
        let mean = |field: fn(&Water) -> f64| {
            self.waters().map(|(_, water)| field(&water)).sum::<f64>() / count
        };
        (count > 0.0).then(|| Water {
            line: mean(|it| it.line),
            density: mean(|it| it.density),
            drag: mean(|it| it.drag),
        })
    }

    fn float(&self, water: &Water, mover: &mut Mover, body: &Body) {
        let share = ((self.hull.max.y - water.line) / self.hull.size().y).clamp(0.0, 1.0);
        let kept = (1.0 - water.drag * share * STEP_SECONDS).max(0.0);
        mover.drift *= kept;
        mover.velocity.y =
            mover.velocity.y * kept - water.density * body.gravity * share * STEP_SECONDS;
        mover.afloat = share > 0.0;
    }
}

impl Space {
    /// Whether any Effector anywhere would act on such a body.
    #[inline(always)]
    pub(crate) fn has_effectors_for(&self, body: &Body) -> bool {
        self.broad_phase.areas.has(|area| area.acts_on(body.sensed_layers()))
    }

    pub(crate) fn is_in_effector(&self, slot: Slot, work: &mut u64) -> bool {
        !ActiveEffectors::on(self, slot, self.position_of(slot), work).is_empty()
    }
}

/// Effectors that act as one are each credited with an equal part of the `change` in speed.
fn share_out<'a>(
    report: &mut Report,
    id: OwnerId,
    effectors: impl Iterator<Item = &'a ActiveEffector> + Clone,
    change: DVec2,
) {
    if report.watched == Some(id) {
        let each = change / (effectors.clone().count() as f64 * STEP_SECONDS);
        effectors.for_each(|holder| report.note(id, Cause::Effector(holder.id), each));
    }
}
