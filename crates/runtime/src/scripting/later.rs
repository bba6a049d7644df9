//! The delays and tweens that scripts have started.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use belfry_reflect::Value;
use belfry_scene::{Address, NodeId};
use belfry_script::{CallError, Host, Tween};
use imbl::OrdMap;

use crate::game::Game;

const MAX_WAITING: usize = 20_000;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Later {
    /// In the order in which they were asked for.
    delays: Vec<Timed<Delay>>,
    tweens: OrdMap<(NodeId, Address), Timed<FieldTween>>,
}

#[derive(Clone, Debug, Hash)]
struct Timed<T> {
    steps: u32,
    /// The step on which it was started is the first.
    counted: u32,
    what: Arc<T>,
}

#[derive(Clone, Debug)]
pub(super) struct Delay {
    pub node: NodeId,
    pub component: String,
    pub function: String,
    pub args: Vec<Value>,
}

#[derive(Clone, Debug)]
struct FieldTween(Tween);

impl Hash for Delay {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self { node, component, function, args } = self;
        (node, component, function, Vec::from_iter(args.iter().map(Value::to_string))).hash(hasher);
    }
}

impl Hash for FieldTween {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Tween { from, to, easing } = &self.0;
        (from.to_string(), to.to_string(), easing).hash(hasher);
    }
}

impl<T> Timed<T> {
    /// Nothing takes less than a step.
    fn new(what: T, steps: u32) -> Self {
        Self { steps: steps.max(1), counted: 0, what: Arc::new(what) }
    }
}

impl Later {
    pub fn delay(
        &mut self,
        node: NodeId,
        component: &str,
        (function, args): (&str, Vec<Value>),
        steps: u32,
    ) -> Result<(), CallError> {
        if self.delays.len() >= MAX_WAITING {
            return Err(CallError::TooManyWaiting(MAX_WAITING));
        }
        let delay = Delay { node, component: component.into(), function: function.into(), args };
        self.delays.push(Timed::new(delay, steps));
        Ok(())
    }

    /// Returns how many it had to look at.
    pub fn cancel(&mut self, node: NodeId, component: &str, function: &str) -> usize {
        let count = self.delays.len();
        self.delays.retain(|it| {
            (it.what.node, &*it.what.component, &*it.what.function) != (node, component, function)
        });
        count
    }

    pub fn tween(
        &mut self,
        node: NodeId,
        address: Address,
        tween: Tween,
        steps: u32,
    ) -> Result<(), CallError> {
        if self.tweens.len() >= MAX_WAITING {
            return Err(CallError::TooManyWaiting(MAX_WAITING));
        }
        self.tweens.insert((node, address), Timed::new(FieldTween(tween), steps));
        Ok(())
    }

    /// Roughly the memory that a clone of it takes.
    pub fn bytes(&self) -> usize {
        const BYTES_PER_ENTRY: usize = 256;
        (self.delays.len() + self.tweens.len()) * BYTES_PER_ENTRY
    }
}

/// Counts this step for all that was started on an earlier one. Call it before any script runs.
#[inline]
pub(crate) fn count_step(game: &mut Game) {
    let crate::game::State { common, scene, scripts, .. } = &mut game.state;
    let Later { delays, tweens } = &mut scripts.later;
    let runs = |id| scene.is_active(id) && common.runs(id, scene);
    delays.retain_mut(|it| {
        it.counted += u32::from(runs(it.what.node));
        scene.contains(it.what.node)
    });
    if !tweens.is_empty() {
        let kept = std::mem::take(tweens).into_iter().filter(|((id, _), _)| scene.contains(*id));
        *tweens = kept
            .map(|(key, it)| (Timed { counted: it.counted + u32::from(runs(key.0)), ..it }, key))
            .map(|(it, key)| (key, it))
            .collect();
    }
}

/// The next delay that is due. One at a time, since its function may cancel another.
pub(super) fn take_due(game: &mut Game, from: &mut usize) -> Option<Arc<Delay>> {
    let delays = &mut game.state.scripts.later.delays;
    let is_due = |it: &Timed<Delay>| it.counted >= it.steps;
    // A cancel may have moved a due one to an earlier place.
    *from = (delays.iter().skip(*from).position(is_due).map(|place| *from + place))
        .or_else(|| delays.iter().position(is_due))?;
    Some(delays.remove(*from).what)
}

pub(super) fn advance_tweens(game: &mut Game) {
    if game.state.scripts.later.tweens.is_empty() {
        return;
    }
    for ((id, address), it) in game.state.scripts.later.tweens.clone() {
        if it.counted == 0
            || !(game.state.scene.is_active(id) && game.state.common.runs(id, &game.state.scene))
        {
            continue;
        }
        let value = it.what.0.within(
            f64::from(it.counted) / f64::from(it.steps),
            &address,
            game.level.scripts.tables(),
        );
        let written = game.write(id, &address, value);
        if let Err(cause) = &written {
            game.with_context(|context| {
                context.report_fault(id, format!("a tween of `{address}` has stopped: {cause}"))
            });
        }
        if written.is_err() || it.counted >= it.steps {
            game.state.scripts.later.tweens.remove(&(id, address));
        }
    }
}
