//! The runs that markers name.

use std::rc::Rc;

use anyhow::{Context, bail};
use belfry_reflect::Value;
use belfry_runtime::{Event, Hold, Holds, Input, Take, Tape, World};
use belfry_scene::Document;
use belfry_tutorial::{ChapterNumber, Tutorial, Work};
use glam::DVec2;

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

    pub fn run(&self, words: &str) -> anyhow::Result<Run> {
        let (document, tape) = self.prepare(words)?;
        let mut world = World::start(&self.work.project, document, self.work.scripts.clone());
        let mut worlds = vec![world.clone()];
        let inputs = (0..tape.steps().max(MIN_STEPS)).map(|step| tape.input_after(step));
        for input in inputs.collect::<Vec<Input>>() {
            world.step(input);
            if let Some(Event::Error(stop)) =
                world.events().iter().find(|event| matches!(event, Event::Error(_)))
            {
                bail!("{stop}");
            }
            worlds.push(world.clone());
        }
        Ok(Run { worlds: worlds.into(), work: self.work.clone() })
    }
}

pub struct Run {
    /// From step 0.
    pub worlds: Rc<[World]>,
    work: Work,
}

impl Run {
    /// A number on each step. `field` is named as a take names it; a tick box is 1 or 0.
    pub fn track(&self, field: &str) -> anyhow::Result<Vec<f64>> {
        self.worlds.iter().map(|world| self.read(world, field)).collect()
    }

    fn read(&self, world: &World, field: &str) -> anyhow::Result<f64> {
        let (node, rest) = field.split_once('.').context("a field is NODE.FIELD")?;
        let id = world.find(node).map_err(anyhow::Error::msg)?;
        let (name, axis) = rest.split_once('.').unwrap_or((rest, ""));
        let half = |pair: DVec2| match axis {
            "x" => Ok(pair.x),
            "y" => Ok(pair.y),
            _ => bail!("`{field}` needs `.x` or `.y`"),
        };
        match (name, world.body(id)) {
            ("position", _) => half(world.position(id).unwrap_or_default()),
            ("velocity", Some(body)) => half(body.velocity),
            ("drift", Some(body)) => half(body.drift),
            ("grounded", Some(body)) => Ok(body.grounded.into()),
            _ => {
                let view = world.view();
                let (id, address) = view.locate(field)?;
                let node = view.scene.node(id).context("the node has gone")?;
                match node.read(&address, self.work.scripts.tables())? {
                    Value::Bool(ticked) => Ok(ticked.into()),
                    value => value.as_f64().with_context(|| format!("`{field}` is not a number")),
                }
            }
        }
    }
}
