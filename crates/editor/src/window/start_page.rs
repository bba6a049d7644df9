//! What shows while no project is open.

use std::path::PathBuf;

use belfry_import::Template;
use egui::{RichText, TextEdit, TextureHandle, Ui, vec2};
use lucide_icons::Icon;

use super::tutorial_card::TutorialCard;
use crate::{
    theme::{self, Look},
    widgets::{self, Described, Row},
};

const WIDTH: f32 = 540.0;

const TEMPLATES: [(Template, &str, &str, Icon); 4] = [
    (
        Template::Tower,
        "The knight's tower",
        "The tutorial's game, to play and take apart.",
        Icon::Castle,
    ),
    (
        Template::Lantern,
        "Lantern",
        "A finished game, with menus, talk, light and music.",
        Icon::Lamp,
    ),
    (
        Template::Platformer,
        "Platformer",
        "A start that has a title, a HUD and a pause menu.",
        Icon::Gamepad2,
    ),
    (Template::Empty, "Empty", "A player on a floor, ready to play.", Icon::FilePlus),
];

pub struct StartPage {
    pub error: Option<String>,
    tutorial: TutorialCard,
    template: usize,
    folder: String,
    logo: Option<TextureHandle>,
}

impl Default for StartPage {
    fn default() -> Self {
        let home = directories::UserDirs::new()
            .map(|dirs| dirs.document_dir().unwrap_or(dirs.home_dir()).to_owned());
        Self {
            error: None,
            tutorial: TutorialCard::new(&home.clone().unwrap_or_default()),
            template: 0,
            folder: home.unwrap_or_default().join("my-game").display().to_string(),
            logo: None,
        }
    }
}

impl StartPage {
    /// Returns a project or scene to open.
    pub fn show(&mut self, ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
        let dropped =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let page = egui::CentralPanel::no_frame()
            .frame(egui::Frame::NONE.fill(theme::BACKDROP))
            .show(ui, |ui| {
                let room = ui.available_rect_before_wrap();
                let top = ((room.height() - 620.0) / 2.5).max(12.0);
                let column = egui::Rect::from_min_max(
                    room.center_top() + vec2(-WIDTH / 2.0, top),
                    room.center_bottom() + vec2(WIDTH / 2.0, 0.0),
                );
                let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(column));
                self.heading(&mut ui);
                let started = card(&mut ui, "Tutorial", |ui| self.tutorial.show(ui));
                let started = started.map_err(|error| self.error = Some(error.to_string()));
                let made = card(&mut ui, "New project", |ui| self.new_project(ui));
                let opened = card(&mut ui, "Open", |ui| open_project(ui, recent));
                if let Some(error) = &self.error {
                    widgets::note(&mut ui, error, theme::ERROR);
                }
                started.unwrap_or_default().or(made).or(opened)
            });
        page.inner.or(dropped)
    }

    fn heading(&mut self, ui: &mut Ui) {
        let logo = self.logo.get_or_insert_with(|| {
            let icon = super::icon();
            ui.ctx().load_texture(
                "logo",
                egui::ColorImage::from(&icon),
                egui::TextureOptions::NEAREST,
            )
        });
        ui.horizontal(|ui| {
            ui.add(egui::Image::new((logo.id(), vec2(64.0, 64.0))).alt_text("Belfry's bell"));
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.add_space(4.0);
                ui.label(RichText::new("Belfry").font(theme::strong(28.0)).color(theme::TEXT));
                ui.label("A 2D game editor with the game running inside it.");
            });
        });
        ui.add_space(20.0);
    }

    fn new_project(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        for (index, (_, label, detail, icon)) in TEMPLATES.into_iter().enumerate() {
            let row = Row {
                detail,
                selected: index == self.template,
                ..Row::new(label).look(Look::new(icon, theme::ACCENT))
            };
            if row.show(ui).on_hover_text("The new project starts as this.").clicked() {
                self.template = index;
            }
        }
        ui.add_space(8.0);
        let line = egui::Sides::new().shrink_left().show(
            ui,
            |ui| {
                let edit = TextEdit::singleline(&mut self.folder)
                    .desired_width(f32::INFINITY)
                    .margin(vec2(6.0, 3.0));
                widgets::entered(&ui.add(edit).described(
                    "Project folder",
                    "The folder to make the project in. It must be new or empty.",
                ))
            },
            |ui| {
                let create = widgets::primary(
                    ui,
                    "Create",
                    "Makes the project in that folder, and opens it.",
                )
                .clicked();
                let browse =
                    widgets::button(ui, "Browse…", "Chooses the folder in the system's dialog.")
                        .clicked();
                (
                    create,
                    browse
                        .then(|| {
                            rfd::FileDialog::new()
                                .set_title("Folder for the new project")
                                .pick_folder()
                        })
                        .flatten(),
                )
            },
        );
        let (entered, (create, browsed)) = line;
        if let Some(folder) = browsed {
            self.folder = folder.display().to_string();
        }
        let (template, ..) = TEMPLATES.get(self.template).filter(|_| create || entered)?;
        let made = belfry_import::new_project(self.folder.trim().as_ref(), *template);
        made.map(|project| project.root().into())
            .map_err(|error| self.error = Some(error.to_string()))
            .ok()
    }
}

pub fn pick_project() -> Option<PathBuf> {
    rfd::FileDialog::new().set_title("Open a project's folder").pick_folder()
}

fn open_project(ui: &mut Ui, recent: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    for root in recent.iter().filter(|root| root.exists()) {
        let (name, place) =
            (root.file_name().unwrap_or_default().to_string_lossy(), root.display().to_string());
        if (Row { detail: &place, ..Row::new(&name).look(Look::FOLDER) })
            .show(ui)
            .on_hover_text("Opens this project again.")
            .clicked()
        {
            chosen = Some(root.clone());
        }
    }
    let row = Row {
        detail: "or drop its folder on this window",
        ..Row::new("Open project…").look(Look::new(Icon::FolderOpen, theme::ACCENT))
    };
    if row
        .show(ui)
        .on_hover_text("Chooses a folder with a project.ron in the system's dialog.")
        .clicked()
    {
        chosen = pick_project();
    }
    chosen
}

fn card<T>(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let shown =
        egui::Frame::NONE.fill(theme::PANEL).corner_radius(8).inner_margin(14).show(ui, |ui| {
            ui.label(RichText::new(title).font(theme::strong(14.0)).color(theme::TEXT));
            ui.add_space(8.0);
            content(ui)
        });
    ui.add_space(10.0);
    shown.inner
}
