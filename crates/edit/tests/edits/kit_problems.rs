//! Why one of the kit's components will do nothing.

use belfry_edit::{fields, problems};
use belfry_scene::{AssetPath, Document, Layers, Node, Scene, ScriptTables, components::*};

/// The problems of a node beside a knight on layer 1, and a gate that the node has a row to.
fn problems_of(node: Node, word: &str) -> Vec<String> {
    let mut scene = Scene::new(Node::new("gate").with(Timer::default()));
    let knight = CharacterBody { layer: Layers(2), ..Default::default() };
    scene.add(scene.root(), Node::new("knight").with(knight)).unwrap();
    let row = Connection { signal: word.into(), to: Some(scene.root()) };
    scene.add(scene.root(), node.with(Signal { connections: vec![row] })).unwrap();
    let document =
        Document::new(AssetPath::new("scenes/a.ron").unwrap(), scene, Default::default());
    let mut found = problems::find(&document, &ScriptTables::default(), &|_| true);
    found.extend(problems::unknown_clips(&document, |_| None));
    found.into_iter().map(|problem| problem.text).collect()
}

#[test]
fn each_idle_component_says_why() {
    let added = |kind: ComponentKind| {
        let mut node = Node::new("it");
        fields::add_component(&mut node, &kind.into(), &ScriptTables::default());
        // With this ticked, it would notice the player.
        node.get_mut::<Area>().into_iter().for_each(|area| area.notices_players = false);
        node
    };
    let bare = || Node::new("it");
    let lever = Trigger { kind: TriggerKind::Lever, action: "acton".into(), ..Default::default() };
    for (node, wanted) in [
        (added(ComponentKind::Hazard), "its Hazard notices nobody"),
        (added(ComponentKind::Checkpoint), "its Checkpoint notices nobody"),
        (added(ComponentKind::Exit), "its Exit notices nobody"),
        (added(ComponentKind::Trigger), "its Trigger notices nobody"),
        (added(ComponentKind::Trigger).with(lever), "`action`"),
        (added(ComponentKind::Sound), "no File"),
        (added(ComponentKind::StateMachine), "no Character Body"),
        (added(ComponentKind::StateMachine), "no `fall`, `idle`, `jump`, `run`,"),
        (bare().with(Hazard::default()), "because the node has no Area"),
        (bare().with(MovingPlatform { path: Vec::new(), ..Default::default() }), "goes nowhere"),
        (
            bare().with(Switch { switches: Switched::Solid, ..Default::default() }),
            "nothing is switched",
        ),
    ] {
        let found = problems_of(node, "start");
        assert!(found.iter().any(|text| text.contains(wanted)), "{wanted}: {found:?}");
    }
}

#[test]
fn a_word_that_the_target_doesnt_hear_is_pointed_out() {
    let lift = || Node::new("lift").with(MovingPlatform::default());
    assert_eq!(problems_of(lift(), "start"), [""; 0]);
    let wrong = "Signal row [0] does nothing: `gate` hears `start`, `stop`, and not `go`";
    assert_eq!(problems_of(lift(), "go"), [wrong]);
}

#[test]
fn clips_for_climbing_and_pushing_are_missed_only_where_they_could_play() {
    let hero = || {
        Node::new("hero")
            .with(Sprite::default())
            .with(Animation::default())
            .with(StateMachine::default())
    };
    let crate_body = CharacterBody { pushable: true, ..Default::default() };
    for (node, wanted) in [
        (hero().with(Rope::default()), "no `climb`, `fall`, `idle`, `jump`, `run`,"),
        (hero().with(Ladder::default()), "no `climb`, `fall`, `idle`, `jump`, `pull_up`, `run`,"),
        (hero().with(crate_body), "no `fall`, `idle`, `jump`, `push`, `run`,"),
    ] {
        let found = problems_of(node, "start");
        assert!(found.iter().any(|text| text.contains(wanted)), "{wanted}: {found:?}");
    }
}
