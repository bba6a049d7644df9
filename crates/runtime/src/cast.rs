//! Which scripts run on which nodes, and the order of their hooks.

use std::{collections::BTreeSet, sync::Arc};

use belfry_scene::{FileError, NodeId, Owner, components::ComponentData};
use belfry_script::{Hook, Host, Script};

use crate::{Event, ScriptError, game::Game};

/// Every script on every node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cast {
    /// By node's name, so that neither the tree's order nor its random ids matter, then by id and script.
    roles: Arc<Vec<Role>>,
    /// Nodes that have changed since their roles were worked out.
    stale: BTreeSet<NodeId>,
    /// Whether an awake role may have yet to start.
    has_newcomers: bool,
}

/// One script on one node. Its fields are in the node.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    node_name: Arc<str>,
    pub node: NodeId,
    pub component: Arc<str>,
    script: Result<Arc<Script>, Arc<FileError>>,
    awake: bool,
    pub started: bool,
    pub stopped: bool,
}

impl Cast {
    pub fn recheck(&mut self, node: NodeId) {
        self.stale.insert(node);
    }

    pub fn recheck_all(&mut self) {
        self.stale.extend(self.roles.iter().map(|role| role.node));
    }

    pub fn roles(&self) -> &[Role] {
        &self.roles
    }
}

impl Game {
    /// Runs `start` for the scripts that have joined the game since it last did.
    pub fn start_scripts(&mut self) {
        self.recast();
        if !std::mem::take(&mut self.cast.has_newcomers) {
            return;
        }
        for (index, role) in self.cast.roles.clone().iter().enumerate() {
            if role.started || role.stopped || !self.is_awake(role) {
                continue;
            }
            if self.is_overworked() {
                self.cast.has_newcomers = true;
                return;
            }
            match self.why_unfit(role) {
                Some(error) => self.stop(index, error),
                None => self.call(index, Hook::Start, None),
            }
            let role = &mut Arc::make_mut(&mut self.cast.roles)[index];
            role.started = !role.stopped;
        }
    }

    /// The hooks that follow the bodies' moves.
    pub fn run_scripts(&mut self) {
        // What a `start` spawned has moved already, and may have visitors.
        self.start_scripts();
        self.tell_events(Hook::OnCrush);
        self.tell_events(Hook::OnExit);
        self.tell_events(Hook::OnEnter);
        if !self.inbox.is_empty() {
            self.call_all(Hook::OnSignal, |game, node| {
                game.inbox.binary_search_by_key(&node, |(to, _)| *to).is_ok()
            });
        }
        self.call_all(Hook::Loop, |_, _| true);
        self.tell_events(Hook::OnHurt);
    }

    fn call_all(&mut self, hook: Hook, is_due: impl Fn(&Self, NodeId) -> bool) {
        for index in 0..self.cast.roles.len() {
            let role = &self.cast.roles[index];
            if role.listens_to(hook) && self.is_awake(role) && is_due(self, role.node) {
                self.call(index, hook, None);
            }
        }
    }

    /// Runs a hook once for each event of its kind, with the other node that the event names.
    fn tell_events(&mut self, hook: Hook) {
        let visit = |event: &Event| match (event, hook) {
            (&Event::Exited { area, visitor }, Hook::OnExit)
            | (&Event::Entered { area, visitor }, Hook::OnEnter) => Some((area, visitor)),
            (&Event::Crushed { body, by }, Hook::OnCrush) => Some((body, by)),
            (&Event::Hurt { body }, Hook::OnHurt) => Some((body, body)),
            _ => None,
        };
        let mut visits: Vec<(NodeId, NodeId)> = self.events.iter().filter_map(visit).collect();
        if visits.is_empty() {
            return;
        }
        visits.sort_by_cached_key(|&(area, visitor)| (area, self.name_of(visitor), visitor));
        for index in 0..self.cast.roles.len() {
            let node = self.cast.roles[index].node;
            let first = visits.partition_point(|(area, _)| *area < node);
            for &(_, visitor) in visits[first..].iter().take_while(|(area, _)| *area == node) {
                // An Area that is made inactive empties, and its script must hear of that to keep count.
                let role = &self.cast.roles[index];
                if role.listens_to(hook) && self.document.scene.node(node).is_some() {
                    self.call(index, hook, Some(visitor));
                }
            }
        }
    }

    fn call(&mut self, index: usize, hook: Hook, other: Option<NodeId>) {
        let role = &self.cast.roles[index];
        // Only the script that used up the step's work is stopped; the rest just miss this step.
        let (Ok(script), node, false) = (role.script.clone(), role.node, self.is_overworked())
        else {
            return;
        };
        let begun = self.stopwatch.begin_hook(&role.component);
        if let Err(error) = script.run(self, node, hook, other) {
            self.stop(index, error);
        }
        self.stopwatch.end_hook(begun);
    }

    fn stop(&mut self, index: usize, error: FileError) {
        let role = &mut Arc::make_mut(&mut self.cast.roles)[index];
        role.stopped = true;
        let (node, node_name) = (role.node, role.node_name.to_string());
        self.events.push(Event::Error(ScriptError { error, node, node_name, step: self.steps }));
    }

    fn is_awake(&self, role: &Role) -> bool {
        role.awake && (!self.cast.stale.contains(&role.node) || self.is_active(role.node))
    }

    fn why_unfit(&self, role: &Role) -> Option<FileError> {
        let script = match &role.script {
            Ok(script) => script,
            Err(error) => return Some(FileError::clone(error)),
        };
        let (base, node) = (script.table().base?, self.document.scene.node(role.node)?);
        node.component(&Owner::Builtin(base)).is_none().then(|| {
            script.complaint(format!("{} needs its node to have {}", role.component, base.name()))
        })
    }

    /// Works out afresh the roles of the nodes that have changed.
    fn recast(&mut self) {
        if self.cast.stale.is_empty() {
            return;
        }
        let stale = std::mem::take(&mut self.cast.stale);
        let roles = Arc::make_mut(&mut self.cast.roles);
        let mut old: Vec<Role> = roles.extract_if(.., |role| stale.contains(&role.node)).collect();
        old.sort_by_key(|role| role.node);
        let new: Vec<Role> = stale.into_iter().flat_map(|id| self.roles_of(id, &old)).collect();
        self.cast.has_newcomers |= new.iter().any(|role| role.awake && !role.started);
        let roles = Arc::make_mut(&mut self.cast.roles);
        roles.extend(new);
        roles.sort_by(|a, b| {
            (&a.node_name, a.node, &a.component).cmp(&(&b.node_name, b.node, &b.component))
        });
    }

    /// `old` is sorted by node.
    fn roles_of(&self, id: NodeId, old: &[Role]) -> Vec<Role> {
        let Some(node) = self.document.scene.node(id) else { return Vec::new() };
        let old = old[old.partition_point(|role| role.node < id)..].iter();
        let role = |name: &str| {
            let script = self.scripts.get(name, &self.document.path).cloned().map_err(Arc::new);
            let old = old.clone().take_while(|it| it.node == id).find(|it| &*it.component == name);
            let is_same = |old: &Role| match (&old.script, &script) {
                (Ok(old), Ok(new)) => Arc::ptr_eq(old, new),
                (old, new) => old.is_err() && new.is_err(),
            };
            Role {
                node_name: node.name.as_str().into(),
                node: id,
                component: name.into(),
                awake: self.is_active(id),
                // One that has gone missing starts over, which is when it is reported.
                started: script.is_ok() && old.is_some_and(|old| old.started),
                stopped: old.is_some_and(|old| old.stopped && is_same(old)),
                script,
            }
        };
        let scripts = node.components.iter().filter_map(|component| match &component.data {
            ComponentData::Script(name) => Some(role(name)),
            ComponentData::Builtin(_) => None,
        });
        scripts.collect()
    }
}

impl Role {
    pub fn reads_pointer(&self) -> bool {
        self.script.as_ref().is_ok_and(|script| script.reads_pointer())
    }
    fn listens_to(&self, hook: Hook) -> bool {
        self.started && !self.stopped && self.script.as_ref().is_ok_and(|script| script.has(hook))
    }
}
