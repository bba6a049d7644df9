//! Which files a script may name, found without running it.
//!
//! The runtime loads scenes by this, an export takes files by it, `check` looks for missing ones, and
//! a rename rewrites the texts that it points to. `flow` follows each text to the calls that take a
//! name, `texts` works out what it can be, and `pattern` matches that against a project's files.

mod flow;
mod pattern;
mod texts;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use belfry_reflect::{Value, same_name};
use belfry_scene::{AssetKind, Node, Owner, Position, Scene, components::ComponentKind};
use flow::{Call, Flow};
pub use pattern::{FileIndex, NameError, Pattern};
use rhai::AST;
pub use texts::Part;
use texts::{Evaluator, Text};

use crate::{Script, Scripts, header::Header};

/// One way in which a script names a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName {
    /// A script is named by its component.
    pub kind: AssetKind,
    text: Text,
    /// Where the call that takes it is.
    call: Position,
}

/// A [`FileName`] with one node's fields filled in.
#[derive(Clone, Debug)]
pub struct Named<'a> {
    pub script: &'a Script,
    pub name: &'a FileName,
    pub pattern: Pattern,
    /// The first node that gives it.
    pub node: &'a Node,
}

/// What one script does with texts.
#[derive(Debug, Default)]
pub(crate) struct TextUses {
    names: BTreeSet<FileName>,
    writes: Vec<FieldWrite>,
    compared: BTreeSet<String>,
    /// The functions of other scripts that it invokes with arguments.
    invoked: Vec<Pattern>,
    /// Its own functions that have parameters, and what it does with texts if another script invokes one.
    open: Option<(Vec<String>, Box<Self>)>,
}

/// A call of `set`, which may put a name in another script's field.
#[derive(Debug)]
struct FieldWrite {
    components: Vec<Pattern>,
    paths: Vec<Pattern>,
    values: Vec<Text>,
    call: Position,
}

impl FileName {
    pub fn parts(&self) -> &[Part] {
        &self.text.parts
    }

    /// Where its first plain text is, or else its call.
    pub fn position(&self) -> Position {
        let literal = |part: &Part| if let Part::Literal(_, at) = part { Some(*at) } else { None };
        self.parts().iter().find_map(literal).unwrap_or(self.call)
    }

    /// Whether the script may put another name in its place before using it.
    pub fn may_be_replaced(&self) -> bool {
        self.text.may_be_replaced
    }

    /// The fields that it is made from.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.parts().iter().filter_map(|part| match part {
            Part::Field(name) => Some(name.as_str()),
            Part::Literal(..) | Part::Any => None,
        })
    }

    /// With its fields unknown.
    pub fn pattern(&self) -> Pattern {
        self.text.pattern(|_| None)
    }
}

impl Text {
    fn pattern(&self, field: impl Fn(&str) -> Option<String>) -> Pattern {
        let known = |part: &Part| match part {
            Part::Literal(text, _) => Some(text.clone()),
            Part::Field(name) => field(name),
            Part::Any => None,
        };
        let parts: Vec<_> = self.parts.iter().map(known).collect();
        Pattern::new(parts.iter().map(Option::as_deref))
    }
}

impl TextUses {
    pub(crate) fn find(ast: &AST, header: &Header) -> Self {
        let takers: Vec<_> = ast
            .iter_functions()
            .filter(|it| !it.params.is_empty())
            .map(|it| it.name.into())
            .collect();
        let open = (!takers.is_empty())
            .then(|| (takers, Box::new(Self::of(&Flow::of(ast, header, true), header))));
        Self { open, ..Self::of(&Flow::of(ast, header, false), header) }
    }

    /// As it is among these scripts.
    fn among<'a>(&'a self, scripts: &BTreeMap<String, Arc<Script>>) -> &'a Self {
        let invoked = || scripts.values().flat_map(|it| &it.text_uses.invoked);
        let is_invoked = |name: &String| invoked().any(|pattern| pattern.fits(name));
        self.open
            .as_ref()
            .filter(|(takers, _)| takers.iter().any(is_invoked))
            .map_or(self, |(_, open)| open)
    }

    fn of(flow: &Flow, header: &Header) -> Self {
        let mut evaluator = Evaluator::new(flow, &header.schema);
        let mut uses = Self { compared: flow.compared.clone(), ..Self::default() };
        for Call { name, args, position } in &flow.calls {
            let mut texts = |index: Option<usize>| {
                index.and_then(|it| args.get(it)).map(|it| evaluator.texts(it)).unwrap_or_default()
            };
            let from_end = |count| args.len().checked_sub(count);
            let (kind, index) = match *name {
                "spawn" | "change_scene" => (AssetKind::Scene, Some(0)),
                "play_sound" => (AssetKind::Sound, Some(0)),
                "has" | "find_all" => (AssetKind::Script, from_end(1)),
                "get" => (AssetKind::Script, from_end(2)),
                "set" | "set_flag" => (AssetKind::Script, from_end(3)),
                "tween" => (AssetKind::Script, Some(usize::from(texts(Some(0)).is_empty()))),
                "invoke" if args.len() > 2 => {
                    uses.invoked.extend(texts(Some(1)).iter().map(|it| it.pattern(|_| None)));
                    continue;
                }
                _ => continue,
            };
            uses.add(kind, texts(index), *position);
            if *name == "set" {
                let [components, paths] = [3, 2]
                    .map(|at| texts(from_end(at)).iter().map(|it| it.pattern(|_| None)).collect());
                let values = texts(from_end(1));
                uses.add_write(FieldWrite { components, paths, values, call: *position });
            }
        }
        for Call { args, position, .. } in &flow.property_writes {
            let [name, value] = &args[..] else { continue };
            let paths = evaluator.texts(name).iter().map(|it| it.pattern(|_| None)).collect();
            // It may as well be a map's entry, and no file's name.
            let values = evaluator
                .texts(value)
                .into_iter()
                .map(|it| Text { may_be_replaced: true, ..it })
                .collect();
            uses.writes.push(FieldWrite {
                components: vec![Text::any().pattern(|_| None)],
                paths,
                values,
                call: *position,
            });
        }
        for (field, kind) in header.schema.fields.iter().filter_map(|it| Some((it, it.asset?))) {
            let position =
                header.default_positions.get(&*field.name).copied().unwrap_or(Position::of("", 0));
            uses.add(kind, vec![Text::of(vec![Part::Field(field.name.to_string())])], position);
        }
        uses
    }

    fn add(&mut self, kind: AssetKind, texts: Vec<Text>, call: Position) {
        self.names.extend(texts.into_iter().map(|text| FileName { kind, text, call }));
    }

    fn add_write(&mut self, write: FieldWrite) {
        // With a field that isn't known, the value may be no file's name at all.
        let is_sure = |names: &[Pattern]| matches!(names, [one] if one.exact().is_some());
        let mut values = write.values.clone();
        if !is_sure(&write.components) || !is_sure(&write.paths) {
            values.iter_mut().for_each(|value| value.may_be_replaced = true);
        }
        for component in ComponentKind::ALL {
            for (path, field) in component.schema().paths() {
                let may_set = |name| write.may_set(name, &path);
                if let Some(kind) = field.asset
                    && (may_set(component.name()) || may_set(component.label()))
                {
                    self.add(kind, values.clone(), write.call);
                }
            }
        }
        self.writes.push(write);
    }
}

impl FieldWrite {
    fn may_set(&self, component: &str, path: &str) -> bool {
        self.components.iter().any(|it| it.may_be_component(component))
            && self.paths.iter().any(|it| it.fits(path))
    }

    /// What `name` becomes when this has set one of its fields.
    fn names_through(&self, name: &FileName, field: &str) -> impl Iterator<Item = FileName> {
        let is_whole = name.parts().len() == 1;
        self.values.iter().map(move |value| {
            let text = if is_whole { value.clone() } else { with_field(name, field, value) };
            FileName { kind: name.kind, text, call: self.call }
        })
    }
}

/// The rest of the name is another script's, so none of it can be rewritten from here.
fn with_field(name: &FileName, field: &str, value: &Text) -> Text {
    let is_field = |part: &Part| matches!(part, Part::Field(it) if it == field);
    let piece = |part| if is_field(part) { value.clone() } else { Text::any() };
    name.parts().iter().map(piece).fold(Text::of(Vec::new()), |start, end| start.then(&end))
}

impl Pattern {
    /// Components go by any letter case, so a name that is put together may be any of them.
    pub fn may_be_component(&self, component: &str) -> bool {
        self.exact().is_none_or(|name| same_name(name, component))
    }
}

/// Each script's names, with those that it hands to other scripts' fields.
pub(crate) fn of_all(
    scripts: &BTreeMap<String, Arc<Script>>,
) -> BTreeMap<String, BTreeSet<FileName>> {
    /// Names that are handed on further than this count as unknown.
    const MAX_HANDOVERS: usize = 4;
    let uses: BTreeMap<_, _> =
        scripts.iter().map(|(component, it)| (component, it.text_uses.among(scripts))).collect();
    let mut all: BTreeMap<String, _> =
        uses.iter().map(|(component, it)| ((*component).clone(), it.names.clone())).collect();
    let mut fresh: Vec<(&String, FileName)> = (uses.iter())
        .flat_map(|(component, it)| it.names.iter().map(move |it| (*component, it.clone())))
        .collect();
    for round in 0..=MAX_HANDOVERS {
        for (component, name) in std::mem::take(&mut fresh) {
            for field in name.fields() {
                for (&writer, uses) in &uses {
                    let writes = uses.writes.iter();
                    let writes = writes.filter(|write| write.may_set(component, field));
                    for mut handed in writes.flat_map(|write| write.names_through(&name, field)) {
                        if round == MAX_HANDOVERS {
                            handed.text = Text::any();
                        }
                        if all.entry(writer.clone()).or_default().insert(handed.clone()) {
                            fresh.push((writer, handed));
                        }
                    }
                }
            }
        }
    }
    all
}

impl Script {
    /// Whether it compares anything with this text, which then is a marker rather than a name.
    pub fn compares_with(&self, text: &str) -> bool {
        self.text_uses.compared.contains(text)
    }
}

impl Scripts {
    /// What the scripts on a scene's nodes may name, each once.
    pub fn named_in<'a>(&'a self, scene: &'a Scene) -> Vec<Named<'a>> {
        let (mut found, mut seen_scripts) = (BTreeMap::new(), BTreeSet::new());
        for (_, node) in scene.nodes() {
            for component in node.components.iter().filter_map(|it| it.script()) {
                let Some(script) = self.working(component) else { continue };
                let is_first = seen_scripts.insert(component);
                let read = |field: &str| match node
                    .read(&Owner::Script(component.into()).at(field), self.tables())
                {
                    Ok(Value::Text(text)) => Some(text),
                    Ok(Value::Asset(path)) => Some(path.to_string()),
                    Ok(Value::None) => Some(String::new()),
                    _ => None,
                };
                let names = self.file_names(component);
                for name in names.filter(|name| is_first || name.fields().next().is_some()) {
                    let pattern = name.text.pattern(read);
                    let named = Named { script, name, pattern: pattern.clone(), node };
                    found.entry((component, name, pattern)).or_insert(named);
                }
            }
        }
        found.into_values().collect()
    }
}
