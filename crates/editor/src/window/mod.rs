//! The window: it lists the panels and tools, lays them out, and runs commands and requests.

mod app;
mod commands;
mod dock;
mod dock_view;
mod editor;
mod import_progress;
mod keys;
mod lists;
mod menus;
mod opening;
mod pacing;
mod preferences;
mod start_page;
mod status_bar;
mod top_bar;
mod tutorial_card;

use std::path::Path;

pub use app::App;
use belfry_player::desktop;
use belfry_scene::{FileError, GameIcon};
use preferences::Preferences;

use crate::log::{self, Logged};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Window(#[from] desktop::WindowError),
}

/// Runs the editor until it is closed: on a project or a scene, or else on the start page.
pub fn run(path: Option<&Path>) -> Result<(), WindowError> {
    let log_failure = log::standard_file().and_then(|file| log::start_log(file).err());
    if let Some(error) = log_failure {
        let warning = format!("warning: there will be no log file: {error}\n");
        std::io::Write::write_all(&mut std::io::stderr(), warning.as_bytes())
            .log_error("can't print");
    }
    let mut app = App::new(Preferences::standard_file());
    if let Some(path) = path {
        app.open_path(path)?;
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1600.0, 900.0])
        .with_min_inner_size([800.0, 500.0])
        .with_icon(icon())
        .with_app_id("belfry");
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        let format = context.wgpu_render_state.as_ref().map(|state| state.target_format);
        Ok(Box::new(app.attached(&context.egui_ctx, format)) as Box<dyn eframe::App>)
    };
    let shown =
        eframe::run_native("Belfry", options, Box::new(create)).map_err(|error| match error {
            eframe::Error::Wgpu(error) => desktop::WindowError::NoAdapter(error.to_string()),
            error => desktop::WindowError::no_display(error),
        });
    Ok(shown.inspect_err(|error| tracing::error!("{error}"))?)
}

fn icon() -> egui::IconData {
    const SIDE: u32 = 128;
    let square = GameIcon::belfry().or_log("the window has no icon").map(|it| it.square(SIDE));
    square.map_or_else(Default::default, |it| egui::IconData {
        rgba: it.into_raw(),
        width: SIDE,
        height: SIDE,
    })
}
