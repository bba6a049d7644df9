//! A run as the editor holds it.

use belfry_runtime::{Recording, Take, Tape};
use belfry_scene::{AssetPath, Document, NodeId, Scene, Settings};

#[derive(Clone, PartialEq)]
pub struct Run {
    pub take: Take,
    /// The take that it is, or that it began as.
    pub file: Option<AssetPath>,
    /// Whether it is just what that file holds.
    pub saved: bool,
}

impl Run {
    /// One with no input yet.
    pub fn new(document: &Document, set: Vec<(String, String)>) -> Self {
        Self { take: Take::new(document.path.clone(), set), file: None, saved: false }
    }

    pub fn of_file(file: AssetPath, take: Take) -> Self {
        Self { take, file: Some(file), saved: true }
    }

    pub fn name(&self) -> &str {
        self.file.as_ref().filter(|_| self.saved).map_or("Last run", AssetPath::stem)
    }

    /// This run, with the input that was played.
    pub fn recorded(&self, recording: &Recording, settings: &Settings) -> Self {
        let mut take = self.take.clone();
        let tape: &Tape = recording.tape();
        take.set_input(tape, settings);
        if !recording.log().reads_pointer() {
            take.forget_pointer();
        }
        Self { take, file: self.file.clone(), saved: false }
    }
}

/// What a take calls a node: its name if no other has it, or else its path. `None` if neither is enough.
pub fn name_in_take(scene: &Scene, id: NodeId) -> Option<String> {
    [scene.node(id)?.name.clone(), scene.path(id)]
        .into_iter()
        .find(|name| scene.find(name) == Ok(id))
}
