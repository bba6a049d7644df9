//! Timers, Triggers, Switches, Hazards, Checkpoints and Exits.

use belfry_runtime::{Event, Input};
use belfry_scene::{
    Node, NodeId, Scene,
    components::{
        CharacterBody, Checkpoint, Effector, EffectorKind, Exit, Flip, Hazard, Sprite, Switch,
        Switched, Timer, Trigger, TriggerKind,
    },
    tiles::{Tile, TileCollision},
};
use glam::{DVec2, dvec2};

use crate::{scenes::start_in_project, stage::*};

/// Prints each of these words as the node hears it.
fn listen(stage: &mut Stage, id: NodeId, words: &[&str]) {
    let hook = format!(
        "fn on_signal() {{ for word in {words:?} {{ if heard(word) {{ print(word); }} }} }}"
    );
    stage.script(id, &format!("Ear{}", id.0), &hook);
}

#[test]
fn a_timer_repeats_or_runs_once_from_its_word() {
    let run = |timer: Timer, words: &[(u64, &str)]| {
        let mut stage = Stage::new();
        let id = stage.add(Node::new("timer").with(Timer { seconds: 0.5, ..timer }));
        listen(&mut stage, id, &["tick"]);
        send(&mut stage, id, words);
        wait(&mut stage.start(), 100)
    };
    assert_eq!(run(Timer::default(), &[]), ["31 tick", "61 tick", "91 tick"]);
    assert_eq!(run(Timer::default(), &[(40, "stop")]), ["31 tick"]);
    let once = Timer { repeats: false, running: false, ..Timer::default() };
    assert_eq!(run(once, &[(9, "start")]), ["41 tick"]);
}

#[test]
fn a_lever_turns_over_only_with_someone_in_reach() {
    let mut stage = Stage::new();
    let lever = Trigger {
        kind: TriggerKind::Lever,
        flips: Flip { x: true, y: false },
        ..Default::default()
    };
    let id =
        stage.add(zone("lever", DVec2::ZERO, dvec2(8.0, 8.0)).with(lever).with(Sprite::default()));
    listen(&mut stage, id, &["on", "off"]);
    stage.add(knight());
    let mut world = stage.start();
    assert_eq!(play(&mut world, 5, holding("action")), ["2 on"]);
    assert!(world.view().scene.node(id).unwrap().get::<Sprite>().unwrap().flip.x);
    wait(&mut world, 1);
    assert_eq!(play(&mut world, 5, holding("action")), ["8 off"]);
    play(&mut world, 30, holding("right"));
    assert_eq!(play(&mut world, 5, holding("action")), SILENCE);
}

#[test]
fn a_plate_counts_and_a_spent_one_waits_for_reset() {
    let run = |trigger: Trigger| {
        let mut stage = Stage::new();
        let id = stage.add(zone("plate", DVec2::ZERO, dvec2(8.0, 8.0)).with(trigger));
        listen(&mut stage, id, &["on", "off"]);
        send(&mut stage, id, &[(2, "reset")]);
        stage.add(knight());
        play(&mut stage.start(), 30, holding("right"))
    };
    assert_eq!(run(Trigger { needs: 2, ..Default::default() }), SILENCE);
    assert_eq!(run(Trigger { reset_word: String::new(), ..Default::default() }), ["2 on", "7 off"]);
    assert_eq!(run(Trigger { once: true, ..Default::default() }), ["2 on", "5 on"]);
}

#[test]
fn a_timer_reverses_a_belt_whose_picture_doesnt_jump() {
    let mut stage = Stage::new();
    let effector = Effector { kind: EffectorKind::Surface, grip: 60.0, ..Default::default() };
    let timer = Timer { word: "reverse".into(), ..Timer::default() };
    let switch = Switch { switches: Switched::Effector, ..Switch::default() };
    let belt = zone("belt", DVec2::Y, dvec2(999.0, 2.0)).with(effector).with(timer).with(switch);
    let (belt, knight) = (stage.add(belt), stage.add(knight()));
    let mut world = stage.start();
    wait(&mut world, 71);
    assert_eq!(world.position(knight), Some(dvec2(2.0 * (61.0 - 10.0), 0.0)));
    let view = world.view();
    let run =
        view.scene.node(belt).unwrap().get::<Effector>().unwrap().belt_distance(world.seconds());
    assert!((run - 102.0).abs() < 1e-9, "{run}");
}

#[test]
fn a_switch_brings_back_a_node_that_it_took_away() {
    let mut stage = Stage::new();
    let wall =
        stage.add(block("wall", dvec2(18.0, -32.0), dvec2(4.0, 64.0)).with(Switch::default()));
    send(&mut stage, wall, &[(10, "on"), (10, "off"), (30, "toggle")]);
    let knight = stage.add(knight());
    let mut world = stage.start();
    play(&mut world, 11, holding("right"));
    assert_eq!(world.position(knight).unwrap().x, 8.0);
    play(&mut world, 30, holding("right"));
    play(&mut world, 60, holding("left"));
    assert_eq!(world.position(knight).unwrap().x, 28.0);
}

#[test]
fn a_hazard_sends_a_body_to_its_start_and_then_to_its_checkpoint() {
    let mut stage = Stage::new();
    let flag =
        stage.add(zone("flag", dvec2(-40.0, 0.0), dvec2(8.0, 8.0)).with(Checkpoint::default()));
    let pit = stage.add(zone("pit", dvec2(31.0, 0.0), dvec2(8.0, 8.0)).with(Hazard::default()));
    let knight = stage.add(knight());
    listen(&mut stage, flag, &["reached"]);
    listen(&mut stage, pit, &["caught"]);
    let mut world = stage.start();
    play(&mut world, 10, holding("right"));
    assert!(world.events().contains(&Event::Hurt { body: knight }));
    assert_eq!(world.position(knight), Some(DVec2::ZERO));
    assert_eq!(play(&mut world, 20, holding("left")), ["11 caught", "26 reached"]);
    play(&mut world, 30, holding("right"));
    assert_eq!(world.position(knight), Some(dvec2(-40.0, 0.0)));
    assert_eq!(wait(&mut world, 5), ["61 caught"]);
}

#[test]
fn no_speed_skips_a_hazard_area_or_tile() {
    for (speed, is_tile) in
        [200.0, 3000.0, 50_000.0].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut stage = Stage::new();
        if is_tile {
            stage.map(dvec2(60.0, -16.0), &["#"]);
            let spikes =
                Tile { collision: TileCollision::Nothing, hazard: true, ..Tile::default() };
            stage.document.tileset_mut(&path("art/a.tileset.ron")).unwrap().tiles.insert(0, spikes);
        } else {
            stage.add(zone("wire", dvec2(70.0, 0.0), dvec2(1.0, 8.0)).with(Hazard::default()));
        }
        let knight = stage.add(knight());
        stage.node(knight).get_mut::<CharacterBody>().unwrap().speed = speed;
        let mut world = stage.start();
        let hurts = (0..30).filter(|_| {
            world.step(holding("right"));
            assert!(world.position(knight).unwrap().x < 70.0, "{speed} {is_tile}");
            world.events().contains(&Event::Hurt { body: knight })
        });
        assert!(hurts.count() > 0, "{speed} {is_tile}");
    }
}

#[test]
fn an_exit_wins_once_and_the_hash_knows() {
    let mut stage = Stage::new();
    let exit = Exit { action: "up".into(), ..Exit::default() };
    let bell = stage.add(zone("bell", DVec2::ZERO, dvec2(8.0, 8.0)).with(exit));
    listen(&mut stage, bell, &["won"]);
    stage.add(knight());
    let mut world = stage.start();
    wait(&mut world, 3);
    assert!(!world.is_won());
    let mut idle = world.clone();
    world.step(holding("up"));
    assert!(world.is_won() && world.events().contains(&Event::Won { node: bell }));
    assert_eq!(wait(&mut world, 5), ["5 won"]);
    wait(&mut idle, 6);
    assert_ne!(world.hash(), idle.hash());
    assert_eq!(play(&mut world, 5, holding("up")), SILENCE);
}

#[test]
fn an_exit_leads_to_its_scene_or_says_once_why_not() {
    let start = |scene: &str| {
        let mut stage = Stage::new();
        let exit = Exit { scene: Some(path(scene)), ..Exit::default() };
        stage.add(zone("door", DVec2::ZERO, dvec2(8.0, 8.0)).with(exit));
        stage.add(knight());
        start_in_project(&stage, &[("scenes/next.ron", Scene::new(Node::new("upstairs")))])
    };
    let mut world = start("scenes/next.ron");
    world.step(Input::default());
    assert!(world.find("upstairs").is_ok() && !world.is_won());
    let errors = wait(&mut start("scenes/nxet.ron"), 5);
    assert!(
        matches!(&errors[..], [it] if it.contains("scenes/next.ron") && it.contains("`door`")),
        "{errors:?}"
    );
}

#[test]
fn scripts_send_back_and_win() {
    let mut stage = Stage::new();
    let knight = stage.add(knight());
    let hooks = r#"fn loop() { if step() == 5 { print(activity()); send_back(); } } fn on_hurt() { win(); }"#;
    stage.script(knight, "Fate", hooks);
    let mut world = stage.start();
    assert_eq!(play(&mut world, 5, holding("right")), ["5 run"]);
    assert_eq!((world.position(knight), world.is_won()), (Some(DVec2::ZERO), true));
}
