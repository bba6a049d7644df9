//! A map that is being asked about, and how it would come out.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use belfry_import::{Choices, ImportOptions, Imported, Link, Plan, Progress};
use belfry_render::Pictures;
use belfry_scene::{FileError, Project};

use super::importing::ImportMatter;

#[derive(Clone, PartialEq)]
pub struct MapImport {
    pub file: PathBuf,
    /// What it updates. With none, it makes new scenes.
    pub link: Option<Link>,
    pub choices: Choices,
}

pub struct MapPreview {
    pub imported: Imported,
    /// In memory, with the new scenes in it.
    pub project: Project,
    pub pictures: Pictures,
}

impl MapImport {
    pub(super) fn plan(
        &self,
        project: &Project,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Plan, FileError> {
        match &self.link {
            Some(link) => Plan::again(&self.file, project, link, self.choices.clone(), progress),
            None => Plan::new(
                &self.file,
                project,
                &ImportOptions::default(),
                self.choices.clone(),
                progress,
            ),
        }
    }

    pub fn preview(
        &self,
        project: &Project,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<MapPreview, FileError> {
        let plan = self.plan(project, progress)?;
        let project = plan.preview(project)?;
        Ok(MapPreview {
            imported: plan.imported,
            pictures: Pictures::new(project.clone()),
            project,
        })
    }
}

/// A map that is new to the project starts with the likely ready nodes chosen.
pub(super) fn first_look(
    file: &Path,
    project: &Project,
    progress: &mut dyn FnMut(Progress),
) -> Result<ImportMatter, FileError> {
    let (link, saved) = (Link::to(project, file)?.into_iter().next(), Choices::load(project)?);
    let mut map = MapImport { file: file.into(), link, choices: saved.clone() };
    let mut preview = map.preview(project, progress)?;
    if map.link.is_none() {
        map.choices.accept(&preview.imported.offers);
    }
    if map.choices != saved {
        preview = map.preview(project, progress)?;
    }
    Ok(ImportMatter::Map(map.into(), Arc::new(preview)))
}
