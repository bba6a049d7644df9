//! What the editor does otherwise in a scene of many nodes.

use belfry_scene::{Node, components::Sprite};
use belfry_tests::{Driver, Scratch, TOWER};
use egui::Key;

#[test]
fn problems_follow_the_edits() {
    let scratch = Scratch::tower();
    scratch.change(TOWER, |document| {
        let root = document.scene.root();
        for number in 0..600 {
            document.scene.add(root, Node::new(format!("marker_{number}"))).unwrap();
        }
        document.scene.add(root, Node::new("blank").with(Sprite::default())).unwrap();
    });
    let mut editor = Driver::open(&scratch, TOWER);
    editor.click("Problems");
    let is_listed = |editor: &Driver| editor.says("blank: its Sprite has no Texture");
    editor.wait_until("the problem is listed", is_listed);
    editor.select("blank");
    editor.press(Key::Delete);
    editor.wait_until("the problem goes", |editor| !is_listed(editor));
    editor.ctrl(Key::Z);
    editor.wait_until("the problem is back", is_listed);
}
