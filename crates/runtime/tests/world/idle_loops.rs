//! A loop that only waits is skipped, and nobody can tell.

use belfry_runtime::{Actions, Input, StepTimes};
use belfry_scene::Node;

use crate::stage::*;

/// `extra` is in every loop.
fn scene(extra: &str) -> Stage {
    let mut stage = Stage::new();
    for (name, members) in [
        (
            "Ask",
            r#"fn loop() { if pressed("jump") { set(find("Gate"), "Gate", "open", true); } X }"#,
        ),
        (
            "Gate",
            r#"open: bool, fn loop() { if open && !held("left") { open = false; print("shut"); } X }"#,
        ),
        (
            "Late",
            r#"fn loop() { if released("up") { set(find("Gate"), "Gate", "open", true); } X }"#,
        ),
        (
            "Hold",
            r#"n: i32, fn loop() { if held("down") && !pressed("down") && n < 40 { n += 1; } X }"#,
        ),
        (
            "Twin",
            r#"fn loop() { if pressed("action") && held("right") { remove(spawn(find("Hold"), position())); } X }"#,
        ),
    ] {
        let node = stage.add(Node::new(name));
        stage.script(node, name, &members.replace('X', extra));
    }
    stage
}

#[test]
fn sleeping_loops_give_what_running_them_all_does() {
    for seed in 0..8 {
        // Asking for the step's number keeps a loop awake.
        let (mut worlds, mut times) =
            ([scene("").start(), scene("step();").start()], <[StepTimes; 2]>::default());
        let (mut random, mut held, mut shut) = (fastrand::Rng::with_seed(seed), 0, 0);
        for step in 0..600 {
            held ^= if random.u8(..8) == 0 { 1 << random.u32(..6) } else { 0 };
            let pressed = Actions(if random.u8(..40) == 0 { 1 << random.u32(..6) } else { 0 });
            let input = Input { held: Actions(held), pressed, ..Input::default() };
            worlds
                .iter_mut()
                .zip(&mut times)
                .for_each(|(world, times)| world.step_timed(input, times));
            let [sleeping, running] = worlds.each_ref().map(|world| (world.hash(), world.events()));
            assert_eq!(sleeping, running, "seed {seed}, step {step}");
            shut += running.1.len();
        }
        let [sleeping, running] = times.map(|it| it.scripts["Ask"].1);
        assert!(shut > 3 && sleeping < running / 2, "{shut} {sleeping} {running}");
    }
}
