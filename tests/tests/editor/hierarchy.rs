use belfry_scene::components::Signal;
use egui::{Event, Key, Modifiers, vec2};

use super::*;

fn children(editor: &Driver, parent: &str) -> Vec<String> {
    let scene = &editor.document().scene;
    scene
        .children(scene.find(parent).unwrap())
        .map(|id| scene.node(id).unwrap().name.clone())
        .collect()
}

#[test]
fn a_new_node_is_a_child_at_the_origin_and_is_named_at_once() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.click("+ Add node");
    editor.click("Effector");
    editor.enter("aura");
    assert_eq!(editor.field("knight/aura.position"), pair(0.0, 0.0));
    assert_eq!(editor.field("aura.area.shape.size"), pair(64.0, 64.0));
    assert_eq!(editor.reads("Effector Kind"), "Directional");
}

#[test]
fn double_click_renames_and_escape_keeps_the_old_name() {
    let (_scratch, mut editor) = tower();
    editor.double_click("knight");
    editor.type_text("squire");
    editor.press(Key::Escape);
    assert_eq!(selected(&editor), ["knight"]);
    editor.press(Key::F2);
    editor.enter("Sir \"Éric\"");
    assert_eq!(selected(&editor), ["Sir \"Éric\""]);
}

#[test]
fn reparenting_keeps_the_world_position_and_undo_restores_the_place() {
    let (_scratch, mut editor) = tower();
    let (before, siblings) = (scene_text(&editor), children(&editor, "tower"));
    editor.drag_onto("knight", "confiner");
    assert_eq!(editor.field("confiner/knight.position"), pair(48.0 - 320.0, 1792.0 - 1024.0));
    editor.ctrl(Key::Z);
    assert_eq!(children(&editor, "tower"), siblings);
    assert_eq!(scene_text(&editor), before);
}

#[test]
fn a_drop_on_a_rows_edge_reorders() {
    let (_scratch, mut editor) = tower();
    let (from, to) =
        (editor.find("confiner").center(), editor.find("stone").center_top() + vec2(0.0, 2.0));
    editor.drag(from, to);
    let order = children(&editor, "tower");
    assert!(order.windows(2).any(|two| two == ["confiner", "stone"]), "{order:?}");
}

#[test]
fn the_edge_between_two_rows_is_the_one_that_a_click_there_selects() {
    let (_scratch, mut editor) = tower();
    let edge = editor.find("knight").center_bottom();
    editor.click_at(edge);
    assert!(editor.has("Hide camera") && !editor.has("Hide knight"));
    assert_eq!(selected(&editor), ["camera"]);
}

#[test]
fn a_new_selection_is_scrolled_clear_of_the_lists_faded_edge() {
    let (_scratch, mut editor) = tower();
    editor.select("crate_4");
    editor.select("magnet");
    editor.ctrl(Key::D);
    editor.frames(2);
    let (row, next_panel) = (editor.all("magnet_2")[0], editor.all("Assets")[0]);
    assert!((26.0..60.0).contains(&(next_panel.top() - row.bottom())), "{row:?} {next_panel:?}");
}

#[test]
fn a_cycle_is_refused() {
    let (_scratch, mut editor) = tower();
    let before = scene_text(&editor);
    editor.select("hatch_east");
    editor.drag_onto("hatch", "hatch_east");
    assert_eq!(scene_text(&editor), before);
    assert!(editor.says("can't go inside itself"));
}

#[test]
fn a_row_to_a_deleted_node_shows_as_missing_and_undo_mends_it() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    editor.press(Key::Delete);
    editor.select("crane_lever");
    assert_eq!(editor.reads("Signal Connections [0] To"), "Missing node");
    editor.click("Problems");
    assert!(editor.says("crane_lever: Signal row [0] goes to a node that is missing"));

    editor.ctrl(Key::Z);
    editor.select("crane_lever");
    assert_eq!(editor.reads("Signal Connections [0] To"), "magnet");
    assert!(editor.says("No problems."));
}

#[test]
fn duplicating_a_group_rewires_the_rows_inside_it() {
    let (_scratch, mut editor) = tower();
    editor.right_click("loft");
    editor.click("Duplicate");
    assert_eq!(selected(&editor), ["loft_2"]);
    for room in ["loft", "loft_2"] {
        let rows =
            &editor.node(&format!("{room}/crane_lever")).get::<Signal>().unwrap().connections;
        assert_eq!(rows.len(), 6);
        for row in rows {
            assert!(
                editor
                    .document()
                    .scene
                    .path(row.to.unwrap())
                    .starts_with(&format!("tower/{room}/"))
            );
        }
    }
}

#[test]
fn copied_nodes_paste_into_another_scene_with_their_prefabs() {
    let (scratch, mut editor) = tower();
    editor.select("ice_hall");
    editor.send([Event::Copy]);
    editor.frames(1);
    editor.ctrl(Key::N);
    editor.frames(2);
    editor.enter("annexe");
    editor.paste(&editor.clipboard.clone());
    assert_eq!(editor.field("annexe/ice_hall/crate_4.character_body.size"), pair(24.0, 24.0));
    editor.ctrl(Key::S);
    assert!(scratch.read("scenes/annexe.ron").contains("scenes/prefabs/crate.ron"));
}

#[test]
fn shift_selects_a_range_and_ctrl_takes_one_out() {
    let (_scratch, mut editor) = tower();
    editor.click("stone");
    editor.hold(Modifiers::SHIFT);
    editor.click("camera");
    editor.hold(Modifiers::COMMAND);
    editor.click("knight");
    assert_eq!(selected(&editor), ["stone", "camera"]);
}

#[test]
fn the_history_list_goes_back_and_forward() {
    let (_scratch, mut editor) = tower();
    editor.select("knight");
    editor.fill("Node Position x", "100");
    editor.fill("Character Body Speed", "200");
    editor.click("History");
    editor.click("Start");
    assert_eq!(knight_x(&editor), 48.0);
    editor.click("Set Position of knight");
    assert_eq!(
        (knight_x(&editor), editor.field("knight.character_body.speed")),
        (100.0, Value::Float(160.0))
    );
}

#[test]
fn a_new_nodes_row_is_wholly_in_view_in_a_list_that_overflows() {
    let (_scratch, mut editor) = tower();
    let assert_in_view = |editor: &Driver, name: &str| {
        let list = editor.all("Space below the nodes")[0].expand(0.5);
        assert!(editor.all(name).iter().any(|row| list.contains_rect(*row)), "{name}");
    };
    editor.select("loft");
    for name in ["first", "second"] {
        editor.click("+ Add node");
        editor.enter("Sprite");
        editor.frames(2);
        assert_in_view(&editor, "Node name");
        editor.enter(name);
        editor.ctrl(Key::D);
        assert_in_view(&editor, &selected(&editor)[0]);
        editor.select("loft");
    }
}
