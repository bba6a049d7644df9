//! A body in imported Tiled maps.

use std::fs;

use belfry_scene::{Node, Project, components::CharacterBody};
use glam::DVec2;
use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::{empty_project, succeed};

/// The height of an 8×8 body's feet at each of 120 steps, in a map whose floor is at 112.
fn heights(tiles: &str, layers: &str, start: (f64, f64), hold: &[&str]) -> Vec<f64> {
    let folder = empty_project();
    let top = folder.path();
    RgbaImage::from_pixel(64, 16, Rgba([255; 4])).save(top.join("art.png")).unwrap();
    let map = format!(
        "<map orientation='orthogonal' width='8' height='8' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='art.png'/>{tiles}</tileset>
        {}{layers}</map>",
        row("Tile Layer 1", 7, "1,1,1,1")
    );
    fs::write(top.join("a.tmx"), map).unwrap();
    succeed(top, &["import", "a.tmx"]);
    let project = Project::find(top).unwrap();
    let mut document =
        project.load(&project.scene_at(&top.join("scenes/a.ron")).unwrap()).unwrap().document;
    let body = CharacterBody { size: DVec2::splat(8.0), ..CharacterBody::default() };
    let root = document.scene.root();
    document.scene.add(root, Node::new("hero").at(start.into()).with(body)).unwrap();
    project.save(&document, None).unwrap();
    let printed = succeed(
        top,
        &[&["sim", "scenes/a.ron", "--steps", "120", "--watch", "hero"], hold].concat(),
    );
    let height = |line| {
        serde_json::from_str::<Value>(line).unwrap()["nodes"]["hero"]["position"][1].as_f64()
    };
    printed.lines().filter_map(height).collect()
}

fn row(name: &str, y: u32, ids: &str) -> String {
    format!(
        "<layer name='{name}' y='{y}' width='4' height='1'><data encoding='csv'>{ids}</data></layer>"
    )
}

fn shaped(shape: &str) -> String {
    format!("<tile id='1'><objectgroup><object {shape}/></objectgroup></tile>")
}

fn is_sent_back(heights: &[f64]) -> bool {
    heights.windows(2).any(|pair| pair[1] < pair[0] - 30.0)
}

#[test]
fn a_shaped_plank_is_jumped_through_and_landed_on_at_its_shape() {
    let (plank, layer) = (shaped("y='10' width='16' height='6'"), row("One way", 3, "2,2,2,2"));
    assert_eq!(
        heights(&plank, &layer, (24.0, 112.0), &["--hold", "jump:2..60"]).last(),
        Some(&58.0)
    );
    assert_eq!(heights(&plank, &layer, (24.0, 90.0), &[]).last(), Some(&112.0));
}

#[test]
fn a_shape_holds_a_body_beyond_its_cell() {
    let beam = shaped("width='64' height='4'");
    assert_eq!(heights(&beam, &row("Ground", 5, "2,0,0,0"), (56.0, 40.0), &[]).last(), Some(&80.0));
}

#[test]
fn spikes_hurt_as_tiles_and_as_objects() {
    let low = shaped("y='8' width='16' height='8'");
    assert!(is_sent_back(&heights(&low, &row("Spikes", 6, "2,2,2,2"), (24.0, 40.0), &[])));
    let lava = "<objectgroup><object type='Lava' y='96' width='64' height='16'/></objectgroup>";
    assert!(is_sent_back(&heights("", lava, (24.0, 40.0), &[])));
}

#[test]
fn a_ladder_object_is_climbed_to_its_top() {
    let ladder =
        "<objectgroup><object type='Ladder' x='16' y='48' width='16' height='64'/></objectgroup>";
    assert_eq!(heights("", ladder, (24.0, 112.0), &["--hold", "up:0..120"]).last(), Some(&48.0));
}

#[test]
fn an_open_line_is_walked_along_and_up() {
    let line = "<objectgroup name='Collision'><object y='96'><polyline points='0,0 64,0 128,-32 900,-32'/></object></objectgroup>";
    let heights = heights("", line, (24.0, 40.0), &["--hold", "right:40..120"]);
    assert_eq!((heights[39], heights[119]), (96.0, 64.0));
}
