//! Aligning and distributing the selected nodes, by what they show.

use belfry_edit::{
    align::{self, Arrangement},
    nodes,
};
use belfry_render::node_outlines;

use super::{Command, Session};

impl Session {
    pub(crate) fn arrange_selected(&mut self, how: Arrangement) {
        let (document, scene) = (self.document(), &self.document().scene);
        // A node goes by its own picture or shape, and one with neither by its children's.
        let own = |id| node_outlines(document, id, &self.pictures).into_iter().next();
        let with_box = |id| {
            let points =
                own(id).unwrap_or_else(|| scene.subtree(id).filter_map(own).flatten().collect());
            (
                id,
                align::bounds(points)
                    .unwrap_or((scene.world_position(id), scene.world_position(id))),
            )
        };
        let boxes = nodes::topmost(scene, &self.selection()).into_iter().map(with_box).collect();
        self.edit(Command::Arrange(how).about().label, |document| {
            align::arrange(&mut document.scene, boxes, how);
            Ok(())
        });
    }
}
