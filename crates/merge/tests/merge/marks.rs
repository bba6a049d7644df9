//! Files as plain git leaves them, when git itself is no longer there to ask.

use crate::*;

const DIFF3: &str = r#"(version: 1, nodes: {
"1": (
<<<<<<< HEAD
    name: "hall",
    position: (1, 1),
    rotation: 2,
||||||| 1b2c3d4
    name: "room",
    position: (1, 1),
=======
    name: "room",
    position: (2, 2),
    rotation: 3,
    visible: false,
>>>>>>> art
),
<<<<<<< HEAD
"2": (parent: "1"),
||||||| 1b2c3d4
=======
"3": (parent: "1"),
>>>>>>> art
})"#;

fn two_way() -> String {
    let parts = DIFF3.split("|||||||").enumerate();
    parts
        .map(|(at, part)| &part[if at == 0 { 0 } else { part.find("=======").unwrap() }..])
        .collect()
}

#[test]
fn with_the_base_only_what_both_changed_is_asked() {
    for text in [DIFF3.into(), DIFF3.replace('\n', "\r\n")] {
        let file = MarkedFile::from_text("a", &text).unwrap();
        assert!(!file.lacks_base() && file.labels == ["HEAD", "art"]);
        assert_eq!(questions(&file.merge), ["room › Rotation: 2.0 | 3.0"]);
        let merged = squeezed(&taking(&file.merge, Side::Theirs));
        assert_has(
            &merged,
            &["\"hall\", position: (2.0, 2.0), rotation: 3.0, visible: false", "\"02\"", "\"03\""],
        );
    }
}

#[test]
fn without_it_what_one_side_has_is_kept_and_other_differences_are_asked() {
    let file = MarkedFile::from_text("a", &two_way()).unwrap();
    assert!(file.lacks_base());
    assert_eq!(questions(&file.merge).len(), 3);
    assert_has(
        &squeezed(&taking(&file.merge, Side::Ours)),
        &["visible: false", "\"02\"", "\"03\""],
    );
}

#[test]
fn an_error_in_one_side_has_its_line_in_the_marked_file() {
    for (old, new, said) in [
        ("visible: false", "visible: 7", "a:14:14: `visible` takes"),
        ("\"3\": (parent: \"1\"),\n>>>>>>> art\n", "", "a:17:1: this conflict mark lacks"),
    ] {
        let error = MarkedFile::from_text("a", &edited(DIFF3, &[(old, new)])).unwrap_err();
        assert!(error.to_string().starts_with(said), "{error}");
    }
    assert!(!belfry_merge::has_marks("(version: 1) /*\n<<<<<<< a\n*/"));
}
