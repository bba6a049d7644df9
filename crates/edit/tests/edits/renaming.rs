//! Scripts and their fields follow a file that moves.

use belfry_edit::assets::{Moved, move_entry};
use belfry_scene::{AssetPath, Project, Settings};

struct Game {
    project: Project,
    _folder: tempfile::TempDir,
}

fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

fn scene(components: &str) -> String {
    format!(r#"(version: 1, nodes: {{"1": (name: "top", components: {{{components}}})}})"#)
}

impl Game {
    fn new(script: &str, fields: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(Settings::FILE), Settings::default().to_text()).unwrap();
        let project = Project::find(folder.path()).unwrap();
        let files = [
            ("scripts/x.rgs", script.to_owned()),
            ("scenes/main.ron", scene(&format!(r#""X": ({fields})"#))),
            ("scenes/coin.ron", scene("")),
            ("scenes/level_1.ron", scene("")),
            ("scenes/old/gem.ron", scene("")),
            ("sounds/step_1.wav", String::new()),
        ];
        project.write(&files.map(|(file, text)| (path(file), text))).unwrap();
        Self { project, _folder: folder }
    }

    fn rename(&self, from: &str, to: &str) -> Moved {
        move_entry(&self.project, &path(from), &path(to)).unwrap()
    }

    fn text(&self, file: &str) -> String {
        self.project.read_text(&path(file)).unwrap()
    }
}

#[test]
fn a_scenes_names_follow_it_and_other_texts_stay() {
    let script = |name: &str| {
        format!(
            "component X {{\r\n  usual: String = \"{name}\", short: String, long: String, word: String,\r\n  \
             fn start() {{ print(\"é coin\"); emit(\"coin\"); spawn(\"{name}\", position());\r\n  \
             drop(`{name}.ron`); drop(usual); drop(short); drop(long); emit(word); }}\r\n  \
             fn drop(what) {{ spawn(what, position()); }}\r\n}}"
        )
    };
    let game =
        Game::new(&script("coin"), r#"short: "coin", long: "scenes/coin.ron", word: "coin""#);
    assert_eq!(game.rename("scenes/coin.ron", "scenes/ruby.ron").unfollowed, []);
    assert_eq!(game.text("scripts/x.rgs"), script("ruby"));
    let main = game.text("scenes/main.ron");
    for field in [r#"short: "ruby""#, r#"long: "scenes/ruby.ron""#, r#"word: "coin""#] {
        assert!(main.contains(field), "{main}");
    }
}

#[test]
fn a_name_that_would_mean_two_scenes_becomes_a_path() {
    let script = |one, two| {
        format!("component X {{ fn start() {{ change_scene({one:?}); change_scene({two:?}); }} }}")
    };
    let game = Game::new(&script("coin", "gem"), "");
    game.rename("scenes/coin.ron", "scenes/gem.ron");
    assert_eq!(game.text("scripts/x.rgs"), script("scenes/gem.ron", "scenes/old/gem.ron"));
}

#[test]
fn names_that_are_put_together_follow_their_folder() {
    let script = |folder| {
        format!(
            "component X {{ folder: String, fn start() {{ play_sound(`{folder}/step_${{step()}}.wav`);
            play_sound(\"{folder}/step_\" + 1 + \".wav\"); play_sound(folder + \"/step_1.wav\"); }} }}"
        )
    };
    let game = Game::new(&script("sounds"), r#"folder: "sounds""#);
    assert_eq!(game.rename("sounds", "sfx").unfollowed, []);
    assert_eq!(game.text("scripts/x.rgs"), script("sfx"));
    assert!(game.text("scenes/main.ron").contains(r#"folder: "sfx""#));
}

#[test]
fn a_name_that_cannot_follow_is_pointed_out() {
    let game = Game::new("component X { fn start() {\nchange_scene(\"level_\" + step()); } }", "");
    let said = game.rename("scenes/level_1.ron", "scenes/cave.ron").unfollowed;
    assert_eq!(
        Vec::from_iter(said.iter().map(ToString::to_string)),
        ["scripts/x.rgs:2:14: the name `level_…` no longer fits scenes/cave.ron"]
    );
}
