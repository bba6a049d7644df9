//! Clips, belts, Spins, Ropes, Labels and Parallax.

use belfry_render::{Frame, Gizmos};
use belfry_scene::{
    Color, Node,
    components::{
        Align, Animation, DrawMode, Effector, EffectorKind, Flip, Label, MovingPlatform, Parallax,
        Rope, Spin, Sprite,
    },
};
use glam::{DVec2, IVec2, dvec2};
use image::RgbaImage;

use crate::studio::*;

fn after(studio: &mut Studio, seconds: f64) -> RgbaImage {
    studio.draw(&Frame { seconds, ..studio.frame(DVec2::ZERO, 1.0, 32, 32) })
}

#[test]
fn a_sheet_shows_one_frame_at_a_time() {
    let mut studio = Studio::new();
    let sprite = Sprite {
        size: DVec2::splat(4.0),
        ..studio.sprite("a.png", &squares(4, &[RED, GREEN, BLUE]))
    };
    studio.add(
        Node::new("a")
            .with(sprite)
            .with(Animation { frame_size: IVec2::splat(4), ..Default::default() }),
    );
    for (eighths, colour) in [(0.0, RED), (1.0, GREEN), (2.0, BLUE), (3.0, RED)] {
        let image = after(&mut studio, eighths / 8.0);
        assert_eq!([at(&image, 0, 0), at(&image, 3, 3), at(&image, 4, 0)], [colour, colour, CLEAR]);
    }
}

#[test]
fn a_belts_picture_and_roller_go_the_way_that_it_carries_whatever_its_flip() {
    for (surface_speed, flipped) in [(2.0, false), (2.0, true), (-2.0, false), (-2.0, true)] {
        let mut studio = Studio::new();
        let sprite = Sprite {
            size: dvec2(32.0, 1.0),
            draw_mode: DrawMode::Tiled,
            tile_size: dvec2(8.0, 1.0),
            flip: Flip { x: flipped, y: false },
            ..studio.sprite("belt.png", &gradient(8, 1))
        };
        let effector =
            Effector { kind: EffectorKind::Surface, surface_speed, ..Default::default() };
        let belt = Some(studio.add(Node::new("belt").with(sprite).with(effector)));
        let wheel = Sprite {
            size: DVec2::splat(8.0),
            ..studio.sprite("wheel.png", &squares(4, &[RED, GREEN]))
        };
        studio.add(
            Node::new("roller").at(dvec2(8.0, 8.0)).with(wheel).with(Spin { belt, speed: 0.0 }),
        );

        let (start, later) = (after(&mut studio, 0.0), after(&mut studio, 1.0));
        for x in 2..30 {
            assert_eq!(at(&later, (f64::from(x) + surface_speed) as u32, 0), at(&start, x, 0));
        }
        // A quarter of the roller's rim has gone by, so its left half is on top or below.
        let top = at(&after(&mut studio, std::f64::consts::PI), 12, 9);
        assert_eq!(top, if surface_speed > 0.0 { RED } else { GREEN });
    }
}

#[test]
fn a_rope_is_drawn_along_its_line() {
    let mut studio = Studio::new();
    let texture = Some(studio.save("rope.png", &plain(2, 2, RED)));
    let rope = Rope { length: 20.0, texture, direction: dvec2(0.6, 0.8), ..Rope::default() };
    studio.add(Node::new("rope").at(dvec2(4.0, 0.0)).with(rope));
    let image = studio.shot(32, 32);
    assert_eq!([at(&image, 13, 12), at(&image, 4, 12), at(&image, 19, 20)], [RED, CLEAR, CLEAR]);
}

#[test]
fn parallax_goes_by_at_its_factor() {
    let mut studio = Studio::new();
    let far = studio.add(Node::new("far").at(dvec2(16.0, 16.0)).with(Parallax::default()));
    let dot = Node::new("dot").with(studio.sprite("a.png", &plain(1, 1, RED)));
    studio.document.scene.add(far, dot).unwrap();
    assert_eq!(at(&studio.shot(32, 32), 16, 16), RED);
    assert_eq!(at(&studio.draw(&studio.frame(dvec2(24.0, 0.0), 1.0, 32, 32)), 4, 16), RED);
}

#[test]
fn a_label_is_crisp_aligned_and_may_stay_on_the_screen() {
    let mut studio = Studio::new();
    let label =
        Label { text: "Hé".into(), outline: Color(RED), align: Align::Left, ..Label::default() };
    let id = studio.add(Node::new("sign").at(dvec2(16.0, 4.0)).with(label));
    let inked = |image: &RgbaImage| {
        assert!(image.pixels().all(|it| [CLEAR, WHITE, RED].contains(&it.0)));
        let xs = || image.enumerate_pixels().filter(|it| it.2.0 == WHITE).map(|it| it.0);
        (xs().min().unwrap(), xs().max().unwrap())
    };
    let (left, right) = inked(&studio.shot(32, 32));
    assert_eq!(left, 16);
    let label = studio.node(id).get_mut::<Label>().unwrap();
    (label.align, label.on_screen, label.screen_anchor) = (Align::Right, true, DVec2::ZERO);
    let far_away = studio.draw(&studio.frame(dvec2(900.3, -70.0), 1.0, 32, 32));
    assert_eq!(inked(&far_away), (15 - (right - left), 15));
}

#[test]
fn a_picture_drawn_in_pieces_has_one_screen() {
    let mut studio = Studio::new();
    let dot = studio.sprite("a.png", &plain(1, 1, RED));
    studio.add(Node::new("far").at(dvec2(100.0, 20.0)).with(Parallax::default()).with(dot));
    let label = Label { on_screen: true, screen_anchor: DVec2::ZERO, ..Label::default() };
    studio.add(Node::new("sign").at(dvec2(30.0, 0.0)).with(label));
    let image = studio.shot(2000, 40);
    assert_eq!(at(&image, 550, 20), RED);
    assert!(image.enumerate_pixels().all(|(x, _, pixel)| x <= 550 || pixel.0 == CLEAR));
}

#[test]
fn a_path_is_drawn_when_its_platform_is_out_of_view() {
    let mut studio = Studio::new();
    let platform = MovingPlatform { path: vec![dvec2(900.0, 0.0)], ..Default::default() };
    studio.add(Node::new("lift").at(dvec2(-200.0, 16.0)).with(platform));
    let image =
        studio.draw(&Frame { gizmos: Gizmos::ALL, ..studio.frame(DVec2::ZERO, 1.0, 32, 32) });
    assert!(at(&image, 16, 16) != CLEAR && at(&image, 16, 8) == CLEAR);
}

#[test]
fn a_label_follows_its_variable_and_a_hurt_sprite_blinks() {
    use belfry_scene::{Variable, components::Health};
    let picture = |text: &str, coins: &[i32], invulnerable| {
        let mut studio = Studio::new();
        let sprite = studio.sprite("a.png", &squares(4, &[RED]));
        let label = Label { text: text.into(), ..Label::default() };
        studio.add(
            Node::new("a")
                .with(sprite)
                .with(label)
                .with(Health { invulnerable, ..Health::default() }),
        );
        let mut frame = studio.frame(DVec2::ZERO, 1.0, 32, 32);
        std::sync::Arc::make_mut(&mut frame.document.settings).variables.put("n", Variable::Int(0));
        let draw = |coins: &i32| {
            frame.document.variables.put("n", Variable::Int(*coins));
            studio.draw(&frame)
        };
        Vec::from_iter(coins.iter().map(draw)).pop().unwrap()
    };
    assert!(picture("{n}", &[3, 42], 0) == picture("42", &[0], 0));
    assert!(picture("{n}", &[42, 3], 0) != picture("42", &[0], 0));
    assert_eq!([3, 4, 8].map(|steps| at(&picture("", &[0], steps), 0, 0)), [RED, CLEAR, RED]);
}
