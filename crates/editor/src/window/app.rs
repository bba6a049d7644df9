//! The whole window: the start page, or the editor on one project.

use std::path::{Path, PathBuf};

use belfry_scene::{AssetPath, FileError, Project};
use egui::ViewportCommand;

use super::{
    editor::Editor, opening::Opening, pacing::Pacer, preferences::Preferences,
    start_page::StartPage,
};
use crate::{
    session::{Canvas, Leave, Session},
    theme,
};

pub struct App {
    editor: Option<Editor>,
    opening: Option<Opening>,
    start_page: StartPage,
    preferences: Preferences,
    preferences_file: Option<PathBuf>,
    title: String,
    pacer: Pacer,
    /// Whether the open editor will hear of a lost graphics device.
    watches_device: bool,
    /// How often `logic` has run since the last frame.
    undrawn_ticks: u32,
}

/// Wayland doesn't say that a window is hidden; it only stops asking for frames.
const UNDRAWN_TICKS_WHEN_HIDDEN: u32 = 3;

impl App {
    /// Starts on the start page. With no `preferences_file`, nothing is remembered.
    pub fn new(preferences_file: Option<PathBuf>) -> Self {
        let preferences = preferences_file.as_deref().map(Preferences::load).unwrap_or_default();
        Self {
            editor: None,
            opening: None,
            start_page: StartPage::default(),
            preferences,
            preferences_file,
            title: String::new(),
            pacer: Pacer::default(),
            watches_device: false,
            undrawn_ticks: 0,
        }
    }

    /// Readies it for a context. With no `format` to draw on, the Viewport shows no scene.
    pub fn attached(
        self,
        ctx: &egui::Context,
        format: Option<egui_wgpu::wgpu::TextureFormat>,
    ) -> Self {
        theme::install(ctx);
        crate::widgets::drawing::set_target_format(ctx, format);
        if self.preferences.ui_scale != 1.0 {
            ctx.set_zoom_factor(self.preferences.ui_scale.clamp(0.5, 3.0));
        }
        self
    }

    pub fn open(&mut self, project: Project, scene: &AssetPath) -> Result<(), FileError> {
        Session::open(project, scene).map(|session| self.edit(session))
    }

    /// Opens a scene, or a project's first. Files with git's conflict marks are merged before that,
    /// and the window may first have to ask about them.
    pub fn open_path(&mut self, path: &Path) -> Result<(), FileError> {
        match Opening::start(path)? {
            opening if opening.has_questions() => self.opening = Some(opening),
            opening => self.edit(opening.finish()?),
        }
        Ok(())
    }

    fn edit(&mut self, mut session: Session) {
        session.viewport.options = self.preferences.viewport;
        self.preferences.remember(&session.project);
        (self.editor, self.watches_device) = (Some(Editor::new(session)), false);
    }

    /// The open project; `None` on the start page.
    pub fn session(&self) -> Option<&Session> {
        self.editor.as_ref().map(|editor| &editor.session)
    }

    /// How the Viewport last showed the world.
    pub fn canvas(&self) -> Option<Canvas> {
        self.session()?.viewport.canvas
    }

    fn open_or_show_error(&mut self, path: &Path) {
        self.start_page.error = self.open_path(path).err().map(|error| error.to_string());
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let title = self.editor.as_ref().map_or("Belfry".into(), Editor::title);
        if title != self.title {
            self.store_preferences();
            ctx.send_viewport_cmd(ViewportCommand::Title(belfry_player::desktop::safe_title(
                &title,
            )));
            self.title = title;
        }
    }

    fn store_preferences(&self) {
        if let Some(file) = &self.preferences_file {
            self.preferences.store(file);
        }
    }
}

impl eframe::App for App {
    /// Runs before each frame, and instead of frames while the window is minimised or covered.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        let is_hidden = self.undrawn_ticks >= UNDRAWN_TICKS_WHEN_HIDDEN
            || ctx.input(|input| input.viewport().visible()) == Some(false);
        self.undrawn_ticks = self.undrawn_ticks.saturating_add(1);
        let Some(editor) = &mut self.editor else { return };
        editor.tick(ctx);
        if is_hidden {
            editor.tick_hidden();
            self.update_title(ctx);
        } else if editor.session.is_running() {
            // If no frame follows, the next ticks find that out.
            ctx.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.undrawn_ticks = 0;
        if self.pacer.frame_began() {
            ui.ctx().request_repaint();
        }
        if let Some(opening) = self.opening.take_if(|opening| !opening.has_questions()) {
            let opened = opening.finish().map(|session| self.edit(session));
            self.start_page.error = opened.err().map(|error| error.to_string());
        }
        match &mut self.editor {
            None if let Some(opening) = &mut self.opening => opening.show(ui),
            None => {
                if let Some(path) = self.start_page.show(ui, &self.preferences.recent) {
                    self.open_or_show_error(&path);
                    ui.ctx().request_repaint();
                }
            }
            Some(editor) => {
                if let Some(gpu) = frame.wgpu_render_state().filter(|_| !self.watches_device) {
                    editor.session.keep_unsaved_if_lost(&gpu.device);
                    self.watches_device = true;
                }
                if let Some(leave) = editor.show(ui, &mut self.preferences) {
                    editor.close();
                    self.editor = None;
                    match leave {
                        Leave::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                        Leave::ToProject(path) => self.open_or_show_error(&path),
                        Leave::ToStartPage => {}
                    }
                    ui.ctx().request_repaint();
                }
            }
        }
        if ui.input(|input| input.pointer.any_released()) {
            self.store_preferences();
        }
        self.update_title(ui.ctx());
    }

    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        self.pacer.pace(&mut input.events);
    }

    fn on_exit(&mut self) {
        self.editor.iter_mut().for_each(Editor::close);
        self.store_preferences();
    }
}
