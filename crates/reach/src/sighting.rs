//! What tells one state of the game from another, for the archive.

use belfry_runtime::Activity;
use glam::IVec2;
use smallvec::SmallVec;

use crate::{
    digest,
    facts::{Facts, Switch, SwitchKind},
    run::{Run, Stance},
};

const MOST_LATEST: usize = 2;

/// Two cells by two, in one scene.
pub(crate) type Region = (u64, IVec2);

/// Where the player is, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot {
    pub region: Region,
    pub stance: Stance,
    /// A digest of his cell and of what he is doing there.
    pub key: u64,
}

pub(crate) struct Sighting {
    pub spot: Spot,
    pub health: u32,
    /// Digests of the facts that are worth exploring with, each on its own.
    pub tags: SmallVec<[u64; 8]>,
    /// The tags of crates, each with the region that he would be in if he stood on it.
    pub crate_tops: SmallVec<[(u64, Region); 4]>,
    /// A digest of them all together.
    pub combination: u64,
    /// The switches that were last seen to change.
    pub latest: Latest,
}

/// A level may have hundreds of switches, so only the last few that a run has changed are its tags.
#[derive(Clone, Default)]
pub(crate) struct Latest {
    known: SmallVec<[(u64, u64); 4]>,
    /// Things and their states, the newest last.
    pub changed: SmallVec<[(u64, u64, SwitchKind); MOST_LATEST]>,
}

impl Spot {
    pub fn of(run: &Run) -> Self {
        let stage = &run.stage;
        let Some((player, body)) = run.player().zip(run.body()) else {
            return Self {
                region: (stage.key, IVec2::MIN),
                stance: Stance::Standing,
                key: stage.key,
            };
        };
        let (region, stance) = ((stage.key, stage.cell_of(body.position, 2.0)), run.stance(&body));
        let way = |speed: f64| (speed > 0.1, speed < -0.1);
        let cell = stage.cell_of(body.position, 1.0);
        let key = match stance {
            Stance::Standing => {
                let handle =
                    run.world.areas_holding(player).find(|it| stage.handles.contains_key(it));
                digest((0, cell, handle))
            }
            Stance::Climbing => digest((1, cell, way(body.moved.x))),
            Stance::Drifting | Stance::InAir => {
                let is_at_wall = body.met_wall || body.activity == Activity::WallSlide;
                digest((stance, region, body.moved.y < 0.0, body.air_moves_used, is_at_wall))
            }
        };
        Self { region, stance, key: digest((stage.key, run.seat, key)) }
    }
}

impl Sighting {
    /// `counts` leaves out the switches that have proved to be mere counters.
    pub fn new(
        run: &Run,
        spot: Spot,
        facts: &Facts,
        mut latest: Latest,
        counts: impl Fn(u64) -> bool,
    ) -> Self {
        let stage = &run.stage;
        let at = run.body().map(|it| it.position).unwrap_or_default();
        let is_near = |place: glam::DVec2| (place - at).abs().max_element() < stage.near();
        let switches = || facts.switches.iter().filter(|it| counts(it.thing));
        latest.follow(switches().filter(|it| !matches!(it.kind, SwitchKind::Local(_))));
        latest.changed.retain(|it| counts(it.0));

        let (mut tags, mut crate_tops) = (SmallVec::new(), SmallVec::new());
        let mut combination = 0_u64;
        for switch in switches() {
            let tag = digest((switch.thing, switch.state));
            let (is_tag, is_part) = match switch.kind {
                SwitchKind::Local(place) => (is_near(place), is_near(place)),
                SwitchKind::Variable => (true, true),
                SwitchKind::Control | SwitchKind::Field => (false, true),
            };
            tags.extend(is_tag.then_some(tag));
            combination = combination.wrapping_add(if is_part { tag } else { 0 });
        }
        let changed = latest.changed.iter().filter(|it| it.2 != SwitchKind::Variable);
        tags.extend(changed.map(|(thing, state, _)| digest((thing, state))));
        for it in facts.shoved.iter().filter(|it| is_near(it.at) && !it.is_under_way) {
            let tag = digest((it.id, stage.cell_of(it.at, 2.0), it.is_blocked));
            let top = run.world.hull(it.id).map_or(it.at, |hull| it.at.with_y(hull.min.y));
            crate_tops.push((tag, (stage.key, stage.cell_of(top, 2.0))));
            tags.push(tag);
            combination = combination.wrapping_add(tag);
        }
        for it in facts
            .platforms
            .iter()
            .filter(|it| (it.at - at).abs().max_element() < stage.near() / 2.0)
        {
            tags.push(digest((it.id, stage.cell_of(it.at, 3.0), it.is_under_way)));
        }
        Self { spot, health: run.health(), tags, crate_tops, combination, latest }
    }
}

impl Latest {
    fn follow<'a>(&mut self, switches: impl Iterator<Item = &'a Switch> + Clone) {
        /// Stands for the state that a switch started in.
        const FIRST_STATE: u64 = u64::MAX;
        if switches.clone().map(|it| (it.thing, it.state)).eq(self.known.iter().copied()) {
            return;
        }
        let known = std::mem::replace(
            &mut self.known,
            switches.clone().map(|it| (it.thing, it.state)).collect(),
        );
        let reset = known.iter().filter(|old| self.known.iter().all(|new| new.0 != old.0));
        let reset = reset.map(|(thing, _)| (*thing, FIRST_STATE, SwitchKind::Control));
        let set = switches.filter(|it| !known.contains(&(it.thing, it.state)));
        for change in reset.chain(set.map(|it| (it.thing, it.state, it.kind))) {
            self.changed.retain(|it| it.0 != change.0);
            if self.changed.len() >= MOST_LATEST {
                self.changed.remove(0);
            }
            self.changed.push(change);
        }
    }
}
