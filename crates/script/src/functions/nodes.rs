//! Finding, moving, driving, spawning and removing nodes.

use belfry_scene::NodeId;
use glam::DVec2;
use rhai::{Array, Dynamic, Engine};

use crate::{
    CallError, Drive, Host, Original,
    call::{with_call, with_host},
    convert::{number, pair},
    names::owner_named,
};

pub(super) fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<NodeId>("Node")
        .register_fn("==", |a: NodeId, b: NodeId| a == b)
        .register_fn("!=", |a: NodeId, b: NodeId| a != b)
        // An empty Node field is (), and may be compared with any node.
        .register_fn("==", |_: NodeId, (): ()| false)
        .register_fn("==", |(): (), _: NodeId| false)
        .register_fn("!=", |_: NodeId, (): ()| true)
        .register_fn("!=", |(): (), _: NodeId| true)
        .register_get("name", |node: &mut NodeId| with_host(|host, _| Ok(name(host, *node))))
        .register_get("position", |node: &mut NodeId| with_host(|host, _| position(host, *node)));
    for shown in ["to_string", "to_debug"] {
        function!(engine, shown, |host, _, node: NodeId| Ok(name(host, node)));
    }
    register_finding(engine);
    register_moving(engine);

    let spawn = |original: Original<'_>, position| {
        with_call(|host, call| host.spawn(original, position, call.component()))
    };
    engine
        .register_fn("spawn", move |scene: &str, at: DVec2| spawn(Original::Scene(scene), at))
        .register_fn("spawn", move |node: NodeId, at: DVec2| spawn(Original::Node(node), at));
    node_function!(engine, "remove", |host, node| host.remove(node));
}

fn register_finding(engine: &mut Engine) {
    function!(engine, "me", |_host, me| Ok(me));
    node_function!(engine, "name", |host, node| Ok(name(host, node)));
    function!(engine, "find", |host, _, path: &str| {
        let looked_at = std::cell::Cell::new(0);
        let found = host.document().scene.find_among(path, |name| {
            let named = host.nodes_named(name);
            looked_at.set(looked_at.get() + named.len());
            named
        });
        host.spend(looked_at.get());
        Ok(found?)
    });
    function!(engine, "find_all", |host, _, component: &str| {
        spend_on_search(host);
        let owner = owner_named(component, host.tables())?;
        let nodes = host.document().scene.nodes();
        let found = nodes.filter(|(_, node)| node.component(&owner).is_some()).map(|(id, _)| id);
        Ok(by_name(host, found.collect()))
    });
    function!(engine, "exists", |host, _, node: NodeId| Ok(host
        .document()
        .scene
        .node(node)
        .is_some()));
    function!(engine, "exists", |host, _, path: &str| {
        // A node's own name may have a `/` in it.
        let path = format!("/{}", path.trim_matches('/'));
        let names = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        let named: Vec<_> = names.flat_map(|name| host.nodes_named(name)).collect();
        host.spend(named.len());
        let scene = &host.document().scene;
        Ok(named.into_iter().any(|id| format!("/{}", scene.path(id)).ends_with(&path)))
    });
    engine.register_fn("exists", |(): ()| false);
    node_function!(engine, "parent", |host, node| {
        Ok(host.document().scene.parent(node).map_or(Dynamic::UNIT, Dynamic::from))
    });
    node_function!(engine, "children", |host, node| {
        let children: Array = host.document().scene.children(node).map(Dynamic::from).collect();
        host.spend(children.len());
        Ok(children)
    });
    node_function!(engine, "inside", |host, node| {
        let inside = by_name(host, host.inside(node));
        host.spend(inside.len());
        Ok(inside)
    });
}

fn register_moving(engine: &mut Engine) {
    node_function!(engine, "position", |host, node| position(host, node));
    node_function!(engine, "move_to", |host, node, to: DVec2| host.set_world_position(node, to));
    node_function!(engine, "move_by", |host, node, by: DVec2| move_by(host, node, by));
    // Two plain numbers do for a Vec2.
    function!(engine, "move_to", |host, me, x: Dynamic, y: Dynamic| {
        host.set_world_position(me, pair(&x, &y)?)
    });
    function!(engine, "move_by", |host, me, x: Dynamic, y: Dynamic| move_by(
        host,
        me,
        pair(&x, &y)?
    ));
    node_function!(engine, "walk", |host, node, direction: Dynamic| {
        host.drive(node, Drive::Walk(number(&direction)?))
    });
    node_function!(engine, "jump", |host, node| host.drive(node, Drive::Jump));
    node_function!(engine, "cut_jump", |host, node| host.drive(node, Drive::CutJump));
}

/// Empty for a node that is long gone, so that comparing and printing never fail.
fn name(host: &dyn Host, node: NodeId) -> String {
    host.node(node).map(|node| node.name.clone()).unwrap_or_default()
}

fn position(host: &dyn Host, node: NodeId) -> Result<DVec2, CallError> {
    Ok(host.world_from_node(node)?.translation)
}

fn move_by(host: &mut dyn Host, node: NodeId, offset: DVec2) -> Result<(), CallError> {
    host.set_world_position(node, position(host, node)? + offset)
}

/// Ids are random, so an order that went by them would differ between two builds of one scene.
fn by_name(host: &dyn Host, mut nodes: Vec<NodeId>) -> Array {
    nodes.sort_by_cached_key(|id| (host.node(*id).ok().map(|node| &node.name), *id));
    nodes.into_iter().map(Dynamic::from).collect()
}

fn spend_on_search(host: &mut dyn Host) {
    /// Looking at this many costs about one operation.
    const NODES_PER_OPERATION: usize = 4;
    host.spend(host.document().scene.node_count() / NODES_PER_OPERATION);
}
