//! `belfry reach`: searches for a way through a scene.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use belfry_reach::{Goal, Progress, Question, Search};
use belfry_runtime::{Take, World};
use belfry_scene::{Project, Scene, replace_file};
use belfry_script::Scripts;
use serde_json::json;

use crate::run_options::{StartingChanges, WrongCall, warn};

#[derive(clap::Args)]
pub struct Args {
    /// The scene's file, or a project's folder for its first scene
    scene: PathBuf,
    /// The goal is this node's Area or box [default: the first Exit taken, or a win]
    #[arg(long, value_name = "NODE")]
    to: Option<String>,
    /// Go on from scene to scene until the game is won
    #[arg(long, conflicts_with = "to")]
    win: bool,
    /// Rule out routes that touch this node's Area or, if it is a Trigger, work it
    #[arg(long, value_name = "NODE")]
    avoid: Vec<String>,
    /// Write the route as a take that expects its goal
    #[arg(short, long, value_name = "TAKE")]
    out: Option<PathBuf>,
    /// How many steps to search at most
    #[arg(long, value_name = "STEPS", default_value_t = Question::USUAL_BUDGET)]
    budget: u64,
    /// Another seed tries other moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Search on, and list the Exits, Checkpoints, Pickups and Triggers that no run touched
    #[arg(long)]
    all: bool,
    /// How many threads to use, which changes no answer [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    #[command(flatten)]
    changes: StartingChanges,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let out = args.out.as_deref().map(take_file).transpose()?;
    let project = Project::find(&args.scene)?;
    let scene = project.scene_at(&args.scene)?;
    let (mut document, scripts) = (project.load(&scene)?.whole()?, Scripts::load(&project));
    scripts.require_for(&document)?;
    args.changes.make(&project, &mut document, &scripts)?;
    // Before the Overlay is laid, whose nodes may have the same names.
    let question = args.question(&document.scene)?;
    let world = World::start(&project, document, scripts);
    let mut search = Search::new(world, question)?;
    let found = search.find(None, &mut |_| true);
    let mut answer =
        json!({"found": found.is_some(), "steps": null, "searched": search.progress().searched});
    let route = found.map(|route| search.tidy(&route, &mut |_| true));
    answer["steps"] = route.as_ref().map(|it| it.steps()).into();
    if route.is_none() {
        answer["last_new_place"] = search.progress().last_news.into();
        writeln!(io::stderr(), "{}", search.progress().why_no_route())?;
    }
    if args.all {
        search
            .survey(route.as_ref(), |_: &Progress, has_touched_all| has_touched_all, &mut |_| true);
        answer["unreached"] = search.unreached().into_iter().map(|it| it.name).collect();
    }
    if let Some(error) = &search.progress().error {
        warn(&format!("runs that met this error were dropped: {error}"));
    }
    if let Some((route, file)) = route.as_ref().zip(out) {
        let mut start = Take::new(scene, args.changes.set);
        start.set_variables(args.changes.var);
        start.about = "A route that Reach found.".into();
        replace_file(&file, route.take(start).to_text().as_bytes())?;
    }
    writeln!(io::stdout(), "{answer}")?;
    Ok(if route.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// It may leave off `.ron`. Only a take is written over.
fn take_file(given: &Path) -> Result<PathBuf, WrongCall> {
    let file = if given.extension().is_none() { given.with_extension("ron") } else { given.into() };
    let is_replaceable =
        |text: String| text.trim().is_empty() || Take::from_text("", &text).is_ok();
    if file.exists() && !belfry_scene::read_text(&file).is_ok_and(is_replaceable) {
        return Err(WrongCall(format!(
            "--out: {} is there already, and is not a take",
            file.display()
        )));
    }
    Ok(file)
}

impl Args {
    fn question(&self, scene: &Scene) -> Result<Question, WrongCall> {
        let find = |option: &str, name: &String| {
            scene.find(name).map_err(|cause| WrongCall(format!("{option}: {cause}")))
        };
        let goal = match &self.to {
            Some(name) => Goal::Node(find("--to", name)?),
            None if self.win => Goal::Win,
            None => Goal::Exit,
        };
        let avoid =
            self.avoid.iter().map(|name| find("--avoid", name)).collect::<Result<_, _>>()?;
        Ok(Question {
            goal,
            avoid,
            budget: self.budget,
            seed: self.seed,
            threads: self.threads.map_or(0, usize::from),
        })
    }
}
