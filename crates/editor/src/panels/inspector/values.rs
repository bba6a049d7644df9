//! Reading a component's values, and changing them in every selected node.

use belfry_edit::{actions, fields, prefabs};
use belfry_reflect::{Reflect, Schema, Value};
use belfry_scene::{Address, Node, NodeId, Owner, ScriptTables, components::ComponentKind};
use egui::{Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::{
    forms::{FormAction, FormEdit},
    session::{Session, expect_this},
    theme::{self, Look},
    widgets::{self, Row},
};

/// A component's fields as one group; `None` if the node lacks it.
pub(super) fn values_of(node: &Node, owner: &Owner, scripts: &ScriptTables) -> Option<Value> {
    node.record(owner).map(Reflect::to_value).or_else(|| {
        let fields = owner.schema(scripts).ok()?.fields.iter();
        let values = fields.map(|field| {
            Some((field.name.clone(), node.read(&owner.at(&*field.name), scripts).ok()?))
        });
        values.collect::<Option<_>>().map(Value::Group)
    })
}

pub(super) fn apply_edit(
    session: &mut Session,
    ids: &[NodeId],
    owner: &Owner,
    FormEdit { path, label, action }: FormEdit,
) {
    let (address, scripts, pictures) =
        (owner.at(path), session.scripts.clone(), session.picture_reader());
    match action {
        FormAction::Set(value) => {
            let name = format!("Set {label} of {}", session.describe(ids));
            session.edit(&name, |document| {
                fields::set(
                    &mut document.scene,
                    ids,
                    &address,
                    &value,
                    scripts.tables(),
                    pictures,
                )?;
                // A prefix or an action's name is typed a letter at a time, so those wait for their button.
                let adds_dash = address == Address::new(ComponentKind::CharacterBody, "dash_speed");
                ids.iter()
                    .filter(|_| adds_dash)
                    .try_for_each(|id| actions::add_missing(document, *id))
            });
            if matches!(value, Value::Asset(_)) {
                session.load_references();
            }
        }
        FormAction::Declare(name, first) => session.declare_variable(&name, first),
        FormAction::Expect => ids.iter().for_each(|id| expect_this(session, *id, &address)),
        FormAction::ApplyToPrefab => {
            let chosen = |other: &Address| {
                other.owner == *owner
                    && format!("{}.", other.path).starts_with(&format!("{}.", address.path))
            };
            session.edit(&format!("Apply {label} to the prefab"), |document| {
                ids.iter().try_for_each(|id| prefabs::apply(document, *id, chosen))
            });
        }
    }
}

pub(super) fn edit_each(
    session: &mut Session,
    ids: &[NodeId],
    name: &str,
    change: impl Fn(&mut Node),
) {
    session.edit(name, |document| {
        ids.iter().for_each(|id| document.scene.node_mut(*id).into_iter().for_each(&change));
        Ok(())
    });
}

/// Values that no field takes: a broken script's, a renamed field's, or a newer Belfry's.
pub(super) fn kept_values(
    ui: &mut Ui,
    session: &mut Session,
    ids: &[NodeId],
    node: &Node,
    owner: &Owner,
    schema: Option<&Schema>,
) {
    if schema.is_none() {
        widgets::note(
            ui,
            "Its script is missing or broken. Its values are kept for when it is back.",
            theme::WARNING,
        );
    }
    let extra_fields =
        node.component(owner).into_iter().flat_map(|component| &component.extra_fields);
    for (path, value) in extra_fields.filter(|(path, value)| {
        schema.is_none_or(|schema| schema.accept_at(path, value.clone()).is_err())
    }) {
        let text = format!("{path}: {value}");
        let row = Row {
            detail: "kept, unused",
            color: theme::TEXT_SOFT,
            reserved: 22.0,
            ..Row::new(&text).look(Look::new(Icon::TriangleAlert, theme::WARNING))
        }
        .show(ui);
        let row = row.on_hover_text(
            "No field takes this value now. It stays in the file until you forget it.",
        );
        let corner =
            Rect::from_center_size(row.rect.right_center() - vec2(11.0, 0.0), vec2(20.0, 20.0));
        if widgets::icon_button_at(
            ui,
            corner,
            Look::new(Icon::X, theme::TEXT_FAINT),
            &format!("Forget {path}"),
            "Drops this value from the scene.",
        )
        .clicked()
        {
            edit_each(session, ids, &format!("Forget {path}"), |node| {
                node.set_extra_field(&owner.at(path), None)
            });
        }
    }
}
