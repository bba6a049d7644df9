//! The log file, to read or to copy into a report of a fault.

use std::{fs, path::Path};

use egui::{RichText, ScrollArea, Ui};

use crate::{
    log,
    session::{PanelId, Session},
    traits::{Menu, Panel, PanelInfo, Region},
    widgets,
};

#[derive(Default)]
pub struct LogFile {
    lines: Vec<String>,
    /// The file's length when it was read.
    read_at: Option<u64>,
}

impl Panel for LogFile {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("Log"),
            title: "Log",
            help: "The log file: errors and warnings from this run and earlier ones.",
            region: Region::Middle,
            opens_from: Some(Menu::Help),
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Session) {
        let Some(file) = log::file() else {
            return widgets::empty_note(ui, "No log is kept, because its file can't be written.");
        };
        self.read(file);
        ui.horizontal(|ui| {
            if widgets::button(ui, "Copy the log", "Puts all of it on the clipboard.").clicked() {
                ui.ctx().copy_text(self.lines.join("\n"));
            }
            if widgets::button(ui, "Copy its path", "Puts the file's path on the clipboard.")
                .clicked()
            {
                ui.ctx().copy_text(file.display().to_string());
            }
            ui.add(egui::Label::new(file.display().to_string()).truncate());
        });
        ui.separator();
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        let area = ScrollArea::both().auto_shrink(false).stick_to_bottom(true);
        area.show_rows(ui, height, self.lines.len(), |ui, visible| {
            for line in self.lines.get(visible).unwrap_or_default() {
                ui.add(egui::Label::new(RichText::new(line).monospace()).extend().selectable(true));
            }
        });
    }
}

impl LogFile {
    fn read(&mut self, file: &Path) {
        let length = Some(fs::metadata(file).map_or(0, |it| it.len()));
        if std::mem::replace(&mut self.read_at, length) != length {
            let text = fs::read(file).map_or_else(
                |error| error.to_string(),
                |bytes| String::from_utf8_lossy(&bytes).into(),
            );
            self.lines = text.lines().map(Into::into).collect();
        }
    }
}
