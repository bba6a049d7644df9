use belfry_edit::tiles::rules::redraw;
use belfry_scene::tiles::Cell;
use serde_json::{Value, json};

use crate::{cells, maps::*, tilemap};

/// A row of four cells. Tile 1 goes on a left end and, flipped, on a right end; tile 2 on the others.
fn project(level: &str, values: [u32; 4], baked: &[(u32, u32, u8)]) -> String {
    let rule = |uid, pattern: Value, tile| json!({"uid": uid, "pattern": pattern, "tileRectsIds": [[tile]], "breakOnMatch": true, "flipX": uid == 1, "outOfBoundsValue": 0});
    let groups = json!([
        {"uid": 8, "name": "snow", "isOptional": true, "rules": [rule(3, json!([7]), 3)]},
        {"uid": 9, "name": "walls", "rules": [rule(1, json!([0, 0, 0, -1_000_001, 2000, 0, 0, 0, 0]), 1), rule(2, json!([7]), 2)]},
    ]);
    let tiles = Vec::from_iter(
        baked
            .iter()
            .map(|(x, tile, flips)| json!({"px": [x * 16, 0], "src": [tile * 16, 0], "f": flips})),
    );
    let layer = json!({"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 3, "__cWid": 4, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 1, "intGridCsv": values, "autoLayerTiles": tiles});
    let definitions = json!({
        "tilesets": [{"uid": 1, "identifier": "Set", "relPath": "sheet.png", "pxWid": 64, "pxHei": 16, "tileGridSize": 16}],
        "layers": [{"uid": 3, "identifier": "Walls", "intGridValues": [{"value": 7, "color": "#804020", "groupUid": 1}], "autoRuleGroups": groups}],
    });
    json!({"defs": definitions, "levels": [{"identifier": level, "iid": "x", "pxWid": 64, "pxHei": 16, "layerInstances": [layer]}]}).to_string()
}

#[test]
fn painting_goes_on_by_the_rules_and_an_update_redraws_where_both_painted() {
    let bench = bench();
    bench.import("a.ldtk", project("Cave", [0, 7, 0, 0], &[(1, 1, 0)])).unwrap();
    bench.edit("scenes/a/Cave.ron", |document| {
        let map = document.tilemap_mut(&path("art/a/Cave.tilemap.ron")).unwrap();
        let before = map.clone();
        map.layers[0].cells.set((2, 0).into(), Cell::new(0, 0).unwrap());
        redraw(map, &before).unwrap();
        assert_eq!(cells(&map.layers[1]), "1,0=1:1 2,0=1:1x");
    });
    // The level is renamed too, and keeps its scene.
    bench.update("a.ldtk", &project("Pit", [7, 7, 0, 0], &[(0, 1, 0), (1, 1, 1)]));
    assert_eq!(
        cells(&tilemap(&bench.scene("scenes/a/Cave.ron"), "tilemap").layers[1]),
        "0,0=1:1 1,0=1:2 2,0=1:1x"
    );
}
