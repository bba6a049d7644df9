//! Setting fields and adding components, with what a person expects to follow from that.

use std::sync::Arc;

use belfry_reflect::Value;
use belfry_scene::{
    Address, AssetPath, Layers, Node, NodeId, Owner, Picture, Scene, ScriptTables, TreeError,
    components::{
        Animation, Area, CharacterBody, Collider, ComponentKind, DrawMode, DrivenBy, Exit, Lock,
        MovingPlatform, Sprite, Visitors,
    },
};
use glam::{DVec2, IVec2};

use crate::{EditError, clips};

/// Sets one field of each node. `pictures` lets a Sprite take the size of its new picture, or frame.
pub fn set(
    scene: &mut Scene,
    ids: &[NodeId],
    address: &Address,
    value: &Value,
    scripts: &ScriptTables,
    pictures: impl Fn(&AssetPath) -> Option<Arc<Picture>>,
) -> Result<(), EditError> {
    for id in ids {
        let node = scene.node_mut(*id).ok_or(TreeError::Missing)?;
        let before = node.clone();
        node.write(address, value.clone(), scripts)?;
        follow_picture(node, &before, &pictures);
    }
    Ok(())
}

/// Sizes that nobody has chosen follow the picture, or its frames if it is animated.
fn follow_picture(
    node: &mut Node,
    before: &Node,
    pictures: impl Fn(&AssetPath) -> Option<Arc<Picture>>,
) {
    let cut = |node: &Node| {
        let (sprite, animation) = (node.get::<Sprite>()?, node.get::<Animation>());
        Some((sprite.texture.clone()?, sprite.draw_mode, animation.map(|it| it.frame_size)))
    };
    let (was, Some((texture, mode, frame))) = (cut(before), cut(node)) else { return };
    if was == cut(node) {
        return;
    }
    let Some(picture) = pictures(&texture) else { return };
    let is_new = was.as_ref().is_none_or(|(old, ..)| *old != texture);
    if let Some(animation) = node.get_mut::<Animation>().filter(|_| is_new) {
        let fits = picture.size().as_ivec2() % animation.frame_size.max(IVec2::ONE) == IVec2::ZERO;
        if picture.frames.is_empty() && (animation.clips.is_empty() || !fits) {
            animation.frame_size = clips::guess_frame_size(&picture).as_ivec2();
        }
    }
    let shown = |node: &Node, picture: &Picture| {
        node.get().map_or(picture.size(), |animation| clips::frame_size(animation, picture))
    };
    let old = was.as_ref().and_then(|(path, ..)| pictures(path)).map(|it| shown(before, &it));
    let (new, unchosen) = (shown(node, &picture), Sprite::default());
    let Some(sprite) = node.get_mut::<Sprite>() else { return };
    if !is_new && was.is_some_and(|(.., old_frame)| old_frame != frame) {
        return clips::keep_scale(sprite, old.unwrap_or(new), new);
    }
    let (old, new) = (old.map(|it| it.as_dvec2()), new.as_dvec2());
    if is_new && sprite.size == old.unwrap_or(unchosen.size) {
        sprite.size = new;
    }
    if mode == DrawMode::Tiled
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

/// Adds a component, after the one that it needs, and sets both up so that they work as they come.
pub fn add_component(node: &mut Node, owner: &Owner, scripts: &ScriptTables) {
    if node.component(owner).is_some() {
        return;
    }
    let had_area = node.get::<Area>().is_some();
    if let Some(needed) = needed_by(owner, scripts) {
        add_component(node, &needed.into(), scripts);
    }
    node.add(owner);
    if let Owner::Builtin(kind) = owner {
        set_up(node, *kind, had_area);
    }
}

fn set_up(node: &mut Node, kind: ComponentKind, had_area: bool) {
    /// A Lock's Area must reach past the Collider that stops the player.
    const LOCK_REACH: f64 = 4.0;
    let (sprite, collider) =
        (node.get::<Sprite>().cloned(), node.get::<Collider>().map(Collider::shape));
    let is_body = node.get::<CharacterBody>().is_some();
    let leads_on = node.get::<Exit>().is_some() || node.get::<MovingPlatform>().is_some();
    if let Some(area) = node.get_mut::<Area>() {
        area.notices_players |=
            matches!(kind.about().waits_for, Some(Visitors::Players | Visitors::Bodies));
        match (kind, sprite, collider) {
            _ if had_area => {}
            (ComponentKind::Area, Some(sprite), _) => {
                (area.shape.size, area.shape.offset) =
                    (sprite.size, sprite.corner() + sprite.size / 2.0 + 0.0);
            }
            (ComponentKind::Lock, _, Some(shape)) if shape.outline.is_empty() => {
                (area.shape.size, area.shape.offset) =
                    (shape.size + 2.0 * LOCK_REACH, shape.offset);
            }
            (ComponentKind::Attack, ..) => area.mask = Layers::EVERYTHING,
            // Enemies mustn't hurt each other.
            (ComponentKind::Hazard | ComponentKind::Stompable, ..) if is_body => {
                area.mask = Layers::NOTHING
            }
            _ => {}
        }
    }
    match kind {
        ComponentKind::Patrol | ComponentKind::Chaser | ComponentKind::Projectile => {
            node.get_mut::<CharacterBody>()
                .into_iter()
                .for_each(|body| body.driven_by = DrivenBy::Script);
        }
        ComponentKind::Lock => {
            node.get_mut::<Lock>().into_iter().for_each(|lock| lock.vanishes = !leads_on)
        }
        _ => {}
    }
    if kind == ComponentKind::Projectile
        && let Some(body) = node.get_mut::<CharacterBody>()
    {
        let usual = CharacterBody::default();
        if (body.size, body.gravity) == (usual.size, usual.gravity) {
            (body.size, body.gravity) = (DVec2::splat(2.0), 0.0);
        }
    }
}
