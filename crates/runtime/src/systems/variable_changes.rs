//! Words that change variables.

use belfry_scene::{
    NodeId, Variable,
    components::{ChangeVariable, Operation, VariableChange},
};

use super::System;
use crate::{context::Context, live::NodeChange};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct VariableChanges;

impl System for VariableChanges {
    fn follow_edit(&mut self, _: &mut Context<'_>, _: NodeChange) {}

    fn step(&mut self, _: &mut Context<'_>) {}

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let rows = context.scene.get::<ChangeVariable>(id).into_iter().flat_map(|it| &it.changes);
        for row in rows.filter(|row| context.hears(id, &row.word)).cloned().collect::<Vec<_>>() {
            make(context, &row);
        }
    }
}

pub(super) fn make(context: &mut Context<'_>, row: &VariableChange) {
    let first = context.scene.document().settings.variables.get(&row.variable).cloned();
    context.change_variable(&row.variable, |old| changed(row, old, first));
}

fn changed(row: &VariableChange, old: &Variable, first: Option<Variable>) -> Option<Variable> {
    match (row.how, old) {
        (Operation::Add, Variable::Text(text)) => old.parse(&format!("{text}{}", row.value)),
        (Operation::Add, _) => Some(old.plus(old.parse(&row.value)?.amount())),
        (Operation::Set, _) => old.parse(&row.value),
        (Operation::Toggle, _) => Some(toggled(old)),
        (Operation::Reset, _) => first,
    }
}

pub(super) fn toggled(old: &Variable) -> Variable {
    old.plus(if old.amount() == 0.0 { 1.0 } else { -old.amount() })
}
