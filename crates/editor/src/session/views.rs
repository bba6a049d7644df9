//! How the Viewport looks at scenes: what its tools, the menus and the status bar share.

use std::collections::{BTreeMap, BTreeSet};

use belfry_render::Gizmos;
use belfry_scene::{AssetPath, Node, Project, components::MovingPlatform};
use egui::Ui;
use glam::{DAffine2, DVec2};
use serde::{Deserialize, Serialize};

use super::{Canvas, SceneTab, local_file};
use crate::log::Logged;

const VIEWS_FILE: &str = "views.ron";

#[derive(Default)]
pub struct ViewportState {
    pub options: ViewportOptions,
    pub mode: TransformMode,
    pub look_through: bool,
    /// Whether every other panel is hidden.
    pub fills_window: bool,
    /// The prefab that the pointer paints.
    pub prefab_brush: Option<AssetPath>,
    /// How it last showed the world.
    pub canvas: Option<Canvas>,
    /// Where the pointer is in the world, while it is over the scene.
    pub pointer: Option<DVec2>,
    /// For the status bar: what a drag would do here, and what is under the pointer.
    pub hint: String,
    pub facts: Vec<String>,
}

impl ViewportState {
    /// The game's camera shows the game as players see it, unless gizmos were asked for.
    pub fn shows_gizmos(&self) -> bool {
        !self.look_through || self.options.gizmos_in_game
    }

    pub fn gizmos(&self) -> Gizmos {
        if self.shows_gizmos() { self.options.gizmos } else { Gizmos::default() }
    }
}

/// What dragging a node does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TransformMode {
    #[default]
    Move,
    Turn,
    Scale,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewportOptions {
    #[serde(with = "SavedGizmos")]
    pub gizmos: Gizmos,
    pub gizmos_in_game: bool,
    pub grid: bool,
    pub snap: bool,
    pub fully_lit: bool,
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

impl Default for ViewportOptions {
    fn default() -> Self {
        Self {
            gizmos: Gizmos::ALL,
            gizmos_in_game: false,
            grid: false,
            snap: false,
            fully_lit: false,
            snap_step: 8.0,
        }
    }
}

/// Where a point lands: on whole units, or on the grid while snapping. Ctrl inverts snapping.
pub fn snapped(ui: &Ui, options: &ViewportOptions, point: DVec2) -> DVec2 {
    let step = if is_snapping(ui, options) { options.snap_step.max(0.01) } else { 1.0 };
    (point / step).round() * step + 0.0
}

pub fn is_snapping(ui: &Ui, options: &ViewportOptions) -> bool {
    options.snap != ui.input(|input| input.modifiers.command)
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
        let views = project
            .local_file(VIEWS_FILE)
            .map(|file| local_file::read::<BTreeMap<String, Self>>(&file));
        views.unwrap_or_default().remove(scene.as_str()).unwrap_or_default()
    }

    pub fn store(project: &Project, tabs: &[SceneTab]) {
        let Some(file) = project.make_room_for_local(VIEWS_FILE).or_log("can't store the views")
        else {
            return;
        };
        let mut views: BTreeMap<String, Self> = local_file::read(&file);
        for SceneTab { open, view, .. } in tabs {
            let selection = open.history.now().selection.iter().map(|id| id.0).collect();
            views.insert(open.document().path.to_string(), Self { selection, ..view.clone() });
        }
        local_file::write(&file, &views);
    }
}

/// A Moving Platform's Path, and what takes it to the world.
pub fn platform_path(node: &Node, world_from_node: DAffine2) -> Option<(&[DVec2], DAffine2)> {
    let MovingPlatform { path, travelled, .. } = node.get()?;
    let world_from_parent = world_from_node * node.parent_from_node().inverse();
    Some((path, world_from_parent * DAffine2::from_translation(node.position - *travelled)))
}
