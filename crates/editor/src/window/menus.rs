//! The menus and the palette. A command has its key and its place in the palette by being in a menu.

use belfry_scene::AssetKind;
use egui::{Color32, Context, Ui};
use lucide_icons::Icon;

use super::lists::panel_infos;
use crate::{
    forms,
    session::{Command, Request, Session},
    traits::Menu,
    widgets::{self, Choice, Described},
};

enum Section {
    Commands(&'static [Command]),
    Submenu(&'static str, &'static [Command]),
    /// Those that open from this menu.
    Panels,
}

#[rustfmt::skip]
const MENUS: &[(Menu, &[Section])] = {
    use crate::session::{Command::*, Gizmo as G, Speed as S, TransformMode as T};
    use Section::{Commands, Panels, Submenu};
    &[
        (Menu::File, &[
            Commands(&[NewScene, NewScript, NewFolder]),
            Commands(&[OpenScene, OpenProject]),
            Commands(&[Save, SaveAs, SaveAll, RestoreBackup, SetUpGitMerging]),
            Commands(&[AddFiles, Import, ImportText, CopyLevel, CopySaveCode]),
            Panels,
            Commands(&[Export]),
            Commands(&[CloseScene, CloseProject, Quit]),
        ]),
        (Menu::Edit, &[
            Commands(&[Undo, Redo]),
            Commands(&[Cut, Copy, Paste, Duplicate, Rename, Delete]),
            Commands(&[SelectAll, SelectNone]),
            Commands(&[Palette]),
            Panels,
        ]),
        (Menu::Node, &[
            Commands(&[AddNode, AddComponent]),
            Commands(&[Group, MoveUp, MoveDown]),
            Submenu("Align and distribute", &Command::ARRANGING),
            Commands(&[ToggleVisible, ToggleLocked]),
            Commands(&[MakePrefab, OpenPrefab, ApplyOverrides, RevertOverrides, Unpack]),
            Panels,
        ]),
        (Menu::View, &[
            Commands(&[Frame, ZoomIn, ZoomOut, ZoomToActualSize, FillWindow]),
            Commands(&[Use(T::Move), Use(T::Turn), Use(T::Scale), Snap, Grid, FullyLit]),
            Commands(&[Gizmo(G::Collision), Gizmo(G::Bodies), Gizmo(G::Triggers), Gizmo(G::Forces)]),
            Commands(&[LargerUi, SmallerUi, ResetUiScale, ResetLayout]),
            Panels,
        ]),
        (Menu::Game, &[
            Commands(&[Play, PlayFromHere, Replay, Pause, Step, StepBack]),
            Commands(&[PlayInWindow, PlayInBrowser]),
            Commands(&[Speed(S::Quarter), Speed(S::Half), Speed(S::Full), Speed(S::Double)]),
            Commands(&[LookThrough, Trails, JumpArcs, Reach]),
            Commands(&[KeepChanges, SaveTake, ForgetRun]),
            Panels,
        ]),
        (Menu::Help, &[Panels, Commands(&[Keys, HelpHere])]),
    ]
};

fn commands_in(sections: &'static [Section]) -> impl Iterator<Item = Command> {
    sections.iter().flat_map(|section| match section {
        Section::Commands(commands) | Section::Submenu(_, commands) => commands.iter().copied(),
        Section::Panels => [].iter().copied(),
    })
}

pub fn all_commands() -> impl Iterator<Item = Command> {
    MENUS.iter().flat_map(|(_, sections)| commands_in(sections))
}

/// The manual's page of keys, in Markdown.
pub fn keys_page(ctx: &Context) -> String {
    let head = "| Keys | Command | Does |\n|---|---|---|";
    let mut page = "# Keys\n\nPainting has [keys of its own](tilemaps.md#tools), and the \
        [Viewport](editor.md#viewport) says what the pointer does. The game's keys are in \
        [Project settings](editor.md#project-settings).\n"
        .to_owned();
    for (menu, sections) in MENUS {
        page += &format!("\n## {}\n\n{head}\n", menu.title());
        for command in commands_in(sections).filter(|it| !it.about().keys.is_empty()) {
            let (keys, about) = (command.keys_text(ctx), command.about());
            page += &format!("| `{keys}` | **{}** | {} |\n", about.label, about.help);
        }
    }
    page
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    for (menu, sections) in MENUS {
        let title = menu.title();
        let button = ui.menu_button(title, |ui| show_sections(ui, session, *menu, sections));
        button.response.described(format!("{title} menu"), &format!("Opens the {title} menu."));
    }
}

fn show_sections(ui: &mut Ui, session: &mut Session, menu: Menu, sections: &[Section]) {
    ui.set_min_width(220.0);
    let panels = || panel_infos().iter().filter(|info| info.opens_from == Some(menu));
    for (index, section) in sections.iter().enumerate() {
        let is_empty = matches!(section, Section::Panels) && panels().next().is_none();
        if index > 0 && !is_empty {
            ui.separator();
        }
        match section {
            Section::Commands(commands) => {
                commands.iter().for_each(|it| forms::menu_item(ui, session, *it))
            }
            Section::Submenu(title, commands) => {
                let label = (widgets::icon_text(Icon::Check).color(Color32::TRANSPARENT), *title);
                let items =
                    |ui: &mut Ui| commands.iter().for_each(|it| forms::menu_item(ui, session, *it));
                ui.menu_button(label, items).response.accessible_name(*title);
            }
            Section::Panels => {
                let clicked = panels()
                    .filter(|it| forms::menu_row(ui, it.title, String::new(), it.help, false));
                session.requests.extend(clicked.map(|info| Request::Show(info.id)));
            }
        }
    }
}

/// The commands that can be run now, every panel, and the scenes and scripts.
pub fn palette(ctx: &Context, session: &Session) -> Vec<Choice<Request>> {
    let choice = |label: &str, detail: String, help, value| Choice {
        label: label.into(),
        detail,
        help,
        look: None,
        file: None,
        value,
    };
    let commands = all_commands()
        .filter(|command| {
            *command != Command::Palette && command.disabled_reason(session).is_none()
        })
        .map(|command| {
            let (about, keys) = (command.about(), command.keys_text(ctx));
            let detail = format!("{keys}   {}", about.help).trim().into();
            choice(about.label, detail, command.tip(ctx), Request::Run(command))
        });
    let panels = panel_infos()
        .iter()
        .map(|info| choice(info.title, info.help.into(), info.help.into(), Request::Show(info.id)));
    let files = session
        .files()
        .filter(|path| matches!(path.kind(), Some(AssetKind::Scene | AssetKind::Script)))
        .map(|path| {
            Choice::of_file(path.as_str(), "Opens it.", path, Request::Open(path.clone(), None))
        });
    commands.chain(panels).chain(files).collect()
}
