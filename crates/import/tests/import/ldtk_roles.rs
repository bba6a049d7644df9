//! What LDtk's layers, values and entities come to do, and the projects that are odd.

use belfry_scene::{
    Document,
    components::{Hazard, Ladder, Parallax},
};
use glam::{DVec2, IVec2};
use image::{RgbaImage, imageops};
use serde_json::{Value, json};

use crate::{
    Bench, assert_says,
    collision::{acts, bench},
    node, part, tilemap,
};

/// Each layer is its definition and its instance in one, from front to back.
fn open(bench: &Bench, tags: Value, layers: &[Value]) -> (Document, String) {
    let filled_in = |(uid, layer): (u32, &Value)| {
        let mut whole = json!({"uid": uid, "layerDefUid": uid, "identifier": layer["__identifier"], "__gridSize": 16, "__cWid": 4, "__cHei": 1});
        whole.as_object_mut().unwrap().extend(layer.as_object().unwrap().clone());
        whole
    };
    let layers: Vec<_> = (0..).zip(layers).map(filled_in).collect();
    let sheet = json!({"uid": 90, "identifier": "Art", "relPath": "art.png", "pxWid": 112, "pxHei": 16, "tileGridSize": 16, "enumTags": tags});
    let level = json!({"identifier": "L", "pxWid": 64, "pxHei": 16, "layerInstances": layers});
    bench.open(
        "a.ldtk",
        json!({"defs": {"layers": layers, "tilesets": [sheet]}, "levels": [level]}).to_string(),
    )
}

fn grid(name: &str, values: &[&str], cells: [u32; 4]) -> Value {
    let values: Vec<_> = (1..)
        .zip(values)
        .map(|(value, name): (u32, _)| json!({"value": value, "identifier": name}))
        .collect();
    json!({"__identifier": name, "__type": "IntGrid", "intGridValues": values, "intGridCsv": cells})
}

fn tiles(name: &str, numbers: &[i32]) -> Value {
    let tiles: Vec<_> = (0..)
        .zip(numbers)
        .map(|(x, number)| json!({"px": [x * 16, 0], "src": [number * 16, 0]}))
        .collect();
    json!({"__identifier": name, "__type": "Tiles", "__tilesetDefUid": 90, "gridTiles": tiles})
}

fn row(document: &Document) -> [String; 4] {
    [0, 1, 2, 3].map(|x| acts(document, x, 0))
}

#[test]
fn a_tiles_layer_is_solid_by_its_name_its_tags_or_being_alone() {
    for name in ["Ground", "Tiles"] {
        assert_eq!(
            row(&open(&bench(), json!([]), &[tiles(name, &[0, 1])]).0),
            ["solid", "solid", "", ""]
        );
    }
    let tags = json!([{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Ladders", "tileIds": [2]}]);
    assert_eq!(
        row(&open(&bench(), tags, &[tiles("Tiles", &[0, 1, 2])]).0),
        ["solid", "", "ladder", ""]
    );
}

#[test]
fn beside_a_solid_grid_other_layers_are_scenery() {
    let walls = grid("Walls", &["wall", "platform", "spikes"], [1, 2, 3, 0]);
    let layers = [grid("Timber", &["post"], [0, 0, 0, 1]), tiles("Ground", &[0, 0, 0, 0]), walls];
    let (document, warnings) = open(&bench(), json!([]), &layers);
    assert_eq!(row(&document), ["solid", "one-way", "hazard", ""]);
    for guess in [
        "scenery for the layer `Timber`",
        "scenery for the layer `Ground`",
        "one-way for the value `Walls.platform`",
    ] {
        assert_says(&warnings, guess);
    }
}

#[test]
fn a_value_that_says_nothing_is_solid_and_listed() {
    let (document, warnings) =
        open(&bench(), json!([]), &[grid("Level", &["goo", "water"], [1, 2, 0, 0])]);
    assert_eq!(row(&document), ["solid", "", "", ""]);
    assert_says(&warnings, "guessed solid for the value `Level.goo`");
}

#[test]
fn entities_hurt_and_are_climbed() {
    let entity = |name| json!({"__identifier": name, "px": [0, 0], "width": 16, "height": 32});
    let layer = json!({"__identifier": "Entities", "__type": "Entities", "entityInstances": [entity("Spikes"), entity("Ladder"), entity("Chest")]});
    let (document, _) = open(&bench(), json!([]), &[layer]);
    assert!(node(&document, "Spikes").get::<Hazard>().is_some());
    assert_eq!(part::<Ladder>(&document, "Ladder").size, DVec2::new(16.0, 32.0));
    let kinds = node(&document, "Chest").components.iter().map(|it| it.owner().label().to_owned());
    assert_eq!(Vec::from_iter(kinds), ["Area", "Properties"]);
}

#[test]
fn a_layer_keeps_its_parallax() {
    let mut far = tiles("Far", &[0]);
    (far["parallaxFactorX"], far["parallaxScaling"]) = (json!(0.25), json!(false));
    let (document, _) = open(&bench(), json!([]), &[far]);
    assert_eq!(part::<Parallax>(&document, "Far").factor, DVec2::new(0.75, 1.0));
    assert_eq!(node(&document, "Far").position, DVec2::new(32.0, 8.0));
    assert_eq!(tilemap(&document, "Far").layers[0].offset, DVec2::new(-32.0, -8.0));
}

#[test]
fn a_deleted_tileset_and_an_unknown_layer_cost_only_themselves() {
    let old = json!({"__identifier": "Old", "__type": "Tiles", "__tilesetDefUid": null, "gridTiles": [{"px": [0, 0], "src": [-1, -1]}]});
    let new = json!({"__identifier": "New", "__type": "Voxels"});
    let (document, warnings) = open(&bench(), json!([]), &[old, new, tiles("Ground", &[0])]);
    assert_eq!(acts(&document, 0, 0), "solid");
    assert_says(&warnings, "the tiles of deleted tilesets, on the layers: `Old`");
    assert_says(&warnings, "layers of unknown types: `New`");
}

#[test]
fn tiles_nudged_at_random_look_the_same_on_one_layer_and_collide_on_the_grid() {
    let (bench, mut random) = (Bench::new(), fastrand::Rng::with_seed(1));
    bench.put_picture("art.png", 112, 16);
    let art = image::open(bench.folder.path().join("files/art.png")).unwrap().into_rgba8();
    let (mut wanted, mut placed) = (RgbaImage::new(160, 160), Vec::new());
    for at in 0..64 {
        let [x, y] = [at % 8, at / 8].map(|it| 16 + it * 16 + random.i64(-2..=2));
        let (source, is_flipped) = (random.u32(..7) * 16, random.bool());
        let tile = imageops::crop_imm(&art, source, 0, 16, 16).to_image();
        imageops::replace(
            &mut wanted,
            &if is_flipped { imageops::flip_horizontal(&tile) } else { tile },
            x,
            y,
        );
        placed.push(json!({"px": [x, y], "src": [source, 0], "f": u8::from(is_flipped)}));
    }
    let layer = json!({"__identifier": "Ground", "__type": "Tiles", "__tilesetDefUid": 90, "gridTiles": placed});
    let (document, _) = open(&bench, json!([]), &[layer]);
    let map = tilemap(&document, "tilemap");
    let [hidden, shown] = &map.layers[..] else { panic!("two layers") };
    assert_eq!((hidden.visible, hidden.cells.tile_count(), shown.offset), (false, 64, DVec2::ZERO));
    assert_eq!([acts(&document, 0, 0), acts(&document, 1, 1)], ["", "solid"]);
    let tileset = document.tilesets_of(map)[1].unwrap();
    let sheet = bench.project.picture(tileset.picture.as_ref().unwrap()).unwrap().image;
    let mut found = RgbaImage::new(160, 160);
    for (at, cell) in shown.cells.tiles() {
        let IVec2 { x, y } = tileset.source_of(cell.tile().unwrap().1).unwrap().1.unwrap();
        let tile = imageops::crop_imm(&sheet, x as u32, y as u32, 16, 16).to_image();
        imageops::replace(&mut found, &tile, i64::from(at.x) * 16, i64::from(at.y) * 16);
    }
    assert!(found == wanted);
}
