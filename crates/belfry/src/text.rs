//! `belfry text`

use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use belfry_import::{level_text, save_code};

use crate::place::open_scene;

#[derive(clap::Args)]
pub struct Args {
    /// The scene, or a project to take its first scene
    scene: PathBuf,
    /// The tilemap's node; by default the first in the Hierarchy
    #[arg(long, value_name = "NODE")]
    map: Option<String>,
    /// Join the rows into one line
    #[arg(long)]
    save_code: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (_, document) = open_scene(&args.scene)?;
    let scene = &document.scene;
    let map = match &args.map {
        Some(name) => scene.find(name).map_err(anyhow::Error::from),
        None => (scene.subtree(scene.root()).find(|id| document.tilemap_of(*id).is_some()))
            .context("the scene has no tilemap"),
    };
    let text = map.and_then(|map| match args.save_code {
        true => Ok(save_code(&document, map)? + "\n"),
        false => Ok(level_text(&document, map)?),
    });
    let text = text.context(document.path)?;
    stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
