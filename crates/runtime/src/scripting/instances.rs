//! Which scripts run on which nodes.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    hash::{Hash, Hasher},
    sync::Arc,
};

use belfry_scene::{FileError, NodeId};
use belfry_script::{Hook, Script, Scripts};
use imbl::OrdMap;
use smallvec::SmallVec;

use super::{later::Later, loops::Loops};
use crate::{
    hash::Unhashed,
    live::{ComponentSet, LiveScene, NodeChange},
};

/// Every script on every node. One with nothing to do on a step costs that step nothing.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct ScriptInstances {
    by_node: OrdMap<NodeId, SmallVec<[ScriptInstance; 1]>>,
    /// The component whose script spawned each copy.
    spawners: OrdMap<NodeId, Arc<str>>,
    pub later: Later,
    /// The running ones that have a `loop`.
    pub(super) loops: Unhashed<Loops>,
    /// Those that have yet to start.
    waiting: Unhashed<Vec<Arc<Binding>>>,
    /// Nodes that have changed since their instances were worked out.
    dirty: Unhashed<BTreeSet<NodeId>>,
    reads_pointer: Unhashed<bool>,
}

/// One script on one node. Its fields are in the node.
#[derive(Clone, Debug, Hash)]
struct ScriptInstance {
    binding: Arc<Binding>,
    is_active: bool,
    has_started: bool,
    /// By an error. It goes on when a new version of its script arrives.
    is_stopped: bool,
}

/// Which script, on which node.
#[derive(Clone, Debug)]
pub(super) struct Binding {
    node_name: Arc<str>,
    pub node: NodeId,
    pub component: Arc<str>,
    pub script: Result<Arc<Script>, Arc<FileError>>,
}

impl Hash for Binding {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The node and the level hold the rest.
        let Self { component, node: _, node_name: _, script: _ } = self;
        component.hash(hasher);
    }
}

impl Binding {
    /// By the node's name, so that neither the tree's order nor its random ids matter.
    pub fn turn_order(&self, other: &Self) -> Ordering {
        let order = (&self.node_name, self.node, &self.component);
        order.cmp(&(&other.node_name, other.node, &other.component))
    }

    fn has(&self, hook: Hook) -> bool {
        self.script.as_ref().is_ok_and(|script| script.has(hook))
    }
}

impl ScriptInstance {
    fn listens_to(&self, hook: Hook) -> bool {
        self.has_started && !self.is_stopped && self.binding.has(hook)
    }
}

impl ScriptInstances {
    pub fn follow_edit(&mut self, scene: &LiveScene, change: NodeChange) {
        if !change.touched.meets(ComponentSet::SCRIPTS) {
            return;
        }
        if change.has_script() || self.by_node.contains_key(&change.id) {
            self.dirty.insert(change.id);
        }
        if !self.spawners.is_empty() && !scene.contains(change.id) {
            self.spawners.remove(&change.id);
        }
    }

    pub fn recheck_all(&mut self) {
        self.dirty.extend(self.by_node.keys());
    }

    /// Whether any script that has been in the scene asks about the pointer.
    pub fn reads_pointer(&self) -> bool {
        *self.reads_pointer
    }

    /// Works out afresh the instances of the nodes that have changed.
    #[inline]
    pub(super) fn refresh(&mut self, scene: &LiveScene, scripts: &Scripts) {
        if !self.dirty.is_empty() {
            self.refresh_dirty(scene, scripts);
        }
    }

    fn refresh_dirty(&mut self, scene: &LiveScene, scripts: &Scripts) {
        let dirty = std::mem::take(&mut *self.dirty);
        self.waiting.retain(|binding| !dirty.contains(&binding.node));
        self.loops.remove(|binding| dirty.contains(&binding.node));
        let mut running = Vec::new();
        for id in dirty {
            let old = self.by_node.remove(&id).unwrap_or_default();
            let new = instances_of(id, &old, scene, scripts);
            for instance in &new {
                let script = &instance.binding.script;
                *self.reads_pointer |= script.as_ref().is_ok_and(|it| it.reads_pointer());
                if instance.is_active && !instance.is_stopped {
                    let list = if instance.has_started { &mut running } else { &mut *self.waiting };
                    list.push(instance.binding.clone());
                }
            }
            if !new.is_empty() {
                self.by_node.insert(id, new);
            }
        }
        self.add_to_loop(running);
    }

    pub(super) fn add_to_loop(&mut self, mut running: Vec<Arc<Binding>>) {
        running.retain(|binding| binding.has(Hook::Loop));
        self.loops.add(running);
    }

    /// Has the loops on a node run again, since one of their fields has changed.
    pub(super) fn wake(&mut self, id: NodeId) {
        if self.loops.has_sleepers() {
            self.by_node.get(&id).into_iter().flatten().for_each(|it| self.loops.wake(&it.binding));
        }
    }

    pub fn wake_all(&mut self) {
        self.loops.wake_all();
    }

    /// Those that have yet to start, in turn order.
    pub(super) fn take_waiting(&mut self) -> Vec<Arc<Binding>> {
        let mut waiting = std::mem::take(&mut *self.waiting);
        waiting.sort_by(|a, b| a.turn_order(b));
        waiting
    }

    #[inline]
    pub(super) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn keep_waiting(&mut self, bindings: impl Iterator<Item = Arc<Binding>>) {
        self.waiting.extend(bindings);
    }

    /// The running scripts on these nodes that have a hook, in turn order.
    pub(super) fn listening(
        &self,
        nodes: impl Iterator<Item = NodeId>,
        hook: Hook,
        only_active: bool,
    ) -> Vec<Arc<Binding>> {
        let instances = nodes.filter_map(|id| self.by_node.get(&id)).flatten();
        let due = instances.filter(|it| it.listens_to(hook) && (it.is_active || !only_active));
        let mut bindings: Vec<_> = due.map(|it| it.binding.clone()).collect();
        bindings.sort_by(|a, b| a.turn_order(b));
        bindings
    }

    /// The script of that name on a node, unless it has been stopped.
    pub(super) fn binding(&self, node: NodeId, component: &str) -> Option<Arc<Binding>> {
        let mut all = self.by_node.get(&node)?.iter();
        all.find(|it| &*it.binding.component == component && !it.is_stopped)
            .map(|it| it.binding.clone())
    }

    /// Whether an earlier hook of this step has stopped it.
    #[inline]
    pub(super) fn is_stopped(&self, binding: &Binding) -> bool {
        let stopped =
            |it: &ScriptInstance| it.is_stopped && it.binding.component == binding.component;
        self.dirty.contains(&binding.node)
            && self.by_node.get(&binding.node).is_some_and(|all| all.iter().any(stopped))
    }

    /// Whether an earlier hook of this step has removed its node, or made it inactive.
    #[inline]
    pub(super) fn has_left(&self, binding: &Binding, scene: &LiveScene) -> bool {
        self.dirty.contains(&binding.node) && !scene.is_active(binding.node)
    }

    pub(super) fn mark_started(&mut self, binding: &Binding) {
        self.instance_mut(binding).into_iter().for_each(|it| it.has_started = true);
    }

    pub(super) fn stop(&mut self, binding: &Binding) {
        self.instance_mut(binding).into_iter().for_each(|it| it.is_stopped = true);
        self.dirty.insert(binding.node);
    }

    /// Stops a component's script on every node.
    pub(super) fn stop_all(&mut self, component: &str) {
        let all = self.by_node.values().flatten().map(|it| it.binding.clone());
        for binding in all.filter(|it| &*it.component == component).collect::<Vec<_>>() {
            self.stop(&binding);
        }
    }

    pub(super) fn note_spawn(&mut self, copy: NodeId, component: &str) {
        self.spawners.insert(copy, component.into());
    }

    /// The component that spawned one of these nodes, or else the one that has spawned a crowd.
    pub(super) fn likely_spawner(
        &self,
        mut nodes: impl Iterator<Item = NodeId>,
    ) -> Option<Arc<str>> {
        const CROWD: usize = 100;
        nodes.find_map(|id| self.spawners.get(&id).cloned()).or_else(|| {
            let mut counts = BTreeMap::<_, usize>::new();
            self.spawners.values().for_each(|component| *counts.entry(component).or_default() += 1);
            let most = counts.into_iter().max_by_key(|(_, count)| *count);
            most.filter(|(_, count)| *count >= CROWD).map(|(component, _)| component.clone())
        })
    }

    fn instance_mut(&mut self, binding: &Binding) -> Option<&mut ScriptInstance> {
        let all = self.by_node.get_mut(&binding.node)?;
        all.iter_mut().find(|it| it.binding.component == binding.component)
    }
}

fn instances_of(
    id: NodeId,
    old: &[ScriptInstance],
    scene: &LiveScene,
    scripts: &Scripts,
) -> SmallVec<[ScriptInstance; 1]> {
    let Some(node) = scene.tree().node(id) else { return SmallVec::new() };
    let instance = |component: &str| {
        let script = scripts.get(component, &scene.document().path).cloned().map_err(Arc::new);
        let old = old.iter().find(|it| &*it.binding.component == component);
        let is_same_version = |old: &ScriptInstance| match (&old.binding.script, &script) {
            (Ok(old), Ok(new)) => Arc::ptr_eq(old, new),
            (old, new) => old.is_err() && new.is_err(),
        };
        ScriptInstance {
            is_active: scene.is_active(id),
            // One that has gone missing starts over, which is when it is reported.
            has_started: script.is_ok() && old.is_some_and(|old| old.has_started),
            is_stopped: old.is_some_and(|old| old.is_stopped && is_same_version(old)),
            binding: Arc::new(Binding {
                node_name: node.name.as_str().into(),
                node: id,
                component: component.into(),
                script,
            }),
        }
    };
    node.components.iter().filter_map(|it| it.script()).map(instance).collect()
}
