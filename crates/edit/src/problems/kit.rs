//! Why one of the kit's components will do nothing.

use belfry_reflect::Unknown;
use belfry_scene::{
    Layers, Node, NodeId,
    components::{
        Animation, Area, CharacterBody, Checkpoint, Collider, DrivenBy, Effector, EffectorKind,
        Exit, Hazard, Label, Ladder, MovingPlatform, Signal, Sound, Spin, StateMachine, Switch,
        Switched, Timer, Trigger, TriggerKind,
    },
};
use glam::DVec2;

use super::{Check, Report};

impl Check<'_> {
    pub(super) fn kit(&self, id: NodeId, node: &Node, report: Report<'_>) {
        Self::platform(node, report);
        self.sensors(id, node, report);
        self.clips(id, node, report);
        self.words(node, report);
        let is_belt = |id: NodeId| {
            let effector = self.document.scene.node(id).and_then(Node::get::<Effector>);
            effector.is_some_and(|it| it.kind == EffectorKind::Surface)
        };
        let faults = [
            (
                node.get::<Ladder>().is_some_and(|it| it.size.min_element() == 0.0),
                "its Ladder's Size is zero, so there is nothing to climb",
            ),
            (
                node.get::<Sound>().is_some_and(|it| it.file.is_none()),
                "its Sound has no File, so it is silent",
            ),
            (
                node.get::<Label>().is_some_and(|it| it.color.0[3] == 0 && it.outline.0[3] == 0),
                "its Label's colours are clear, so it can't be seen",
            ),
            (
                node.get::<Spin>().and_then(|it| it.belt).is_some_and(|belt| !is_belt(belt)),
                "its Spin's Belt is missing or has no Surface Effector, so it stays still",
            ),
            (
                node.get::<Timer>().is_some_and(|it| it.word.is_empty()),
                "its Timer has no Word, so it emits nothing",
            ),
            (
                node.get::<Switch>().is_some_and(|it| match it.switches {
                    Switched::Effector => node.get::<Effector>().is_none(),
                    Switched::Solid => node.get::<Collider>().is_none(),
                    Switched::Active | Switched::Visible => false,
                }),
                "the node lacks the component that its Switch works, so nothing is switched",
            ),
        ];
        faults.into_iter().filter(|(holds, _)| *holds).for_each(|(_, text)| report(text.into()));
    }

    fn platform(node: &Node, report: Report<'_>) {
        let Some(platform) = node.get::<MovingPlatform>() else { return };
        if node.get::<CharacterBody>().is_some() {
            report(
                "its Moving Platform does nothing, because a Character Body moves by itself".into(),
            );
        } else if platform.path.iter().all(|point| *point == DVec2::ZERO) {
            report("its Path has no point but its start, so it goes nowhere".into());
        } else if platform.speed == 0.0 {
            report("its Moving Platform's Speed is 0, so it goes nowhere".into());
        }
    }

    fn sensors(&self, id: NodeId, node: &Node, report: Report<'_>) {
        let Some(area) = node.get::<Area>() else { return };
        let (scene, settings) = (&self.document.scene, &self.document.settings);
        let (trigger, exit) = (node.get::<Trigger>(), node.get::<Exit>());
        // An Area doesn't notice the body on its own node.
        let others = |wanted: fn(&CharacterBody) -> bool| {
            let bodies = scene.all::<CharacterBody>().filter(|it| it.0 != id && wanted(it.1));
            Layers(bodies.fold(0, |all, (_, body)| all | body.layer.0))
        };
        let players = || others(|body| body.driven_by == DrivenBy::Keys);
        let anything = || {
            let areas = scene.all::<Area>().filter(|(other, _)| *other != id);
            // World is left out: Areas come on it, and a Trigger is seldom meant for them.
            Layers(areas.fold(self.body_layers.0, |all, it| all | it.1.layer.0 & !Layers::WORLD.0))
        };
        let wanted = [
            node.get::<Hazard>().map(|_| ("Hazard", others(|_| true))),
            node.get::<Checkpoint>().map(|_| ("Checkpoint", others(|_| true))),
            trigger.filter(|_| !area.mask.meets(self.body_layers)).map(|_| ("Trigger", anything())),
            // An Exit whose Mask is Nothing is meant for its word alone.
            exit.filter(|_| area.mask != Layers::NOTHING).map(|_| ("Exit", players())),
        ];
        for (label, layers) in wanted.into_iter().flatten() {
            if layers != Layers::NOTHING && !area.mask.meets(layers) {
                let [mask, layers] = [area.mask, layers].map(|it| it.describe(&settings.layers));
                report(format!(
                    "its {label} notices nobody: the Area's Mask is {mask}, and those it waits for are on {layers}"
                ));
            }
        }
        let actions = [
            trigger.filter(|it| it.kind == TriggerKind::Lever).map(|it| &it.action),
            exit.map(|it| &it.action).filter(|action| !action.is_empty()),
        ];
        let known = || settings.actions.iter().map(|action| &action.name);
        for action in actions.into_iter().flatten().filter(|it| known().all(|name| name != *it)) {
            report(format!("it can't be worked: {}", Unknown::new("action", action, known())));
        }
    }

    fn clips(&self, id: NodeId, node: &Node, report: Report<'_>) {
        let scene = &self.document.scene;
        let machine = node.get::<StateMachine>();
        if machine.is_some() && scene.holds_upward(id, |it| it.get::<CharacterBody>().is_none()) {
            report(
                "its State Machine picks nothing: there is no Character Body on it or above it"
                    .into(),
            );
        }
    }

    /// Rows whose word the target's kit doesn't listen for. A script may listen for any.
    fn words(&self, node: &Node, report: Report<'_>) {
        let rows = node.get::<Signal>().map(|it| &it.connections);
        for (index, row) in rows.into_iter().flatten().enumerate() {
            let Some(target) = row.to.and_then(|id| self.document.scene.node(id)) else { continue };
            let heard = words_heard(target);
            let has_script = target.components.iter().any(|it| it.builtin().is_none());
            if !(has_script
                || row.signal.is_empty()
                || heard.is_empty()
                || heard.contains(&&*row.signal))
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

fn words_heard(node: &Node) -> Vec<&str> {
    let mut words: Vec<&String> = Vec::new();
    if let Some(it) = node.get::<MovingPlatform>() {
        words.extend([&it.start_word, &it.stop_word, &it.reverse_word]);
        words.extend([&it.to_end_word, &it.to_start_word]);
    }
    if let Some(it) = node.get::<Switch>() {
        words.extend([&it.on_word, &it.off_word, &it.toggle_word, &it.reverse_word]);
    }
    words.extend(node.get::<Timer>().iter().flat_map(|it| [&it.start_word, &it.stop_word]));
    words.extend(node.get::<Sound>().iter().flat_map(|it| [&it.play_word, &it.stop_word]));
    words.extend(node.get::<Trigger>().map(|it| &it.reset_word));
    words.extend(node.get::<Exit>().map(|it| &it.exit_word));
    words.extend(node.get::<Animation>().iter().flat_map(|it| &it.clips).map(|row| &row.name));
    words.into_iter().map(String::as_str).filter(|word| !word.is_empty()).collect()
}
