//! `belfry shot`: draws a scene to a picture, with no window.

use std::{
    collections::BTreeSet,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::Context;
use belfry_player::{InputDriver, PixelAligner};
use belfry_render::{Frame, Gizmos, Offscreen, Pictures, Strip, View};
use belfry_runtime::{CameraView, STEPS_PER_SECOND};
use belfry_scene::{Color, Project};
use glam::DVec2;
use image::{
    Delay, RgbaImage,
    codecs::gif::{GifEncoder, Repeat},
    imageops,
};

use crate::run_options::{Run, RunOptions, WrongCall};

#[derive(clap::Args)]
pub struct Args {
    /// The scene's file, or a project's folder for its first scene
    scene: PathBuf,
    /// The PNG to write, or a GIF of the run up to its last step
    #[arg(short, long, value_name = "FILE.png", value_parser = picture_file)]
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
    /// A heading of the project's Translations [default: the game's own language]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
    /// Draw these steps side by side, earliest first, such as 0,125,265
    #[arg(long, value_name = "STEPS", value_delimiter = ',', conflicts_with = "steps")]
    strip: Vec<u64>,
    /// The step that a GIF starts on [default: 0]
    #[arg(long, value_name = "N")]
    from: Option<u64>,
    /// Steps between a GIF's frames, from 2 to 600 [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=600))]
    every: Option<u64>,
}

const MAX_GIF_FRAMES: u64 = 3600;

/// Draws the steps of one run.
struct Studio<'a> {
    args: &'a Args,
    run: Run,
    offscreen: Offscreen,
    pictures: Pictures,
    aligner: PixelAligner,
    project: Project,
    /// It keeps the options that the run's menus change.
    input: InputDriver,
    /// The first picture's. The camera's view may change size on the way, so the rest are made to fit.
    size: Option<(u32, u32)>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let is_gif = has_ending(&args.output, "gif");
    if is_gif && !args.strip.is_empty() {
        return Err(WrongCall("--strip makes a PNG: name one with -o".into()).into());
    }
    if !is_gif && (args.from.is_some() || args.every.is_some()) {
        return Err(WrongCall("--from and --every are for a GIF: name one with -o".into()).into());
    }
    args.region.map(|region| view_of(region, args.zoom)).transpose()?;
    let project = Project::find(&args.scene)?;
    let run = args.options.start(&project, &args.scene, None)?;
    let mut input = InputDriver::default();
    if let Some(wanted) = &args.language {
        let table = project
            .settings()?
            .translations
            .map(|path| project.translations(&path))
            .transpose()?
            .unwrap_or_default();
        let known =
            table.languages.iter().find(|it| it.to_lowercase() == wanted.trim().to_lowercase());
        let known = known.ok_or_else(|| {
            WrongCall(format!(
                "--language: the project's Translations have no `{wanted}`. They have: {}",
                table.languages.join(", ")
            ))
        })?;
        std::sync::Arc::make_mut(&mut input.options).language.clone_from(known);
    }
    let mut studio = Studio {
        input,
        project: project.clone(),
        args: &args,
        run,
        offscreen: Offscreen::new()?,
        pictures: Pictures::new(project),
        aligner: PixelAligner::default(),
        size: None,
    };
    let not_saved = || format!("{}: not saved", args.output.display());
    belfry_scene::refuse_read_only(&args.output).with_context(not_saved)?;
    if is_gif {
        std::fs::write(&args.output, studio.gif()?).with_context(not_saved)?;
    } else {
        let image = if args.strip.is_empty() {
            studio.draw(studio.run.last_step)?
        } else {
            studio.strip()?
        };
        image.save(&args.output).with_context(not_saved)?;
    }
    for error in studio.pictures.errors() {
        writeln!(std::io::stderr(), "warning: {error}; a placeholder is drawn instead").ok();
    }
    Ok(ExitCode::SUCCESS)
}

impl Studio<'_> {
    /// Runs on to `step`, and draws it.
    fn draw(&mut self, step: u64) -> anyhow::Result<RgbaImage> {
        while self.run.world.steps() < step && !self.run.world.has_quit() {
            if self.run.world.steps() + 1 == step {
                self.aligner = PixelAligner::default();
                self.aligner.observe(&self.run.world.view(), self.run.world.camera());
            }
            self.run.step()?;
            if self
                .run
                .world
                .events()
                .iter()
                .any(|it| matches!(it, belfry_runtime::Event::Option(_)))
            {
                self.input.follow(
                    self.run.world.events(),
                    &self.project,
                    &self.run.world.view().settings,
                );
            }
        }
        let (args, world) = (self.args, &self.run.world);
        let (mut document, mut camera) = (world.view(), world.camera());
        self.aligner.align(world, &mut document, &mut camera, args.zoom);
        let view = view_of(args.region.unwrap_or(camera), args.zoom)?;
        document.show.options = self.input.options.clone();
        // A scene that fades in would show nothing.
        if step == 0 && !has_ending(&args.output, "gif") {
            document.show.fade = Color::CLEAR;
        }
        let gizmos = args.gizmos.unwrap_or_default();
        let still = Frame::still(document, view, world.seconds(), gizmos);
        let frame = Frame { tiles_only: args.tiles_only, ..still };
        let picture = self.offscreen.draw(&frame, &self.pictures)?;
        let (width, height) = *self.size.get_or_insert(picture.dimensions());
        Ok(if picture.dimensions() == (width, height) {
            picture
        } else {
            imageops::resize(&picture, width, height, imageops::Nearest)
        })
    }

    fn strip(&mut self) -> anyhow::Result<RgbaImage> {
        let steps = BTreeSet::from_iter(self.args.strip.iter().copied());
        let size = self.draw(steps.first().copied().unwrap_or(0))?.dimensions();
        let mut strip = Strip::new(size.into(), steps.len(), steps.len()).map_err(|error| {
            WrongCall(format!("{error}: give fewer steps, or a smaller --region or --zoom"))
        })?;
        for (place, step) in (0..).zip(steps) {
            strip.put(place, &self.draw(step)?);
        }
        Ok(strip.image)
    }

    fn gif(&mut self) -> anyhow::Result<Vec<u8>> {
        let (from, to) = (self.args.from.unwrap_or(0), self.run.last_step);
        let every = self.args.every.unwrap_or(3);
        match to.checked_sub(from).map(|steps| steps / every) {
            None => Err(WrongCall(format!("--from {from} is past the last step, {to}")))?,
            Some(MAX_GIF_FRAMES..) => Err(WrongCall(format!(
                "a GIF has at most {MAX_GIF_FRAMES} frames: give fewer --steps, or a larger --every"
            )))?,
            Some(_) => {}
        }
        let mut bytes = Vec::new();
        let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
        encoder.set_repeat(Repeat::Infinite)?;
        // A GIF counts in hundredths of a second, so each delay makes up for the rounding of the last.
        let hundredths = |step: u64| (step - from) * 100 / u64::from(STEPS_PER_SECOND);
        for step in (from..=to).step_by(every as usize) {
            let picture = self.draw(step)?;
            let delay = Duration::from_millis(10 * (hundredths(step + every) - hundredths(step)));
            let delay = Delay::from_saturating_duration(delay);
            encoder.encode_frame(image::Frame::from_parts(picture, 0, 0, delay))?;
        }
        drop(encoder);
        Ok(bytes)
    }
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

fn has_ending(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
}

fn picture_file(text: &str) -> Result<PathBuf, &'static str> {
    let file = PathBuf::from(text);
    let is_known = has_ending(&file, "png") || has_ending(&file, "gif");
    if is_known { Ok(file) } else { Err("the name must end in .png or .gif") }
}
