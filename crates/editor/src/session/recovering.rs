//! Keeping unsaved edits aside, and restoring those of an editor that died.

use std::io::Write;

use belfry_edit::{
    EditError, assets,
    recovery::{Draft, LostWork, SceneDrafts, Unsaved},
};

use super::{Message, PanelId, Request, Session, Severity};
use crate::log::Logged;

impl Session {
    /// Call it once a frame. On leaving nothing is kept: the user has saved, or has chosen not to.
    pub(crate) fn keep_unsaved(&mut self, is_leaving: bool) {
        self.recovery.keep(match is_leaving {
            true => Unsaved::default(),
            false => Unsaved {
                scenes: self.scenes.iter().filter_map(|tab| tab.open.edits()).collect(),
                texts: self.texts.drafts(),
            },
        });
        if let Some(cause) = self.recovery.failure() {
            self.warn(format!("Unsaved edits can't be kept aside, so save often: {cause}"));
        }
    }

    /// With its graphics device gone, the window can't be drawn again, and the next frame may be the last.
    pub(crate) fn keep_unsaved_if_lost(&self, device: &egui_wgpu::wgpu::Device) {
        let flush = self.recovery.flusher();
        device.set_device_lost_callback(move |_, cause| {
            if flush() {
                tracing::error!("the graphics device is lost: {cause}");
                let said = "Start Belfry again, and it offers any unsaved edits back.";
                writeln!(std::io::stderr(), "The graphics device is lost. {said} {cause}")
                    .log_error("can't print");
            }
        });
    }

    /// Newest last.
    pub(crate) fn find_lost_work(&mut self) -> Vec<LostWork> {
        self.project.notice().into_iter().for_each(|notice| self.warn(notice.into()));
        let mut lost = Vec::new();
        for found in LostWork::find(&self.project) {
            match found {
                Ok(work) => lost.insert(0, work),
                Err(cause) => self.warn(format!("Unsaved edits can't be read back: {cause}")),
            }
        }
        lost
    }

    fn warn(&mut self, text: String) {
        self.report(Message::new(Severity::Warning, text));
    }

    pub(crate) fn restore_lost_work(&mut self, work: LostWork) {
        let mut results: Vec<_> =
            work.drafts.texts.iter().map(|draft| self.restore_text(draft)).collect();
        results.extend(work.drafts.scenes.iter().map(|drafts| self.restore_scene(drafts)));
        self.list_files();
        let shown = if work.drafts.scenes.is_empty() { PanelId::CODE } else { PanelId::VIEWPORT };
        self.request(Request::Show(shown));
        match results.into_iter().collect::<Result<(), _>>() {
            Ok(()) => {
                self.recovery.take_over(work);
                self.say(Severity::Info, "Restored. The edits are not saved yet.");
            }
            Err(error) => self.warn(format!(
                "Some edits were not restored, and will be offered again at the next start: {error}"
            )),
        }
    }

    fn restore_scene(&mut self, drafts: &SceneDrafts) -> Result<(), EditError> {
        if !self.project.file(&drafts.scene).exists() {
            assets::create_scene(&self.project, &drafts.scene)?;
        }
        self.open_scene(&drafts.scene)?;
        Ok(self.tab_mut().open.restore(&drafts.files)?)
    }

    fn restore_text(&mut self, draft: &Draft) -> Result<(), EditError> {
        if !self.project.file(&draft.path).exists() {
            assets::create(&self.project, &draft.path, &[])?;
        }
        Ok(self.texts.restore(&self.project, &draft.path, &draft.text)?)
    }
}
