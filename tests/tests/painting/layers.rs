use super::*;

fn names(editor: &Driver) -> Vec<&str> {
    editor.map().layers.iter().map(|layer| layer.name.as_str()).collect()
}

#[test]
fn layers_are_added_renamed_set_reordered_and_deleted() {
    let (_scratch, mut editor) = blank();
    editor.click("Add layer");
    editor.double_click("Layer layer");
    editor.enter("Ivy & bells");
    editor.click("Layer settings");
    editor.fill("Layer Offset x", "8");
    editor.fill("Layer Sort Layer", "4");
    editor.choose(62, 62);
    editor.click_at(editor.on_screen(4.0, 4.0));
    let ivy = &editor.map().layers[1];
    assert_eq!((ivy.sort_layer, ivy.solid), (4, false));
    assert_eq!(ivy.cells.tiles().collect::<Vec<_>>(), [(IVec2::NEG_X, tile(62))]);

    editor.click("Move layer back");
    assert_eq!(names(&editor), ["Ivy & bells", "stone"]);
    editor.drag_onto("Layer Ivy & bells", "Layer stone");
    assert_eq!(names(&editor), ["stone", "Ivy & bells"]);
    editor.click("Delete layer");
    editor.click("Delete layer");
    editor.click_cell((0, 0));
    assert!(names(&editor).is_empty());
}

#[test]
fn a_lifted_block_lasts_to_another_layer_but_a_locked_or_unseen_one_refuses_it() {
    let (_scratch, mut editor) = blank();
    editor.choose(1, 2);
    editor.click_cell((0, 0));
    editor.press(Key::I);
    editor.drag_cells((0, 0), (1, 0));
    editor.click("Add layer");
    editor.press(Key::S);
    for (switch, said) in
        [("Lock or unlock: layer", "is locked"), ("Hide or show: layer", "is hidden")]
    {
        editor.click(switch);
        editor.click_cell((0, 0));
        assert!(editor.says(said) && editor.map().layers[1].cells.is_empty());
        editor.click(switch);
    }
    editor.click_cell((0, 0));
    assert_eq!(editor.map().layers[1].cells, *editor.cells());
    editor.click("Solid or not: layer");
    assert!(editor.says("Collision: 2 rects from 4 tiles"));
}
