//! The scene's tree laid flat, and kept up to date from what changes in it.

use std::ops::Range;

use belfry_scene::{Document, NodeId, Scene, components::TilemapComponent};
use glam::DAffine2;
use rustc_hash::FxHashMap;

use crate::{
    bounds::Bounds,
    gizmos,
    looks::{Distance, Look},
    sprites::{PlacedSprite, Pose},
};

/// Each splice renumbers the whole stage, so with more than this it is built afresh.
const MAX_SPLICES: usize = 32;

/// Nodes are numbered as the Hierarchy lists them.
#[derive(Default)]
pub(crate) struct Stage {
    scene: Option<Scene>,
    numbers: FxHashMap<NodeId, usize>,
    pub nodes: Vec<Placed>,
    /// By number. They are apart from `nodes` because every frame runs through them all.
    pub look_bounds: Vec<Bounds>,
    pub gizmo_bounds: Vec<Bounds>,
    /// By number too: the pose of a [`Placed::still_sprite`], once it has been drawn.
    pub stills: Vec<Option<Pose>>,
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
    pub looks: Box<[Look]>,
    pub distance: Option<Distance>,
    has_map: bool,
}

impl Placed {
    /// Its Sprite, if that is all it draws and neither time nor Parallax moves it.
    pub fn still_sprite(&self) -> Option<&PlacedSprite> {
        match &self.looks[..] {
            [Look::Sprite(sprite)] if sprite.is_still() && self.distance.is_none() => Some(sprite),
            _ => None,
        }
    }

    /// What puts it in the stage's lists.
    fn listing(&self) -> ([Option<i32>; 3], bool) {
        (std::array::from_fn(|place| self.looks.get(place).map(Look::sort_layer)), self.has_map)
    }
}

impl Stage {
    pub fn update(&mut self, document: &Document) {
        let scene = &document.scene;
        let seen = self.scene.replace(scene.clone()).filter(|seen| seen.root() == scene.root());
        let changed = seen.map(|seen| scene.changed_since(&seen).collect::<Vec<_>>());
        let changed = changed.filter(|ids| self.reshape(scene, ids)).unwrap_or_else(|| {
            self.splice(None, 0..self.nodes.len(), unplaced(scene, scene.root(), None, 0));
            vec![scene.root()]
        });
        let mut relisted = Vec::new();
        for numbers in self.subtrees(changed.iter()) {
            relisted.extend(numbers.filter(|&number| self.place(scene, number)));
        }
        if !relisted.is_empty() {
            self.relist(&relisted);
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
    fn splice(&mut self, parent: Option<usize>, old: Range<usize>, new: Vec<Placed>) {
        let count = new.len();
        let shifted = |number| if number < old.end { number } else { number - old.len() + count };
        let keeps =
            |number: &mut usize| !old.contains(&std::mem::replace(number, shifted(*number)));
        self.numbers.retain(|_, number| keeps(number));
        self.numbers.extend(new.iter().map(|node| node.id).zip(old.start..));
        self.looks.retain_mut(|(_, number, _)| keeps(number));
        self.maps.retain_mut(keeps);
        for node in &mut self.nodes[old.end..] {
            (node.parent, node.end) = (node.parent.map(shifted), shifted(node.end));
        }
        let mut above = parent;
        while let Some(node) = above.map(|number| &mut self.nodes[number]) {
            (above, node.end) = (node.parent, shifted(node.end));
        }
        for bounds in [&mut self.look_bounds, &mut self.gizmo_bounds] {
            bounds.splice(old.clone(), std::iter::repeat_n(Bounds::EMPTY, count));
        }
        self.stills.splice(old.clone(), std::iter::repeat_n(None, count));
        self.nodes.splice(old, new);
    }

    /// Brings the lists up to date with these nodes, which are in order.
    fn relist(&mut self, numbers: &[usize]) {
        let stays = |number: &usize| numbers.binary_search(number).is_err();
        self.looks.retain(|(_, number, _)| stays(number));
        self.maps.retain(stays);
        for &number in numbers {
            let node = &self.nodes[number];
            let looks = node.looks.iter().enumerate();
            self.looks.extend(looks.map(|(place, look)| (look.sort_layer(), number, place)));
            self.maps.extend(node.has_map.then_some(number));
        }
        // The stable sort is quick on a list that is nearly in order.
        self.looks.sort();
        self.maps.sort_unstable();
    }

    /// Reads a node again, and says whether that changes the lists.
    fn place(&mut self, scene: &Scene, number: usize) -> bool {
        let Some(node) = scene.node(self.nodes[number].id) else { return false };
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
        placed.looks = Look::all_of(node, world).filter(|_| placed.shown).collect();
        self.stills[number] = None;
        placed.has_map = placed.active && node.get::<TilemapComponent>().is_some();
        self.look_bounds[number] = match placed.distance {
            Some(_) => Bounds::EVERYWHERE,
            None => placed.looks.iter().map(Look::bounds).fold(Bounds::EMPTY, Bounds::union),
        };
        self.gizmo_bounds[number] = if placed.active {
            gizmos::bounds(node, world_from_parent, world)
        } else {
            Bounds::EMPTY
        };
        placed.listing() != listing
    }
}

/// A node and all below it, numbered from `first`, and yet to be read.
fn unplaced(scene: &Scene, top: NodeId, parent: Option<usize>, first: usize) -> Vec<Placed> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![(top, parent)]);
    while let Some((id, parent)) = waiting.pop() {
        let number = first + nodes.len();
        waiting.extend(scene.children(id).rev().map(|child| (child, Some(number))));
        nodes.push(Placed {
            id,
            parent,
            order: scene.order(id),
            end: number + 1,
            world_from_node: DAffine2::IDENTITY,
            active: false,
            shown: false,
            world_from_parent: DAffine2::IDENTITY,
            looks: Box::default(),
            distance: None,
            has_map: false,
        });
    }
    for index in (1..nodes.len()).rev() {
        if let Placed { parent: Some(parent), end, .. } = nodes[index] {
            nodes[parent - first].end = nodes[parent - first].end.max(end);
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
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
            (Document::new(path, scene, <_>::default()), Stage::default());
        for round in 0..400 {
            let edits = if round % 50 == 49 { 100 } else { random.u8(..5) };
            (0..edits).for_each(|_| edit(&mut document.scene, &mut random));
            let mut new = Stage::default();
            let [kept, new] = [&mut kept, &mut new].map(|stage| {
                stage.update(&document);
                let nodes =
                    stage.nodes.iter().map(|it| (it.id, it.parent, it.end, it.world_from_node));
                (
                    Vec::from_iter(nodes),
                    &stage.numbers,
                    &stage.looks,
                    &stage.maps,
                    &stage.look_bounds,
                )
            });
            assert_eq!(kept, new, "round {round}");
        }
    }
}
