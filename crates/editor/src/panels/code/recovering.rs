//! Code's unsaved text, on its way to the recovery file and back.

use belfry_edit::recovery::Draft;
use belfry_scene::{AssetPath, FileError};
use egui::{TextEdit, text::CCursorRange};

use super::Code;
use crate::session::Session;

impl Code {
    pub fn drafts(&self) -> Vec<Draft> {
        let edited = self.buffers.iter().filter(|buffer| buffer.is_unsaved());
        edited.map(|buffer| Draft::of_text(&buffer.path, &buffer.text, &buffer.on_disk)).collect()
    }

    /// Opens the file with another text, which Undo takes away again.
    pub fn restore(
        &mut self,
        ctx: &egui::Context,
        session: &Session,
        path: &AssetPath,
        text: &str,
    ) -> Result<(), FileError> {
        self.open(session, path, None)?;
        if let Some(buffer) = self.buffer(path) {
            let id = egui::Id::unique(("code", &buffer.path));
            let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
            let mut undoer = state.undoer();
            let before = std::mem::replace(&mut buffer.text, text.replace("\r\n", "\n"));
            undoer.add_undo(&(CCursorRange::default(), before));
            state.set_undoer(undoer);
            state.store(ctx, id);
        }
        Ok(())
    }
}
