//! The game, as scripts reach it.

use belfry_physics::{Activity, BodyState, Ray, STEP_SECONDS, steps_in};
use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Document, Layers, Node, NodeId, Owner, Variable, components::Health,
    tiles::Cell,
};
use belfry_script::{Button, CallError, Drive, Hit, Host, Original, Scripts, Side, Tween};
use glam::{DAffine2, DVec2, IVec2};

use crate::{
    Event,
    game::Game,
    hash::scramble,
    live::NODE_WORK,
    systems::{Blow, heal, strike},
};

/// What all the scripts together may do in one step, in Rhai operations.
const MAX_WORK: usize = 10_000_000;
/// Lines printed in one step; the rest are dropped.
const MAX_PRINTS: usize = 1000;

fn active_body(game: &Game, id: NodeId) -> Result<BodyState, CallError> {
    let name = &game.node(id)?.name;
    game.state.scene.body(id).ok_or_else(|| CallError::NotAnActiveBody(name.clone()))
}

fn require_health(game: &Game, id: NodeId) -> Result<(), CallError> {
    let node = game.node(id)?;
    node.get::<Health>().map(drop).ok_or_else(|| CallError::NoHealth(node.name.clone()))
}

impl Host for Game {
    fn document(&self) -> &Document {
        self.state.scene.document()
    }

    fn scripts(&self) -> &Scripts {
        &self.level.scripts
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
        self.state.scene.tilemaps()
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
        self.with_context(|context| context.change_scene(scene, String::new(), None))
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
            Activity::WallSlide => "wall_slide",
            Activity::Dash => "dash",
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

    fn launch(&mut self, body: NodeId, velocity: DVec2, seconds: f64) -> Result<(), CallError> {
        active_body(self, body)?;
        self.state.scene.steering().launch(body.0, velocity, steps_in(seconds));
        Ok(())
    }

    fn facing(&self, body: NodeId) -> Result<i32, CallError> {
        Ok(active_body(self, body)?.facing.sign() as i32)
    }

    fn touching(&mut self, body: NodeId, side: Side) -> Result<Option<NodeId>, CallError> {
        active_body(self, body)?;
        self.spend(NODE_WORK);
        let contacts = self.state.scene.physics().contacts(body.0);
        let owner = match side {
            Side::Left => contacts.left,
            Side::Right => contacts.right,
            Side::Floor => contacts.floor,
            Side::Ceiling => contacts.ceiling,
        };
        Ok(owner.map(NodeId))
    }

    fn damage(&mut self, target: NodeId, points: u32, by: NodeId) -> Result<bool, CallError> {
        require_health(self, target)?;
        self.spend(NODE_WORK);
        Ok(self.with_systems(|systems, context| {
            let lands = strike(context, Blow { target, points, by: Some(by), sends_back: false });
            systems.checkpoints.send_back_the_hurt(context);
            lands
        }))
    }

    fn heal(&mut self, id: NodeId, points: u32) -> Result<(), CallError> {
        require_health(self, id)?;
        self.spend(NODE_WORK);
        self.with_context(|context| heal(context, id, points));
        Ok(())
    }

    fn delay(
        &mut self,
        id: NodeId,
        component: &str,
        call: (&str, Vec<Value>),
        seconds: f64,
    ) -> Result<(), CallError> {
        self.spend(NODE_WORK);
        self.state.scripts.later.delay(id, component, call, steps_in(seconds))
    }

    fn cancel_delays(&mut self, id: NodeId, component: &str, function: &str) {
        let looked_at = self.state.scripts.later.cancel(id, component, function);
        self.spend(looked_at);
    }

    fn tween(
        &mut self,
        id: NodeId,
        address: Address,
        tween: Tween,
        seconds: f64,
    ) -> Result<(), CallError> {
        self.spend(NODE_WORK);
        self.state.scripts.later.tween(id, address, tween, steps_in(seconds))
    }

    fn set_variable(&mut self, name: &str, value: Variable) {
        self.with_context(|context| context.change_variable(name, |_| Some(value)));
    }

    fn save_game(&mut self, slot: u32) {
        self.save(slot);
    }

    fn load_game(&mut self, slot: u32) -> bool {
        self.with_context(|context| context.load_when_step_ends(slot))
    }

    fn has_save(&self, slot: u32) -> bool {
        self.state.common.progress.slots.contains_key(&slot)
    }

    fn erase_save(&mut self, slot: u32) {
        self.spend(NODE_WORK);
        self.with_context(|context| context.erase_save(slot));
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.with_context(|context| context.pause_when_step_ends(is_paused));
    }

    fn is_paused(&self) -> bool {
        self.state.common.is_paused
    }

    fn quit(&mut self) {
        self.with_context(|context| context.quit());
    }

    fn spend(&mut self, work: usize) {
        self.state.scene.spend(work);
    }

    fn is_overworked(&self) -> bool {
        self.state.scene.work() > MAX_WORK
    }
}
