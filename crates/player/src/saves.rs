//! A player's saved games, kept between runs.

use std::{collections::BTreeSet, io};

use belfry_runtime::{Event, Opening, Save};
use belfry_scene::{Options, components::SavedGame};

const OPTIONS: &str = "options.ron";

/// Named texts: a folder's files, or a browser's storage.
pub trait SaveStorage {
    /// What a message calls one of them.
    fn describe(&self, name: &str) -> String;
    fn names(&self) -> io::Result<Vec<String>>;
    fn read(&self, name: &str) -> io::Result<String>;
    /// All or nothing, however the program ends.
    fn write(&mut self, name: &str, text: &str) -> io::Result<()>;
    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&mut self, name: &str) -> io::Result<()>;
}

pub struct Saves {
    storage: Box<dyn SaveStorage>,
    /// Slots whose saves couldn't be read. They are set aside, and never written over.
    damaged: BTreeSet<u32>,
}

fn name_of(slot: u32) -> String {
    format!("slot-{slot}.ron")
}

fn slot_of(name: &str) -> Option<u32> {
    let slot = name.strip_prefix("slot-")?.strip_suffix(".ron")?.parse().ok()?;
    (slot <= SavedGame::LAST_SLOT && name_of(slot) == name).then_some(slot)
}

impl Saves {
    pub fn new(storage: impl SaveStorage + 'static) -> Self {
        Self { storage: Box::new(storage), damaged: BTreeSet::new() }
    }

    /// All the sound ones, for a run to start with, and a warning for each of the others.
    pub fn read(&mut self) -> (Opening, Vec<String>) {
        let (mut opening, mut warnings) = (Opening::default(), Vec::new());
        let mut names = self.storage.names().unwrap_or_else(|cause| {
            warnings.push(format!(
                "{}: the saved games can't be listed: {cause}",
                self.storage.describe("")
            ));
            self.damaged.extend(0..=SavedGame::LAST_SLOT);
            Vec::new()
        });
        names.sort();
        for (slot, name) in names.iter().filter_map(|name| Some((slot_of(name)?, name))) {
            let file = self.storage.describe(name);
            let text = self.storage.read(name).map_err(|cause| format!("{file}: {cause}"));
            match text
                .and_then(|text| Save::from_text(&file, &text).map_err(|error| error.to_string()))
            {
                Ok(save) => _ = opening.slots.insert(slot, save.into()),
                Err(error) => {
                    warnings.push(format!("{error}. This saved game is damaged: it is kept, and its slot counts as empty"));
                    self.damaged.insert(slot);
                }
            }
        }
        (opening, warnings)
    }

    /// Damaged ones give a warning, and the defaults.
    pub fn read_options(&self) -> (Options, Option<String>) {
        if !self.storage.names().is_ok_and(|names| names.iter().any(|it| it == OPTIONS)) {
            return Default::default();
        }
        let file = self.storage.describe(OPTIONS);
        let text = self.storage.read(OPTIONS).map_err(|cause| format!("{file}: {cause}"));
        match text
            .and_then(|text| Options::from_text(&file, &text).map_err(|error| error.to_string()))
        {
            Ok(options) => (options, None),
            Err(error) => (Options::default(), Some(format!("{error}. The options start afresh"))),
        }
    }

    /// Returns a warning if it fails.
    pub fn write_options(&mut self, options: &Options) -> Option<String> {
        let cause = self.storage.write(OPTIONS, &options.to_text()).err()?;
        Some(format!("{}: the options aren't saved: {cause}", self.storage.describe(OPTIONS)))
    }

    /// Writes and erases what these events say. Returns a warning for each failure.
    pub fn follow(&mut self, events: &[Event]) -> Vec<String> {
        let mut done = BTreeSet::new();
        let mut warnings = Vec::new();
        // Of several saves in one slot, only the last matters.
        for event in events.iter().rev() {
            if let Event::Saved { slot, save } = event
                && done.insert(*slot)
                && let Err(cause) = self.store(*slot, save.as_deref())
            {
                warnings.push(format!(
                    "{}: the game isn't saved: {cause}",
                    self.storage.describe(&name_of(*slot))
                ));
            }
        }
        warnings
    }

    fn store(&mut self, slot: u32, save: Option<&Save>) -> io::Result<()> {
        let name = name_of(slot);
        if self.damaged.contains(&slot) {
            let taken = self.storage.names()?;
            let aside = (1..)
                .map(|number| format!("slot-{slot}.damaged-{number}.ron"))
                .find(|it| !taken.contains(it));
            if let Some(aside) = aside.filter(|_| taken.contains(&name)) {
                self.storage.rename(&name, &aside)?;
            }
            self.damaged.remove(&slot);
        }
        match save {
            Some(save) => self.storage.write(&name, &save.to_text()),
            None => self.storage.remove(&name),
        }
    }
}
