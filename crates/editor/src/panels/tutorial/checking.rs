//! Check it works: the button, and what it found.

use std::sync::mpsc::{Receiver, TryRecvError};

use belfry_scene::{AssetPath, Document, FileError};
use belfry_tutorial::{ChapterNumber, Finding, Part, Report, Tutorial, Work, page};
use egui::{Color32, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::watching;
use crate::{
    background,
    session::Session,
    theme::{self, Look},
    widgets,
};

#[derive(Default)]
pub struct Checking {
    /// The takes are played on another thread.
    running: Option<Receiver<Result<Report, FileError>>>,
    outcome: Option<Result<Report, FileError>>,
    checked: Option<Checked>,
}

/// All that a verdict depends on.
struct Checked {
    /// Each scene that was open, or has been opened since, as it was then.
    documents: Vec<Document>,
    scripts_version: u64,
    unsaved_texts: Vec<(AssetPath, String)>,
}

impl Checked {
    fn now(session: &Session) -> Self {
        Self {
            documents: session.scenes.iter().map(|tab| tab.open.document().clone()).collect(),
            scripts_version: session.scripts_version,
            unsaved_texts: session
                .texts
                .unsaved()
                .map(|(path, text)| (path.clone(), text.into()))
                .collect(),
        }
    }

    /// Opening another scene, as a click on a finding may, changes nothing.
    fn is_stale(&mut self, session: &Session) -> bool {
        let now = Self::now(session);
        for document in &now.documents {
            if self.documents.iter().all(|it| it.path != document.path) {
                self.documents.push(document.clone());
            }
        }
        self.documents.iter().any(|it| !now.documents.contains(it))
            || (self.scripts_version, &self.unsaved_texts)
                != (now.scripts_version, &now.unsaved_texts)
    }
}

/// What saving every open scene would write.
fn unsaved_files(session: &Session) -> Vec<(AssetPath, String)> {
    let edits = session.scenes.iter().filter_map(|tab| tab.open.edits());
    edits.flat_map(|it| it.changed_texts()).collect()
}

impl Checking {
    /// `room` is the panel's height. Returns the finding that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        chapter: ChapterNumber,
        room: f32,
    ) -> Option<Finding> {
        match self.running.as_ref().map(Receiver::try_recv) {
            Some(Ok(outcome)) => (self.running, self.outcome) = (None, Some(outcome)),
            Some(Err(TryRecvError::Disconnected)) => self.running = None,
            _ => {}
        }
        ui.horizontal(|ui| {
            let tip = "Compares your work, saved or not, with this chapter, and plays the chapter's takes on it.";
            if widgets::primary(ui, "Check it works", tip).clicked() && self.running.is_none() {
                self.start(ui.ctx(), chapter, session);
            }
            watching::button(ui, session, chapter);
        });
        let is_stale = self.checked.as_mut().is_some_and(|it| it.is_stale(session));
        self.verdict(ui, is_stale);
        ui.multiply_opacity(if is_stale { 0.6 } else { 1.0 });
        let findings = self.outcome.as_ref()?.as_ref().ok()?.findings.as_slice();
        let list = ScrollArea::vertical().id_salt("findings").max_height(room * 0.4);
        let rows = |ui: &mut Ui| findings.iter().filter(|it| finding_row(ui, it)).last();
        let list = Some(list.min_scrolled_height(room * 0.4)).filter(|_| !findings.is_empty())?;
        list.show(ui, rows).inner.cloned()
    }

    fn start(&mut self, ctx: &egui::Context, chapter: ChapterNumber, session: &Session) {
        let work = Work {
            project: session.project.clone(),
            document: session.tab().open.document().clone(),
            scripts: session.texts.with_unsaved(&session.scripts),
        };
        let unsaved = match chapter.part() {
            Part::Tower => Vec::new(),
            Part::Course => unsaved_files(session),
        };
        let check = move || {
            Some(
                work.with_unsaved(unsaved).and_then(|it| Tutorial::built_in()?.check(chapter, &it)),
            )
        };
        self.checked = Some(Checked::now(session));
        self.running = Some(background::spawn(ctx, check));
    }

    fn verdict(&mut self, ui: &mut Ui, is_stale: bool) {
        let (text, color) = match &self.outcome {
            _ if self.running.is_some() => ("Checking…".into(), theme::TEXT_SOFT),
            None => return,
            Some(_) if is_stale => ("Changed since. Check again.".into(), theme::TEXT_SOFT),
            Some(Err(error)) => (error.to_string(), theme::ERROR),
            Some(Ok(report)) if report.findings.is_empty() => (report.verdict(), theme::GOOD),
            Some(Ok(report)) => (report.verdict(), theme::WARNING),
        };
        let hide = |ui: &mut Ui| {
            widgets::icon_button(ui, Icon::X, "Hide the result", "Gives its room back to the page.")
        };
        let label = |ui: &mut Ui| ui.add(egui::Label::new(egui::RichText::new(text).color(color)));
        if egui::Sides::new().shrink_left().truncate().show(ui, label, hide).1.clicked() {
            *self = Self::default();
        }
    }
}

/// Says whether it was clicked.
fn finding_row(ui: &mut Ui, finding: &Finding) -> bool {
    const ICON_WIDTH: f32 = 24.0;
    let mut job = widgets::prose::job(&page::with_names(&finding.text), 12.5);
    job.wrap.max_width = ui.available_width() - ICON_WIDTH - 10.0;
    let galley = ui.painter().layout_job(job);
    let size = vec2(ui.available_width(), galley.size().y + 4.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &finding.text));
    let leads = finding.spot.is_some();
    if leads && (response.hovered() || response.has_focus()) {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::FIELD);
    }
    let look = Look::new(Icon::TriangleAlert, theme::WARNING);
    widgets::paint_icon(ui, rect.min + vec2(11.0, 11.0), look, 13.0);
    ui.painter().galley(rect.min + vec2(ICON_WIDTH, 2.0), galley, Color32::WHITE);
    leads && response.on_hover_text("Click to go there.").clicked()
}
