//! A chapter's table of nodes, its script listings, and the list of chapters.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use belfry_reflect::Value;
use belfry_scene::{AssetPath, Document, Owner};
use belfry_tutorial::{AskedField, AskedPart, Part, Tutorial, field_text};

use crate::run::Stage;

/// The nodes that `names` lists, or with none all that the chapter adds or changes.
pub fn nodes(stage: &Stage<'_>, names: &str) -> anyhow::Result<String> {
    let (asks, scenes) =
        (stage.tutorial.asks(stage.chapter)?, stage.tutorial.scenes_after(stage.chapter)?);
    let names: Vec<&str> = names.split_whitespace().collect();
    if let Some(name) = names.iter().find(|name| asks.iter().all(|asked| asked.name != **name)) {
        anyhow::bail!("the chapter neither adds nor changes `{name}`");
    }
    let mut table = String::from("| Node | What it has |\n|---|---|\n");
    // The components of each new node so far, and the first node that had them.
    let mut models: BTreeMap<Vec<String>, &str> = BTreeMap::new();
    // Changing a prefab changes its instance in each scene, and one row says so.
    let mut rows = BTreeSet::new();
    for asked in asks.iter().filter(|it| names.is_empty() || names.contains(&it.name.as_str())) {
        let document =
            scenes.iter().find(|it| it.path == asked.scene).context("its scene has gone")?;
        let parent = document.scene.parent(asked.id).and_then(|id| document.scene.node(id));
        let place = match parent.filter(|_| asked.is_new) {
            Some(parent) => format!("Under `{}`", parent.name),
            None => "Changed".into(),
        };
        let (own, components): (Vec<_>, Vec<_>) =
            asked.parts.iter().partition(|part| part.owner == Owner::Node);
        let own = own.into_iter().filter_map(|part| fields_text(part, document));
        let mut components: Vec<_> =
            components.into_iter().map(|it| component_text(it, document)).collect();
        if asked.is_new && !components.is_empty() {
            let model = *models.entry(components.clone()).or_insert(&asked.name);
            if model != asked.name {
                components = vec![format!("The same components as `{model}`")];
            }
        }
        let all: Vec<_> = [place].into_iter().chain(own).chain(components).collect();
        let row = format!("| `{}` | {}. |\n", asked.name, all.join(". ").replace('|', "\\|"));
        if rows.insert(row.clone()) {
            table += &row;
        }
    }
    Ok(table)
}

fn component_text(part: &AskedPart, document: &Document) -> String {
    let fields = fields_text(part, document).map(|fields| format!(": {fields}"));
    format!("**{}**{}", part.owner.label(), fields.unwrap_or_default())
}

/// The fields that the reader sets, if there are any.
fn fields_text(part: &AskedPart, document: &Document) -> Option<String> {
    let text = |AskedField { label, kind, value, .. }: &AskedField| match value {
        Value::Bool(true) => label.clone(),
        _ => format!("{label} {}", field_text(kind, value, document).replace('\n', " ")),
    };
    let fields: Vec<_> = part.fields.iter().filter(|it| it.is_set).map(text).collect();
    (!fields.is_empty()).then(|| fields.join("; "))
}

pub fn script(stage: &Stage<'_>, path: &str) -> anyhow::Result<String> {
    let text = stage.work.project.read_text(&AssetPath::new(path).map_err(anyhow::Error::msg)?)?;
    Ok(format!("```rust\n{}\n```", text.replace("\r\n", "\n").trim_end()))
}

/// Those of the part that `number` gives, 1 or 2.
pub fn chapters(tutorial: &Tutorial, number: &str) -> anyhow::Result<String> {
    let part = number.parse::<usize>().ok().and_then(|it| Part::ALL.get(it.checked_sub(1)?));
    let chapters = part.context("write `chapters 1` or `chapters 2`")?.chapters();
    let chapters = chapters.map(|number| tutorial.chapter(number));
    Ok(chapters.map(|it| format!("- [{}]({}.md)\n", it.title(), it.stem)).collect())
}
