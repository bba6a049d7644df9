//! `belfry sim`: runs a scene with no window, and prints each step as a line of JSON.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use belfry_player::{Saves, desktop::SaveFolder};
use belfry_runtime::World;
use belfry_scene::{NodeId, Project, Variable};
use glam::DVec2;
use serde_json::{Map, Value, json};

use crate::run_options::{Run, RunOptions, WrongCall};

const STEPS_HELP: &str = "How many steps to run; 60 make a second. With --take it may be left out, for the take's length";

#[derive(clap::Args)]
#[command(mut_arg("steps", |steps| steps.required_unless_present("take").help(STEPS_HELP)))]
pub struct Args {
    /// The scene's file, or a project's folder for its first scene
    scene: PathBuf,
    #[command(flatten)]
    options: RunOptions,
    /// Show this node on each line: a unique name or a / path
    #[arg(long, value_name = "NODE")]
    watch: Vec<String>,
    /// Print only the last step
    #[arg(long)]
    last: bool,
    /// Read and write saved games in this folder. Without it, the run starts with none and keeps none
    #[arg(long, value_name = "DIR")]
    saves: Option<PathBuf>,
}

/// A node as the caller named it.
type Watched = (String, NodeId);

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let saves = args.saves.map(|folder| Saves::new(SaveFolder(folder)));
    let mut run = args.options.start(&Project::find(&args.scene)?, &args.scene, saves)?;
    let find = |name: String| match run.world.find(&name) {
        Ok(id) => Ok((name, id)),
        Err(cause) => Err(WrongCall(format!("--watch: {cause}"))),
    };
    let mut watched = args.watch.into_iter().map(find).collect::<Result<Vec<_>, _>>()?;
    if args.last {
        run.finish()?;
    }
    match print_steps(&mut run, &mut watched) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// A reader such as `head` has had all that it wants.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn print_steps(run: &mut Run, watched: &mut [Watched]) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    loop {
        writeln!(out, "{}", line(&run.world, watched))?;
        if run.is_over() {
            return Ok(out.flush()?);
        }
        run.step()?;
    }
}

fn line(world: &World, watched: &mut [Watched]) -> Value {
    let describe = |(name, id): &mut Watched| {
        // After a change of scene, the name may mean another node.
        if world.position(*id).is_none() {
            *id = world.find(name).unwrap_or(*id);
        }
        (name.clone(), node(world, *id))
    };
    let nodes: Map<_, _> = watched.iter_mut().map(describe).collect();
    let variables: Map<_, _> =
        world.variables().map(|(name, value)| (name.into(), variable(value))).collect();
    json!({
        "step": world.steps(),
        "hash": format!("{:016x}", world.hash()),
        "nodes": nodes,
        "scene": world.scene_path().as_str(),
        "variables": variables,
    })
}

fn variable(value: &Variable) -> Value {
    match value {
        Variable::Bool(flag) => json!(flag),
        Variable::Int(number) => json!(number),
        Variable::Float(number) => json!(rounded(DVec2::splat(*number))[0]),
        Variable::Text(text) => json!(&**text),
    }
}

fn node(world: &World, id: NodeId) -> Value {
    match (world.body(id), world.position(id)) {
        (Some(body), _) => json!({
            "position": rounded(body.position),
            "velocity": rounded(body.velocity),
            "drift": rounded(body.drift),
            "grounded": body.grounded,
        }),
        (None, Some(position)) => json!({ "position": rounded(position) }),
        (None, None) => Value::Null,
    }
}

/// To four places, and never −0.
fn rounded(pair: DVec2) -> [f64; 2] {
    ((pair * 1e4).round() / 1e4 + 0.0).to_array()
}
