//! Guessing the size of a sheet's frames from its pixels.
//!
//! Along each axis, the frames are the narrowest equal bands that no drawing runs across, and in
//! which the drawings lie alike.

use belfry_scene::Picture;
use glam::UVec2;

const MIN_SIDE: usize = 6;
/// Of the pixels that join across a usual line of the picture, at most this share join across a cut.
const MAX_CROSSING: f64 = 0.3;
/// How much of one band's drawing lies where the next one's does, at least.
const MIN_LIKENESS: f64 = 0.6;

pub fn guess_frame_size(picture: &Picture) -> UVec2 {
    let whole = picture.size();
    if !picture.frames.is_empty() || whole.min_element() == 0 {
        return whole;
    }
    let found = profiles(picture).map(|it| it.band().map(|side| side as u32));
    let (short, long) = (whole.min_element(), whole.max_element());
    match found {
        // Frames that are drawn from edge to edge are most often square.
        [None, None] if long.is_multiple_of(short) => UVec2::splat(short),
        [x, y] => UVec2::new(x.unwrap_or(whole.x), y.unwrap_or(whole.y)),
    }
}

/// For each column, or each row, of a picture.
struct Profile {
    drawn: Vec<f64>,
    /// How many of its drawn pixels touch one in the line before.
    joined: Vec<f64>,
}

fn profiles(picture: &Picture) -> [Profile; 2] {
    let image = &picture.image;
    // A sheet with nothing see-through is taken to have its first pixel's colour behind it.
    let ground = image.pixels().next().filter(|_| image.pixels().all(|pixel| pixel[3] > 0));
    let is_drawn =
        |x, y| Some(image.get_pixel(x, y)).is_some_and(|it| it[3] > 0 && Some(it) != ground);
    let [mut columns, mut rows] = [image.width(), image.height()]
        .map(|side| Profile { drawn: vec![0.0; side as usize], joined: vec![0.0; side as usize] });
    for (x, y, _) in image.enumerate_pixels().filter(|(x, y, _)| is_drawn(*x, *y)) {
        columns.drawn[x as usize] += 1.0;
        rows.drawn[y as usize] += 1.0;
        columns.joined[x as usize] += f64::from(x > 0 && is_drawn(x - 1, y));
        rows.joined[y as usize] += f64::from(y > 0 && is_drawn(x, y - 1));
    }
    [columns, rows]
}

impl Profile {
    fn band(&self) -> Option<usize> {
        let length = self.drawn.len();
        (MIN_SIDE..=length / 2)
            .filter(|side| length.is_multiple_of(*side))
            .find(|side| self.is_cut_cleanly(*side) && self.repeats(*side))
    }

    fn is_cut_cleanly(&self, side: usize) -> bool {
        mean(self.joined.iter().copied().step_by(side).skip(1))
            <= MAX_CROSSING * mean(self.joined.iter().copied())
    }

    /// Empty bands at the end are spare room. One between others means that the bands are too narrow.
    fn repeats(&self, side: usize) -> bool {
        let mut bands: Vec<(&[f64], f64)> =
            self.drawn.chunks(side).map(|band| (band, band.iter().sum())).collect();
        while bands.pop_if(|(_, total)| *total == 0.0).is_some() {}
        let likeness = |pair: &[(&[f64], f64)]| {
            let ((a, a_total), (b, b_total)) = (pair[0], pair[1]);
            a.iter().zip(b).map(|(a, b)| (a / a_total).min(b / b_total)).sum()
        };
        bands.iter().all(|(_, total)| *total > 0.0)
            && mean(bands.windows(2).map(likeness)) >= MIN_LIKENESS
    }
}

/// 0 for no values.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}
