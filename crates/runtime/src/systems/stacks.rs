//! Rows and columns, which close up as their children come and go.

use belfry_scene::{NodeId, components::Stack};

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Stacks {
    active: NodeSet,
}

impl System for Stacks {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Stack>());
    }

    fn start(&mut self, context: &mut Context<'_>) {
        self.step(context);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for &id in self.active.iter() {
            for (child, position) in context.scene.tree().misplaced_in(id) {
                context.scene.edit_node(child, |node| node.position = position);
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}
