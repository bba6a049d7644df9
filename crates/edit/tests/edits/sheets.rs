//! Guessing the grids of the games' own sheets.

use std::{collections::BTreeMap, path::Path};

use belfry_edit::clips::guess_frame_size;
use belfry_scene::{
    AssetKind, Picture, Project,
    components::{Animation, Sprite},
};
use glam::UVec2;

#[test]
fn each_sheet_of_the_tower_and_the_lantern_is_cut_as_its_game_cuts_it() {
    let mut wrong = BTreeMap::new();
    for root in ["../..", "../../samples/lantern"] {
        let project = Project::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root)).unwrap();
        let mut sheets = BTreeMap::new();
        for (path, _) in project.entries().iter().filter(|it| it.0.kind() == Some(AssetKind::Scene))
        {
            for (_, node) in project.load(path).unwrap().document.scene.nodes() {
                let texture = node.get::<Sprite>().and_then(|it| it.texture.clone());
                sheets.extend(
                    texture.zip(node.get::<Animation>().map(|it| it.frame_size.as_uvec2())),
                );
            }
        }
        assert!(sheets.len() > 2);
        for (path, size) in sheets {
            let guess = guess_frame_size(&project.picture(&path).unwrap());
            wrong.extend((guess != size).then(|| (path.to_string(), (guess, size))));
        }
    }
    assert_eq!(wrong, BTreeMap::new());
}

#[test]
fn a_sheet_on_a_plain_ground_is_cut_and_a_lone_drawing_is_not() {
    let sheet = |columns: u32, ground: [u8; 4]| {
        let pixel = |x: u32, y: u32| {
            let is_drawn = (4..15).contains(&(x % 20)) && (3..27).contains(&(y % 30));
            image::Rgba(if is_drawn { [0, 0, 0, 255] } else { ground })
        };
        Picture::from(image::RgbaImage::from_fn(20 * columns, 30 * columns.min(2), pixel))
    };
    for picture in [sheet(5, [255, 0, 255, 255]), sheet(4, [0; 4]), sheet(1, [0; 4])] {
        assert_eq!(guess_frame_size(&picture), UVec2::new(20, 30));
    }
}
