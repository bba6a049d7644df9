//! Updating scenes from the files that they are linked to: on the disk, in their tabs and in Play.

use belfry_edit::OpenScene;
use belfry_import::{Choices, Link, Plan, Update, Updated};
use belfry_scene::{AssetPath, Document, FileError, Project, carry_over};

use super::importing::ImportMatter;
use crate::{
    log::Logged,
    session::{Message, Session, Severity},
};

/// The links that need an update: all of them, or the one of that name.
pub(super) fn stale(project: &Project, only: Option<&str>) -> Result<Vec<Link>, FileError> {
    let (choices, all) = (Choices::load(project)?, Link::all(project).into_iter());
    let mut links = match only {
        Some(name) => all.flatten().filter(|it| it.name() == name).collect(),
        None => all.collect::<Result<Vec<_>, _>>()?,
    };
    links.retain(|it| it.is_stale(project, &choices));
    Ok(links)
}

/// The files of an open scene that an update has changed, as that scene is to have them.
fn merged_texts(
    open: &OpenScene,
    updated: &Updated,
    project: &Project,
) -> Result<Vec<(AssetPath, String)>, FileError> {
    let (unsaved, mut texts) = (open.unsaved_texts(), Vec::new());
    for path in open.document().files() {
        let text = match unsaved.iter().find(|it| it.0 == path) {
            Some(edited) => updated.unsaved.get(edited).cloned(),
            None => updated.files.contains(&path).then(|| project.read_text(&path)).transpose()?,
        };
        texts.extend(text.map(|text| (path, text)));
    }
    Ok(texts)
}

impl Session {
    pub(super) fn begin_update(&mut self, plan: Plan) {
        let unsaved = Vec::from_iter(self.scenes.iter().flat_map(|tab| tab.open.unsaved_texts()));
        match Update::new(plan, &self.project, &unsaved) {
            Ok(update) if update.conflicts().is_empty() => self.finish_update(&update),
            Ok(update) => self.ask_about_import(ImportMatter::Conflicts(update.into())),
            Err(error) => self.update_failed(error),
        }
    }

    pub(super) fn update_failed(&mut self, error: FileError) {
        self.report(Message { detail: "Nothing was updated from it.".into(), ..error.into() });
    }

    pub(crate) fn finish_update(&mut self, update: &Update) {
        if let Err(error) = self.take_update(update) {
            self.update_failed(error);
        }
    }

    fn take_update(&mut self, update: &Update) -> Result<(), FileError> {
        let source = update.link().source(&self.project);
        let source = source.file_name().unwrap_or_default().to_string_lossy();
        let elsewhere = self.play.as_ref().filter(|it| !it.edits.is_in_first_scene(it.view()));
        let visited = elsewhere.and_then(|it| self.saved_scene(&it.view().path));
        let updated = update.write(&self.project)?;
        for index in 0..self.scenes.len() {
            let texts = merged_texts(&self.scenes[index].open, &updated, &self.project)?;
            self.reloading(index, |open| {
                open.take_merged(&format!("Update from {source}"), &texts)
            })
            .transpose()?;
        }
        self.files_changed(&updated.files.iter().cloned().collect());
        if updated.files.is_empty() && updated.unsaved.is_empty() {
            self.say(Severity::Info, format!("Nothing here changes with {source}."));
            return Ok(());
        }
        self.update_play(&updated, visited);
        for warning in updated.imported.warnings {
            if self.imports.warnings.insert(warning.clone()) {
                self.report(Message::new(Severity::Warning, warning));
            }
        }
        let names = Vec::from_iter(updated.files.iter().map(AssetPath::file_name));
        self.report(Message {
            detail: names.join(", "),
            ..Message::new(Severity::Info, format!("Updated from {source}."))
        });
        Ok(())
    }

    fn saved_scene(&self, path: &AssetPath) -> Option<Document> {
        self.project.load(path).and_then(|it| it.whole()).or_log("can't load a linked scene")
    }

    /// `visited` is the scene that the game has gone on to, as it was before the update.
    fn update_play(&mut self, updated: &Updated, visited: Option<Document>) {
        if !self.is_playing() {
            return;
        }
        let first = self.tab().open.document();
        let paths = updated.imported.scenes.iter().chain(&updated.imported.worlds);
        let scenes = Vec::from_iter(paths.filter_map(|it| {
            if *it == first.path { Some(first.clone()) } else { self.saved_scene(it) }
        }));
        let Some(play) = &mut self.play else { return };
        if let Some((before, after)) = visited
            .and_then(|old| Some((old.clone(), scenes.iter().find(|it| it.path == old.path)?)))
        {
            let mut running = play.view().clone();
            carry_over(&before, after, &mut running);
            play.adopt(running);
        }
        play.replace_scenes(scenes);
    }
}
