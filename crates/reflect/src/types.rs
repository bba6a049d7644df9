//! Small types that fields can have besides numbers and text.

use std::{fmt, str::FromStr};

/// A node's lasting identity. Random, so that two branches never hand out the same one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub u64);

impl NodeId {
    pub const MIN: Self = Self(0);
    pub const MAX: Self = Self(u64::MAX);

    pub fn random() -> Self {
        Self(fastrand::u64(..))
    }

    /// An id that depends only on the two given, for nodes that are made rather than saved: a
    /// prefab's parts in one instance, or what a script spawns.
    pub fn derive(self, other: u64) -> Self {
        let scramble = |mut bits: u64| {
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        Self(scramble(scramble(self.0 ^ 0x9e37_79b9_7f4a_7c15).wrapping_add(other)))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is no [`NodeId`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a node id: an id is up to 16 hexadecimal digits")]
pub struct NodeIdError(String);

impl FromStr for NodeId {
    type Err = NodeIdError;

    fn from_str(text: &str) -> Result<Self, NodeIdError> {
        u64::from_str_radix(text, 16).map(Self).map_err(|_| NodeIdError(text.into()))
    }
}

/// A set of collision layers. The project's settings name them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layers(pub u32);

impl Layers {
    pub const COUNT: usize = 32;
    pub const NOTHING: Self = Self(0);
    pub const WORLD: Self = Self(1);
    pub const EVERYTHING: Self = Self(u32::MAX);

    /// The set of one layer; `None` past the last.
    pub fn only(index: usize) -> Option<Self> {
        (index < Self::COUNT).then(|| Self(1 << index))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..Self::COUNT).filter(move |index| self.0 >> index & 1 == 1)
    }

    /// "Knight, Crate", "Nothing" or "Everything".
    pub fn describe(self, names: &[String]) -> String {
        let name = |index: usize| names.get(index).cloned().unwrap_or(format!("Layer {index}"));
        match self {
            Self::NOTHING => "Nothing".into(),
            Self::EVERYTHING => "Everything".into(),
            _ => self.indices().map(name).collect::<Vec<_>>().join(", "),
        }
    }
}

/// Red, green, blue and alpha, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const CLEAR: Self = Self([0; 4]);

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let bits = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
        match digits.len() {
            6 => Some(Self((bits << 8 | 0xff).to_be_bytes())),
            8 => Some(Self(bits.to_be_bytes())),
            _ => None,
        }
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match u32::from_be_bytes(self.0) {
            bits if self.0[3] == 255 => write!(f, "#{:06x}", bits >> 8),
            bits => write!(f, "#{bits:08x}"),
        }
    }
}
