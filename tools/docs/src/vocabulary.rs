//! Whether the labels, names, values and links that a page quotes are real.

use std::{collections::BTreeSet, path::PathBuf};

use belfry_reflect::{Field, Kind, Record, Schema, Value};
use belfry_scene::{
    AssetPath, Document, Node, Owner, Project, Settings,
    components::ComponentKind,
    read_text,
    tiles::{Tile, TileLayer, Tilemap, Tileset},
};
use belfry_script::{FUNCTIONS, HOOKS, Scripts};
use belfry_tutorial::{
    Part, Tutorial,
    page::{self, Block, Span, Style},
};
use heck::ToTitleCase;

use crate::{markers::numbers, run::Stage};

/// Where the editor's own labels are written.
const SOURCES: [&str; 3] = ["crates/editor/src", "crates/edit/src", "crates/players/src"];

pub struct Vocabulary {
    project: Project,
    /// What the editor can show.
    labels: BTreeSet<String>,
    field_labels: BTreeSet<String>,
    /// The words in the games' files, and the names of fields and functions.
    names: BTreeSet<String>,
}

impl Vocabulary {
    pub fn of(project: &Project, tutorial: &Tutorial) -> anyhow::Result<Self> {
        let (labels, field_labels, names) = Default::default();
        let mut all = Self { project: project.clone(), labels, field_labels, names };
        let others = [Tile::schema(), TileLayer::schema(), Tilemap::schema(), Tileset::schema()];
        others.into_iter().chain([Node::schema(), Settings::schema()]).for_each(|it| all.learn(it));
        for kind in ComponentKind::ALL {
            all.labels.extend([kind.name().into(), kind.label().into()]);
            all.learn(kind.schema());
        }
        for (name, table) in Scripts::load(project).tables() {
            all.labels.insert(name.clone());
            all.learn(&table.schema);
        }
        all.labels.extend(project.settings()?.layers);
        all.labels.extend(["Nothing", "Everything"].map(Into::into));
        for entry in SOURCES.iter().flat_map(|it| walkdir::WalkDir::new(project.root().join(it))) {
            all.learn_source(&read_text(entry?.path()).unwrap_or_default().replace("\\\"", ""));
        }
        all.names.extend(HOOKS.iter().chain(FUNCTIONS).map(|help| help.name.into()));
        for game in Part::ALL.map(|part| tutorial.finished(part)) {
            for (path, _) in game.entries() {
                let text = format!("{path} {}", game.read_text(&path).unwrap_or_default());
                all.names.extend(text.split(|c| !is_in_name(c)).map(Into::into));
            }
        }
        Ok(all)
    }

    /// Its strings, and the fields of the forms that it declares.
    fn learn_source(&mut self, source: &str) {
        let quoted = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        self.labels.extend(quoted.map(Into::into));
        let forms =
            source.split("#[derive(Reflect").skip(1).filter_map(|it| it.split("\n}").next());
        let fields = forms.flat_map(str::lines).filter_map(|line| line.split_once(": "));
        self.labels
            .extend(fields.map(|(name, _)| name.trim().trim_start_matches("pub ").to_title_case()));
    }

    fn learn(&mut self, schema: &Schema) {
        for Field { name, label, fold, kind, .. } in &schema.fields {
            self.names.insert(name.to_string());
            self.field_labels.insert(label.to_string());
            self.labels.extend(fold.iter().chain([&&**label]).map(|it| it.to_string()));
            match if let Kind::List(item) = kind { item } else { kind } {
                Kind::Choice(choices) => {
                    self.labels.extend(choices.iter().map(|it| it.name.into()))
                }
                Kind::Group(inner) | Kind::Optional(inner) => {
                    self.labels
                        .extend(inner.fields.iter().map(|it| format!("{label} {}", it.label)));
                    self.learn(inner);
                }
                _ => {}
            }
        }
    }

    pub fn untrue_in(&self, markdown: &str, stage: &Stage<'_>) -> anyhow::Result<Vec<String>> {
        let scenes = stage.tutorial.scenes_after(stage.chapter)?.iter();
        let scenes = scenes.map(|it| stage.scene(&it.path)).collect::<Result<_, _>>()?;
        let mut reading = Reading { known: self, stage, scenes, faults: Vec::new() };
        reading.blocks(&page::parse(markdown), false);
        Ok(reading.faults)
    }

    fn beside_pages(&self, link: &str) -> PathBuf {
        self.project.root().join(Tutorial::FOLDER).join(link.split('#').next().unwrap_or_default())
    }
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A field's value if it has that label, or else what has it in the rows of a list.
fn labelled(label: &str, field: &Field, value: Value) -> Vec<Value> {
    match (&field.kind, value) {
        (_, value) if field.label == label => vec![value],
        (Kind::List(item), Value::List(rows)) if let Kind::Group(row) = **item => {
            let column = row.fields.iter().find(|it| it.label == label);
            rows.iter().filter_map(|row| row.child(&column?.name).cloned()).collect()
        }
        _ => Vec::new(),
    }
}

fn is_key(text: &str) -> bool {
    let is_part =
        |part| matches!(part, "Ctrl" | "Shift" | "Alt") || egui::Key::from_name(part).is_some();
    is_part(text) || text.split('+').all(is_part)
}

struct Reading<'a> {
    known: &'a Vocabulary,
    stage: &'a Stage<'a>,
    /// As the chapter ends.
    scenes: Vec<Document>,
    faults: Vec<String>,
}

impl Reading<'_> {
    fn blocks(&mut self, blocks: &[Block], in_step: bool) {
        for block in blocks {
            match block {
                Block::Heading(_, text) | Block::Paragraph(text) => self.text(text, in_step),
                Block::List { first, items } => {
                    items.iter().for_each(|item| self.blocks(item, in_step || first.is_some()));
                }
                Block::Table(rows) => rows.iter().flatten().for_each(|it| self.text(it, in_step)),
                Block::Quote(inner) => self.blocks(inner, false),
                Block::Picture { path, .. } => self.link(path),
                Block::Code(_) => {}
            }
        }
    }

    fn text(&mut self, text: &[Span], in_step: bool) {
        for (index, Span { text: words, style, link }) in text.iter().enumerate() {
            link.iter().for_each(|link| self.link(link));
            match style {
                Style::Bold if !self.known.labels.contains(words) && !is_key(words) => {
                    self.faults.push(format!("**{words}** is no label or key of the editor's"));
                }
                Style::Bold if in_step && self.known.field_labels.contains(words) => {
                    text.get(index + 1).into_iter().for_each(|next| self.value(words, &next.text));
                }
                Style::Code if !self.is_real_name(words) => {
                    self.faults.push(format!("`{words}` is no node, field or file of the game's"));
                }
                _ => {}
            }
        }
    }

    fn link(&mut self, link: &str) {
        if !link.contains("://") && !self.known.beside_pages(link).exists() {
            self.faults.push(format!("`{link}` is missing"));
        }
    }

    /// What doesn't look like a file, a field's path or a snake-case name may be anything.
    fn is_real_name(&self, text: &str) -> bool {
        let (project, names) =
            (self.stage.tutorial.finished(self.stage.chapter.part()), &self.known.names);
        match AssetPath::new(text).ok().filter(|path| path.kind().is_some()) {
            _ if text.contains([' ', '…']) || text == Settings::FILE => true,
            Some(path) if text.contains('/') => project.has_file(&path),
            Some(_) => project.entries().iter().any(|(path, _)| path.file_name() == text),
            None if !text.chars().all(|c| is_in_name(c) || c == '.') => true,
            None if !text.starts_with(char::is_alphabetic) => true,
            None if text.contains('.') => self.scenes.iter().any(|it| it.locate(text).is_ok()),
            None => !text.contains('_') || names.contains(text),
        }
    }

    /// A step's `**Grip** 20` or `**Grip** to 20` must be some node's Grip as the chapter ends.
    fn value(&mut self, label: &str, following: &str) {
        let following = following.replace('−', "-");
        let Some(rest) = following.strip_prefix(" to ").or(following.strip_prefix(' ')) else {
            return;
        };
        let length = rest.find(|c: char| !c.is_ascii_digit() && !"-., ".contains(c));
        let quoted = rest[..length.unwrap_or(rest.len())].split(". ").next().unwrap_or_default();
        let quoted = quoted.trim_end_matches(['.', ',', ' ']);
        let Some(wanted) = numbers(quoted).ok().filter(|it| !it.is_empty()) else { return };

        let tables = self.stage.work.scripts.tables();
        let has_it = |node: &Node, owner: Owner| {
            let paths = owner.schema(tables).map(Schema::paths).unwrap_or_default();
            let values = |(path, field): (String, &Field)| {
                let value = node.read(&owner.at(path), tables).ok();
                value.map(|value| labelled(label, field, value)).unwrap_or_default()
            };
            (paths.into_iter().flat_map(values))
                .map(|value| match value {
                    Value::Vec2(pair) => wanted == pair.to_array(),
                    value => value.as_f64().is_some_and(|number| wanted == [number]),
                })
                .collect::<Vec<_>>()
        };
        let fields: Vec<bool> = (self.scenes.iter().flat_map(|it| it.scene.nodes()))
            .flat_map(|(_, node)| {
                let owners = node.components.iter().map(|it| it.owner()).chain([Owner::Node]);
                owners.flat_map(move |owner| has_it(node, owner))
            })
            .collect();
        if !fields.is_empty() && !fields.contains(&true) {
            self.faults.push(format!("a step has **{label}** {quoted}, which no node ends with"));
        }
    }
}
