//! The scene's tree laid flat, and kept up to date from what changes in it.

use std::ops::Range;

use belfry_scene::{Document, NodeId, Scene, components::TilemapComponent};
use glam::DAffine2;
use rustc_hash::FxHashMap;

use crate::{
    bounds::Bounds,
    gizmos,
    looks::{Distance, Look},
};

/// Nodes are numbered as the Hierarchy lists them.
#[derive(Default)]
pub(crate) struct Stage {
    scene: Option<Scene>,
    numbers: FxHashMap<NodeId, usize>,
    pub nodes: Vec<Placed>,
    /// By number. They are apart from `nodes` because every frame runs through them all.
    pub look_bounds: Vec<Bounds>,
    pub gizmo_bounds: Vec<Bounds>,
    /// Each look's Sort Layer, its node's number and its place in that node, from back to front.
    pub looks: Vec<(i32, usize, usize)>,
    /// The active nodes that have a Tilemap.
    pub maps: Vec<usize>,
}

pub(crate) struct Placed {
    pub id: NodeId,
    parent: Option<usize>,
    order: i64,
    /// The number after that of its last descendant.
    end: usize,
    pub world_from_node: DAffine2,
    /// Counting its ancestors.
    pub active: bool,
    /// Whether it and its ancestors are active and visible.
    pub shown: bool,
    pub world_from_parent: DAffine2,
    pub looks: Vec<Look>,
    pub distance: Option<Distance>,
    has_map: bool,
}

impl Placed {
    /// What puts it in the stage's lists.
    fn listing(&self) -> ([Option<i32>; 3], bool) {
        (std::array::from_fn(|place| self.looks.get(place).map(Look::sort_layer)), self.has_map)
    }
}

impl Stage {
    pub fn update(&mut self, document: &Document) {
        let scene = &document.scene;
        let mut lists_changed = false;
        if let Some(mut changed) = self.changed_in_place(scene) {
            changed.sort_unstable();
            let mut done = 0;
            for number in changed {
                if number >= done {
                    done = self.nodes[number].end;
                    lists_changed |= self.place(scene, number..done);
                }
            }
        } else {
            self.number(scene);
            self.place(scene, 0..self.nodes.len());
            lists_changed = true;
        }
        if lists_changed {
            let listings = || self.nodes.iter().map(Placed::listing).enumerate();
            let looks = listings().flat_map(|(number, (layers, _))| {
                (0..).zip(layers).filter_map(move |(place, layer)| Some((layer?, number, place)))
            });
            self.looks = looks.collect();
            self.looks.sort_unstable();
            self.maps = listings().filter_map(|(number, (_, map))| map.then_some(number)).collect();
        }
        self.scene = Some(scene.clone());
    }

    /// The nodes that differ from last time; `None` if the tree has another shape.
    fn changed_in_place(&self, scene: &Scene) -> Option<Vec<usize>> {
        let in_place = |id: NodeId| {
            let number = *self.numbers.get(&id)?;
            let node = &self.nodes[number];
            let was = (node.parent.map(|parent| self.nodes[parent].id), node.order);
            (scene.node(id).is_some() && was == (scene.parent(id), scene.order(id)))
                .then_some(number)
        };
        scene.changed_since(self.scene.as_ref()?).map(in_place).collect()
    }

    fn number(&mut self, scene: &Scene) {
        self.numbers.clear();
        self.nodes.clear();
        for (number, id) in scene.subtree(scene.root()).enumerate() {
            self.numbers.insert(id, number);
            self.nodes.push(Placed {
                id,
                parent: scene.parent(id).and_then(|parent| self.numbers.get(&parent).copied()),
                order: scene.order(id),
                end: number + 1,
                world_from_node: DAffine2::IDENTITY,
                active: false,
                shown: false,
                world_from_parent: DAffine2::IDENTITY,
                looks: Vec::new(),
                distance: None,
                has_map: false,
            });
        }
        for number in (0..self.nodes.len()).rev() {
            if let Placed { parent: Some(parent), end, .. } = self.nodes[number] {
                self.nodes[parent].end = self.nodes[parent].end.max(end);
            }
        }
        self.look_bounds = vec![Bounds::EMPTY; self.nodes.len()];
        self.gizmo_bounds = vec![Bounds::EMPTY; self.nodes.len()];
    }

    /// Reads these nodes again, and says whether that changes the lists.
    fn place(&mut self, scene: &Scene, numbers: Range<usize>) -> bool {
        let mut lists_changed = false;
        for number in numbers {
            let Some(node) = scene.node(self.nodes[number].id) else { continue };
            let (world_from_parent, active, shown, distance) = (self.nodes[number].parent)
                .map(|parent| &self.nodes[parent])
                .map_or((DAffine2::IDENTITY, true, true, None), |parent| {
                    (parent.world_from_node, parent.active, parent.shown, parent.distance)
                });
            let placed = &mut self.nodes[number];
            let (listing, world) = (placed.listing(), world_from_parent * node.parent_from_node());
            placed.world_from_node = world;
            placed.active = active && node.active && world.is_finite();
            placed.shown = shown && node.visible && placed.active;
            placed.world_from_parent = world_from_parent;
            placed.distance = Distance::of(node, world).or(distance);
            placed.looks.clear();
            if placed.shown {
                placed.looks.extend(Look::all_of(node, world));
            }
            placed.has_map = placed.active && node.get::<TilemapComponent>().is_some();
            lists_changed |= placed.listing() != listing;
            self.look_bounds[number] = match placed.distance {
                Some(_) => Bounds::EVERYWHERE,
                None => placed.looks.iter().map(Look::bounds).fold(Bounds::EMPTY, Bounds::union),
            };
            self.gizmo_bounds[number] = if placed.active {
                gizmos::bounds(node, world_from_parent, world)
            } else {
                Bounds::EMPTY
            };
        }
        lists_changed
    }
}
