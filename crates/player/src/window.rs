//! Opening a native window, and saying what to do where there can be none.

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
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

pub fn icon() -> egui::IconData {
    eframe::icon_data::from_png_bytes(include_bytes!("../icon.png")).unwrap_or_default()
}

/// Opens a window with Belfry's icon. `make` is given the format of what it draws on.
pub fn show(
    title: &str,
    viewport: egui::ViewportBuilder,
    make: impl FnOnce(&egui::Context, Option<egui_wgpu::wgpu::TextureFormat>) -> Box<dyn eframe::App>,
) -> Result<(), WindowError> {
    let viewport = viewport.with_icon(icon()).with_app_id("belfry");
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
