//! The game on a desktop: its window, and an exported game's program.

mod exported;
mod save_folder;
mod terminal;
mod window;

pub use exported::{run_exported, this_program};
pub use save_folder::SaveFolder;
pub use window::{PlayError, play};

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on ({0}).\n\
         Run it from a desktop, or under `xvfb-run`. `belfry sim`, `shot` and `check` need no display"
    )]
    NoDisplay(String),
    #[error("no graphics adapter can draw the window ({0}).\n{DRIVER_ADVICE}")]
    NoAdapter(String),
}

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install or update your graphics driver; on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers` \
     gives one that needs no graphics card"
} else {
    "Install or update your graphics driver"
};

impl WindowError {
    /// winit starts its message with a place in its own source, which helps nobody.
    pub fn no_display(error: impl ToString) -> Self {
        let text = error.to_string();
        Self::NoDisplay(text.rsplit(": ").next().unwrap_or_default().trim_end_matches('.').into())
    }
}

/// What a window can be called. Systems refuse control characters, and very long text.
pub fn safe_title(text: &str) -> String {
    const MAX_LETTERS: usize = 250;
    text.chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .take(MAX_LETTERS)
        .collect()
}
