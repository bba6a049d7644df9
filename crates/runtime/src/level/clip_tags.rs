//! The tags of a project's Aseprite files, read before the run because a step reads no file.

use std::collections::BTreeMap;

use belfry_scene::{AssetKind, AssetPath, Picture, PictureTag, Project, components::Sprite};

#[derive(Clone, Debug, Default)]
pub(crate) struct ClipTags(BTreeMap<AssetPath, Vec<PictureTag>>);

impl ClipTags {
    /// Reads every file, since a script or an edit may give any of them to a Sprite. No pixel is unpacked.
    pub fn load(project: &Project) -> Self {
        let files = project.files_of(AssetKind::Picture).into_iter().filter(Picture::may_have_tags);
        // A file that can't be read has no tags. Whoever draws or checks it reports why.
        Self(
            files
                .filter_map(|path| Some((path.clone(), project.picture_tags(&path).ok()?)))
                .collect(),
        )
    }

    pub fn of(&self, sprite: Option<&Sprite>) -> &[PictureTag] {
        sprite.and_then(|sprite| self.0.get(sprite.texture.as_ref()?)).map_or(&[], Vec::as_slice)
    }
}
