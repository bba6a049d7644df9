use egui::{Key, PointerButton};

use super::*;

#[test]
fn a_platforms_path_is_dragged_lengthened_and_cut_in_the_viewport() {
    let (_scratch, mut editor) = tower();
    editor.select("drum");
    editor.click("Add component");
    editor.enter("MovingPlatform");
    editor.hover(editor.canvas().rect.center());
    editor.press(Key::F);
    editor.command("Zoom to 100%");
    let path = |editor: &Driver| editor.field("drum.moving_platform.path");

    editor.drag(editor.on_screen(704.0, 1344.0), editor.on_screen(608.0, 1248.0));
    assert_eq!(path(&editor), Value::List(vec![pair(0.0, -96.0)]));
    editor.drag(editor.on_screen(608.0, 1296.0), editor.on_screen(560.0, 1296.0));
    assert_eq!(path(&editor), Value::List(vec![pair(-48.0, -48.0), pair(0.0, -96.0)]));
    editor.click_with(editor.on_screen(608.0, 1248.0), PointerButton::Secondary);
    assert_eq!(path(&editor), Value::List(vec![pair(-48.0, -48.0)]));
}

#[test]
fn f_frames_a_platforms_path() {
    let (_scratch, mut editor) = tower();
    editor.select("drum");
    editor.click("Add component");
    editor.enter("MovingPlatform");
    editor.fill("Moving Platform Path [0] y", "-600");
    editor.press(Key::F);
    for (x, y) in [(608.0, 1344.0), (704.0, 744.0)] {
        assert!(editor.canvas().rect.contains(editor.on_screen(x, y)));
    }
}

#[test]
fn clicking_a_clips_preview_makes_it_the_one_that_plays() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Filter fields", "frame size");
    editor.click("Clip run");
    assert_eq!(editor.field("knight.animation.clip"), Value::Text("run".into()));
}
