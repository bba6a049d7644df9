//! Fitting an Animation to its sheet, and editing its clips frame by frame.

mod grid;

use belfry_scene::{
    Node, Picture,
    components::{Animation, Clip, ClipFrame, DrawMode, Sprite},
};
use glam::{DVec2, UVec2};
pub use grid::guess_frame_size;

/// The most frames that a clip is edited with.
pub const MAX_FRAMES: usize = 1024;

pub fn frame_size(animation: &Animation, picture: &Picture) -> UVec2 {
    animation.numbered_frame(picture, 0).1
}

pub fn frame_count(animation: &Animation, picture: &Picture) -> u32 {
    match picture.frames.len() {
        0 => animation.sheet(picture).1.element_product(),
        own => own as u32,
    }
}

/// The size at which a Sprite draws one copy of its picture.
fn drawn_size(sprite: &mut Sprite) -> &mut DVec2 {
    if sprite.draw_mode == DrawMode::Tiled { &mut sprite.tile_size } else { &mut sprite.size }
}

fn has_shape_of(size: DVec2, pixels: UVec2) -> bool {
    size.x * f64::from(pixels.y) == size.y * f64::from(pixels.x)
}

/// Keeps a Sprite's scale as the part of the picture that it shows changes. A stretched one is left alone.
pub fn keep_scale(sprite: &mut Sprite, was: UVec2, now: UVec2) {
    let size = drawn_size(sprite);
    if has_shape_of(*size, was) {
        *size = now.as_dvec2() * (size.x / f64::from(was.x.max(1)));
    }
}

/// Gives a new Animation its sheet's grid, and its Sprite the size of one frame.
pub fn fit_to_sheet(node: &mut Node, picture: &Picture) {
    let Some(sprite) = node.get_mut::<Sprite>().filter(|_| picture.frames.is_empty()) else {
        return;
    };
    let (whole, size) = (picture.size(), *drawn_size(sprite));
    let mut frame = guess_frame_size(picture);
    let chosen = size.as_uvec2().max(UVec2::ONE);
    let is_a_frame = chosen.as_dvec2() == size && whole % chosen == UVec2::ZERO && chosen != whole;
    if is_a_frame && (frame == whole || !has_shape_of(size, frame)) {
        frame = chosen;
    } else if !(is_a_frame && has_shape_of(size, frame)) {
        keep_scale(sprite, whole, frame);
    }
    node.get_mut::<Animation>().into_iter().for_each(|it| it.frame_size = frame.as_ivec2());
}

/// A clip's frames one by one, however it gives them.
pub fn frames_of(clip: &Clip) -> Vec<ClipFrame> {
    if !clip.strip.is_empty() {
        return clip.strip.clone();
    }
    let numbers = (clip.first..clip.first.saturating_add(clip.frames.max(1))).take(MAX_FRAMES);
    numbers.map(|frame| ClipFrame { frame, ..ClipFrame::default() }).collect()
}

/// A plain run of frames is kept as First and Frames, which are shorter to read and to type.
pub fn set_frames(clip: &mut Clip, frames: Vec<ClipFrame>) {
    let first = frames.first().map_or(0, |it| it.frame);
    let run = Clip { first, frames: frames.len().max(1) as u32, ..Clip::default() };
    (clip.first, clip.frames, clip.strip) = match frames.is_empty() || frames_of(&run) == frames {
        true => (run.first, run.frames, Vec::new()),
        false => (0, 1, frames),
    };
}

/// The first of a State Machine's usual clips that it lacks, or else a numbered name.
pub fn free_name(animation: &Animation, picture: &Picture) -> String {
    let usual = ["idle", "run", "jump", "fall"].map(String::from);
    let mut names = usual.into_iter().chain((1..).map(|number| format!("clip_{number}")));
    names.find(|name| !animation.has_clip(name, &picture.tags)).unwrap_or_default()
}
