//! Keys that get to the goal, and the take that proves it.

use std::sync::Arc;

use belfry_reflect::Value;
use belfry_runtime::{Actions, Claim, Expectation, Input, Take, Tape, Test, World};
use belfry_scene::Settings;

use crate::{
    goal::{Goal, Rules},
    guide::Guide,
    run::{Outcome, Run},
};

/// It is cheap to clone, and outlives its search, so that the next one can start from it.
#[derive(Clone)]
pub struct Route {
    pub(crate) guide: Arc<Guide>,
    /// What is so on its last step.
    claim: Option<Claim>,
    settings: Arc<Settings>,
}

impl Route {
    /// `None` unless the keys get to the goal.
    pub(crate) fn of(start: &Run, keys: &[Actions], rules: &Rules) -> Option<Self> {
        let (guide, end, outcome) = Guide::record(start.clone(), keys, rules);
        (outcome == Outcome::Arrived).then(|| Self::new(guide, &end, rules))
    }

    /// Any run, whether or not it gets to the goal, for a search to keep near. `start` is on step 0.
    pub fn recorded(start: World, tape: &Tape, goal: Goal) -> Self {
        let keys = Vec::from_iter((0..tape.steps()).map(|step| tape.input_after(step).held));
        let rules = Rules::new(&start, goal, Vec::new());
        let (guide, end, _) = Guide::record(Run::start(start, &rules.goal), &keys, &rules);
        Self::new(guide, &end, &rules)
    }

    fn new(guide: Guide, end: &Run, rules: &Rules) -> Self {
        let (world, scene) = (&end.world, &end.world.document().scene);
        let place = || {
            let player = end.player()?;
            let name = scene.unique_name(player)?;
            Some(Claim::Field(
                format!("{name}.position"),
                Test::of(Value::Vec2(world.position(player)?)),
            ))
        };
        let claim = if world.is_won() {
            Some(Claim::Won(true))
        } else if *world.scene_path() != rules.first_scene || matches!(rules.goal, Goal::Scene(_)) {
            Some(Claim::Scene(world.scene_path().clone()))
        } else {
            place()
        };
        Self { guide: Arc::new(guide), claim, settings: world.document().settings.clone() }
    }

    pub fn steps(&self) -> u64 {
        self.guide.steps() as u64
    }

    pub fn tape(&self) -> Tape {
        tape_of(&self.guide.keys)
    }

    /// `start`, with these keys, and expecting the goal on its last step.
    pub fn take(&self, mut start: Take) -> Take {
        start.set_input(&self.tape(), &self.settings);
        start.expect =
            Vec::from_iter(self.claim.clone().map(|claim| Expectation::on(self.steps(), claim)));
        start
    }

    /// Whether its keys mean the same in a project with these settings.
    pub(crate) fn fits(&self, settings: &Settings) -> bool {
        let names = |it: &Settings| Vec::from_iter(it.actions.iter().map(|it| it.name.clone()));
        names(settings).starts_with(&names(&self.settings))
    }
}

pub(crate) fn tape_of(keys: &[Actions]) -> Tape {
    let mut tape = Tape::default();
    keys.iter().for_each(|&held| _ = tape.push(Input { held, ..Input::default() }));
    tape
}
