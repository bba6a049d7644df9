//! Why something in a scene will do nothing.

mod arrivals;
mod clips;
mod variables;
mod wiring;

pub use arrivals::unknown_arrivals;
use belfry_reflect::Value;
use belfry_scene::{
    AssetPath, Document, Layers, Node, NodeId, Origin, Owner, ScriptTables,
    components::{Area, CharacterBody, Component, ComponentKind, OnNode, TilemapComponent},
};
pub use clips::unknown_clips;

use crate::fields::needed_by;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub node: NodeId,
    /// What is wrong and what comes of it, without the node's name.
    pub text: String,
}

/// Lists a scene's problems as the Hierarchy lists their nodes. `exists` says whether a file is there.
pub fn find(
    document: &Document,
    scripts: &ScriptTables,
    exists: &dyn Fn(&AssetPath) -> bool,
) -> Vec<Problem> {
    let scene = &document.scene;
    let layers_of = |counts: fn(&CharacterBody) -> bool| {
        let bodies = scene.all::<CharacterBody>().filter(|(_, body)| counts(body));
        Layers(bodies.fold(0, |all, (_, body)| all | body.layer.0))
    };
    let (body_layers, player_layers) = (layers_of(|_| true), layers_of(CharacterBody::is_player));
    let area_layers = Layers(scene.all::<Area>().fold(0, |all, (_, area)| all | area.layer.0));
    let check = Check { document, scripts, exists, body_layers, player_layers, area_layers };
    let mut problems = Vec::new();
    for (id, node) in scene.subtree(scene.root()).filter_map(|id| Some((id, scene.node(id)?))) {
        let mut report = |text: String| problems.push(Problem { node: id, text });
        check.references(node, &mut report);
        for component in &node.components {
            check.component(OnNode { scene, id, node }, component, &mut report);
        }
        check.effector(node, &mut report);
        check.bare_area(OnNode { scene, id, node }, &mut report);
        check.own_actions(id, &mut report);
        check.words(node, &mut report);
    }
    let orphaned = "its parent is missing, or lies below it, as a merge can leave it. It hangs on the root until it is moved";
    problems.extend(scene.orphans().map(|node| Problem { node, text: orphaned.into() }));
    problems
}

struct Check<'a> {
    document: &'a Document,
    scripts: &'a ScriptTables,
    exists: &'a dyn Fn(&AssetPath) -> bool,
    body_layers: Layers,
    player_layers: Layers,
    area_layers: Layers,
}

type Report<'a> = &'a mut dyn FnMut(String);

impl Check<'_> {
    fn references(&self, node: &Node, report: Report<'_>) {
        let held = |path: &AssetPath| {
            self.document.tilemaps.contains_key(path) || self.document.prefabs().contains_key(path)
        };
        node.clone().visit_references(&mut |value| match value {
            Value::Asset(path) if !held(path) && !(self.exists)(path) => {
                let kind = path.kind().map_or("file".into(), |kind| kind.to_string());
                report(format!(
                    "the {kind} {path} is missing. The reference is kept for when it is back"
                ));
            }
            _ => {}
        });
        for tileset in node
            .get::<TilemapComponent>()
            .and_then(|shown| self.document.tilemaps.get(shown.map.as_ref()?))
            .iter()
            .flat_map(|map| &map.tilesets)
        {
            let Some(tileset) = self.document.tilesets.get(tileset) else { continue };
            let pictures = tileset
                .tiles
                .values()
                .filter_map(|tile| tile.picture.as_ref())
                .chain(&tileset.picture);
            pictures
                .filter(|path| !(self.exists)(path))
                .for_each(|path| report(format!("its tiles' picture {path} is missing")));
        }
        if let Origin::Instance { prefab, unused } = &node.origin
            && held(prefab)
        {
            unused.iter().for_each(|(key, _)| {
                report(format!("its override `{key}` fits nothing in {prefab}. It is kept"))
            });
        }
        node.extra_fields.iter().for_each(|(name, _)| {
            report(format!("`{name}` is not a field of a node. It is kept, and does nothing"))
        });
    }

    fn component(&self, on: OnNode<'_>, component: &Component, report: Report<'_>) {
        let node = on.node;
        let owner = component.owner();
        let label = owner.label();
        let Ok(schema) = owner.schema(self.scripts) else {
            let hint = ComponentKind::from_name(label)
                .map(|it| format!(". Files call the built-in one \"{}\"", it.name()))
                .unwrap_or_default();
            return report(format!(
                "no working script defines `{label}`, so it does nothing. Its values are kept{hint}"
            ));
        };
        if let Some(needed) = needed_by(&owner, self.scripts)
            .filter(|needed| node.component(&Owner::Builtin(*needed)).is_none())
        {
            report(format!("its {label} does nothing, because the node has no {}", needed.label()));
        }
        if let Some(builtin) = component.builtin() {
            builtin.problems(on).into_iter().for_each(&mut *report);
            self.visitors(on, builtin.kind(), report);
            self.actions(component, report);
            self.variables(node, component, report);
        }
        for (path, value) in &component.extra_fields {
            if let Err(error) = schema.accept_at(path, value.clone()) {
                report(format!("its {label} keeps a value that does nothing: {error}"));
            }
        }
    }
}
