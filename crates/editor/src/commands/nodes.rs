//! The commands that act on the selected nodes.

use belfry_edit::{EditError, clipboard, nodes, prefabs};
use belfry_scene::{Document, Node, NodeId, Place, Scene};

use super::Command;
use crate::{
    console::Severity,
    editor::Editor,
    importing::TextLevel,
    session::{Request, Session},
    widgets::counted,
};

/// Which way among siblings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Up,
    Down,
}

impl Editor {
    pub fn paste(&mut self, text: &str) {
        let session = &mut self.session;
        if !clipboard::holds_nodes(text) {
            if TextLevel::is_likely(text) {
                return self.dialogs.push(TextLevel::dialog("level", text));
            }
            return session.say(Severity::Info, "The clipboard holds no nodes.");
        }
        let (project, target) = (session.project.clone(), session.target());
        session
            .edit_selecting("Paste", |document| clipboard::paste(document, &project, text, target));
    }
}

impl Session {
    /// Edits the selected nodes, in a step named after the command, and selects those that `edit` returns.
    pub(super) fn edit_selected(
        &mut self,
        command: Command,
        edit: impl FnOnce(&mut Scene, &[NodeId]) -> Result<Vec<NodeId>, EditError>,
    ) -> bool {
        let ids = self.selection();
        self.edit_selecting(&self.step_name(command), |document| edit(&mut document.scene, &ids))
    }

    /// Edits every node of the instances that the selected nodes belong to.
    pub(super) fn edit_instances(
        &mut self,
        command: Command,
        edit: impl Fn(&mut Document, NodeId) -> Result<(), EditError>,
    ) {
        let selection = self.selection().into_iter();
        let ids: Vec<_> =
            selection.flat_map(|id| prefabs::whole_instance(self.document(), id)).collect();
        self.edit(&self.step_name(command), |document| {
            ids.into_iter().try_for_each(|id| edit(document, id))
        });
    }

    fn step_name(&self, command: Command) -> String {
        format!("{} {}", command.about().label, self.describe(&self.selection()))
    }

    /// Says whether they are on the clipboard.
    pub(super) fn copy_selected(&mut self, ctx: &egui::Context) -> bool {
        let ids = self.selection();
        let Some(text) = self.checked(clipboard::copy(self.document(), &ids)) else { return false };
        ctx.copy_text(text);
        self.say(Severity::Info, format!("Copied {}.", self.describe(&ids)));
        true
    }

    pub(super) fn delete_selected(&mut self, command: Command) {
        self.edit_selected(command, |scene, ids| nodes::delete(scene, ids).map(|()| Vec::new()));
    }

    pub(super) fn group_selected(&mut self) {
        if self.edit_selected(Command::Group, |scene, ids| {
            Ok(vec![nodes::group(scene, ids, "group")?])
        }) {
            self.request(Request::Run(Command::Rename));
        }
    }

    pub(super) fn shift_selected(&mut self, command: Command, way: Way) {
        self.edit_selected(command, |scene, ids| shift(scene, ids, way).map(|()| ids.into()));
    }

    pub(super) fn select_all(&mut self) {
        let scene = &self.document().scene;
        self.select(scene.subtree(scene.root()).skip(1).collect());
    }

    pub(super) fn open_prefab(&mut self) {
        let source = self.document().source_of(self.target());
        let open = source.map(|(_, prefab, _)| Request::Open(prefab.clone(), None));
        self.requests.extend(open);
    }

    /// One node's name, or "3 nodes": for naming undo steps.
    pub(crate) fn describe(&self, ids: &[NodeId]) -> String {
        match ids {
            [id] => {
                self.document().scene.node(*id).map(|node| node.name.clone()).unwrap_or_default()
            }
            _ => counted(ids.len(), "node"),
        }
    }

    /// Flips a tick box of the last node's, and gives the others the same.
    pub(crate) fn toggle(
        &mut self,
        ids: &[NodeId],
        verb: &str,
        switch: fn(&mut Node) -> &mut bool,
    ) {
        self.edit(&format!("{verb} {}", self.describe(ids)), |document| {
            let mut wanted = None;
            for id in ids.iter().rev() {
                if let Some(ticked) = document.scene.node_mut(*id).map(switch) {
                    *ticked = *wanted.get_or_insert(!*ticked);
                }
            }
            Ok(())
        });
    }
}

/// Moves each node past its nearest sibling that isn't moving too.
fn shift(scene: &mut Scene, ids: &[NodeId], way: Way) -> Result<(), EditError> {
    let mut tops = nodes::topmost(scene, ids);
    if way == Way::Down {
        tops.reverse();
    }
    for id in tops {
        let mut siblings: Vec<NodeId> =
            scene.parent(id).iter().flat_map(|parent| scene.children(*parent)).collect();
        if way == Way::Up {
            siblings.reverse();
        }
        if let Some(next) = siblings
            .into_iter()
            .skip_while(|sibling| *sibling != id)
            .nth(1)
            .filter(|next| !ids.contains(next))
        {
            nodes::reparent(
                scene,
                &[id],
                if way == Way::Up { Place::Before(next) } else { Place::After(next) },
            )?;
        }
    }
    Ok(())
}
