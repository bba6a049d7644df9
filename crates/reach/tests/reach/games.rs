//! Moves, keys, levers, scripts, dialogue and other scenes.

use belfry_reach::{Goal, Question};
use belfry_scene::{
    Layers, Node, NodeId, Variable,
    components::{
        Area, CharacterBody, Collider, Connection, Dialogue, DrivenBy, Exit, Lock, Menu, Pickup,
        Signal, Switch, Switched, Trigger, TriggerKind,
    },
};
use glam::dvec2;

use crate::level::{Level, area, path, to_exit};

/// A room whose Exit is behind a wall that the word `open` takes away.
fn gated() -> (Level, Signal) {
    let mut level = Level::room(-300.0, 300.0);
    let gate = level.block([200.0, -600.0], [216.0, 0.0]);
    level.node(gate).put(Switch {
        switches: Switched::Solid,
        off_word: "open".into(),
        ..Switch::default()
    });
    (level, Signal { connections: vec![Connection { signal: "open".into(), to: Some(gate) }] })
}

fn lever(level: &mut Level, signal: Signal, x: f64) -> NodeId {
    let id = level.thing("lever", x, 0.0);
    level.node(id).put(Trigger {
        kind: TriggerKind::Lever,
        on_word: "open".into(),
        ..Trigger::default()
    });
    level.node(id).put(signal);
    id
}

#[test]
fn a_shaft_is_climbed_by_wall_jumps_and_a_pit_crossed_by_a_dash() {
    let mut shaft = Level::walled(-30.0, 30.0);
    shaft.block([-30.0, 0.0], [30.0, 16.0]);
    let exit = shaft.exit(0.0, -300.0);
    shaft.node(exit).put(area(dvec2(60.0, 20.0)));
    shaft.assert_no_route(to_exit(0));
    shaft.body().wall_jump = dvec2(160.0, 460.0);
    shaft.route(to_exit(0));

    let mut pit = Level::walled(-60.0, 300.0);
    pit.block([-60.0, 0.0], [60.0, 16.0]);
    pit.block([210.0, 0.0], [300.0, 16.0]);
    pit.exit(280.0, 0.0);
    pit.add_action("dash");
    pit.assert_no_route(to_exit(0));
    pit.body().dash_speed = 600.0;
    pit.route(to_exit(0));
}

#[test]
fn two_keys_are_fetched_from_either_end_past_coins_that_open_nothing() {
    let mut level = Level::room(-400.0, 400.0);
    ["keys", "coins"]
        .into_iter()
        .for_each(|name| level.settings().variables.declare(name, Variable::Int(0)).unwrap());
    let things = [("keys", -380.0, 0.0), ("keys", 150.0, -60.0)].into_iter();
    for (variable, x, y) in
        things.chain((0..12).map(|it| ("coins", -300.0 + 40.0 * f64::from(it), -50.0)))
    {
        let id = level.thing(variable, x, y);
        level.node(id).put(Pickup { variable: variable.into(), ..Pickup::default() });
    }
    let collider =
        Collider { size: dvec2(16.0, 600.0), offset: dvec2(0.0, -300.0), ..Collider::default() };
    let lock = Lock { variable: "keys".into(), needs: 2.0, ..Lock::default() };
    level.add(
        Node::new("door")
            .at(dvec2(300.0, 0.0))
            .with(area(dvec2(24.0, 40.0)))
            .with(collider)
            .with(lock),
    );
    for seed in 0..2 {
        let (_, route) = level.route(to_exit(seed));
        assert!(route.steps() < 640, "{} steps", route.steps());
    }
}

#[test]
fn avoiding_a_lever_rules_out_working_it_and_not_passing_it() {
    let (mut level, signal) = gated();
    let first = lever(&mut level, signal.clone(), 100.0);
    level.route(to_exit(0));
    level.assert_no_route(Question { avoid: vec![first], ..to_exit(0) });
    lever(&mut level, signal, -250.0);
    assert!(level.route(Question { avoid: vec![first], ..to_exit(0) }).1.steps() > 250);
}

#[test]
fn avoiding_an_area_rules_out_touching_it() {
    let mut level = Level::room(-60.0, 200.0);
    let puddle = level.thing("puddle", 80.0, 0.0);
    let (mut search, route) = level.route(Question { avoid: vec![puddle], ..to_exit(0) });
    assert_eq!(search.jumps(&route, &mut |_| true).len(), 1);
    level.node(puddle).put(area(dvec2(16.0, 200.0)));
    level.assert_no_route(Question { avoid: vec![puddle], ..to_exit(0) });
}

#[test]
fn a_scripted_hero_is_played_by_actions_of_any_name_and_finds_a_scripted_key() {
    let mut level = Level::room(-300.0, 300.0);
    level.settings().actions.clear();
    ["hop", "east", "west", "use"].into_iter().for_each(|name| level.add_action(name));
    (level.body().driven_by, level.body().player) = (DrivenBy::Script, true);
    let hero = r#"fn loop() {
        walk(if held("east") { 1 } else if held("west") { -1 } else { 0 });
        if pressed("hop") { jump(); }
    }"#;
    level.script(level.hero, "Hero", hero);
    level.block([80.0, -45.0], [120.0, 0.0]);
    let gate = level.block([200.0, -600.0], [216.0, 0.0]);
    level.node(gate).name = "gate".into();
    let key = level.thing("key", -260.0, 0.0);
    level.script(key, "Key", r#"fn loop() { if pressed("use") && inside().len() > 0 { remove(find("gate")); remove(); } }"#);
    level.route(to_exit(0));
}

#[test]
fn it_takes_the_right_choice_in_a_dialogue_and_opens_no_pause_menu() {
    let (mut level, signal) = gated();
    level.add_action("pause");
    level.add(Node::new("menu").with(Menu {
        action: "pause".into(),
        starts_open: false,
        ..Menu::default()
    }));
    let guard = level.thing("guard", 150.0, 0.0);
    let text = "Who goes there?\nSay the word.\n* Fish -> end\n* Bell -> yes\n# yes\n! open\nPass.";
    level.node(guard).put(Dialogue {
        text: text.into(),
        action: "action".into(),
        pauses: true,
        ..Dialogue::default()
    });
    level.node(guard).put(signal);
    let tape = level.route(to_exit(0)).1.tape();
    let pause = belfry_runtime::Actions::named("pause", &level.document.settings).unwrap();
    assert!(tape.spans().all(|(_, input)| input.held.0 & pause.0 == 0));
}

#[test]
fn the_first_exit_is_the_goal_unless_it_is_to_go_on_to_the_win() {
    let mut level = Level::room(-60.0, 200.0);
    level.others.push(("scenes/b.ron", Level::room(-60.0, 400.0).document.scene));
    let exit = level.document.scene.find("exit").unwrap();
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    let steps = |goal| level.route(Question { goal, ..to_exit(0) }).1.steps();
    assert!((60..75).contains(&steps(Goal::Exit)));
    assert!((200..230).contains(&steps(Goal::Win)));
}

#[test]
fn what_was_touched_on_the_way_to_the_win_counts_in_later_scenes_too() {
    let (mut level, mut next) = (Level::room(-60.0, 200.0), Level::room(-60.0, 2000.0));
    for (name, height) in [("toll", 0.0), ("star", -700.0)] {
        let id = next.thing(name, 1500.0, height);
        next.node(id).put(area(dvec2(16.0, 600.0)));
        next.node(id).put(Pickup::default());
    }
    level.others.push(("scenes/b.ron", next.document.scene));
    let exit = level.document.scene.find("exit").unwrap();
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    let mut search = level.search(Question { goal: Goal::Win, ..to_exit(0) });
    assert!(search.find(None, &mut |_| true).is_some());
    assert_eq!(Vec::from_iter(search.unreached().into_iter().map(|it| it.name)), ["star"]);
}

#[test]
fn a_plate_that_a_crate_presses_on_the_step_of_leaving_is_touched() {
    let mut level = Level::room(-60.0, 16.0);
    let plate = level.thing("plate", -40.0, 0.0);
    level.node(plate).put(Area { mask: Layers::WORLD, ..area(dvec2(16.0, 24.0)) });
    level.node(plate).put(Trigger::default());
    level.wooden_crate(-40.0, 0.0);
    level.others.push(("scenes/b.ron", Level::room(-60.0, 60.0).document.scene));
    let exit = level.document.scene.find("exit").unwrap();
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    let mut search = level.search(Question { goal: Goal::Win, ..to_exit(0) });
    assert!(search.find(None, &mut |_| true).is_some());
    assert_eq!(search.unreached(), []);
}

#[test]
fn one_player_stands_on_a_plate_while_the_other_goes_through_the_gate() {
    let (mut level, mut signal) = gated();
    signal.connections.push(Connection { signal: "on".into(), ..signal.connections[0].clone() });
    let plate = level.thing("plate", -200.0, 0.0);
    let words = Trigger { on_word: "open".into(), off_word: "on".into(), ..Trigger::default() };
    level.node(plate).put(words);
    level.node(plate).put(signal);
    level.assert_no_route(to_exit(0));

    let body = CharacterBody { action_prefix: "p2_".into(), ..level.body().clone() };
    level.add(Node::new("friend").at(dvec2(40.0, 0.0)).with(body));
    ["p2_left", "p2_right", "p2_jump"].into_iter().for_each(|name| level.add_action(name));
    (0..3).for_each(|seed| _ = level.route(to_exit(seed)));
}

#[test]
fn runs_that_quit_or_meet_an_error_are_dropped_and_the_error_is_told() {
    for (hook, has_error) in [("quit();", false), ("throw \"no\";", true)] {
        let mut level = Level::room(-60.0, 200.0);
        let wire = level.thing("wire", 80.0, 0.0);
        level.node(wire).put(area(dvec2(16.0, 600.0)));
        level.script(wire, "Wire", &format!("fn on_enter() {{ {hook} }}"));
        let mut search = level.search(Question { budget: 5_000, ..to_exit(0) });
        assert!(search.find(None, &mut |_| true).is_none());
        assert_eq!(search.progress().error.is_some(), has_error);
    }
}

#[test]
fn a_jump_into_a_door_to_another_scene_has_its_leeway() {
    let mut level = Level::walled(-60.0, 300.0);
    level.block([-60.0, 0.0], [300.0, 16.0]);
    level.others.push(("scenes/b.ron", belfry_scene::Scene::new(Node::new("title"))));
    let exit = level.exit(150.0, -60.0);
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    let (mut search, route) = level.route(to_exit(0));
    let [jump] = search.jumps(&route, &mut |_| true)[..] else { panic!("it takes one jump") };
    assert!(jump.window() > 10, "{jump:?}");
}

#[test]
fn it_sits_through_an_ending_that_has_no_player() {
    let mut level = Level::room(-60.0, 200.0);
    let timer =
        belfry_scene::components::Timer { seconds: 8.0, word: "exit".into(), ..Default::default() };
    level.others.push((
        "scenes/b.ron",
        belfry_scene::Scene::new(Node::new("credits").with(timer).with(Exit::default())),
    ));
    let exit = level.document.scene.find("exit").unwrap();
    level.node(exit).put(Exit { scene: Some(path("scenes/b.ron")), ..Exit::default() });
    let steps = level.route(Question { goal: Goal::Win, ..to_exit(0) }).1.steps();
    assert!((540..620).contains(&steps), "{steps}");
}
