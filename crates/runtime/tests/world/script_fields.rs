//! Lists and maps in fields, other nodes' scripts, contacts, delays and tweens.

use belfry_scene::{Node, components::Sprite};
use glam::dvec2;

use crate::stage::*;

#[test]
fn arrays_maps_colours_and_files_are_kept_from_step_to_step() {
    let mut stage = Stage::new();
    stage.script(ROOT, "Bag", r##"#[hidden] #[readonly] seen: Array = [0, [1.5, "a"]],
        counts: Map = #{ gold: 1, "two words": vec2(1, 2) }, empty: Map,
        tint: Color = "#ff0000", ring: Sound = "sounds/a.wav", next: Scene,
        fn loop() { seen.push(me()); counts.gold *= 2; if step() == 2 { tint = "#00ff0080"; }
            if step() == 3 { print([seen.len(), seen[1], seen[4].name, counts, empty, tint, ring, next]); } }"##);
    assert!(stage.scripts.tables()["Bag"].schema.fields[0].hidden);
    let said = r##"3 [5, [1.5, "a"], "root", #{"gold": 8, "two words": (1, 2)}, #{}, "#00ff0080", "sounds/a.wav", ()]"##;
    assert_eq!(wait(&mut stage.start(), 3), [said]);
}

fn with_door(members: &str) -> Stage {
    let mut stage = Stage::new();
    let door = stage.add(Node::new("door"));
    stage.script(
        door,
        "Door",
        r#"knocks: i32, name: String = "oak", log: Array, oiled: i32,
        fn knock(times, by) { knocks += times; by.answers += 1; log.push(name()); knocks }
        fn fail() { 1 / (knocks - knocks) }
        fn echo(other) { other.invoke("echo", me()) }"#,
    );
    stage.script(door, "Hinge", "oiled: i32");
    stage.script(
        ROOT,
        "Guest",
        &format!(
            r#"door: Node, answers: i32, fn echo(other) {{ other.invoke("echo", me()) }}
        fn start() {{ door = find("door"); {members} }}"#
        ),
    );
    stage
}

#[test]
fn a_script_reads_assigns_and_invokes_anothers() {
    for (code, said) in [
        (
            "door.knocks += 2; door.log.push(1); print([door.knocks, door.log, door.name]);",
            r#"1 [2, [1], "door"]"#,
        ),
        (
            r#"answers = 5; door.knocks = 1; print([door.invoke("knock", 2, me()), answers, door.knocks, door.log]);"#,
            r#"1 [3, 6, 3, ["door"]]"#,
        ),
        ("door.name.to_upper(); let own = me(); own.answers = 4; print(answers);", "1 4"),
        ("door.knock += 1;", "did you mean `knocks`?"),
        ("print(door.oiled);", "both Door and Hinge on `door` have `oiled`"),
        (r#"door.knocks = "x";"#, "`knocks` takes a whole number"),
        (r#"door.name = "x";"#, "No writable property 'name'"),
        (
            r#"door.invoke("knock");"#,
            "no script on `door` has a function `knock` with 0 parameters",
        ),
        (r#"door.invoke("fail");"#, "in the invoked function: scripts/door.rgs:4:"),
        ("echo(door);", "nested too deeply"),
    ] {
        let lines = wait(&mut with_door(code).start(), 1);
        assert!(lines.len() == 1 && lines[0].contains(said), "{code}: {lines:?}");
    }
}

#[test]
fn a_body_knows_what_it_touches_and_a_script_can_throw_one_that_keys_drive() {
    let mut stage = Stage::new();
    stage.add(block("wall", dvec2(20.0, -50.0), dvec2(16.0, 100.0)));
    let knight = stage.add(knight());
    stage.script(knight, "Probe", r#"fn loop() {
        if step() == 3 { print(["left", "right", "floor", "ceiling"].map(|side| touching(side))); launch(vec2(-300, 0), 0.1); }
        if step() == 10 { print([position().x, facing()]); }
    }"#);
    assert_eq!(
        play(&mut stage.start(), 10, holding("right")),
        ["3 [(), wall, floor, ()]", "10 [-24.0, 1]"]
    );
}

#[test]
fn delays_run_on_their_step_unless_they_are_called_off() {
    let mut stage = Stage::new();
    stage.script(ROOT, "Fuse", r#"fn start() { after(0.1, "say", "b"); after(0, "say", "a"); after(0.5, "never"); after(0.1, "again", 2); }
        fn say(text) { print(text); cancel("never"); } fn never() { print("never"); }
        fn again(left) { print(left); if left > 1 { after(0.05, "again", left - 1); } }"#);
    assert_eq!(wait(&mut stage.start(), 60), ["2 a", "7 b", "7 2", "10 1"]);
}

#[test]
fn a_tween_ends_on_its_value_and_a_new_one_takes_its_place() {
    let mut stage = Stage::new();
    let lamp = stage.add(Node::new("lamp").with(Sprite::default()));
    stage.script(lamp, "Lamp", r##"glow: i32, fn start() {
            tween("Node", "position", vec2(60, 0), 0.1, "in"); tween("Sprite", "tint", "#000000", 0.1); tween("Lamp", "glow", 60, 1); }
        fn loop() { if step() == 4 { tween(me(), "Lamp", "glow", 0, 0.05); }
            if step() in [4, 7, 9] { print([position().x, get("Sprite", "tint"), glow]); } }"##);
    assert_eq!(
        wait(&mut stage.start(), 70),
        [
            r##"4 [15.0, "#808080", 3]"##,
            r##"7 [60.0, "#000000", 0]"##,
            r##"9 [60.0, "#000000", 0]"##
        ]
    );
}
