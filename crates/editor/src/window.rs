//! The editor's native window.

use belfry_player::window::{self, show};
use belfry_scene::{AssetPath, FileError, Project};

use crate::{App, preferences::Preferences};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Window(#[from] window::WindowError),
}

/// Runs the editor until it is closed: on a project's scene, or else on the start page.
pub fn run(scene: Option<(Project, AssetPath)>) -> Result<(), WindowError> {
    let mut app = App::new(Preferences::standard_file());
    if let Some((project, scene)) = scene {
        app.open(project, &scene)?;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    Ok(show("Belfry", viewport, belfry_player::Shortcuts::Some, |ctx, format| {
        Box::new(app.attached(ctx, format))
    })?)
}
