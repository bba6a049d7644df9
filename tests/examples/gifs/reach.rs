//! Reach finds the way through a level, a pillar is dragged into it, and the route goes over that.

use belfry_import::Template;
use belfry_scene::{
    Node,
    components::{Collider, DrawMode, Sprite},
};
use belfry_tests::{Driver, Scratch, add_tower_art, asset};
use egui::{Key, PointerButton, Pos2};
use glam::dvec2;

use crate::film::Film;

const LEVEL: &str = "scenes/level.ron";

/// Films the search as it goes, and then its route.
fn watch(film: &mut Film, editor: &mut Driver, pointer: Pos2) {
    let has_jumps =
        |editor: &Driver| editor.session().reach_findings().is_some_and(|it| !it.jumps.is_empty());
    for _ in 0..5 {
        std::thread::sleep(std::time::Duration::from_millis(20));
        editor.frames(2);
        film.shoot(editor, pointer, 20);
    }
    let knight = editor.document().scene.find("knight").unwrap();
    editor.wait_until("there is a route", |editor| {
        has_jumps(editor) && editor.session().trail(knight).is_some()
    });
    editor.frames(12);
    film.shoot(editor, pointer, 260);
}

pub fn make() {
    let scratch = Scratch::of(Template::Platformer);
    add_tower_art(&scratch.project);
    scratch.change(LEVEL, |document| {
        let size = dvec2(48.0, 72.0);
        let sprite = Sprite {
            texture: Some(asset("art/crate.png")),
            size,
            draw_mode: DrawMode::Tiled,
            tile_size: dvec2(24.0, 24.0),
            ..Sprite::default()
        };
        let pillar = Node::new("pillar")
            .at(dvec2(690.0, 150.0))
            .with(sprite)
            .with(Collider { size, ..Collider::default() });
        document.scene.add(document.scene.root(), pillar).unwrap();
    });
    let mut editor = Driver::open_on(&scratch, LEVEL, Film::screen());
    let mut film = Film::new("reach.gif");
    editor.select("coin_5");
    editor.command("Frame selection");
    editor.command("Zoom to 100%");
    editor.select("pillar");
    let mut at = editor.on_screen(690.0, 150.0);
    film.shoot(&mut editor, at, 80);
    editor.command("Reach results");
    editor.click("Search");
    watch(&mut film, &mut editor, at);

    at = editor.on_screen(690.0, 150.0);
    editor.hover(at);
    editor.button(at, PointerButton::Primary, true);
    for step in 1..=8 {
        at = editor.on_screen(690.0, 150.0 + 110.0 * f64::from(step) / 8.0);
        editor.hover(at);
        film.shoot(&mut editor, at, 8);
    }
    editor.button(at, PointerButton::Primary, false);
    editor.press(Key::Escape);
    watch(&mut film, &mut editor, at);
}
