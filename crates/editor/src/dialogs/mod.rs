//! Questions that hold the editor up until they are answered, one at a time.

mod backups;
mod export;
mod naming;
mod palette;
mod parts;

use std::collections::VecDeque;

use belfry_edit::recovery::LostWork;
use belfry_scene::{AssetPath, Backup};
use egui::{Align2, Modal, Ui};
pub use naming::Naming;
pub use parts::{Answer, CANCEL, Prompt, answers, heading};

use crate::{
    commands::Command,
    editor::{Editor, Leave},
    importing::TextLevel,
    panels::adding,
    widgets,
};

pub enum Dialog {
    Name(Naming, Prompt),
    /// With no `leave`, it is about closing the current scene.
    Unsaved {
        files: Vec<AssetPath>,
        leave: Option<Leave>,
    },
    /// `save` is the command that ran into it, to be run again.
    Conflict {
        path: AssetPath,
        save: Option<Command>,
    },
    SaveFailed {
        cause: String,
        save: Command,
    },
    Backups(Vec<(AssetPath, Backup)>),
    TextLevel(Box<TextLevel>),
    /// Asks for a folder: from the project's top, unless it is a full path.
    Export(Prompt),
    Recover(Vec<LostWork>),
    Palette,
    AddNode,
    AddComponent,
}

impl Dialog {
    pub fn name(naming: Naming, suggested: &str) -> Self {
        Self::Name(naming, Prompt::new(suggested))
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
            !matches!(dialog, Dialog::Conflict { save: None, .. }) && shown.should_close();
        if shown.inner || dismissed {
            ctx.request_repaint();
        } else {
            self.dialogs.0.push_front(dialog);
        }
    }

    /// Returns true once it is answered.
    fn dialog_content(&mut self, ui: &mut Ui, dialog: &mut Dialog) -> bool {
        match dialog {
            Dialog::Name(naming, name) => self.ask_for_name(ui, naming, name),
            Dialog::Unsaved { files, leave } => self.ask_about_unsaved(ui, files, leave),
            Dialog::Conflict { path, save } => self.ask_about_conflict(ui, path, *save),
            Dialog::SaveFailed { cause, save } => self.ask_to_save_again(ui, cause, *save),
            Dialog::Backups(backups) => self.ask_for_backup(ui, backups),
            Dialog::TextLevel(level) => self.text_level_dialog(ui, level),
            Dialog::Export(folder) => self.ask_where_to_export(ui, folder),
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
}
