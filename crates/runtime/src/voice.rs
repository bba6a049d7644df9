//! How a node's sound is heard. No step depends on it.

use belfry_scene::{
    AssetPath, NodeId,
    components::{BodySounds, Sound},
};

use crate::{World, hash::Digest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// The share of its volume that distance leaves.
    pub gain: f64,
    /// 1 is the file's own.
    pub pitch: f64,
    /// From −1 on the left to 1 on the right.
    pub pan: f64,
}

impl World {
    /// For a file that a node plays now. A loop keeps one pitch.
    pub fn voice(&self, node: NodeId, file: &AssetPath, is_loop: bool) -> Voice {
        let scene = self.scene();
        let own = scene.get::<Sound>(node).filter(|it| it.file.as_ref() == Some(file));
        let of_body = || scene.get::<BodySounds>(node).map_or(0.0, |it| it.pitch_variety);
        let chance = (Digest::of(&(node, if is_loop { 0 } else { self.steps() })) % 2001) as f64
            / 1000.0
            - 1.0;
        let pitch = own.map_or(1.0, |it| it.pitch)
            * (1.0 + chance * own.map_or_else(of_body, |it| it.pitch_variety));
        let Some(range) = own.map(|it| it.range).filter(|range| *range > 0.0) else {
            return Voice { gain: 1.0, pitch, pan: 0.0 };
        };
        let away = (scene.world_position(node) - self.camera().center) / range;
        Voice { gain: (1.0 - away.length()).max(0.0), pitch, pan: away.x.clamp(-1.0, 1.0) }
    }
}
