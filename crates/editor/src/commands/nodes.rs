//! The commands that act on the selected nodes.

use belfry_edit::{EditError, clipboard, nodes, prefabs};
use belfry_scene::{Node, NodeId, Place, Scene};

use super::Command;
use crate::{
    console::Severity,
    dialogs::{Dialog, Naming},
    editor::Editor,
    importing::TextLevel,
    layout::Tab,
    session::{Request, Session},
    widgets::counted,
};

impl Editor {
    pub(super) fn run_on_nodes(&mut self, command: Command, ctx: &egui::Context) {
        let session = &mut self.session;
        let (ids, last) = (session.selection(), session.target());
        let name = format!("{} {}", command.about().label, session.describe(&ids));
        match command {
            Command::Copy | Command::Cut => {
                let copied = clipboard::copy(session.document(), &ids);
                let Some(text) = session.checked(copied) else { return };
                ctx.copy_text(text);
                session.say(Severity::Info, format!("Copied {}.", session.describe(&ids)));
                if command == Command::Cut {
                    session.edit(&name, |document| nodes::delete(&mut document.scene, &ids));
                }
            }
            Command::Duplicate => {
                session
                    .edit_selecting(&name, |document| nodes::duplicate(&mut document.scene, &ids));
            }
            Command::Delete => {
                session.edit_selecting(&name, |document| {
                    nodes::delete(&mut document.scene, &ids).map(|()| vec![])
                });
            }
            Command::Rename => {
                self.panels.hierarchy.start_renaming(session, last);
                session.request(Request::Show(Tab::Hierarchy));
            }
            Command::SelectAll => {
                let scene = &session.document().scene;
                session.select(scene.subtree(scene.root()).skip(1).collect());
            }
            Command::SelectNone => session.select(Vec::new()),
            Command::Group => {
                let grouped = session.edit_selecting(&name, |document| {
                    Ok(vec![nodes::group(&mut document.scene, &ids, "group")?])
                });
                session.requests.extend(grouped.then_some(Request::Run(Command::Rename)));
            }
            Command::MoveUp | Command::MoveDown => {
                session.edit(&name, |document| {
                    shift(&mut document.scene, &ids, command == Command::MoveUp)
                });
            }
            Command::ToggleVisible => {
                session.toggle(&ids, "Hide or show", |node| &mut node.visible)
            }
            Command::ToggleLocked => {
                session.toggle(&ids, "Lock or unlock", |node| &mut node.locked)
            }
            Command::MakePrefab => {
                let suggested = session.document().scene.node(last).map_or("", |node| &node.name);
                self.dialogs.push(Dialog::name(Naming::Prefab, suggested));
            }
            Command::OpenPrefab => {
                let prefab = session
                    .document()
                    .source_of(last)
                    .map(|(_, prefab, _)| Request::Open(prefab.clone(), None));
                session.requests.extend(prefab);
            }
            Command::ApplyOverrides | Command::RevertOverrides | Command::Unpack => {
                session.edit(&name, |document| {
                    for id in ids
                        .iter()
                        .flat_map(|id| prefabs::whole_instance(document, *id))
                        .collect::<Vec<_>>()
                    {
                        match command {
                            Command::ApplyOverrides => prefabs::apply(document, id, |_| true)?,
                            Command::RevertOverrides => prefabs::revert(document, id),
                            _ => prefabs::unpack(document, id),
                        }
                    }
                    Ok(())
                });
            }
            _ => {}
        }
    }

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
fn shift(scene: &mut Scene, ids: &[NodeId], up: bool) -> Result<(), EditError> {
    let mut tops = nodes::topmost(scene, ids);
    if !up {
        tops.reverse();
    }
    for id in tops {
        let mut siblings: Vec<NodeId> =
            scene.parent(id).iter().flat_map(|parent| scene.children(*parent)).collect();
        if up {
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
                if up { Place::Before(next) } else { Place::After(next) },
            )?;
        }
    }
    Ok(())
}
