//! Crates that fall into stacks, ride belts and pile up against walls.

use anyhow::{Result, ensure};
use belfry_runtime::{Input, World};
use belfry_scene::{
    Node, NodeId,
    components::{Area, CharacterBody, Collider, DrivenBy, Effector, EffectorKind, Shape},
    tiles::CellRect,
};
use glam::{DVec2, IVec2, dvec2, ivec2};

use crate::{
    Verdict, clock,
    level::{self, CELL},
    peer::Peer,
    walking::STEPS,
};

/// In cells. A bay has walls, a floor with a belt, and ten crates in stacks of one to four.
const BAY: IVec2 = ivec2(20, 8);

pub fn run() -> Result<Vec<Verdict>> {
    let ((tenth, _), (whole, ids)) = (warehouse(100)?, warehouse(1_000)?);
    let [tenth, all, peer] = clock::medians(3, |_| {
        let (mut tenth, mut world, mut peer) = (tenth.clone(), whole.clone(), Peer::new(1_000));
        let steps = clock::race(
            STEPS,
            20,
            [
                &mut |_| tenth.step(Input::default()),
                &mut |_| world.step(Input::default()),
                &mut |step| peer.step(step),
            ],
        );
        check(&whole, &world, &ids)?;
        Ok(steps)
    })?;
    Ok(vec![
        Verdict::of_ratio("10,000 crates, against a tenth", [tenth, all], 13.0),
        Verdict::of_ratio("One of those, against a peer move", [peer / 1e3, all / 1e4], 1.0),
    ])
}

/// Returns the crates too.
fn warehouse(bays: i32) -> Result<(World, Vec<NodeId>)> {
    let corners = (0..bays).map(|bay| ivec2(bay % 10, bay / 10) * BAY);
    let bricks = corners.clone().flat_map(|corner| {
        let is_brick = |at: &IVec2| at.x == 0 || at.cmpeq(BAY - 1).any();
        CellRect::between(IVec2::ZERO, BAY - 1).cells().filter(is_brick).map(move |at| corner + at)
    });
    let (mut random, mut nodes) = (fastrand::Rng::with_seed(1), Vec::new());
    for corner in corners.map(|corner| corner.as_dvec2() * CELL) {
        nodes.push(belt(40.0 + 20.0 * random.f64()).at(corner + dvec2(160.0, 120.0)));
        for stack in 0..4 {
            let x = 32.0 + 60.0 * f64::from(stack) + 20.0 * random.f64();
            for storey in 0..=stack {
                let feet = dvec2(x + 4.0 * random.f64(), 108.0 - 20.0 * f64::from(storey));
                nodes.push(wooden_crate(f64::from(random.u8(14..=18))).at(corner + feet));
            }
        }
    }
    let (document, mut ids) = level::document(bricks, nodes.into_iter())?;
    let world = World::new(document, Default::default());
    ids.retain(|id| world.body(*id).is_some());
    Ok((world, ids))
}

fn belt(surface_speed: f64) -> Node {
    let shape = Shape { size: dvec2(288.0, 16.0), ..Shape::default() };
    let effector = Effector { kind: EffectorKind::Surface, surface_speed, ..Effector::default() };
    Node::new("belt").with(Area { shape, ..Area::default() }).with(effector)
}

fn wooden_crate(side: f64) -> Node {
    let (size, offset) = (DVec2::splat(side), dvec2(0.0, -side / 2.0));
    let driven_by = DrivenBy::Script;
    Node::new("crate")
        .with(CharacterBody { size, driven_by, pushable: true, ..CharacterBody::default() })
        .with(Collider { size, offset, ..Collider::default() })
}

/// The crates must have been carried, and most must stand on others.
fn check(before: &World, after: &World, ids: &[NodeId]) -> Result<()> {
    let (mut carried, mut stacked) = (0, 0);
    for (from, to) in ids.iter().filter_map(|id| before.body(*id).zip(after.body(*id))) {
        let height = 7.0 * CELL - to.position.y % (f64::from(BAY.y) * CELL);
        carried += usize::from(to.position.x - from.position.x > 40.0);
        stacked += usize::from(to.grounded && height > 1.0);
    }
    ensure!(carried == ids.len(), "only {carried} crates were carried");
    ensure!(stacked > ids.len() / 2, "only {stacked} crates stand on others");
    Ok(())
}
