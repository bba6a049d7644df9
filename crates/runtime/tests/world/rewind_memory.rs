//! A recording keeps within its memory, and what it keeps is still exact.

use belfry_runtime::{Input, Recording, Tape};
use belfry_scene::{
    Node, Owner,
    components::{DrivenBy, Label},
};

use crate::stage::*;

/// The limits of the snapshots and of the changes.
const MOST: usize = (128 + 48) << 20;

#[test]
fn snapshots_of_a_scene_that_changes_much_are_thinned_sooner() {
    let mut stage = Stage::new();
    // The text comes back to what it was, so only its being a new copy shows that it takes memory.
    let members = r#"text: String, fn start() { text.pad(16000, 'x'); }
        odd: bool, fn loop() { if step() % 30 == 0 { odd = !odd; } }"#;
    stage.script(ROOT, "Busy", members);
    let mut heavy =
        Node::new("heavy").with(Label { text: "x".repeat(4 << 20), ..Label::default() });
    heavy.add(&Owner::Script("Busy".into()));
    stage.add(heavy);
    let (mut recording, mut hashes) = (Recording::new(stage.start(), Tape::default()), Vec::new());
    for step in 0..4000 {
        hashes.extend((step % 1999 == 0).then(|| (step, recording.world().hash())));
        recording.step(Input::default());
        assert!(recording.bytes() <= MOST);
    }
    assert_eq!((recording.seek_cost(), recording.first_step()), (239, 0));
    for (step, hash) in hashes {
        recording.seek(step);
        assert_eq!(recording.world().hash(), hash);
    }
}

#[test]
fn an_edit_costs_only_the_nodes_that_it_changes() {
    let mut stage = Stage::new();
    (0..500).for_each(|x| {
        _ = stage.add(body("faller", glam::dvec2(f64::from(x), -900.0), DrivenBy::Script))
    });
    let mut recording = Recording::new(stage.start(), Tape::default());
    for step in 1..=20 {
        recording.step(Input::default());
        let mut view = recording.world().view();
        view.set_typed("floor.position", &format!("{step},8"), &Default::default()).unwrap();
        recording.adopt(view);
    }
    assert!(recording.bytes() < 20 * 4096, "{}", recording.bytes());
}

#[test]
fn past_the_limit_on_edits_the_run_starts_later() {
    for steps_between in [0, 20] {
        let mut stage = Stage::new();
        stage.add(knight());
        let sign = stage.add(Node::new("sign").with(Label::default()));
        let mut recording = Recording::new(stage.start(), Tape::default());
        recording.step(holding("right"));
        for number in 0..14 {
            (0..steps_between).for_each(|_| recording.step(holding("right")));
            let mut view = recording.world().view();
            let label = view.scene.node_mut(sign).unwrap().get_mut::<Label>().unwrap();
            label.text = "x".repeat((2 << 20) + number);
            recording.adopt(view);
            assert!(recording.bytes() <= MOST);
        }
        let (last, hash) = (recording.world().steps(), recording.world().hash());
        recording.seek(0);
        assert!(recording.first_step() > 0);
        assert_eq!(recording.world().steps(), recording.first_step());
        recording.seek(last);
        assert_eq!(recording.world().hash(), hash);
    }
}
