//! Takes: their files, and what they expect.

use belfry_runtime::{Actions, Input, Judge, Take, Tape, World};
use belfry_scene::Project;
use glam::dvec2;

use crate::stage::*;

fn take(fields: &str) -> Result<Take, String> {
    let text = format!("(version: 1, scene: \"scenes/main.ron\",\n{fields})");
    Take::from_text("a.ron", &text).map_err(|error| error.to_string())
}

fn tape_of(take: &Take, stage: &Stage) -> Tape {
    let project = Project::find(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
    take.prepare(&project, &mut stage.document.clone(), &stage.scripts).unwrap()
}

/// The knight walks right for 30 steps, at 8 units in 3 steps.
fn failures(expect: &str) -> Vec<String> {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    stage.document.set_typed("knight.character_body.speed", "160", &Default::default()).unwrap();
    stage.script(
        knight,
        "Tally",
        "said: String, fn loop() { if step() == 9 { said = \"nine\"; } }",
    );
    let take = take(&format!("steps: 40, hold: [\"right:0..30\"], expect: [{expect}]")).unwrap();
    assert_eq!(Take::from_text("a.ron", &take.to_text()).unwrap().to_text(), take.to_text());
    let (tape, mut judge) = (tape_of(&take, &stage), Judge::new(&take));
    let mut world = World::new(stage.document, stage.scripts);
    while judge.observe(&world) && world.steps() < take.steps() {
        world.step(tape.input_after(world.steps()));
    }
    judge.failures().into_iter().map(|failure| failure.error.cause).collect()
}

#[test]
fn every_kind_of_claim_can_pass() {
    let all = r#"
        (step: 3, field: "knight.position", equals: (8, 0)),
        (step: 1, field: "knight.position.x", equals: 2.6667),
        (step: 4, field: "knight.position.x", more_than: 9, first: true),
        (step: 31, field: "knight.velocity.x", less_than: 1, first: true, since: 1),
        (step: 30, until: 40, field: "knight.position.x", near: 81, within: 1.5),
        (step: 0, until: 40, field: "knight.grounded", equals: true),
        (step: 0, field: "knight.character_body.driven_by", equals: Keys),
        (step: 9, field: "knight.tally.said", equals: "nine", first: true),
        (step: 5, node: "dragon", exists: false),
        (step: 5, scene: "scenes/main.ron"),
        (step: 5, won: false),
    "#;
    assert_eq!(failures(all), [""; 0]);
}

#[test]
fn a_failure_says_what_was_expected_and_found_and_when() {
    for (expect, told) in [
        (
            r#"(step: 3, field: "knight.position.x", near: 9)"#,
            "on step 3, expected `knight.position.x` to be 9 ± 0.1, but it is 8",
        ),
        (
            r#"(step: 9, field: "knight.position.x", more_than: 9, first: true)"#,
            "on step 4, expected `knight.position.x` to be more than 9 first on step 9, but that is so already",
        ),
        (
            r#"(step: 2, field: "knight.position.x", more_than: 9, first: true)"#,
            "but it is 5.3333; that first comes on step 4",
        ),
        (
            r#"(step: 1, until: 40, field: "knight.velocity.x", equals: 160)"#,
            "on step 31, expected `knight.velocity.x` to be 160, but it is 0",
        ),
        (r#"(step: 1, field: "knight.grounded", equals: 1)"#, "but it is true"),
        (r#"(step: 1, field: "knigth.position", near: (0, 0))"#, "did you mean `knight`?"),
        (
            r#"(step: 1, node: "knight", exists: false)"#,
            "expected no node `knight`, but there is one",
        ),
        (r#"(step: 1, scene: "scenes/b.ron")"#, "but it is scenes/main.ron"),
        (r#"(step: 1, won: true)"#, "expected the game to be won, but it isn't"),
    ] {
        let found = failures(expect);
        assert!(found.len() == 1 && found[0].ends_with(told), "{expect}: {found:?}");
    }
}

#[test]
fn a_mistake_in_the_file_is_named_with_its_line() {
    for (fields, told) in [
        ("expcet: []", "did you mean `expect`?"),
        ("hold: [\"right:9..3\"]", "it ends before it starts"),
        ("hold: [\"right:0..99999999999\"]", "past the limit"),
        ("tap: [\"jump:0\"]", "a step from 1 up"),
        ("steps: -1", "a whole number"),
        ("steps: 5, expect: [(step: 6, won: true)]", "past the take's end"),
        ("expect: [(step: 6, field: \"a.b\")]", "expect one thing"),
        ("expect: [(step: 6, field: \"a.b\", equals: 1, near: 1)]", "expect one thing"),
        ("expect: [(step: 6, until: 2, won: true)]", "in that order"),
    ] {
        let error = take(fields).unwrap_err();
        assert!(error.starts_with("a.ron:2:") && error.contains(told), "{fields}: {error}");
    }
}

#[test]
fn any_input_comes_back_from_its_file() {
    let stage = Stage::new();
    for seed in 0..20 {
        let (mut random, mut tape) = (fastrand::Rng::with_seed(seed), Tape::default());
        let mut input = Input::default();
        for _ in 0..200 {
            input.pressed = Actions(if random.u8(..5) == 0 { random.u64(..64) } else { 0 });
            match random.u8(..8) {
                0 => input.held = Actions(random.u64(..64)),
                1 => input.pointer = dvec2(random.f64(), -random.f64()) * 1e3,
                2 => input.pointer_down ^= true,
                _ => {}
            }
            tape.push(input);
        }
        let mut take = Take::new(stage.document.path.clone(), Vec::new());
        take.set_input(&tape, &stage.document.settings);
        assert_eq!(tape_of(&Take::from_text("a.ron", &take.to_text()).unwrap(), &stage), tape);
    }
}
