//! Which tab is where, and how that is saved.

use egui_dock::{DockState, Node, NodeIndex};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{EnumAccess, VariantAccess as _, Visitor},
};

use super::lists::{panel_info, panel_infos};
use crate::{
    log::Logged,
    session::PanelId,
    traits::{PanelInfo, Region},
};

/// Saved as a bare word, like an enum's variant: `tabs: [Viewport, Code]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tab(pub PanelId);

/// Stands for a saved tab that this Belfry has no panel for, until [`mend`] drops it.
const UNKNOWN: Tab = Tab(PanelId("Unknown"));

impl Serialize for Tab {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Tab", 0, self.0.0)
    }
}

impl<'de> Deserialize<'de> for Tab {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Tab", &[], TabVisitor)
    }
}

struct TabVisitor;

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Word {
    Any(String),
}

impl<'de> Visitor<'de> for TabVisitor {
    type Value = Tab;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a panel's id")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Tab, A::Error> {
        let (Word::Any(word), variant) = data.variant()?;
        variant.unit_variant()?;
        Ok(panel_infos().iter().find(|info| info.id.0 == word).map_or(UNKNOWN, |info| Tab(info.id)))
    }
}

fn permanent() -> impl Iterator<Item = &'static PanelInfo> {
    panel_infos().iter().filter(|info| info.opens_from.is_none())
}

fn permanent_in(region: Region) -> Vec<Tab> {
    permanent().filter(|info| info.region == region).map(|info| Tab(info.id)).collect()
}

pub fn standard() -> DockState<Tab> {
    let mut dock = DockState::new(permanent_in(Region::Middle));
    let tree = dock.main_surface_mut();
    let [rest, _] = tree.split_right(NodeIndex::root(), 0.765, permanent_in(Region::Right));
    let [upper, _] = tree.split_below(rest, 0.745, permanent_in(Region::Below));
    tree.split_left(upper, 0.235, permanent_in(Region::Left));
    permanent().for_each(|info| add_if_missing(&mut dock, info));
    dock
}

/// Fits a saved layout to the panels that there are now.
pub fn mend(dock: &mut DockState<Tab>) {
    if dock.find_tab(&Tab(PanelId::VIEWPORT)).is_none() {
        *dock = standard();
    }
    if dock.find_tab(&UNKNOWN).is_some() {
        dock.retain_tabs(|tab| *tab != UNKNOWN);
    }
    permanent().for_each(|info| add_if_missing(dock, info));
}

/// Brings a panel to the front, and opens it first if need be.
pub fn show(dock: &mut DockState<Tab>, id: PanelId) {
    let Some(info) = panel_info(id) else { return tracing::error!("there is no panel {id:?}") };
    add_if_missing(dock, info);
    if let Some(path) = dock.find_tab(&Tab(id)) {
        dock.set_active_tab(path).log_error("can't bring a tab to the front");
    }
}

/// It joins its region's panels, wherever they have been dragged.
fn add_if_missing(dock: &mut DockState<Tab>, info: &PanelInfo) {
    let tab = Tab(info.id);
    if dock.find_tab(&tab).is_some() {
        return;
    }
    let host = match info.region {
        Region::FarLeft => return add_far_left(dock, tab),
        Region::Left => PanelId::HIERARCHY,
        Region::Middle => PanelId::VIEWPORT,
        Region::Right => PanelId::INSPECTOR,
        Region::Below => PanelId::CONSOLE,
    };
    if let Some(host) = dock.find_tab(&Tab(host)) {
        dock.set_focused_node_and_surface(host.node_path());
    }
    dock.push_to_focused_leaf(tab);
}

/// A column at the far left. The Hierarchy moves to its top, so that the Viewport keeps half of the window.
fn add_far_left(dock: &mut DockState<Tab>, tab: Tab) {
    let tree = dock.main_surface_mut();
    let beside_viewport = tree
        .find_tab(&Tab(PanelId::HIERARCHY))
        .map(|(leaf, _)| leaf)
        .filter(|leaf| leaf.is_left() && leaf.parent().is_some_and(|it| tree[it].is_horizontal()));
    let above = beside_viewport.and_then(|leaf| tree[leaf].tabs()).map(<[Tab]>::to_vec);
    let above = above.filter(|tabs| !tabs.contains(&Tab(PanelId::VIEWPORT)));
    if let Some(leaf) = beside_viewport.filter(|_| above.is_some()) {
        tree.remove_leaf(leaf);
    }
    let (root, is_in_columns) =
        (NodeIndex::root(), tree.root_node().is_some_and(Node::is_horizontal));
    let (place, share) = if is_in_columns { (root.left(), 0.315) } else { (root, 0.24) };
    let [_, column] = tree.split_left(place, share, vec![tab]);
    if let Some(tabs) = above {
        tree.split_above(column, 0.33, tabs);
    }
}
