//! What each command does.

use belfry_edit::{nodes, prefabs};
use belfry_merge::git::{self, DriverStatus};
use belfry_scene::AssetPath;
use egui::ViewportCommand;

use super::{dock, editor::Editor, menus, preferences::Preferences, start_page};
use crate::{
    dialogs::{Dialog, ExportDialog, Naming},
    session::{
        CameraMove, Command, Direction, Imports, Leave, LevelForm, ManualPlace, Notice, PanelId,
        Request, Scenes, Severity, TextLevel, keeping,
    },
    widgets::Topic,
};

impl Editor {
    pub fn run(&mut self, command: Command, ctx: &egui::Context, preferences: &mut Preferences) {
        // A command is an undo step of its own, whatever was being typed.
        self.session.tab_mut().open.history.commit();
        if let Some(reason) = command.disabled_reason(&self.session) {
            return self.session.say(Severity::Info, reason);
        }
        let session = &mut self.session;
        match command {
            Command::NewScene => self.dialogs.push(Dialog::name(Naming::Scene, "")),
            Command::NewScript => self.dialogs.push(Dialog::name(Naming::Script, "")),
            Command::NewFolder => self.dialogs.push(Dialog::name(Naming::Folder, "")),
            Command::OpenScene => self.open_scene_dialog(),
            Command::OpenProject => start_page::pick_project()
                .into_iter()
                .for_each(|path| self.ask_to_leave(Leave::ToProject(path))),
            Command::Save => _ = session.save(Scenes::Current),
            Command::SaveAll => _ = session.save(Scenes::All),
            Command::Export => self.dialogs.push(Dialog::Export(ExportDialog::new(session).into())),
            Command::RestoreBackup => match session.project.all_backups() {
                none if none.is_empty() => session
                    .say(Severity::Info, "There are no backups until a save replaces a file."),
                backups => self.dialogs.push(Dialog::Backups(backups)),
            },
            Command::SetUpGitMerging => match git::driver_status(&session.project) {
                DriverStatus::NoGit => {
                    session.say(Severity::Info, "This project is in no git repository.")
                }
                DriverStatus::Unregistered | DriverStatus::Registered => {
                    self.dialogs.push(Dialog::MergeDriver)
                }
            },
            Command::SaveAs => self
                .scene_dialog()
                .save_file()
                .into_iter()
                .for_each(|file| self.session.save_as(&file)),
            Command::CloseScene if session.tab().open.is_unsaved() => {
                self.dialogs.push(Dialog::Unsaved {
                    files: vec![session.tab().open.document().path.clone()],
                    leave: None,
                });
            }
            Command::CloseScene => session.close_scene(),
            Command::AddFiles => {
                let picked =
                    rfd::FileDialog::new().set_title("Add files to the project").pick_files();
                picked.into_iter().flatten().for_each(|file| session.add_file(&file));
            }
            Command::Import => {
                let kinds = "Tiled, LDtk, Aseprite or a text level";
                let picked =
                    rfd::FileDialog::new().add_filter(kinds, &Imports::endings()).pick_files();
                picked.into_iter().flatten().for_each(|file| session.import_file(&file));
            }
            Command::ImportText => session.ask(TextLevel::question("level", "")),
            Command::CopyLevel => session.notify(Notice::CopyLevel(LevelForm::Rows)),
            Command::CopySaveCode => session.notify(Notice::CopyLevel(LevelForm::SaveCode)),
            Command::CloseProject => self.ask_to_leave(Leave::ToStartPage),
            Command::Quit => self.ask_to_leave(Leave::Quit),
            Command::Undo => session.undo(),
            Command::Redo => session.redo(),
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
                session.notify(Notice::RenameNode(session.target()));
                session.request(Request::Show(PanelId::HIERARCHY));
            }
            Command::SelectAll => session.select_all(),
            Command::SelectNone => session.select(Vec::new()),
            Command::Palette => self.dialogs.push(Dialog::Palette(menus::palette(ctx, session))),
            Command::AddNode => self.dialogs.push(Dialog::AddNode),
            Command::AddComponent => self.dialogs.push(Dialog::AddComponent),
            Command::Group => session.group_selected(),
            Command::MoveUp => session.shift_selected(command, Direction::Up),
            Command::MoveDown => session.shift_selected(command, Direction::Down),
            Command::Arrange(how) => session.arrange_selected(how),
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

            Command::Use(mode) => session.viewport.mode = mode,
            Command::Snap => session.viewport.options.snap ^= true,
            Command::Grid => session.viewport.options.grid ^= true,
            Command::FullyLit => session.viewport.options.fully_lit ^= true,
            Command::Gizmo(gizmo) => *gizmo.switch(&mut session.viewport.options.gizmos) ^= true,
            Command::Frame => session.notify(Notice::MoveCamera(CameraMove::FrameSelection)),
            Command::ZoomIn => session.notify(Notice::MoveCamera(CameraMove::ZoomBy(1))),
            Command::ZoomOut => session.notify(Notice::MoveCamera(CameraMove::ZoomBy(-1))),
            Command::ZoomToActualSize => {
                session.notify(Notice::MoveCamera(CameraMove::ZoomTo(1.0)))
            }
            Command::FillWindow => session.viewport.fills_window ^= true,
            Command::LargerUi => set_ui_scale(ctx, preferences, preferences.ui_scale + 0.25),
            Command::SmallerUi => set_ui_scale(ctx, preferences, preferences.ui_scale - 0.25),
            Command::ResetUiScale => set_ui_scale(ctx, preferences, 1.0),
            Command::ResetLayout => {
                (preferences.dock, session.viewport.fills_window) = (dock::standard(), false)
            }
            Command::Play => session.play_or_stop(ctx),
            Command::Pause => session.pause(ctx),
            Command::Step => session.step(ctx),
            Command::LookThrough => session.viewport.look_through ^= true,
            Command::PlayFromHere => session.play_from_here(ctx),
            Command::PlayInWindow => session.play_in_window(ctx),
            Command::PlayInBrowser => session.play_in_browser(ctx),
            Command::Replay => session.replay(ctx),
            Command::StepBack => {
                session.play.iter_mut().for_each(|it| it.seek(it.wanted_step().saturating_sub(1)))
            }
            Command::Speed(speed) => session.play.iter_mut().for_each(|play| play.speed = speed),
            Command::KeepChanges => keeping::keep(session),
            Command::Trails => session.tuning.trails.hidden ^= true,
            Command::ForgetRun => session.tuning.trails.forget(),
            Command::JumpArcs => session.toggle_jump_arcs(),
            Command::HelpHere => {
                let place = Topic::under_pointer(ctx).map_or(ManualPlace::Last, ManualPlace::About);
                session.notify(Notice::Manual(place));
            }
            Command::Keys => session.notify(Notice::Manual(ManualPlace::Keys)),
            Command::Reach => session.toggle_reach(),
            Command::SaveTake => {
                session.play.iter_mut().for_each(|play| play.seek(play.world().steps()));
                let file = session.run_to_save().and_then(|run| run.file);
                self.dialogs
                    .push(Dialog::name(Naming::Take, file.as_ref().map_or("", AssetPath::stem)));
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
            Ok(scene) => self.session.open_file(&scene, None),
            Err(_) => self.ask_to_leave(Leave::ToProject(file)),
        }
    }
}

fn set_ui_scale(ctx: &egui::Context, preferences: &mut Preferences, scale: f32) {
    preferences.ui_scale = scale.clamp(0.75, 2.5);
    ctx.set_zoom_factor(preferences.ui_scale);
}
