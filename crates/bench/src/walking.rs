//! Bodies that walk and jump through five storeys of ledges and kerbs, in Belfry and in the peer.

use anyhow::{Result, ensure};
use belfry_runtime::{Actions, Input, World};
use belfry_scene::{Node, components::CharacterBody, tiles::CellRect};
use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::{
    Verdict, clock,
    level::{self, CELL},
    peer::Peer,
};

/// Four seconds: there and back, with four jumps.
pub const STEPS: u64 = 240;
const SIZE: IVec2 = ivec2(200, 40);

pub fn bricks() -> impl Iterator<Item = IVec2> {
    CellRect::between(IVec2::ZERO, SIZE - 1).cells().filter(|&at| {
        let is_edge = at.min_element() == 0 || at.cmpeq(SIZE - 1).any();
        let is_ledge = at.y % 8 == 7 && (at.x + 3 * at.y) % 25 < 18;
        let is_kerb = at.y % 8 == 6 && (at.x + 3 * at.y) % 50 == 5;
        is_edge || is_ledge || is_kerb
    })
}

/// Where the bodies' feet start: in the air, a little over one storey or another.
pub fn starts(count: usize) -> impl Iterator<Item = DVec2> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| {
        let row = f64::from(random.u8(..5) * 8 + 4) + random.f64();
        dvec2(2.0 + random.f64() * f64::from(SIZE.x - 4), row) * CELL
    })
}

pub fn walker() -> CharacterBody {
    CharacterBody {
        size: dvec2(12.0, 30.0),
        speed: 120.0,
        jump_speed: 420.0,
        gravity: 1400.0,
        ..CharacterBody::default()
    }
}

pub fn goes_right(step: u64) -> bool {
    step % STEPS < STEPS / 2
}

/// Jump is then held for the whole rise.
pub fn steps_since_jump(step: u64) -> u64 {
    (step + 40) % 60
}

pub fn run() -> Result<Vec<Verdict>> {
    [(100, 31), (1_000, 9), (10_000, 3)]
        .map(|(count, rounds)| compare(count, rounds))
        .into_iter()
        .collect()
}

fn compare(count: usize, rounds: usize) -> Result<Verdict> {
    let nodes = starts(count).map(|at| Node::new("walker").at(at).with(walker()));
    let (document, ids) = level::document(bricks(), nodes)?;
    let action = |name| Actions::named(name, &document.settings).map(|action| action.0);
    let (left, right, jump) = (action("left")?, action("right")?, action("jump")?);
    let input = |step| {
        let way = if goes_right(step) { right } else { left };
        let held = Actions(if steps_since_jump(step) < 30 { way | jump } else { way });
        Input { held, ..Input::default() }
    };
    let first = World::new(document.clone(), Default::default());

    let (mut world, mut peer) = (first.clone(), Peer::new(count));
    let ours = ways_gone(|step| {
        world.step(input(step));
        ids.iter().filter_map(|id| world.position(*id)).collect()
    })?;
    let theirs = ways_gone(|step| {
        peer.step(step);
        peer.feet().collect()
    })?;
    let (meant, ratio) = (walker().speed * STEPS as f64 / 60.0, ours / theirs);
    ensure!(ours.x > 0.7 * meant && ours.y > 200.0, "our bodies went only {ours}");
    ensure!(ratio.abs_diff_eq(DVec2::ONE, 0.15), "our bodies went {ours}, and the peer's {theirs}");

    let [ours, theirs] = clock::medians(rounds, |_| {
        let (mut world, mut peer) = (first.clone(), Peer::new(count));
        let steps = clock::race(
            STEPS,
            20,
            [&mut |step| world.step(input(step)), &mut |step| peer.step(step)],
        );
        Ok(steps.map(|seconds| seconds / count as f64))
    })?;
    let (gain, ours, theirs) = (theirs / ours, clock::text(ours), clock::text(theirs));
    let figure = format!("{ours} a body against {theirs}: {gain:.1}× faster (at least 8×)");
    Ok(Verdict::new(format!("{count} walking and jumping bodies"), figure, gain >= 8.0))
}

/// How far the mean body goes, sideways and up or down. `step` returns where they all are.
fn ways_gone(mut step: impl FnMut(u64) -> Vec<DVec2>) -> Result<DVec2> {
    let (mut places, mut gone) = (step(0), DVec2::ZERO);
    for next in (1..STEPS).map(step) {
        gone += places.iter().zip(&next).map(|(from, to)| (to - from).abs()).sum::<DVec2>();
        places = next;
    }
    let is_inside = |at: &DVec2| at.min_element() > 0.0 && at.cmplt(SIZE.as_dvec2() * CELL).all();
    ensure!(places.iter().all(is_inside), "a body left the level");
    Ok(gone / places.len() as f64)
}
