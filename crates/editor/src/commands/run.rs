//! What each command does, and when it can.

use belfry_scene::AssetKind;
use egui::ViewportCommand;

use super::Command;
use crate::{
    console::Severity,
    dialogs::{Dialog, Naming},
    editor::{Editor, Leave},
    importing::TextLevel,
    layout,
    play::Play,
    preferences::Preferences,
    session::Request,
    start_page,
    tuning::Run,
};

impl Editor {
    /// Why a command can't be run now, if it can't.
    pub fn obstacle(&self, command: Command) -> Option<&'static str> {
        use Command::*;
        let (session, history) = (&self.session, &self.session.tab().open.history);
        let (selection, document) = (session.selection(), session.document());
        let is_instance = selection.last().is_some_and(|id| document.source_of(*id).is_some());
        match command {
            Undo | Redo | MakePrefab | ApplyOverrides | SaveAs if session.is_playing() => {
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
            Command::Save => _ = self.save([self.session.current()].into_iter()),
            Command::SaveAll => _ = self.save(0..self.session.scenes.len()),
            Command::Export => self.dialogs.push(Dialog::Export(Default::default())),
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
            Command::Import => self.ask_for_import(),
            Command::ImportText => self.dialogs.push(TextLevel::dialog("level", "")),
            Command::CopyLevel => self.copy_level(ctx, false),
            Command::CopySaveCode => self.copy_level(ctx, true),
            Command::CloseProject => self.ask_to_leave(Leave::ToStartPage),
            Command::Quit => self.ask_to_leave(Leave::Quit),
            Command::Undo | Command::Redo => self.undo_or_redo(command == Command::Undo),
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Palette => self.dialogs.push(Dialog::Palette),
            Command::AddNode => self.dialogs.push(Dialog::AddNode),
            Command::AddComponent => self.dialogs.push(Dialog::AddComponent),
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
            Command::Play | Command::Pause | Command::Step => self.run_game(command, ctx),
            Command::LookThrough => viewport.look_through ^= true,
            Command::Tune(command) => self.tune(command, ctx),
            _ => self.run_on_nodes(command, ctx),
        }
    }

    fn undo_or_redo(&mut self, undo: bool) {
        let history = &mut self.session.tab_mut().open.history;
        let (verb, index) = if undo {
            ("Undid", history.done().saturating_sub(1))
        } else {
            ("Redid", history.done())
        };
        let said = format!("{verb}: {}", history.names().nth(index).unwrap_or_default());
        if undo {
            history.undo()
        } else {
            history.redo()
        }
        self.session.say(Severity::Info, said);
    }

    fn run_game(&mut self, command: Command, ctx: &egui::Context) {
        // The game's keys must not land in whatever box had the keyboard.
        ctx.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
        });
        let (session, now) = (&mut self.session, ctx.input(|input| input.time));
        match (&mut session.play, command) {
            (Some(play), Command::Pause) => play.toggle_pause(now),
            (Some(play), Command::Step) => play.step_once(&mut session.console),
            (Some(_), _) => {
                session.stop();
                self.panels.viewport.look_through = false;
            }
            (None, _) => {
                let run = Run::new(session.document(), Vec::new());
                self.start_game(run, ctx);
                if let Some(play) = self.session.play.as_mut().filter(|_| command == Command::Step)
                {
                    play.step_once(&mut self.session.console);
                }
            }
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
