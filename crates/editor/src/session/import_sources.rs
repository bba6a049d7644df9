//! Watching the files that the project's scenes are linked to.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use belfry_import::Link;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::importing::ImportInput;
use crate::{
    log::Logged,
    session::{Message, Session, Severity},
};

/// LDtk writes a project's files one after another.
const SETTLE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Sources {
    /// The version of the project's files that `links` were read at; `None` before the first time.
    read_at: Option<u64>,
    links: Vec<Link>,
    watch: Option<(RecommendedWatcher, Receiver<PathBuf>)>,
    /// The names of the files that have been saved, and when the last was.
    saved: BTreeSet<PathBuf>,
    changed_at: Option<Instant>,
}

/// Folders are watched, since saving may replace a file with another.
fn watch(
    files: BTreeSet<PathBuf>,
    ctx: egui::Context,
) -> notify::Result<(RecommendedWatcher, Receiver<PathBuf>)> {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    for file in &files {
        if let Some((folder, name)) =
            file.parent().and_then(|it| dunce::canonicalize(it).ok()).zip(file.file_name())
        {
            names.entry(folder).or_default().insert(name.to_owned());
        }
    }
    let (folders, (tell, told)) = (Vec::from_iter(names.keys().cloned()), channel());
    let is_source = move |file: &PathBuf| {
        file.parent()
            .and_then(|it| names.get(it))
            .zip(file.file_name())
            .is_some_and(|(all, it)| all.contains(it))
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let event = event.or_log("can't watch an imported file").filter(|it| !it.kind.is_access());
        for name in event
            .iter()
            .flat_map(|it| &it.paths)
            .filter(|it| is_source(it))
            .filter_map(|it| it.file_name())
        {
            if tell.send(name.into()).is_ok() {
                ctx.request_repaint();
            }
        }
    })?;
    folders.iter().try_for_each(|it| watcher.watch(it, RecursiveMode::NonRecursive))?;
    Ok((watcher, told))
}

impl Sources {
    fn listen(&mut self) {
        for name in self.watch.iter().flat_map(|(_, told)| told.try_iter()) {
            self.saved.insert(name);
            self.changed_at = Some(Instant::now());
        }
    }
}

impl Session {
    pub(super) fn poll_sources(&mut self, ctx: &egui::Context) {
        let sources = &mut self.imports.sources;
        sources.listen();
        if sources.changed_at.take_if(|it| it.elapsed() >= SETTLE).is_some() {
            let saved = std::mem::take(&mut sources.saved);
            let is_saved =
                |file: &PathBuf| file.file_name().is_some_and(|it| saved.contains(Path::new(it)));
            let links = sources
                .links
                .iter()
                .filter(|link| link.sources(&self.project).iter().any(is_saved));
            Vec::from_iter(links.map(|it| it.name().to_owned()))
                .iter()
                .for_each(|it| self.imports.queue_update(it));
        } else if sources.changed_at.is_some() {
            ctx.request_repaint_after(SETTLE);
        }
        let read_at = self.imports.sources.read_at.replace(self.files_version);
        if read_at != Some(self.files_version) {
            self.follow_links(ctx, read_at.is_none());
        }
    }

    fn follow_links(&mut self, ctx: &egui::Context, is_first: bool) {
        let all = Link::all(&self.project);
        if is_first && !all.is_empty() {
            self.imports.waiting.push_back(ImportInput::Check);
        }
        let links = Vec::from_iter(all.into_iter().flatten());
        let files = |links: &[Link]| {
            BTreeSet::from_iter(links.iter().flat_map(|it| it.sources(&self.project)))
        };
        let (before, now) = (files(&self.imports.sources.links), files(&links));
        self.imports.sources.links = links;
        if now == before {
            return;
        }
        match watch(now, ctx.clone()) {
            Ok(new) => {
                self.imports.sources.listen();
                self.imports.sources.watch = Some(new);
            }
            Err(error) => self.report(Message::new(
                Severity::Warning,
                format!("Imported maps won't update by themselves: {error}"),
            )),
        }
    }
}
