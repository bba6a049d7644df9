//! A runaway script is stopped, and the game goes on.

use glam::{DVec2, dvec2};

use crate::stage::*;

#[test]
fn a_runaway_script_is_stopped_with_its_file_line_node_and_step() {
    let nested = format!("f(){}", " + 1".repeat(85));
    for (code, cause) in [
        ("while true { }", "500000 operations"),
        (
            "let a = []; a.pad(99, 1); let b = a; let c = a; a.map(|x| b.map(|y| c.map(|z| 1).len()).len());",
            "500000 operations",
        ),
        ("[2, 1].sort(|x, y| { loop { } })", "500000 operations"),
        ("[2, 1].dedup(|x, y| { loop { } })", "500000 operations"),
        ("n = [2, 1]; loop { n.sort(|x, y| n[0]); }", "method"),
        ("f()", "24 deep"),
        (&nested, "nested too deeply"),
        ("[1].map(|x| f())", "24 deep"),
        (r#"let s = "x"; loop { s += s; }"#, "grew past"),
        (r#"let s = "x"; s.pad(16000, 'x'); s.replace("x", s);"#, "grew past"),
        (r#"let s = "x"; loop { s.pad(9, ""); }"#, "500000 operations"),
        ("let a = [1]; loop { a += a; }", "grew past"),
        ("let a = []; a.pad(2000000000, 1);", "grew past"),
        ("let a = []; loop { a = [a]; }", "32 deep"),
        ("loop { n = [n]; }", "32 deep"),
        ("let a = [1]; loop { a.map(|x| a[0]); }", "whose method it is given to"),
        ("let a = []; a.pad(4000, 1); let b = a; for i in 0..4000 { a[i] = b; }", "grew past"),
        ("let m = #{}; for i in 0..99999 { m[`${i}`] = 1; }", "grew past"),
        ("loop { spawn(parent(), vec2(0, 0)); }", "20000 nodes"),
        ("loop { ray(vec2(0, -99), vec2(1e9, -99)); }", "more work than one step allows"),
    ] {
        let mut stage = Stage::new();
        let node = stage.add(belfry_scene::Node::new("runaway"));
        stage.script(node, "A", &format!("n: i32, fn loop() {{ f(); }} fn f() {{ {code} }}"));
        let lines = wait(&mut stage.start(), 1);
        let (place, who) = ("scripts/a.rgs:2:", "(node `runaway`, step 1)");
        assert!(
            lines[0].starts_with(place) && lines[0].contains(cause) && lines[0].ends_with(who),
            "{code}: {}",
            lines[0]
        );
    }
}

#[test]
fn calls_go_exactly_as_deep_as_the_limit_says() {
    let mut stage = Stage::new();
    let members =
        "depth: i32 = 23, fn loop() { depth += 1; f(depth); } fn f(n) { if n > 1 { f(n - 1); } }";
    stage.script(ROOT, "A", members);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 1), SILENCE);
    assert!(wait(&mut world, 1)[0].contains("24 deep"));
}

#[test]
fn deeply_nested_calls_stop_at_one_depth_in_every_build() {
    let deep = format!("fn f(n) {{ if n > 1 {{ f(n - 1){} }} else {{ 0 }} }}", " + 1".repeat(60));
    let mut stage = Stage::new();
    stage.script(
        ROOT,
        "A",
        &format!("depth: i32 = 4, fn loop() {{ depth += 1; f(depth); }} {deep}"),
    );
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 2), SILENCE);
    assert!(wait(&mut world, 1)[0].contains("only 6 deep"));

    // Nesting that no recursion repeats costs no depth.
    let chain = "if depth == 0 { f(1); } else ".repeat(25);
    let plain = "fn f(n) { if n > 1 { f(n - 1); } }";
    let mut stage = Stage::new();
    stage.script(
        ROOT,
        "A",
        &format!("depth: i32 = 24, fn loop() {{ {chain} {{ f(depth); }} }} {plain}"),
    );
    assert_eq!(wait(&mut stage.start(), 1), SILENCE);
}

#[test]
fn tiles_cannot_fill_the_memory() {
    let mut stage = Stage::new();
    stage.map(DVec2::ZERO, &["#"]);
    stage.script(ROOT, "A", "fn loop() { for i in 0..20000 { set_tile(i * 512, 0, 0); } }");
    assert!(wait(&mut stage.start(), 1)[0].contains("past the limit of 16384"));
}

#[test]
fn a_flood_of_prints_is_cut_short() {
    let mut stage = Stage::new();
    stage.script(ROOT, "A", "fn loop() { for i in 0..5000 { print(i); } }");
    let lines = wait(&mut stage.start(), 1);
    assert_eq!(lines[999..], ["1 999", "1 (only the first 1000 lines of a step are shown)"]);
}

/// A map of 2,001 blocks, and a script that runs `each_step` with it as `first`.
fn mason(each_step: &str) -> belfry_runtime::World {
    let mut stage = Stage::new();
    stage.map(dvec2(0.0, 0.0), &["#"]);
    let map = stage.document.tilemap_mut(&path("art/a.tilemap.ron")).unwrap();
    let brick = map.layers[0].cells.get(glam::IVec2::ZERO);
    let cells = (0..2000).map(|block| (glam::ivec2(32 * block, 0), brick)).collect();
    map.layers.push(belfry_scene::tiles::TileLayer { cells, ..Default::default() });
    let start = r#"first: Node, fn start() { first = find("map"); }"#;
    stage.script(ROOT, "Mason", &format!("{start} fn loop() {{ {each_step} }}"));
    stage.start()
}

#[test]
fn a_map_that_is_removed_counts_no_longer() {
    let mut world = mason("remove(spawn(first, vec2(0, 0)));");
    assert_eq!(wait(&mut world, 100), SILENCE);
}

#[test]
fn copies_of_a_map_are_laid_only_up_to_the_limit() {
    let mut world = mason("spawn(first, vec2(0, 0));");
    assert_eq!(wait(&mut world, 97), SILENCE);
    assert!(wait(&mut world, 1)[0].contains("past the limit of 196608 blocks"));
}

#[test]
fn a_script_that_spawns_a_pile_is_stopped_and_named() {
    let mut stage = Stage::new();
    let slime = stage.add(zone("slime", dvec2(0.0, -50.0), dvec2(16.0, 16.0)));
    stage.script(slime, "Slime", "fn loop() { spawn(me(), position()); }");
    let mut world = stage.start();
    let said = (0..15).map(|_| wait(&mut world, 1)).find(|lines| !lines.is_empty()).unwrap();
    assert!(
        said[0].starts_with("scripts/slime.rgs:1:") && said[0].contains("in one place"),
        "{said:?}"
    );
    let nodes = world.view().scene.node_count();
    wait(&mut world, 1);
    assert_eq!(world.view().scene.node_count(), nodes);
}
