//! Clips. The renderer works each frame out from the time, so a node is written only when what it
//! plays changes.

use belfry_physics::STEP_SECONDS;
use belfry_scene::{NodeId, components::Animation};
use imbl::OrdMap;

use super::System;
use crate::{context::Context, hash::Bits, live::NodeChange};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Animations {
    /// As last seen, to tell when they change.
    clips: OrdMap<NodeId, String>,
    /// Since when each inactive one has been paused, in seconds.
    paused: OrdMap<NodeId, Bits<f64>>,
    /// For those with words on frames: how many frames of the clip have had theirs emitted.
    worded: OrdMap<NodeId, u64>,
}

impl System for Animations {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let id = change.id;
        match context.scene.get::<Animation>(id) {
            Some(it) if self.clips.get(&id) == Some(&it.clip) => {}
            Some(it) => self.play(context, id, it.clip.clone()),
            None => {
                self.clips.remove(&id);
                self.paused.remove(&id);
                self.worded.remove(&id);
                return;
            }
        }
        let rows = context.scene.get::<Animation>(id).into_iter().flat_map(|it| &it.clips);
        if rows.flat_map(|row| &row.strip).any(|frame| !frame.word.is_empty()) {
            self.worded.entry(id).or_insert(0);
        } else {
            self.worded.remove(&id);
        }
        let now = context.seconds();
        if !change.is_active {
            self.paused.entry(id).or_insert(Bits(now));
        } else if let Some(Bits(since)) = self.paused.remove(&id)
            && let Some(animation) = context.scene.get_mut::<Animation>(id)
        {
            animation.began = now - (since - animation.began);
        }
    }

    /// The game's time stands still in a pause, so a clip that goes on then begins ever earlier.
    fn step(&mut self, context: &mut Context<'_>) {
        if context.is_paused() {
            for &id in self.clips.keys().filter(|id| !self.paused.contains_key(*id)) {
                if context.runs(id) {
                    context
                        .scene
                        .get_mut::<Animation>(id)
                        .into_iter()
                        .for_each(|it| it.began -= STEP_SECONDS);
                }
            }
        }
        for (id, done) in self.worded.clone() {
            if context.runs(id) && !self.paused.contains_key(&id) {
                let Some((words, shown)) = new_words(context, id, done) else { continue };
                words.iter().for_each(|word| context.emit(id, word));
                self.worded.insert(id, shown);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        let mut rows = context.scene.get::<Animation>(id).into_iter().flat_map(|it| &it.clips);
        if let Some(clip) =
            rows.find(|row| context.hears(id, &row.name)).map(|row| row.name.clone())
        {
            self.play(context, id, clip);
        }
    }
}

impl Animations {
    /// Plays a clip from its first frame.
    pub fn play(&mut self, context: &mut Context<'_>, id: NodeId, clip: String) {
        let now = context.seconds();
        if context.scene.get::<Animation>(id).is_some_and(|it| it.clip != clip || it.began != now)
            && let Some(animation) = context.scene.get_mut::<Animation>(id)
        {
            (animation.clip, animation.began) = (clip.clone(), now);
        }
        self.clips.insert(id, clip);
        if let Some(since) = self.paused.get_mut(&id) {
            *since = Bits(now);
        }
        if let Some(done) = self.worded.get_mut(&id) {
            *done = 0;
        }
    }
}

/// The words of the frames that have appeared since the first `done`, and how many have appeared in all.
fn new_words(context: &Context<'_>, id: NodeId, done: u64) -> Option<(Vec<String>, u64)> {
    let node = context.scene.tree().node(id)?;
    let (animation, tags) =
        (node.get::<Animation>()?, context.level.library.clip_tags.of(node.get()));
    let strip = Some(&animation.row(&animation.clip)?.strip).filter(|it| !it.is_empty())?;
    let (passed, count) = animation.frames_passed(context.seconds(), tags)?;
    let shown = passed.saturating_add(1);
    let new = done.max(shown.saturating_sub(count))..shown;
    let words = new.filter_map(|index| strip.get((index % count) as usize));
    (shown != done).then(|| (words.map(|frame| frame.word.clone()).collect(), shown))
}
