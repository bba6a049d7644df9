//! Opening a native window, and saying what to do where there can be none.

use crate::Shortcuts;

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
    eframe::icon_data::from_png_bytes(include_bytes!("../icon.png"))
        .inspect_err(|error| tracing::warn!("the window has no icon: {error}"))
        .unwrap_or_default()
}

/// What a window can be called. Systems refuse control characters, and very long text.
pub fn safe_title(text: &str) -> String {
    const MAX_LETTERS: usize = 250;
    text.chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .take(MAX_LETTERS)
        .collect()
}

/// Opens a window with Belfry's icon. `make` is given the format of what it draws on.
pub fn show(
    title: &str,
    viewport: egui::ViewportBuilder,
    shortcuts: Shortcuts,
    make: impl FnOnce(&egui::Context, Option<egui_wgpu::wgpu::TextureFormat>) -> Box<dyn eframe::App>,
) -> Result<(), WindowError> {
    let options = eframe::NativeOptions {
        viewport: viewport.with_icon(icon()).with_app_id("belfry"),
        dithering: false,
        clipboard_shortcuts: shortcuts == Shortcuts::Some,
        ..Default::default()
    };
    let create = |context: &eframe::CreationContext<'_>| {
        Ok(make(
            &context.egui_ctx,
            context.wgpu_render_state.as_ref().map(|state| state.target_format),
        ))
    };
    eframe::run_native(&safe_title(title), options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Wgpu(error) => WindowError::NoAdapter(error.to_string()),
        // winit starts its message with a place in its own source, which helps nobody.
        error => WindowError::NoDisplay(
            error.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into(),
        ),
    })
}
