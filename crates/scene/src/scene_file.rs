//! A scene as its file has it: a flat list of nodes, in which an instance is only its overrides.

use std::collections::BTreeMap;

use belfry_reflect::{
    AssetPath, NodeId, PathValue, Record, Value,
    ron_file::{Comments, Defaults, Element, FileError, RonFile, Writer},
};

use crate::{
    FORMAT_VERSION, Node, Origin, Owner,
    components::Component,
    limits::{MAX_COMPONENTS, MAX_NODES, check_count, check_memory},
    prefab::is_instance_own,
    scene::Entry,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct FlatScene {
    /// By id, which gives each its place in the file.
    /// An instance has all of its overrides in `unused`, and `parent` may name a missing node.
    pub entries: BTreeMap<NodeId, Entry>,
    pub extra_fields: Vec<PathValue>,
    pub comments: Comments,
}

/// A scene's file in Belfry's own form. It reads no prefab, so overrides stay as they are given.
pub fn reformat_scene(name: &str, text: &str, defaults: Defaults) -> Result<String, FileError> {
    Ok(FlatScene::read(name, text)?.write(defaults))
}

impl FlatScene {
    pub fn read(name: &str, text: &str) -> Result<Self, FileError> {
        let file = RonFile::parse(name, text)?;
        let mut flat = Self { comments: file.root().comments(&["nodes"]), ..Self::default() };
        for (name, element) in file.versioned(FORMAT_VERSION)? {
            if name != "nodes" {
                flat.extra_fields.push((name.into(), element.value()?));
                continue;
            }
            let (nodes, mut memory) = (element.entries()?, 0);
            check_count(nodes.len(), MAX_NODES, "the scene", "nodes")
                .map_err(|cause| element.error(cause))?;
            for (id, element) in nodes {
                let id = id.parse().map_err(|cause| element.error(cause))?;
                let entry = read_entry(element)?;
                memory += memory_of(&entry);
                check_memory(memory).map_err(|cause| element.error(cause))?;
                if flat.entries.insert(id, entry).is_some() {
                    return Err(element.error(format!("two nodes have the id {id}")));
                }
            }
        }
        if flat.entries.is_empty() {
            return Err(file.root().error("this is not a scene: it has no `nodes`"));
        }
        Ok(flat)
    }

    pub fn write(&self, defaults: Defaults) -> String {
        Writer::file(FORMAT_VERSION, defaults, &self.comments, |out| {
            self.extra_fields.iter().for_each(|(name, value)| out.field(name, value));
            out.block("nodes: {", |out| {
                for (id, entry) in &self.entries {
                    let comments = &entry.node.comments;
                    out.item(Some(&id.to_string()), comments, |out| write_entry(out, entry));
                }
            });
        })
    }

    /// Roughly what its nodes take, given the `text` that it was read from, and without its prefabs.
    pub fn memory(&self, text: &str) -> usize {
        let values = text.bytes().filter(|byte| *byte == b',').count() * size_of::<PathValue>();
        text.len() + values + self.entries.values().map(memory_of).sum::<usize>()
    }

    pub fn prefabs(&self) -> impl Iterator<Item = &AssetPath> {
        self.entries.values().filter_map(|entry| match &entry.node.origin {
            Origin::Instance { prefab, .. } => Some(prefab),
            _ => None,
        })
    }
}

fn memory_of(entry: &Entry) -> usize {
    2 * size_of::<Entry>() + entry.node.components.len() * size_of::<Component>()
}

fn read_entry(element: Element<'_>) -> Result<Entry, FileError> {
    let (mut node, mut extra_fields) = (Node::default(), Vec::new());
    let (mut parent, mut order, mut prefab, mut overrides) = (None, 0, None, Vec::new());
    for (name, element) in element.fields()? {
        match &*name {
            "parent" => {
                parent = Some(element.text()?.parse().map_err(|cause| element.error(cause))?)
            }
            "order" => order = element.parse()?,
            "prefab" => {
                prefab =
                    Some(AssetPath::new(&element.text()?).map_err(|cause| element.error(cause))?)
            }
            "overrides" => {
                for (key, element) in element.entries()? {
                    overrides.push((key.into(), element.value()?));
                }
            }
            "components" => {
                let components = element.entries()?;
                check_count(components.len(), MAX_COMPONENTS, "the node", "components")
                    .map_err(|cause| element.error(cause))?;
                node.components.reserve_exact(components.len());
                for (name, element) in components {
                    node.components.extend(read_component(&Owner::saved_as(&name), element)?);
                }
            }
            _ => element.read_field(&name, Node::schema(), &mut node, &mut extra_fields)?,
        }
    }
    match prefab {
        Some(prefab) => node.origin = Origin::Instance { prefab, unused: overrides.into() },
        None if !overrides.is_empty() => {
            return Err(element.error("this node has `overrides` but no `prefab`"));
        }
        None => {}
    }
    Ok(Entry {
        node: Node { extra_fields, comments: element.comments(&[]), ..node },
        parent,
        order,
        lost_parent: None,
    })
}

fn read_component(owner: &Owner, element: Element<'_>) -> Result<Option<Component>, FileError> {
    let Some(mut component) = Component::new(owner) else { return Ok(None) };
    component.extra_fields = match component.builtin_mut() {
        Some(builtin) => element.read_record(builtin.kind().schema(), builtin.record_mut())?,
        None => element
            .fields()?
            .into_iter()
            .map(|(name, element)| Ok((name.into(), element.value()?)))
            .collect::<Result<_, _>>()?,
    };
    Ok(Some(component))
}

fn write_entry(out: &mut Writer, Entry { node, parent, order, .. }: &Entry) {
    if let Value::Group(fields) = out.saved(Node::schema(), node, &node.extra_fields) {
        // On an instance, any other field that is left out is the prefab's, not the default.
        let is_prefabs = |name: &str, value: &Value| {
            matches!(node.origin, Origin::Instance { .. })
                && !is_instance_own(&Owner::Node.at(name))
                && Node::schema().field(name).is_ok_and(|field| field.default == *value)
        };
        let own = fields.iter().filter(|(name, value)| !is_prefabs(name, value));
        own.for_each(|(name, value)| out.field(name, value));
    }
    if let Some(parent) = parent {
        out.field("parent", &Value::Text(parent.to_string()));
        out.field("order", &Value::Int(*order));
    }
    if !node.components.is_empty() {
        out.block("components: {", |out| {
            for component in &node.components {
                let value = match component.builtin() {
                    Some(builtin) => out.saved(
                        builtin.kind().schema(),
                        builtin.record(),
                        &component.extra_fields,
                    ),
                    None => Value::Group(
                        component
                            .extra_fields
                            .iter()
                            .map(|(name, value)| (name.clone().into(), value.clone()))
                            .collect(),
                    ),
                };
                out.entry(component.owner().name(), &value);
            }
        });
    }
    if let Origin::Instance { prefab, unused } = &node.origin {
        out.field("prefab", &Value::Asset(prefab.clone()));
        if !unused.is_empty() {
            out.block("overrides: {", |out| {
                unused.iter().for_each(|(key, value)| out.entry(key, value))
            });
        }
    }
}
