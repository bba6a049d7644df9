use std::{fs, path::Path};

use belfry_import::{Template, new_project};
use belfry_scene::components::{Camera, CharacterBody};
use glam::DVec2;

use crate::{assert_says, contents, node, part, tilemap};

#[test]
fn an_empty_project_is_a_knight_on_a_floor_named_after_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let project = new_project(&folder.path().join("games/Château 2"), Template::Empty).unwrap();
    let document =
        project.load(&project.scene_at(project.root()).unwrap()).unwrap().whole().unwrap();
    assert_eq!(document.settings.name, "Château 2");
    assert_eq!(part::<CharacterBody>(&document, "knight").size, DVec2::new(12.0, 30.0));
    assert_eq!(part::<Camera>(&document, "camera").follow, document.scene.find("knight").ok());
    let (map, feet) = (tilemap(&document, "tiles"), node(&document, "knight").position);
    let is_tile = |at| !map.layers[0].cells.get(map.cell_at(&map.layers[0], at)).is_empty();
    assert!(is_tile(feet) && !is_tile(feet - DVec2::Y));
    assert!(project.root().join("assets/art/knight.png").is_file());
    assert!(project.entries().iter().filter(|(_, is_folder)| !is_folder).count() + 3 <= 20);
    assert!(!project.root().join("scenes/tower.ron").exists());
    assert_eq!(
        fs::read_to_string(project.root().join(".gitignore")).unwrap(),
        ".belfry/\n/export/\n"
    );
}

#[test]
fn the_tower_template_is_the_repositorys_own_project() {
    let folder = tempfile::tempdir().unwrap();
    let project = new_project(folder.path(), Template::Tower).unwrap();
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for top in ["assets", "scenes", "scripts"] {
        for (file, bytes) in contents(&repository.join(top)) {
            let name = file.strip_prefix(&repository).unwrap();
            let is_hidden = name.to_string_lossy().contains("/.");
            assert!(is_hidden || fs::read(project.root().join(name)).ok() == bytes, "{name:?}");
        }
    }
    project.load(&project.scene_at(project.root()).unwrap()).unwrap().whole().unwrap();
}

#[test]
fn a_new_project_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("assets/art")).unwrap();
    fs::write(folder.path().join("assets/art/stone.png"), "mine").unwrap();
    let before = contents(folder.path());
    let error = new_project(folder.path(), Template::Tower).unwrap_err();
    assert_says(&error.to_string(), "stone.png: it exists already");
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn templates_are_known_by_name() {
    for template in Template::ALL {
        assert_eq!(template.to_string().parse(), Ok(*template));
    }
    assert_says(&"towr".parse::<Template>().unwrap_err().to_string(), "tower");
}
