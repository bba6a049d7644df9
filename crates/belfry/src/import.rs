//! `belfry import`

use std::{
    io::{IsTerminal, Write, stderr, stdin, stdout},
    path::PathBuf,
    process::ExitCode,
};

use belfry_import::{
    Choices, Conflict, GivenRole, ImportOptions, Imported, Link, Plan, Progress, Role, StandIn,
    Update,
};
use belfry_merge::Side;
use belfry_scene::{AssetPath, Project};
use clap::value_parser;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// A text level, a Tiled map or world (.tmx, .tmj, .json, .world), an LDtk project or an Aseprite file
    file: PathBuf,
    /// The project that gets the scenes and the art
    #[arg(long, value_name = "PROJECT", default_value = ".")]
    into: PathBuf,
    /// The side of a text level's cells, in units
    #[arg(long, value_name = "N", default_value_t = ImportOptions::default().cell)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(ImportOptions::MAX_CELL)))]
    cell: u32,
    /// The length of a save code's rows
    #[arg(long, value_name = "N", default_value_t = ImportOptions::default().columns)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    columns: u32,
    /// Gives a layer, value, class or object a role: scenery, solid, one-way, ladder, hazard, or guess again
    #[arg(long, value_name = "NAME=ROLE", value_parser = role_choice)]
    role: Vec<(String, Option<Role>)>,
    /// Places a scene for each object of a class. It may be player, coin, checkpoint, door, exit, enemy, spring or none
    #[arg(long, value_name = "CLASS=SCENE", value_parser = named)]
    prefab: Vec<(String, String)>,
    /// Gives usual names, such as coin and enemy, the kit's ready nodes
    #[arg(long)]
    kit: bool,
    /// Brings in what has changed since the file was imported, and keeps what was changed here
    #[arg(long)]
    update: bool,
    /// The side that stays where both changed one thing. Without it a terminal asks, and otherwise Belfry's stays
    #[arg(long, value_name = "SIDE", requires = "update")]
    prefer: Option<Preferred>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preferred {
    Belfry,
    File,
}

fn named(text: &str) -> Result<(String, String), String> {
    let pair = text.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty());
    pair.map(|(name, value)| (name.trim().into(), value.trim().into()))
        .ok_or("write a name, `=` and a value".into())
}

fn role_choice(text: &str) -> Result<(String, Option<Role>), String> {
    let (name, role) = named(text)?;
    Ok((name, (role != "guess").then(|| role.parse()).transpose()?))
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = Project::find(&args.into)?;
    let outcome = import(&args, &project);
    show_status("");
    writeln!(stdout(), "{}", outcome?)?;
    Ok(ExitCode::SUCCESS)
}

fn import(args: &Args, project: &Project) -> anyhow::Result<Value> {
    let links = if args.update { Link::to(project, &args.file)? } else { Vec::new() };
    if links.is_empty() {
        let mut imported = plan(args, project, None)?.write(project)?;
        if args.update {
            imported
                .warnings
                .push("no scene was linked to this file, so it was imported anew".into());
        }
        return Ok(report(&imported));
    }
    let (mut all, mut files, mut conflicts) = (None::<Imported>, Vec::new(), Vec::new());
    for link in &links {
        let mut update = Update::new(plan(args, project, Some(link))?, project, &[])?;
        settle(&mut update, args.prefer)?;
        let mut updated = update.write(project)?;
        for conflict in update.conflicts() {
            let (subject, Conflict { ours, theirs, .. }, picked) =
                (conflict.subject(), conflict, update.picked(conflict));
            if picked.is_none() {
                let warning = format!(
                    "both sides changed {subject}: kept Belfry's ({ours}), and not the file's ({theirs})"
                );
                updated.imported.warnings.push(warning);
            }
            let kept = if picked == Some(Side::Theirs) { "file" } else { "belfry" };
            conflicts
                .push(json!({"subject": subject, "belfry": ours, "file": theirs, "kept": kept}));
        }
        files.extend(updated.files.iter().map(Project::name_from_top));
        match &mut all {
            Some(all) => {
                all.scenes.append(&mut updated.imported.scenes);
                updated.imported.warnings.retain(|it| !all.warnings.contains(it));
                all.warnings.append(&mut updated.imported.warnings);
            }
            None => all = Some(updated.imported),
        }
    }
    let mut report = report(&all.unwrap_or_default());
    (report["updated"], report["conflicts"]) = (json!(files), json!(conflicts));
    Ok(report)
}

fn plan(args: &Args, project: &Project, link: Option<&Link>) -> anyhow::Result<Plan> {
    let mut choices = Choices::load(project)?;
    args.role.iter().for_each(|(name, role)| choices.set_role(name, *role));
    for (name, text) in &args.prefab {
        choices.set_stand_in(name, Some(stand_in(text, project)?));
    }
    let options = ImportOptions { cell: args.cell, columns: args.columns };
    let make = |choices: &Choices| {
        let progress = &mut |Progress { done, total, what }| {
            show_status(&format!("{done}/{total} {}", what.replace(char::is_control, " ")))
        };
        match link {
            Some(link) => Plan::again(&args.file, project, link, choices.clone(), progress),
            None => Plan::new(&args.file, project, &options, choices.clone(), progress),
        }
    };
    let mut plan = make(&choices)?;
    if args.kit {
        choices.accept(&plan.imported.offers);
        plan = make(&choices)?;
    }
    let roles = args.role.iter().filter(|(_, role)| role.is_some()).map(|(name, _)| name);
    plan.check_names(roles.chain(args.prefab.iter().map(|(name, _)| name)).map(String::as_str));
    Ok(plan)
}

/// A scene is named as the project names it, or by its file.
fn stand_in(text: &str, project: &Project) -> anyhow::Result<StandIn> {
    let file = dunce::canonicalize(text)
        .ok()
        .filter(|it| it.is_file())
        .and_then(|it| project.asset_path(&it));
    let stand_in =
        file.as_ref().map_or(text, AssetPath::as_str).parse().map_err(anyhow::Error::msg)?;
    if let StandIn::Prefab(path) = &stand_in {
        project.load(path)?.whole()?;
    }
    Ok(stand_in)
}

fn settle(update: &mut Update, preferred: Option<Preferred>) -> anyhow::Result<()> {
    match preferred {
        Some(Preferred::Belfry) => update.pick_all(Side::Ours)?,
        Some(Preferred::File) => update.pick_all(Side::Theirs)?,
        None if stdin().is_terminal() && stderr().is_terminal() => {
            show_status("");
            while let Some(open) =
                update.conflicts().iter().find(|it| update.picked(it).is_none()).cloned()
            {
                let lines = [
                    format!("Both sides changed {}.", open.subject()),
                    format!("  b: Belfry's, {}", open.ours),
                    format!("  f: the file's, {}", open.theirs),
                ];
                eprint!(
                    "{}\nKeep which? ",
                    lines.map(|it| it.replace(char::is_control, " ")).join("\n")
                );
                match stdin().lines().next().transpose()?.as_deref().map(str::trim) {
                    Some("b") => update.pick(&open, Side::Ours)?,
                    Some("f") => update.pick(&open, Side::Theirs)?,
                    Some(_) => {}
                    None => anyhow::bail!("no side was chosen, so nothing was updated"),
                }
            }
        }
        None => {}
    }
    Ok(())
}

fn report(Imported { scenes, warnings, roles, player, .. }: &Imported) -> Value {
    let role = |GivenRole { subject, name, guess }: &GivenRole| json!({"kind": subject.to_string(), "name": name, "role": guess.role.to_string(), "reason": guess.reason.to_string()});
    let scenes = Vec::from_iter(scenes.iter().map(AssetPath::as_str));
    json!({"scenes": scenes, "warnings": warnings, "player": player, "roles": Vec::from_iter(roles.iter().map(role))})
}

/// Rewrites the terminal's last line.
fn show_status(status: &str) {
    if stderr().is_terminal() {
        eprint!("\r{status:70.70}\r");
    }
}
