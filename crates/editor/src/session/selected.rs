//! The commands that act on the selected nodes.

use belfry_edit::{EditError, clipboard, nodes, prefabs};
use belfry_scene::{Document, Node, NodeId, Place, Scene};

use super::{Command, Request, Session, Severity, TextLevel};
use crate::widgets::counted;

/// Among siblings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Session {
    pub(crate) fn paste(&mut self, text: &str) {
        if !clipboard::holds_nodes(text) {
            if TextLevel::is_likely(text) {
                return self.ask(TextLevel::question("level", text));
            }
            return self.say(Severity::Info, "The clipboard holds no nodes.");
        }
        let (project, target) = (self.project.clone(), self.target());
        self.edit_selecting("Paste", |document| clipboard::paste(document, &project, text, target));
    }

    /// Edits the selected nodes, in a step named after the command, and selects those that `edit` returns.
    pub(crate) fn edit_selected(
        &mut self,
        command: Command,
        edit: impl FnOnce(&mut Scene, &[NodeId]) -> Result<Vec<NodeId>, EditError>,
    ) -> bool {
        let ids = self.selection();
        self.edit_selecting(&self.step_name(command), |document| edit(&mut document.scene, &ids))
    }

    /// Edits every node of the instances that the selected nodes belong to.
    pub(crate) fn edit_instances(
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
    pub(crate) fn copy_selected(&mut self, ctx: &egui::Context) -> bool {
        let ids = self.selection();
        let Some(text) = self.checked(clipboard::copy(self.document(), &ids)) else { return false };
        ctx.copy_text(text);
        self.say(Severity::Info, format!("Copied {}.", self.describe(&ids)));
        true
    }

    pub(crate) fn delete_selected(&mut self, command: Command) {
        self.edit_selected(command, |scene, ids| nodes::delete(scene, ids).map(|()| Vec::new()));
    }

    pub(crate) fn group_selected(&mut self) {
        if self.edit_selected(Command::Group, |scene, ids| {
            Ok(vec![nodes::group(scene, ids, "group")?])
        }) {
            self.request(Request::Run(Command::Rename));
        }
    }

    pub(crate) fn shift_selected(&mut self, command: Command, direction: Direction) {
        self.edit_selected(command, |scene, ids| shift(scene, ids, direction).map(|()| ids.into()));
    }

    pub(crate) fn select_all(&mut self) {
        let scene = &self.document().scene;
        self.select(scene.subtree(scene.root()).skip(1).collect());
    }

    pub(crate) fn open_prefab(&mut self) {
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

    /// Flips a tick box on the last node, and sets the others to match.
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
fn shift(scene: &mut Scene, ids: &[NodeId], direction: Direction) -> Result<(), EditError> {
    let mut tops = nodes::topmost(scene, ids);
    if direction == Direction::Down {
        tops.reverse();
    }
    for id in tops {
        let mut siblings: Vec<NodeId> =
            scene.parent(id).iter().flat_map(|parent| scene.children(*parent)).collect();
        if direction == Direction::Up {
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
                if direction == Direction::Up { Place::Before(next) } else { Place::After(next) },
            )?;
        }
    }
    Ok(())
}
