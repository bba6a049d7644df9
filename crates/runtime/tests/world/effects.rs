use belfry_runtime::{Opening, World};
use belfry_scene::{Color, Node, Output, Scene, components::*};
use glam::{DVec2, dvec2};

use crate::stage::*;

/// A knight on a floor, and a camera that follows him with no lag.
fn stage(camera: Camera) -> (Stage, belfry_scene::NodeId) {
    let mut stage = Stage::new();
    stage.add(block("floor", dvec2(0.0, 8.0), dvec2(9000.0, 16.0)));
    let knight = stage.add(knight());
    stage.add(Node::new("camera").with(Camera { follow: Some(knight), smoothing: 0.0, ..camera }));
    (stage, knight)
}

#[test]
fn the_view_waits_for_the_dead_zone_and_then_leads() {
    let (stage, knight) = stage(Camera {
        dead_zone: dvec2(40.0, 0.0),
        look_ahead: 50.0,
        zoom: 2.0,
        ..Camera::default()
    });
    let mut world = stage.start();
    play(&mut world, 6, holding("right"));
    assert_eq!((world.camera().center.x, world.camera().size), (0.0, dvec2(320.0, 180.0)));
    play(&mut world, 30, holding("right"));
    assert!((world.camera().center.x - (world.position(knight).unwrap().x + 30.0)).abs() < 1e-9);
}

#[test]
fn the_view_slides_from_room_to_room_in_its_time() {
    let (mut stage, knight) = stage(Camera { slide_time: 0.5, ..Camera::default() });
    [-300.0, 340.0]
        .into_iter()
        .for_each(|x| _ = stage.add(Node::new("room").at(dvec2(x, 0.0)).with(Confiner::default())));
    let mut world = stage.start();
    while world.position(knight).unwrap().x <= 20.0 {
        assert_eq!(world.camera().center.x, -300.0);
        world.step(holding("right"));
    }
    wait(&mut world, 14);
    assert!((world.camera().center.x - 20.0).abs() < 1e-6);
    wait(&mut world, 16);
    assert_eq!(world.camera().center.x, 340.0);
}

#[test]
fn a_hit_freezes_the_game_shakes_the_picture_and_loses_no_tap() {
    let (mut stage, knight) =
        stage(Camera { freeze_time: 0.1, shakes_on_hurt: true, ..Camera::default() });
    stage.node(knight).put(Health { knockback: DVec2::ZERO, ..Health::default() });
    stage.add(
        Node::new("spikes")
            .with(Area { notices_players: true, ..Area::default() })
            .with(Hazard::default()),
    );
    let mut world = stage.start();
    wait(&mut world, 1);
    let frozen_at = world.seconds();
    world.step(holding("jump"));
    wait(&mut world, 5);
    assert_eq!((world.seconds(), world.camera().center), (frozen_at, DVec2::ZERO));
    assert_ne!(world.view().show.shake, DVec2::ZERO);
    wait(&mut world, 1);
    assert!(world.position(knight).unwrap().y < 0.0);
}

#[test]
fn a_fade_comes_before_the_next_scene_and_the_music_goes_on() {
    let (mut stage, _) = stage(Camera { fade_time: 0.5, ..Camera::default() });
    stage.add(Node::new("music").with(Music { file: Some(path("a.ogg")), ..Music::default() }));
    let exit = Exit { scene: Some(path("scenes/next.ron")), ..Exit::default() };
    stage.add(Node::new("door").with(Area { notices_players: true, ..Area::default() }).with(exit));
    let mut world =
        stage.open(&[("scenes/next.ron", &Scene::new(Node::new("next")))], &Opening::default());
    assert_eq!(world.view().show.fade, Color([0, 0, 0, 255]));
    wait(&mut world, 16);
    assert_eq!(world.view().show.fade.0[3], 128);
    wait(&mut world, 14);
    assert_ne!(world.scene_path().stem(), "next");
    wait(&mut world, 1);
    assert_eq!(
        (world.scene_path().stem(), world.music().unwrap().file.clone()),
        ("next", Some(path("a.ogg")))
    );
}

#[test]
fn particles_and_light_change_no_hash_and_a_burst_stays_where_it_was() {
    let (mut stage, knight) = stage(Camera::default());
    let run = |stage: &Stage| {
        let mut world = stage.start();
        wait(&mut world, 2);
        play(&mut world, 10, holding("jump"));
        world
    };
    let plain = run(&stage);
    stage.node(knight).put(Particles { when: Emitting::OnJump, ..Particles::default() });
    stage.node(knight).put(Light::default());
    let dusty = run(&stage);
    assert_eq!(dusty.hash(), plain.hash());
    let emissions = dusty.view().show.emissions;
    assert_eq!((emissions.len(), emissions[0].output), (1, Output::Burst));
    assert!(emissions[0].origin.y > dusty.position(knight).unwrap().y + 20.0);
}

#[test]
fn a_tween_goes_to_and_fro_and_an_overshoot_stays_in_the_fields_range() {
    let mut stage = Stage::new();
    let row = |field: &str, to: &str, relative| FieldChange {
        field: field.into(),
        to: to.into(),
        relative,
    };
    let changes = vec![row("position.y", "-30", true), row("sprite.tint", "#00000000", false)];
    stage.add(Node::new("bob").at(dvec2(0.0, 100.0)).with(Sprite::default()).with(Tween {
        changes,
        easing: Easing::Linear,
        ..Tween::default()
    }));
    let changes = vec![row("light.strength", "2", false)];
    stage.add(Node::new("lamp").with(Light::default()).with(Tween {
        changes,
        easing: Easing::Elastic,
        repeat: Repeat::Once,
        ..Tween::default()
    }));
    let mut world = stage.start();
    let heights = [30, 30, 30, 30].map(|steps| {
        wait(&mut world, steps);
        number(&world, "bob.position.y")
    });
    assert_eq!((heights, number(&world, "lamp.light.strength")), ([85.0, 70.0, 85.0, 100.0], 2.0));
}

#[test]
fn letters_appear_anew_when_the_text_changes() {
    let mut stage = Stage::new();
    let id = stage.add(Node::new("note").with(Label {
        text: "été!".into(),
        letters_per_second: 4.0,
        ..Label::default()
    }));
    let mut world = stage.start();
    let appeared = |world: &World| number(world, "note.label.appeared");
    wait(&mut world, 30);
    assert_eq!(appeared(&world), 0.5);
    edit(&mut world, |it| {
        it.scene.node_mut(id).unwrap().get_mut::<Label>().unwrap().text = "hiver".into()
    });
    assert_eq!(appeared(&world), 0.0);
}

#[test]
fn a_sound_with_a_range_is_quieter_far_off_and_comes_from_its_side() {
    let (mut stage, _) = stage(Camera::default());
    let sound = Sound {
        file: Some(path("hum.wav")),
        range: 400.0,
        pitch: 2.0,
        pitch_variety: 0.1,
        ..Sound::default()
    };
    let id = stage.add(Node::new("hum").at(dvec2(-100.0, 0.0)).with(sound));
    let mut world = stage.start();
    let voices = [0; 20].map(|_| {
        wait(&mut world, 1);
        world.voice(id, &path("hum.wav"), false)
    });
    assert!(
        voices
            .iter()
            .all(|it| (it.gain, it.pan) == (0.75, -0.25) && (1.8..=2.2).contains(&it.pitch))
    );
    assert!(voices.iter().any(|it| it.pitch != voices[0].pitch));
}
