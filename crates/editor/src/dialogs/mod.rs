//! Questions that hold the editor up until they are answered, one at a time. Each is a function
//! that shows it, acts on the session, and returns true once it is answered.

mod backups;
mod export;
mod import;
mod merging;
mod naming;
mod parts;
mod recovering;
mod saving;
mod sides;
mod text_level;

use std::collections::VecDeque;

use belfry_edit::recovery::LostWork;
use belfry_scene::{AssetPath, Backup};
use egui::{Align2, Context, Modal, Ui};
pub use export::ExportDialog;
pub use merging::{MergeAnswer, ask_before_opening};
pub use naming::Naming;
pub use parts::{Answer, CANCEL, Prompt, answers, heading};

use crate::{
    forms,
    session::{Command, Leave, PendingMerge, Question, Request, Session, TextLevel, adding},
    widgets::{self, Choice},
};

pub enum Dialog {
    Name(Naming, Prompt),
    /// With no `leave`, it is about closing the current scene.
    Unsaved {
        files: Vec<AssetPath>,
        leave: Option<Leave>,
    },
    /// `save` is the command that ran into it, to be run again.
    Conflict {
        path: AssetPath,
        save: Option<Command>,
    },
    SaveFailed {
        cause: String,
        save: Command,
    },
    Merge(Box<PendingMerge>),
    MergeDriver,
    Backups(Vec<(AssetPath, Backup)>),
    TextLevel(Box<TextLevel>),
    Import(Box<import::ImportDialog>),
    Export(Box<ExportDialog>),
    Recover(Vec<LostWork>),
    Palette(Vec<Choice<Request>>),
    AddNode,
    AddComponent,
}

impl Dialog {
    pub fn name(naming: Naming, suggested: &str) -> Self {
        Self::Name(naming, Prompt::new(suggested))
    }

    pub fn of_question(question: Question, session: &Session) -> Self {
        match question {
            Question::Conflict { path, save } => Self::Conflict { path, save },
            Question::SaveFailed { cause, save } => Self::SaveFailed { cause, save },
            Question::Merge(merge) => Self::Merge(merge),
            Question::TextLevel(level) => Self::TextLevel(level),
            Question::Import(question) => Self::Import(import::ImportDialog::new(*question).into()),
            Question::RenameVariable(name) => Self::name(Naming::Variable(name.clone()), &name),
            Question::RenameFile(path) => {
                let name = if session.is_folder(&path) { path.file_name() } else { path.stem() };
                Self::name(Naming::Rename(path.clone()), name)
            }
        }
    }

    fn style(&self) -> Style {
        match self {
            Self::Palette(_) | Self::AddNode | Self::AddComponent => Style::List,
            Self::Import(import) => import.style(),
            Self::Merge(_) => Style::Wide,
            Self::Export(export) if export.is_running() => Style::MustBeAnswered,
            // It opens by itself, perhaps just ahead of a click. After Esc, Save asks again.
            Self::Conflict { save: None, .. } => Style::Unbidden,
            Self::Conflict { save: Some(_), .. }
            | Self::Name(..)
            | Self::Unsaved { .. }
            | Self::SaveFailed { .. }
            | Self::MergeDriver
            | Self::Backups(_)
            | Self::TextLevel(_)
            | Self::Export(_)
            | Self::Recover(_) => Style::Plain,
        }
    }

    /// Returns true once it is answered.
    fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        match self {
            Self::Name(naming, name) => naming::ask_for_name(ui, session, naming, name),
            Self::Unsaved { files, leave } => saving::ask_about_unsaved(ui, session, files, leave),
            Self::Conflict { path, save } => saving::ask_about_conflict(ui, session, path, *save),
            Self::SaveFailed { cause, save } => {
                saving::ask_to_save_again(ui, session, cause, *save)
            }
            Self::Merge(merge) => merging::ask_in_session(ui, session, merge),
            Self::MergeDriver => merging::offer_driver(ui, session),
            Self::Backups(backups) => backups::ask_for_backup(ui, session, backups),
            Self::TextLevel(level) => text_level::ask_for_text_level(ui, session, level),
            Self::Import(import) => import.show(ui, session),
            Self::Export(export) => export.show(ui, session),
            Self::Recover(lost) => recovering::ask_about_lost_work(ui, session, lost),
            Self::Palette(choices) => widgets::choose(ui, choices.clone())
                .map(|request| session.request(request))
                .is_some(),
            Self::AddNode => widgets::choose(ui, forms::node_choices(session))
                .map(|kind| adding::add_node(session, kind))
                .is_some(),
            Self::AddComponent => widgets::choose(ui, forms::component_choices(session))
                .map(|owner| adding::add_component(session, &owner))
                .is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Style {
    Plain,
    /// Esc and a click outside don't close it.
    MustBeAnswered,
    /// Esc closes it, and a click outside doesn't.
    Unbidden,
    /// For a table. A stray click outside doesn't close it, and lose the answers; Esc does.
    Wide,
    List,
    /// As `Wide`, and fills most of the window.
    Large,
}

/// Shows `contents` over the whole window. Also returns whether it was dismissed.
fn modal<T>(
    ctx: &Context,
    id: egui::Id,
    style: Style,
    contents: impl FnOnce(&mut Ui) -> T,
) -> (T, bool) {
    let (margin, width) = match style {
        Style::Plain | Style::MustBeAnswered | Style::Unbidden => (18, 400.0),
        Style::Wide => (18, 620.0),
        Style::List => (8, 560.0),
        Style::Large => (18, (ctx.content_rect().width() - 100.0).clamp(560.0, 1400.0)),
    };
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(margin);
    let top = if style == Style::Large { 0.04 } else { 0.18 };
    let area = Modal::default_area(id)
        .anchor(Align2::CENTER_TOP, [0.0, ctx.content_rect().height() * top]);
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    let dismissed = match style {
        Style::Plain | Style::List => shown.should_close(),
        Style::Large | Style::Wide | Style::Unbidden => {
            !shown.backdrop_response.clicked() && shown.should_close()
        }
        Style::MustBeAnswered => false,
    };
    (shown.inner, dismissed)
}

#[derive(Default)]
pub struct Dialogs(VecDeque<Dialog>);

impl Dialogs {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// A question that is waiting already isn't asked twice.
    pub fn push(&mut self, dialog: Dialog) {
        self.0.retain(|waiting| match (waiting, &dialog) {
            (Dialog::Conflict { path, .. }, Dialog::Conflict { path: again, .. }) => path != again,
            (Dialog::Merge(merge), Dialog::Merge(again)) => merge.path != again.path,
            _ => std::mem::discriminant(waiting) != std::mem::discriminant(&dialog),
        });
        self.0.push_back(dialog);
    }

    pub fn show(&mut self, ctx: &Context, session: &mut Session) {
        let Some(dialog) = self.0.front_mut() else { return };
        let style = dialog.style();
        // An area is first placed by the size that it last had, so each size has its own.
        let id = egui::Id::unique(("dialog", std::mem::discriminant(dialog), style));
        let (answered, dismissed) = modal(ctx, id, style, |ui| dialog.show(ui, session));
        if answered || dismissed {
            self.0.pop_front();
            ctx.request_repaint();
        }
    }
}
