//! Which of the explorer's states are worth trying as traps, for what they have shoved or switched.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use glam::DVec2;
use rustc_hash::FxHashSet;

use crate::{
    TrapKind, digest,
    explorer::Explorer,
    facts::{Facts, SwitchKind},
    goal::Rules,
    guide::Guide,
    run::Stance,
    stage::Stage,
};

pub(crate) struct Suspect {
    pub state: usize,
    pub kind: TrapKind,
    pub at: DVec2,
    /// Digests of what it has that the route never had: the thing that it is tried for, and the rest.
    pub change: u64,
    pub others: Vec<u64>,
}

/// Each switch's every state that the route never had, and each crate that the route uses at its furthest to the left
/// and the right on each floor. Between those, a crate can mostly be shoved back.
pub(crate) fn suspects(
    stage: &Stage,
    explorer: &Explorer,
    guide: &Guide,
    rules: &Rules,
) -> Vec<Suspect> {
    let last = &guide.waypoints[guide.steps()].facts;
    let changes = |facts: &Facts| {
        let is_used = |id| guide.crates_stood_on.contains_key(&id) || last.shoved(id).is_some();
        let crates = facts.shoved.iter().filter(|it| !it.is_under_way && is_used(it.id));
        let crates = crates.map(|it| {
            (digest((it.id, stage.cell_of(it.at, 1.0))), TrapKind::Crate(it.id), Some(it.at))
        });
        let switches = facts.switches.iter().filter(|it| it.kind != SwitchKind::Field);
        let switches =
            switches.map(|it| (digest((it.thing, it.state)), TrapKind::Switch(it.node), None));
        Vec::from_iter(crates.chain(switches))
    };
    let stretches = guide.waypoints.chunk_by(|a, b| Arc::ptr_eq(&a.facts, &b.facts));
    let harmless =
        FxHashSet::from_iter(stretches.flat_map(|same| changes(&same[0].facts)).map(|it| it.0));

    let mut best = BTreeMap::new();
    for (id, state) in explorer.archive.states.iter().enumerate() {
        let is_fit = state.spot.stance == Stance::Standing && state.spot.region.0 == stage.key;
        let Some((run, body)) =
            state.run.as_ref().filter(|_| is_fit).and_then(|run| Some((run, run.body()?)))
        else {
            continue;
        };
        let mut unknown = changes(&Facts::of(run, rules));
        unknown.retain(|it| !harmless.contains(&it.0));
        for &(change, kind, place) in &unknown {
            let sides = match place {
                Some(at) => [-1.0, 1.0]
                    .map(|side| {
                        (
                            digest((kind.node(), stage.cell_of(at, 2.0).y, side > 0.0)),
                            (at.x * side / 4.0) as i64,
                        )
                    })
                    .to_vec(),
                None => vec![(change, 0)],
            };
            for (key, distance) in sides {
                let rank = (distance, Reverse(unknown.len()));
                if best.get(&key).is_none_or(|(old, _)| rank > *old) {
                    let others = unknown.iter().map(|it| it.0).filter(|it| *it != change).collect();
                    best.insert(
                        key,
                        (
                            rank,
                            Suspect {
                                state: id,
                                kind,
                                at: place.unwrap_or(body.position),
                                change,
                                others,
                            },
                        ),
                    );
                }
            }
        }
    }
    let mut all = Vec::from_iter(best.into_values().map(|(_, suspect)| suspect));
    all.sort_by_key(|it| (it.others.len(), it.state, it.change));
    all.dedup_by_key(|it| (it.state, it.change));
    all
}
