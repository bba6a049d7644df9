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
    assert_eq!(node_outlines(&document, id), wanted.map(|corners| corners.map(DVec2::from)));
}

/// egui keeps a paint callback's resources in a map that threads share.
const _: fn() = || {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<Renderer>();
};
