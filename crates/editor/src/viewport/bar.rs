//! The strips above and below the scene.

use egui::{DragValue, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;

use super::{Tool, Viewport};
use crate::{
    commands::{Command, Gizmo},
    preferences::ViewportOptions,
    session::{Request, Session},
    tuning::Tune,
    widgets::{self, Described},
};

/// One button for each open scene, once there are several or its file has gone.
pub fn scene_tabs(ui: &mut Ui, session: &mut Session) {
    if session.scenes.len() < 2 && !session.is_deleted(&session.tab().open.document().path) {
        return;
    }
    let mut requests = Vec::new();
    ui.horizontal_wrapped(|ui| {
        for (index, tab) in session.scenes.iter().enumerate() {
            let (path, is_current) = (&tab.open.document().path, index == session.current());
            let state = widgets::FileState {
                unsaved: tab.open.is_unsaved(),
                deleted: session.is_deleted(path),
            };
            if widgets::file_tab(ui, path, state, is_current).clicked() {
                requests.push(Request::Open(path.clone(), None));
            }
            if is_current
                && session.scenes.len() > 1
                && widgets::icon_button(
                    ui,
                    Icon::X,
                    "Close this scene",
                    &Command::CloseScene.tip(ui.ctx()),
                )
                .clicked()
            {
                requests.push(Request::Run(Command::CloseScene));
            }
        }
    });
    ui.add_space(2.0);
    session.requests.extend(requests);
}

pub fn show(
    ui: &mut Ui,
    viewport: &mut Viewport,
    session: &mut Session,
    options: &mut ViewportOptions,
) {
    let percent = |zoom: f64| format!("{}%", (zoom * 100.0).round());
    let readout = widgets::flat(
        ui,
        None,
        &percent(viewport.canvas.map_or(1.0, |canvas| canvas.zoom)),
        false,
        "The zoom. Click to choose one.",
    );
    Popup::menu(&readout.accessible_name("Zoom")).show(|ui| {
        for zoom in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0] {
            if widgets::button(ui, &percent(zoom), "Zooms to this, about the middle of the view.")
                .clicked()
            {
                viewport.zoom_to(session, zoom);
            }
        }
    });
    let gizmos = widgets::flat(
        ui,
        Some(Icon::Layers),
        "Gizmos",
        false,
        "Chooses what is drawn over the scene.",
    );
    Popup::menu(&gizmos).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        widgets::outline_tick_boxes(ui);
        for gizmo in Gizmo::ALL {
            let about = Command::Gizmo(gizmo).about();
            ui.checkbox(gizmo.switch(&mut options.gizmos), about.label)
                .described(about.label, about.help);
        }
    });

    let tool = |tool, icon| (Command::Use(tool), icon, viewport.tool == tool);
    let tools = [
        tool(Tool::Move, Icon::Move),
        tool(Tool::Turn, Icon::RotateCw),
        tool(Tool::Scale, Icon::Scaling),
    ];
    let aids = [
        (Command::Frame, Icon::Crosshair, false),
        (Command::Grid, Icon::Grid3x3, options.grid),
        (Command::Snap, Icon::Magnet, options.snap),
    ];
    for group in [tools, aids] {
        ui.add_space(10.0);
        for (command, icon, on) in group {
            if widgets::icon_toggle(ui, icon, command.about().label, on, &command.tip(ui.ctx()))
                .clicked()
            {
                session.request(Request::Run(command));
            }
        }
    }
    let step = DragValue::new(&mut options.snap_step)
        .range(0.25..=1024.0)
        .speed(0.2)
        .custom_formatter(|step, _| widgets::number_text(step));
    ui.add_sized([38.0, 22.0], step)
        .described("Grid step", "The distance that Snap and Grid go by.");
    ui.add_space(10.0);
    let arcs = Command::Tune(Tune::JumpArcs);
    let (label, on) = (arcs.about().label, session.tuning.shows_arcs());
    if widgets::icon_toggle(ui, Icon::Rainbow, label, on, &arcs.tip(ui.ctx())).clicked() {
        session.request(Request::Run(arcs));
    }
}
