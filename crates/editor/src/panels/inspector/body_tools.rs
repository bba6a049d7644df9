//! What the Inspector offers beside a Character Body's fields: named feels, the jump as height and time,
//! and the actions that the project lacks.

use belfry_edit::{
    actions,
    feel::{Feel, Jump},
};
use belfry_reflect::Reflect;
use belfry_scene::{Node, NodeId, components::CharacterBody};
use egui::Ui;
use lucide_icons::Icon;

use crate::{
    forms,
    session::Session,
    theme::{self, Look},
    widgets::{self, Choice},
};

/// A held jump, which sets Gravity and Jump Speed.
#[derive(Reflect, Clone, Default)]
struct JumpFields {
    /// How high a held jump goes. Changing it sets Gravity and Jump Speed.
    #[field(min = 0.1, max = 1e5, step = 0.5)]
    jump_height: f64,
    /// How long a held jump takes to its top. Changing it sets Gravity and Jump Speed.
    #[field(min = Jump::SHORTEST, max = 60.0, step = 0.002, unit = "seconds")]
    time_to_top: f64,
}

pub(super) fn feel_and_jump(ui: &mut Ui, session: &mut Session, ids: &[NodeId], first: &Node) {
    let Some(body) = first.get::<CharacterBody>().filter(|it| it.is_player()) else { return };
    if let Some(Jump { height, time }) = Jump::of(body) {
        let shown = JumpFields { jump_height: height, time_to_top: time };
        if let Some((label, new)) = forms::edit_derived(ui, session, "Character Body jump", &shown)
        {
            let jump = Jump { height: new.jump_height, time: new.time_to_top };
            edit_bodies(session, ids, &format!("Set {label}"), |body| jump.give_to(body));
        }
    }
    ui.add_space(2.0);
    let tip = "Sets the fields of running, jumping, walls and dashes to a named starting point.";
    let button = widgets::flat(ui, Some(Icon::WandSparkles), "Start from a feel", false, tip);
    let choice = |feel: Feel| {
        Choice::new(
            feel.about().0,
            feel.about().1,
            Look::new(Icon::PersonStanding, theme::ACCENT),
            feel,
        )
    };
    if let Some(feel) = widgets::choose_below(&button, 360.0, || Feel::ALL.map(choice).into()) {
        edit_bodies(session, ids, &format!("Give the feel {}", feel.about().0), |body| {
            feel.give_to(body)
        });
    }
}

fn edit_bodies(
    session: &mut Session,
    ids: &[NodeId],
    name: &str,
    change: impl Fn(&mut CharacterBody),
) {
    session.edit(name, |document| {
        for id in ids {
            let Some(body) = document.scene.node_mut(*id).and_then(Node::get_mut::<CharacterBody>)
            else {
                continue;
            };
            let had_dash = body.dash_speed > 0.0;
            change(body);
            if !had_dash && body.dash_speed > 0.0 {
                actions::add_missing(document, *id)?;
            }
        }
        Ok(())
    });
}

pub(super) fn missing_actions(ui: &mut Ui, session: &mut Session, id: NodeId) {
    let names: Vec<_> =
        actions::missing(session.document(), id).iter().map(|it| it.name()).collect();
    if names.is_empty() {
        return;
    }
    widgets::note(ui, format!("The project has no action {}.", names.join(", ")), theme::WARNING);
    let tip =
        "Adds them to Project settings, with keys and gamepad buttons that you can change there.";
    if widgets::flat(ui, Some(Icon::Plus), "Add the missing actions", false, tip).clicked() {
        session.edit("Add actions", |document| actions::add_missing(document, id));
    }
}
