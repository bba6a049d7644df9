//! Tilemaps in a running game.

use belfry_runtime::World;
use belfry_scene::{
    NodeId,
    components::DrivenBy,
    tiles::{Cell, Flips},
};
use glam::{DVec2, dvec2, ivec2};

use crate::stage::*;

/// Where a body that is dropped at `x` comes to rest.
fn landing(stage: &Stage, x: f64) -> f64 {
    let mut stage = stage.clone();
    let probe = stage.add(body("probe", dvec2(x, -300.0), DrivenBy::Script));
    stage.document.set_typed("probe.character_body.size", "2,2", &Default::default()).unwrap();
    rest(&mut stage.start(), probe)
}

fn rest(world: &mut World, id: NodeId) -> f64 {
    wait(world, 60);
    (world.position(id).unwrap().y * 1e3).round() / 1e3
}

#[test]
fn tiles_collide_where_they_are_drawn_however_the_map_is_laid() {
    let mut stage = Stage::new();
    let map = stage.map(dvec2(0.0, -100.0), &["#./"]);
    assert_eq!([8.0, 24.0, 35.0].map(|x| landing(&stage, x)), [-100.0, 0.0, -88.0]);

    stage.node(map).scale = dvec2(-2.0, 2.0);
    assert_eq!([8.0, -16.0, -48.0, -71.0].map(|x| landing(&stage, x)), [0.0, -100.0, 0.0, -76.0]);

    (stage.node(map).scale, stage.node(map).rotation) = (DVec2::ONE, -std::f64::consts::FRAC_PI_2);
    assert_eq!([8.0, 24.0].map(|x| landing(&stage, x)), [-148.0, 0.0]);
}

#[test]
fn a_flipped_slope_and_a_tile_of_two_outlines_keep_their_shapes() {
    let mut stage = Stage::new();
    stage.map(dvec2(0.0, -100.0), &["/"]);
    let flipped = Cell::new(0, 1).unwrap().with_flips(Flips { x: true, ..Flips::default() });
    let map = stage.document.tilemap_mut(&path("art/a.tilemap.ron")).unwrap();
    map.layers[0].cells.set(ivec2(-1, 0), flipped);
    assert_eq!(landing(&stage, -3.0), -88.0);

    let post = |x: f64, top: f64| {
        vec![dvec2(x, top), dvec2(x + 4.0, top), dvec2(x + 4.0, 16.0), dvec2(x, 16.0)]
    };
    let tileset = stage.document.tileset_mut(&path("art/a.tileset.ron")).unwrap();
    tileset.tiles.get_mut(&1).unwrap().outlines = vec![post(0.0, 2.0), post(12.0, 8.0)];
    assert_eq!([2.0, 8.0, 14.0].map(|x| landing(&stage, x)), [-98.0, 0.0, -92.0]);
}

#[test]
fn scripts_read_and_lay_tiles() {
    let mut stage = Stage::new();
    stage.map(dvec2(100.0, -100.0), &["#/"]);
    let faller = stage.add(body("faller", dvec2(90.0, -200.0), DrivenBy::Script));
    stage.script(
        faller,
        "Mason",
        r#"fn start() {
            print([tile_at(101, -99), tile_at(117, -99), tile_at(99.5, -99)]);
            let cell = cell_at(vec2(99.5, -70));
            let middle = cell_center(cell);
            print([cell, middle]);
            set_tile(middle.x, middle.y, "brick");
            set_tile(find("map"), 101, -99, "", "walls");
            print([tile_at(middle), tile_at(101, -99)]);
        }"#,
    );
    let mut world = stage.start();
    assert_eq!(
        wait(&mut world, 1),
        [r#"1 ["brick", "1", ""]"#, "1 [(-1, 1), (92, -76)]", r#"1 ["brick", ""]"#]
    );
    assert_eq!(rest(&mut world, faller), -84.0);
}

#[test]
fn painting_and_tileset_edits_act_at_once() {
    let mut stage = Stage::new();
    stage.map(dvec2(-8.0, -100.0), &["#", "#", "#"]);
    let knight = stage.add(knight().at(dvec2(0.0, -100.0)));
    let (mut world, map) = (stage.start(), path("art/a.tilemap.ron"));
    let before = world.clone();
    edit(&mut world, |view| {
        view.tilemap_mut(&map).unwrap().layers[0].cells.set(ivec2(0, 0), Cell::EMPTY)
    });
    assert_eq!(rest(&mut world, knight), -84.0);
    assert_eq!(rest(&mut before.clone(), knight), -100.0);

    let mut open_layer = world.clone();
    edit(&mut open_layer, |view| view.tilemap_mut(&map).unwrap().layers[0].solid = false);
    assert_eq!(rest(&mut open_layer, knight), 0.0);
    edit(&mut world, |view| {
        let brick =
            view.tileset_mut(&path("art/a.tileset.ron")).unwrap().tiles.get_mut(&0).unwrap();
        brick.collision = belfry_scene::tiles::TileCollision::Nothing;
    });
    assert_eq!(rest(&mut world, knight), 0.0);
}
