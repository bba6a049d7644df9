//! Loading a project's files, to find every problem.

use std::collections::BTreeMap;

use belfry_audio::check_sound;
use belfry_edit::{portable, problems};
use belfry_font::Font;
use belfry_runtime::Take;
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Project, Settings};
use belfry_script::{FileIndex, Scripts};

use crate::named::{self, BadName};

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// How many files were read.
    pub files: usize,
    /// What can't be read or run, in order of file and line.
    pub errors: Vec<FileError>,
    /// What will do nothing.
    pub warnings: Vec<String>,
}

/// What the checks of single files share.
pub(crate) struct Checker<'a> {
    pub project: &'a Project,
    pub scripts: Scripts,
    pub files: FileIndex,
    settings: Settings,
}

pub fn check(project: &Project) -> Findings {
    let mut found = Findings::default();
    let settings = project.settings().map_err(|error| found.errors.push(error)).unwrap_or_default();
    if let Some(first) = settings.first_scene.as_ref().filter(|first| !project.has_file(first)) {
        found.warnings.push(format!("{}: the first scene, {first}, is missing", Settings::FILE));
    }
    found.warnings.extend(missing_in_settings(project, &settings).iter().map(FileError::to_string));
    found.warnings.extend(settings.unknown_keys().map(|key| format!("{}: {key}", Settings::FILE)));
    found.warnings.extend(project.notice().map(String::from));
    found.warnings.extend(portable::find(project).iter().map(FileError::to_string));
    let tops = Project::TOP_FOLDERS.into_iter().filter_map(|top| AssetPath::new(top).ok());
    found.errors.extend(tops.filter_map(|top| project.file_inside(&top).err()));

    let checker = Checker::new(project, settings);
    let files = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
    let (takes, others): (Vec<_>, Vec<_>) = (files.map(|(path, _)| path))
        .filter(|path| path.kind().is_some())
        .partition(|path| path.kind() == Some(AssetKind::Take));
    // By scene, so that each scene is loaded once, and only one is held at a time.
    let mut takes_of = BTreeMap::<AssetPath, Vec<_>>::new();
    for path in &takes {
        match Take::load(project, path) {
            Ok(take) => takes_of.entry(take.scene.clone()).or_default().push((path, take)),
            Err(error) => found.errors.push(error),
        }
    }
    let too_large = project.large_prefabs_of_refused_scenes();
    for path in &others {
        if too_large.contains(path) {
            found.warnings.push(format!("{path}: not checked: a scene past a limit holds it"));
            takes_of.remove(path);
            continue;
        }
        let document = checker.file(path, &mut found);
        let takes = takes_of.remove(path).unwrap_or_default();
        found.errors.extend(document.iter().flat_map(|it| checker.takes(it, &takes)));
    }
    for (scene, takes) in takes_of {
        // A take may spell its scene's path in another way.
        let errors = match project.load(&scene) {
            Ok(loaded) => checker.takes(&loaded.document, &takes),
            Err(error) if project.has_file(&scene) => vec![error],
            Err(_) => (takes.iter())
                .map(|(path, _)| FileError::new(path, format!("its scene, {scene}, is missing")))
                .collect(),
        };
        found.errors.extend(errors);
    }
    found.files = takes.len() + others.len() + 1;
    found.tidy();
    found
}

pub(crate) fn missing_in_settings(project: &Project, settings: &Settings) -> Vec<FileError> {
    let missing = settings.files().filter(|(_, file)| !project.has_file(file));
    missing
        .map(|(label, file)| {
            FileError::new(Settings::FILE, format!("its {label}, {file}, is missing"))
        })
        .collect()
}

impl Findings {
    /// A broken tilemap is met once by itself, and again by each scene that shows it.
    pub(crate) fn tidy(&mut self) {
        let key = |it: &FileError| (it.file.clone(), it.position, it.cause.clone());
        self.errors.sort_by_cached_key(key);
        self.errors.dedup();
        let mut seen = std::collections::BTreeSet::new();
        self.warnings.retain(|warning| seen.insert(warning.clone()));
    }

    fn add(&mut self, bad: BadName) {
        match bad {
            BadName::Error(error) => self.errors.push(error),
            BadName::Doubtful(error) => self.warnings.push(error.to_string()),
        }
    }
}

impl<'a> Checker<'a> {
    pub fn new(project: &'a Project, settings: Settings) -> Self {
        Self { project, scripts: Scripts::load(project), files: FileIndex::of(project), settings }
    }

    /// Adds what is wrong with one file to `found`. For a scene that loads, it returns the document.
    pub fn file(&self, path: &AssetPath, found: &mut Findings) -> Option<Document> {
        let project = self.project;
        let read = match path.kind()? {
            AssetKind::Scene => {
                return self.scene(path, found).map_err(|error| found.errors.push(error)).ok();
            }
            AssetKind::Picture => project.picture(path).map(drop),
            AssetKind::Tilemap => project.tilemap(path).map(drop),
            AssetKind::Tileset => project.tileset(path).map(drop),
            AssetKind::Script => self.script(path, found),
            AssetKind::Take => Take::load(project, path).map(drop),
            AssetKind::Sound => check_sound(project, path),
            AssetKind::Font => Font::load(project, path).map(drop),
            // A project may keep other tables, for its makers.
            AssetKind::Table if self.settings.translations.as_ref() != Some(path) => Ok(()),
            AssetKind::Table => project.translations(path).map(drop),
        };
        found.errors.extend(read.err());
        None
    }

    fn script(&self, path: &AssetPath, found: &mut Findings) -> Result<(), FileError> {
        let text = self.project.read_text(path)?;
        found.errors.extend(self.scripts.check(path, &text, &self.settings));
        for (component, _) in self.scripts.tables().iter().filter(|(_, it)| it.file == *path) {
            let script = self.scripts.get(component, path)?;
            // Those that are made from fields are checked on each node.
            let names = self.scripts.file_names(component);
            (names.filter(|name| name.fields().next().is_none()))
                .filter_map(|name| named::fault(script, name, &name.pattern(), "", &self.files))
                .for_each(|bad| found.add(bad));
        }
        Ok(())
    }

    fn scene(&self, path: &AssetPath, found: &mut Findings) -> Result<Document, FileError> {
        let loaded = self.project.load(path)?;
        let (document, scene) = (&loaded.document, &loaded.document.scene);
        let exists = |file: &AssetPath| self.project.has_file(file);
        let mut problems = problems::find(document, self.scripts.tables(), &exists);
        problems
            .extend(problems::unknown_clips(document, |file| self.project.picture_tags(file).ok()));
        problems.extend(problems::unknown_arrivals(document, |file| {
            Some(self.project.load(file).ok()?.document.scene)
        }));
        found.warnings.extend(
            problems.iter().map(|it| format!("{path}: {}: {}", scene.path(it.node), it.text)),
        );
        found.errors.extend(loaded.errors);
        (self.scripts.named_in(scene).iter())
            .filter_map(|named| named::fault_on_node(named, path, &self.files))
            .for_each(|bad| found.add(bad));
        Ok(loaded.document)
    }

    /// Whether each can start. What it expects is for `belfry test`.
    fn takes(&self, document: &Document, takes: &[(&AssetPath, Take)]) -> Vec<FileError> {
        let prepare =
            |take: &Take| take.prepare(self.project, &mut document.clone(), &self.scripts);
        takes.iter().filter_map(|(_, take)| prepare(take).err()).collect()
    }
}
