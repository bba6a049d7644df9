use belfry_scene::{Node, components::Sprite};
use glam::{DVec2, IVec2};

use crate::studio::*;

#[test]
fn a_changed_picture_shows_a_broken_one_stays_and_a_deleted_one_is_missing() {
    let mut studio = Studio::new();
    let tileset = studio.sheet(&plain(4, 4, RED), IVec2::splat(4));
    add_map(&mut studio.document, tileset, 4.0, filled(IVec2::X, IVec2::ONE, tile(0)));
    studio.add(Node::new("a").with(studio.sprite("sheet.png", &plain(4, 4, RED))));
    let (sheet, file) = (path("sheet.png"), studio.project.file(&path("sheet.png")));
    let expect = |studio: &mut Studio, colour| {
        studio.pictures.clone().reload(&sheet);
        let drawn = studio.shot(8, 4);
        assert_eq!([at(&drawn, 0, 0), at(&drawn, 4, 0)], [colour; 2]);
    };
    expect(&mut studio, RED);

    studio.save("sheet.png", &plain(700, 600, BLUE));
    expect(&mut studio, BLUE);

    let whole = std::fs::read(&file).unwrap();
    for length in [0, 20, whole.len() / 2] {
        std::fs::write(&file, &whole[..length]).unwrap();
        expect(&mut studio, BLUE);
    }
    std::fs::remove_file(&file).unwrap();
    expect(&mut studio, MAGENTA);
    assert_eq!(studio.pictures.errors()[0].to_string(), "assets/sheet.png: the file is missing");

    studio.save("sheet.png", &plain(4, 4, GREEN));
    assert!(studio.pictures.get(&sheet).is_err(), "a failure is remembered until a reload");
    expect(&mut studio, GREEN);
}

#[test]
fn pictures_stay_put_when_their_page_grows() {
    let mut studio = Studio::new();
    studio.add(Node::new("a").with(studio.sprite("small.png", &plain(1, 1, RED))));
    assert_eq!(at(&studio.shot(2, 1), 0, 0), RED);
    studio
        .add(Node::new("b").at(DVec2::X).with(studio.sprite("large.png", &plain(900, 900, BLUE))));
    assert_same(&studio.shot(2, 1), &squares(1, &[RED, BLUE]), ());
}

#[test]
fn a_sprite_with_no_texture_is_a_see_through_placeholder() {
    let mut studio = Studio::new();
    studio.add(Node::new("a").with(Sprite::default()));
    assert!((1..255).contains(&at(&studio.shot(1, 1), 0, 0)[3]));
}

#[test]
fn pictures_in_use_are_limited_and_others_make_room() {
    let studio = Studio::new();
    let names = ["a.png", "b.png", "c.png"].map(path);
    studio.save("c.png", &plain(4, 4, RED));
    image::GrayImage::new(8192, 8192).save(studio.project.file(&names[0])).unwrap();
    std::fs::copy(studio.project.file(&names[0]), studio.project.file(&names[1])).unwrap();
    let [first, _second] = [0, 1].map(|index| studio.pictures.get(&names[index]).unwrap());
    let refusal = studio.pictures.get(&names[2]).unwrap_err().to_string();
    assert_eq!(refusal, "assets/c.png: the scene's pictures are past the limit of 512 MiB");

    drop(first);
    studio.save("d.png", &plain(4, 4, RED));
    assert!(studio.pictures.get(&path("d.png")).is_ok());
}
