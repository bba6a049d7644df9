//! Every panel and every tool.

use std::{cell::RefCell, rc::Rc, sync::LazyLock};

use crate::{
    panels::*,
    session::PanelId,
    tools::*,
    traits::{Panel, PanelInfo, Shared, Tool},
};

fn shared<T>(part: T) -> Shared<T> {
    Rc::new(RefCell::new(part))
}

/// Tabs and menu items come in this order, and tools draw in theirs.
pub fn new_panels() -> Vec<Shared<dyn Panel>> {
    let painter = shared(painter::Painter::default());
    let tools: Vec<Shared<dyn Tool>> = vec![
        shared(crate::tools::reach::ReachOverlay),
        shared(trails::Trails),
        shared(jump_arcs::JumpArcs::default()),
        shared(particle_preview::ParticlePreview::default()),
        painter.clone(),
        shared(prefab_brush::PrefabBrush::default()),
        shared(transform::TransformTool::default()),
    ];
    vec![
        shared(hierarchy::Hierarchy::default()),
        shared(history::HistoryPanel),
        shared(viewport::Viewport::new(tools)),
        shared(code::Code::default()),
        shared(world::WorldPanel::default()),
        shared(settings::SettingsPanel::default()),
        shared(clips::Clips::default()),
        shared(inspector::Inspector::default()),
        painter,
        shared(assets::Assets::default()),
        shared(console::ConsolePanel),
        shared(problems::Problems::default()),
        shared(plots::Plots),
        shared(takes::Takes::default()),
        shared(crate::panels::reach::ReachPanel),
        shared(variables::VariablesPanel::default()),
        shared(profiler::Profiler::default()),
        shared(tutorial::TutorialPanel::default()),
        shared(manual::Manual::new(super::menus::keys_page)),
        shared(log_file::LogFile::default()),
    ]
}

pub fn panel_infos() -> &'static [PanelInfo] {
    static INFOS: LazyLock<Vec<PanelInfo>> =
        LazyLock::new(|| new_panels().iter().map(|panel| panel.borrow().info()).collect());
    &INFOS
}

pub fn panel_info(id: PanelId) -> Option<&'static PanelInfo> {
    panel_infos().iter().find(|info| info.id == id)
}
