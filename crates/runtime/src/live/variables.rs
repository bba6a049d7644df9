//! The game's variables, and the moves that follow them.

use belfry_scene::{Variable, Variables, components::ComponentKind};

use super::LiveScene;

impl LiveScene {
    pub fn set_variable(&mut self, name: &str, value: Variable) {
        let was_set = self.document.variable(name).is_some_and(|old| old.amount() > 0.0);
        let is_set = value.amount() > 0.0;
        self.document.variables.put(name, value);
        if was_set != is_set {
            self.sync_gained_moves();
        }
    }

    /// Only for a scene that is about to be left.
    pub fn start_variables_from(&mut self, given: &Variables) {
        self.document.start_variables_from(given);
    }

    pub(super) fn sync_gained_moves(&mut self) {
        self.gaining_bodies
            .clone()
            .iter()
            .for_each(|id| self.announce(*id, ComponentKind::CharacterBody));
    }
}
