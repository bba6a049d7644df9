//! Areas that take points while they are on.

use belfry_physics::Facing;
use belfry_scene::{
    BATCH, NodeId,
    components::{Animation, Area, Attack, Breakable, ComponentKind, Health, Stompable, Targets},
};
use imbl::{OrdMap, OrdSet};

use super::{Blow, System, breakables::crack, projectiles::shooter_of, steps_in, strike};
use crate::{
    Event,
    context::Context,
    live::{LiveScene, NodeChange},
    node_set::{CROWD, NodeSet},
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Attacks {
    active: NodeSet,
    /// Less those that are always on and never turn, such as bullets', which a step needn't visit.
    worked: NodeSet,
    /// Steps since each was started, until it can be again.
    started: OrdMap<NodeId, u32>,
    /// Pairs of an Attack and what it has hit since it came on.
    struck: OrdSet<(NodeId, NodeId)>,
}

impl System for Attacks {
    fn follow_edit(&mut self, context: &mut Context<'_>, change: NodeChange) {
        let (id, scene) = (change.id, &*context.scene);
        let attack = scene.get::<Attack>(id).filter(|_| change.is_active);
        self.active.set(id, attack.is_some());
        let turns = |it: &Attack| it.turns_with_body && shooter_of(scene, id).is_none();
        self.worked.set(id, attack.is_some_and(|it| !it.always_on || !it.on || turns(it)));
        if attack.is_none() {
            self.started.remove(&id);
            self.forget_struck(id);
        }
    }

    fn start(&mut self, context: &mut Context<'_>) {
        self.worked.clone().iter().for_each(|id| show(context.scene, *id));
    }

    fn step(&mut self, context: &mut Context<'_>) {
        context.running(&self.worked).into_iter().for_each(|id| self.work(context, id));
        let touches = context.touches(&self.active);
        for (place, &(id, visitor)) in touches.iter().enumerate() {
            if place.is_multiple_of(BATCH) && self.active.len() > CROWD {
                let areas = Vec::from_iter(touches[place..].iter().take(BATCH).map(|it| it.0));
                context.scene.tree().preload(&areas);
            }
            let Some(attack) = context.scene.get::<Attack>(id).filter(|it| it.on) else { continue };
            let Some(target) = target_of(context.scene, id, attack, visitor) else { continue };
            // What is always on hits again, as soon as its victim can be hurt.
            let is_once = !attack.always_on || shooter_of(context.scene, id).is_some();
            let (blow, word) = (
                Blow { target, points: attack.damage, by: Some(id), sends_back: false },
                attack.hit_word.clone(),
            );
            if self.struck.contains(&(id, target)) || context.is_spared(id, target) {
                continue;
            }
            if hit(context, blow) {
                self.struck.extend(is_once.then_some((id, target)));
                context.report(Event::Hit { by: id, target });
                context.emit(id, &word);
            }
        }
    }

    fn hear(&mut self, context: &mut Context<'_>, id: NodeId) {
        if context.scene.get::<Attack>(id).is_some_and(|it| context.hears(id, &it.start_word))
            && self.begin(context, id)
        {
            // This step's hits are over, so its time counts from the next.
            self.started.insert(id, 0);
        }
    }
}

impl Attacks {
    fn work(&mut self, context: &mut Context<'_>, id: NodeId) {
        let Some(it) = context.scene.get::<Attack>(id) else { return };
        let (lasts, rests) = (
            if it.clip.is_empty() { steps_in(it.seconds).max(1) } else { 0 },
            steps_in(it.cooldown),
        );
        let is_pressed = context.is_pressed_by(id, &it.action);
        let counted = self
            .started
            .remove(&id)
            .map(|steps| steps + 1)
            .filter(|steps| *steps <= lasts.max(rests));
        self.started.extend(counted.map(|steps| (id, steps)));
        if is_pressed && self.begin(context, id) {
            self.started.insert(id, 1);
        }

        let Some(it) = context.scene.get::<Attack>(id) else { return };
        let is_timed = self.started.get(&id).is_some_and(|steps| *steps <= lasts);
        let is_on = it.always_on || is_timed || is_in_frames(context, id, it);
        if is_on != it.on {
            let word = if is_on && !it.always_on { it.swing_word.clone() } else { String::new() };
            context.scene.get_mut::<Attack>(id).into_iter().for_each(|it| it.on = is_on);
            context.scene.announce(id, ComponentKind::Attack);
            self.forget_struck(id);
            context.emit(id, &word);
        }
        show(context.scene, id);
        turn(context.scene, id);
    }

    /// False while it can't be started.
    fn begin(&mut self, context: &mut Context<'_>, id: NodeId) -> bool {
        let attack = context
            .scene
            .get::<Attack>(id)
            .filter(|it| !it.always_on && !self.started.contains_key(&id));
        let Some(clip) = attack.map(|it| it.clip.clone()) else { return false };
        self.forget_struck(id);
        let (now, animated) =
            (context.seconds(), animated_above(context.scene, id).filter(|_| !clip.is_empty()));
        if let Some(animated) = animated {
            context
                .scene
                .get_mut::<Animation>(animated)
                .into_iter()
                .for_each(|it| (it.clip, it.began) = (clip.clone(), now));
            context.scene.announce(animated, ComponentKind::Animation);
        }
        true
    }

    fn forget_struck(&mut self, id: NodeId) {
        let own: Vec<_> =
            self.struck.range((id, NodeId::MIN)..=(id, NodeId::MAX)).copied().collect();
        own.iter().for_each(|pair| _ = self.struck.remove(pair));
    }
}

fn animated_above(scene: &LiveScene, id: NodeId) -> Option<NodeId> {
    scene.tree().upward(id).find_map(|(id, node)| node.get::<Animation>().map(|_| id))
}

fn is_in_frames(context: &Context<'_>, id: NodeId, attack: &Attack) -> bool {
    let frame = || {
        let node = context.scene.tree().node(animated_above(context.scene, id)?)?;
        let animation = node
            .get::<Animation>()
            .filter(|it| it.clip.trim().eq_ignore_ascii_case(attack.clip.trim()))?;
        animation.frame_in_clip(context.seconds(), context.level.library.clip_tags.of(node.get()))
    };
    !attack.clip.is_empty()
        && frame().is_some_and(|frame| (attack.first_frame..=attack.last_frame).contains(&frame))
}

/// What a visitor stands for, if this Attack can hit that.
fn target_of(scene: &LiveScene, id: NodeId, attack: &Attack, visitor: NodeId) -> Option<NodeId> {
    let attacker = shooter_of(scene, id).or_else(|| Some(scene.body_above(id)?.0));
    let is_foe = |target: NodeId| {
        attack.hits == Targets::Everyone
            || attacker.is_some_and(|it| scene.is_player(it)) != scene.is_player(target)
    };
    // Shots pass through whole crowds of their own side, whose nodes needn't be read.
    if !is_foe(visitor) && scene.body(visitor).is_some() {
        return None;
    }
    let can_be_hit = |id: &NodeId| {
        scene.get::<Health>(*id).is_some()
            || scene.is_player(*id)
            || scene.get::<Breakable>(*id).is_some_and(|it| it.when_hit)
    };
    // An Area on a body's child is a part of it, unless it is that body's own weapon.
    let owner = scene
        .body_above(visitor)
        .map(|(body, _)| body)
        .filter(|_| scene.get::<Attack>(visitor).is_none());
    let stompable = || Some(owner.unwrap_or(visitor)).filter(|_| falls_to_one_blow(scene, visitor));
    let target =
        Some(visitor).filter(can_be_hit).or(owner.filter(can_be_hit)).or_else(stompable)?;
    let is_own = attacker == Some(target) || scene.tree().lineage(id).any(|above| above == target);
    (!is_own && is_foe(target)).then_some(target)
}

/// Whether it is the Area of an enemy that a stomp removes, unless that enemy has Health.
fn falls_to_one_blow(scene: &LiveScene, area: NodeId) -> bool {
    scene.get::<Stompable>(area).is_some_and(|it| it.damage > 0)
}

/// Says whether it has any effect.
fn hit(context: &mut Context<'_>, blow: Blow) -> bool {
    let (scene, target) = (&*context.scene, blow.target);
    if scene.get::<Health>(target).is_some() || scene.is_player(target) {
        strike(context, blow)
    } else if scene.get::<Breakable>(target).is_some_and(|it| it.when_hit) {
        crack(context, target)
    } else {
        let is_removed = blow.points > 0 && context.runs(target);
        if is_removed {
            context.retire(target);
        }
        is_removed
    }
}

fn show(scene: &mut LiveScene, id: NodeId) {
    let attack = scene
        .get::<Attack>(id)
        .filter(|it| it.hidden_while_off && !it.always_on && scene.body(id).is_none());
    attack.map(|it| it.on).into_iter().for_each(|is_on| scene.set_visible(id, is_on));
}

fn turn(scene: &mut LiveScene, id: NodeId) {
    let Some((it, (body, state))) = scene.get::<Attack>(id).zip(scene.body_above(id)) else {
        return;
    };
    let mirrored =
        it.turns_with_body && state.facing == Facing::Left && shooter_of(scene, id).is_none();
    if mirrored == it.mirrored {
        return;
    }
    scene.get_mut::<Attack>(id).into_iter().for_each(|it| it.mirrored = mirrored);
    if body != id {
        scene.edit_node(id, |node| {
            (node.position.x, node.scale.x, node.rotation) =
                (0.0 - node.position.x, 0.0 - node.scale.x, 0.0 - node.rotation);
        });
    } else if let Some(Area { shape, .. }) = scene.get_mut(id) {
        shape
            .outline
            .iter_mut()
            .chain([&mut shape.offset])
            .for_each(|point| point.x = 0.0 - point.x);
        scene.announce(id, ComponentKind::Area);
    }
}
