//! Copying the map as a text level or a save code.

use super::Painter;
use crate::{
    session::{LevelForm, Request, Session, Severity},
    widgets,
};

impl Painter {
    pub(super) fn copy_level(&mut self, session: &mut Session, form: LevelForm) {
        let rows = (self.target(session).map(|target| target.node))
            .ok_or_else(|| "This scene has no tilemap.".to_owned())
            .and_then(|node| {
                belfry_import::level_text(session.document(), node).map_err(|it| it.to_string())
            });
        let Some(rows) = session.checked(rows) else { return };
        let columns =
            widgets::counted(rows.lines().next().map_or(0, |row| row.chars().count()), "column");
        let (text, what) = match form {
            LevelForm::SaveCode => (rows.lines().collect(), "save code"),
            LevelForm::Rows => (rows, "text level"),
        };
        session.request(Request::CopyText(text));
        session.say(Severity::Info, format!("Copied a {what} of {columns}."));
    }
}
