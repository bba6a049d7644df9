//! Variables, doors, saved games, pausing and quitting.

use std::sync::Arc;

use belfry_runtime::{Event, Input, Opening, Save, Take, World};
use belfry_scene::{MemoryFiles, Node, Project, Scene, Settings, Variable, components::*};
use glam::{DVec2, dvec2};

use crate::{stage::*, things::pickup};

fn door(name: &str, x: f64, scene: &str, arrive_at: &str) -> Node {
    spot(name, x).with(Exit {
        scene: Some(path(scene)),
        arrive_at: arrive_at.into(),
        saves: true,
        ..Exit::default()
    })
}

/// A coin, spikes and a door; and a cave whose own door leads back.
fn two_rooms() -> (Stage, Scene) {
    let hero = || knight().with(Health { knockback: DVec2::ZERO, ..Health::default() });
    let (mut stage, mut cave) = (Stage::new(), Stage::new());
    stage.declare("coins", Variable::Int(0));
    stage.add(hero());
    stage.add(pickup("coin", 30.0, "coins"));
    stage.add(spot("spikes", 60.0).with(Hazard::default()));
    stage.add(door("door", 117.0, "scenes/cave.ron", "mouth"));
    stage.add(Node::new("loader").with(SavedGame::default()));
    cave.add(hero());
    cave.add(door("mouth", 500.0, "scenes/main.ron", "door"));
    cave.add(spot("flag", 600.0).with(Checkpoint { saves: true, ..Checkpoint::default() }));
    (stage, cave.document.scene)
}

fn last_save(world: &mut World, steps: u64, input: Input) -> Arc<Save> {
    let mut last = None;
    for _ in 0..steps {
        assert_eq!(play(world, 1, input), SILENCE);
        let saved =
            |event: &Event| if let Event::Saved { save, .. } = event { save.clone() } else { None };
        last = world.events().iter().find_map(saved).or(last);
    }
    last.unwrap()
}

fn in_slot(save: Save) -> Opening {
    Opening { slots: [(1, Arc::new(save))].into(), loads: None }
}

#[test]
fn he_arrives_at_the_named_node_with_his_health_and_the_coin_stays_taken() {
    let (stage, cave) = two_rooms();
    let mut world = stage.open(&[("scenes/cave.ron", &cave)], &Opening::default());
    play(&mut world, 51, holding("right"));
    // He stands in the door back, which waits until he has left it.
    wait(&mut world, 30);
    let state = |world: &World| {
        (
            world.scene_path().stem().to_owned(),
            number(world, "knight.position.x"),
            number(world, "knight.health.points"),
        )
    };
    assert_eq!(state(&world), ("cave".into(), 500.0, 2.0));

    play(&mut world, 12, holding("right"));
    play(&mut world, 5, holding("left"));
    wait(&mut world, 30);
    assert_eq!(state(&world), ("main".into(), 117.0, 2.0));
    assert_eq!((variable(&world, "coins"), world.find("coin").is_ok()), (Variable::Int(1), false));
}

#[test]
fn a_new_run_goes_on_from_the_checkpoint_that_saved() {
    let (stage, cave) = two_rooms();
    let scenes = [("scenes/cave.ron", &cave)];
    let save = last_save(&mut stage.open(&scenes, &Opening::default()), 110, holding("right"));
    let read = Save::from_text("slot", &save.to_text()).unwrap();
    assert_eq!(read, *save);

    let mut world = stage.open(&scenes, &in_slot(read));
    assert_eq!(
        steps_with(&mut world, 20, Input::default(), |it| matches!(it, Event::Loaded { slot: 1 })),
        [1]
    );
    let state = (
        world.scene_path().stem(),
        number(&world, "knight.position.x"),
        number(&world, "knight.health.points"),
    );
    assert_eq!((state, variable(&world, "coins")), (("cave", 600.0, 2.0), Variable::Int(1)));
}

#[test]
fn a_save_from_an_earlier_version_of_the_game_loads_and_keeps_what_is_unknown() {
    let mut stage = Stage::new();
    stage.declare("lives", Variable::Int(3));
    stage.declare("speed", Variable::Float(1.0));
    stage.declare("title", Variable::Text("Sir".into()));
    stage.script(
        ROOT,
        "Menu",
        "fn start() { load_game(); } fn loop() { if step() == 3 { save_game(); } }",
    );
    let old = r#"(version: 1, scene: "scenes/gone.ron", colour: 3, variables: {"gems": 7, "speed": 2, "title": false})"#;
    let mut world = stage.open(&[], &in_slot(Save::from_text("old", old).unwrap()));
    assert_eq!(
        steps_with(
            &mut world,
            2,
            Input::default(),
            |it| matches!(it, Event::Warning(text) if text.contains("gone.ron"))
        ),
        [1]
    );
    let saved = last_save(&mut world, 1, Input::default());
    let values = Vec::from_iter(
        saved.variables.iter().map(|(name, value)| format!("{name}={}", value.typed())),
    );
    assert_eq!(values, ["lives=3", "speed=2.0", "title=Sir", "gems=7"]);
}

#[test]
fn slots_work_within_a_run_and_loading_waits_for_the_steps_end() {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    stage.script(
        ROOT,
        "Bank",
        r#"fn loop() {
        game.coins += 1;
        if step() == 2 { save_game(4); print([has_save(4), has_save()]); }
        if step() == 5 { print([load_game(), load_game(4), game.coins]); }
        if step() == 6 { erase_save(4); print([game.coins, has_save(4)]); }
    }"#,
    );
    assert_eq!(
        wait(&mut stage.start(), 9),
        ["2 [true, false]", "5 [false, true, 5]", "6 [3, false]"]
    );
}

#[test]
fn a_checkpoint_at_the_start_doesnt_save_over_the_game_that_is_loading() {
    let (mut stage, cave) = two_rooms();
    stage.add(spot("home", 0.0).with(Checkpoint { saves: true, ..Checkpoint::default() }));
    let save = Save::from_text(
        "slot",
        r#"(version: 1, scene: "scenes/cave.ron", variables: {"coins": 9})"#,
    )
    .unwrap();
    let mut world = stage.open(&[("scenes/cave.ron", &cave)], &in_slot(save));
    assert_eq!(
        steps_with(&mut world, 9, Input::default(), |it| matches!(it, Event::Saved { .. })),
        [0; 0]
    );
    assert_eq!(variable(&world, "coins"), Variable::Int(9));
}

#[test]
fn words_change_variables_and_conditions_tell_of_them() {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    let change = |word: &str, how, value: &str| VariableChange {
        word: word.into(),
        variable: "coins".into(),
        how,
        value: value.into(),
    };
    let changes = vec![change("tick", Operation::Add, "2"), change("on", Operation::Reset, "")];
    let tests =
        vec![Comparison { variable: "coins".into(), is: Relation::AtLeast, value: "5".into() }];
    let counter = Node::new("counter")
        .with(Timer { seconds: 0.1, ..Timer::default() })
        .with(ChangeVariable { changes });
    let counter = stage.add(counter.with(Condition { tests, ..Condition::default() }));
    stage.script(
        counter,
        "Ears",
        r#"fn on_signal() { if !heard("tick") { print([heard("on"), game.coins]); } }"#,
    );
    assert_eq!(wait(&mut stage.start(), 24), ["20 [true, 6]", "21 [false, 0]"]);
}

#[test]
fn a_variable_keeps_its_type_and_a_misspelt_one_is_named() {
    for (code, said) in [
        ("game.speed = 3; print(game.speed / 2);", "1 1.5"),
        (r#"game.title += "!"; game.title.to_upper(); print(game.title);"#, "1 Sir!"),
        ("print([1, 2].map(|it| it + game.coins));", "1 [5, 6]"),
        ("game.coins = 1.5;", "the variable `coins` takes a whole number"),
        ("game.coin += 1;", "there is no variable `coin`; did you mean `coins`?"),
        ("let game = #{coins: 1}; game.coins += 1; print(game.coins);", "1 2"),
    ] {
        let mut stage = Stage::new();
        stage.declare("coins", Variable::Int(4));
        stage.declare("speed", Variable::Float(0.0));
        stage.declare("title", Variable::Text("Sir".into()));
        stage.script(ROOT, "Probe", &format!("fn start() {{ {code} }}"));
        let lines = wait(&mut stage.start(), 1);
        assert!(lines.len() == 1 && lines[0].contains(said), "{code}: {lines:?}");
    }
}

#[test]
fn a_projects_own_names_win() {
    let mut stage = Stage::new();
    stage.script(ROOT, "Health", r#"game: i32 = 7, points: i32 = 2, fn quit() { print("mine"); }
        fn start() { quit(); game += get("health", "points"); print([game, has("Health"), find_all("health").len()]); }"#);
    stage.script(ROOT, "PatrolComponent", "");
    let text = stage.document.scene_text(&stage.document.scene);
    assert_eq!(stage.document.scene_from_text("main", &text).unwrap(), stage.document.scene);
    let mut world = stage.start();
    assert_eq!(wait(&mut world, 1), ["1 mine", "1 [9, true, 1]"]);
    assert!(!world.has_quit());
}

#[test]
fn a_pause_holds_all_but_what_is_marked_and_the_game_goes_on_as_if_there_had_been_none() {
    let run = |paused_steps: u64| {
        let mut stage = Stage::new();
        let knight = stage.add(knight().at(dvec2(0.0, -200.0)));
        let lift = stage.add(
            block("lift", dvec2(200.0, -50.0), dvec2(32.0, 8.0)).with(MovingPlatform::default()),
        );
        let clock =
            stage.add(Node::new("clock").with(Timer { seconds: 5.0 / 60.0, ..Timer::default() }));
        stage.script(clock, "Clock", r#"ticks: i32, loops: i32, fn start() { after(0.2, "ring"); tween("Node", "rotation", 1, 0.5); }
            fn ring() { ticks += 100; } fn on_signal() { ticks += 1; } fn loop() { loops += 1; }"#);
        let menu = stage.add(Node {
            runs_in_pause: true,
            ..body("menu", dvec2(99.0, -900.0), DrivenBy::Script)
        });
        stage.script(
            menu,
            "Menu",
            &format!(
                "fn loop() {{ if step() == 5 {{ pause(); }} if step() == {} {{ resume(); }} }}",
                5 + paused_steps
            ),
        );
        let mut world = stage.start();
        assert_eq!(wait(&mut world, 14 + paused_steps), SILENCE);
        let held = ["clock.clock.ticks", "clock.clock.loops", "clock.rotation"]
            .map(|field| number(&world, field));
        (
            (world.position(knight), world.position(lift), held, world.seconds()),
            world.position(menu).unwrap().y,
        )
    };
    let (plain, paused) = (run(0), run(30));
    assert_eq!(plain.0, paused.0);
    assert!(plain.0.2[0] == 102.0 && paused.1 > plain.1 + 100.0);
}

#[test]
fn a_take_sets_and_expects_variables_starts_from_a_save_and_ends_at_quit() {
    let mut stage = Stage::new();
    stage.declare("coins", Variable::Int(0));
    stage.script(ROOT, "Bank", "fn loop() { game.coins += 1; if game.coins == 10 { quit(); } }");
    let mut files = MemoryFiles::default();
    files.insert(Settings::FILE, stage.document.settings.to_text().into_bytes());
    let project = Project::in_memory(files);
    for (start, failure) in [
        (r#"variables: {"coins": 5}"#, None),
        (r#"save: (scene: "scenes/main.ron", variables: {"coins": 5})"#, None),
        ("steps: 3", Some("expected `coins` to be 8, but it is 3")),
        (r#"variables: {"coins": 8}"#, Some("on step 2 the game quit")),
        (r#"variables: {"coins": "many"}"#, Some("takes a whole number")),
    ] {
        let text = format!(
            r#"(version: 1, scene: "scenes/main.ron", {start}, expect: [(step: 3, variable: "coins", equals: 8)])"#
        );
        let take =
            Take::from_text("take", &Take::from_text("take", &text).unwrap().to_text()).unwrap();
        let failures =
            take.replay(&project, stage.document.clone(), &stage.scripts, || true).unwrap();
        let said = failures.first().map(|it| it.error.cause.as_str());
        assert!(
            said.zip(failure).map_or(said == failure, |(said, wanted)| said.contains(wanted)),
            "{start}: {said:?}"
        );
    }
}

#[test]
fn the_settings_keep_their_variables_and_labels_show_them() {
    let text =
        r#"(version: 1, variables: {"coins": 0, "has_key": false, "title": "Sir", "time": 1.256})"#;
    let settings = Settings::from_text(text).unwrap();
    assert_eq!(Settings::from_text(&settings.to_text()).unwrap(), settings);
    let mut document = Stage::new().document;
    document.settings = Arc::new(settings);
    document.set_variable_typed("coins", "12").unwrap();
    assert_eq!(
        document.fill_in("{title} {{coins}} {time} {has_key} {gems} {coins"),
        "Sir {12} 1.26 false {gems} {coins"
    );
    for bad in [r#"{"a b": 1}"#, r#"{"a": [1]}"#, r#"{"a": 3000000000}"#] {
        let error = Settings::from_text(&format!("(version: 1,\nvariables: {bad})")).unwrap_err();
        assert_eq!(error.position.map(|it| it.line), Some(2), "{error}");
    }
}
