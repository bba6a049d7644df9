//! The nodes that have one component, kept up to date so that no frame walks the scene.

use std::{collections::BTreeSet, marker::PhantomData};

use belfry_scene::{NodeId, Scene, components::IsComponent};

#[derive(Default)]
pub struct Holders<T> {
    ids: BTreeSet<NodeId>,
    seen: Option<Scene>,
    component: PhantomData<T>,
}

impl<T: IsComponent + 'static> Holders<T> {
    pub fn of<'a>(&'a mut self, scene: &'a Scene) -> impl Iterator<Item = (NodeId, &'a T)> {
        let component = |id| scene.node(id)?.get::<T>();
        match self.seen.replace(scene.clone()) {
            None => self.ids = scene.all::<T>().map(|(id, _)| id).collect(),
            Some(seen) => scene.changed_since(&seen).for_each(|id| {
                _ = if component(id).is_some() {
                    self.ids.insert(id)
                } else {
                    self.ids.remove(&id)
                };
            }),
        }
        self.ids.iter().filter_map(move |&id| Some((id, component(id)?)))
    }

    pub fn any_in(&mut self, scene: &Scene) -> bool {
        self.of(scene).next().is_some()
    }
}
