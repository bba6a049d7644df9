//! An import that has been worked out, and not yet written.

use std::{collections::BTreeSet, path::Path};

use belfry_reflect::{Unknown, same_name};
use belfry_scene::{AssetPath, FileError, MemoryFiles, Project, Settings};

use crate::{
    Choices, ImportOptions, Imported, Link, Progress,
    batch::Batch,
    link::{checksum, is_mergeable},
    new_files::NewFiles,
};

#[derive(Clone)]
pub struct Plan {
    pub imported: Imported,
    pub(crate) files: Vec<(AssetPath, Vec<u8>)>,
    /// As they were and as they will be, if they change.
    pub(crate) settings: Option<[String; 2]>,
    pub(crate) choices: Choices,
    /// The names that a choice was found for.
    pub(crate) chosen: BTreeSet<String>,
    /// With the new sources, but the files of the last import. A text level has none.
    pub(crate) link: Option<Link>,
}

impl Plan {
    /// For new scenes, under a name that is free.
    pub fn new(
        file: &Path,
        project: &Project,
        options: &ImportOptions,
        choices: Choices,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, FileError> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let mut batch = Batch::new(project, &file.display().to_string(), &name, progress)?;
        batch.choices = choices;
        crate::read(file, options, &mut batch)?;
        batch.finish()
    }

    /// For an [`Update`](crate::Update) of what `link` made.
    pub fn again(
        file: &Path,
        project: &Project,
        link: &Link,
        choices: Choices,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, FileError> {
        let mut batch = Batch::new(project, &file.display().to_string(), link.name(), progress)?;
        batch.choices = choices;
        batch.follow(link);
        crate::read(file, &ImportOptions::default(), &mut batch)?;
        batch.finish()
    }

    /// Warns of each of these choices' names that nothing in the file has.
    pub fn check_names<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        for name in
            names.into_iter().filter(|name| !self.chosen.iter().any(|it| same_name(it, name)))
        {
            let known = self.imported.roles.iter().map(|it| &it.name);
            let unknown = Unknown::new("layer, value, class or object", name, known);
            self.imported.warnings.push(format!("a choice changed nothing here: {unknown}"));
        }
    }

    /// A project in memory, in which its scenes can be looked at.
    pub fn preview(&self, project: &Project) -> Result<Project, FileError> {
        let needs_project = self.choices.prefabs().next().is_some();
        let mut files = if needs_project { project.to_memory()? } else { MemoryFiles::default() };
        for (path, bytes) in &self.files {
            files.insert(Project::name_from_top(path), bytes.clone());
        }
        files.insert(
            Settings::FILE,
            Settings { font: None, ..project.settings()? }.to_text().into_bytes(),
        );
        Ok(Project::in_memory(files))
    }

    /// Writes it to new files only.
    pub fn write(self, project: &Project) -> Result<Imported, FileError> {
        let mut written = NewFiles::default();
        for (path, bytes) in &self.files {
            written.write(&project.file_inside(path)?, bytes)?;
        }
        let mut others = self.records(project)?;
        others.extend(Settings::path().zip(self.settings.map(|[_, after]| after.into())));
        project.write(&others)?;
        written.keep();
        Ok(self.imported)
    }

    /// Whether the last import made this file just so.
    pub(crate) fn is_as_before(&self, path: &AssetPath, bytes: &[u8]) -> bool {
        self.link.as_ref().and_then(|it| it.files.get(path.as_str())) == Some(&checksum(bytes))
    }

    /// What changes in `imports/`.
    pub(crate) fn records(
        &self,
        project: &Project,
    ) -> Result<Vec<(AssetPath, Vec<u8>)>, FileError> {
        let (Some(mut link), mut records) = (self.link.clone(), Vec::new()) else {
            return Ok(Vec::new());
        };
        for (path, bytes) in
            self.files.iter().filter(|(path, bytes)| !self.is_as_before(path, bytes))
        {
            link.files.insert(path.to_string(), checksum(bytes));
            if is_mergeable(path) {
                records.push((link.base_path(path)?, bytes.clone()));
            }
        }
        records.push(link.file()?);
        if self.choices != Choices::load(project)? {
            records.push(self.choices.file()?);
        }
        records.retain(|(path, bytes)| project.read(path).ok().as_ref() != Some(bytes));
        Ok(records)
    }
}
