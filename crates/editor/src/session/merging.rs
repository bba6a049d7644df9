//! Files that git has left with conflict marks, and the offer to have git merge through Belfry.

use belfry_edit::EditError;
use belfry_merge::{
    Choices, ConflictId, MarkedFile, Outcome, Side,
    git::{self, DriverStatus},
    marked_files,
};
use belfry_scene::{AssetPath, FileError, Project};

use super::{Message, Question, Session, Severity};
use crate::log::Logged;

/// In `.belfry`, once someone has asked not to be offered the merge driver.
const DECLINED_FILE: &str = "no-merge-driver";

/// A file in which both sides changed one thing, and the answers so far.
#[derive(Clone)]
pub struct PendingMerge {
    pub path: AssetPath,
    pub file: MarkedFile,
    pub outcome: Outcome,
    /// Why the last thing that was tried failed.
    pub error: Option<FileError>,
    marked_text: String,
    choices: Choices,
}

/// What came of looking for marks.
#[derive(Default)]
pub struct Merges {
    pub pending: Vec<PendingMerge>,
    /// For the Console.
    pub messages: Vec<Message>,
}

impl Merges {
    /// Merges and saves each of `paths` that has marks and needs no answer.
    pub fn start(project: &Project, paths: impl IntoIterator<Item = AssetPath>) -> Self {
        let mut merges = Self::default();
        for path in marked_files(project, paths) {
            match PendingMerge::load(project, path) {
                Ok(merge) if merge.is_answered() => {
                    merges.messages.push(merge.save(project).unwrap_or_else(Message::from))
                }
                Ok(merge) => merges.pending.push(merge),
                Err(error) => merges.messages.push(Message {
                    detail: "So its conflict marks can't be merged.".into(),
                    ..error.into()
                }),
            }
        }
        merges
    }
}

impl PendingMerge {
    fn load(project: &Project, path: AssetPath) -> Result<Self, FileError> {
        let (marked_text, choices) = (project.read_text(&path)?, Choices::all(Side::Ours));
        let file = MarkedFile::load(project, &path)?;
        let outcome = file.merge.resolve(&choices)?;
        Ok(Self { path, file, outcome, error: None, marked_text, choices })
    }

    pub fn picked(&self, conflict: &ConflictId) -> Option<Side> {
        self.choices.picked.get(conflict).copied()
    }

    pub fn is_answered(&self) -> bool {
        self.outcome.conflicts.iter().all(|conflict| self.picked(&conflict.id).is_some())
    }

    pub fn pick(&mut self, conflict: ConflictId, side: Side) {
        self.choices.picked.insert(conflict, side);
        self.resolve();
    }

    pub fn pick_all(&mut self, side: Side) {
        self.choices = Choices::all(side);
        self.resolve();
        self.choices.picked.extend(self.outcome.conflicts.iter().map(|it| (it.id.clone(), side)));
    }

    fn resolve(&mut self) {
        let outcome = self.file.merge.resolve(&self.choices);
        self.error = outcome.map(|outcome| self.outcome = outcome).err();
    }

    /// Replaces the file, and returns what to tell the user.
    pub fn save(&self, project: &Project) -> Result<Message, FileError> {
        let name = Project::name_from_top(&self.path);
        if project.read_text(&self.path).ok().as_ref() != Some(&self.marked_text) {
            let text = format!("{name} has changed on the disk meanwhile, so it is left as it is.");
            return Ok(Message::new(Severity::Warning, text));
        }
        project.write(&[(self.path.clone(), &self.outcome.text)])?;
        let text = format!("Merged {name}. Tell git with `git add`.");
        let (severity, detail) = match self.file.lacks_base() {
            true => (Severity::Warning, "What only one side had is kept: look it over."),
            false => (Severity::Info, "The version with the marks is among the backups."),
        };
        Ok(Message { detail: detail.into(), ..Message::new(severity, text) })
    }

    /// What the Console keeps, in case the question is put off.
    pub fn reminder(&self) -> Message {
        let name = Project::name_from_top(&self.path);
        let text = format!("Both sides of a git merge changed {name}. Open it to choose.");
        Message::new(Severity::Warning, text)
    }
}

pub(super) fn should_offer_driver(project: &Project) -> bool {
    !project.local_file(DECLINED_FILE).is_ok_and(|file| file.exists())
        && git::driver_status(project) == DriverStatus::Unregistered
}

impl Session {
    /// Merges those of `paths` that have conflict marks. Returns the ones that wait for answers.
    pub(super) fn merge_marked(
        &mut self,
        paths: impl IntoIterator<Item = AssetPath>,
    ) -> Vec<AssetPath> {
        let Merges { pending, messages } = Merges::start(&self.project, paths);
        messages.into_iter().for_each(|message| self.report(message));
        let ask = |merge: PendingMerge| {
            let path = merge.path.clone();
            self.report(merge.reminder());
            self.ask(Question::Merge(merge.into()));
            path
        };
        pending.into_iter().map(ask).collect()
    }

    pub(crate) fn register_merge_driver(&mut self) -> Result<(), EditError> {
        let program = belfry_player::desktop::this_program().map_err(|error| error.to_string())?;
        git::register_driver(&self.project, &program).map_err(|error| error.to_string())?;
        self.offers_merge_driver = false;
        let text = "Git now merges this project's files through Belfry. Commit .gitattributes if it has changed.";
        self.report(Message::new(Severity::Info, text));
        Ok(())
    }

    pub(crate) fn decline_merge_driver(&mut self) {
        self.offers_merge_driver = false;
        let file = self.project.make_room_for_local(DECLINED_FILE);
        file.and_then(|file| std::fs::write(file, "")).log_error("can't note the answer");
    }
}
