//! Which of the project's files are shown and selected. New files go where the user is looking.

use belfry_edit::{EditError, assets};
use belfry_scene::{AssetKind, AssetPath};

#[derive(Default)]
pub struct AssetBrowser {
    /// `None` until one is chosen, which shows the pictures.
    pub folder: Option<AssetPath>,
    pub search: String,
    /// The one that was clicked last comes last.
    pub selected: Vec<AssetPath>,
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
        (self.folder, self.selected) = (path.folder(), vec![path.clone()]);
        self.search.clear();
    }

    /// What an act on this file applies to: all that are selected, if it is one of them.
    pub fn with_selected(&self, path: &AssetPath) -> Vec<AssetPath> {
        if self.selected.contains(path) { self.selected.clone() } else { vec![path.clone()] }
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        for path in self.folder.iter_mut().chain(&mut self.selected) {
            *path = path.after_move(from, to).unwrap_or_else(|| path.clone());
        }
    }
}
