//! `belfry sim`.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

const SCENE: &str = r#"(
    version: 1,
    nodes: {
        "1": (
            name: "lamp",
            components: { "Lamp": () },
        ),
    },
)"#;

fn command(project: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_belfry"));
    command.current_dir(project).arg("sim").args(args.split(' '));
    command
}

/// The exit code, the lines of JSON and standard error.
fn sim(project: &Path, args: &str) -> (i32, Vec<Value>, String) {
    let output = command(project, args).output().unwrap();
    let lines = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.code().unwrap(), lines.collect(), String::from_utf8(output.stderr).unwrap())
}

fn tower() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

/// A project with one scene and one script, and another of each that is broken and unused.
fn project(scene: &str, script: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("château à ").tempdir().unwrap();
    for (file, bytes) in [
        ("project.ron", "(version: 1)".as_bytes()),
        ("scenes/a.ron", scene.as_bytes()),
        ("scenes/unused.ron", b"("),
        ("scripts/lamp.rgs", script.as_ref()),
        ("scripts/unused.rgs", b"component Unused { fn"),
    ] {
        let file = folder.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

#[test]
fn it_prints_a_line_for_each_step_or_only_the_last() {
    let args = "scenes/tower.ron --steps 13 --set knight.position=102,1344 --hold right:0..13 --watch knight --watch ice_hall/drum";
    let (code, lines, errors) = sim(tower(), args);
    assert_eq!((code, errors.as_str()), (0, ""));
    assert!(lines.iter().map(|line| line["step"].as_u64().unwrap()).eq(0..=13));
    assert_eq!(lines[0]["nodes"]["knight"]["grounded"], true);
    assert_eq!(
        lines[13]["nodes"],
        json!({
            "knight": {"position": [136.6667, 1344.0], "velocity": [160.0, 0.0], "drift": [0.0, 0.0], "grounded": true},
            "ice_hall/drum": {"position": [608.0, 1344.0]},
        })
    );
    assert_ne!(lines[12]["hash"], lines[13]["hash"]);
    assert_eq!(sim(tower(), &format!("{args} --last")).1, lines[13..]);
}

#[test]
fn set_reaches_components_and_scripts() {
    let args =
        ". --steps 3 --last --watch knight --hold right:1..3 --set knight.character_body.speed=300";
    assert_eq!(sim(tower(), args).1[0]["nodes"]["knight"]["position"], json!([58.0, 1792.0]));

    let folder = project(SCENE, "component Lamp { word: String, fn start() { print(word); } }");
    let (code, lines, printed) =
        sim(folder.path(), "scenes/a.ron --steps 1 --set lamp.lamp.word=a=b");
    assert_eq!((code, lines.len(), printed.as_str()), (0, 2, "a=b\n"));
}

#[test]
fn a_wrong_call_exits_with_2_and_says_what_would_be_right() {
    for (args, advice) in [
        ("--last", "--steps"),
        ("--steps 1.5", "--steps"),
        ("--steps 1 --hold right", "ACTION:A..B"),
        ("--steps 1 --hold right:9..2", "ends before it starts"),
        ("--steps 1 --hold rihgt:0..2", "did you mean `right`?"),
        ("--steps 1 --watch knigt", "did you mean `knight`?"),
        ("--steps 1 --set knight.position", "NODE.FIELD=VALUE"),
        ("--steps 1 --set knight.position=nan,0", "two numbers"),
        ("--steps 1 --set water.effector.darg=2", "did you mean `drag`?"),
    ] {
        let (code, lines, errors) = sim(tower(), &format!("scenes/tower.ron {args}"));
        assert!(
            code == 2 && lines.is_empty() && errors.contains(advice),
            "{args}: {code} {errors}"
        );
    }
}

#[test]
fn a_broken_scene_or_script_exits_with_1_and_gives_file_line_and_cause() {
    let good = "component Lamp { }".as_bytes();
    for (scene, script, message) in [
        (SCENE.replace("\"lamp\",", "\"lamp\""), good, "scenes/a.ron:6:"),
        (
            SCENE.replace("name: \"lamp\"", "scale: true"),
            good,
            "scenes/a.ron:5:20: `scale` takes two numbers",
        ),
        (
            SCENE.replace("Lamp", "Lmap"),
            good,
            "scenes/a.ron: there is no script for `Lmap`; did you mean `Lamp`?",
        ),
        (SCENE.into(), b"component Lamp {\n fn loop() { let = 1; }\n}", "scripts/lamp.rgs:2:18: "),
        (
            SCENE.into(),
            b"component Lamp {\n fn strat() { }\n}",
            "scripts/lamp.rgs:2:5: there is no hook `strat`; did you mean `start`?",
        ),
        (SCENE.into(), b"", "scripts/lamp.rgs:1:1: a script starts with"),
        (SCENE.into(), b"component Lamp {\n// caf\xe9\n}", "scripts/lamp.rgs: line 2 is not UTF-8"),
    ] {
        let (code, lines, errors) = sim(project(&scene, script).path(), "scenes/a.ron --steps 0");
        assert!(
            code == 1 && lines.is_empty() && errors.contains(message),
            "{message}: {code} {errors}"
        );
    }
    let (code, _, errors) = sim(tower(), "scenes/nowhere.ron --steps 1");
    assert!(code == 1 && errors.contains("scenes/nowhere.ron"), "{errors}");
}

#[test]
fn a_scripts_error_ends_the_run_after_the_steps_that_worked() {
    let folder = project(SCENE, "component Lamp {\n  fn loop() { while step() == 3 { } }\n}");
    let (code, lines, errors) = sim(folder.path(), "scenes/a.ron --steps 9");
    assert_eq!((code, lines.len()), (1, 3));
    assert!(errors.starts_with("error: scripts/lamp.rgs:2:"), "{errors}");
    assert!(errors.ends_with("(node `lamp`, step 3)\n"), "{errors}");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = command(tower(), "scenes/tower.ron --steps 1000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with(r#"{"step":0,"hash":""#));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
