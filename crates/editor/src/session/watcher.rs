//! Watching for files that change on the disk.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use belfry_scene::{AssetPath, Project};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Programs save in several steps, so a file is read only once it has been left alone this long.
const SETTLE: Duration = Duration::from_millis(80);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    waiting: FileEvents,
    last_event_at: Instant,
    /// So that an error which keeps coming is told once.
    last_error: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct FileEvents {
    /// Files and folders.
    pub changed: BTreeSet<AssetPath>,
    /// Events were lost, so any file may have changed.
    pub rescan: bool,
    pub errors: Vec<String>,
}

impl Watcher {
    pub fn start(project: &Project, ctx: egui::Context) -> notify::Result<Self> {
        let (sender, events) = channel();
        let mut watcher = RecommendedWatcher::new(
            move |event: notify::Result<Event>| {
                // Reading a file is an event too, and our own reloads would never end.
                let is_read = event.as_ref().is_ok_and(|event| event.kind.is_access());
                if !is_read && sender.send(event).is_ok() {
                    ctx.request_repaint();
                }
            },
            notify::Config::default().with_follow_symlinks(false),
        )?;
        // Not the whole folder: beside the project there may be a build or a git history.
        watcher.watch(project.root(), RecursiveMode::NonRecursive)?;
        let (waiting, last_error) = Default::default();
        let mut watcher =
            Self { watcher, events, waiting, last_event_at: Instant::now(), last_error };
        watcher.watch_top_folders(project);
        Ok(watcher)
    }

    /// One that isn't there yet is heard of when it is made.
    fn watch_top_folders(&mut self, project: &Project) {
        for folder in Project::TOP_FOLDERS.iter().map(|folder| project.root().join(folder)) {
            if folder.is_dir()
                && project.leads_inside(&folder)
                && let Err(error) = self.watcher.watch(&folder, RecursiveMode::Recursive)
            {
                self.note_error(&error);
            }
        }
    }

    fn note_error(&mut self, error: &notify::Error) {
        let cause = notify_cause(error);
        if cause != self.last_error {
            self.waiting.errors.push(error.to_string());
            self.last_error = cause;
        }
    }

    fn note_event(&mut self, project: &Project, event: notify::Result<Event>) {
        self.last_event_at = Instant::now();
        match event {
            Ok(event) => {
                let is_top = |path: &Path| {
                    Project::TOP_FOLDERS.iter().any(|folder| project.root().join(folder) == path)
                };
                self.waiting.rescan |=
                    event.need_rescan() || event.paths.iter().any(|it| is_top(it));
                self.waiting
                    .changed
                    .extend(event.paths.iter().filter_map(|it| project.asset_path(it)));
            }
            Err(error) => {
                self.waiting.rescan = true;
                self.note_error(&error);
            }
        }
    }

    /// What has changed and settled.
    pub fn poll(&mut self, project: &Project, ctx: &egui::Context) -> FileEvents {
        while let Ok(event) = self.events.try_recv() {
            self.note_event(project, event);
        }
        if self.waiting != FileEvents::default() && self.last_event_at.elapsed() < SETTLE {
            ctx.request_repaint_after(SETTLE);
            return FileEvents::default();
        }
        // Folders that were made meanwhile have no watch yet.
        if self.waiting.rescan {
            self.watch_top_folders(project);
        }
        std::mem::take(&mut self.waiting)
    }
}

/// The same for each path that one fault strikes.
fn notify_cause(error: &notify::Error) -> String {
    format!("{:?}", error.kind)
}

#[cfg(test)]
mod tests {
    use notify::{EventKind, event::Flag};

    use super::*;

    #[test]
    fn lost_events_and_errors_ask_for_a_rescan_and_each_error_is_told_once() {
        let project = Project::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut watcher = Watcher::start(&project, egui::Context::default()).unwrap();
        watcher.note_event(&project, Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)));
        assert_eq!(
            std::mem::take(&mut watcher.waiting),
            FileEvents { rescan: true, ..FileEvents::default() }
        );

        (0..3).for_each(|_| {
            watcher.note_event(&project, Err(notify::Error::generic("no more watches")))
        });
        assert!(watcher.waiting.rescan);
        assert_eq!(watcher.waiting.errors, ["no more watches"]);
    }
}
