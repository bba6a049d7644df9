//! The game's own window, with odd settings and on a scaled display.

use std::process::Command;

use crate::desktop::{BELFRY, Desktop};

#[test]
fn it_opens_in_pixels_under_any_name_and_takes_keys_with_ctrl_held() {
    let home = tempfile::tempdir().unwrap();
    let settings = r#"(version: 1, name: "odd\0\nname", window_size: (640, 360), first_scene: "scenes/a.ron",
        actions: [(name: "fire", keys: ["Ctrl"]), (name: "right", keys: ["D"]), (name: "dig", keys: ["V"])])"#;
    let script = r#"component Keys { fn loop() {
        for action in ["fire", "right", "dig"] { if pressed(action) { print(action); } }
    } }"#;
    let scene = r#"(version: 1, nodes: {"1": (name: "root", components: {"Keys": ()})})"#;
    for (name, text) in
        [("project.ron", settings), ("scripts/keys.rgs", script), ("scenes/a.ron", scene)]
    {
        let file = home.path().join("game").join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    let (desktop, mut play) = (Desktop::start(home.path()), Command::new(BELFRY));
    play.arg("play").current_dir(home.path().join("game")).env("WINIT_X11_SCALE_FACTOR", "1.25");
    let window = desktop.open(&mut play, "odd +name");
    window.wait_until("its size in pixels", || {
        let asked = ["search", "--name", "odd +name", "getwindowgeometry"];
        let geometry = desktop.on_it(Command::new("xdotool").args(asked)).output().unwrap();
        String::from_utf8_lossy(&geometry.stdout).contains("640x360")
    });
    window.keys(&["keydown", "Control_R", "key", "d", "key", "v", "keyup", "Control_R"]);
    window.wait_until("the keys", || window.printed() == ["fire", "right", "dig"]);
}
