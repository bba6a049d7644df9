//! Nodes, their places and their components.

use belfry_reflect::{Unknown, Value};
use belfry_scene::{Document, Node, NodeId, Owner, components::ComponentKind};

use super::{Comparison, Finding, Home, Spot, values::CLOSE_ENOUGH};
use crate::{AskedNode, AskedPart, Latitude, value_text};

impl Comparison<'_> {
    pub(super) fn node(&mut self, asked: &AskedNode) {
        let theirs = &self.work.document.scene;
        let Some((id, node)) =
            self.pairing.of(asked.id).and_then(|id| Some((id, theirs.node(id)?)))
        else {
            return self.missing(asked.id);
        };
        if asked.is_new {
            self.parent(asked.id, id, node);
        }
        asked.parts.iter().for_each(|part| self.part(asked, part, id, node));
    }

    /// Of a group that is missing with all it holds, only the group is named.
    pub(super) fn missing(&mut self, wanted: NodeId) {
        let (ours, theirs) = (&self.wanted.scene, &self.work.document.scene);
        let (Some(node), Some(parent)) = (ours.node(wanted), ours.parent(wanted)) else { return };
        let paired_parent = self.pairing.of(parent);
        if paired_parent.is_none() && ours.subtree(parent).all(|id| self.pairing.of(id).is_none()) {
            return self.missing(parent);
        }
        let extras = theirs.nodes().filter(|(id, _)| self.pairing.is_extra(*id));
        let nearest = Unknown::new("node", &node.name, extras.map(|(_, node)| &node.name)).nearest;
        let hint = nearest.as_ref().map(|name| format!(". Is it the one called `{name}`?"));
        let text = format!(
            "`{}` is missing; {} adds it under `{}`{}",
            node.name,
            self.chapter,
            ours.node(parent).map_or("", |parent| &parent.name),
            hint.unwrap_or_default()
        );
        let spot = nearest.and_then(|name| theirs.find(&name).ok()).or(paired_parent);
        self.report(text, spot.map(Spot::Node));
    }

    /// A group that only holds nodes is a matter of tidiness. A parent that can move or switch is not.
    fn parent(&mut self, wanted: NodeId, id: NodeId, node: &Node) {
        let ours = &self.wanted.scene;
        let Some((above, parent)) = ours.parent(wanted).and_then(|id| Some((id, ours.node(id)?)))
        else {
            return;
        };
        let is_below = |paired| self.work.document.scene.lineage(id).any(|above| above == paired);
        if !parent.components.is_empty() && self.pairing.of(above).is_some_and(|it| !is_below(it)) {
            let text = format!(
                "`{}` is not under `{}`, where {} puts it",
                node.name, parent.name, self.chapter
            );
            self.report(text, Some(Spot::Node(id)));
        }
    }

    fn part(&mut self, asked: &AskedNode, part: &AskedPart, id: NodeId, node: &Node) {
        let owner = &part.owner;
        if let Owner::Script(name) = owner {
            let Some(file) = self.own_scripts.tables().get(name).map(|it| &it.file) else {
                return;
            };
            match self.work.scripts.get(name, file) {
                Err(error) if error.position.is_some() => {
                    return self.report(error.to_string(), Some(Spot::Script(error)));
                }
                Err(_) => {
                    let text = format!(
                        "No script has the component `{name}`; {} writes it in `{file}`",
                        self.chapter
                    );
                    return self.report(text, None);
                }
                Ok(_) => {}
            }
        }
        if *owner != Owner::Node && node.component(owner).is_none() {
            let Home { scene, id, name } =
                self.home_of(id, node, |it| it.component(owner).is_none());
            let text = format!("`{name}` has no {}; {} adds it", owner.name(), self.chapter);
            return self.add(Finding { text, scene: Some(scene), spot: Some(Spot::Node(id)) });
        }
        for field in part.fields.iter().filter(|it| it.latitude != Latitude::Free) {
            match (owner, field.address.path.as_str()) {
                (Owner::Node, "position") => self.position(asked.id),
                // The file may have any name.
                (Owner::Builtin(ComponentKind::Tilemap), "map") => self.tiles(asked.id, None),
                _ => self.field(asked.id, field, id, node),
            }
        }
    }

    /// What counts is where a node is in the world. If only a parent has moved, the parent is named.
    fn position(&mut self, wanted: NodeId) {
        let (ours, document) = (&self.wanted.scene, &self.work.document);
        let theirs = &document.scene;
        let is_in_place = |wanted: NodeId, id: NodeId| {
            let agrees = |stage: &Document| {
                stage
                    .scene
                    .world_position(wanted)
                    .abs_diff_eq(theirs.world_position(id), CLOSE_ENOUGH)
            };
            self.accepted.iter().copied().any(agrees)
        };
        let is_group = ours.node(wanted).is_none_or(|node| node.components.is_empty());
        let Some(own) = self.pairing.of(wanted).filter(|id| !is_group && !is_in_place(wanted, *id))
        else {
            return;
        };
        let is_carried = |(wanted, id): &(NodeId, NodeId)| {
            ours.node(*wanted).map(|it| it.position) == theirs.node(*id).map(|it| it.position)
                && ours.parent(*wanted).and_then(|it| self.pairing.of(it)) == theirs.parent(*id)
        };
        let mut lineages = ours.lineage(wanted).zip(theirs.lineage(own));
        let (wanted, id) = lineages.find(|pair| !is_carried(pair)).unwrap_or((wanted, own));
        let Some(node) = theirs.node(id) else { return };
        let text = |point| value_text(&Value::Vec2(point), document);
        let (is, should) = (theirs.world_position(id), ours.world_position(wanted));
        let text = if theirs.world_from_parent(id) == ours.world_from_parent(wanted) {
            let should = text(ours.node(wanted).map_or(should, |node| node.position));
            let is = text(node.position);
            format!("`{}`: Position is {is}; {} sets {should}", node.name, self.chapter)
        } else {
            let (is, should) = (text(is), text(should));
            format!("`{}` is at {is} in the world; {} puts it at {should}", node.name, self.chapter)
        };
        self.report(text, Some(Spot::Field(id, Owner::Node.at("position"))));
    }
}
