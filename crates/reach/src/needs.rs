//! Which facts a run must share with the guide to count as being at a waypoint.
//!
//! Most of what a clumsy route changed doesn't matter, so at first hardly any does. When a run gets stuck, what it has
//! left undone is blamed, and is needed from then on.

use belfry_scene::NodeId;
use glam::DVec2;

use crate::{
    facts::{Facts, SwitchKind},
    guide::Guide,
};

/// How far a crate may be from where the guide has it.
const CRATE_LEEWAY: f64 = 5.0;
/// A thing that is blamed is needed for this many steps past the one where the run was stuck.
const STEPS_AHEAD: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
    Switch(u64),
    Crate(NodeId),
}

/// Things, each with the last step on which it matters.
#[derive(Default)]
pub(crate) struct Needs(Vec<(Thing, usize)>);

impl Needs {
    pub fn of(guide: &Guide) -> Self {
        Self(guide.crates_stood_on.iter().map(|(id, step)| (Thing::Crate(*id), *step)).collect())
    }

    pub fn are_met(&self, facts: &Facts, guide: &Guide, step: usize) -> bool {
        let wanted = &guide.waypoints[step].facts;
        self.0.iter().all(|&(thing, until)| step > until || thing.agrees(facts, wanted))
    }

    /// For a run that is stuck at a waypoint, with its player `at`. False if it differs from the guide in nothing.
    pub fn blame(
        &mut self,
        facts: &Facts,
        guide: &Guide,
        step: usize,
        (at, near): (DVec2, f64),
    ) -> bool {
        let wanted = &*guide.waypoints[step].facts;
        let rank_of = |place: DVec2| if (place - at).abs().max_element() < near { 0 } else { 3 };
        let things = [facts, wanted].into_iter().flat_map(|it| {
            let switches = it.switches.iter().map(|it| {
                let rank = match it.kind {
                    SwitchKind::Local(place) => rank_of(place),
                    SwitchKind::Variable => 1,
                    SwitchKind::Control => 2,
                    SwitchKind::Field => 4,
                };
                (rank, Thing::Switch(it.thing))
            });
            switches.chain(it.shoved.iter().map(|it| (rank_of(it.at), Thing::Crate(it.id))))
        });
        let suspects = Vec::from_iter(things.filter(|(_, thing)| !thing.agrees(facts, wanted)));
        let Some(&(likeliest, _)) = suspects.iter().min() else { return false };
        for (_, thing) in suspects.into_iter().filter(|(rank, _)| *rank == likeliest) {
            self.0.retain(|(other, _)| *other != thing);
            self.0.push((thing, step + STEPS_AHEAD));
        }
        true
    }
}

impl Thing {
    fn agrees(self, a: &Facts, b: &Facts) -> bool {
        match self {
            Self::Switch(thing) => a.switch(thing) == b.switch(thing),
            Self::Crate(id) => match [a, b].map(|it| it.shoved(id)) {
                [Some(a), Some(b)] => a.at.abs_diff_eq(b.at, CRATE_LEEWAY),
                [Some(it), None] | [None, Some(it)] => it.at.abs_diff_eq(it.home, CRATE_LEEWAY),
                [None, None] => true,
            },
        }
    }
}
