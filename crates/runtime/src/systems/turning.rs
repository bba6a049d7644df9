//! Sprites that look the way that they go.

use std::sync::Arc;

use belfry_physics::Facing;
use belfry_scene::{
    NodeId,
    components::{Sprite, StateMachine, Trigger, TurnSprite},
};
use imbl::OrdMap;

use super::System;
use crate::{
    context::Context,
    hash::{Bits, Unhashed},
    live::NodeChange,
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Turning {
    /// In order of id, each with the way that its Sprite was last seen to face, if nothing else turns that.
    active: Arc<Vec<(NodeId, Unhashed<Option<Facing>>)>>,
    /// Where those that no body carries last were, across.
    last_x: OrdMap<NodeId, Bits<f64>>,
}

impl System for Turning {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        match (
            self.active.binary_search_by_key(&change.id, |it| it.0),
            change.has_active::<TurnSprite>(),
        ) {
            (Ok(place), true) => *Arc::make_mut(&mut self.active)[place].1 = None,
            (Ok(place), false) => _ = Arc::make_mut(&mut self.active).remove(place),
            (Err(place), true) => {
                Arc::make_mut(&mut self.active).insert(place, (change.id, Unhashed(None)))
            }
            (Err(_), false) => {}
        }
        if !change.has_active::<TurnSprite>() {
            self.last_x.remove(&change.id);
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let scene = &mut *context.scene;
        for place in 0..self.active.len() {
            let (id, Unhashed(shown)) = self.active[place];
            let facing =
                scene.body(id).map(|it| it.facing).or_else(|| Some(scene.body_above(id)?.1.facing));
            // Reading a crowd's nodes on every step would take longer than moving it does.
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
                *Arc::make_mut(&mut self.active)[place].1 = facing;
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
