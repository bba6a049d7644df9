//! The actions that a node's components listen to, and adding those that the project lacks.

use std::sync::Arc;

use belfry_reflect::TextUse;
use belfry_scene::{
    Action, Document, GamepadInput, NodeId, Scene, Settings,
    components::{CharacterBody, ComponentKind, DrivenBy},
};

use crate::EditError;

/// The components whose actions are added with them.
pub(crate) const OWNERS: [ComponentKind; 3] =
    [ComponentKind::Attack, ComponentKind::Spawner, ComponentKind::Menu];

/// One action, as a prefix and a plain name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wanted {
    prefix: String,
    plain: String,
}

impl Wanted {
    pub fn name(&self) -> String {
        format!("{}{}", self.prefix, self.plain)
    }

    /// With keys for the first player, or for a second at the same keyboard.
    fn new_action(&self, settings: &Settings) -> Action {
        use GamepadInput::*;
        let (first, second, gamepad): (&[&str], &str, &[GamepadInput]) = match &*self.plain {
            "left" => (&["A", "Left"], "J", &[LeftStickLeft, DpadLeft]),
            "right" => (&["D", "Right"], "L", &[LeftStickRight, DpadRight]),
            "up" => (&["W", "Up"], "I", &[LeftStickUp, DpadUp]),
            "down" => (&["S", "Down"], "K", &[LeftStickDown, DpadDown]),
            "jump" => (&["Space"], "O", &[South]),
            "action" => (&["E"], "U", &[West]),
            "dash" => (&["Shift", "X"], "P", &[East]),
            "pause" => (&["Escape", "P"], "Backspace", &[Start]),
            "confirm" => (&["Enter"], "Y", &[]),
            _ => (&["F"], "H", &[North]),
        };
        let is_first = self.prefix.is_empty();
        let is_free = |key: &&&str| {
            settings
                .actions
                .iter()
                .flat_map(|it| &it.keys)
                .all(|taken| !taken.eq_ignore_ascii_case(key))
        };
        let second = [second];
        let keys = if is_first { first } else { &second }
            .iter()
            .filter(is_free)
            .map(|key| (*key).into())
            .collect();
        let sibling =
            settings.actions.iter().find(|it| it.name.strip_prefix(&self.prefix) == Some("left"));
        let next_pad = || settings.actions.iter().map(|it| it.pad).max().unwrap_or(0).max(1) + 1;
        let pad = sibling.map_or_else(|| if is_first { 0 } else { next_pad() }, |it| it.pad);
        Action { name: self.name(), keys, gamepad: gamepad.into(), pad }
    }
}

/// The Action Prefix of the nearest body at or above a node.
fn prefix_of(scene: &Scene, id: NodeId) -> &str {
    scene
        .upward(id)
        .find_map(|(_, node)| node.get::<CharacterBody>())
        .map_or("", |body| &body.action_prefix)
}

/// Those that a node's body, Attack, Spawner and Menu listen to, and the project lacks. A game may do without
/// the first player's usual ones.
pub fn missing(document: &Document, id: NodeId) -> Vec<Wanted> {
    let Some(node) = document.scene.node(id) else { return Vec::new() };
    let (prefix, mut plain) = (prefix_of(&document.scene, id), Vec::new());
    if let Some(body) = node.get::<CharacterBody>().filter(|it| it.driven_by == DrivenBy::Keys) {
        let usual = ["left", "right", "up", "down", "jump", "action"];
        if !prefix.is_empty() {
            let has_none =
                usual.iter().all(|name| !document.settings.has_action(&body.action(name)));
            let is_needed = |name: &&str| has_none || matches!(*name, "left" | "right" | "jump");
            plain.extend(usual.into_iter().filter(is_needed).map(String::from));
        }
        plain.extend((body.dash_speed > 0.0).then(|| "dash".into()));
    }
    for kind in OWNERS {
        let named =
            node.component(&kind.into()).into_iter().flat_map(|it| it.texts(TextUse::Action));
        plain.extend(named.map(|(_, name)| name).filter(|name| !name.is_empty()));
    }
    let mut wanted: Vec<_> =
        plain.into_iter().map(|plain| Wanted { prefix: prefix.into(), plain }).collect();
    wanted.retain(|it| !document.settings.has_action(&it.name()));
    wanted.dedup();
    wanted
}

/// Adds the [`missing`] ones.
pub fn add_missing(document: &mut Document, id: NodeId) -> Result<(), EditError> {
    add(document, missing(document, id))
}

/// Enter for a menu's buttons, and Escape to go back.
pub(crate) fn add_for_menus(document: &mut Document) -> Result<(), EditError> {
    let lacking =
        ["pause", "confirm"].into_iter().filter(|name| !document.settings.has_action(name));
    let wanted = lacking.map(|name| Wanted { prefix: String::new(), plain: name.into() }).collect();
    add(document, wanted)
}

fn add(document: &mut Document, all: Vec<Wanted>) -> Result<(), EditError> {
    for wanted in all {
        let action = wanted.new_action(&document.settings);
        let settings = Arc::make_mut(&mut document.settings);
        if settings.actions.len() >= Settings::MAX_ACTIONS {
            return Err(format!(
                "`{}` can't be added: a project has at most {} actions",
                action.name,
                Settings::MAX_ACTIONS
            )
            .into());
        }
        // Once a second player has a pad, the first's actions can no longer be every pad's.
        if action.pad == 2 && settings.actions.iter().all(|it| it.pad == 0) {
            settings.actions.iter_mut().for_each(|it| it.pad = 1);
        }
        settings.actions.push(action);
    }
    Ok(())
}
