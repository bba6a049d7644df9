//! The files that a game can reach from its first scene, and what is wrong with them.

use std::collections::BTreeSet;

use belfry_reflect::Value;
use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Project, Settings};

use crate::check::{Checker, Findings, missing_in_settings};

pub struct Used {
    pub files: BTreeSet<AssetPath>,
    /// What is wrong with files that only a wholly unknown name could mean.
    pub warnings: Vec<FileError>,
}

/// Every file that `roots` and the settings name, and that those name in turn. It fails if any is missing or broken.
pub fn used_files(project: &Project, mut roots: Vec<AssetPath>) -> Result<Used, Vec<FileError>> {
    let settings = project.settings().map_err(|error| vec![error])?;
    let missing = missing_in_settings(project, &settings);
    if !missing.is_empty() {
        return Err(missing);
    }
    roots.extend(settings.files().map(|(_, file)| file.clone()));
    let checker = Checker::new(project, settings);
    let mut search = Search {
        checker: &checker,
        used: BTreeSet::new(),
        named: Vec::new(),
        possible: BTreeSet::new(),
    };
    let errors = search.follow(roots);
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut warnings = Vec::new();
    while !search.possible.is_empty() {
        let possible = std::mem::take(&mut search.possible);
        warnings.extend(search.follow(possible.into_iter().collect()));
    }
    let mut files = search.used;
    files.retain(|path| path.as_str() != Settings::FILE);
    Ok(Used { files, warnings })
}

struct Search<'a> {
    checker: &'a Checker<'a>,
    used: BTreeSet<AssetPath>,
    /// What the file being read names.
    named: Vec<AssetPath>,
    /// Files that fit a name of which nothing is known.
    possible: BTreeSet<AssetPath>,
}

impl Search<'_> {
    /// Takes these files and all that they name, and returns the errors in them.
    fn follow(&mut self, mut waiting: Vec<AssetPath>) -> Vec<FileError> {
        let mut found = Findings::default();
        while let Some(file) = waiting.pop() {
            if !self.used.insert(file.clone()) {
                continue;
            }
            let read = self.read(&file, &mut found);
            found.errors.extend(read.err());
            for named in std::mem::take(&mut self.named).into_iter().collect::<BTreeSet<_>>() {
                if self.checker.project.has_file(&named) {
                    waiting.push(named);
                } else {
                    let cause = format!("it uses {named}, which is missing");
                    found.errors.push(FileError::new(Project::name_from_top(&file), cause));
                }
            }
        }
        found.tidy();
        found.errors
    }

    fn read(&mut self, file: &AssetPath, found: &mut Findings) -> Result<(), FileError> {
        let project = self.checker.project;
        match file.kind() {
            Some(AssetKind::Tilemap) => self.named.extend(project.tilemap(file)?.tilesets),
            Some(AssetKind::Tileset) => {
                project.tileset(file)?.visit_references(&mut |value| self.asset(value));
            }
            Some(AssetKind::Take) => {
                let take = Take::load(project, file)?;
                self.named.push(take.scene.clone());
                // Its starting changes may name files of their own.
                if take.overrides().next().is_some() && project.has_file(&take.scene) {
                    let mut document = project.load(&take.scene)?.document;
                    take.prepare(project, &mut document, &self.checker.scripts)?;
                    self.scene(&document, found);
                }
            }
            _ => {
                if let Some(document) = self.checker.file(file, found) {
                    self.scene(&document, found);
                }
            }
        }
        Ok(())
    }

    fn scene(&mut self, document: &Document, found: &mut Findings) {
        let Checker { scripts, files, .. } = self.checker;
        self.named.extend(document.prefabs().keys().cloned());
        let mut components = BTreeSet::new();
        for (_, node) in document.scene.nodes() {
            node.clone().visit_references(&mut |value| self.asset(value));
            components.extend(node.components.iter().filter_map(|it| it.script()));
        }
        for component in components {
            match scripts.get(component, &document.path) {
                Ok(script) => self.named.push(script.table().file.clone()),
                Err(error) => found.errors.push(error),
            }
        }
        for named in scripts.named_in(&document.scene) {
            let fitting: Vec<_> = match named.name.kind {
                AssetKind::Script => (scripts.tables().iter())
                    .filter(|(component, _)| named.pattern.may_be_component(component))
                    .map(|(_, table)| &table.file)
                    .collect(),
                kind => files.fitting(kind, &named.pattern),
            };
            if named.pattern.is_unknown() {
                self.possible.extend(fitting.into_iter().cloned());
            } else {
                self.named.extend(fitting.into_iter().cloned());
            }
        }
    }

    fn asset(&mut self, value: &Value) {
        if let Value::Asset(path) = value {
            self.named.push(path.clone());
        }
    }
}
