use belfry_reflect::{AssetKind, AssetPath, Reflect};

/// Plays a sound file: at the start, in a loop, or when it hears `play`. It also hears `stop`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Sound {
    /// The sound. Drag one here from Assets.
    #[field(asset = AssetKind::Sound)]
    pub file: Option<AssetPath>,
    /// 1 is as loud as the file is, and 0 is silent.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub volume: f64,
    /// Tick it and it plays as the game starts, with no word.
    pub playing: bool,
    /// Tick it and it plays over and over until it is stopped.
    pub looping: bool,
    /// Hearing this plays it.
    pub play_word: String,
    /// Hearing this ends its loop.
    #[field(dim_unless = self.looping)]
    pub stop_word: String,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            file: None,
            volume: 1.0,
            playing: false,
            looping: false,
            play_word: "play".into(),
            stop_word: "stop".into(),
        }
    }
}

/// The sounds that this node's Character Body makes.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct BodySounds {
    /// Played on a jump of any kind, or a swim stroke.
    #[field(asset = AssetKind::Sound)]
    pub jump: Option<AssetPath>,
    /// Played when it lands.
    #[field(asset = AssetKind::Sound)]
    pub land: Option<AssetPath>,
    /// Played when it bounces.
    #[field(asset = AssetKind::Sound)]
    pub bounce: Option<AssetPath>,
    /// Played when it is sent back to its Checkpoint.
    #[field(asset = AssetKind::Sound)]
    pub hurt: Option<AssetPath>,
    /// 1 is as loud as the files are, and 0 is silent.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub volume: f64,
    /// A landing or bounce that is slower than this makes no sound.
    #[field(min = 0.0, step = 2.0, unit = "units/s")]
    pub silent_below: f64,
}

impl Default for BodySounds {
    fn default() -> Self {
        Self { jump: None, land: None, bounce: None, hurt: None, volume: 1.0, silent_below: 120.0 }
    }
}
