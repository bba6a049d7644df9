//! What Tiled's objects come to do, and the layers that move or speak.

use belfry_scene::{
    Color, Document,
    components::{Align, Area, Collider, Hazard, Label, Ladder, Parallax, Sprite},
};
use glam::DVec2;
use serde_json::json;

use crate::{
    assert_says,
    collision::{acts, bench, layer, map, shaped},
    node, part, tilemap,
};

fn objects(attributes: &str, objects: &str) -> String {
    format!("<objectgroup {attributes}>{objects}</objectgroup>")
}

fn role(document: &Document, name: &str) -> &'static str {
    let node = node(document, name);
    match node.get::<Collider>() {
        Some(collider) if collider.one_way => "one-way",
        Some(_) => "solid",
        None if node.get::<Ladder>().is_some() => "ladder",
        None if node.get::<Hazard>().is_some() && node.get::<Area>().is_some() => "hazard",
        None => "scenery",
    }
}

#[test]
fn a_class_counts_on_an_object_and_through_its_tile() {
    let things = "<object name='a' type='Spikes' width='16' height='8'/>
        <object name='b' class='ladders' x='16' width='16' height='48'/>
        <object name='c' type='Lava' gid='1'/><object name='d' gid='2'/><object name='e' gid='3'/>
        <object name='f' type='FloorSwitch' width='4' height='4'/><object name='ladder 2' width='8' height='8'/>";
    let shapes =
        "<object y='8' width='16' height='8'/><object type='spike' width='16' height='8'/>";
    let tiles = "<tile id='1' type='Hazard'/>".to_owned() + &*shaped(2, "", shapes);
    let (document, warnings) =
        bench().open("a.tmx", map(&tiles, &[objects("name='Things'", things)]));
    let roles =
        ["a", "b", "c", "d", "e", "e/e_part", "f", "ladder 2"].map(|name| role(&document, name));
    assert_eq!(
        roles,
        ["hazard", "ladder", "hazard", "hazard", "solid", "hazard", "scenery", "ladder"]
    );
    assert_eq!(
        *part::<Ladder>(&document, "b"),
        Ladder { size: DVec2::new(16.0, 48.0), offset: DVec2::new(8.0, 24.0) }
    );
    assert!(
        document
            .scene
            .all::<belfry_scene::components::Properties>()
            .any(|it| it.1.class == "FloorSwitch")
    );
    assert_says(&warnings, "guessed ladder for the object `ladder 2`");
}

#[test]
fn a_platform_is_a_floor_only_where_something_shows_one() {
    let platform = |name: &str, place: &str| {
        format!("<object name='{name}' type='Platform' {place} width='32'/>")
    };
    let layers = [
        layer("name='Art'", "==.. .... ...."),
        objects(
            "name='Things'",
            &(platform("drawn", "height='4'") + &*platform("route", "y='20' height='4'")),
        ),
        objects(
            "name='Moving platforms'",
            "<object name='track' width='32' height='4'/><object name='lift' gid='1'/>",
        ),
        objects(
            "name='Collisions'",
            &(platform("ledge", "y='20' height='16'")
                + "<object name='rock' width='9' height='9'/>"),
        ),
    ];
    let (document, warnings) = bench().open("a.tmx", map("", &layers));
    let roles =
        ["drawn", "route", "track", "lift", "ledge", "rock"].map(|name| role(&document, name));
    assert_eq!(roles, ["one-way", "scenery", "scenery", "solid", "one-way", "solid"]);
    assert_says(&warnings, "guessed scenery for the objects `route`, `track`");
}

#[test]
fn an_open_line_is_the_top_of_a_floor_and_the_face_of_a_wall() {
    let line = "<object name='edge'><polyline points='0,0 64,0 96,-32 96,10 120,10'/></object>";
    let (document, warnings) = bench().open("a.tmx", map("", &[objects("name='Collision'", line)]));
    let outline = |name| {
        part::<Collider>(&document, name).outline.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>()
    };
    assert_eq!(
        outline("edge"),
        [(0.0, 0.0), (64.0, 0.0), (96.0, -32.0), (96.0, -31.0), (64.0, 1.0), (0.0, 1.0)]
    );
    assert_eq!(outline("edge_part"), [(96.0, -32.0), (96.0, 10.0), (95.0, 10.0), (95.0, -32.0)]);
    assert_eq!((outline("edge_part_2")[1], warnings.as_str()), ((120.0, 10.0), ""));
}

#[test]
fn layers_keep_their_parallax_and_line_up_at_the_maps_origin() {
    let far = layer("name='far' offsetx='3' parallaxy='0.5'", "####");
    let layers = [
        "<imagelayer name='hills' offsetx='38' offsety='4' parallaxx='0.5'><image source='art.png'/></imagelayer>".into(),
        format!("<group parallaxx='0.5' parallaxy='0.5'>{far}</group>"),
        objects("name='near' parallaxx='2'", "<object name='post' gid='1' x='7' y='9'/>"),
        layer("name='main'", "..##"),
    ];
    let text = map(&shaped(0, "", "<object width='16' height='16'/>"), &layers)
        .replace("<map ", "<map parallaxoriginx='10' ");
    let (document, warnings) = bench().open("a.tmx", text);
    let factors =
        ["hills", "far", "near"].map(|name| part::<Parallax>(&document, name).factor.to_array());
    assert_eq!((factors, warnings.as_str()), ([[0.5, 1.0], [0.5, 0.25], [2.0, 1.0]], ""));
    let origin = DVec2::new(10.0, 0.0);
    assert!(["hills", "far", "near"].iter().all(|name| node(&document, name).position == origin));
    assert_eq!(origin + part::<Sprite>(&document, "hills").corner(), DVec2::new(38.0, 4.0));
    assert_eq!(origin + tilemap(&document, "far").layers[0].offset, DVec2::new(3.0, 0.0));
    assert_eq!(origin + node(&document, "post").position, DVec2::new(7.0, 9.0));
    assert_eq!([acts(&document, 0, 0), acts(&document, 2, 0)], ["", "solid"]);
    assert_eq!(role(&document, "post"), "scenery");
}

#[test]
fn text_becomes_a_label_that_fits_its_box() {
    let text = json!({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "layers": [
        {"type": "objectgroup", "objects": [{"name": "sign", "x": 10, "y": 20, "width": 60, "height": 40,
            "text": {"text": "Mind the gap", "wrap": true, "pixelsize": 8, "halign": "center", "color": "#ff0000"}}]},
        {"type": "hologram", "name": "future"}]});
    let (document, warnings) = bench().open("a.tmj", text.to_string());
    let label = part::<Label>(&document, "sign");
    assert_eq!(
        (label.text.as_str(), label.size, label.align),
        ("Mind the\ngap", 8.0, Align::Center)
    );
    assert_eq!(
        (label.color, node(&document, "sign").position),
        (Color([255, 0, 0, 255]), DVec2::new(40.0, 20.0))
    );
    assert_eq!(warnings, "left out layers of unknown types: `future (hologram)`");
}
