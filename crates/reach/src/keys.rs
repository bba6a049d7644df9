//! What a run held on each of its steps. Runs that branch from one another share their common start.

use std::sync::Arc;

use belfry_runtime::Actions;

#[derive(Clone, Default)]
pub(crate) struct Keys(Option<Arc<Link>>);

struct Link {
    before: Keys,
    held: Box<[Actions]>,
}

impl Keys {
    pub fn followed_by(&self, held: &[Actions]) -> Self {
        Self(Some(Arc::new(Link { before: self.clone(), held: held.into() })))
    }

    pub fn to_vec(&self) -> Vec<Actions> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.before.0.as_deref());
        Vec::from_iter(links).into_iter().rev().flat_map(|link| &link.held).copied().collect()
    }
}

/// Dropping a long chain link by link would overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.before.0.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.before.0.take();
        }
    }
}
