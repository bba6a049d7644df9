use std::{fs, path::Path, process::Command};

use crate::{
    desktop::{BELFRY, Desktop, Window},
    probe_knight, run,
};

/// A program as it runs on a machine with no Rust.
fn bare(program: &Path, working_folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", "/usr/bin:/bin").current_dir(working_folder);
    command
}

fn walk_right(window: &Window) {
    let x = |line: &String| line.parse::<f64>().unwrap();
    window.wait_until("the first step", || !window.printed().is_empty());
    let start = x(&window.printed()[0]);
    window.keys(&["keydown", "d"]);
    window.wait_until("a walk", || window.printed().iter().any(|line| x(line) > start + 16.0));
    window.keys(&["keyup", "d"]);
}

#[test]
fn from_the_package_to_a_game_that_runs_without_its_project() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/package.sh");
    let mut package = Command::new("sh");
    let made = run(package.args([script, BELFRY]).arg(home).env("COMPRESSION_LEVEL", "1"));
    let mut made = made.lines();
    let installed = home.join("my tools");
    fs::create_dir(&installed).unwrap();
    let unpack = ["--strip-components=1", "-xf", made.next().unwrap()];
    run(Command::new("tar").args(unpack).current_dir(&installed));
    if Command::new("dpkg-shlibdeps").arg("--version").output().is_ok() {
        check_deb(made.next().unwrap());
    }
    let notices = fs::read_to_string(installed.join("share/doc/belfry/copyright")).unwrap();
    for owner in ["The Inter Project Authors", "Lucide Contributors", "UBUNTU FONT", "symphonia"] {
        assert!(notices.contains(owner), "{owner}");
    }
    let completions = installed.join("share/bash-completion/completions/belfry");
    let complete = r#"source "$0"; COMP_WORDS=(belfry exp); COMP_CWORD=1; _belfry belfry exp belfry; echo "${COMPREPLY[@]}""#;
    assert_eq!(run(Command::new("bash").args(["-c", complete]).arg(completions)), "export\n");

    let belfry = || bare(&installed.join("bin/belfry"), home);
    run(belfry().args(["new", "ma tour", "--from", "tower"]));
    probe_knight(&home.join("ma tour"), r#"fn loop() { print(get("Node", "position.x")); }"#);
    let desktop = Desktop::start(home);
    let editor = desktop.open(belfry().arg("ma tour"), "tower.ron");
    editor.keys(&["key", "F5"]);
    editor.wait_for_title("(playing)");
    walk_right(&editor);
    drop(editor);

    assert_eq!(run(belfry().args(["export", "ma tour", "-o", "out"])), "out/the-knights-tower\n");
    fs::remove_dir_all(home.join("ma tour")).unwrap();
    fs::remove_dir_all(&installed).unwrap();
    fs::rename(home.join("out"), home.join("un jeu à moi")).unwrap();
    let mut game = bare(&home.join("un jeu à moi/the-knights-tower"), "/".as_ref());
    game.stderr(fs::File::create(home.join("complaints")).unwrap());
    let window = desktop.open(&mut game, "^The Knight's Tower$");
    assert_eq!(window.title(), "The Knight's Tower");
    walk_right(&window);
    let complaints = fs::read_to_string(home.join("complaints")).unwrap();
    assert!(!complaints.contains("ALSA") && !complaints.contains("assets/"), "{complaints}");
}

fn check_deb(deb: &str) {
    let depends = run(Command::new("dpkg-deb").args(["--field", deb, "Depends"]));
    for library in ["libc6 (>= ", "libasound2", "libudev1", "libxkbcommon-x11-0", "libvulkan1"] {
        assert!(depends.contains(library), "{library} in {depends}");
    }
    let contents = run(Command::new("dpkg-deb").args(["--contents", deb]));
    for file in ["bin/belfry", "applications/belfry.desktop", "apps/belfry.png", "/_belfry"] {
        assert!(contents.lines().any(|line| line.ends_with(file)), "{file} in {contents}");
    }
    assert!(contents.lines().all(|line| line.contains(" root/root ")), "{contents}");
}
