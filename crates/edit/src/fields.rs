//! Setting fields and adding components, with what a person expects to follow from that.

use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Node, NodeId, Owner, Scene, ScriptTables, TreeError,
    components::{ComponentKind, DrawMode, Sprite},
};
use glam::DVec2;

use crate::EditError;

/// Sets one field of each node. `picture_size` lets a Sprite take its new picture's size.
pub fn set(
    scene: &mut Scene,
    ids: &[NodeId],
    address: &Address,
    value: &Value,
    scripts: &ScriptTables,
    picture_size: impl Fn(&AssetPath) -> Option<DVec2>,
) -> Result<(), EditError> {
    for id in ids {
        let node = scene.node_mut(*id).ok_or(TreeError::Missing)?;
        let before = node.get::<Sprite>().cloned();
        node.write(address, value.clone(), scripts)?;
        if let Some((sprite, before)) = node.get_mut::<Sprite>().zip(before) {
            follow_picture(sprite, &before, &picture_size);
        }
    }
    Ok(())
}

/// Sizes that nobody has chosen follow the picture.
fn follow_picture(
    sprite: &mut Sprite,
    before: &Sprite,
    picture_size: impl Fn(&AssetPath) -> Option<DVec2>,
) {
    if (&sprite.texture, sprite.draw_mode) == (&before.texture, before.draw_mode) {
        return;
    }
    let Some(new) = sprite.texture.as_ref().and_then(&picture_size) else { return };
    let (old, unchosen) = (before.texture.as_ref().and_then(&picture_size), Sprite::default());
    if sprite.texture != before.texture && sprite.size == old.unwrap_or(unchosen.size) {
        sprite.size = new;
    }
    if sprite.draw_mode == DrawMode::Tiled
        && (sprite.tile_size == unchosen.tile_size || Some(sprite.tile_size) == old)
    {
        sprite.tile_size = new;
    }
}

/// The component without which `owner` does nothing.
pub(crate) fn needed_by(owner: &Owner, scripts: &ScriptTables) -> Option<ComponentKind> {
    match owner {
        Owner::Builtin(kind) => kind.about().needs,
        Owner::Script(name) => scripts.get(name)?.base,
        Owner::Node => None,
    }
}

/// Adds a component with its defaults, after the one that it needs.
pub fn add_component(node: &mut Node, owner: &Owner, scripts: &ScriptTables) {
    if let Some(needed) = needed_by(owner, scripts) {
        add_component(node, &needed.into(), scripts);
    }
    node.add(owner);
}
