//! Opening a native window, and saying what to do where there can be none.

use belfry_scene::{AssetPath, FileError, Project};

use crate::{App, preferences::Preferences};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(
        "there is no display to open a window on ({0}).\n\
         Run it from a desktop, or under `xvfb-run`. `belfry sim`, `shot` and `check` need no display"
    )]
    NoDisplay(String),
    #[error(
        "no graphics adapter can draw the window ({0}).\n\
         Install or update your graphics driver; on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers` \
         gives one that needs no graphics card"
    )]
    NoAdapter(String),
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
    show("Belfry", viewport, |ctx, format| Box::new(app.attached(ctx, format)))
}

/// Opens a window with Belfry's icon. `make` is given the format of what it draws on.
pub(crate) fn show(
    title: &str,
    viewport: egui::ViewportBuilder,
    make: impl FnOnce(&egui::Context, Option<egui_wgpu::wgpu::TextureFormat>) -> Box<dyn eframe::App>,
) -> Result<(), WindowError> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../icon.png")).unwrap_or_default();
    let viewport = viewport.with_icon(icon).with_app_id("belfry");
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = |context: &eframe::CreationContext<'_>| {
        Ok(make(
            &context.egui_ctx,
            context.wgpu_render_state.as_ref().map(|state| state.target_format),
        ))
    };
    eframe::run_native(title, options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Wgpu(error) => WindowError::NoAdapter(error.to_string()),
        // winit starts its message with a place in its own source, which helps nobody.
        error => WindowError::NoDisplay(
            error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into(),
        ),
    })
}
