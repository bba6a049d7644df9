//! Exits whose Arrive At names no one node of their Scene.

use std::collections::BTreeMap;

use belfry_scene::{AssetPath, Document, Scene, components::Exit};

use super::Problem;

/// `load` gives another scene, or `None` if it can't be read, which is a problem of its own.
pub fn unknown_arrivals(
    document: &Document,
    load: impl Fn(&AssetPath) -> Option<Scene>,
) -> Vec<Problem> {
    let mut scenes = BTreeMap::from([(&document.path, Some(document.scene.clone()))]);
    let exits = document.scene.all::<Exit>().filter(|(_, exit)| !exit.arrive_at.trim().is_empty());
    exits
        .filter_map(|(node, exit)| {
            let path = exit.scene.as_ref()?;
            let cause = scenes
                .entry(path)
                .or_insert_with(|| load(path))
                .as_ref()?
                .find(exit.arrive_at.trim())
                .err()?;
            Some(Problem {
                node,
                text: format!(
                    "players start where {path} has them, and not at its Arrive At: {cause}"
                ),
            })
        })
        .collect()
}
