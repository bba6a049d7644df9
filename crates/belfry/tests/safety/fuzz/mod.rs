//! Every reader, given damaged files. `fuzz/README.md` says how to run it for longer.

mod mutate;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use belfry_runtime::{Input, Take, World};
use belfry_scene::{AssetKind, Picture, Settings, tiles::Tileset};
use belfry_script::Scripts;

use super::*;

const DEFAULT_CASES: u64 = 60;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Gives `read` the file as it is, the cases kept for it, and then damaged copies. `read` says
/// whether it took the file, and panics if it was taken wrongly.
fn fuzz(file: &Path, read: impl Fn(&[u8]) -> bool) {
    let (seed, name) = (fs::read(file).unwrap(), file.file_name().unwrap().to_str().unwrap());
    assert!(read(&seed), "{name} itself is refused");
    for (case, bytes) in contents(&in_repository("fuzz/cases")) {
        if case.to_string_lossy().ends_with(&format!("-{name}")) {
            read(&bytes.unwrap());
        }
    }
    let (first, mut failed) = (setting("BELFRY_FUZZ_FROM").unwrap_or(0), Vec::new());
    for case in first..first + setting("BELFRY_FUZZ_CASES").unwrap_or(DEFAULT_CASES) {
        let bytes = mutate::mutate(&mut fastrand::Rng::with_seed(case), &seed);
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{case}-{name}"));
        // Written first, so that it is there after a hang or an abort too.
        fs::write(&kept, &bytes).unwrap();
        let started = Instant::now();
        match catch_unwind(AssertUnwindSafe(|| read(&bytes))) {
            Err(_) => failed.push(kept),
            Ok(_) if started.elapsed() > Duration::from_secs(5) => {
                eprintln!("slow: {}", kept.display())
            }
            Ok(_) => fs::remove_file(kept).unwrap(),
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

/// What Belfry saves of a file that it took must read back, and be saved the same again.
fn is_saved_stably(text: String, again: impl Fn(&str) -> String) {
    assert!(again(&text) == text, "saving it twice gives two texts");
}

fn run(project: &Project, document: Document, scripts: Scripts) {
    belfry_edit::problems::find(&document, scripts.tables(), &|_| true);
    let mut world = World::start(project, document, scripts);
    (0..3).for_each(|_| world.step(Input::default()));
}

/// Damages one file of the small project, and loads, saves and runs `scene`.
fn fuzz_in_project(path: &str, scene: &str) {
    let ((_folder, project), path, scene) = (small_project(), asset(path), asset(scene));
    let (file, scripts) = (project.file(&path), Scripts::load(&project));
    fuzz(&file, |bytes| {
        fs::write(&file, bytes).unwrap();
        let Ok(document) = project.load(&scene).and_then(|loaded| loaded.whole()) else {
            return false;
        };
        let text = document.file_text(&path).unwrap_or_default();
        match path.kind() {
            _ if path.as_str() == Settings::FILE => {
                is_saved_stably(text, |text| Settings::from_text(text).unwrap().to_text())
            }
            _ if text.is_empty() => {}
            Some(AssetKind::Tilemap) => {
                is_saved_stably(text, |text| Tilemap::from_text("", text).unwrap().to_text())
            }
            Some(AssetKind::Tileset) => {
                is_saved_stably(text, |text| Tileset::from_text("", text).unwrap().to_text())
            }
            _ => is_saved_stably(text, |text| {
                document.scene_text(&document.scene_from_text("", text).unwrap())
            }),
        }
        run(&project, document, scripts.clone());
        true
    });
}

#[test]
fn scenes() {
    fuzz_in_project(ROOM, ROOM);
    fuzz_in_project("scenes/prefabs/lamp.ron", ROOM);
    fuzz_in_project("scenes/components.ron", "scenes/components.ron");
}

#[test]
fn tilemaps_tilesets_and_settings() {
    for path in [MAP, "art/room.tileset.ron", Settings::FILE] {
        fuzz_in_project(path, ROOM);
    }
}

#[test]
fn takes() {
    let (_folder, project) = small_project();
    let (document, scripts) =
        (project.load(&asset(ROOM)).unwrap().document, Scripts::load(&project));
    fuzz(&project.file(&asset("scenes/takes/walk.ron")), |bytes| {
        let Ok(take) = Take::from_text("", &String::from_utf8_lossy(bytes)) else { return false };
        is_saved_stably(take.to_text(), |text| Take::from_text("", text).unwrap().to_text());
        let mut steps = 0..40;
        take.replay(&project, document.clone(), &scripts, || steps.next().is_some());
        true
    });
}

#[test]
fn scripts() {
    let ((_folder, project), path) = (small_project(), asset("scripts/lamp.rgs"));
    let document = project.load(&asset(ROOM)).unwrap().document;
    fuzz(&project.file(&path), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let scripts = Scripts::default().with_source(&path, &text);
        let errors = scripts.check(&path, &text, &document.settings);
        run(&project, document.clone(), scripts);
        errors.is_empty()
    });
}

#[test]
fn aseprite_files() {
    fuzz(&in_repository("fuzz/seeds/sprite.aseprite"), |bytes| Picture::decode(bytes).is_ok());
}

#[test]
fn imports() {
    for name in ["level.txt", "map.tmx", "map.tmj", "world.ldtk"] {
        let folder = tempfile::tempdir().unwrap();
        put(folder.path(), &contents(&in_repository("fuzz/seeds")));
        let (file, root) = (folder.path().join(name), folder.path().join("project"));
        fuzz(&file, |bytes| {
            fs::write(&file, bytes).unwrap();
            fs::remove_dir_all(&root).ok();
            put(
                &root,
                &[(Settings::FILE.into(), Some(Settings::default().to_text().into()))].into(),
            );
            let project = Project::find(&root).unwrap();
            let imported = belfry_import::import(&file, &project, &Default::default(), &mut drop);
            for scene in imported.iter().flat_map(|imported| &imported.scenes) {
                run(&project, project.load(scene).unwrap().whole().unwrap(), Scripts::default());
            }
            imported.is_ok()
        });
    }
}
