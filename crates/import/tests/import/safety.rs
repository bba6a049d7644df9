use std::fs;

use belfry_import::{ImportOptions, import};
use serde_json::{Value, json};

use crate::{
    Bench, assert_says, contents, ldtk,
    tiled::{SHEET, bench, layer, map, packed},
};

#[test]
fn importing_twice_gives_new_names_and_touches_nothing() {
    let bench = bench();
    let text = map(&format!("{SHEET}{}", layer("a", "1,2,3,4")));
    assert_eq!(bench.import("My.Map.tmx", &text).unwrap().scenes[0].as_str(), "scenes/My_Map.ron");
    let before = contents(bench.project.root());
    assert_eq!(
        bench.import("my map.tmx", &text).unwrap().scenes[0].as_str(),
        "scenes/my_map_2.ron"
    );
    let after = contents(bench.project.root());
    assert!(before.iter().all(|(file, bytes)| after[file] == *bytes));
}

#[test]
fn a_failed_write_is_taken_back() {
    let bench = Bench::new();
    fs::write(bench.project.root().join("scenes"), "a file in the folder's place").unwrap();
    assert_says(&bench.refusal("a.txt", "S\n#"), "scenes");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link_out_of_the_project() {
    let (bench, outside) = (Bench::new(), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(outside.path(), bench.project.root().join("scenes")).unwrap();
    assert_says(&bench.refusal("a.txt", "S\n#"), "a link leads out of the project");
}

#[test]
fn broken_and_absurd_maps_are_refused_with_the_cause() {
    let bomb = packed(&vec![0; 1 << 22], "zlib");
    let bomb = format!("<layer><data encoding='base64' compression='zlib'>{bomb}</data></layer>");
    let far =
        "<layer><data><chunk x='2000000000' y='0' width='1' height='1'>1</chunk></data></layer>";
    let lost_sheet = "<tileset tilecount='200000'><image source='gone.png'/></tileset>";
    let bench = bench();
    for (inside, message) in [
        (layer("a", "1,2,3"), "a.tmx:3:42: its size calls for 4 cells, but it has 3"),
        (layer("a", "1,2,x,4"), "`x` is not a tile's number"),
        (bomb, "more than the 4 cells"),
        ("<layer width='99999' height='99999'><data/></layer>".into(), "past the limit"),
        (far.into(), "cells from zero"),
        ("<layer opacity='NaN'/>".into(), "`opacity` must be a number"),
        ("<objectgroup><object x='1e30'/></objectgroup>".into(), "`position` takes"),
        ("<tileset firstgid='9' source='gone.tsx'/>".into(), "the tileset `gone.tsx` is missing"),
        (lost_sheet.repeat(3), "past the limit of 524288 tiles"),
        ("<group>".repeat(100_000), "nested past the limit"),
        ("<layer>".into(), "not well-formed XML"),
    ] {
        assert_says(&bench.refusal("a.tmx", map(&format!("{SHEET}{inside}"))), message);
    }
    assert_says(&bench.refusal("a.json", "{\n\"width\": }"), "a.json:2:10: not well-formed JSON");
    assert_says(&bench.refusal("a.tmj", "// mine\n{}"), "a.tmj:1:1: not well-formed JSON");
    assert_says(&bench.refusal("a.json", "{}"), "neither a Tiled map nor an LDtk project");
    assert_says(&bench.refusal("a.txt", "#".repeat(5_000_000)), "past the limit");
}

/// Each number of a map and of a project is replaced in turn.
#[test]
fn any_number_anywhere_gives_an_error_or_a_scene_that_loads() {
    let tiled = map(
        r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="0" spacing="0" columns="4">
        <image source="sheet.png"/><tile id="1"><image source="sheet.png"/></tile></tileset>
        <layer width="2" height="1" offsetx="1"><data encoding="csv">1,2</data></layer>
        <objectgroup><object gid="3" x="1" width="2" height="2" rotation="5"/></objectgroup>"#,
    );
    let (bench, mut random) = (bench(), fastrand::Rng::with_seed(3));
    for (name, text) in [("a.tmx", tiled), ("a.ldtk", ldtk::project().to_string())] {
        for (at, digit) in text.match_indices(|letter: char| letter.is_ascii_digit()) {
            let odd =
                random.choice(["0", "-1", "65535", "2147483647", "4294967295", "1e300"]).unwrap();
            let changed = [&text[..at], odd, &text[at + digit.len()..]].concat();
            if let Ok(imported) = bench.import(name, changed) {
                bench.load(&imported, 0);
            }
        }
    }
}

/// The JSON pointer of every value inside `value`.
fn pointers(value: &Value, above: &str) -> Vec<String> {
    let fields = value.as_object().into_iter().flatten().map(|(key, it)| (key.clone(), it));
    let items = (0..).zip(value.as_array().into_iter().flatten());
    let inner = fields.chain(items.map(|(index, it): (u32, _)| (index.to_string(), it)));
    let with_those_below = |(key, value): (String, &Value)| {
        let pointer = format!("{above}/{key}");
        pointers(value, &pointer).into_iter().chain([pointer])
    };
    inner.flat_map(with_those_below).collect()
}

/// Each value in turn is dropped, doubled, or replaced by one of another size or type.
#[test]
fn any_change_to_a_json_tree_gives_an_error_or_a_scene_that_loads() {
    let tiled = serde_json::from_str(include_str!("../../../../fuzz/seeds/map.tmj")).unwrap();
    let odd = json!([-1, 0.5, 2147483647, 1e300, null, "", "../x", true, [], {}]);
    let (bench, mut random) = (bench(), fastrand::Rng::with_seed(5));
    for (name, sound) in [("a.tmj", tiled), ("a.ldtk", ldtk::project())] {
        for pointer in pointers(&sound, "") {
            let (mut changed, (parent, key)) = (sound.clone(), pointer.rsplit_once('/').unwrap());
            match (changed.pointer_mut(parent).unwrap(), random.u8(..4)) {
                (Value::Object(fields), 0) => drop(fields.remove(key)),
                (Value::Array(items), 0) => items.extend(sound.pointer(&pointer).cloned()),
                _ => {
                    let odd = random.choice(odd.as_array().unwrap()).unwrap();
                    *changed.pointer_mut(&pointer).unwrap() = odd.clone();
                }
            }
            if let Ok(imported) = bench.import(name, changed.to_string()) {
                bench.load(&imported, 0);
            }
        }
    }
}

#[test]
fn progress_counts_up_to_its_total() {
    let (bench, mut reports) = (bench(), Vec::new());
    let file = bench.put("a.tmx", map(&format!("{SHEET}{}<objectgroup/>", layer("a", "1,2,3,4"))));
    let record = &mut |report: belfry_import::Progress| reports.push((report.done, report.total));
    import(&file, &bench.project, &ImportOptions::default(), record).unwrap();
    assert_eq!(reports, [0, 1, 2, 3, 4, 5].map(|done| (done, 5)));
}
