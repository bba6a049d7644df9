//! The functions that Belfry adds to Rhai. Each has its row in [`FUNCTIONS`](crate::FUNCTIONS).

/// Registers a function of the host's. Its body sees the host and the script's own node.
macro_rules! function {
    ($engine:ident, $name:expr, |$host:ident, $me:pat_param $(, $arg:ident: $type:ty)*| $body:expr) => {
        $engine.register_fn($name, move |$($arg: $type),*| $crate::call::with_host(|$host, $me| $body));
    };
}

/// Registers a function twice: for the script's own node, and with another node first.
macro_rules! node_function {
    ($engine:ident, $name:expr, |$host:ident, $node:ident $(, $arg:ident: $type:ty)*| $body:expr) => {
        function!($engine, $name, |$host, $node $(, $arg: $type)*| $body);
        function!($engine, $name, |$host, _, $node: belfry_scene::NodeId $(, $arg: $type)*| $body);
    };
}

mod bodies;
mod fields;
mod game;
mod kit;
mod later;
mod maths;
mod nodes;
mod others;
mod progress;
mod properties;
mod sorting;
mod tiles;
mod vectors;

pub(crate) use progress::{GAME, Game};

pub(crate) fn register(engine: &mut rhai::Engine) {
    bodies::register(engine);
    fields::register(engine);
    later::register(engine);
    others::register(engine);
    progress::register(engine);
    properties::register(engine);
    game::register(engine);
    kit::register(engine);
    maths::register(engine);
    nodes::register(engine);
    sorting::register(engine);
    tiles::register(engine);
    vectors::register(engine);
}
