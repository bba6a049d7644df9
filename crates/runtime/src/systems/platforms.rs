//! Moving Platforms.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{
    NodeId,
    components::{MovingPlatform, Route},
};
use glam::DVec2;
use smallvec::SmallVec;

use super::{System, steps_in};
use crate::{Phase, context::Context, live::NodeChange, node_set::NodeSet};

/// A platform this near to a stop has arrived.
const NEAR: f64 = 1e-7;
/// Offsets are multiples of one over this. Adding them and taking them away is then exact, so a
/// platform comes back to the very place that it left.
const GRAIN: f64 = (1 << 24) as f64;

enum End {
    First,
    Last,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Platforms {
    active: NodeSet,
    /// Less those on a Character Body, which moves by itself.
    running: NodeSet,
}

impl System for Platforms {
    const PHASE: Phase = Phase::Bodies;

    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        self.active.set(change.id, change.has_active::<MovingPlatform>());
        self.note_running(context, change.id);
    }

    fn step(&mut self, context: &mut Context<'_>) {
        let (mut shifts, mut stopped) = (SmallVec::<[_; 16]>::new(), Vec::new());
        for &id in self.running.iter() {
            if context.is_paused() && !context.runs(id) {
                continue;
            }
            let Some(platform) = context.scene.get_mut::<MovingPlatform>(id) else { continue };
            let word = advance(platform).map(|end| match end {
                End::First => platform.at_start_word.clone(),
                End::Last => platform.at_end_word.clone(),
            });
            let offset = offset_of(platform);
            let shift = offset - std::mem::replace(&mut platform.travelled, offset);
            shifts.extend((shift != DVec2::ZERO).then_some((id, shift)));
            stopped.extend((!platform.running).then_some(id));
            word.into_iter().for_each(|word| context.emit(id, &word));
        }
        stopped.into_iter().for_each(|id| self.running.set(id, false));
        context.scene.move_as_platforms(&shifts);
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<MovingPlatform>(id) else { return };
        let [start, stop, reverse, to_end, to_start] =
            [&it.start_word, &it.stop_word, &it.reverse_word, &it.to_end_word, &it.to_start_word]
                .map(|word| context.hears(id, word));
        let Some(it) = context.scene.get_mut::<MovingPlatform>(id) else { return };
        if start {
            (it.running, it.sent) = (true, false);
        }
        if reverse {
            (it.backward, it.resting) = (!it.backward, 0);
            it.running |= it.route == Route::Once;
        }
        if to_end || to_start {
            (it.running, it.sent, it.resting, it.backward) = (true, true, 0, to_start);
        }
        it.running &= !stop;
        self.note_running(context, id);
    }
}

impl Platforms {
    pub fn active(&self) -> &[NodeId] {
        &self.active
    }

    fn note_running(&mut self, context: &Context<'_>, id: NodeId) {
        let runs = || context.scene.get::<MovingPlatform>(id).is_some_and(|it| it.running);
        self.running.set(id, self.active.has(id) && runs() && context.scene.body(id).is_none());
    }
}

/// How far along the path each station is.
fn marks(platform: &MovingPlatform) -> SmallVec<[f64; 8]> {
    let (mut marks, mut last, mut along) = (SmallVec::new(), DVec2::ZERO, 0.0);
    for station in platform.stations() {
        along += station.distance(std::mem::replace(&mut last, station));
        marks.push(along);
    }
    marks
}

fn offset_of(platform: &MovingPlatform) -> DVec2 {
    let (mut from, mut left) = (DVec2::ZERO, platform.progress);
    for to in platform.stations() {
        let length = from.distance(to);
        if left < length - NEAR {
            from += (to - from) * (left.max(0.0) / length);
            break;
        }
        (from, left) = (to, left - length);
    }
    (from * GRAIN).round() / GRAIN
}

/// One step along the path, and the end that it reached, if any.
fn advance(it: &mut MovingPlatform) -> Option<End> {
    let marks = marks(it);
    let marks = marks.as_slice();
    let whole = marks.last().copied().unwrap_or(0.0);
    let last_point = marks.get(it.path.len()).copied().unwrap_or(whole);
    it.progress = it.progress.max(0.0).min(whole);
    if it.resting > 0 {
        it.resting -= 1;
        return None;
    }
    let stays = it.sent || it.route == Route::Once;
    // Only on a loop's way home is the last point behind it.
    let mut way = if it.backward || (it.sent && it.progress > last_point) { -1.0 } else { 1.0 };
    let far = if it.sent { last_point } else { whole };
    let goal_of = |it: &MovingPlatform| if it.backward { 0.0 } else { far };
    if it.progress == goal_of(it) {
        match it.route {
            _ if stays => {
                it.running = false;
                return None;
            }
            Route::Loop => it.progress = whole - it.progress,
            _ => (it.backward, way) = (!it.backward, -way),
        }
    }

    let (from, goal, rest) = (it.progress, goal_of(it), steps_in(it.wait));
    let ahead = |mark: f64| (mark - from) * way;
    let rests_at = |mark: f64| rest > 0 && (it.waits_at_points || mark == last_point);
    let stops = marks.iter().copied().filter(|mark| ahead(*mark) > 0.0 && rests_at(*mark));
    let stop = stops.fold(goal, |best, mark| if ahead(mark) < ahead(best) { mark } else { best });
    let stride = it.speed * STEP_SECONDS;
    let spare = stride - ahead(stop);
    if spare < -NEAR {
        it.progress += way * stride;
    } else if stop == goal && stays {
        (it.progress, it.running) = (stop, false);
    } else if it.route == Route::Loop && rest == 0 && whole > 0.0 && spare > NEAR {
        // With no rest, a loop has no seam.
        it.progress = whole - goal + way * (spare % whole);
    } else {
        (it.progress, it.resting) = (stop, rest);
    }
    let reached = |mark: f64| ahead(mark) > 0.0 && ahead(mark) <= ahead(stop).min(stride + NEAR);
    let ends = [(last_point, End::Last), (0.0, End::First), (whole, End::First)];
    ends.into_iter().find_map(|(mark, end)| reached(mark).then_some(end))
}
