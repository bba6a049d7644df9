//! The magnet's Strength is dragged down and up again, and the crate's trail follows.

use belfry_tests::{Driver, Scratch, TOWER};
use egui::{Key, PointerButton, Pos2, vec2};

use crate::film::Film;

fn shoot(film: &mut Film, editor: &mut Driver, pointer: Pos2, hundredths: u16) {
    let crate_8 = editor.document().scene.find("crate_8").unwrap();
    editor.wait_until("the trail is drawn", |editor| editor.session().trail(crate_8).is_some());
    editor.frames(12);
    film.shoot(editor, pointer, hundredths);
}

pub fn make() {
    let scratch = Scratch::tower();
    let mut editor = Driver::open_on(&scratch, TOWER, Film::screen());
    editor.command("Takes");
    editor.wait_until("the takes are listed", |editor| editor.has("crane"));
    editor.click("crane");
    editor.wait_until("the take has run", |editor| editor.has("follows your edits"));
    editor.select("crate_8");
    editor.click("Plots");
    let track = editor.find("Timeline");
    editor.click_at(track.left_center() + vec2(8.0 + (track.width() - 16.0) * 250.0 / 520.0, 0.0));
    editor.select("magnet");
    editor.fill("Filter fields", "effector");
    editor.hover(editor.canvas().rect.center());
    editor.press(Key::Equals);
    let shift = editor.canvas().rect.center() - editor.on_screen(500.0, 372.0);
    let from = editor.canvas().rect.center();
    editor.button(from, PointerButton::Middle, true);
    editor.hover(from + shift);
    editor.button(from + shift, PointerButton::Middle, false);

    let mut film = Film::new("trails.gif");
    let mut at = editor.find("Effector Strength").center() + vec2(30.0, 4.0);
    editor.hover(at);
    editor.button(at, PointerButton::Primary, true);
    shoot(&mut film, &mut editor, at, 120);
    let strength = |editor: &Driver| editor.field("magnet.effector.strength").as_f64().unwrap();
    for (way, goal) in [(-1.0, 6500.0), (1.0, 8000.0)] {
        while (goal - strength(&editor)) * f64::from(way) > 0.0 {
            at.x += way * 10.0;
            editor.hover(at);
            let is_there = (goal - strength(&editor)) * f64::from(way) <= 0.0;
            shoot(&mut film, &mut editor, at, if is_there { 140 } else { 14 });
        }
    }
}
