//! Nodes that come ready to play: a picture, and components that are set up to work together.

mod art;
mod menus;

use std::sync::Arc;

pub use art::Art;
use belfry_scene::{
    AssetPath, Color, Document, Layers, Node, NodeId, Project, Scene, Variable,
    components::{
        Aim, Align, Area, Attack, Breakable, CharacterBody, Collider, ComponentKind, Dialogue,
        DrawMode, DrivenBy, Exit, Hazard, Health, IconRow, Label, MovingPlatform, OnScreen, Patrol,
        Pickup, Projectile, Shape, Spawner, Spring, Sprite, Stompable, TurnSprite,
    },
};
use glam::{DVec2, dvec2};

use crate::{EditError, actions, feel::Feel, nodes};

const COINS: &str = "coins";
const HEARTS: &str = "hearts";
const BULLET: &str = "scenes/kit/bullet.ron";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ready {
    Player,
    SecondPlayer,
    Coin,
    CoinCounter,
    Enemy,
    Flyer,
    Turret,
    Spring,
    Door,
    CrumblingBlock,
    Hearts,
    Panel,
    Talker,
    TitleMenu,
    PauseMenu,
}

impl Ready {
    /// How many of [`Ready::ALL`] nearly every game has. They come first.
    pub const USUAL: usize = 5;
    pub const ALL: [Self; 15] = [
        Self::Player,
        Self::Coin,
        Self::Enemy,
        Self::Spring,
        Self::Door,
        Self::CoinCounter,
        Self::Flyer,
        Self::Turret,
        Self::CrumblingBlock,
        Self::SecondPlayer,
        Self::Talker,
        Self::Hearts,
        Self::Panel,
        Self::TitleMenu,
        Self::PauseMenu,
    ];

    /// Its label, what it is, and the component whose icon it has.
    pub fn about(self) -> (&'static str, &'static str, ComponentKind) {
        match self {
            Self::Player => (
                "Player",
                "A hero with Health, wall jumps and a dash.",
                ComponentKind::CharacterBody,
            ),
            Self::SecondPlayer => (
                "Second player",
                "A hero with actions of his own: I, J, K, L and O, or the second pad.",
                ComponentKind::CharacterBody,
            ),
            Self::Coin => {
                ("Coin", "Adds 1 to the variable `coins`, and stays taken.", ComponentKind::Pickup)
            }
            Self::CoinCounter => (
                "Coin counter",
                "Shows the variable `coins` in the screen's corner.",
                ComponentKind::Label,
            ),
            Self::Enemy => {
                ("Enemy", "Walks to and fro, hurts, and can be stomped.", ComponentKind::Patrol)
            }
            Self::Flyer => (
                "Flyer",
                "Flies along a path, hurts, and can be stomped.",
                ComponentKind::MovingPlatform,
            ),
            Self::Hearts => (
                "Hearts",
                "Shows the variable `hearts` in the screen's corner. A Health whose Variable it is keeps it true.",
                ComponentKind::IconRow,
            ),
            Self::Panel => (
                "Panel",
                "A box on the screen, with a border that keeps its width.",
                ComponentKind::OnScreen,
            ),
            Self::Talker => (
                "Talker",
                "A signpost with a Dialogue, for a player who presses E by it.",
                ComponentKind::Dialogue,
            ),
            Self::TitleMenu => (
                "Title menu",
                "Continue, New game, Options and Quit, for a scene of its own.",
                ComponentKind::Menu,
            ),
            Self::PauseMenu => (
                "Pause menu",
                "Opens on Escape, with volumes, full screen and keys. Put it in the Overlay.",
                ComponentKind::Menu,
            ),
            Self::Turret => ("Turret", "Shoots at a player who is near.", ComponentKind::Spawner),
            Self::Spring => ("Spring", "Throws a player upward.", ComponentKind::Spring),
            Self::Door => (
                "Door",
                "Leads to the Scene that you choose, and saves the game.",
                ComponentKind::Exit,
            ),
            Self::CrumblingBlock => (
                "Crumbling block",
                "Gives way under a player, and comes back.",
                ComponentKind::Breakable,
            ),
        }
    }

    /// Adds it to the nearest group at or above `near`: under the last coin, it would go when that does.
    /// The variable, actions and files that it needs are added if the project lacks them.
    pub fn add(
        self,
        document: &mut Document,
        project: &Project,
        near: NodeId,
    ) -> Result<NodeId, EditError> {
        let name = self.about().0.to_lowercase().replace(' ', "_");
        let node = self.dress(Node::new(name), document, project)?;
        let group = document.scene.upward(near).find(|(_, node)| node.components.is_empty());
        let parent = group.map_or(document.scene.root(), |(id, _)| id);
        let id = nodes::add(&mut document.scene, parent, node)?;
        if matches!(self, Self::Coin | Self::CoinCounter)
            && document.settings.variables.get(COINS).is_none()
        {
            Arc::make_mut(&mut document.settings).variables.declare(COINS, Variable::Int(0))?;
        }
        if self == Self::Hearts {
            count_hearts(document)?;
        } else if self == Self::TitleMenu {
            menus::fill_title(document, id)?;
        } else if self == Self::PauseMenu {
            menus::fill_pause(document, id)?;
        }
        actions::add_missing(document, id).map(|()| id)
    }

    fn dress(self, node: Node, document: &Document, project: &Project) -> Result<Node, EditError> {
        let standing = |art: Art| art.sprite(project, dvec2(0.5, 1.0));
        let centred = |art: Art| art.sprite(project, DVec2::splat(0.5));
        let on_floor = |size: DVec2| players_area(size, dvec2(0.0, -size.y / 2.0));
        Ok(match self {
            Self::Player => hero(node, standing(Art::HERO)?, ""),
            Self::SecondPlayer => hero(
                node,
                Sprite { tint: Color([255, 190, 150, 255]), ..standing(Art::HERO)? },
                "p2_",
            ),
            Self::Coin => (node.with(centred(Art::COIN)?))
                .with(players_area(DVec2::splat(12.0), DVec2::ZERO))
                .with(Pickup { variable: COINS.into(), ..Pickup::default() }),
            // Just under the Hearts.
            Self::CoinCounter => node.at(dvec2(8.0, 24.0)).with(OnScreen::default()).with(Label {
                text: format!("Coins: {{{COINS}}}"),
                align: Align::Left,
                ..Label::default()
            }),
            Self::Enemy => (node.with(standing(Art::SLIME)?))
                .with(CharacterBody {
                    size: dvec2(14.0, 12.0),
                    driven_by: DrivenBy::Script,
                    speed: 40.0,
                    ..CharacterBody::default()
                })
                .with(Patrol::default())
                .with(on_floor(dvec2(14.0, 12.0)))
                .with(Hazard::default())
                .with(Stompable::default())
                .with(TurnSprite::default()),
            Self::Flyer => (node.with(centred(Art::BAT)?))
                .with(MovingPlatform { wait: 0.0, ..MovingPlatform::default() })
                .with(players_area(dvec2(14.0, 8.0), DVec2::ZERO))
                .with(Hazard::default())
                .with(Stompable::default())
                .with(TurnSprite::default()),
            Self::Turret => node.with(centred(Art::TURRET)?).with(Spawner {
                prefab: Some(bullet(document, project)?),
                aim: Aim::AtPlayer,
                range: 240.0,
                ..Spawner::default()
            }),
            Self::Hearts => node.at(DVec2::splat(8.0)).with(OnScreen::default()).with(IconRow {
                variable: HEARTS.into(),
                full: centred(Art::HEART)?.texture,
                empty: centred(Art::NO_HEART)?.texture,
                size: dvec2(11.0, 10.0),
                ..IconRow::default()
            }),
            Self::Panel => node.with(in_middle()).with(Sprite {
                size: dvec2(160.0, 96.0),
                draw_mode: DrawMode::NineSlice,
                ..centred(Art::PANEL)?
            }),
            Self::Talker => (node.with(standing(Art::SIGN)?))
                .with(on_floor(dvec2(32.0, 24.0)))
                .with(Dialogue { text: TALK.into(), ..Dialogue::default() }),
            Self::TitleMenu | Self::PauseMenu => {
                Node { runs_in_pause: true, ..node }.with(in_middle())
            }
            Self::Spring => node
                .with(standing(Art::SPRING)?)
                .with(on_floor(dvec2(14.0, 8.0)))
                .with(Spring::default()),
            Self::Door => (node.with(Sprite { sort_layer: 1, ..standing(Art::DOOR)? }))
                .with(on_floor(dvec2(12.0, 32.0)))
                .with(Exit { saves: true, ..Exit::default() }),
            Self::CrumblingBlock => (node.with(centred(Art::BLOCK)?))
                .with(Collider { size: DVec2::splat(16.0), ..Collider::default() })
                .with(Breakable { back_after: 3.0, ..Breakable::default() }),
        })
    }
}

const TALK: &str = "Sign: The road ahead is long.\n* Read on -> more\n* Leave -> end\n# more\nSign: Mind the gaps.";

fn in_middle() -> OnScreen {
    OnScreen { anchor: DVec2::splat(0.5) }
}

/// Declares the variable, and has this scene's first player keep it if he keeps none.
fn count_hearts(document: &mut Document) -> Result<(), EditError> {
    if document.settings.variables.get(HEARTS).is_none() {
        Arc::make_mut(&mut document.settings).variables.declare(HEARTS, Variable::Int(3))?;
    }
    let player = document
        .scene
        .all::<CharacterBody>()
        .find(|(_, it)| it.is_player() && it.action_prefix.is_empty())
        .map(|(id, _)| id);
    let health = player.and_then(|id| document.scene.node_mut(id)?.get_mut::<Health>());
    health
        .filter(|it| it.variable.is_empty())
        .into_iter()
        .for_each(|it| it.variable = HEARTS.into());
    Ok(())
}

fn players_area(size: DVec2, offset: DVec2) -> Area {
    Area {
        shape: Shape { size, offset, ..Shape::default() },
        mask: Layers::NOTHING,
        notices_players: true,
        ..Area::default()
    }
}

fn hero(node: Node, sprite: Sprite, prefix: &str) -> Node {
    let mut body = CharacterBody {
        size: dvec2(12.0, 24.0),
        action_prefix: prefix.into(),
        ..CharacterBody::default()
    };
    Feel::Acrobat.give_to(&mut body);
    node.with(Sprite { sort_layer: 3, ..sprite })
        .with(body)
        .with(Health::default())
        .with(TurnSprite::default())
}

/// The prefab that Turrets shoot.
fn bullet(document: &Document, project: &Project) -> Result<AssetPath, EditError> {
    let path = AssetPath::new(BULLET)?;
    if !project.has(&path) {
        let node = (Node::new("bullet").with(Art::BULLET.sprite(project, DVec2::splat(0.5))?))
            .with(CharacterBody {
                size: DVec2::splat(2.0),
                driven_by: DrivenBy::Script,
                gravity: 0.0,
                ..CharacterBody::default()
            })
            .with(Projectile { speed: 160.0, ..Projectile::default() })
            .with(Area { mask: Layers::EVERYTHING, ..players_area(DVec2::splat(6.0), DVec2::ZERO) })
            .with(Attack { always_on: true, ..Attack::default() });
        project.write(&[(path.clone(), document.scene_text(&Scene::new(node)))])?;
    }
    Ok(path)
}
