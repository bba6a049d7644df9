use belfry_render::{Frame, Gizmos};
use belfry_scene::{
    Color, Node, NodeId,
    components::{Area, CharacterBody, Collider, Effector, EffectorKind, Falloff, Shape},
};
use glam::{DVec2, IVec2, dvec2, ivec2};
use image::RgbaImage;

use crate::studio::*;

fn draw(studio: &mut Studio, gizmos: &str, selected: &[NodeId]) -> RgbaImage {
    let (gizmos, selected) = (gizmos.parse().unwrap(), selected.into());
    studio.draw(&Frame { gizmos, selected, ..studio.frame(DVec2::ZERO, 1.0, 128, 128) })
}

fn middle() -> Node {
    Node::new("a").at(DVec2::splat(64.0))
}

#[test]
fn lists_are_read_in_any_case_and_a_wrong_name_is_named() {
    assert_eq!("all".parse(), Ok(Gizmos::ALL));
    let two = Gizmos { collision: true, forces: true, ..Gizmos::default() };
    assert_eq!("Collision, forces".parse(), Ok(two));
    assert!(
        "bodies,areas"
            .parse::<Gizmos>()
            .unwrap_err()
            .to_string()
            .starts_with("`areas` is not a gizmo")
    );
}

#[test]
fn each_gizmo_has_its_colour_and_is_faint_unless_selected() {
    let mut studio = Studio::new();
    let body = CharacterBody { size: dvec2(64.0, 32.0), ..CharacterBody::default() };
    let id = studio.add(Node::default());
    let cases = [
        ("collision", middle().with(Collider::default()), Gizmos::COLLISION_COLOR),
        ("triggers", middle().with(Area::default()), Gizmos::TRIGGERS_COLOR),
        ("bodies", middle().with(body), Gizmos::BODIES_COLOR),
    ];
    for (name, node, Color(colour)) in cases {
        *studio.node(id) = node;
        let selected = draw(&mut studio, name, &[id]);
        assert_near(at(&selected, 32, 50), colour);
        assert_eq!(at(&selected, 30, 50), CLEAR);
        assert!((1..64).contains(&at(&selected, 50, 50)[3]), "{name} has a faint fill");
        assert!((64..192).contains(&at(&draw(&mut studio, name, &[]), 32, 50)[3]));
        assert_same(&draw(&mut studio, "forces", &[id]), &plain(128, 128, CLEAR), name);
    }
}

#[test]
fn one_way_has_a_whole_top_and_a_dashed_bottom() {
    let mut studio = Studio::new();
    let id = studio.add(middle().with(Collider { one_way: true, ..Collider::default() }));
    let drawn = draw(&mut studio, "collision", &[id]);
    let inked = |y| (32..96).filter(|x| at(&drawn, *x, y)[3] > 200).count();
    assert_eq!(inked(32), 64);
    assert!((24..40).contains(&inked(96)));
}

#[test]
fn velocity_and_drift_are_arrows() {
    let mut studio = Studio::new();
    let (velocity, drift) = (dvec2(300.0, 0.0), dvec2(-300.0, 0.0));
    let id = studio.add(middle().with(CharacterBody { velocity, drift, ..Default::default() }));
    let drawn = draw(&mut studio, "bodies", &[id]);
    assert_near(at(&drawn, 90, 48), Gizmos::BODIES_COLOR.0);
    assert_near(at(&drawn, 40, 70), Gizmos::FORCES_COLOR.0);
}

#[test]
fn a_radius_shows_unless_the_falloff_is_constant_and_a_waterline_spans_its_area() {
    let mut studio = Studio::new();
    let magnet = Effector { kind: EffectorKind::Point, radius: 50.0, ..Effector::default() };
    let shape = Shape { size: dvec2(40.0, 20.0), ..Shape::default() };
    let id = studio.add(middle().with(Area { shape, ..Area::default() }));
    let mut with = |effector: Effector| {
        studio.node(id).put(effector);
        draw(&mut studio, "forces", &[id])
    };
    let ink_on_rim = |drawn: RgbaImage| {
        let far_out = drawn.enumerate_pixels().filter(|(x, ..)| *x > 100);
        far_out.map(|(.., pixel)| u32::from(pixel.0[3])).sum::<u32>()
    };
    let full = ink_on_rim(with(magnet.clone()));
    assert!(
        (1..full / 2).contains(&ink_on_rim(with(Effector { enabled: false, ..magnet.clone() })))
    );
    assert_eq!(ink_on_rim(with(Effector { falloff: Falloff::Constant, ..magnet })), 0);

    let water =
        with(Effector { kind: EffectorKind::Buoyancy, waterline: 5.0, ..Effector::default() });
    assert_eq!([42, 44, 83, 86].map(|x| at(&water, x, 69)[3]), [0, 255, 255, 0]);
}

#[test]
fn a_merged_box_has_no_line_where_it_crosses_chunks() {
    let mut studio = Studio::new();
    let tileset = studio.sheet(&plain(2, 2, CLEAR), IVec2::splat(2));
    let map =
        add_map(&mut studio.document, tileset, 2.0, filled(ivec2(8, 8), ivec2(48, 48), tile(0)));
    let drawn =
        studio.draw(&Frame { collision_of: Some(map), ..studio.frame(DVec2::ZERO, 1.0, 128, 128) });
    let lines =
        |pixel: &dyn Fn(u32) -> Pixel| Vec::from_iter((0..128).filter(|at| pixel(*at)[3] > 64));
    assert_eq!(lines(&|x| at(&drawn, x, 40)), [16, 112]);
    assert_eq!(lines(&|y| at(&drawn, 40, y)), [16, 112]);
}

#[test]
fn a_huge_dashed_shape_is_cut_to_the_view() {
    let mut studio = Studio::new();
    let collider = Collider { size: DVec2::splat(2e9), solid: false, ..Collider::default() };
    let id = studio.add(Node::new("a").at(dvec2(0.0, 1e9 + 10.0)).with(collider));
    let drawn = draw(&mut studio, "all", &[id]);
    assert_eq!((0..128).filter(|x| at(&drawn, *x, 10)[3] > 150).count(), 64);
}
