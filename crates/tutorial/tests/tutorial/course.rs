//! Part two, whose game has several scenes and the reader's own art.

use belfry_scene::{AssetKind, Document};

use super::*;

const MEADOW: &str = "scenes/meadow.ron";
const CAVE: &str = "scenes/cave.ron";
const HERO: &str = "scenes/prefabs/hero.ron";

impl Reader {
    fn finishing(number: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project =
            Tutorial::built_in().unwrap().finished_project(folder.path(), chapter(number));
        Self { work: Work::load(project.unwrap(), &asset(MEADOW)).unwrap(), _folder: folder }
    }

    fn scene(&self, path: &str) -> Document {
        self.work.project.load(&asset(path)).unwrap().whole().unwrap()
    }

    fn change(&self, scene: &str, change: impl FnOnce(&mut Document)) -> &Self {
        let (saved, mut document) = (self.scene(scene), self.scene(scene));
        change(&mut document);
        self.work.project.save(&document, Some(&saved)).unwrap();
        self
    }

    fn set_in(&self, scene: &str, changes: &[(&str, &str)]) -> &Self {
        self.change(scene, |document| {
            for (field, value) in changes {
                document.set_typed(field, value, self.work.scripts.tables()).unwrap();
            }
        })
    }
}

#[test]
fn chapter_14_begins_with_art_and_an_empty_scene() {
    let reader = Reader::starting(14);
    let files = reader.work.project.entries().into_iter().map(|(path, _)| path);
    assert_eq!(
        files.filter(|it| it.as_str().ends_with(".ron")).collect::<Vec<_>>(),
        [asset(MEADOW)]
    );
    assert!(reader.has_file("art/tiles.png") && !reader.has_file("art/kit/door.png"));
    let Document { scene, settings, .. } = &reader.work.document;
    assert_eq!((scene.node_count(), settings.name.as_str()), (1, "Untitled"));
    assert!(
        settings.variables.is_empty() && settings.overlay.is_none() && !settings.has_action("dash")
    );
}

#[test]
fn prefabs_and_scenes_arrive_with_their_chapters_and_grow_with_later_ones() {
    let scenes = |number| Reader::starting(number).work.project.files_of(AssetKind::Scene).len();
    assert_eq!([15, 16, 17, 18].map(scenes), [1, 2, 4, 6]);
    assert_eq!(Reader::starting(15).node("hero").origin, Origin::Own);
    let has_health =
        |number| Reader::starting(number).scene(HERO).locate("hero.health.points").is_ok();
    assert_eq!([16, 17].map(has_health), [false, true]);
}

#[test]
fn the_readers_own_art_and_sound_pass_every_chapter() {
    let reader = Reader::finishing(19);
    let project = &reader.work.project;
    for (ours, own) in
        [("art/icon.png", "art/mon héros.png"), ("sounds/coin.wav", "sounds/hop.wav")]
    {
        project.write(&[(asset(own), project.read(&asset(ours)).unwrap())]).unwrap();
    }
    reader.set_in(
        HERO,
        &[
            ("hero.sprite.texture", "art/mon héros.png"),
            ("hero.sprite.size", "48,48"),
            ("hero.animation.frame_size", "48,48"),
            ("hero.animation.clips", "[]"),
            ("hero.body_sounds.jump", "sounds/hop.wav"),
            ("dust.particles.count", "40"),
        ],
    );
    reader.set_in(MEADOW, &[("sky.position", "0,0"), ("camera.camera.view_size", "320,180")]);
    reader.set_in(CAVE, &[("thanks.label.text", "Fin"), ("glow.light.radius", "30")]);
    // Painted in another order.
    reader.set_in(MEADOW, &[("coin_2.name", "coin_9"), ("coin.name", "coin_2")]);
    (14..=19).for_each(|number| assert_eq!(reader.is_told(number), [""; 0], "{number}"));
}

#[test]
fn what_the_game_goes_by_is_named_with_its_scene() {
    for (number, scene, field, value, line) in [
        (
            14,
            MEADOW,
            "sky.sprite.texture",
            "none",
            "In `meadow.ron`, `sky`: Texture is empty; choose `art/sky.png`, or one of your own",
        ),
        (
            14,
            MEADOW,
            "sky.sprite.texture",
            "art/gone.png",
            "In `meadow.ron`, `sky`: Texture is `art/gone.png`, which is missing",
        ),
        (
            14,
            MEADOW,
            "camera.camera.follow",
            "none",
            "In `meadow.ron`, `camera`: Follow is empty; the chapter sets `hero`",
        ),
        (
            15,
            HERO,
            "hero.character_body.speed",
            "121",
            "In `hero.ron`, `hero`: Speed is 121; the chapter sets 120",
        ),
        (
            17,
            CAVE,
            "hero.character_body.speed",
            "121",
            "In `cave.ron`, `hero`: Speed is 121; the chapter sets 120",
        ),
        (
            18,
            "scenes/prefabs/coin.ron",
            "coin.particles.burst_word",
            "burst",
            "In `coin.ron`, `coin`: Burst Word is `burst`; the chapter sets `collected`",
        ),
        (
            17,
            CAVE,
            "way_out.position",
            "420,224",
            "In `cave.ron`, `way_out`: Position is 420, 224; the chapter sets 424, 224",
        ),
        (
            18,
            MEADOW,
            "beetle.sound.play_word",
            "stomp",
            "In `meadow.ron`, `beetle`: Play Word is `stomp`; the chapter sets `stomped`",
        ),
    ] {
        assert_eq!(
            Reader::finishing(number).set_in(scene, &[(field, value)]).is_told(number),
            [line]
        );
    }
}

#[test]
fn missing_scenes_settings_and_variables_are_named() {
    for (number, line) in [
        (15, "The project has no action `dash`; the chapter adds it"),
        (16, "The scene `scenes/overlay.ron` is missing"),
        (16, "The project has no variable `coins`; the chapter adds it"),
        (
            17,
            "In Project settings, First Scene is `scenes/meadow.ron`; the chapter sets `scenes/title.ron`",
        ),
        (19, "In Project settings, Name is `Untitled`; choose one"),
        (
            19,
            "In `cave.ron`, `rock`: columns 17–19 of rows 8–13 are open; the chapter makes them solid",
        ),
    ] {
        let told = Reader::starting(number).is_told(number);
        assert!(told.iter().any(|it| it == line), "{told:#?} lacks {line}");
    }
}

#[test]
fn a_broken_scene_is_a_finding_and_the_tower_is_sent_to_a_new_project() {
    let reader = Reader::finishing(17);
    reader.work.project.write(&[(asset(CAVE), "(version: 1, nodes: {")]).unwrap();
    let told = reader.is_told(17);
    assert!(matches!(&told[..], [only] if only.starts_with("scenes/cave.ron:1:")), "{told:?}");
    let told = Reader::starting(2).is_told(14);
    assert!(matches!(&told[..], [only] if only.contains("a project of its own")), "{told:?}");
}

#[test]
fn a_scene_in_the_wrong_folder_is_pointed_out() {
    let reader = Reader::finishing(17);
    let file = |path| reader.work.project.file(&asset(path));
    std::fs::rename(file(CAVE), file("scenes/prefabs/Cave.ron")).unwrap();
    assert_eq!(
        reader.is_told(17),
        [
            "The scene `scenes/cave.ron` is missing. If it is `scenes/prefabs/Cave.ron`, move or rename that in Assets"
        ]
    );
}
