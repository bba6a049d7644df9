//! What a program that plays the game asks of it between steps, without the cost of a view.

use belfry_physics::Rect;
use belfry_scene::{Document, NodeId};
use glam::DAffine2;

use crate::{World, common::Attention};

impl World {
    /// The scene as it is now, but for the active bodies' places and speeds, which [`body`](Self::body) gives.
    pub fn document(&self) -> &Document {
        self.scene().document()
    }

    /// Every scene and prefab that this run can come to, as it starts.
    pub fn scenes(&self) -> impl Iterator<Item = &Document> {
        self.game().level.library.scenes()
    }

    /// The active ones, in order of id.
    pub fn players(&self) -> &[NodeId] {
        self.scene().players()
    }

    pub fn is_active(&self, id: NodeId) -> bool {
        self.scene().is_active(id)
    }

    pub fn world_from_node(&self, id: NodeId) -> Option<DAffine2> {
        self.scene().contains(id).then(|| self.scene().world_from_node(id))
    }

    /// An active body's box.
    pub fn hull(&self, body: NodeId) -> Option<Rect> {
        self.scene().physics().hull(body.0)
    }

    /// The node that a body rides with.
    pub fn carrier(&self, body: NodeId) -> Option<NodeId> {
        self.scene().physics().carrier(body.0).map(NodeId)
    }

    /// Whether a body that went on to the left (below 0) or the right would still have a floor. It changes nothing.
    pub fn has_floor_ahead(&mut self, body: NodeId, direction: f64) -> bool {
        self.game_mut().state.scene.steering().has_floor_ahead(body.0, direction)
    }

    /// The Areas that notice a node, and hold it.
    pub fn areas_holding(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.scene().physics().holding(id.0).map(NodeId)
    }

    /// Whether a body is in an Area, or has just gone through it, whatever that Area's Mask.
    pub fn is_in_area(&self, body: NodeId, area: NodeId) -> bool {
        self.scene().physics().is_in_area(body.0, area.0)
    }

    /// Pairs of an Area and a body that went through it on the last step, too fast to be held.
    pub fn crossings(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.scene().physics().crossings().iter().map(|&(area, body)| (NodeId(area), NodeId(body)))
    }

    pub fn is_paused(&self) -> bool {
        self.game().state.common.is_paused
    }

    /// Whether the next step is one of a freeze or a fade, on which nothing moves.
    pub fn is_held(&self) -> bool {
        self.game().state.common.hold.steps_left > 0
    }

    pub fn has_open_menu(&self) -> bool {
        self.game().state.common.attention == Attention::Menu
    }

    /// While a dialogue is shown, how many choices its page has.
    pub fn dialogue_choices(&self) -> Option<usize> {
        self.game().state.systems.dialogues.page().map(|page| page.choices.len())
    }
}
