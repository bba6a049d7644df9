//! The texts that a [`Term`] can be, each as a row of known and unknown parts.

use std::collections::{BTreeMap, BTreeSet};

use belfry_reflect::{Kind, Schema};
use belfry_scene::Position;

use super::flow::{Flow, Slot, Term};

/// Past these, a value counts as unknown, so that no script makes the search long.
const MAX_CHOICES: usize = 1024;
const MAX_PARTS: usize = 16;
const MAX_DEPTH: usize = 100;

/// One piece of a text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Plain text, and where the script has it.
    Literal(String, Position),
    /// What one of the node's String fields holds in its scene.
    Field(String),
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Text {
    pub parts: Vec<Part>,
    /// It passed through a variable that is assigned more than once, so it may never get this far.
    pub may_be_replaced: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Text(Text),
    NotText,
    /// An array or a map that holds this text, or with `None` something that is no text.
    List(Option<Text>),
}

type Choices = BTreeSet<Choice>;

pub(super) struct Evaluator<'a> {
    flow: &'a Flow,
    fields: &'a Schema,
    known: BTreeMap<&'a Slot, Choices>,
    depth: usize,
}

impl Text {
    pub fn of(parts: Vec<Part>) -> Self {
        Self { parts, may_be_replaced: false }
    }

    pub fn any() -> Self {
        Self::of(vec![Part::Any])
    }

    pub fn then(&self, next: &Self) -> Self {
        let is_empty = |part: &&Part| matches!(part, Part::Literal(text, _) if text.is_empty());
        let mut parts: Vec<_> =
            self.parts.iter().chain(&next.parts).filter(|it| !is_empty(it)).cloned().collect();
        parts.dedup_by(|a, b| (&*a, &*b) == (&Part::Any, &Part::Any));
        if parts.len() > MAX_PARTS {
            parts.splice(MAX_PARTS - 1.., [Part::Any]);
        }
        Self { parts, may_be_replaced: self.may_be_replaced || next.may_be_replaced }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(flow: &'a Flow, fields: &'a Schema) -> Self {
        Self { flow, fields, known: BTreeMap::new(), depth: 0 }
    }

    pub fn texts(&mut self, term: &'a Term) -> Vec<Text> {
        let text = |choice| if let Choice::Text(text) = choice { Some(text) } else { None };
        self.choices(term).into_iter().filter_map(text).collect()
    }

    fn choices(&mut self, term: &'a Term) -> Choices {
        self.depth += 1;
        let choices = match term {
            _ if self.depth > MAX_DEPTH => unknown(),
            Term::Unknown => unknown(),
            Term::NotText => [Choice::NotText].into(),
            Term::Literal(text, at) => {
                [Choice::Text(Text::of(vec![Part::Literal(text.clone(), *at)]))].into()
            }
            Term::Read(slot) => self.read(slot),
            Term::AnyOf(terms) => self.all(terms),
            Term::Join(terms) => {
                let parts = terms.iter().map(|term| self.choices(term));
                parts.reduce(|start, end| join(&start, &end)).unwrap_or_default()
            }
            Term::List(items) => {
                let listed = self.all(items).into_iter().map(|item| match item {
                    Choice::Text(text) => Choice::List(Some(text)),
                    Choice::NotText => Choice::List(None),
                    Choice::List(_) => Choice::List(Some(Text::any())),
                });
                listed.chain([Choice::List(None)]).collect()
            }
            Term::ItemOf(list) => (self.choices(list).into_iter())
                .map(|list| match list {
                    Choice::List(item) => item.map_or(Choice::NotText, Choice::Text),
                    Choice::Text(_) | Choice::NotText => Choice::Text(Text::any()),
                })
                .collect(),
        };
        self.depth -= 1;
        if choices.len() > MAX_CHOICES { unknown() } else { choices }
    }

    fn all(&mut self, terms: &'a [Term]) -> Choices {
        terms.iter().flat_map(|term| self.choices(term)).collect()
    }

    fn read(&mut self, slot: &'a Slot) -> Choices {
        if let Some(known) = self.known.get(slot) {
            return known.clone();
        }
        let mut choices = Choices::new();
        if let Slot::Field(name) = slot {
            match self.fields.field(name).map(|field| &field.kind) {
                Ok(Kind::Text | Kind::Asset) => {}
                Ok(Kind::Array | Kind::Map) => return [Choice::List(Some(Text::any()))].into(),
                _ => return [Choice::NotText].into(),
            }
            choices.insert(Choice::Text(Text::of(vec![Part::Field(name.clone())])));
        }
        // What a slot that depends on itself finds.
        self.known.insert(slot, unknown());
        let assigned = self.flow.assigned.get(slot).map_or(&[][..], Vec::as_slice);
        let is_variable = matches!(slot, Slot::Field(_) | Slot::Local(..));
        let is_reassigned = is_variable && choices.len() + assigned.len() > 1;
        choices.extend(self.all(assigned));

        let (is_mutated, is_appended) =
            (self.flow.mutated.contains(slot), self.flow.appended.contains(slot));
        let change = |choice| match choice {
            Choice::Text(text) if is_mutated => {
                vec![
                    Choice::Text(Text { may_be_replaced: true, ..text }),
                    Choice::Text(Text::any()),
                ]
            }
            Choice::Text(text) if is_appended => vec![Choice::Text(text.then(&Text::any()))],
            Choice::Text(text) if is_reassigned => {
                vec![Choice::Text(Text { may_be_replaced: true, ..text })]
            }
            list @ Choice::List(_) if is_mutated || is_appended => {
                vec![list, Choice::List(Some(Text::any()))]
            }
            other => vec![other],
        };
        let choices: Choices = choices.into_iter().flat_map(change).collect();
        self.known.insert(slot, choices.clone());
        choices
    }
}

fn unknown() -> Choices {
    [Choice::Text(Text::any())].into()
}

fn join(starts: &Choices, ends: &Choices) -> Choices {
    if starts.len() * ends.len() > MAX_CHOICES {
        return unknown();
    }
    let pair = |start: &Choice, end: &Choice| match (start, end) {
        (Choice::Text(start), Choice::Text(end)) => Choice::Text(start.then(end)),
        (Choice::Text(start), Choice::NotText) => Choice::Text(start.then(&Text::any())),
        (Choice::NotText, Choice::Text(end)) => Choice::Text(Text::any().then(end)),
        (Choice::NotText, Choice::NotText) => Choice::NotText,
        (Choice::List(_), _) | (_, Choice::List(_)) => Choice::Text(Text::any()),
    };
    starts.iter().flat_map(|start| ends.iter().map(move |end| pair(start, end))).collect()
}
