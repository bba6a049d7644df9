//! Selecting, editing and undoing, in the scene or in the running game.

use std::collections::BTreeSet;

use belfry_edit::{EditError, Snapshot};
use belfry_scene::{Document, NodeId, components::TilemapComponent};

use super::{Session, Severity};

impl Session {
    /// The last is the one that was picked last.
    pub fn selection(&self) -> Vec<NodeId> {
        let picked = &self.tab().open.history.now().selection;
        picked.iter().copied().filter(|id| self.document().scene.node(*id).is_some()).collect()
    }

    /// Also opens the Hierarchy's folds down to them.
    pub(crate) fn select(&mut self, ids: Vec<NodeId>) {
        let scene = &self.document().scene;
        let above: BTreeSet<u64> =
            ids.iter().flat_map(|id| scene.lineage(*id).skip(1)).map(|id| id.0).collect();
        let tab = self.tab_mut();
        tab.view.expanded.extend(above);
        tab.open.history.select(ids);
    }

    /// Adds a node to the selection, or takes it out.
    pub(crate) fn toggle_selected(&mut self, id: NodeId) {
        let mut selection = self.selection();
        match selection.iter().position(|other| *other == id) {
            Some(index) => drop(selection.remove(index)),
            None => selection.push(id),
        }
        self.select(selection);
    }

    /// The node that new ones go under.
    pub(crate) fn target(&self) -> NodeId {
        self.selection().last().copied().unwrap_or(self.document().scene.root())
    }

    /// Edits the document, as part of the undo step `name`. The step ends when the gesture does.
    /// In Play it edits the running world instead. A refusal is reported, and changes nothing.
    pub(crate) fn edit<T>(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Document) -> Result<T, EditError>,
    ) -> Option<T> {
        let result = match &mut self.play {
            Some(play) => {
                let mut document = play.view().clone();
                edit(&mut document).inspect(|_| play.edit_by_hand(document, &self.project))
            }
            None => self.scenes[self.current].open.history.change(name, |now: &mut Snapshot| {
                let (before, result) = (now.document.clone(), edit(&mut now.document)?);
                now.document.check_edit(&before)?;
                Ok(result)
            }),
        };
        self.status = None;
        self.checked(result)
    }

    /// Like [`Session::edit`], and selects the nodes that it returns.
    pub(crate) fn edit_selecting(
        &mut self,
        name: &str,
        edit: impl FnOnce(&mut Document) -> Result<Vec<NodeId>, EditError>,
    ) -> bool {
        let before = self.document().clone();
        let made = self.edit(name, edit);
        if may_name_new_files(&before, self.document()) {
            self.load_references();
        }
        made.map(|ids| self.select(ids)).is_some()
    }

    pub(crate) fn undo(&mut self) {
        let history = &mut self.tab_mut().open.history;
        history.undo();
        let said = format!("Undid: {}", history.names().nth(history.done()).unwrap_or_default());
        self.say(Severity::Info, said);
    }

    pub(crate) fn redo(&mut self) {
        let history = &mut self.tab_mut().open.history;
        let said = format!("Redid: {}", history.names().nth(history.done()).unwrap_or_default());
        history.redo();
        self.say(Severity::Info, said);
    }

    /// Call it after an edit that may have named a tilemap, a tileset or a prefab that wasn't loaded.
    pub(crate) fn load_references(&mut self) {
        match &mut self.play {
            Some(play) => {
                let mut document = play.view().clone();
                self.project.load_tiles(&mut document);
                play.adopt(document);
            }
            None => self.tab_mut().open.load_references(),
        }
    }
}

/// Loading what a scene names reads every node, which most edits needn't wait for.
fn may_name_new_files(before: &Document, after: &Document) -> bool {
    let shows_map =
        |id| after.scene.node(id).is_some_and(|it| it.get::<TilemapComponent>().is_some());
    before.files() != after.files()
        || !before.tilemaps.ptr_eq(&after.tilemaps)
        || after.scene.changed_since(&before.scene).any(shows_map)
}
