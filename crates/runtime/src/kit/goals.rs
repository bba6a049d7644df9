//! Hazards, Checkpoints and Exits.

use std::{collections::BTreeSet, sync::Arc};

use belfry_scene::{
    NodeId,
    components::{CharacterBody, Checkpoint, Exit, Hazard},
};
use belfry_script::Host;
use glam::DVec2;

use super::{List, Lists};
use crate::{Event, game::Game, placing::bring_followers};

/// A body that went right through an Area on this step.
pub(super) struct Crossing {
    area: NodeId,
    body: NodeId,
}

impl Game {
    pub(super) fn crossings(&self, lists: &Lists) -> Vec<Crossing> {
        let watching = [List::Triggers, List::Hazards, List::Checkpoints, List::Exits];
        if watching.iter().all(|list| lists[*list].is_empty()) {
            return Vec::new();
        }
        let crossing = |(area, body)| Crossing { area: NodeId(area), body: NodeId(body) };
        self.space.crossings().into_iter().map(crossing).collect()
    }

    /// What an Area holds, and what was too fast for it to hold.
    pub(super) fn touching(
        &self,
        area: NodeId,
        crossings: &[Crossing],
    ) -> impl Iterator<Item = NodeId> {
        let crossed = crossings.iter().filter(move |it| it.area == area).map(|it| it.body);
        self.space.held_by(area.0).map(NodeId).chain(crossed)
    }

    fn bodies_touching(&self, area: NodeId, crossings: &[Crossing]) -> Vec<NodeId> {
        self.touching(area, crossings).filter(|id| self.roster.bodies.contains(id)).collect()
    }

    pub(super) fn note_start(&mut self, id: NodeId) {
        let is_known = self.kit.starts.contains_key(&id);
        match self.part::<CharacterBody>(id) {
            Some(_) if !is_known => _ = self.kit.starts.insert(id, self.pose(id).translation),
            None if is_known => {
                self.kit.starts.remove(&id);
                self.kit.checkpoints.remove(&id);
            }
            _ => {}
        }
    }

    pub(super) fn reach_checkpoints(&mut self, checkpoints: &[NodeId], crossings: &[Crossing]) {
        for &id in checkpoints {
            for body in self.bodies_touching(id, crossings) {
                // A body that stands in two keeps the one that it has.
                let last = self.kit.checkpoints.get(&body);
                if last.is_some_and(|last| self.touching(*last, crossings).any(|it| it == body)) {
                    continue;
                }
                if self.kit.checkpoints.insert(body, id) != Some(id) {
                    let word = self.part::<Checkpoint>(id).map(|it| it.word.clone());
                    self.say(id, &word.unwrap_or_default());
                }
            }
        }
    }

    pub(super) fn hurt_bodies(&mut self, hazards: &[NodeId], crossings: &[Crossing]) {
        let victim = |event: &Event| match *event {
            Event::TouchedHazard { body } | Event::Crushed { body, .. } => Some(body),
            _ => None,
        };
        let victims = self.events.iter().filter_map(victim);
        let mut hurt: BTreeSet<_> = victims.filter(|id| self.roster.players.contains(id)).collect();
        for &id in hazards {
            let caught = self.bodies_touching(id, crossings);
            if let Some(hazard) = self.part::<Hazard>(id).filter(|_| !caught.is_empty()) {
                self.say(id, &hazard.word.clone());
                hurt.extend(caught);
            }
        }
        hurt.into_iter().for_each(|body| self.send_body_back(body));
    }

    /// Puts a body, at rest, at its last Checkpoint or where it started.
    pub fn send_body_back(&mut self, body: NodeId) {
        let checkpoint = self.kit.checkpoints.get(&body);
        let checkpoint = checkpoint.filter(|id| self.document.scene.node(**id).is_some());
        let home = checkpoint.map(|id| self.pose(*id).translation);
        let home = home.or_else(|| self.kit.starts.get(&body).copied());
        let Some(home) = home.filter(|_| self.roster.bodies.contains(&body)) else { return };
        self.space.set_position(body.0, home);
        self.space.set_velocity(body.0, DVec2::ZERO);
        self.space.set_drift(body.0, DVec2::ZERO);
        bring_followers(&mut self.space, &self.roster);
        self.events.push(Event::Hurt { body });
        self.say(body, Hazard::HURT_WORD);
    }

    pub(super) fn take_exits(&mut self, exits: &[NodeId], crossings: &[Crossing]) {
        for &id in exits {
            let is_asked = |exit: &Exit| exit.action.is_empty() || self.is_pressed(&exit.action);
            if self.touching(id, crossings).any(|it| self.roster.players.contains(&it))
                && self.part(id).is_some_and(is_asked)
            {
                self.take_exit(id);
            }
        }
    }

    pub(super) fn exit_hears(&mut self, id: NodeId) {
        if self.part::<Exit>(id).is_some_and(|exit| self.hears(id, &exit.exit_word)) {
            self.take_exit(id);
        }
    }

    fn take_exit(&mut self, id: NodeId) {
        let Some(Exit { scene, won_word, .. }) = self.part(id).cloned() else { return };
        let Some(scene) = scene else {
            if self.win_game(id) {
                self.say(id, &won_word);
            }
            return;
        };
        if let Err(cause) = self.change_scene(scene.as_str()) {
            // Told once, as a script's error is.
            Arc::make_mut(&mut self.kit.lists).0[List::Exits as usize].retain(|it| *it != id);
            self.complain(id, format!("the Exit leads nowhere: {cause}"));
        }
    }

    /// False if it was won already.
    pub fn win_game(&mut self, node: NodeId) -> bool {
        let is_news = !std::mem::replace(&mut self.kit.won, true);
        self.events.extend(is_news.then_some(Event::Won { node }));
        is_news
    }
}
