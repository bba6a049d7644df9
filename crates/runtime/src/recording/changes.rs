//! What was done to a running world from outside, kept so that it can be done again.

use belfry_scene::{Document, Patch, carry_over, components::CharacterBody};
use belfry_script::Scripts;

use crate::World;

/// About what a compiled script takes.
const SCRIPTS_BYTES: usize = 256 << 10;

#[derive(Debug)]
pub(super) enum Change {
    /// Of a view of the world.
    Edit(Box<Patch>),
    Scripts(Scripts),
    Scenes(Vec<Document>),
}

/// In order of step.
#[derive(Debug, Default)]
pub(super) struct Changes {
    entries: Vec<Entry>,
    bytes: usize,
}

#[derive(Debug)]
struct Entry {
    step: u64,
    change: Change,
    bytes: usize,
}

impl Change {
    pub fn edit(before: &Document, after: &Document) -> Self {
        Self::Edit(Box::new(Patch::between(before, after)))
    }

    pub fn make(&self, world: &mut World) {
        match self {
            Self::Scripts(scripts) => world.set_scripts(scripts.clone()),
            Self::Scenes(scenes) => world.replace_scenes(scenes),
            Self::Edit(patch) => {
                let mut view = world.view();
                patch.apply(&mut view);
                world.adopt(view);
            }
        }
    }

    /// The same change for `world`, which is on an earlier step; `None` if that is in another scene.
    /// Where a body was put belongs to its moment, and is left out.
    pub fn brought_forward(self, world: &World) -> Option<Self> {
        let Self::Edit(patch) = self else { return Some(self) };
        let ([before, mut after], view) = (patch.sides(), world.view());
        for (id, _) in before.scene.all::<CharacterBody>() {
            if before.scene.parent(id) == after.scene.parent(id)
                && let Some((was, node)) = before.scene.node(id).zip(after.scene.node_mut(id))
            {
                node.position = was.position;
            }
        }
        let mut edited = view.clone();
        carry_over(&before, &after, &mut edited);
        (view.path == before.path).then(|| Self::edit(&view, &edited))
    }

    fn patch(&self) -> Option<&Patch> {
        if let Self::Edit(patch) = self { Some(patch) } else { None }
    }
}

impl Changes {
    pub fn steps(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|entry| entry.step)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn push(&mut self, step: u64, change: Change) {
        let earlier = || self.entries.iter().rev().find_map(|entry| entry.change.patch());
        let held = change.patch().map_or(SCRIPTS_BYTES, |patch| patch.bytes_beyond(earlier()));
        let bytes = held + 2 * size_of::<Entry>();
        self.bytes += bytes;
        self.entries.push(Entry { step, change, bytes });
    }

    /// Makes those that belong to the step that `world` is on.
    pub fn make_due(&self, world: &mut World) {
        let step = world.steps();
        let from_here = &self.entries[self.entries.partition_point(|it| it.step < step)..];
        from_here.iter().take_while(|it| it.step == step).for_each(|it| it.change.make(world));
    }

    pub fn take_after(&mut self, step: u64) -> Vec<Change> {
        let later = self.entries.split_off(self.entries.partition_point(|it| it.step <= step));
        self.bytes -= later.iter().map(|entry| entry.bytes).sum::<usize>();
        later.into_iter().map(|entry| entry.change).collect()
    }

    pub fn drop_before(&mut self, step: u64) {
        let earlier = self.entries.drain(..self.entries.partition_point(|it| it.step < step));
        self.bytes -= earlier.map(|entry| entry.bytes).sum::<usize>();
    }

    /// The step by which half of the memory was taken.
    pub fn middle_step(&self) -> u64 {
        let mut bytes = 0;
        let middle = self.entries.iter().find(|entry| {
            bytes += entry.bytes;
            2 * bytes >= self.bytes
        });
        middle.map_or(0, |entry| entry.step)
    }
}
