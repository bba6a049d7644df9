use super::*;

#[test]
fn a_rule_is_made_of_pictures_and_draws_as_one_paints() {
    let (_scratch, mut editor) = blank();
    editor.click("Rules");
    editor.click("Add a layer with rules");
    editor.right_click("Pattern 0, -1");
    editor.click("Add output");
    let sheet = editor.find("Tiles to pick from");
    editor.click_at(sheet.min + vec2(2.5, 0.5) * sheet.width() / 8.0);
    assert_eq!(editor.unnamed_controls(), [""; 0]);
    editor.click("Paint mode");
    editor.drag_cells((1, 1), (1, 3));
    let drawn = |editor: &Driver| Vec::from_iter(editor.map().layers[1].cells.tiles());
    assert_eq!(drawn(&editor), [(IVec2::new(1, 1), tile(2))]);
    editor.click_cell((1, 0));
    assert_eq!(drawn(&editor), [(IVec2::new(1, 0), tile(2))]);
    editor.ctrl(Key::Z);
    assert_eq!(drawn(&editor), [(IVec2::new(1, 1), tile(2))]);
}
