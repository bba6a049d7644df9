//! One frame of the editor on an open project.

use egui::{Context, Margin, Ui, UiBuilder, ViewportCommand};

use super::{
    dock::{self, Tab},
    dock_view, import_progress, lists,
    preferences::Preferences,
    status_bar, top_bar,
};
use crate::{
    dialogs::{Dialog, Dialogs},
    session::{Leave, Notice, PanelId, Play, Request, Session},
    theme,
    traits::{Panel, Shared},
    widgets,
};

pub struct Editor {
    pub session: Session,
    pub panels: Vec<Shared<dyn Panel>>,
    pub dialogs: Dialogs,
    /// Set once nothing stands in the way of leaving.
    leave: Option<Leave>,
    /// The control that had the keyboard at the end of the last frame.
    pub focused: Option<egui::Id>,
    /// The field that was being typed in then.
    typed_field: Option<egui::Id>,
}

impl Editor {
    pub fn new(mut session: Session) -> Self {
        let (mut dialogs, lost) = (Dialogs::default(), session.find_lost_work());
        if !lost.is_empty() {
            dialogs.push(Dialog::Recover(lost));
        }
        session.notify(Notice::ProjectOpened);
        Self {
            session,
            panels: lists::new_panels(),
            dialogs,
            leave: None,
            focused: None,
            typed_field: None,
        }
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

    /// Stores what is remembered of the project, as it closes.
    pub fn close(&mut self) {
        self.session.store_views();
        self.notify_panels(&Notice::ProjectClosing);
    }

    /// What must go on whether or not the window is drawn. It reads no keys and no pointer.
    pub fn tick(&mut self, ctx: &egui::Context) {
        self.session.poll_watcher(ctx);
        self.session.poll_imports(ctx);
        self.session.poll_previews();
        if ctx.input(|input| input.viewport().close_requested())
            && !self.session.unsaved_files().is_empty()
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
        self.session.play_sounds();
        self.session.keep_unsaved(false);
    }

    pub fn show(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Leave> {
        let ctx = &ui.ctx().clone();
        self.session.thumbnails.install(ctx);
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.session.add_file(file.path());
        }
        self.run_requests(ctx, preferences);
        self.handle_keys(ctx);
        if let Some(play) = &mut self.session.play {
            play.advance(ctx.input(|input| input.time), &mut self.session.console);
        }
        self.session.follow_play();
        self.session.update_trails(ctx);
        for mut panel in self.panels.iter().map(|panel| panel.borrow_mut()) {
            if preferences.dock.find_tab(&Tab(panel.info().id)).is_some() {
                panel.before_frame(ctx, &mut self.session);
            }
        }

        self.show_panels(ui, preferences);
        self.dialogs.show(ctx, &mut self.session);
        if let Some(progress) = self.session.imports.progress() {
            import_progress::show(ctx, progress);
        }

        self.run_requests(ctx, preferences);
        self.end_gesture(ctx);
        let session = &mut self.session;
        self.panels.iter().for_each(|panel| panel.borrow_mut().after_frame(ctx, session));
        session.play_sounds();
        session.update_trails(ctx);
        if session.is_running() || session.play.as_ref().is_some_and(Play::is_seeking) {
            ctx.request_repaint();
        } else if session.imports.is_busy() {
            ctx.request_repaint_after_secs(0.05);
        }
        preferences.viewport = session.viewport.options;
        session.keep_unsaved(self.leave.is_some());
        self.leave.take()
    }

    fn show_panels(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let session = &mut self.session;
        let backdrop = if session.is_playing() { theme::PLAY_BACKDROP } else { theme::BACKDROP };
        let frame = egui::Frame::NONE.fill(backdrop).inner_margin(Margin::symmetric(8, 0));
        let bar = |panel: egui::Panel, height| {
            panel.frame(frame).exact_size(height).show_separator_line(false)
        };
        bar(egui::Panel::top("top bar"), 36.0).show(ui, |ui| top_bar::show(ui, session));
        // The status bar is drawn last, so that it shows this frame's message.
        let status =
            bar(egui::Panel::bottom("status bar"), 24.0).show(ui, |ui| ui.max_rect()).inner;
        egui::CentralPanel::no_frame().show(ui, |ui| {
            dock_view::show(ui, &mut preferences.dock, &self.panels, session, backdrop);
        });
        let mut status_ui = ui.new_child(UiBuilder::new().id_salt("status").max_rect(status));
        status_ui.set_clip_rect(status);
        status_bar::show(&mut status_ui, session);
    }

    /// Runs them in order, and then those that they make.
    fn run_requests(&mut self, ctx: &Context, preferences: &mut Preferences) {
        while !self.session.requests.is_empty() {
            for request in std::mem::take(&mut self.session.requests) {
                self.run_request(request, ctx, preferences);
            }
            ctx.request_repaint();
        }
    }

    fn run_request(&mut self, request: Request, ctx: &Context, preferences: &mut Preferences) {
        let session = &mut self.session;
        match request {
            Request::Run(command) => self.run(command, ctx, preferences),
            Request::Ask(question) => self.dialogs.push(Dialog::of_question(question, session)),
            Request::Show(id) => {
                session.viewport.fills_window &= id == PanelId::VIEWPORT;
                dock::show(&mut preferences.dock, id)
            }
            Request::Open(path, position) => session.open_file(&path, position),
            Request::Move { from, to } => {
                let moved = session.move_entry(&from, &to);
                session.checked(moved);
            }
            Request::Notify(notice) => self.notify_panels(&notice),
            Request::CopyText(text) => ctx.copy_text(text),
            Request::Leave(leave) => self.leave = Some(leave),
        }
    }

    fn notify_panels(&mut self, notice: &Notice) {
        self.panels.iter().for_each(|panel| panel.borrow_mut().notice(notice, &mut self.session));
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
        match self.session.unsaved_files() {
            files if files.is_empty() => self.leave = Some(leave),
            files => self.dialogs.push(Dialog::Unsaved { files, leave: Some(leave) }),
        }
    }
}
