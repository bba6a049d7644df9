//! A name of which some parts may be unknown, and the files that it fits.

use std::{collections::BTreeMap, fmt};

use belfry_reflect::Unknown;
use belfry_scene::{AssetKind, AssetPath, Project};

/// Known pieces of text, with anything at all between each two.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(Vec<String>);

/// A project's files, by each name that scripts may call them.
#[derive(Clone, Debug, Default)]
pub struct FileIndex(BTreeMap<AssetKind, BTreeMap<String, Vec<AssetPath>>>);

/// Why a name means no single file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error(transparent)]
    Missing(Unknown),
    #[error("`{0}` may be `{1}` or `{2}`; give the whole path")]
    Ambiguous(String, AssetPath, AssetPath),
}

impl Pattern {
    /// `None` stands for any text.
    pub(super) fn new<'a>(parts: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let (mut pieces, mut piece) = (Vec::new(), String::new());
        for part in parts {
            match part {
                Some(text) => piece += text,
                None => pieces.push(std::mem::take(&mut piece)),
            }
        }
        pieces.push(piece);
        Self(pieces)
    }

    /// The whole name, if it is known.
    pub fn exact(&self) -> Option<&str> {
        if let [whole] = &self.0[..] { Some(whole) } else { None }
    }

    /// Whether any name at all would fit.
    pub fn is_unknown(&self) -> bool {
        self.exact().is_none() && self.0.iter().all(String::is_empty)
    }

    pub fn fits(&self, name: &str) -> bool {
        let [first, middle @ .., last] = &self.0[..] else { return self.exact() == Some(name) };
        let inner = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        let after = |rest: &'_ str, at: usize, piece: &String| {
            Some(at + rest[at..].find(piece)? + piece.len())
        };
        inner.is_some_and(|rest| middle.iter().try_fold(0, |at, it| after(rest, at, it)).is_some())
    }

    /// With `/` for `\`, and no `./`, as an [`AssetPath`] has it.
    fn as_path(&self) -> Self {
        let mut pieces: Vec<_> =
            self.0.iter().map(|piece| piece.replace('\\', "/").replace("/./", "/")).collect();
        if let Some(first) = pieces.first_mut() {
            *first = first.trim_start_matches("./").into();
        }
        Self(pieces)
    }
}

impl From<&str> for Pattern {
    fn from(whole: &str) -> Self {
        Self(vec![whole.into()])
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("…"))
    }
}

impl FileIndex {
    pub fn of(project: &Project) -> Self {
        let files = project.entries().into_iter().filter(|(_, is_folder)| !is_folder);
        files.map(|(path, _)| path).collect()
    }

    /// The names of a file, from the longest: its path from the project's top, its path, and for a
    /// scene its file's name and its stem.
    pub fn names_of(path: &AssetPath) -> Vec<String> {
        let mut names = vec![Project::name_from_top(path), path.to_string()];
        if path.kind() == Some(AssetKind::Scene) {
            names.extend([path.file_name(), path.stem()].map(String::from));
        }
        names
    }

    /// Every file of a kind that has a name that fits, in order.
    pub fn fitting(&self, kind: AssetKind, pattern: &Pattern) -> Vec<&AssetPath> {
        let (Some(names), pattern) = (self.0.get(&kind), pattern.as_path()) else {
            return Vec::new();
        };
        let mut found: Vec<_> = match pattern.exact() {
            Some(name) => names.get(name).into_iter().flatten().collect(),
            None => {
                names.iter().filter(|(name, _)| pattern.fits(name)).flat_map(|it| it.1).collect()
            }
        };
        found.sort();
        found.dedup();
        found
    }

    /// The one file of a kind that has this name.
    pub fn find(&self, kind: AssetKind, name: &str) -> Result<&AssetPath, NameError> {
        match self.fitting(kind, &name.into())[..] {
            [file] => Ok(file),
            [one, other, ..] => Err(NameError::Ambiguous(name.into(), one.clone(), other.clone())),
            [] => {
                let known = self.0.get(&kind).into_iter().flat_map(BTreeMap::keys);
                Err(NameError::Missing(Unknown::new(kind.noun(), name, known)))
            }
        }
    }
}

impl FromIterator<AssetPath> for FileIndex {
    fn from_iter<T: IntoIterator<Item = AssetPath>>(files: T) -> Self {
        let mut index = Self::default();
        for (kind, path) in files.into_iter().filter_map(|path| Some((path.kind()?, path))) {
            for name in Self::names_of(&path) {
                index.0.entry(kind).or_default().entry(name).or_default().push(path.clone());
            }
        }
        index
    }
}
