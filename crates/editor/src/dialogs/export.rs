//! File ▸ Export game: choosing a target and a folder, the export's progress, and how it went.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, TryRecvError},
    },
};

use belfry_ship::{ExportError, Exported, MissingPlayer, Output, Progress, Target};
use egui::{ProgressBar, Ui};
use lucide_icons::Icon;

use super::{Answer, CANCEL, Prompt, answers, heading, parts::answers_with};
use crate::{
    background,
    session::{Message, Scenes, Session, Severity},
    theme,
    widgets::{self, Described},
};

pub struct ExportDialog {
    target: Target,
    /// From the project's top, unless it is a full path.
    folder: Prompt,
    wants_zip: bool,
    missing: Vec<(Target, MissingPlayer)>,
    stage: Stage,
}

enum Stage {
    Asking,
    Running(Arc<Mutex<Progress>>, Receiver<Result<Exported, ExportError>>),
    Done(Exported),
}

fn usual_folder(target: Target) -> String {
    format!("export/{target}")
}

fn about(target: Target) -> (Icon, &'static str) {
    match target {
        Target::Web => (
            Icon::Globe,
            "A page that plays in a browser. Upload the zip to itch.io, or the folder to GitHub Pages.",
        ),
        Target::Windows => (
            Icon::AppWindow,
            "An .exe for 64-bit Windows 10 and later, with the game's files beside it.",
        ),
        Target::Linux => (Icon::Terminal, "A program for Linux, with the game's files beside it."),
        Target::MacOs => {
            (Icon::Laptop, "A program for Macs like this one, with the game's files beside it.")
        }
    }
}

impl ExportDialog {
    pub fn new(session: &Session) -> Self {
        let why_missing =
            |target| Some((target, session.export_options(target).ok()?.1.find(target).err()?));
        let missing: Vec<_> = Target::offered().filter_map(why_missing).collect();
        let lacks_web = missing.iter().any(|(target, _)| *target == Target::Web);
        let target = if lacks_web { Target::THIS_SYSTEM } else { Target::Web };
        let folder = Prompt::new(&usual_folder(target));
        Self { target, folder, wants_zip: true, missing, stage: Stage::Asking }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running(..))
    }

    /// Returns true once it is over.
    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        match &self.stage {
            Stage::Asking => return self.ask(ui, session),
            Stage::Done(exported) => return show_result(ui, session, exported),
            Stage::Running(progress, outcome) => {
                let Progress { share, doing } =
                    progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
                heading(ui, &format!("Exporting for {}", self.target.label()), &doing);
                ui.add(ProgressBar::new(share).desired_height(6.0).fill(theme::ACCENT));
                match outcome.try_recv() {
                    Ok(outcome) => self.finish(session, outcome),
                    Err(TryRecvError::Empty) => {}
                    Err(TryRecvError::Disconnected) => {
                        self.refuse("The export failed; Help ▸ Log says why.")
                    }
                }
            }
        }
        ui.ctx().request_repaint_after_secs(0.05);
        false
    }

    fn ask(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        heading(
            ui,
            "Export the game",
            "Saves your edits, then writes a game that runs without Belfry.",
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(10.0, 5.0);
            for target in Target::offered() {
                let (icon, help) = about(target);
                if widgets::flat(ui, Some(icon), target.label(), self.target == target, help)
                    .clicked()
                {
                    let is_usual = self.folder.text == usual_folder(self.target);
                    self.folder = Prompt::new(&if is_usual {
                        usual_folder(target)
                    } else {
                        self.folder.text.clone()
                    });
                    self.target = target;
                }
            }
        });
        widgets::note(ui, about(self.target).1, theme::TEXT_SOFT);
        let is_ready = self.show_missing_player(ui);
        ui.add_space(6.0);
        ui.label("Folder");
        let help = "A new or empty folder, or an earlier export to bring up to date. A plain name is inside the project.";
        let entered = self.folder.show(ui, "Folder", help);
        ui.add_space(4.0);
        widgets::outline_tick_boxes(ui);
        let (label, help) = (
            "Make a zip too",
            "Writes the folder's files as one zip beside it, to upload or send.",
        );
        ui.checkbox(&mut self.wants_zip, label).described(label, help);

        let buttons = [
            (Answer::Main, "Export", "Writes the game to that folder. (Enter)"),
            CANCEL,
            (Answer::Other, "Browse…", "Picks the folder in your system's dialog."),
        ];
        match answers_with(ui, &buttons, is_ready).or(entered.filter(|_| is_ready)) {
            // A save that fails asks its own question.
            Some(Answer::Main) if !session.save(Scenes::ForExport) => return true,
            Some(Answer::Main) => self.start(ui.ctx(), session),
            Some(Answer::Other) => {
                let picker = rfd::FileDialog::new().set_directory(session.project.root());
                if let Some(picked) = picker.pick_folder() {
                    self.folder.text = picked.display().to_string();
                }
            }
            Some(Answer::Cancel) => return true,
            None => {}
        }
        false
    }

    /// Says whether the game can be exported all the same.
    fn show_missing_player(&self, ui: &mut Ui) -> bool {
        let Some((target, missing)) = self.missing.iter().find(|(it, _)| *it == self.target) else {
            return true;
        };
        let can_stand_in = *target == Target::THIS_SYSTEM;
        let result = if can_stand_in {
            "The program will be a copy of Belfry, which is larger"
        } else {
            "It can't be exported yet"
        };
        widgets::note(ui, format!("{result}: {missing}."), theme::WARNING);
        can_stand_in
    }

    fn start(&mut self, ctx: &egui::Context, session: &Session) {
        let (options, players) = match session.export_options(self.target) {
            Ok(found) => found,
            Err(error) => return self.refuse(error),
        };
        let (project, progress) = (session.project.clone(), Arc::<Mutex<Progress>>::default());
        let output = Output::new(project.root().join(self.folder.text.trim()), self.wants_zip);
        let shared = progress.clone();
        let outcome = background::spawn(ctx, move || {
            let report = &mut |now| *shared.lock().unwrap_or_else(PoisonError::into_inner) = now;
            Some(belfry_ship::export(&project, &options, &players, &output, report))
        });
        self.stage = Stage::Running(progress, outcome);
    }

    fn finish(&mut self, session: &mut Session, outcome: Result<Exported, ExportError>) {
        let exported = match outcome {
            Ok(exported) => exported,
            Err(error) => return self.refuse(session.report_export_error(error)),
        };
        for warning in &exported.warnings {
            session.report(Message { severity: Severity::Warning, ..warning.clone().into() });
        }
        for (file, bytes) in exported.entry.iter().chain(&exported.zip) {
            let said = format!("Exported {} ({}).", file.display(), size_text(*bytes));
            session.report(Message::new(Severity::Info, said));
        }
        self.stage = Stage::Done(exported);
    }

    fn refuse(&mut self, cause: impl ToString) {
        self.folder.submit(|_| Err(cause));
        self.stage = Stage::Asking;
    }
}

fn show_result(ui: &mut Ui, session: &mut Session, exported: &Exported) -> bool {
    heading(
        ui,
        "The game is exported",
        &format!("It has {}.", widgets::counted(exported.files, "file")),
    );
    let folder_of = |file: &Path| file.parent().map(PathBuf::from).unwrap_or_default();
    let folder = exported.entry.as_ref().map(|(entry, bytes)| (folder_of(entry), *bytes));
    for (place, bytes) in folder.iter().chain(&exported.zip) {
        let name = place.strip_prefix(session.project.root()).unwrap_or(place).display();
        widgets::note(ui, format!("{name}  ·  {}", size_text(*bytes)), theme::TEXT);
    }
    if !exported.warnings.is_empty() {
        let count = widgets::counted(exported.warnings.len(), "warning");
        widgets::note(ui, format!("The Console has {count}."), theme::WARNING);
    }
    let buttons = [
        (Answer::Main, "Open folder", "Shows the export in your system's file manager."),
        (Answer::Cancel, "Close", "Goes back to the editor. (Esc)"),
    ];
    let answer = answers(ui, &buttons);
    // The folder that holds the zip holds the other folder too.
    let shown = exported.zip.as_ref().or(exported.entry.as_ref());
    if let Some((file, _)) = shown.filter(|_| answer == Some(Answer::Main)) {
        let opened = open::that_detached(folder_of(file));
        session.checked(opened.map_err(|error| format!("The folder can't be opened: {error}")));
    }
    answer.is_some()
}

fn size_text(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
