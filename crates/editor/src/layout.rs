//! The dock: which tabs there are, where they start, and how it looks.

use egui::{Color32, CornerRadius, Margin, Stroke};
use egui_dock::{DockState, Node, NodeIndex, Style};
use serde::{Deserialize, Serialize};

use crate::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Hierarchy,
    History,
    Viewport,
    Code,
    Settings,
    Inspector,
    Tilemap,
    Assets,
    Console,
    Problems,
    Plots,
    Takes,
    Profiler,
    Tutorial,
}

impl Tab {
    pub const ALL: &[Self] = &[
        Self::Hierarchy,
        Self::History,
        Self::Viewport,
        Self::Code,
        Self::Settings,
        Self::Inspector,
        Self::Tilemap,
        Self::Assets,
        Self::Console,
        Self::Problems,
        Self::Plots,
        Self::Takes,
        Self::Profiler,
        Self::Tutorial,
    ];

    /// Its title, and what it is for.
    pub fn about(self) -> (&'static str, &'static str) {
        match self {
            Self::Hierarchy => ("Hierarchy", "The scene's nodes, as a tree."),
            Self::History => ("History", "Every edit, to go back or forward to."),
            Self::Viewport => ("Viewport", "The scene, and the game when it runs."),
            Self::Code => ("Code", "The scripts that are open."),
            Self::Settings => (
                "Project settings",
                "Layer names, actions and their keys, the first scene and the window.",
            ),
            Self::Inspector => ("Inspector", "The selected nodes' fields."),
            Self::Tilemap => ("Tilemap", "Tools, layers and tiles for painting a map."),
            Self::Assets => ("Assets", "The project's pictures, sounds, scenes and scripts."),
            Self::Console => ("Console", "What scripts print, and what went wrong."),
            Self::Plots => ("Plots", "How the selected body moved, and what acted on it."),
            Self::Profiler => ("Profiler", "Where the game's time goes."),
            Self::Takes => ("Takes", "Saved runs, and which of them the scene now fails."),
            Self::Tutorial => ("Tutorial", "Build the knight's tower, chapter by chapter."),
            Self::Problems => ("Problems", "What in this scene will do nothing, and why."),
        }
    }
}

pub fn standard() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Viewport, Tab::Code]);
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.765, vec![Tab::Inspector, Tab::Tilemap]);
    let [upper, _] = tree.split_below(rest, 0.745, vec![Tab::Assets, Tab::Console, Tab::Problems]);
    tree.split_left(upper, 0.235, vec![Tab::Hierarchy, Tab::History]);
    dock
}

/// Brings a tab to the front. One that isn't in the dock joins the Viewport, or the Console if it
/// is to be seen beside the scene.
pub fn show(dock: &mut DockState<Tab>, tab: Tab) {
    if tab == Tab::Tutorial && dock.find_tab(&tab).is_none() {
        add_tutorial(dock);
    } else if dock.find_tab(&tab).is_none() {
        let host = if matches!(tab, Tab::Plots | Tab::Takes | Tab::Profiler) {
            Tab::Console
        } else {
            Tab::Viewport
        };
        if let Some(host) = dock.find_tab(&host) {
            dock.set_focused_node_and_surface(host.node_path());
        }
        dock.push_to_focused_leaf(tab);
    }
    if let Some(path) = dock.find_tab(&tab) {
        dock.set_active_tab(path).ok();
    }
}

/// A column at the far left, which leaves the Hierarchy and the Inspector about as wide as they were.
fn add_tutorial(dock: &mut DockState<Tab>) {
    let tree = dock.main_surface_mut();
    if let Some((hierarchy, _)) = tree.find_tab(&Tab::Hierarchy)
        && let Some(parent) = hierarchy.parent().filter(|_| hierarchy.is_left())
        && let Node::Horizontal(split) = &mut tree[parent]
    {
        split.fraction = split.fraction.max(0.31);
    }
    let (root, is_in_columns) =
        (NodeIndex::root(), tree.root_node().is_some_and(Node::is_horizontal));
    let (place, share) = if is_in_columns { (root.left(), 0.34) } else { (root, 0.26) };
    tree.split_left(place, share, vec![Tab::Tutorial]);
}

/// Whether a remembered layout has every tab that the standard one has.
pub fn is_complete(dock: &DockState<Tab>) -> bool {
    standard().iter_all_tabs().all(|(_, tab)| dock.find_tab(tab).is_some())
}

/// `backdrop` shows between the panels and behind their tabs.
pub const SIDE_PADDING: i8 = 3;

pub fn style(base: &egui::Style, backdrop: Color32) -> Style {
    let mut style = Style::from_egui(base);
    let top = CornerRadius { nw: 5, ne: 5, sw: 0, se: 0 };
    style.dock_area_padding = Some(Margin::symmetric(SIDE_PADDING, 0));
    style.main_surface_border_stroke = Stroke::NONE;
    let separator = &mut style.separator;
    (separator.width, separator.extra) = (3.0, 90.0);
    (separator.color_idle, separator.color_hovered, separator.color_dragged) =
        (backdrop, theme::ACCENT, theme::ACCENT);
    let bar = &mut style.tab_bar;
    (bar.bg_fill, bar.hline_color, bar.height, bar.corner_radius) =
        (backdrop, theme::PANEL, 27.0, CornerRadius::ZERO);
    let tab = &mut style.tab;
    for (state, fill, text) in [
        (&mut tab.active, theme::PANEL, theme::TEXT),
        (&mut tab.focused, theme::PANEL, theme::TEXT),
        (&mut tab.active_with_kb_focus, theme::PANEL, theme::ACCENT),
        (&mut tab.focused_with_kb_focus, theme::PANEL, theme::ACCENT),
        (&mut tab.inactive, backdrop, theme::TEXT_FAINT),
        (&mut tab.inactive_with_kb_focus, backdrop, theme::ACCENT),
        (&mut tab.hovered, theme::PANEL, theme::TEXT),
    ] {
        (state.bg_fill, state.outline_color, state.text_color, state.corner_radius) =
            (fill, fill, text, top);
    }
    let body = &mut tab.tab_body;
    (body.bg_fill, body.stroke, body.inner_margin, body.corner_radius) =
        (theme::PANEL, Stroke::NONE, Margin::same(6), CornerRadius::ZERO);
    style.overlay.selection_color = theme::ACCENT.gamma_multiply(0.3);
    style
}
