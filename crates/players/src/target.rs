//! What a game can be exported for.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Web,
    Windows,
    Linux,
    MacOs,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a target: choose web, windows or linux")]
pub struct UnknownTarget(String);

impl Target {
    pub const THIS_SYSTEM: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// Only a Mac exports for macOS.
    pub fn offered() -> impl Iterator<Item = Self> {
        let mac = (Self::THIS_SYSTEM == Self::MacOs).then_some(Self::MacOs);
        [Self::Web, Self::Windows, Self::Linux].into_iter().chain(mac)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Web => "Web",
            Self::Windows => "Windows",
            Self::Linux => "Linux",
            Self::MacOs => "macOS",
        }
    }

    /// The file in its player's folder that holds the code.
    pub fn program(self) -> &'static str {
        match self {
            Self::Web => crate::WEB_MODULE,
            Self::Windows => "player.exe",
            Self::Linux | Self::MacOs => "player",
        }
    }
}

/// As the command line and its player's folder have it.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label().to_lowercase())
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Self, UnknownTarget> {
        let mut offered = Self::offered();
        offered
            .find(|it| it.label().eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownTarget(name.into()))
    }
}
