//! Clips that are named, and are neither a row nor a tag.

use std::{cell::LazyCell, collections::BTreeMap};

use belfry_scene::{
    AssetPath, Document, Picture, PictureTag,
    components::{Animation, CharacterBody, Ladder, Rope, Sprite, StateMachine},
};

use super::Problem;

/// `tags_of` gives an Aseprite file's tags, or `None` if it can't be read, which is a problem of its own.
pub fn unknown_clips(
    document: &Document,
    tags_of: impl Fn(&AssetPath) -> Option<Vec<PictureTag>>,
) -> Vec<Problem> {
    let (scene, mut files) = (&document.scene, BTreeMap::new());
    let has_ladders =
        LazyCell::new(|| scene.all::<Ladder>().next().is_some() || has_ladder_tiles(document));
    let has_ropes = scene.all::<Rope>().next().is_some();
    let can_push = scene.all::<CharacterBody>().any(|(_, body)| body.pushable);
    let problem_of = |id| {
        let node = scene.node(id)?;
        let (animation, sprite) = (node.get::<Animation>()?, node.get::<Sprite>()?);
        let file = sprite.texture.as_ref().filter(|path| Picture::may_have_tags(path));
        let tags = match file {
            Some(path) => &files.entry(path).or_insert_with(|| tags_of(path)).as_ref()?[..],
            None => &[],
        };
        let picked = node.get::<StateMachine>().into_iter().flat_map(|it| {
            let can_climb = has_ropes || *has_ladders;
            let rare = [(can_climb, &it.climb), (can_push, &it.push), (*has_ladders, &it.pull_up)];
            let needed = rare.into_iter().filter_map(|(is_needed, clip)| is_needed.then_some(clip));
            [&it.idle, &it.run, &it.jump, &it.fall].into_iter().chain(needed)
        });
        let mut missing: Vec<&str> = picked.chain([&animation.clip]).map(String::as_str).collect();
        missing.retain(|clip| !clip.is_empty() && !animation.has_clip(clip, tags));
        missing.sort_unstable();
        missing.dedup();
        let missing = Some(missing.join("`, `")).filter(|it| !it.is_empty())?;
        let text = match file {
            Some(path) => format!(
                "neither its Clips nor the tags of {path} have `{missing}`, so the first frame shows instead"
            ),
            None => {
                format!("its Clips have no `{missing}`, so the sheet's first frame shows instead")
            }
        };
        Some(Problem { node: id, text })
    };
    scene.subtree(scene.root()).filter_map(problem_of).collect()
}

/// Whether one is painted. A tileset may have ladders that the game never uses.
fn has_ladder_tiles(document: &Document) -> bool {
    document.tilemaps.values().any(|map| {
        let tilesets = document.tilesets_of(map);
        let is_ladder = |(set, tile): (usize, u32)| {
            tilesets.get(set).copied().flatten().is_some_and(|it| it.tile(tile).ladder)
        };
        let mut cells = map.layers.iter().flat_map(|layer| layer.cells.tiles());
        tilesets.iter().flatten().any(|it| it.tiles.values().any(|tile| tile.ladder))
            && cells.any(|(_, cell)| cell.tile().is_some_and(is_ladder))
    })
}
