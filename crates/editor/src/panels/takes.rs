//! The Takes panel: which of this scene's takes pass, with the scene as it is being edited.

use std::{collections::BTreeMap, sync::Arc};

use belfry_runtime::{Failure, Take};
use belfry_scene::{AssetKind, AssetPath, Document, FileError, Position};
use egui::{Context, Rect, ScrollArea, Ui, WidgetText, vec2};
use lucide_icons::Icon;

use crate::{
    background::Background,
    session::{PanelId, Request, Run, RunInputs, Session, Severity},
    theme::{self, Look},
    traits::{Menu, Panel, PanelInfo, Region},
    widgets::{self, Row},
};

#[derive(Default)]
pub struct Takes {
    /// Every take of the project, as of this version of its files.
    files: Option<(u64, Arc<Vec<File>>)>,
    verdicts: Background<RunInputs, Vec<Verdict>>,
    is_current: bool,
    /// The scene as it was when each last passed, which shows Reach the way that it went.
    passed_in: BTreeMap<AssetPath, Document>,
}

type File = (AssetPath, Result<Take, FileError>);
/// A take's first failure, if it has any.
type Verdict = (AssetPath, Option<Failure>);

impl Panel for Takes {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            id: PanelId::TAKES,
            title: "Takes",
            help: "Saved runs, and which of them the scene now fails.",
            region: Region::Below,
            opens_from: Some(Menu::Game),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        let scene = session.tab().open.document();
        let Some((_, files)) = &self.files else { return };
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
        here.sort_by_key(|(path, take)| {
            take.is_ok() && self.last_verdict(path).flatten().is_none()
        });
        let failed = self.broken() + here.iter().filter(|(_, take)| take.is_err()).count();
        let summary = match self.is_current {
            true => format!("{} passed, {failed} failed", here.len().saturating_sub(failed)),
            false => "Checking…".into(),
        };
        widgets::note(
            ui,
            summary,
            if self.is_current && failed > 0 { theme::ERROR } else { theme::TEXT_SOFT },
        );

        let chosen = session
            .tuning
            .trails
            .run(scene)
            .filter(|run| run.saved)
            .and_then(|run| run.file.as_ref());
        let mut action = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for file in here {
                action =
                    row(ui, file, self.verdict(&file.0), chosen == Some(&file.0)).or(action.take());
            }
        });
        action.into_iter().for_each(|action| run_action(session, action, &self.passed_in));
    }

    fn before_frame(&mut self, ctx: &Context, session: &mut Session) {
        let inputs = &session.run_inputs();
        if self.files.as_ref().is_none_or(|(seen, _)| *seen != inputs.files_version) {
            let paths = session.files().filter(|path| path.kind() == Some(AssetKind::Take));
            let files =
                paths.map(|path| (path.clone(), Take::load(&session.project, path))).collect();
            self.files = Some((inputs.files_version, Arc::new(files)));
        }
        let (project, scripts) = (&session.project, &session.scripts);
        let files = self.files.as_ref().map(|(_, files)| files.clone()).unwrap_or_default();
        self.verdicts.give_up_all_but(Some(inputs));
        // During a drag the trails have the other core; these wait for its end.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.verdicts.ask(ctx, inputs.clone(), |inputs| {
                let (project, scripts, inputs) = (project.clone(), scripts.clone(), inputs.clone());
                move |is_wanted| {
                    let (scripts, document) = (inputs.scripts(&scripts), &inputs.document);
                    let read =
                        files.iter().filter_map(|(path, take)| Some((path, take.as_ref().ok()?)));
                    let judge = |(path, take): (&AssetPath, &Take)| {
                        let failures =
                            take.replay(&project, document.clone(), &scripts, is_wanted)?;
                        Some((path.clone(), failures.into_iter().next()))
                    };
                    read.filter(|(_, take)| take.scene == document.path).map(judge).collect()
                }
            });
        }
        let answer = self.verdicts.answer(inputs);
        if !std::mem::replace(&mut self.is_current, answer.is_some()) {
            let passed = answer.into_iter().flatten().filter(|(_, failure)| failure.is_none());
            self.passed_in.extend(passed.map(|(path, _)| (path.clone(), inputs.document.clone())));
        }
    }

    fn tab_text(&self, _: &Session) -> WidgetText {
        widgets::counted_title(self.info().title, self.broken(), theme::ERROR)
    }
}

impl Takes {
    /// How many takes the scene as it is fails.
    fn broken(&self) -> usize {
        let verdicts = self.verdicts.latest().filter(|_| self.is_current);
        verdicts.map_or(0, |(_, all)| all.iter().filter(|(_, failure)| failure.is_some()).count())
    }

    /// `None` until it has been run in the scene as it is.
    fn verdict(&self, path: &AssetPath) -> Option<Option<&Failure>> {
        self.last_verdict(path).filter(|_| self.is_current)
    }

    fn last_verdict(&self, path: &AssetPath) -> Option<Option<&Failure>> {
        let (_, verdicts) = self.verdicts.latest()?;
        verdicts.iter().find(|(judged, _)| judged == path).map(|(_, failure)| failure.as_ref())
    }
}

enum RowAction {
    Trails(Run, Option<u64>),
    Replay(Run),
    Mend(AssetPath, Take),
    Edit(AssetPath, Option<Position>),
}

fn row(
    ui: &mut Ui,
    (path, take): &File,
    verdict: Option<Option<&Failure>>,
    selected: bool,
) -> Option<RowAction> {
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
    let row = Row { detail, selected, reserved: 76.0, ..Row::new(name).look(look) }.show(ui);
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
    let mend = verdict.flatten().is_some()
        && button(
            68.0,
            Icon::Wrench,
            format!("Mend {name}"),
            "Has Reach find a new way from where this take breaks. Its file stays as it is until you save that.",
        );
    let clicked = row.on_hover_text(format!("{detail}\nClick to see its trails.").trim()).clicked();
    match take {
        Ok(take) if mend => Some(RowAction::Mend(path.clone(), take.clone())),
        Ok(take) if !edit => {
            let run = || Run::of_file(path.clone(), take.clone());
            let step = verdict.flatten().map(|failure| failure.step);
            replay
                .then(|| RowAction::Replay(run()))
                .or(clicked.then(|| RowAction::Trails(run(), step)))
        }
        _ => (edit || clicked).then(|| {
            RowAction::Edit(
                path.clone(),
                error.filter(|it| it.file == path.as_str()).and_then(|it| it.position),
            )
        }),
    }
}

fn run_action(session: &mut Session, action: RowAction, passed_in: &BTreeMap<AssetPath, Document>) {
    match action {
        RowAction::Edit(path, position) => session.request(Request::Open(path, position)),
        RowAction::Replay(run) => session.replay_run(run),
        RowAction::Trails(..) | RowAction::Mend(..) if session.is_playing() => {
            session.say(Severity::Info, "Stop the game first.")
        }
        RowAction::Mend(path, take) => {
            let sound = passed_in.get(&path).cloned();
            session.mend_take(path, take, sound);
        }
        RowAction::Trails(run, step) => {
            let trails = &mut session.tuning.trails;
            trails.choose(run);
            (trails.cursor, trails.hidden, trails.wants_framing) = (step, false, true);
            session.request(Request::Show(PanelId::VIEWPORT));
        }
    }
}
