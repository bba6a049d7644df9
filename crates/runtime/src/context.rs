//! All that a system can reach, besides its own state.

use std::cell::OnceCell;

use belfry_physics::Controls;
use belfry_scene::{
    FileError, NodeId, Variable,
    components::{CharacterBody, Signal},
};
use belfry_script::CallError;

use crate::{
    Event, Phase, ScriptError,
    common::{Common, Report},
    level::Level,
    live::{LiveScene, NODE_WORK},
    node_set::{NodeList, NodeSet},
    progress::{Entrance, NextScene, Progress},
};

pub(crate) struct Context<'a> {
    pub level: &'a Level,
    pub scene: &'a mut LiveScene,
    pub common: &'a mut Common,
    report: &'a mut Report,
    /// Whether any retired node has children, once that has been asked. If none has, no node need be read to see if it runs.
    retires_children: OnceCell<bool>,
}

impl<'a> Context<'a> {
    #[inline]
    pub fn new(
        level: &'a Level,
        scene: &'a mut LiveScene,
        common: &'a mut Common,
        report: &'a mut Report,
    ) -> Self {
        Self { level, scene, common, report, retires_children: OnceCell::new() }
    }

    /// The game's own time.
    pub fn seconds(&self) -> f64 {
        self.common.seconds()
    }

    pub fn steps(&self) -> u64 {
        self.common.steps
    }

    pub fn is_paused(&self) -> bool {
        self.common.is_paused
    }

    /// Whether a node takes part in this step: it isn't held by a pause, and hasn't been retired.
    #[inline]
    pub fn runs(&self, id: NodeId) -> bool {
        let [now, before] = &self.common.retired;
        self.common.runs(id, self.scene)
            && ((now.is_empty() && before.is_empty()) || !self.is_retired(id))
    }

    fn is_retired(&self, id: NodeId) -> bool {
        let ([now, before], tree) = (&self.common.retired, self.scene.tree());
        let is_listed = |id| now.has(id) || before.has(id);
        let any_has_children = || now.iter().chain(before.iter()).any(|id| tree.has_children(*id));
        if *self.retires_children.get_or_init(any_has_children) {
            tree.lineage(id).any(is_listed)
        } else {
            is_listed(id)
        }
    }

    /// Those of these nodes that [run](Self::runs).
    #[inline]
    pub fn running(&self, nodes: &NodeSet) -> NodeList {
        match &nodes[..] {
            [] => NodeList::new(),
            all if !self.common.is_paused && self.common.retired.iter().all(|it| it.is_empty()) => {
                all.into()
            }
            all => all.iter().copied().filter(|id| self.runs(*id)).collect(),
        }
    }

    /// By the Action Prefix of the nearest body at or above the node.
    pub fn is_pressed_by(&self, id: NodeId, action: &str) -> bool {
        let body = self.scene.tree().upward(id).find_map(|(_, node)| node.get::<CharacterBody>());
        let prefix = body.map_or("", |body| &body.action_prefix);
        !action.is_empty()
            && self.common.buttons.prefixed(prefix, action, &self.scene.document().settings).pressed
    }

    /// What the keys ask of the bodies that they drive.
    pub fn controls(&self, prefix: &str) -> Controls {
        self.common.buttons.controls(prefix, &self.scene.document().settings)
    }

    /// Moves the bodies, and finds who entered and left each Area.
    pub fn step_physics(&mut self, keys: Controls) {
        self.scene.step_physics(keys, || self.report.stopwatch.lap(Phase::Bodies));
        let events = self.scene.physics().events();
        self.report.events.extend(events.iter().copied().map(Event::of_physics));
    }

    #[inline]
    pub fn lap(&mut self, phase: Phase) {
        self.report.stopwatch.lap(phase);
    }

    /// What these Areas hold, and what was too fast for them to hold: pairs of Area and visitor, in
    /// order of Area. Areas that hold nothing cost nothing, and those that don't [run](Self::runs) are left out.
    #[inline]
    pub fn touches(&self, areas: &NodeSet) -> Vec<(NodeId, NodeId)> {
        if areas.is_empty() { Vec::new() } else { self.find_touches(areas) }
    }

    fn find_touches(&self, areas: &NodeSet) -> Vec<(NodeId, NodeId)> {
        let space = self.scene.physics();
        let ids = |&(area, visitor): &(u64, u64)| (NodeId(area), NodeId(visitor));
        let is_wanted = |(area, _): &(NodeId, NodeId)| areas.has(*area);
        let mut touches: Vec<_> = if space.overlaps().len() < 4 * areas.len() {
            space.overlaps().iter().map(ids).filter(is_wanted).collect()
        } else {
            let held =
                |area: &NodeId| space.held_by(area.0).map(NodeId).zip(std::iter::repeat(*area));
            areas.iter().flat_map(held).map(|(visitor, area)| (area, visitor)).collect()
        };
        let crossings = space.crossings();
        if !crossings.is_empty() {
            touches.extend(crossings.iter().map(ids).filter(is_wanted));
            touches.sort_by_key(|(area, _)| *area);
        }
        touches.retain(|(area, _)| self.runs(*area));
        touches
    }

    /// The [touches](Self::touches) by players.
    #[inline]
    pub fn player_touches(&self, areas: &NodeSet) -> Vec<(NodeId, NodeId)> {
        let mut touches = self.touches(areas);
        touches.retain(|(_, visitor)| self.scene.is_player(*visitor));
        touches
    }

    /// Whether a touch began on this step.
    pub fn has_entered(&self, area: NodeId, visitor: NodeId) -> bool {
        self.events().contains(&Event::Entered { area, visitor })
            || self.scene.physics().held_by(area.0).all(|held| held != visitor.0)
    }

    /// Whether a word arrived on this step. Nobody hears an empty one.
    pub fn hears(&self, id: NodeId, word: &str) -> bool {
        !word.is_empty() && self.common.mail.has_arrived(id, word)
    }

    /// The nodes that hear anything on this step, active or not.
    pub fn listeners(&self) -> Vec<NodeId> {
        self.common.mail.listeners()
    }

    /// Emits a word along the node's Signal rows, and to the node itself.
    pub fn emit(&mut self, id: NodeId, word: &str) {
        if !word.is_empty() && self.emit_along_rows(id, word).is_ok() {
            self.common.mail.send(id, word);
        }
    }

    pub fn emit_along_rows(&mut self, from: NodeId, word: &str) -> Result<(), CallError> {
        let signal = self.scene.recent_node(from)?.get::<Signal>();
        let rows = signal.into_iter().flat_map(|signal| &signal.connections);
        let targets = rows.filter(|row| row.signal == word).filter_map(|row| row.to);
        for to in targets.filter(|to| self.scene.contains(*to)).collect::<Vec<_>>() {
            self.scene.spend(NODE_WORK + word.len());
            self.common.mail.send(to, word);
            self.report(Event::Signal { from, to, word: word.into() });
        }
        Ok(())
    }

    /// What has happened so far on this step.
    pub fn events(&self) -> &[Event] {
        &self.report.events
    }

    pub fn report(&mut self, event: Event) {
        self.report.events.push(event);
    }

    pub fn report_error(&mut self, node: NodeId, error: FileError) {
        let (node_name, step) = (self.scene.name_of(node).into(), self.common.steps);
        self.report(Event::Error(ScriptError { error, node, node_name, step }));
    }

    /// Reports an error of a node's own, for which no script is to blame.
    pub fn report_fault(&mut self, node: NodeId, cause: String) {
        self.report_error(node, FileError::new(self.scene.document().path.as_str(), cause));
    }

    /// Has a body sent back to its Checkpoint later in this step.
    pub fn hurt(&mut self, body: NodeId) {
        self.report.hurt.push(body);
    }

    /// The bodies that have been [hurt](Self::hurt), each once, in order of id.
    pub fn take_hurt(&mut self) -> Vec<NodeId> {
        let mut hurt = std::mem::take(&mut self.report.hurt);
        hurt.sort_unstable();
        hurt.dedup();
        hurt
    }

    pub fn spare(&mut self, pairs: Vec<(NodeId, NodeId)>) {
        self.report.spared = pairs;
    }

    /// Whether a body is stomping on the enemy that this Area is a part of.
    pub fn is_spared(&self, area: NodeId, body: NodeId) -> bool {
        let enemy = |part: NodeId| self.scene.body_above(part).map_or(part, |(id, _)| id);
        self.report.spared.iter().any(|&(stomped, by)| {
            by == body && self.scene.tree().lineage(area).any(|id| id == enemy(stomped))
        })
    }

    /// Hides a node and takes it out of the game. It stays in the scene until it has heard its own last words.
    pub fn retire(&mut self, id: NodeId) {
        self.common.retired[0].set(id, true);
        if self.scene.tree().has_children(id) {
            self.retires_children = true.into();
        }
        self.scene.set_visible(id, false);
    }

    /// Removes those that were retired on the step before.
    pub fn remove_retired(&mut self) {
        if self.common.retired.iter().all(|nodes| nodes.is_empty()) {
            return;
        }
        let [now, before] = std::mem::take(&mut self.common.retired);
        self.common.retired[1] = now;
        for &id in before.iter() {
            // A root can't be removed.
            if self.scene.contains(id) && self.scene.remove(id).is_err() {
                self.common.retired[1].set(id, true);
            }
        }
    }

    /// Starts a scene afresh when this step ends.
    pub fn change_scene(
        &mut self,
        name: &str,
        arrive_at: String,
        saves: Option<u32>,
    ) -> Result<(), CallError> {
        let document = self.level.library.scene(name)?.clone();
        self.report.requests.scene = Some(Box::new(NextScene {
            document,
            arrive_at,
            saves,
            is_new_game: false,
            entrance: None,
        }));
        Ok(())
    }

    /// Has the players go on moving, in the scene that was just asked for.
    pub fn enter_by(&mut self, entrance: Entrance) {
        self.report.requests.scene.iter_mut().for_each(|next| next.entrance = Some(entrance));
    }

    /// Has the scene that was just asked for start with no progress.
    pub fn as_new_game(&mut self) {
        self.report.requests.scene.iter_mut().for_each(|next| next.is_new_game = true);
    }

    pub fn quit(&mut self) {
        let is_first = !std::mem::replace(&mut self.common.has_quit, true);
        self.report.events.extend(is_first.then_some(Event::Quit));
    }

    pub fn pause_when_step_ends(&mut self, is_paused: bool) {
        self.report.requests.pause = Some(is_paused);
    }

    pub fn play_sound(&mut self, node: NodeId, sound: Option<&belfry_scene::AssetPath>) {
        self.report.events.extend(sound.cloned().map(|sound| Event::Sound {
            node,
            sound,
            volume: 1.0,
            looping: false,
        }));
    }

    pub fn progress(&self) -> &Progress {
        &self.common.progress
    }

    /// Notes that a node is done with, for when its scene starts again. A copy that was spawned won't be there then.
    pub fn remember(&mut self, id: NodeId) {
        if self.scene.was_at_start(id) {
            self.common.progress.remembered.insert((self.scene.document().path.clone(), id));
        }
    }

    /// The nodes of this scene that are [remembered](Self::remember).
    pub fn remembered(&self) -> Vec<NodeId> {
        let path = &self.scene.document().path;
        let here = self
            .common
            .progress
            .remembered
            .range((path.clone(), NodeId::MIN)..=(path.clone(), NodeId::MAX));
        here.map(|(_, id)| *id).collect()
    }

    pub fn save_when_step_ends(&mut self, slot: u32) {
        self.report.requests.saves.insert(slot);
    }

    /// False if the slot is empty.
    pub fn load_when_step_ends(&mut self, slot: u32) -> bool {
        let Progress { slots, loaded_on, .. } = &self.common.progress;
        let Some(save) = slots.get(&slot) else { return false };
        // Otherwise a scene that loads as it starts would start for ever.
        if loaded_on.is_none_or(|step| step + 1 < self.common.steps) {
            self.report.requests.load = Some((slot, save.clone()));
        }
        true
    }

    pub fn erase_save(&mut self, slot: u32) {
        self.common.progress.slots.remove(&slot);
        self.report(Event::Saved { slot, save: None });
    }

    /// `change` gives the new value from the old. Nothing happens if there is no such variable, which Problems points out.
    pub fn change_variable(
        &mut self,
        name: &str,
        change: impl FnOnce(&Variable) -> Option<Variable>,
    ) {
        let Some(old) = self.scene.document().variable(name) else { return };
        if let Some(value) = change(old).filter(|new| new != old) {
            self.scene.spend(NODE_WORK);
            self.scene.set_variable(name, value.clone());
            self.report(Event::VariableChanged { name: name.into(), value });
        }
    }

    /// False if the game was won already.
    pub fn win(&mut self, node: NodeId) -> bool {
        let is_first = !std::mem::replace(&mut self.common.won, true);
        self.report.events.extend(is_first.then_some(Event::Won { node }));
        is_first
    }
}
