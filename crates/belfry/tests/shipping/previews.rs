//! Game ▸ Play in window and Play in browser, from the real editor.

use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
    os::unix::fs::PermissionsExt,
    process::Command,
};

use crate::{
    desktop::{BELFRY, Desktop, Window},
    run,
};

fn command(editor: &Window, label: &str) {
    editor.keys(&["key", "ctrl+p", "sleep", "1", "type", label]);
    editor.keys(&["sleep", "1", "key", "Return"]);
}

#[test]
fn the_game_opens_in_a_window_of_its_own_and_at_a_loopback_address() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    run(Command::new(BELFRY).args(["new", "yard"]).current_dir(home));
    fs::create_dir_all(home.join("players/web")).unwrap();
    for (file, text) in
        [("player.wasm", ""), ("player.js", ""), ("build-id", belfry_players::BUILD_ID)]
    {
        fs::write(home.join("players/web").join(file), text).unwrap();
    }
    // It stands for the desktop's way of opening a browser.
    fs::write(home.join("xdg-open"), "#!/bin/sh\necho \"$1\" >\"${0%/*}/address\"\n").unwrap();
    fs::set_permissions(home.join("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();

    let (desktop, mut belfry) = (Desktop::start(home), Command::new(BELFRY));
    belfry.arg(home.join("yard")).env("BELFRY_PLAYERS", home.join("players")).env("PATH", home);
    let editor = desktop.open(&mut belfry, "main.ron");
    command(&editor, "Play in browser");
    let address = || fs::read_to_string(home.join("address")).unwrap_or_default();
    editor.wait_until("the browser", || address().ends_with("/\n"));
    let host = format!(
        "127.0.0.1:{}",
        address().strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches(['/', '\n'])
    );
    let (mut stream, mut page) = (TcpStream::connect(&host).unwrap(), String::new());
    write!(stream, "GET / HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut page).unwrap();
    assert!(page.contains("<title>yard</title>"), "{page}");

    command(&editor, "Play in window");
    editor.wait_until("the game's window", || {
        let mut search = Command::new("xdotool");
        desktop
            .on_it(search.args(["search", "--name", "^yard$"]))
            .output()
            .unwrap()
            .status
            .success()
    });
}
