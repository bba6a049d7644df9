//! The runs that markers name.

use anyhow::{Context, bail};
use belfry_reflect::Value;
use belfry_runtime::{Event, Hold, Holds, Take, Tape, World};
use belfry_scene::Document;
use belfry_tutorial::{ChapterNumber, Tutorial, Work};

use crate::progress::work_in;

/// Every run goes on for at least this many steps.
const MIN_STEPS: u64 = 600;

/// A project at one end of a chapter, which is removed when it is dropped.
pub struct Stage<'a> {
    pub tutorial: &'a Tutorial,
    pub chapter: ChapterNumber,
    pub work: Work,
    _folder: tempfile::TempDir,
}

impl<'a> Stage<'a> {
    pub fn before(tutorial: &'a Tutorial, chapter: ChapterNumber) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let work = work_in(tutorial.new_project(folder.path(), chapter)?.root())?;
        Ok(Self { tutorial, chapter, work, _folder: folder })
    }

    pub fn after(tutorial: &'a Tutorial, chapter: ChapterNumber) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let work = work_in(tutorial.finished_project(folder.path(), chapter)?.root())?;
        Ok(Self { tutorial, chapter, work, _folder: folder })
    }

    /// The scene and input that these words describe: a take's name, `FIELD=VALUE`s, and
    /// `ACTION:A..B`s, which stand in for the take's keys.
    pub fn prepare(&self, words: &str) -> anyhow::Result<(Document, Tape)> {
        let Work { project, document, scripts } = &self.work;
        let (mut document, mut tape, mut holds) = (document.clone(), Tape::default(), Vec::new());
        for word in words.split_whitespace() {
            if let Some((field, value)) = word.split_once('=') {
                document.set_typed(field, value, scripts.tables()).context(word.to_owned())?;
            } else if word.contains(':') {
                holds.push(word.parse::<Hold>().map_err(anyhow::Error::msg)?);
            } else {
                let take: Take = self.tutorial.take(word)?;
                tape = take.prepare(project, &mut document, scripts)?;
            }
        }
        if let Some(steps) = holds.iter().map(|hold| hold.after.end).max() {
            let holds = Holds::new(&holds, &document.settings)?;
            tape = Tape::default();
            (0..steps).for_each(|step| _ = tape.push(holds.input_after(step)));
        }
        Ok((document, tape))
    }

    /// The world on each step of that run.
    pub fn run(&self, words: &str) -> anyhow::Result<Run> {
        let (document, tape) = self.prepare(words)?;
        let mut world = World::start(&self.work.project, document, self.work.scripts.clone());
        let mut worlds = vec![world.clone()];
        for step in 0..tape.steps().max(MIN_STEPS) {
            world.step(tape.input_after(step));
            if let Some(Event::Error(stop)) =
                world.events().iter().find(|event| matches!(event, Event::Error(_)))
            {
                bail!("{stop}");
            }
            worlds.push(world.clone());
        }
        Ok(Run { worlds })
    }
}

pub struct Run {
    /// From step 0.
    pub worlds: Vec<World>,
}

impl Run {
    /// A number on each step. `field` is named as a take names it; a tick box is 1 or 0.
    pub fn track(&self, field: &str) -> anyhow::Result<Vec<f64>> {
        let number = |world: &World| match world.field(field).map_err(anyhow::Error::msg)? {
            Value::Bool(ticked) => Ok(ticked.into()),
            value => value.as_f64().with_context(|| format!("`{field}` is not a number")),
        };
        self.worlds.iter().map(number).collect()
    }
}
