//! Projects saved in each format, which must open for ever. Never change them to pass a test.

use belfry_scene::{AssetKind, FORMAT_VERSION};

use super::*;

/// Format 1 as it is written since its padding was dropped, with comments in every kind of file.
const COMMENTED: &str = "format-1-commented";

#[test]
fn every_format_opens_runs_and_is_saved_again_whole() {
    for (name, version) in [("format-1", 1), (COMMENTED, 1)] {
        let (folder, saved) = (
            tempfile::tempdir().unwrap(),
            contents(&in_repository(&format!("tests/fixtures/{name}"))),
        );
        put(folder.path(), &saved);
        let project = Project::find(folder.path()).unwrap();
        let documents = || -> Vec<_> {
            let scenes = project.files_of(AssetKind::Scene);
            scenes.iter().map(|scene| project.load(scene).unwrap().whole().unwrap()).collect()
        };
        let before = documents();

        // A field or component that is no longer known would be a warning.
        let (code, said) = belfry(&project, &["check"]);
        assert!(code == 0 && said.contains("0 errors, 0 warnings"), "{said}");
        assert_eq!(
            belfry(&project, &["test"]),
            (0, "ok     scenes/takes/walk.ron\n1 passed, 0 failed\n".into())
        );
        assert_eq!(belfry(&project, &["format"]).0, 0);
        assert!(documents() == before);
        assert!(name != COMMENTED || contents(project.root()) == saved);
        assert!(version < FORMAT_VERSION || values(contents(project.root())) == values(saved));
    }
}

/// The lines of every file, but for comments.
fn values(contents: Contents) -> Vec<String> {
    let bytes: Vec<u8> = contents.into_values().flatten().flatten().collect();
    let text = String::from_utf8_lossy(&bytes);
    text.lines().map(str::trim).filter(|line| !line.starts_with("//")).map(Into::into).collect()
}

#[test]
fn files_as_other_systems_save_them_give_the_same_run() {
    let run = |project: &Project| belfry(project, &["sim", ROOM, "--take", "walk", "--last"]);
    let wanted = run(&small_project().1);
    assert_eq!(wanted.0, 0, "{}", wanted.1);
    let forms: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\n\n{}", text.replace("    ", "\t").replace('\n', " \n").trim_end()).into(),
    ];
    for form in forms {
        let (_folder, project) = small_project();
        for (name, bytes) in contents(project.root()) {
            if name.extension().is_some_and(|ending| ending == "ron" || ending == "rgs") {
                fs::write(
                    project.root().join(name),
                    form(str::from_utf8(&bytes.unwrap()).unwrap()),
                )
                .unwrap();
            }
        }
        assert_eq!(run(&project), wanted);
    }
}
