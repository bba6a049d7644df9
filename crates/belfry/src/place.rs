//! The path that says which project a command works on.

use std::path::{Path, PathBuf};

use belfry_scene::{Document, FileError, Project};

#[derive(clap::Args)]
pub struct Place {
    /// The project, or any path inside it
    #[arg(default_value = ".")]
    pub path: PathBuf,
}

/// The scene at `path`, or its project's first if that is a folder, with all that it uses.
pub fn open_scene(path: &Path) -> Result<(Project, Document), FileError> {
    let project = Project::find(path)?;
    let document = project.load(&project.scene_at(path)?)?.whole()?;
    Ok((project, document))
}
