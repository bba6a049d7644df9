use belfry_reflect::{AssetKind, AssetPath, Reflect};

use super::{About, ComponentKind, Declared, Family, Icon, Prominence, Visitors};

/// Sends a body that touches this node's Area back to its last Checkpoint, or takes points from one that has Health. It
/// emits `caught`, and the body emits `hurt`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Hazard {
    /// How many points it takes from a body that has Health.
    #[field(min = 0.0, step = 0.05)]
    pub damage: u32,
    /// Tick it and a body that has Health is sent back too, as from a pit.
    pub always_sends_back: bool,
    /// It emits this when it catches a body.
    #[field(emits)]
    pub word: String,
}

impl Declared for Hazard {
    const ABOUT: About = About {
        label: "Hazard",
        icon: Icon::Skull,
        family: Family::Harm,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Bodies),
        // Spikes.
        sign: Some(&[&[
            (-1.0, 1.0),
            (-0.5, -1.0),
            (0.0, 1.0),
            (0.5, -1.0),
            (1.0, 1.0),
            (-1.0, 1.0),
        ]]),
    };
}

impl Hazard {
    /// What a body emits when it is sent back.
    pub const HURT_WORD: &str = "hurt";
}

impl Default for Hazard {
    fn default() -> Self {
        Self { damage: 1, always_sends_back: false, word: "caught".into() }
    }
}

/// A body that has touched this node's Area comes back here, with its feet on the node, when it is hurt. It emits `reached`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// It emits this when it becomes a body's Checkpoint.
    #[field(emits)]
    pub word: String,
    /// Tick it and the game is saved each time a player comes here.
    pub saves: bool,
    /// The slot that it saves in.
    #[field(min = 0.0, max = super::SavedGame::LAST_SLOT, step = 0.05, dim_unless = self.saves)]
    pub slot: u32,
}

impl Declared for Checkpoint {
    const ABOUT: About = About {
        label: "Checkpoint",
        icon: Icon::Flag,
        family: Family::Sensing,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Bodies),
        // A flag.
        sign: Some(&[&[(-0.6, 1.0), (-0.6, -1.0), (1.0, -0.4), (-0.6, 0.2)]]),
    };
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { word: "reached".into(), saves: false, slot: 1 }
    }
}

/// Leads to another scene, or wins the game and emits `won`, when the player touches this node's Area or it hears `exit`.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Exit {
    /// The scene that it leads to. With none, the game is won.
    #[field(asset = AssetKind::Scene)]
    pub scene: Option<AssetPath>,
    /// An action that the player must press here, such as `action` or `up`. With none, a touch is enough.
    #[field(action)]
    pub action: String,
    /// The name of the node in that scene at which players arrive. With none, they start where that scene has them.
    #[field(dim_unless = self.scene.is_some())]
    pub arrive_at: String,
    /// Tick it and the game is saved as they arrive.
    #[field(dim_unless = self.scene.is_some())]
    pub saves: bool,
    /// The slot that it saves in.
    #[field(min = 0.0, max = super::SavedGame::LAST_SLOT, step = 0.05, dim_unless = self.saves)]
    pub slot: u32,
    /// Hearing this takes the Exit, wherever the player is.
    #[field(hears, fold = "Words")]
    pub exit_word: String,
    /// It emits this when it wins the game.
    #[field(emits, fold = "Words", dim_unless = self.scene.is_none())]
    pub won_word: String,
}

impl Declared for Exit {
    const ABOUT: About = About {
        label: "Exit",
        icon: Icon::DoorOpen,
        family: Family::Sensing,
        prominence: Prominence::Main,
        needs: Some(ComponentKind::Area),
        waits_for: Some(Visitors::Players),
        // A door.
        sign: Some(&[
            &[(0.2, -1.0), (-0.9, -1.0), (-0.9, 1.0), (0.2, 1.0)],
            &[(-0.3, 0.0), (1.0, 0.0)],
            &[(0.5, -0.5), (1.0, 0.0), (0.5, 0.5)],
        ]),
    };
}

impl Default for Exit {
    fn default() -> Self {
        Self {
            scene: None,
            action: String::new(),
            arrive_at: String::new(),
            saves: false,
            slot: 1,
            exit_word: "exit".into(),
            won_word: "won".into(),
        }
    }
}
