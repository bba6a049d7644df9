//! Other people's maps and pictures, in the folder that `BELFRY_SAMPLES` names. Its `expected.json`
//! lists them, with their counts and reference pictures.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use belfry_scene::{
    Document, Picture, Project,
    components::{Sprite, TilemapComponent},
    tiles::{Flips, TileCollision, TileLayer, Tilemap},
};
use image::RgbaImage;
use serde_json::{Value, json};

use crate::{belfry, empty_project, succeed};

/// The files of one kind, each with what is expected of it. None, if the folder isn't named.
pub fn samples(kind: &str) -> Vec<(PathBuf, Value)> {
    let Some(folder) = std::env::var_os("BELFRY_SAMPLES").map(PathBuf::from) else {
        // Written past the test harness, which would hide a `println!`.
        writeln!(std::io::stderr(), "skipped the {kind} samples: BELFRY_SAMPLES is not set").ok();
        return Vec::new();
    };
    let folder = folder.canonicalize().unwrap();
    let text = std::fs::read(folder.join("expected.json")).unwrap();
    let all: Value = serde_json::from_slice(&text).unwrap();
    let files = all[kind].as_object().unwrap();
    assert!(!files.is_empty());
    files.iter().map(|(file, expected)| (folder.join(file), expected.clone())).collect()
}

pub fn import(file: &Path, folder: &Path) -> Vec<Document> {
    import_with_warnings(file, folder).0
}

fn import_with_warnings(file: &Path, folder: &Path) -> (Vec<Document>, String) {
    let printed = succeed(folder, &["import", file.to_str().unwrap(), "--into", "."]);
    let printed: Value = serde_json::from_str(&printed).unwrap();
    let project = Project::find(folder).unwrap();
    let load = |scene: &Value| {
        let path = project.scene_at(&folder.join(scene.as_str().unwrap())).unwrap();
        project.load(&path).unwrap().whole().unwrap()
    };
    (list(&printed["scenes"]).iter().map(load).collect(), printed["warnings"].to_string())
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Every key of `found` must be as `expected` has it.
fn assert_agrees(found: Value, expected: &Value, file: &Path) {
    for (key, value) in found.as_object().unwrap() {
        assert_eq!(*value, expected[key], "`{key}` of {} in {}", expected["name"], file.display());
    }
}

/// Colours are compared premultiplied, and may be 1 apart where they are see-through.
fn assert_same_picture(found: &RgbaImage, reference: &Path) {
    let expected = image::open(reference).unwrap().into_rgba8();
    assert_eq!(found.dimensions(), expected.dimensions(), "{}", reference.display());
    let premultiplied = |pixel: &[u8], channel: usize| match channel {
        3 => u32::from(pixel[3]),
        _ => (u32::from(pixel[channel]) * u32::from(pixel[3]) + 127) / 255,
    };
    let row_bytes = found.width() as usize * 4;
    let rows =
        found.as_raw().chunks(row_bytes).zip(expected.as_raw().chunks(row_bytes)).enumerate();
    for (y, (found, expected)) in rows.filter(|(_, (found, expected))| found != expected) {
        for (x, (found, expected)) in found.chunks(4).zip(expected.chunks(4)).enumerate() {
            let is_near = |at| premultiplied(found, at).abs_diff(premultiplied(expected, at)) <= 1;
            let place = reference.display();
            assert!((0..4).all(is_near), "{found:?} is not {expected:?} at {x}, {y} of {place}");
        }
    }
}

fn layer_counts(layer: &TileLayer) -> Value {
    let flipped =
        |test: fn(Flips) -> bool| layer.cells.tiles().filter(|(_, it)| test(it.flips())).count();
    let bounds = layer.cells.bounds().map(
        |it| json!({"min_x": it.min.x, "min_y": it.min.y, "max_x": it.max.x, "max_y": it.max.y}),
    );
    json!({
        "name": layer.name, "visible": layer.visible, "opacity": layer.opacity,
        "offset": layer.offset.to_array(), "non_empty": layer.cells.tile_count(), "bbox": bounds,
        "flipped": flipped(|flips| flips != Flips::default()), "flipped_h": flipped(|flips| flips.x),
        "flipped_v": flipped(|flips| flips.y), "flipped_d": flipped(|flips| flips.diagonal),
    })
}

#[test]
fn tiled_maps_have_their_counts_unless_they_are_not_orthogonal() {
    for (file, expected) in samples("tiled") {
        let folder = empty_project();
        let orientation = expected["orientation"].as_str().unwrap();
        if orientation != "orthogonal" {
            let (code, _, errors) = belfry(folder.path(), &["import", file.to_str().unwrap()]);
            assert!(code == 1 && errors.contains(&format!("is {orientation}")), "{errors}");
            continue;
        }
        let (documents, warnings) = import_with_warnings(&file, folder.path());
        let [document] = &documents[..] else { panic!("one scene") };
        let scene = &document.scene;
        let map = document.tilemap_of(scene.find("tilemap").unwrap()).unwrap().1;
        // A layer with parallax is in a map of its own.
        let mut layers: Vec<_> = document.tilemaps.values().flat_map(|map| &map.layers).collect();
        layers.sort_by_key(|layer| layer.sort_layer);
        assert_eq!(layers.len(), list(&expected["tile_layers"]).len());
        for (layer, expected) in layers.into_iter().zip(list(&expected["tile_layers"])) {
            assert_agrees(layer_counts(layer), expected, &file);
        }
        assert_eq!(map.tilesets.len(), list(&expected["tilesets"]).len());
        let project = Project::find(folder.path()).unwrap();
        for (tileset, expected) in
            document.tilesets_of(map).into_iter().zip(list(&expected["tilesets"]))
        {
            let (tileset, tiles) = (tileset.unwrap(), || tileset.unwrap().tiles.values());
            let count = match &tileset.picture {
                Some(sheet) => {
                    let size = project.picture(sheet).unwrap().size().as_ivec2();
                    tileset.grid_on(size).element_product() as usize
                }
                None => tiles().filter(|tile| tile.picture.is_some()).count(),
            };
            let found = json!({
                "image_collection": tileset.picture.is_none(), "tile_count": count,
                "margin": tileset.margin, "spacing": tileset.spacing,
                "animated_tiles": tiles().filter(|tile| !tile.animation.is_empty()).count(),
            });
            assert_agrees(found, expected, &file);
            // A shape that fills its cell becomes Full, and has no Outline.
            let outlined = tiles().filter(|tile| !tile.outlines.is_empty()).count() as u64;
            let full = tiles().filter(|tile| tile.collision == TileCollision::Full).count() as u64;
            let shaped = expected["tiles_with_collision"].as_u64().unwrap();
            assert!(shaped <= outlined + full);
            // Only art gives a tile an Outline that the file doesn't, and the import says so.
            assert_eq!(outlined > shaped, warnings.contains("follow their art"), "{warnings}");
        }
        let on_root = |id| scene.parent(id) == Some(scene.root());
        let pictures = scene.all::<Sprite>().filter(|(id, _)| {
            on_root(*id)
                && !["background_colour", "player"].contains(&&*scene.node(*id).unwrap().name)
        });
        let found = json!({
            "tile_width": map.cell_size.x as u64, "tile_height": map.cell_size.y as u64,
            "object_count": scene.nodes().filter(|(id, _)| scene.lineage(*id).count() == 3).count(),
            "image_layer_count": pictures.count(),
        });
        assert_agrees(found, &expected, &file);
    }
}

#[test]
fn tiled_maps_look_as_tiled_draws_them() {
    for (file, expected) in samples("tiled").iter().filter(|(_, it)| !it["reference"].is_null()) {
        let (folder, reference) = (empty_project(), &expected["reference"]);
        let scene = import(file, folder.path())[0].path.to_string();
        let [x, y] = [0, 1].map(|axis| -reference["origin_px"][axis].as_i64().unwrap());
        let region = format!("{x},{y},{},{}", reference["size_px"][0], reference["size_px"][1]);
        succeed(
            folder.path(),
            &["shot", &scene, "--tiles-only", "--region", &region, "-o", "shot.png"],
        );
        let shot = image::open(folder.path().join("shot.png")).unwrap().into_rgba8();
        assert_same_picture(&shot, &file.with_file_name(reference["file"].as_str().unwrap()));
    }
}

#[test]
fn ldtk_levels_have_their_counts() {
    for (file, expected) in samples("ldtk") {
        let folder = empty_project();
        let documents = import(&file, folder.path());
        assert_eq!(documents.len(), list(&expected["levels"]).len());
        for (document, level) in documents.iter().zip(list(&expected["levels"])) {
            let scene = &document.scene;
            let size = scene
                .node(scene.find("background_colour").unwrap())
                .unwrap()
                .get::<Sprite>()
                .unwrap()
                .size;
            let found = json!({"name": document.path.stem(), "width_px": size.x as u64, "height_px": size.y as u64});
            assert_agrees(found, level, &file);
            let maps = || {
                scene.all::<TilemapComponent>().map(|(id, _)| document.tilemap_of(id).unwrap().1)
            };
            for layer in list(&level["layers"]) {
                let name = layer["name"].as_str().unwrap();
                let count = |of_values: bool| -> usize {
                    let on_grid = maps().filter(|map| map.cell_size.x == layer["grid_size"]);
                    let count_in = |map: &Tilemap| {
                        let named =
                            map.layers.iter().filter(|it| it.name.split(' ').next() == Some(name));
                        let tiles =
                            named.flat_map(|it| it.cells.tiles()).filter_map(|it| it.1.tile());
                        let is_value = |set: usize| map.tilesets[set].as_str().contains("-values");
                        tiles.filter(|(set, _)| is_value(*set) == of_values).count()
                    };
                    on_grid.map(count_in).sum()
                };
                let entities = scene.find(name).map_or(0, |id| scene.children(id).count());
                let found = json!({"tiles": count(false), "intgrid_non_zero": count(true), "entities": entities});
                assert_agrees(found, layer, &file);
            }
        }
    }
}

#[test]
fn aseprite_files_have_their_frames_and_tags() {
    for (file, expected) in samples("aseprite") {
        let picture = Picture::decode(&std::fs::read(&file).unwrap()).unwrap();
        let durations: Vec<_> =
            picture.frames.iter().map(|it| (it.seconds * 1000.0).round() as u64).collect();
        let found = json!({
            "width": picture.size().x, "height": picture.size().y,
            "frames": picture.frames.len(), "frame_durations_ms": durations,
        });
        assert_agrees(found, &expected, &file);
        assert_eq!(picture.tags.len(), list(&expected["tags"]).len());
        for (tag, expected) in picture.tags.iter().zip(list(&expected["tags"])) {
            let found = json!({"name": tag.name, "from": tag.frames.iter().min(), "to": tag.frames.iter().max()});
            assert_agrees(found, expected, &file);
        }
        for (index, reference) in expected["reference_frames"].as_object().unwrap() {
            let frame = picture.frames[index.parse::<usize>().unwrap()];
            let (corner, size) = (frame.corner, frame.size);
            let pixels =
                image::imageops::crop_imm(&picture.image, corner.x, corner.y, size.x, size.y);
            assert_same_picture(
                &pixels.to_image(),
                &file.with_file_name(reference.as_str().unwrap()),
            );
        }
    }
}
