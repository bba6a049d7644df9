//! Why something in a scene will do nothing.

mod clips;
mod kit;

use belfry_reflect::Value;
use belfry_scene::{
    AssetPath, Document, Layers, Node, NodeId, Origin, Owner, ScriptTables,
    components::{
        Area, Camera, CharacterBody, Collider, Component, Effector, EffectorKind, Shape, Signal,
        Sprite, TilemapComponent,
    },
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
    let body_layers =
        Layers(scene.all::<CharacterBody>().fold(0, |all, (_, body)| all | body.layer.0));
    let check = Check { document, scripts, exists, body_layers };
    let mut problems = Vec::new();
    for (id, node) in scene.subtree(scene.root()).filter_map(|id| Some((id, scene.node(id)?))) {
        let mut report = |text: String| problems.push(Problem { node: id, text });
        check.references(node, &mut report);
        node.components.iter().for_each(|component| check.component(node, component, &mut report));
        check.shapes(node, &mut report);
        check.effector(node, &mut report);
        check.signal(node, &mut report);
        check.kit(id, node, &mut report);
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
        if node.get::<Sprite>().is_some_and(|sprite| sprite.texture.is_none()) {
            report("its Sprite has no Texture, so it shows only a placeholder".into());
        }
        if node.get::<TilemapComponent>().is_some_and(|shown| shown.map.is_none()) {
            report("its Tilemap has no Map, so there is nothing to paint on".into());
        }
        if node
            .get::<Camera>()
            .and_then(|camera| camera.follow)
            .is_some_and(|id| self.document.scene.node(id).is_none())
        {
            report("its Camera follows a node that is missing, so it stays where it is".into());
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

    fn component(&self, node: &Node, component: &Component, report: Report<'_>) {
        let owner = component.owner();
        let label = owner.label();
        let Ok(schema) = owner.schema(self.scripts) else {
            return report(format!(
                "no working script defines `{label}`, so it does nothing. Its values are kept"
            ));
        };
        if let Some(needed) = needed_by(&owner, self.scripts)
            .filter(|needed| node.component(&Owner::Builtin(*needed)).is_none())
        {
            report(format!("its {label} does nothing, because the node has no {}", needed.label()));
        }
        for (path, value) in &component.extra_fields {
            if let Err(error) = schema.accept_at(path, value.clone()) {
                report(format!("its {label} keeps a value that does nothing: {error}"));
            }
        }
    }

    fn shapes(&self, node: &Node, report: Report<'_>) {
        let shapes = [
            ("Collider", node.get::<Collider>().map(Collider::shape)),
            ("Area", node.get::<Area>().map(|area| area.shape.clone())),
        ];
        for (label, shape) in shapes {
            match shape {
                Some(Shape { outline, .. }) if matches!(outline.len(), 1 | 2) => {
                    report(format!(
                        "its {label}'s Outline encloses nothing: it needs three points or more"
                    ));
                }
                Some(Shape { outline, size, .. })
                    if outline.is_empty() && size.min_element() == 0.0 =>
                {
                    report(format!("its {label}'s Size is zero, so it encloses nothing"));
                }
                _ => {}
            }
        }
        if node.get::<CharacterBody>().is_some_and(|body| body.pushable)
            && node.get::<Collider>().is_none()
        {
            report(
                "it is Pushable but has no Collider, so bodies walk through it and never shove it"
                    .into(),
            );
        }
    }

    fn effector(&self, node: &Node, report: Report<'_>) {
        let Some((effector, area)) = node.get::<Effector>().zip(node.get::<Area>()) else { return };
        let names = &self.document.settings.layers;
        // A scene with no bodies at all is a prefab, or is only begun.
        if !area.mask.meets(self.body_layers)
            && (self.body_layers != Layers::NOTHING || area.mask == Layers::NOTHING)
        {
            report(format!(
                "its Effector acts on nobody: the Area's Mask is {}, and the bodies are on {}",
                area.mask.describe(names),
                self.body_layers.describe(names)
            ));
        }
        match effector.kind {
            EffectorKind::Surface if effector.grip == 0.0 => {
                report("its Grip is 0, so the belt carries nothing".into())
            }
            EffectorKind::Point if effector.strength == 0.0 => {
                report("its Strength is 0, so it pulls nothing".into())
            }
            _ => {}
        }
    }

    fn signal(&self, node: &Node, report: Report<'_>) {
        for (index, row) in
            node.get::<Signal>().iter().flat_map(|signal| signal.connections.iter().enumerate())
        {
            match row.to {
                None => report(format!(
                    "Signal row [{index}] has no target, so nobody hears `{}`",
                    row.signal
                )),
                Some(id) if self.document.scene.node(id).is_none() => {
                    report(format!(
                        "Signal row [{index}] goes to a node that is missing, so nobody hears `{}`",
                        row.signal
                    ));
                }
                Some(_) if row.signal.is_empty() => {
                    report(format!("Signal row [{index}] has no word, so it carries nothing"))
                }
                Some(_) => {}
            }
        }
    }
}
