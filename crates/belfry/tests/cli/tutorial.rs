use std::path::Path;

use belfry_tutorial::ChapterNumber;

/// The exit code, and all that it printed.
fn belfry(folder: &Path, line: &str) -> (i32, String) {
    let (code, output, errors) = crate::call(folder, line);
    (code, [output, errors].concat())
}

#[test]
fn each_starting_point_is_sound_fails_its_own_check_and_passes_the_one_before() {
    let folder = tempfile::tempdir().unwrap();
    let run = |call: String| belfry(folder.path(), &call);
    let mut before = None;
    for chapter in ChapterNumber::all().map(Some).chain([None]) {
        let name = chapter.map_or("tower".into(), |number| format!("chapter-{number}"));
        assert_eq!(run(format!("new {name} --from {name}")).0, 0);
        if let Some(number) = before {
            let (code, said) = run(format!("check {name} --chapter {number}"));
            assert!(code == 0 && said.contains("It works"), "{name}: {said}");
        }
        let Some(number) = chapter else { break };
        let (code, said) = run(format!("check {name}"));
        assert!(code == 0 && said.contains(" 0 warnings"), "{name}: {said}");
        let (code, said) = run(format!("test {name}"));
        assert_eq!(code, 0, "{name}: {said}");
        assert_eq!(run(format!("check {name} --chapter {number}")).0, 1, "{name}");
        before = chapter;
    }
}

#[test]
fn a_chapter_that_there_is_not_is_a_wrong_call() {
    let folder = tempfile::tempdir().unwrap();
    for call in ["new a --from chapter-14", "new a --from chapter-x", "check --chapter 0"] {
        let (code, said) = belfry(folder.path(), call);
        assert!(code == 2 && said.contains("they go from 1 to 13"), "{call}: {said}");
    }
    assert!(!folder.path().join("a").exists());
}
