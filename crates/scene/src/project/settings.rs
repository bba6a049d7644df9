//! `project.ron`.

use belfry_reflect::{
    AssetKind, AssetPath, Color, PathValue, Record, Reflect,
    ron_file::{Comments, Defaults, FileError, RonFile, Writer},
};
use glam::IVec2;

use crate::{FORMAT_VERSION, GamepadInput, NodeId, Project, Variables};

/// What holds for every scene of the project.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Settings {
    /// The game's name, as its window shows it.
    pub name: String,
    /// The game's version, such as 1.2, as its exports show it.
    pub game_version: String,
    /// The picture of the game's window, program and page. With none, it is Belfry's bell.
    #[field(asset = AssetKind::Picture)]
    pub icon: Option<AssetPath>,
    /// The scene that the game starts in.
    #[field(asset = AssetKind::Scene)]
    pub first_scene: Option<AssetPath>,
    /// A scene that lies over every level, for the HUD and the pause menu.
    #[field(asset = AssetKind::Scene)]
    pub overlay: Option<AssetPath>,
    /// The font of every text that has none of its own. With none, it is Belfry's pixel font.
    #[field(asset = AssetKind::Font)]
    pub font: Option<AssetPath>,
    /// A CSV table: the game's texts in its first column, and a column for each other language.
    #[field(asset = AssetKind::Table)]
    pub translations: Option<AssetPath>,

    /// The size that the game's window opens at.
    #[field(min = 64.0, max = 8192.0, unit = "pixels")]
    pub window_size: IVec2,
    /// The colour behind everything.
    pub background: Color,
    /// The names of the collision layers, up to 32. Scenes know a layer by its place in this list, so renaming one is safe.
    pub layers: Vec<String>,
    /// What the player can do, up to 64 things, and the keys and gamepad buttons for each.
    pub actions: Vec<Action>,
    /// Names the place where players' saved games are kept. Change it, and they lose them.
    #[field(fold = "Saved games")]
    pub game_id: String,
    /// With their first values.
    #[field(skip)]
    pub variables: Variables,
    #[field(skip)]
    pub extra_fields: Vec<PathValue>,
    #[field(skip)]
    pub comments: Comments,
}

/// One thing that the player can do.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
pub struct Action {
    /// What scripts call it. Bodies driven by keys listen to left, right, up, down, jump and dash.
    pub name: String,
    /// Keys by their place on a US keyboard, such as A, Space or Left. Shift, Ctrl and Alt mean either side.
    pub keys: Vec<String>,
    /// The buttons and stick directions that do it too.
    pub gamepad: Vec<GamepadInput>,
    /// The one gamepad that does it, counted from 1 as they were plugged in. At 0, any does.
    #[field(min = 0.0, max = 16.0, step = 0.05)]
    pub pad: u32,
}

impl Default for Settings {
    fn default() -> Self {
        use GamepadInput::*;
        let actions: [(&str, &[&str], &[GamepadInput]); 6] = [
            ("left", &["A", "Left"], &[LeftStickLeft, DpadLeft]),
            ("right", &["D", "Right"], &[LeftStickRight, DpadRight]),
            ("up", &["W", "Up"], &[LeftStickUp, DpadUp]),
            ("down", &["S", "Down"], &[LeftStickDown, DpadDown]),
            ("jump", &["Space"], &[South]),
            ("action", &["E"], &[West]),
        ];
        let action = |(name, keys, gamepad): (&str, &[&str], &[GamepadInput])| Action {
            name: name.into(),
            keys: keys.iter().map(|key| (*key).into()).collect(),
            gamepad: gamepad.into(),
            pad: 0,
        };
        Self {
            name: "Untitled".into(),
            game_version: "1.0".into(),
            icon: None,
            first_scene: None,
            overlay: None,
            font: None,
            translations: None,
            window_size: IVec2::new(1280, 720),
            background: Color([20, 19, 31, 255]),
            layers: vec!["World".into()],
            actions: actions.map(action).into(),
            game_id: String::new(),
            variables: Variables::default(),
            extra_fields: Vec::new(),
            comments: Comments::default(),
        }
    }
}

impl Project {
    /// A project's `.gitattributes`. Where the driver isn't registered, git merges lines as usual.
    pub const GIT_ATTRIBUTES: &str = "\
# `belfry merge --register`, once in each clone, has git merge these by node, field and cell.
/project.ron merge=belfry
/scenes/**/*.ron merge=belfry
*.tilemap.ron merge=belfry
*.tileset.ron merge=belfry
";

    /// What tells this game's saves from other games'. With no Game Id, it is the id of the first scene's root.
    pub fn game_id(&self) -> Result<String, FileError> {
        match self.settings()?.game_id.trim() {
            "" => Ok(self.load(&self.first_scene()?)?.document.scene.root().to_string()),
            id => Ok(id.into()),
        }
    }
}

impl Settings {
    pub const FILE: &str = "project.ron";
    pub const MAX_ACTIONS: usize = 64;

    pub fn new_game_id() -> String {
        NodeId::random().to_string()
    }

    /// The files that it names, but for the first scene, each with its field's label.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &AssetPath)> {
        let all = [
            ("Icon", &self.icon),
            ("Overlay", &self.overlay),
            ("Font", &self.font),
            ("Translations", &self.translations),
        ];
        all.into_iter().filter_map(|(label, file)| Some((label, file.as_ref()?)))
    }

    pub fn has_action(&self, name: &str) -> bool {
        self.actions.iter().any(|action| action.name == name)
    }

    pub fn path() -> Option<AssetPath> {
        AssetPath::new(Self::FILE).ok()
    }

    pub fn from_text(text: &str) -> Result<Self, FileError> {
        let (mut settings, mut extra_fields) = (Self::default(), Vec::new());
        let file = RonFile::parse(Self::FILE, text)?;
        for (name, part) in file.versioned(FORMAT_VERSION)? {
            match &*name {
                "variables" => settings.variables = Variables::read(part, Variables::MAX_COUNT)?,
                _ => part.read_field(&name, Self::schema(), &mut settings, &mut extra_fields)?,
            }
        }
        Ok(Self { extra_fields, comments: file.root().comments(&[]), ..settings })
    }

    pub fn to_text(&self) -> String {
        self.to_text_with(Defaults::LeftOut)
    }

    pub fn to_text_with(&self, defaults: Defaults) -> String {
        Writer::file(FORMAT_VERSION, defaults, &self.comments, |out| {
            out.record(Self::schema(), self, &self.extra_fields);
            self.variables.write(out);
        })
    }
}
