//! Showing the dock, and how it looks.

use egui::{
    Color32, CornerRadius, Margin, Response, Role, Stroke, Ui, WidgetInfo, WidgetText, vec2,
};
use egui_dock::{DockArea, DockState, Style, TabViewer, tab_viewer::OnCloseResponse};

use super::{dock::Tab, lists};
use crate::{
    session::{PanelId, Request, Session},
    theme,
    traits::{Panel, PanelInfo, Shared},
    widgets::{self, Topic},
};

const SIDE_PADDING: i8 = 3;

/// `backdrop` shows between the panels and behind their tabs.
pub fn show(
    ui: &mut Ui,
    dock: &mut DockState<Tab>,
    panels: &[Shared<dyn Panel>],
    session: &mut Session,
    backdrop: Color32,
) {
    if session.viewport.fills_window {
        let viewport = panels.iter().find(|it| it.borrow().info().id == PanelId::VIEWPORT);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect().shrink(4.0)));
        inside.set_clip_rect(ui.max_rect());
        return viewport.into_iter().for_each(|it| it.borrow_mut().show(&mut inside, session));
    }
    let inside = ui.max_rect().shrink2(vec2(SIDE_PADDING.into(), 0.0));
    ui.painter().add(widgets::fill_around(inside, ui.max_rect(), backdrop));
    DockArea::new(dock)
        .style(style(ui.style(), backdrop))
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .tab_context_menus(false)
        .show_inside(ui, &mut Viewer { session, panels });
}

struct Viewer<'a> {
    session: &'a mut Session,
    panels: &'a [Shared<dyn Panel>],
}

impl<'a> Viewer<'a> {
    fn panel(&self, tab: &Tab) -> Option<&'a Shared<dyn Panel>> {
        self.panels.iter().find(|panel| panel.borrow().info().id == tab.0)
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        self.panel(tab).map(|panel| panel.borrow().tab_text(self.session)).unwrap_or_default()
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &Response) {
        let Some(PanelInfo { title, help, .. }) = lists::panel_info(tab.0) else { return };
        response.widget_info(|| WidgetInfo::labeled(Role::Tab, true, title));
        response.clone().on_hover_text(format!("{help} Drag the tab to move the panel."));
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        if let Some(panel) = self.panel(tab) {
            let topic = Topic::new("editor.md", panel.borrow().info().title);
            widgets::note_topic(ui, ui.clip_rect(), topic);
            panel.borrow_mut().show(ui, self.session);
        }
    }

    fn clear_background(&self, tab: &Tab) -> bool {
        !self.panel(tab).is_some_and(|panel| panel.borrow().paints_background())
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        lists::panel_info(tab.0).is_none_or(|info| info.opens_from.is_some())
    }

    fn on_close(&mut self, _: &mut Tab) -> OnCloseResponse {
        self.session.request(Request::Show(PanelId::VIEWPORT));
        OnCloseResponse::Close
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

fn style(base: &egui::Style, backdrop: Color32) -> Style {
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
