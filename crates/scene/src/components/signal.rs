use belfry_reflect::{NodeId, Reflect};

use super::{About, Declared, Family, Icon, OnNode, Prominence};

/// Carries the words that this node emits to other nodes. They arrive on the next step.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Signal {
    /// One row for each word and each node that should hear it.
    pub connections: Vec<Connection>,
}

impl Declared for Signal {
    const ABOUT: About = About {
        label: "Signal",
        icon: Icon::Radio,
        family: Family::Logic,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let problem = |(index, Connection { signal, to }): (usize, &Connection)| {
            let fault = match to {
                None => format!("has no target, so nobody hears `{signal}`"),
                Some(id) if on.scene.node(*id).is_none() => {
                    format!("goes to a node that is missing, so nobody hears `{signal}`")
                }
                Some(_) if signal.is_empty() => "has no word, so it carries nothing".into(),
                Some(_) => return None,
            };
            Some(format!("Signal row [{index}] {fault}"))
        };
        self.connections.iter().enumerate().filter_map(problem).collect()
    }
}

/// One word, and one node that hears it.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Connection {
    /// The word, as it is emitted.
    pub signal: String,
    /// The node that hears it.
    pub to: Option<NodeId>,
}
