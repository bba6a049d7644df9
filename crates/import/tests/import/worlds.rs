use belfry_runtime::World;
use glam::dvec2;
use serde_json::json;

use crate::{assert_says, maps::*};

fn places(bench: &crate::Bench, world: &str) -> Vec<String> {
    let mut places = Vec::from_iter(
        bench.scene(world).scene.levels().map(|(_, path, at)| format!("{} {at}", path.stem())),
    );
    places.sort();
    places
}

#[test]
fn walking_off_a_map_enters_its_neighbour_with_no_step_lost() {
    let bench = bench();
    bench.put("west.tmx", room(""));
    bench.put("east.tmx", map(&["....", "....", "####"], ""));
    let maps = json!({"maps": [{"fileName": "west.tmx", "x": -192, "y": 0}, {"fileName": "east.tmx", "x": 0, "y": 16}]});
    let imported = bench.import("land.world", maps.to_string()).unwrap();
    assert_eq!(
        format!("{:?}", imported.scenes),
        r#"["scenes/land/west.ron", "scenes/land/east.ron"]"#
    );
    assert_eq!(bench.project.files_of(belfry_scene::AssetKind::Tileset).len(), 1);
    let mut world = bench.start("scenes/land/west.ron");
    let in_world = |world: &World| {
        player(world)
            + if world.scene_path().stem() == "west" {
                dvec2(-192.0, 0.0)
            } else {
                dvec2(0.0, 16.0)
            }
    };
    let start = in_world(&world);
    hold(&mut world, "right", 90);
    assert_eq!(world.scene_path().stem(), "east");
    assert!((in_world(&world) - start - dvec2(192.0, 0.0)).length() < 1e-6);
    hold(&mut world, "left", 90);
    assert!(world.scene_path().stem() == "west" && (in_world(&world) - start).length() < 1e-6);
}

#[test]
fn a_fall_goes_on_at_its_speed_in_the_map_below() {
    let bench = bench();
    bench.put("m_0_0.tmx", map(&["....", "....", "##.."], ""));
    bench.put("m_0_1.tmx", map(&["....", "....", "####"], ""));
    let patterns = json!({"patterns": [{"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 64, "multiplierY": 48}]});
    bench.import("land.world", patterns.to_string()).unwrap();
    assert_eq!(places(&bench, "scenes/land/shared/world.ron"), ["m_0_0 [0, 0]", "m_0_1 [0, 48]"]);
    let mut world = bench.start("scenes/land/m_0_0.ron");
    hold(&mut world, "right", 12);
    let speed = |world: &World| world.body(world.find("player").unwrap()).unwrap().velocity.y;
    let mut last = 0.0;
    while world.scene_path().stem() == "m_0_0" && world.steps() < 60 {
        last = speed(&world);
        hold(&mut world, "", 1);
    }
    assert!(world.scene_path().stem() == "m_0_1" && speed(&world) > last && last > 0.0);
    assert_says(
        &bench.refusal("bad.world", r#"{"maps": [{"fileName": "gone.tmx"}]}"#),
        "the map `gone.tmx` is missing",
    );
}

#[test]
fn ldtk_layouts_place_their_levels_and_each_depth_is_a_world() {
    let level = |name, x, depth| json!({"identifier": name, "pxWid": 32, "pxHei": 16, "worldX": x, "worldY": 5, "worldDepth": depth, "layerInstances": []});
    let cases: [(_, &[_]); 3] = [
        ("GridVania", &["A [64, 5]", "B [0, 5]"]),
        ("LinearHorizontal", &["A [0, 0]", "B [32, 0]", "C [64, 0]"]),
        ("LinearVertical", &["A [0, 0]", "B [0, 16]", "C [0, 32]"]),
    ];
    for (layout, wanted) in cases {
        let (bench, levels) = (bench(), [level("A", 64, 0), level("B", 0, 0), level("C", 0, 1)]);
        bench
            .import(
                "a.ldtk",
                json!({"defs": {}, "worldLayout": layout, "levels": levels}).to_string(),
            )
            .unwrap();
        assert_eq!(places(&bench, "scenes/a/shared/world.ron"), wanted);
    }
}
