use std::sync::Arc;

use belfry_render::Frame;
use belfry_scene::{Color, Emission, Node, Output, Variable, components::*, tiles::Tileset};
use glam::{DVec2, IVec2, dvec2, ivec2};
use image::{Rgba, RgbaImage};

use crate::studio::*;

const GREY: Pixel = [100, 100, 100, 255];

fn on_grey(studio: &mut Studio) -> RgbaImage {
    studio.draw(&Frame { background: Color(GREY), ..studio.frame(DVec2::ZERO, 1.0, 200, 200) })
}

#[test]
fn tiles_and_colliders_cast_shadows_and_the_screen_and_glows_stay_bright() {
    let mut studio = Studio::new();
    studio.add(Node::new("dark").with(AmbientLight { color: Color([51, 51, 51, 255]) }));
    let light = studio.add(Node::new("lamp").at(DVec2::splat(100.0)).with(Light {
        color: Color::WHITE,
        radius: 400.0,
        ..Light::default()
    }));
    studio.add(
        Node::new("crate")
            .at(dvec2(130.0, 100.0))
            .with(Collider { size: DVec2::splat(20.0), ..Collider::default() }),
    );
    studio.add(Node::new("shelf").at(dvec2(100.0, 130.0)).with(Collider {
        size: DVec2::splat(20.0),
        one_way: true,
        ..Collider::default()
    }));
    add_map(
        &mut studio.document,
        Tileset::default(),
        20.0,
        filled(ivec2(3, 4), ivec2(1, 2), tile(0)),
    );
    let dot = studio.sprite("dot.png", &plain(2, 2, [0, 100, 0, 255]));
    studio.add(Node::new("hud").with(dot.clone()).with(OnScreen { anchor: dvec2(0.9, 0.5) }));
    studio.add(Node::new("glow").at(dvec2(170.0, 100.0)).with(Sprite { additive: true, ..dot }));
    let image = on_grey(&mut studio);
    [(160, 100), (30, 100)]
        .into_iter()
        .for_each(|(x, y)| assert_near(at(&image, x, y), [20, 20, 20, 255]));
    assert!(at(&image, 100, 30)[0] > 90 && at(&image, 100, 170)[0] > 90);
    assert_eq!(at(&image, 180, 100), [0, 100, 0, 255]);
    assert_near(at(&image, 170, 100), [20, 120, 20, 255]);

    let lamp = studio.node(light);
    lamp.rotation = std::f64::consts::FRAC_PI_2;
    lamp.get_mut::<Light>().unwrap().cone = 60.0;
    let image = on_grey(&mut studio);
    assert!(at(&image, 100, 30)[0] < 23 && at(&image, 100, 170)[0] > 90);
    let lit = studio.draw(&Frame {
        background: Color(GREY),
        fully_lit: true,
        ..studio.frame(DVec2::ZERO, 1.0, 200, 200)
    });
    assert_eq!(at(&lit, 160, 100), GREY);
}

#[test]
fn a_particle_flies_falls_grows_and_changes_colour_over_its_life() {
    let mut studio = Studio::new();
    let particles = Particles {
        count: 1,
        life: 2.0,
        speed: 40.0,
        direction: 0.0,
        spread: 0.0,
        variety: 0.0,
        gravity: dvec2(0.0, 60.0),
        growth: 3.0,
        color: Color(RED),
        end_color: Color(BLUE),
        ..Particles::default()
    };
    let emission = Emission {
        node: studio.document.scene.root(),
        particles: particles.into(),
        origin: DVec2::splat(10.0),
        began: 5.0,
        output: Output::Burst,
    };
    studio.document.show.emissions = Arc::new(vec![emission]);
    studio.document.show.seconds = 6.0;
    let image = studio.shot(100, 100);
    assert_eq!(image.pixels().filter(|it| it[3] > 0).count(), 16);
    [(48, 38), (51, 41)]
        .into_iter()
        .for_each(|(x, y)| assert_near(at(&image, x, y), [127, 0, 127, 255]));
    studio.document.show.seconds = 7.0;
    assert!(studio.shot(200, 200).pixels().all(|it| it[3] == 0));
}

#[test]
fn what_is_on_the_screen_keeps_its_place_and_size_under_any_pan_zoom_and_shake() {
    let mut studio = Studio::new();
    Arc::make_mut(&mut studio.document.settings)
        .variables
        .declare("fuel", Variable::Int(5))
        .unwrap();
    let bar = Bar {
        variable: "fuel".into(),
        size: dvec2(22.0, 4.0),
        color: Color(RED),
        back_color: Color(BLUE),
        ..Bar::default()
    };
    studio.add(
        Node::new("bar").at(dvec2(-30.0, -10.0)).with(bar).with(OnScreen { anchor: DVec2::ONE }),
    );
    let wanted = studio.shot(40, 20);
    assert_eq!(
        [9, 10, 11, 20, 21, 31, 32].map(|x| at(&wanted, x, 11)),
        [CLEAR, BLUE, RED, RED, BLUE, BLUE, CLEAR]
    );
    (studio.document.show.zoom, studio.document.show.shake) = (2.0, dvec2(3.0, -1.0));
    assert_same(&studio.draw(&studio.frame(dvec2(777.3, -50.6), 2.0, 40, 20)), &wanted, "moved");
}

#[test]
fn a_nine_slice_keeps_its_border() {
    let mut studio = Studio::new();
    let framed = |size: IVec2| {
        RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
            let inside = ivec2(x as i32, y as i32);
            Rgba(if inside.min(size - 1 - inside).min_element() < 2 { RED } else { GREEN })
        })
    };
    let sprite = studio.sprite("panel.png", &framed(IVec2::splat(6)));
    studio.add(Node::new("panel").with(Sprite {
        size: dvec2(40.0, 17.0),
        draw_mode: DrawMode::NineSlice,
        border: 2.0,
        ..sprite
    }));
    assert_same(&studio.shot(40, 17), &framed(ivec2(40, 17)), "panel");
}

#[test]
fn a_parallax_repeats_without_end() {
    let mut studio = Studio::new();
    let sprite = studio.sprite("hills.png", &squares(4, &[RED, GREEN]));
    studio.add(
        Node::new("hills")
            .with(sprite)
            .with(Parallax { factor: DVec2::ONE, repeat: dvec2(12.0, 0.0) }),
    );
    let image = studio.draw(&studio.frame(dvec2(-120_000.0, 0.0), 1.0, 40, 8));
    assert_eq!(
        [0, 4, 8, 36].map(|x| [at(&image, x, 0), at(&image, x, 4)]),
        [RED, GREEN, CLEAR, RED].map(|it| [it, CLEAR])
    );
}
