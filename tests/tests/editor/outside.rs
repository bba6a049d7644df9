//! Files that change outside the editor.

use std::fs;

use egui::Key;

use super::*;

const SPEED: &str = "knight.character_body.speed";

fn set_outside(scratch: &Scratch, target: &str, value: &str) {
    scratch.change(TOWER, |tower| tower.set_typed(target, value, &Default::default()).unwrap());
}

#[test]
fn a_clean_scene_reloads() {
    let (scratch, mut editor) = tower();
    set_outside(&scratch, SPEED, "99");
    editor.wait_until("the reload", |editor| editor.field(SPEED) == Value::Float(99.0));
}

#[test]
fn an_edited_scene_asks_and_either_answer_loses_nothing() {
    for (answer, x, speed) in [("Keep mine", 100.0, 160.0), ("Reload", 48.0, 99.0)] {
        let (scratch, mut editor) = tower();
        editor.select("knight");
        editor.fill("Node Position x", "100");
        set_outside(&scratch, SPEED, "99");
        editor.wait_until("the question", |editor| editor.has(answer));
        editor.click(answer);
        assert_eq!((knight_x(&editor), editor.field(SPEED)), (x, Value::Float(speed)));
        if answer == "Reload" {
            editor.ctrl(Key::Z);
            assert_eq!(knight_x(&editor), 100.0);
        }
        assert!(scratch.read(TOWER).contains("speed: 99.0"));
        editor.ctrl(Key::S);
        assert_eq!(scratch.read(TOWER), scene_text(&editor));
    }
}

#[test]
fn save_never_overwrites_silently() {
    let (scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Node Position x", "100");
    // Unreadable, so the only question that can come is Save's.
    fs::write(scratch.file(TOWER), "(half a file").unwrap();
    editor.ctrl(Key::S);
    editor.frames(2);
    assert_eq!(scratch.read(TOWER), "(half a file");
    editor.click("Overwrite");
    assert_eq!(scratch.read(TOWER), scene_text(&editor));
}

#[test]
fn a_half_written_scene_leaves_the_last_good_one_until_a_good_one_is_renamed_into_place() {
    let (scratch, mut editor) = tower();
    let (good, file) = (scratch.read(TOWER), scratch.file(TOWER));
    fs::write(&file, &good[..good.len() / 2]).unwrap();
    editor.wait_until("the error", |editor| editor.says("scenes/tower.ron:"));
    assert_eq!(scene_text(&editor), good);

    let aside = file.with_extension("tmp");
    fs::write(&aside, good.replace("strength: 8000.0", "strength: 7000.0")).unwrap();
    fs::rename(aside, file).unwrap();
    editor.wait_until("the reload", |editor| {
        editor.field("magnet.effector.strength") == Value::Float(7000.0)
    });
}

#[test]
fn a_scene_reloads_in_play_without_moving_the_knight_back() {
    let (scratch, mut editor) = tower();
    editor.press(Key::F5);
    editor.press(Key::D);
    let x = knight_x(&editor);
    set_outside(&scratch, SPEED, "99");
    editor.wait_until("the reload", |editor| editor.field(SPEED) == Value::Float(99.0));
    assert!(editor.session().is_playing() && x > 48.0 && knight_x(&editor) == x);
}

#[test]
fn a_script_reloads_in_play_and_a_broken_one_keeps_running_as_it_was() {
    let scratch = Scratch::tower();
    let script = |x: &str| {
        fs::write(
            scratch.file("scripts/mark.rgs"),
            format!(r#"component Mark {{ fn loop() {{ set("Node", "position.x", {x}); }} }}"#),
        )
        .unwrap()
    };
    script("1.0");
    let mut editor = Driver::open(&scratch, TOWER);
    editor.select("drum");
    editor.click("Add component");
    editor.enter("Mark");
    editor.press(Key::F5);
    assert_eq!(editor.node("drum").position.x, 1.0);

    script("2.0 +* ");
    editor.wait_until("the error", |editor| editor.says("scripts/mark.rgs:1:"));
    editor.fill("Node Position x", "50");
    assert_eq!(editor.node("drum").position.x, 1.0);
    script("3.0");
    editor.wait_until("the new script", |editor| editor.node("drum").position.x == 3.0);
}

#[test]
fn a_picture_reloads_and_a_half_written_one_leaves_the_last() {
    let scratch = Scratch::tower();
    let mut editor = Driver::open_on(
        &scratch,
        TOWER,
        belfry_tests::Screen { draws: true, ..Default::default() },
    );
    editor.select("drum");
    editor.press(Key::F);
    let at = editor.on_screen(602.0, 1332.0);
    let pixel = |editor: &mut Driver| {
        editor.harness.render().unwrap().get_pixel(at.x as u32, at.y as u32).0
    };
    let before = pixel(&mut editor);

    fs::write(scratch.file("art/drum.png"), b"\x89PNG\r\n").unwrap();
    // Files are heard of in order, so once this one shows, the drum has been tried.
    fs::copy(scratch.file("art/crate.png"), scratch.file("art/aa.png")).unwrap();
    editor.wait_until("the new file", |editor| editor.has("art/aa.png"));
    assert_eq!(pixel(&mut editor), before);

    image::RgbaImage::from_pixel(2, 2, image::Rgba([0, 0, 255, 255]))
        .save(scratch.file("art/drum.png"))
        .unwrap();
    fs::copy(scratch.file("art/crate.png"), scratch.file("art/ab.png")).unwrap();
    editor.wait_until("the new file", |editor| editor.has("art/ab.png"));
    let [red, _, blue, _] = pixel(&mut editor);
    assert!(red < 40 && blue > 200, "{red} {blue}");
}
