//! The timeline, trails, plots and takes, through the real editor.

#![allow(clippy::unwrap_used, clippy::panic)]

use belfry_reflect::Value;
use belfry_tests::{Driver, Scratch, TOWER};
use egui::{Key, Modifiers, PointerButton, pos2, vec2};
use glam::{DVec2, dvec2};

const STRENGTH: &str = "Effector Strength";

/// The tower, with the knight in the loft.
fn loft() -> (Scratch, Driver) {
    let scratch = Scratch::tower();
    scratch.change(TOWER, |document| {
        document.set_typed("knight.position", "149,448", &Default::default()).unwrap();
    });
    let editor = Driver::open(&scratch, TOWER);
    (scratch, editor)
}

fn steps(editor: &Driver) -> u64 {
    editor.session().world().unwrap().steps()
}

fn hash(editor: &Driver) -> u64 {
    editor.session().world().unwrap().hash()
}

fn run_to(editor: &mut Driver, step: u64) {
    while steps(editor) < step {
        editor.frames(1);
    }
    assert_eq!(steps(editor), step);
}

/// Holds a key on steps `from + 1` to `to`.
fn hold(editor: &mut Driver, key: Key, from: u64, to: u64) {
    run_to(editor, from);
    editor.send([Driver::key_event(key, Modifiers::NONE, true)]);
    run_to(editor, to);
    editor.send([Driver::key_event(key, Modifiers::NONE, false)]);
}

fn start(editor: &mut Driver) {
    editor.send([true, false].map(|down| Driver::key_event(Key::F5, Modifiers::NONE, down)));
}

fn play_the_crane_run(editor: &mut Driver) {
    start(editor);
    hold(editor, Key::D, 0, 125);
    hold(editor, Key::E, 230, 231);
    hold(editor, Key::E, 300, 301);
    run_to(editor, 320);
}

fn trail(editor: &mut Driver, name: &str) -> Vec<DVec2> {
    let id = editor.document().scene.find(name).unwrap();
    editor.wait_until("a trail is drawn", |editor| editor.session().trail(id).is_some());
    editor.session().trail(id).unwrap()
}

fn highest(trail: &[DVec2]) -> f64 {
    trail.iter().map(|at| at.y).fold(f64::MAX, f64::min)
}

fn inspect(editor: &mut Driver, node: &str, filter: &str) {
    editor.select(node);
    editor.fill("Filter fields", filter);
}

#[test]
fn the_crates_trail_follows_a_drag_of_the_magnets_strength_and_its_undo() {
    let (_scratch, mut editor) = loft();
    assert!(!editor.has("Timeline"));
    play_the_crane_run(&mut editor);
    editor.press(Key::F5);
    assert!(!editor.has("Keep") && editor.has("Timeline"));
    let lifted = trail(&mut editor, "crate_8");
    assert_eq!(lifted.iter().position(|at| at.y == 333.0), Some(265));

    inspect(&mut editor, "magnet", "strength");
    let mut at = editor.find(STRENGTH).center();
    editor.hover(at);
    editor.button(at, PointerButton::Primary, true);
    let crate_8 = editor.document().scene.find("crate_8").unwrap();
    while editor.field("magnet.effector.strength").as_f64().unwrap() > 6000.0 {
        at.x -= 10.0;
        editor.hover(at);
    }
    assert_eq!(editor.field("magnet.effector.strength"), Value::Float(6000.0));
    assert_eq!(editor.session().trail(crate_8), None, "an old trail passes for current");
    let on_the_belt = trail(&mut editor, "crate_8");
    assert_eq!((highest(&on_the_belt), on_the_belt[265].x), (448.0, 612.0));
    editor.button(at, PointerButton::Primary, false);

    // Pointing at the trail says why the crate stays down.
    editor.select("crate_8");
    editor.click("Plots");
    let track = editor.find("Timeline");
    editor.click_at(pos2(track.left() + track.width() * 0.8, track.center().y));
    assert!(editor.has("magnet 1562") && editor.has("Gravity 1800"));
    assert_eq!(editor.unnamed_controls(), [""; 0]);

    editor.ctrl(Key::Z);
    assert_eq!(trail(&mut editor, "crate_8"), lifted);
    editor.frames(90);
    assert!(!editor.harness.ctx.has_requested_repaint(), "an idle editor draws frames");
}

#[test]
fn a_strength_changed_in_play_and_kept_survives_stop_but_the_knights_place_does_not() {
    let (scratch, mut editor) = loft();
    let (before, file) = (editor.document().clone(), scratch.read(TOWER));
    play_the_crane_run(&mut editor);
    inspect(&mut editor, "magnet", "strength");
    editor.fill(STRENGTH, "6000");
    inspect(&mut editor, "knight", "gravity");
    editor.fill("Character Body Gravity", "900");
    editor.press(Key::F5);
    assert!(*editor.document() == before && editor.has("magnet · Strength 8000 → 6000"));

    editor.click("knight · Gravity 2000 → 900");
    editor.click("Keep");
    let mut wanted = before.clone();
    wanted.set_typed("magnet.effector.strength", "6000", &Default::default()).unwrap();
    assert!(*editor.document() == wanted && !editor.has("Keep"));
    assert_eq!(editor.node("knight").position, dvec2(149.0, 448.0));
    editor.ctrl(Key::Z);
    assert!(*editor.document() == before && scratch.read(TOWER) == file);
}

#[test]
fn dropped_changes_can_be_kept_until_the_next_play() {
    let (_scratch, mut editor) = loft();
    let before = editor.document().clone();
    let delete_a_crate = |editor: &mut Driver| {
        editor.press(Key::F5);
        editor.select("crate_9");
        editor.press(Key::Delete);
        editor.press(Key::F5);
        assert!(editor.has("crate_9 deleted"));
    };
    delete_a_crate(&mut editor);
    editor.press(Key::F5);
    assert!(editor.session().is_playing());
    editor.press(Key::F5);
    editor.command("Keep changes from Play");
    editor.press(Key::Escape);
    assert!(*editor.document() == before && !editor.has("Keep"));

    delete_a_crate(&mut editor);
    editor.click("Drop");
    assert!(*editor.document() == before && !editor.has("Keep"));
    editor.command("Keep changes from Play");
    assert!(editor.document().scene.find("crate_9").is_err());
}

#[test]
fn a_rewound_run_plays_on_as_recorded_until_a_key_takes_over() {
    let (_scratch, mut editor) = loft();
    start(&mut editor);
    hold(&mut editor, Key::D, 0, 100);
    editor.press(Key::F7);
    let (end, last) = (steps(&editor), hash(&editor));
    editor.press_with(Modifiers::SHIFT, Key::F7);
    assert_eq!(steps(&editor), end - 1);
    editor.press(Key::F7);
    assert_eq!(hash(&editor), last);

    let track = editor.find("Timeline");
    editor.drag(track.center(), track.left_center() + vec2(track.width() * 0.1, 0.0));
    assert!((20..40).contains(&steps(&editor)) && editor.has("Rewound"));
    editor.press(Key::F6);
    run_to(&mut editor, end);
    assert_eq!(hash(&editor), last);

    editor.drag(track.center(), track.left_center());
    assert_eq!((steps(&editor), editor.node("knight").position.x), (0, 149.0));
    editor.press(Key::A);
    editor.press(Key::F7);
    assert!(editor.node("knight").position.x < 149.0 && editor.has("Recording"));
}

#[test]
fn speed_changes_how_often_steps_come() {
    let (_scratch, mut editor) = loft();
    editor.press(Key::F5);
    for (speed, in_40_frames) in [("Quarter speed", 10), ("Half speed", 20), ("Double speed", 80)] {
        editor.click("Speed of play");
        editor.click(speed);
        let before = steps(&editor);
        editor.frames(40);
        assert_eq!(steps(&editor) - before, in_40_frames);
    }
}

#[test]
fn a_saved_take_expects_a_field_and_shows_the_edit_that_breaks_it() {
    let (scratch, mut editor) = loft();
    std::fs::remove_dir_all(scratch.file("scenes/takes")).ok();
    start(&mut editor);
    hold(&mut editor, Key::D, 0, 30);
    editor.press(Key::F7);
    let step = steps(&editor);
    inspect(&mut editor, "knight", "position");
    editor.right_click("Position");
    editor.click("Expect this");
    editor.click("Save as take…");
    editor.frames(3);
    editor.enter("walk");
    let file = scratch.read("scenes/takes/walk.ron");
    let expected = format!("(step: {step}, field: \"knight.position\", near: (229.0, 448.0))");
    assert!(
        file.contains("\"right:0..30\"") && file.contains(&expected) && !file.contains("pointer"),
        "{file}"
    );

    editor.press(Key::F5);
    editor.wait_until("the take passes", |editor| editor.has("1 passed, 0 failed"));
    editor.fill("Filter fields", "speed");
    editor.fill("Character Body Speed", "100");
    editor.wait_until("the take fails", |editor| editor.has("0 passed, 1 failed"));
    assert!(editor.says(&format!("walk: on step {step}, expected `knight.position` to be (229, 448) ± 0.1, but it is (199, 448)")));
}

#[test]
fn play_from_here_starts_at_the_pointer_and_changes_nothing() {
    let (_scratch, mut editor) = loft();
    let before = editor.document().clone();
    editor.hover(editor.on_screen(330.0, 420.0));
    editor.press_with(Modifiers::SHIFT, Key::F5);
    editor.frames(30);
    assert_eq!(editor.node("knight").position, dvec2(330.0, 448.0));
    editor.press(Key::F5);
    assert!(*editor.document() == before && !editor.has("Keep"));
    assert_eq!(trail(&mut editor, "knight")[0], dvec2(330.0, 420.0));
}

#[test]
fn jump_arcs_give_the_height_and_the_margin_over_a_ledge() {
    let (_scratch, mut editor) = loft();
    editor.hover(editor.on_screen(340.0, 430.0));
    editor.press(Key::J);
    // The plank is 56 above the floor.
    editor.wait_until("the arcs are drawn", |editor| {
        editor.has("Held: 110 high") && editor.says("54 to spare")
    });
    editor.press(Key::J);
    assert!(!editor.says("to spare"));
}
