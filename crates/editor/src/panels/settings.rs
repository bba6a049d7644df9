//! The project's settings. They are edited, undone and saved with the scene.

use std::sync::Arc;

use belfry_edit::EditError;
use belfry_scene::Settings;
use egui::{ScrollArea, Ui};

use crate::{
    forms,
    log::Logged,
    session::{PanelId, Session},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets,
};

pub struct SettingsPanel;

impl Panel for SettingsPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId("Settings"),
            title: "Project settings",
            help: "Layer names, actions and their keys, the first scene and the window.",
            region: Region::Middle,
            opens_from: Some(Menu::File),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(480.0));
        let settings = session.document().settings.clone();
        widgets::note(
            ui,
            "These hold for every scene. Ctrl+S saves them in project.ron.",
            theme::TEXT_FAINT,
        );
        ui.add_space(6.0);
        let edited = forms::edit_record(ui, session, "Project", &*settings);
        for unknown in settings.unknown_keys() {
            widgets::note(ui, format!("{}: {}", unknown.action, unknown.key), theme::WARNING);
        }
        if let Some((label, mut changed)) = edited {
// With no Game Id, players' saves go by the first scene, and must not be lost with it.
if changed.first_scene != settings.first_scene && changed.game_id.is_empty() {
changed.game_id = session.project.game_id().or_log("can't find the game's id").unwrap_or_default();
}
            session.edit(&format!("Set the project's {label}"), |document| {
                if renumbers(&settings.layers, &changed.layers) {
                    let why = "scenes know a layer by its number, so only the last can be removed, and none can move; rename it instead";
                    return Err(EditError::Refused(why.into()));
                }
                if changed.actions.len() > settings.actions.len().max(Settings::MAX_ACTIONS) {
return Err(format!("a project has at most {} actions", Settings::MAX_ACTIONS).into());
}
                    document.settings = Arc::new(changed);
                Ok(())
            });
        }
    });
    }
}

/// Whether an edit to the list of layers did more than rename one, or add or remove the last.
fn renumbers(before: &[String], after: &[String]) -> bool {
    let changed = before.iter().zip(after).filter(|(was, now)| was != now).count();
    changed > usize::from(before.len() == after.len())
}
