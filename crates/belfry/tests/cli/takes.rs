//! `belfry test`, and `--take`.

use std::{fs, path::Path};

use crate::call;

const TOWER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn every_take_of_the_repository_passes() {
    let (code, out, errors) = call(Path::new(TOWER), "test");
    assert!(code == 0 && out.ends_with(" passed, 0 failed\n"), "{out}{errors}");
    assert!(out.contains("scenes/takes/crane.ron"));
    assert!(call(Path::new(TOWER), "test scenes/takes/jump").1.ends_with("\n1 passed, 0 failed\n"));
}

#[test]
fn a_take_is_the_same_run_as_its_keys() {
    let sim = |args| call(Path::new(TOWER), &format!("sim scenes/tower.ron --last {args}"));
    let by_keys = sim("--steps 220 --set knight.position=149,448 --hold right:0..125");
    assert_eq!(by_keys.0, 0);
    for take in ["--take belt", "--take scenes/takes/belt", "--take scenes/takes/belt.ron"] {
        assert_eq!(sim(take), by_keys);
    }
    assert!(sim("--take belt --steps 5").1.starts_with("{\"step\":5,"));
    assert_ne!(sim("--take belt --set knight.position=200,448"), by_keys);
    assert_eq!(sim("--take belt --hold left:0..1").0, 2);
    assert!(sim("--take nothing").2.contains("nothing: there is no such take"));
}

#[test]
fn a_take_is_found_by_name_in_any_folder_of_takes() {
    let project = crate::empty_project();
    let put = |name: &str, steps: u32| {
        let file = project.path().join("scenes/takes").join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, format!("(version: 1, scene: \"scenes/main.ron\", steps: {steps})"))
            .unwrap();
    };
    let sim = |take| call(project.path(), &format!("sim . --last --take {take}"));
    put("world/cave/wait.ron", 3);
    assert!(sim("wait").1.starts_with("{\"step\":3,"));
    assert!(sim("wiat").2.contains("did you mean `wait`?"));
    put("world/hill/wait.ron", 4);
    assert!(sim("wait").2.contains("cave/wait.ron or scenes/takes/world/hill/wait.ron"));
    assert!(sim("hill/wait.ron").1.starts_with("{\"step\":4,"));
}

#[test]
fn failures_and_broken_files_are_told_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(call(folder.path(), "new game --from tower").0, 0);
    let (game, takes) = (folder.path().join("game"), folder.path().join("game/scenes/takes"));
    let jump = fs::read_to_string(Path::new(TOWER).join("scenes/takes/jump.ron")).unwrap();
    fs::remove_dir_all(&takes).ok();
    fs::create_dir_all(&takes).unwrap();
    fs::write(takes.join("as saved à.ron"), format!("\u{feff}\n{}", jump.replace('\n', "\r\n")))
        .unwrap();
    fs::write(takes.join("higher.ron"), jump.replace("near: 1682.0", "near: 1600")).unwrap();
    fs::write(takes.join("typo.ron"), jump.replace("jump:0", "jmup:0")).unwrap();

    let (code, out, errors) = call(&game, "test");
    assert!(code == 1 && out.ends_with("1 passed, 2 failed\n"), "{out}");
    let told = "scenes/takes/higher.ron:13:9: on step 20, expected `knight.position.y` to be 1600 ± 0.1, but it is 1682";
    let typo = "scenes/takes/typo.ron:10:9: there is no action `jmup`; did you mean `jump`?";
    assert!(errors.contains(told) && errors.contains(typo), "{errors}");
    let (code, _, errors) = call(&game, "check");
    assert!(code == 1 && errors.contains(typo) && !errors.contains("higher"), "{errors}");
}
