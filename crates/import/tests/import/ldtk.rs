use belfry_scene::{
    components::{Area, Properties, Sprite},
    tiles::TileCollision,
};
use glam::DVec2;
use serde_json::{Value, json};

use crate::{Bench, assert_says, cells, node, part, tilemap};

fn definitions() -> Value {
    json!({
        "tilesets": [{"uid": 1, "identifier": "Rock", "relPath": "sheet.png", "pxWid": 32, "tileGridSize": 8}],
        "entities": [{"uid": 5, "width": 6, "height": 6, "tileRenderMode": "FitInside"}],
        "layers": [{"uid": 2}, {"uid": 3, "intGridValues": [
            {"value": 1, "identifier": "dirt", "color": "#804020"},
            {"value": 7, "identifier": "ladder", "color": "#ffffff"}]}],
    })
}

fn level(name: &str) -> Value {
    json!({"identifier": name, "pxWid": 16, "pxHei": 16, "__bgColor": "#102030", "bgRelPath": "sheet.png",
    "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [4, 0, 7, 8]},
    "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__pxTotalOffsetX": 2, "entityInstances": [
            {"__identifier": "Key", "defUid": 5, "px": [8, 16], "__pivot": [0.5, 1], "width": 4, "height": 12,
             "__tile": {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8}, "fieldInstances": [{"__identifier": "opens"}]}]},
        {"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 3, "__cWid": 2, "__cHei": 2, "__gridSize": 8,
         "__tilesetDefUid": 1, "intGridCsv": [0, 7, 1, 1], "autoLayerTiles": [
            {"px": [0, 8], "src": [8, 8], "f": 3}, {"px": [0, 8], "src": [0, 0], "f": 0},
            {"px": [8, 8], "src": [16, 0], "f": 1}, {"px": [8, 0], "src": [24, 0], "a": 0.5},
            {"px": [-3, 0], "src": [8, 0]}]},
        {"__identifier": "Fine", "__type": "IntGrid", "layerDefUid": 3, "__cWid": 4, "__cHei": 4, "__gridSize": 4,
         "intGrid": [{"coordId": 6, "v": 0}]},
    ]})
}

pub fn project() -> Value {
    json!({"jsonVersion": "1.5.3", "defs": definitions(), "levels": [level("Cave")]})
}

fn bench() -> Bench {
    let bench = Bench::new();
    bench.put_picture("sheet.png", 32, 16);
    bench
}

#[test]
fn values_collide_and_tiles_are_as_baked() {
    let (document, _) = bench().open("a.ldtk", project().to_string());
    let map = tilemap(&document, "tilemap_8px");
    let layers: Vec<_> = (map.layers.iter())
        .map(|it| (it.name.as_str(), it.solid, it.visible, it.opacity, it.offset.x, cells(it)))
        .collect();
    assert_eq!(
        layers,
        [
            ("Walls values", true, false, 1.0, 0.0, "1,0=1 0,1=0 1,1=0".into()),
            ("Walls", false, true, 1.0, 0.0, "0,1=1:5xy 1,1=1:2x".into()),
            ("Walls 2", false, true, 1.0, 0.0, "0,1=1:0".into()),
            ("Walls 3", false, true, 0.5, 0.0, "1,0=1:3".into()),
            ("Walls 4", false, true, 1.0, 5.0, "-1,0=1:1".into()),
        ]
    );
    let values = document.tilesets_of(map)[0].unwrap();
    assert_eq!(
        (values.tile(0).name.as_str(), values.tile(0).collision),
        ("dirt", TileCollision::Full)
    );
    assert_eq!((values.tile(1).ladder, values.tile(1).collision), (true, TileCollision::Nothing));
    let fine = &tilemap(&document, "tilemap_4px").layers[0];
    assert_eq!(
        (cells(fine), fine.solid, fine.visible, fine.sort_layer),
        ("2,1=0".into(), true, true, -2)
    );
}

#[test]
fn entities_and_backgrounds_become_nodes() {
    let (document, warnings) = bench().open("a.json", project().to_string());
    let key = document.scene.find("Things/Key").unwrap();
    assert_eq!(document.scene.world_position(key), DVec2::new(10.0, 16.0));
    assert_eq!(part::<Area>(&document, "Key").shape.offset, DVec2::new(0.0, -6.0));
    assert_eq!(part::<Sprite>(&document, "Key").size, DVec2::splat(4.0));
    assert_eq!(part::<Sprite>(&document, "background").size, DVec2::new(14.0, 16.0));
    assert_eq!(node(&document, "background").position, DVec2::X);
    assert_eq!(part::<Sprite>(&document, "background_colour").tint.to_string(), "#102030");
    assert_eq!((&*part::<Properties>(&document, "Key").values[0].name, &*warnings), ("opens", ""));
}

#[test]
fn every_world_and_external_level_gets_a_scene() {
    let bench = bench();
    let outside = json!({"identifier": "Cave", "pxWid": 16, "pxHei": 16, "layerInstances": null, "externalRelPath": "a/Cave.ldtkl"});
    let worlds = json!([{"identifier": "Up", "levels": [level("Cave")]}, {"identifier": "../Down", "levels": [outside]}]);
    let text = json!({"defs": definitions(), "levels": [], "worlds": worlds}).to_string();
    assert_says(&bench.refusal("a.ldtk", &text), "the level `a/Cave.ldtkl` is missing");
    bench.put("a/Cave.ldtkl", level("Cave").to_string());
    let imported = bench.import("a.ldtk", text).unwrap();
    assert_eq!(
        format!("{:?}", imported.scenes),
        r#"["scenes/a/Up-Cave.ron", "scenes/a/Down-Cave.ron"]"#
    );
    let [inside, outside] = [0, 1].map(|index| bench.load(&imported, index));
    assert_eq!(tilemap(&inside, "tilemap_8px"), tilemap(&outside, "tilemap_8px"));
}
