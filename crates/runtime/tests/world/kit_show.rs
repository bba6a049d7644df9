//! Clips, Labels and sounds.

use belfry_runtime::{Event, Input, World};
use belfry_scene::{
    Node, NodeId, Picture, PictureFrame, PictureTag,
    components::{
        Animation, BodySounds, Clip, ClipFrame, Label, Ladder, Sound, Sprite, StateMachine,
    },
};
use glam::{IVec2, UVec2, dvec2};

use crate::stage::*;

fn actor(stage: &mut Stage) -> NodeId {
    let clip = |name: &str| Clip {
        name: name.into(),
        looping: name != "wave",
        frames: 2,
        ..Clip::default()
    };
    let clips = ["idle", "run", "jump", "fall", "climb", "wave"].map(clip).into();
    let animation = Animation { clips, ..Animation::default() };
    stage.add(knight().with(Sprite::default()).with(animation).with(StateMachine::default()))
}

fn animation(world: &World, id: NodeId) -> Animation {
    world.view().scene.node(id).unwrap().get::<Animation>().unwrap().clone()
}

#[test]
fn the_state_machine_follows_the_body_and_turns_the_sprite() {
    let mut stage = Stage::new();
    let knight = actor(&mut stage);
    let mut world = stage.start();
    let mut seen = vec![animation(&world, knight).clip];
    for (steps, input) in [(5, holding("left")), (5, holding("jump")), (60, Input::default())] {
        for _ in 0..steps {
            world.step(input);
            seen.push(animation(&world, knight).clip);
        }
    }
    seen.dedup();
    assert_eq!(seen, ["idle", "run", "jump", "fall", "idle"]);
    assert!(world.view().scene.node(knight).unwrap().get::<Sprite>().unwrap().flip.x);
}

#[test]
fn the_climb_plays_only_while_he_climbs() {
    let mut stage = Stage::new();
    stage.add(Node::new("ladder").at(dvec2(0.0, -32.0)).with(Ladder::default()));
    let knight = actor(&mut stage);
    let mut world = stage.start();
    let played =
        |world: &World| ((world.seconds() - animation(world, knight).began) * 60.0).round();
    play(&mut world, 11, holding("up"));
    assert_eq!((&*animation(&world, knight).clip, played(&world)), ("climb", 10.0));
    wait(&mut world, 20);
    assert_eq!(played(&world), 10.0);
}

#[test]
fn a_clip_played_by_word_or_script_hands_back_when_it_is_over() {
    let mut stage = Stage::new();
    let knight = actor(&mut stage);
    send(&mut stage, knight, &[(1, "wave")]);
    let hook = r#"fn loop() { if step() == 30 { play_clip("wave"); } if step() == 50 { play_clip("wav"); } }"#;
    stage.script(knight, "Greeter", hook);
    let mut world = stage.start();
    for (steps, clip) in [(16, "wave"), (1, "idle"), (13, "wave"), (15, "idle")] {
        wait(&mut world, steps);
        assert_eq!(animation(&world, knight).clip, clip, "step {}", world.steps());
    }
    assert!(wait(&mut world, 5)[0].contains("`wave`"));
}

#[test]
fn frames_come_from_a_sheet_or_from_tags() {
    let mut picture = Picture::from(image::RgbaImage::new(32, 16));
    let run = Clip { name: "run".into(), first: 3, frames: 3, speed: 10.0, ..Clip::default() };
    let once = Clip { name: "once".into(), looping: false, ..run.clone() };
    let animation =
        Animation { frame_size: IVec2::splat(8), clips: vec![run, once], ..Default::default() };
    let corners = |picture: &Picture, clip: &str| {
        [0.0, 0.1, 0.2, 0.3]
            .map(|seconds| (animation.frame(picture, clip, seconds).0 / 8).to_array())
    };
    assert_eq!(corners(&picture, "run"), [[3, 0], [0, 1], [1, 1], [3, 0]]);
    assert_eq!(corners(&picture, "once"), [[3, 0], [0, 1], [1, 1], [1, 1]]);
    assert_eq!(corners(&picture, "unknown"), [[0, 0]; 4]);

    let frame =
        |(x, seconds)| PictureFrame { corner: UVec2::X * x, size: UVec2::splat(8), seconds };
    picture.frames = [(0, 0.1), (8, 0.1), (16, 0.2)].map(frame).into();
    picture.tags = ["back", "once"]
        .map(|name| {
            PictureTag::new(name.into(), vec![2, 1], None, |at| [0.1, 0.1, 0.2][at as usize])
        })
        .into();
    assert_eq!(corners(&picture, "back"), [[2, 0], [2, 0], [1, 0], [2, 0]]);
    assert_eq!(corners(&picture, "once"), [[2, 0], [2, 0], [1, 0], [1, 0]]);
    assert_eq!(corners(&picture, ""), [[0, 0], [1, 0], [2, 0], [2, 0]]);
}

#[test]
fn a_script_sets_a_label_to_text_or_a_number() {
    let mut stage = Stage::new();
    let sign = stage.add(Node::new("sign").with(Label::default()));
    stage.script(
        sign,
        "Sign",
        r#"fn loop() { if step() == 1 { set_label("é"); } else { set_label(step()); } }"#,
    );
    let mut world = stage.start();
    for text in ["é", "2"] {
        assert_eq!(wait(&mut world, 1), SILENCE);
        assert_eq!(world.view().scene.node(sign).unwrap().get::<Label>().unwrap().text, text);
    }
}

fn sounds(world: &mut World, steps: u64, input: Input) -> Vec<String> {
    let mut heard = Vec::new();
    for _ in 0..steps {
        world.step(input);
        heard.extend(world.events().iter().filter_map(|event| match event {
            Event::Sound { sound, volume, looping, .. } => {
                Some(format!("{} {} {volume} {looping}", world.steps(), sound.stem()))
            }
            Event::SoundStopped { .. } => Some(format!("{} stopped", world.steps())),
            _ => None,
        }));
    }
    heard
}

#[test]
fn a_sound_plays_at_the_start_on_a_word_or_in_a_loop() {
    let start = |looping| {
        let mut stage = Stage::new();
        let sound = Sound {
            file: Some(path("a.wav")),
            volume: 0.5,
            playing: true,
            looping,
            ..Sound::default()
        };
        let id = stage.add(Node::new("bell").with(sound));
        send(&mut stage, id, &[(3, "play"), (5, "stop"), (7, "play")]);
        stage.start()
    };
    let thrice = ["1 a 0.5 false", "4 a 0.5 false", "8 a 0.5 false"];
    assert_eq!(sounds(&mut start(false), 9, Input::default()), thrice);
    let mut world = start(true);
    assert_eq!(
        sounds(&mut world, 9, Input::default()),
        ["1 a 0.5 true", "6 stopped", "8 a 0.5 true"]
    );
    let (bell, _) = world.sound_loops().next().unwrap();
    edit(&mut world, |view| view.scene.remove(bell).unwrap());
    assert_eq!(sounds(&mut world, 2, Input::default()), ["10 stopped"]);
}

#[test]
fn a_body_sounds_its_jump_and_landing() {
    let mut stage = Stage::new();
    let (jump, land) = (Some(path("jump.wav")), Some(path("land.wav")));
    stage.add(knight().with(BodySounds { jump, land, ..BodySounds::default() }));
    assert_eq!(
        sounds(&mut stage.start(), 60, holding("jump")),
        ["1 jump 1 false", "45 land 1 false"]
    );
}

#[test]
fn a_strip_has_its_own_order_and_times_and_emits_each_word_once_a_round() {
    let frame =
        |(frame, seconds, word): (u32, f64, &str)| ClipFrame { frame, seconds, word: word.into() };
    let strip = [(3, 0.0, "lift"), (0, 0.3, ""), (2, 0.0, "step")].map(frame).to_vec();
    for (looping, wanted) in [(true, 5), (false, 2)] {
        let clip = Clip {
            name: "walk".into(),
            speed: 10.0,
            looping,
            strip: strip.clone(),
            ..Clip::default()
        };
        let walk = Animation {
            clip: "walk".into(),
            frame_size: IVec2::splat(8),
            clips: vec![clip],
            began: 0.0,
        };
        let picture = Picture::from(image::RgbaImage::new(32, 8));
        let shown = [0.0, 0.1, 0.39, 0.4, 0.5].map(|at| walk.frame(&picture, "walk", at).0.x / 8);
        assert_eq!(shown, [3, 0, 0, 2, if looping { 3 } else { 2 }]);

        let mut stage = Stage::new();
        let walker = stage.add(Node::new("walker").with(Sprite::default()).with(walk));
        let listener = r#"fn on_signal() { print(if heard("lift") { "lift" } else { "step" }); }"#;
        stage.script(walker, "Listener", listener);
        let said = wait(&mut stage.start(), 70);
        assert_eq!(said.len(), wanted, "{said:?}");
        assert!(
            said.iter().zip(["lift", "step"].iter().cycle()).all(|(it, word)| it.contains(word))
        );
    }
}
