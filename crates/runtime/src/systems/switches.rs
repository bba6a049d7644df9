//! Switches.

use belfry_reflect::Value;
use belfry_scene::{
    Address, NodeId, Owner,
    components::{ComponentKind, Effector, EffectorKind, Switch, Switched},
};

use super::System;
use crate::{context::Context, live::NodeChange};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Switches;

impl System for Switches {
    fn follow_edit(&mut self, _: &mut Context<'_>, _: NodeChange) {}

    /// A Switch listens before the other components do, and on an inactive node too. So a node that
    /// it makes active hears the rest of that step's words.
    fn step(&mut self, context: &mut Context<'_>) {
        context.listeners().into_iter().for_each(|id| work(context, id));
    }

    fn hear(&mut self, _: &mut Context<'_>, _: NodeId) {}
}

fn work(context: &mut Context<'_>, id: NodeId) {
    let Some(it) = context.scene.get::<Switch>(id) else { return };
    if it.switches != Switched::Active && !context.scene.is_active(id) {
        return;
    }
    let [on, off, toggle, reverse] = [&it.on_word, &it.off_word, &it.toggle_word, &it.reverse_word]
        .map(|word| context.hears(id, word));
    let tick_box = match it.switches {
        Switched::Active => Owner::Node.at("active"),
        Switched::Visible => Owner::Node.at("visible"),
        Switched::Effector => Address::new(ComponentKind::Effector, "enabled"),
        Switched::Solid => Address::new(ComponentKind::Collider, "solid"),
    };
    // With no such component there is nothing to switch, which Problems points out.
    if let Ok(Value::Bool(was)) = context.scene.read(id, &tick_box, context.level.scripts.tables())
    {
        let ticked = Value::Bool(!off && (on || was != toggle));
        if let Err(error) = context.scene.write(id, &tick_box, ticked, context.level) {
            context.report_fault(id, error.to_string());
        }
    }
    if reverse && let Some(effector) = context.scene.get_mut::<Effector>(id) {
        // Taking from 0 never leaves a −0 to be shown.
        match effector.kind {
            EffectorKind::Directional => effector.acceleration = 0.0 - effector.acceleration,
            EffectorKind::Point => effector.strength = 0.0 - effector.strength,
            EffectorKind::Surface => effector.surface_speed = 0.0 - effector.surface_speed,
            EffectorKind::Buoyancy => {}
        }
        context.scene.announce(id, ComponentKind::Effector);
    }
}
