//! Merges two versions of a scene, map, tileset, take or `project.ron` by node, field and cell.
//!
//! Each version is read by its own reader and written again, so that spelling and layout don't
//! count, and the three syntax trees are merged. Where both sides changed one thing, the merge notes
//! a [`Conflict`] and takes the side that its [`Choices`] name. So every outcome is a whole file, and
//! git's marks are simply the differences between taking our side throughout and taking theirs.

mod choices;
mod fields;
pub mod git;
mod kind;
mod lists;
mod map;
mod marked;
mod marks;
mod node;
mod rows;
mod scene;

use belfry_reflect::ron_file::{Defaults, Item};
use belfry_scene::FileError;
use choices::{Ancestry, Merger, Versions};
pub use choices::{Choices, Conflict, ConflictId, Side};
use kind::FileKind;
pub use marked::{MarkedFile, has_marks, marked_files};

/// One version of a file.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// What messages call it.
    pub name: &'a str,
    pub text: &'a str,
}

/// Two versions of a file and the one that they both came from, read and ready to merge.
#[derive(Clone, Debug)]
pub struct Merge {
    kind: FileKind,
    ancestry: Ancestry,
    base: Option<Item>,
    ours: Item,
    theirs: Item,
}

/// A merged file, and the conflicts that were settled on the way to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub text: String,
    pub conflicts: Vec<Conflict>,
}

impl Merge {
    /// The kind of file is told from what it holds. `base` is empty if both sides added the file.
    pub fn new(base: Input, ours: Input, theirs: Input) -> Result<Self, FileError> {
        let base = (!base.text.trim().is_empty()).then_some(base);
        Self::read(Ancestry::Known, base, ours, theirs)
    }

    fn read(
        ancestry: Ancestry,
        base: Option<Input>,
        ours: Input,
        theirs: Input,
    ) -> Result<Self, FileError> {
        let kind = FileKind::of([ours, theirs].into_iter().chain(base))?;
        let (ours, theirs) = (kind.read(ours)?, kind.read(theirs)?);
        Ok(Self { kind, ancestry, base: base.map(|it| kind.read(it)).transpose()?, ours, theirs })
    }

    /// The merged file, with each conflict settled as `choices` has it. A choice can bring up a
    /// further conflict, or do away with one.
    pub fn resolve(&self, choices: &Choices) -> Result<Outcome, FileError> {
        let text = |root: &Item| {
            self.kind
                .reformat(Input { name: "the merge", text: &root.file_text() }, Defaults::LeftOut)
        };
        let roots = Versions { base: self.base.as_ref(), ours: &self.ours, theirs: &self.theirs };
        let mut merger = Merger::new(self.ancestry, choices);
        let merged = match (merger.unchanged_side(roots.map(Some)), self.kind) {
            (Some(root), _) => root.cloned(),
            (None, FileKind::Scene) => merger.scene(roots)?,
            (None, FileKind::Map) => merger.map(roots),
            (None, FileKind::Tileset | FileKind::Take | FileKind::Settings) => {
                merger.item(roots.map(Some))
            }
        };
        // Changes that are each sound may not be so together, such as a shorter take and a later check.
        let cause = match merged.as_ref().map(text) {
            Some(Ok(text)) => return Ok(Outcome { text, conflicts: merger.conflicts }),
            Some(Err(error)) => format!("The whole file (merged, {})", error.cause),
            None => "The whole file (the two have too little in common)".into(),
        };
        let side = merger.ask_about(cause, "our version".into(), "their version".into());
        Ok(Outcome { text: text(roots.side(side))?, conflicts: merger.conflicts })
    }

    /// The merged file with both sides of each conflict between git's marks.
    pub fn with_marks(&self) -> Result<Outcome, FileError> {
        let ours = self.resolve(&Choices::all(Side::Ours))?;
        if ours.conflicts.is_empty() {
            return Ok(ours);
        }
        let theirs = self.resolve(&Choices::all(Side::Theirs))?;
        let text = marks::write(&kind::tree(&ours.text)?, &kind::tree(&theirs.text)?);
        let conflicts = if ours.text == theirs.text { Vec::new() } else { ours.conflicts };
        Ok(Outcome { text, conflicts })
    }
}
