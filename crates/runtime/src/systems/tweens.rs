//! The Tween component.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use belfry_physics::steps_in;
use belfry_reflect::Value;
use belfry_scene::{
    Address, NodeId, Owner,
    components::{FieldChange, Repeat, Tween},
};
use belfry_script::CallError;
use imbl::OrdMap;

use super::System;
use crate::{context::Context, live::NodeChange, node_set::NodeSet};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Tweens {
    active: NodeSet,
    begun: OrdMap<NodeId, Run>,
}

#[derive(Clone, Debug, Default, Hash)]
struct Run {
    ways: Arc<Ways>,
    /// How many steps it is from the start.
    at: u32,
    goes_back: bool,
}

#[derive(Debug, Default)]
struct Ways {
    /// The rows that they were worked out from.
    rows: Vec<FieldChange>,
    ends: Vec<(Address, Value, Value)>,
}

impl Hash for Ways {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.ends.iter().for_each(|(address, from, to)| {
            (address, from.to_string(), to.to_string()).hash(hasher)
        });
    }
}

impl System for Tweens {
    fn follow_edit(&mut self, _: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<Tween>());
        if !change.has::<Tween>() && self.begun.contains_key(&change.id) {
            self.begun.remove(&change.id);
        }
    }

    fn step(&mut self, context: &mut Context<'_>) {
        for id in context.running(&self.active) {
            if let Err(cause) = self.advance(context, id) {
                set_playing(context, id, false);
                context.report_fault(id, format!("its Tween has stopped: {cause}"));
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Tween>(id) else { return };
        let [play, back, stop] =
            [&it.play_word, &it.back_word, &it.stop_word].map(|word| context.hears(id, word));
        let steps = steps_in(it.time).max(1);
        if let Some(run) = self.begun.get_mut(&id).filter(|_| play || back) {
            run.goes_back = back;
            run.at = if play && run.at >= steps { 0 } else { run.at };
        }
        if play || stop || (back && self.begun.contains_key(&id)) {
            set_playing(context, id, !stop);
        }
    }
}

impl Tweens {
    fn advance(&mut self, context: &mut Context<'_>, id: NodeId) -> Result<(), CallError> {
        let Some(it) = context.scene.get::<Tween>(id).filter(|it| it.playing) else {
            return Ok(());
        };
        let (run, tables) = (self.begun.entry(id).or_default(), context.level.scripts.tables());
        if run.ways.rows != it.changes {
            // An edit on the way keeps the start that it had.
            let mut node = context.scene.recent_node(id)?.clone();
            let place = Owner::Node.at("position");
            node.write(&place, context.scene.read(id, &place, tables)?, tables)?;
            run.ways
                .ends
                .iter()
                .try_for_each(|(address, from, _)| node.write(address, from.clone(), tables))?;
            let ends =
                it.changes.iter().map(|row| row.ends(&node, tables)).collect::<Result<_, _>>()?;
            run.ways = Arc::new(Ways { rows: it.changes.clone(), ends });
        }
        let (steps, easing, repeat) = (steps_in(it.time).max(1), it.easing, it.repeat);
        run.at = if run.goes_back { run.at.saturating_sub(1) } else { run.at + 1 }.min(steps);
        let done = (run.at == steps).then(|| it.done_word.clone());
        for (address, from, to) in &run.ways.ends {
            let way = belfry_script::Tween { from: from.clone(), to: to.clone(), easing };
            context.scene.write(
                id,
                address,
                way.within(f64::from(run.at) / f64::from(steps), address, tables),
                context.level,
            )?;
        }
        if run.at == 0 || run.at == steps {
            match repeat {
                Repeat::Once => set_playing(context, id, false),
                Repeat::Loop => (run.at, run.goes_back) = (0, false),
                Repeat::ToAndFro => run.goes_back = run.at == steps,
            }
        }
        context.emit(id, &done.unwrap_or_default());
        Ok(())
    }
}

fn set_playing(context: &mut Context<'_>, id: NodeId, playing: bool) {
    context.scene.get_mut::<Tween>(id).into_iter().for_each(|it| it.playing = playing);
}
