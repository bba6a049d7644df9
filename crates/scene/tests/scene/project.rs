use belfry_scene::{Picture, components::Sprite};

use crate::*;

fn with_tiles() -> Folder {
    let root = r#"name: "map", components: {
        "TilemapComponent": (map: "art/a.tilemap.ron"),
        "SpriteComponent": (texture: "artful/a.png"),
    }"#;
    Folder::with(&[
        (
            SCENE,
            &scene_file(&[
                ("1", root),
                ("2", r#"name: "box", parent: "1", prefab: "scenes/box.ron""#),
            ]),
        ),
        (
            "scenes/box.ron",
            &scene_file(&[("1", r#"components: {"SpriteComponent": (texture: "art/box.png")}"#)]),
        ),
        ("art/a.tilemap.ron", r#"(version: 1, tilesets: ["art/a.tileset.ron"], layers: [()])"#),
        (
            "art/a.tileset.ron",
            r#"(version: 1, picture: "art/a.png", tiles: {"9": (picture: "art/9.png")})"#,
        ),
    ])
}

#[test]
fn a_project_and_its_scene_are_found_from_any_path_inside() {
    let folder = with_tiles();
    let root = folder.project.root();
    assert_eq!(Project::find(&root.join("scenes/../assets/art")), Ok(folder.project.clone()));
    assert_eq!(folder.project.scene_at(root), Ok(path(SCENE)));
    assert_eq!(folder.project.scene_at(&root.join("scenes/box.ron")), Ok(path("scenes/box.ron")));
    let not_a_scene = folder.project.scene_at(&root.join("assets/art/a.tilemap.ron"));
    assert!(not_a_scene.unwrap_err().cause.starts_with("not a scene"));
}

#[test]
fn only_changed_files_are_saved() {
    let folder = with_tiles();
    let (saved, mut document) = (folder.load(), folder.load());
    assert_eq!(folder.project.save(&document, Some(&saved)), Ok(Vec::new()));
    document.tilemap_mut(&path("art/a.tilemap.ron")).unwrap().layers[0].solid = true;
    assert_eq!(folder.project.save(&document, Some(&saved)), Ok(vec![path("art/a.tilemap.ron")]));
    assert_eq!(folder.load(), document);
}

#[test]
fn a_broken_tileset_is_reported_and_never_overwritten() {
    let folder = with_tiles();
    folder.put("art/a.tileset.ron", "(version: 1,\ncolumns: 0)");
    let Loaded { document, errors } = folder.try_load().unwrap();
    assert!(errors[0].to_string().starts_with("assets/art/a.tileset.ron:2:10: `columns` takes"));
    folder.save(&document);
    assert_eq!(folder.text("art/a.tileset.ron"), "(version: 1,\ncolumns: 0)");
    assert!(folder.text("art/a.tilemap.ron").contains("a.tileset.ron"));
}

#[test]
fn every_reference_follows_a_moved_folder() {
    let mut document = with_tiles().load();
    document.follow_move(&path("art"), &path("new"));
    document.follow_move(&path("scenes"), &path("scenes/old"));
    let files = document.files();
    let all: String = files.iter().map(|file| document.file_text(file).unwrap()).collect();
    for moved in ["new/a.tilemap.ron", "new/a.tileset.ron", "scenes/old/box.ron"] {
        assert!(files.contains(&path(moved)) && all.contains(moved), "{moved}");
    }
    assert!(["new/a.png", "new/9.png", "artful/a.png"].iter().all(|name| all.contains(name)));
    assert!(!all.contains("\"art/") && !all.contains("overrides"));
    assert_eq!(node(&document, "box").get::<Sprite>().unwrap().texture, Some(path("new/box.png")));
}

#[test]
fn a_save_that_fails_for_one_file_writes_none() {
    let folder = with_tiles();
    let (text, entries) = (folder.text(SCENE), folder.project.entries());
    for blocked in ["scenes/box.ron/b.ron", "assets/art"] {
        let error =
            folder.project.write(&[(path(SCENE), "new"), (path(blocked), "new")]).unwrap_err();
        assert!(error.cause.starts_with("not saved"), "{error}");
        assert_eq!((folder.text(SCENE), folder.project.entries()), (text.clone(), entries.clone()));
    }
    assert_eq!(fs::read_dir(folder.project.root().join("scenes")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_neither_read_nor_written() {
    let (folder, other) = (with_tiles(), with_tiles());
    std::os::unix::fs::symlink(other.project.root(), folder.project.root().join("assets/out"))
        .unwrap();
    let file = path("out/assets/art/a.tilemap.ron");
    assert!(folder.project.read(&file).unwrap_err().cause.contains("leads out"));
    assert!(folder.project.write(&[(file, "new")]).unwrap_err().cause.contains("leads out"));
}

#[test]
fn files_and_pictures_past_their_limits_are_refused() {
    let folder = with_tiles();
    let file = fs::File::create(folder.project.file(&path(SCENE))).unwrap();
    file.set_len((256 << 20) + 1).unwrap();
    assert!(folder.try_load().unwrap_err().cause.contains("limit of 256 MiB"));

    let of_width = |width| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbaImage::new(width, 1).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        Picture::decode(bytes.get_ref()).map(|picture| picture.size().x)
    };
    assert_eq!(of_width(65535), Ok(65535));
    assert!(of_width(65536).unwrap_err().to_string().contains("limit of 65535"));
}
