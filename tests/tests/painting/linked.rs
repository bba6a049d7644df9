//! Maps that come in through the dialog, and stay linked; and the World panel.

use belfry_reflect::Value;
use belfry_scene::components::{Hazard, Pickup, Properties};
use glam::dvec2;

use super::*;

struct Linked {
    scratch: Scratch,
    folder: tempfile::TempDir,
    editor: Driver,
}

impl Linked {
    fn save(&self, name: &str, coin_x: u32, rock_x: u32) {
        let text = format!(
            "<map width='16' height='8' tilewidth='16' tileheight='16'><objectgroup id='1' name='Things'>
            <object id='1' type='Ground' y='96' width='256' height='32'/><object id='2' type='Coin' x='{coin_x}' y='8'/>
            <object id='3' type='Rock' x='{rock_x}' y='8' width='8' height='8'><properties><property name='weight' type='int' value='4'/></properties></object>
            </objectgroup></map>"
        );
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// With the dialog open on a map, or on a world of two.
    fn new(file: &str) -> Self {
        let (scratch, folder) = (Scratch::empty(), tempfile::tempdir().unwrap());
        let mut linked = Self {
            editor: Driver::open_on(&scratch, "scenes/main.ron", small_screen()),
            scratch,
            folder,
        };
        ["a.tmx", "b.tmx"].into_iter().for_each(|it| linked.save(it, 200, 220));
        let maps = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 256}]}"#;
        std::fs::write(linked.folder.path().join("land.world"), maps).unwrap();
        linked.editor.drop_file(&linked.folder.path().join(file));
        linked.editor.wait_until("the dialog opens", |it| it.has("Role of Rock"));
        linked
    }

    fn import(&mut self) {
        self.editor.click("Import");
        self.editor.wait_until("the import opens", |it| it.document().path.stem() == "a");
        self.editor.frames(3);
    }

    fn wait_for(&mut self, name: &str, x: f64) {
        self.editor.wait_until("the update comes", |it| it.node(name).position.x == x);
    }
}

#[test]
fn the_dialogs_choices_are_used_and_properties_are_edited_in_the_inspector() {
    let mut linked = Linked::new("a.tmx");
    let editor = &mut linked.editor;
    assert_eq!(
        [editor.reads("Role of Ground"), editor.reads("Prefab for Coin")],
        ["Solid", "Coin"]
    );
    assert_eq!(editor.unnamed_controls(), [""; 0]);
    editor.click("Role of Rock");
    editor.enter("Hazard");
    editor.wait_until("the preview follows", |it| it.reads("Role of Rock") == "Hazard");
    linked.import();
    let editor = &mut linked.editor;
    assert!(
        editor.node("Rock").get::<Hazard>().is_some()
            && editor.node("Coin").get::<Pickup>().is_some()
    );
    editor.select("Rock");
    editor.fill("Filter fields", "Properties");
    editor.fill("Properties Values weight", "9");
    assert_eq!(editor.node("Rock").get::<Properties>().unwrap().values[0].value, Value::Int(9));
}

#[test]
fn saving_the_map_is_one_undo_step_keeps_unsaved_edits_and_asks_about_conflicts() {
    let mut linked = Linked::new("a.tmx");
    linked.import();
    linked.editor.select("Rock");
    linked.editor.fill("Node Position x", "50");
    linked.save("a.tmx", 180, 220);
    linked.wait_for("Coin", 180.0);
    assert_eq!(linked.editor.node("Rock").position.x, 50.0);
    assert!(linked.scratch.read("scenes/a.ron").contains("(220.0, 8.0)"));
    linked.editor.ctrl(Key::Z);
    assert_eq!(["Coin", "Rock"].map(|it| linked.editor.node(it).position.x), [200.0, 50.0]);

    linked.save("a.tmx", 180, 230);
    linked.editor.wait_until("it asks", |it| it.has("a.ron › Rock › Position: theirs"));
    linked.editor.click("a.ron › Rock › Position: theirs");
    linked.editor.click("Update");
    linked.wait_for("Rock", 230.0);
}

#[test]
fn an_update_reaches_the_running_level_and_those_that_are_entered_later() {
    let mut linked = Linked::new("land.world");
    linked.import();
    linked.editor.press(Key::F5);
    linked.save("b.tmx", 100, 220);
    linked.save("a.tmx", 150, 220);
    linked.wait_for("Coin", 150.0);
    linked.editor.hover(linked.editor.canvas().rect.center());
    linked.editor.send([Driver::key_event(Key::D, Modifiers::NONE, true)]);
    linked.editor.wait_until("he is next door", |it| it.document().path.stem() == "b");
    linked.editor.send([Driver::key_event(Key::D, Modifiers::NONE, false)]);
    assert_eq!(linked.editor.node("Coin").position.x, 100.0);
    linked.save("b.tmx", 90, 220);
    linked.wait_for("Coin", 90.0);
}

#[test]
fn the_world_panel_arranges_levels_and_takes_one_made_here() {
    let mut linked = Linked::new("land.world");
    linked.import();
    let Linked { scratch, editor, .. } = &mut linked;
    let place = |level: &str| {
        scratch
            .load("scenes/land/shared/world.ron")
            .scene
            .levels()
            .find(|it| it.1.stem() == level)
            .map(|it| it.2)
    };
    editor.command("World");
    editor.wait_until(
        "the levels are read",
        |it| matches!(it.all("Level a")[..], [rect] if (rect.aspect_ratio() - 2.0).abs() < 0.05),
    );
    let (a, b) = (editor.find("Level a"), editor.find("Level b"));
    editor.drag(b.center(), a.center() + vec2(3.0, a.height() - 3.0));
    assert_eq!(place("b"), Some(dvec2(0.0, 128.0)));
    editor.ctrl(Key::Z);
    assert_eq!(place("b"), Some(dvec2(256.0, 0.0)));

    editor.click("Add level");
    editor.enter("main");
    editor.frames(2);
    let own = scratch.load("scenes/main.ron").scene.level_box().unwrap();
    assert_eq!(place("main").unwrap() + own[0].with_y(own[1].y), dvec2(512.0, 128.0));
    editor.double_click("Level b");
    assert_eq!(editor.document().path.stem(), "b");
}
