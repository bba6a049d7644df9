//! Reach, through the menus and panels.

use belfry_import::Template;
use belfry_scene::{
    Node,
    components::{Area, Collider, Exit, Pickup},
};
use belfry_tests::{Driver, Scratch};
use egui::{Key, PointerButton};
use glam::{DVec2, dvec2};

/// The knight of a new project between two walls, with an Exit, a coin out of reach, and a third wall that hangs in the air.
fn room() -> (Scratch, Driver, DVec2) {
    let scratch = Scratch::of(Template::Empty);
    let scene = scratch.project.first_scene().unwrap();
    let feet = dvec2(0.0, -1000.0);
    scratch.change(scene.as_str(), |document| {
        let block = |name, at: DVec2, size| {
            Node::new(name).at(feet + at).with(Collider { size, ..Collider::default() })
        };
        let area = |name, at: DVec2| {
            Node::new(name).at(feet + at).with(Area { notices_players: true, ..Area::default() })
        };
        let scene = &mut document.scene;
        scene.set_world_position(scene.find("knight").unwrap(), feet);
        for node in [
            block("ground", dvec2(100.0, 8.0), dvec2(400.0, 16.0)),
            block("west", dvec2(-60.0, -200.0), dvec2(16.0, 400.0)),
            block("east", dvec2(260.0, -200.0), dvec2(16.0, 400.0)),
            block("gate", dvec2(120.0, -600.0), dvec2(16.0, 400.0)),
            area("door", dvec2(230.0, -16.0)).with(Exit::default()),
            area("star", dvec2(60.0, -300.0)).with(Pickup::default()),
        ] {
            scene.add(scene.root(), node).unwrap();
        }
    });
    let editor = Driver::open(&scratch, scene.as_str());
    (scratch, editor, feet)
}

fn wait_for(editor: &mut Driver, words: &str) {
    editor.wait_until(words, |editor| editor.says(words));
}

#[test]
fn it_finds_the_way_follows_edits_and_never_shows_an_old_answer() {
    let (scratch, mut editor, feet) = room();
    editor.command("Reach");
    wait_for(&mut editor, "Yes, in");
    editor.wait_until("the survey is over", |editor| editor.has("Not reached: star"));
    editor.click("Problems");
    assert!(editor.says("star: no run touched it"));

    editor.command("Save as take…");
    editor.enter("found");
    assert!(scratch.read("scenes/takes/found.ron").contains("won: true"));

    editor.command("Reach results");
    editor.select("gate");
    editor.fill("Node Position y", &(feet.y - 200.0).to_string());
    assert!(!editor.says("Yes, in"));
    wait_for(&mut editor, "Searching:");
    editor.click("Cancel");
    wait_for(&mut editor, "No route was found in");

    editor.ctrl(Key::Z);
    wait_for(&mut editor, "Yes, in");
    editor.click("Turn off");
    assert!(editor.session().reach_findings().is_none());
}

#[test]
fn a_right_click_asks_whether_he_can_get_there() {
    let (_scratch, mut editor, feet) = room();
    editor.select("knight");
    editor.command("Frame selection");
    editor.command("Zoom to 100%");
    editor.click_with(editor.on_screen(feet.x + 70.0, feet.y - 50.0), PointerButton::Secondary);
    editor.click("Can he get here?");
    wait_for(&mut editor, "Yes, in");
    editor.wait_until("it is done", |editor| editor.has("Search again"));
    let knight = editor.document().scene.find("knight").unwrap();
    editor.wait_until("the trail is drawn", |editor| editor.session().trail(knight).is_some());
    let end = *editor.session().trail(knight).unwrap().last().unwrap() - feet;
    assert!((end.x - 70.0).abs() < 12.0 && end.y < -15.0, "{end}");
}

#[test]
fn a_broken_take_is_mended_and_its_file_changes_only_when_that_is_saved() {
    let (scratch, mut editor, feet) = room();
    let take = format!(
        "(version: 1, scene: \"{}\", steps: 120, hold: [\"right:0..120\"], expect: [(step: 120, won: true)])",
        editor.document().path
    );
    std::fs::create_dir_all(scratch.file("scenes/takes")).unwrap();
    std::fs::write(scratch.file("scenes/takes/walk.ron"), &take).unwrap();
    editor.command("Takes");
    wait_for(&mut editor, "1 passed, 0 failed");
    editor.select("gate");
    editor.fill("Node Position y", &(feet.y + 170.0).to_string());
    wait_for(&mut editor, "0 passed, 1 failed");

    editor.click("Mend walk");
    wait_for(&mut editor, "Yes, in");
    assert_eq!(scratch.read("scenes/takes/walk.ron"), take);
    editor.command("Save as take…");
    editor.press(Key::Enter);
    editor.command("Takes");
    wait_for(&mut editor, "1 passed, 0 failed");
    assert!(scratch.read("scenes/takes/walk.ron").contains("jump:"));
}
