//! What the editor remembers for one person, outside the project's own files.
//! Losing it costs nothing but a layout, so a file that can't be read or written is passed over.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use belfry_render::Gizmos;
use belfry_scene::{AssetPath, Project};
use egui_dock::DockState;
use glam::DVec2;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{layout, session::SceneTab};

const MAX_RECENT: usize = 8;
const VIEWS_FILE: &str = "views.ron";

/// For every project.
#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub dock: DockState<layout::Tab>,
    pub ui_scale: f32,
    /// Projects' folders, latest first.
    pub recent: Vec<PathBuf>,
    pub viewport: ViewportOptions,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewportOptions {
    #[serde(with = "SavedGizmos")]
    pub gizmos: Gizmos,
    pub grid: bool,
    pub snap: bool,
    pub snap_step: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Gizmos")]
struct SavedGizmos {
    collision: bool,
    bodies: bool,
    triggers: bool,
    forces: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            dock: layout::standard(),
            ui_scale: 1.0,
            recent: Vec::new(),
            viewport: ViewportOptions::default(),
        }
    }
}

impl Default for ViewportOptions {
    fn default() -> Self {
        Self { gizmos: Gizmos::ALL, grid: false, snap: false, snap_step: 8.0 }
    }
}

impl Preferences {
    pub fn standard_file() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "belfry")?.config_dir().join("editor.ron"))
    }

    pub fn load(file: &Path) -> Self {
        read(file)
    }

    pub fn store(&self, file: &Path) {
        write(file, self);
    }

    pub fn remember(&mut self, project: &Project) {
        self.recent.retain(|root| root != project.root());
        self.recent.insert(0, project.root().into());
        self.recent.truncate(MAX_RECENT);
    }
}

/// For one scene. Nodes are given by their ids' numbers.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneView {
    /// `None` until the Viewport has shown the scene.
    pub camera: Option<ViewCamera>,
    pub expanded: BTreeSet<u64>,
    pub selection: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ViewCamera {
    pub center: DVec2,
    /// Points on the screen for each unit of the world.
    pub zoom: f64,
}

impl SceneView {
    pub fn load(project: &Project, scene: &AssetPath) -> Self {
        let views =
            project.local_file(VIEWS_FILE).map(|file| read::<BTreeMap<String, Self>>(&file));
        views.unwrap_or_default().remove(scene.as_str()).unwrap_or_default()
    }

    pub fn store(project: &Project, tabs: &[SceneTab]) {
        let Ok(file) = project.make_room_for_local(VIEWS_FILE) else {
            return;
        };
        let mut views: BTreeMap<String, Self> = read(&file);
        for SceneTab { open, view, .. } in tabs {
            let selection = open.history.now().selection.iter().map(|id| id.0).collect();
            views.insert(open.document().path.to_string(), Self { selection, ..view.clone() });
        }
        write(&file, &views);
    }
}

pub fn read<T: DeserializeOwned + Default>(file: &Path) -> T {
    belfry_scene::read_text(file)
        .ok()
        .and_then(|text| ron::from_str(&text).ok())
        .unwrap_or_default()
}

pub fn write(file: &Path, value: &impl Serialize) {
    let Ok(text) = ron::to_string(value) else { return };
    if !file.is_symlink() && fs::read_to_string(file).ok().as_ref() != Some(&text) {
        fs::create_dir_all(file.parent().unwrap_or(file)).and_then(|()| fs::write(file, text)).ok();
    }
}
