//! How one file of a project names another.

use std::{fmt, sync::Arc};

/// A file as the Assets panel shows it: `art/ice.png`, `scenes/tower.ron`, `scripts/magnet.rgs`.
/// It always uses `/`, and can't lead out of the project.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetPath(Arc<str>);

/// Text that is no [`AssetPath`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a path inside the project, such as `art/crate.png`")]
pub struct PathError(String);

/// For a script, to which an error is only its message.
impl From<PathError> for String {
    fn from(error: PathError) -> Self {
        error.to_string()
    }
}

/// What a file is, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AssetKind {
    Picture,
    Sound,
    Font,
    /// Texts in several languages.
    Table,
    Script,
    Scene,
    Tilemap,
    Tileset,
    Take,
}

impl AssetPath {
    pub fn new(text: &str) -> Result<Self, PathError> {
        let parts: Vec<&str> = text.split(['/', '\\']).filter(|part| *part != ".").collect();
        let stays_inside =
            |part: &&str| !part.is_empty() && *part != ".." && !part.contains([':', '\0']);
        if parts.is_empty() || !parts.iter().all(stays_inside) {
            return Err(PathError(text.into()));
        }
        Ok(Self(parts.join("/").into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit_once('/').map_or(&self.0, |(_, name)| name)
    }

    /// The file's name without what says its kind: `stone` for `art/stone.tilemap.ron`.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        &name[..name.len() - self.ending().len()]
    }

    /// What follows the stem, dot included: `.png`, `.tilemap.ron`.
    pub fn ending(&self) -> &str {
        let name = self.file_name();
        let known = self.known_ending().map(|(ending, _)| name.len() - ending.len());
        &name[known.or(name.rfind('.')).unwrap_or(name.len())..]
    }

    pub fn folder(&self) -> Option<Self> {
        self.0.rsplit_once('/').map(|(folder, _)| Self(folder.into()))
    }

    pub fn join(&self, name: &str) -> Result<Self, PathError> {
        Self::new(&format!("{self}/{name}"))
    }

    /// Another file in the same folder.
    pub fn with_file_name(&self, name: &str) -> Result<Self, PathError> {
        self.folder().map_or_else(|| Self::new(name), |folder| folder.join(name))
    }

    /// Whether this is `folder`, or lies anywhere below it.
    pub fn is_within(&self, folder: &Self) -> bool {
        self.0
            .strip_prefix(folder.as_str())
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    /// Where this is once the file or folder `from` has become `to`; `None` if it stays.
    pub fn after_move(&self, from: &Self, to: &Self) -> Option<Self> {
        self.is_within(from).then(|| Self(format!("{to}{}", &self.0[from.0.len()..]).into()))
    }

    pub fn kind(&self) -> Option<AssetKind> {
        match self.known_ending()?.1 {
            AssetKind::Scene if self.0.starts_with("scenes/takes/") => Some(AssetKind::Take),
            kind => Some(kind),
        }
    }

    fn known_ending(&self) -> Option<(&'static str, AssetKind)> {
        const ENDINGS: [(&str, AssetKind); 18] = [
            (".tilemap.ron", AssetKind::Tilemap),
            (".tileset.ron", AssetKind::Tileset),
            (".take.ron", AssetKind::Take),
            (".ron", AssetKind::Scene),
            (".rgs", AssetKind::Script),
            (".png", AssetKind::Picture),
            (".jpg", AssetKind::Picture),
            (".jpeg", AssetKind::Picture),
            (".bmp", AssetKind::Picture),
            (".gif", AssetKind::Picture),
            (".ase", AssetKind::Picture),
            (".aseprite", AssetKind::Picture),
            (".wav", AssetKind::Sound),
            (".ogg", AssetKind::Sound),
            (".mp3", AssetKind::Sound),
            (".ttf", AssetKind::Font),
            (".otf", AssetKind::Font),
            (".csv", AssetKind::Table),
        ];
        let name = self.file_name().to_ascii_lowercase();
        ENDINGS.into_iter().find(|(ending, _)| name.ends_with(ending))
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.noun())
    }
}

impl AssetKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Sound => "sound",
            Self::Font => "font",
            Self::Table => "table",
            Self::Script => "script",
            Self::Scene => "scene",
            Self::Tilemap => "tilemap",
            Self::Tileset => "tileset",
            Self::Take => "take",
        }
    }
}
