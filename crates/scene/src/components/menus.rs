use belfry_reflect::{AssetKind, AssetPath, Color, NodeId, Reflect};
use glam::DVec2;

use super::{About, Declared, Family, Icon, OnNode, Prominence, about::first_of};
use crate::{Document, Volume};

/// Lets the player work the Buttons, Sliders and Tick Boxes below this node. It is seen only while it is open.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Menu {
    /// Tick it for a title screen. Such a menu stays open, and its scene gets no Overlay.
    pub starts_open: bool,
    /// An action that opens it and closes it, such as pause.
    #[field(action)]
    pub action: String,
    /// The game is paused while it is open.
    pub pauses: bool,
    /// The box of each of its items, which is centred on the item's node.
    #[field(min = 1.0, fold = "Look")]
    pub item_size: DVec2,
    /// The colour of an item's box.
    #[field(fold = "Look")]
    pub item_color: Color,
    /// That of the one that has the focus.
    #[field(fold = "Look")]
    pub focus_color: Color,
    /// The colour of the focus's rim, of sliders and of ticks.
    #[field(fold = "Look")]
    pub accent: Color,
    /// Covers the game while it is paused by a menu.
    #[field(fold = "Look")]
    pub shade: Color,

    /// That of the boxes. Their Labels must be on it or in front.
    #[field(step = 0.1, fold = "Look")]
    pub sort_layer: i32,
    /// Played when the focus moves.
    #[field(asset = AssetKind::Sound, fold = "Sounds")]
    pub move_sound: Option<AssetPath>,
    /// Played when an item is worked.
    #[field(asset = AssetKind::Sound, fold = "Sounds")]
    pub press_sound: Option<AssetPath>,
    /// Hearing this opens it.
    #[field(hears, fold = "Words")]
    pub open_word: String,
    /// Hearing this closes it.
    #[field(hears, fold = "Words")]
    pub close_word: String,
    /// The item that has the focus.
    #[field(readonly)]
    pub focus: Option<NodeId>,
}

impl Declared for Menu {
    const ABOUT: About = About {
        label: "Menu",
        icon: Icon::SquareMenu,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };
}

impl Default for Menu {
    fn default() -> Self {
        Self {
            starts_open: true,
            action: String::new(),
            pauses: false,
            item_size: DVec2::new(128.0, 16.0),
            item_color: Color([36, 35, 56, 230]),
            focus_color: Color([72, 68, 112, 255]),
            accent: Color([255, 208, 96, 255]),
            shade: Color([10, 9, 18, 150]),
            sort_layer: 9,
            move_sound: None,
            press_sound: None,
            open_word: "open".into(),
            close_word: "close".into(),
            focus: None,
        }
    }
}

/// An item of a Menu that does one thing when it is pressed. It emits `pressed` too.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Button {
    /// What a press does.
    pub does: Deed,
    /// The scene that starts.
    #[field(asset = AssetKind::Scene, dim_unless = matches!(self.does, Deed::GoToScene | Deed::NewGame))]
    pub scene: Option<AssetPath>,
    /// The node whose Menu opens.
    #[field(dim_unless = self.does == Deed::OpenMenu)]
    pub menu: Option<NodeId>,
    /// The saved game that is loaded.
    #[field(min = 0.0, max = super::SavedGame::LAST_SLOT, step = 0.05, dim_unless = self.does == Deed::Continue)]
    pub slot: u32,
    /// The variable that is set.
    #[field(variable, dim_unless = self.does == Deed::SetVariable)]
    pub variable: String,
    /// A number, `true`, `false` or text, as the variable holds.
    #[field(dim_unless = self.does == Deed::SetVariable)]
    pub value: String,
    /// The action that gets the next key. A Label shows that key as `{key:jump}`.
    #[field(action, dim_unless = self.does == Deed::RebindKey)]
    pub action: String,
    /// It emits this when it is pressed.
    #[field(emits)]
    pub word: String,
    /// Whether it can't be pressed, because there is no game to continue.
    #[field(readonly)]
    pub dimmed: bool,
}

impl Declared for Button {
    const ABOUT: About = About {
        label: "Button",
        icon: Icon::MousePointerClick,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        let has_menu = |id| on.scene.node(id).is_some_and(|it| it.get::<Menu>().is_some());
        first_of([
            (
                on.scene.menu_above(on.id).is_none(),
                "its Button is under no Menu, so nothing works it",
            ),
            (
                matches!(self.does, Deed::GoToScene | Deed::NewGame) && self.scene.is_none(),
                "its Button has no Scene to go to",
            ),
            (
                self.does == Deed::OpenMenu && !self.menu.is_some_and(has_menu),
                "its Button has no Menu to open",
            ),
            (
                self.does == Deed::SetVariable && self.variable.is_empty(),
                "its Button has no Variable to set",
            ),
            (
                self.does == Deed::RebindKey && self.action.is_empty(),
                "its Button has no Action to give a key to",
            ),
        ])
    }
}

impl Default for Button {
    fn default() -> Self {
        Self {
            does: Deed::EmitOnly,
            scene: None,
            menu: None,
            slot: 1,
            variable: String::new(),
            value: "1".into(),
            action: String::new(),
            word: "pressed".into(),
            dimmed: false,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Nothing but its Word.
    EmitOnly,
    /// Starts the Scene. The variables stay as they are.
    GoToScene,
    /// Starts the Scene with every variable at its first value, and nothing remembered.
    NewGame,
    /// Loads the saved game. With none, the button is dimmed.
    Continue,
    /// Pauses the game.
    Pause,
    /// Closes the menus, and lets the game go on.
    Resume,
    /// Opens another Menu in place of this one.
    OpenMenu,
    /// Closes this Menu, and brings back the one before.
    Back,
    /// Ends the game.
    Quit,
    /// Gives the Variable the Value.
    SetVariable,
    /// Waits for a key, and gives it to the Action.
    RebindKey,
    /// Gives every action the project's keys again.
    ResetKeys,
    /// Changes to the next language. A Label shows which as `{option:language}`.
    NextLanguage,
}

/// An item of a Menu that sets a volume or a number. It emits `changed`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Slider {
    /// What it sets.
    pub sets: Slid,
    /// The variable that it sets.
    #[field(variable, dim_unless = self.sets == Slid::Variable)]
    pub variable: String,
    /// The value at its left end.
    #[field(step = 0.1, dim_unless = self.sets == Slid::Variable)]
    pub least: f64,
    /// The value at its right end.
    #[field(step = 0.1, dim_unless = self.sets == Slid::Variable)]
    pub most: f64,
    /// How many presses take it from end to end.
    #[field(min = 1.0, max = 1000.0, step = 0.05)]
    pub notches: u32,
    /// It emits this when it is moved.
    #[field(emits)]
    pub word: String,
}

impl Declared for Slider {
    const ABOUT: About = About {
        label: "Slider",
        icon: Icon::SlidersHorizontal,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        first_of([
            (
                on.scene.menu_above(on.id).is_none(),
                "its Slider is under no Menu, so nothing works it",
            ),
            (
                self.sets == Slid::Variable && self.variable.is_empty(),
                "its Slider has no Variable to set",
            ),
        ])
    }
}

impl Default for Slider {
    fn default() -> Self {
        Self {
            sets: Slid::MasterVolume,
            variable: String::new(),
            least: 0.0,
            most: 10.0,
            notches: 10,
            word: "changed".into(),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slid {
    /// How loud everything is.
    MasterVolume,
    /// How loud Music is.
    MusicVolume,
    /// How loud all other sounds are.
    EffectsVolume,
    /// One of the game's variables.
    Variable,
}

/// An item of a Menu that turns full screen or a variable on and off. It emits `changed`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct TickBox {
    /// What it sets.
    pub sets: Ticked,
    /// The variable that it sets.
    #[field(variable, dim_unless = self.sets == Ticked::Variable)]
    pub variable: String,
    /// It emits this when it is ticked or unticked.
    #[field(emits)]
    pub word: String,
}

impl Declared for TickBox {
    const ABOUT: About = About {
        label: "Tick Box",
        icon: Icon::SquareCheck,
        family: Family::Logic,
        prominence: Prominence::Main,
        needs: None,
        waits_for: None,
        sign: None,
    };

    fn problems(&self, on: OnNode<'_>) -> Vec<String> {
        first_of([
            (
                on.scene.menu_above(on.id).is_none(),
                "its Tick Box is under no Menu, so nothing works it",
            ),
            (
                self.sets == Ticked::Variable && self.variable.is_empty(),
                "its Tick Box has no Variable to set",
            ),
        ])
    }
}

impl Default for TickBox {
    fn default() -> Self {
        Self { sets: Ticked::FullScreen, variable: String::new(), word: "changed".into() }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ticked {
    /// Whether the game fills the screen.
    FullScreen,
    /// One of the game's variables.
    Variable,
}

impl Menu {
    /// The left and right ends of a Slider's track, from the middle of its box.
    pub fn track(&self) -> [f64; 2] {
        [0.0, (self.item_size.x / 2.0 - 6.0).max(1.0)]
    }
}

impl Slider {
    /// How far along it is, from 0 to 1.
    pub fn share(&self, document: &Document) -> f64 {
        let of_variable = || {
            let amount = document.variable(&self.variable)?.amount();
            Some((amount - self.least) / (self.most - self.least)).filter(|it| it.is_finite())
        };
        let share =
            self.volume().map_or_else(of_variable, |it| Some(document.show.options.volume(it)));
        share.unwrap_or(0.0).clamp(0.0, 1.0)
    }

    pub fn volume(&self) -> Option<Volume> {
        match self.sets {
            Slid::MasterVolume => Some(Volume::Master),
            Slid::MusicVolume => Some(Volume::Music),
            Slid::EffectsVolume => Some(Volume::Effects),
            Slid::Variable => None,
        }
    }
}

impl TickBox {
    pub fn is_ticked(&self, document: &Document) -> bool {
        match self.sets {
            Ticked::FullScreen => document.show.options.full_screen,
            Ticked::Variable => {
                document.variable(&self.variable).is_some_and(|it| it.amount() != 0.0)
            }
        }
    }
}
