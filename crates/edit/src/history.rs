//! Undo, as a list of snapshots.

use std::collections::VecDeque;

use belfry_scene::{Document, NodeId};

/// Older steps are forgotten.
const MAX_STEPS: usize = 1000;

/// What undo puts back.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub document: Document,
    /// The last is the one that was picked last.
    pub selection: Vec<NodeId>,
}

#[derive(Clone, Debug)]
struct Step {
    name: String,
    before: Snapshot,
    after: Snapshot,
}

/// Changes gather in an open transaction until [`History::commit`], so a whole drag is one step.
#[derive(Clone, Debug)]
pub struct History {
    now: Snapshot,
    steps: VecDeque<Step>,
    /// How many of the steps are done rather than undone.
    done: usize,
    /// The open transaction's name, and what it started from.
    open: Option<(String, Snapshot)>,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self {
            now: Snapshot { document, selection: Vec::new() },
            steps: VecDeque::new(),
            done: 0,
            open: None,
        }
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    pub fn document(&self) -> &Document {
        &self.now.document
    }

    /// Selecting is no step of its own.
    pub fn select(&mut self, selection: Vec<NodeId>) {
        self.now.selection = selection;
    }

    /// Edits inside the transaction `name`, after committing any other. A failed edit changes nothing.
    pub fn change<T, E>(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Snapshot) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut changed = self.now.clone();
        let result = edit(&mut changed)?;
        changed.document.scene.lay_out_stacks(Some(&self.now.document.scene));
        if self.open.as_ref().is_some_and(|(open, _)| open != name) {
            self.commit();
        }
        let before = std::mem::replace(&mut self.now, changed);
        self.open.get_or_insert((name.into(), before));
        Ok(result)
    }

    /// Closes the open transaction. One that changed nothing leaves no step, and keeps what can be redone.
    pub fn commit(&mut self) {
        let Some((name, before)) = self.open.take() else { return };
        if before.document != self.now.document {
            self.steps.truncate(self.done);
            self.steps.push_back(Step { name, before, after: self.now.clone() });
            if self.steps.len() > MAX_STEPS {
                self.steps.pop_front();
            }
            self.done = self.steps.len();
        }
    }

    /// Takes back the open transaction, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.open.take().map(|(_, before)| self.now = before).is_some()
    }

    /// Every step's name, oldest first.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    /// How many steps are done. The rest can be redone.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to(&mut self, done: usize) {
        self.commit();
        let snapshot = match done.cmp(&self.done) {
            std::cmp::Ordering::Less => self.steps.get(done).map(|step| &step.before),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => self.steps.get(done - 1).map(|step| &step.after),
        };
        if let Some(snapshot) = snapshot {
            (self.now, self.done) = (snapshot.clone(), done);
        }
    }

    pub fn undo(&mut self) {
        self.commit();
        self.go_to(self.done.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.commit();
        self.go_to(self.done + 1);
    }

    /// Swaps in a document that differs only by files loaded since; that is no step.
    pub(crate) fn replace(&mut self, document: Document) {
        self.now.document = document;
    }

    /// Changes every snapshot, for what undo can't take back, such as a file that has moved.
    pub(crate) fn rewrite(&mut self, change: impl Fn(&mut Document)) {
        self.commit();
        let past = self.steps.iter_mut().flat_map(|step| [&mut step.before, &mut step.after]);
        past.chain([&mut self.now]).for_each(|snapshot| change(&mut snapshot.document));
    }
}
