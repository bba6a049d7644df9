//! Which of the project's actions does what, for one player.

use belfry_runtime::{Actions, Input, World};
use belfry_scene::{NodeId, components::Menu};
use glam::DVec2;

pub(crate) const NOTHING: Actions = Actions(0);

/// Each is empty if the project has no such action.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pad {
    pub left: Actions,
    pub right: Actions,
    pub up: Actions,
    pub down: Actions,
    pub jump: Actions,
    pub dash: Actions,
    /// Turns a dialogue's page, and presses a menu's button.
    pub confirm: Actions,
    /// All the rest, less those that open a menu.
    pub others: Vec<Actions>,
}

/// How long an action is held to see what it does.
const TRIAL_STEPS: u32 = 8;
const MOST_STEPS_TO_LAND: u32 = 120;

impl Pad {
    /// Goes by the actions' names, and where a scripted `player` has others, by trying them.
    pub fn new(world: &World, prefix: &str, player: Option<NodeId>) -> Self {
        let document = world.document();
        let named = |name: &str| Actions::named(name, &document.settings).unwrap_or_default();
        let [left, right, up, down, jump, dash] = ["left", "right", "up", "down", "jump", "dash"]
            .map(|name| named(&format!("{prefix}{name}")));
        let confirms = ["confirm", "action"].map(named);
        let confirm = confirms.into_iter().find(|it| !it.is_empty()).unwrap_or(jump);

        let openers = document.scene.all::<Menu>().map(|(_, menu)| menu.action.as_str());
        let unwanted = openers.chain(["pause", "cancel"]).map(named);
        let taken = unwanted.fold(left | right | up | down | jump | dash, |all, one| all | one);
        let others = (0..document.settings.actions.len())
            .filter(|index| document.settings.actions[*index].name.starts_with(prefix))
            .filter(|index| !taken.has(*index))
            .map(Actions::only);
        let mut pad = Self { left, right, up, down, jump, dash, confirm, others: others.collect() };
        if let Some(player) = player.filter(|_| [left, right, jump].iter().any(|it| it.is_empty()))
        {
            pad.learn(world.clone(), player);
        }
        pad
    }

    /// −1 is left, and 1 right.
    pub fn toward(&self, way: f64) -> Actions {
        match way {
            ..0.0 => self.left,
            0.0 => Actions::default(),
            _ => self.right,
        }
    }

    fn learn(&mut self, mut world: World, player: NodeId) {
        let hold = |world: &mut World, held: Actions| {
            (0..TRIAL_STEPS).for_each(|_| world.step(Input { held, ..Input::default() }));
            world.position(player).unwrap_or(DVec2::NAN)
        };
        for _ in 0..MOST_STEPS_TO_LAND / TRIAL_STEPS {
            if world.body(player).is_some_and(|body| !body.grounded) {
                hold(&mut world, Actions::default());
            }
        }
        // He may start against a wall, so the second try is from a little way off.
        for _ in 0..2 {
            let idle = hold(&mut world.clone(), Actions::default());
            for action in std::mem::take(&mut self.others) {
                let gone = hold(&mut world.clone(), action) - idle;
                let roles = [
                    (gone.y < -1.0, &mut self.jump),
                    (gone.x < -1.0, &mut self.left),
                    (gone.x > 1.0, &mut self.right),
                ];
                match roles.into_iter().find(|(fits, role)| *fits && role.is_empty()) {
                    Some((_, role)) => *role = action,
                    None => self.others.push(action),
                }
            }
            hold(&mut world, if self.right.is_empty() { self.left } else { self.right });
        }
    }
}
