use std::path::Path;

use belfry_tutorial::Part;

/// The exit code, and all that it printed.
fn belfry(folder: &Path, line: &str) -> (i32, String) {
    let (code, output, errors) = crate::call(folder, line);
    (code, [output, errors].concat())
}

#[test]
fn each_starting_point_of_the_tower_is_sound_fails_its_own_check_and_passes_the_one_before() {
    follow(Part::Tower, "../..");
}

#[test]
fn each_starting_point_of_the_course_does_the_same() {
    follow(Part::Course, "../../samples/course");
}

/// `finished` is the part's game, from this crate's folder.
fn follow(part: Part, finished: &str) {
    let (folder, finished) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join(finished));
    let mut before = None;
    for chapter in part.chapters().map(Some).chain([None]) {
        let name = chapter.map_or("the finished game".into(), |number| format!("chapter-{number}"));
        let project = chapter.map_or(finished.clone(), |_| folder.path().join(&name));
        if chapter.is_some() {
            assert_eq!(belfry(folder.path(), &format!("new {name} --from {name}")).0, 0);
        }
        let run = |call: String| belfry(&project, &call);
        if let Some(number) = before {
            let (code, said) = run(format!("check --chapter {number}"));
            assert!(code == 0 && said.contains("It works"), "{name}: {said}");
        }
        let Some(number) = chapter else { break };
        let (code, said) = run("check".into());
        assert!(code == 0 && said.contains(" 0 warnings"), "{name}: {said}");
        let (code, said) = run("test".into());
        assert_eq!(code, 0, "{name}: {said}");
        assert_eq!(run(format!("check --chapter {number}")).0, 1, "{name}");
        before = chapter;
    }
}

#[test]
fn a_chapter_that_there_is_not_is_a_wrong_call() {
    let folder = tempfile::tempdir().unwrap();
    for call in ["new a --from chapter-20", "new a --from chapter-x", "check --chapter 0"] {
        let (code, said) = belfry(folder.path(), call);
        assert!(code == 2 && said.contains("they go from 1 to 19"), "{call}: {said}");
    }
    assert!(!folder.path().join("a").exists());
}

#[test]
fn reach_says_of_the_cave_what_chapter_19_says() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples/course");
    let reach =
        |options| belfry(&game, &format!("reach scenes/cave.ron --budget 30000{options}")).0;
    let asked = ["", " --avoid spring", " --avoid spring --set hero.character_body.air_jumps=1"];
    assert_eq!(asked.map(reach), [0, 1, 0]);
}
