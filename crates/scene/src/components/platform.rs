use belfry_reflect::Reflect;
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};

/// Moves along a path with its children. Their Colliders carry, push and crush bodies. It hears `start`, `stop`,
/// `reverse`, `open` and `shut`, and emits `at_end` and `at_start`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct MovingPlatform {
    /// The places that it goes to, in order, counted from where it starts. Drag them in the Viewport.
    pub path: Vec<DVec2>,
    /// What it does at the path's end.
    pub route: Route,
    /// How fast it goes.
    #[field(min = 0.0, unit = "units/s")]
    pub speed: f64,
    /// How long it rests at each end.
    #[field(min = 0.0, step = 0.02, unit = "seconds")]
    pub wait: f64,
    /// Tick it and it rests at every point of the path too.
    #[field(dim_unless = self.wait > 0.0)]
    pub waits_at_points: bool,
    /// Untick it and it stands still until a word sets it going.
    pub running: bool,
    /// Hearing this sets it going.
    #[field(hears, fold = "Words")]
    pub start_word: String,
    /// Hearing this halts it where it is.
    #[field(hears, fold = "Words")]
    pub stop_word: String,
    /// Hearing this turns it round. A platform that goes Once also sets off.
    #[field(hears, fold = "Words")]
    pub reverse_word: String,
    /// Hearing this sends it to the last point, where it stays.
    #[field(hears, fold = "Words")]
    pub to_end_word: String,
    /// Hearing this sends it back to where it started, where it stays.
    #[field(hears, fold = "Words")]
    pub to_start_word: String,
    /// It emits this on reaching the last point.
    #[field(emits, fold = "Words")]
    pub at_end_word: String,
    /// It emits this on getting back to where it started.
    #[field(emits, fold = "Words")]
    pub at_start_word: String,
    /// How far along the path it is.
    #[field(readonly)]
    pub progress: f64,
    /// How far it is from where it started.
    #[field(readonly)]
    pub travelled: DVec2,
    /// Whether it is on its way back.
    #[field(readonly)]
    pub backward: bool,
    /// Whether a word has sent it to an end, where it will stay.
    #[field(readonly)]
    pub sent: bool,
    /// How many more steps it rests for.
    #[field(readonly)]
    pub resting: u32,
}

impl Declared for MovingPlatform {
    const ABOUT: About = About {
        label: "Moving Platform",
        icon: Icon::MoveHorizontal,
        family: Family::Transport,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let is_body = on.node.get::<super::CharacterBody>().is_some();
        let stays = self.path.iter().all(|point| *point == DVec2::ZERO);
        first_of([
            (is_body, "its Moving Platform does nothing, because a Character Body moves by itself"),
            (stays, "its Path has no point but its start, so it goes nowhere"),
            (self.speed == 0.0, "its Moving Platform's Speed is 0, so it goes nowhere"),
        ])
    }
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            path: vec![DVec2::new(96.0, 0.0)],
            route: Route::ToAndFro,
            speed: 60.0,
            wait: 0.5,
            waits_at_points: false,
            running: true,
            start_word: "start".into(),
            stop_word: "stop".into(),
            reverse_word: "reverse".into(),
            to_end_word: "open".into(),
            to_start_word: "shut".into(),
            at_end_word: "at_end".into(),
            at_start_word: "at_start".into(),
            progress: 0.0,
            travelled: DVec2::ZERO,
            backward: false,
            sent: false,
            resting: 0,
        }
    }
}

impl MovingPlatform {
    /// Its start and every point, and its start again if it loops.
    #[inline]
    pub fn stations(&self) -> impl Iterator<Item = DVec2> + Clone + '_ {
        let count = 1 + self.path.len() + usize::from(self.route == Route::Loop);
        (0..count).map(|index| self.path.get(index.wrapping_sub(1)).copied().unwrap_or_default())
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Goes back the way it came, again and again.
    ToAndFro,
    /// Goes straight from the last point to its start, and round again.
    Loop,
    /// Stops there: a door or a portcullis.
    Once,
}
