//! `belfry new`, `belfry import` and `belfry text`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{belfry, empty_project, succeed};

fn with_level(level: &str) -> TempDir {
    let project = empty_project();
    fs::write(project.path().join("level.txt"), level).unwrap();
    let printed = succeed(project.path(), &["import", "level.txt", "--into", "."]);
    let printed: Value = serde_json::from_str(&printed).unwrap();
    let player = level.contains('S').then_some("knight");
    assert_eq!(
        printed,
        json!({"scenes": ["scenes/level.ron"], "warnings": [], "player": player, "roles": []})
    );
    project
}

/// Where the knight is at the end of a run.
fn knight_after(project: &TempDir, run: &str) -> [f64; 2] {
    let args = format!("sim {run} --last --watch knight");
    let line = succeed(project.path(), &args.split(' ').collect::<Vec<_>>());
    let step: Value = serde_json::from_str(&line).unwrap();
    [0, 1].map(|axis| step["nodes"]["knight"]["position"][axis].as_f64().unwrap())
}

#[test]
fn a_new_project_plays() {
    let project = empty_project();
    assert_eq!(
        knight_after(&project, "scenes/main.ron --steps 60 --hold right:0..60"),
        [232.0, 320.0]
    );
    let (code, _, errors) = belfry(project.path(), &["new", "."]);
    assert!(code == 1 && errors.contains("a project already"), "{errors}");
}

#[test]
fn a_belt_carries_the_knight_at_60() {
    let project = with_level("S.......\n>>>>>>>>\n");
    assert_eq!(knight_after(&project, "scenes/level.ron --steps 60"), [68.0, 16.0]);
}

#[test]
fn the_knight_swims_up_from_a_pools_floor_to_float_two_thirds_under() {
    let project = with_level("#...#\n#~~~#\n#~~~#\n#~~~#\n#~S~#\n#####\n");
    let [_, feet] = knight_after(&project, "scenes/level.ron --steps 600");
    assert!((feet - 36.0).abs() < 0.01, "{feet}");
}

#[test]
fn the_knight_walks_up_a_slope() {
    let project = with_level(".....#\n.....#\n.....#\nS./###\n######\n");
    assert_eq!(
        knight_after(&project, "scenes/level.ron --steps 60 --hold right:0..60"),
        [74.0, 48.0]
    );
}

#[test]
fn the_knight_climbs_a_ladder_and_stands_on_its_top() {
    let project = with_level("....\n....\n#H##\n.H..\n.H..\nSH..\n####\n");
    let run = "scenes/level.ron --steps 120 --hold right:0..6 --hold up:6..100";
    assert_eq!(knight_after(&project, run), [24.0, 32.0]);
}

#[test]
fn spikes_send_the_knight_back_to_his_start() {
    let project = with_level("......\nS..^..\n######\n");
    let x_after = |steps| {
        knight_after(&project, &format!("scenes/level.ron --steps {steps} --hold right:0..99"))[0]
    };
    assert_eq!([x_after(12), x_after(13)], [40.0, 8.0]);
}

#[test]
fn a_level_comes_back_out() {
    let project = with_level(".S.C\n#~>#\n");
    assert_eq!(succeed(project.path(), &["text", "scenes/level.ron"]), ".S.C\n#~>#\n");
    assert_eq!(succeed(project.path(), &["text", "scenes/level.ron", "--save-code"]), ".S.C#~>#\n");
}

#[test]
fn a_bad_file_exits_1_and_a_wrong_call_2() {
    let project = empty_project();
    fs::write(project.path().join("ragged.txt"), "###\n##\n").unwrap();
    let (code, output, errors) = belfry(project.path(), &["import", "ragged.txt"]);
    assert_eq!((code, output.as_str()), (1, ""));
    assert_eq!(errors, "error: ragged.txt:2:3: row 2 has 2 cells, but row 1 has 3\n");
    assert_eq!(belfry(project.path(), &["import", "ragged.txt", "--cell", "0"]).0, 2);
    assert_eq!(belfry(project.path(), &["new", "other", "--from", "castle"]).0, 2);
}

#[test]
fn choices_and_updates_are_given_and_reported() {
    let project = empty_project();
    let import = |x: u32, line: &str| {
        let objects = format!(
            "<object id='1' type='Rock' x='{x}' y='64' width='96' height='8'/><object id='2' type='Gem'/>"
        );
        let map = format!(
            "<map width='8' height='8' tilewidth='16' tileheight='16'><objectgroup name='All'>{objects}</objectgroup></map>"
        );
        fs::write(project.path().join("a.tmx"), map).unwrap();
        let (code, output, errors) =
            crate::call(project.path(), format!("import a.tmx {line}").trim());
        (code, serde_json::from_str(&output).unwrap_or(Value::String(errors)))
    };
    assert_eq!(
        [import(0, "--role Rock=hard").0, import(0, "--prefab Gem=scenes/none.ron").0],
        [2, 1]
    );
    let (_, first) = import(0, "--role Rock=solid --role Rokc=ladder --kit");
    assert_eq!(
        first["roles"][2],
        json!({"kind": "class", "name": "Rock", "role": "solid", "reason": "you chose it"})
    );
    assert!(
        first["player"] == "player"
            && first["warnings"][0].as_str().unwrap().contains("did you mean `Rock`?")
    );

    let scene = project.path().join("scenes/a.ron");
    let move_here = |from: &str, to: &str| {
        fs::write(&scene, fs::read_to_string(&scene).unwrap().replace(from, to)).unwrap()
    };
    move_here("(0.0, 64.0)", "(3.0, 64.0)");
    let (_, kept) = import(5, "--update");
    let conflict = json!({"subject": "a.ron › Rock › Position", "belfry": "(3.0, 64.0)", "file": "(5.0, 64.0)", "kept": "belfry"});
    assert_eq!((&kept["scenes"], &kept["conflicts"]), (&first["scenes"], &json!([conflict])));
    assert!(kept["warnings"].to_string().contains("both sides changed"));
    assert_eq!(import(7, "--update --prefer file").1["updated"], json!(["scenes/a.ron"]));
    let text = fs::read_to_string(&scene).unwrap();
    assert!(text.contains("(7.0, 64.0)") && text.contains("Pickup"));
}
