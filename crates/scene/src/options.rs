//! What a player has chosen. Menus ask for changes, and no step reads the result.

use belfry_reflect::{
    Record, Reflect,
    ron_file::{Defaults, RonFile, Writer},
};

use crate::{Action, Comments, FORMAT_VERSION, FileError, KeyName, Settings};

/// A player's own choices.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Options {
    /// From 0 to 1.
    #[field(min = 0.0, max = 1.0)]
    pub master_volume: f64,
    /// From 0 to 1.
    #[field(min = 0.0, max = 1.0)]
    pub music_volume: f64,
    /// From 0 to 1.
    #[field(min = 0.0, max = 1.0)]
    pub effects_volume: f64,
    /// Whether the game fills the screen.
    pub full_screen: bool,
    /// A heading of the Translations. Any other means the game's own language.
    pub language: String,
    /// The actions that have other keys than the project's.
    pub keys: Vec<Rebound>,
    /// The action that is waiting for a key.
    #[field(skip)]
    pub rebinding: Option<String>,
}

/// One action's keys.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Rebound {
    /// The action's name.
    pub action: String,
    /// As the project's settings name keys.
    pub keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volume {
    Master,
    Music,
    Effects,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OptionChange {
    SetVolume(Volume, f64),
    AddToVolume(Volume, f64),
    ToggleFullScreen,
    NextLanguage,
    /// The next key that is pressed is to be this action's.
    Rebind(String),
    ResetKeys,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            master_volume: 1.0,
            music_volume: 1.0,
            effects_volume: 1.0,
            full_screen: false,
            language: String::new(),
            keys: Vec::new(),
            rebinding: None,
        }
    }
}

impl Options {
    pub fn volume(&self, which: Volume) -> f64 {
        match which {
            Volume::Master => self.master_volume,
            Volume::Music => self.music_volume,
            Volume::Effects => self.effects_volume,
        }
    }

    fn set_volume(&mut self, which: Volume, level: f64) {
        *match which {
            Volume::Master => &mut self.master_volume,
            Volume::Music => &mut self.music_volume,
            Volume::Effects => &mut self.effects_volume,
        } = (level.clamp(0.0, 1.0) * 1e4).round() / 1e4;
    }

    /// `languages` gives the headings of the Translations.
    pub fn apply(&mut self, change: &OptionChange, languages: impl FnOnce() -> Vec<String>) {
        self.rebinding = None;
        match change {
            OptionChange::SetVolume(which, level) => self.set_volume(*which, *level),
            OptionChange::AddToVolume(which, more) => {
                self.set_volume(*which, self.volume(*which) + more)
            }
            OptionChange::ToggleFullScreen => self.full_screen ^= true,
            OptionChange::NextLanguage => {
                let all = languages();
                let now = all.iter().position(|it| *it == self.language).unwrap_or(0);
                self.language = all.get(now + 1).cloned().unwrap_or_default();
            }
            OptionChange::Rebind(action) => self.rebinding = Some(action.clone()),
            OptionChange::ResetKeys => self.keys.clear(),
        }
    }

    pub fn keys_of<'a>(&'a self, action: &'a Action) -> &'a [String] {
        self.keys.iter().find(|it| it.action == action.name).map_or(&action.keys, |it| &it.keys)
    }

    /// Makes `key` the first of the action that is waiting for one. An action that had it gets that one's old
    /// first key in exchange, so that none is left with no key.
    pub fn give_key(&mut self, key: KeyName, settings: &Settings) {
        let name = self.rebinding.take();
        let Some(waiting) = settings.actions.iter().find(|it| Some(&it.name) == name.as_ref())
        else {
            return;
        };
        let is_key = |name: &String| KeyName::new(name).is_some_and(|it| it.covers(key));
        let own = self.keys_of(waiting).to_vec();
        let had_it = own.iter().any(is_key);
        for action in &settings.actions {
            let mut keys = self.keys_of(action).to_vec();
            if action.name == waiting.name {
                keys =
                    keys.into_iter().skip(usize::from(!had_it)).filter(|it| !is_key(it)).collect();
                keys.insert(0, key.to_string());
            } else if !had_it && keys.iter().any(is_key) {
                keys = keys
                    .into_iter()
                    .filter_map(|it| if is_key(&it) { own.first().cloned() } else { Some(it) })
                    .collect();
            } else {
                continue;
            }
            self.keys.retain(|it| it.action != action.name);
            self.keys.push(Rebound { action: action.name.clone(), keys });
        }
    }

    /// `file` is what messages call it. Fields that it doesn't know are passed over.
    pub fn from_text(file: &str, text: &str) -> Result<Self, FileError> {
        let (mut options, parsed) = (Self::default(), RonFile::parse(file, text)?);
        for (name, part) in parsed.versioned(FORMAT_VERSION)? {
            part.read_field(&name, Self::schema(), &mut options, &mut Vec::new())?;
        }
        Ok(options)
    }

    pub fn to_text(&self) -> String {
        Writer::file(FORMAT_VERSION, Defaults::LeftOut, &Comments::default(), |out| {
            out.record(Self::schema(), self, &[])
        })
    }
}
