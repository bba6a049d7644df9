//! The project's settings. They are edited, undone and saved with the scene.

mod input;
mod layers;

use std::sync::Arc;

use belfry_reflect::{Record, Reflect};
use belfry_scene::Settings;
use egui::{Context, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use crate::{
    forms::{self, Form},
    log::Logged,
    session::{PanelId, Session},
    theme,
    traits::{Menu, Panel, PanelInfo, Region},
    widgets,
};

/// The Game page's headings, and their fields. A field that none has comes after them.
const SECTIONS: [(&str, &[&str]); 4] = [
    ("About", &["name", "game_version", "icon"]),
    ("Scenes", &["first_scene", "overlay"]),
    ("Window", &["window_size", "background"]),
    ("Text", &["font", "translations"]),
];
const FORM_WIDTH: f32 = 480.0;

#[derive(Default)]
pub struct SettingsPanel {
    page: Page,
    input: input::InputTable,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Game,
    Input,
    Layers,
}

impl Panel for SettingsPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::SETTINGS,
            title: "Project settings",
            help: "The game's name, first scene and window, its actions and keys, and its layers.",
            region: Region::Middle,
            opens_from: Some(Menu::File),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            for (page, icon, label, tip) in [
                (
                    Page::Game,
                    Icon::AppWindow,
                    "General",
                    "The game's name, scenes, window and font.",
                ),
                (Page::Input, Icon::Gamepad2, "Input", "The actions, and their keys and buttons."),
                (Page::Layers, Icon::Layers, "Collision layers", "The names in Layer and Mask."),
            ] {
                if widgets::flat(ui, Some(icon), label, self.page == page, tip).clicked() {
                    self.page = page;
                }
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| {
            match self.page {
                Page::Game => general(ui, session),
                Page::Input => self.input.show(ui, session),
                Page::Layers => layers::show(ui, session),
            }
            ui.add_space(10.0);
            let note = "These hold for every scene. Ctrl+S saves them in project.ron.";
            widgets::note(ui, note, theme::TEXT_FAINT);
        });
    }

    fn take_keys(&mut self, ctx: &Context, session: &mut Session) {
        self.input.listen(ctx, session);
    }
}

fn general(ui: &mut Ui, session: &mut Session) {
    ui.set_max_width(ui.available_width().min(FORM_WIDTH));
    for (title, fields) in SECTIONS {
        ui.add_space(6.0);
        ui.label(RichText::new(title).font(theme::strong(12.5)).color(theme::TEXT));
        ui.push_id(title, |ui| form(ui, session, |name| fields.contains(&name)));
    }
    ui.add_space(6.0);
    form(ui, session, |name| {
        !matches!(name, "actions" | "layers") && SECTIONS.iter().all(|it| !it.1.contains(&name))
    });
}

fn form(ui: &mut Ui, session: &mut Session, shows: impl Fn(&str) -> bool) {
    let (settings, schema) = (session.document().settings.clone(), Settings::schema());
    let form = Form {
        hidden: schema.fields.iter().map(|field| &*field.name).filter(|it| !shows(it)).collect(),
        ..Form::new(session, "Project", schema, vec![settings.to_value()])
    };
    let Some((label, mut changed)) = forms::edit_with(ui, form, &*settings) else { return };
    // With no Game Id, players' saves go by the first scene, and must not be lost with it.
    if changed.first_scene != settings.first_scene && changed.game_id.is_empty() {
        changed.game_id =
            session.project.game_id().or_log("can't find the game's id").unwrap_or_default();
    }
    edit(session, &format!("Set the project's {label}"), |settings| *settings = changed);
}

fn edit(session: &mut Session, name: &str, change: impl FnOnce(&mut Settings)) {
    session.edit(name, |document| {
        change(Arc::make_mut(&mut document.settings));
        Ok(())
    });
}

/// Returns what it holds, if that was changed.
fn name_box(ui: &mut Ui, text: &str, width: f32, name: &str, tip: &str) -> Option<String> {
    let mut text = text.to_owned();
    let edit = egui::TextEdit::singleline(&mut text).margin(egui::vec2(6.0, 3.0));
    let response = ui.add_sized([width, 22.0], edit);
    widgets::Described::described(response, name, tip).changed().then_some(text)
}
