//! The game, as scripts reach it.

use belfry_physics::{Activity, BodyState, Ray, STEP_SECONDS};
use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Document, Layers, Node, NodeId, Owner, ScriptTables,
    components::{CharacterBody, DrivenBy, Signal},
    tiles::Cell,
};
use belfry_script::{Button, Drive, Hit, Host, Original};
use glam::{DAffine2, DVec2, IVec2};

use crate::{Event, digest::scramble, game::Game};

/// What all the scripts together may do in one step, in Rhai operations.
const MAX_WORK: usize = 10_000_000;
/// What changing one node costs, in the same measure.
pub(crate) const NODE_WORK: usize = 50;
/// Lines printed in one step; the rest are dropped.
const MAX_PRINTS: usize = 1000;

impl Game {
    /// Has a node hear a word on the next step.
    pub fn post(&mut self, to: NodeId, word: &str) {
        let letter = (to, word.to_owned());
        if let Err(place) = self.outbox.binary_search(&letter) {
            self.outbox.insert(place, letter);
        }
    }

    fn active_body(&self, id: NodeId) -> Result<BodyState, String> {
        let name = &self.node(id)?.name;
        self.space.body(id.0).ok_or_else(|| format!("`{name}` is not an active Character Body"))
    }

    /// False for a node that has just left: what is done to it then is harmless, and does nothing.
    fn is_in_scene(&self, id: NodeId) -> Result<bool, String> {
        self.node(id).map(|_| self.document.scene.node(id).is_some())
    }
}

impl Host for Game {
    fn document(&self) -> &Document {
        &self.document
    }

    fn tables(&self) -> &ScriptTables {
        self.scripts.tables()
    }

    fn node(&self, id: NodeId) -> Result<&Node, String> {
        let gone = || "that node is no longer in the scene; ask `exists` first".into();
        self.recent_node(id).ok_or_else(gone)
    }

    fn world_from_node(&self, id: NodeId) -> Result<DAffine2, String> {
        Ok(if self.is_in_scene(id)? { self.pose(id) } else { self.node(id)?.parent_from_node() })
    }

    fn read(&self, id: NodeId, address: &Address) -> Result<Value, String> {
        self.read_field(id, self.node(id)?, address)
    }

    fn write(&mut self, id: NodeId, address: &Address, value: Value) -> Result<(), String> {
        // Many scripts set a field on every step, mostly to what it holds. An unticked group's
        // fields read as they come, and writing one must still tick it.
        let may_tick = || {
            let group = address.path.split_once('.').map(|(group, _)| address.owner.at(group));
            group.is_some_and(|group| self.read(id, &group) == Ok(Value::None))
        };
        let is_same = self.read(id, address)? == value && !may_tick();
        if is_same || !self.is_in_scene(id)? {
            Ok(())
        } else {
            self.write_field(id, address, value)
        }
    }

    fn set_world_position(&mut self, id: NodeId, position: DVec2) -> Result<(), String> {
        let local = self.position_in_parent(id, position);
        let local =
            local.ok_or_else(|| format!("no node can be at {}, {}", position.x, position.y));
        self.write(id, &Owner::Node.at("position"), Value::Vec2(local?))
    }

    fn drive(&mut self, id: NodeId, drive: Drive) -> Result<(), String> {
        let node = self.node(id)?;
        if node.get::<CharacterBody>().is_none_or(|body| body.driven_by != DrivenBy::Script) {
            return Err(format!("`{}` needs a Character Body that is Driven By Script", node.name));
        }
        match drive {
            Drive::Walk(way) => self.space.walk(id.0, way),
            Drive::Jump => self.space.press_jump(id.0),
            Drive::CutJump => self.space.release_jump(id.0),
        }
        Ok(())
    }

    fn step_number(&self) -> u64 {
        self.steps
    }

    fn step_seconds(&self) -> f64 {
        STEP_SECONDS
    }

    fn action(&self, index: usize) -> Button {
        self.buttons.action(index)
    }

    fn pointer(&self) -> (DVec2, Button) {
        (self.buttons.now.pointer, self.buttons.pointer())
    }

    fn emit(&mut self, from: NodeId, word: &str) -> Result<(), String> {
        let rows = self.node(from)?.get::<Signal>().map_or(&[][..], |signal| &signal.connections);
        let targets = rows.iter().filter(|row| row.signal == word).filter_map(|row| row.to);
        let targets: Vec<_> =
            targets.filter(|to| self.document.scene.node(*to).is_some()).collect();
        for to in targets {
            self.work += NODE_WORK + word.len();
            self.post(to, word);
            self.events.push(Event::Signal { from, to, word: word.into() });
        }
        Ok(())
    }

    fn heard(&self, id: NodeId, word: &str) -> bool {
        self.inbox.binary_search_by(|(to, sent)| (*to, sent.as_str()).cmp(&(id, word))).is_ok()
    }

    fn inside(&self, area: NodeId) -> Vec<NodeId> {
        self.space.held_by(area.0).map(NodeId).collect()
    }

    fn ray(&self, from: DVec2, to: DVec2, layers: Layers, ignore: NodeId) -> Option<Hit> {
        let hit = self.space.cast_ray(Ray { from, to, mask: layers.0, ignore: Some(ignore.0) })?;
        let (point, normal, distance) = (hit.point, hit.normal, hit.distance);
        Some(Hit { node: NodeId(hit.owner), point, normal, distance })
    }

    fn tilemaps(&self) -> Vec<NodeId> {
        let mut maps: Vec<NodeId> = self.maps.keys().copied().collect();
        maps.sort_by_key(|id| self.name_of(*id));
        maps
    }

    fn set_cell(&mut self, map: NodeId, layer: usize, at: IVec2, cell: Cell) -> Result<(), String> {
        self.set_map_cell(map, layer, at, cell)
    }

    fn spawn(&mut self, original: Original<'_>, position: DVec2) -> Result<NodeId, String> {
        self.spawn_copy(original, position)
    }

    fn remove(&mut self, id: NodeId) -> Result<(), String> {
        self.edit_tree(id, |scene| scene.remove(id).map_err(|error| error.to_string()))
    }

    fn change_scene(&mut self, scene: &str) -> Result<(), String> {
        self.next_scene = Some(self.library.scene(scene)?.clone());
        Ok(())
    }

    fn random_bits(&mut self) -> u64 {
        // SplitMix64, written out because a library may change its numbers between versions.
        self.random_state = self.random_state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.random_state)
    }

    fn seed_random(&mut self, seed: u64) {
        self.random_state = seed;
    }

    fn print(&mut self, node: NodeId, text: &str) {
        self.prints += 1;
        if self.prints <= MAX_PRINTS {
            self.events.push(Event::Print { node, text: text.into() });
        } else if self.prints == MAX_PRINTS + 1 {
            let text = format!("(only the first {MAX_PRINTS} lines of a step are shown)");
            self.events.push(Event::Print { node, text });
        }
    }

    fn play_sound(&mut self, node: NodeId, sound: AssetPath, volume: f64) {
        self.work += NODE_WORK + sound.as_str().len();
        self.events.push(Event::Sound { node, sound, volume, looping: false });
    }

    fn play_clip(&mut self, id: NodeId, clip: &str) {
        self.work += NODE_WORK + clip.len();
        if self.document.scene.node(id).is_some() {
            self.start_clip(id, clip.into());
        }
    }

    fn activity(&self, body: NodeId) -> Result<&'static str, String> {
        Ok(match self.active_body(body)?.activity {
            Activity::Idle => "idle",
            Activity::Run => "run",
            Activity::Jump => "jump",
            Activity::Fall => "fall",
            Activity::Climb => "climb",
            Activity::Push => "push",
            Activity::PullUp => "pull_up",
        })
    }

    fn send_back(&mut self, body: NodeId) -> Result<(), String> {
        self.work += NODE_WORK;
        if self.is_in_scene(body)? {
            self.active_body(body)?;
            self.send_body_back(body);
        }
        Ok(())
    }

    fn win(&mut self, by: NodeId) {
        self.win_game(by);
    }

    fn spend(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    fn is_overworked(&self) -> bool {
        self.work > MAX_WORK
    }
}
