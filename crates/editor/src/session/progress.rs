//! The project's variables, and what Play starts with.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use belfry_edit::{EditError, VariableRename};
use belfry_player::{Saves, desktop::SaveFolder};
use belfry_runtime::{Save, Take};
use belfry_scene::{FileError, Variable};

use super::{Message, Session, Severity};

#[derive(Default)]
pub struct PlayStart {
    /// Those that start at another value than their first.
    pub variables: BTreeMap<String, Variable>,
    /// The slot of a save that it starts from instead.
    pub slot: Option<u32>,
    /// What Play has saved; `None` until it is read, and again when that has changed.
    saves: Option<BTreeMap<u32, Arc<Save>>>,
}

impl Session {
    pub(crate) fn declare_variable(&mut self, name: &str, first: Variable) {
        let verb =
            if self.document().settings.variables.get(name).is_some() { "Set" } else { "Add" };
        self.edit(&format!("{verb} the variable {name}"), |document| {
            Ok(Arc::make_mut(&mut document.settings).variables.declare(name, first)?)
        });
    }

    /// Like renaming a file, it is written to the disk at once.
    pub(crate) fn rename_variable(&mut self, old: &str, new: &str) -> Result<(), EditError> {
        if old == new {
            return Ok(());
        }
        if let Some((path, _)) = self.texts.unsaved().next() {
            return Err(format!("Save {path} first, so that it can follow.").into());
        }
        for tab in &self.scenes {
            VariableRename::new(&tab.open.document().settings.variables, old, new)?;
        }
        let rename = VariableRename::new(&self.document().settings.variables, old, new)?;
        // Changes that the watcher hasn't reported yet must be loaded first, or this would hide them.
        self.files_changed(&self.scenes.iter().flat_map(|it| it.open.document().files()).collect());
        let rewritten = rename.rewrite_files(&self.project)?;
        self.scenes.iter_mut().for_each(|tab| tab.open.follow_rename(&rename, &rewritten));
        let starts = &mut self.play_start.variables;
        starts.remove(old).into_iter().for_each(|value| _ = starts.insert(new.into(), value));
        let files = crate::widgets::counted(rewritten.len(), "file");
        self.files_changed(&rewritten.into_iter().collect());
        self.say(Severity::Info, format!("Renamed `{old}` to `{new}` in {files}."));
        Ok(())
    }

    pub(crate) fn remove_variable(&mut self, name: &str) {
        self.edit(&format!("Remove the variable {name}"), |document| {
            Arc::make_mut(&mut document.settings).variables.remove(name);
            Ok(())
        });
    }

    /// Where games that are played from the editor keep their saves. A player's own are never touched.
    pub(crate) fn save_folder(&self) -> Result<PathBuf, FileError> {
        let room = self.project.make_room_for_local("saves");
        room.map_err(|cause| FileError::new(".belfry/saves", cause))
    }

    pub(crate) fn saves_of_play(&mut self) -> &BTreeMap<u32, Arc<Save>> {
        if self.play_start.saves.is_none() {
            let folder = self.project.local_file("saves").map(SaveFolder);
            let (opening, warnings) = folder.map_or_else(
                |cause| (Default::default(), vec![cause.to_string()]),
                |it| Saves::new(it).read(),
            );
            warnings
                .into_iter()
                .for_each(|text| self.console.push(Message::new(Severity::Warning, text)));
            self.play_start.slot.take_if(|slot| !opening.slots.contains_key(slot));
            self.play_start.saves = Some(opening.slots);
        }
        self.play_start.saves.get_or_insert_default()
    }

    pub(crate) fn forget_saves_of_play(&mut self) {
        self.play_start.saves = None;
    }

    /// Has a new run start as the Variables panel says.
    pub(super) fn give_play_start(&mut self, take: &mut Take) {
        let slot = self.play_start.slot;
        take.save = slot.and_then(|slot| Some((slot, self.saves_of_play().get(&slot)?.clone())));
        let declared = &self.document().settings.variables;
        let fits = |(name, value): &(&String, &Variable)| {
            take.save.is_none() && declared.get(name).is_some_and(|first| first.has_type_of(value))
        };
        let chosen: Vec<_> = self
            .play_start
            .variables
            .iter()
            .filter(fits)
            .map(|(name, value)| (name.clone(), value.typed()))
            .collect();
        take.set_variables(chosen);
    }

    /// Keeps what the running game has saved, and stops it if it has quit.
    pub(crate) fn follow_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        let (saved, has_quit) =
            (std::mem::take(&mut play.saved), std::mem::take(&mut play.has_quit));
        if !saved.is_empty() {
            let folder = self.save_folder().map_err(EditError::from);
            if let Some(mut saves) = self.checked(folder).map(|it| Saves::new(SaveFolder(it))) {
                // Reading finds the damaged ones, which mustn't be written over.
                saves.read();
                saves
                    .follow(&saved)
                    .into_iter()
                    .for_each(|text| self.report(Message::new(Severity::Warning, text)));
            }
            self.forget_saves_of_play();
        }
        if has_quit {
            self.stop();
            self.viewport.look_through = false;
            self.say(Severity::Info, "The game has quit.");
        }
    }
}
