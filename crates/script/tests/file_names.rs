//! What scripts name, found without running them.

#![allow(clippy::unwrap_used)]

use belfry_scene::{AssetKind, AssetPath, Node, Owner, Scene};
use belfry_script::{FileIndex, Scripts};

/// The names that the first script gives, on a node where its fields have their defaults.
fn named(scripts: &[&str]) -> Vec<String> {
    let mut all = Scripts::default();
    for (name, members) in ["A", "B"].iter().zip(scripts) {
        let file = AssetPath::new(&format!("scripts/{name}.rgs")).unwrap();
        all = all.with_source(&file, &format!("component {name} {{ {members} }}"));
    }
    assert_eq!(all.errors(), []);
    let mut node = Node::new("node");
    node.add(&Owner::Script("A".into()));
    let scene = Scene::new(node);
    let files = all.named_in(&scene).into_iter().filter(|it| it.name.kind != AssetKind::Script);
    let mut names: Vec<_> = files.map(|it| format!("{} {}", it.name.kind, it.pattern)).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn texts_are_followed_to_the_calls_that_take_names() {
    for (code, names) in [
        (r#"play_sound("a.wav"); print("b.wav");"#, &["sound a.wav"][..]),
        (r#"play_sound("coin_" + n + ".wav");"#, &["sound coin_….wav"]),
        (r#"let what = "hit"; play_sound(`sfx/${what}.wav`);"#, &["sound sfx/hit.wav"]),
        (r#"set("Sprite", "texture", folder + "/sky.png");"#, &["picture world/sky.png"]),
        (r#"me().set("SoundComponent", "file", "a.ogg");"#, &["sound a.ogg"]),
        (
            r#"set("Exit", "scene", "scenes/b.ron"); set("Label", "text", "c");"#,
            &["scene scenes/b.ron"],
        ),
        (r#"play_sound(loop { break "a.wav"; });"#, &["sound a.wav"]),
        (r#"let x = loop { break spawn("a", position()); };"#, &["scene a"]),
        (r#"change_scene(if n > 1 { "a" } else { "b" });"#, &["scene a", "scene b"]),
        (r#"change_scene(switch n { 1 => "a", _ => "b" });"#, &["scene a", "scene b"]),
        (r#"let all = ["a", "b"]; change_scene(all[n]); all.len();"#, &["scene a", "scene b"]),
        (r#"for it in ["a", "b"] { it.spawn(position()); }"#, &["scene a", "scene b"]),
        (r#"let m = #{x: "a"}; change_scene(m.x);"#, &["scene a"]),
        (r#"let s = "level_"; s += n; change_scene(s);"#, &["scene level_…"]),
        (r#"let s = "level_"; s = s + n; change_scene(s);"#, &["scene level_…"]),
        (r#"change_scene(twice("a"));"#, &["scene aa"]),
        (r#"folder = "next"; change_scene(folder);"#, &["scene next", "scene world"]),
        (r#"spawn(me(), position()); spawn(model, position());"#, &[]),
        (r#"for it in children() { spawn(it, position()); }"#, &[]),
        (r#"change_scene(name());"#, &["scene …"]),
        (r#"change_scene(folder.to_upper());"#, &["scene …"]),
        (r#"let all = ["a"]; all.push(name()); change_scene(all[n]);"#, &["scene a", "scene …"]),
        (r#"let all = ["a"]; all[0] = "b"; change_scene(all[0]);"#, &["scene a", "scene …"]),
        (r#"let s = "a"; s.replace("a", "b"); change_scene(s);"#, &["scene a", "scene …"]),
        (r#"["a.wav"].map(|it| play_sound(it));"#, &["sound …"]),
        (r#"Fn("change_scene").call("a");"#, &["scene …"]),
    ] {
        let fields = r#"n: i32, folder: String = "world", model: Node,"#;
        let script = format!("{fields} fn loop() {{ {code} }} fn twice(x) {{ x + x }}");
        assert_eq!(named(&[&script]), names, "{code}");
    }
}

#[test]
fn a_name_that_is_put_in_another_scripts_field_counts() {
    let writer = r#"fn start() { find("b").set("B", "next", "cave"); }"#;
    let reader = "next: String, fn loop() { change_scene(next); }";
    assert_eq!(named(&[writer, reader]), ["scene cave"]);
}

#[test]
fn a_scene_goes_by_its_stem_too_and_other_files_by_their_paths() {
    let files = ["scenes/a/coin.ron", "scenes/b/coin.ron", "scenes/gem.ron", "sounds/gem.wav"];
    let index: FileIndex = files.iter().map(|it| AssetPath::new(it).unwrap()).collect();
    let find =
        |kind, name| index.find(kind, name).map(AssetPath::as_str).map_err(|it| it.to_string());
    assert_eq!(find(AssetKind::Scene, "gem"), Ok("scenes/gem.ron"));
    assert_eq!(find(AssetKind::Sound, r".\assets\sounds\gem.wav"), Ok("sounds/gem.wav"));
    assert!(find(AssetKind::Sound, "gem.wav").is_err());
    assert!(find(AssetKind::Scene, "coin").unwrap_err().contains("give the whole path"));
}

#[test]
fn names_are_followed_through_fields_variables_delays_and_other_scripts() {
    let go =
        r#"next: String = "a", fn visit(to) { change_scene(to); } fn start() { visit(next); }"#;
    for (scripts, names) in [
        (&[go, "fn start() {}"][..], &["scene a"][..]),
        (&[go, r#"fn start() { me().invoke("visit", "b"); }"#], &["scene a", "scene …"]),
        (
            &[r#"fn visit(to) { change_scene(to); } fn start() { after(1, "visit", "b"); }"#],
            &["scene …"],
        ),
        (&["fn start() { change_scene(game.level); }"], &["scene …"]),
        (&["all: Array, fn start() { change_scene(all[0]); }"], &["scene …"]),
        (&[r#"face: Picture = "art/a.png""#], &["picture art/a.png"]),
        (
            &[
                r#"next: String = "a", fn start() { let it = me(); it.next = "b"; change_scene(next); }"#,
            ],
            &["scene a", "scene b"],
        ),
    ] {
        assert_eq!(named(scripts), names, "{scripts:?}");
    }
}
