//! The real tower gives the figures that the tutorial quotes.

#![allow(clippy::unwrap_used)]

use std::path::Path;

use belfry_scene::{AssetKind, AssetPath, Project};
use belfry_script::Scripts;
use belfry_tests::figures;

fn tower() -> (Project, AssetPath) {
    let project = Project::find(Path::new(env!("CARGO_MANIFEST_DIR"))).unwrap();
    (project, AssetPath::new("scenes/tower.ron").unwrap())
}

macro_rules! runs {
    ($($run:ident),*) => {$(
        #[test]
        fn $run() {
            let (project, scene) = tower();
            figures::$run(&project, &scene);
        }
    )*};
}

runs!(jump, ice, crate_on_ice, tar_seam, drum, belt, crane, rack, plunge, stroke);

#[test]
fn a_clone_stepped_beside_its_original_has_the_same_hash() {
    let (project, scene) = tower();
    let keys = "right:0..125 action:230..231 action:300..301";
    let (original, holds) = figures::begin(&project, &scene, "149,448", keys);
    let mut worlds = vec![original];
    let mut hashes = std::collections::BTreeSet::new();
    for step in 0..400 {
        // Step 231 has a word on its way.
        if [0, 100, 231, 250].contains(&step) {
            worlds.push(worlds[0].clone());
        }
        worlds.iter_mut().for_each(|world| world.step(holds.input_after(step)));
        let hash = worlds[0].hash();
        assert!(worlds.iter().all(|world| world.hash() == hash), "step {step}");
        assert!(hashes.insert(hash));
    }
}

#[test]
fn the_projects_scripts_have_no_mistakes() {
    let (project, _) = tower();
    let (scripts, settings) = (Scripts::load(&project), project.settings().unwrap());
    assert!(scripts.tables().contains_key("MagnetLever"));
    for path in project.files_of(AssetKind::Script) {
        assert_eq!(scripts.check(&path, &project.read_text(&path).unwrap(), &settings), []);
    }
}
