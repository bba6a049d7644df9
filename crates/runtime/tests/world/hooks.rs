//! When hooks run, and what fields hold.

use belfry_reflect::Value;
use belfry_runtime::{Actions, Input};
use belfry_scene::{Node, Owner, components::DrivenBy};
use glam::{DVec2, dvec2};

use crate::stage::*;

const VISITS: &str = r#"fn on_enter(other) { print(`in ${other.name}`); }
    fn on_exit(other) { print(`out ${other.name}`); }"#;

#[test]
fn hooks_run_in_order_and_words_arrive_on_the_next_step() {
    let mut stage = Stage::new();
    stage.add(knight());
    let plate = stage.add(zone("plate", dvec2(-10.0, 0.0), dvec2(10.0, 10.0)));
    stage.node(plate).put(wires(&[("a", plate), ("b", plate), ("a", plate)]));
    stage.script(
        plate,
        "Plate",
        r#"fn loop() { print("loop"); }
        fn on_signal() { print([heard("a"), heard("b"), heard("c")]); }
        fn on_exit() { print("exit"); }
        fn on_enter() { print("enter"); emit("a"); emit("b"); emit("c"); }
        fn start() { print("start"); }"#,
    );
    assert_eq!(
        play(&mut stage.start(), 3, holding("right")),
        ["1 start", "1 enter", "1 loop", "2 exit", "2 [true, true, false]", "2 loop", "3 loop"]
    );
}

#[test]
fn scripts_and_visitors_go_by_name_whatever_their_ids_and_order() {
    for names in [["a", "b"], ["b", "a"]] {
        let mut stage = Stage::new();
        let area = stage.add(zone("zone", DVec2::ZERO, dvec2(99.0, 99.0)));
        stage.script(area, "Visits", VISITS);
        for name in names {
            let id = stage.add(body(name, DVec2::ZERO, DrivenBy::Script));
            stage.script(id, "Hello", "fn loop() { print(name()); }");
        }
        assert_eq!(wait(&mut stage.start(), 1), ["1 in a", "1 in b", "1 a", "1 b"]);
    }
}

#[test]
fn fields_are_plain_names_kept_per_node() {
    let mut stage = Stage::new();
    let members = r#"by: i32 = 1, count: i32 = 0, at: Vec2, speed: f32 = 0.0, log: String = "",
        fn bump() { count += by; at.x += 0.5; log += "?"; log.replace("?", "!"); }
        fn shadow(count) { count }
        fn loop() { bump(); speed = 3; print(`${count} ${at} ${speed / 2} ${log} ${shadow(7)} ${[1].map(|x| x + by)}`); }"#;
    let [a, b] = ["a", "b"].map(|name| stage.add(Node::new(name)));
    stage.script(a, "Counter", members);
    stage.script(b, "Counter", members);
    stage.document.set_typed("b.counter.by", "10", stage.scripts.tables()).unwrap();
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 2)[2..], ["2 2 (1, 0) 1.5 !! 7 [2]", "2 20 (1, 0) 1.5 !! 7 [11]"]);
    let count = Owner::Script("Counter".into()).at("count");
    let shown = world.view().scene.node(b).unwrap().read(&count, stage.scripts.tables());
    assert_eq!(shown, Ok(Value::Int(20)));
}

#[test]
fn a_field_agrees_with_get_and_set() {
    let mut stage = Stage::new();
    stage.script(
        ROOT,
        "A",
        r#"n: i32 = 0, fn start() { n = 4; print(get("A", "n")); set("A", "n", 9); print(n); } fn loop() { print(n); }"#,
    );
    assert_eq!(wait(&mut stage.start(), 1), ["1 4", "1 9", "1 9"]);
}

#[test]
fn edges_come_from_held_keys_and_a_short_tap_counts() {
    let mut stage = Stage::new();
    stage.script(
        ROOT,
        "Keys",
        r#"fn loop() { print([pressed("action"), held("action"), released("action")].map(|it| if it { 1 } else { 0 })); }"#,
    );
    let (down, up) = (holding("action"), Input::default());
    let tap = Input { held: Actions(0), pressed: down.held, ..up };
    let mut world = stage.start();
    let lines = [down, down, up, tap, tap, up].map(|input| play(&mut world, 1, input).remove(0));
    assert_eq!(
        lines,
        ["1 [1, 1, 0]", "2 [0, 1, 0]", "3 [0, 0, 1]", "4 [1, 1, 0]", "5 [1, 1, 1]", "6 [0, 0, 1]"]
    );
}

#[test]
fn an_inactive_node_and_its_children_are_out_of_the_game_until_woken() {
    let mut stage = Stage::new();
    let group = stage.add(Node { active: false, ..Node::new("group") });
    let wall = stage.add_under(group, block("wall", dvec2(20.0, 0.0), dvec2(4.0, 99.0)));
    stage.script(wall, "Wall", r#"fn start() { print("start"); }"#);
    let knight = stage.add(knight());
    let mut world = stage.start();
    assert_eq!(play(&mut world, 30, holding("right")), SILENCE);
    assert_eq!(world.position(knight), Some(dvec2(60.0, 0.0)));

    edit(&mut world, |view| view.scene.node_mut(group).unwrap().active = true);
    assert_eq!(play(&mut world, 30, holding("left")), ["31 start"]);
    assert_eq!(world.position(knight), Some(dvec2(30.0, 0.0)));
}

#[test]
fn disabling_or_removing_either_node_gives_one_exit() {
    for code in [
        r#"set_flag(find("knight"), "Node", "active", false)"#,
        r#"set_flag(find("zone"), "Node", "active", false)"#,
        r#"remove(find("knight"))"#,
    ] {
        let mut stage = Stage::new();
        stage.add(knight());
        let area = stage.add(zone("zone", DVec2::ZERO, dvec2(99.0, 99.0)));
        stage.script(area, "Visits", VISITS);
        stage.script(ROOT, "Act", &format!("fn loop() {{ if step() == 2 {{ {code}; }} }}"));
        assert_eq!(wait(&mut stage.start(), 6), ["1 in knight", "3 out knight"], "{code}");
    }
}

#[test]
fn an_error_names_file_line_node_and_step_and_stops_only_that_script() {
    for (code, cause) in [
        ("n = 1 / (n - n)", "4:7: Division by zero: 1 / 0"),
        ("n = 0.5", "4:1: `n` takes a whole number within about 2 billion of zero, not 0.5"),
        ("emit(3)", "4:1: `emit` can't take (i32); it is `emit(word)`"),
        (r#"held("jmup")"#, "4:1: there is no action `jmup`; did you mean `jump`?"),
        (r#"get("Node", "positon")"#, "4:1: there is no field `positon`; did you mean `position`?"),
        (r#"set_flag("Effector", "enabled", true)"#, "4:1: `root` has no EffectorComponent"),
        (r#"find("flor")"#, "4:1: there is no node `flor`; did you mean `floor`?"),
        ("move_to(0.0 / 0.0, 1)", "4:1: no node can be at NaN, 1"),
        ("walk(1)", "4:1: `root` needs a Character Body that is Driven By Script"),
        ("remove()", "4:1: a scene has one root, and it stays"),
        (r#"throw "no""#, "4:1: no"),
    ] {
        let mut stage = Stage::new();
        let members = format!(
            "n: i32, fn loop() {{ if step() > 1 {{ fail(); }} }}\nfn fail() {{\n{code}; }}"
        );
        stage.script(ROOT, "A", &members);
        stage.script(ROOT, "B", r#"fn loop() { if step() == 3 { print("alive"); } }"#);
        let error = format!("scripts/a.rgs:{cause} (node `root`, step 2)");
        assert_eq!(wait(&mut stage.start(), 3), [&error, "3 alive"]);
    }
}

#[test]
fn a_missing_script_or_base_is_reported_once() {
    let mut stage = Stage::new();
    stage.scripts =
        stage.scripts.with_source(&path("scripts/plate.rgs"), "component Plate : Area { }");
    stage.node(ROOT).add(&Owner::Script("Plate".into()));
    stage.node(ROOT).add(&Owner::Script("Plaet".into()));
    assert_eq!(
        wait(&mut stage.start(), 3),
        [
            "scenes/main.ron: there is no script for `Plaet`; did you mean `Plate`? (node `root`, step 1)",
            "scripts/plate.rgs:1:11: Plate needs its node to have AreaComponent (node `root`, step 1)"
        ]
    );
}

#[test]
fn a_reloaded_script_keeps_its_fields_and_a_stopped_one_goes_on() {
    let mut stage = Stage::new();
    stage.script(ROOT, "A", r#"n: i32, fn start() { n = 10; } fn loop() { n += 1; throw "no"; }"#);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 2).len(), 1);
    world.set_scripts(with_script(&stage.scripts, "A", "half written"));
    assert_eq!(wait(&mut world, 1), SILENCE);
    world.set_scripts(with_script(
        &stage.scripts,
        "A",
        "n: i32, fn start() { n = 0; } fn loop() { print(n); }",
    ));
    assert_eq!(wait(&mut world, 1), ["4 11"]);
}
