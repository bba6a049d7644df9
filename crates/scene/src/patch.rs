//! One edit of a document, kept without the nodes that it didn't touch.

use std::collections::BTreeSet;

use crate::{
    Document, NodeId, carry_over,
    scene::{Entry, Shared},
};

/// The two sides of an edit. Unlike the two documents, it doesn't keep the rest of their scenes alive.
#[derive(Clone, Debug)]
pub struct Patch {
    before: Side,
    after: Side,
}

#[derive(Clone, Debug)]
struct Side {
    /// With no nodes at all.
    shell: Document,
    /// The nodes that differ, and those above them; `None` for one that this side lacks.
    entries: Vec<(NodeId, Option<Shared<Entry>>)>,
}

impl Patch {
    pub fn between(before: &Document, after: &Document) -> Self {
        let scenes = [&before.scene, &after.scene];
        let mut waiting: Vec<_> = after.scene.changed_since(&before.scene).collect();
        waiting.extend(scenes.map(|scene| scene.root()));
        let mut ids = BTreeSet::new();
        while let Some(id) = waiting.pop() {
            if ids.insert(id) {
                waiting.extend(scenes.iter().filter_map(|scene| scene.parent(id)));
            }
        }
        let side = |document: &Document| Side {
            shell: Document { scene: document.scene.without_nodes(), ..document.clone() },
            entries: ids.iter().map(|id| (*id, document.scene.entry(*id).cloned())).collect(),
        };
        Self { before: side(before), after: side(after) }
    }

    /// Makes the edit again. Where `document` isn't as the edit found it, the changes are carried over.
    pub fn apply(&self, document: &mut Document) {
        if !self.fits(document) {
            let [before, after] = self.sides();
            return carry_over(&before, &after, document);
        }
        let mut scene = document.scene.clone();
        for (id, entry) in &self.after.entries {
            if scene.entry(*id) != entry.as_ref() {
                scene.unlink(*id);
                entry.iter().for_each(|entry| scene.link(*id, entry.clone()));
            }
        }
        let shell = self.after.shell.clone();
        *document = Document { scene: shell.scene.with_nodes_of(scene), ..shell };
    }

    fn fits(&self, document: &Document) -> bool {
        let scene = &document.scene;
        let is_touched = |id| self.before.entries.binary_search_by_key(&id, |it| it.0).is_ok();
        let mut removed = self.after.entries.iter().filter(|(_, entry)| entry.is_none());
        Document { scene: scene.without_nodes(), ..document.clone() } == self.before.shell
            && self.before.entries.iter().all(|(id, entry)| scene.entry(*id) == entry.as_ref())
            && removed.all(|(id, _)| scene.children(*id).all(is_touched))
    }

    /// The document before and after, each with only the nodes that differ and those above them.
    pub fn sides(&self) -> [Document; 2] {
        [&self.before, &self.after].map(|Side { shell, entries }| {
            let mut document = shell.clone();
            for (id, entry) in entries {
                entry.iter().for_each(|entry| document.scene.link(*id, entry.clone()));
            }
            document
        })
    }

    /// Roughly the memory that it keeps alive, beyond what the patch before it does.
    pub fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let (before, after) = (&self.before, &self.after);
        let differing = before.entries.iter().zip(&after.entries).filter(|(old, new)| old != new);
        let nodes = differing.flat_map(|(old, new)| old.1.iter().chain(&new.1));
        size_of::<Self>()
            + 2 * size_of_val(&before.entries[..])
            + nodes.map(|entry| entry.node.bytes()).sum::<usize>()
            + after.shell.bytes_beyond(&before.shell)
            + earlier.map_or(0, |earlier| before.shell.bytes_beyond(&earlier.after.shell))
    }
}
