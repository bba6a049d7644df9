use std::f64::consts::FRAC_PI_2;

use belfry_render::{Frame, Offscreen, OffscreenError, Renderer, node_outlines};
use belfry_scene::{
    Color, Node, Place,
    components::{CharacterBody, DrawMode, Flip, Sprite},
};
use glam::{DVec2, dvec2};
use image::{Rgba, RgbaImage, imageops};

use crate::studio::*;

#[test]
fn whole_zooms_give_exactly_the_source_pixels_wherever_the_sprite_stands() {
    let (mut studio, source) = (Studio::new(), gradient(13, 7));
    let id = studio.add(Node::new("a").with(studio.sprite("a.png", &source)));
    for zoom in [1, 2, 3, 8] {
        for place in [0.0, 0.25, 0.5, -7.5, 1.0 / 3.0, 1e6 + 0.5, -1e9] {
            studio.node(id).position = DVec2::splat(place);
            let frame = studio.frame(DVec2::splat(place - 2.0), zoom.into(), 17 * zoom, 11 * zoom);
            let drawn = studio.draw(&frame);
            let (left, top, _) =
                drawn.enumerate_pixels().find(|(.., pixel)| pixel.0 != CLEAR).unwrap();
            assert!(left.abs_diff(2 * zoom) <= 1 && top.abs_diff(2 * zoom) <= 1);
            let mut wanted = plain(17 * zoom, 11 * zoom, CLEAR);
            let large = imageops::resize(&source, 13 * zoom, 7 * zoom, imageops::Nearest);
            imageops::replace(&mut wanted, &large, left.into(), top.into());
            assert_same(&drawn, &wanted, (zoom, place));
        }
    }
}

#[test]
fn anchor_flip_turn_and_scale_place_the_picture() {
    let (mut studio, source) = (Studio::new(), gradient(6, 4));
    let sprite = studio.sprite("a.png", &source);
    let node = |x, y, sprite: &Sprite| Node::new("a").at(dvec2(x, y)).with(sprite.clone());
    let flipped = |x, y| Sprite { flip: Flip { x, y }, ..sprite.clone() };
    let cases = [
        (node(3.0, 4.0, &Sprite { anchor: dvec2(0.5, 1.0), ..sprite.clone() }), source.clone()),
        (node(0.0, 0.0, &flipped(true, false)), imageops::flip_horizontal(&source)),
        (node(0.0, 0.0, &flipped(false, true)), imageops::flip_vertical(&source)),
        (Node { rotation: FRAC_PI_2, ..node(4.0, 0.0, &sprite) }, imageops::rotate90(&source)),
        (
            Node { scale: dvec2(-2.0, 3.0), ..node(12.0, 0.0, &sprite) },
            imageops::resize(&imageops::flip_horizontal(&source), 12, 12, imageops::Nearest),
        ),
    ];
    let id = studio.add(Node::default());
    for (index, (node, wanted)) in cases.into_iter().enumerate() {
        *studio.node(id) = node;
        assert_same(&studio.shot(wanted.width(), wanted.height()), &wanted, index);
    }
}

#[test]
fn a_tiled_sprite_repeats_from_its_top_left_however_long_it_is() {
    let (mut studio, source) = (Studio::new(), gradient(5, 3));
    let sprite = studio.sprite("a.png", &source);
    let (size, tile_size) = (dvec2(1e9, 8.0), dvec2(5.0, 3.0));
    studio.add(Node::new("a").with(Sprite {
        draw_mode: DrawMode::Tiled,
        size,
        tile_size,
        ..sprite
    }));
    for left in [0, 900_000_002] {
        let wanted = RgbaImage::from_fn(40, 10, |x, y| {
            Rgba(if y < 8 { at(&source, (left + x) % 5, y % 3) } else { CLEAR })
        });
        let frame = studio.frame(dvec2(left.into(), 0.0), 1.0, 40, 10);
        assert_same(&studio.draw(&frame), &wanted, left);
    }
}

#[test]
fn tint_multiplies_and_alpha_comes_out_straight() {
    let mut studio = Studio::new();
    let sprite = studio.sprite("a.png", &plain(1, 1, [200, 100, 128, 255]));
    studio.add(Node::new("a").with(Sprite { tint: Color([255, 128, 255, 128]), ..sprite }));
    assert_near(at(&studio.shot(1, 1), 0, 0), [200, 50, 128, 128]);
    let frame = Frame { background: Color(BLUE), ..studio.frame(DVec2::ZERO, 1.0, 2, 1) };
    let drawn = studio.draw(&frame);
    assert_near(at(&drawn, 0, 0), [100, 25, 191, 255]);
    assert_eq!(at(&drawn, 1, 0), BLUE);
}

#[test]
fn sort_layer_comes_before_hierarchy_order_and_edits_show() {
    let mut studio = Studio::new();
    let red = studio.add(Node::new("red").with(studio.sprite("red.png", &plain(1, 1, RED))));
    let group = studio.add(Node::new("group"));
    let blue = Node::new("blue").with(studio.sprite("blue.png", &plain(1, 1, BLUE)));
    let blue = studio.document.scene.add(group, blue).unwrap();
    let expect = |studio: &mut Studio, colour| assert_eq!(at(&studio.shot(1, 1), 0, 0), colour);
    expect(&mut studio, BLUE);
    studio.document.scene.move_to(group, Place::Before(red)).unwrap();
    expect(&mut studio, RED);
    studio.node(blue).get_mut::<Sprite>().unwrap().sort_layer = 1;
    expect(&mut studio, BLUE);
    let hiders: [fn(&mut Node); 4] = [
        |node| node.visible = false,
        |node| node.active = false,
        |node| node.position.x = 5.0,
        |node| node.scale.x = 0.0,
    ];
    for hide in hiders {
        hide(studio.node(group));
        expect(&mut studio, RED);
        *studio.node(group) = Node::new("group");
        expect(&mut studio, BLUE);
    }
    studio.document.scene.remove(group).unwrap();
    expect(&mut studio, RED);
}

#[test]
fn a_hundred_pictures_take_one_draw_call_and_only_sprites_in_view_count() {
    let mut studio = Studio::new();
    let sprites: Vec<_> = (0..100)
        .map(|shade| studio.sprite(&format!("{shade}.png"), &plain(32, 32, [shade, 0, 0, 255])))
        .collect();
    for index in 0..1000 {
        let place = dvec2(if index < 500 { index as f64 } else { -1000.0 }, 0.0);
        studio.add(Node::new("a").at(place).with(sprites[index % 100].clone()));
    }
    let drawn = studio.shot(500, 1);
    assert!((0..500).all(|x| at(&drawn, x, 0) == [(x % 100) as u8, 0, 0, 255]));
    let stats = studio.offscreen.stats();
    assert_eq!((stats.sprites, stats.draw_calls), (500, 1));
}

#[test]
fn a_picture_wider_than_a_page_is_drawn_whole_and_in_pieces() {
    let (mut studio, source) = (Studio::new(), gradient(5000, 3));
    studio.add(Node::new("a").with(studio.sprite("a.png", &source)));
    assert_same(&studio.shot(5000, 3), &source, ());
}

#[test]
fn a_size_past_the_limit_is_refused_and_a_useless_view_draws_nothing() {
    let mut studio = Studio::new();
    for (width, height) in [(Offscreen::MAX_SIDE + 1, 1), (20_000, 20_000)] {
        let frame = studio.frame(DVec2::ZERO, 1.0, width, height);
        assert_eq!(studio.offscreen.draw(&frame, &studio.pictures), Err(OffscreenError::TooLarge));
    }
    studio.add(Node::new("a").with(Sprite::default()));
    for zoom in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_same(
            &studio.draw(&studio.frame(DVec2::ZERO, zoom, 2, 2)),
            &plain(2, 2, CLEAR),
            zoom,
        );
    }
    assert_eq!(studio.shot(0, 5).dimensions(), (0, 5));
}

#[test]
fn outlines_are_in_the_world_and_a_body_neither_turns_nor_scales() {
    let mut document = empty_document();
    let sprite = Sprite { size: dvec2(4.0, 2.0), anchor: DVec2::ZERO, ..Sprite::default() };
    let body = CharacterBody { size: dvec2(2.0, 6.0), ..CharacterBody::default() };
    let node = Node::new("a").at(dvec2(10.0, 20.0)).with(body).with(sprite);
    let node = Node { rotation: FRAC_PI_2, scale: DVec2::splat(2.0), ..node };
    let id = document.scene.add(document.scene.root(), node).unwrap();
    let wanted = [
        [(10.0, 20.0), (10.0, 28.0), (6.0, 28.0), (6.0, 20.0)],
        [(9.0, 14.0), (11.0, 14.0), (11.0, 20.0), (9.0, 20.0)],
    ];
    assert_eq!(
        node_outlines(&document, id, &Studio::new().pictures),
        wanted.map(|corners| corners.map(DVec2::from))
    );
}

/// egui keeps a paint callback's resources in a map that threads share.
const _: fn() = || {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<Renderer>();
};

#[test]
fn a_pan_uploads_no_still_sprite_and_draws_what_a_new_renderer_would() {
    let (mut studio, mut random) = (Studio::new(), fastrand::Rng::with_seed(3));
    let sprite = studio.sprite("a.png", &gradient(5, 3));
    // So far out that its pixels don't fit in 32 bits.
    let far = dvec2(3e9, -3e9);
    let mut place = || far + dvec2(random.f64(), random.f64()) * 20.0;
    let ids = Vec::from_iter(
        (0..3000).map(|_| studio.add(Node::new("dot").at(place()).with(sprite.clone()))),
    );
    for (pan, zoom, moved, most_uploaded) in [
        (0.0, 2.0, 0, 3001),
        (0.5, 2.0, 0, 1),
        (1.3, 2.0, 0, 1),
        (2.6, 2.0, 1, 2),
        (2.6, 2.0, 0, 0),
        (2.6, 2.0, 3, 3),
        (2.6, 1.5, 0, 3001),
        (20.0, 1.5, 9, 3001),
        (0.0, 1.5, 0, 3001),
    ] {
        ids.iter().rev().take(moved).for_each(|id| studio.node(*id).position = place());
        let frame = studio.frame(far - 5.0 + pan, zoom, 64, 64);
        let drawn = studio.draw(&frame);
        assert!(studio.offscreen.stats().quads_uploaded <= most_uploaded, "{pan} at {zoom}");
        assert!(drawn.pixels().any(|pixel| pixel[3] > 0));
        let fresh =
            belfry_render::Offscreen::new().unwrap().draw(&frame, &studio.pictures).unwrap();
        assert_same(&drawn, &fresh, (pan, zoom));
    }
}

#[test]
fn a_renderer_that_has_followed_edits_draws_what_a_new_one_would() {
    let (mut studio, mut random) = (Studio::new(), fastrand::Rng::with_seed(4));
    let sprite = studio.sprite("a.png", &gradient(3, 2));
    let tileset = studio.sheet(&plain(4, 4, WHITE), glam::ivec2(4, 4));
    let place = |index: u32| dvec2((index % 30 * 2).into(), (index / 30 * 2).into());
    let mut ids = Vec::from_iter(
        (0..900).map(|index| studio.add(Node::new("dot").at(place(index)).with(sprite.clone()))),
    );
    let map = add_map(
        &mut studio.document,
        tileset,
        4.0,
        filled(glam::ivec2(0, 0), glam::ivec2(3, 16), tile(0)),
    );
    for round in 0..14 {
        let id = ids.swap_remove(random.usize(..ids.len()));
        match round % 7 {
            0 => studio.node(id).position += 1.0,
            1 => studio.node(id).visible = false,
            2 => studio.document.scene.remove(id).unwrap(),
            3 => studio.node(id).get_mut::<Sprite>().unwrap().sort_layer = -1,
            4 => studio.document.scene.move_to(map, belfry_scene::Place::Before(id)).unwrap(),
            5 => layers(&mut studio.document)[0].sort_layer ^= 1,
            _ => {
                _ = studio.draw(&belfry_render::Frame {
                    tiles_only: true,
                    ..studio.frame(dvec2(0.0, 0.0), 1.0, 8, 8)
                })
            }
        }
        let frame = studio.frame(dvec2(-2.0, if round == 9 { 40.0 } else { -2.0 }), 1.0, 66, 66);
        let fresh =
            belfry_render::Offscreen::new().unwrap().draw(&frame, &studio.pictures).unwrap();
        (0..3).for_each(|again| assert_same(&studio.draw(&frame), &fresh, (round, again)));
    }
}
