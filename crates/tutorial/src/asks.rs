//! What a chapter asks for: the difference between the game before it and after it.

use belfry_reflect::{Field, Kind, Value};
use belfry_scene::{
    Address, AssetKind, AssetPath, Document, FileError, Node, NodeId, Owner, ScriptTables,
    components::ComponentKind,
};

use crate::{ChapterNumber, Part, Tutorial};

/// A node that a chapter adds or changes.
pub struct AskedNode {
    pub scene: AssetPath,
    /// In the tutorial's own scene.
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
    pub latitude: Latitude,
}

/// How far a reader's value may be from the page's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latitude {
    Exact,
    /// Any that he has chosen, such as a picture of his own.
    Chosen,
    Free,
}

impl Latitude {
    /// For a field that is about looks or sound, in the course. What it is wired to still counts.
    pub(crate) fn of_looks(field: &Field) -> Self {
        match field.kind {
            Kind::Asset if field.asset != Some(AssetKind::Scene) => Self::Chosen,
            Kind::Asset | Kind::Node | Kind::Choice(_) => Self::Exact,
            _ if field.names.is_some() => Self::Exact,
            _ => Self::Free,
        }
    }
}

impl Tutorial {
    /// Scene by scene, in the Hierarchy's order.
    pub fn asks(&self, chapter: ChapterNumber) -> Result<Vec<AskedNode>, FileError> {
        let stages = self.stages(chapter.part())?;
        let ready_made = &self.chapter(chapter).adds.ready_made;
        let mut asks = Vec::new();
        for Document { path, scene: after, .. } in stages.asked(chapter).scenes() {
            let before = stages.before(chapter).scene(path).map(|it| &it.scene);
            let asked = |id| {
                let (node, was) = (after.node(id)?, before.and_then(|it| it.node(id)));
                let owners = node.components.iter().map(|component| component.owner());
                let parts: Vec<_> = ([Owner::Node].into_iter().chain(owners))
                    .filter_map(|it| part(it, node, was, stages.scripts.tables(), chapter.part()))
                    .collect();
                let (scene, name, is_new) = (path.clone(), node.name.clone(), was.is_none());
                (!parts.is_empty()).then_some(AskedNode { scene, id, name, is_new, parts })
            };
            let comes_made = |id| {
                (id == after.root() && before.is_none())
                    || after.upward(id).skip(1).any(|(_, it)| ready_made.contains(&it.name))
            };
            asks.extend(
                after.subtree(after.root()).filter(|id| !comes_made(*id)).filter_map(asked),
            );
        }
        Ok(asks)
    }
}

fn part(
    owner: Owner,
    node: &Node,
    was: Option<&Node>,
    tables: &ScriptTables,
    game: Part,
) -> Option<AskedPart> {
    let was = was.filter(|was| owner == Owner::Node || was.component(&owner).is_some());
    let mut blank = Node::default();
    blank.add(&owner);
    let asked = |(path, field): (String, &Field)| {
        let address = owner.at(path);
        let value = node.read(&address, tables).ok()?;
        let is_set = was.unwrap_or(&blank).read(&address, tables).ok()? != value;
        let is_looks = is_only_looks(node, &address, field, game);
        let must_stay = was.is_none() && !is_looks;
        let is_open = is_looks && game == Part::Course;
        let latitude = if is_open { Latitude::of_looks(field) } else { Latitude::Exact };
        (is_typed(&address, field, game) && is_read(node, &address) && (is_set || must_stay)).then(
            || AskedField {
                label: label(&address, field, tables),
                kind: field.kind.clone(),
                address,
                value,
                is_set,
                latitude,
            },
        )
    };
    let fields: Vec<_> = owner.schema(tables).ok()?.paths().into_iter().filter_map(asked).collect();
    (was.is_none() || !fields.is_empty()).then(|| AskedPart {
        owner,
        is_new: was.is_none(),
        fields,
    })
}

/// Whether it is one value that a reader gives in the Inspector, and that the game reads.
fn is_typed(address: &Address, field: &Field, game: Part) -> bool {
    let is_for_editing = address.owner == Owner::Node && matches!(&*field.name, "name" | "locked");
    // The Masks that the tower's chapters set take in the knight either way.
    let is_free = game == Part::Tower && field.name == "notices_players";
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

fn is_only_looks(node: &Node, address: &Address, field: &Field, game: Part) -> bool {
    let mut owners = node.components.iter().map(|it| it.owner());
    match &*field.name {
        _ if address.owner != Owner::Node => is_show(&address.owner, game),
        "rotation" | "scale" => owners.all(|it| is_show(&it, game)),
        "position" if game == Part::Course => {
            owners.all(|it| is_show(&it, game) || it == ComponentKind::Switch.into())
        }
        name => name == "visible",
    }
}

fn is_show(owner: &Owner, game: Part) -> bool {
    use ComponentKind::*;
    match owner {
        Owner::Builtin(Sprite | Label | Parallax | Spin | Sound | BodySounds) => true,
        Owner::Builtin(
            Animation | StateMachine | TurnSprite | Camera | OnScreen | IconRow | Particles | Light
            | AmbientLight | Music,
        ) => game == Part::Course,
        _ => false,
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
