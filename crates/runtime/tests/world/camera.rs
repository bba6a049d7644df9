use belfry_runtime::CameraView;
use belfry_scene::{
    Node,
    components::{Camera, Confiner, DrivenBy, Sprite},
};
use glam::dvec2;

use crate::stage::*;

#[test]
fn it_starts_on_its_node_lags_behind_and_stays_inside_the_confiner() {
    let mut stage = Stage::new();
    let knight = stage.add(knight().at(dvec2(50.0, 0.0)));
    stage.add(Node::new("camera").with(Camera { follow: Some(knight), ..Camera::default() }));
    stage.add(Node::new("second").with(Camera::default()));
    stage.add(
        Node::new("confiner").at(dvec2(0.0, -70.0)).with(Confiner { bounds: dvec2(1000.0, 200.0) }),
    );
    let mut world = stage.start();
    assert_eq!(
        world.camera(),
        CameraView { center: dvec2(50.0, -70.0), size: dvec2(640.0, 360.0) }
    );
    play(&mut world, 10, holding("right"));
    assert!((55.0..65.0).contains(&world.camera().center.x));
    play(&mut world, 300, holding("right"));
    assert!((179.999..=180.0).contains(&world.camera().center.x));
}

#[test]
fn with_no_camera_it_follows_the_player_or_shows_everything() {
    let mut stage = Stage::new();
    let size = dvec2(1280.0, 100.0);
    stage.add(Node::new("sky").at(dvec2(500.0, 20.0)).with(Sprite { size, ..Sprite::default() }));
    assert_eq!(
        stage.start().camera(),
        CameraView { center: dvec2(500.0, 20.0), size: dvec2(1280.0, 720.0) }
    );
    stage.add(knight().at(dvec2(7.0, 0.0)));
    assert_eq!(
        stage.start().camera(),
        CameraView { center: dvec2(7.0, 0.0), size: dvec2(640.0, 360.0) }
    );
}

#[test]
fn with_no_camera_it_follows_whichever_player_is_first_by_name_now() {
    let mut stage = Stage::new();
    let ann = stage.add(body("ann", dvec2(0.0, 0.0), DrivenBy::Keys));
    let bob = stage.add(body("bob", dvec2(9000.0, 0.0), DrivenBy::Keys));
    let mut world = stage.start();
    assert_eq!(world.camera().center.x, 0.0);
    edit(&mut world, |view| view.scene.node_mut(bob).unwrap().name = "abe".into());
    wait(&mut world, 300);
    assert_eq!(world.camera().center.x.round(), 9000.0);
    edit(&mut world, |view| view.scene.remove(bob).unwrap());
    wait(&mut world, 300);
    assert_eq!(world.camera().center.x.round(), world.position(ann).unwrap().x);
}
