use egui::{Key, Modifiers, PointerButton, vec2};

use super::*;

const STRENGTH: &str = "magnet.effector.strength";

#[test]
fn a_typed_number_is_one_step_and_is_saved() {
    let (scratch, mut editor) = tower();
    editor.select("magnet");
    editor.click("Effector Strength");
    editor.ctrl(Key::A);
    ["6", "0", "0", "0"].iter().for_each(|digit| editor.type_text(digit));
    editor.ctrl(Key::S);
    assert!(scratch.read(TOWER).contains("strength: 6000.0"));
    editor.press(Key::Enter);
    editor.ctrl(Key::Z);
    assert_eq!(editor.field(STRENGTH), Value::Float(8000.0));
    editor.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(editor.field(STRENGTH), Value::Float(6000.0));
}

#[test]
fn a_number_typed_and_left_for_another_node_stays_with_its_own() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.click("Node Position x");
    editor.ctrl(Key::A);
    editor.type_text("77");
    editor.click("confiner");
    assert_eq!((knight_x(&editor), editor.field("confiner.position")), (77.0, pair(320.0, 1024.0)));
}

#[test]
fn a_drag_is_one_step_and_escape_cancels_it() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    let from = editor.find("Effector Strength").center();
    let to = from - vec2(50.0, 0.0);
    editor.start_drag(from, to);
    assert_ne!(editor.field(STRENGTH), Value::Float(8000.0));
    editor.press(Key::Escape);
    editor.hover(to - vec2(9.0, 0.0));
    editor.button(to, PointerButton::Primary, false);
    assert_eq!(editor.field(STRENGTH), Value::Float(8000.0));

    editor.drag(from, to);
    assert_eq!(editor.field(STRENGTH), Value::Float(7000.0));
    editor.ctrl(Key::Z);
    assert_eq!(editor.field(STRENGTH), Value::Float(8000.0));
}

#[test]
fn escape_while_typing_puts_the_value_back_and_keeps_the_selection() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    editor.click("Effector Strength");
    editor.ctrl(Key::A);
    editor.type_text("12");
    editor.press(Key::Escape);
    assert_eq!(
        (editor.field(STRENGTH), selected(&editor)),
        (Value::Float(8000.0), vec!["magnet".into()])
    );
}

#[test]
fn what_is_no_number_changes_nothing_and_a_range_holds() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    for typed in ["NaN", "inf", "a lot", "1e999"] {
        editor.fill("Effector Radius", typed);
        assert_eq!(editor.field("magnet.effector.radius"), Value::Float(192.0), "{typed}");
    }
    for (typed, radius) in [("-5", 0.0), ("12,5", 12.5), ("16 * 3 - 8/2", 44.0)] {
        editor.fill("Effector Radius", typed);
        assert_eq!(editor.field("magnet.effector.radius"), Value::Float(radius));
    }
    editor.fill("Node Rotation", "90°");
    assert_eq!(editor.field("magnet.rotation"), Value::Float(std::f64::consts::FRAC_PI_2));
}

#[test]
fn a_changed_field_has_a_dot_that_resets_it() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    assert!(!editor.has("Reset Effector Grip"));
    editor.click("Reset Effector Strength");
    assert_eq!(editor.field(STRENGTH), Value::Float(800.0));
    assert!(!editor.has("Reset Effector Strength"));
}

#[test]
fn the_filter_narrows_it_and_opens_folds() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    editor.fill("Filter fields", "effector");
    assert!(
        editor.has("Effector Radius")
            && !editor.has("Sprite Texture")
            && !editor.has("Node Position x")
    );
    editor.select("knight");
    editor.fill("Filter fields", "swim");
    assert!(editor.has("Character Body Swim Stroke") && !editor.has("Character Body Speed"));
}

#[test]
fn several_nodes_are_edited_at_once_an_axis_at_a_time() {
    let (_scratch, mut editor) = tower();
    editor.select("rack_magnet_1");
    editor.hold(Modifiers::COMMAND);
    editor.click("magnet");
    editor.hold(Modifiers::NONE);
    assert_eq!(editor.reads("Effector Falloff"), "—");
    editor.fill("Node Position y", "300");
    editor.fill("Effector Strength", "8000");
    assert_eq!(editor.field("magnet.position"), pair(613.0, 300.0));
    assert_eq!(editor.field("rack_magnet_1.position"), pair(200.0, 300.0));
    assert_eq!(editor.field("rack_magnet_1.effector.strength"), Value::Float(8000.0));
}

#[test]
fn an_effector_whose_mask_matches_no_body_is_a_problem_that_leads_to_it() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    editor.click("Area Mask");
    editor.click("Nothing");
    editor.press(Key::Escape);
    assert_eq!(editor.reads("Area Mask"), "Nothing");
    editor.select("knight");
    editor.click("Problems");
    editor.click("magnet: its Effector acts on nobody: the Area's Mask is Nothing, and the bodies are on Knight, Crate.");
    assert_eq!(selected(&editor), ["magnet"]);
}

#[test]
fn an_edit_in_play_acts_at_once_and_stop_puts_it_back() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.press(Key::F5);
    assert!(editor.has("Character Body Grounded"));
    editor.fill("Character Body Speed", "60");
    editor.send([Driver::key_event(Key::D, Modifiers::NONE, true)]);
    editor.frames(9);
    assert!((knight_x(&editor) - 58.0).abs() < 1e-9, "{}", knight_x(&editor));
    editor.press(Key::F5);
    assert_eq!(
        (knight_x(&editor), editor.field("knight.character_body.speed")),
        (48.0, Value::Float(160.0))
    );
}

#[test]
fn a_filter_that_matches_nothing_says_so_and_is_cleared() {
    let (_scratch, mut editor) = tower();
    editor.select("drum");
    editor.fill("Filter fields", "zebra");
    assert!(editor.says("No field here matches \"zebra\"") && !editor.has("Sprite Texture"));
    editor.click("Clear the filter");
    assert!(editor.has("Sprite Texture"));
}

#[test]
fn add_component_says_what_the_inspector_calls_each() {
    let (_scratch, mut editor) = tower();
    editor.select("camera");
    editor.click("Add component");
    let at = editor.find("ColliderComponent").center();
    editor.hover(at);
    editor.frames(60);
    assert!(editor.says("The Inspector calls it Collider."));
}

#[test]
fn a_new_actions_whole_name_is_typed_though_a_note_appears_above() {
    let (_scratch, mut editor) = tower();
    editor.select("drum");
    editor.click("Add component");
    editor.enter("AttackComponent");
    editor.fill("Attack Action", "");
    editor.click("Attack Action");
    "swing".chars().for_each(|letter| editor.type_text(&letter.to_string()));
    assert_eq!(editor.field("drum.attack.action"), Value::Text("swing".into()));
    assert!(editor.has("Add the missing actions"));
}
