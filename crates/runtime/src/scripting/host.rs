//! The game, as scripts reach it.

use belfry_physics::{Activity, BodyState, Ray, STEP_SECONDS};
use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Document, Layers, Node, NodeId, Owner, ScriptTables, tiles::Cell,
};
use belfry_script::{Button, CallError, Drive, Hit, Host, Original};
use glam::{DAffine2, DVec2, IVec2};

use crate::{Event, game::Game, hash::scramble, live::NODE_WORK};

/// What all the scripts together may do in one step, in Rhai operations.
const MAX_WORK: usize = 10_000_000;
/// Lines printed in one step; the rest are dropped.
const MAX_PRINTS: usize = 1000;

fn active_body(game: &Game, id: NodeId) -> Result<BodyState, CallError> {
    let name = &game.node(id)?.name;
    game.state.scene.body(id).ok_or_else(|| CallError::NotAnActiveBody(name.clone()))
}

impl Host for Game {
    fn document(&self) -> &Document {
        self.state.scene.document()
    }

    fn tables(&self) -> &ScriptTables {
        self.level.scripts.tables()
    }

    fn node(&self, id: NodeId) -> Result<&Node, CallError> {
        self.state.scene.recent_node(id)
    }

    fn nodes_named(&self, name: &str) -> Vec<NodeId> {
        self.state.scene.nodes_named(name)
    }

    fn world_from_node(&self, id: NodeId) -> Result<DAffine2, CallError> {
        let scene = &self.state.scene;
        Ok(if scene.contains(id) {
            scene.world_from_node(id)
        } else {
            self.node(id)?.parent_from_node()
        })
    }

    fn read(&self, id: NodeId, address: &Address) -> Result<Value, CallError> {
        self.state.scene.read(id, address, self.tables())
    }

    fn write(&mut self, id: NodeId, address: &Address, value: Value) -> Result<(), CallError> {
        if let Owner::Script(_) = address.owner {
            self.state.scripts.wake(id);
        }
        self.with_context(|context| context.scene.write(id, address, value, context.level))
    }

    fn set_world_position(&mut self, id: NodeId, position: DVec2) -> Result<(), CallError> {
        let local = self.state.scene.position_in_parent(id, position);
        let local = local.ok_or(CallError::Unreachable(position))?;
        if self.state.scene.move_lone_node(id, local) {
            return Ok(());
        }
        self.write(id, &Owner::Node.at("position"), Value::Vec2(local))
    }

    fn drive(&mut self, id: NodeId, drive: Drive) -> Result<(), CallError> {
        self.state.scene.drive(id, drive)
    }

    fn step_number(&self) -> u64 {
        self.state.common.steps
    }

    fn step_seconds(&self) -> f64 {
        STEP_SECONDS
    }

    fn action(&self, index: usize) -> Button {
        self.state.common.buttons.action(index)
    }

    fn pointer(&self) -> (DVec2, Button) {
        self.state.common.buttons.pointer()
    }

    fn emit(&mut self, from: NodeId, word: &str) -> Result<(), CallError> {
        self.with_context(|context| context.emit_along_rows(from, word))
    }

    fn heard(&self, id: NodeId, word: &str) -> bool {
        self.state.common.mail.has_arrived(id, word)
    }

    fn inside(&self, area: NodeId) -> Vec<NodeId> {
        self.state.scene.physics().held_by(area.0).map(NodeId).collect()
    }

    fn ray(&self, from: DVec2, to: DVec2, layers: Layers, ignore: NodeId) -> Option<Hit> {
        let ray = Ray { from, to, mask: layers.0, ignore: Some(ignore.0) };
        let hit = self.state.scene.physics().cast_ray(ray)?;
        let (point, normal, distance) = (hit.point, hit.normal, hit.distance);
        Some(Hit { node: NodeId(hit.owner), point, normal, distance })
    }

    fn tilemaps(&self) -> Vec<NodeId> {
        let mut maps: Vec<NodeId> = self.state.scene.tilemaps().collect();
        maps.sort_by_key(|id| self.state.scene.name_of(*id));
        maps
    }

    fn set_cell(
        &mut self,
        map: NodeId,
        layer: usize,
        at: IVec2,
        cell: Cell,
    ) -> Result<(), CallError> {
        self.state.scene.set_cell(map, layer, at, cell)
    }

    fn spawn(
        &mut self,
        original: Original<'_>,
        position: DVec2,
        by: &str,
    ) -> Result<NodeId, CallError> {
        let copy = self.with_context(|it| it.scene.spawn(original, position, &it.level.library))?;
        self.state.scripts.note_spawn(copy, by);
        Ok(copy)
    }

    fn remove(&mut self, id: NodeId) -> Result<(), CallError> {
        self.with_context(|context| context.scene.remove(id))
    }

    fn change_scene(&mut self, scene: &str) -> Result<(), CallError> {
        self.with_context(|context| context.change_scene(scene))
    }

    fn random_bits(&mut self) -> u64 {
        // SplitMix64, written out because a library may change its numbers between versions.
        let state = &mut self.state.common.random_state;
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(*state)
    }

    fn seed_random(&mut self, seed: u64) {
        self.state.common.random_state = seed;
    }

    fn print(&mut self, node: NodeId, text: &str) {
        let report = &mut self.report;
        report.prints += 1;
        if report.prints <= MAX_PRINTS {
            report.events.push(Event::Print { node, text: text.into() });
        } else if report.prints == MAX_PRINTS + 1 {
            let text = format!("(only the first {MAX_PRINTS} lines of a step are shown)");
            report.events.push(Event::Print { node, text });
        }
    }

    fn play_sound(&mut self, node: NodeId, sound: AssetPath, volume: f64) {
        self.spend(NODE_WORK + sound.as_str().len());
        self.report.events.push(Event::Sound { node, sound, volume, looping: false });
    }

    fn play_clip(&mut self, id: NodeId, clip: &str) {
        self.spend(NODE_WORK + clip.len());
        if self.state.scene.contains(id) {
            self.with_systems(|systems, context| systems.animations.play(context, id, clip.into()));
        }
    }

    fn activity(&self, body: NodeId) -> Result<&'static str, CallError> {
        Ok(match active_body(self, body)?.activity {
            Activity::Idle => "idle",
            Activity::Run => "run",
            Activity::Jump => "jump",
            Activity::Fall => "fall",
            Activity::Climb => "climb",
            Activity::Push => "push",
            Activity::PullUp => "pull_up",
        })
    }

    fn send_back(&mut self, body: NodeId) -> Result<(), CallError> {
        self.spend(NODE_WORK);
        // What is done to a node that has just left is harmless, and does nothing.
        self.node(body)?;
        if self.state.scene.contains(body) {
            active_body(self, body)?;
            self.with_systems(|systems, context| systems.checkpoints.send_back(context, body));
        }
        Ok(())
    }

    fn win(&mut self, by: NodeId) {
        self.with_context(|context| context.win(by));
    }

    fn spend(&mut self, work: usize) {
        self.state.scene.spend(work);
    }

    fn is_overworked(&self) -> bool {
        self.state.scene.work() > MAX_WORK
    }
}
