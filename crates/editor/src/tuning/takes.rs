//! The Takes panel: which of this scene's takes pass, with the scene as it is being edited.

use std::sync::Arc;

use belfry_runtime::{Failure, Take};
use belfry_scene::{AssetKind, AssetPath, FileError, Position};
use egui::{Rect, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::{Run, Stage, Tune};
use crate::{
    background::Background,
    commands::Command,
    console::Severity,
    layout::Tab,
    session::{Request, Session},
    theme::{self, Look},
    widgets::{self, Row},
};

#[derive(Default)]
pub struct Takes {
    /// Every take of the project, as of this version of its files.
    files: Option<(u64, Arc<Vec<File>>)>,
    verdicts: Background<Stage, Vec<Verdict>>,
    is_current: bool,
}

type File = (AssetPath, Result<Take, FileError>);
/// A take's first failure, if it has any.
type Verdict = (AssetPath, Option<Failure>);

pub(super) fn tend(session: &mut Session, ctx: &egui::Context, stage: &Stage) {
    if session.tuning.takes.files.as_ref().is_none_or(|(seen, _)| *seen != stage.files_version) {
        let paths = session.files().filter(|path| path.kind() == Some(AssetKind::Take));
        let files = paths.map(|path| (path.clone(), Take::load(&session.project, path))).collect();
        session.tuning.takes.files = Some((stage.files_version, Arc::new(files)));
    }
    let (project, scripts, takes) = (&session.project, &session.scripts, &mut session.tuning.takes);
    let files = takes.files.as_ref().map(|(_, files)| files.clone()).unwrap_or_default();
    takes.verdicts.give_up_all_but(Some(stage));
    // During a drag the trails have the other core; these wait for its end.
    if !ctx.input(|input| input.pointer.any_down()) {
        takes.verdicts.ask(ctx, stage.clone(), |stage| {
            let (project, scripts, stage) = (project.clone(), scripts.clone(), stage.clone());
            move |is_wanted| {
                let (scripts, document) = (stage.scripts(&scripts), &stage.document);
                let read =
                    files.iter().filter_map(|(path, take)| Some((path, take.as_ref().ok()?)));
                let judge = |(path, take): (&AssetPath, &Take)| {
                    let failures = take.replay(&project, document.clone(), &scripts, is_wanted)?;
                    Some((path.clone(), failures.into_iter().next()))
                };
                read.filter(|(_, take)| take.scene == document.path).map(judge).collect()
            }
        });
    }
    takes.is_current = takes.verdicts.answer(stage).is_some();
}

impl Takes {
    /// `None` until it has been run in the scene as it is.
    fn verdict(&self, path: &AssetPath) -> Option<Option<&Failure>> {
        self.last_verdict(path).filter(|_| self.is_current)
    }

    fn last_verdict(&self, path: &AssetPath) -> Option<Option<&Failure>> {
        let (_, verdicts) = self.verdicts.latest()?;
        verdicts.iter().find(|(judged, _)| judged == path).map(|(_, failure)| failure.as_ref())
    }
}

/// How many takes the scene as it is fails.
pub fn broken(session: &Session) -> usize {
    let takes = &session.tuning.takes;
    let verdicts = takes.verdicts.latest().filter(|_| takes.is_current);
    verdicts.map_or(0, |(_, all)| all.iter().filter(|(_, failure)| failure.is_some()).count())
}

enum Asked {
    Trails(Run, Option<u64>),
    Replay(Run),
    Edit(AssetPath, Option<Position>),
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    let (takes, scene) = (&session.tuning.takes, session.tab().open.document());
    let Some((_, files)) = &takes.files else { return };
    let is_here =
        |(_, take): &&File| take.as_ref().ok().is_none_or(|take| take.scene == scene.path);
    let mut here: Vec<_> = files.iter().filter(is_here).collect();
    if here.is_empty() {
        return widgets::empty_note(
            ui,
            "This scene has no takes. Play it and choose Save as take: this panel then shows when an edit breaks that run.",
        );
    }
    // Broken ones come first, and keep their places while they are checked again.
    here.sort_by_key(|(path, take)| take.is_ok() && takes.last_verdict(path).flatten().is_none());
    let failed = broken(session) + here.iter().filter(|(_, take)| take.is_err()).count();
    let summary = match takes.is_current {
        true => format!("{} passed, {failed} failed", here.len().saturating_sub(failed)),
        false => "Checking…".into(),
    };
    widgets::note(
        ui,
        summary,
        if takes.is_current && failed > 0 { theme::ERROR } else { theme::TEXT_SOFT },
    );

    let chosen =
        session.tuning.trails.run(scene).filter(|run| run.saved).and_then(|run| run.file.as_ref());
    let mut asked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for file in here {
            asked = row(ui, file, takes.verdict(&file.0), chosen == Some(&file.0)).or(asked.take());
        }
    });
    asked.into_iter().for_each(|asked| carry_out(session, asked));
}

fn row(
    ui: &mut Ui,
    (path, take): &File,
    verdict: Option<Option<&Failure>>,
    selected: bool,
) -> Option<Asked> {
    let error = take.as_ref().err().or(verdict.flatten().map(|failure| &failure.error));
    let (look, detail) = match (error, take) {
        (Some(error), _) => (Look::new(Icon::CircleX, theme::ERROR), error.cause.as_str()),
        (_, take) => {
            let look = match verdict {
                Some(_) => Look::new(Icon::CircleCheck, theme::GOOD),
                None => Look::new(Icon::CircleDashed, theme::TEXT_FAINT),
            };
            (look, take.as_ref().map_or("", |take| &take.about))
        }
    };
    let name = path.stem();
    let row = Row { detail, selected, reserved: 52.0, ..Row::new(name).look(look) }.show(ui);
    if error.is_some() {
        row.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name}: {detail}"))
        });
    }
    let button = |place: f32, icon, label: String, tip| {
        let rect =
            Rect::from_center_size(row.rect.right_center() - vec2(place, 0.0), vec2(22.0, 20.0));
        widgets::icon_button_at(ui, rect, Look::new(icon, theme::TEXT_SOFT), &label, tip).clicked()
    };
    let edit = button(20.0, Icon::FileText, format!("Edit {name}"), "Opens its file in Code.");
    let replay = take.is_ok()
        && button(44.0, Icon::Play, format!("Replay {name}"), "Plays it. Any game key takes over.");
    let clicked = row.on_hover_text(format!("{detail}\nClick to see its trails.").trim()).clicked();
    match take {
        Ok(take) if !edit => {
            let run = || Run::of_file(path.clone(), take.clone());
            let step = verdict.flatten().map(|failure| failure.step);
            replay.then(|| Asked::Replay(run())).or(clicked.then(|| Asked::Trails(run(), step)))
        }
        _ => (edit || clicked).then(|| {
            Asked::Edit(
                path.clone(),
                error.filter(|it| it.file == path.as_str()).and_then(|it| it.position),
            )
        }),
    }
}

fn carry_out(session: &mut Session, asked: Asked) {
    match asked {
        Asked::Edit(path, position) => session.request(Request::Open(path, position)),
        Asked::Replay(run) => replay(session, run),
        Asked::Trails(..) if session.is_playing() => session.say(Severity::Info, STOP_FIRST),
        Asked::Trails(run, step) => {
            let trails = &mut session.tuning.trails;
            trails.choose(run);
            (trails.cursor, trails.hidden, trails.wants_framing) = (step, false, true);
            session.request(Request::Show(Tab::Viewport));
        }
    }
}

/// Plays a run from its start.
pub fn replay(session: &mut Session, run: Run) {
    if session.is_playing() {
        return session.say(Severity::Info, STOP_FIRST);
    }
    session.tuning.trails.choose(run);
    session.request(Request::Run(Command::Tune(Tune::Replay)));
}

const STOP_FIRST: &str = "Stop the game first.";
