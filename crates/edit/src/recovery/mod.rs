//! Unsaved edits, kept in `.belfry/recovery` in case the editor dies.
//!
//! Each editor has one file there, and holds a lock beside it. A file whose lock is free was left
//! by an editor that is gone.

mod lost;
mod side_file;

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        mpsc::{Receiver, Sender, channel},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use belfry_scene::{AssetPath, Document, Project};
pub use lost::LostWork;
use side_file::SideFile;
pub use side_file::{Draft, Drafts, SceneDrafts};

use crate::open_scene::{Stamp, hash};

/// Edits gather for this long before they are written.
const DELAY: Duration = Duration::from_secs(1);

/// All that is unsaved. Making and comparing one is cheap enough for every frame.
#[derive(Clone, Default, PartialEq)]
pub struct Unsaved {
    pub scenes: Vec<SceneEdits>,
    pub texts: Vec<Draft>,
}

/// From [`OpenScene::edits`](crate::OpenScene::edits).
#[derive(Clone, PartialEq)]
pub struct SceneEdits {
    pub(crate) document: Document,
    pub(crate) saved: Document,
    pub(crate) stamps: BTreeMap<AssetPath, Stamp>,
}

impl SceneEdits {
    /// What saving would write.
    pub fn changed_texts(&self) -> Vec<(AssetPath, String)> {
        let changed = self.document.changed_files(&self.saved).into_iter();
        changed.filter_map(|path| self.document.file_text(&path).map(|text| (path, text))).collect()
    }
}

impl Draft {
    /// `text` is an edit of a file that read `original`.
    pub fn of_text(path: &AssetPath, text: &str, original: &str) -> Self {
        Self { path: path.clone(), text: text.into(), base: Some(hash(original.as_bytes())) }
    }
}

impl Unsaved {
    fn into_drafts(self) -> Drafts {
        let of_scene = |SceneEdits { document, saved, stamps }| {
            let draft = |path: AssetPath| {
                let (text, base) =
                    (document.file_text(&path)?, stamps.get(&path).copied().flatten());
                Some(Draft { path, text, base })
            };
            let files: Vec<_> =
                document.changed_files(&saved).into_iter().filter_map(draft).collect();
            (!files.is_empty()).then(|| SceneDrafts { scene: document.path.clone(), files })
        };
        Drafts { scenes: self.scenes.into_iter().filter_map(of_scene).collect(), texts: self.texts }
    }
}

/// Writes on a thread of its own. Dropping it, as a panic does, writes what is still waiting.
pub struct Recovery {
    latest: Unsaved,
    restored: Vec<LostWork>,
    worker: Option<(Arc<Sender<Message>>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

enum Message {
    /// What is unsaved now, and the lost work that has become part of it.
    Keep(Unsaved, Vec<LostWork>),
    /// Write what is waiting at once, and then drop this.
    Flush(Sender<()>),
}

impl Recovery {
    /// Writes nothing until something is unsaved.
    pub fn start(project: &Project) -> Self {
        let ((sender, updates), (report, failures)) = (channel(), channel());
        let (file, unstarted) = (SideFile::new(project), report.clone());
        let thread = thread::Builder::new().name("recovery".into());
        let thread = thread.spawn(move || work(file, &updates, &report));
        let thread = thread.map_err(|error| unstarted.send(error.to_string())).ok();
        let worker = thread.map(|thread| (Arc::new(sender), thread));
        Self { latest: Unsaved::default(), restored: Vec::new(), worker, failures }
    }

    /// Replaces what is kept. With nothing unsaved, the file goes.
    pub fn keep(&mut self, unsaved: Unsaved) {
        if let Some((sender, _)) = &self.worker
            && (unsaved != self.latest || !self.restored.is_empty())
        {
            self.latest = unsaved.clone();
            if sender.send(Message::Keep(unsaved, std::mem::take(&mut self.restored))).is_err() {
                tracing::error!("unsaved edits aren't kept aside: the thread has stopped");
            }
        }
    }

    /// A function for any thread, which returns once all that was kept has been written. It says
    /// whether this recovery was still running.
    pub fn flusher(&self) -> impl Fn() -> bool + Send + use<> {
        let worker =
            self.worker.as_ref().map(|(sender, _)| Arc::downgrade(sender)).unwrap_or_default();
        move || {
            let (waiter, written) = channel();
            let is_running =
                worker.upgrade().is_some_and(|it| it.send(Message::Flush(waiter)).is_ok());
            // Nothing is ever sent: the worker drops its end when it has written.
            written.iter().for_each(drop);
            is_running
        }
    }

    /// Discards work that has been restored, once the next [`Recovery::keep`] is safely written.
    pub fn take_over(&mut self, restored: LostWork) {
        self.restored.push(restored);
    }

    /// Why edits have stopped being kept. Each spell of failures is told once.
    pub fn failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            if thread.join().is_err() {
                tracing::error!("the thread that keeps unsaved edits panicked");
            }
        }
    }
}

fn work(mut file: SideFile, updates: &Receiver<Message>, report: &Sender<String>) {
    let (mut restored, mut failing) = (Vec::new(), false);
    while let Ok(message) = updates.recv() {
        let Message::Keep(mut unsaved, lost) = message else { continue };
        restored.extend(lost);
        let (due, mut waiter) = (Instant::now() + DELAY, None);
        // What has just been saved must not be offered back, so that doesn't wait.
        while unsaved != Unsaved::default()
            && waiter.is_none()
            && let Some(left) = due.checked_duration_since(Instant::now())
            && let Ok(message) = updates.recv_timeout(left)
        {
            match message {
                Message::Keep(newer, lost) => {
                    unsaved = newer;
                    restored.extend(lost);
                }
                Message::Flush(sender) => waiter = Some(sender),
            }
        }
        let written = file.write(&unsaved.into_drafts());
        match &written {
            Ok(()) => restored.drain(..).for_each(LostWork::discard),
            Err(error) if !failing => {
                if report.send(error.to_string()).is_err() {
                    tracing::error!("unsaved edits can't be kept aside: {error}");
                }
            }
            Err(_) => {}
        }
        failing = written.is_err();
    }
}
