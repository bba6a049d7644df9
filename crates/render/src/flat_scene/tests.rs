use belfry_scene::{AssetPath, Node, Place, components::Sprite};

use super::*;

fn edit(scene: &mut Scene, random: &mut fastrand::Rng) {
    let ids: Vec<_> = scene.subtree(scene.root()).collect();
    let [one, other] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
    let place = [Place::Inside, Place::Before, Place::After][random.usize(..3)](other);
    let node = Node::new("new").at(glam::dvec2(random.f64(), random.f64()));
    let node = match random.i32(..).rem_euclid(5) {
        0 => node,
        1 => node.with(TilemapComponent::default()),
        sort_layer => node.with(Sprite { sort_layer, ..Sprite::default() }),
    };
    // An edit that is refused is as good as any.
    match random.u8(..12) {
        0 => _ = scene.remove(one),
        1..4 => _ = scene.move_to(one, place),
        4..6 => *scene.node_mut(one).unwrap() = Node { visible: random.u8(..5) > 0, ..node },
        _ => _ = scene.insert(NodeId(random.u64(..)), place, node),
    }
}

#[test]
fn a_stage_that_has_followed_edits_is_the_same_as_a_new_one() {
    let mut random = fastrand::Rng::with_seed(1);
    let scene = Scene::with_root(NodeId(1), Node::new("root"));
    let path = AssetPath::new("scenes/a.ron").unwrap();
    let (mut document, mut kept) =
        (Document::new(path, scene, <_>::default()), FlatScene::default());
    for round in 0..400 {
        let edits = if round % 50 == 49 { 100 } else { random.u8(..5) };
        (0..edits).for_each(|_| edit(&mut document.scene, &mut random));
        let mut new = FlatScene::default();
        let [kept, new] = [&mut kept, &mut new].map(|flat| {
            flat.update(
                &document,
                &crate::Pictures::new(belfry_scene::Project::in_memory(Default::default())),
            );
            let nodes = flat.nodes.iter().map(|it| (it.id, it.parent, it.end, it.world_from_node));
            (
                Vec::from_iter(nodes),
                &flat.numbers,
                &flat.draw_order,
                &flat.maps,
                &flat.drawable_bounds,
            )
        });
        assert_eq!(kept, new, "round {round}");
    }
}
