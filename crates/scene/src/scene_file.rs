//! A scene as its file has it: a flat list of nodes, in which an instance is only its overrides.

use std::{collections::BTreeMap, sync::Arc};

use belfry_reflect::{
    AssetPath, NodeId, PathValue, Record, Value,
    ron_file::{FileError, Part, Source, Writer},
};

use crate::{
    FORMAT_VERSION, Node, Origin, Owner,
    components::Component,
    limits::{MAX_COMPONENTS, MAX_NODES, check_count, check_memory},
    scene::Entry,
    slots,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct FlatScene {
    /// By id, which gives each its place in the file.
    /// An instance has all of its overrides in `unused`, and `parent` may name a missing node.
    pub entries: BTreeMap<NodeId, Entry>,
    pub extra_fields: Vec<PathValue>,
}

impl FlatScene {
    pub fn read(source: Source<'_>) -> Result<Self, FileError> {
        let mut flat = Self::default();
        for (name, part) in source.versioned(FORMAT_VERSION)? {
            if name != "nodes" {
                flat.extra_fields.push((name, part.value()?));
                continue;
            }
            let (nodes, mut memory) = (part.entries()?, 0);
            check_count(nodes.len(), MAX_NODES, "the scene", "nodes")
                .map_err(|cause| part.error(cause))?;
            for (id, part) in nodes {
                let id = id.parse().map_err(|cause| part.error(cause))?;
                let entry = read_entry(part)?;
                memory += memory_of(&entry);
                check_memory(memory).map_err(|cause| part.error(cause))?;
                if flat.entries.insert(id, entry).is_some() {
                    return Err(part.error(format!("two nodes have the id {id}")));
                }
            }
        }
        if flat.entries.is_empty() {
            return Err(source.root()?.error("this is not a scene: it has no `nodes`"));
        }
        Ok(flat)
    }

    pub fn write(&self) -> String {
        self.write_between(slots::lines())
    }

    /// Each of `lines` goes before the first node with at least its id.
    pub fn write_between(&self, lines: impl Iterator<Item = (NodeId, String)>) -> String {
        let mut lines = lines.peekable();
        let mut out = Writer::new(FORMAT_VERSION);
        self.extra_fields.iter().for_each(|(name, value)| out.field(name, value));
        out.block("nodes: {", |out| {
            for (id, entry) in &self.entries {
                while let Some((_, line)) = lines.next_if(|(first, _)| first <= id) {
                    out.line(&line);
                }
                out.block(&format!("\"{id}\": ("), |out| write_entry(out, entry));
            }
            lines.for_each(|(_, line)| out.line(&line));
        });
        out.finish()
    }

    /// Roughly what its nodes take, given the `text` that it was read from, and without its prefabs.
    pub fn memory(&self, text: &str) -> usize {
        let values = text.matches(',').count() * size_of::<PathValue>();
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
    2 * size_of::<Entry>()
        + size_of::<Node>()
        + entry.node.components.len() * size_of::<Component>()
}

fn read_entry(part: Part<'_>) -> Result<Entry, FileError> {
    let (mut node, mut extra_fields) = (Node::default(), Vec::new());
    let (mut parent, mut order, mut prefab, mut overrides) = (None, 0, None, Vec::new());
    for (name, part) in part.fields()? {
        match name.as_str() {
            "parent" => {
                parent = Some(part.parse::<String>()?.parse().map_err(|cause| part.error(cause))?)
            }
            "order" => order = part.parse()?,
            "prefab" => {
                prefab = Some(
                    AssetPath::new(&part.parse::<String>()?).map_err(|cause| part.error(cause))?,
                )
            }
            "overrides" => {
                for (key, part) in part.entries()? {
                    overrides.push((key, part.value()?));
                }
            }
            "components" => {
                let components = part.entries()?;
                check_count(components.len(), MAX_COMPONENTS, "the node", "components")
                    .map_err(|cause| part.error(cause))?;
                node.components.reserve_exact(components.len());
                for (name, part) in components {
                    node.components.extend(read_component(&Owner::saved_as(&name), part)?);
                }
            }
            _ => part.read_field(&name, Node::schema(), &mut node, &mut extra_fields)?,
        }
    }
    match prefab {
        Some(prefab) => node.origin = Origin::Instance { prefab, unused: overrides.into() },
        None if !overrides.is_empty() => {
            return Err(part.error("this node has `overrides` but no `prefab`"));
        }
        None => {}
    }
    Ok(Entry { node: Arc::new(Node { extra_fields, ..node }), parent, order, lost_parent: None })
}

fn read_component(owner: &Owner, part: Part<'_>) -> Result<Option<Component>, FileError> {
    let Some(mut component) = Component::new(owner) else { return Ok(None) };
    component.extra_fields = match component.builtin_mut() {
        Some(builtin) => part.read_record(builtin.kind().schema(), builtin.record_mut())?,
        None => part
            .fields()?
            .into_iter()
            .map(|(name, part)| Ok((name, part.value()?)))
            .collect::<Result<_, _>>()?,
    };
    Ok(Some(component))
}

fn write_entry(out: &mut Writer, Entry { node, parent, order, .. }: &Entry) {
    out.record(Node::schema(), &**node, &node.extra_fields);
    if let Some(parent) = parent {
        out.field("parent", &Value::Text(parent.to_string()));
        out.field("order", &Value::Int(*order));
    }
    if !node.components.is_empty() {
        out.block("components: {", |out| {
            for component in &node.components {
                let value = match component.builtin() {
                    Some(builtin) => {
                        builtin.kind().schema().saved(builtin.record(), &component.extra_fields)
                    }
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
