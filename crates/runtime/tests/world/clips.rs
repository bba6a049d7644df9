//! When clips start and end, and how a picture turns.

use belfry_runtime::World;
use belfry_scene::{
    Node, NodeId, Project,
    components::{Animation, Clip, Sprite, StateMachine},
};
use glam::dvec2;

use crate::stage::*;

fn part<T: belfry_scene::components::IsComponent + Clone>(world: &World, id: NodeId) -> T {
    world.view().scene.node(id).unwrap().get::<T>().unwrap().clone()
}

#[test]
fn a_clip_plays_only_while_its_node_is_active() {
    let mut stage = Stage::new();
    let group = stage.add(Node { active: false, ..Node::new("group") });
    let boom = stage.add_under(group, Node::new("boom").with(Animation::default()));
    let mut world = stage.start();
    for played in [0.0, 5.0] {
        wait(&mut world, 100);
        edit(&mut world, |view| view.scene.node_mut(group).unwrap().active = true);
        let seconds = world.seconds() - part::<Animation>(&world, boom).began;
        assert_eq!((seconds * 60.0).round(), played);
        wait(&mut world, 5);
        edit(&mut world, |view| view.scene.node_mut(group).unwrap().active = false);
    }
}

/// The left and right of the picture, from the body.
fn extent(world: &World, sprite: NodeId, body: NodeId) -> [f64; 2] {
    let (it, from_body) = (
        part::<Sprite>(world, sprite),
        world.position(sprite).unwrap() - world.position(body).unwrap(),
    );
    [0.0, it.size.x].map(|x| (from_body.x + it.corner().x + x).round())
}

#[test]
fn turning_mirrors_the_picture_about_the_body() {
    let sprite = Sprite { size: dvec2(48.0, 32.0), anchor: dvec2(0.25, 1.0), ..Sprite::default() };
    let mut ticked = sprite.clone();
    ticked.flip.x = true;
    for (sprite, offset, drawn_facing_left, right) in [
        (&sprite, 0.0, false, [-12.0, 36.0]),
        (&sprite, 5.0, false, [-7.0, 41.0]),
        (&sprite, 0.0, true, [-36.0, 12.0]),
        (&ticked, 0.0, false, [-12.0, 36.0]),
        (&ticked, 0.0, true, [-12.0, 36.0]),
    ] {
        let mut stage = Stage::new();
        let knight = stage.add(knight());
        let machine = StateMachine { drawn_facing_left, ..StateMachine::default() };
        let art = Node::new("art").at(dvec2(offset, 0.0)).with(sprite.clone()).with(machine);
        let art = stage.add_under(knight, art);
        let mut world = stage.start();
        assert_eq!(extent(&world, art, knight), right);
        for (key, wanted) in [("left", [-right[1], -right[0]]), ("right", right)] {
            play(&mut world, 3, holding(key));
            assert_eq!(extent(&world, art, knight), wanted, "{key}");
            assert_eq!(part::<Sprite>(&world, art).flip.x, (key == "left") != drawn_facing_left);
        }
    }
}

/// Two empty frames of 300 ms, and the tag `Attack` over both.
fn aseprite(repeat: u16) -> Vec<u8> {
    let words = |all: &[u16]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let sized =
        |parts: &[Vec<u8>]| [words(&[parts.concat().len() as u16 + 4, 0]), parts.concat()].concat();
    let tag = [words(&[0, 1]), vec![0], words(&[repeat, 0, 0, 0, 0, 0, 6]), b"Attack".into()];
    let tags = sized(&[words(&[0x2018, 1, 0, 0, 0, 0]), tag.concat()]);
    let frame = |count, chunks| sized(&[words(&[0xf1fa, count, 300, 0, 0, 0]), chunks]);
    sized(&[words(&[0xa5e0, 2, 8, 8, 32]), vec![0; 114], frame(1, tags), frame(0, Vec::new())])
}

#[test]
fn a_tag_that_plays_once_lasts_as_long_as_its_file_says() {
    let once = Clip { name: "attack".into(), looping: false, ..Clip::default() };
    for (repeat, clips, steps) in
        [(0, vec![once], 36), (1, vec![], 36), (2, vec![], 72), (0, vec![], 200)]
    {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("project.ron"), "(version: 1)").unwrap();
        let project = Project::find(folder.path()).unwrap();
        project.write(&[(path("art/hero.aseprite"), aseprite(repeat))]).unwrap();
        let mut stage = Stage::new();
        let sprite = Sprite { texture: Some(path("art/hero.aseprite")), ..Sprite::default() };
        let animation = Animation { clips, ..Animation::default() };
        let hero = stage.add(knight().with(sprite).with(animation).with(StateMachine::default()));
        stage.script(hero, "Swing", r#"fn loop() { if step() == 1 { play_clip("attack"); } }"#);
        let mut world = World::start(&project, stage.document, stage.scripts);
        let attacks = |_: &u32| {
            assert_eq!(wait(&mut world, 1), SILENCE);
            part::<Animation>(&world, hero).clip == "attack"
        };
        assert_eq!((0..200).take_while(attacks).count(), steps, "Repeat {repeat}");
    }
}
