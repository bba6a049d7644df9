//! Bringing maps and text levels in.

use std::{
    collections::{BTreeSet, VecDeque},
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{Receiver, channel},
    },
    thread::JoinHandle,
};

pub use super::import_maps::{MapImport, MapPreview};
use belfry_import::{Choices, ImportOptions, Imported, Link, Plan, Progress, Update};
use belfry_scene::{AssetPath, FileError, Project, Settings};

use super::{Message, PanelId, Question, Request, Session, Severity};
use crate::{log::Logged, widgets};

pub(super) const TEXT_ENDINGS: [&str; 2] = ["txt", "level"];
pub(super) const MAP_ENDINGS: [&str; 6] = ["tmx", "tmj", "json", "xml", "world", "ldtk"];
pub(super) const PICTURE_ENDINGS: [&str; 2] = ["ase", "aseprite"];

/// Imports run one at a time, so that no two choose the same free name.
#[derive(Default)]
pub struct Imports {
    pub(super) waiting: VecDeque<ImportInput>,
    pub(super) running: Option<Job>,
    /// Each question about an import holds a clone, and the next import waits for its answer.
    pub(super) turn: Arc<()>,
    pub(super) sources: super::import_sources::Sources,
    /// So that an update tells only of new ones.
    pub(super) warnings: BTreeSet<String>,
}

pub(super) enum ImportInput {
    /// With the choices that the project has saved.
    File(PathBuf),
    Text(Box<TextLevel>),
    /// A map to ask about.
    Map(PathBuf),
    /// One that has been asked about.
    Chosen(Box<MapImport>),
    /// Finds the links whose files have changed while the editor was closed.
    Check,
    /// Updates the link of that name, if it needs it.
    Refresh(String),
}

pub(super) enum Outcome {
    Imported(Imported),
    Ask(ImportMatter),
    /// For an update.
    Planned(Box<Plan>),
    Nothing,
}

#[derive(Clone)]
pub struct ImportQuestion {
    pub matter: ImportMatter,
    pub(super) _turn: Arc<()>,
}

#[derive(Clone)]
pub enum ImportMatter {
    Map(Box<MapImport>, Arc<MapPreview>),
    /// Whether to update these.
    Changed(Vec<Link>),
    /// What both sides have changed.
    Conflicts(Box<Update>),
}

pub(super) struct Job {
    pub(super) thread: JoinHandle<(ImportInput, Result<Outcome, FileError>)>,
    pub(super) updates: Receiver<Progress>,
    /// `None` for work that nobody has asked for, and so nobody should wait for.
    pub(super) progress: Option<Progress>,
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

impl ImportInput {
    pub(super) fn work(
        &self,
        project: &Project,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, FileError> {
        Ok(match self {
            Self::File(file) => Outcome::Imported(belfry_import::import(
                file,
                project,
                &ImportOptions::default(),
                progress,
            )?),
            Self::Text(level) => Outcome::Imported(belfry_import::import_text(
                &level.text,
                level.name.trim(),
                project,
                &level.options,
            )?),
            Self::Map(file) => {
                Outcome::Ask(super::import_maps::first_look(file, project, progress)?)
            }
            Self::Chosen(map) if map.link.is_some() => {
                Outcome::Planned(map.plan(project, progress)?.into())
            }
            Self::Chosen(map) => Outcome::Imported(map.plan(project, progress)?.write(project)?),
            Self::Check => match super::import_links::stale(project, None)? {
                links if links.is_empty() => Outcome::Nothing,
                links => Outcome::Ask(ImportMatter::Changed(links)),
            },
            Self::Refresh(name) => match super::import_links::stale(project, Some(name))?.first() {
                Some(link) => Outcome::Planned(
                    Plan::again(
                        &link.source(project),
                        project,
                        link,
                        Choices::load(project)?,
                        progress,
                    )?
                    .into(),
                ),
                None => Outcome::Nothing,
            },
        })
    }
}

impl Job {
    pub(super) fn start(input: ImportInput, project: Project) -> Self {
        let (tell, updates) = channel();
        let is_asked_for = !matches!(input, ImportInput::Check | ImportInput::Refresh(_));
        let thread = std::thread::spawn(move || {
            let outcome = input
                .work(&project, &mut |it| tell.send(it).log_error("nobody awaits this import"));
            (input, outcome)
        });
        Self {
            thread,
            updates,
            progress: is_asked_for.then(|| Progress { done: 0, total: 1, what: "Reading".into() }),
        }
    }
}

impl Imports {
    /// The endings of the files that can be imported.
    pub fn endings() -> Vec<&'static str> {
        [&MAP_ENDINGS[..], &PICTURE_ENDINGS, &TEXT_ENDINGS].concat()
    }

    pub fn queue_text(&mut self, level: TextLevel) {
        self.waiting.push_back(ImportInput::Text(Box::new(level)));
    }

    pub fn queue_map(&mut self, map: MapImport) {
        self.waiting.push_front(ImportInput::Chosen(Box::new(map)));
    }

    pub fn queue_update(&mut self, link: &str) {
        if !self.waiting.iter().any(|it| matches!(it, ImportInput::Refresh(name) if name == link)) {
            self.waiting.push_back(ImportInput::Refresh(link.into()));
        }
    }

    pub(super) fn is_asking(&self) -> bool {
        Arc::strong_count(&self.turn) > 1
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || !(self.waiting.is_empty() || self.is_asking())
    }

    pub fn progress(&mut self) -> Option<&Progress> {
        let job = self.running.as_mut()?;
        let progress = job.progress.as_mut()?;
        if let Some(latest) = job.updates.try_iter().last() {
            *progress = latest;
        }
        Some(progress)
    }
}

impl Session {
    pub(crate) fn import_file(&mut self, file: &Path) {
        let ending = file.extension().unwrap_or_default();
        let is_among = |endings: &[&str]| endings.iter().any(|it| ending.eq_ignore_ascii_case(it));
        if is_among(&MAP_ENDINGS) {
            self.imports.waiting.push_back(ImportInput::Map(file.into()));
        } else if !is_among(&TEXT_ENDINGS) {
            self.imports.waiting.push_back(ImportInput::File(file.into()));
        } else if let Some(text) = self.checked(belfry_scene::read_text(file)) {
            let name = file.file_stem().unwrap_or_default().to_string_lossy();
            self.ask(TextLevel::question(&name, &text));
        }
    }

    /// Opens what an import made, and starts the next.
    pub(crate) fn poll_imports(&mut self, ctx: &egui::Context) {
        self.poll_sources(ctx);
        // An update is an undo step of its own, so it waits for the end of a drag.
        let is_free = !ctx.input(|input| input.pointer.any_down());
        if let Some(job) = self.imports.running.take_if(|job| is_free && job.thread.is_finished()) {
            match job.thread.join() {
                Ok((_, Ok(Outcome::Imported(imported)))) => self.open_imported(imported),
                Ok((_, Ok(Outcome::Ask(matter)))) => self.ask_about_import(matter),
                Ok((_, Ok(Outcome::Planned(plan)))) => self.begin_update(*plan),
                Ok((_, Ok(Outcome::Nothing))) => {}
                Ok((ImportInput::Check | ImportInput::Refresh(_), Err(error))) => {
                    self.update_failed(error)
                }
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
        let is_asking = self.imports.is_asking();
        let Imports { waiting, running, .. } = &mut self.imports;
        if running.is_none() && !is_asking {
            *running = waiting.pop_front().map(|input| Job::start(input, self.project.clone()));
        }
        if running.is_some() {
            ctx.request_repaint_after_secs(0.05);
        }
    }

    pub(super) fn ask_about_import(&mut self, matter: ImportMatter) {
        self.ask(Question::Import(Box::new(ImportQuestion {
            matter,
            _turn: self.imports.turn.clone(),
        })));
    }

    pub(super) fn import_failed(&mut self, cause: impl std::fmt::Display) {
        self.report(Message::new(Severity::Error, format!("Not imported: {cause}")));
        self.request(Request::Show(PanelId::CONSOLE));
    }

    pub(super) fn open_imported(&mut self, Imported { scenes, warnings, start, .. }: Imported) {
        let entries = self.project.entries().into_iter().map(|(path, _)| path);
        let new = entries.filter(|path| !self.entries.contains_key(path));
        self.files_changed(&new.chain(Settings::path()).collect::<BTreeSet<_>>());
        if let Some(first) = start.as_ref().or(scenes.first()) {
            self.open_file(first, None);
            self.assets.reveal(first);
        }
        let names: Vec<&str> = scenes.iter().map(AssetPath::as_str).collect();
        let mut said = format!("Imported {}", names.join(", "));
        if !warnings.is_empty() {
            said += &format!(", with {}", widgets::counted(warnings.len(), "warning"));
            self.request(Request::Show(PanelId::CONSOLE));
        }
        self.imports.warnings.extend(warnings.iter().cloned());
        for warning in warnings {
            self.report(Message::new(Severity::Warning, warning));
        }
        self.report(Message::new(Severity::Info, said + "."));
    }
}
