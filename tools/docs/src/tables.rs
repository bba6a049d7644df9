//! A chapter's table of nodes, its script listings, and the list of chapters.

use std::collections::BTreeMap;

use belfry_reflect::Value;
use belfry_scene::{AssetPath, Document, Owner};
use belfry_tutorial::{AskedField, AskedPart, Tutorial, field_text};

use crate::run::Stage;

/// The nodes that `names` lists, or with none all that the chapter adds or changes.
pub fn nodes(stage: &Stage<'_>, names: &str) -> anyhow::Result<String> {
    let (asks, tower) =
        (stage.tutorial.asks(stage.chapter)?, stage.tutorial.scene_after(stage.chapter)?);
    let names: Vec<&str> = names.split_whitespace().collect();
    if let Some(name) = names.iter().find(|name| asks.iter().all(|asked| asked.name != **name)) {
        anyhow::bail!("the chapter neither adds nor changes `{name}`");
    }
    let mut table = String::from("| Node | What it has |\n|---|---|\n");
    // The components of each new node so far, and the first node that had them.
    let mut models: BTreeMap<Vec<String>, &str> = BTreeMap::new();
    for asked in asks.iter().filter(|it| names.is_empty() || names.contains(&it.name.as_str())) {
        let parent = tower.scene.parent(asked.id).and_then(|id| tower.scene.node(id));
        let place = match parent.filter(|_| asked.is_new) {
            Some(parent) => format!("Under `{}`", parent.name),
            None => "Changed".into(),
        };
        let (own, components): (Vec<_>, Vec<_>) =
            asked.parts.iter().partition(|part| part.owner == Owner::Node);
        let own = own.into_iter().filter_map(|part| fields_text(part, tower));
        let mut components: Vec<_> =
            components.into_iter().map(|it| component_text(it, tower)).collect();
        if asked.is_new && !components.is_empty() {
            let model = *models.entry(components.clone()).or_insert(&asked.name);
            if model != asked.name {
                components = vec![format!("The same components as `{model}`")];
            }
        }
        let all: Vec<_> = [place].into_iter().chain(own).chain(components).collect();
        table += &format!("| `{}` | {}. |\n", asked.name, all.join(". ").replace('|', "\\|"));
    }
    Ok(table)
}

fn component_text(part: &AskedPart, tower: &Document) -> String {
    let fields = fields_text(part, tower).map(|fields| format!(": {fields}"));
    format!("**{}**{}", part.owner.label(), fields.unwrap_or_default())
}

/// The fields that the reader sets, if there are any.
fn fields_text(part: &AskedPart, tower: &Document) -> Option<String> {
    let text = |AskedField { label, kind, value, .. }: &AskedField| match value {
        Value::Bool(true) => label.clone(),
        _ => format!("{label} {}", field_text(kind, value, tower).replace('\n', " ")),
    };
    let fields: Vec<_> = part.fields.iter().filter(|it| it.is_set).map(text).collect();
    (!fields.is_empty()).then(|| fields.join("; "))
}

pub fn script(stage: &Stage<'_>, path: &str) -> anyhow::Result<String> {
    let text = stage.work.project.read_text(&AssetPath::new(path).map_err(anyhow::Error::msg)?)?;
    Ok(format!("```rust\n{}\n```", text.replace("\r\n", "\n").trim_end()))
}

pub fn chapters(tutorial: &Tutorial) -> String {
    let chapters = tutorial.chapters().iter();
    chapters.map(|it| format!("- [{}]({}.md)\n", it.title(), it.stem)).collect()
}
