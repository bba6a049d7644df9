//! Export's targets, zips and missing players. The players here are stand-ins.

use std::{fs, path::Path, process::Command};

use crate::{empty_project, succeed};

/// The exit code, and all that it printed.
fn export(project: &Path, args: &str) -> (i32, String) {
    let mut belfry = Command::new(env!("CARGO_BIN_EXE_belfry"));
    belfry.arg("export").args(args.split(' ')).current_dir(project);
    let output = belfry.env("BELFRY_PLAYERS", project.join("players")).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn install_web_player(project: &Path, build_id: &str) {
    fs::create_dir_all(project.join("players/web")).unwrap();
    for (file, text) in [("player.wasm", "code"), ("player.js", "glue"), ("build-id", build_id)] {
        fs::write(project.join("players/web").join(file), text).unwrap();
    }
}

#[test]
fn a_missing_or_stale_player_is_named_with_the_command_that_makes_it() {
    let project = empty_project();
    let root = project.path();
    for cause in ["isn't installed", "of another version"] {
        let (code, said) = export(root, "-o out --target web");
        assert!(
            code == 1 && said.contains(cause) && said.contains("`belfry players web`"),
            "{said}"
        );
        assert!(!root.join("out").exists());
        install_web_player(root, "0.0.1+0");
    }
    assert_eq!(export(root, "-o out --target amiga").0, 2);
}

#[test]
fn a_bare_belfry_stands_in_for_its_own_player_and_replays_takes() {
    let project = empty_project();
    let root = project.path();
    belfry_tests::add_tower_art(&belfry_scene::Project::find(root).unwrap());
    fs::create_dir_all(root.join("scenes/takes")).unwrap();
    let take = r#"(version: 1, scene: "scenes/main.ron", steps: 30, hold: ["right:0..30"],
        set: {"knight.sprite.texture": "art/bell.png"})"#;
    fs::write(root.join("scenes/takes/walk.ron"), take).unwrap();
    let (code, said) = export(root, "-o out --with-takes");
    assert!(code == 0 && said.contains("a copy of `belfry`"), "{said}");
    assert!(root.join("out/game/assets/art/bell.png").is_file());

    let game =
        Command::new(root.join(said.lines().next().unwrap())).args(["--take", "walk"]).output();
    let done = String::from_utf8(game.unwrap().stdout).unwrap();
    let hash = done.trim().strip_prefix("done ").unwrap();
    assert!(
        hash.len() == 16 && succeed(root, &["sim", ".", "--take", "walk", "--last"]).contains(hash)
    );
}

#[test]
fn a_zip_has_the_page_on_top_and_replaces_only_an_earlier_export() {
    let project = empty_project();
    let root = project.path();
    install_web_player(root, belfry_players::BUILD_ID);
    for (to, zip) in [("out/", "out.zip"), ("out", "out.zip"), ("jam.ZIP", "jam.ZIP")] {
        assert_eq!(export(root, &format!("-o {to} --target web --zip")), (0, format!("{zip}\n")));
        let archive = zip::ZipArchive::new(fs::File::open(root.join(zip)).unwrap()).unwrap();
        assert!(archive.index_for_name("index.html").is_some() && archive.len() == 7);
    }
    assert!(root.join("out/index.html").is_file() && root.join("jam.ZIP").is_file());

    fs::write(root.join("mine.zip"), "my own").unwrap();
    let (code, said) = export(root, "-o mine --target web --zip");
    assert!(code == 1 && said.contains("in the way") && !root.join("mine").exists(), "{said}");
    assert_eq!(fs::read_to_string(root.join("mine.zip")).unwrap(), "my own");
}

#[test]
fn the_icon_comes_from_the_settings_and_must_be_there() {
    let project = empty_project();
    let root = project.path();
    install_web_player(root, belfry_players::BUILD_ID);
    fs::write(root.join("project.ron"), r#"(version: 1, icon: "art/mine.png")"#).unwrap();
    let (code, said) = export(root, "-o out --target web");
    assert!(code == 1 && said.contains("its Icon, art/mine.png, is missing"), "{said}");

    let green = image::Rgba([0, 200, 0, 255]);
    image::RgbaImage::from_pixel(16, 16, green).save(root.join("assets/art/mine.png")).unwrap();
    assert_eq!(export(root, "-o out --target web").0, 0);
    let icon = image::open(root.join("out/game/icon.png")).unwrap().into_rgba8();
    assert!(icon.pixels().all(|pixel| *pixel == green));
}
