//! Finding a node by its name or its path.

use belfry_reflect::{NodeId, Unknown};

use super::Scene;

/// Why a name or a path doesn't mean one node.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FindError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("{count} nodes are called `{name}`; give a path, such as `{first_path}`")]
    Ambiguous { name: String, count: usize, first_path: String },
}

/// For a script, to which an error is only its message.
impl From<FindError> for String {
    fn from(error: FindError) -> Self {
        error.to_string()
    }
}

impl Scene {
    /// `tower/loft/magnet`
    pub fn path(&self, id: NodeId) -> String {
        let mut names: Vec<&str> = self.upward(id).map(|(_, node)| node.name.as_str()).collect();
        names.reverse();
        names.join("/")
    }

    /// What [`find`](Self::find) knows a node by: its name if no other has it, or else its path. `None` if neither is enough.
    pub fn unique_name(&self, id: NodeId) -> Option<String> {
        [self.node(id)?.name.clone(), self.path(id)].into_iter().find(|it| self.find(it) == Ok(id))
    }

    /// The one node of that name, or whose path ends so: `magnet`, `loft/magnet`, `/tower/loft/magnet`.
    pub fn find(&self, path: &str) -> Result<NodeId, FindError> {
        self.find_among(path, |name| {
            self.nodes().filter(|(_, node)| node.name == name).map(|(id, _)| id).collect()
        })
    }

    /// [`find`](Self::find), for a caller that can say more quickly which nodes have a name.
    pub fn find_among(
        &self,
        path: &str,
        named: impl Fn(&str) -> Vec<NodeId>,
    ) -> Result<NodeId, FindError> {
        let wanted = || path.trim_matches('/').rsplit('/');
        let fits = |id: NodeId| {
            let mut names = self.upward(id).map(|(_, node)| node.name.as_str());
            wanted().all(|name| names.next() == Some(name))
        };
        let last = wanted().next().unwrap_or_default();
        let mut found = named(path);
        if last != path {
            found.extend(named(last).into_iter().filter(|id| fits(*id)));
            found.sort_unstable();
        }
        let from_root = |id: &NodeId| self.lineage(*id).count() <= wanted().count() + 1;
        if path.contains('/') && found.iter().any(from_root) {
            found.retain(from_root);
        }
        match found[..] {
            [id] => Ok(id),
            [] if path.contains('/') => {
                Err(Unknown::new("node", path, self.nodes().map(|(id, _)| self.path(id))).into())
            }
            [] => Err(Unknown::new("node", path, self.nodes().map(|(_, node)| &node.name)).into()),
            [first, ..] => Err(FindError::Ambiguous {
                name: path.into(),
                count: found.len(),
                first_path: self.path(first),
            }),
        }
    }
}
