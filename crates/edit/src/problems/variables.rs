//! Variables that are named and not declared, and values that don't fit them.

use belfry_reflect::TextUse;
use belfry_scene::{
    Line, Node, Talk, Variable,
    components::Dialogue,
    components::{ChangeVariable, Component, ComponentKind, Condition, Health, Operation, Pickup},
};

use super::{Check, Report};

impl Check<'_> {
    pub(super) fn variables(&self, node: &Node, component: &Component, report: Report<'_>) {
        let Some(kind) = component.builtin().map(|it| it.kind()) else { return };
        let declared = &self.document.settings.variables;
        for (_, name) in
            component.texts(TextUse::Variable).into_iter().filter(|(_, name)| !name.is_empty())
        {
            if let Err(unknown) = declared.named(&name) {
                report(format!(
                    "its {} names a variable that the project lacks: {unknown}",
                    kind.label()
                ));
            }
        }

        let typed: Vec<(&str, &str)> = match kind {
            ComponentKind::Condition => node
                .get::<Condition>()
                .into_iter()
                .flat_map(|it| &it.tests)
                .map(|it| (&*it.variable, &*it.value))
                .collect(),
            ComponentKind::ChangeVariable => {
                let rows = node.get::<ChangeVariable>().into_iter().flat_map(|it| &it.changes);
                rows.filter(|it| matches!(it.how, Operation::Add | Operation::Set))
                    .map(|it| (&*it.variable, &*it.value))
                    .collect()
            }
            _ => Vec::new(),
        };
        for (name, value) in typed.into_iter().filter(|(name, _)| declared.get(name).is_some()) {
            if let Err(error) = self.document.parse_variable(name, value) {
                report(format!("a row of its {} does nothing: {error}", kind.label()));
            }
        }

        if let Some(dialogue) = node.get::<Dialogue>().filter(|_| kind == ComponentKind::Dialogue) {
            for line in Talk::parse(&dialogue.text).lines {
                let (name, value) = match line {
                    Line::GoTo { only_if: Some(it), .. } => (it.variable, it.value),
                    Line::Change(it) => (it.variable, it.value),
                    Line::GoTo { only_if: None, .. } | Line::Page { .. } | Line::Emit(_) => {
                        continue;
                    }
                };
                if let Err(error) = self.document.parse_variable(&name, &value) {
                    report(format!("a line of its Dialogue does nothing: {error}"));
                }
            }
        }

        let is_unfit = match kind {
            ComponentKind::Pickup => node
                .get::<Pickup>()
                .is_some_and(|it| matches!(declared.get(&it.variable), Some(Variable::Text(_)))),
            ComponentKind::Health => node.get::<Health>().is_some_and(|it| {
                matches!(declared.get(&it.variable), Some(Variable::Text(_) | Variable::Bool(_)))
            }),
            _ => false,
        };
        if is_unfit {
            report(format!(
                "its {} leaves its Variable as it is, because that holds no number",
                kind.label()
            ));
        }
    }
}
