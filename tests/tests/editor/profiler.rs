//! The Profiler tab.

use belfry_scene::Owner;
use belfry_tests::{Driver, Scratch, TOWER};
use egui::Key;

#[test]
fn it_times_steps_and_scripts_only_while_it_is_in_sight() {
    let scratch = Scratch::tower();
    let script = "component Idler {\n    fn loop() { step(); }\n}\n";
    std::fs::write(scratch.file("scripts/idler.rgs"), script).unwrap();
    scratch.change(TOWER, |document| {
        let root = document.scene.root();
        document.scene.node_mut(root).unwrap().add(&Owner::Script("Idler".into()));
    });
    let mut editor = Driver::open(&scratch, TOWER);
    editor.command("Profiler");
    assert!(editor.says("Press Play to see"));
    assert!(editor.says(&format!("Nodes: {}", editor.document().scene.node_count())));

    editor.press(Key::F5);
    editor.frames(40);
    let bodies = format!("Active bodies: {}", editor.session().world().unwrap().body_count());
    for text in ["% of a frame", "Bodies: ", "Areas: ", "Scripts: ", "Idler: ", &bodies] {
        assert!(editor.says(text), "{text}");
    }

    editor.click("Console");
    editor.command("Pause");
    editor.click("Profiler");
    assert!(editor.says("Go on, or take a step"));
    editor.command("Step");
    assert!(editor.says("Idler: "));
}
