//! Words that tell when a test of the variables comes true.

use belfry_scene::{
    Document, NodeId, Variable,
    components::{Comparison, Condition, Relation},
};

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Conditions {
    active: NodeSet,
}

impl System for Conditions {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Condition>());
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.active) {
            let Some(it) = context.scene.get::<Condition>(id) else { continue };
            let mut results = it.tests.iter().map(|test| passes(test, context.scene.document()));
            let holds = !it.tests.is_empty()
                && if it.any_will_do { results.any(|it| it) } else { results.all(|it| it) };
            if holds != it.holds {
                let word = if holds { &it.true_word } else { &it.false_word }.clone();
                context.scene.get_mut::<Condition>(id).into_iter().for_each(|it| it.holds = holds);
                context.emit(id, &word);
            }
        }
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

/// A test of a missing variable, or against a value of another type, fails. Problems points those out.
pub(super) fn passes(test: &Comparison, document: &Document) -> bool {
    let Some(held) = document.variable(&test.variable) else { return false };
    let order = match (held, held.parse(&test.value)) {
        (Variable::Text(held), Some(Variable::Text(wanted))) => held.cmp(&wanted),
        (_, Some(wanted)) => held.amount().total_cmp(&wanted.amount()),
        (_, None) => return false,
    };
    match test.is {
        Relation::AtLeast => order.is_ge(),
        Relation::AtMost => order.is_le(),
        Relation::EqualTo => order.is_eq(),
        Relation::OtherThan => order.is_ne(),
    }
}
