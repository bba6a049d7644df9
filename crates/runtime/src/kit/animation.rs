//! Clips, State Machines and belts' pictures. The renderer works each frame out from the time, so
//! a node is written only when what it plays changes.

use belfry_physics::{Activity, BodyState, Facing, STEP_SECONDS};
use belfry_scene::{
    NodeId,
    components::{Animation, Effector, Sprite, StateMachine},
};
use glam::DVec2;

use crate::game::Game;

/// A climber slower than this, in units a second, hangs still.
const STILL: f64 = 1.0;

impl Game {
    pub(super) fn note_belt(&mut self, id: NodeId) {
        let Some(speed) = self.part::<Effector>(id).map(Effector::belt_speed) else {
            self.kit.belt_speeds.remove(&id);
            return;
        };
        let now = self.seconds();
        if let Some(old) = self.kit.belt_speeds.insert(id, speed).filter(|old| *old != speed)
            && let Some(effector) = self.part_mut::<Effector>(id)
        {
            effector.belt_lead += (old - speed) * now;
        }
    }

    pub(super) fn note_clip(&mut self, id: NodeId, is_active: bool) {
        match self.part::<Animation>(id) {
            Some(it) if self.kit.clips.get(&id) == Some(&it.clip) => {}
            Some(it) => self.start_clip(id, it.clip.clone()),
            None => {
                self.kit.clips.remove(&id);
                self.kit.clips_paused.remove(&id);
                return;
            }
        }
        let now = self.seconds();
        if !is_active {
            self.kit.clips_paused.entry(id).or_insert(now);
        } else if let Some(since) = self.kit.clips_paused.remove(&id)
            && let Some(animation) = self.part_mut::<Animation>(id)
        {
            animation.began = now - (since - animation.began);
        }
    }

    /// Plays a clip from its first frame.
    pub fn start_clip(&mut self, id: NodeId, clip: String) {
        let now = self.seconds();
        if self.part::<Animation>(id).is_some_and(|it| it.clip != clip || it.began != now)
            && let Some(animation) = self.part_mut::<Animation>(id)
        {
            (animation.clip, animation.began) = (clip.clone(), now);
        }
        self.kit.clips.insert(id, clip);
        if let Some(since) = self.kit.clips_paused.get_mut(&id) {
            *since = now;
        }
    }

    pub(super) fn animation_hears(&mut self, id: NodeId) {
        let rows = self.part::<Animation>(id).map_or(&[][..], |it| &it.clips);
        if let Some(row) = rows.iter().find(|row| self.hears(id, &row.name)) {
            self.start_clip(id, row.name.clone());
        }
    }

    /// Has step 0 show the right clips, in a scene that has State Machines.
    pub fn pick_first_clips(&mut self) {
        self.pick_clips(&self.kit.lists.clone()[super::List::StateMachines]);
    }

    pub(super) fn pick_clips(&mut self, machines: &[NodeId]) {
        for &id in machines {
            let body = self.space.body(id.0).or_else(|| {
                self.document.scene.lineage(id).find_map(|above| self.space.body(above.0))
            });
            body.into_iter().for_each(|body| self.pick_clip(id, body));
        }
    }

    fn pick_clip(&mut self, id: NodeId, body: BodyState) {
        let Some(node) = self.document.scene.node(id) else { return };
        let Some(machine) = node.get::<StateMachine>() else { return };
        let wanted = match body.activity {
            Activity::Idle => &machine.idle,
            Activity::Run => &machine.run,
            Activity::Jump => &machine.jump,
            Activity::Fall => &machine.fall,
            Activity::Climb => &machine.climb,
            Activity::Push => &machine.push,
            Activity::PullUp => &machine.pull_up,
        };
        let flipped = (body.facing == Facing::Left) != machine.drawn_facing_left;
        let flip = node.get::<Sprite>().filter(|_| machine.turns_sprite).map(|it| it.flip.x);
        let turns = flip.is_some_and(|flip| flip != flipped || machine.flipped != flipped);
        let animation = node.get::<Animation>();
        let is_playing = animation.is_some_and(|it| it.clip == *wanted);
        // A clip that a word or a script played lasts until it is over, or the body does something else.
        let is_over =
            |it: &Animation| it.is_over(self.seconds(), self.library.clip_tags.of(node.get()));
        let is_due = *wanted != machine.picked || (!is_playing && animation.is_some_and(is_over));
        let hangs = body.activity == Activity::Climb && body.velocity.y.abs() < STILL;

        if is_due && !wanted.is_empty() {
            let wanted = wanted.clone();
            if !is_playing {
                self.start_clip(id, wanted.clone());
            }
            self.part_mut::<StateMachine>(id)
                .into_iter()
                .for_each(|it| it.picked.clone_from(&wanted));
        } else if hangs && is_playing {
            self.part_mut::<Animation>(id).into_iter().for_each(|it| it.began += STEP_SECONDS);
        }
        if turns {
            self.turn_sprite(id, flipped, body.position);
        }
    }

    fn turn_sprite(&mut self, id: NodeId, flipped: bool, body: DVec2) {
        let axis = self.pose(id).inverse().transform_point2(body).x;
        let axis = if self.space.body(id.0).is_some() { 0.0 } else { axis };
        let machine = self.part_mut::<StateMachine>(id);
        let has_turned =
            machine.is_some_and(|it| std::mem::replace(&mut it.flipped, flipped) != flipped);
        match self.part_mut::<Sprite>(id).filter(|sprite| sprite.flip.x != flipped) {
            Some(sprite) if has_turned => sprite.turn_about(axis),
            // A Flip that the scene or a script set mirrors in place, and so is undone in place.
            Some(sprite) => sprite.flip.x = flipped,
            None => {}
        }
    }
}
