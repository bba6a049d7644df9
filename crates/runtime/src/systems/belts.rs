//! Keeps a belt's picture from jumping when its speed changes. The renderer scrolls it by the time.

use belfry_scene::{NodeId, components::Effector};
use imbl::OrdMap;

use super::System;
use crate::{context::Context, hash::Bits, live::NodeChange};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Belts {
    /// As last seen, to tell when they change.
    speeds: OrdMap<NodeId, Bits<f64>>,
}

impl System for Belts {
    fn follow_edit(&mut self, context: &mut Context<'_>, NodeChange { id, .. }: NodeChange) {
        let Some(speed) = context.scene.get::<Effector>(id).map(Effector::belt_speed) else {
            self.speeds.remove(&id);
            return;
        };
        let now = context.seconds();
        if let Some(Bits(old)) = self.speeds.insert(id, Bits(speed)).filter(|old| old.0 != speed)
            && let Some(effector) = context.scene.get_mut::<Effector>(id)
        {
            effector.belt_lead += (old - speed) * now;
        }
    }

    fn step(&mut self, _: &mut Context<'_>) {}

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
