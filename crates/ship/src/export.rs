//! What an exported game holds.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
};

use belfry_scene::{AssetKind, AssetPath, FileError, Picture, Project, Settings};

use crate::{
    folder::{self, Content, GAME_FOLDER},
    used::{Used, used_files},
};

const NOTICES_FILE: &str = "licenses.txt";
const NOTICES: &str = include_str!("../../../packaging/licenses.txt");

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("nothing was exported, because the game has errors")]
    Faulty(Vec<FileError>),
    #[error(transparent)]
    File(#[from] FileError),
}

#[derive(Clone, Debug)]
pub struct Exported {
    /// The program that starts the game.
    pub program: PathBuf,
    /// How many of the project's files went with it.
    pub files: usize,
    /// What is wrong with files that went only because a script's name for a file can't be known.
    pub warnings: Vec<FileError>,
}

/// Writes the game that starts in `first_scene` to `dir`, with a copy of `belfry` to play it.
pub fn export(
    project: &Project,
    first_scene: &AssetPath,
    belfry: &Path,
    dir: &Path,
) -> Result<Exported, ExportError> {
    let Used { files: used, warnings } =
        used_files(project, first_scene).map_err(ExportError::Faulty)?;
    refuse_project_folders(project, dir)?;

    let settings = Settings { first_scene: Some(first_scene.clone()), ..project.settings()? };
    let program = program_name(&settings.name) + EXE_SUFFIX;
    let mut files = vec![
        (program.clone(), Content::Program(belfry.into())),
        (format!("{GAME_FOLDER}/{}", Settings::FILE), Content::Text(settings.to_text())),
        (format!("{GAME_FOLDER}/{NOTICES_FILE}"), Content::Text(NOTICES.into())),
    ];
    for path in &used {
        let name = format!("{GAME_FOLDER}/{}", Project::name_from_top(path));
        files.push((name, content_of(project, path)?));
    }
    folder::replace(dir, &files.into_iter().collect())?;
    Ok(Exported { program: dir.join(program), files: used.len() + 1, warnings })
}

/// A picture goes without its hidden layers and its metadata.
fn content_of(project: &Project, path: &AssetPath) -> Result<Content, FileError> {
    if path.kind() != Some(AssetKind::Picture) {
        return project.file_inside(path).map(Content::Copy);
    }
    let published = Picture::published(&project.read(path)?);
    published
        .map(Content::Bytes)
        .map_err(|cause| FileError::new(Project::name_from_top(path), cause))
}

/// The folder of the game that `program` was exported with, if it was.
pub fn game_beside(program: &Path) -> Option<PathBuf> {
    let dir = program.parent()?;
    folder::is_export(dir).then(|| dir.join(GAME_FOLDER))
}

/// In one of those, the export would be taken for part of the project.
fn refuse_project_folders(project: &Project, dir: &Path) -> Result<(), FileError> {
    let full = std::path::absolute(dir).map_err(|error| FileError::new(dir.display(), error))?;
    let resolve = |above: &Path| {
        Some(above.canonicalize().ok()?.join(full.strip_prefix(above).unwrap_or(Path::new(""))))
    };
    let real = full.ancestors().find_map(resolve).unwrap_or_default();
    if Project::TOP_FOLDERS.iter().any(|top| real.starts_with(project.root().join(top))) {
        let cause = "that is among the project's own files; choose a folder outside assets/, scenes/ and scripts/";
        return Err(FileError::new(dir.display(), cause));
    }
    Ok(())
}

/// The game's name in a form that needs no quotes in a shell, on any system.
fn program_name(game: &str) -> String {
    /// Letters take up to four bytes each, and a file's name may have 255.
    const MAX_LETTERS: usize = 60;
    let plain = game.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    match Vec::from_iter(words).join("-").chars().take(MAX_LETTERS).collect::<String>() {
        name if name.is_empty() || name == GAME_FOLDER => "play-game".into(),
        name => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_name_makes_a_plain_file_name() {
        for (game, program) in [
            ("The Knight's Tower", "the-knights-tower"),
            ("Château 2: Écho", "château-2-écho"),
            ("../../etc/passwd", "etc-passwd"),
            ("-rf *", "rf"),
            ("Game", "play-game"),
            ("?!", "play-game"),
        ] {
            assert_eq!(super::program_name(game), program);
        }
    }
}
