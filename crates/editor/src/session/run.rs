//! A run as the editor holds it.

use belfry_runtime::{Recording, Take, Tape};
use belfry_scene::{AssetPath, Document, Settings};

#[derive(Clone, PartialEq)]
pub struct Run {
    pub take: Take,
    /// The take that it is, or that it began as.
    pub file: Option<AssetPath>,
    /// Whether it is just what that file holds.
    pub saved: bool,
    /// What it is called while it isn't saved.
    pub title: &'static str,
}

impl Run {
    const PLAYED: &str = "Last run";
    pub const ROUTE: &str = "Reach’s route";

    pub fn named(title: &'static str, take: Take) -> Self {
        Self { take, file: None, saved: false, title }
    }

    /// One with no input yet.
    pub fn new(document: &Document, set: Vec<(String, String)>) -> Self {
        Self::named(Self::PLAYED, Take::new(document.path.clone(), set))
    }

    pub fn of_file(file: AssetPath, take: Take) -> Self {
        Self { take, file: Some(file), saved: true, title: Self::PLAYED }
    }

    pub fn name(&self) -> &str {
        self.file.as_ref().filter(|_| self.saved).map_or(self.title, AssetPath::stem)
    }

    /// This run, with the input that was played.
    pub fn recorded(&self, recording: &Recording, settings: &Settings) -> Self {
        let mut take = self.take.clone();
        let tape: &Tape = recording.tape();
        take.set_input(tape, settings);
        if !recording.log().reads_pointer() {
            take.forget_pointer();
        }
        let title = if take == self.take { self.title } else { Self::PLAYED };
        Self { take, file: self.file.clone(), saved: false, title }
    }
}
