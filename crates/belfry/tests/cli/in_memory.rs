//! A game plays from files in memory as it does from a folder.

use std::path::Path;

use belfry_render::Pictures;
use belfry_runtime::{Input, Take, World};
use belfry_scene::{
    AssetKind, AssetPath, MemoryFiles, Node, Project, Scene, Settings, components::Sprite,
};
use belfry_script::Scripts;

fn path(name: &str) -> AssetPath {
    AssetPath::new(name).unwrap()
}

/// The state's hash and the events at each step of a take.
fn replayed(project: &Project, take: &AssetPath) -> Vec<(u64, String)> {
    let (take, scripts) = (Take::load(project, take).unwrap(), Scripts::load(project));
    let mut document = project.load(&take.scene).unwrap().whole().unwrap();
    let tape = take.prepare(project, &mut document, &scripts).unwrap();
    let mut world = World::start(project, document, scripts);
    let step = |_| {
        world.step(tape.input_after(world.steps()));
        (world.hash(), format!("{:?}", world.events()))
    };
    (0..take.steps().min(200)).map(step).collect()
}

#[test]
fn the_tower_is_the_same_in_memory_as_in_its_folder() {
    let folder = Project::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    let memory = Project::in_memory(belfry_import::tower_files());
    assert_eq!(memory.entries(), folder.entries());
    assert_eq!(memory.to_memory().unwrap(), folder.to_memory().unwrap());
    assert_eq!(memory.first_scene().unwrap(), folder.first_scene().unwrap());

    let takes = memory.files_of(AssetKind::Take);
    assert!(takes.len() > 20);
    for take in takes.iter().step_by(5) {
        assert_eq!(replayed(&memory, take), replayed(&folder, take), "{take}");
    }
    let knight = path("art/knight.png");
    assert!(
        *Pictures::new(memory.clone()).get(&knight).unwrap() == folder.picture(&knight).unwrap()
    );
    belfry_player::check_sound(&memory, &path("sounds/jump.wav")).unwrap();
}

#[test]
fn a_script_spawns_a_scene_that_is_only_in_memory() {
    let mut files = MemoryFiles::default();
    files.insert(Settings::FILE, Settings::default().to_text().into_bytes());
    let coin = Scene::new(Node::new("coin").with(Sprite::default()));
    let document = belfry_scene::Document::new(path("scenes/coin.ron"), coin, Default::default());
    files.insert("scenes/coin.ron", document.scene_text(&document.scene).into_bytes());
    let main = r#"(version: 1, nodes: {"1": (name: "root", components: {"Mint": ()})})"#;
    files.insert("scenes/main.ron", main.as_bytes());
    let script = "component Mint {\r\n fn loop() { spawn(\"coin\", position()); }\r\n}";
    files.insert("scripts/mint.rgs", format!("\u{feff}{script}").into_bytes());

    let project = Project::in_memory(files);
    let scripts = Scripts::load(&project);
    assert_eq!(scripts.errors().to_vec(), []);
    let document = project.load(&path("scenes/main.ron")).unwrap().whole().unwrap();
    let mut world = World::start(&project, document, scripts);
    world.step(Input::default());
    assert!(world.find("coin").is_ok(), "{:?}", world.events());
}

#[test]
fn files_in_memory_are_listed_and_missed_as_a_folders_are_and_never_written() {
    let mut files = MemoryFiles::default();
    for name in ["assets/art/a.png", "assets/.cache/b.png", "scenes/a.ron", "scenes-old/b.ron"] {
        files.insert(name, b"\xff");
    }
    let project = Project::in_memory(files);
    let listed = [("art", true), ("art/a.png", false), ("scenes", true), ("scenes/a.ron", false)];
    assert_eq!(project.entries(), listed.map(|(name, is_folder)| (path(name), is_folder)));
    assert!(
        project.has(&path("art")) && !project.has_file(&path("art")) && !project.has(&path("ar"))
    );
    let cause = |name| project.read_text(&path(name)).unwrap_err().to_string();
    assert_eq!(cause("art/b.png"), "assets/art/b.png: the file is missing");
    assert_eq!(cause("art"), "assets/art: not a file");
    assert!(cause("scenes/a.ron").contains("line 1 is not UTF-8"));

    let new = path("scenes/new.ron");
    assert!(project.write(&[(new.clone(), "")]).unwrap_err().cause.contains("in memory"));
    assert!(project.file_inside(&new).is_err() && project.make_room_for_local("views").is_err());
}
