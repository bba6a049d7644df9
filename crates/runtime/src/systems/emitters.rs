//! Where and when Particles were given off. The renderer works out the rest.

use std::sync::Arc;

use belfry_scene::{
    Emission, NodeId, Output,
    components::{ComponentKind, Emitting, Particles},
};
use glam::DVec2;

use super::System;
use crate::{Event, context::Context, hash::Unhashed, live::NodeChange, node_set::NodeSet};

/// Past this many, the oldest that have ended are dropped.
const MAX_EMISSIONS: usize = 4096;
const GOES_ON: Output = Output::Steady(f64::INFINITY);

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Emitters(Unhashed<State>);

#[derive(Clone, Debug, Default)]
struct State {
    steady: NodeSet,
    /// Those that wait for an event.
    waiting: NodeSet,
    emissions: Arc<Vec<Emission>>,
}

impl System for Emitters {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let it = change
            .has_active::<Particles>()
            .then(|| context.scene.get::<Particles>(change.id))
            .flatten();
        self.0
            .steady
            .set(change.id, it.is_some_and(|it| it.when == Emitting::Steadily && it.emitting));
        self.0.waiting.set(
            change.id,
            it.is_some_and(|it| !matches!(it.when, Emitting::Steadily | Emitting::OnWord)),
        );
    }

    /// Rain is falling already as a scene starts.
    fn start(&mut self, context: &mut Context<'_>) {
        self.follow_steady(context);
        Arc::make_mut(&mut self.0.emissions)
            .iter_mut()
            .for_each(|it| it.began -= it.particles.life);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        if self.0.emissions.is_empty() && self.0.steady.is_empty() && self.0.waiting.is_empty() {
            return;
        }
        let (now, all) = (context.seconds(), &mut self.0.emissions);
        let mut excess = all.len().saturating_sub(MAX_EMISSIONS);
        if excess > 0 || all.iter().any(|it| it.over_at() < now) {
            Arc::make_mut(all).retain(|it| {
                let is_dropped = excess > 0 && it.output != GOES_ON;
                excess -= usize::from(is_dropped);
                !is_dropped && it.over_at() >= now
            });
        }
        self.follow_steady(context);
        if !self.0.waiting.is_empty() {
            context.events().iter().for_each(|event| self.answer(context, event));
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Particles>(id) else { return };
        let [burst, on, off] =
            [&it.burst_word, &it.on_word, &it.off_word].map(|word| context.hears(id, word));
        if burst {
            self.begin(context, id, context.scene.world_position(id), Output::Burst);
        }
        if on || off {
            context.scene.get_mut::<Particles>(id).into_iter().for_each(|it| it.emitting = !off);
            context.scene.announce(id, ComponentKind::Particles);
        }
    }
}

impl Emitters {
    pub fn emissions(&self) -> Arc<Vec<Emission>> {
        self.0.emissions.clone()
    }

    fn begin(&mut self, context: &Context<'_>, node: NodeId, origin: DVec2, output: Output) {
        let Some(now) = context.scene.get::<Particles>(node) else { return };
        let last = self.0.emissions.iter().rev().take(64).find(|it| *it.particles == *now);
        let particles = last.map_or_else(|| Arc::new(now.clone()), |it| it.particles.clone());
        Arc::make_mut(&mut self.0.emissions).push(Emission {
            node,
            particles,
            origin,
            began: context.seconds(),
            output,
        });
    }

    /// One that has moved or changed ends its emission and begins another, so that it leaves a trail.
    fn follow_steady(&mut self, context: &Context<'_>) {
        let (scene, mut going) = (&*context.scene, Vec::new());
        for index in 0..self.0.emissions.len() {
            let Emission { node, particles, origin, output, .. } = &self.0.emissions[index];
            if *output != GOES_ON {
                continue;
            }
            if self.0.steady.has(*node)
                && scene.world_position(*node) == *origin
                && scene.get(*node) == Some(&**particles)
            {
                going.push(*node);
            } else {
                Arc::make_mut(&mut self.0.emissions)[index].output =
                    Output::Steady(context.seconds());
            }
        }
        going.sort_unstable();
        for &id in self.0.steady.clone().iter().filter(|id| going.binary_search(id).is_err()) {
            self.begin(context, id, scene.world_position(id), GOES_ON);
        }
    }

    fn answer(&mut self, context: &Context<'_>, event: &Event) {
        let scene = &*context.scene;
        let (when, top, visitor) = match *event {
            Event::Jumped { body } => (Emitting::OnJump, body, None),
            Event::Landed { body, .. } => (Emitting::OnLanding, body, None),
            Event::Dashed { body } => (Emitting::OnDash, body, None),
            Event::Damaged { node, .. } => (Emitting::OnHurt, node, None),
            Event::Entered { area, visitor } if scene.body(visitor).is_some() => {
                (Emitting::OnEnter, area, Some(visitor))
            }
            _ => return,
        };
        let answers = |id: &NodeId| {
            self.0.waiting.has(*id) && scene.get::<Particles>(*id).is_some_and(|it| it.when == when)
        };
        for id in Vec::from_iter(scene.tree().subtree(top).filter(answers)) {
            self.begin(context, id, scene.world_position(visitor.unwrap_or(id)), Output::Burst);
        }
    }
}
