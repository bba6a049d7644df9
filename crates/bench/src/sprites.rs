//! A hundred thousand sprites in view, under a camera that pans.

use std::sync::Arc;

use anyhow::{Result, ensure};
use belfry_render::{Frame, Pictures, Renderer, View};
use belfry_scene::{Document, Node, Scene, components::Sprite};
use belfry_tests::{Scratch, asset};
use glam::{DVec2, dvec2, uvec2};
use image::{Rgba, RgbaImage};

use crate::{Verdict, clock, headless};

const SPRITES: usize = 100_000;
const PICTURES: u8 = 100;

pub fn run() -> Result<Vec<Verdict>> {
    let (scratch, name) = (Scratch::tower(), |number| format!("art/dot_{number}.png"));
    for number in 0..PICTURES {
        RgbaImage::from_pixel(32, 32, Rgba([number, 0, 0, 255]))
            .save(scratch.file(&name(number)))?;
    }
    let (mut scene, mut random) = (Scene::new(Node::new("dots")), fastrand::Rng::with_seed(1));
    for _ in 0..SPRITES {
        let texture = Some(asset(&name(random.u8(..PICTURES))));
        let sprite = Sprite { texture, size: DVec2::splat(8.0), ..Sprite::default() };
        let at = (dvec2(random.f64(), random.f64()) - 0.5) * dvec2(1500.0, 850.0);
        scene.add(scene.root(), Node::new("dot").at(at).with(sprite))?;
    }

    let document = Document::new(asset("scenes/dots.ron"), scene, Arc::default());
    let view = View { center: DVec2::ZERO, zoom: 1.0, size: uvec2(1600, 900) };
    let (mut frame, pictures) =
        (Frame::new(document, view), Pictures::new(scratch.project.clone()));
    let gpu = headless::gpu();
    let mut renderer = Renderer::new(&gpu.device, gpu.target_format);
    let [seconds] = clock::medians(41, |round| {
        frame.view.center.x = round as f64;
        let seconds = clock::timed(|| renderer.prepare(&gpu.device, &gpu.queue, &frame, &pictures));
        headless::flush(&gpu).map(|()| [seconds])
    })?;
    let (drawn, calls) = (renderer.stats().sprites, renderer.stats().draw_calls);
    ensure!(drawn == SPRITES && pictures.errors().is_empty(), "not all sprites were drawn");
    Ok(vec![
        Verdict::new("100,000 sprites: draw calls", format!("{calls} (at most 5)"), calls <= 5),
        Verdict::of_time("100,000 sprites: a frame", seconds, 5e-3),
    ])
}
