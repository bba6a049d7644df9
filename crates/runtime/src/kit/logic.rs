//! Triggers, Timers and Switches.

use belfry_reflect::Value;
use belfry_scene::{
    Address, NodeId, Owner,
    components::{
        ComponentKind, Effector, EffectorKind, Sprite, Switch, Switched, Timer, Trigger,
        TriggerKind,
    },
};
use belfry_script::Host;

use super::{goals::Crossing, steps_in};
use crate::game::Game;

impl Game {
    pub(super) fn work_triggers(&mut self, triggers: &[NodeId], crossings: &[Crossing]) {
        for &id in triggers {
            let count = self.touching(id, crossings).count();
            let Some(it) = self.part::<Trigger>(id).filter(|it| !(it.once && it.on)) else {
                continue;
            };
            let has_enough = count >= it.needs as usize;
            let changes = match it.kind {
                TriggerKind::Plate => has_enough != it.on,
                TriggerKind::Lever => has_enough && self.is_pressed(&it.action),
            };
            if changes {
                let is_button = it.kind == TriggerKind::Lever && it.off_word.is_empty();
                let word = if it.on && !is_button { &it.off_word } else { &it.on_word }.clone();
                self.change_over(id);
                self.say(id, &word);
            }
        }
    }

    pub(super) fn trigger_hears(&mut self, id: NodeId) {
        if self.part::<Trigger>(id).is_some_and(|it| it.on && self.hears(id, &it.reset_word)) {
            self.change_over(id);
        }
    }

    fn change_over(&mut self, id: NodeId) {
        let Some(trigger) = self.part_mut::<Trigger>(id) else { return };
        trigger.on = !trigger.on;
        let flips = trigger.flips;
        if let Some(sprite) = self.part_mut::<Sprite>(id) {
            sprite.flip.x ^= flips.x;
            sprite.flip.y ^= flips.y;
        }
    }

    pub(super) fn is_pressed(&self, action: &str) -> bool {
        let index = self.document.settings.actions.iter().position(|known| known.name == action);
        index.is_some_and(|index| self.buttons.action(index).pressed)
    }

    pub(super) fn tick_timers(&mut self, timers: &[NodeId]) {
        for &id in timers {
            if !self.part::<Timer>(id).is_some_and(|timer| timer.running) {
                continue;
            }
            let Some(timer) = self.part_mut::<Timer>(id) else { continue };
            timer.counted = timer.counted.saturating_add(1);
            if timer.counted >= steps_in(timer.seconds) {
                (timer.counted, timer.running) = (0, timer.repeats);
                let word = timer.word.clone();
                self.say(id, &word);
            }
        }
    }

    pub(super) fn timer_hears(&mut self, id: NodeId) {
        let Some(timer) = self.part::<Timer>(id) else { return };
        let [start, stop] = [&timer.start_word, &timer.stop_word].map(|word| self.hears(id, word));
        if let Some(timer) = self.part_mut::<Timer>(id).filter(|_| start || stop) {
            (timer.counted, timer.running) = (0, !stop);
        }
    }

    pub(super) fn switch_hears(&mut self, id: NodeId) {
        let Some(it) = self.part::<Switch>(id) else { return };
        if it.switches != Switched::Active && !self.is_active(id) {
            return;
        }
        let [on, off, toggle, reverse] =
            [&it.on_word, &it.off_word, &it.toggle_word, &it.reverse_word]
                .map(|word| self.hears(id, word));
        let tick_box = match it.switches {
            Switched::Active => Owner::Node.at("active"),
            Switched::Visible => Owner::Node.at("visible"),
            Switched::Effector => Address::new(ComponentKind::Effector, "enabled"),
            Switched::Solid => Address::new(ComponentKind::Collider, "solid"),
        };
        // With no such component there is nothing to switch, which the editor points out.
        if let Ok(Value::Bool(was)) = self.read(id, &tick_box) {
            self.write(id, &tick_box, Value::Bool(!off && (on || was != toggle))).ok();
        }
        if reverse && let Some(effector) = self.part_mut::<Effector>(id) {
            // Taking from 0 never leaves a −0 to be shown.
            match effector.kind {
                EffectorKind::Directional => effector.acceleration = 0.0 - effector.acceleration,
                EffectorKind::Point => effector.strength = 0.0 - effector.strength,
                EffectorKind::Surface => effector.surface_speed = 0.0 - effector.surface_speed,
                EffectorKind::Buoyancy => {}
            }
            self.rebuild(id);
        }
    }
}
