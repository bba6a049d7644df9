//! Fifty thousand particles, and 64 lights with shadows in the tower: a step and a frame of each.

use anyhow::{Result, ensure};
use belfry_render::{Frame, Pictures, Renderer, Stats, View};
use belfry_runtime::{Input, World};
use belfry_scene::{
    Node,
    components::{AmbientLight, Light, Particles},
};
use belfry_tests::{Scratch, asset};
use glam::{DVec2, dvec2, uvec2};

use crate::{Verdict, clock, headless};

const MIDDLE: DVec2 = dvec2(320.0, 1232.0);

pub fn run() -> Result<Vec<Verdict>> {
    let place = |number: u32| {
        MIDDLE + dvec2(f64::from(number % 8) * 72.0 - 252.0, f64::from(number / 8) * 40.0 - 140.0)
    };
    let particles = Particles {
        rate: 1001.0,
        life: 1.0,
        variety: 0.0,
        speed: 30.0,
        spread: 360.0,
        ..Particles::default()
    };
    let (with_particles, stats) = frame_with(
        (0..50).map(|number| Node::new("sparks").at(place(number)).with(particles.clone())),
    )?;
    ensure!(stats.particles >= 50_000, "only {} particles were drawn", stats.particles);
    let lights = (0..64).map(|number| {
        Node::new("torch").at(place(number)).with(Light {
            radius: 128.0,
            flicker: 0.5,
            ..Light::default()
        })
    });
    let (with_lights, stats) =
        frame_with(lights.chain([Node::new("dark").with(AmbientLight::default())]))?;
    ensure!(stats.lights == 64, "only {} lights were drawn", stats.lights);
    Ok(vec![
        Verdict::of_time("50,000 particles: a step and a frame", with_particles, 4e-3),
        Verdict::of_time("64 lights with shadows: a step and a frame", with_lights, 4e-3),
    ])
}

fn frame_with(nodes: impl Iterator<Item = Node>) -> Result<(f64, Stats)> {
    let scratch = Scratch::tower();
    let mut document = scratch.project.load(&asset("scenes/tower.ron"))?.whole()?;
    for node in nodes {
        document.scene.add(document.scene.root(), node)?;
    }
    let mut world =
        World::start(&scratch.project, document, belfry_script::Scripts::load(&scratch.project));
    let (gpu, pictures) = (headless::gpu(), Pictures::new(scratch.project.clone()));
    let mut renderer = Renderer::new(&gpu.device, gpu.target_format);
    let view = View { center: MIDDLE, zoom: 2.0, size: uvec2(1280, 720) };
    let [seconds] = clock::medians(41, |_| {
        let seconds = clock::timed(|| {
            world.step(Input::default());
            let frame = Frame { seconds: world.seconds(), ..Frame::new(world.view(), view) };
            renderer.prepare(&gpu.device, &gpu.queue, &frame, &pictures);
        });
        headless::flush(&gpu).map(|()| [seconds])
    })?;
    Ok((seconds, renderer.stats()))
}
