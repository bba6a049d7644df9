//! What counts as an instance's override. In Play, nothing that the game itself has changed does.

use belfry_edit::prefabs;
use belfry_scene::{Document, Node, NodeId};

use crate::session::Session;

/// How many a node's whole instance has.
pub(super) fn count(session: &Session, id: NodeId) -> usize {
    let in_whole = |edited: &Document| {
        let parts = prefabs::whole_instance(edited, id).into_iter();
        parts.map(|id| prefabs::overrides(edited, id).len()).sum()
    };
    as_edited(session).map_or(0, in_whole)
}

/// What a node would be now without its overrides.
pub(super) fn base(session: &Session, id: NodeId) -> Option<Node> {
    let shown = session.document();
    let mut base = shown.prefab_base(id)?;
    if session.is_playing() {
        let own = as_edited(session).map_or(Vec::new(), |edited| prefabs::overrides(edited, id));
        for (address, value) in prefabs::overrides(shown, id) {
            if own.iter().all(|(it, _)| *it != address && *it != address.owner.at("")) {
                // It fails only for a field that the prefab lacks, which has no value to differ from.
                if let Err(error) = base.apply(&address, value) {
                    tracing::debug!("no base value: {error}");
                }
            }
        }
    }
    Some(base)
}

/// The shown scene with only the changes made by hand. `None` if the game has gone on to it, and
/// it has none.
fn as_edited(session: &Session) -> Option<&Document> {
    let shown = session.document();
    session.play.as_ref().map_or(Some(shown), |play| play.edits.as_edited(&shown.path))
}
