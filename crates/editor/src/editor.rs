//! One frame of the editor on an open project.

use std::path::PathBuf;

use belfry_edit::recovery::Recovery;
use belfry_scene::Settings;
use egui::{Key, Margin, Panel, Role, Ui, ViewportCommand, WidgetInfo};
use egui_dock::{DockArea, TabViewer, tab_viewer::OnCloseResponse};

use crate::{
    commands::{self, Command},
    console::{Message, Severity},
    dialogs::{Dialog, Dialogs},
    importing::Imports,
    layout::{self, Tab},
    panels::{self, Panels},
    play::Play,
    preferences::{Preferences, SceneView, ViewportOptions},
    session::{Request, Session},
    theme, tuning,
    watcher::{News, Watcher},
    widgets,
};

pub struct Editor {
    pub session: Session,
    pub panels: Panels,
    pub dialogs: Dialogs,
    pub imports: Imports,
    pub recovery: Recovery,
    /// Set once nothing stands in the way of leaving.
    pub leave: Option<Leave>,
    /// `None` until the first frame; then an error if the system refused one.
    watcher: Option<notify::Result<Watcher>>,
    /// The control that had the keyboard at the end of the last frame.
    focused: Option<egui::Id>,
    /// The field that was being typed in then.
    typed_field: Option<egui::Id>,
}

/// Where to go from this project.
#[derive(Clone, Debug)]
pub enum Leave {
    Quit,
    ToStartPage,
    ToProject(PathBuf),
}

impl Editor {
    pub fn new(session: Session) -> Self {
        let mut editor = Self {
            recovery: Recovery::start(&session.project),
            session,
            panels: Panels::default(),
            dialogs: Dialogs::default(),
            imports: Imports::default(),
            leave: None,
            watcher: None,
            focused: None,
            typed_field: None,
        };
        editor.offer_lost_work();
        editor
    }

    pub fn title(&self) -> String {
        let (session, open) = (&self.session, &self.session.tab().open);
        let unsaved = if open.is_unsaved() { "• " } else { "" };
        let deleted = if session.is_deleted(&open.document().path) { " (deleted)" } else { "" };
        let state = match &session.play {
            Some(play) if play.is_paused() => format!(" (paused on step {})", play.world().steps()),
            Some(_) => " (playing)".into(),
            None => String::new(),
        };
        format!(
            "{unsaved}{}{deleted}{state} – {} – Belfry",
            open.document().path.file_name(),
            open.document().settings.name
        )
    }

    pub fn store_views(&self) {
        SceneView::store(&self.session.project, &self.session.scenes);
        self.panels.tutorial.store_place(&self.session.project);
    }

    /// What must go on whether or not the window is drawn. It reads no keys and no pointer.
    pub fn tick(&mut self, ctx: &egui::Context) {
        self.hear_watcher(ctx);
        self.follow_imports(ctx);
        if ctx.input(|input| input.viewport().close_requested()) && !self.unsaved_files().is_empty()
        {
            self.ask_to_leave(Leave::Quit);
            // The question is no use in a window that nobody can see.
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(
                egui::UserAttentionType::Critical,
            ));
            ctx.request_repaint();
        }
    }

    /// Takes the place of [`Editor::show`] while the window is hidden. The game waits, in silence.
    pub fn tick_hidden(&mut self) {
        self.session.play.iter_mut().for_each(Play::suspend);
        self.session.make_sounds();
        self.keep_unsaved();
    }

    pub fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Leave> {
        let ctx = ui.ctx().clone();
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.add_file(file.path());
        }
        self.panels.tutorial.keep_place(&ctx, &mut self.session);
        self.hear_keys(&ctx);
        if let Some(play) = &mut self.session.play {
            play.advance(ctx.input(|input| input.time), &mut self.session.console);
        }

        self.tend_tuning(&ctx, preferences);
        self.show_panels(ui, preferences);
        self.show_dialog(&ctx);
        self.imports.show_progress(&ctx);

        while !self.session.requests.is_empty() {
            for request in std::mem::take(&mut self.session.requests) {
                self.carry_out(request, &ctx, preferences);
            }
            ctx.request_repaint();
        }
        self.end_gesture(&ctx);
        self.panels.profiler.end_frame(&mut self.session);
        self.session.make_sounds();
        self.tend_tuning(&ctx, preferences);
        if self.session.play.as_ref().is_some_and(|play| !play.is_paused() || play.is_seeking()) {
            ctx.request_repaint();
        }
        self.keep_unsaved();
        self.leave.take()
    }

    fn hear_watcher(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        let watcher = self.watcher.get_or_insert_with(|| {
            Watcher::start(&session.project, ctx.clone()).inspect_err(|error| {
                session.report(Message::new(
                    Severity::Warning,
                    format!("Files changed outside won't reload by themselves: {error}"),
                ));
            })
        });
        let Ok(watcher) = watcher else { return };
        let News { mut changed, rescan, errors } = watcher.poll(&session.project, ctx);
        for error in errors {
            let text = format!("Some files changed outside may not reload by themselves: {error}");
            session.report(Message::new(Severity::Warning, text));
        }
        if rescan {
            let now = session.project.entries().into_iter().map(|(path, _)| path);
            changed.extend(session.entries.keys().cloned().chain(now).chain(Settings::path()));
        }
        if !changed.is_empty() {
            self.files_changed(&changed);
        }
    }

    fn hear_keys(&mut self, ctx: &egui::Context) {
        let session = &mut self.session;
        session.read_game_input(ctx);
        let viewport = self.panels.viewport.canvas().map(|canvas| canvas.rect);
        self.panels.painter.hear(ctx, session, viewport, !self.dialogs.is_open());
        if self.dialogs.is_open() {
            return;
        }
        // Esc has already taken the keyboard from a text box, so the last frame says whether one had it.
        let busy = ctx.text_edit_focused()
            || egui::Popup::is_any_open(ctx)
            || ctx.input(|input| input.pointer.any_down());
        if ctx.input(|input| input.key_pressed(Key::Escape))
            && !session.tab_mut().open.history.cancel()
            && !busy
            && self.focused.is_none()
        {
            session.request(Request::Run(Command::SelectNone));
        }
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.panels.assets.release_keys();
        }
        for command in commands::take_shortcuts(ctx, busy) {
            if !self.panels.assets.take_key(session, command) {
                session.request(Request::Run(command));
            }
        }
        if let Some(text) = commands::take_paste(ctx).filter(|_| !busy) {
            self.paste(&text);
        }
    }

    fn show_panels(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let backdrop =
            if self.session.is_playing() { theme::PLAY_BACKDROP } else { theme::BACKDROP };
        let frame = egui::Frame::NONE.fill(backdrop);
        let bar = |panel: Panel, height| {
            panel
                .frame(frame.inner_margin(Margin::symmetric(8, 0)))
                .exact_size(height)
                .show_separator_line(false)
        };
        let commands = bar(Panel::top("top bar"), 36.0)
            .show(ui, |ui| panels::top_bar::show(ui, self, preferences))
            .inner;
        self.session.requests.extend(commands.into_iter().map(Request::Run));
        // The status bar is drawn last, so that it tells of this frame.
        let status = bar(Panel::bottom("status bar"), 24.0).show(ui, |ui| ui.max_rect()).inner;

        egui::CentralPanel::no_frame().show(ui, |ui| {
            let dock = ui.max_rect().shrink2(egui::vec2(layout::SIDE_PADDING.into(), 0.0));
            ui.painter().add(widgets::fill_around(dock, ui.max_rect(), backdrop));
            self.panels.problems.refresh(&self.session, ui.ctx());
            let mut viewer = Viewer {
                session: &mut self.session,
                panels: &mut self.panels,
                options: &mut preferences.viewport,
            };
            DockArea::new(&mut preferences.dock)
                .style(layout::style(ui.style(), backdrop))
                .show_leaf_close_all_buttons(false)
                .show_leaf_collapse_buttons(false)
                .tab_context_menus(false)
                .show_inside(ui, &mut viewer);
        });
        let mut status_ui = ui.new_child(egui::UiBuilder::new().id_salt("status").max_rect(status));
        status_ui.set_clip_rect(status);
        panels::status_bar::show(&mut status_ui, &mut self.session, &self.panels);
    }

    fn carry_out(&mut self, request: Request, ctx: &egui::Context, preferences: &mut Preferences) {
        match request {
            Request::Run(command) => self.run(command, ctx, preferences),
            Request::Ask(dialog) => self.dialogs.push(dialog),
            Request::Show(tab) => layout::show(&mut preferences.dock, tab),
            Request::Open(path, position) => self.open_file(&path, position),
            Request::Move { from, to } => {
                let moved = self.move_entry(&from, &to);
                self.session.checked(moved);
            }
        }
    }

    /// An undo step ends when the pointer is up and nobody is still typing in the same field.
    fn end_gesture(&mut self, ctx: &egui::Context) {
        let field = widgets::take_typed_field(ctx);
        let still_typing = field.is_some() && field == self.typed_field;
        (self.focused, self.typed_field) = (ctx.memory(|memory| memory.focused()), field);
        if !still_typing && !ctx.input(|input| input.pointer.any_down()) {
            self.session.tab_mut().open.history.commit();
        }
    }

    pub fn ask_to_leave(&mut self, leave: Leave) {
        match self.unsaved_files() {
            files if files.is_empty() => self.leave = Some(leave),
            files => self.dialogs.push(Dialog::Unsaved { files, leave: Some(leave) }),
        }
    }
}

struct Viewer<'a> {
    session: &'a mut Session,
    panels: &'a mut Panels,
    options: &'a mut ViewportOptions,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        let title = tab.about().0;
        match (tab, self.panels.problems.count()) {
            (Tab::Problems, count @ 1..) => {
                egui::RichText::new(format!("{title} ({count})")).color(theme::WARNING).into()
            }
            (Tab::Takes, _) if let count @ 1.. = tuning::takes::broken(self.session) => {
                egui::RichText::new(format!("{title} ({count})")).color(theme::ERROR).into()
            }
            (Tab::Code, _) if self.panels.code.unsaved().next().is_some() => {
                format!("{title} •").into()
            }
            _ => title.into(),
        }
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        let (title, help) = tab.about();
        response.widget_info(|| WidgetInfo::labeled(Role::Tab, true, title));
        response.clone().on_hover_text(format!("{help} Drag the tab to move the panel."));
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let Self { session, panels, options } = self;
        match tab {
            Tab::Hierarchy => panels.hierarchy.show(ui, session),
            Tab::History => panels::history::show(ui, session),
            Tab::Viewport => panels.viewport.show(ui, session, options, &mut panels.painter),
            Tab::Code => panels.code.show(ui, session),
            Tab::Settings => panels::settings::show(ui, session),
            Tab::Inspector => panels.inspector.show(ui, session),
            Tab::Tilemap => panels.painter.show(ui, session),
            Tab::Assets => panels.assets.show(ui, session),
            Tab::Console => panels::messages::console(ui, session),
            Tab::Profiler => panels.profiler.show(ui, session),
            Tab::Plots => tuning::plots::show(ui, session),
            Tab::Takes => tuning::takes::show(ui, session),
            Tab::Problems => panels.problems.show(ui, session),
            Tab::Tutorial => crate::tutorial::show(ui, session, panels),
        }
    }

    fn clear_background(&self, tab: &Tab) -> bool {
        *tab != Tab::Viewport
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        matches!(tab, Tab::Settings | Tab::Plots | Tab::Takes | Tab::Profiler | Tab::Tutorial)
    }

    fn on_close(&mut self, _: &mut Tab) -> OnCloseResponse {
        self.session.request(Request::Show(Tab::Viewport));
        OnCloseResponse::Close
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
