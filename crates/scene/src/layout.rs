//! Where things go on the screen, in menus and in Stacks.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::{
    NodeId, Scene,
    components::{Button, Direction, Menu, OnScreen, Slider, Stack, TickBox},
};

/// The screen, as it lies over the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenBox {
    pub center: DVec2,
    /// In the screen's own units.
    pub size: DVec2,
    /// How many of those a unit of the world covers.
    pub zoom: f64,
}

impl Default for ScreenBox {
    fn default() -> Self {
        Self { center: DVec2::ZERO, size: DVec2::ZERO, zoom: 1.0 }
    }
}

impl ScreenBox {
    /// A point of the world, from the screen's top left.
    pub fn on_screen(self, world: DVec2) -> DVec2 {
        (world - self.center) * self.zoom + self.size / 2.0
    }
}

impl Scene {
    /// For a node that is On Screen or under one that is: what to add to its place in the world, to have it
    /// from the top left of a screen of this size.
    pub fn screen_shift(&self, id: NodeId, screen: DVec2) -> Option<DVec2> {
        let (top, on_screen) =
            self.upward(id).find_map(|(id, node)| Some((id, node.get::<OnScreen>()?)))?;
        Some((on_screen.anchor * screen).round() - self.world_from_parent(top).translation)
    }

    /// The nearest Menu at or above a node.
    pub fn menu_above(&self, id: NodeId) -> Option<(NodeId, &Menu)> {
        self.upward(id).find_map(|(id, node)| Some((id, node.get()?)))
    }

    pub fn is_menu_item(&self, id: NodeId) -> bool {
        self.node(id).is_some_and(|it| {
            it.get::<Button>().is_some()
                || it.get::<Slider>().is_some()
                || it.get::<TickBox>().is_some()
        })
    }

    /// The children of a Stack that aren't where it puts them, each with its right Position.
    pub fn misplaced_in(&self, id: NodeId) -> Vec<(NodeId, DVec2)> {
        let Some(stack) = self.node(id).and_then(|it| it.get::<Stack>()) else { return Vec::new() };
        let children = self
            .children(id)
            .filter_map(|id| Some((id, self.node(id).filter(|it| it.active)?.position)));
        let children = Vec::from_iter(children);
        let first = -(stack.anchor * stack.spacing * (children.len() as f64 - 1.0)).round();
        let axis = match stack.direction {
            Direction::Row => DVec2::X,
            Direction::Column => DVec2::Y,
        };
        let place =
            |index: usize| axis * (first + stack.spacing * index as f64).clamp(-1e9, 1e9) + 0.0;
        let all = children.into_iter().enumerate();
        all.filter(|(index, (_, now))| *now != place(*index))
            .map(|(index, (id, _))| (id, place(index)))
            .collect()
    }

    /// Lays out every Stack, or only those that may have changed `since` an earlier scene.
    pub fn lay_out_stacks(&mut self, since: Option<&Self>) {
        let stacks: BTreeSet<NodeId> = match since {
            None => self.all::<Stack>().map(|(id, _)| id).collect(),
            Some(before) => {
                let near = self
                    .changed_since(before)
                    .flat_map(|id| [Some(id), self.parent(id), before.parent(id)]);
                near.flatten()
                    .filter(|id| self.node(*id).is_some_and(|it| it.get::<Stack>().is_some()))
                    .collect()
            }
        };
        for (child, position) in
            Vec::from_iter(stacks.into_iter().flat_map(|id| self.misplaced_in(id)))
        {
            self.node_mut(child).into_iter().for_each(|node| node.position = position);
        }
    }
}
