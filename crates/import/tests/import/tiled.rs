use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use belfry_scene::{
    Color,
    tiles::{TileCollision, TileFrame},
};
use flate2::{Compression, write};
use glam::{DVec2, IVec2};
use serde_json::json;

use crate::{Bench, assert_says, cells, tilemap};

pub const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8">
    <image source="sheet.png"/></tileset>"#;

pub fn map(inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
        <map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">{inside}</map>"#
    )
}

pub fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

/// A bench with a sheet of 4 by 2 tiles.
pub fn bench() -> Bench {
    let bench = Bench::new();
    bench.put_picture("sheet.png", 32, 16);
    bench
}

pub fn packed(bytes: &[u8], compression: &str) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => write::ZlibEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => write::GzEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => out.extend(bytes),
    }
    STANDARD.encode(out)
}

#[test]
fn every_encoding_gives_the_same_cells_in_xml_and_json() {
    let ids = [1, 0, 0x8000_0002, 0x7000_0008_u32];
    let xml = |data: String| map(&format!(r#"{SHEET}<layer width="2" height="2">{data}</layer>"#));
    let json = |data: serde_json::Value, encoding: &str, compression: &str| {
        json!({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8}],
            "layers": [{"type": "tilelayer", "width": 2, "height": 2, "data": data,
                "encoding": encoding, "compression": compression}]})
        .to_string()
    };
    let mut files = vec![
        (
            "a.tmx",
            xml(format!(
                "<data>{}</data>",
                ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat()
            )),
        ),
        (
            "a.tmx",
            map(&(SHEET.to_owned() + &*layer("a", &ids.map(|id| id.to_string()).join(",\r\n")))),
        ),
        ("a.json", json(json!(ids), "", "")),
        ("a.json", json(json!(ids.map(f64::from)), "csv", "")),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = packed(ids.map(u32::to_le_bytes).as_flattened(), compression);
        let data =
            format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>");
        files.extend([("a.tmx", xml(data)), ("a.tmj", json(json!(text), "base64", compression))]);
    }
    let bench = bench();
    for (name, text) in files {
        let (document, warnings) = bench.open(name, &text);
        assert_eq!(
            cells(&tilemap(&document, "tilemap").layers[0]),
            "0,0=0 0,1=1x 1,1=7yd",
            "{text}"
        );
        assert_eq!(warnings, "");
    }
}

#[test]
fn an_infinite_maps_layers_get_what_their_groups_give() {
    let inside = r##"<group name="g" offsetx="3" opacity="0.5" tintcolor="#80ff0000" visible="0">
        <layer name="far" offsetx="1" offsety="-2" opacity="0.5"><data encoding="csv">
        <chunk x="-34" y="-1" width="3" height="1">1,0,2</chunk><chunk x="900" y="5" width="1" height="1">99</chunk>
        </data></layer></group><layer name="none"><data encoding="csv"/></layer>"##;
    let text = map(&format!("{SHEET}{inside}")).replace("<map ", "<map infinite='1' ");
    let (document, warnings) = bench().open("a.tmx", text);
    let [far, none] = &tilemap(&document, "tilemap").layers[..] else { panic!() };
    assert_eq!(cells(far), "-34,-1=0 -32,-1=1");
    assert_eq!((far.offset, far.opacity, far.visible), (DVec2::new(4.0, -2.0), 0.25, false));
    assert_eq!((far.tint, far.sort_layer, none.sort_layer), (Color([255, 0, 0, 128]), -1, 0));
    assert_says(&warnings, "tiles that no tileset has: 1");
}

#[test]
fn tilesets_are_read_from_files_of_their_own() {
    let bench = bench();
    bench.put_picture("Art/Big.png", 38, 20);
    bench.put(
        "sets/big.tsx",
        r#"<tileset name="big" tilewidth="16" tileheight="16" margin="2" spacing="2">
        <tileoffset x="1" y="4"/><image source="..\art\BIG.PNG" trans="020300"/>
        <tile id="1" class="torch"><animation><frame tileid="1" duration="250"/></animation></tile></tileset>"#,
    );
    let loose = json!({"type": "tileset", "name": "loose", "tiles": [
        {"id": 5, "image": "../sheet.png", "x": 8, "y": 2, "width": 4, "height": 6},
        {"id": 9, "image": "gone.png", "imagewidth": 7, "imageheight": 3}]});
    bench.put("sets/loose.tsj", loose.to_string());
    let sets = r#"<tileset firstgid="1" source="C:\Users\me\sets\big.tsx"/><tileset firstgid="3" source="sets/loose.tsj"/>"#;
    let (document, warnings) =
        bench.open("a.tmx", map(&(sets.to_owned() + &*layer("a", "2,8,12,0"))));
    let map = tilemap(&document, "tilemap");
    assert_eq!(cells(&map.layers[0]), "0,0=1 1,0=1:5 0,1=1:9");
    let [Some(big), Some(loose)] = document.tilesets_of(map)[..] else { panic!() };
    assert_eq!((big.columns, big.offset), (2, DVec2::new(1.0, 4.0)));
    assert_eq!(big.source_of(1).unwrap().1, Some(IVec2::new(20, 2)));
    assert_eq!(big.tile(1).name, "torch");
    assert_eq!(big.tile(1).animation, [TileFrame { tile: 1, duration: 0.25 }]);
    let sheet = bench.project.picture(big.picture.as_ref().unwrap()).unwrap().image;
    assert_eq!((sheet[(2, 3)].0[3], sheet[(3, 3)].0[3]), (0, 255));
    let part = bench.project.picture(loose.tile(5).picture.as_ref().unwrap()).unwrap().image;
    assert_eq!((part.dimensions(), part[(0, 0)].0), ((4, 6), [8, 2, 0, 255]));
    assert_eq!(loose.size_of(9), IVec2::new(7, 3));
    assert_says(&warnings, "`gone.png`: the file is missing; put it at assets/art/a/gone.png");
}

#[test]
fn old_json_keys_its_tiles_by_number() {
    let text = json!({"version": 1, "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"music": "a.ogg"}, "layers": [{"type": "tilelayer", "data": [3]}],
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tiles": {"2": {"type": "brick"}},
            "tileproperties": {"2": {"collides": "true"}}}]});
    let (document, warnings) = bench().open("a.json", text.to_string());
    let tileset = document.tilesets.values().next().unwrap();
    assert_eq!(
        (tileset.tile(2).name.as_str(), tileset.tile(2).collision),
        ("brick", TileCollision::Full)
    );
    assert_eq!(tileset.tile(3).collision, TileCollision::Nothing);
    assert_eq!(
        (
            &*crate::part::<belfry_scene::components::Properties>(&document, "a").values[0].name,
            &*warnings
        ),
        ("music", "")
    );
}

#[test]
fn collision_shapes_say_what_each_tile_stops() {
    let tiles = r#"<tile id="0"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>
        <tile id="1"><objectgroup><object x="8" y="0"><polygon points="0,0 0,8 -8,8"/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object x="8" y="0" width="8" height="2" rotation="90"/></objectgroup></tile>
        <tile id="3"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
        <tile id="4"><properties><property name="is_ladder" type="bool" value="true"/></properties></tile></tileset>"#;
    let layers = layer("Background", "1,0,0,0") + &*layer("Main", "1,2,3,4");
    let (document, _) =
        bench().open("a.tmx", map(&(SHEET.replace("</tileset>", tiles) + &*layers)));
    let tileset = document.tilesets.values().next().unwrap();
    use TileCollision::{Full, Nothing, OneWay, Outline};
    assert_eq!(
        [0, 1, 2, 3, 4, 7].map(|n| tileset.tile(n).collision),
        [Full, Outline, Outline, OneWay, Nothing, Nothing]
    );
    assert_eq!(tileset.tile(1).outlines, [[(8.0, 0.0), (8.0, 8.0), (0.0, 8.0)].map(DVec2::from)]);
    assert_eq!(
        tileset.tile(2).outlines,
        [[(8.0, 0.0), (8.0, 8.0), (6.0, 8.0), (6.0, 0.0)].map(DVec2::from)]
    );
    assert!(tileset.tile(4).ladder);
    let solid: Vec<_> = tilemap(&document, "tilemap").layers.iter().map(|it| it.solid).collect();
    assert_eq!(solid, [false, true]);
}

#[test]
fn with_no_shapes_the_layers_names_say_what_is_solid() {
    let bench = bench();
    let solid = |names: &[&str]| {
        let layers: String = names.iter().map(|name| layer(name, "1,0,0,0")).collect();
        let (document, _) = bench.open("a.tmx", map(&format!("{SHEET}{layers}")));
        tilemap(&document, "tilemap").layers.iter().map(|it| it.solid).collect::<Vec<_>>()
    };
    assert_eq!(solid(&["BG walls", "Tile Layer 1"]), [false, true]);
    assert_eq!(solid(&["Trees", "Walls2", "Foreground"]), [false, true, false]);
}

#[test]
fn a_layers_name_gives_its_tiles_their_behaviour() {
    let layers = [
        ("Ladders", 1),
        ("Spikes", 2),
        ("One-way platforms", 3),
        ("Ground", 4),
        ("No collision", 5),
    ];
    let layers = layers.map(|(name, id)| layer(name, &format!("{id},0,0,0"))).concat();
    let (document, _) = bench().open("a.tmx", map(&format!("{SHEET}{layers}")));
    let tileset = document.tilesets.values().next().unwrap();
    use TileCollision::{Full, Nothing, OneWay};
    assert_eq!([0, 1, 2, 3].map(|n| tileset.tile(n).collision), [Nothing, Nothing, OneWay, Full]);
    assert!(tileset.tile(0).ladder && tileset.tile(1).hazard);
    let solid: Vec<_> = tilemap(&document, "tilemap").layers.iter().map(|it| it.solid).collect();
    assert_eq!(solid, [true, true, true, true, false]);
}

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let text = map("").replace("orthogonal", orientation);
        assert_says(&Bench::new().refusal("a.tmx", text), &format!("this map is {orientation}"));
    }
}

#[test]
fn a_missing_sheet_of_no_size_lists_only_the_tiles_that_are_named() {
    let solid =
        r#"<tile id="1"><properties><property name="solid" value="true"/></properties></tile>"#;
    let sheet = SHEET.replace("</tileset>", &format!("{solid}</tileset>"));
    let (document, _) = Bench::new().open("a.tmx", map(&(sheet + &*layer("a", "2,7,90000,0"))));
    assert_eq!(cells(&tilemap(&document, "tilemap").layers[0]), "0,0=1 1,0=6 0,1=89999");
    let tileset = document.tilesets.values().next().unwrap();
    use TileCollision::{Full, Nothing};
    assert_eq!([1, 6, 89999].map(|n| tileset.tile(n).collision), [Full, Nothing, Nothing]);
    assert_eq!(Vec::from_iter(tileset.tiles.keys().copied()), [1, 6, 89999]);
}

#[test]
fn an_accent_is_the_same_whether_it_is_one_character_or_two() {
    for (on_disk, in_map) in
        [("été.png", "e\u{301}te\u{301}.png"), ("e\u{301}te\u{301}.png", "été.png")]
    {
        let bench = Bench::new();
        bench.put_picture(on_disk, 32, 16);
        let (document, warnings) = bench.open("a.tmx", map(&SHEET.replace("sheet.png", in_map)));
        let picture = document.tilesets.values().next().unwrap().picture.as_ref().unwrap();
        assert_eq!((picture.as_str(), warnings.as_str()), ("art/a/été.png", ""));
    }
}
