//! The scene's tree laid flat, and kept up to date from what changes in it.
//!
//! Nodes are numbered depth first, so a subtree is a range of numbers and a parent comes before its
//! children. An update takes the diff of two scenes. It cuts out and grafts in the subtrees that were
//! moved, added or removed, and then reads again each changed node and all below it.

use std::{ops::Range, sync::Arc};

use belfry_scene::{
    Document, NodeId, Options, Scene, Settings, Variables,
    components::{AmbientLight, Collider, Health, Label, Light, TilemapComponent},
};
use glam::DAffine2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Pictures,
    bounds::Bounds,
    drawables::Drawable,
    gizmos,
    layer::Layer,
    scene_pass::{BLOCK_LEN, Block},
    sprites::{PlacedSprite, Pose, WorldQuad},
    widgets,
};

/// Each splice renumbers the whole list, so with more than this it is built afresh.
const MAX_SPLICES: usize = 32;

/// Nodes are numbered as the Hierarchy lists them.
#[derive(Default)]
pub(crate) struct FlatScene {
    scene: Option<Scene>,
    /// As they are now and as they are declared, when the Labels were last read.
    variables: [Variables; 2],
    /// The nodes that may show one.
    templates: FxHashSet<NodeId>,
    /// All else that texts and menus were last read with.
    wording: Option<Wording>,
    /// Nodes that have a Light or an Ambient Light. Like `colliders`, it may hold some that have gone.
    pub lights: FxHashSet<NodeId>,
    pub colliders: FxHashSet<NodeId>,
    numbers: FxHashMap<NodeId, usize>,
    pub nodes: Vec<FlatNode>,
    /// By number. They are apart from `nodes` because every frame runs through them all.
    pub drawable_bounds: Vec<Bounds>,
    pub gizmo_bounds: Vec<Bounds>,
    /// By number too: the pose of a [`FlatNode::still_sprite`], once it has been drawn.
    pub still_poses: Vec<Option<Pose>>,
    /// And its quad, once it has been drawn at `zoom`.
    pub still_quads: Vec<Option<WorldQuad>>,
    zoom: f64,
    /// From back to front.
    pub draw_order: Vec<DrawKey>,
    /// One for each [`BLOCK_LEN`] of those, once it has been drawn.
    pub blocks: Vec<Option<Block>>,
    /// The active nodes that have a Tilemap.
    pub maps: Vec<usize>,
}

#[derive(PartialEq)]
struct Wording {
    options: Arc<Options>,
    settings: Arc<Settings>,
    edition: u64,
}

/// A drawable's place in the drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawKey {
    sort_layer: i32,
    /// Its node's number.
    pub node: usize,
    /// Which of that node's drawables it is.
    pub part: usize,
}

impl DrawKey {
    /// What it is compared with a tile layer by.
    pub fn depth(self) -> (i32, usize) {
        (self.sort_layer, self.node)
    }
}

pub(crate) struct FlatNode {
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
    /// Whether its Health, or an ancestor's, is in the unseen part of a flash.
    is_blinking: bool,
    pub world_from_parent: DAffine2,
    pub drawables: Box<[Drawable]>,
    pub layer: Layer,
    has_map: bool,
}

impl FlatNode {
    /// Its Sprite, if that is all it draws and neither time nor its layer moves it.
    pub fn still_sprite(&self) -> Option<&PlacedSprite> {
        match &self.drawables[..] {
            [Drawable::Sprite(sprite)] if sprite.is_still() && self.layer.is_world() => {
                Some(sprite)
            }
            _ => None,
        }
    }

    fn draw_keys(&self, node: usize) -> impl Iterator<Item = DrawKey> {
        self.drawables.iter().enumerate().map(move |(part, it)| DrawKey {
            sort_layer: it.sort_layer(),
            node,
            part,
        })
    }

    /// What puts it in the flat scene's lists.
    fn listing(&self) -> ([Option<i32>; Drawable::MOST_ON_A_NODE], bool) {
        (
            std::array::from_fn(|place| self.drawables.get(place).map(Drawable::sort_layer)),
            self.has_map,
        )
    }
}

impl FlatScene {
    pub fn update(&mut self, document: &Document, pictures: &Pictures) {
        let scene = &document.scene;
        let seen = self.scene.replace(scene.clone()).filter(|seen| seen.root() == scene.root());
        let changed = seen.map(|seen| scene.changed_since(&seen).collect::<Vec<_>>());
        let mut changed = changed.filter(|ids| self.reshape(scene, ids)).unwrap_or_else(|| {
            self.splice(None, 0..self.nodes.len(), unplaced(scene, scene.root(), None, 0));
            vec![scene.root()]
        });
        let variables = [&document.variables, &document.settings.variables];
        if self.variables.each_ref() != variables {
            self.variables = variables.map(Clone::clone);
            self.templates.retain(|id| scene.node(*id).is_some());
            changed.extend(&self.templates);
        }
        let wording = Some(Wording {
            options: document.show.options.clone(),
            settings: document.settings.clone(),
            edition: pictures.edition(),
        });
        if self.wording != wording {
            self.wording = wording;
            changed.push(scene.root());
        }
        for nodes in [&mut self.lights, &mut self.colliders].into_iter().filter(|it| !it.is_empty())
        {
            changed.iter().for_each(|id| _ = nodes.remove(id));
        }
        let subtrees = self.subtrees(changed.iter());
        let numbers = || subtrees.iter().cloned().flatten();
        let relisted =
            Vec::from_iter(numbers().filter(|&number| self.place(document, pictures, number)));
        if !relisted.is_empty() {
            self.relist(&relisted);
        }
        if !relisted.is_empty() || numbers().count() > self.blocks.len() {
            self.blocks.clear();
        } else {
            let keys = numbers().flat_map(|number| self.nodes[number].draw_keys(number));
            for index in keys.map(|key| self.draw_order.partition_point(|other| *other < key)) {
                self.blocks.get_mut(index / BLOCK_LEN).into_iter().for_each(|block| *block = None);
            }
        }
    }

    pub fn layer_of(&self, id: NodeId) -> Layer {
        self.numbers.get(&id).map_or(Layer::World, |number| self.nodes[*number].layer)
    }

    /// Those of these that are shown, in the Hierarchy's order.
    pub fn shown(&self, ids: &FxHashSet<NodeId>) -> Vec<&FlatNode> {
        let mut numbers = Vec::from_iter(ids.iter().filter_map(|id| self.numbers.get(id)));
        numbers.sort_unstable();
        numbers.into_iter().map(|number| &self.nodes[*number]).filter(|it| it.shown).collect()
    }

    /// Those of these that are shown, and whose shapes meet `bounds`.
    pub fn shown_within(
        &self,
        ids: &FxHashSet<NodeId>,
        bounds: Bounds,
    ) -> impl Iterator<Item = &FlatNode> {
        let numbers = ids.iter().filter_map(|id| self.numbers.get(id));
        numbers
            .filter(move |number| self.gizmo_bounds[**number].meets(bounds))
            .map(|number| &self.nodes[*number])
            .filter(|it| it.shown)
    }

    pub fn set_zoom(&mut self, zoom: f64) {
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            self.still_quads.iter_mut().for_each(|quad| *quad = None);
        }
    }

    /// The numbers of these nodes and of all below them, each once, in order.
    fn subtrees<'a>(&self, ids: impl Iterator<Item = &'a NodeId>) -> Vec<Range<usize>> {
        let numbers = ids.filter_map(|id| self.numbers.get(id));
        let mut subtrees: Vec<_> = numbers.map(|&top| top..self.nodes[top].end).collect();
        subtrees.sort_unstable_by_key(|numbers| numbers.start);
        subtrees.dedup_by(|next, kept| kept.contains(&next.start));
        subtrees
    }

    /// Gives the tree the scene's shape. Gives up, saying so, where starting afresh is quicker.
    fn reshape(&mut self, scene: &Scene, changed: &[NodeId]) -> bool {
        let has_moved = |id: &&NodeId| {
            self.numbers.get(id).map(|&number| &self.nodes[number]).is_none_or(|node| {
                let was = (node.parent.map(|parent| self.nodes[parent].id), node.order);
                was != (scene.parent(**id), scene.order(**id))
            })
        };
        let moved: Vec<NodeId> = changed.iter().filter(has_moved).copied().collect();
        let cuts = self.subtrees(moved.iter());
        if cuts.len() > MAX_SPLICES {
            return false;
        }
        for numbers in cuts.into_iter().rev() {
            self.splice(self.nodes[numbers.start].parent, numbers, Vec::new());
        }
        let with_parent =
            |id| scene.parent(id).filter(|it| self.numbers.contains_key(it)).map(|it| (id, it));
        let grafts: Vec<_> = moved.into_iter().filter_map(with_parent).collect();
        if grafts.len() > MAX_SPLICES {
            return false;
        }
        for (id, parent) in grafts {
            let (parent, rank) = (self.numbers[&parent], (scene.order(id), id));
            let mut at = parent + 1;
            while at < self.nodes[parent].end && (self.nodes[at].order, self.nodes[at].id) < rank {
                at = self.nodes[at].end;
            }
            self.splice(Some(parent), at..at, unplaced(scene, id, Some(parent), at));
        }
        true
    }

    /// Puts one subtree, or none, in the place of another below `parent`, and renumbers the rest.
    fn splice(&mut self, parent: Option<usize>, old: Range<usize>, new: Vec<FlatNode>) {
        let count = new.len();
        let shifted = |number| if number < old.end { number } else { number - old.len() + count };
        let keeps =
            |number: &mut usize| !old.contains(&std::mem::replace(number, shifted(*number)));
        self.numbers.retain(|_, number| keeps(number));
        self.numbers.extend(new.iter().map(|node| node.id).zip(old.start..));
        self.draw_order.retain_mut(|key| keeps(&mut key.node));
        self.blocks.clear();
        self.maps.retain_mut(keeps);
        for node in &mut self.nodes[old.end..] {
            (node.parent, node.end) = (node.parent.map(shifted), shifted(node.end));
        }
        let mut above = parent;
        while let Some(node) = above.map(|number| &mut self.nodes[number]) {
            (above, node.end) = (node.parent, shifted(node.end));
        }
        for bounds in [&mut self.drawable_bounds, &mut self.gizmo_bounds] {
            bounds.splice(old.clone(), std::iter::repeat_n(Bounds::EMPTY, count));
        }
        self.still_poses.splice(old.clone(), std::iter::repeat_n(None, count));
        self.still_quads.splice(old.clone(), std::iter::repeat_n(None, count));
        self.nodes.splice(old, new);
    }

    /// Brings the lists up to date with these nodes, which are in order.
    fn relist(&mut self, numbers: &[usize]) {
        let stays = |number: &usize| numbers.binary_search(number).is_err();
        self.draw_order.retain(|key| stays(&key.node));
        self.maps.retain(stays);
        for &number in numbers {
            let node = &self.nodes[number];
            self.draw_order.extend(node.draw_keys(number));
            self.maps.extend(node.has_map.then_some(number));
        }
        // The stable sort is quick on a list that is nearly in order.
        self.draw_order.sort();
        self.maps.sort_unstable();
    }

    /// Reads a node again, and says whether that changes the lists.
    fn place(&mut self, document: &Document, pictures: &Pictures, number: usize) -> bool {
        let Some(node) = document.scene.node(self.nodes[number].id) else { return false };
        let id = self.nodes[number].id;
        if node.get::<Label>().is_some_and(|label| label.text.contains('{'))
            || widgets::shows_variable(node)
        {
            self.templates.insert(id);
        }
        self.lights.extend(
            (node.get::<Light>().is_some() || node.get::<AmbientLight>().is_some()).then_some(id),
        );
        self.colliders.extend(node.get::<Collider>().map(|_| id));
        let is_blinking = node.get().is_some_and(Health::is_blinking)
            || self.nodes[number].parent.is_some_and(|parent| self.nodes[parent].is_blinking);
        let (world_from_parent, active, shown, layer) = (self.nodes[number].parent)
            .map(|parent| &self.nodes[parent])
            .map_or((DAffine2::IDENTITY, true, true, Layer::World), |parent| {
                (parent.world_from_node, parent.active, parent.shown, parent.layer)
            });
        let placed = &mut self.nodes[number];
        let (listing, world) = (placed.listing(), world_from_parent * node.parent_from_node());
        placed.world_from_node = world;
        placed.active = active && node.active && world.is_finite();
        placed.shown = shown && node.visible && placed.active;
        placed.world_from_parent = world_from_parent;
        placed.layer = layer.below(node, world_from_parent, world);
        placed.is_blinking = is_blinking;
        let is_seen =
            |it: &Drawable| placed.shown && !(is_blinking && matches!(it, Drawable::Sprite(_)));
        placed.drawables =
            Drawable::all_of(id, node, world, document, pictures).filter(is_seen).collect();
        (self.still_poses[number], self.still_quads[number]) = (None, None);
        placed.has_map = placed.active && node.get::<TilemapComponent>().is_some();
        self.drawable_bounds[number] = if placed.layer.is_world() {
            placed.drawables.iter().map(Drawable::bounds).fold(Bounds::EMPTY, Bounds::union)
        } else {
            Bounds::EVERYWHERE
        };
        self.gizmo_bounds[number] = if placed.active && !placed.layer.is_screen() {
            gizmos::bounds(node, world_from_parent, world)
        } else {
            Bounds::EMPTY
        };
        placed.listing() != listing
    }
}

/// A node and all below it, numbered from `first`, and yet to be read.
fn unplaced(scene: &Scene, top: NodeId, parent: Option<usize>, first: usize) -> Vec<FlatNode> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![(top, parent)]);
    while let Some((id, parent)) = waiting.pop() {
        let number = first + nodes.len();
        waiting.extend(scene.children(id).rev().map(|child| (child, Some(number))));
        nodes.push(FlatNode {
            id,
            parent,
            order: scene.order(id),
            end: number + 1,
            world_from_node: DAffine2::IDENTITY,
            active: false,
            shown: false,
            is_blinking: false,
            world_from_parent: DAffine2::IDENTITY,
            drawables: Box::default(),
            layer: Layer::World,
            has_map: false,
        });
    }
    for index in (1..nodes.len()).rev() {
        if let FlatNode { parent: Some(parent), end, .. } = nodes[index] {
            nodes[parent - first].end = nodes[parent - first].end.max(end);
        }
    }
    nodes
}

#[cfg(test)]
mod tests;
