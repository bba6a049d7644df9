//! Components that wait for what will never come: visitors, actions or words.

use belfry_reflect::{TextUse, Unknown};
use belfry_scene::{
    Layers, Node, NodeId,
    components::{
        Area, CharacterBody, Component, ComponentKind, Effector, OnNode, Signal, Visitors,
    },
};

use super::{Check, Report};

impl Check<'_> {
    pub(super) fn visitors(&self, on: OnNode<'_>, kind: ComponentKind, report: Report<'_>) {
        let Some((wanted, area)) = kind.about().waits_for.zip(on.node.get::<Area>()) else {
            return;
        };
        if area.notices_players {
            return;
        }
        // An Area doesn't notice the body on its own node.
        let others = |counts: fn(&CharacterBody) -> bool| {
            let bodies = on.scene.all::<CharacterBody>().filter(|it| it.0 != on.id && counts(it.1));
            Layers(bodies.fold(0, |all, (_, body)| all | body.layer.0))
        };
        let is_body = on.node.get::<CharacterBody>().is_some();
        let layers = match wanted {
            // With a Mask of Nothing, it is meant to be worked by a word alone.
            Visitors::Players if area.mask == Layers::NOTHING && kind == ComponentKind::Exit => {
                return;
            }
            Visitors::Players if is_body => others(CharacterBody::is_player),
            Visitors::Players => self.player_layers,
            Visitors::Bodies if is_body => others(|_| true),
            Visitors::Bodies => self.body_layers,
            Visitors::Anything if area.mask.meets(self.body_layers) => return,
            Visitors::Anything => {
                let areas = on.scene.all::<Area>().filter(|(other, _)| *other != on.id);
                // World is left out: new Areas are on it, and it is seldom meant.
                Layers(
                    areas.fold(self.body_layers.0, |all, it| all | it.1.layer.0 & !Layers::WORLD.0),
                )
            }
        };
        if layers != Layers::NOTHING && !area.mask.meets(layers) {
            let [mask, layers] =
                [area.mask, layers].map(|it| it.describe(&self.document.settings.layers));
            report(format!(
                "its {} notices nobody: the Area's Mask is {mask}, and those it waits for are on {layers}",
                kind.label()
            ));
        }
    }

    pub(super) fn effector(&self, node: &Node, report: Report<'_>) {
        let Some(area) =
            node.get::<Effector>().and(node.get::<Area>()).filter(|it| !it.notices_players)
        else {
            return;
        };
        let names = &self.document.settings.layers;
        // A scene with no bodies at all is a prefab, or is only begun.
        if !area.mask.meets(self.body_layers)
            && (self.body_layers != Layers::NOTHING || area.mask == Layers::NOTHING)
        {
            report(format!(
                "its Effector acts on nobody: the Area's Mask is {}, and the bodies are on {}",
                area.mask.describe(names),
                self.body_layers.describe(names)
            ));
        }
    }

    /// An Area that no built-in component speaks for: a script's, or one that is only begun.
    pub(super) fn bare_area(&self, on: OnNode<'_>, report: Report<'_>) {
        let Some(area) =
            on.node.get::<Area>().filter(|it| !it.notices_players && it.mask != Layers::NOTHING)
        else {
            return;
        };
        let mut kinds = on.node.components.iter().filter_map(|it| Some(it.builtin()?.kind()));
        let is_spoken_for =
            kinds.any(|kind| kind.about().waits_for.is_some() || kind == ComponentKind::Effector);
        // Other Areas on World don't count: new Areas are on it, and it is seldom meant.
        let there = Layers(self.body_layers.0 | self.area_layers.0 & !Layers::WORLD.0);
        if !is_spoken_for && self.body_layers != Layers::NOTHING && !area.mask.meets(there) {
            let [mask, bodies] =
                [area.mask, self.body_layers].map(|it| it.describe(&self.document.settings.layers));
            report(format!(
                "its Area notices no body: its Mask is {mask}, and the bodies are on {bodies}. Tick one of those, or Notices Players"
            ));
        }
    }

    pub(super) fn own_actions(&self, id: NodeId, report: Report<'_>) {
        let names: Vec<_> =
            crate::actions::missing(self.document, id).iter().map(|it| it.name()).collect();
        if !names.is_empty() {
            report(format!(
                "the project has no action `{}`, so that is never pressed. The Inspector offers to add it",
                names.join("`, `")
            ));
        }
    }

    pub(super) fn actions(&self, component: &Component, report: Report<'_>) {
        // Theirs take their body's prefix, and are among its own.
        if crate::actions::OWNERS.into_iter().any(|kind| component.is(&kind.into())) {
            return;
        }
        let known = || self.document.settings.actions.iter().map(|action| &action.name);
        for (field, action) in component.texts(TextUse::Action) {
            // An action is optional on a Dialogue, and where it is empty by default.
            let is_optional =
                field.default.as_str() == Some("") || component.is(&ComponentKind::Dialogue.into());
            let is_left_out = action.is_empty() && is_optional;
            let is_read = component.builtin().is_some_and(|it| it.record().has_effect(&field.name));
            if is_read && !is_left_out && known().all(|name| *name != action) {
                report(format!("it can't be worked: {}", Unknown::new("action", &action, known())));
            }
        }
    }

    /// Rows whose word none of the target's components listens for. A script may listen for any.
    pub(super) fn words(&self, node: &Node, report: Report<'_>) {
        let rows = node.get::<Signal>().map(|it| &it.connections);
        for (index, row) in rows.into_iter().flatten().enumerate() {
            let Some(target) = row.to.and_then(|id| self.document.scene.node(id)) else { continue };
            let heard = target.components.iter().flat_map(|it| it.texts(TextUse::Heard));
            let heard: Vec<_> =
                heard.map(|(_, word)| word).filter(|word| !word.is_empty()).collect();
            let has_script = target.components.iter().any(|it| it.script().is_some());
            if !(has_script
                || row.signal.is_empty()
                || heard.is_empty()
                || heard.contains(&row.signal))
            {
                report(format!(
                    "Signal row [{index}] does nothing: `{}` hears `{}`, and not `{}`",
                    target.name,
                    heard.join("`, `"),
                    row.signal
                ));
            }
        }
    }
}
