//! The hash of a whole game.
//!
//! A document's hash is the sum of one for each node, map, chunk and tileset. So it follows from the
//! starting document's by what has changed, and costs nothing until someone asks.

use std::{
    collections::BTreeSet,
    hash::Hasher,
    sync::{Arc, OnceLock},
};

use belfry_reflect::{Record, Reflect, Schema};
use belfry_scene::{
    AssetPath, Document, Node, NodeId, Scene,
    components::CharacterBody,
    tiles::{Grid, TileLayer, Tilemap},
};
use glam::DVec2;

use crate::game::Game;

/// The document that a scene started from.
#[derive(Debug)]
pub(crate) struct Baseline {
    pub document: Document,
    sum: OnceLock<u64>,
}

/// Unlike the standard hashers, it is the same on every platform and in every version.
#[derive(Default)]
struct Digest(u64);

impl Game {
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.text(self.document.path.as_str()).word(self.baseline.sum_for(&self.document));
        self.space.hash_state(&mut digest);
        for node in self.roster.dormant.iter().filter_map(|id| self.document.scene.node(*id)) {
            digest.vector(node.position);
            if let Some(body) = node.get::<CharacterBody>() {
                digest.vector(body.velocity).vector(body.drift);
            }
        }
        for role in self.cast.roles().iter().filter(|role| role.started || role.stopped) {
            digest.word(role.node.0).text(&role.component).word(role.stopped.into());
        }
        for (to, word) in &self.outbox {
            digest.word(to.0).text(word);
        }
        for (body, checkpoint) in &self.kit.checkpoints {
            digest.word(body.0).word(checkpoint.0);
        }
        if self.kit.won {
            digest.text("won");
        }
        let input = self.buttons.now;
        digest.word(input.held.0.into()).word(input.pointer_down.into()).vector(input.pointer);
        digest.word(self.steps).word(self.random_state).word(self.spawns);
        digest.vector(self.camera.center).vector(self.camera.size).0
    }
}

impl Baseline {
    pub fn new(document: Document) -> Self {
        Self { document, sum: OnceLock::new() }
    }

    fn sum_for(&self, now: &Document) -> u64 {
        let start = &self.document;
        let at_start = self.sum.get_or_init(|| {
            let nodes = start.scene.nodes().map(|(id, _)| of_node(&start.scene, id));
            total(nodes).wrapping_add(change_in_tiles(None, start))
        });
        let nodes = (now.scene.changed_since(&start.scene))
            .map(|id| of_node(&now.scene, id).wrapping_sub(of_node(&start.scene, id)));
        total(nodes.chain([*at_start, change_in_tiles(Some(start), now)]))
    }
}

/// 0 for a missing node. A body's place and motion are left to the caller.
fn of_node(scene: &Scene, id: NodeId) -> u64 {
    let Some(mut node) = scene.node(id).cloned() else { return 0 };
    if let Some(body) = node.get_mut::<CharacterBody>() {
        (body.velocity, body.drift, body.grounded) = Default::default();
        node.position = DVec2::ZERO;
    }
    let mut digest = Digest::default();
    digest.word(id.0).word(scene.parent(id).unwrap_or(id).0).word(scene.order(id).cast_unsigned());
    digest.record(Node::schema(), &node);
    for component in &node.components {
        digest.text(component.owner().name());
        if let Some(builtin) = component.builtin() {
            digest.record(builtin.kind().schema(), builtin.record());
        }
        // A script's values are in the order in which they were first written, which means nothing.
        let values = component.extra_fields.iter();
        digest.word(total(
            values.map(|(name, value)| Digest(0).text(name).text(&value.to_string()).0),
        ));
    }
    digest.0
}

fn change_in_tiles(old: Option<&Document>, new: &Document) -> u64 {
    let both = || old.into_iter().chain([new]);
    let maps: BTreeSet<_> = both().flat_map(|it| it.tilemaps.keys()).collect();
    let tilesets: BTreeSet<_> = both().flat_map(|it| it.tilesets.keys()).collect();
    let maps = maps.into_iter().map(|path| {
        match (old.and_then(|old| old.tilemaps.get(path)), new.tilemaps.get(path)) {
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => 0,
            (old, new) => change_in_map(path, old.map(|it| &**it), new.map(|it| &**it)),
        }
    });
    let tilesets = tilesets.into_iter().map(|path| {
        match (old.and_then(|old| old.tilesets.get(path)), new.tilesets.get(path)) {
            (Some(old), Some(new)) if Arc::ptr_eq(old, new) => 0,
            (old, new) => {
                change(old, new, |it| Digest(0).text(path.as_str()).text(&it.to_text()).0)
            }
        }
    });
    total(maps.chain(tilesets))
}

fn change_in_map(path: &AssetPath, old: Option<&Tilemap>, new: Option<&Tilemap>) -> u64 {
    let settings = change(old, new, |map| {
        let mut digest = Digest::default();
        digest.text(path.as_str()).record(Tilemap::schema(), map);
        map.tilesets.iter().fold(&mut digest, |digest, path| digest.text(path.as_str()));
        map.layers.iter().fold(&mut digest, |digest, it| digest.record(TileLayer::schema(), it)).0
    });
    let (empty, count) =
        (Grid::default(), |map: Option<&Tilemap>| map.map_or(0, |it| it.layers.len()));
    let layers = (0..count(old).max(count(new))).map(|index| {
        let [old, new] = [old, new]
            .map(|map| map.and_then(|it| it.layers.get(index)).map_or(&empty, |it| &it.cells));
        total(new.changed_chunks(old).map(|place| {
            change(old.chunk(place), new.chunk(place), |chunk| {
                let mut digest = Digest::default();
                digest.text(path.as_str()).word(index as u64).vector(place.as_dvec2());
                chunk.cells().iter().fold(&mut digest, |digest, it| digest.word(it.bits().into())).0
            })
        }))
    });
    total(layers.chain([settings]))
}

fn change<T>(old: Option<T>, new: Option<T>, digest: impl Fn(T) -> u64) -> u64 {
    new.map_or(0, &digest).wrapping_sub(old.map_or(0, &digest))
}

fn total(digests: impl Iterator<Item = u64>) -> u64 {
    digests.fold(0, u64::wrapping_add)
}

/// SplitMix64's last step: each bit in changes about half of the bits out.
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl Digest {
    fn word(&mut self, word: u64) -> &mut Self {
        // The added one keeps a run of zeros from hashing to zero.
        self.0 = scramble(self.0.wrapping_add(1) ^ word);
        self
    }

    fn vector(&mut self, vector: DVec2) -> &mut Self {
        // Adding 0 turns −0 into 0.
        self.word((vector.x + 0.0).to_bits()).word((vector.y + 0.0).to_bits())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.write(text.as_bytes());
        self.word(text.len() as u64)
    }

    /// Fields that are as they come are left out, so that a new field changes no hash.
    fn record(&mut self, schema: &Schema, record: &dyn Reflect) -> &mut Self {
        self.text(&schema.sparse(record.to_value()).to_string())
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(8) {
            self.word(part.iter().rev().fold(0, |word, byte| word << 8 | u64::from(*byte)));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
