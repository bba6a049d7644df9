//! One way of playing the game, as far as it has got.

use std::sync::Arc;

use belfry_runtime::{Actions, Activity, BodyState, Event, Input, Take, World};
use belfry_scene::{
    NodeId,
    components::{CharacterBody, Health, Trigger},
};

use crate::{
    goal::{Goal, Rules, is_at, is_touched, is_used, was_entered},
    keys::Keys,
    pad::Pad,
    stage::Stage,
};

/// One who has been off the ground for this many steps is swimming, flying or riding a wind.
const STEPS_TO_DRIFT: u32 = 70;
/// A player this far below everything has fallen out of the level.
const CELLS_OF_FALL: f64 = 16.0;
/// Routes that press fewer keys, and never get hurt, look like a good player's.
const STEP_COST: u64 = 3;
/// For a step with any key down. Time that is saved on the way to a lift is then a gain, even if he must wait there.
const HOLD_COST: u64 = 1;
const PRESS_COST: u64 = 12;
const DAMAGE_COST: u64 = 360;
const DEATH_COST: u64 = 2400;

#[derive(Clone)]
pub(crate) struct Run {
    pub world: World,
    pub stage: Arc<Stage>,
    /// The scene that its last step left, if it left one.
    left: Option<Arc<Stage>>,
    /// Which of the players is being played.
    pub seat: usize,
    pub held: Actions,
    /// Its steps, and more for all that makes a route untidy.
    pub cost: u64,
    /// Whether he is waiting for something that is on its way, which is no reason to give up on him.
    pub is_waiting: bool,
    steps_in_air: u32,
    has_taken_exit: bool,
    /// All its keys are these, and then `latest`.
    earlier: Keys,
    latest: Vec<Actions>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    GoesOn,
    /// The player was sent back, or the scene began again. It goes on.
    Died,
    Arrived,
    /// The player is below all that he could land on.
    FellOut,
    /// It did what no route may.
    RuledOut,
}

/// What holds the player up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stance {
    Standing,
    Climbing,
    Drifting,
    InAir,
}

impl Outcome {
    pub fn is_an_end(self) -> bool {
        match self {
            Self::GoesOn | Self::Died => false,
            Self::Arrived | Self::FellOut | Self::RuledOut => true,
        }
    }
}

impl Run {
    pub fn start(world: World, goal: &Goal) -> Self {
        Self {
            stage: Arc::new(Stage::new(&world, goal)),
            left: None,
            world,
            seat: 0,
            held: Actions::default(),
            cost: 0,
            is_waiting: false,
            steps_in_air: 0,
            has_taken_exit: false,
            earlier: Keys::default(),
            latest: Vec::new(),
        }
    }

    /// A copy that shares its keys.
    pub fn fork(&mut self) -> Self {
        self.keys();
        Self { is_waiting: false, ..self.clone() }
    }

    pub fn keys(&mut self) -> &Keys {
        if !self.latest.is_empty() {
            self.earlier = self.earlier.followed_by(&self.latest);
            self.latest.clear();
        }
        &self.earlier
    }

    /// `keys` must be just those that it has.
    pub fn share_keys(&mut self, keys: &Keys) {
        (self.earlier, self.latest) = (keys.clone(), Vec::new());
    }

    /// A run that ends in a change of scene keeps the stage of the scene before.
    pub fn has_left_its_stage(&self) -> bool {
        let is_change = |event: &Event| matches!(event, Event::SceneChanged { .. });
        self.left.is_none() && self.world.events().iter().any(is_change)
    }

    /// The scene that its last step began in, which is the one that the step's events are about.
    pub fn stepped_in(&self) -> &Stage {
        self.left.as_ref().unwrap_or(&self.stage)
    }

    pub fn player(&self) -> Option<NodeId> {
        let players = self.world.players();
        players.get(self.seat).or(players.first()).copied()
    }

    pub fn body(&self) -> Option<BodyState> {
        self.world.body(self.player()?)
    }

    pub fn body_settings(&self) -> Option<&CharacterBody> {
        self.world.document().scene.node(self.player()?)?.get()
    }

    pub fn health(&self) -> u32 {
        let node = self.player().and_then(|id| self.world.document().scene.node(id));
        node.and_then(|node| node.get::<Health>()).map_or(0, |it| it.points)
    }

    pub fn pad(&self) -> &Pad {
        self.stage.pad(self.body_settings().map_or("", |it| &it.action_prefix))
    }

    pub fn stance(&self, body: &BodyState) -> Stance {
        match body.activity {
            _ if body.grounded => Stance::Standing,
            Activity::Climb | Activity::PullUp => Stance::Climbing,
            _ if self.steps_in_air > STEPS_TO_DRIFT => Stance::Drifting,
            _ => Stance::InAir,
        }
    }

    /// Whether the keys move the player now, and aren't held off by a freeze, a fade, or a dialogue that has paused the game.
    pub fn is_live(&self) -> bool {
        let is_reading = self.world.is_paused() && self.world.dialogue_choices().is_some();
        !(is_reading || self.world.is_held())
    }

    pub fn step(&mut self, held: Actions, rules: &Rules) -> Outcome {
        let (player, was_in_first) = (self.player(), self.is_in_first_scene(rules));
        self.cost += STEP_COST + if held.is_empty() { 0 } else { HOLD_COST };
        self.cost += PRESS_COST * u64::from((held.0 & !self.held.0).count_ones());
        (self.held, self.left) = (held, None);
        self.latest.push(held);
        self.world.step(Input { held, ..Input::default() });

        let (mut has_died, mut has_left) = (false, false);
        for event in self.world.events() {
            match event {
                Event::Error(_) | Event::Quit | Event::Loaded { .. } => return Outcome::RuledOut,
                Event::Hurt { body } => has_died |= Some(*body) == player,
                Event::Damaged { node, left } if Some(*node) == player => {
                    self.cost += DAMAGE_COST;
                    has_died |= *left == 0;
                }
                Event::ExitTaken { .. } => self.has_taken_exit = true,
                Event::SceneChanged { .. } => has_left = true,
                _ => {}
            }
        }
        let is_used = |id: &NodeId| {
            let at_start =
                self.stage.document.scene.node(*id).and_then(|node| node.get::<Trigger>());
            match at_start.map(|it| it.on) {
                None if was_entered(&self.world, *id, player) => true,
                was_on => !has_left && is_used(&self.world, *id, was_on),
            }
        };
        if was_in_first && rules.avoid.iter().any(is_used) {
            return Outcome::RuledOut;
        }
        let is_elsewhere = has_left && *self.world.scene_path() != self.stage.document.path;
        let has_arrived = match &rules.goal {
            Goal::Exit if has_left => {
                self.has_taken_exit || (is_elsewhere && !self.stage.has_exits)
            }
            Goal::Exit | Goal::Win => self.world.is_won(),
            Goal::Scene(scene) => has_left && self.world.scene_path() == scene,
            Goal::Node(id) => {
                was_entered(&self.world, *id, player)
                    || (!is_elsewhere && is_touched(&self.world, *id))
            }
            Goal::Point(point) => !is_elsewhere && is_at(&self.world, *point),
        };
        if has_arrived {
            return Outcome::Arrived;
        }
        if (is_elsewhere && !rules.goal.spans_scenes()) || self.world.steps() >= Take::MAX_STEPS {
            return Outcome::RuledOut;
        }
        if has_left {
            has_died |= !is_elsewhere && !self.has_taken_exit;
            self.has_taken_exit = false;
            let next = Arc::new(Stage::new(&self.world, &rules.goal));
            self.left = Some(std::mem::replace(&mut self.stage, next));
        }
        let body = self.body();
        let is_held_up = |body: BodyState| body.grounded || body.activity == Activity::Climb;
        self.steps_in_air = if body.is_none_or(is_held_up) { 0 } else { self.steps_in_air + 1 };
        if has_died {
            self.cost += DEATH_COST;
            Outcome::Died
        } else if body.is_some_and(|it| {
            it.position.y > self.stage.floor + CELLS_OF_FALL * self.stage.cell && it.moved.y > 0.0
        }) {
            Outcome::FellOut
        } else {
            Outcome::GoesOn
        }
    }

    pub fn is_in_first_scene(&self, rules: &Rules) -> bool {
        !rules.goal.spans_scenes() || self.stage.document.path == rules.first_scene
    }
}
