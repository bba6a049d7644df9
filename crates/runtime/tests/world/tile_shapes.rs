//! Tiles with Outlines in every role, and maps that move.

use belfry_runtime::{Event, Input};
use belfry_scene::{
    Node, NodeId,
    components::{MovingPlatform, Route},
    tiles::{Tile, TileCollision},
};
use glam::{DVec2, dvec2};

use crate::stage::*;

fn rectangle(left: f64, top: f64, right: f64, bottom: f64) -> Vec<DVec2> {
    vec![dvec2(left, top), dvec2(right, top), dvec2(right, bottom), dvec2(left, bottom)]
}

/// A knight at `feet`, and a map whose corner is at (0, −64) and whose `/` is `tile`.
fn with_tile(tile: Tile, rows: &[&str], feet: DVec2) -> (Stage, NodeId) {
    let mut stage = Stage::new();
    stage.map(dvec2(0.0, -64.0), rows);
    stage.document.tileset_mut(&path("art/a.tileset.ron")).unwrap().tiles.insert(1, tile);
    let knight = stage.add(knight().at(feet));
    (stage, knight)
}

fn end_of((stage, knight): (Stage, NodeId), input: Input) -> DVec2 {
    let mut world = stage.start();
    play(&mut world, 60, input);
    world.position(knight).unwrap()
}

#[test]
fn a_tile_collides_as_the_union_of_its_outlines_even_beyond_its_cell() {
    let outlines = vec![rectangle(-40.0, 10.0, 100.0, 16.0), rectangle(60.0, -20.0, 140.0, 14.0)];
    for collision in [TileCollision::Outline, TileCollision::OneWay] {
        let tile = Tile { collision, outlines: outlines.clone(), ..Tile::default() };
        let landing =
            |x| end_of(with_tile(tile.clone(), &["/"], dvec2(x, -200.0)), Input::default()).y;
        assert_eq!(
            [-50.0, -30.0, 8.0, 80.0, 130.0, 150.0].map(landing),
            [0.0, -54.0, -54.0, -84.0, -84.0, 0.0]
        );
    }
    let tile = Tile { collision: TileCollision::OneWay, outlines, ..Tile::default() };
    let inside = with_tile(tile, &["/"], dvec2(80.0, -70.0));
    assert_eq!(end_of(inside, Input::default()).y, 0.0, "a top inside the union is no floor");
}

#[test]
fn a_hazard_hurts_only_within_its_outlines() {
    let outlines = vec![rectangle(20.0, 60.0, 30.0, 64.0)];
    let tile =
        Tile { collision: TileCollision::Nothing, hazard: true, outlines, ..Tile::default() };
    let is_hurt = |x| {
        let mut world = with_tile(tile.clone(), &["/"], dvec2(x, -100.0)).0.start();
        (0..60).any(|_| {
            world.step(Input::default());
            world.events().iter().any(|event| matches!(event, Event::Hurt { .. }))
        })
    };
    assert_eq!([8.0, 13.0, 37.0, 39.0].map(is_hurt), [false, true, true, false]);
}

#[test]
fn a_ladder_is_where_its_outlines_are_and_joins_across_hairline_gaps() {
    for (top, bottom) in [(0.0, 16.0), (0.5, 15.5)] {
        let outlines = vec![rectangle(12.0, top, 20.0, bottom)];
        let tile =
            Tile { collision: TileCollision::Nothing, ladder: true, outlines, ..Tile::default() };
        let climb =
            |x, y, way| end_of(with_tile(tile.clone(), &["/"; 4], dvec2(x, y)), holding(way));
        assert_eq!(climb(4.0, 0.0, "up"), dvec2(4.0, 0.0));
        assert_eq!(climb(19.0, 0.0, "up"), dvec2(16.0, -64.0 + top));
        assert_eq!(climb(19.0, -64.0, "down"), dvec2(16.0, 0.0));
    }
}

fn lift(to: DVec2) -> MovingPlatform {
    MovingPlatform {
        path: vec![to],
        speed: 60.0,
        wait: 0.0,
        route: Route::Once,
        ..MovingPlatform::default()
    }
}

/// A map at `corner` that goes `to`, as the platform itself or as its child.
fn moving_map(corner: DVec2, rows: &[&str], to: DVec2, is_child: bool) -> Stage {
    let mut stage = Stage::new();
    let map = stage.map(corner, rows);
    let node = stage.node(map).clone();
    if is_child {
        stage.node(map).active = false;
        let platform = stage.add(Node::new("platform").with(lift(to)));
        stage.add_under(platform, node);
    } else {
        *stage.node(map) = node.with(lift(to));
    }
    stage
}

#[test]
fn a_map_on_a_platform_carries_pushes_and_crushes() {
    for is_child in [false, true] {
        for way in [DVec2::X, DVec2::NEG_Y, DVec2::Y, dvec2(-0.6, 0.8)] {
            let mut stage = moving_map(dvec2(0.0, -100.0), &["####"], way * 120.0, is_child);
            let knight = stage.add(knight().at(dvec2(32.0, -100.0)));
            let mut world = stage.start();
            for step in 1..=60 {
                world.step(Input::default());
                let (body, wanted) =
                    (world.body(knight).unwrap(), dvec2(32.0, -100.0) + way * f64::from(step));
                assert!(
                    body.grounded && body.position.abs_diff_eq(wanted, 1e-6),
                    "{way}: {body:?}"
                );
            }
        }

        let mut stage = moving_map(dvec2(-40.0, -32.0), &["#", "#"], dvec2(120.0, 0.0), is_child);
        let knight = stage.add(knight());
        assert_eq!(end_of((stage.clone(), knight), Input::default()), dvec2(44.0, 0.0));

        stage.add(block("wall", dvec2(40.0, -20.0), dvec2(20.0, 40.0)));
        let mut world = stage.start();
        wait(&mut world, 38);
        assert_eq!(world.position(knight), Some(dvec2(22.0, 0.0)));
        wait(&mut world, 1);
        assert!(
            world
                .events()
                .iter()
                .any(|it| matches!(it, Event::Crushed { body, .. } if *body == knight))
        );
    }
}

#[test]
fn a_climber_goes_with_the_ladder_tiles_of_a_moving_map() {
    let mut stage = moving_map(dvec2(-8.0, -160.0), &["/"; 10], dvec2(120.0, 0.0), false);
    let ladder = Tile { collision: TileCollision::Nothing, ladder: true, ..Tile::default() };
    stage.document.tileset_mut(&path("art/a.tileset.ron")).unwrap().tiles.insert(1, ladder);
    let knight = stage.add(knight());
    assert!(end_of((stage, knight), holding("up")).abs_diff_eq(dvec2(60.0, -72.0), 1e-6));
}

#[test]
fn a_script_moves_a_map_as_it_moves_a_collider() {
    let ends = [true, false].map(|is_map| {
        let mut stage = Stage::new();
        let raft = if is_map {
            stage.map(dvec2(0.0, -100.0), &["####"])
        } else {
            stage.add(block("raft", dvec2(32.0, -92.0), dvec2(64.0, 16.0)))
        };
        stage.script(raft, "Raft", "fn loop() { move_to(position() + vec2(0.25, -1)); }");
        let knight = stage.add(knight().at(dvec2(32.0, -100.0)));
        end_of((stage, knight), Input::default())
    });
    assert_eq!(ends, [dvec2(32.0, -159.0); 2]);
}
