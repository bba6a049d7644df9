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
    /// Its first frame, counted from 0 along the sheet's rows.
    #[field(min = 0.0, max = 1e6, step = 0.1)]
    pub first: u32,
    /// How many frames it has.
    #[field(min = 1.0, max = 1e6, step = 0.1)]
    pub frames: u32,
    /// How fast it plays.
    #[field(min = 0.0, max = 1000.0, step = 0.1, unit = "frames/s")]
    pub speed: f64,
    /// Untick it and it stays on its last frame.
    pub looping: bool,
}

impl Default for Clip {
    fn default() -> Self {
        Self { name: String::new(), first: 0, frames: 1, speed: 8.0, looping: true }
    }
}

/// Keeps a time that falls on a frame's start from being rounded into the frame before.
const NUDGE: f64 = 1e-6;

impl Animation {
    pub fn row(&self, clip: &str) -> Option<&Clip> {
        find_named(&self.clips, |row| &row.name, clip)
    }

    /// `tags` are those of the Sprite's picture.
    pub fn has_clip(&self, clip: &str, tags: &[PictureTag]) -> bool {
        self.row(clip).is_some() || find_tag(tags, clip).is_some()
    }

    /// How many seconds a clip plays for; `None` if it loops.
    pub fn length(&self, clip: &str, tags: &[PictureTag]) -> Option<f64> {
        let once = self.row(clip).filter(|row| !row.looping);
        match find_tag(tags, clip) {
            Some(tag) => (once.is_some() || tag.stops_after.is_some()).then_some(tag.seconds),
            None => once.map(|row| f64::from(row.frames) / row.speed),
        }
    }

    /// Whether the clip that plays doesn't loop, and by the game's time `now` has shown its last frame in full.
    pub fn is_over(&self, now: f64, tags: &[PictureTag]) -> bool {
        self.length(&self.clip, tags).is_some_and(|length| now - self.began + NUDGE >= length)
    }

    /// Which of its clip's frames shows at the game's time `now`, counted from 0; `None` once the clip is over.
    pub fn frame_in_clip(&self, now: f64, tags: &[PictureTag]) -> Option<u32> {
        let seconds = (now - self.began).max(0.0) + NUDGE;
        if self.is_over(now, tags) {
            return None;
        }
        let Some(tag) = find_tag(tags, &self.clip) else {
            return self.row(&self.clip).map(|row| row.frame_at(seconds) - row.first);
        };
        let mut left = seconds % tag.durations.iter().sum::<f64>();
        let current = tag.durations.iter().position(|duration| {
            left -= duration;
            left < 0.0
        });
        current.map(|index| index as u32)
    }

    /// The corner and size, in the picture's pixels, of what `clip` shows after that long.
    /// An unknown clip shows the first frame, and a frame past the end the last.
    pub fn frame(&self, picture: &Picture, clip: &str, seconds: f64) -> (UVec2, UVec2) {
        let number = self.frame_number(picture, clip, seconds.max(0.0) + NUDGE);
        let own = picture.frames.get(number as usize).or(picture.frames.last());
        own.map(|frame| (frame.corner, frame.size)).unwrap_or_else(|| {
            let (size, grid) = self.sheet(picture);
            let number = number.min(grid.element_product() - 1);
            (UVec2::new(number % grid.x, number / grid.x) * size, size)
        })
    }

    /// A frame's size, and how many columns and rows there are.
    fn sheet(&self, picture: &Picture) -> (UVec2, UVec2) {
        let whole = UVec2::from(picture.image.dimensions()).max(UVec2::ONE);
        let size = self.frame_size.max(IVec2::ONE).as_uvec2().min(whole);
        (size, whole / size)
    }

    fn frame_number(&self, picture: &Picture, clip: &str, seconds: f64) -> u32 {
        let has_ended = || self.length(clip, &picture.tags).is_some_and(|length| seconds >= length);
        match (find_tag(&picture.tags, clip), self.row(clip)) {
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
    fn frame_at(&self, seconds: f64) -> u32 {
        let (played, count) = ((seconds * self.speed) as u64, u64::from(self.frames.max(1)));
        let index = if self.looping { played % count } else { played.min(count - 1) };
        self.first.saturating_add(index as u32)
    }
}

fn find_tag<'a>(tags: &'a [PictureTag], clip: &str) -> Option<&'a PictureTag> {
    find_named(tags, |tag| &tag.name, clip)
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
