//! Making, moving and deleting a project's files.

mod moving;
mod script_names;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use belfry_scene::{AssetKind, AssetPath, Document, FileError, Node, Project, Scene};

pub use moving::{Moved, move_entry};

use crate::EditError;

/// The path for a name that someone typed. `ending` is added unless they typed it too.
pub fn named(folder: &AssetPath, name: &str, ending: &str) -> Result<AssetPath, EditError> {
    let name = name.trim();
    let stem = if name.to_ascii_lowercase().ends_with(&ending.to_ascii_lowercase()) {
        &name[..name.len() - ending.len()]
    } else {
        name
    };
    if stem.is_empty()
        || stem.starts_with('.')
        || stem.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|'])
    {
        return Err(EditError::Refused(
            r#"a name can't be empty, start with a dot, or have any of / \ : * ? " < > |"#.into(),
        ));
    }
    let file = format!("{stem}{ending}");
    if !crate::portable::fits_windows(&file) {
        return Err(EditError::Refused(format!("Windows can't hold a file called {file}")));
    }
    Ok(folder.join(&file)?)
}

/// `path`, or the first of `name_2`, `name_3` and so on that isn't `taken`.
pub fn free_path(path: &AssetPath, taken: impl Fn(&AssetPath) -> bool) -> AssetPath {
    let numbered = (2..).filter_map(|number| {
        path.with_file_name(&format!("{}_{number}{}", path.stem(), path.ending())).ok()
    });
    [path.clone()]
        .into_iter()
        .chain(numbered)
        .find(|path| !taken(path))
        .unwrap_or_else(|| path.clone())
}

pub fn refuse_taken(project: &Project, path: &AssetPath) -> Result<(), EditError> {
    if project.file(path).symlink_metadata().is_ok() {
        Err(EditError::Refused(format!("{path} exists already")))
    } else {
        Ok(())
    }
}

/// Writes a file that must be new.
pub fn create(project: &Project, path: &AssetPath, bytes: &[u8]) -> Result<(), EditError> {
    refuse_taken(project, path)?;
    Ok(project.write(&[(path.clone(), bytes)])?)
}

pub fn create_folder(project: &Project, path: &AssetPath) -> Result<(), EditError> {
    refuse_taken(project, path)?;
    fs::create_dir_all(project.file_inside(path)?)
        .map_err(|error| FileError::new(path, error).into())
}

/// Writes a scene with only a root, named after the file.
pub fn create_scene(project: &Project, path: &AssetPath) -> Result<(), EditError> {
    let document = Document::new(path.clone(), Scene::new(Node::new(path.stem())), Arc::default());
    create(project, path, document.scene_text(&document.scene).as_bytes())
}

/// Copies a file from anywhere into `folder`, or into the folder for its kind if it can't be there.
pub fn copy_in(project: &Project, file: &Path, folder: &AssetPath) -> Result<AssetPath, EditError> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let wanted = folder.join(&name)?;
    let kind = wanted.kind().ok_or_else(|| {
        FileError::new(&name, "not a picture, sound, script, scene or map that Belfry reads")
    })?;
    let wanted =
        if belongs(kind, &wanted) { wanted } else { AssetPath::new(home(kind))?.join(&name)? };
    let path = free_path(&wanted, |path| project.has(path));
    create(project, &path, &belfry_scene::read_file(file)?)?;
    Ok(path)
}

/// The folder that a new file of a kind goes in.
pub fn home(kind: AssetKind) -> &'static str {
    match kind {
        AssetKind::Picture | AssetKind::Tilemap | AssetKind::Tileset => "art",
        AssetKind::Sound => "sounds",
        AssetKind::Font => "fonts",
        AssetKind::Table => "texts",
        AssetKind::Script => "scripts",
        AssetKind::Scene => "scenes",
        AssetKind::Take => "scenes/takes",
    }
}

/// Scenes, takes and scripts are looked for in their own folders only.
pub fn belongs(kind: AssetKind, path: &AssetPath) -> bool {
    let within = |kind| AssetPath::new(home(kind)).is_ok_and(|folder| path.is_within(&folder));
    match kind {
        AssetKind::Scene | AssetKind::Script | AssetKind::Take => within(kind),
        _ => !within(AssetKind::Scene) && !within(AssetKind::Script),
    }
}

/// A deleted file or folder, waiting in the project's trash.
#[derive(Clone, Debug)]
pub struct Trashed {
    pub path: AssetPath,
    kept_at: PathBuf,
}

/// Moves a file or folder to `.belfry/trash`. References to it are kept, and show as missing.
pub fn trash(project: &Project, path: &AssetPath) -> Result<Trashed, EditError> {
    let failed = |error| FileError::new(path, error);
    let bin = project.make_room_for_local("trash").map_err(failed)?;
    let kept_at = (1..)
        .map(|number| bin.join(number.to_string()))
        .find(|slot| slot.symlink_metadata().is_err())
        .unwrap_or(bin)
        .join(path.file_name());
    rename(&project.file_inside(path)?, &kept_at).map_err(failed)?;
    Ok(Trashed { path: path.clone(), kept_at })
}

pub fn restore(project: &Project, trashed: &Trashed) -> Result<(), EditError> {
    refuse_taken(project, &trashed.path)?;
    rename(&trashed.kept_at, &project.file_inside(&trashed.path)?)
        .map_err(|error| FileError::new(&trashed.path, error).into())
}

fn rename(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::rename(from, to)
}
