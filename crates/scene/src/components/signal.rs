use belfry_reflect::{NodeId, Reflect};

/// Carries the words that this node emits to other nodes. They arrive on the next step.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Signal {
    /// One row for each word and each node that should hear it.
    pub connections: Vec<Connection>,
}

/// One word, and one node that hears it.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Connection {
    /// The word, as it is emitted.
    pub signal: String,
    /// The node that hears it.
    pub to: Option<NodeId>,
}
