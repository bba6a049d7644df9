//! Which rows the Hierarchy has.

use std::{collections::BTreeSet, sync::Arc};

use belfry_scene::{Node, NodeId, Scene};

use crate::widgets;

#[derive(Clone, Copy)]
pub struct Line {
    pub id: NodeId,
    pub depth: usize,
    /// Whether its children would be shown; `None` for the root, which doesn't fold.
    pub open: Option<bool>,
}

/// The rows, kept for as long as what they were listed from gives the same ones.
#[derive(Default)]
pub struct Lines {
    lines: Arc<Vec<Line>>,
    listed_from: Option<(Scene, BTreeSet<u64>, String)>,
}

impl Lines {
    pub fn of(&mut self, scene: &Scene, expanded: &BTreeSet<u64>, filter: &str) -> Arc<Vec<Line>> {
        let is_filtered = !filter.trim().is_empty();
        let row = |scene: &Scene, id| {
            let passes = scene.node(id).map(|node| is_filtered && passes(node, filter));
            (scene.parent(id), scene.order(id), passes)
        };
        match &mut self.listed_from {
            Some((seen, folds, text))
                if (&*folds, text.as_str()) == (expanded, filter)
                    && scene.changed_since(seen).all(|id| row(seen, id) == row(scene, id)) =>
            {
                *seen = scene.clone();
            }
            _ => {
                self.lines = Arc::new(list(scene, expanded, filter));
                self.listed_from = Some((scene.clone(), expanded.clone(), filter.into()));
            }
        }
        self.lines.clone()
    }
}

fn passes(node: &Node, filter: &str) -> bool {
    widgets::matches(filter, &node.name)
        || node.components.iter().any(|it| widgets::matches(filter, it.owner().label()))
}

/// The rows that aren't folded away. A filter shows what matches, and all above it.
fn list(scene: &Scene, expanded: &BTreeSet<u64>, filter: &str) -> Vec<Line> {
    let kept: Option<BTreeSet<NodeId>> = (!filter.trim().is_empty()).then(|| {
        let matching = scene.nodes().filter(|(_, node)| passes(node, filter));
        matching.flat_map(|(id, _)| scene.lineage(id)).collect()
    });
    let (mut lines, mut waiting) = (Vec::new(), vec![(scene.root(), 0)]);
    while let Some((id, depth)) = waiting.pop() {
        let open = depth == 0 || kept.is_some() || expanded.contains(&id.0);
        lines.push(Line { id, depth, open: (depth > 0).then_some(open) });
        if open {
            let is_kept = |id: &NodeId| kept.as_ref().is_none_or(|kept| kept.contains(id));
            let known = waiting.len();
            waiting.extend(scene.children(id).filter(is_kept).map(|id| (id, depth + 1)));
            waiting[known..].reverse();
        }
    }
    lines
}
