//! Nothing replaces a read-only file, even for root, whom the system would let.

use belfry_edit::{OpenScene, assets};

use super::*;

const REFUSAL: &str = "not saved: the file is read-only";

fn protect(project: &Project, path: &str) {
    let file = project.file(&asset(path));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
}

#[test]
fn format_names_a_read_only_file_and_formats_the_rest() {
    const UNTIDY: &str = "(version: 1, nodes: {\"1\": ()})";
    let (_folder, project) = small_project();
    let [kept, other] = ["scenes/kept.ron", "scenes/other.ron"].map(asset);
    project.write(&[(kept.clone(), UNTIDY), (other.clone(), UNTIDY)]).unwrap();
    protect(&project, kept.as_str());
    let (code, said) = belfry(&project, &["format"]);
    assert!(code == 1 && said.contains(&format!("{kept}: {REFUSAL}")), "{said}");
    assert_eq!(project.read_text(&kept).unwrap(), UNTIDY);
    assert_ne!(project.read_text(&other).unwrap(), UNTIDY);
}

#[test]
fn a_save_a_rename_or_a_restore_that_would_replace_one_changes_nothing() {
    let (_folder, project) = small_project();
    project.write(&[(asset(ROOM), project.read(&asset(ROOM)).unwrap())]).unwrap();
    protect(&project, ROOM);
    let before = contents(project.root());

    let mut open = OpenScene::open(&project, &asset(ROOM)).unwrap();
    let edited = open.history.change("Edit", |now| {
        paint(&mut now.document, 0, 9, 9);
        now.document.scene.remove(now.document.scene.find("lamp").unwrap())
    });
    edited.unwrap();
    let moved = assets::move_entry(&project, &asset(MAP), &asset("art/hall.tilemap.ron"));
    for said in [
        open.save().unwrap_err().to_string(),
        moved.unwrap_err().to_string(),
        belfry(&project, &["backups", ROOM, "--restore", "1"]).1,
    ] {
        assert!(said.contains(&format!("{ROOM}: {REFUSAL}")), "{said}");
    }
    assert!(open.is_unsaved() && contents(project.root()) == before);
}
