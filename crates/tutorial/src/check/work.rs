//! What is checked: a reader's project.

use belfry_scene::{AssetKind, AssetPath, Document, FileError, Project};
use belfry_script::Scripts;

use super::Finding;
use crate::Part;

/// What a reader has made, saved or not.
#[derive(Clone)]
pub struct Work {
    pub project: Project,
    /// Part one checks this scene, whatever its name. Part two reads its scenes from the project.
    pub document: Document,
    pub scripts: Scripts,
}

impl Work {
    /// One of the project's scenes, as it is saved.
    pub fn load(project: Project, scene: &AssetPath) -> Result<Self, FileError> {
        let document = project.load(scene)?.whole()?;
        Ok(Self { scripts: Scripts::load(&project), project, document })
    }

    /// The same, as if these files had been saved with these texts. Nothing is written.
    pub fn with_unsaved(self, unsaved: Vec<(AssetPath, String)>) -> Result<Self, FileError> {
        if unsaved.is_empty() {
            return Ok(self);
        }
        let mut files = self.project.to_memory()?;
        for (path, text) in unsaved {
            files.insert(Project::name_from_top(&path), text.into_bytes());
        }
        Ok(Self { project: Project::in_memory(files), ..self })
    }

    /// The work in the scene that stands for the game's own `scene`, or else why there is none.
    pub(super) fn in_scene(&self, scene: &AssetPath, part: Part) -> Result<Self, Finding> {
        if part == Part::Tower {
            return Ok(self.clone());
        }
        if !self.project.has_file(scene) {
            let scenes = self.project.files_of(AssetKind::Scene);
            let elsewhere =
                scenes.iter().find(|it| it.file_name().eq_ignore_ascii_case(scene.file_name()));
            let hint =
                elsewhere.map(|it| format!(". If it is `{it}`, move or rename that in Assets"));
            return Err(Finding::plain(format!(
                "The scene `{scene}` is missing{}",
                hint.unwrap_or_default()
            )));
        }
        let loaded = self.project.load(scene).and_then(|it| it.whole());
        Ok(Self { document: loaded.map_err(|it| Finding::plain(it.to_string()))?, ..self.clone() })
    }
}
