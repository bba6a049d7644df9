use std::sync::Arc;

use belfry_scene::{
    Color, Node,
    components::{Align, Label, PictureFont},
};
use glam::{DVec2, dvec2};
use image::RgbaImage;

use crate::studio::*;

/// At size 8, A is a block 4 wide and 8 tall, B one of 2 by 4, and BB a line 8 long. Hebrew's first two letters are as A and B.
fn studio(label: Label) -> Studio {
    let mut studio = Studio::new();
    studio.project.write(&[(path("blocks.otf"), include_bytes!("../fonts/blocks.otf"))]).unwrap();
    Arc::make_mut(&mut studio.document.settings).font = Some(path("blocks.otf"));
    studio.add(Node::new("text").with(Label { align: Align::Left, ..label }));
    studio
}

fn says(text: &str) -> Label {
    Label { text: text.into(), outline: Color::CLEAR, ..Label::default() }
}

/// How many pixels of each column are inked. None may be half so.
fn columns(image: &RgbaImage) -> Vec<usize> {
    assert!(image.pixels().all(|it| it[3] == 0 || it[3] == 255));
    (0..image.width())
        .map(|x| (0..image.height()).filter(|y| at(image, x, *y)[3] > 0).count())
        .collect()
}

#[test]
fn a_font_is_crisp_shaped_and_read_in_its_own_direction() {
    for (text, wanted) in [
        ("AB", [8, 8, 8, 8, 0, 4, 4, 0, 0]),
        ("BB", [1, 1, 1, 1, 1, 1, 1, 1, 0]),
        ("\u{5d0}\u{5d1}", [4, 4, 0, 8, 8, 8, 8, 0, 0]),
    ] {
        let mut studio = studio(says(text));
        assert_eq!(columns(&studio.shot(9, 12)), wanted, "{text}");
        let large = studio.draw(&studio.frame(DVec2::ZERO, 3.0, 27, 36));
        assert_eq!(columns(&large), wanted.map(|it| [it * 3; 3]).concat(), "{text}");
    }
}

#[test]
fn lines_break_at_spaces_and_inside_words_that_are_too_long() {
    assert_eq!(
        columns(&studio(Label { width: 12.0, ..says("A A AAA") }).shot(12, 40)),
        [32, 32, 32, 32, 0, 8, 8, 8, 8, 0, 0, 0]
    );
}

#[test]
fn an_outline_is_a_unit_wide_and_only_the_letters_that_have_appeared_are_drawn() {
    let mut studio = studio(Label { outline: Color(RED), appeared: 0.5, ..says("AA") });
    let image = studio.draw(&studio.frame(dvec2(-2.0, -2.0), 1.0, 12, 12));
    assert_eq!(columns(&image), [0, 10, 10, 10, 10, 10, 10, 0, 0, 0, 0, 0]);
    assert_eq!([at(&image, 1, 1), at(&image, 2, 2)], [RED, WHITE]);
}

#[test]
fn a_text_is_shown_in_the_players_language() {
    let mut studio = studio(says("A"));
    studio.project.write(&[(path("texts.csv"), "English,Other\nA,B")]).unwrap();
    Arc::make_mut(&mut studio.document.settings).translations = Some(path("texts.csv"));
    assert_eq!(columns(&studio.shot(3, 12)), [8, 8, 8]);
    Arc::make_mut(&mut studio.document.show.options).language = "Other".into();
    assert_eq!(columns(&studio.shot(3, 12)), [4, 4, 0]);
}

#[test]
fn a_picture_font_has_its_own_letters() {
    let font = PictureFont {
        picture: Some(path("letters.png")),
        letters: "XY".into(),
        letter_size: DVec2::splat(4.0),
    };
    let mut studio = studio(Label { picture_font: Some(font), ..says("y?X") });
    studio.save("letters.png", &squares(4, &[RED, GREEN]));
    let image = studio.shot(24, 8);
    assert_eq!([7, 15, 23].map(|x| at(&image, x, 7)), [GREEN, CLEAR, RED]);
}

#[test]
fn no_damage_to_a_font_is_worse_than_an_error() {
    let (mut studio, mut random) = (studio(says("AB BB")), fastrand::Rng::with_seed(1));
    let mut refused = 0;
    for _ in 0..150 {
        let mut bytes = include_bytes!("../fonts/blocks.otf").to_vec();
        for _ in 0..8 {
            let place = random.usize(..bytes.len());
            bytes[place] = random.u8(..);
        }
        std::fs::write(studio.project.file(&path("blocks.otf")), bytes).unwrap();
        studio.pictures.reload(&path("blocks.otf"));
        studio.shot(16, 16);
        refused += studio.pictures.errors().len();
    }
    assert!((1..150).contains(&refused), "{refused}");
}
