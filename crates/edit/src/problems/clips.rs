//! Clips that are named, and are neither a row nor a tag.

use std::collections::BTreeMap;

use belfry_scene::{
    AssetPath, Document, Picture, PictureTag,
    components::{Animation, Sprite, StateMachine},
};

use super::Problem;

/// `tags_of` gives an Aseprite file's tags, or `None` if it can't be read, which is a problem of its own.
pub fn unknown_clips(
    document: &Document,
    tags_of: impl Fn(&AssetPath) -> Option<Vec<PictureTag>>,
) -> Vec<Problem> {
    let (scene, mut files) = (&document.scene, BTreeMap::new());
    let problem_of = |id| {
        let node = scene.node(id)?;
        let (animation, sprite) = (node.get::<Animation>()?, node.get::<Sprite>()?);
        let file = sprite.texture.as_ref().filter(|path| Picture::may_have_tags(path));
        let tags = match file {
            Some(path) => &files.entry(path).or_insert_with(|| tags_of(path)).as_ref()?[..],
            None => &[],
        };
        let picked = node.get::<StateMachine>().into_iter().flat_map(|it| {
            [&it.idle, &it.run, &it.jump, &it.fall, &it.climb, &it.push, &it.pull_up]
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
