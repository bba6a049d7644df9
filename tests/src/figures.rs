//! The runs whose steps and places the tutorial quotes. Each panics if a scene doesn't give them.

#![allow(clippy::unwrap_used, clippy::panic)]

use belfry_runtime::{BodyState, Event, Hold, Holds, World};
use belfry_scene::{AssetPath, Project};
use belfry_script::Scripts;

const CRANE_KEYS: &str = "right:0..125 action:230..231 action:300..301";
const PLUNGE_KEYS: &str = "right:0..31 down:32..33 jump:32..33";

pub fn check_all(project: &Project, scene: &AssetPath) {
    for run in [jump, ice, crate_on_ice, tar_seam, drum, belt, crane, rack, plunge, stroke] {
        run(project, scene);
    }
}

pub fn jump(project: &Project, scene: &AssetPath) {
    let [knight] = run(project, scene, "48,1792", "jump:0..40", 60, ["knight"]);
    near(1792.0 - knight[highest(&knight, 0)].position.y, 110.0, 0.1);
}

pub fn ice(project: &Project, scene: &AssetPath) {
    let [knight] = run(project, scene, "102,1344", "right:0..13 left:80..150", 150, ["knight"]);
    near(knight[43].velocity.x, 80.0, 0.1);
    assert_eq!(last_move(&knight[..=80]), 72);
    near(knight[72].position.x - knight[13].position.x, 78.7, 0.1);
    assert_eq!(first(&knight, 0, |it| is_near(it.velocity.x, -160.0)), 140);
}

pub fn crate_on_ice(project: &Project, scene: &AssetPath) {
    let [knight, shoved] =
        run(project, scene, "102,1344", "right:0..63", 400, ["knight", "crate_4"]);
    near(shoved[81].position.x, 325.3, 0.7);
    near(shoved[381].position.x, 417.7, 0.7);
    near(knight[400].position.x, 343.6, 0.7);
    assert_eq!(knight[400].velocity.x, 0.0);
}

pub fn tar_seam(project: &Project, scene: &AssetPath) {
    let [knight] = run(project, scene, "102,1344", "right:0..121 jump:54..94", 160, ["knight"]);
    let slowing = |step: usize| knight[step - 1].velocity.x - knight[step].velocity.x;
    near(slowing(128), 2.67, 0.1);
    (129..=136).for_each(|step| near(slowing(step), 10.67, 0.1));
    assert_eq!(first(&knight, 121, |it| it.velocity.x == 0.0), 137);
    near(knight[137].position.x, 454.5, 0.1);
}

pub fn drum(project: &Project, scene: &AssetPath) {
    const DRUM_TOP: f64 = 1324.0;
    let [knight] = run(project, scene, "568,1120", "right:0..400", 400, ["knight"]);
    near(knight[38].velocity.y, -810.0, 0.1);
    for (step, height) in [(62, 157.3), (107, 120.5), (146, 91.0), (212, 56.8), (282, 20.0)] {
        let [before, top, after] = [step - 1, step, step + 1].map(|step| knight[step].position.y);
        near(DRUM_TOP - top, height, 0.1);
        assert!(top < before && top < after, "step {step} is not the top of a bounce");
    }
    assert_eq!(last_move(&knight), 363);
    assert!(knight[363..].iter().all(|it| it.grounded && it.position.y == DRUM_TOP));
}

pub fn belt(project: &Project, scene: &AssetPath) {
    let [carried] = run(project, scene, "149,448", "right:0..125", 220, ["crate_8"]);
    near(carried[125].position.x, 480.8, 0.1);
    near(carried[150].position.x, 519.0, 0.1);
    assert_eq!(first(&carried, 0, |it| is_near(it.position.x, 612.0)), 212);
}

pub fn crane(project: &Project, scene: &AssetPath) {
    let [lifted] = run(project, scene, "149,448", CRANE_KEYS, 600, ["crate_8"]);
    assert_eq!(first(&lifted, 0, |it| it.position.y < 448.0), 233);
    assert_eq!(first(&lifted, 0, |it| is_near(it.position.y, 333.0)), 265);
    assert_eq!(first(&lifted, 265, |it| is_near(it.position.y, 336.0)), 305);
    near(lifted[600].position.x, 462.5, 0.3);
    assert!(last_move(&lifted) < 600, "the crate never stops");
}

pub fn rack(project: &Project, scene: &AssetPath) {
    let [west, east] = run(project, scene, "149,448", CRANE_KEYS, 300, ["crate_9", "crate_10"]);
    assert_eq!(first(&east, 0, |it| is_near(it.position.y, 307.0)), 248);
    assert_eq!(first(&west, 0, |it| is_near(it.position.y, 307.0)), 251);
}

pub fn plunge(project: &Project, scene: &AssetPath) {
    let [knight] = run(project, scene, "48,1792", PLUNGE_KEYS, 400, ["knight"]);
    near(knight.iter().map(|it| it.position.y).fold(0.0, f64::max), 1934.1, 0.1);
    near(knight[100].position.y, 1866.6, 0.1);
    near(knight[400].position.y, 1880.0, 0.1);
    near(knight[400].velocity.y, 0.0, 0.1);
}

pub fn stroke(project: &Project, scene: &AssetPath) {
    let keys = format!("{PLUNGE_KEYS} jump:400..401");
    let [knight] = run(project, scene, "48,1792", &keys, 440, ["knight"]);
    assert_eq!(highest(&knight, 400), 420);
    near(knight[420].position.y, 1771.8, 0.1);
    assert!(knight[430].grounded);
    near(knight[430].position.y, 1792.0, 0.1);
}

/// Step 0 with the knight at `start`, and `keys` as `belfry sim` takes them, with spaces between.
pub fn begin(project: &Project, scene: &AssetPath, start: &str, keys: &str) -> (World, Holds) {
    let mut document = project.load(scene).unwrap().whole().unwrap();
    let scripts = Scripts::load(project);
    document.set_typed("knight.position", start, scripts.tables()).unwrap();
    let holds: Vec<Hold> = keys.split(' ').map(|hold| hold.parse().unwrap()).collect();
    let holds = Holds::new(&holds, &document.settings).unwrap();
    (World::start(project, document, scripts), holds)
}

/// Each body's state on each step from 0.
fn run<const BODIES: usize>(
    project: &Project,
    scene: &AssetPath,
    start: &str,
    keys: &str,
    steps: usize,
    bodies: [&str; BODIES],
) -> [Vec<BodyState>; BODIES] {
    let (mut world, holds) = begin(project, scene, start, keys);
    let mut tracks = bodies.map(|name| (world.find(name).unwrap(), Vec::new()));
    for _ in 0..=steps {
        tracks.iter_mut().for_each(|(id, track)| track.push(world.body(*id).unwrap()));
        world.step(holds.input_after(world.steps()));
        if let Some(Event::Error(error)) =
            world.events().iter().find(|event| matches!(event, Event::Error(_)))
        {
            panic!("{error}");
        }
    }
    tracks.map(|(_, track)| track)
}

#[track_caller]
fn first(track: &[BodyState], from: usize, test: impl Fn(&BodyState) -> bool) -> usize {
    from + track[from..].iter().position(test).unwrap()
}

fn highest(track: &[BodyState], from: usize) -> usize {
    (from..track.len())
        .min_by(|a, b| track[*a].position.y.total_cmp(&track[*b].position.y))
        .unwrap()
}

fn last_move(track: &[BodyState]) -> usize {
    track.windows(2).rposition(|pair| pair[0].position != pair[1].position).unwrap() + 1
}

fn is_near(value: f64, wanted: f64) -> bool {
    (value - wanted).abs() <= 0.1
}

#[track_caller]
fn near(value: f64, wanted: f64, margin: f64) {
    assert!((value - wanted).abs() <= margin, "{value} is not {wanted} ± {margin}");
}
