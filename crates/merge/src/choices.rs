//! Conflicts, and how each is settled.

use std::collections::{BTreeMap, HashMap};

use belfry_reflect::ron_file::{Item, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    pub fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }
}

/// One thing that both sides changed, in words for a person.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub id: ConflictId,
    pub ours: String,
    pub theirs: String,
}

/// The same each time that one [`Merge`](crate::Merge) is resolved.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConflictId {
    /// Such as `knight › Character Body › Speed`.
    pub subject: String,
    /// How many with that subject came before it, since names can repeat.
    repeat: usize,
}

/// Which side to take in each conflict.
#[derive(Clone, Debug)]
pub struct Choices {
    pub picked: BTreeMap<ConflictId, Side>,
    otherwise: Side,
}

impl Choices {
    /// That side, wherever no other is picked.
    pub fn all(side: Side) -> Self {
        Self { picked: BTreeMap::new(), otherwise: side }
    }
}

/// What is known of the version that both sides came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ancestry {
    /// It is given, or there was none.
    Known,
    /// What only one side has is kept, and any other difference is a conflict.
    Unknown,
    /// The sides are merged already but for their conflicts, so every difference is one. Ours stands
    /// in for the base.
    Merged,
}

/// One thing in each of the three files.
#[derive(Clone, Copy)]
pub(crate) struct Versions<B, T> {
    pub base: B,
    pub ours: T,
    pub theirs: T,
}

/// A value that both sides have.
pub(crate) type Shared<'a> = Versions<Option<&'a Item>, &'a Item>;
/// A value that any of the files may lack.
pub(crate) type Optional<'a> = Versions<Option<&'a Item>, Option<&'a Item>>;

impl<B, T> Versions<B, T> {
    pub fn side(&self, side: Side) -> &T {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }

    pub fn side_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Ours => &mut self.ours,
            Side::Theirs => &mut self.theirs,
        }
    }

    /// Changes the two sides, and leaves the base.
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Versions<B, U> {
        Versions { base: self.base, ours: change(self.ours), theirs: change(self.theirs) }
    }
}

impl<'a> Shared<'a> {
    pub fn field(self, name: &str) -> Optional<'a> {
        let base = self.base.and_then(|base| base.get(name));
        Versions { base, ours: self.ours.get(name), theirs: self.theirs.get(name) }
    }

    pub fn cloned(self) -> Versions<Option<Item>, Item> {
        Versions { base: self.base.cloned(), ours: self.ours.clone(), theirs: self.theirs.clone() }
    }
}

impl<'a> Optional<'a> {
    pub fn shared(self) -> Option<Shared<'a>> {
        Some(Versions { base: self.base, ours: self.ours?, theirs: self.theirs? })
    }
}

impl Versions<Option<Item>, Item> {
    pub fn borrowed(&self) -> Shared<'_> {
        Versions { base: self.base.as_ref(), ours: &self.ours, theirs: &self.theirs }
    }
}

/// One run through the three trees.
pub(crate) struct Merger<'a> {
    pub ancestry: Ancestry,
    choices: &'a Choices,
    pub conflicts: Vec<Conflict>,
    repeats: HashMap<String, usize>,
    /// The names on the way to the value being merged.
    path: Vec<String>,
    /// By id, to show in place of a reference.
    pub node_names: HashMap<String, String>,
}

impl<'a> Merger<'a> {
    pub fn new(ancestry: Ancestry, choices: &'a Choices) -> Self {
        let (conflicts, repeats, path, node_names) = Default::default();
        Self { ancestry, choices, conflicts, repeats, path, node_names }
    }

    /// Runs `work` one level further down. An empty name isn't shown.
    pub fn inside<T>(&mut self, name: String, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(name);
        let result = work(self);
        self.path.pop();
        result
    }

    /// The merged value, if the sides agree or only one has changed it.
    pub fn unchanged_side<T: PartialEq>(&self, values: Versions<T, T>) -> Option<T> {
        let Versions { base, ours, theirs } = values;
        match self.ancestry {
            _ if ours == theirs => Some(ours),
            Ancestry::Merged => None,
            Ancestry::Known | Ancestry::Unknown if base == ours => Some(theirs),
            Ancestry::Known | Ancestry::Unknown => (base == theirs).then_some(ours),
        }
    }

    /// Notes a conflict about the value being merged, and returns the side to take.
    pub fn ask(&mut self, ours: String, theirs: String) -> Side {
        let names = self.path.iter().map(String::as_str).filter(|name| !name.is_empty());
        self.ask_about(Vec::from_iter(names).join(" › "), ours, theirs)
    }

    pub fn ask_about(&mut self, subject: String, ours: String, theirs: String) -> Side {
        let repeat = self.repeats.entry(subject.clone()).or_default();
        let id = ConflictId { subject, repeat: std::mem::replace(repeat, *repeat + 1) };
        let side = self.choices.picked.get(&id).copied().unwrap_or(self.choices.otherwise);
        self.conflicts.push(Conflict { id, ours: shortened(ours), theirs: shortened(theirs) });
        side
    }

    pub fn describe(&self, value: Option<&Item>) -> String {
        let Some(value) = value else { return "removed".into() };
        let referred = (value.items.first().filter(|_| value.text == "Node"))
            .and_then(|id| self.node_names.get(unquoted(id)));
        match referred {
            Some(name) => name.clone(),
            None if value.shape == Shape::Struct => {
                let set = value.items.iter().filter(|field| !field.is_default);
                value.with_items(set.cloned().collect()).to_string()
            }
            None => value.to_string(),
        }
    }
}

fn shortened(mut text: String) -> String {
    const LETTERS: usize = 100;
    if let Some((end, _)) = text.char_indices().nth(LETTERS) {
        text.replace_range(end.., "…");
    }
    text
}

/// What a string says, near enough to compare ids and to show names.
pub(crate) fn unquoted(string: &Item) -> &str {
    string.text.trim_matches('"')
}
