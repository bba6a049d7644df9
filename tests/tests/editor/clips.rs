use belfry_scene::components::{Animation, Clip};
use egui::{Key, PointerButton, Pos2, vec2};

use super::*;

/// The drum as the knight's sheet, with Clips open on its new Animation.
fn on_a_sheet() -> (Scratch, Driver) {
    let (scratch, mut editor) = tower();
    editor.select("drum");
    editor.click("Sprite Texture");
    editor.enter("art/knight.png");
    editor.click("Add component");
    editor.enter("AnimationComponent");
    editor.click("Edit clips");
    (scratch, editor)
}

fn clips(editor: &Driver) -> &[Clip] {
    &editor.node("drum").get::<Animation>().unwrap().clips
}

fn frame(editor: &Driver, number: u8) -> Pos2 {
    let sheet = editor.all("Frames of the sheet")[0];
    sheet.min + vec2(f32::from(number % 8) + 0.5, f32::from(number / 8) + 0.5) * sheet.width() / 8.0
}

#[test]
fn a_new_animation_finds_its_grid_and_the_sprite_follows_the_frame() {
    let (_scratch, mut editor) = on_a_sheet();
    assert_eq!(editor.field("drum.sprite.size"), pair(32.0, 32.0));
    editor.fill("Frame width", "64");
    assert_eq!(editor.field("drum.sprite.size"), pair(64.0, 32.0));
    editor.click("Sprite Texture");
    editor.enter("art/torch.png");
    assert_eq!(editor.field("drum.animation.frame_size"), pair(16.0, 24.0));
    assert_eq!(editor.field("drum.sprite.size"), pair(16.0, 24.0));
}

#[test]
fn frames_are_picked_on_the_sheet_then_moved_timed_and_given_words() {
    let (scratch, mut editor) = on_a_sheet();
    editor.drag(frame(&editor, 0), frame(&editor, 3));
    editor.click("New clip");
    editor.drag(frame(&editor, 8), frame(&editor, 10));
    let runs: Vec<_> = clips(&editor).iter().map(|it| (&*it.name, it.first, it.frames)).collect();
    assert_eq!(runs, [("idle", 0, 4), ("run", 8, 3)]);
    assert!(clips(&editor).iter().all(|clip| clip.strip.is_empty()));

    editor.click_at(frame(&editor, 17));
    editor.click_with(frame(&editor, 9), PointerButton::Secondary);
    editor.drag_onto("Frame 3", "Frame 1");
    editor.fill("Frame 2 time", "250");
    editor.fill("Frame 3 word", "step");
    editor.click("Start with this clip");
    editor.fill("Chosen clip Name", "walk");
    assert_eq!(editor.unnamed_controls(), [""; 0]);
    editor.ctrl(Key::S);
    let saved = scratch.load(TOWER).scene;
    let saved = saved.node(saved.find("drum").unwrap()).unwrap().get::<Animation>().unwrap();
    let strip: Vec<_> =
        saved.clips[1].strip.iter().map(|it| (it.frame, it.seconds, &*it.word)).collect();
    assert_eq!(strip, [(17, 0.0, ""), (8, 0.25, ""), (10, 0.0, "step")]);
    assert_eq!(saved.clip, "walk");

    editor.click("Clear frames");
    editor.ctrl(Key::Z);
    assert!(editor.has("Frame 3 word"));
    editor.click("Remove clip walk");
    assert_eq!(editor.field("drum.animation.clip"), Value::Text("idle".into()));
}
