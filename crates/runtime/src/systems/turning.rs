//! Sprites that look the way that they go.

use belfry_physics::Facing;
use belfry_scene::{
    NodeId,
    components::{Sprite, StateMachine, Trigger, TurnSprite},
};
use imbl::OrdMap;

use super::System;
use crate::{context::Context, hash::Bits, live::NodeChange, node_set::NotedSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Turning {
    /// Each with the way that its Sprite was last seen to face, if nothing else turns that.
    active: NotedSet<Facing>,
    /// Where those that no body carries last were, across.
    last_x: OrdMap<NodeId, Bits<f64>>,
}

impl System for Turning {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<TurnSprite>());
        if !change.has_active::<TurnSprite>() {
            self.last_x.remove(&change.id);
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let scene = &mut *context.scene;
        for place in self.active.places() {
            let (id, shown) = self.active.get(place);
            let facing =
                scene.body(id).map(|it| it.facing).or_else(|| Some(scene.body_above(id)?.1.facing));
            if facing.is_some() && facing == shown {
                continue;
            }
            let goes_left = match facing {
                Some(facing) => Some(facing == Facing::Left),
                None => {
                    let x = scene.world_position(id).x;
                    self.last_x
                        .insert(id, Bits(x))
                        .filter(|last| last.0 != x)
                        .map(|last| x < last.0)
                }
            };
            let Some((node, goes_left)) = scene.tree().node(id).zip(goes_left) else { continue };
            if facing.is_some()
                && node.get::<StateMachine>().is_none()
                && node.get::<Trigger>().is_none()
            {
                self.active.note(place, facing);
            }
            let flipped =
                goes_left != node.get::<TurnSprite>().is_some_and(|it| it.drawn_facing_left);
            if node.get::<Sprite>().is_some_and(|it| it.flip.x != flipped) {
                scene.get_mut::<Sprite>(id).into_iter().for_each(|it| it.turn_about(0.0));
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
