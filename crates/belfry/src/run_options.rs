//! What the commands that run a scene with no window have in common.

use std::{fmt, io::Write, path::Path};

use belfry_runtime::{Event, Hold, Holds, World};
use belfry_scene::{Document, Project, components::ComponentData};
use belfry_script::Scripts;

#[derive(clap::Args)]
pub struct RunOptions {
    /// How many steps to run; 60 make a second
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Hold an action on steps A+1 to B, such as right:0..13
    #[arg(long, value_name = "ACTION:A..B")]
    hold: Vec<Hold>,
    /// Change a field before step 0, saving nothing, such as knight.position=102,1344 or water.effector.drag=2
    #[arg(long, value_name = "NODE.FIELD=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

/// A call that is well formed but doesn't fit its scene. The program exits with 2.
#[derive(Debug)]
pub struct WrongCall(pub String);

/// A scene on its way through the steps that were asked for.
pub struct Run {
    pub world: World,
    holds: Holds,
    last_step: u64,
}

impl RunOptions {
    /// Step 0 of the scene at `path`, or of the first scene if that is a project's folder.
    pub fn start(&self, project: &Project, path: &Path) -> anyhow::Result<Run> {
        let mut document = project.load(&project.scene_at(path)?)?.whole()?;
        let scripts = Scripts::load(project);
        require_scripts(&document, &scripts)?;
        for (target, value) in &self.set {
            (document.set_typed(target, value, scripts.tables()))
                .map_err(|error| WrongCall(format!("--set {target}: {error}")))?;
        }
        // A `--set` may have named another map.
        project.load_tiles(&mut document).into_iter().next().map_or(Ok(()), Err)?;
        let holds = Holds::new(&self.hold, &document.settings)
            .map_err(|error| WrongCall(format!("--hold: {error}")))?;
        let world = World::start(project, document, scripts);
        Ok(Run { world, holds, last_step: self.steps.unwrap_or(0) })
    }
}

impl Run {
    pub fn is_over(&self) -> bool {
        self.world.steps() >= self.last_step
    }

    /// Runs one step. What scripts print goes to standard error, and a script's error ends the run.
    pub fn step(&mut self) -> anyhow::Result<()> {
        self.world.step(self.holds.input_after(self.world.steps()));
        for event in self.world.events() {
            match event {
                // Nobody need be listening.
                Event::Print { text, .. } => drop(writeln!(std::io::stderr(), "{text}")),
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

/// A broken script matters only if the scene uses it.
fn require_scripts(document: &Document, scripts: &Scripts) -> anyhow::Result<()> {
    for (_, node) in document.scene.nodes() {
        for component in &node.components {
            if let ComponentData::Script(name) = &component.data
                && let Err(error) = scripts.get(name, &document.path)
            {
                anyhow::bail!("{error} (node `{}`)", node.name);
            }
        }
    }
    Ok(())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (target, value) =
        text.split_once('=').ok_or("write NODE.FIELD=VALUE, such as `knight.position=102,1344`")?;
    Ok((target.trim().into(), value.into()))
}

impl fmt::Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}
