//! Everything that one import will add to a project.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use belfry_scene::{
    AssetPath, Document, FileError, Project, Scene, Settings, read_file,
    tiles::{Tilemap, Tileset},
};
use image::{ImageFormat, RgbaImage};

use crate::{
    Choices, Imported, Link, Plan, Progress, Role, StandIn,
    collision::{GivenRole, Guess, Subject, doubts},
    draft::{Draft, Names, keep_orders},
    file_names::file_stem,
    link::checksum,
};

/// The most that one import may write.
const MAX_BYTES: usize = 1 << 30;

pub struct Batch<'a> {
    pub project: &'a Project,
    /// A name that is free both in `scenes/` and in `art/`, where this import's files go.
    pub name: String,
    /// As they will be. They are saved only if they change.
    pub settings: Settings,
    settings_before: Settings,
    pub choices: Choices,
    /// The names that a choice was found for.
    chosen: BTreeSet<String>,
    /// Of the last import, if this is an update.
    link: Link,
    /// The files that were read, with their checksums. The imported one comes first.
    pub sources: Vec<(PathBuf, u32)>,
    known_sources: BTreeSet<PathBuf>,
    /// By their paths, for what needs to know where the ground is.
    pub tilemaps: BTreeMap<AssetPath, Arc<Tilemap>>,
    pub tilesets: BTreeMap<AssetPath, Arc<Tileset>>,
    /// What messages call the file being imported.
    source: String,
    files: Vec<(AssetPath, Vec<u8>)>,
    bytes: usize,
    file_names: Names,
    pub imported: Imported,
    warned: BTreeSet<String>,
    /// For each kind of thing that has no place in a scene, the names of those met.
    left_out: BTreeMap<&'static str, BTreeSet<String>>,
    roles: BTreeSet<GivenRole>,
    /// For what has no row of its own in `roles`.
    plain_roles: BTreeMap<(Subject, String), Guess>,
    progress: &'a mut dyn FnMut(Progress),
    done: usize,
    total: usize,
}

impl<'a> Batch<'a> {
    pub fn new(
        project: &'a Project,
        source: &str,
        wanted_name: &str,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Result<Self, FileError> {
        let settings = project.settings()?;
        let mut names = Names::default();
        names.claim("takes");
        for (path, _) in project.entries() {
            let name = ["scenes/", "art/"].iter().find_map(|top| path.as_str().strip_prefix(top));
            let Some(name) = name.map(str::to_lowercase) else { continue };
            names.reserve(name.strip_suffix(".ron").unwrap_or(&name));
        }
        Link::all(project).iter().flatten().for_each(|link| names.reserve(&link.name));
        let name = names.claim(&file_stem(wanted_name));
        Ok(Self {
            project,
            link: Link::named(&name),
            name,
            choices: Choices::default(),
            chosen: BTreeSet::new(),
            sources: Vec::new(),
            known_sources: BTreeSet::new(),
            tilemaps: BTreeMap::new(),
            tilesets: BTreeMap::new(),
            plain_roles: BTreeMap::new(),
            settings_before: settings.clone(),
            settings,
            source: source.into(),
            files: Vec::new(),
            bytes: 0,
            file_names: Names::default(),
            imported: Imported::default(),
            warned: BTreeSet::new(),
            left_out: BTreeMap::new(),
            roles: BTreeSet::new(),
            progress,
            done: 0,
            total: 1,
        })
    }

    /// Makes the same files as the link's import did, and no new ones beside them.
    pub fn follow(&mut self, link: &Link) {
        (self.name, self.link) = (link.name.clone(), link.clone());
        link.levels.values().for_each(|stem| self.file_names.reserve(&format!("{stem}.ron")));
    }

    /// Call it before the file is read, so that a save in between counts as a change.
    pub fn note_source(&mut self, file: &Path) {
        // One that can't be read is reported by its reader.
        if let Ok(file) = dunce::canonicalize(file)
            && self.known_sources.insert(file.clone())
            && let Ok(bytes) = read_file(&file)
        {
            self.sources.push((file, checksum(&bytes)));
        }
    }

    /// The role that was chosen for the first of these names that has one.
    pub fn chosen_role<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n str>,
    ) -> Option<(&'n str, Role)> {
        let found = names.into_iter().find_map(|name| Some((name, self.choices.role(name)?)))?;
        self.chosen.insert(found.0.into());
        Some(found)
    }

    pub fn stand_in<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) -> Option<StandIn> {
        let (name, found) =
            names.into_iter().find_map(|name| Some((name, self.choices.stand_in(name)?)))?;
        self.chosen.insert(name.into());
        Some(found.clone())
    }

    /// An error about the file being imported.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.source, cause)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.warned.insert(warning.clone()) {
            self.imported.warnings.push(warning);
        }
    }

    /// Notes one of a kind of thing that the scene won't have. Each kind makes one warning.
    pub fn leave_out(&mut self, kind: &'static str, name: impl Display) {
        self.left_out.entry(kind).or_default().insert(name.to_string());
    }

    pub fn give_role(&mut self, subject: Subject, name: &str, guess: Guess) {
        self.roles.insert(GivenRole { subject, name: name.into(), guess });
    }

    /// Gives a name a row, unless it gets one otherwise. It is never a warning.
    pub fn note_role(&mut self, subject: Subject, name: &str, guess: Guess) {
        self.plain_roles
            .entry((subject, name.into()))
            .or_insert(Guess { is_doubtful: false, ..guess });
    }

    /// Every name that has a row.
    pub fn role_names(&self) -> BTreeSet<String> {
        let plain = self.plain_roles.keys().map(|(_, name)| name);
        self.roles.iter().map(|it| &it.name).chain(plain).cloned().collect()
    }

    /// Says that [`Batch::step`] will be called that many more times.
    pub fn plan(&mut self, steps: usize) {
        self.total += steps;
    }

    pub fn step(&mut self, what: impl Into<String>) {
        (self.progress)(Progress { done: self.done, total: self.total, what: what.into() });
        self.done += 1;
    }

    /// A path in this import's own art folder that no other file has.
    pub fn art_path(&mut self, stem: &str, ending: &str) -> Result<AssetPath, FileError> {
        let stem = self.file_names.claim_with_ending(&file_stem(stem), ending);
        AssetPath::new(&format!("art/{}/{stem}{ending}", self.name))
            .map_err(|cause| self.error(cause))
    }

    pub fn add(&mut self, path: &AssetPath, bytes: Vec<u8>) -> Result<(), FileError> {
        self.bytes += bytes.len();
        if self.bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 30;
            return Err(self.error(format!("its files are past the limit of {limit} GiB in all")));
        }
        self.files.push((path.clone(), bytes));
        Ok(())
    }

    pub fn add_art(
        &mut self,
        stem: &str,
        ending: &str,
        bytes: Vec<u8>,
    ) -> Result<AssetPath, FileError> {
        let path = self.art_path(stem, ending)?;
        self.add(&path, bytes).map(|()| path)
    }

    pub fn add_image(&mut self, stem: &str, image: &RgbaImage) -> Result<AssetPath, FileError> {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).map_err(|cause| self.error(cause))?;
        self.add_art(stem, ".png", png.into_inner())
    }

    pub fn add_tileset(&mut self, stem: &str, tileset: &Tileset) -> Result<AssetPath, FileError> {
        let path = self.art_path(stem, ".tileset.ron")?;
        self.add_tileset_at(&path, tileset).map(|()| path)
    }

    pub fn add_tileset_at(&mut self, path: &AssetPath, tileset: &Tileset) -> Result<(), FileError> {
        let text = tileset.to_text();
        let read = self.reads_back(path.stem(), Tileset::from_text(path.stem(), &text))?;
        self.tilesets.insert(path.clone(), read.into());
        self.add(path, text.into())
    }

    pub fn add_tilemap(&mut self, stem: &str, map: &Tilemap) -> Result<AssetPath, FileError> {
        let text = map.to_text();
        self.reads_back(stem, Tilemap::from_text(stem, &text))?;
        let path = self.add_art(stem, ".tilemap.ron", text.into())?;
        self.tilemaps.insert(path.clone(), map.clone().into());
        Ok(path)
    }

    /// The name of a level's scene. A level that is renamed keeps the one that it had.
    pub fn level_stem(&mut self, id: &str, name: &str) -> String {
        let new = || self.file_names.claim_with_ending(&file_stem(name), ".ron");
        let stem = self.link.levels.entry(id.into()).or_insert_with(new);
        file_stem(stem)
    }

    /// That of the import's one scene or, given a `stem`, of one in a folder of them.
    pub fn scene_path(&self, stem: Option<&str>) -> Result<AssetPath, FileError> {
        let path = match stem {
            Some(stem) => format!("scenes/{}/{stem}.ron", self.name),
            None => format!("scenes/{}.ron", self.name),
        };
        AssetPath::new(&path).map_err(|cause| self.error(cause))
    }

    pub fn document(&self, path: AssetPath, scene: Scene) -> Document {
        Document::new(path, scene, Arc::new(self.settings.clone()))
    }

    /// A scene as the last import made it.
    pub fn earlier(&self, path: &AssetPath) -> Result<Option<Scene>, FileError> {
        let bare = self.document(path.clone(), Scene::new(Default::default()));
        let name = self.link.base_path(path)?;
        self.link
            .base(self.project, path)?
            .map(|text| bare.scene_from_text(name.as_str(), &text))
            .transpose()
    }

    /// Adds the import's one scene, as it is.
    pub fn add_scene(&mut self, draft: Draft) -> Result<(), FileError> {
        let path = self.scene_path(None)?;
        let earlier = self.earlier(&path)?;
        let scene =
            draft.finish(path.stem(), earlier.as_ref()).map_err(|cause| self.error(cause))?;
        self.imported.scenes.push(path.clone());
        self.imported.player =
            crate::play::player_in(&scene).and_then(|id| Some(scene.node(id)?.name.clone()));
        self.add_document(self.document(path, scene), earlier.as_ref())
    }

    pub fn add_document(
        &mut self,
        mut document: Document,
        earlier: Option<&Scene>,
    ) -> Result<(), FileError> {
        earlier.into_iter().for_each(|earlier| keep_orders(&mut document.scene, earlier));
        let (path, text) = (&document.path, document.scene_text(&document.scene));
        self.reads_back(path.stem(), document.scene_from_text(path.stem(), &text))?;
        self.add(path, text.into())
    }

    /// The fields' own ranges catch absurd sizes and places, so nothing is written that won't load.
    fn reads_back<T>(&self, name: &str, read: Result<T, FileError>) -> Result<T, FileError> {
        read.map_err(|error| self.error(format!("in `{name}`, {}", error.cause)))
    }

    pub fn finish(mut self) -> Result<Plan, FileError> {
        self.step("Making the files");
        self.warn_of_dropped_levels()?;
        self.link.note_sources(self.project, &self.sources, &self.choices)?;
        self.step("Done");
        let given = BTreeSet::from_iter(self.roles.iter().map(|it| (it.subject, it.name.clone())));
        let plain = self.plain_roles.into_iter().filter(|(key, _)| !given.contains(key));
        self.roles.extend(plain.map(|((subject, name), guess)| GivenRole { subject, name, guess }));
        self.imported.roles = self.roles.into_iter().collect();
        self.imported.warnings.extend(doubts(&self.imported.roles));
        let left_out = self.left_out.iter().map(|(kind, names)| left_out_warning(kind, names));
        self.imported.warnings.extend(left_out);
        let settings = (self.settings != self.settings_before)
            .then(|| [self.settings_before.to_text(), self.settings.to_text()]);
        let Self { imported, files, choices, chosen, link, sources, .. } = self;
        Ok(Plan {
            imported,
            files,
            settings,
            choices,
            chosen,
            link: (!sources.is_empty()).then_some(link),
        })
    }

    /// An update deletes no file.
    fn warn_of_dropped_levels(&mut self) -> Result<(), FileError> {
        for stem in self.link.levels.clone().values() {
            let path = self.scene_path(Some(&file_stem(stem)))?;
            let place = self.link.place_of(&path);
            if !self.imported.scenes.contains(&path) && self.project.has(&place) {
                self.warn(format!("the level of {place} is no longer in the file; delete that scene if it isn't wanted"));
            }
        }
        Ok(())
    }
}

fn left_out_warning(kind: &str, names: &BTreeSet<String>) -> String {
    const NAMED: usize = 20;
    let named: Vec<_> = names.iter().take(NAMED).map(|name| format!("`{name}`")).collect();
    match names.len().saturating_sub(NAMED) {
        0 => format!("left out {kind}: {}", named.join(", ")),
        more => format!("left out {kind}: {} and {more} more", named.join(", ")),
    }
}
