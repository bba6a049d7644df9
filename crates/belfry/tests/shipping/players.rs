//! The Linux and Windows players, and the Windows editor. `make test-all` builds them, and then runs these.

use std::{fs, path::Path, process::Command};

use crate::{
    desktop::{BELFRY, Desktop, Window},
    exports::{Studio, TAKES, holds_builders_paths},
    run,
};

/// Wine 8 lacks a library through which Rust asks for random numbers.
const RANDOM_SHIM: &str = "#include <windows.h>
    BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
    __declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T count) { return SystemFunction036(to, count); }";

fn wine(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
    let call = || {
        let mut wine = Command::new("wine");
        wine.env("WINEPREFIX", &prefix)
            .env("WINEDEBUG", "-all")
            .env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    };
    let shim = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if !shim.exists() {
        run(call().args(["wineboot", "--init"]));
        fs::write(prefix.join("shim.c"), RANDOM_SHIM).unwrap();
        let mut compile = Command::new("x86_64-w64-mingw32-gcc");
        run(compile
            .args(["-shared", "-o"])
            .arg(&shim)
            .arg(prefix.join("shim.c"))
            .arg("-ladvapi32"));
    }
    let mut wine = call();
    wine.arg(program);
    wine
}

/// Wine's server keeps the display that it first had.
fn stop_wine() {
    run(wine("wineboot").args(["--kill", "--end-session", "--force"]));
}

fn check_program(studio: &Studio, program: &Path, start: impl Fn() -> Command) {
    let size = fs::metadata(program).unwrap().len();
    println!("{} is {size} bytes", program.display());
    assert!(size + 1_000_000 <= 20_000_000 && !holds_builders_paths(program));
    let desktop = Desktop::start(studio.0.path());
    assert!(run(desktop.on_it(start().arg("--version"))).starts_with("The Knight's Tower 1.0 "));
    for take in TAKES {
        assert_eq!(
            run(desktop.on_it(start().args(["--take", take]))).trim(),
            studio.done_line(take)
        );
    }
    let window = desktop.open(start().current_dir("/"), "^The Knight's Tower$");
    let x =
        |window: &Window| Some(window.printed().last()?.split(' ').nth(1)?.parse::<f64>().unwrap());
    window.wait_until("the first step", || x(&window).is_some());
    let first = x(&window).unwrap();
    window.keys(&["keydown", "d"]);
    window.wait_until("a walk", || x(&window) > Some(first + 16.0));
    window.keys(&["keyup", "d"]);
}

#[test]
#[ignore = "needs the Linux player"]
fn the_linux_player_is_small_and_gives_the_same_bits() {
    let studio = Studio::new();
    let program = studio.export("linux");
    check_program(&studio, &program, || Command::new(&program));
}

#[test]
#[ignore = "needs the Windows player and Wine"]
fn the_windows_player_is_small_and_gives_the_same_bits() {
    const HAS_NO_CONSOLE: u16 = 2;
    let studio = Studio::new();
    let program = studio.export("windows");
    let image = editpe::Image::parse_file(&program).unwrap();
    let resources = image.resource_directory().unwrap();
    let info = resources.get_version_info().unwrap().unwrap();
    assert_eq!(info.strings[0].strings["ProductName"], "The Knight's Tower");
    assert!(resources.get_main_icon().unwrap().is_some() && image.subsystem() == HAS_NO_CONSOLE);
    check_program(&studio, &program, || wine(&program));
    stop_wine();

    fs::write(studio.at("out/game/scenes/tower.ron"), "(").unwrap();
    Desktop::start(studio.0.path()).open(&mut wine(&program), "The game has stopped");
    stop_wine();
}

#[test]
#[ignore = "needs the Windows editor and Wine"]
fn the_windows_editor_makes_plays_and_exports_a_project() {
    let (studio, players) = (Studio::new(), Path::new(BELFRY).with_file_name("../players"));
    let desktop = Desktop::start(studio.0.path());
    let belfry = |args: &[&str]| {
        let mut belfry = wine(players.join("belfry.exe"));
        desktop
            .on_it(belfry.args(args).current_dir(studio.0.path()).env("BELFRY_PLAYERS", &players));
        belfry
    };
    run(&mut belfry(&["new", "ma tour", "--from", "tower"]));
    run(&mut belfry(&["check", "ma tour"]));
    run(&mut belfry(&["export", "ma tour", "-o", "out", "--zip"]));
    assert!(studio.at("out/the-knights-tower.exe").is_file() && studio.at("out.zip").is_file());
    let editor = desktop.open(&mut belfry(&["ma tour"]), "tower.ron");
    editor.keys(&["key", "F5"]);
    editor.wait_for_title("(playing)");
    stop_wine();
}
