//! `belfry shot`: draws a scene to a picture, with no window.

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Context;
use belfry_render::{Frame, Gizmos, Offscreen, Pictures, View};
use belfry_runtime::CameraView;
use belfry_scene::Project;
use glam::DVec2;

use crate::run_options::{RunOptions, WrongCall};

#[derive(clap::Args)]
pub struct Args {
    /// The scene's file, or a project's folder for its first scene
    scene: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png_file)]
    output: PathBuf,
    #[command(flatten)]
    options: RunOptions,
    /// The top left corner and size of what to draw, in world units [default: the game camera's view]
    #[arg(long, value_name = "X,Y,W,H", value_parser = region, allow_hyphen_values = true)]
    region: Option<CameraView>,
    /// Pixels to a world unit
    #[arg(long, value_name = "Z", default_value = "1", value_parser = zoom, allow_negative_numbers = true)]
    zoom: f64,
    /// Any of collision, bodies, triggers and forces, with commas between them, or all
    #[arg(long, value_name = "LIST")]
    gizmos: Option<Gizmos>,
    /// Draw only tile layers, on a clear background
    #[arg(long)]
    tiles_only: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let asked_for = args.region.map(|region| view_of(region, args.zoom)).transpose()?;
    let project = Project::find(&args.scene)?;
    let mut run = args.options.start(&project, &args.scene)?;
    run.finish()?;
    let view = asked_for.map_or_else(|| view_of(run.world.camera(), args.zoom), Ok)?;
    let document = run.world.view();
    let frame = Frame {
        seconds: run.world.seconds(),
        tiles_only: args.tiles_only,
        gizmos: args.gizmos.unwrap_or_default(),
        // So that every gizmo is at full strength.
        selected: document.scene.nodes().map(|(id, _)| id).collect(),
        ..Frame::new(document, view)
    };
    let pictures = Pictures::new(project);
    let image = Offscreen::new()?.draw(&frame, &pictures)?;
    for error in pictures.errors() {
        writeln!(std::io::stderr(), "warning: {error}; a placeholder is drawn instead").ok();
    }
    image.save(&args.output).with_context(|| format!("{}: not saved", args.output.display()))?;
    Ok(ExitCode::SUCCESS)
}

/// The size is rounded to whole pixels, and the top left corner stays where it is.
fn view_of(region: CameraView, zoom: f64) -> Result<View, WrongCall> {
    let pixels = (region.size * zoom).round().max(DVec2::ONE);
    Offscreen::check_size(pixels.as_uvec2())
        .map_err(|error| WrongCall(format!("{error}: give a smaller --region or --zoom")))?;
    let center = region.center + (pixels / zoom - region.size) / 2.0;
    Ok(View { center, zoom, size: pixels.as_uvec2() })
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn region(text: &str) -> Result<CameraView, &'static str> {
    match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
            let size = DVec2::new(width, height);
            Ok(CameraView { center: DVec2::new(x, y) + size / 2.0, size })
        }
        _ => Err("write X,Y,W,H with W and H above 0, such as `0,1120,640,256`"),
    }
}

fn zoom(text: &str) -> Result<f64, &'static str> {
    number(text).filter(|zoom| *zoom > 0.0).ok_or("write a number above 0, such as `2` for 200%")
}

fn png_file(text: &str) -> Result<PathBuf, &'static str> {
    let file = PathBuf::from(text);
    let is_png = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    if is_png { Ok(file) } else { Err("the name must end in .png") }
}
