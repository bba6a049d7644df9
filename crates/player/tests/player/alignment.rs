//! What moves together keeps its distance on the screen.

use belfry_player::PixelAligner;
use belfry_render::{View, snap};
use belfry_runtime::{Actions, Input, World};
use belfry_scene::{
    AssetPath, Document, Node, NodeId, Scene, Settings,
    components::{Camera, CharacterBody, Collider, Confiner, MovingPlatform, Sprite},
};
use glam::{DVec2, dvec2, uvec2};

const ZOOMS: [f64; 5] = [1.0, 2.0, 3.0, 1.37, 0.6];

struct Film {
    scene: Scene,
}

fn shown(name: &str, at: DVec2) -> Node {
    Node::new(name).at(at).with(Sprite { size: dvec2(15.0, 16.0), ..Sprite::default() })
}

impl Film {
    fn new() -> Self {
        Self { scene: Scene::with_root(NodeId(1), Node::new("root")) }
    }

    fn add(&mut self, parent: Option<NodeId>, node: Node) -> NodeId {
        let id = NodeId(self.scene.node_count() as u64 + 1);
        let place = belfry_scene::Place::Inside(parent.unwrap_or(NodeId(1)));
        self.scene.insert(id, place, node).unwrap();
        id
    }

    fn hero(&mut self, at: DVec2) -> NodeId {
        self.add(None, shown("hero", at).with(CharacterBody::default()))
    }

    fn floor(&mut self) {
        let collider = Collider { size: dvec2(9000.0, 16.0), ..Collider::default() };
        self.add(None, Node::new("floor").at(dvec2(0.0, 8.0)).with(collider));
    }

    fn follow(&mut self, id: NodeId) {
        self.add(None, Node::new("camera").with(Camera { follow: Some(id), ..Camera::default() }));
    }

    /// On each step, the pixel of each node's Sprite's corner. Right is held for the first `held` steps.
    fn pixels<const N: usize>(
        &self,
        ids: [NodeId; N],
        zoom: f64,
        held: u32,
        steps: u32,
    ) -> Vec<[DVec2; N]> {
        let path = AssetPath::new("scenes/a.ron").unwrap();
        let document = Document::new(path, self.scene.clone(), Default::default());
        let (mut world, mut aligner) =
            (World::new(document, Default::default()), PixelAligner::default());
        let right = Actions::named("right", &Settings::default()).unwrap();
        let frame = |step| {
            let (mut view, mut camera) = (world.view(), world.camera());
            aligner.align(&world, &mut view, &mut camera, zoom);
            world.step(Input {
                held: if step < held { right } else { Actions(0) },
                ..Input::default()
            });
            let screen =
                View { center: camera.center, zoom, size: uvec2(640, 360) }.pixel_from_world();
            ids.map(|id| {
                snap(screen.transform_point2(view.scene.world_position(id) - dvec2(7.5, 8.0)))
            })
        };
        (0..steps).map(frame).collect()
    }
}

#[track_caller]
fn assert_steady(values: impl Iterator<Item = DVec2>, zoom: f64) {
    let mut values = Vec::from_iter(values);
    values.dedup();
    assert_eq!(values.len(), 1, "at zoom {zoom}: {values:?}");
}

#[test]
fn a_walker_keeps_his_place_and_all_else_its_distance() {
    let mut film = Film::new();
    film.floor();
    let (hero, twin) = (film.hero(dvec2(0.0, 0.0)), film.hero(dvec2(-40.3, 0.0)));
    let hat = film.add(Some(hero), shown("hat", dvec2(0.3, -30.0)));
    let [post, sign] = [380.0, 400.4].map(|x| film.add(None, shown("prop", dvec2(x, 0.0))));
    film.follow(hero);
    for zoom in ZOOMS {
        let frames = film.pixels([hero, hat, twin, post, sign], zoom, 200, 200);
        assert_steady(frames[150..].iter().map(|it| it[0]), zoom);
        assert_steady(frames.iter().map(|it| it[1] - it[0]), zoom);
        assert_steady(frames[1..].iter().map(|it| it[2] - it[0]), zoom);
        assert_steady(frames.iter().map(|it| it[4] - it[3]), zoom);
    }
}

#[test]
fn nothing_steps_back_as_a_walk_starts_and_stops() {
    let mut film = Film::new();
    film.floor();
    let (hero, post) = (film.hero(DVec2::ZERO), film.add(None, shown("post", dvec2(99.0, 0.0))));
    film.follow(hero);
    for zoom in [1.0, 2.0, 3.0] {
        let frames = film.pixels([hero, post], zoom, 30, 120);
        assert!(frames.is_sorted_by_key(|it| -it[1].x), "the post, at zoom {zoom}: {frames:?}");
        assert!(frames[..=30].is_sorted_by_key(|it| it[0].x), "walking, at zoom {zoom}");
        assert!(frames[30..].is_sorted_by_key(|it| -it[0].x), "stopped, at zoom {zoom}");
    }
}

#[test]
fn a_rider_keeps_his_place_on_a_platform_that_goes_rests_and_turns() {
    let mut film = Film::new();
    let path = vec![DVec2::ZERO, dvec2(61.3, -17.0)];
    let platform = MovingPlatform { path, speed: 47.0, wait: 0.3, ..MovingPlatform::default() };
    let collider = Collider { size: dvec2(64.0, 16.0), ..Collider::default() };
    let lift = film.add(None, shown("lift", dvec2(0.0, 8.0)).with(platform).with(collider));
    let hero = film.hero(dvec2(3.4, 0.0));
    film.follow(hero);
    for zoom in ZOOMS {
        let frames = film.pixels([hero, lift], zoom, 0, 300);
        assert_steady(frames.iter().map(|it| it[1] - it[0]), zoom);
    }
}

#[test]
fn a_confined_camera_holds_still_while_the_hero_walks() {
    let mut film = Film::new();
    film.floor();
    let (hero, post) = (film.hero(DVec2::ZERO), film.add(None, shown("post", dvec2(99.0, 0.0))));
    film.add(None, Node::new("room").at(dvec2(0.4, 0.3)).with(Confiner::default()));
    film.follow(hero);
    for zoom in ZOOMS {
        assert_steady(film.pixels([post], zoom, 31, 60).iter().map(|it| it[0]), zoom);
    }
}
