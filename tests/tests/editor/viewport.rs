use belfry_scene::components::Sprite;
use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};

use super::*;

/// Selects a node, and frames it.
fn framed(name: &str) -> (Scratch, Driver) {
    let (scratch, mut editor) = tower();
    editor.select(name);
    editor.hover(editor.canvas().rect.center());
    editor.press(Key::F);
    (scratch, editor)
}

fn drag_in_world(editor: &mut Driver, from: (f64, f64), to: (f64, f64)) {
    editor.drag(editor.on_screen(from.0, from.1), editor.on_screen(to.0, to.1));
}

#[test]
fn f_frames_the_selection_with_its_area() {
    let (_scratch, editor) = framed("magnet");
    for (x, y) in [(597.0, 279.0), (629.0, 448.0)] {
        assert!(editor.canvas().rect.contains(editor.on_screen(x, y)));
    }
    assert!(editor.canvas().zoom >= 2.0);
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_the_readout_sets_the_zoom() {
    let (_scratch, mut editor) = tower();
    let (at, zoom) = (editor.on_screen(100.0, 1700.0), editor.canvas().zoom);
    editor.hover(at);
    let (unit, source) = (MouseWheelUnit::Line, egui::MouseWheelSource::Unknown);
    editor.send([Event::MouseWheel {
        unit,
        delta: vec2(0.0, 2.0),
        phase: TouchPhase::Move,
        source,
        modifiers: Modifiers::NONE,
    }]);
    assert!(editor.canvas().zoom > zoom);
    assert!(editor.on_screen(100.0, 1700.0).distance(at) < 2.0);
    editor.click("Zoom");
    editor.click("50%");
    assert_eq!(editor.canvas().zoom, 0.5);
}

#[test]
fn a_click_picks_the_small_thing_and_a_box_all_inside_it() {
    let (_scratch, mut editor) = framed("loft");
    editor.click_at(editor.on_screen(420.0, 436.0));
    assert_eq!(selected(&editor), ["crate_8"]);
    drag_in_world(&mut editor, (165.0, 360.0), (300.0, 300.0));
    let mut inside = selected(&editor);
    inside.sort();
    assert_eq!(inside, ["crate_10", "crate_9", "rack_shelf_1", "rack_shelf_2"]);
}

#[test]
fn a_drag_moves_by_whole_units_or_by_the_grid_and_escape_cancels() {
    let (_scratch, mut editor) = framed("knight");
    drag_in_world(&mut editor, (50.0, 1775.0), (61.2, 1770.0));
    assert_eq!(editor.field("knight.position"), pair(59.0, 1787.0));
    editor.ctrl(Key::Z);
    editor.click("Snap");
    drag_in_world(&mut editor, (50.0, 1775.0), (61.0, 1770.0));
    assert_eq!(editor.field("knight.position"), pair(56.0, 1784.0));

    let (from, to) = (editor.on_screen(56.0, 1770.0), editor.on_screen(90.0, 1770.0));
    editor.start_drag(from, to);
    editor.press(Key::Escape);
    editor.button(to, PointerButton::Primary, false);
    assert_eq!(editor.field("knight.position"), pair(56.0, 1784.0));
}

#[test]
fn the_turn_and_scale_tools_snap() {
    let (_scratch, mut editor) = framed("drum");
    editor.click("Snap");
    editor.press(Key::E);
    drag_in_world(&mut editor, (638.0, 1344.0), (609.0, 1374.0));
    assert!((editor.node("drum").rotation.to_degrees() - 90.0).abs() < 1e-9);
    editor.press(Key::R);
    drag_in_world(&mut editor, (628.0, 1324.0), (649.0, 1304.0));
    assert_eq!(editor.field("drum.scale"), pair(2.0, 2.0));
}

#[test]
fn a_boxs_handle_moves_one_side_only() {
    let (_scratch, mut editor) = framed("drum");
    drag_in_world(&mut editor, (592.0, 1334.0), (582.0, 1334.0));
    assert_eq!(editor.field("drum.collider.size"), pair(42.0, 20.0));
    assert_eq!(editor.field("drum.collider.offset"), pair(-5.0, -10.0));
}

#[test]
fn outline_points_radius_and_waterline_have_handles() {
    let (_scratch, mut editor) = framed("rack_magnet_2");
    drag_in_world(&mut editor, (288.0, 336.0), (294.0, 330.0));
    assert_eq!(editor.field("rack_magnet_2.area.shape.outline.2"), pair(30.0, 62.0));
    editor.click_with(editor.on_screen(240.0, 336.0), PointerButton::Secondary);
    assert!(editor.says("3 items"));
    drag_in_world(&mut editor, (320.0, 268.0), (334.0, 268.0));
    assert_eq!(editor.field("rack_magnet_2.effector.radius"), Value::Float(70.0));

    let (_scratch, mut editor) = framed("water");
    drag_in_world(&mut editor, (168.0, 1860.0), (168.0, 1880.0));
    assert_eq!(editor.field("water.effector.waterline"), Value::Float(22.0));
}

#[test]
fn a_picture_dragged_in_becomes_a_sprite_of_its_size() {
    let (_scratch, mut editor) = tower();
    editor.fill("Search assets", "drum.png");
    let from = editor.find("art/drum.png").center();
    editor.drag(from, editor.on_screen(200.0, 1700.0));
    assert_eq!(selected(&editor), ["drum_2"]);
    let node = editor.node("drum_2");
    assert_eq!(
        (node.position, node.get::<Sprite>().unwrap().size),
        (DVec2::new(200.0, 1700.0), DVec2::new(32.0, 20.0))
    );
}

#[test]
fn play_looks_through_the_camera_until_f_leaves_it() {
    let (_scratch, mut editor) = framed("magnet");
    let framing = editor.canvas().center;
    editor.press(Key::F5);
    let (canvas, camera) = (editor.canvas(), editor.session().world().unwrap().camera());
    assert!(((canvas.center - camera.center) * canvas.zoom).abs().max_element() < 1.0);
    editor.press(Key::F);
    assert_eq!(editor.canvas().center, framing);
}

#[test]
fn a_locked_node_lets_clicks_through() {
    let (_scratch, mut editor) = framed("knight");
    editor.ctrl(Key::L);
    editor.press(Key::Escape);
    editor.click_at(editor.on_screen(48.0, 1775.0));
    assert!(!selected(&editor).contains(&"knight".into()));
}

#[test]
fn a_right_click_selects_and_offers_the_nodes_menu() {
    let (_scratch, mut editor) = framed("loft");
    editor.click_with(editor.on_screen(452.0, 440.0), PointerButton::Secondary);
    editor.click("Duplicate");
    assert_eq!(selected(&editor), ["crane_lever_2"]);
}
