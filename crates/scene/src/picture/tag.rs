//! Named runs of frames, and their timing.

/// A named run of frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PictureTag {
    pub name: String,
    /// One cycle, in the order in which they play.
    pub frames: Vec<u32>,
    /// How long each of those shows, in seconds.
    pub durations: Vec<f64>,
    /// How many frames it shows, going round `frames`, before it stops. `None` loops.
    pub stops_after: Option<usize>,
    /// How long it plays before it stops; if it loops, how long one cycle takes.
    pub seconds: f64,
}

impl PictureTag {
    /// `seconds_of` gives each frame's duration.
    pub fn new(
        name: String,
        frames: Vec<u32>,
        stops_after: Option<usize>,
        seconds_of: impl Fn(u32) -> f64,
    ) -> Self {
        let sum = |frames: &[u32]| frames.iter().map(|frame| seconds_of(*frame)).sum::<f64>();
        let (shown, cycle) = (stops_after.unwrap_or(frames.len()), frames.len().max(1));
        let seconds =
            (shown / cycle) as f64 * sum(&frames) + sum(&frames[..frames.len().min(shown % cycle)]);
        let durations = frames.iter().map(|frame| seconds_of(*frame)).collect();
        Self { name, frames, durations, stops_after, seconds }
    }

    /// The frame that it stays on once it has stopped.
    pub fn last_frame(&self) -> u32 {
        let shown = self.stops_after.unwrap_or(self.frames.len());
        let index = shown.saturating_sub(1) % self.frames.len().max(1);
        self.frames.get(index).copied().unwrap_or(0)
    }
}
