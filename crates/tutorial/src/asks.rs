//! What a chapter asks for: the difference between the tower before it and after it.

use belfry_reflect::{Field, Kind, Value};
use belfry_scene::{
    Address, FileError, Node, NodeId, Owner, ScriptTables, components::ComponentKind,
};

use crate::{ChapterNumber, Tutorial};

/// A node that a chapter adds or changes.
pub struct AskedNode {
    /// In the tower.
    pub id: NodeId,
    pub name: String,
    pub is_new: bool,
    pub parts: Vec<AskedPart>,
}

/// A component, or the node's own fields.
pub struct AskedPart {
    pub owner: Owner,
    pub is_new: bool,
    pub fields: Vec<AskedField>,
}

pub struct AskedField {
    pub address: Address,
    pub label: String,
    pub kind: Kind,
    pub value: Value,
    /// Whether the reader has to set it. If not, it must stay at its default.
    pub is_set: bool,
}

impl Tutorial {
    /// In the Hierarchy's order.
    pub fn asks(&self, chapter: ChapterNumber) -> Result<Vec<AskedNode>, FileError> {
        let stages = self.stages()?;
        let (before, after) = (&stages.before(chapter).scene, &stages.asked(chapter).scene);
        let asked = |id| {
            let (node, was) = (after.node(id)?, before.node(id));
            let owners = node.components.iter().map(|component| component.owner());
            let parts: Vec<_> = ([Owner::Node].into_iter().chain(owners))
                .filter_map(|owner| part(owner, node, was, stages.scripts.tables()))
                .collect();
            let (name, is_new) = (node.name.clone(), was.is_none());
            (!parts.is_empty()).then_some(AskedNode { id, name, is_new, parts })
        };
        Ok(after.subtree(after.root()).filter_map(asked).collect())
    }
}

fn part(owner: Owner, node: &Node, was: Option<&Node>, tables: &ScriptTables) -> Option<AskedPart> {
    let was = was.filter(|was| owner == Owner::Node || was.component(&owner).is_some());
    let mut blank = Node::default();
    blank.add(&owner);
    let asked = |(path, field): (String, &Field)| {
        let address = owner.at(path);
        let value = node.read(&address, tables).ok()?;
        let is_set = was.unwrap_or(&blank).read(&address, tables).ok()? != value;
        let must_stay = was.is_none() && !is_only_looks(node, &address, field);
        (is_typed(&address, field) && is_read(node, &address) && (is_set || must_stay)).then(|| {
            AskedField {
                label: label(&address, field, tables),
                kind: field.kind.clone(),
                address,
                value,
                is_set,
            }
        })
    };
    let fields: Vec<_> = owner.schema(tables).ok()?.paths().into_iter().filter_map(asked).collect();
    (was.is_none() || !fields.is_empty()).then(|| AskedPart {
        owner,
        is_new: was.is_none(),
        fields,
    })
}

/// Whether it is one value that a reader gives in the Inspector, and that the game reads.
fn is_typed(address: &Address, field: &Field) -> bool {
    let is_for_editing = address.owner == Owner::Node && matches!(&*field.name, "name" | "locked");
    // The Masks that the chapters set take in the knight either way.
    let is_free = field.name == "notices_players";
    !(field.readonly
        || is_for_editing
        || is_free
        || matches!(field.kind, Kind::Group(_) | Kind::Optional(_)))
}

/// Whether the Inspector shows it at full strength.
fn is_read(node: &Node, address: &Address) -> bool {
    let mut record = node.record(&address.owner);
    address.path.split('.').all(|key| {
        let reads = record.is_none_or(|record| record.has_effect(key));
        record = record.and_then(|record| record.child(key));
        reads
    })
}

fn is_only_looks(node: &Node, address: &Address, field: &Field) -> bool {
    use ComponentKind::{BodySounds, Label, Parallax, Sound, Spin, Sprite};
    let is_show = |owner: &Owner| {
        matches!(owner, Owner::Builtin(Sprite | Label | Parallax | Spin | Sound | BodySounds))
    };
    match &*field.name {
        _ if address.owner != Owner::Node => is_show(&address.owner),
        "rotation" | "scale" => node.components.iter().all(|it| is_show(&it.owner())),
        name => name == "visible",
    }
}

/// A label of one letter, such as Flip's X, needs its group's.
fn label(address: &Address, field: &Field, tables: &ScriptTables) -> String {
    let group = address.path.rsplit_once('.').filter(|_| field.label.len() == 1);
    match group.and_then(|(group, _)| address.owner.schema(tables).ok()?.resolve(group).ok()) {
        Some((group, _)) => format!("{} {}", group.label, field.label),
        None => field.label.to_string(),
    }
}
