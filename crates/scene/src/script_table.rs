//! What the rest of Belfry knows about a script without running it.

use std::{collections::BTreeMap, sync::Arc};

use belfry_reflect::{AssetPath, Schema};

use crate::components::ComponentKind;

/// The header and fields of one script.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptTable {
    pub file: AssetPath,
    /// The component that a node needs in order to have this one.
    pub base: Option<ComponentKind>,
    pub schema: Schema,
}

/// The project's working scripts, by component name.
pub type ScriptTables = BTreeMap<String, Arc<ScriptTable>>;
