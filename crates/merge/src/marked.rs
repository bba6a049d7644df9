//! Merging a file that git has left with conflict marks.
//!
//! Marks hold the two sides, but seldom the version that both came from, and without that nobody can
//! tell which side changed what. Git still has it while the merge is unfinished.

use belfry_reflect::ron_file::{CONFLICT_MARKS, RonFile};
use belfry_scene::{AssetKind, AssetPath, FileError, Project};

use crate::{
    Input, Merge,
    choices::Ancestry,
    git::{self, Version},
    marks,
};

/// A file with conflict marks, ready to merge.
#[derive(Clone, Debug)]
pub struct MarkedFile {
    pub merge: Merge,
    /// What git calls our side and theirs. They may be empty.
    pub labels: [String; 2],
}

/// Whether it has marks, and not merely a comment or a string that looks like one.
pub fn has_marks(text: &str) -> bool {
    text.contains(CONFLICT_MARKS[0])
        && text.lines().any(|line| line.starts_with(CONFLICT_MARKS[0]))
        && RonFile::parse("", text).is_err()
}

/// Those of `paths` that are Belfry's own RON files, and have marks.
pub fn marked_files(
    project: &Project,
    paths: impl IntoIterator<Item = AssetPath>,
) -> Vec<AssetPath> {
    let is_ron = |path: &AssetPath| match path.kind() {
        Some(AssetKind::Scene | AssetKind::Tilemap | AssetKind::Tileset | AssetKind::Take) => true,
        Some(
            AssetKind::Picture
            | AssetKind::Sound
            | AssetKind::Font
            | AssetKind::Table
            | AssetKind::Script,
        )
        | None => false,
    };
    // One that can't be read is reported by whatever needs it.
    let is_marked = |path: &AssetPath| project.read_text(path).is_ok_and(|text| has_marks(&text));
    paths.into_iter().filter(|path| is_ron(path) && is_marked(path)).collect()
}

impl MarkedFile {
    /// From its text alone.
    pub fn from_text(name: &str, text: &str) -> Result<Self, FileError> {
        Self::read(name, text, |_| None)
    }

    /// With the help of git, if the project is in the middle of a merge.
    pub fn load(project: &Project, path: &AssetPath) -> Result<Self, FileError> {
        let name = Project::name_from_top(path);
        git::wait_until_idle(project.root());
        Self::read(&name, &project.read_text(path)?, |version| {
            git::show(project.root(), &name, version)
        })
    }

    /// Whether the version that both sides came from is lost. Then what only one side has is kept,
    /// though the other may have removed it.
    pub fn lacks_base(&self) -> bool {
        self.merge.ancestry == Ancestry::Unknown
    }

    fn read(
        name: &str,
        text: &str,
        from_git: impl Fn(Version) -> Option<String>,
    ) -> Result<Self, FileError> {
        let sides = marks::split(name, text)?;
        let new = |base: &str, ours: &str, theirs: &str| {
            let [base, ours, theirs] = [base, ours, theirs].map(|text| Input { name, text });
            Merge::new(base, ours, theirs).ok()
        };
        // Git merges lines, and can pair the wrong ones. So unless someone has edited the file
        // since, its own three versions are better than the marks.
        let from_versions = || {
            from_git(Version::AsLeft).filter(|left| left.lines().eq(text.lines()))?;
            let base = from_git(Version::Base).unwrap_or_default();
            new(&base, &from_git(Version::Ours)?, &from_git(Version::Theirs)?)
        };
        let with_base = |base: Option<String>| {
            new(&base.filter(|_| !sides.is_merged)?, &sides.ours, &sides.theirs)
        };
        let merge = from_versions()
            .or_else(|| with_base(sides.base.clone()))
            .or_else(|| with_base(from_git(Version::Base)));
        let [ours, theirs] = [&sides.ours, &sides.theirs].map(|text| Input { name, text });
        let merge = match merge {
            Some(merge) => merge,
            None if sides.is_merged => Merge::read(Ancestry::Merged, Some(ours), ours, theirs)?,
            None => Merge::read(Ancestry::Unknown, None, ours, theirs)?,
        };
        Ok(Self { merge, labels: sides.labels })
    }
}
