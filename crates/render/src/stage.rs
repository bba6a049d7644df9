//! The scene's tree laid flat, and kept up to date from what changes in it.

use std::ops::Range;

use belfry_scene::{Document, NodeId, Scene, components::TilemapComponent};
use glam::DAffine2;
use rustc_hash::FxHashMap;

use crate::{bounds::Bounds, gizmos, sprites::PlacedSprite};

/// Nodes are numbered as the Hierarchy lists them.
#[derive(Default)]
pub(crate) struct Stage {
    scene: Option<Scene>,
    numbers: FxHashMap<NodeId, usize>,
    pub nodes: Vec<Placed>,
    /// By number. They are apart from `nodes` because every frame runs through them all.
    pub sprite_bounds: Vec<Bounds>,
    pub gizmo_bounds: Vec<Bounds>,
    /// The Sort Layer and number of each node that shows a Sprite, from back to front.
    pub sprites: Vec<(i32, usize)>,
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
    pub sprite: Option<PlacedSprite>,
    has_map: bool,
}

impl Placed {
    /// What puts it in the stage's lists.
    fn listing(&self) -> (Option<i32>, bool) {
        (self.sprite.as_ref().map(|sprite| sprite.sort_layer), self.has_map)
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
            self.sprites =
                listings().filter_map(|(number, (layer, _))| Some((layer?, number))).collect();
            self.sprites.sort_unstable();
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
                sprite: None,
                has_map: false,
            });
        }
        for number in (0..self.nodes.len()).rev() {
            if let Placed { parent: Some(parent), end, .. } = self.nodes[number] {
                self.nodes[parent].end = self.nodes[parent].end.max(end);
            }
        }
        self.sprite_bounds = vec![Bounds::EMPTY; self.nodes.len()];
        self.gizmo_bounds = vec![Bounds::EMPTY; self.nodes.len()];
    }

    /// Reads these nodes again, and says whether that changes the lists.
    fn place(&mut self, scene: &Scene, numbers: Range<usize>) -> bool {
        let mut lists_changed = false;
        for number in numbers {
            let Some(node) = scene.node(self.nodes[number].id) else { continue };
            let (world_from_parent, active, shown) = (self.nodes[number].parent)
                .map(|parent| &self.nodes[parent])
                .map_or((DAffine2::IDENTITY, true, true), |parent| {
                    (parent.world_from_node, parent.active, parent.shown)
                });
            let placed = &mut self.nodes[number];
            let (listing, world) = (placed.listing(), world_from_parent * node.parent_from_node());
            placed.world_from_node = world;
            placed.active = active && node.active && world.is_finite();
            placed.shown = shown && node.visible && placed.active;
            placed.sprite =
                node.get().filter(|_| placed.shown).map(|sprite| PlacedSprite::new(sprite, world));
            placed.has_map = placed.active && node.get::<TilemapComponent>().is_some();
            lists_changed |= placed.listing() != listing;
            self.sprite_bounds[number] =
                placed.sprite.as_ref().map_or(Bounds::EMPTY, PlacedSprite::bounds);
            self.gizmo_bounds[number] =
                if placed.active { gizmos::bounds(node, world) } else { Bounds::EMPTY };
        }
        lists_changed
    }
}
