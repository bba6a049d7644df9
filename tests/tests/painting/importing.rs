use super::*;

const LEVEL: &str = "#....#\n#.S.H#\n##==##\n";

fn wait_for_scene(editor: &mut Driver, stem: &str) {
    editor.wait_until("the import opens", |editor| editor.document().path.stem() == stem);
    editor.frames(2);
}

#[test]
fn a_pasted_level_becomes_a_scene_and_copies_back_out() {
    let (_scratch, mut editor) = blank();
    editor.paste(LEVEL);
    editor.fill("Level name", "keep");
    editor.fill("Cell", "30");
    editor.click("Import");
    wait_for_scene(&mut editor, "keep");
    assert_eq!(editor.node("knight").position, glam::DVec2::new(75.0, 60.0));
    editor.command("Copy map as text level");
    assert_eq!(editor.clipboard, LEVEL);
    editor.command("Copy map as save code");
    assert_eq!(editor.clipboard, LEVEL.replace('\n', ""));
}

#[test]
fn a_save_code_of_the_wrong_width_is_asked_about_again() {
    let (scratch, mut editor) = blank();
    let before = scratch.project.entries();
    editor.paste(&LEVEL.replace('\n', ""));
    editor.click("Import");
    editor.wait_until("the dialog is back", |editor| editor.has("Columns"));
    assert_eq!(scratch.project.entries(), before);
    editor.fill("Columns", "6");
    editor.click("Import");
    wait_for_scene(&mut editor, "level");
    editor.command("Copy map as text level");
    assert_eq!(editor.clipboard, LEVEL);
}

#[test]
fn a_dropped_map_opens_and_a_refused_one_says_why() {
    let (scratch, mut editor) = blank();
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(scratch.file("art/stone.png"), folder.path().join("stone.png")).unwrap();
    let mut drop_map = |name: &str, orientation: &str| {
        let text = format!(
            r#"<map orientation="{orientation}" width="2" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" columns="8" tilecount="64">
            <image source="stone.png" width="128" height="128"/></tileset>
            <layer name="walls" width="2" height="1"><data encoding="csv">3,14</data></layer>
            <foglayer id="9" name="fog"/></map>"#
        );
        std::fs::write(folder.path().join(name), text).unwrap();
        editor.drop_file(&folder.path().join(name));
    };
    drop_map("slanted.tmx", "isometric");
    drop_map("crypt.TMX", "orthogonal");
    editor.wait_until("the dialog opens", |editor| editor.has("Role of walls"));
    editor.click("Import");
    wait_for_scene(&mut editor, "crypt");
    assert!(editor.says("isometric") && editor.says("with 1 warning") && editor.has("Layer walls"));
}
