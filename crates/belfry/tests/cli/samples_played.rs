//! Other people's maps as games: their fields, their rules and their players.

use std::{collections::BTreeMap, path::Path};

use belfry_edit::tiles::rules::redraw;
use belfry_scene::{
    components::{Properties, Property},
    tiles::{Cell, Tilemap},
};
use serde_json::Value;

use crate::{
    empty_project,
    samples::{import, list, samples},
    succeed,
};

fn read(file: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap()
}

/// Whether a property holds what a field does. Points and references change their form.
fn is_same(field: &Value, kept: &belfry_reflect::Value) -> bool {
    use belfry_reflect::Value as Kept;
    match (field, kept) {
        (Value::Array(all), Kept::List(kept)) => {
            all.len() == kept.len() && all.iter().zip(kept).all(|(a, b)| is_same(a, b))
        }
        (Value::Object(point), Kept::Vec2(kept)) => {
            (*kept / 16.0 - 0.5).to_array() == ["cx", "cy"].map(|it| point[it].as_f64().unwrap())
        }
        (Value::Object(reference), Kept::Node(_)) => reference.contains_key("entityIid"),
        (Value::Number(number), _) => number.as_f64() == kept.as_f64(),
        (Value::String(text), _) => Some(&**text) == kept.as_str(),
        (Value::Bool(flag), _) => *kept == Kept::Bool(*flag),
        _ => field.is_null() && *kept == Kept::None,
    }
}

#[test]
fn no_field_of_an_ldtk_project_is_lost() {
    for (file, _) in samples("ldtk") {
        let (folder, project) = (empty_project(), read(&file));
        for (document, level) in import(&file, folder.path()).iter().zip(list(&project["levels"])) {
            let (scene, layers) =
                (&document.scene, level["layerInstances"].as_array().into_iter().flatten());
            let entities = layers.filter(|it| it["__type"] == "Entities").flat_map(|layer| {
                list(&layer["entityInstances"]).iter().zip(
                    scene.children(scene.find(layer["__identifier"].as_str().unwrap()).unwrap()),
                )
            });
            for (owner, id) in entities.chain([(level, scene.root())]) {
                for field in list(&owner["fieldInstances"]) {
                    let values = &scene.node(id).unwrap().get::<Properties>().unwrap().values;
                    let kept =
                        Property::find(values, field["__identifier"].as_str().unwrap()).unwrap();
                    assert!(is_same(&field["__value"], kept), "{field} became {kept}");
                    assert!(
                        !matches!(kept, belfry_reflect::Value::Node(id) if scene.node(*id).is_none())
                    );
                }
            }
        }
    }
}

/// The tiles of one layer's rules, by their place in units, from back to front.
fn piles(map: &Tilemap, name: &str) -> BTreeMap<[i32; 2], Vec<Cell>> {
    let mut piles = BTreeMap::<_, Vec<_>>::new();
    for layer in map.layers.iter().filter(|it| it.name == name || it.stacked_on == name) {
        layer.cells.tiles().for_each(|(at, cell)| {
            piles.entry(map.corner_of(layer, at).as_ivec2().to_array()).or_default().push(cell)
        });
    }
    piles
}

/// Belfry's patches aren't LDtk's, so a cell counts unless it differs with those rules all on and all off.
#[test]
fn ldtk_rules_draw_what_ldtk_baked() {
    for (file, _) in samples("ldtk") {
        let (folder, mut counts) = (empty_project(), [0, 0]);
        for baked in import(&file, folder.path()).iter().flat_map(|it| it.tilemaps.values()) {
            let [on, off] = [true, false].map(|is_on| {
                let mut map = Tilemap::clone(baked);
                let rules =
                    map.layers.iter_mut().flat_map(|it| &mut it.rules).flat_map(|it| &mut it.list);
                rules
                    .filter(|it| it.patch_size > 0.0)
                    .for_each(|it| (it.patch_size, it.active) = (0.0, it.active && is_on));
                redraw(&mut map, &Tilemap::default()).map(|()| map).unwrap()
            });
            for layer in baked.layers.iter().filter(|it| it.rules.is_some()) {
                let [baked, on, off] = [&**baked, &on, &off].map(|it| piles(it, &layer.name));
                for at in baked.keys().chain(off.keys().filter(|it| !baked.contains_key(*it))) {
                    let is_certain = on.get(at) == off.get(at);
                    counts[usize::from(is_certain)] += 1;
                    assert!(
                        !is_certain || baked.get(at) == off.get(at),
                        "{} at {at:?}: {:?}, not {:?}",
                        layer.name,
                        off.get(at),
                        baked.get(at)
                    );
                }
            }
        }
        let has_rules = read(&file)["defs"]["layers"].to_string().contains("\"pattern\"");
        println!("{}: {counts:?}", file.display());
        assert_eq!(counts[1] > counts[0], has_rules);
    }
}

#[test]
fn the_player_of_each_platformer_stands_and_walks() {
    let is_platformer = |file: &Path| {
        ["latformer", "post-5", "aaaaxy", "SeparateLevelFiles"]
            .iter()
            .any(|it| file.to_string_lossy().contains(it))
    };
    for (file, _) in
        [samples("tiled"), samples("ldtk")].concat().into_iter().filter(|it| is_platformer(&it.0))
    {
        let folder = empty_project();
        for scene in import(&file, folder.path()).iter().map(|it| it.path.as_str()) {
            let printed = succeed(
                folder.path(),
                &["sim", scene, "--steps", "100", "--watch", "player", "--hold", "right:90..100"],
            );
            let steps =
                Vec::from_iter(printed.lines().map(|it| {
                    serde_json::from_str::<Value>(it).unwrap()["nodes"]["player"].take()
                }));
            let x = |step: usize| steps[step]["position"][0].as_f64().unwrap();
            assert!(
                steps[60..=90].iter().all(|it| it["grounded"] == true) && x(100) > x(90) + 10.0,
                "{scene}: {}",
                steps[100]
            );
        }
    }
}
