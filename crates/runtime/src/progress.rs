//! What outlives a scene, and how a game saves, loads and goes from one scene to another.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_scene::{
    AssetPath, Document, NodeId,
    components::{Camera, CharacterBody, ComponentKind, Health},
};
use glam::DVec2;
use imbl::{OrdMap, OrdSet};

use crate::{
    Event, Save, SavedPlayer, common::Common, context::Context, game::Game, hash::Bits,
    systems::Systems,
};

/// The variables are in the document.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Progress {
    pub slots: OrdMap<u32, Arc<Save>>,
    pub remembered: OrdSet<(AssetPath, NodeId)>,
    /// The name of the node at which the players came into this scene.
    pub arrived_at: String,
    /// The step on whose end a save was last loaded.
    pub loaded_on: Option<u64>,
    /// Until the players of the scene that is starting have been placed.
    entrance: Option<Entrance>,
}

/// Where a player has crossed into a neighbouring level, and how he was moving.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Entrance {
    pub position: Bits<DVec2>,
    pub velocity: Bits<DVec2>,
    pub drift: Bits<DVec2>,
}

/// A scene that is to start when the step ends.
#[derive(Clone, Debug)]
pub(crate) struct NextScene {
    pub document: Document,
    pub arrive_at: String,
    /// The slot that is saved in once it has.
    pub saves: Option<u32>,
    pub is_new_game: bool,
    pub entrance: Option<Entrance>,
}

impl std::hash::Hash for NextScene {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let Self { document, arrive_at, saves, is_new_game, entrance } = self;
        (&document.path, arrive_at, saves, is_new_game, entrance).hash(hasher);
    }
}

/// What a step has asked for, to be done as it ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Requests {
    pub scene: Option<Box<NextScene>>,
    pub load: Option<(u32, Arc<Save>)>,
    pub saves: BTreeSet<u32>,
    pub pause: Option<bool>,
}

impl Progress {
    /// An upper estimate of the memory that it holds, and an earlier clone doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        const BYTES_PER_ENTRY: usize = 100;
        let is_new = |(slot, save): &(&u32, &Arc<Save>)| {
            earlier.slots.get(*slot).is_none_or(|old| !Arc::ptr_eq(old, save))
        };
        let saves =
            self.slots.iter().filter(is_new).map(|(_, save)| save.bytes() + BYTES_PER_ENTRY);
        let remembered =
            if self.remembered.ptr_eq(&earlier.remembered) { 0 } else { self.remembered.len() };
        saves.sum::<usize>() + remembered * BYTES_PER_ENTRY
    }
}

impl Game {
    pub fn carry_out_requests(&mut self) {
        let Requests { scene, load, saves, pause } = std::mem::take(&mut self.report.requests);
        self.state.common.is_paused = pause.unwrap_or(self.state.common.is_paused);
        // A Checkpoint at the start mustn't save over the game that is being loaded.
        if let Some((slot, save)) = load {
            return self.load(slot, &save);
        }
        saves.into_iter().for_each(|slot| self.save(slot));
        let Some(next) = scene else { return };
        let camera = self.state.common.camera.and_then(|id| self.state.scene.get::<Camera>(id));
        match camera.map_or(0, |it| belfry_physics::steps_in(it.fade_time)) {
            0 => self.go_to(*next),
            steps => {
                let hold = &mut self.state.common.hold;
                (hold.steps_left, hold.leaving_for) = (steps, Some((next, steps)));
            }
        }
    }

    pub fn go_to(
        &mut self,
        NextScene { document, arrive_at, saves, is_new_game, entrance }: NextScene,
    ) {
        let mut players = Vec::from_iter(
            self.players().into_iter().map(|it| SavedPlayer { checkpoint: None, ..it }),
        );
        if is_new_game {
            players.clear();
            self.state.common.progress.remembered.clear();
            self.state.scene.start_variables_from(&Default::default());
        }
        self.state.common.progress.arrived_at = arrive_at;
        self.state.common.progress.entrance = entrance;
        self.enter(document, &players);
        saves.into_iter().for_each(|slot| self.save(slot));
    }

    pub fn save(&mut self, slot: u32) {
        let (document, progress) = (self.state.scene.document(), &self.state.common.progress);
        let mut remembered = BTreeMap::<_, BTreeSet<_>>::new();
        for (scene, id) in &progress.remembered {
            remembered.entry(scene.clone()).or_default().insert(*id);
        }
        let save = Arc::new(Save {
            scene: document.path.clone(),
            arrived_at: progress.arrived_at.clone(),
            variables: document.variables.clone(),
            players: self.players(),
            remembered,
        });
        self.state.scene.spend(save.bytes());
        self.state.common.progress.slots.insert(slot, save.clone());
        self.report.events.push(Event::Saved { slot, save: Some(save) });
    }

    pub fn load(&mut self, slot: u32, save: &Save) {
        let here = self.state.scene.document();
        let library = &self.level.library;
        let saved = library.scene(save.scene.as_str());
        if let Err(cause) = &saved {
            let warning = format!(
                "the saved game's scene can't be started, so it goes on in {}: {cause}",
                here.path
            );
            self.report.events.push(Event::Warning(warning));
        }
        let arrived_at = if saved.is_ok() { save.arrived_at.clone() } else { String::new() };
        let document = saved.or_else(|_| library.scene(here.path.as_str())).unwrap_or(here).clone();

        let remembered = save
            .remembered
            .iter()
            .flat_map(|(scene, ids)| ids.iter().map(|id| (scene.clone(), *id)));
        let Common { progress, steps, .. } = &mut self.state.common;
        *progress = Progress {
            slots: progress.slots.clone(),
            remembered: remembered.collect(),
            arrived_at,
            loaded_on: Some(*steps),
            entrance: None,
        };
        self.state.scene.start_variables_from(&save.variables);
        self.report.events.push(Event::Loaded { slot });
        self.enter(document, &save.players);
    }

    /// Time, the keys, chance and progress go on; all else starts afresh.
    fn enter(&mut self, mut document: Document, players: &[SavedPlayer]) {
        let left = self.state.scene.document();
        (document.settings, document.variables) = (left.settings.clone(), left.variables.clone());
        Systems::end(self);
        self.report.events.push(Event::SceneChanged { scene: document.path.clone() });
        let common = std::mem::take(&mut self.state.common).for_next_scene();
        *self = Self::start(
            self.level.clone(),
            document,
            common,
            std::mem::take(&mut self.report),
            players,
        );
    }

    fn players(&self) -> Vec<SavedPlayer> {
        let scene = &self.state.scene;
        let player = |id: &NodeId| {
            Some(SavedPlayer {
                action_prefix: scene.get::<CharacterBody>(*id)?.action_prefix.clone(),
                checkpoint: self.state.systems.checkpoints.reached_by(*id),
                points: scene.get::<Health>(*id).map(|it| it.points).filter(|points| *points > 0),
            })
        };
        scene.players_by_name().iter().filter_map(player).collect()
    }

    /// Puts the players of a scene that is starting where they come in, with the Health that they bring.
    pub fn place_players(&mut self, brought: &[SavedPlayer]) {
        self.with_systems(|systems, context| {
            let entrance = context.common.progress.entrance.take();
            let arrival = arrival(context).map(|id| context.scene.world_position(id));
            let arrival = arrival.or(entrance.map(|it| it.position.0));
            let mut brought = Vec::from_iter(brought);
            for id in context.scene.players_by_name() {
                let prefix = context.scene.get::<CharacterBody>(id).map(|it| &it.action_prefix);
                let own = brought
                    .iter()
                    .position(|it| Some(&it.action_prefix) == prefix)
                    .map(|place| brought.remove(place));
                let checkpoint =
                    own.and_then(|it| it.checkpoint).filter(|it| context.scene.contains(*it));
                if systems.checkpoints.begin_at(context.scene, id, arrival, checkpoint) {
                    systems.exits.disarm_those_touched();
                }
                if let Some(Entrance { velocity, drift, .. }) = entrance {
                    context.scene.steering().set_velocity(id.0, velocity.0);
                    context.scene.steering().set_drift(id.0, drift.0);
                }
                if let Some((points, health)) =
                    own.and_then(|it| it.points).zip(context.scene.get_mut::<Health>(id))
                {
                    health.points = points.clamp(1, health.max_points.max(1));
                    context.scene.announce(id, ComponentKind::Health);
                }
            }
        });
    }
}

fn arrival(context: &mut Context<'_>) -> Option<NodeId> {
    let name = Some(context.progress().arrived_at.trim()).filter(|name| !name.is_empty())?;
    let found = context.scene.find(name);
    let scene = context.scene.document().path.clone();
    found
        .map_err(|cause| {
            context.report(Event::Warning(format!(
                "{scene}: the players can't arrive where the Exit says: {cause}"
            )))
        })
        .ok()
}
