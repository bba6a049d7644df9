use std::process::Command;

use crate::{
    desktop::{BELFRY, Desktop},
    probe_knight, run,
};

/// `belfry play` on a new project named `yard`, whose knight has this script.
fn play(home: &std::path::Path, script: &str) -> Command {
    run(Command::new(BELFRY).args(["new", "yard"]).current_dir(home));
    probe_knight(&home.join("yard"), script);
    let mut command = Command::new(BELFRY);
    command.arg("play").current_dir(home.join("yard/scenes"));
    command
}

#[test]
fn the_pointer_keeps_to_whole_pixels_as_the_window_is_resized() {
    let home = tempfile::tempdir().unwrap();
    let script = "fn loop() { print(if pointer_held() { pointer().x } else { -1.0 }); }";
    let desktop = Desktop::start(home.path());
    let window = desktop.open(&mut play(home.path(), script), "yard");
    let x_under = |pixel: u32| {
        let last = || window.printed().last().map(|line| line.parse::<f64>().unwrap());
        window.wait_until("a free pointer", || last() == Some(-1.0));
        window.keys(&["mousemove", &pixel.to_string(), "300", "mousedown", "1"]);
        window.wait_until("the press", || last() != Some(-1.0));
        window.keys(&["mouseup", "1"]);
        window.printed().iter().map(|line| line.parse().unwrap()).rfind(|x| *x != -1.0).unwrap()
    };
    let middle: f64 = x_under(640);
    assert_eq!(x_under(740), middle + 50.0);
    // Too narrow for two pixels a unit, so each gets one.
    window.keys(&["search", "--name", "yard", "windowsize", "--sync", "1200", "700"]);
    assert_eq!([x_under(600), x_under(700)], [middle, middle + 100.0]);
}

#[test]
fn a_scripts_error_ends_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut play = play(home.path(), "fn loop() {\nprint(12 / (3 - step()));\n}");
    let output = Desktop::start(home.path()).on_it(&mut play).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b"6\n12\n"[..]), "{said}");
    assert!(said.contains("error: scripts/probe.rgs:3:") && said.contains("step 3"), "{said}");
}

#[test]
fn with_no_display_it_says_so() {
    let home = tempfile::tempdir().unwrap();
    let mut play = play(home.path(), "");
    let output = play.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
}
