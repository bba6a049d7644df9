//! Running scripts' hooks, in order. Unlike a system, a script can reach the whole game, through `host`.

mod host;
mod instances;
mod later;
mod loops;

use std::sync::Arc;

use belfry_scene::{FileError, NodeId, Owner};
use belfry_script::{Hook, HookEffect, Host, Script};
use instances::Binding;
pub(crate) use instances::ScriptInstances;
pub(crate) use later::count_step;

use crate::{Event, game::Game};

/// Runs `start` for the scripts that have joined the game since it last did.
pub(crate) fn start_new(game: &mut Game) {
    game.state.scripts.refresh(&game.state.scene, &game.level.scripts);
    if !game.state.scripts.has_waiting() {
        return;
    }
    let (mut waiting, mut started) = (game.state.scripts.take_waiting().into_iter(), Vec::new());
    let mut held = Vec::new();
    while !game.is_overworked() {
        let Some(binding) = waiting.next() else { break };
        if game.state.scripts.has_left(&binding, &game.state.scene) {
            continue;
        }
        if !game.state.common.runs(binding.node, &game.state.scene) {
            held.push(binding);
            continue;
        }
        match why_unfit(game, &binding) {
            Some(error) => stop(game, &binding, error),
            None => _ = call(game, &binding, Hook::Start, None),
        }
        if !game.state.scripts.is_stopped(&binding) {
            game.state.scripts.mark_started(&binding);
            started.push(binding);
        }
    }
    game.state.scripts.keep_waiting(waiting.chain(held));
    game.state.scripts.add_to_loop(started);
}

/// The hooks that follow the bodies' moves.
pub(crate) fn run_hooks(game: &mut Game) {
    if let Some(owner) = game.state.scene.physics().overload() {
        report_pile(game, NodeId(owner));
    }
    // What a `start` spawned has moved already, and may have visitors.
    start_new(game);
    if !game.report.events.is_empty() {
        [Hook::OnCrush, Hook::OnExit, Hook::OnEnter]
            .into_iter()
            .for_each(|it| tell_events(game, it));
    }
    let listeners = game.state.common.mail.listeners();
    if !listeners.is_empty() {
        for binding in game.state.scripts.listening(listeners.into_iter(), Hook::OnSignal, true) {
            call_if_active(game, &binding, Hook::OnSignal);
        }
    }
    later::advance_tweens(game);
    run_delays(game);
    run_loops(game);
    if !game.report.events.is_empty() {
        tell_events(game, Hook::OnHurt);
    }
}

fn run_delays(game: &mut Game) {
    let mut from = 0;
    while !game.is_overworked() {
        let Some(delay) = later::take_due(game, &mut from) else { break };
        let binding = game.state.scripts.binding(delay.node, &delay.component);
        if let Some(binding) = binding.filter(|_| game.state.scene.contains(delay.node)) {
            run(game, &binding, |script, game| {
                script.run_delayed(game, delay.node, &delay.function, &delay.args)
            });
        }
    }
}

fn run_loops(game: &mut Game) {
    game.state.scripts.loops.follow_actions(game.state.common.buttons.edges().0);
    let (mut from, mut preloaded, mut bindings) = (0, 0, None);
    while let Some(place) = game.state.scripts.loops.next_awake(from) {
        let binding = &bindings.get_or_insert_with(|| game.state.scripts.loops.bindings())[place];
        if place >= preloaded && game.state.scripts.loops.is_crowd() {
            let nodes;
            (nodes, preloaded) = game.state.scripts.loops.next_batch(place);
            game.state.scene.preload(&nodes);
        }
        if let Some(HookEffect::Idle { actions }) = call_if_active(game, binding, Hook::Loop) {
            game.state.scripts.loops.put_to_sleep(place, actions);
        }
        from = place + 1;
    }
}

fn call_if_active(game: &mut Game, binding: &Binding, hook: Hook) -> Option<HookEffect> {
    let has_left = game.state.scripts.has_left(binding, &game.state.scene);
    if has_left { None } else { call(game, binding, hook, None) }
}

/// Runs a hook once for each event of its kind, with the other node that the event names.
fn tell_events(game: &mut Game, hook: Hook) {
    let visit = |event: &Event| match (event, hook) {
        (&Event::Exited { area, visitor }, Hook::OnExit)
        | (&Event::Entered { area, visitor }, Hook::OnEnter) => Some((area, visitor)),
        (&Event::Crushed { body, by }, Hook::OnCrush) => Some((body, by)),
        (&Event::Hurt { body }, Hook::OnHurt) => Some((body, body)),
        _ => None,
    };
    let mut visits: Vec<(NodeId, NodeId)> = game.report.events.iter().filter_map(visit).collect();
    if visits.is_empty() {
        return;
    }
    visits.sort_unstable();
    // An Area that is made inactive empties, and its script must hear of that to keep count.
    let nodes = visits.chunk_by(|a, b| a.0 == b.0).map(|visits| visits[0].0);
    let due = game.state.scripts.listening(nodes, hook, false).into_iter().map(|binding| {
        let own = visits[visits.partition_point(|(node, _)| *node < binding.node)..].iter();
        let mut others: Vec<_> = own.take_while(|it| it.0 == binding.node).map(|it| it.1).collect();
        others.sort_by_cached_key(|other| game.state.scene.name_of(*other));
        (binding, others)
    });
    for (binding, others) in due.collect::<Vec<_>>() {
        for other in others {
            if game.state.scene.contains(binding.node) {
                call(game, &binding, hook, Some(other));
            }
        }
    }
}

/// `None` if the hook didn't run to its end.
fn call(
    game: &mut Game,
    binding: &Binding,
    hook: Hook,
    other: Option<NodeId>,
) -> Option<HookEffect> {
    let runs = game.state.common.runs(binding.node, &game.state.scene);
    if runs {
        run(game, binding, |script, game| script.run(game, binding.node, hook, other))
    } else {
        None
    }
}

#[inline]
fn run(
    game: &mut Game,
    binding: &Binding,
    act: impl FnOnce(&Arc<Script>, &mut Game) -> Result<HookEffect, FileError>,
) -> Option<HookEffect> {
    // Only the script that used up the step's work is stopped; the rest just miss this step.
    if game.is_overworked() || game.state.scripts.is_stopped(binding) {
        return None;
    }
    let script = binding.script.as_ref().ok()?;
    let begun = game.report.stopwatch.begin_hook(&binding.component);
    let effect = act(script, game);
    game.report.stopwatch.end_hook(begun);
    effect.map_err(|error| stop(game, binding, error)).ok()
}

fn stop(game: &mut Game, binding: &Binding, error: FileError) {
    game.state.scripts.stop(binding);
    game.with_context(|context| context.report_error(binding.node, error));
}

fn why_unfit(game: &Game, binding: &Binding) -> Option<FileError> {
    let script = match &binding.script {
        Ok(script) => script,
        Err(error) => return Some(FileError::clone(error)),
    };
    let (base, node) = (script.table().base?, game.state.scene.tree().node(binding.node)?);
    node.component(&Owner::Builtin(base)).is_none().then(|| {
        script.complaint(format!("{} needs its node to have {}", binding.component, base.name()))
    })
}

/// The physics gave up on a pile that `node` is in. The script that made the pile is stopped.
fn report_pile(game: &mut Game, node: NodeId) {
    const PILE: &str = "so many things are in one place that the step can't be finished";
    let state = &mut game.state;
    let spawner = state.scripts.likely_spawner(state.scene.tree().lineage(node));
    let script = spawner.as_ref().and_then(|component| game.level.scripts.working(component));
    match spawner.as_ref().zip(script) {
        Some((component, script)) => {
            let error = script.complaint(format!("{PILE}; does {component} spawn without end?"));
            state.scripts.stop_all(component);
            game.with_context(|context| context.report_error(node, error));
        }
        None => game.with_context(|context| context.report_fault(node, PILE.into())),
    }
}
