//! What each command does, and when it can.

use belfry_edit::{nodes, prefabs};
use belfry_scene::AssetKind;
use egui::ViewportCommand;

use super::{Command, nodes::Way};
use crate::{
    console::Severity,
    dialogs::{Dialog, Naming, Prompt},
    editor::{Editor, Leave},
    importing::{LevelForm, TextLevel},
    layout::{self, Tab},
    play::Play,
    preferences::Preferences,
    saving::Scenes,
    session::Request,
    start_page,
    tuning::Run,
    widgets,
};

impl Editor {
    /// Why a command can't be run now, if it can't.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let (session, history) = (&self.session, &self.session.tab().open.history);
        let (selection, document) = (session.selection(), session.document());
        let is_instance = selection.last().is_some_and(|id| document.source_of(*id).is_some());
        match command {
            Undo | Redo | MakePrefab | ApplyOverrides | SaveAs | RestoreBackup
                if session.is_playing() =>
            {
                Some("Stop the game first.")
            }
            Tune(command) => self.tune_obstacle(command),
            Undo if history.done() == 0 => Some("There is nothing to undo."),
            Redo if history.done() == history.names().len() => Some("There is nothing to redo."),
            Pause if !session.is_playing() => Some("The game isn't running."),
            CloseScene if session.scenes.len() == 1 => Some("This is the only open scene."),
            Cut | Copy | Duplicate | Delete | Rename | AddComponent | Group | MoveUp | MoveDown
            | ToggleVisible | ToggleLocked | MakePrefab
                if selection.is_empty() =>
            {
                Some("Select a node first.")
            }
            OpenPrefab | ApplyOverrides | RevertOverrides | Unpack if !is_instance => {
                Some("Select an instance of a prefab first.")
            }
            _ => None,
        }
    }

    /// Whether what a command switches is on.
    pub fn is_on(&self, command: Command, preferences: &Preferences) -> Option<bool> {
        let mut options = preferences.viewport;
        Some(match command {
            Command::Use(tool) => self.panels.viewport.tool == tool,
            Command::Snap => options.snap,
            Command::Grid => options.grid,
            Command::Gizmo(gizmo) => *gizmo.switch(&mut options.gizmos),
            Command::Pause => self.session.play.as_ref().is_some_and(Play::is_paused),
            Command::LookThrough => self.panels.viewport.look_through,
            Command::Tune(command) => self.is_tune_on(command)?,
            _ => return None,
        })
    }

    pub fn run(&mut self, command: Command, ctx: &egui::Context, preferences: &mut Preferences) {
        // A command is an undo step of its own, whatever was being typed.
        self.session.tab_mut().open.history.commit();
        if let Some(obstacle) = self.obstacle(command) {
            return self.session.say(Severity::Info, obstacle);
        }
        let (session, viewport, options) =
            (&mut self.session, &mut self.panels.viewport, &mut preferences.viewport);
        match command {
            Command::NewScene => self.dialogs.push(Dialog::name(Naming::New(AssetKind::Scene), "")),
            Command::NewScript => {
                self.dialogs.push(Dialog::name(Naming::New(AssetKind::Script), ""))
            }
            Command::NewFolder => self.dialogs.push(Dialog::name(Naming::Folder, "")),
            Command::OpenScene => self.open_scene_dialog(),
            Command::OpenProject => start_page::pick_project()
                .into_iter()
                .for_each(|path| self.ask_to_leave(Leave::ToProject(path))),
            Command::Save => _ = self.save(Scenes::Current),
            Command::SaveAll => _ = self.save(Scenes::All),
            Command::Export => self.dialogs.push(Dialog::Export(Prompt::new("export"))),
            Command::RestoreBackup => self.offer_backups(),
            Command::SaveAs => {
                self.scene_dialog().save_file().into_iter().for_each(|file| self.save_as(&file))
            }
            Command::CloseScene if session.tab().open.is_unsaved() => {
                self.dialogs.push(Dialog::Unsaved {
                    files: vec![session.tab().open.document().path.clone()],
                    leave: None,
                });
            }
            Command::CloseScene => session.close_scene(),
            Command::AddFiles => self.ask_for_files(),
            Command::Import => self.ask_for_import(),
            Command::ImportText => self.dialogs.push(TextLevel::dialog("level", "")),
            Command::CopyLevel => self.copy_level(ctx, LevelForm::Rows),
            Command::CopySaveCode => self.copy_level(ctx, LevelForm::SaveCode),
            Command::CloseProject => self.ask_to_leave(Leave::ToStartPage),
            Command::Quit => self.ask_to_leave(Leave::Quit),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Cut => {
                if session.copy_selected(ctx) {
                    session.delete_selected(command);
                }
            }
            Command::Copy => _ = session.copy_selected(ctx),
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Duplicate => _ = session.edit_selected(command, nodes::duplicate),
            Command::Delete => session.delete_selected(command),
            Command::Rename => {
                self.panels.hierarchy.start_renaming(session, session.target());
                session.request(Request::Show(Tab::Hierarchy));
            }
            Command::SelectAll => session.select_all(),
            Command::SelectNone => session.select(Vec::new()),
            Command::Palette => self.dialogs.push(Dialog::Palette),
            Command::AddNode => self.dialogs.push(Dialog::AddNode),
            Command::AddComponent => self.dialogs.push(Dialog::AddComponent),
            Command::Group => session.group_selected(),
            Command::MoveUp => session.shift_selected(command, Way::Up),
            Command::MoveDown => session.shift_selected(command, Way::Down),
            Command::ToggleVisible => {
                session.toggle(&session.selection(), "Hide or show", |node| &mut node.visible)
            }
            Command::ToggleLocked => {
                session.toggle(&session.selection(), "Lock or unlock", |node| &mut node.locked)
            }
            Command::MakePrefab => self
                .dialogs
                .push(Dialog::name(Naming::Prefab, &session.describe(&[session.target()]))),
            Command::OpenPrefab => session.open_prefab(),
            Command::ApplyOverrides => session
                .edit_instances(command, |document, id| prefabs::apply(document, id, |_| true)),
            Command::RevertOverrides => session.edit_instances(command, |document, id| {
                prefabs::revert(document, id);
                Ok(())
            }),
            Command::Unpack => session.edit_instances(command, |document, id| {
                prefabs::unpack(document, id);
                Ok(())
            }),

            Command::Use(tool) => viewport.tool = tool,
            Command::Snap => options.snap ^= true,
            Command::Grid => options.grid ^= true,
            Command::Gizmo(gizmo) => *gizmo.switch(&mut options.gizmos) ^= true,
            Command::Frame => viewport.frame_selection(session),
            Command::ZoomIn => viewport.zoom_by(session, 1),
            Command::ZoomOut => viewport.zoom_by(session, -1),
            Command::ZoomToLife => viewport.zoom_to(session, 1.0),
            Command::LargerUi => set_ui_scale(ctx, preferences, preferences.ui_scale + 0.25),
            Command::SmallerUi => set_ui_scale(ctx, preferences, preferences.ui_scale - 0.25),
            Command::ResetUiScale => set_ui_scale(ctx, preferences, 1.0),
            Command::ResetLayout => preferences.dock = layout::standard(),
            Command::Show(tab) => session.request(Request::Show(tab)),
            Command::Play => self.play_or_stop(ctx),
            Command::Pause => self.pause(ctx),
            Command::Step => self.step(ctx),
            Command::LookThrough => viewport.look_through ^= true,
            Command::Tune(command) => self.tune(command, ctx),
        }
    }

    fn undo(&mut self) {
        let history = &mut self.session.tab_mut().open.history;
        history.undo();
        let said = format!("Undid: {}", history.names().nth(history.done()).unwrap_or_default());
        self.session.say(Severity::Info, said);
    }

    fn redo(&mut self) {
        let history = &mut self.session.tab_mut().open.history;
        let said = format!("Redid: {}", history.names().nth(history.done()).unwrap_or_default());
        history.redo();
        self.session.say(Severity::Info, said);
    }

    fn play_or_stop(&mut self, ctx: &egui::Context) {
        if self.session.is_playing() {
            widgets::release_keyboard(ctx);
            self.session.stop();
            self.panels.viewport.look_through = false;
        } else {
            self.start_game(Run::new(self.session.document(), Vec::new()), ctx);
        }
    }

    fn pause(&mut self, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        if let Some(play) = &mut self.session.play {
            play.toggle_pause(ctx.input(|input| input.time));
        }
    }

    fn step(&mut self, ctx: &egui::Context) {
        widgets::release_keyboard(ctx);
        if !self.session.is_playing() {
            self.play_or_stop(ctx);
        }
        if let Some(play) = &mut self.session.play {
            play.step_once(&mut self.session.console);
        }
    }

    fn scene_dialog(&self) -> rfd::FileDialog {
        rfd::FileDialog::new()
            .add_filter("Belfry scene", &["ron"])
            .set_directory(self.session.project.root().join("scenes"))
    }

    fn open_scene_dialog(&mut self) {
        let Some(file) = self.scene_dialog().pick_file() else { return };
        match self.session.project.scene_at(&file) {
            Ok(scene) => self.open_file(&scene, None),
            Err(_) => self.ask_to_leave(Leave::ToProject(file)),
        }
    }
}

fn set_ui_scale(ctx: &egui::Context, preferences: &mut Preferences, scale: f32) {
    preferences.ui_scale = scale.clamp(0.75, 2.5);
    ctx.set_zoom_factor(preferences.ui_scale);
}
