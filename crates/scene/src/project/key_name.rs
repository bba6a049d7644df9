//! The names by which an action's Keys are given.

use std::{collections::BTreeMap, sync::LazyLock};

use belfry_reflect::Unknown;

use super::Settings;

/// Each key's usual name, then its other names after `/`. Letters, digits and F1 to F35 are added to these.
const NAMED_KEYS: &str = "Down/ArrowDown/⏷ Left/ArrowLeft/⏴ Right/ArrowRight/⏵ Up/ArrowUp/⏶ \
    Space/Spacebar Enter/Return/NumpadEnter Escape/Esc Tab Backspace Insert Delete Home End PageUp PageDown \
    Shift ShiftLeft/LeftShift ShiftRight/RightShift Alt AltLeft/LeftAlt AltRight/RightAlt \
    Ctrl/Control ControlLeft/CtrlLeft/LeftCtrl ControlRight/CtrlRight/RightCtrl \
    SuperLeft/MetaLeft/OSLeft SuperRight/MetaRight/OSRight \
    Comma/,/NumpadComma Minus/-/−/NumpadSubtract Period/./NumpadDecimal Plus/+/NumpadAdd \
    Equals/=/Equal/NumpadEqual Semicolon/;/:/Colon Backslash/\\/|/Pipe Slash/NumpadDivide/?/Questionmark \
    OpenBracket/[/{/BracketLeft/OpenCurlyBracket CloseBracket/]/}/BracketRight/CloseCurlyBracket \
    Backtick/`/Backquote/Grave Quote/' IntlBackslash CapsLock NumLock ScrollLock PrintScreen Pause \
    Menu/ContextMenu/Apps Fn/FnLock/Globe Eject Help Power Sleep/Standby Clear \
    BrowserBack BrowserForward BrowserRefresh BrowserSearch BrowserHome BrowserFavorites BrowserStop \
    MediaPlayPause MediaTrackNext MediaTrackPrevious MediaStop \
    AudioVolumeMute AudioVolumeDown AudioVolumeUp LaunchMail LaunchApp1 LaunchApp2";

/// The usual name for each name in lower case.
static USUAL_NAMES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let rows = (NAMED_KEYS.split(' ').map(String::from))
        .chain(('A'..='Z').map(|letter| format!("{letter}/Key{letter}")))
        .chain((0..=9).map(|digit| format!("{digit}/Digit{digit}/Numpad{digit}")))
        .chain((1..=35).map(|number| format!("F{number}")));
    let odd = [("/", "Slash"), (" ", "Space"), ("!", "1"), ("exclamationmark", "1")];
    let mut names = BTreeMap::from(odd.map(|(name, usual)| (name.into(), usual.into())));
    for row in rows {
        let usual = row.split('/').next().unwrap_or_default();
        names.extend(row.split('/').map(|name| (name.to_lowercase(), usual.to_owned())));
    }
    names
});

/// A key, by its place on a US keyboard. `Shift`, `Ctrl` and `Alt` are each two keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyName(&'static str);

impl KeyName {
    /// Takes any of a key's names, in any letter case. Those of browsers and of winit are among them.
    pub fn new(name: &str) -> Option<Self> {
        let joined = || name.split_whitespace().collect::<String>().to_lowercase();
        USUAL_NAMES.get(name).or_else(|| USUAL_NAMES.get(&joined())).map(|usual| Self(usual))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        USUAL_NAMES.values().map(|usual| Self(usual))
    }

    /// Whether pressing `key`, which is a single one, presses this.
    pub fn covers(self, key: Self) -> bool {
        self.keys().contains(&key.0)
    }

    /// The usual names of the single keys that it stands for.
    pub fn keys(&self) -> &[&'static str] {
        match self.0 {
            "Shift" => &["ShiftLeft", "ShiftRight"],
            "Ctrl" => &["ControlLeft", "ControlRight"],
            "Alt" => &["AltLeft", "AltRight"],
            _ => std::slice::from_ref(&self.0),
        }
    }
}

impl std::fmt::Display for KeyName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

/// A name among an action's Keys that no key has.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("a key of the action `{action}` does nothing: {key}")]
pub struct UnknownKey {
    pub action: String,
    pub key: Unknown,
}

impl Settings {
    pub fn unknown_keys(&self) -> impl Iterator<Item = UnknownKey> {
        self.actions.iter().flat_map(|action| {
            action.keys.iter().filter(|name| KeyName::new(name).is_none()).map(|name| UnknownKey {
                action: action.name.clone(),
                key: Unknown::new("key", name, KeyName::all().map(|known| known.0)),
            })
        })
    }
}
