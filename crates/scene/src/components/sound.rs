use belfry_reflect::{AssetKind, AssetPath, Reflect};

use super::{About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Plays a sound file: at the start, in a loop, or when it hears `play`. It also hears `stop`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Sound {
    /// The sound. Drag one here from Assets.
    #[field(asset = AssetKind::Sound)]
    pub file: Option<AssetPath>,
    /// 1 is as loud as the file is, and 0 is silent.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub volume: f64,
    /// Tick it and it plays as its scene starts, with no word.
    pub playing: bool,
    /// Tick it and it plays over and over until it is stopped.
    pub looping: bool,
    /// 2 is an octave higher, and twice as fast.
    #[field(min = 0.1, max = 8.0, step = 0.01)]
    pub pitch: f64,
    /// By what share each playing may be higher or lower, so that repeats don't tire.
    #[field(min = 0.0, max = 0.5, step = 0.005)]
    pub pitch_variety: f64,
    /// How far from the middle of the view it is heard. It is quieter with distance, and comes from its side. At 0 it is heard everywhere.
    #[field(min = 0.0)]
    pub range: f64,

    /// Hearing this plays it.
    #[field(hears)]
    pub play_word: String,
    /// Hearing this ends its loop.
    #[field(hears, dim_unless = self.looping)]
    pub stop_word: String,
}

impl Declared for Sound {
    const ABOUT: About = About {
        label: "Sound",
        icon: Icon::Volume2,
        family: Family::Sound,
        prominence: Prominence::Part,
        needs: None,
        waits_for: None,
        // A horn.
        sign: Some(&[&[(-0.8, -0.3), (0.7, -1.0), (0.7, 1.0), (-0.8, 0.3), (-0.8, -0.3)]]),
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        first_of([(self.file.is_none(), "its Sound has no File, so it is silent")])
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            file: None,
            volume: 1.0,
            playing: false,
            looping: false,
            pitch: 1.0,
            pitch_variety: 0.0,
            range: 0.0,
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
    /// Played when it loses points, or is sent back to its Checkpoint.
    #[field(asset = AssetKind::Sound)]
    pub hurt: Option<AssetPath>,
    /// Played on a jump from a wall. With none, Jump is.
    #[field(asset = AssetKind::Sound)]
    pub wall_jump: Option<AssetPath>,
    /// Played when it dashes.
    #[field(asset = AssetKind::Sound)]
    pub dash: Option<AssetPath>,
    /// 1 is as loud as the files are, and 0 is silent.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub volume: f64,
    /// A landing or bounce that is slower than this makes no sound.
    #[field(min = 0.0, step = 2.0, unit = "units/s")]
    pub silent_below: f64,
    /// By what share each playing may be higher or lower, so that repeats don't tire.
    #[field(min = 0.0, max = 0.5, step = 0.005)]
    pub pitch_variety: f64,
}

impl Declared for BodySounds {
    const ABOUT: About = About {
        label: "Body Sounds",
        icon: Icon::Footprints,
        family: Family::Sound,
        prominence: Prominence::Detail,
        needs: Some(ComponentKind::CharacterBody),
        waits_for: None,
        sign: None,
    };
}

impl Default for BodySounds {
    fn default() -> Self {
        Self {
            jump: None,
            land: None,
            bounce: None,
            hurt: None,
            wall_jump: None,
            dash: None,
            volume: 1.0,
            silent_below: 120.0,
            pitch_variety: 0.0,
        }
    }
}

/// This scene's music. It goes on through scenes that have the same file or no Music, and fades into another.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Music {
    /// It plays over and over. With none, the music fades out.
    #[field(asset = AssetKind::Sound)]
    pub file: Option<AssetPath>,
    /// 1 is as loud as the file is, and 0 is silent.
    #[field(min = 0.0, max = 1.0, step = 0.01, slider)]
    pub volume: f64,
    /// How long it takes to come in, while the music before goes.
    #[field(min = 0.0, max = 60.0, step = 0.01, unit = "seconds")]
    pub fade_time: f64,
}

impl Declared for Music {
    const ABOUT: About = About {
        label: "Music",
        icon: Icon::Music,
        family: Family::Sound,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Music {
    fn default() -> Self {
        Self { file: None, volume: 0.7, fade_time: 1.5 }
    }
}
