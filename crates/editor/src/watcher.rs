//! Hearing of files that change on the disk.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use belfry_scene::{AssetPath, Project};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// Programs save in several steps, so a file is read only once it has been left alone this long.
const SETTLE: Duration = Duration::from_millis(80);

pub struct Watcher {
    watcher: RecommendedWatcher,
    heard: Receiver<PathBuf>,
    waiting: BTreeSet<AssetPath>,
    last_heard: Instant,
}

impl Watcher {
    pub fn start(project: &Project, ctx: egui::Context) -> notify::Result<Self> {
        let (sender, heard) = channel();
        let mut watcher = RecommendedWatcher::new(
            move |event: notify::Result<notify::Event>| {
                // Reading a file is an event too, and our own reloads would never end.
                let paths = event
                    .into_iter()
                    .filter(|event| !event.kind.is_access())
                    .flat_map(|event| event.paths);
                if paths.filter(|path| sender.send(path.clone()).is_ok()).count() > 0 {
                    ctx.request_repaint();
                }
            },
            notify::Config::default().with_follow_symlinks(false),
        )?;
        // Not the whole folder: beside the project there may be a build or a git history.
        watcher.watch(project.root(), RecursiveMode::NonRecursive)?;
        let mut watcher =
            Self { watcher, heard, waiting: BTreeSet::new(), last_heard: Instant::now() };
        for folder in Project::TOP_FOLDERS {
            watcher.watch_if_top(project, &project.root().join(folder));
        }
        Ok(watcher)
    }

    fn watch_if_top(&mut self, project: &Project, path: &std::path::Path) {
        if Project::TOP_FOLDERS.iter().any(|folder| project.root().join(folder) == path)
            && project.leads_inside(path)
        {
            // A folder that isn't there yet is heard of when it is made.
            self.watcher.watch(path, RecursiveMode::Recursive).ok();
        }
    }

    /// The files and folders that have changed and settled.
    pub fn poll(&mut self, project: &Project, ctx: &egui::Context) -> BTreeSet<AssetPath> {
        for path in self.heard.try_iter().collect::<Vec<_>>() {
            self.watch_if_top(project, &path);
            self.waiting.extend(project.asset_path(&path));
            self.last_heard = Instant::now();
        }
        if !self.waiting.is_empty() && self.last_heard.elapsed() < SETTLE {
            ctx.request_repaint_after(SETTLE);
            return BTreeSet::new();
        }
        std::mem::take(&mut self.waiting)
    }
}
