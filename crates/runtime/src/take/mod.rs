//! Takes: a run's input as a file, with how it starts and what it expects.

mod expectation;
mod judge;
mod keys;
mod read;
mod write;

use std::{fmt, path::Path, sync::Arc};

use belfry_reflect::Unknown;
use belfry_scene::{
    AssetKind, AssetPath, Comments, Document, FileError, Position, Project, Settings,
};
use belfry_script::Scripts;
pub use expectation::{Claim, Expectation, Test};
pub use judge::{Failure, Judge};
use keys::Keys;

use crate::{Opening, Save, Tape, World};

/// A run that can be played again, and checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Take {
    /// What messages call its file.
    file: String,
    /// What it shows, in a few words.
    pub about: String,
    pub scene: AssetPath,
    steps: u64,
    /// Fields and their values, as `--set` has them.
    set: Vec<Placed<(String, String)>>,
    /// Variables and their values, as `--var` has them.
    variables: Vec<Placed<(String, String)>>,
    /// A saved game that is loaded before step 0, and its slot.
    pub save: Option<(u32, Arc<Save>)>,
    keys: Keys,
    pub expect: Vec<Expectation>,
    comments: Comments,
}

/// Something, and where its file has it.
type Placed<T> = (T, Option<Position>);

impl Take {
    /// Over four and a half hours.
    pub const MAX_STEPS: u64 = 1_000_000;

    /// A take of no steps yet, which starts by changing the fields in `set`.
    pub fn new(scene: AssetPath, set: Vec<(String, String)>) -> Self {
        Self {
            file: "take".into(),
            about: String::new(),
            scene,
            steps: 0,
            set: set.into_iter().map(|entry| (entry, None)).collect(),
            keys: Keys::default(),
            variables: Vec::new(),
            save: None,
            expect: Vec::new(),
            comments: Comments::default(),
        }
    }

    pub fn load(project: &Project, path: &AssetPath) -> Result<Self, FileError> {
        Self::from_text(&Project::name_from_top(path), &project.read_text(path)?)
    }

    /// The project's one take whose path ends with `name`, which may leave off `.ron`.
    pub fn named(project: &Project, name: &str) -> Result<Self, FileError> {
        let is_meant = |take: &&AssetPath| {
            let path = Path::new(take.as_str());
            path.ends_with(name) || path.with_file_name(take.stem()).ends_with(name)
        };
        let takes = project.files_of(AssetKind::Take);
        let mut meant: Vec<_> = takes.iter().filter(is_meant).collect();
        // One at the top of the folder of takes comes before those further in.
        let at_top = [format!("scenes/takes/{name}"), format!("scenes/takes/{name}.ron")];
        if let Some(take) = takes.iter().find(|take| at_top.iter().any(|it| it == take.as_str())) {
            meant = vec![take];
        }
        let cause = match meant[..] {
            [only] => return Self::load(project, only),
            [] => Unknown::new("take", name, takes.iter().map(AssetPath::stem))
                .nearest
                .map_or("there is no such take".into(), |nearest| {
                    format!("there is no such take; did you mean `{nearest}`?")
                }),
            [first, second, ..] => format!("that may be {first} or {second}; give its folder too"),
        };
        Err(FileError::new(name, cause))
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The fields that it changes before step 0, and their values.
    pub fn overrides(&self) -> impl Iterator<Item = &(String, String)> {
        self.set.iter().map(|(entry, _)| entry)
    }

    /// Has it start with these variables at these typed values.
    pub fn set_variables(&mut self, variables: impl IntoIterator<Item = (String, String)>) {
        self.variables = variables.into_iter().map(|entry| (entry, None)).collect();
    }

    /// The saved game that it starts from. It never has the player's own.
    pub fn opening(&self) -> Opening {
        Opening {
            slots: self.save.iter().cloned().collect(),
            loads: self.save.as_ref().map(|(slot, _)| *slot),
        }
    }

    /// Its step 0 in `document`, and its input.
    pub fn start(
        &self,
        project: &Project,
        mut document: Document,
        scripts: Scripts,
    ) -> Result<(World, Tape), FileError> {
        let tape = self.prepare(project, &mut document, &scripts)?;
        Ok((World::open(Some(project), document, scripts, &self.opening()), tape))
    }

    /// Replaces its input and its length. What it expected past the new end is dropped.
    pub fn set_input(&mut self, tape: &Tape, settings: &Settings) {
        (self.keys, self.steps) = (Keys::of(tape, settings), tape.steps());
        self.expect.retain(|expected| expected.until <= tape.steps());
    }

    /// Leaves the pointer out, for a game that never reads it.
    pub fn forget_pointer(&mut self) {
        self.keys.pointer.clear();
    }

    /// Makes its starting changes to `document`, and returns its input.
    pub fn prepare(
        &self,
        project: &Project,
        document: &mut Document,
        scripts: &Scripts,
    ) -> Result<Tape, FileError> {
        for ((field, value), position) in &self.set {
            (document.set_typed(field, value, scripts.tables()))
                .map_err(|error| self.error(*position, format!("can't set `{field}`: {error}")))?;
        }
        for ((name, value), position) in &self.variables {
            document
                .set_variable_typed(name, value)
                .map_err(|error| self.error(*position, error))?;
        }
        // One of them may have named another map.
        if !self.set.is_empty() {
            project.load_tiles(document).into_iter().next().map_or(Ok(()), Err)?;
        }
        (self.keys.tape(self.steps, &document.settings))
            .map_err(|(error, position)| self.error(position, error))
    }

    /// Runs it in `document`, and returns what isn't as expected, earliest first. `None` if `go_on`,
    /// which is asked after each step, said no.
    pub fn replay(
        &self,
        project: &Project,
        document: Document,
        scripts: &Scripts,
        mut go_on: impl FnMut() -> bool,
    ) -> Option<Vec<Failure>> {
        let (mut world, tape) = match self.start(project, document, scripts.clone()) {
            Ok(start) => start,
            Err(error) => return Some(vec![Failure { step: 0, error }]),
        };
        let mut judge = Judge::new(self);
        while judge.observe(&world) && world.steps() < self.steps {
            world.step(tape.input_after(world.steps()));
            go_on().then_some(())?;
        }
        Some(judge.failures())
    }

    fn error(&self, position: Option<Position>, cause: impl fmt::Display) -> FileError {
        FileError { position, ..FileError::new(&self.file, cause) }
    }
}
