//! Questions that hold the editor up until they are answered, one at a time.

use std::collections::VecDeque;

use belfry_edit::{EditError, assets, prefabs};
use belfry_scene::{AssetKind, AssetPath};
use egui::{Align, Align2, Layout, Modal, RichText, Ui};

use crate::{
    commands::Command,
    editor::{Editor, Leave},
    importing::TextLevel,
    panels::adding,
    session::Request,
    theme::{self, Look},
    widgets::{self, Choice},
};

pub enum Dialog {
    Name {
        naming: Naming,
        text: String,
        error: Option<String>,
        fresh: bool,
    },
    /// With no `leave`, it is about closing the current scene.
    Unsaved {
        files: Vec<AssetPath>,
        leave: Option<Leave>,
    },
    Conflict {
        path: AssetPath,
        saving: bool,
    },
    SaveFailed(String),
    TextLevel(Box<TextLevel>),
    Export(crate::export::ExportDialog),
    Recover(Vec<belfry_edit::recovery::LostWork>),
    Palette,
    AddNode,
    AddComponent,
}

/// What a name is being asked for.
pub enum Naming {
    New(AssetKind),
    Folder,
    Prefab,
    Take,
    Rename(AssetPath),
}

impl Dialog {
    pub fn name(naming: Naming, suggested: &str) -> Self {
        Self::Name { naming, text: suggested.into(), error: None, fresh: true }
    }
}

#[derive(Default)]
pub struct Dialogs(VecDeque<Dialog>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// A question that is waiting already isn't asked twice.
    pub fn push(&mut self, dialog: Dialog) {
        self.0.retain(|waiting| match (waiting, &dialog) {
            (Dialog::Conflict { path, .. }, Dialog::Conflict { path: again, .. }) => path != again,
            _ => std::mem::discriminant(waiting) != std::mem::discriminant(&dialog),
        });
        self.0.push_back(dialog);
    }
}

impl Editor {
    pub fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(mut dialog) = self.dialogs.0.pop_front() else { return };
        let id = egui::Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let is_list = matches!(dialog, Dialog::Palette | Dialog::AddNode | Dialog::AddComponent);
        let frame =
            egui::Frame::window(&ctx.global_style()).inner_margin(if is_list { 8 } else { 18 });
        let area = Modal::default_area(id)
            .anchor(Align2::CENTER_TOP, [0.0, ctx.content_rect().height() * 0.18]);
        let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
            ui.set_width(if is_list { 560.0 } else { 400.0 });
            self.dialog_content(ui, &mut dialog)
        });
        // A change made outside must be answered; Save would only ask again.
        let dismissed =
            !matches!(dialog, Dialog::Conflict { saving: false, .. }) && shown.should_close();
        if shown.inner || dismissed {
            ctx.request_repaint();
        } else {
            self.dialogs.0.push_front(dialog);
        }
    }

    /// Returns true once it is answered.
    fn dialog_content(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        const CANCEL: (&str, &str) = ("Cancel", "Changes nothing. (Esc)");
        match dialog {
            Dialog::Name { naming, text, error, fresh } => {
                let (title, says, verb) = naming.wording();
                heading(ui, title, says);
                let name =
                    widgets::name_box(ui, text, *fresh, "Name", "Type a name, and press Enter.");
                *fresh &= ui.is_sizing_pass() || !name.has_focus();
                error.iter().for_each(|error| drop(widgets::note(ui, error, theme::ERROR)));
                let answer = answers(ui, &[(verb, "Goes ahead with that name. (Enter)"), CANCEL])
                    .or(widgets::entered(&name).then_some(0));
                if answer == Some(0) {
                    *error = self.use_name(naming, text).err().map(|error| error.to_string());
                    *fresh = true;
                    return error.is_none();
                }
                answer.is_some()
            }
            Dialog::Unsaved { files, leave } => {
                let names: Vec<&str> = files.iter().map(AssetPath::as_str).collect();
                heading(
                    ui,
                    "Save your changes?",
                    &format!("There are unsaved edits in {}.", names.join(", ")),
                );
                let answer = answers(
                    ui,
                    &[
                        ("Save and close", "Saves them first."),
                        CANCEL,
                        ("Don't save", "Closes, and loses those edits."),
                    ],
                );
                let (current, all) = (self.session.current(), self.session.scenes.len());
                if answer == Some(2)
                    || (answer == Some(0)
                        && self.save(if leave.is_some() { 0..all } else { current..current + 1 }))
                {
                    match leave.take() {
                        Some(leave) => self.leave = Some(leave),
                        None => self.session.close_scene(),
                    }
                }
                answer.is_some()
            }
            Dialog::Conflict { path, saving } => {
                heading(
                    ui,
                    "Changed outside the editor",
                    &format!("{path} has changed on the disk, and it has unsaved edits here too."),
                );
                let mine = if *saving {
                    ("Overwrite", "Saves your version over the one on the disk.")
                } else {
                    (
                        "Keep mine",
                        "Keeps your edits. The next save replaces the version on the disk.",
                    )
                };
                let Some(answer) = answers(
                    ui,
                    &[mine, ("Reload", "Takes the version on the disk. Undo brings yours back.")],
                ) else {
                    return false;
                };
                self.settle_conflict(path, answer == 0);
                if *saving {
                    self.session.request(Request::Run(Command::Save));
                }
                true
            }
            Dialog::SaveFailed(error) => {
                heading(
                    ui,
                    "Not saved",
                    &format!("{error}\n\nThe file is as it was, and your edits are still here."),
                );
                let answer = answers(ui, &[("Try again", "Saves once more."), CANCEL]);
                self.session
                    .requests
                    .extend((answer == Some(0)).then_some(Request::Run(Command::Save)));
                answer.is_some()
            }
            Dialog::TextLevel(level) => self.text_level_dialog(ui, level),
            Dialog::Export(export) => self.export_dialog(ui, export),
            Dialog::Recover(lost) => self.ask_about_lost_work(ui, lost),
            Dialog::Palette => widgets::choose(ui, self.palette_choices(ui.ctx()))
                .map(|request| self.session.request(request))
                .is_some(),
            Dialog::AddNode => widgets::choose(ui, adding::node_choices(&self.session))
                .map(|kind| adding::add_node(&mut self.session, kind))
                .is_some(),
            Dialog::AddComponent => widgets::choose(ui, adding::component_choices(&self.session))
                .map(|owner| adding::add_component(&mut self.session, &owner))
                .is_some(),
        }
    }

    fn palette_choices(&self, ctx: &egui::Context) -> Vec<Choice<Request>> {
        let mut commands: Vec<Command> = Vec::new();
        for command in Command::all()
            .filter(|command| *command != Command::Palette && self.obstacle(*command).is_none())
        {
            if !commands.contains(&command) {
                commands.push(command);
            }
        }
        let of_command = |command: Command| {
            let detail =
                format!("{}   {}", command.keys_text(ctx), command.about().help).trim().to_owned();
            Choice {
                label: command.about().label.into(),
                detail,
                help: command.tip(ctx),
                look: None,
                value: Request::Run(command),
            }
        };
        let files = self
            .session
            .files()
            .filter(|path| matches!(path.kind(), Some(AssetKind::Scene | AssetKind::Script)));
        let of_file = |path: &AssetPath| {
            Choice::new(
                path.as_str(),
                "Opens it.",
                Look::of_file(path.kind()),
                Request::Open(path.clone(), None),
            )
        };
        commands.into_iter().map(of_command).chain(files.map(of_file)).collect()
    }

    fn use_name(&mut self, naming: &Naming, name: &str) -> Result<(), EditError> {
        let (project, shown) = (self.session.project.clone(), self.panels.assets.folder()?);
        let path = match naming {
            Naming::New(kind) => {
                let folder = if assets::belongs(*kind, &shown) {
                    shown
                } else {
                    AssetPath::new(assets::home(*kind))?
                };
                let path = assets::named(
                    &folder,
                    name,
                    if *kind == AssetKind::Script { ".rgs" } else { ".ron" },
                )?;
                match kind {
                    AssetKind::Script => assets::create(
                        &project,
                        &path,
                        belfry_script::template(path.stem()).as_bytes(),
                    )?,
                    _ => assets::create_scene(&project, &path)?,
                }
                self.session.request(Request::Open(path.clone(), None));
                path
            }
            Naming::Take => {
                let path = self.save_take(name)?;
                self.files_changed(&[path].into());
                return Ok(());
            }
            Naming::Folder => {
                let path = assets::named(&shown, name, "")?;
                assets::create_folder(&project, &path)?;
                path
            }
            Naming::Prefab => {
                let (path, ids) = (
                    assets::named(&AssetPath::new("scenes/prefabs")?, name, ".ron")?,
                    self.session.selection(),
                );
                assets::refuse_taken(&project, &path)?;
                let open = &mut self.session.tab_mut().open;
                open.history.change(&format!("Make prefab {}", path.stem()), |now| {
                    prefabs::make(&mut now.document, &ids, &path).map(|id| now.selection = vec![id])
                })?;
                open.write_new(&path)?;
                path
            }
            Naming::Rename(from) => {
                let ending =
                    if self.session.entries.get(from) == Some(&true) { "" } else { from.ending() };
                let to = from.with_file_name(assets::named(from, name, ending)?.file_name())?;
                return self.move_entry(from, &to);
            }
        };
        self.created(&path);
        Ok(())
    }
}

impl Naming {
    /// The dialog's title, what it says, and its main button.
    fn wording(&self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::New(AssetKind::Script) => {
                ("New script", "It is saved as NAME.rgs, and opens in Code.", "Make script")
            }
            Self::New(_) => {
                ("New scene", "It is saved as NAME.ron, and opens in the Viewport.", "Make scene")
            }
            Self::Folder => {
                ("New folder", "It goes inside the folder that Assets shows.", "Make folder")
            }
            Self::Take => (
                "Save as take",
                "This run's keys, and what it expects, go in scenes/takes. Changes made by hand in Play are no part of it.",
                "Save take",
            ),
            Self::Prefab => (
                "Make prefab",
                "It is saved in scenes/prefabs, and the selection becomes its first instance.",
                "Make prefab",
            ),
            Self::Rename(_) => {
                ("Rename", "Every scene, tilemap and script that names it will follow.", "Rename")
            }
        }
    }
}

pub fn heading(ui: &mut Ui, title: &str, says: &str) {
    ui.label(RichText::new(title).font(theme::strong(15.0)).color(theme::TEXT));
    ui.add_space(6.0);
    ui.label(says);
    ui.add_space(8.0);
}

/// A row of buttons with their tooltips, the main one first. Returns the one that was clicked.
pub fn answers(ui: &mut Ui, buttons: &[(&str, &str)]) -> Option<usize> {
    ui.add_space(10.0);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 26.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().button_padding = egui::vec2(12.0, 5.0);
            ui.spacing_mut().item_spacing.x = 6.0;
            let mut clicked = |index: usize, (label, tip): (&str, &str)| {
                if index == 0 {
                    widgets::primary(ui, label, tip)
                } else {
                    widgets::button(ui, label, tip)
                }
                .clicked()
            };
            buttons
                .iter()
                .enumerate()
                .filter(|(index, button)| clicked(*index, **button))
                .map(|(index, _)| index)
                .last()
        },
    );
    row.inner
}
