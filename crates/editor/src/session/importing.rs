//! Bringing maps and text levels in.

use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    thread::JoinHandle,
};

use belfry_import::{ImportOptions, Imported, Progress};
use belfry_scene::{AssetPath, FileError, Project, Settings};

use super::{Message, PanelId, Question, Request, Session, Severity};
use crate::{log::Logged, widgets};

const TEXT_ENDINGS: [&str; 2] = ["txt", "level"];
const MAP_ENDINGS: [&str; 7] = ["tmx", "tmj", "json", "xml", "ldtk", "ase", "aseprite"];

/// Imports run one at a time, so that no two choose the same free name.
#[derive(Default)]
pub struct Imports {
    waiting: VecDeque<ImportInput>,
    running: Option<Job>,
}

enum ImportInput {
    File(PathBuf),
    Text(Box<TextLevel>),
}

struct Job {
    thread: JoinHandle<(ImportInput, Result<Imported, FileError>)>,
    updates: Receiver<Progress>,
    progress: Progress,
}

/// What the dialog for a text level asks.
#[derive(Clone, Default)]
pub struct TextLevel {
    pub text: String,
    pub name: String,
    pub options: ImportOptions,
    /// Why the last try failed.
    pub error: Option<String>,
}

impl TextLevel {
    /// A longer level would be slow to lay out in a text box, so it is imported unseen.
    pub const MAX_SHOWN_BYTES: usize = 40_000;

    pub fn question(name: &str, text: &str) -> Question {
        Question::TextLevel(Box::new(Self {
            name: name.into(),
            text: text.into(),
            ..Self::default()
        }))
    }

    /// Whether pasted text is mostly a level's own letters, and so worth offering to import.
    pub fn is_likely(text: &str) -> bool {
        let letters = || text.chars().take(Self::MAX_SHOWN_BYTES).filter(|it| !it.is_whitespace());
        let known = letters().filter(|letter| "#.=/\\H^~><SC".contains(*letter)).count();
        known >= 4 && known * 2 > letters().count()
    }
}

impl Job {
    fn start(input: ImportInput, project: Project) -> Self {
        let (tell, updates) = channel();
        let thread = std::thread::spawn(move || {
            let outcome = match &input {
                ImportInput::File(file) => {
                    let options = ImportOptions::default();
                    belfry_import::import(file, &project, &options, &mut |it| {
                        tell.send(it).log_error("nobody awaits this import")
                    })
                }
                ImportInput::Text(level) => belfry_import::import_text(
                    &level.text,
                    level.name.trim(),
                    &project,
                    &level.options,
                ),
            };
            (input, outcome)
        });
        Self { thread, updates, progress: Progress { done: 0, total: 1, what: "Reading".into() } }
    }
}

impl Imports {
    /// The endings of the files that can be imported.
    pub fn endings() -> Vec<&'static str> {
        [&MAP_ENDINGS[..], &TEXT_ENDINGS].concat()
    }

    pub fn queue_text(&mut self, level: TextLevel) {
        self.waiting.push_back(ImportInput::Text(Box::new(level)));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    pub fn progress(&mut self) -> Option<&Progress> {
        let job = self.running.as_mut()?;
        if let Some(latest) = job.updates.try_iter().last() {
            job.progress = latest;
        }
        Some(&job.progress)
    }
}

impl Session {
    pub(crate) fn import_file(&mut self, file: &Path) {
        let ending = file.extension().unwrap_or_default();
        if !TEXT_ENDINGS.iter().any(|text| ending.eq_ignore_ascii_case(text)) {
            self.imports.waiting.push_back(ImportInput::File(file.into()));
        } else if let Some(text) = self.checked(belfry_scene::read_text(file)) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            self.ask(TextLevel::question(&name, &text));
        }
    }

    /// Opens what an import made, and starts the next.
    pub(crate) fn poll_imports(&mut self, ctx: &egui::Context) {
        if let Some(job) = self.imports.running.take_if(|job| job.thread.is_finished()) {
            match job.thread.join() {
                Ok((_, Ok(imported))) => self.open_imported(imported),
                Ok((ImportInput::Text(level), Err(error))) => {
                    self.ask(Question::TextLevel(Box::new(TextLevel {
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
            *running = waiting.pop_front().map(|input| Job::start(input, self.project.clone()));
        }
        if running.is_some() {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    fn import_failed(&mut self, cause: impl std::fmt::Display) {
        self.report(Message::new(Severity::Error, format!("Not imported: {cause}")));
        self.request(Request::Show(PanelId::CONSOLE));
    }

    fn open_imported(&mut self, Imported { scenes, warnings, .. }: Imported) {
        let entries = self.project.entries().into_iter().map(|(path, _)| path);
        let new = entries.filter(|path| !self.entries.contains_key(path));
        self.files_changed(&new.chain(Settings::path()).collect::<BTreeSet<_>>());
        if let Some(first) = scenes.first() {
            self.open_file(first, None);
            self.assets.reveal(first);
        }
        let names: Vec<&str> = scenes.iter().map(AssetPath::as_str).collect();
        let mut said = format!("Imported {}", names.join(", "));
        if !warnings.is_empty() {
            said += &format!(", with {}", widgets::counted(warnings.len(), "warning"));
            self.request(Request::Show(PanelId::CONSOLE));
        }
        for warning in warnings {
            self.report(Message::new(Severity::Warning, warning));
        }
        self.report(Message::new(Severity::Info, said + "."));
    }
}
