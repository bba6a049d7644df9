use belfry_editor::App;
use belfry_scene::Project;
use belfry_tests::{Screen, asset};
use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;

use super::*;

fn small() -> Screen {
    Screen { size: vec2(1280.0, 720.0), ..Screen::default() }
}

fn started_at(title: &str) -> (tempfile::TempDir, Driver) {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::start(App::new(None), small());
    editor.click("Chapters");
    editor.enter(title);
    editor.fill("Tutorial folder", folder.path().to_str().unwrap());
    editor.frames(3);
    (folder, editor)
}

fn check(editor: &mut Driver) {
    editor.click("Check it works");
    editor.wait_until("a verdict", |editor| {
        editor.has("Hide the result") && !editor.says("Checking…")
    });
    editor.frames(3);
}

#[test]
fn a_chapter_starts_from_the_start_page_with_every_panel_in_sight() {
    let (_folder, mut editor) = started_at("11. Belts and magnets");
    assert!(editor.document().scene.find("loft").is_err());
    assert!(editor.says("The way out of the loft"));
    editor.select("knight");
    assert!(editor.canvas().rect.width() > 400.0 && editor.find("Filter nodes").width() > 80.0);
    assert!(editor.find("Add component").width() > 270.0);
    assert_eq!(editor.unnamed_controls(), [""; 0]);

    editor.click("The loft, finished");
    editor.click("Enlarged picture");
    assert!(!editor.has("Enlarged picture"));
    editor.click("Copy");
    assert_eq!(editor.clipboard, Scratch::tower().read("scripts/magnet_lever.rgs"));
    check(&mut editor);
    assert!(editor.has("`loft` is missing; the chapter adds it under `tower`"));
}

#[test]
fn a_finding_leads_to_its_field_and_unsaved_edits_count() {
    let (_folder, mut editor) = started_at("12. The flooded cellar");
    editor.click("Previous chapter");
    editor.select("belt");
    editor.fill("Effector Grip", "10");
    editor.select("knight");
    check(&mut editor);
    editor.click("`belt`: Grip is 10; the chapter sets 20");
    assert_eq!(selected(&editor), ["belt"]);
    assert!(editor.has("Effector Grip") && !editor.has("Sprite Texture"));
    editor.fill("Effector Grip", "20");
    check(&mut editor);
    assert!(editor.says("It works"));
    editor.select("magnet");
    assert!(editor.has("Sprite Texture"));

    editor.ctrl(Key::S);
    assert!(editor.says("It works"));
    editor.fill("Effector Strength", "1");
    assert!(!editor.says("It works") && editor.says("Check again"));
    editor.ctrl(Key::Z);
    assert!(editor.says("It works"));
}

#[test]
fn a_chapters_project_opens_on_its_room_and_opens_again_on_its_page() {
    let folder = tempfile::tempdir().unwrap();
    let (tutorial, preferences) =
        (belfry_tutorial::Tutorial::built_in().unwrap(), folder.path().join("editor.ron"));
    let project = tutorial.new_project(&folder.path().join("r"), 6.try_into().unwrap()).unwrap();
    for _ in 0..2 {
        let mut app = App::new(Some(preferences.clone()));
        app.open(project.clone(), &asset(TOWER)).unwrap();
        let mut editor = Driver::start(app, small());
        editor.frames(2);
        assert!(editor.says("6. Ice and bounce") && !editor.says("A floor and a knight"));
        let view = editor.canvas().rect;
        assert!(
            view.contains(editor.on_screen(0.0, 1104.0))
                && view.contains(editor.on_screen(640.0, 1360.0))
        );
        assert!(view.center().distance(editor.on_screen(320.0, 1232.0)) < 2.0);
        editor.command("Close project");
    }
}

#[test]
fn words_selected_on_the_page_are_copied() {
    let (_folder, mut editor) = started_at("11. Belts and magnets");
    let words = "The way out of the loft";
    let paragraph = editor.harness.query_all_by_label_contains(words).next().unwrap().rect();
    editor.drag(paragraph.min + vec2(1.0, 4.0), paragraph.max - vec2(1.0, 4.0));
    editor.send([egui::Event::Copy]);
    assert!(editor.clipboard.contains(words), "{}", editor.clipboard);
}

#[test]
fn the_place_is_remembered() {
    let (folder, mut editor) = started_at("12. The flooded cellar");
    editor.click("Previous chapter");
    let place = editor.find("Copy");
    editor.press(Key::Escape);
    editor.command("Close project");

    let mut app = App::new(None);
    app.open(Project::find(folder.path()).unwrap(), &asset(TOWER)).unwrap();
    let mut editor = Driver::start(app, small());
    editor.click("Help menu");
    editor.click("Tutorial");
    editor.frames(3);
    assert!(editor.all("Copy").iter().any(|again| again.min.distance(place.min) < 2.0));
}

#[test]
fn a_run_that_the_page_quotes_is_watched_on_the_readers_scene() {
    let (_folder, mut editor) = started_at("12. The flooded cellar");
    editor.click("Previous chapter");
    editor.select("belt");
    editor.fill("Effector Grip", "1");
    editor.click("Watch the run");
    editor.click("He shoves the crate onto the belt, which carries it to the wall.");
    assert!(editor.says("Replaying"));
    while editor.node("crate_8").position.x < 612.0 - 1e-6 {
        assert!(editor.session().world().unwrap().steps() < 199, "the page says 199");
        editor.frames(1);
    }
    assert_eq!(editor.session().world().unwrap().steps(), 199);
    editor.wait_until("the take's end", |editor| !editor.says("Replaying"));
    let end = editor.session().world().unwrap().steps();
    editor.frames(5);
    assert_eq!(editor.session().world().unwrap().steps(), end);
}

#[test]
fn the_course_checks_unsaved_edits_in_every_scene_and_a_finding_opens_its_scene() {
    let (_folder, mut editor) = started_at("18. Light, particles and sound");
    editor.click("Previous chapter");
    editor.command("cave.ron");
    editor.select("way_out");
    editor.fill("Node Position x", "400");
    editor.command("meadow.ron");
    check(&mut editor);
    editor.click("In `cave.ron`, `way_out`: Position is 400, 224; the chapter sets 424, 224");
    assert_eq!(editor.document().path, asset("scenes/cave.ron"));
    assert!(selected(&editor) == ["way_out"] && !editor.says("Check again"));
    editor.fill("Node Position x", "424");
    check(&mut editor);
    assert!(editor.says("It works"));

    editor.click("Watch the run");
    editor.click("The door leads to the cave.");
    assert!(editor.says("Replaying") && editor.document().scene.find("beetle").is_ok());
}

#[test]
fn the_start_page_offers_the_course_a_folder_of_its_own() {
    let mut editor = Driver::start(App::new(None), small());
    editor.click("Chapters");
    editor.click("14. Your own art");
    assert!(editor.reads("Tutorial folder").contains("my-game"));
}

/// The course's game is kept in files, which don't follow a change to a ready node.
#[test]
fn the_ready_nodes_are_what_the_course_asks_for() {
    let (_folder, mut editor) = started_at("17. Levels, saving and menus");
    editor.click("Previous chapter");
    let make_again = |editor: &mut Driver, ready: &str, name: &str| {
        editor.select(name);
        editor.command("Delete");
        assert!(editor.document().scene.find(name).is_err());
        editor.click("+ Add node");
        editor.enter(ready);
        editor.enter(name);
    };
    for (ready, name, x, y) in [("Enemy", "beetle", "256", "192"), ("Coin", "coin_5", "504", "168")]
    {
        make_again(&mut editor, ready, name);
        editor.fill("Node Position x", x);
        editor.fill("Node Position y", y);
        editor.click("Add component");
        editor.enter("Animation");
    }
    editor.command("overlay.ron");
    make_again(&mut editor, "Hearts", "hearts");
    make_again(&mut editor, "Coin counter", "coin_counter");
    check(&mut editor);
    assert!(editor.says("It works"));
}
