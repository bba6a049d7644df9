//! A chapter's table of nodes, its script listings, and the list of chapters.

use belfry_reflect::Value;
use belfry_scene::{AssetPath, Document, Owner};
use belfry_tutorial::{AskedField, AskedPart, Tutorial, value_text};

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
    for asked in asks.iter().filter(|it| names.is_empty() || names.contains(&it.name.as_str())) {
        let parent = tower.scene.parent(asked.id).and_then(|id| tower.scene.node(id));
        let place = match parent.filter(|_| asked.is_new) {
            Some(parent) => format!("Under `{}`", parent.name),
            None => "Changed".into(),
        };
        let parts = asked.parts.iter().filter_map(|part| part_text(part, tower));
        let all: Vec<_> = [place].into_iter().chain(parts).collect();
        table += &format!("| `{}` | {}. |\n", asked.name, all.join(". ").replace('|', "\\|"));
    }
    Ok(table)
}

fn part_text(part: &AskedPart, tower: &Document) -> Option<String> {
    let field_text = |field: &AskedField| match field.value {
        Value::Bool(true) => field.label.clone(),
        _ => format!("{} {}", field.label, value_text(&field.value, tower).replace('\n', " ")),
    };
    let fields: Vec<_> = part.fields.iter().filter(|it| it.is_set).map(field_text).collect();
    match (&part.owner, fields.is_empty()) {
        (Owner::Node, is_empty) => (!is_empty).then(|| fields.join("; ")),
        (owner, true) => Some(format!("**{}**", owner.label())),
        (owner, false) => Some(format!("**{}**: {}", owner.label(), fields.join("; "))),
    }
}

pub fn script(stage: &Stage<'_>, path: &str) -> anyhow::Result<String> {
    let text = stage.work.project.read_text(&AssetPath::new(path).map_err(anyhow::Error::msg)?)?;
    Ok(format!("```rust\n{}\n```", text.replace("\r\n", "\n").trim_end()))
}

pub fn chapters(tutorial: &Tutorial) -> String {
    let chapters = tutorial.chapters().iter();
    chapters.filter_map(|it| Some(format!("- [{}]({}.md)\n", it.title()?, it.stem))).collect()
}
