//! What scripts can ask and do.

use belfry_runtime::{Event, Input};
use belfry_scene::{
    Node,
    components::{Collider, DrivenBy, Effector, Sprite},
};
use glam::{DVec2, dvec2};

use crate::stage::*;

/// Runs `code` once on the node `actor`, which is at 110, −20 under `group`.
fn printed(code: &str) -> Vec<String> {
    let mut stage = Stage::new();
    stage.add(knight());
    let group = stage.add(Node::new("group").at(dvec2(100.0, 0.0)));
    let actor = block("actor", dvec2(10.0, -20.0), DVec2::ONE).with(Sprite::default());
    let actor = stage.add_under(group, actor.with(Effector::default()));
    stage.script(actor, "Actor", &format!("target: Node, fn loop() {{ {code} }}"));
    let lines = wait(&mut stage.start(), 1);
    lines.iter().map(|line| line.trim_start_matches("1 ").into()).collect()
}

#[test]
fn any_field_is_read_and_written_by_its_path() {
    for (component, path, value, shown) in [
        ("EffectorComponent", "strength", "5", "5.0"),
        ("effector", "falloff", r#""inverse_square""#, "InverseSquare"),
        ("Sprite", "tint", r##""#ff8800""##, "#ff8800"),
        ("Sprite", "texture", r#""art/a.png""#, "art/a.png"),
        ("Sprite", "size.y", "3", "3.0"),
        ("Collider", "layer", r#""nothing""#, "Nothing"),
        ("Collider", "outline", "[vec2(1, 2), [3, 4]]", "[(1, 2), (3, 4)]"),
        (
            "Collider",
            "material",
            "#{ bounce: 0.5 }",
            r#"#{"bounce": 0.5, "friction": 1.0, "no_wall_moves": false}"#,
        ),
        ("Node", "rotation", "0.5", "0.5"),
        ("Actor", "target", r#"find("knight")"#, "knight"),
    ] {
        let field = format!("{component:?}, {path:?}");
        assert_eq!(printed(&format!("set({field}, {value}); print(get({field}));")), [shown]);
    }
    let ticks =
        r#"set("Collider", "material.friction", 1.0); print(get("Collider", "material") != ());"#;
    assert_eq!(printed(ticks), ["true"]);
    let other = r#"let k = find("knight"); k.set("CharacterBody", "speed", 9); print(k.get("Character Body", "speed"));"#;
    assert_eq!(printed(other), ["9.0"]);
}

#[test]
fn expressions_give_what_the_manual_says() {
    for (code, shown) in [
        ("position()", "(110, -20)"),
        (r#"get("Node", "position")"#, "(10, -20)"),
        ("{ move_to(1, 2); move_by(vec2(1, 1)); me().position }", "(2, 3)"),
        ("{ parent().move_by(vec2(5, 0)); position() }", "(115, -20)"),
        ("[parent(), children(parent())[0], parent(parent()).parent()]", "[group, actor, ()]"),
        (r#"find_all("Collider")"#, "[actor, floor]"),
        (
            r#"[exists("group/actor"), exists("ctor"), exists(target), exists(me())]"#,
            "[true, false, false, true]",
        ),
        (
            r#"[has("Sprite"), has("Area"), me() == find("actor"), target == me()]"#,
            "[true, false, true, false]",
        ),
        (r#"[grounded(find("knight")), velocity(find("knight"))]"#, "[true, (0, 0)]"),
        (
            "{ let hit = ray(position(), vec2(110, 50)); [hit.node, hit.point.y, hit.normal.y] }",
            "[floor, 0.0, -1.0]",
        ),
        (r#"ray(position(), vec2(110, 50), "Nothing") == ()"#, "true"),
        ("(vec2(3, 4) * 2 - vec2(3, 4) / 1.0).length()", "5.0"),
        ("[vec2(0, 2).normalized(), lerp(vec2(0, 0), vec2(2, 4), 0.5)]", "[(0, 1), (1, 2)]"),
        (
            "[clamp(5, 0, 3), clamp(0.5, 1, 3), lerp(0, 10, 0.25), 2 ** 3, 4.0 ** 0.5, sqrt(9)]",
            "[3, 1.0, 2.5, 8, 2.0, 3.0]",
        ),
        ("{ let n = 2; let f = |x| x + 1; [1, f.call(2)].filter(|x| [x].some(|y| y > n)) }", "[3]"),
        (
            "[[2, 3, 1].order(), [2, 3, 1].order_desc(), [0.5, 0.25].order(|a, b| a - b)]",
            "[[1, 2, 3], [3, 2, 1], [0.25, 0.5]]",
        ),
        (
            "{ let a = [3, 1, 4, 2]; a.sort(|a, b| a % 2 - b % 2); a.dedup(|a, b| a % 2 == b % 2); a }",
            "[4, 3]",
        ),
        (
            "{ let a = []; for i in 0..99 { a.push(i); } a.sort(|a, b| random(-1, 1)); a.len() }",
            "99",
        ),
        ("[step(), dt() * 60]", "[1, 1.0]"),
        (r#"{ let s = "ab"; s.replace("a", "xy"); s.pad(6, "12"); s }"#, "xyb121"),
    ] {
        assert_eq!(printed(&format!("print({code});")), [shown], "{code}");
    }
}

#[test]
fn maths_is_libms_to_the_last_bit() {
    let sum: f64 = (1..400).map(f64::from).map(|x| x / 7.0).fold(0.0, |sum, x| {
        let parts =
            [libm::sin(x), libm::exp(x), libm::pow(x, 1.3), libm::tanh(x / 50.0), libm::log10(x)];
        parts.iter().fold(sum, |sum, part| sum + part * 1e15 % 1024.0)
    });
    let code = "let sum = 0.0; for i in 1..400 { let x = i / 7.0;
        for part in [sin(x), exp(x), x ** 1.3, tanh(x / 50.0), log(x)] { sum += part * 1e15 % 1024.0; } } print(sum);";
    assert_eq!(printed(code)[0].parse::<f64>(), Ok(sum));
}

#[test]
fn random_numbers_fill_their_range_and_follow_the_seed() {
    let code = "let seen = []; for i in 0..200 { seen.push(random(-1, 2)); let x = random(2, 2.5); if x < 2 || x >= 2.5 { throw x; } }
        seen.sort(); seen.dedup(); print(seen);
        seed_random(5); let a = random(); let b = random(); seed_random(5); print([a == random(), a == b]);";
    assert_eq!(printed(code), ["[-1, 0, 1, 2]", "[true, false]"]);
}

#[test]
fn a_script_drives_a_body_as_keys_would() {
    let mut stage = Stage::new();
    let [knight, robot] =
        [knight(), body("robot", DVec2::ZERO, DrivenBy::Script)].map(|it| stage.add(it));
    stage.script(
        robot,
        "Robot",
        "fn start() { jump(); walk(1); } fn loop() { if step() == 5 { cut_jump(); } }",
    );
    let mut world = stage.start();
    let mut both = holding("right");
    both.held.0 |= holding("jump").held.0;
    for step in 0..40 {
        world.step(if step < 5 { both } else { holding("right") });
        assert_eq!(world.body(robot), world.body(knight));
        assert_eq!(world.events().contains(&Event::Jumped { body: robot }), step == 0);
    }
    assert_eq!(world.position(robot), Some(dvec2(80.0, 0.0)));
}

#[test]
fn one_axis_of_a_velocity_can_be_set() {
    let mut stage = Stage::new();
    let robot = stage.add(body("robot", dvec2(0.0, -500.0), DrivenBy::Script));
    let code = r#"fn loop() { if step() == 2 { set("CharacterBody", "velocity.x", 60); } }"#;
    stage.script(robot, "Robot", code);
    let mut world = stage.start();
    wait(&mut world, 4);
    assert_eq!(world.body(robot).unwrap().velocity, dvec2(60.0, 120.0));
}

#[test]
fn a_written_field_acts_on_the_next_step() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let gate = stage.add(block("gate", dvec2(20.0, 0.0), dvec2(4.0, 99.0)));
    stage.script(gate, "Gate", r#"fn loop() { set_flag("Collider", "solid", step() < 10); }"#);
    let mut world = stage.start();
    play(&mut world, 11, holding("right"));
    assert_eq!(world.position(knight), Some(dvec2(12.0, 0.0)));
    assert!(!world.view().scene.node(gate).unwrap().get::<Collider>().unwrap().solid);
}

#[test]
fn the_pointer_and_sounds_pass_through() {
    let mut stage = Stage::new();
    let code =
        r#"fn loop() { if pointer_pressed() { print(pointer()); play_sound("sounds/a.wav"); } }"#;
    stage.script(ROOT, "Click", code);
    let (mut world, click) =
        (stage.start(), Input { pointer: dvec2(3.0, 4.0), pointer_down: true, ..Input::default() });
    assert_eq!(play(&mut world, 1, click), ["1 (3, 4)"]);
    assert!(world.events().contains(&Event::Sound {
        node: ROOT,
        sound: path("sounds/a.wav"),
        volume: 1.0,
        looping: false
    }));
    assert_eq!(play(&mut world, 1, click), SILENCE);
}
