use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable, by};

use super::*;

/// Whether that heading is at the top of the manual's page.
fn is_open_at(editor: &Driver, heading: &str) -> bool {
    let top = editor.all("Search the manual")[0];
    let mut found = editor.harness.query_all(by().label(heading).include_labels());
    found.any(|it| {
        it.accesskit_node().role() == egui::Role::Label
            && (it.rect().top() - top.top()).abs() < 30.0
            && it.rect().left() > top.right()
            && it.rect().left() < top.right() + 40.0
    })
}

#[test]
fn the_manual_has_every_page_and_the_keys_and_is_searched() {
    let (_scratch, mut editor) = tower();
    editor.click("Help menu");
    editor.click("Keys");
    assert!(is_open_at(&editor, "Keys") && editor.has("Ctrl+Shift+S"));
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    for file in [docs.join("tutorial"), docs].iter().flat_map(|it| it.read_dir().unwrap()) {
        let file = file.unwrap().path();
        if file.extension().is_some_and(|it| it == "md") {
            let text = std::fs::read_to_string(&file).unwrap().replace('`', "");
            let title = text.lines().find_map(|line| line.strip_prefix("# ")).unwrap();
            assert!(editor.has(&format!("Read {title}")), "{title}");
            let lacks = |letter: &char| {
                !letter.is_ascii()
                    && !editor
                        .harness
                        .ctx
                        .fonts_mut(|it| it.has_glyph(&egui::FontId::proportional(13.0), *letter))
            };
            assert_eq!(text.chars().filter(lacks).collect::<String>(), "", "{title}");
        }
    }
    editor.fill("Search the manual", "terrains");
    assert!(is_open_at(&editor, "Terrains"));
    assert_eq!(editor.unnamed_controls(), [""; 0]);
    editor.click("Back");
    assert!(is_open_at(&editor, "Keys"));
    editor.fill("Search the manual", "xyzzy");
    assert!(editor.says("No section of the manual"));
}

#[test]
fn f1_opens_the_page_for_what_is_under_the_pointer() {
    let (_scratch, mut editor) = tower();
    editor.select("magnet");
    for (control, heading) in
        [("Effector Strength", "Effector"), ("Filter nodes", "Hierarchy"), ("Step", "Play")]
    {
        let at = editor.find(control).center();
        editor.hover(at);
        editor.press(Key::F1);
        editor.frames(3);
        assert!(is_open_at(&editor, heading), "{heading}");
    }
}
