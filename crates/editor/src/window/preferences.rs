//! What the editor remembers for one person, outside the project's own files.

use std::path::{Path, PathBuf};

use belfry_scene::Project;
use egui_dock::DockState;
use serde::{Deserialize, Serialize};

use super::dock;
use crate::session::{ViewportOptions, local_file};

const MAX_RECENT: usize = 8;

/// For every project.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub dock: DockState<dock::Tab>,
    pub ui_scale: f32,
    /// Projects' folders, latest first.
    pub recent: Vec<PathBuf>,
    pub viewport: ViewportOptions,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            dock: dock::standard(),
            ui_scale: 1.0,
            recent: Vec::new(),
            viewport: ViewportOptions::default(),
        }
    }
}

impl Preferences {
    pub fn standard_file() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "belfry")?.config_dir().join("editor.ron"))
    }

    pub fn load(file: &Path) -> Self {
        let mut preferences: Self = local_file::read(file);
        dock::mend(&mut preferences.dock);
        preferences
    }

    pub fn store(&self, file: &Path) {
        local_file::write(file, self);
    }

    pub fn remember(&mut self, project: &Project) {
        self.recent.retain(|root| root != project.root());
        self.recent.insert(0, project.root().into());
        self.recent.truncate(MAX_RECENT);
    }
}
