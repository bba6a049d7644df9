use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use belfry_import::Template;

const BELFRY: &str = env!("CARGO_BIN_EXE_belfry");

/// A project named `quest`, with the tower's art and sounds, whose scenes the tests write.
struct Studio(tempfile::TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        belfry_tests::add_tower_art(
            &belfry_import::new_project(&studio.at("quest"), Template::Empty).unwrap(),
        );
        studio.scene("main", "");
        studio
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), text).unwrap();
    }

    fn scene(&self, name: &str, components: &str) {
        let node = format!(r#""00000000000000a1": (name: "top", components: {{{components}}})"#);
        self.write(
            &format!("quest/scenes/{name}.ron"),
            &format!("(version: 1, nodes: {{{node}}})"),
        );
    }

    fn export(&self, to: &str) -> Output {
        let mut belfry = Command::new(BELFRY);
        belfry.args(["export", "quest", "-o", to]).current_dir(self.0.path()).output().unwrap()
    }

    /// The game's files in `out`, but for those that every export has.
    fn exported(&self) -> Vec<String> {
        let output = self.export("out");
        assert!(output.status.success(), "{output:?}");
        let mut files = files_in(&self.at("out/game"));
        for always in ["export.json", "licenses.txt", "project.ron", "scenes/main.ron"] {
            assert!(files.remove(always), "{always}");
        }
        files.into_iter().collect()
    }

    fn refusal(&self, to: &str) -> String {
        let (before, output) = (files_in(self.0.path()), self.export(to));
        assert_eq!((output.status.code(), files_in(self.0.path())), (Some(1), before));
        String::from_utf8(output.stderr).unwrap()
    }
}

fn files_in(folder: &Path) -> BTreeSet<String> {
    let inside = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        if !entry.path().is_dir() {
            return vec![name];
        }
        files_in(&entry.path()).iter().map(|file| format!("{name}/{file}")).collect()
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(inside).collect()
}

fn sprite(picture: &str) -> String {
    format!(r#""SpriteComponent": (texture: "art/{picture}.png")"#)
}

#[test]
fn what_scripts_name_is_followed_from_file_to_file() {
    let studio = Studio::new();
    studio.scene("main", r#""Door": (prize: "gem")"#);
    studio.write(
        "quest/scripts/door.rgs",
        r#"component Door { prize: String = "", next: i32 = 1, fn on_signal() {
            play_sound("sounds/bell.wav"); spawn(prize, vec2(0, 0)); change_scene("level_" + next);
        } }"#,
    );
    studio.write(
        "quest/scripts/feet.rgs",
        r#"component Feet { fn loop() { play_sound(`sounds/step_${step() % 2}.wav`); } }"#,
    );
    studio.write("quest/scripts/spare.rgs", "component Spare {}");
    for copy in ["step_0", "step_1"] {
        let sound = |name| studio.at(&format!("quest/assets/sounds/{name}.wav"));
        fs::copy(sound("land"), sound(copy)).unwrap();
    }
    studio.scene("prefabs/gem", &sprite("drum"));
    studio.scene("level_1", r#""Feet": ()"#);
    studio.scene("level_2", &sprite("crate"));
    studio.scene("sketch", &sprite("flag"));
    let expected = [
        "assets/art/crate.png",
        "assets/art/drum.png",
        "assets/sounds/bell.wav",
        "assets/sounds/step_0.wav",
        "assets/sounds/step_1.wav",
        "scenes/level_1.ron",
        "scenes/level_2.ron",
        "scenes/prefabs/gem.ron",
        "scripts/door.rgs",
        "scripts/feet.rgs",
    ];
    assert_eq!(studio.exported(), expected);
}

#[test]
fn the_exported_tower_is_whole_and_runs_as_its_project_does() {
    let studio = Studio(tempfile::tempdir().unwrap());
    belfry_import::new_project(&studio.at("quest"), Template::Tower).unwrap();
    assert!(studio.export("dé ja/vu").status.success());
    let call = |folder, call: &str| {
        let mut belfry = Command::new(BELFRY);
        let output = belfry.args(call.split(' ')).current_dir(studio.at(folder)).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    };
    call("dé ja/vu/game", "check");
    let sim = "sim . --steps 200 --last --hold right:0..200";
    assert_eq!(call("dé ja/vu/game", sim), call("quest", sim));
    assert!(!studio.at("dé ja/vu/game/scenes/takes").exists());
}

#[test]
fn exporting_again_leaves_nothing_stale_and_keeps_what_was_added() {
    let studio = Studio::new();
    studio.scene("main", &sprite("drum"));
    assert_eq!(studio.exported(), ["assets/art/drum.png"]);
    studio.write("out/read me.txt", "Arrows walk.");
    studio.scene("main", "");
    studio.write("quest/project.ron", r#"(version: 1, name: "Quest II")"#);
    assert_eq!(studio.exported(), [""; 0]);
    assert!(!studio.at("out/game/assets").exists());
    let beside = files_in(&studio.at("out")).into_iter().filter(|it| !it.starts_with("game/"));
    let program = format!("quest-ii{}", std::env::consts::EXE_SUFFIX);
    assert_eq!(Vec::from_iter(beside), [&program, "read me.txt"]);
}

#[test]
fn nothing_but_an_earlier_export_is_overwritten() {
    let studio = Studio::new();
    studio.write("letters/to mother.txt", "Dear mother");
    assert!(studio.refusal("letters").contains("aren't an earlier export"));
    assert!(studio.refusal("quest").contains("aren't an earlier export"));
    assert!(studio.refusal("letters/to mother.txt").contains("to mother.txt"));
    assert!(studio.refusal("quest/assets/out").contains("among the project's own files"));

    studio.exported();
    studio.write("out/game/assets/art/drum.png", "mine");
    studio.scene("main", &sprite("drum"));
    assert!(studio.refusal("out").contains("drum.png: it is in the way"));

    studio.write("out/game/export.json", r#"{"belfry":"","files":["../letters/to mother.txt"]}"#);
    assert!(studio.refusal("out").contains("leads out of the export's folder"));
}

#[test]
fn a_project_with_errors_is_refused() {
    let studio = Studio::new();
    studio.scene("main", &sprite("lost"));
    assert!(
        studio.refusal("out").contains("scenes/main.ron: it uses art/lost.png, which is missing")
    );
    studio.scene("main", r#""Ghost": ()"#);
    assert!(studio.refusal("out").contains("Ghost"));
    studio.scene("main", r#""SoundComponent": (file: "sounds/bell.wav")"#);
    studio.write("quest/assets/sounds/bell.wav", "RIFF, and no more");
    assert!(studio.refusal("out").contains("assets/sounds/bell.wav: not a sound"));
}

#[test]
fn an_error_in_a_file_that_the_game_does_not_use_stops_nothing() {
    let studio = Studio::new();
    studio.write("quest/assets/sounds/bell.wav", "RIFF, and no more");
    studio.write("quest/scenes/sketch.ron", "(version: 1, nodes: {");
    studio.write("quest/scripts/draft.rgs", "component Draft { fn loop( }");
    studio
        .write("quest/scenes/takes/old.ron", r#"(version: 1, scene: "scenes/gone.ron", steps: 1)"#);
    assert_eq!(studio.exported(), [""; 0]);
}

#[test]
fn a_file_that_a_script_names_must_be_there() {
    let studio = Studio::new();
    studio.scene("level_2", "");
    studio.scene("main", r#""Door": (to: "levl_2")"#);
    for (code, cause) in [
        (r#"change_scene("levle_2")"#, "no scene `levle_2`; did you mean `level_2`?"),
        (r#"change_scene("levle_" + step())"#, "no scene with a name like `levle_…`"),
        ("change_scene(to)", "(from the field `to` of `top` in scenes/main.ron)"),
        (r#"play_sound("sounds/bel.wav")"#, "did you mean `sounds/bell.wav`?"),
        (r#"set("Sprite", "texture", "art/dram.png")"#, "did you mean `art/drum.png`?"),
    ] {
        let script = format!("component Door {{ to: String, fn loop() {{\n{code}; }} }}");
        studio.write("quest/scripts/door.rgs", &script);
        let check = Command::new(BELFRY).arg("check").arg(studio.at("quest")).output().unwrap();
        assert_eq!(check.status.code(), Some(1), "{code}");
        for said in [studio.refusal("out"), String::from_utf8(check.stderr).unwrap()] {
            assert!(said.contains("scripts/door.rgs:2:") && said.contains(cause), "{said}");
        }
    }
}

#[test]
fn a_name_that_cannot_be_known_takes_every_file_of_its_kind() {
    let studio = Studio::new();
    studio.scene("main", r#""Door": ()"#);
    studio.scene("cave", &sprite("drum"));
    studio.write("quest/scenes/sketch.ron", "(version: 1, nodes: {");
    let door = "component Door { fn on_enter(other) { change_scene(other.name); } }";
    studio.write("quest/scripts/door.rgs", door);
    let files = studio.exported();
    assert!(
        ["scenes/cave.ron", "assets/art/drum.png"].iter().all(|it| files.contains(&it.to_string()))
    );
    assert!(!files.contains(&"assets/sounds/bell.wav".into()));
    let said = String::from_utf8(studio.export("out").stderr).unwrap();
    assert!(said.starts_with("warning: scenes/sketch.ron:1:"), "{said}");
}
