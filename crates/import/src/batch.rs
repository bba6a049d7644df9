//! Everything that one import will add to a project.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    io::Cursor,
    sync::Arc,
};

use belfry_scene::{
    AssetPath, Document, FileError, Project, Settings,
    tiles::{Tilemap, Tileset},
};
use image::{ImageFormat, RgbaImage};
use unicode_normalization::UnicodeNormalization;

use crate::{
    Imported, Progress,
    collision::{GivenRole, Guess, Subject, doubts},
    draft::{Draft, Names},
    new_files::NewFiles,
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
    /// What messages call the file being imported.
    source: String,
    files: Vec<(AssetPath, Vec<u8>)>,
    bytes: usize,
    file_names: Names,
    imported: Imported,
    warned: BTreeSet<String>,
    /// For each kind of thing that has no place in a scene, the names of those met.
    left_out: BTreeMap<&'static str, BTreeSet<String>>,
    roles: BTreeSet<GivenRole>,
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
        Ok(Self {
            project,
            name: names.claim(&file_stem(wanted_name)),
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
        self.reads_back(path.stem(), Tileset::from_text(path.stem(), &text))?;
        self.add(path, text.into())
    }

    pub fn add_tilemap(&mut self, stem: &str, map: &Tilemap) -> Result<AssetPath, FileError> {
        let text = map.to_text();
        self.reads_back(stem, Tilemap::from_text(stem, &text))?;
        self.add_art(stem, ".tilemap.ron", text.into())
    }

    /// Adds the import's one scene or, given a `level`, one of a folder of them.
    pub fn add_scene(&mut self, draft: Draft, level: Option<&str>) -> Result<(), FileError> {
        let name = level.map(|level| self.file_names.claim_with_ending(&file_stem(level), ".ron"));
        let path = match &name {
            Some(level) => format!("scenes/{}/{level}.ron", self.name),
            None => format!("scenes/{}.ron", self.name),
        };
        let path = AssetPath::new(&path).map_err(|cause| self.error(cause))?;
        let scene = draft.finish(path.stem()).map_err(|cause| self.error(cause))?;
        let document = Document::new(path.clone(), scene, Arc::default());
        let text = document.scene_text(&document.scene);
        self.reads_back(path.stem(), document.scene_from_text(path.stem(), &text))?;
        self.add(&path, text.into())?;
        self.imported.scenes.push(path);
        Ok(())
    }

    /// The fields' own ranges catch absurd sizes and places, so nothing is written that won't load.
    fn reads_back<T>(&self, name: &str, read: Result<T, FileError>) -> Result<(), FileError> {
        read.map(drop).map_err(|error| self.error(format!("in `{name}`, {}", error.cause)))
    }

    pub fn commit(mut self) -> Result<Imported, FileError> {
        self.step("Writing the files");
        let mut written = NewFiles::default();
        for (path, bytes) in &self.files {
            written.write(&self.project.file_inside(path)?, bytes)?;
        }
        if self.settings != self.settings_before {
            let settings = Settings::path().map(|path| (path, self.settings.to_text()));
            self.project.write(settings.as_slice())?;
        }
        written.keep();
        self.step("Done");
        self.imported.roles = self.roles.into_iter().collect();
        self.imported.warnings.extend(doubts(&self.imported.roles));
        let left_out = self.left_out.iter().map(|(kind, names)| left_out_warning(kind, names));
        self.imported.warnings.extend(left_out);
        Ok(self.imported)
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

/// A name that every file system takes, with no dot that could change a file's kind.
fn file_stem(name: &str) -> String {
    const LONGEST: usize = 48;
    let is_kept = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let letters = name.nfc().take(LONGEST);
    let stem: String = letters.map(|letter| if is_kept(letter) { letter } else { '_' }).collect();
    let unnumbered = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_windows_device = match unnumbered.to_lowercase().as_str() {
        "con" | "prn" | "aux" | "nul" => unnumbered == stem,
        "com" | "lpt" => unnumbered.len() + 1 == stem.len(),
        _ => false,
    };
    match stem.trim_matches('_') {
        "" => "level".into(),
        _ if is_windows_device => stem + "_",
        trimmed => trimmed.into(),
    }
}
