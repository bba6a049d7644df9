//! Keeping unsaved edits aside, and offering back those of an editor that died.

use std::io::Write;

use belfry_edit::{
    EditError, assets,
    recovery::{Draft, LostWork, SceneDrafts, Unsaved},
};
use egui::Ui;

use crate::{
    console::{Message, Severity},
    dialogs::{Answer, Dialog, answers, heading},
    editor::Editor,
    layout::Tab,
    session::Request,
    theme, widgets,
};

impl Editor {
    /// Once a frame. Whoever leaves has saved, or has chosen not to.
    pub fn keep_unsaved(&mut self) {
        self.recovery.keep(match self.leave {
            Some(_) => Unsaved::default(),
            None => Unsaved {
                scenes: self.session.scenes.iter().filter_map(|tab| tab.open.edits()).collect(),
                texts: self.panels.code.drafts(),
            },
        });
        if let Some(cause) = self.recovery.failure() {
            self.warn(format!("Unsaved edits can't be kept aside, so save often: {cause}"));
        }
    }

    /// With its graphics device gone, the window can't be drawn again, and the next frame may be the last.
    pub fn keep_unsaved_if_lost(&self, device: &egui_wgpu::wgpu::Device) {
        let flush = self.recovery.flusher();
        device.set_device_lost_callback(move |_, cause| {
            if flush() {
                let said = "Start Belfry again, and it offers any unsaved edits back.";
                writeln!(std::io::stderr(), "The graphics device is lost. {said} {cause}").ok();
            }
        });
    }

    pub fn offer_lost_work(&mut self) {
        self.session.project.notice().into_iter().for_each(|notice| self.warn(notice.into()));
        let mut lost = Vec::new();
        for found in LostWork::find(&self.session.project) {
            match found {
                Ok(work) => lost.insert(0, work),
                Err(cause) => self.warn(format!("Unsaved edits can't be read back: {cause}")),
            }
        }
        if !lost.is_empty() {
            self.dialogs.push(Dialog::Recover(lost));
        }
    }

    fn warn(&mut self, text: String) {
        self.session.report(Message::new(Severity::Warning, text));
    }

    /// Asks about the last of `lost`. Returns true once all are answered.
    pub fn ask_about_lost_work(&mut self, ui: &mut Ui, lost: &mut Vec<LostWork>) -> bool {
        let Some(work) = lost.last() else { return true };
        heading(ui, "Restore unsaved edits?", "Belfry stopped before these were saved:");
        egui::ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            for (path, changed) in &work.files {
                ui.label(egui::RichText::new(path.as_str()).color(theme::TEXT));
                if *changed {
                    let note = format!("{} has changed on the disk since.", path.file_name());
                    widgets::note(ui, &note, theme::WARNING);
                }
            }
        });
        let buttons = [
            (
                Answer::Main,
                "Restore",
                "Brings them back, still unsaved. Undo takes them away again.",
            ),
            (Answer::Cancel, "Not now", "Asks again at the next start. (Esc)"),
            (Answer::Other, "Discard", "Deletes those edits for good."),
        ];
        match answers(ui, &buttons).and_then(|answer| Some((answer, lost.pop()?))) {
            Some((Answer::Main, work)) => self.restore(ui.ctx(), work),
            Some((Answer::Other, work)) => work.discard(),
            _ => {}
        }
        lost.is_empty()
    }

    fn restore(&mut self, ctx: &egui::Context, work: LostWork) {
        let mut results: Vec<_> =
            work.drafts.texts.iter().map(|draft| self.restore_text(ctx, draft)).collect();
        results.extend(work.drafts.scenes.iter().map(|drafts| self.restore_scene(drafts)));
        self.session.list_files();
        let shown = if work.drafts.scenes.is_empty() { Tab::Code } else { Tab::Viewport };
        self.session.request(Request::Show(shown));
        match results.into_iter().collect::<Result<(), _>>() {
            Ok(()) => {
                self.recovery.take_over(work);
                self.session.say(Severity::Info, "Restored. The edits are not saved yet.");
            }
            Err(error) => self.warn(format!(
                "Some edits were not restored, and will be offered again at the next start: {error}"
            )),
        }
    }

    fn restore_scene(&mut self, drafts: &SceneDrafts) -> Result<(), EditError> {
        if !self.session.project.file(&drafts.scene).exists() {
            assets::create_scene(&self.session.project, &drafts.scene)?;
        }
        self.session.open_scene(&drafts.scene)?;
        Ok(self.session.tab_mut().open.restore(&drafts.files)?)
    }

    fn restore_text(&mut self, ctx: &egui::Context, draft: &Draft) -> Result<(), EditError> {
        if !self.session.project.file(&draft.path).exists() {
            assets::create(&self.session.project, &draft.path, &[])?;
        }
        Ok(self.panels.code.restore(ctx, &self.session, &draft.path, &draft.text)?)
    }
}
