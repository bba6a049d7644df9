//! After Stop: the offer to keep what was changed by hand, in every scene that the game visited.

use belfry_edit::EditError;
use belfry_scene::{AssetPath, ScriptTables, carry_over};

use super::{Changes, Session, Severity, play_edits::PlayEdits};
use crate::widgets;

#[derive(Default)]
pub struct Offer {
    pub scenes: Vec<Changes>,
    /// They can still be kept, from the Game menu.
    pub dropped: bool,
}

impl Offer {
    pub fn new(edits: PlayEdits, scripts: &ScriptTables) -> Self {
        let scenes = edits.into_scenes().into_iter().filter_map(|it| Changes::of(it, scripts));
        Self { scenes: scenes.collect(), dropped: false }
    }

    pub fn is_empty(&self) -> bool {
        self.scenes.is_empty()
    }

    pub fn follow_move(&mut self, from: &AssetPath, to: &AssetPath) {
        self.scenes.iter_mut().for_each(|changes| changes.scene.follow_move(from, to));
    }
}

/// Opens each scene that has a ticked change. One that can't take its changes stays on offer.
pub fn keep(session: &mut Session) {
    let shown = session.document().path.clone();
    let (mut count, mut others, mut refusal) = (0, Vec::new(), None);
    for changes in std::mem::take(&mut session.tuning.offer.scenes) {
        let ticked = changes.rows.iter().filter(|row| row.ticked).count();
        if ticked == 0 {
            continue;
        }
        if apply(session, &changes).is_some() {
            let path = &changes.scene.before.path;
            others.extend((*path != shown).then(|| path.file_name().to_owned()));
            count += ticked;
        } else {
            refusal = session.status.take();
            session.tuning.offer.scenes.push(changes);
        }
    }
    let back = session.open_scene(&shown);
    session.checked(back);
    let mut said = format!("Kept {} from Play.", widgets::counted(count, "change"));
    if !others.is_empty() {
        said += &format!(" Save all saves those in {}.", others.join(", "));
    }
    session.say(Severity::Info, said);
    session.status = refusal.or(session.status.take());
}

fn apply(session: &mut Session, changes: &Changes) -> Option<()> {
    let (before, kept) = (&changes.scene.before, changes.ticked());
    let opened = session.open_scene(&before.path);
    session.checked(opened)?;
    session.edit("Keep changes from Play", |document| {
        carry_over(before, &kept, document);
        Ok::<_, EditError>(())
    })?;
    session.load_references();
    Some(())
}
