use belfry_reflect::{AssetKind, AssetPath, Color, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence};
use crate::Talk;

/// Shows pages of talk when a player is in this node's Area, or when it hears `talk`. It emits `done`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Dialogue {
    /// A page to a line, as `Name: text`. Other lines are `* choice -> place`, `# place`, `-> place`, `? coins >= 5 -> place`, `! word` and `$ coins += 1`.
    #[field(multiline)]
    pub text: String,
    /// One row for each name that has a portrait.
    pub speakers: Vec<Speaker>,
    /// A player in the Area starts it with this. With none, it starts as he enters.
    #[field(action)]
    pub action: String,
    /// It is shown only once in a game.
    pub once: bool,
    /// The game is paused while it is shown.
    pub pauses: bool,
    /// How fast a page appears. At 0 it is there at once.
    #[field(min = 0.0, max = 10000.0, step = 0.5)]
    pub letters_per_second: f64,
    /// Played as each page begins.
    #[field(asset = AssetKind::Sound)]
    pub page_sound: Option<AssetPath>,
    /// With none, it has the project's Font.
    #[field(asset = AssetKind::Font, fold = "Look")]
    pub font: Option<AssetPath>,
    /// How tall a letter is. The box grows with it.
    #[field(min = 1.0, max = 256.0, step = 0.2, fold = "Look")]
    pub size: f64,
    /// The letters' colour.
    #[field(fold = "Look")]
    pub color: Color,
    /// The box's colour.
    #[field(fold = "Look")]
    pub back_color: Color,
    /// The colour of its rim, of the speaker's name and of the chosen answer.
    #[field(fold = "Look")]
    pub accent: Color,
    /// Untick it and the box is at the foot of the screen.
    #[field(fold = "Look")]
    pub at_top: bool,

    /// Hearing this starts it.
    #[field(hears, fold = "Words")]
    pub start_word: String,
    /// It emits this when it ends.
    #[field(emits, fold = "Words")]
    pub done_word: String,
}

impl Declared for Dialogue {
    const ABOUT: About = About {
        label: "Dialogue",
        icon: Icon::MessageSquareText,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, _: OnNode<'_>) -> Vec<String> {
        Talk::parse(&self.text)
            .faults
            .iter()
            .map(|fault| format!("its Dialogue, {fault}"))
            .collect()
    }
}

impl Default for Dialogue {
    fn default() -> Self {
        Self {
            text: "Keeper: Good evening.".into(),
            speakers: Vec::new(),
            action: "action".into(),
            once: false,
            pauses: true,
            letters_per_second: 45.0,
            page_sound: None,
            font: None,
            size: 8.0,
            color: Color([244, 244, 248, 255]),
            back_color: Color([20, 19, 31, 240]),
            accent: Color([255, 208, 96, 255]),
            at_top: true,
            start_word: "talk".into(),
            done_word: "done".into(),
        }
    }
}

/// Somebody who talks.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Speaker {
    /// As the Text has it, before the colon.
    pub name: String,
    /// Shown beside their pages.
    #[field(asset = AssetKind::Picture)]
    pub portrait: Option<AssetPath>,
}

impl Dialogue {
    /// The height of a line, and the room round the text.
    pub fn line_height(&self) -> f64 {
        (self.size * 1.5).round()
    }

    /// The corners of its box, from the top left of a screen of this size. No font or language changes them.
    pub fn frame(&self, screen: DVec2, choices: usize) -> [DVec2; 2] {
        let line = self.line_height();
        let width = (screen.x - 2.0 * line).min(36.0 * line);
        let height = line * (4.0 + choices as f64).max(5.5);
        let top = if self.at_top { 2.0 * line } else { screen.y - line / 2.0 - height };
        let corner = DVec2::new((screen.x - width) / 2.0, top).round();
        [corner, corner + DVec2::new(width, height)]
    }

    /// The corners of one choice's row.
    pub fn choice_row(&self, screen: DVec2, choices: usize, index: usize) -> [DVec2; 2] {
        let ([min, max], line) = (self.frame(screen, choices), self.line_height());
        let top = max.y - (line / 3.0).round() - line * (choices - index) as f64;
        [min.with_y(top), max.with_y(top + line)]
    }
}
