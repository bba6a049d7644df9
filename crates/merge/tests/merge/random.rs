//! Random edits on two branches, against a plain model of what a merge must keep.

use std::{collections::BTreeMap, fmt::Debug, sync::Arc};

use belfry_scene::{
    AssetPath, Document, Node, NodeId, Place, Scene,
    components::{Collider, ComponentKind},
    tiles::{Cell, TileLayer, Tilemap},
};
use fastrand::Rng;
use glam::{dvec2, ivec2};

use crate::*;

/// What both sides left alone, or one changed, has that value. The rest are the conflicts, and have
/// `chosen`'s. Returns whether there are any.
#[track_caller]
fn check_values<K: Ord + Debug, V: PartialEq + Debug>(
    [base, chosen, other, merged]: [BTreeMap<K, V>; 4],
    counts: impl Fn(&K) -> bool,
) -> bool {
    let mut contested = false;
    for key in [&base, &chosen, &other, &merged]
        .into_iter()
        .flat_map(BTreeMap::keys)
        .filter(|it| counts(it))
    {
        let [base, chosen, other] = [&base, &chosen, &other].map(|values| values.get(key));
        contested |= base != chosen && base != other && chosen != other;
        assert_eq!(merged.get(key), if chosen == base { other } else { chosen }, "{key:?}");
    }
    contested
}

fn edit_scene(scene: &mut Scene, random: &mut Rng, kinds: u8) {
    let ids = Vec::from_iter(scene.nodes().map(|(id, _)| id));
    let [id, other] = [(); 2].map(|()| ids[random.usize(..ids.len())]);
    let place = [Place::Inside, Place::Before, Place::After][random.usize(..3)](other);
    let (node, small) = (scene.node_mut(id).unwrap(), f64::from(random.u8(..3)));
    match random.u8(..kinds) {
        0..=2 => drop(scene.insert(NodeId(random.u64(..)), place, Node::new("new"))),
        3 => node.name = format!("n{small}"),
        4 => node.rotation = small,
        5 => node.put(Collider { size: dvec2(small, 1.0), ..Collider::default() }),
        6 => node.add(&ComponentKind::ALL[random.usize(..ComponentKind::ALL.len())].into()),
        7 => drop(node.components.pop()),
        8 => drop(scene.remove(id)),
        _ => drop(scene.move_to(id, place)),
    }
}

#[test]
fn any_two_edited_scenes_merge_into_a_tree_with_both_sides_changes() {
    let blank = Document::new(
        AssetPath::new("a.ron").unwrap(),
        Scene::new(Node::default()),
        Arc::default(),
    );
    let fields = |scene: &Scene| {
        let of_node = |(id, node): (NodeId, &Node)| {
            let size = node.get::<Collider>().map(|it| it.size.x.to_string());
            let values = [Some(node.name.clone()), Some(node.rotation.to_string()), size];
            (0..).zip(values).filter_map(move |(field, value)| Some(((id, field), value?)))
        };
        BTreeMap::from_iter(scene.nodes().flat_map(of_node))
    };
    let mut conflicted = 0;
    for seed in 0..400 {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let mut base = Scene::with_root(NodeId(1), Node::new("root"));
        (0..16).for_each(|_| edit_scene(&mut base, random, 6));
        let sides = [(); 2].map(|()| {
            let mut side = base.clone();
            (0..random.u8(1..7)).for_each(|_| edit_scene(&mut side, random, 13));
            side
        });
        let [base_text, ours, theirs] =
            [&base, &sides[0], &sides[1]].map(|it| blank.scene_text(it));
        let (swapped, merge) =
            (merge(&base_text, &theirs, &ours), merge(&base_text, &ours, &theirs));
        let is_clean = questions(&merge).is_empty();
        assert_eq!(questions(&swapped).is_empty(), is_clean);
        conflicted += usize::from(!is_clean);
        check_marks(&merge);

        for (side, [chosen, other]) in
            [(Side::Ours, [&sides[0], &sides[1]]), (Side::Theirs, [&sides[1], &sides[0]])]
        {
            let merged = blank.scene_from_text("", &taking(&merge, side)).unwrap();
            assert_eq!(merged.orphans().count(), 0);
            let has = |scene: &Scene, id| scene.node(id).is_some();
            let in_both = |(id, _): &(NodeId, i32)| has(chosen, *id) && has(other, *id);
            let contested = check_values([&base, chosen, other, &merged].map(fields), in_both);
            assert!(!(contested && is_clean));
            for (id, node) in chosen.nodes() {
                let is_touched =
                    base.node(id) != Some(node) || base.parent(id) != chosen.parent(id);
                assert!(has(&merged, id) || !(is_touched || has(other, id)), "{id} is lost");
                if base.parent(id) != chosen.parent(id) {
                    assert_eq!(merged.parent(id), chosen.parent(id));
                }
            }
            assert!(base.nodes().all(|(id, _)| has(chosen, id) || !has(&merged, id)));
        }

        // Any mix of answers gives a tree too.
        let mut choices = Choices::all(Side::Ours);
        let unanswered = |choices: &Choices| {
            let conflicts = merge.resolve(choices).unwrap().conflicts.into_iter();
            conflicts.map(|it| it.id).find(|id| !choices.picked.contains_key(id))
        };
        while let Some(id) = unanswered(&choices) {
            choices.picked.insert(id, Side::BOTH[random.usize(..2)]);
        }
        let mixed = blank.scene_from_text("", &merge.resolve(&choices).unwrap().text).unwrap();
        assert_eq!(mixed.orphans().count(), 0);
    }
    assert!((50..350).contains(&conflicted), "{conflicted}");
}

fn edit_map(map: &mut Tilemap, random: &mut Rng) {
    let (layer, number) = (random.usize(..map.layers.len()), random.u8(..6));
    let path = AssetPath::new(&format!("{number}.tileset.ron")).unwrap();
    match random.u8(..12) {
        0 if !map.tilesets.contains(&path) => map.tilesets.push(path),
        1 if map.layers.iter().all(|it| it.name != number.to_string()) => {
            map.layers.insert(layer, TileLayer { name: number.to_string(), ..TileLayer::default() })
        }
        2 => map.layers.swap(0, layer),
        kind => {
            let tile = Cell::new(random.usize(..map.tilesets.len()), random.u32(..2)).unwrap();
            let cells = vec![if kind == 3 { Cell::EMPTY } else { tile }; random.usize(1..4)];
            map.layers[layer].cells.set_row(ivec2(random.i32(-6..6), random.i32(-1..1)), &cells);
        }
    }
}

#[test]
fn any_two_painted_maps_merge_cell_by_cell() {
    let tiles = |map: &Tilemap| {
        let mut tiles = BTreeMap::new();
        for layer in &map.layers {
            for (at, cell) in layer.cells.tiles() {
                let (set, tile) = cell.tile().unwrap();
                tiles.insert((layer.name.clone(), at.x, at.y), (map.tilesets[set].clone(), tile));
            }
        }
        tiles
    };
    for seed in 0..400 {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let text = "(version: 1, tilesets: [\"0.tileset.ron\"], layers: [(name: \"0\")])";
        let mut base = Tilemap::from_text("", text).unwrap();
        (0..12).for_each(|_| edit_map(&mut base, random));
        let [ours, theirs] = [(); 2].map(|()| {
            let mut side = base.clone();
            (0..random.u8(1..12)).for_each(|_| edit_map(&mut side, random));
            side
        });
        let merge = merge(&base.to_text(), &ours.to_text(), &theirs.to_text());
        check_marks(&merge);
        for (side, chosen, other) in [(Side::Ours, &ours, &theirs), (Side::Theirs, &theirs, &ours)]
        {
            let merged = Tilemap::from_text("", &taking(&merge, side)).unwrap();
            let contested = check_values([&base, chosen, other, &merged].map(tiles), |_| true);
            assert_eq!(questions(&merge).iter().any(|it| it.contains("Row")), contested);
        }
    }
}
