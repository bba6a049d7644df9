//! One field against another.

use belfry_reflect::Value;
use belfry_scene::{Address, Document, Node, NodeId, Owner, components::ComponentKind};

use super::{Comparison, Finding, Home, Spot};
use crate::{AskedField, Latitude, field_text, value_text};

/// Under what the Inspector shows, and over the error in an angle typed in degrees.
pub const CLOSE_ENOUGH: f64 = 1e-4;

impl Comparison<'_> {
    pub(super) fn field(&mut self, wanted: NodeId, asked: &AskedField, id: NodeId, node: &Node) {
        let (address, tables) = (&asked.address, self.work.scripts.tables());
        // A script that is written differently may do without the field.
        let Ok(found) = node.read(address, tables) else { return };
        if asked.latitude == Latitude::Chosen {
            return self.file(asked, &found, id, node);
        }
        let in_stage = |stage: &Document| {
            stage.scene.node(wanted)?.read(address, self.own_scripts.tables()).ok()
        };
        let mut accepted = self.accepted.iter().copied().filter_map(in_stage);
        if accepted.any(|value| self.fits(address, &value, &found)) {
            return;
        }
        let (label, chapter) = (self.label(asked, node), self.chapter);
        let theirs = |value: &Value| field_text(&asked.kind, value, &self.work.document);
        let our_text = |value: &Value| field_text(&asked.kind, value, self.wanted);
        let (is, should) = (theirs(&found), our_text(&asked.value));
        let unticked_group = address.path.rsplit_once('.').and_then(|(group, _)| {
            let (field, _) = address.owner.schema(tables).ok()?.resolve(group).ok()?;
            (node.read(&address.owner.at(group), tables) == Ok(Value::None)).then_some(&field.label)
        });
        let text = match (&asked.value, &found, unticked_group) {
            (.., Some(group)) => {
                format!("{group} is unticked; {chapter} ticks it, and sets {label} to {should}")
            }
            (Value::List(wanted), Value::List(found), _) if is_connections(address) => {
                let lacking = Value::List(self.lacking(wanted, found).cloned().collect());
                format!("{label} lacks {}, which {chapter} adds", our_text(&lacking))
            }
            (Value::List(wanted), Value::List(found), _)
                if wanted.len() == found.len() && matches!(wanted[..], [Value::Group(_), ..]) =>
            {
                let pairs = wanted.iter().cloned().zip(found.iter().cloned());
                let (wanted, found) = pairs.filter(|(a, b)| !self.same(a, b)).unzip();
                let (has, should) = (theirs(&Value::List(found)), our_text(&Value::List(wanted)));
                format!("{label} has {has}; {chapter} sets {should}")
            }
            _ if !asked.is_set => format!("{label} is {is}; {chapter} leaves it {should}"),
            (Value::Bool(true), ..) => format!("{label} is {is}; {chapter} ticks it"),
            (Value::Bool(false), ..) => format!("{label} is {is}; {chapter} unticks it"),
            _ => format!("{label} is {is}; {chapter} sets {should}"),
        };
        self.report_field(&text, address, id, node);
    }

    fn report_field(&mut self, text: &str, address: &Address, id: NodeId, node: &Node) {
        let read = |node: &Node| node.read(address, self.work.scripts.tables()).ok();
        let Home { scene, id, name } = self.home_of(id, node, |it| read(it) == read(node));
        let spot = Some(Spot::Field(id, address.clone()));
        self.add(Finding { text: format!("`{name}`: {text}"), scene: Some(scene), spot });
    }

    /// A picture or a sound, which may be any of the project's.
    fn file(&mut self, asked: &AskedField, found: &Value, id: NodeId, node: &Node) {
        let fault = match found {
            Value::Asset(path) if self.work.project.has_file(path) => return,
            Value::Asset(path) => format!("`{path}`, which is missing"),
            _ => format!(
                "empty; choose {}, or one of your own",
                value_text(&asked.value, self.wanted)
            ),
        };
        let text = format!("{} is {fault}", self.label(asked, node));
        self.report_field(&text, &asked.address, id, node);
    }

    /// With its component's, if the node has another field of that label.
    fn label(&self, asked: &AskedField, node: &Node) -> String {
        let owner = &asked.address.owner;
        let others = node.components.iter().map(|it| it.owner()).filter(|other| other != owner);
        let mut schemas = others.filter_map(|other| other.schema(self.work.scripts.tables()).ok());
        if schemas.any(|it| it.paths().iter().any(|(_, field)| field.label == asked.label)) {
            format!("{} {}", owner.label(), asked.label)
        } else {
            asked.label.clone()
        }
    }

    fn fits(&self, address: &Address, wanted: &Value, found: &Value) -> bool {
        match (wanted, found) {
            (Value::List(wanted), Value::List(found)) if is_connections(address) => {
                self.lacking(wanted, found).next().is_none()
            }
            // An Outline may start at any corner, and go either way round.
            (Value::List(corners), Value::List(found)) if address.path.ends_with("outline") => {
                let from = |start| -> Vec<_> {
                    found.iter().cycle().skip(start).take(found.len()).cloned().collect()
                };
                let ways = |start| [from(start), from(start).into_iter().rev().collect()];
                let mut all = (0..=corners.len()).flat_map(ways);
                all.any(|way| self.same(wanted, &Value::List(way)))
            }
            _ => self.same(wanted, found),
        }
    }

    fn lacking<'v>(&self, wanted: &'v [Value], found: &[Value]) -> impl Iterator<Item = &'v Value> {
        wanted.iter().filter(move |row| !found.iter().any(|theirs| self.same(row, theirs)))
    }

    fn same(&self, wanted: &Value, found: &Value) -> bool {
        match (wanted, found) {
            (Value::Color(_), _) => true,
            (Value::Float(a), Value::Float(b)) => (a - b).abs() <= CLOSE_ENOUGH,
            (Value::Vec2(a), Value::Vec2(b)) => a.abs_diff_eq(*b, CLOSE_ENOUGH),
            // A node that is missing is named once, by itself.
            (Value::Node(id), _) => self.pairing.of(*id).is_none_or(|id| *found == Value::Node(id)),
            (Value::Layers(a), Value::Layers(b)) => {
                let names = |layers, document| {
                    let text = value_text(layers, document);
                    text.split(", ").map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
                };
                a == b || names(wanted, self.wanted) == names(found, &self.work.document)
            }
            (Value::List(a), Value::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same(a, b))
            }
            (Value::Group(a), Value::Group(b)) => {
                a.iter().zip(b).all(|((_, a), (_, b))| self.same(a, b))
            }
            _ => wanted == found || wanted.as_f64().is_some_and(|a| Some(a) == found.as_f64()),
        }
    }
}

/// Signal rows may be in any order, and there may be more of them.
fn is_connections(address: &Address) -> bool {
    address.owner == Owner::Builtin(ComponentKind::Signal)
}
