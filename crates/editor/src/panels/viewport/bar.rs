//! The strips above and below the scene.

use belfry_scene::AssetPath;
use egui::{DragValue, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;

use crate::{
    forms,
    session::{CameraMove, Command, Gizmo, Notice, Request, Session, TransformMode},
    widgets::{self, Choice, Described},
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

pub fn show(ui: &mut Ui, session: &mut Session) {
    let percent = |zoom: f64| format!("{}%", (zoom * 100.0).round());
    let readout = widgets::flat(
        ui,
        None,
        &percent(session.viewport.canvas.map_or(1.0, |canvas| canvas.zoom)),
        false,
        "The zoom. Click to choose one.",
    );
    Popup::menu(&readout.accessible_name("Zoom")).show(|ui| {
        for zoom in [0.25, 0.5, 1.0, 2.0, 4.0, 8.0] {
            if widgets::button(ui, &percent(zoom), "Zooms to this, about the middle of the view.")
                .clicked()
            {
                session.notify(Notice::MoveCamera(CameraMove::ZoomTo(zoom)));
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
            ui.checkbox(gizmo.switch(&mut session.viewport.options.gizmos), about.label)
                .described(about.label, about.help);
        }
        ui.separator();
        let (label, tip) = ("In Look through too", "Draws them over the game's own view as well.");
        ui.checkbox(&mut session.viewport.options.gizmos_in_game, label).described(label, tip);
    });

    let modes = [
        (Command::Use(TransformMode::Move), Icon::Move),
        (Command::Use(TransformMode::Turn), Icon::RotateCw),
        (Command::Use(TransformMode::Scale), Icon::Scaling),
    ];
    let aids = [
        (Command::Frame, Icon::Crosshair),
        (Command::Grid, Icon::Grid3x3),
        (Command::Snap, Icon::Magnet),
    ];
    for group in [modes, aids] {
        ui.add_space(10.0);
        group.into_iter().for_each(|(command, icon)| command_icon(ui, session, command, icon));
    }
    let step = DragValue::new(&mut session.viewport.options.snap_step)
        .range(0.25..=1024.0)
        .speed(0.2)
        .custom_formatter(|step, _| widgets::number_text(step));
    ui.add_sized([38.0, 22.0], step)
        .described("Grid step", "The distance that Snap and Grid go by.");
    ui.add_space(10.0);
    prefab_brush(ui, session);
    let tip = "Lines the selected nodes up, or spaces them evenly.";
    let align = widgets::icon_button(ui, Icon::AlignStartVertical, "Align and distribute", tip);
    Popup::menu(&align).show(|ui| {
        Command::ARRANGING.into_iter().for_each(|command| forms::menu_item(ui, session, command));
    });
    command_icon(ui, session, Command::JumpArcs, Icon::Rainbow);
    command_icon(ui, session, Command::FullyLit, Icon::Sun);
    command_icon(ui, session, Command::FillWindow, Icon::Maximize);
}

fn prefab_brush(ui: &mut Ui, session: &mut Session) {
    let (is_on, name) = (session.viewport.prefab_brush.is_some(), "Paint a prefab");
    let tip =
        "Chooses a prefab to paint on the grid, like a tile. Esc, or a second click, ends it.";
    let button = widgets::icon_toggle(ui, Icon::Paintbrush, name, is_on, tip);
    if is_on {
        session.viewport.prefab_brush.take_if(|_| button.clicked());
        return;
    }
    let choices = || {
        let mut scenes: Vec<_> = forms::placeable_scenes(session).collect();
        scenes.sort_by_key(|path| !path.as_str().contains("prefabs/"));
        let choice =
            |path: &AssetPath| Choice::of_file(path.stem(), path.as_str(), path, path.clone());
        scenes.into_iter().map(choice).collect()
    };
    if let Some(path) = widgets::choose_below(&button, 320.0, choices) {
        session.notify(Notice::PaintPrefab(path));
    }
}

fn command_icon(ui: &mut Ui, session: &mut Session, command: Command, icon: Icon) {
    let (on, tip) = (command.is_on(session) == Some(true), command.tip(ui.ctx()));
    if widgets::icon_toggle(ui, icon, command.about().label, on, &tip).clicked() {
        session.request(Request::Run(command));
    }
}
