use belfry_scene::components::{Area, Collider, DrawMode, Label, ShapeKind, Sprite};
use glam::DVec2;

use crate::{
    node, part,
    tiled::{SHEET, bench, map},
};

#[test]
fn objects_become_nodes_with_their_shapes() {
    let objects = r#"<objectgroup name="things" offsetx="100">
        <object name="door" x="4" y="6" width="10" height="20" rotation="90"/>
        <object type="coin" x="1" y="9" width="4" height="4"><ellipse/></object>
        <object class="coin" x="2" y="3" visible="0"><point/></object>
        <object name="path"><polyline points="0,0 5,5 9,0"/></object>
        <object name="sign"><text>Hello</text></object></objectgroup>
        <objectgroup name="Collisions"><object name="hill"><polygon points="0,0 5,-5 9,0"/></object></objectgroup>"#;
    let (document, warnings) = bench().open("a.tmx", map(objects));
    let door = document.scene.find("things/door").unwrap();
    assert_eq!(document.scene.world_position(door), DVec2::new(104.0, 6.0));
    assert_eq!(node(&document, "door").rotation, std::f64::consts::FRAC_PI_2);
    let shape = &part::<Area>(&document, "door").shape;
    assert_eq!((shape.size, shape.offset), (DVec2::new(10.0, 20.0), DVec2::new(5.0, 10.0)));
    assert_eq!(part::<Area>(&document, "coin").shape.kind, ShapeKind::Circle);
    assert!(
        node(&document, "coin_2").get::<Area>().is_none() && !node(&document, "coin_2").visible
    );
    assert_eq!(part::<Collider>(&document, "hill").outline[1], DVec2::new(5.0, -5.0));
    assert_eq!(
        (
            &*part::<belfry_scene::components::Properties>(&document, "path").values[0].name,
            warnings.contains("left out")
        ),
        ("points", false)
    );
    assert_eq!(part::<Label>(&document, "sign").text, "Hello");
}

#[test]
fn tile_objects_and_templates_become_sprites() {
    let bench = bench();
    bench.put_picture("parts/tree.png", 5, 9);
    bench.put("parts/trees.tsx", r#"<tileset objectalignment="bottom"><tile id="0"><image source="tree.png"/></tile></tileset>"#);
    bench.put("parts/tree.tx", r#"<template><tileset firstgid="1" source="trees.tsx"/><object name="tree" gid="1" width="10" height="18"/></template>"#);
    let objects = r#"<objectgroup opacity="0.2"><object name="key" gid="2147483654" x="3" y="8"/>
        <object template="parts/tree.tx" x="7" y="9" height="30"/><object template="gone.tx" name="lost"/></objectgroup>"#;
    let (document, warnings) = bench.open("a.tmx", map(&format!("{SHEET}{objects}")));
    let key = part::<Sprite>(&document, "key");
    assert_eq!(
        (key.size, key.anchor, key.flip.x, key.tint.0[3]),
        (DVec2::splat(8.0), DVec2::Y, true, 51)
    );
    let picture = bench.project.picture(key.texture.as_ref().unwrap()).unwrap().image;
    assert_eq!((picture.dimensions(), picture[(0, 0)].0), ((8, 8), [8, 8, 0, 255]));
    let tree = part::<Sprite>(&document, "tree");
    assert_eq!((tree.size, tree.anchor), (DVec2::new(10.0, 30.0), DVec2::new(0.5, 1.0)));
    assert_eq!(tree.texture.as_ref().unwrap().as_str(), "art/a/tree.png");
    assert_eq!(warnings, "left out templates that are missing: `gone.tx`");
}

#[test]
fn a_tile_object_collides_as_its_tile_does() {
    let slope = r#"<tile id="0"><objectgroup><object><polygon points="0,0 8,8 0,8"/></object></objectgroup></tile></tileset>"#;
    let ramp = r#"<objectgroup><object name="ramp" gid="2147483649" width="32" height="16"/></objectgroup>"#;
    let (document, _) = bench().open("a.tmx", map(&(SHEET.replace("</tileset>", slope) + ramp)));
    let outline = [(32.0, -16.0), (0.0, 0.0), (32.0, 0.0)].map(DVec2::from);
    assert_eq!(part::<Collider>(&document, "ramp").outline, outline);
}

#[test]
fn an_image_layer_repeats_over_the_map() {
    let layer = r#"<imagelayer name="hills" offsetx="5" offsety="2" repeatx="1"><image source="sheet.png"/></imagelayer>"#;
    let (document, _) = bench().open("a.tmx", map(layer));
    let hills = part::<Sprite>(&document, "hills");
    assert_eq!(node(&document, "hills").position, DVec2::new(-27.0, 2.0));
    assert_eq!((hills.size, hills.draw_mode), (DVec2::new(43.0, 16.0), DrawMode::Tiled));
}
