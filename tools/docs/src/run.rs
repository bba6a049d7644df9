//! The runs that markers name.

use std::sync::Arc;

use anyhow::{Context, bail};
use belfry_reflect::Value;
use belfry_runtime::{Event, Hold, Holds, Tape, World};
use belfry_scene::{AssetPath, Document};
use belfry_tutorial::{ChapterNumber, Tutorial, Work};

/// Every run goes on for at least this many steps.
const MIN_STEPS: u64 = 600;

/// A project at one end of a chapter, which is removed when it is dropped.
pub struct Stage<'a> {
    pub tutorial: &'a Tutorial,
    pub chapter: ChapterNumber,
    /// In the game's main scene.
    pub work: Work,
    _folder: tempfile::TempDir,
}

impl<'a> Stage<'a> {
    pub fn before(tutorial: &'a Tutorial, chapter: ChapterNumber) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let work = Work::load(
            tutorial.new_project(folder.path(), chapter)?,
            main_scene(tutorial, chapter)?,
        )?;
        Ok(Self { tutorial, chapter, work, _folder: folder })
    }

    pub fn after(tutorial: &'a Tutorial, chapter: ChapterNumber) -> anyhow::Result<Self> {
        let folder = tempfile::tempdir()?;
        let work = Work::load(
            tutorial.finished_project(folder.path(), chapter)?,
            main_scene(tutorial, chapter)?,
        )?;
        Ok(Self { tutorial, chapter, work, _folder: folder })
    }

    /// The scene and input that these words describe: a take's name or a scene's path,
    /// `no-overlay`, `FIELD=VALUE`s, and `ACTION:A..B`s, which stand in for the take's keys.
    pub fn prepare(&self, words: &str) -> anyhow::Result<(Document, Tape)> {
        let Work { project, document, scripts } = &self.work;
        let (mut document, mut tape, mut holds) = (document.clone(), Tape::default(), Vec::new());
        for word in words.split_whitespace() {
            if let Some((field, value)) = word.split_once('=') {
                document.set_typed(field, value, scripts.tables()).context(word.to_owned())?;
            } else if word.contains(':') {
                holds.push(word.parse::<Hold>().map_err(anyhow::Error::msg)?);
            } else if word == "no-overlay" {
                Arc::make_mut(&mut document.settings).overlay = None;
            } else if word.ends_with(".ron") {
                document = self.scene(&AssetPath::new(word).map_err(anyhow::Error::msg)?)?;
            } else {
                let take = self.tutorial.take(self.chapter.part(), word)?;
                if take.scene != document.path {
                    document = self.scene(&take.scene)?;
                }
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

    pub fn scene(&self, path: &AssetPath) -> anyhow::Result<Document> {
        let Work { project, document, .. } = &self.work;
        Ok(if *path == document.path { document.clone() } else { project.load(path)?.whole()? })
    }

    /// The world on each step of that run.
    pub fn run(&self, words: &str) -> anyhow::Result<Run> {
        let (document, tape) = self.prepare(words)?;
        self.play(document, &tape, tape.steps().max(MIN_STEPS))
    }

    /// The same, as far as `last_step`.
    pub fn run_to(&self, words: &str, last_step: u64) -> anyhow::Result<Run> {
        let (document, tape) = self.prepare(words)?;
        self.play(document, &tape, last_step)
    }

    fn play(&self, document: Document, tape: &Tape, steps: u64) -> anyhow::Result<Run> {
        let mut world = World::start(&self.work.project, document, self.work.scripts.clone());
        let mut worlds = vec![world.clone()];
        for step in 0..steps {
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

pub fn main_scene(tutorial: &Tutorial, chapter: ChapterNumber) -> anyhow::Result<&AssetPath> {
    Ok(&tutorial.scenes_after(chapter)?.first().context("the game has no scene")?.path)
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
