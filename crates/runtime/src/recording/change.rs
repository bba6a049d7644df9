//! Something done to a running world from outside, kept so that it can be done again.

use belfry_scene::{Document, carry_over, components::CharacterBody};
use belfry_script::Scripts;

use crate::World;

#[derive(Debug)]
pub(super) enum Change {
    /// A view of the world, and the same view edited.
    Edit(Box<[Document; 2]>),
    Scripts(Scripts),
}

impl Change {
    pub fn edit(before: Document, after: Document) -> Self {
        Self::Edit(Box::new([before, after]))
    }

    pub fn make(&self, world: &mut World) {
        match self {
            Self::Scripts(scripts) => world.set_scripts(scripts.clone()),
            Self::Edit(views) => {
                let ([before, after], mut view) = (&**views, world.view());
                if view == *before {
                    world.adopt(after.clone());
                } else if view.path == before.path {
                    carry_over(before, after, &mut view);
                    world.adopt(view);
                }
            }
        }
    }

    /// Where a body was put belongs to its moment; a tuned field is worth having sooner.
    pub fn for_an_earlier_step(mut self) -> Self {
        if let Self::Edit(views) = &mut self {
            let [before, after] = &mut **views;
            for (id, _) in before.scene.all::<CharacterBody>() {
                let [was, now] =
                    [&*before, &*after].map(|it| it.scene.node(id).map(|it| it.position));
                if let Some(position) = was.filter(|_| was != now)
                    && before.scene.parent(id) == after.scene.parent(id)
                    && let Some(node) = after.scene.node_mut(id)
                {
                    node.position = position;
                }
            }
        }
        self
    }
}
