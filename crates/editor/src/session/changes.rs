//! The changes made by hand to one scene in Play, as rows to tick.

use std::collections::BTreeSet;

use belfry_reflect::Value;
use belfry_scene::{Address, AssetPath, Document, Node, NodeId, Owner, Place, Scene, ScriptTables};

use super::play_edits::EditedScene;
use crate::{
    log::Logged,
    widgets::{self, short_pair},
};

pub struct Changes {
    pub scene: EditedScene,
    pub rows: Vec<Row>,
}

pub struct Row {
    change: Change,
    pub text: String,
    pub ticked: bool,
}

#[derive(PartialEq)]
enum Change {
    Field(NodeId, Address),
    Added(NodeId),
    Removed(NodeId),
    Moved(NodeId),
    /// A tilemap or a tileset.
    File(AssetPath),
    Settings,
}

impl Changes {
    /// `None` if they are the same.
    pub fn of(
        EditedScene { before, mut after }: EditedScene,
        scripts: &ScriptTables,
    ) -> Option<Self> {
        let changed: BTreeSet<_> = after.scene.changed_since(&before.scene).collect();
        let mut rows = Vec::new();
        for id in changed {
            if before.scene.node(id).is_none() {
                after
                    .scene
                    .node_mut(id)
                    .into_iter()
                    .for_each(|node| reset_live_values(node, scripts));
            }
            rows.extend(node_rows(&before.scene, &after.scene, id, scripts));
        }
        rows.sort_by(|a, b| a.1.cmp(&b.1));
        let maps =
            after.tilemaps.iter().filter(|(path, map)| before.tilemaps.get(*path) != Some(map));
        let sets =
            after.tilesets.iter().filter(|(path, set)| before.tilesets.get(*path) != Some(set));
        let file = |path: &AssetPath, noun| {
            (Change::File(path.clone()), format!("{noun} {}", path.stem()))
        };
        rows.extend(maps.map(|(path, _)| file(path, "Tiles of")));
        rows.extend(sets.map(|(path, _)| file(path, "Tileset")));
        rows.extend(
            (before.settings != after.settings)
                .then(|| (Change::Settings, "Project settings".into())),
        );
        let rows: Vec<_> =
            rows.into_iter().map(|(change, text)| Row { change, text, ticked: true }).collect();
        (!rows.is_empty()).then_some(Self { scene: EditedScene { before, after }, rows })
    }

    /// The scene with only the ticked changes.
    pub fn ticked(&self) -> Document {
        let (before, mut kept) = (&self.scene.before, self.scene.after.clone());
        let unticked = || self.rows.iter().filter(|row| !row.ticked).map(|row| &row.change);
        for change in unticked() {
            match change {
                Change::Field(id, _) => {
                    let Some((was, now)) =
                        before.scene.node(*id).zip(self.scene.after.scene.node(*id))
                    else {
                        continue;
                    };
                    let mut node = was.clone();
                    for (address, value) in now.differences(was) {
                        if unticked().all(|other| *other != Change::Field(*id, address.clone())) {
                            node.apply(&address, value)
                                .log_error("can't leave out an unticked change");
                        }
                    }
                    kept.scene.node_mut(*id).into_iter().for_each(|slot| *slot = node.clone());
                }
                Change::Added(id) => {
                    kept.scene.remove(*id).log_error("can't leave out an unticked change")
                }
                Change::Removed(top) => before.scene.subtree(*top).for_each(|id| {
                    if let Some((parent, node)) = before.scene.parent(id).zip(before.scene.node(id))
                    {
                        kept.scene
                            .insert_ordered(id, parent, before.scene.order(id), node.clone())
                            .log_error("can't leave out an unticked change");
                    }
                }),
                Change::Moved(id) => {
                    let Some(parent) = before.scene.parent(*id) else { continue };
                    let mut later = before.scene.children(parent).skip_while(|it| it != id).skip(1);
                    let next = later.find(|next| kept.scene.parent(*next) == Some(parent));
                    kept.scene
                        .move_to(*id, next.map_or(Place::Inside(parent), Place::Before))
                        .log_error("can't leave out an unticked change");
                }
                // What the kept scene lacks is left as it is.
                Change::File(path) => {
                    drop((kept.tilemaps.remove(path), kept.tilesets.remove(path)))
                }
                Change::Settings => kept.settings = before.settings.clone(),
            }
        }
        kept
    }
}

/// A node that was copied in Play carries the live values of that moment.
fn reset_live_values(node: &mut Node, scripts: &ScriptTables) {
    for owner in node.components.iter().map(|component| component.owner()).collect::<Vec<_>>() {
        let fields = owner.schema(scripts).into_iter().flat_map(|schema| &schema.fields);
        for field in fields.filter(|field| field.readonly) {
            node.write(&owner.at(&*field.name), field.default.clone(), scripts)
                .log_error("can't reset a live value");
        }
    }
}

fn node_rows(
    before: &Scene,
    after: &Scene,
    id: NodeId,
    scripts: &ScriptTables,
) -> Vec<(Change, String)> {
    // A node that came or went with its parent needs no row of its own.
    let is_top =
        |from: &Scene, other: &Scene| from.parent(id).is_some_and(|it| other.node(it).is_some());
    match (before.node(id), after.node(id)) {
        (None, Some(now)) if is_top(after, before) => {
            vec![(Change::Added(id), format!("{} added", now.name))]
        }
        (Some(was), None) if is_top(before, after) => {
            vec![(Change::Removed(id), format!("{} deleted", was.name))]
        }
        (Some(was), Some(now)) => {
            let had = |address: &Address| {
                address.owner == Owner::Node
                    || address.path.is_empty()
                    || was.component(&address.owner).is_some()
            };
            let fields = now.differences(was).into_iter().filter(|(address, _)| had(address));
            let row = |(address, _): (Address, _)| {
                let text = format!("{} · {}", now.name, field_text(was, now, &address, scripts));
                (Change::Field(id, address), text)
            };
            let moved =
                (before.parent(id), before.order(id)) != (after.parent(id), after.order(id));
            let moved =
                moved.then(|| (Change::Moved(id), format!("{} moved in the Hierarchy", now.name)));
            fields.map(row).chain(moved).collect()
        }
        _ => Vec::new(),
    }
}

fn field_text(was: &Node, now: &Node, address: &Address, scripts: &ScriptTables) -> String {
    let owner = &address.owner;
    let field = owner.schema(scripts).ok().and_then(|schema| schema.resolve(&address.path).ok());
    let Some((field, _)) = field else {
        let verb = if now.component(owner).is_some() { "added" } else { "removed" };
        return format!("{} {verb}", owner.label());
    };
    let text = |node: &Node| match node.read(address, scripts).ok()? {
        Value::Float(number) => Some(widgets::number_text(number)),
        Value::Vec2(pair) => Some(short_pair(pair)),
        Value::Bool(ticked) => Some(if ticked { "on" } else { "off" }.into()),
        value @ (Value::Int(_) | Value::Word(_) | Value::Text(_)) => Some(value.to_string()),
        _ => None,
    };
    match text(was).zip(text(now)) {
        Some((was, now)) => format!("{} {was} → {now}", field.label),
        None => field.label.to_string(),
    }
}
