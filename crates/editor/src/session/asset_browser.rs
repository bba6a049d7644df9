//! Which of the project's files are shown and selected. New files go where the user is looking.

use belfry_edit::{EditError, assets};
use belfry_scene::{AssetKind, AssetPath};

#[derive(Default)]
pub struct AssetBrowser {
    /// `None` until one is chosen, which shows the pictures.
    pub folder: Option<AssetPath>,
    pub search: String,
    pub selected: Option<AssetPath>,
}

impl AssetBrowser {
    /// The folder that is shown.
    pub fn folder(&self) -> Result<AssetPath, EditError> {
        Ok(self
            .folder
            .clone()
            .map_or_else(|| AssetPath::new(assets::home(AssetKind::Picture)), Ok)?)
    }

    pub fn reveal(&mut self, path: &AssetPath) {
        (self.folder, self.selected) = (path.folder(), Some(path.clone()));
        self.search.clear();
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for path in [&mut self.folder, &mut self.selected].into_iter().flatten() {
            *path = path.after_move(from, to).unwrap_or_else(|| path.clone());
        }
    }
}
