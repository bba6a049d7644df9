//! Bringing maps and text levels in, and copying text levels out.

use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    thread::JoinHandle,
};

use belfry_import::{ImportOptions, Imported, Progress};
use belfry_scene::{AssetPath, FileError, Project, Settings};
use egui::{Align2, DragValue, ProgressBar, ScrollArea, TextEdit, Ui};

use crate::{
    console::{Message, Severity},
    dialogs::{self, Answer, CANCEL, Dialog},
    editor::Editor,
    layout::Tab,
    session::Request,
    theme,
    widgets::{self, Described},
};

const TEXT_ENDINGS: [&str; 2] = ["txt", "level"];
const MAP_ENDINGS: [&str; 7] = ["tmx", "tmj", "json", "xml", "ldtk", "ase", "aseprite"];
/// A longer level would be slow to lay out in a text box, so it is imported unseen.
const MAX_SHOWN_BYTES: usize = 40_000;

/// Imports run one at a time, so that no two choose the same free name.
#[derive(Default)]
pub struct Imports {
    waiting: VecDeque<Source>,
    running: Option<Job>,
}

enum Source {
    File(PathBuf),
    Text(Box<TextLevel>),
}

struct Job {
    thread: JoinHandle<(Source, Result<Imported, FileError>)>,
    news: Receiver<Progress>,
    progress: Progress,
}

pub enum LevelForm {
    Rows,
    /// The rows, joined into one line.
    SaveCode,
}

/// What the dialog for a text level asks.
#[derive(Clone, Default)]
pub struct TextLevel {
    text: String,
    name: String,
    options: ImportOptions,
    /// Why the last try failed.
    error: Option<String>,
}

impl TextLevel {
    pub fn dialog(name: &str, text: &str) -> Dialog {
        Dialog::TextLevel(Box::new(Self {
            name: name.into(),
            text: text.into(),
            ..Self::default()
        }))
    }

    /// Whether pasted text is mostly a level's own letters, and so worth offering to import.
    pub fn is_likely(text: &str) -> bool {
        let letters = || text.chars().take(MAX_SHOWN_BYTES).filter(|it| !it.is_whitespace());
        let known = letters().filter(|letter| "#.=/\\H^~><SC".contains(*letter)).count();
        known >= 4 && known * 2 > letters().count()
    }

    fn fields(&mut self, ui: &mut Ui) {
        if self.text.len() > MAX_SHOWN_BYTES {
            let lines = widgets::counted(self.text.lines().count(), "line");
            widgets::note(ui, format!("{lines}: too long to show here."), theme::TEXT_FAINT);
        } else {
            ScrollArea::both().max_height(200.0).show(ui, |ui| {
                let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
                    ui.painter().layout_no_wrap(text.as_str().into(), theme::code(), theme::TEXT)
                };
                let edit = TextEdit::multiline(&mut self.text)
                    .font(theme::code())
                    .layouter(&mut unwrapped);
                ui.add(
                    edit.desired_rows(8).desired_width(f32::INFINITY).hint_text("Paste it here"),
                )
                .described(
                    "Level text",
                    "Rows of letters, one a cell, or those rows joined into one line.",
                );
            });
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            ui.label("Name");
            ui.add(TextEdit::singleline(&mut self.name).desired_width(150.0))
                .described("Level name", "What the new scene is called.");
            ui.label("Cell");
            ui.add(DragValue::new(&mut self.options.cell).range(1..=ImportOptions::MAX_CELL))
                .described("Cell", "The side of one cell, in units.");
            ui.label("Columns");
            ui.add(DragValue::new(&mut self.options.columns).range(1..=u32::from(u16::MAX)))
                .described(
                    "Columns",
                    "The length of a save code's rows. A level in rows doesn't need it.",
                );
        });
        self.error.iter().for_each(|error| drop(widgets::note(ui, error, theme::ERROR)));
    }
}

impl Job {
    fn start(source: Source, project: Project) -> Self {
        let (tell, news) = channel();
        let thread = std::thread::spawn(move || {
            let outcome = match &source {
                Source::File(file) => {
                    let options = ImportOptions::default();
                    belfry_import::import(file, &project, &options, &mut |it| drop(tell.send(it)))
                }
                Source::Text(level) => belfry_import::import_text(
                    &level.text,
                    level.name.trim(),
                    &project,
                    &level.options,
                ),
            };
            (source, outcome)
        });
        Self { thread, news, progress: Progress { done: 0, total: 1, what: "Reading".into() } }
    }

    fn show(&mut self, ctx: &egui::Context) {
        if let Some(latest) = self.news.try_iter().last() {
            self.progress = latest;
        }
        let Progress { done, total, what } = &self.progress;
        let area = egui::Area::new(egui::Id::unique("import progress"));
        area.anchor(Align2::CENTER_BOTTOM, [0.0, -40.0]).show(ctx, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(12).show(ui, |ui| {
                ui.set_width(320.0);
                ui.add(egui::Label::new(format!("Importing: {what}")).truncate());
                ui.add(
                    ProgressBar::new(*done as f32 / (*total).max(1) as f32)
                        .desired_height(6.0)
                        .fill(theme::ACCENT),
                );
            });
        });
    }
}

impl Imports {
    pub fn show_progress(&mut self, ctx: &egui::Context) {
        self.running.iter_mut().for_each(|job| job.show(ctx));
        if !self.waiting.is_empty() {
            ctx.request_repaint_after_secs(0.05);
        }
    }
}

impl Editor {
    pub fn ask_for_import(&mut self) {
        let endings = [&MAP_ENDINGS[..], &TEXT_ENDINGS].concat();
        let dialog =
            rfd::FileDialog::new().add_filter("Tiled, LDtk, Aseprite or a text level", &endings);
        dialog.pick_files().into_iter().flatten().for_each(|file| self.import_file(&file));
    }

    pub fn import_file(&mut self, file: &Path) {
        let ending = file.extension().unwrap_or_default();
        if !TEXT_ENDINGS.iter().any(|text| ending.eq_ignore_ascii_case(text)) {
            self.imports.waiting.push_back(Source::File(file.into()));
        } else if let Some(text) = self.session.checked(belfry_scene::read_text(file)) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            self.dialogs.push(TextLevel::dialog(&name, &text));
        }
    }

    /// Returns true once it is answered.
    pub fn text_level_dialog(&mut self, ui: &mut Ui, level: &mut TextLevel) -> bool {
        dialogs::heading(
            ui,
            "Import a text level",
            "Rows of letters, or a save code, become a new scene.",
        );
        level.fields(ui);
        let buttons = [(Answer::Main, "Import", "Makes the scene, and opens it."), CANCEL];
        let answer = dialogs::answers(ui, &buttons);
        if answer == Some(Answer::Main) {
            self.imports.waiting.push_back(Source::Text(Box::new(level.clone())));
        }
        answer.is_some()
    }

    /// Takes up what an import made, and starts the next.
    pub fn follow_imports(&mut self, ctx: &egui::Context) {
        if let Some(job) = self.imports.running.take_if(|job| job.thread.is_finished()) {
            match job.thread.join() {
                Ok((_, Ok(imported))) => self.take_imported(imported),
                Ok((Source::Text(level), Err(error))) => {
                    self.dialogs.push(Dialog::TextLevel(Box::new(TextLevel {
                        error: Some(error.to_string()),
                        ..*level
                    })));
                }
                Ok((_, Err(error))) => self.import_failed(error),
                Err(_) => self.import_failed("the reader stopped unexpectedly"),
            }
            ctx.request_repaint();
        }
        let Imports { waiting, running } = &mut self.imports;
        if running.is_none() {
            *running =
                waiting.pop_front().map(|source| Job::start(source, self.session.project.clone()));
        }
        if running.is_some() {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    fn import_failed(&mut self, cause: impl std::fmt::Display) {
        self.session.report(Message::new(Severity::Error, format!("Not imported: {cause}")));
        self.session.request(Request::Show(Tab::Console));
    }

    fn take_imported(&mut self, Imported { scenes, warnings, .. }: Imported) {
        let entries = self.session.project.entries().into_iter().map(|(path, _)| path);
        let new = entries.filter(|path| !self.session.entries.contains_key(path));
        self.files_changed(&new.chain(Settings::path()).collect::<BTreeSet<_>>());
        if let Some(first) = scenes.first() {
            self.open_file(first, None);
            self.panels.assets.reveal(first);
        }
        let names: Vec<&str> = scenes.iter().map(AssetPath::as_str).collect();
        let mut said = format!("Imported {}", names.join(", "));
        if !warnings.is_empty() {
            said += &format!(", with {}", widgets::counted(warnings.len(), "warning"));
            self.session.request(Request::Show(Tab::Console));
        }
        for warning in warnings {
            self.session.report(Message::new(Severity::Warning, warning));
        }
        self.session.report(Message::new(Severity::Info, said + "."));
    }

    /// Copies the map that the Tilemap tab works on.
    pub fn copy_level(&mut self, ctx: &egui::Context, form: LevelForm) {
        let session = &mut self.session;
        let rows = (self.panels.painter.map_node(session))
            .ok_or_else(|| "This scene has no tilemap.".to_owned())
            .and_then(|node| belfry_import::level_text(session.document(), node));
        let Some(rows) = session.checked(rows) else { return };
        let columns =
            widgets::counted(rows.lines().next().map_or(0, |row| row.chars().count()), "column");
        let (text, what) = match form {
            LevelForm::SaveCode => (rows.lines().collect(), "save code"),
            LevelForm::Rows => (rows, "text level"),
        };
        ctx.copy_text(text);
        session.say(Severity::Info, format!("Copied a {what} of {columns}."));
    }
}
