use belfry_reflect::Reflect;
use glam::{IVec2, UVec2};

use super::{About, ComponentKind, Declared, Family, Icon, OnNode, Prominence, about::first_of};
use crate::{Picture, PictureFrame, PictureTag};

/// Shows this node's Sprite a frame at a time, from a sheet, a GIF or an Aseprite file. Hearing the name of one of its Clips plays it.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Animation {
    /// The clip that plays: one of the Clips, or an Aseprite tag. With none, all the frames play.
    pub clip: String,
    /// The size of one frame of a sheet. An Aseprite file or an animated GIF knows its own.
    #[field(min = 1.0, max = 8192.0, step = 0.2, unit = "pixels")]
    pub frame_size: IVec2,
    /// Named runs of frames. Aseprite tags need no row, unless they are to play only once.
    pub clips: Vec<Clip>,
    /// When in the game the clip began.
    #[field(readonly, unit = "seconds")]
    pub began: f64,
}

impl Declared for Animation {
    const ABOUT: About = About {
        label: "Animation",
        icon: Icon::Film,
        family: Family::Picture,
        prominence: Prominence::Picture,
        needs: Some(ComponentKind::Sprite),
        waits_for: None,
        sign: None,
    };
}

impl Default for Animation {
    fn default() -> Self {
        Self { clip: String::new(), frame_size: IVec2::splat(32), clips: Vec::new(), began: 0.0 }
    }
}

/// A run of frames.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Clip {
    /// What State Machines, words and scripts call it. An Aseprite tag of this name gives the frames and their times.
    #[field(hears)]
    pub name: String,
    /// Its first frame, counted from 0 along the sheet's rows. Edit clips can give it any frames instead.
    #[field(min = 0.0, max = 1e6, step = 0.1, dim_unless = self.strip.is_empty())]
    pub first: u32,
    /// How many frames it has.
    #[field(min = 1.0, max = 1e6, step = 0.1, dim_unless = self.strip.is_empty())]
    pub frames: u32,
    /// How fast it plays.
    #[field(min = 0.0, max = 1000.0, step = 0.1, unit = "frames/s")]
    pub speed: f64,
    /// Untick it and it stays on its last frame.
    pub looping: bool,
    /// Its frames one by one, in place of First and Frames. A tag takes only their words.
    pub strip: Vec<ClipFrame>,
}

/// One frame of a clip.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct ClipFrame {
    /// Which frame of the sheet it is, counted from 0 along the rows.
    #[field(min = 0.0, max = 1e6, step = 0.1)]
    pub frame: u32,
    /// How long it shows. At 0, it goes by the clip's Speed.
    #[field(min = 0.0, max = 3600.0, step = 0.002, unit = "seconds")]
    pub seconds: f64,
    /// The node emits this as the frame appears.
    #[field(emits)]
    pub word: String,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            name: String::new(),
            first: 0,
            frames: 1,
            speed: 8.0,
            looping: true,
            strip: Vec::new(),
        }
    }
}

/// Keeps a time that falls on a frame's start from being rounded into the frame before.
const NUDGE: f64 = 1e-6;

impl Animation {
    pub fn row(&self, clip: &str) -> Option<&Clip> {
        find_named(&self.clips, |row| &row.name, clip)
    }

    pub fn tag<'a>(tags: &'a [PictureTag], clip: &str) -> Option<&'a PictureTag> {
        find_named(tags, |tag| &tag.name, clip)
    }

    /// `tags` are those of the Sprite's picture.
    pub fn has_clip(&self, clip: &str, tags: &[PictureTag]) -> bool {
        self.row(clip).is_some() || Self::tag(tags, clip).is_some()
    }

    /// How many seconds a clip plays for; `None` if it loops.
    pub fn length(&self, clip: &str, tags: &[PictureTag]) -> Option<f64> {
        let once = self.row(clip).filter(|row| !row.looping);
        match Self::tag(tags, clip) {
            Some(tag) => (once.is_some() || tag.stops_after.is_some()).then_some(tag.seconds),
            None => once.map(Clip::seconds),
        }
    }

    /// Whether the clip that plays doesn't loop, and by the game's time `now` has shown its last frame in full.
    pub fn is_over(&self, now: f64, tags: &[PictureTag]) -> bool {
        self.length(&self.clip, tags).is_some_and(|length| now - self.began + NUDGE >= length)
    }

    /// Which of its clip's frames shows at the game's time `now`, counted from 0; `None` once the clip is over.
    pub fn frame_in_clip(&self, now: f64, tags: &[PictureTag]) -> Option<u32> {
        let (passed, count) = self.frames_passed(now, tags).filter(|_| !self.is_over(now, tags))?;
        Some((passed % count) as u32)
    }

    /// How many frames the clip that plays has left behind by the game's time `now`, and how many
    /// it has in one round. `None` if there is no such clip.
    pub fn frames_passed(&self, now: f64, tags: &[PictureTag]) -> Option<(u64, u64)> {
        let (seconds, row) = ((now - self.began).max(0.0) + NUDGE, self.row(&self.clip));
        let Some(tag) = Self::tag(tags, &self.clip) else {
            return row.map(|row| (row.frames_passed(seconds), row.count()));
        };
        let count = tag.durations.len().max(1);
        let limit = tag.stops_after.or(row.filter(|row| !row.looping).map(|_| count));
        let last = limit.map_or(u64::MAX, |limit| limit.saturating_sub(1) as u64);
        Some((passed_in_rounds(tag.durations.iter().copied(), seconds).min(last), count as u64))
    }

    /// The corner and size, in the picture's pixels, of what `clip` shows after that long.
    /// An unknown clip shows the first frame, and a frame past the end the last.
    pub fn frame(&self, picture: &Picture, clip: &str, seconds: f64) -> (UVec2, UVec2) {
        self.numbered_frame(picture, self.frame_number(picture, clip, seconds.max(0.0) + NUDGE))
    }

    /// The corner and size of a frame of the picture.
    pub fn numbered_frame(&self, picture: &Picture, number: u32) -> (UVec2, UVec2) {
        let own = picture.frames.get(number as usize).or(picture.frames.last());
        own.map(|frame| (frame.corner, frame.size)).unwrap_or_else(|| {
            let (size, grid) = self.sheet(picture);
            let number = number.min(grid.element_product() - 1);
            (UVec2::new(number % grid.x, number / grid.x) * size, size)
        })
    }

    /// A frame's size, and how many columns and rows there are.
    pub fn sheet(&self, picture: &Picture) -> (UVec2, UVec2) {
        let whole = UVec2::from(picture.image.dimensions()).max(UVec2::ONE);
        let size = self.frame_size.max(IVec2::ONE).as_uvec2().min(whole);
        (size, whole / size)
    }

    fn frame_number(&self, picture: &Picture, clip: &str, seconds: f64) -> u32 {
        let has_ended = || self.length(clip, &picture.tags).is_some_and(|length| seconds >= length);
        match (Self::tag(&picture.tags, clip), self.row(clip)) {
            (Some(tag), _) if has_ended() => tag.last_frame(),
            (Some(tag), _) => frame_in_cycle(tag.frames.iter().copied(), &picture.frames, seconds),
            (None, Some(row)) => row.frame_at(seconds),
            (None, None) if !clip.is_empty() => 0,
            (None, None) if picture.frames.is_empty() => {
                let frames = self.sheet(picture).1.element_product();
                Clip { frames, ..Clip::default() }.frame_at(seconds)
            }
            (None, None) => {
                frame_in_cycle(0..picture.frames.len() as u32, &picture.frames, seconds)
            }
        }
    }
}

impl Clip {
    fn count(&self) -> u64 {
        if self.strip.is_empty() { self.frames.max(1).into() } else { self.strip.len() as u64 }
    }

    /// How long a frame of its Strip shows.
    pub fn seconds_of(&self, frame: &ClipFrame) -> f64 {
        if frame.seconds > 0.0 { frame.seconds } else { 1.0 / self.speed }
    }

    /// How long one round takes.
    pub fn seconds(&self) -> f64 {
        match self.strip.is_empty() {
            true => f64::from(self.frames) / self.speed,
            false => self.strip.iter().map(|frame| self.seconds_of(frame)).sum(),
        }
    }

    fn frames_passed(&self, seconds: f64) -> u64 {
        let passed = match self.strip.is_empty() {
            true => (seconds * self.speed) as u64,
            false => passed_in_rounds(self.strip.iter().map(|it| self.seconds_of(it)), seconds),
        };
        if self.looping { passed } else { passed.min(self.count() - 1) }
    }

    fn frame_at(&self, seconds: f64) -> u32 {
        let index = (self.frames_passed(seconds) % self.count()) as u32;
        self.strip.get(index as usize).map_or(self.first.saturating_add(index), |it| it.frame)
    }
}

/// How many frames are over after that long, when frames of these durations go round and round.
fn passed_in_rounds(durations: impl ExactSizeIterator<Item = f64> + Clone, seconds: f64) -> u64 {
    let round: f64 = durations.clone().sum();
    let mut left = seconds % round;
    let rounds = ((seconds - left) / round).round() as u64;
    let over = durations.clone().take_while(|duration| {
        left -= duration;
        left >= 0.0
    });
    rounds.saturating_mul(durations.len() as u64).saturating_add(over.count() as u64)
}

/// The first of exactly that name, or else of that name in another letter case.
fn find_named<'a, T>(all: &'a [T], name_of: impl Fn(&T) -> &String, name: &str) -> Option<&'a T> {
    fn lower(name: &str) -> impl Iterator<Item = char> {
        name.trim().chars().flat_map(char::to_lowercase)
    }
    let exact = all.iter().find(|it| name_of(it) == name);
    exact.or_else(|| all.iter().find(|it| lower(name_of(it)).eq(lower(name))))
}

/// Which of `numbers` shows, when they loop and each lasts as long as its file says.
fn frame_in_cycle(
    numbers: impl Iterator<Item = u32> + Clone,
    frames: &[PictureFrame],
    seconds: f64,
) -> u32 {
    let lasts = |number: u32| frames.get(number as usize).map_or(0.0, |frame| frame.seconds);
    let total: f64 = numbers.clone().map(lasts).sum();
    let mut left = if total > 0.0 { seconds % total } else { seconds };
    let current = numbers.clone().find(|number| {
        left -= lasts(*number);
        left < 0.0
    });
    current.or_else(|| numbers.last()).unwrap_or(0)
}

/// Picks this node's clip from what its Character Body, or the nearest one above it, is doing. An empty name keeps the clip before.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct StateMachine {
    /// The clip for standing, or sliding with no key held.
    pub idle: String,
    /// The clip for walking.
    pub run: String,
    /// The clip for rising.
    pub jump: String,
    /// The clip for falling, and for floating in water.
    pub fall: String,
    /// The clip for a ladder or a rope. It plays only while the body goes up or down.
    pub climb: String,
    /// The clip for shoving.
    pub push: String,
    /// The clip for getting over the top of a ladder.
    pub pull_up: String,
    /// The clip for sliding down a wall. If there is no such clip, the Fall clip plays.
    pub wall_slide: String,
    /// The clip for a dash. If there is no such clip, the Run clip plays.
    pub dash: String,
    /// Mirrors the Sprite about the body, by its Flip X and its Anchor, so that it looks the way that the body faces.
    pub turns_sprite: bool,
    /// Tick it if the picture looks left as it is drawn.
    #[field(dim_unless = self.turns_sprite)]
    pub drawn_facing_left: bool,
    /// The clip that it last picked.
    #[field(readonly)]
    pub picked: String,
    /// The Flip X that it last asked for. The Anchor is mirrored only when this changes.
    #[field(skip)]
    pub flipped: bool,
}

impl Declared for StateMachine {
    const ABOUT: About = About {
        label: "State Machine",
        icon: Icon::Workflow,
        family: Family::Picture,
        prominence: Prominence::Detail,
        needs: Some(ComponentKind::Animation),
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let has_no_body =
            on.scene.holds_upward(on.id, |it| it.get::<super::CharacterBody>().is_none());
        first_of([(
            has_no_body,
            "its State Machine picks nothing: there is no Character Body on it or above it",
        )])
    }
}

impl Default for StateMachine {
    fn default() -> Self {
        Self {
            idle: "idle".into(),
            run: "run".into(),
            jump: "jump".into(),
            fall: "fall".into(),
            climb: "climb".into(),
            push: "push".into(),
            pull_up: "pull_up".into(),
            wall_slide: "wall_slide".into(),
            dash: "dash".into(),
            turns_sprite: true,
            drawn_facing_left: false,
            picked: String::new(),
            flipped: false,
        }
    }
}
