use belfry_scene::{
    Document,
    components::{Animation, Properties, Property},
};
use serde_json::json;

use crate::{maps::*, part, tilemap};

fn listed(values: &[Property]) -> String {
    Vec::from_iter(values.iter().map(|it| format!("{}={}", it.name, it.value))).join(" ")
}

fn of(document: &Document, name: &str) -> String {
    listed(&part::<Properties>(document, name).values)
}

#[test]
fn tiled_properties_keep_their_types_in_xml_and_in_json() {
    let xml = room("<object id='7' name='key'/><object id='8' name='door' type='Gate'><properties>
        <property name='n' type='int' value='3'/><property name='f' type='float' value='2'/>
        <property name='huge' type='int' value='9000000000'/><property name='on' type='bool' value='true'/>
        <property name='c' type='color' value='#80ff0000'/><property name='two lines'>a\n\"b\"</property>
        <property name='to' type='object' value='7'/>
        <property name='hp' type='class' propertytype='Hp'><properties><property name='max hp' type='int' value='5'/></properties></property>
        <property name='l' type='list'><item type='int' value='1'/><item value='x'/></property></properties></object>");
    let typed = |name, kind, value| json!({"name": name, "type": kind, "propertytype": "Hp", "value": value});
    let properties = [
        typed("n", "int", json!(3)),
        typed("f", "float", json!(2)),
        typed("huge", "int", json!(9_000_000_000_u64)),
        typed("on", "bool", json!(true)),
        typed("c", "color", json!("#80ff0000")),
        typed("two lines", "string", json!("a\n\"b\"")),
        typed("to", "object", json!(7)),
        typed("hp", "class", json!({"max hp": 5})),
        typed("l", "list", json!([{"type": "int", "value": 1}, {"type": "string", "value": "x"}])),
    ];
    let objects = json!([{"id": 7, "name": "key"}, {"id": 8, "name": "door", "type": "Gate", "properties": properties}]);
    let text = json!({"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "objects": objects}]});
    let bench = bench();
    let classes = json!([{"name": "Gate", "members": [typed("n", "int", json!(0)), typed("wide", "bool", json!(false))]}, {"name": "Hp", "members": [typed("min", "int", json!(1))]}]);
    bench.put("game.tiled-project", json!({"propertyTypes": classes}).to_string());
    for (name, text) in [("a.tmx", xml), ("a.tmj", text.to_string())] {
        let (document, _) = bench.open(name, text);
        let key = document.scene.find("key").unwrap();
        let wanted = format!(
            r##"n=3 f=2.0 huge="9000000000" on=true c="#ff000080" two lines="a\n\"b\"" to=Node("{key}") hp=(max_hp: 5, min: 1) l=[1, "x"] wide=false"##
        );
        assert_eq!(
            (of(&document, "door"), &*part::<Properties>(&document, "door").class),
            (wanted, "Gate")
        );
    }
}

#[test]
fn scripts_read_those_of_maps_layers_and_tiles() {
    let has =
        |name: &str| format!("<properties><property name='{name}' value='{name}!'/></properties>");
    let text = room("").replace(
        "<tile id='1' ",
        &format!("{}<tile id='0'>{}</tile><tile id='1' ", has("set"), has("tile")),
    );
    let text = text
        .replace("<data ", &format!("{}<data ", has("layer")))
        .replace("</map>", &format!("{}</map>", has("map")));
    let bench = bench();
    bench.import("a.tmx", text).unwrap();
    let calls = r#"property("MAP"), layer_property("Ground", "layer"), tile_property(8, 50, "tile"), tile_property(8, 50, "set"), tile_property(8, 8, "set")"#;
    bench
        .project
        .write(&[(
            path("scripts/peek.rgs"),
            format!("component Peek {{ fn start() {{ print([{calls}]); }} }}"),
        )])
        .unwrap();
    bench.edit("scenes/a.ron", |it| {
        it.scene.node_mut(it.scene.root()).unwrap().add(&belfry_scene::Owner::Script("Peek".into()))
    });
    let mut world = bench.start("scenes/a.ron");
    hold(&mut world, "", 1);
    crate::assert_says(
        &format!("{:?}", world.events()).replace("\\\"", ""),
        "[map!, layer!, tile!, set!, ()]",
    );
}

#[test]
fn a_tile_object_plays_its_tiles_animation_at_its_times() {
    let frames = "<tile id='3'><animation><frame tileid='0' duration='100'/><frame tileid='2' duration='300'/></animation></tile>";
    let bench = bench();
    let (document, _) = bench.open(
        "a.tmx",
        room("<object id='1' name='fire' gid='4'/>")
            .replace("</tileset>", &format!("{frames}</tileset>")),
    );
    let strip = bench
        .project
        .picture(
            part::<belfry_scene::components::Sprite>(&document, "fire").texture.as_ref().unwrap(),
        )
        .unwrap();
    let animation = part::<Animation>(&document, "fire");
    let shown =
        |seconds| strip.image[(animation.frame(&strip, &animation.clip, seconds).0.x, 0)][0];
    assert_eq!([0.05, 0.15, 0.35, 0.45].map(shown), [0, 32, 32, 0]);
}

#[test]
fn terrain_sets_become_terrains() {
    let new = "<wangsets><wangset name='s' type='corner'><wangcolor name='Grass'/><wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>
        <wangtile tileid='1' wangid='0,0,0,1,0,1,0,0'/><wangtile tileid='2' wangid='0,0,0,1,0,0,0,0'/></wangset></wangsets>";
    let old = "<terraintypes><terrain name='Grass'/></terraintypes><tile id='0' terrain='0,0,0,0'/><tile id='1' terrain=',,0,0'/><tile id='2' terrain=',,,0'/>";
    for sets in [new, old] {
        let (document, _) =
            bench().open("a.tmx", room("").replace("</tileset>", &format!("{sets}</tileset>")));
        let terrain = &document.tilesets_of(tilemap(&document, "tilemap"))[0].unwrap().terrains[0];
        let tiles = Vec::from_iter(terrain.tiles.iter().map(|it| (it.tile, it.neighbours)));
        assert_eq!(
            (&*terrain.name, tiles),
            ("Grass", vec![(0, 255), (1, 4 + 8 + 16 + 32 + 64), (2, 4 + 8 + 16)])
        );
    }
}

#[test]
fn ldtk_fields_tags_and_references_to_other_levels_are_kept() {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let level = |name: &str, entity| {
        json!({"identifier": name, "pxWid": 32, "pxHei": 32, "fieldInstances": [field("song", "String", json!(name))], "layerInstances": [
        {"__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "__gridSize": 8, "entityInstances": [entity]},
        {"__identifier": "Art", "__type": "Tiles", "layerDefUid": 2, "__gridSize": 16, "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 16], "src": [16, 0]}]}]})
    };
    let fields = [
        field("way", "Array<Point>", json!([{"cx": 1, "cy": 2}])),
        field("f", "Float", json!(1)),
        field("none", "Int", json!(null)),
        field("to", "EntityRef", json!({"entityIid": "b"})),
    ];
    let sheet = json!({"uid": 1, "identifier": "Set", "relPath": "sheet.png", "pxWid": 64, "pxHei": 16, "tileGridSize": 16,
        "enumTags": [{"enumValueId": "Icy", "tileIds": [1]}], "customData": [{"tileId": 1, "data": "cold"}]});
    let levels = [
        level(
            "A",
            json!({"__identifier": "Door", "iid": "a", "px": [0, 0], "fieldInstances": fields}),
        ),
        level("B", json!({"__identifier": "Gate", "iid": "b", "px": [0, 0]})),
    ];
    let (document, _) = bench().open(
        "a.ldtk",
        json!({"defs": {"tilesets": [sheet], "layers": [{"uid": 2}]}, "levels": levels})
            .to_string(),
    );
    assert_eq!(
        of(&document, "Door"),
        r#"way=[(12.0, 20.0)] f=1.0 none=None to=(scene: "scenes/a/B.ron", node: "Gate")"#
    );
    assert_eq!(of(&document, "A"), r#"song="A""#);
    assert_eq!(
        listed(&document.tilesets.values().next().unwrap().tile(1).properties),
        r#"tags=["Icy"] data="cold""#
    );
}

#[test]
fn aseprite_slices_become_areas_and_the_pivot_the_anchor() {
    let words = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes()));
    let chunk = |kind: u16, body: Vec<u8>| {
        [words(&[body.len() as u32 + 6]), kind.to_le_bytes().into(), body].concat()
    };
    let slice = chunk(
        0x2022,
        [words(&[1, 2, 0]), b"\x04\0feet".into(), words(&[0, 2, 4, 4, 4, 2, 4])].concat(),
    );
    let chunks = [slice, chunk(0x2020, [words(&[1]), b"\x02\0hi".into()].concat())].concat();
    let frame = [words(&[chunks.len() as u32 + 16, 0x0002_f1fa, 100, 2]), chunks].concat();
    let mut file = words(&[frame.len() as u32 + 128, 0x0001_a5e0, 0x0008_0008, 32]);
    file.resize(128, 0);
    let (document, _) = bench().open("a.aseprite", [file, frame].concat());
    assert_eq!(
        part::<belfry_scene::components::Sprite>(&document, "picture").anchor,
        glam::dvec2(0.5, 1.0)
    );
    let area = &part::<belfry_scene::components::Area>(&document, "feet").shape;
    assert_eq!(
        (area.size, area.offset, of(&document, "feet")),
        (glam::dvec2(4.0, 4.0), glam::dvec2(0.0, -2.0), r#"text="hi""#.into())
    );
}
