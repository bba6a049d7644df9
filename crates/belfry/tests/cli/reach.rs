//! `belfry reach`.

use belfry_tests::Scratch;
use serde_json::{Value, json};

use crate::call;

fn reach(scratch: &Scratch, line: &str) -> (i32, Value, String) {
    let (code, output, errors) = call(scratch.project.root(), &format!("reach {line}"));
    (code, serde_json::from_str(&output).unwrap_or_default(), errors)
}

#[test]
fn a_route_is_written_as_a_take_that_passes_with_its_starting_changes() {
    let scratch = Scratch::tower();
    for (name, question) in [
        ("castle", "scenes/castle_climb.ron"),
        ("bell", "scenes/tower.ron --set knight.position=260,224 --seed 3"),
        ("plate", "scenes/tower.ron --set knight.position=400,1568 --to plate"),
    ] {
        let (code, answer, errors) =
            reach(&scratch, &format!("{question} -o scenes/takes/found/{name}.ron"));
        assert_eq!(
            (code, &answer["found"], answer.as_object().map(|it| it.len())),
            (0, &json!(true), Some(3)),
            "{errors}"
        );
        assert!(
            scratch
                .read(&format!("scenes/takes/found/{name}.ron"))
                .contains(&format!("steps: {},", answer["steps"]))
        );
        assert_eq!(reach(&scratch, &format!("{question} --threads 1")).1, answer);
    }
    let (code, output, _) = call(scratch.project.root(), "test scenes/takes/found");
    assert!(code == 0 && output.ends_with("3 passed, 0 failed\n"), "{output}");
}

#[test]
fn finding_none_exits_with_1_and_says_how_much_was_searched() {
    let scratch = Scratch::tower();
    let (code, answer, errors) =
        reach(&scratch, "scenes/tower.ron --budget 2000 --all -o none.ron");
    assert_eq!((code, &answer["found"], &answer["searched"]), (1, &json!(false), &json!(2000)));
    assert!(answer["unreached"].as_array().unwrap().contains(&json!("bell")));
    assert!(
        errors.contains("No route was found in 2000 steps. New places were still turning up"),
        "{errors}"
    );
    assert!(!scratch.file("none.ron").exists());

    let (code, _, errors) = reach(&scratch, "scenes/tower.ron --avoid crane_levr");
    assert!(code == 2 && errors.contains("crane_lever"), "{errors}");
}

#[test]
fn a_take_is_never_written_over_a_file_of_another_kind() {
    let scratch = Scratch::tower();
    let before = scratch.read("scenes/castle_climb.ron");
    let (code, _, errors) = reach(&scratch, "scenes/castle_climb.ron -o scenes/castle_climb.ron");
    assert!(code == 2 && errors.contains("is not a take"), "{errors}");
    assert_eq!(scratch.read("scenes/castle_climb.ron"), before);
}
