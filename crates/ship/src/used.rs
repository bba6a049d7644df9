//! The files that a game can reach from its first scene.

use std::collections::BTreeSet;

use belfry_reflect::{Value, same_name};
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Owner, Project, Settings};
use belfry_script::{Script, Scripts};

/// Every file that `first` names, and that those name in turn. It fails on any that is missing.
pub fn used_files(
    project: &Project,
    first: &AssetPath,
) -> Result<BTreeSet<AssetPath>, Vec<FileError>> {
    let entries = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
    let files = entries.map(|(path, _)| path).filter(is_for_players).collect();
    let scripts = Scripts::load(project);
    let mut search = Search { project, scripts: &scripts, files, named: Vec::new() };

    let (mut used, mut errors) = (BTreeSet::from([first.clone()]), Vec::new());
    let mut waiting = vec![first.clone()];
    while let Some(file) = waiting.pop() {
        errors.extend(search.read(&file).err());
        for named in search.named.drain(..).filter(|named| used.insert(named.clone())) {
            if project.file(&named).is_file() {
                waiting.push(named);
            } else {
                let cause = format!("it uses {named}, which is missing");
                errors.push(FileError::new(Project::name_from_top(&file), cause));
            }
        }
    }
    used.retain(|path| path.as_str() != Settings::FILE);
    if errors.is_empty() { Ok(used) } else { Err(errors) }
}

fn is_for_players(path: &AssetPath) -> bool {
    path.kind().is_some_and(|kind| kind != AssetKind::Take)
}

struct Search<'a> {
    project: &'a Project,
    scripts: &'a Scripts,
    /// All that a script's text could mean.
    files: Vec<AssetPath>,
    /// What the file being read names.
    named: Vec<AssetPath>,
}

impl Search<'_> {
    fn read(&mut self, file: &AssetPath) -> Result<(), FileError> {
        match file.kind() {
            Some(AssetKind::Scene) => self.scene(&self.project.load(file)?.document)?,
            Some(AssetKind::Tilemap) => self.named.extend(self.project.tilemap(file)?.tilesets),
            Some(AssetKind::Tileset) => {
                self.project.tileset(file)?.visit_references(&mut |value| self.asset(value));
            }
            Some(AssetKind::Script) => {
                let scripts = self.scripts;
                for (name, table) in scripts.tables().iter().filter(|(_, it)| it.file == *file) {
                    let script = scripts.get(name, file)?;
                    script.texts().for_each(|text| self.text(text, script));
                    for field in &table.schema.fields {
                        self.field(field.default.clone(), script);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn scene(&mut self, document: &Document) -> Result<(), FileError> {
        let scripts = self.scripts;
        self.named.extend(document.prefabs().keys().cloned());
        for (_, node) in document.scene.nodes() {
            node.clone().visit_references(&mut |value| self.asset(value));
            for owner in node.components.iter().map(|component| component.owner()) {
                let Owner::Script(name) = &owner else { continue };
                let script = scripts.get(name, &document.path)?;
                self.named.push(script.table().file.clone());
                for field in &script.table().schema.fields {
                    let value = node.read(&owner.at(&*field.name), scripts.tables());
                    self.field(value.unwrap_or_default(), script);
                }
            }
        }
        Ok(())
    }

    fn asset(&mut self, value: &Value) {
        if let Value::Asset(path) = value {
            self.named.push(path.clone());
        }
    }

    fn field(&mut self, mut value: Value, script: &Script) {
        value.for_each_leaf(&mut |leaf| match leaf {
            Value::Text(text) => self.text(text, script),
            other => self.asset(other),
        });
    }

    /// Takes whatever a text in a script, or in one of its fields, may mean when the script runs.
    fn text(&mut self, text: &str, script: &Script) {
        if text.is_empty() {
            return;
        }
        let as_path = AssetPath::new(text).ok();
        let is_meant = |file: &&AssetPath| {
            let from_top = Project::name_from_top(file);
            // With a folder in it, it may be the start of a name, as in `"sounds/step_" + number`.
            let by_path = as_path.as_ref().is_some_and(|it| Project::name_from_top(it) == from_top)
                || (text.contains('/')
                    && (file.as_str().starts_with(text) || from_top.starts_with(text)));
            let short_names = [file.file_name(), file.stem()];
            let as_scene = if script.computes_scene_names() {
                short_names.iter().any(|name| name.starts_with(text))
            } else {
                short_names.contains(&text) && script.scene_names().any(|name| name == text)
            };
            by_path || (as_scene && file.kind() == Some(AssetKind::Scene))
        };
        self.named.extend(self.files.iter().filter(is_meant).cloned());

        let component = text.split('.').next().unwrap_or(text);
        let tables = self.scripts.tables().iter().filter(|(name, _)| same_name(name, component));
        self.named.extend(tables.map(|(_, table)| table.file.clone()));
    }
}
