//! A project's scripts, as a value.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use belfry_reflect::Unknown;
use belfry_scene::{AssetKind, AssetPath, FileError, Project, ScriptTables, Settings};

use crate::{
    FileName, Script,
    compile::{Compiled, compile},
    file_names, names,
};

/// Every script of a project. A clone shares them all.
#[derive(Clone, Debug, Default)]
pub struct Scripts(Arc<Shelf>);

#[derive(Debug, Default)]
struct Shelf {
    files: BTreeMap<AssetPath, File>,
    by_name: BTreeMap<String, Arc<Script>>,
    tables: ScriptTables,
    file_names: OnceLock<BTreeMap<String, BTreeSet<FileName>>>,
}

#[derive(Clone, Debug, Default)]
struct File {
    last_good: Option<Arc<Script>>,
    /// Of its newest text, as is `name`.
    errors: Vec<FileError>,
    name: Option<String>,
}

impl File {
    fn new(path: &AssetPath, text: &str) -> Self {
        let Compiled { name, script, errors } = compile(path, text);
        Self { last_good: script.filter(|_| errors.is_empty()).map(Arc::new), errors, name }
    }
}

impl Scripts {
    /// Compiles every `.rgs` file. Those that are broken are listed by [`Scripts::errors`].
    pub fn load(project: &Project) -> Self {
        let read = |path: AssetPath| {
            let file = match project.read_text(&path) {
                Ok(text) => File::new(&path, &text),
                Err(error) => File { errors: vec![error], ..File::default() },
            };
            (path, file)
        };
        Self::of(project.files_of(AssetKind::Script).into_iter().map(read).collect())
    }

    /// With a file added or changed. If `text` is broken, the file's last good version stays.
    pub fn with_source(&self, path: &AssetPath, text: &str) -> Self {
        let (mut files, mut file) = (self.0.files.clone(), File::new(path, text));
        file.last_good = file.last_good.or(files.remove(path).and_then(|old| old.last_good));
        files.insert(path.clone(), file);
        Self::of(files)
    }

    pub fn without(&self, path: &AssetPath) -> Self {
        let mut files = self.0.files.clone();
        files.remove(path);
        Self::of(files)
    }

    pub fn tables(&self) -> &ScriptTables {
        &self.0.tables
    }

    /// The script of a component, unless it is missing or has never compiled.
    pub fn working(&self, component: &str) -> Option<&Arc<Script>> {
        self.0.by_name.get(component)
    }

    /// Each way in which a component's script may name a file.
    pub fn file_names(&self, component: &str) -> impl Iterator<Item = &FileName> + use<'_> {
        let all = self.0.file_names.get_or_init(|| file_names::of_all(&self.0.by_name));
        all.get(component).into_iter().flatten()
    }

    /// The script of a component, or why there is none. `user` is the file that asks for it.
    pub fn get(&self, component: &str, user: &AssetPath) -> Result<&Arc<Script>, FileError> {
        self.0.by_name.get(component).ok_or_else(|| {
            let error_of = |name: Option<&str>| {
                let files = self.0.files.values();
                files.filter(|file| file.name.as_deref() == name).find_map(|it| it.errors.first())
            };
            // A file that is broken before its name may be the one.
            error_of(Some(component)).or_else(|| error_of(None)).cloned().unwrap_or_else(|| {
                let unknown = Unknown::new("script for", component, self.0.by_name.keys());
                FileError::new(Project::name_from_top(user), unknown)
            })
        })
    }

    /// A broken script matters only if the scene uses it.
    pub fn require_for(&self, document: &belfry_scene::Document) -> Result<(), FileError> {
        for (_, node) in document.scene.nodes() {
            for name in node.components.iter().filter_map(|it| it.script()) {
                self.get(name, &document.path).map_err(|error| FileError {
                    cause: format!("{} (node `{}`)", error.cause, node.name),
                    ..error
                })?;
            }
        }
        Ok(())
    }

    /// What keeps files from running as they are written, in order of file and line.
    pub fn errors(&self) -> Vec<FileError> {
        let of_file = |(path, file): (&AssetPath, &File)| {
            let clash = file.last_good.as_ref().and_then(|script| self.clash(path, script));
            clash.into_iter().chain(file.errors.clone())
        };
        self.0.files.iter().flat_map(of_file).collect()
    }

    /// All that can be found wrong with `text` without running it, in order of line: what
    /// [`Scripts::errors`] would say, and component, field and action names that would fail when used.
    pub fn check(&self, path: &AssetPath, text: &str, settings: &Settings) -> Vec<FileError> {
        let Compiled { script, mut errors, .. } = compile(path, text);
        if let Some(script) = script {
            let mut tables = self.0.tables.clone();
            tables.retain(|_, table| table.file != *path);
            tables.insert(script.name.clone(), script.table.clone());
            errors.extend(self.clash(path, &script));
            errors.extend(names::check(&script, &tables, settings));
        }
        errors.sort_by_key(|error| error.position);
        errors
    }

    fn clash(&self, path: &AssetPath, script: &Script) -> Option<FileError> {
        let other = &self.0.tables.get(&script.name)?.file;
        let cause = format!("`{other}` has a component called `{}` already", script.name);
        (other != path).then(|| script.complaint(cause))
    }

    fn of(files: BTreeMap<AssetPath, File>) -> Self {
        // Of two files with one name, the first wins.
        let good = files.values().rev().filter_map(|file| file.last_good.as_ref());
        let mut by_name = BTreeMap::new();
        by_name.extend(good.map(|script| (script.name.clone(), script.clone())));
        let tables = by_name.iter().map(|(name, it)| (name.clone(), it.table.clone())).collect();
        Self(Arc::new(Shelf { files, by_name, tables, file_names: OnceLock::new() }))
    }
}
