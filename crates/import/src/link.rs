//! What ties a project's scenes to the file that they were imported from.
//!
//! `imports/NAME/` holds the link, and each text file as the last import made it. That is the version
//! which both Belfry's and the map editor's changes are measured from.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use belfry_scene::{AssetKind, AssetPath, FORMAT_VERSION, FileError, Position, Project, read_file};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Choices;

const FOLDER: &str = "imports";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    version: u32,
    /// Of its folder, and of its scenes and art.
    #[serde(skip)]
    pub(crate) name: String,
    /// The imported file, from the project's folder.
    source: String,
    /// The checksum of each file that was read.
    sources: BTreeMap<String, u32>,
    /// The checksum of the choices that were used.
    choices: u32,
    /// The name of each level's scene, by the level's own id.
    pub(crate) levels: BTreeMap<String, String>,
    /// The checksum of each file that was made, by the path that it was given.
    pub(crate) files: BTreeMap<String, u32>,
    /// Where those are now that have been moved in Assets.
    moved: BTreeMap<String, String>,
}

/// Git may change a text file's line endings, so those don't count.
pub(crate) fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    bytes.split(|byte| *byte == b'\r').for_each(|part| sum.update(part));
    sum.sum()
}

pub(crate) fn is_mergeable(path: &AssetPath) -> bool {
    matches!(path.kind(), Some(AssetKind::Scene | AssetKind::Tilemap | AssetKind::Tileset))
}

pub(crate) fn asset_path(text: &str) -> Result<AssetPath, FileError> {
    AssetPath::new(text).map_err(|cause| FileError::new(text, cause))
}

pub(crate) fn imports_path(name: &str) -> Result<AssetPath, FileError> {
    asset_path(&format!("{FOLDER}/{name}"))
}

pub(crate) fn read_record<T: DeserializeOwned>(
    project: &Project,
    path: &AssetPath,
) -> Result<T, FileError> {
    ron::from_str(&project.read_text(path)?).map_err(|error| {
        let position = Position { line: error.span.start.line, column: error.span.start.col };
        FileError::new(path, error.code).at(position)
    })
}

pub(crate) fn record_text(record: &impl Serialize) -> Result<String, FileError> {
    let text = ron::ser::to_string_pretty(record, ron::ser::PrettyConfig::new().new_line("\n"));
    text.map(|text| text + "\n").map_err(|cause| FileError::new(FOLDER, cause))
}

/// A full path as it is reached from `folder`, so that the two can be moved together.
fn path_from(folder: &Path, file: &Path) -> String {
    let shared = folder.iter().zip(file).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into();
    }
    let up = folder.iter().skip(shared).map(|_| "..".into());
    Vec::from_iter(up.chain(file.iter().skip(shared).map(|it| it.to_string_lossy()))).join("/")
}

impl Link {
    /// The project's links, but for those whose scenes have all been deleted.
    pub fn all(project: &Project) -> Vec<Result<Self, FileError>> {
        let is_dead = |link: &Self| !link.scenes().any(|it| project.has_file(&it));
        Self::listed(project).into_iter().filter(|it| !it.as_ref().is_ok_and(is_dead)).collect()
    }

    fn listed(project: &Project) -> Vec<Result<Self, FileError>> {
        let folders = fs::read_dir(project.root().join(FOLDER)).into_iter().flatten().flatten();
        let mut names = Vec::from_iter(folders.filter_map(|it| it.file_name().into_string().ok()));
        names.sort();
        let load = |name: String| {
            let path = Self::path(&name).ok().filter(|it| project.has_file(it))?;
            Some(read_record(project, &path).and_then(|link: Self| match link.version {
                ..=FORMAT_VERSION => Ok(Self { name, ..link }),
                _ => Err(FileError::new(&path, "a newer Belfry wrote it")),
            }))
        };
        names.into_iter().filter_map(load).collect()
    }

    /// The links to a file or, if it has none, those to a file of its name that is no longer there.
    pub fn to(project: &Project, file: &Path) -> Result<Vec<Self>, FileError> {
        let full =
            dunce::canonicalize(file).map_err(|cause| FileError::new(file.display(), cause))?;
        let mut all = Self::all(project).into_iter().collect::<Result<Vec<_>, _>>()?;
        let place = |link: &Self| dunce::canonicalize(link.source(project)).ok();
        let wanted =
            Some(&full).filter(|full| all.iter().any(|it| place(it).as_ref() == Some(full)));
        all.retain(|it| {
            place(it).as_ref() == wanted
                && (wanted.is_some() || Path::new(&it.source).file_name() == full.file_name())
        });
        Ok(all)
    }

    fn path(name: &str) -> Result<AssetPath, FileError> {
        imports_path(&format!("{name}/link.ron"))
    }

    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that was imported.
    pub fn source(&self, project: &Project) -> PathBuf {
        project.root().join(&self.source)
    }

    /// That file, and the tilesets, templates, levels and pictures that it names.
    pub fn sources(&self, project: &Project) -> Vec<PathBuf> {
        self.sources.keys().map(|it| project.root().join(it)).collect()
    }

    /// Whether an update might change anything. With its source missing, none can be made.
    pub fn is_stale(&self, project: &Project, choices: &Choices) -> bool {
        let differs = |(name, sum): (&String, &u32)| {
            read_file(&project.root().join(name)).is_ok_and(|it| checksum(&it) != *sum)
        };
        self.source(project).is_file()
            && (choices.file().is_ok_and(|it| checksum(&it.1) != self.choices)
                || self.sources.iter().any(differs))
    }

    fn scenes(&self) -> impl Iterator<Item = AssetPath> {
        let made = self.files.keys().filter_map(|it| AssetPath::new(it).ok());
        made.filter(|it| it.kind() == Some(AssetKind::Scene)).map(|it| self.place_of(&it))
    }

    pub(crate) fn note_sources(
        &mut self,
        project: &Project,
        sources: &[(PathBuf, u32)],
        choices: &Choices,
    ) -> Result<(), FileError> {
        let named = |(file, sum): &(PathBuf, u32)| (path_from(project.root(), file), *sum);
        self.source = sources.first().map(named).unwrap_or_default().0;
        self.sources = sources.iter().map(named).collect();
        (self.version, self.choices) = (FORMAT_VERSION, checksum(&choices.file()?.1));
        Ok(())
    }

    pub(crate) fn file(&self) -> Result<(AssetPath, Vec<u8>), FileError> {
        Ok((Self::path(&self.name)?, record_text(self)?.into()))
    }

    /// Where the last import's version of one of its files is kept.
    pub(crate) fn base_path(&self, made: &AssetPath) -> Result<AssetPath, FileError> {
        imports_path(&format!("{}/{}.base.ron", self.name, made.as_str().trim_end_matches(".ron")))
    }

    /// `None` if there was no such file.
    pub(crate) fn base(
        &self,
        project: &Project,
        made: &AssetPath,
    ) -> Result<Option<String>, FileError> {
        let path = self.base_path(made)?;
        (self.files.contains_key(made.as_str()) && project.has(&path))
            .then(|| project.read_text(&path))
            .transpose()
    }

    /// Where a file that the import makes is now.
    pub(crate) fn place_of(&self, made: &AssetPath) -> AssetPath {
        self.moved
            .get(made.as_str())
            .and_then(|it| AssetPath::new(it).ok())
            .unwrap_or_else(|| made.clone())
    }

    /// One of the import's texts, naming its files by where they are now.
    pub(crate) fn after_moves(&self, text: &str) -> String {
        Vec::from_iter(
            text.split('"').map(|part| self.moved.get(part).map_or(part, String::as_str)),
        )
        .join("\"")
    }

    /// Has the links and the choices follow a file or folder that was moved in Assets.
    pub fn follow_move(
        project: &Project,
        from: &AssetPath,
        to: &AssetPath,
    ) -> Result<(), FileError> {
        let (mut changed, before) = (Vec::new(), Choices::load(project)?);
        let mut choices = before.clone();
        choices.follow_move(from, to);
        if choices != before {
            changed.push(choices.file()?);
        }
        for link in Self::listed(project) {
            let (link, mut moved) = (link.clone()?, link?);
            for made in link.files.keys().filter_map(|it| AssetPath::new(it).ok()) {
                moved.moved.extend(
                    link.place_of(&made)
                        .after_move(from, to)
                        .map(|it| (made.to_string(), it.to_string())),
                );
            }
            if moved != link {
                changed.push(moved.file()?);
            }
        }
        project.write(&changed)
    }
}
