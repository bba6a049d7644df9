//! What the commands that run a scene with no window have in common.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use belfry_player::Saves;
use belfry_runtime::{Event, Hold, Holds, Take, Tape, World};
use belfry_scene::{Document, FileError, Project};
use belfry_script::Scripts;

#[derive(clap::Args)]
pub struct RunOptions {
    /// How many steps to run; 60 make a second [default: the length of the take, or 0]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Hold an action on steps A+1 to B, such as right:0..13
    #[arg(long, value_name = "ACTION:A..B")]
    hold: Vec<Hold>,
    /// Replay a take: its starting changes and its input. Give its file, with or without .ron, or its name
    #[arg(long, value_name = "FILE", conflicts_with = "hold")]
    take: Option<PathBuf>,
    #[command(flatten)]
    changes: StartingChanges,
}

#[derive(clap::Args)]
pub struct StartingChanges {
    /// Change a field before step 0, saving nothing, such as knight.position=102,1344 or water.effector.drag=2
    #[arg(long, value_name = "NODE.FIELD=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Give a variable another first value, such as coins=5
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable)]
    pub var: Vec<(String, String)>,
}

/// A call that is well formed but doesn't fit its scene. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// A scene on its way through the steps that were asked for.
pub struct Run {
    pub world: World,
    keys: Keys,
    saves: Option<Saves>,
    pub last_step: u64,
}

enum Keys {
    Held(Holds),
    Taken(Tape),
}

impl RunOptions {
    /// Step 0 of the scene at `path`, or for a project's folder of the take's scene or the first.
    pub fn start(
        &self,
        project: &Project,
        path: &Path,
        mut saves: Option<Saves>,
    ) -> anyhow::Result<Run> {
        let take = self.take.as_ref().map(|file| find_take(project, file)).transpose()?;
        let scene = match &take {
            Some(take) if path.is_dir() => take.scene.clone(),
            _ => project.scene_at(path)?,
        };
        let mut document = project.load(&scene)?.whole()?;
        let scripts = Scripts::load(project);
        scripts.require_for(&document)?;
        let mut opening = match &mut saves {
            Some(saves) => {
                let (opening, warnings) = saves.read();
                warnings.iter().for_each(|text| warn(text));
                opening
            }
            None => Default::default(),
        };
        if let Some(own) = take.as_ref().map(Take::opening) {
            opening.slots.extend(own.slots);
            opening.loads = own.loads;
        }
        if opening.loads.is_some() && !self.changes.var.is_empty() {
            return Err(WrongCall(
                "--var: the take starts from a saved game, which has its own variables".into(),
            )
            .into());
        }
        let tape = take.map(|take| take.prepare(project, &mut document, &scripts)).transpose()?;
        self.changes.make(project, &mut document, &scripts)?;
        let holds = Holds::new(&self.hold, &document.settings)
            .map_err(|error| WrongCall(format!("--hold: {error}")))?;
        let world = World::open(Some(project), document, scripts, &opening);
        let last_step = self.steps.or(tape.as_ref().map(Tape::steps)).unwrap_or(0);
        Ok(Run { world, keys: tape.map_or(Keys::Held(holds), Keys::Taken), saves, last_step })
    }
}

impl StartingChanges {
    pub fn make(
        &self,
        project: &Project,
        document: &mut Document,
        scripts: &Scripts,
    ) -> anyhow::Result<()> {
        for (target, value) in &self.set {
            (document.set_typed(target, value, scripts.tables()))
                .map_err(|error| WrongCall(format!("--set {target}: {error}")))?;
        }
        for (name, value) in &self.var {
            document
                .set_variable_typed(name, value)
                .map_err(|error| WrongCall(format!("--var {name}: {error}")))?;
        }
        // A `--set` may have named another map.
        project.load_tiles(document).into_iter().next().map_or(Ok(()), Err)?;
        Ok(())
    }
}

impl Run {
    pub fn is_over(&self) -> bool {
        self.world.steps() >= self.last_step || self.world.has_quit()
    }

    /// Runs one step. What scripts print goes to standard error, and a script's error ends the run.
    pub fn step(&mut self) -> anyhow::Result<()> {
        let steps = self.world.steps();
        self.world.step(match &self.keys {
            Keys::Held(holds) => holds.input_after(steps),
            Keys::Taken(tape) => tape.input_after(steps),
        });
        self.saves
            .iter_mut()
            .flat_map(|saves| saves.follow(self.world.events()))
            .for_each(|text| warn(&text));
        for event in self.world.events() {
            match event {
                // Nobody need be listening.
                Event::Print { text, .. } => drop(writeln!(std::io::stderr(), "{text}")),
                Event::Warning(text) => warn(text),
                Event::Error(error) => return Err(error.clone().into()),
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs all the steps that are left.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        while !self.is_over() {
            self.step()?;
        }
        Ok(())
    }
}

/// The file at `path`, which may leave off `.ron`.
pub fn with_ending(path: &Path) -> Option<PathBuf> {
    [path.into(), path.with_added_extension("ron")].into_iter().find(|file| file.is_file())
}

/// `file` is from the working folder, the project's top, or any of its folders of takes.
fn find_take(project: &Project, file: &Path) -> Result<Take, FileError> {
    let places =
        [file.into(), project.root().join(file), project.root().join("scenes/takes").join(file)];
    if let Some(found) = places.iter().find_map(|place| with_ending(place)) {
        let name = found.strip_prefix(project.root()).unwrap_or(&found).display().to_string();
        return Take::from_text(&name, &belfry_scene::read_text(&found)?);
    }
    Take::named(project, &file.to_string_lossy())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (target, value) =
        text.split_once('=').ok_or("write NODE.FIELD=VALUE, such as `knight.position=102,1344`")?;
    Ok((target.trim().into(), value.into()))
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    assignment(text).map_err(|_| "write NAME=VALUE, such as `coins=5`")
}

pub fn warn(text: &str) {
    // Nobody need be listening.
    writeln!(std::io::stderr(), "warning: {text}").ok();
}
